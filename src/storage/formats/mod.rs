//! One file for each format, with its reader and its writer side by side.

mod battle;
mod blow;
mod clip;
mod condition;
mod program;
pub mod puzzle;
mod replay;
mod respell;
pub mod roster;
mod rulebook;
pub mod skirmish;
mod tile;

pub use battle::{battle_between, use_rulebook};
pub use blow::read_blows;
pub use replay::Replay;
