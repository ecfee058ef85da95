//! What a hit does: to armour, and to whoever wears it.

use super::gear::{Kit, WORN_OUT};
use super::{Ammo, Armour, ArmourSlot, Soldier, Weapon, WeaponType, draw};
use crate::chance::Dice;
use crate::words::keywords;

const FISTS: i32 = 5;

keywords! {
    pub enum BodyPart { Head = "head", Legs = "legs", Torso = "torso" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Bullet(BulletHarm),
    Melee { base: i32, variation: i32, damage: i32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BulletHarm {
    pub part: BodyPart,
    /// The random change to the impact, as a percentage.
    pub variation: i32,
    pub impact: i32,
    /// The armour that it met, from the outside in.
    pub layers: [Option<Layer>; 2],
    /// What got through the armour.
    pub through: i32,
    /// The wound was grave enough to be raised to the target's life or more.
    pub lethal: bool,
    pub damage: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    pub slot: ArmourSlot,
    pub protection: i32,
    /// Afterwards; 0 if it was destroyed.
    pub condition: i32,
}

/// Whoever a bullet is fired at.
pub(super) struct Victim<'a> {
    pub kit: &'a Kit,
    pub conditions: &'a mut [i32; 4],
    pub life: i32,
}

impl Harm {
    #[inline]
    pub fn damage(&self) -> i32 {
        match *self {
            Self::Bullet(BulletHarm { damage, .. }) | Self::Melee { damage, .. } => damage,
        }
    }

    /// With no weapon, a punch.
    #[inline]
    pub(super) fn melee(by: &Soldier, life: i32, weapon: Option<&Weapon>, hit_by: i32, dice: &mut Dice) -> Self {
        let strength = (by.strength / 2 + by.strength / 2 * life / by.max_life).max(2);
        let force = match weapon {
            Some(blade) if blade.sort == WeaponType::Blade => strength / 20 + blade.impact,
            blunt => strength / 5 + blunt.map_or(FISTS, |blunt| blunt.impact),
        };
        let base = by.level / 2 + force;
        let variation = draw(dice, -25..=25);
        Self::Melee { base, variation, damage: aimed(base, variation, hit_by).max(0) }
    }
}

#[inline]
fn aimed(base: i32, variation: i32, hit_by: i32) -> i32 {
    base * (100 + variation + hit_by / 2) / 100
}

impl BulletHarm {
    /// Armour wears now, though life is only lost when the bullet lands.
    #[inline]
    pub(super) fn roll(gun_impact: i32, ammo: Ammo, hit_by: i32, mut victim: Victim, dice: &mut Dice) -> Self {
        let part = match dice.below(100) {
            0..15 => BodyPart::Head,
            15..30 => BodyPart::Legs,
            _ => BodyPart::Torso,
        };
        let variation = draw(dice, -25..=25);
        let mut impact = aimed(gun_impact, variation, hit_by).max(1);
        if matches!(ammo, Ammo::HighExplosive | Ammo::Heat) {
            impact = impact * 4 / 3;
        }
        let layers = victim.resist(part, impact, ammo, dice);
        let left = impact - layers.iter().flatten().map(|layer| layer.protection).sum::<i32>();
        let through = if ammo == Ammo::HollowPoint { left.max(0) * 17 / 10 } else { left.max((impact + 5) / 10) };
        let plain = part.scale(through);
        let nearly_kills = part != BodyPart::Legs && 55 < plain && plain < victim.life;
        let is_grave = nearly_kills || part == BodyPart::Torso && plain > 85;
        let damage = if is_grave { plain.max(victim.life + draw(dice, 0..=9)) } else { plain };
        let lethal = damage > plain;
        Self { part, variation, impact, layers, through, lethal, damage }
    }
}

impl BodyPart {
    #[inline]
    pub(super) fn scale(self, damage: i32) -> i32 {
        match self {
            Self::Head => damage * 3 / 2,
            Self::Legs => damage / 4,
            Self::Torso => damage,
        }
    }
}

impl Victim<'_> {
    #[inline]
    fn resist(&mut self, part: BodyPart, impact: i32, ammo: Ammo, dice: &mut Dice) -> [Option<Layer>; 2] {
        let mut meet = |slot: ArmourSlot| {
            let (piece, _) = self.kit.armour[slot as usize].as_ref()?;
            let condition = &mut self.conditions[slot as usize];
            if *condition > 0 { Some(piece.take(impact, ammo, condition, dice)) } else { None }
        };
        match part {
            BodyPart::Head => [meet(ArmourSlot::Head), None],
            BodyPart::Legs => [meet(ArmourSlot::Legs), None],
            BodyPart::Torso => match meet(ArmourSlot::Plates) {
                Some(plates) if plates.protection >= impact => [Some(plates), None],
                plates => [plates, meet(ArmourSlot::Torso)],
            },
        }
    }
}

impl Armour {
    #[inline]
    fn take(&self, impact: i32, ammo: Ammo, condition: &mut i32, dice: &mut Dice) -> Layer {
        let sound = self.rating - (draw(dice, 1..=100) - *condition).max(0);
        if sound < 0 {
            return Layer { slot: self.slot, protection: 0, condition: *condition };
        }
        let protection = match ammo {
            Ammo::HollowPoint => sound * 3 / 2,
            Ammo::ArmourPiercing | Ammo::Heat => sound * 3 / 4,
            Ammo::SuperArmourPiercing => sound / 2,
            Ammo::Regular | Ammo::HighExplosive => sound,
        };
        *condition -= if protection > impact { impact } else { self.rating } * self.wear / 100;
        if *condition < WORN_OUT {
            *condition = 0;
        }
        Layer { slot: self.slot, protection, condition: *condition }
    }
}
