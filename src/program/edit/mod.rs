//! Every way to change a program. An edit that fails may leave the program half changed, so each
//! runs inside a [`History`](crate::editor::History) transaction, which then discards it.

mod circuit;
mod clip;
mod fixes;
mod inline;
mod labels;
mod ladder;
mod mirror;
mod naming;
mod paste;
mod returns;
mod routines;
mod rules;
mod squad;
#[cfg(test)]
mod tests;
mod tiles;

pub use circuit::{Gate, Socket};
pub use clip::Clip;
pub use paste::ClipSource;
pub use rules::TilePlace;
pub use tiles::{Gap, TileList};

use super::{
    Branch, Condition, MAX_ROUTINES, MAX_STORED_DEPTH, MAX_STORED_NODES, MAX_STORED_TILES, Program, Tile, walk,
};
use crate::problem::{Error, Result};
use crate::words::grouped;

fn gone() -> Error {
    Error::new("That is no longer there.")
}

impl Program {
    /// Refuses a state that could be saved but not opened again.
    pub fn within_file_limits(&self) -> Result<()> {
        if self.routines.len() > MAX_ROUTINES {
            return Err(Error::new("A program has at most 1,000 routines."));
        }
        let top_tiles = self.routines.iter().flat_map(|routine| &routine.tiles);
        let circuits = self.tiles().filter_map(|(_, tile)| tile.branch()).flat_map(Branch::circuits);
        let mut depths = top_tiles.map(Tile::depth).chain(circuits.map(Condition::depth));
        if depths.any(|depth| depth > MAX_STORED_DEPTH) {
            return Err(Error::new(format!("Ifs and conditions cannot nest more than {MAX_STORED_DEPTH} deep.")));
        }
        if self.routines.iter().any(|routine| walk(&routine.tiles).count() > MAX_STORED_TILES) {
            let most = grouped(MAX_STORED_TILES as u64);
            return Err(Error::new(format!("A routine holds at most {most} tiles, disabled ones included.")));
        }
        if self.tiles().filter_map(|(_, tile)| tile.branch()).any(|branch| branch.node_count() > MAX_STORED_NODES) {
            let most = grouped(MAX_STORED_NODES as u64);
            return Err(Error::new(format!("An If holds at most {most} sensors and gates.")));
        }
        Ok(())
    }
}
