//! `compgrid-league`, what a player has done in the arena, and the leagues that are built in.

mod built_in;
mod league;
mod progress;

pub use built_in::{leagues, starter};
