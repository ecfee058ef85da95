//! Puzzles.

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle;
