//! Whether an attack hits.

use std::ops::RangeInclusive;

use super::{WeaponType, draw};
use crate::chance::Dice;
use crate::odds::Rate;
use crate::words::keywords;

/// From this value up, a roll is held just below 1000 whatever the luck.
const MASTERY: i32 = 950;
/// The chance that a beaten roll still hits someone who is down.
pub(super) const HELPLESS_PERCENT: i32 = 80;

keywords! {
    /// The highest that a roll can reach.
    #[derive(Default)]
    pub enum Luck { #[default] Original = "2000", Repaired = "1000" }
}

impl Luck {
    pub fn ceiling(self) -> i32 {
        match self {
            Self::Original => 2000,
            Self::Repaired => 1000,
        }
    }

    /// What an attack or a defence of `value` can roll.
    #[inline]
    pub fn rolls(self, value: i32) -> RangeInclusive<i32> {
        if value < MASTERY { value..=self.ceiling() } else { MASTERY..=999 }
    }

    /// The exact chance of a hit, as a fraction.
    pub fn hit_chance(self, attack: i32, defence: i32, situation: Situation) -> Rate {
        let defences: Vec<i32> = self.rolls(defence).collect();
        let beaten = |roll: i32| defences.partition_point(|&defence| beats(situation.hinder(roll), defence)) as u64;
        let wins = self.rolls(attack).map(beaten).sum::<u64>();
        let pairs = (self.rolls(attack).count() * defences.len()) as u64;
        let mercy = if situation.helpless { HELPLESS_PERCENT as u64 } else { 0 };
        Rate { hits: 100 * wins + mercy * (pairs - wins), tries: 100 * pairs }
    }
}

/// What makes an attack harder or easier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Situation {
    pub retreating: bool,
    /// The attacker closes in on a loaded gun with this.
    pub outgunned: Option<WeaponType>,
    /// The target has less than 15 life.
    pub helpless: bool,
}

impl Situation {
    /// The tenths of the attack roll that are left by a retreat, and then by facing a gun.
    #[inline]
    pub(super) fn tenths(self) -> [i32; 2] {
        let closing = match self.outgunned {
            Some(WeaponType::Blade) => 6,
            Some(_) => 4,
            None => 10,
        };
        [if self.retreating { 7 } else { 10 }, closing]
    }

    #[inline]
    pub(super) fn hinder(self, roll: i32) -> i32 {
        self.tenths().into_iter().fold(roll, |roll, tenths| roll * tenths / 10)
    }
}

#[inline]
fn beats(attack_roll: i32, defence_roll: i32) -> bool {
    attack_roll >= defence_roll
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contest {
    pub situation: Situation,
    /// Before the situation hinders it.
    pub attack_roll: i32,
    pub defence_roll: i32,
    /// How well it hit, which may be negative; `None` for a miss.
    pub hit_by: Option<i32>,
}

impl Contest {
    #[inline]
    pub(super) fn roll(luck: Luck, attack: i32, defence: i32, situation: Situation, dice: &mut Dice) -> Self {
        let attack_roll = draw(dice, luck.rolls(attack));
        let defence_roll = draw(dice, luck.rolls(defence));
        let effort = situation.hinder(attack_roll);
        let hits = beats(effort, defence_roll) || situation.helpless && dice.percent(HELPLESS_PERCENT);
        let hit_by = hits.then(|| {
            let defenders_luck = defence_roll - defence;
            (effort - defence_roll + defenders_luck.signum() * draw(dice, 0..=defenders_luck.abs())) / 10
        });
        Self { situation, attack_roll, defence_roll, hit_by }
    }

    pub fn attacker_rolled_better(&self) -> bool {
        beats(self.situation.hinder(self.attack_roll), self.defence_roll)
    }
}
