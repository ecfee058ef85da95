//! Many battles at once: batches, their statistics, tournaments and the coach.

mod batch;
mod coach;
mod field;
mod in_play;
mod outcomes;
mod score;
mod statistics;
mod study;
mod tables;
#[cfg(test)]
mod tests;

pub use batch::{Batch, Merge};
pub use coach::{Advice, Coaching, coach};
pub use field::{Bout, Bouts, Contest, Field};
pub use outcomes::Outcomes;
pub use score::{FieldScore, WinRecord};
pub use statistics::{Count, Histogram, Paired, Rate};
pub use study::{Study, TileCounts, UnitCounts};
pub use tables::{Comparison, Pairing, Standing, Tournament, gauntlet};
