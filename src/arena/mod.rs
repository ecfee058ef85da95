//! Leagues of opponents that one program has to beat, their medals, the endless ladder and the daily field.

mod career;
mod challenger;
mod daily;
mod ladder;
mod league;
mod look;
mod medal;
mod progress;
#[cfg(test)]
pub mod tests;

pub use career::{Career, Competition, Triumph, Venue};
pub use challenger::Breeding;
pub use daily::Day;
pub use ladder::EndlessLadder;
pub use league::{League, LeagueResult, MAX_OPPONENTS, Opponent};
pub use look::{CrestColour, Emblem, Look};
pub use medal::{Figures, Measure, Medal, MedalMarks, MedalTargets};
pub use progress::{Gains, LeagueProgress, WinningProgram};
