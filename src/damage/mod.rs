//! The damage calculator: one set of steps prices every blow, dealt or only weighed.
//!
//! The rules follow VCMI's damage calculator.

mod blow;
mod bonus;
mod breakdown;
mod calculator;
mod combine;
mod factor;
mod lua;
mod steps;
mod stop;
#[cfg(test)]
pub mod tests;
mod wording;

pub use blow::{Blow, Constants, Ends, Price, Stack};
pub use bonus::{Bonus, BonusSource, BonusType, Bonuses, Limit, NativeBonus, ValueType};
pub use breakdown::{Breakdown, span, title_of};
pub use calculator::{Calculator, Patch, Quote};
pub use factor::EXPOSED_TITLE;
pub use lua::{PatchEffect, ReferenceEntry, TokenKind, reference, tokens};
pub use stop::PatchStop;
