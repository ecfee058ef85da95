//! The skirmish map.

#[derive(Clone, Debug, PartialEq)]
pub struct Map;

#[derive(Clone, Debug, PartialEq)]
pub struct Game;
