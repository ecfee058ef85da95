//! A battle without a battlefield, after Jagged Alliance 2.
//!
//! A [`Roster`], or a grid battle's [`Squads`], is checked and rated once into a [`Muster`], which plays any
//! number of seeds. As in the grid battle, nothing here does I/O and no watcher can change a result.
//! Blue is the player's side and Red the enemy's. All arithmetic is in whole numbers and rounds toward zero.

mod armoury;
mod attack;
mod comparison;
mod contest;
mod edit;
mod ending;
mod event;
pub mod explain;
mod fight;
mod gear;
mod learning;
mod muster;
mod odds;
mod rating;
mod recording;
mod report;
mod roster;
mod schedule;
mod soldier;
mod squads;
mod state;
#[cfg(test)]
mod tests;
mod wound;

pub use comparison::ScoreComparison;
pub use contest::{Luck, Situation};
pub use ending::Resolution;
pub use event::{Exchange, SliceEvent};
pub use fight::{Firefight, Orders, RetreatOrder};
pub use gear::{Ammo, Armour, ArmourSlot, Carried, MAX_GEAR, MAX_ROUNDS, MAX_WEAPONS, Weapon, WeaponType, Worn};
pub use learning::{Gain, Lesson};
pub use muster::{Fighter, Muster};
pub use odds::RosterOdds;
pub use rating::Rating;
pub use recording::{FirefightRecording, Slice};
pub use report::{Account, Debriefing, Fate};
pub use roster::{MAX_COMBATANTS, MAX_DESCRIPTION, MAX_NAME, Roster, list_name};
pub use schedule::SLICE;
pub use soldier::{Class, Role, Soldier};
pub use squads::Squads;
pub use state::{FighterState, FirefightState, Retreat};

use std::ops::RangeInclusive;

/// A number that files and the editor can set: its name, its place and the values allowed.
pub type NumberField<'a> = (&'static str, &'a mut i32, RangeInclusive<i32>);

/// Both ends are included.
#[inline]
fn draw(dice: &mut crate::chance::Dice, range: RangeInclusive<i32>) -> i32 {
    dice.between((*range.start()).into(), (*range.end()).into()) as i32
}
