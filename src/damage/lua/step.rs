//! The steps that a patch can override.

use crate::damage::factor::Factor;
use crate::words::{Keyword, keywords};

keywords! {
    /// The steps that are not factors.
    pub enum CalculatorStep {
        Calculate = "calculate",
        BaseDamage = "getBaseDamage",
        BlessCurse = "getBaseDamageBlessCurse",
        Single = "getBaseDamageSingle",
        Attack = "getAttack",
        AttackIgnored = "getAttackIgnored",
        AttackFromFrenzy = "getAttackFromFrenzy",
        AttackFromSlayer = "getAttackFromSlayer",
        Defense = "getDefense",
        DefenseIgnored = "getDefenseIgnored",
        Factors = "getFactors",
        DamageCap = "getDamageCap",
        Casualties = "getCasualties",
    }
}

impl CalculatorStep {
    /// What it takes after `self`.
    pub fn parameters(self) -> &'static str {
        match self {
            Self::Calculate => "battle, info",
            Self::AttackIgnored => "info, attackBase",
            Self::DefenseIgnored => "info, reducer, present, defense",
            Self::Factors => "",
            Self::Casualties => "info, low, high",
            _ => "info",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Calculate => "The whole answer: damage, kills and damageBeforeDefense, each with a min and a max.",
            Self::BaseDamage => "The least and the most that the whole stack deals before any factor.",
            Self::BlessCurse => "The least and the most for one creature, after bless and curse.",
            Self::Single => "The least and the most for one creature.",
            Self::Attack => "The attack that counts: the unit's own, plus the next three steps.",
            Self::AttackIgnored => "A change to add to attackBase, the unit's own attack. It is natively 0 or less.",
            Self::AttackFromFrenzy => "The points of attack that frenzy adds. It is natively 0.",
            Self::AttackFromSlayer => "The points of attack that a slayer adds. It is natively 0.",
            Self::Defense => "The defence that counts: the unit's own, plus the next step.",
            Self::DefenseIgnored => {
                "A change to add to defense, from the bonuses of the unit reducer, whose declared types are present."
            }
            Self::Factors => "The names of the factors that count, in order.",
            Self::DamageCap => "The most damage that the blow may deal, or math.huge for no cap.",
            Self::Casualties => "How many creatures the least and the most damage kill.",
        }
    }

    /// How many numbers it answers with.
    pub fn replies(self) -> usize {
        match self {
            Self::Calculate => 6,
            Self::BaseDamage | Self::BlessCurse | Self::Single | Self::Casualties => 2,
            _ => 1,
        }
    }

    /// The step whose native rule asks this one. The attack and the defence are asked by a factor.
    pub fn asked_by(self) -> Option<Self> {
        match self {
            Self::Calculate => None,
            Self::BlessCurse => Some(Self::BaseDamage),
            Self::Single => Some(Self::BlessCurse),
            Self::AttackIgnored | Self::AttackFromFrenzy | Self::AttackFromSlayer => Some(Self::Attack),
            Self::DefenseIgnored => Some(Self::Defense),
            _ => Some(Self::Calculate),
        }
    }
}

/// Every name that a patch can override.
pub fn step_names<'a>() -> impl Iterator<Item = &'a str> + Clone {
    CalculatorStep::ALL.iter().map(|step| step.word()).chain(Factor::ALL.iter().map(|factor| factor.word()))
}

/// Unlike in files, the spelling must be exact.
pub fn native_factor(name: &str) -> Option<Factor> {
    Factor::ALL.iter().copied().find(|factor| factor.word() == name)
}
