//! A roster's gear by name, indexed once so that a thousand soldiers can look theirs up.

use std::collections::HashMap;

use super::gear::{CarriedWeapon, Kit};
use super::{Armour, Roster, Soldier, Weapon, WeaponType};
use crate::words::{folded, quoted, spaced, suggestion};

pub(super) struct Armoury<'a> {
    weapons: HashMap<String, &'a Weapon>,
    armour: HashMap<String, &'a Armour>,
}

pub(super) enum GearFault<'a> {
    UnknownWeapon(&'a str),
    UnknownArmour(&'a str),
    Overloaded { weapon: &'a str, loaded: i32, magazine: i32 },
    SameSlot(&'a Armour, &'a Armour),
}

fn key(name: &str) -> String {
    folded(name).collect()
}

impl<'a> Armoury<'a> {
    pub fn of(roster: &'a Roster) -> Self {
        Self {
            weapons: roster.weapons.iter().map(|weapon| (key(&weapon.name), weapon)).collect(),
            armour: roster.armour.iter().map(|piece| (key(&piece.name), piece)).collect(),
        }
    }

    /// Gear that the roster does not define is left out.
    pub fn kit(&self, soldier: &Soldier) -> Kit {
        if let Some(body) = soldier.class.body() {
            let weapon = if body.strikes_as == WeaponType::Gun { "spit" } else { "claws" };
            return Kit::innate(weapon, body.strikes_as, body.impact, "hide", body.hide);
        }
        let mut kit = Kit::default();
        for carried in &soldier.weapons {
            if let Some(&weapon) = self.weapons.get(&key(&carried.name)) {
                let rounds = carried.rounds(weapon);
                kit.weapons.push(CarriedWeapon { weapon: weapon.clone(), ammo: carried.ammo, rounds });
            }
        }
        for worn in &soldier.armour {
            if let Some(&piece) = self.armour.get(&key(&worn.name)) {
                kit.armour[piece.slot as usize] = Some((piece.clone(), worn.condition));
            }
        }
        kit
    }

    pub fn faults(&self, soldier: &'a Soldier) -> Vec<GearFault<'a>> {
        let mut faults = Vec::new();
        for carried in &soldier.weapons {
            match (self.weapons.get(&key(&carried.name)), carried.loaded) {
                (None, _) => faults.push(GearFault::UnknownWeapon(&carried.name)),
                (Some(weapon), Some(loaded)) if weapon.needs_rounds() && loaded > weapon.magazine => {
                    faults.push(GearFault::Overloaded { weapon: &carried.name, loaded, magazine: weapon.magazine });
                }
                _ => {}
            }
        }
        let mut covered: [Option<&Armour>; 4] = [None; 4];
        for worn in &soldier.armour {
            let Some(&piece) = self.armour.get(&key(&worn.name)) else {
                faults.push(GearFault::UnknownArmour(&worn.name));
                continue;
            };
            if let Some(earlier) = covered[piece.slot as usize].replace(piece) {
                faults.push(GearFault::SameSlot(earlier, piece));
            }
        }
        faults
    }
}

impl GearFault<'_> {
    /// A suggestion searches all the gear, so this is only for the faults that are shown.
    pub fn cause(&self, roster: &Roster) -> String {
        match *self {
            Self::UnknownWeapon(name) => {
                let hint = suggestion(name, roster.weapons.iter().map(|weapon| weapon.name.as_str()));
                format!("there is no weapon {}{hint}", quoted(name))
            }
            Self::UnknownArmour(name) => {
                let hint = suggestion(name, roster.armour.iter().map(|piece| piece.name.as_str()));
                format!("there is no armour {}{hint}", quoted(name))
            }
            Self::Overloaded { weapon, loaded, magazine } => {
                format!("{} has {loaded} rounds loaded, but holds only {magazine}", quoted(weapon))
            }
            Self::SameSlot(one, other) => {
                let name = |piece: &Armour| quoted(&spaced(&piece.name));
                format!("{} and {} both go in the {} slot", name(one), name(other), other.slot)
            }
        }
    }
}
