//! One line of a roster: a soldier, or several who are alike.

use super::{Carried, NumberField, WeaponType, Worn};
use crate::battle::Side;
use crate::words::keywords;

keywords! {
    pub enum Class {
        Merc = "merc",
        Escort = "escort",
        GreenMilitia = "green_militia",
        RegularMilitia = "regular_militia",
        VeteranMilitia = "veteran_militia",
        Admin = "admin",
        Troop = "troop",
        Elite = "elite",
        Larva = "larva",
        Infant = "infant",
        YoungMale = "young_male",
        YoungFemale = "young_female",
        AdultMale = "adult_male",
        AdultFemale = "adult_female",
        Queen = "queen",
    }
}

/// The classes that share their rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Merc,
    Escort,
    Militia,
    Enemy,
    Creature,
}

/// What a creature has in place of gear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    /// Spit flies like a bullet, and claws cut like a blade.
    pub strikes_as: WeaponType,
    pub impact: i32,
    pub hide: i32,
    /// Divides the damage of bullets.
    pub bulk: i32,
    /// Whether a retreating target is as easy for it to hit as any other.
    pub pursues: bool,
}

impl Body {
    #[inline]
    pub fn absorb(self, damage: i32) -> i32 {
        (damage + self.bulk / 2) / self.bulk
    }
}

impl Class {
    #[inline]
    pub fn role(self) -> Role {
        match self {
            Self::Merc => Role::Merc,
            Self::Escort => Role::Escort,
            Self::GreenMilitia | Self::RegularMilitia | Self::VeteranMilitia => Role::Militia,
            Self::Admin | Self::Troop | Self::Elite => Role::Enemy,
            _ => Role::Creature,
        }
    }

    pub fn side(self) -> Side {
        if matches!(self.role(), Role::Enemy | Role::Creature) { Side::Red } else { Side::Blue }
    }

    pub fn can_reinforce(self) -> bool {
        matches!(self.role(), Role::Militia | Role::Enemy)
    }

    /// What attack and defence are multiplied by, in tenths.
    pub fn quality(self) -> i32 {
        match self {
            Self::GreenMilitia | Self::Admin => 7,
            Self::VeteranMilitia | Self::Elite => 13,
            _ => 10,
        }
    }

    #[inline]
    pub fn body(self) -> Option<Body> {
        let (strikes_as, impact, hide, bulk, pursues) = match self {
            Self::Larva => (WeaponType::Blade, 4, 0, 1, false),
            Self::Infant => (WeaponType::Gun, 10, 3, 1, false),
            Self::YoungMale => (WeaponType::Gun, 16, 5, 4, false),
            Self::YoungFemale => (WeaponType::Blade, 20, 7, 4, true),
            Self::AdultMale => (WeaponType::Gun, 20, 6, 6, false),
            Self::AdultFemale => (WeaponType::Blade, 24, 8, 6, true),
            Self::Queen => (WeaponType::Blade, 32, 20, 8, true),
            _ => return None,
        };
        Some(Body { strikes_as, impact, hide, bulk, pursues })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Soldier {
    pub name: String,
    pub class: Class,
    pub count: i32,
    /// Comes from a neighbouring sector.
    pub reinforcement: bool,
    pub level: i32,
    pub life: i32,
    pub max_life: i32,
    pub strength: i32,
    pub dexterity: i32,
    pub agility: i32,
    pub wisdom: i32,
    pub marksmanship: i32,
    pub medical: i32,
    pub leadership: i32,
    pub morale: i32,
    pub breath: i32,
    pub max_breath: i32,
    /// The one in hand first, then those in pockets.
    pub weapons: Vec<Carried>,
    pub armour: Vec<Worn>,
}

impl Soldier {
    /// With the values that a file may leave out.
    pub fn new(name: impl Into<String>, class: Class) -> Self {
        Self {
            name: name.into(),
            class,
            count: 1,
            reinforcement: false,
            level: 5,
            life: 80,
            max_life: 80,
            strength: 60,
            dexterity: 60,
            agility: 60,
            wisdom: 60,
            marksmanship: 60,
            medical: 0,
            leadership: 0,
            morale: 50,
            breath: 100,
            max_breath: 100,
            weapons: Vec::new(),
            armour: Vec::new(),
        }
    }

    pub fn numbers(&mut self) -> [NumberField<'_>; 14] {
        [
            ("count", &mut self.count, 1..=super::MAX_COMBATANTS),
            ("level", &mut self.level, 1..=10),
            ("life", &mut self.life, 1..=200),
            ("max_life", &mut self.max_life, 1..=200),
            ("strength", &mut self.strength, 0..=100),
            ("dexterity", &mut self.dexterity, 0..=100),
            ("agility", &mut self.agility, 0..=100),
            ("wisdom", &mut self.wisdom, 0..=100),
            ("marksmanship", &mut self.marksmanship, 0..=100),
            ("medical", &mut self.medical, 0..=100),
            ("leadership", &mut self.leadership, 0..=100),
            ("morale", &mut self.morale, 0..=100),
            ("breath", &mut self.breath, 0..=100),
            ("max_breath", &mut self.max_breath, 0..=100),
        ]
    }

    /// What one of them is called, counting from 1.
    pub fn name_of(&self, number: i32) -> String {
        if self.count == 1 { self.name.clone() } else { format!("{} {number}", self.name) }
    }
}
