//! The built-in puzzles keep their promises, and the judge cannot be talked round.

mod built_in;
mod files;
mod judging;
mod lessons;
mod records;

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::Puzzle;
use crate::formats;
use crate::formats::puzzle::built_in;
use crate::jobs::Progress;
use crate::library;
use crate::program::Program;
use crate::testing;

pub fn puzzle(name: &str) -> Puzzle {
    Puzzle::clone(&built_in().iter().find(|(own, _)| own == name).unwrap().1)
}

pub fn reference(name: &str) -> Arc<Program> {
    Arc::new(library::load(&Path::new("tests/solutions").join(name).with_extension("json")).unwrap())
}

/// The puzzle's squad with these tiles as its command.
pub fn attempt(puzzle: &Puzzle, tiles: Value) -> Arc<Program> {
    let routines = testing::program("Ada captain c5", tiles).routines;
    Arc::new(Program { routines, ..puzzle.first_attempt() })
}

/// Orders as [`testing::act`] spells them, with commas between.
pub fn orders(puzzle: &Puzzle, orders: &str) -> Arc<Program> {
    attempt(puzzle, orders.split(',').map(testing::act).collect())
}
