//! The native factors: each is a signed share of the base damage.

use super::steps::Steps;
use super::{Blow, Bonus, BonusSource, NativeBonus, span};
use crate::problem::Result;
use crate::words::{Keyword, counted, keywords};

/// The row of a breakdown to which a battle adds who exposed the target.
pub const EXPOSED_TITLE: &str = "Exposed";

keywords! {
    /// In the order of evaluation, by the name that patches override.
    pub enum Factor {
        AttackDefense = "getAttackDefenseFactor",
        OffenseArchery = "getOffenseArcheryFactor",
        Bless = "getBlessFactor",
        Luck = "getLuckFactor",
        Jousting = "getJoustingFactor",
        DeathBlow = "getDeathBlowFactor",
        DoubleDamage = "getDoubleDamageFactor",
        HateCreature = "getHateCreatureFactor",
        Armorer = "getArmorerFactor",
        MagicShield = "getMagicShieldFactor",
        RangePenalty = "getRangePenaltyFactor",
        Obstacle = "getObstacleFactor",
        BlindParalysis = "getBlindParalysisFactor",
        Unlucky = "getUnluckyFactor",
        Forgetfulness = "getForgetfulnessFactor",
        Petrification = "getPetrificationFactor",
        Magic = "getMagicFactor",
        Mind = "getMindFactor",
        FromBack = "getFromBackFactor",
        HateTrait = "getHateTraitFactor",
        Revenge = "getRevengeFactor",
        Exposed = "getExposedFactor",
    }
}

