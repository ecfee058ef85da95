//! When soldiers act. Every timer counts down, and is due once it is below zero.

use std::ops::RangeInclusive;

use super::{Rating, Role, draw};
use crate::chance::Dice;

/// What each time slice takes off every timer.
pub const SLICE: i32 = 1000;

fn hesitation(attack: i32) -> RangeInclusive<i32> {
    0..=1999 - attack
}

/// The time from one attack to the next.
#[inline]
pub(super) fn interval(attack: i32, role: Role, dice: &mut Dice) -> i32 {
    wait(attack, role, draw(dice, hesitation(attack)))
}

#[inline]
fn wait(attack: i32, role: Role, hesitation: i32) -> i32 {
    let wait = 1000 + 5 * (1000 - attack).min(800) + hesitation;
    if role == Role::Creature { wait * 8 / 10 } else { wait }
}

impl Rating {
    /// The shortest and the longest time from one attack to the next.
    pub fn waits(&self, role: Role) -> RangeInclusive<i32> {
        let (least, most) = hesitation(self.attack).into_inner();
        wait(self.attack, role, least)..=wait(self.attack, role, most)
    }
}

/// How much later the soldier at `position` in a list, counted from 1, joins in.
pub(super) fn entry_delay(role: Role, position: i32) -> i32 {
    match role {
        Role::Merc | Role::Escort if position >= 9 => 2000 * (position - 8),
        Role::Militia if position >= 7 => 2000 * (position - 4),
        Role::Enemy if position >= 5 => 1000 * (position - 4),
        _ => 0,
    }
}

pub(super) fn reinforcement_delay(already_in_sector: i32) -> i32 {
    1000 * already_in_sector
}

/// What comes off every first timer, so that the battle starts sooner.
pub(super) fn head_start(timers: impl Iterator<Item = i32>) -> i32 {
    timers.min().unwrap_or(0) * 60 / 100
}

/// One who leaves alone takes longer than a whole squad.
pub(super) fn retreat_timer(timer: i32, attack: i32, alone: bool, dice: &mut Dice) -> i32 {
    let slowness = if alone { 5 } else { 2 };
    2 * (1000 + slowness * timer + draw(dice, hesitation(attack)))
}
