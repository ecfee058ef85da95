//! How a kind fights when a battle is auto-resolved.

use std::ops::RangeInclusive;

use super::check::Faults;
use super::{Does, Kind};
use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    pub level: i32,
    pub strength: i32,
    pub dexterity: i32,
    pub agility: i32,
    pub wisdom: i32,
    pub marksmanship: i32,
    pub medical: i32,
    pub leadership: i32,
    /// Life at full health.
    pub life: i32,
    /// The weapon's impact.
    pub impact: i32,
    /// The rating of its armour.
    pub armour: i32,
    /// Whether the weapon shoots or is a blade.
    pub ranged: bool,
}

impl Profile {
    /// Each number with its name in files and the values allowed.
    pub fn numbers(&mut self) -> [(&'static str, &mut i32, RangeInclusive<i32>); 11] {
        [
            ("level", &mut self.level, 1..=10),
            ("strength", &mut self.strength, 0..=100),
            ("dexterity", &mut self.dexterity, 0..=100),
            ("agility", &mut self.agility, 0..=100),
            ("wisdom", &mut self.wisdom, 0..=100),
            ("marksmanship", &mut self.marksmanship, 0..=100),
            ("medical", &mut self.medical, 0..=100),
            ("leadership", &mut self.leadership, 0..=100),
            ("life", &mut self.life, 15..=100),
            ("impact", &mut self.impact, 0..=200),
            ("armour", &mut self.armour, 0..=100),
        ]
    }

    pub(super) fn problems(mut self) -> Vec<Problem> {
        let mut faults = Faults::default();
        for (name, value, allowed) in self.numbers() {
            faults.range(name, *value, allowed);
        }
        faults.0
    }
}

impl Kind {
    /// The profile that its stats imply. Numbers count for so much in auto-resolve that a costly kind needs
    /// extra life and impact to be worth the cheap ones that it displaces.
    pub fn derived_profile(&self) -> Profile {
        let scaled = |base: i32, per_point: i32, stat: i32| (base + per_point * stat.clamp(0, 100)).min(100);
        let worth = self.cost.clamp(if self.captain { 5 } else { 0 }, 12);
        let weapon = self.actions.iter().find(|action| action.does.strikes());
        let impact = weapon.map_or(8, |action| {
            let [low, high] = action.damage.unwrap_or_default().map(|end| end.clamp(0, 9999));
            (low + high) / 2 + 4 * worth
        });
        let haste = if self.swift { 20 } else { 0 };
        Profile {
            level: 4 + worth / 2,
            strength: scaled(30, 1, self.health),
            dexterity: scaled(35 + haste, 4, self.attack),
            agility: scaled(35 + haste, 4, self.defense),
            wisdom: scaled(55, 10, self.mana),
            marksmanship: scaled(35, 5, self.attack),
            medical: if self.actions.iter().any(|action| action.does == Does::Heal) { 80 } else { 10 },
            leadership: if self.captain || self.aura.is_some() { 70 } else { 20 },
            life: scaled(20 + 9 * worth, 1, self.health),
            impact: impact.min(200),
            armour: self.defense.clamp(0, 100),
            ranged: weapon.is_some_and(|action| action.does.shoots()),
        }
    }

    pub fn profile(&self) -> Profile {
        self.profile.unwrap_or_else(|| self.derived_profile())
    }
}
