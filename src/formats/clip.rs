//! `compgrid-tiles`: what Copy puts on the system clipboard.

use serde_json::Value;

use super::layout::Object;
use super::program::{routines, units, variables, write_routine, write_unit, write_variables};
use super::tile::{read_tiles, write_tiles};
use super::tree::Node;
use super::{Links, Stored};
use crate::problem::Result;
use crate::program::edit::Clip;
use crate::program::format_version_of;

impl Stored for Clip {
    const NOUN: &'static str = "tiles";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, _links: Links) -> Result<Self> {
        let fields = node.fields(&["format", "version", "tiles", "routines", "units", "variables"])?;
        Ok(Self {
            tiles: read_tiles(fields.needed("tiles")?)?,
            routines: fields.or_default("routines", routines)?,
            units: fields.or_default("units", units)?,
            variables: fields.or_default("variables", variables)?,
        })
    }

    fn write(&self, _links: Links) -> Object {
        let of_routines = self.routines.iter().map(|routine| format_version_of(&routine.tiles));
        Object::default()
            .needing_version(of_routines.fold(format_version_of(&self.tiles), u32::max))
            .with("tiles", write_tiles(&self.tiles))
            .unless_blank("routines", self.routines.iter().map(write_routine).collect::<Value>())
            .unless_blank("units", self.units.iter().map(write_unit).collect::<Value>())
            .unless_blank("variables", write_variables(&self.variables))
    }
}
