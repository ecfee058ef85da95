//! Bonuses as players read them.

use super::{Bonus, BonusSource, BonusType, Limit, NativeBonus, ValueType, title_of};
use crate::words::{Keyword, capitalised, clipped, printable, spaced};

impl NativeBonus {
    pub fn title(self) -> &'static str {
        match self {
            Self::AlwaysMaximumDamage => "Blessed",
            Self::AlwaysMinimumDamage => "Cursed",
            Self::EnemyDefenceReduction => "Piercing",
            Self::EnemyAttackReduction => "Daunting",
            Self::PercentageDamageBoost => "Offence or archery",
            Self::GeneralDamagePremy => "Damage bonus",
            Self::Jousting => "Jousting",
            Self::ChargeImmunity => "Charge immunity",
            Self::BonusDamagePercentage => "Double damage",
            Self::Hate => "Hatred",
            Self::GeneralDamageReduction => "Armour",
            Self::Shooter => "Shooter",
            Self::NoMeleePenalty => "No melee penalty",
            Self::GeneralAttackReduction => "Weakened",
            Self::VulnerableFromBack => "Vulnerable from behind",
            Self::DamageReceivedCap => "Damage cap",
        }
    }

    /// Whether having it is all that counts, and not its value.
    pub fn is_marker(self) -> bool {
        matches!(self, Self::ChargeImmunity | Self::Shooter | Self::NoMeleePenalty)
    }

    /// Whether its subtype is the name of a kind.
    pub fn names_a_kind(self) -> bool {
        matches!(self, Self::Hate | Self::BonusDamagePercentage)
    }
}

impl BonusType {
    pub fn title(&self) -> String {
        match self {
            Self::Known(known) => known.title().to_owned(),
            Self::Custom(name) => capitalised(&readable(&name.to_lowercase())),
        }
    }
}

impl Bonus {
    /// What it does, with its own numbers: `+5% damage for each square run.`
    pub fn sentence(&self) -> String {
        let title = self.kind.title().to_lowercase();
        let value = self.value;
        let percent = percent(value.into());
        let source = |source: BonusSource| title_of(source.word()).to_lowercase();
        let effect = match self.value_type {
            ValueType::Additive | ValueType::BaseNumber => self.effect(),
            ValueType::PercentToAll => format!("{percent} to all of its {title} together"),
            ValueType::PercentToBase => format!("{percent} to the base number of its {title}"),
            ValueType::PercentToSource => format!("{percent} to its {title} from the source {}", source(self.source)),
            ValueType::PercentToTargetType => {
                format!("{percent} to its {title} from the source {}", source(self.target_source.unwrap_or_default()))
            }
            ValueType::IndependentMax => format!("Its {title} is at least {value}"),
            ValueType::IndependentMin => format!("Its {title} is at most {value}"),
        };
        format!("{effect}.")
    }

