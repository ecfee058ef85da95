//! The engine. A [`Battle`] is compiled once to a [`Matchup`], which plays any number of seeds.
//!
//! Nothing here does I/O, reads a clock, or iterates in hash order, and no [`Watcher`] can change a result.

mod actions;
mod beat;
mod blow_key;
mod compile;
mod drift;
mod event;
mod fight;
mod glance;
mod lineup;
mod matchup;
mod names;
mod plan;
mod pricer;
mod queue;
mod report;
mod script;
mod sensors;
mod setup;
mod shortcut;
mod squad;
mod state;
#[cfg(test)]
mod tests;
mod unit_set;

pub use drift::facing_lane;
pub use event::{Ending, Event, Evidence, Excuse, Failure, Nobody, Outcome, Roll, Strike, Verdict, Watcher, Winner};
pub use fight::Fight;
pub use matchup::Matchup;
pub use pricer::Pricer;
pub use report::{Report, SideReport, Step};
pub use script::{Script, Site, Timed};
pub use setup::{Army, Battle, Flank, MAX_ROUNDS, Rolls, Side, Start};
pub use squad::Squad;
pub use state::State;
pub use unit_set::UnitSet;
