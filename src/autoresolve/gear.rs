//! Weapons and armour, and the standard ones that every roster starts with.

use super::NumberField;
use crate::words::keywords;

/// The most weapons, and the most pieces of armour, that a roster can define.
pub const MAX_GEAR: usize = 200;
/// The most weapons that one soldier carries.
pub const MAX_WEAPONS: usize = 4;
pub const MAX_ROUNDS: i32 = 9999;
/// Armour in a worse condition falls apart.
pub(super) const WORN_OUT: i32 = 10;

keywords! {
    /// In the order that a soldier prefers them.
    pub enum WeaponType { Gun = "gun", Blade = "blade", Blunt = "blunt" }
}

keywords! {
    #[derive(Default)]
    pub enum Ammo {
        #[default]
        Regular = "regular",
        HollowPoint = "hollow_point",
        ArmourPiercing = "ap",
        SuperArmourPiercing = "super_ap",
        HighExplosive = "he",
        Heat = "heat",
    }
}

keywords! {
    /// Where a piece of armour is worn. Plates go over the torso.
    pub enum ArmourSlot { Head = "head", Torso = "torso", Plates = "plates", Legs = "legs" }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weapon {
    pub name: String,
    pub sort: WeaponType,
    pub impact: i32,
    /// The rounds in a full gun. With 0 it needs none.
    pub magazine: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Armour {
    pub name: String,
    pub slot: ArmourSlot,
    pub rating: i32,
    /// How fast it loses condition, as a percentage of what it stops.
    pub wear: i32,
}

/// A weapon as one soldier has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Carried {
    pub name: String,
    pub ammo: Ammo,
    /// `None` is a full magazine.
    pub loaded: Option<i32>,
    /// `None` is two magazines.
    pub spare: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worn {
    pub name: String,
    pub condition: i32,
}

impl Weapon {
    pub fn standard() -> Vec<Self> {
        use WeaponType::{Blade, Blunt, Gun};
        let weapon =
            |(name, sort, impact, magazine): (&str, _, _, _)| Self { name: name.into(), sort, impact, magazine };
        [
            ("pistol", Gun, 21, 15),
            ("revolver", Gun, 24, 6),
            ("submachine_gun", Gun, 25, 30),
            ("carbine", Gun, 28, 20),
            ("rifle", Gun, 30, 30),
            ("sniper_rifle", Gun, 36, 5),
            ("knife", Blade, 18, 0),
            ("knuckles", Blunt, 12, 0),
        ]
        .map(weapon)
        .into()
    }

    pub fn numbers(&mut self) -> [NumberField<'_>; 2] {
        [("impact", &mut self.impact, 0..=200), ("magazine", &mut self.magazine, 0..=1000)]
    }

    #[inline]
    pub fn needs_rounds(&self) -> bool {
        self.sort == WeaponType::Gun && self.magazine > 0
    }
}

impl Armour {
    pub fn standard() -> Vec<Self> {
        let armour = |(name, slot, rating, wear): (&str, _, _, _)| Self { name: name.into(), slot, rating, wear };
        [
            ("steel_helmet", ArmourSlot::Head, 10, 5),
            ("kevlar_helmet", ArmourSlot::Head, 15, 20),
            ("spectra_helmet", ArmourSlot::Head, 30, 15),
            ("flak_jacket", ArmourSlot::Torso, 10, 25),
            ("kevlar_vest", ArmourSlot::Torso, 15, 20),
            ("spectra_vest", ArmourSlot::Torso, 30, 15),
            ("ceramic_plates", ArmourSlot::Plates, 15, 200),
            ("kevlar_leggings", ArmourSlot::Legs, 15, 20),
            ("spectra_leggings", ArmourSlot::Legs, 30, 15),
        ]
        .map(armour)
        .into()
    }

    pub fn numbers(&mut self) -> [NumberField<'_>; 2] {
        [("rating", &mut self.rating, 0..=100), ("wear", &mut self.wear, 0..=1000)]
    }
}

impl Carried {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ammo: Ammo::default(), loaded: None, spare: None }
    }

    /// The rounds in the gun, and the spare ones.
    pub fn rounds(&self, weapon: &Weapon) -> [i32; 2] {
        [self.loaded.unwrap_or(weapon.magazine), self.spare.unwrap_or(2 * weapon.magazine)]
    }
}

impl Worn {
    pub const CONDITION: std::ops::RangeInclusive<i32> = WORN_OUT..=100;

    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), condition: 100 }
    }
}

/// A soldier's gear with its names looked up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kit {
    pub weapons: Vec<CarriedWeapon>,
    /// By slot, with its condition at the start.
    pub armour: [Option<(Armour, i32)>; 4],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CarriedWeapon {
    pub weapon: Weapon,
    pub ammo: Ammo,
    /// Loaded and spare, at the start.
    pub rounds: [i32; 2],
}

impl Kit {
    /// One weapon that never runs out, and the same cover all over that never wears.
    pub(super) fn innate(weapon: &str, sort: WeaponType, impact: i32, cover: &str, rating: i32) -> Self {
        let weapon = Weapon { name: weapon.to_owned(), sort, impact, magazine: 0 };
        let piece =
            |slot| (slot != ArmourSlot::Plates).then(|| (Armour { name: cover.into(), slot, rating, wear: 0 }, 100));
        Self {
            weapons: vec![CarriedWeapon { weapon, ammo: Ammo::Regular, rounds: [0; 2] }],
            armour: [ArmourSlot::Head, ArmourSlot::Torso, ArmourSlot::Plates, ArmourSlot::Legs].map(piece),
        }
    }
}
