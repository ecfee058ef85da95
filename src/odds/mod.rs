//! Many battles at once: batches, their statistics, fields of opponents, tournaments, the causes of losses and the coach.

mod batch;
mod change;
mod coach;
mod diagnosis;
mod field;
mod gauntlet;
mod in_play;
mod outcomes;
mod score;
mod statistics;
mod study;
#[cfg(test)]
mod tests;
mod tiles;
mod tournament;
mod variations;

pub use batch::{Batch, Merge};
pub use change::FieldChange;
pub use coach::{Advice, Coaching, coach, coach_in};
pub use diagnosis::{DamageTrade, Diagnosis, ExampleBattle, HealthCurves, LossCause, Weakness};
pub use field::{Bout, Bouts, Contest, Field};
pub use gauntlet::gauntlet;
pub use outcomes::Outcomes;
pub use score::{FieldScore, WinRecord};
pub use statistics::{Count, Histogram, Paired, Rate};
pub use study::{FieldStudy, Study, UnitCounts};
pub use tiles::TileCounts;
pub use tournament::{Standing, Tournament};

/// Where the window's batches start, so that rolling a new seed for the debugger does not move a figure.
pub const FORECAST_SEED: u64 = 1;
