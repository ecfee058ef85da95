//! The skirmish: squads move on a map, and each attack is a short battle.
//!
//! A [`Battlefield`] is all that both players can see. Only the [`Game`] around it knows the seed, so
//! forecasts and the computer, which are handed the field, cannot tell how an attack will roll.

mod action;
mod attack;
pub mod computer;
mod decided;
mod edition;
mod field;
mod forecast;
mod game;
mod map;
mod options;
mod place;
mod prospect;
mod reach;
mod squad;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "bench"))]
pub mod trials;

pub use action::SquadAction;
pub use attack::{Attack, AttackMethod};
pub use decided::DECIDED;
#[cfg(feature = "bench")]
pub use decided::ROUNDS_TO_THE_END;
pub use edition::Edition;
pub use field::{Battlefield, Points};
pub use forecast::{AttackForecast, Losses, MethodForecast};
pub use game::{Game, Player, Team};
pub use map::{MAX_TURNS, Map, SIDE_LENGTHS, SQUADS_A_SIDE, Terrain};
pub use options::{Intent, Opening, SquadOptions};
pub use place::{Cell, Facing, Post};
pub use prospect::{Encounter, Prospect};
pub use reach::Reach;
pub use squad::{MapSquad, TurnState, objections};
