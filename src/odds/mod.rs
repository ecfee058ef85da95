//! Many battles at once: batches, their statistics, tournaments and the coach.

mod batch;
mod outcomes;
mod statistics;
mod study;

pub use batch::{Batch, Merge, Progress};
pub use outcomes::Outcomes;
pub use statistics::{Count, Histogram, Paired, Rate};
pub use study::{Study, TileCounts};
