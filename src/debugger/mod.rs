//! A battle that was played once and recorded: positions in it, breakpoints, and why things happened.

mod breakpoints;
mod narrate;
mod reasons;
mod recording;
mod stepping;
#[cfg(test)]
mod tests;
mod trace;
mod transcript;
mod why_not;

pub use breakpoints::{Breakpoints, Trigger};
pub use narrate::{Line, Narrator, Passage, outcome_word};
pub use reasons::Reason;
pub use recording::{Bookmark, Recording, What};
pub use stepping::Stride;
pub use trace::{TileMark, Trace};
pub use transcript::transcript;
