//! Labels, by which a condition points at an order. The editor makes them; players never see one.

use std::collections::HashSet;

use crate::problem::{Error, Result};
use crate::program::{MAX_LABELS, Name, Program, Tile, TileId, TileKind, Who};
use crate::words::free_name;

impl Tile {
    /// Does nothing to a tile that is not an order.
    pub(super) fn set_label(&mut self, label: Option<String>) {
        if let TileKind::Act(order) = &mut self.kind {
            order.label = label;
        }
    }
}

impl Program {
    /// The order's label, made up if it has none, so that a condition can point at it.
    pub fn label_for(&mut self, id: TileId) -> Result<String> {
        let order =
            self.tile(id).and_then(Tile::order).ok_or_else(|| Error::new("Only an order can be pointed at."))?;
        if let Some(label) = &order.label {
            return Ok(label.clone());
        }
        let stem = match &order.who {
            Some(Who::Unit(name) | Who::Next(name) | Who::All(name)) if name.starts_with(char::is_alphabetic) => {
                name.to_lowercase()
            }
            _ => "order".to_owned(),
        };
        if self.labels().len() >= MAX_LABELS {
            self.drop_untested_labels();
        }
        // A label that is only tested is taken too, or that test would come to point here.
        let taken = &self.labels() | &self.tested_labels();
        let label = free_name(&stem, |name| taken.contains(name));
        self.tile_mut(id)?.set_label(Some(label.clone()));
        Ok(label)
    }

    pub(super) fn labels(&self) -> HashSet<String> {
        self.tiles().filter_map(|(_, tile)| tile.label()).map(str::to_owned).collect()
    }

    pub(super) fn tested_labels(&self) -> HashSet<String> {
        let mut tested = HashSet::new();
        for (_, tile) in self.tiles() {
            tile.names(|sort, name| {
                if sort == Name::Label {
                    tested.insert(name.to_owned());
                }
            });
        }
        tested
    }

    fn drop_untested_labels(&mut self) {
        let tested = self.tested_labels();
        self.each_tile_mut(|tile| {
            if tile.label().is_some_and(|label| !tested.contains(label)) {
                tile.set_label(None);
            }
        });
    }
}
