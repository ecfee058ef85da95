//! Changes to a roster that reach further than one field.

use std::collections::HashSet;

use super::{Armour, ArmourSlot, Carried, Class, MAX_NAME, Role, Roster, Soldier, Weapon, WeaponType, Worn};
use crate::words::{Keyword, capitalised, clipped, free_name, same_word, spaced};

impl Soldier {
    /// Drops whatever the new class cannot have.
    pub fn change_class(&mut self, class: Class) {
        self.class = class;
        self.reinforcement &= class.can_reinforce();
        if class.role() == Role::Creature {
            self.weapons.clear();
            self.armour.clear();
        }
    }
}

impl Roster {
    /// One merc against one troop.
    pub fn starter() -> Self {
        let mut roster = Self { name: "New Roster".to_owned(), ..Self::default() };
        roster.recruit(Class::Merc);
        roster.recruit(Class::Troop);
        roster
    }

    /// Adds a line at the end of its side, with a rifle if it can use one.
    pub fn recruit(&mut self, class: Class) {
        let mut soldier = Soldier::new(self.free_soldier_name(&capitalised(&spaced(class.word()))), class);
        if !matches!(class.role(), Role::Escort | Role::Creature) {
            soldier.weapons.push(Carried::new("rifle"));
        }
        self.sides[class.side()].push(soldier);
    }

    pub fn free_soldier_name(&self, wanted: &str) -> String {
        let taken: HashSet<&str> = self.sides.iter().flatten().map(|soldier| soldier.name.as_str()).collect();
        free_name(&with_room_for_a_number(wanted), |name| taken.contains(name))
    }

    /// Puts `piece` on `slot`, or bares it. Whatever has no slot to itself comes off too, since a file that
    /// lists more pieces than there are slots would not open again.
    pub fn dress(&self, worn: &mut Vec<Worn>, slot: ArmourSlot, piece: Option<Worn>) {
        let mut is_taken = [false; 4];
        is_taken[slot as usize] = true;
        worn.retain(|own| {
            let Some(piece) = self.piece(&own.name) else { return false };
            let was_free = !is_taken[piece.slot as usize];
            is_taken[piece.slot as usize] = true;
            was_free
        });
        worn.extend(piece);
    }

    pub fn add_weapon(&mut self) {
        let name = free_name("new weapon", |name| self.weapon(name).is_some());
        self.weapons.push(Weapon { name, sort: WeaponType::Gun, impact: 25, magazine: 10 });
    }

    pub fn add_armour(&mut self) {
        let name = free_name("new armour", |name| self.piece(name).is_some());
        self.armour.push(Armour { name, slot: ArmourSlot::Torso, rating: 10, wear: 20 });
    }

    /// Renames a weapon in everyone's hands too, or with `None` takes it from them.
    pub fn replace_weapon(&mut self, index: usize, wanted: Option<&str>) {
        let new = replace(&mut self.weapons, index, wanted, |weapon| &mut weapon.name);
        for soldier in self.sides.iter_mut().flatten() {
            new.apply(&mut soldier.weapons, |carried| &mut carried.name);
        }
    }

    /// As [`Self::replace_weapon`].
    pub fn replace_armour(&mut self, index: usize, wanted: Option<&str>) {
        let new = replace(&mut self.armour, index, wanted, |piece| &mut piece.name);
        for soldier in self.sides.iter_mut().flatten() {
            new.apply(&mut soldier.armour, |worn| &mut worn.name);
        }
    }
}

/// Short enough that the file still opens once a number has been added to it.
fn with_room_for_a_number(name: &str) -> String {
    clipped(name, MAX_NAME - 10)
}

struct Replacement {
    old: String,
    new: Option<String>,
}

fn replace<T>(items: &mut Vec<T>, index: usize, wanted: Option<&str>, name: fn(&mut T) -> &mut String) -> Replacement {
    let mut item = items.remove(index);
    let old = name(&mut item).clone();
    let others: Vec<String> = items.iter_mut().map(|other| name(other).clone()).collect();
    let new = wanted.map(str::trim).map(|wanted| {
        let wanted = with_room_for_a_number(if wanted.is_empty() { &old } else { wanted });
        free_name(&wanted, |name| others.iter().any(|other| same_word(other, name)))
    });
    if let Some(new) = &new {
        name(&mut item).clone_from(new);
        items.insert(index, item);
    }
    Replacement { old, new }
}

impl Replacement {
    fn apply<T>(&self, uses: &mut Vec<T>, name: fn(&mut T) -> &mut String) {
        uses.retain_mut(|item| {
            if !same_word(name(item), &self.old) {
                return true;
            }
            let Some(new) = &self.new else { return false };
            name(item).clone_from(new);
            true
        });
    }
}
