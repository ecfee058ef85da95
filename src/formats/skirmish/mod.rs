//! `compgrid-map` and `compgrid-game`, and the maps and squads that are built into the binary.

mod game;
mod map;
mod squads;

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::builtin;
use crate::skirmish::Map;
pub use squads::{draw_squads, is_built_in_squad, league_squads, replace_unfit_squads, starting_squads};

static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/maps");

/// The smallest first.
pub fn built_in_maps() -> &'static [Arc<Map>] {
    static READ: LazyLock<Vec<Arc<Map>>> = LazyLock::new(|| {
        let mut maps: Vec<Arc<Map>> = builtin::embedded(&MAPS).into_iter().map(|(_, map)| Arc::new(map)).collect();
        maps.sort_by_key(|map| map.width());
        maps
    });
    &READ
}
