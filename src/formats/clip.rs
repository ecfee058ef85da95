//! `compgrid-tiles`: what Copy puts on the system clipboard.

use serde_json::Value;

use super::layout::Object;
use super::program::{routines, unit, write_routine, write_unit};
use super::tile::{read_tiles, write_tiles};
use super::tree::Node;
use super::{Links, Stored};
use crate::problem::Result;
use crate::program::Variable;
use crate::program::edit::Clip;

impl Stored for Clip {
    const NOUN: &'static str = "tiles";

    fn read(node: &Node, _links: Links) -> Result<Self> {
        let fields = node.fields(&["format", "version", "tiles", "routines", "units", "variables"])?;
        let variables = fields.or_default("variables", |variables| variables.named(Node::integer))?;
        Ok(Self {
            tiles: read_tiles(fields.needed("tiles")?)?,
            routines: fields.or_default("routines", routines)?,
            units: fields.or_default("units", |units| units.list(unit))?,
            variables: variables.into_iter().map(|(name, start)| Variable { name, start }).collect(),
        })
    }

    fn write(&self, _links: Links) -> Object {
        Object::default()
            .with("tiles", write_tiles(&self.tiles))
            .unless_blank("routines", self.routines.iter().map(write_routine).collect::<Value>())
            .unless_blank("units", self.units.iter().map(write_unit).collect::<Value>())
            .unless_blank(
                "variables",
                self.variables.iter().map(|variable| (&variable.name, variable.start)).collect::<Object>(),
            )
    }
}