    fn effect(&self) -> String {
        let BonusType::Known(known) = self.kind else { return self.effect_under_patches() };
        let value = self.value;
        let gain = percent(value.into());
        let loss = percent(-i64::from(value));
        let named = readable(self.subtype.as_deref().unwrap_or_default());
        // Only three of the native types heed a limit.
        let when = match self.limit {
            None => "",
            Some(Limit::Melee) => " in melee",
            Some(Limit::Ranged) => " in a shot",
        };
        let shift = |by: i64| if by == 0 { String::new() } else { format!(", {}", signed(by)) };
        match known {
            NativeBonus::AlwaysMaximumDamage => format!("Always deals its most damage{}", shift(value.into())),
            NativeBonus::AlwaysMinimumDamage => format!("Always deals its least damage{}", shift(-i64::from(value))),
            NativeBonus::EnemyDefenceReduction | NativeBonus::EnemyAttackReduction | NativeBonus::DamageReceivedCap
                if value <= 0 =>
            {
                "Does nothing until its value is above 0".to_owned()
            }
            NativeBonus::EnemyDefenceReduction => {
                format!("Ignores {value}% of the enemy's defence{when}, and one point more")
            }
            NativeBonus::EnemyAttackReduction => format!("{loss} attack for whoever strikes it{when}"),
            NativeBonus::DamageReceivedCap => format!("No blow takes more than {value}% of its full health"),
            NativeBonus::PercentageDamageBoost => match self.subtype.as_deref() {
                Some(Self::MELEE_DAMAGE) => format!("{gain} damage in melee"),
                Some(Self::RANGED_DAMAGE) => format!("{gain} damage with shots"),
                _ => "Does nothing until it is set to melee or to shots".to_owned(),
            },
            NativeBonus::GeneralDamageReduction => match self.subtype.as_deref() {
                None | Some(Self::ALL_DAMAGE) => format!("{loss} damage taken"),
                Some(Self::MELEE_DAMAGE) => format!("{loss} damage taken in melee"),
                Some(Self::RANGED_DAMAGE) => format!("{loss} damage taken from shots"),
                Some(_) => "Does nothing until it is set to all blows, melee or shots".to_owned(),
            },
            NativeBonus::Hate | NativeBonus::BonusDamagePercentage if self.subtype.is_none() => {
                "Does nothing until it names a kind".to_owned()
            }
            NativeBonus::Hate => format!("{gain} damage against any {named}"),
            NativeBonus::BonusDamagePercentage => {
                format!("{gain} damage on a double-damage blow, which grid battles never deal")
            }
            NativeBonus::GeneralDamagePremy => format!("{gain} damage with every blow"),
            NativeBonus::Jousting => format!("{gain} damage for each square run"),
            NativeBonus::ChargeImmunity => "Takes no extra damage for the squares that an attacker has run".to_owned(),
            NativeBonus::Shooter => "Deals half damage in melee".to_owned(),
            NativeBonus::NoMeleePenalty => "Deals full damage in melee, even as a shooter".to_owned(),
            NativeBonus::GeneralAttackReduction => format!("{loss} damage dealt{when}"),
            NativeBonus::VulnerableFromBack => format!("{gain} damage taken from behind"),
        }
    }

    /// The types that the example patches read have a sentence too. What any other means, only its patch knows.
    fn effect_under_patches(&self) -> String {
        let value = self.value;
        let gain = percent(value.into());
        let effect = match self.kind.name() {
            "GIANT_SLAYER" => format!("{gain} damage against a unit with twice its health"),
            "LAST_STAND" => format!("{} defence once it is down to half its health", signed(value.into())),
            "IN_FRENZY" => format!("Gives up its defence, and gains {value}% of it as attack"),
            "SLAYER" => {
                format!("{} attack against a king of rank {} or less", signed(value.into()), self.mastery.unwrap_or(0))
            }
            "KING" => format!("Is a king of rank {value} to slayers"),
            "FORGETFULL" => format!("{} damage with shots", percent(-i64::from(value.min(100)))),
            "REVENGE" => "Strikes harder the more health it has lost".to_owned(),
            _ if value == 0 => {
                return format!("Has the trait {}, for patches to read", self.kind.title().to_lowercase());
            }
            _ => return format!("Has {} at {value}, for patches to read", self.kind.title().to_lowercase()),
        };
        format!("{effect}, under a patch that reads it")
    }
}

fn readable(name: &str) -> String {
    printable(&spaced(&clipped(name, 44)))
}

/// `+5` or `−5`
fn signed(number: i64) -> String {
    format!("{number:+}").replace('-', "−")
}

fn percent(number: i64) -> String {
    format!("{}%", signed(number))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::damage::tests::{blow, with};

    #[test]
    fn a_bonus_reads_as_a_sentence_with_its_own_numbers() {
        for (bonus, sentence) in [
            ("JOUSTING 5", "+5% damage for each square run."),
            ("GENERAL_DAMAGE_REDUCTION 25", "−25% damage taken."),
            ("GENERAL_DAMAGE_REDUCTION -25 subtype=damageTypeRanged", "+25% damage taken from shots."),
            ("GENERAL_ATTACK_REDUCTION -2147483648 range=melee", "+2147483648% damage dealt in melee."),
            ("HATE 50 subtype=gold_knight", "+50% damage against any gold knight."),
            ("PERCENTAGE_DAMAGE_BOOST 10", "Does nothing until it is set to melee or to shots."),
            ("ALWAYS_MINIMUM_DAMAGE 2", "Always deals its least damage, −2."),
            ("JOUSTING 20 value_type=INDEPENDENT_MIN", "Its jousting is at most 20."),
            ("FIRE_RUNE 3", "Has fire rune at 3, for patches to read."),
        ] {
            assert_eq!(blow(json!({"attacker": with(bonus)})).attacker.bonuses.all()[0].sentence(), sentence);
        }
    }
}
