//! Both sides of a battle as files and players describe them.

use super::gear::{CarriedWeapon, Kit};
use super::rating::Setting;
use super::{Armour, Class, Luck, Rating, Role, Soldier, Weapon, WeaponType};
use crate::battle::{Battle, Side};
use crate::problem::Problem;
use crate::words::{quoted, same_word, spaced, suggestion};

pub const MAX_COMBATANTS: i32 = 1000;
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

    /// Gear that the roster does not define is left out.
    pub(super) fn kit(&self, soldier: &Soldier) -> Kit {
        if let Some(body) = soldier.class.body() {
            let weapon = if body.strikes_as == WeaponType::Gun { "spit" } else { "claws" };
            return Kit::innate(weapon, body.strikes_as, body.impact, "hide", body.hide);
        }
        let mut kit = Kit::default();
        kit.weapons.extend(soldier.weapons.iter().filter_map(|carried| {
            let weapon = self.weapon(&carried.name)?;
            Some(CarriedWeapon { weapon: weapon.clone(), ammo: carried.ammo, rounds: carried.rounds(weapon) })
        }));
        for worn in &soldier.armour {
            if let Some(piece) = self.piece(&worn.name) {
                kit.armour[piece.slot as usize] = Some((piece.clone(), worn.condition));
            }
        }
        kit
    }

    /// What stops it from being played. Each number was held to its own range when it was read or typed.
    pub fn problems(&self) -> Vec<Problem> {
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
                problems.extend(self.faults_of(soldier, side).into_iter().map(|it| Problem::error(it).within(&place)));
            }
        }
        problems
    }

    pub fn faults_of(&self, soldier: &Soldier, side: Side) -> Vec<String> {
        let mut causes = Vec::new();
        let class = quoted(&soldier.class.to_string());
        if soldier.class.side() != side {
            causes.push(format!("the class {class} belongs with the {}", list_name(side.other())));
        }
        if soldier.life > soldier.max_life {
            causes.push(format!("life is {}, above the max life of {}", soldier.life, soldier.max_life));
        }
        if soldier.reinforcement && !soldier.class.can_reinforce() {
            causes.push(format!("the class {class} cannot be a reinforcement; only militia and human enemies can"));
        }
        if soldier.class.role() == Role::Creature && soldier.weapons.len() + soldier.armour.len() > 0 {
            causes.push("a creature carries no weapons and wears no armour".to_owned());
        }
        self.gear_faults(soldier, &mut causes);
        causes
    }

    fn gear_faults(&self, soldier: &Soldier, causes: &mut Vec<String>) {
        for carried in &soldier.weapons {
            let name = quoted(&carried.name);
            match (self.weapon(&carried.name), carried.loaded) {
                (None, _) => {
                    let hint = suggestion(&carried.name, self.weapons.iter().map(|weapon| weapon.name.as_str()));
                    causes.push(format!("there is no weapon {name}{hint}"));
                }
                (Some(weapon), Some(loaded)) if weapon.needs_rounds() && loaded > weapon.magazine => {
                    causes.push(format!("{name} has {loaded} rounds loaded, but holds only {}", weapon.magazine));
                }
                _ => {}
            }
        }
        let mut covered: [Option<&Armour>; 4] = [None; 4];
        for worn in &soldier.armour {
            let Some(piece) = self.piece(&worn.name) else {
                let hint = suggestion(&worn.name, self.armour.iter().map(|piece| piece.name.as_str()));
                causes.push(format!("there is no armour {}{hint}", quoted(&worn.name)));
                continue;
            };
            if let Some(earlier) = covered[piece.slot as usize].replace(piece) {
                let [one, other] = [earlier, piece].map(|piece| quoted(&spaced(&piece.name)));
                causes.push(format!("{one} and {other} both go in the {} slot", piece.slot));
            }
        }
    }
}
