//! The part of a program that its command can reach.

use std::collections::HashSet;

use crate::battle::Army;
use crate::program::{Routine, Tile, walk_enabled};

impl Army {
    /// Its command, then each routine that this calls, directly or not.
    pub fn routines_in_play(&self) -> Vec<&Routine> {
        let command = self.command.as_deref().and_then(|name| self.program.routine_named(name));
        let mut routines: Vec<&Routine> = command.into_iter().collect();
        let mut known: HashSet<&str> = routines.iter().map(|routine| routine.name.as_str()).collect();
        let mut next = 0;
        while let Some(&routine) = routines.get(next) {
            for name in walk_enabled(&routine.tiles).filter_map(Tile::callee) {
                if known.insert(name) {
                    routines.extend(self.program.routine_named(name));
                }
            }
            next += 1;
        }
        routines
    }

    /// The enabled tiles of those routines, each routine once. Puzzles and leagues count tiles so.
    pub fn tiles_in_play(&self) -> u32 {
        self.routines_in_play().iter().map(|routine| walk_enabled(&routine.tiles).count() as u32).sum()
    }
}