impl Factor {
    /// Visits them in order. Unrolled, a blow's factors are one straight run of tests, at half the cost of a loop.
    #[inline(always)]
    pub fn try_each(mut visit: impl FnMut(Self) -> Result<()>) -> Result<()> {
        macro_rules! unrolled {
            ($($index:literal)+) => {
                const { assert!([$($index),+].len() == Self::ALL.len()) };
                $(visit(Self::ALL[$index])?;)+
            };
        }
        unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21);
        Ok(())
    }

    /// The factor as no patch has changed it. The Heroes-only rules are worth 0.
    #[inline(always)]
    pub fn native(self, steps: &impl Steps, blow: &Blow) -> Result<f64> {
        let attacker = &blow.attacker.bonuses;
        let defender = &blow.defender.bonuses;
        let kind = if blow.shooting { Bonus::RANGED_DAMAGE } else { Bonus::MELEE_DAMAGE };
        let percent = |value: i32| if value == 0 { 0.0 } else { f64::from(value) / 100.0 };
        let when = |holds: bool, share: f64| if holds { share } else { 0.0 };
        let against = |bonus: NativeBonus, creature: Option<&str>| {
            percent(attacker.value_where(bonus, |bonus| creature.is_some_and(|name| bonus.has_subtype(name))))
        };
        let armour = |from_spell: bool| {
            let matches = |bonus: &Bonus| {
                bonus.has_subtype(Bonus::ALL_DAMAGE) && (bonus.source == BonusSource::SpellEffect) == from_spell
            };
            -percent(defender.value_where(NativeBonus::GeneralDamageReduction, matches))
        };
        Ok(match self {
            Self::AttackDefense => steps.constants().lead_factor(steps.attack(blow)? - steps.defense(blow)?),
            Self::OffenseArchery => {
                percent(attacker.value_where(NativeBonus::PercentageDamageBoost, |bonus| bonus.has_subtype(kind)))
            }
            Self::Bless => percent(attacker.value(NativeBonus::GeneralDamagePremy)),
            Self::Luck => when(blow.lucky, 1.0),
            Self::Jousting
                if blow.charge_distance > 0
                    && attacker.has(NativeBonus::Jousting)
                    && !defender.has(NativeBonus::ChargeImmunity) =>
            {
                f64::from(blow.charge_distance) * f64::from(attacker.value(NativeBonus::Jousting)) / 100.0
            }
            Self::DeathBlow => when(blow.death_blow, 1.0),
            Self::DoubleDamage if blow.double_damage => {
                against(NativeBonus::BonusDamagePercentage, blow.attacker.creature.as_deref())
            }
            Self::HateCreature => against(NativeBonus::Hate, blow.defender.creature.as_deref()),
            Self::Armorer => armour(false),
            Self::MagicShield => {
                -percent(defender.value_where(NativeBonus::GeneralDamageReduction, |bonus| bonus.has_subtype(kind)))
            }
            Self::RangePenalty if blow.shooting => when(blow.range_penalty, -0.5),
            Self::RangePenalty => {
                when(attacker.has(NativeBonus::Shooter) && !attacker.has(NativeBonus::NoMeleePenalty), -0.5)
            }
            Self::Obstacle => when(blow.shooting && blow.wall_penalty, -0.5),
            Self::BlindParalysis => -percent(
                attacker.value_where(NativeBonus::GeneralAttackReduction, |bonus| bonus.counts_for(blow.shooting)),
            ),
            Self::Unlucky => when(blow.unlucky, -0.5),
            Self::Petrification => armour(true),
            Self::FromBack if blow.from_back => percent(defender.value(NativeBonus::VulnerableFromBack)),
            Self::Exposed if blow.exposed > 0 => f64::from(blow.exposed) / 100.0,
            Self::Jousting | Self::DoubleDamage | Self::FromBack | Self::Exposed => 0.0,
            Self::Forgetfulness | Self::Magic | Self::Mind | Self::HateTrait | Self::Revenge => 0.0,
        })
    }

    /// What it is natively worth, for those who write patches.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::AttackDefense => "A gain for each point of attack over the defence, or a loss for each point under.",
            Self::OffenseArchery => "Adds the attacker's PERCENTAGE_DAMAGE_BOOST for melee, or for a shot.",
            Self::Bless => "Adds the attacker's GENERAL_DAMAGE_PREMY.",
            Self::Luck => "Adds 100% to a lucky blow.",
            Self::Jousting => {
                "Adds the attacker's JOUSTING for each square run, unless the defender has CHARGE_IMMUNITY."
            }
            Self::DeathBlow => "Adds 100% to a death blow.",
            Self::DoubleDamage => "Adds the attacker's BONUS_DAMAGE_PERCENTAGE to a double-damage blow.",
            Self::HateCreature => "Adds the attacker's HATE for the defender's creature.",
            Self::Armorer => "Takes off the defender's GENERAL_DAMAGE_REDUCTION for all blows, except from spells.",
            Self::MagicShield => "Takes off the defender's GENERAL_DAMAGE_REDUCTION for melee, or for a shot.",
            Self::RangePenalty => "Halves a long shot, and the melee of a SHOOTER without NO_MELEE_PENALTY.",
            Self::Obstacle => "Halves a shot over a wall.",
            Self::BlindParalysis => "Takes off the attacker's GENERAL_ATTACK_REDUCTION.",
            Self::Unlucky => "Halves an unlucky blow.",
            Self::Forgetfulness => "For the shots of a forgetful unit. It is natively 0.",
            Self::Petrification => "Takes off the defender's GENERAL_DAMAGE_REDUCTION for all blows, from spells.",
            Self::Magic => "For a magic elemental against spell immunity. It is natively 0.",
            Self::Mind => "For a psychic elemental against mind immunity. It is natively 0.",
            Self::FromBack => "Adds the defender's VULNERABLE_FROM_BACK to a blow from behind.",
            Self::HateTrait => "For hatred of whoever has some bonus. It is natively 0.",
            Self::Revenge => "For a stack that avenges its losses. It is natively 0.",
            Self::Exposed => "Adds the rulebook's percentage against an exposed target.",
        }
    }

    /// What players read beside its share. `stats` are the attack and the defence, if they were asked for.
    pub fn title(self, blow: &Blow, stats: Option<(f64, f64)>) -> String {
        let title = match self {
            Self::AttackDefense if let Some((attack, defense)) = stats => {
                let side = if attack > defense { "over" } else { "under" };
                return format!("Attack {} {side} defence {}", span([attack; 2]), span([defense; 2]));
            }
            Self::AttackDefense => "Attack and defence",
            Self::Jousting => return format!("Jousting, {}", counted(blow.charge_distance, "square")),
            Self::OffenseArchery if blow.shooting => "Archery",
            Self::OffenseArchery => "Offence",
            Self::Bless => "Damage bonus",
            Self::Luck => "Lucky blow",
            Self::DeathBlow => "Death blow",
            Self::DoubleDamage => "Double damage",
            Self::HateCreature => "Hatred",
            Self::Armorer => "Armour",
            Self::MagicShield => "Shield",
            Self::RangePenalty if blow.shooting => "Long range",
            Self::RangePenalty => "Shooter in melee",
            Self::Obstacle => "Wall in the way",
            Self::BlindParalysis => "Blind or paralysed",
            Self::Unlucky => "Unlucky blow",
            Self::Forgetfulness => "Forgetfulness",
            Self::Petrification => "Petrified",
            Self::Magic => "Spell immunity",
            Self::Mind => "Mind immunity",
            Self::FromBack => "From behind",
            Self::HateTrait => "Hated trait",
            Self::Revenge => "Revenge",
            Self::Exposed => EXPOSED_TITLE,
        };
        title.to_owned()
    }
}
