//! Every way to change a program. An edit that fails may leave the program half changed, so each
//! runs inside a [`History`](crate::editor::History) transaction, which then discards it.

mod circuit;
mod clip;
mod fixes;
mod naming;
mod routines;
mod squad;
#[cfg(test)]
mod tests;
mod tiles;

pub use circuit::{Gate, Socket};
pub use clip::Clip;
pub use tiles::{Gap, TileList};

use super::{MAX_ROUTINES, MAX_STORED_DEPTH, Program};
use crate::problem::{Error, Result};

fn gone() -> Error {
    Error::new("That is no longer there.")
}

impl Program {
    /// Refuses a state that could be saved but not opened again.
    pub fn within_file_limits(&self) -> Result<()> {
        let tiles = || self.routines.iter().flat_map(|routine| &routine.tiles);
        let circuits = self.tiles().filter_map(|(_, tile)| tile.branch()).flat_map(|branch| branch.circuits());
        if self.routines.len() > MAX_ROUTINES {
            Err(Error::new("A program has at most 1,000 routines."))
        } else if tiles()
            .map(|tile| tile.depth())
            .chain(circuits.map(|circuit| circuit.depth()))
            .any(|depth| depth > MAX_STORED_DEPTH)
        {
            Err(Error::new(format!("Ifs and conditions cannot nest more than {MAX_STORED_DEPTH} deep.")))
        } else {
            Ok(())
        }
    }
}
