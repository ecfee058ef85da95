//! Both sides of a battle as files and players describe them.

use super::armoury::Armoury;
use super::rating::Setting;
use super::{Armour, Class, Luck, Rating, Role, Soldier, Weapon};
use crate::battle::{Battle, Side};
use crate::problem::Problem;
use crate::words::{quoted, same_word};

pub const MAX_COMBATANTS: i32 = 1000;
/// In characters. Each fighter of a line has a copy of its name, so this bounds the memory that a battle takes.
pub const MAX_NAME: usize = 500;
pub const MAX_DESCRIPTION: usize = 20_000;
/// Nobody reads more, and each suggestion searches all the gear.
const ENOUGH_PROBLEMS: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    pub name: String,
    pub description: String,
    pub seed: u64,
    pub luck: Luck,
    /// The day of the campaign. The enemy takes no prisoners in the first three.
    pub day: i32,
    /// The allies have met a patrol in the open.
    pub wilderness: bool,
    /// Mercs have been captured, or have refused to surrender, in an earlier battle.
    pub no_quarter: bool,
    /// The standard ones, which the roster may have changed, and then its own.
    pub weapons: Vec<Weapon>,
    pub armour: Vec<Armour>,
    pub sides: [Vec<Soldier>; 2],
}

/// What files and messages call a side of a roster.
pub fn list_name(side: Side) -> &'static str {
    ["allies", "enemies"][side]
}

impl Default for Roster {
    fn default() -> Self {
        Self {
            name: String::new(),
            description: String::new(),
            seed: Battle::DEFAULT_SEED,
            luck: Luck::default(),
            day: 1,
            wilderness: false,
            no_quarter: false,
            weapons: Weapon::standard(),
            armour: Armour::standard(),
            sides: Default::default(),
        }
    }
}

impl Roster {
    pub const DAYS: std::ops::RangeInclusive<i32> = 1..=9999;

    pub fn weapon(&self, name: &str) -> Option<&Weapon> {
        self.weapons.iter().find(|weapon| same_word(&weapon.name, name))
    }

    pub fn piece(&self, name: &str) -> Option<&Armour> {
        self.armour.iter().find(|piece| same_word(&piece.name, name))
    }

    pub fn headcount(&self, side: Side) -> i32 {
        self.sides[side].iter().map(|soldier| soldier.count).sum()
    }

    pub(super) fn setting(&self, side: Side) -> Setting {
        Setting::of(&self.sides[side], self.wilderness && side == Side::Blue)
    }

    /// The rating of each line of a side.
    pub fn ratings(&self, side: Side) -> Vec<Rating> {
        let setting = self.setting(side);
        self.sides[side].iter().map(|soldier| Rating::of(soldier, setting)).collect()
    }

    /// What stops it from being played. Each number was held to its own range when it was read or typed.
    pub fn problems(&self) -> Vec<Problem> {
        let armoury = Armoury::of(self);
        let mut problems = Vec::new();
        let total = self.headcount(Side::Blue) + self.headcount(Side::Red);
        if total > MAX_COMBATANTS {
            problems.push(Problem::error(format!("it has {total} combatants; the limit is {MAX_COMBATANTS}")));
        }
        for (side, needed) in Side::BOTH.into_iter().zip(["merc or militia", "enemy or creature"]) {
            if self.sides[side].iter().all(|soldier| soldier.class == Class::Escort) {
                problems.push(Problem::error(format!("the {} need at least one {needed}", list_name(side))));
            }
            for soldier in &self.sides[side] {
                if problems.len() >= ENOUGH_PROBLEMS {
                    break;
                }
                let place = format!("{}, {}", list_name(side), quoted(&soldier.name));
                let mut causes = soldier.faults(side);
                causes.extend(armoury.faults(soldier).iter().map(|fault| fault.cause(self)));
                problems.extend(causes.into_iter().map(|cause| Problem::error(cause).within(&place)));
            }
        }
        problems
    }

    /// For each line of a side, whether it has a fault.
    pub fn faulty_lines(&self, side: Side) -> Vec<bool> {
        let armoury = Armoury::of(self);
        let is_faulty = |soldier: &Soldier| !soldier.faults(side).is_empty() || !armoury.faults(soldier).is_empty();
        self.sides[side].iter().map(is_faulty).collect()
    }
}

impl Soldier {
    /// What is wrong with it on `side`, apart from its gear.
    fn faults(&self, side: Side) -> Vec<String> {
        let mut causes = Vec::new();
        let class = quoted(&self.class.to_string());
        if self.class.side() != side {
            causes.push(format!("the class {class} belongs with the {}", list_name(side.other())));
        }
        if self.life > self.max_life {
            causes.push(format!("life is {}, above the max life of {}", self.life, self.max_life));
        }
        if self.reinforcement && !self.class.can_reinforce() {
            causes.push(format!("the class {class} cannot be a reinforcement; only militia and human enemies can"));
        }
        if self.class.role() == Role::Creature && self.weapons.len() + self.armour.len() > 0 {
            causes.push("a creature carries no weapons and wears no armour".to_owned());
        }
        causes
    }
}
