//! Everything that a patch can override, read or call, with a line on each.
//!
//! The sandbox registers exactly these names, and the patch editor lists them.

use std::sync::LazyLock;

use super::getters::GETTERS;
use super::step::CalculatorStep;
use crate::damage::factor::Factor;
use crate::words::{Keyword, did_you_mean, keywords, nearest, quoted};

/// Declared without a patch, besides the native types.
pub const PREDECLARED_BONUSES: [&str; 4] = ["KING", "SLAYER", "IN_FRENZY", "FORGETFULL"];

keywords! {
    /// The words are those of `interface.luau`.
    pub enum ReferenceTopic {
        Step = "step",
        Factor = "factor",
        Loading = "loading",
        Helper = "helper",
        Info = "info",
        Unit = "unit",
        Creature = "creature",
        Battle = "battle",
        List = "list",
        Bonus = "bonus",
        Enum = "enum",
    }
}

impl ReferenceTopic {
    pub fn title(self) -> &'static str {
        match self {
            Self::Step => "Steps",
            Self::Factor => "Factors",
            Self::Loading => "While loading",
            Self::Helper => "Helpers",
            Self::Info => "Fields of info",
            Self::Unit => "A unit",
            Self::Creature => "A unit's creature",
            Self::Battle => "The battle",
            Self::List => "A list of bonuses",
            Self::Bonus => "A bonus",
            Self::Enum => "Enums",
        }
    }

    /// How a patch reaches the topic's names.
    fn prefix(self) -> &'static str {
        match self {
            Self::Step | Self::Factor | Self::Loading => "Script:",
            Self::Helper => "self:",
            Self::Info => "info.",
            Self::Unit => "info.attacker:",
            Self::Creature => "info.attacker:getCreature():",
            Self::Battle => "info.battle:",
            Self::List => "list:",
            Self::Bonus => "bonus:",
            Self::Enum => "ENUM.",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReferenceEntry {
    pub topic: ReferenceTopic,
    pub name: &'static str,
    /// `None` for a field.
    pub parameters: Option<&'static str>,
    pub meaning: &'static str,
}

/// Each name, with its parameters in brackets if it is a method, and then what it means.
const DESCRIBED: &[(ReferenceTopic, &[(&str, &str)])] = &[
    (
        ReferenceTopic::Loading,
        &[
            ("addDamageFactor(\"getMyFactor\")", "Counts the method of that name as one more factor."),
            ("declareBonus(\"MY_BONUS\")", "Lets the helpers and the two tables of bonuses answer for that type."),
        ],
    ),
    (
        ReferenceTopic::Helper,
        &[
            ("hasBonusOfType(info.attackerBonuses, \"TYPE\")", "Whether the unit has a bonus of that declared type."),
            (
                "getBonusValueOfType(info.attacker, info.attackerBonuses, \"TYPE\")",
                "What its bonuses of that type are worth together; 0 if it has none.",
            ),
            (
                "getBonusValueOfSubtype(info.attacker, info.attackerBonuses, \"TYPE\", \"subtype\")",
                "The same for one subtype.",
            ),
            (
                "getBonusValueOfTypeAndRange(info.attacker, info.attackerBonuses, \"TYPE\", info.shooting)",
                "The same for the bonuses that count in a shot, or in melee.",
            ),
            ("bonusTypes()", "A list of the declared bonus types."),
            ("divideAndRound(a, b)", "A whole quotient, rounded as VCMI does: 7 by 2 is 3, and 8 by 5 is 1."),
        ],
    ),
    (
        ReferenceTopic::Info,
        &[
            ("attacker", "The unit that strikes."),
            ("defender", "The unit that is struck."),
            ("attackerBonuses", "Holds true under each declared bonus type that the attacker has."),
            ("defenderBonuses", "Holds true under each declared bonus type that the defender has."),
            ("shooting", "Whether the blow is a shot."),
            ("luckyStrike", "Whether the blow is lucky."),
            ("unluckyStrike", "Whether the blow is unlucky; never in a grid battle."),
            ("deathBlow", "Whether it is a death blow; never in a grid battle."),
            ("doubleDamage", "Whether it is a double-damage blow; never in a grid battle."),
            ("chargeDistance", "The squares that the attacker ran."),
            ("exposed", "The percentage that the blow gains because its target is exposed; 0 if it is not."),
            ("attackFactorPerPoint", "The share that each point of attack over the defence adds."),
            ("attackFactorCap", "The most that attack can add."),
            ("defenseFactorPerPoint", "The share that each point of defence over the attack takes off."),
            ("defenseFactorCap", "The most that defence can take off."),
            ("battle", "The battle, which answers three questions about the blow."),
            ("attackerHex", "Always 0. VCMI's patches pass it on to the battle."),
            ("defenderHex", "Always 0. VCMI's patches pass it on to the battle."),
        ],
    ),
    (
        ReferenceTopic::Unit,
        &[
            (
                "getBonusesValue({type = \"TYPE\"})",
                "What the matching bonuses are worth together. A filter may have type, subtype, sourceType and shooting.",
            ),
            ("hasBonuses({type = \"TYPE\"})", "Whether any bonus matches."),
            ("getBonuses({type = \"TYPE\"})", "A list of the bonuses that match."),
            ("getCreature()", "The sort of creature that it is."),
        ],
    ),
    (ReferenceTopic::Creature, &[("getJsonKey()", "Its name; in a grid battle, that of its kind.")]),
    (
        ReferenceTopic::Battle,
        &[
            ("isToReverse()", "Whether the blow comes from behind. Any arguments are ignored."),
            ("hasDistancePenalty()", "Whether it is a long shot."),
            ("hasWallPenalty()", "Whether it is a shot over a wall."),
        ],
    ),
    (
        ReferenceTopic::List,
        &[
            ("size()", "How many bonuses it holds."),
            ("getBonus(1)", "The bonus at a position, counted from 1."),
            ("filter(function(bonus) return true end)", "A list of the bonuses for which the function gives true."),
            ("totalValue()", "What they are worth together."),
        ],
    ),
    (
        ReferenceTopic::Bonus,
        &[
            ("getType()", "Its type, such as \"JOUSTING\"."),
            ("getSubtype()", "Its subtype, or nil."),
            ("getVal()", "Its own value."),
            ("getValType()", "How it combines with others: one of ENUM.BonusValueType."),
            ("getSource()", "Where it comes from: one of ENUM.BonusSource."),
            ("getEffectRange()", "The blows that it counts for: one of ENUM.BonusLimitEffect."),
            ("getParametersAsNumber()", "Its mastery, or 0."),
            ("getMastery()", "The same as getParametersAsNumber."),
        ],
    ),
    (
        ReferenceTopic::Enum,
        &[
            ("BonusSource", "Holds artifact, spellEffect, creatureAbility and every other source of a bonus."),
            (
                "BonusValueType",
                "Holds additiveValue, baseNumber, percentToAll, percentToBase, percentToSource, percentToTargetType, \
                 independentMax and independentMin.",
            ),
            ("BonusLimitEffect", "Holds noLimit, which is nil, onlyDistanceFight and onlyMeleeFight."),
        ],
    ),
];

/// In the order of the topics.
pub fn reference() -> &'static [ReferenceEntry] {
    static ENTRIES: LazyLock<Vec<ReferenceEntry>> = LazyLock::new(|| {
        let method = |topic: ReferenceTopic, name: &'static str, parameters: &'static str, meaning: &'static str| {
            ReferenceEntry { topic, name, parameters: Some(parameters), meaning }
        };
        let mut entries: Vec<ReferenceEntry> = Vec::new();
        for step in CalculatorStep::ALL {
            entries.push(method(ReferenceTopic::Step, step.word(), step.parameters(), step.meaning()));
        }
        for factor in Factor::ALL {
            entries.push(method(ReferenceTopic::Factor, factor.word(), "info", factor.meaning()));
        }
        for getter in GETTERS {
            entries.push(method(ReferenceTopic::Unit, getter.name, "", getter.meaning));
        }
        for &(topic, rows) in DESCRIBED {
            for &(usage, meaning) in rows {
                entries.push(match usage.strip_suffix(')').and_then(|call| call.split_once('(')) {
                    Some((name, parameters)) => method(topic, name, parameters, meaning),
                    None => ReferenceEntry { topic, name: usage, parameters: None, meaning },
                });
            }
        }
        entries.sort_by_key(|entry| entry.topic);
        entries
    });
    &ENTRIES
}

pub fn names_in<'a>(topic: ReferenceTopic) -> impl Iterator<Item = &'a str> + Clone {
    reference().iter().filter(move |entry| entry.topic == topic).map(|entry| entry.name)
}

impl ReferenceEntry {
    /// Whether its snippet belongs between the patch's methods, and not within one.
    pub fn stands_alone(&self) -> bool {
        matches!(self.topic, ReferenceTopic::Step | ReferenceTopic::Factor | ReferenceTopic::Loading)
    }

    /// `getAttack(info)`, or the bare name of a field.
    pub fn signature(&self) -> String {
        match self.parameters {
            Some(parameters) => format!("{}({parameters})", self.name),
            None => self.name.to_owned(),
        }
    }

    /// Lua that uses it. For a step or a factor that is an override which changes nothing yet.
    pub fn snippet(&self) -> String {
        let prefix = self.topic.prefix();
        let name = self.name;
        match (self.topic, self.parameters) {
            (ReferenceTopic::Step | ReferenceTopic::Factor, Some(parameters)) => {
                let comma = if parameters.is_empty() { "" } else { ", " };
                format!("function {prefix}{name}({parameters})\n    return Base.{name}(self{comma}{parameters})\nend")
            }
            _ => format!("{prefix}{}", self.signature()),
        }
    }
}

/// What VCMI's units, creatures, battles and bonuses can tell, and a blow here cannot.
const VCMI_ONLY: &str = "canCast canMove canShoot copy coversPos getBaseAttack getBaseDefense getDuration getHexes \
    getInitiative getLevel getMovementRange getOwner getParametersAsVector getPosition getSide getSlot getSourceID \
    getStacking getSurroundingHexes getTurnsRemain getUnitByPos getUnitsIf hasAbsoluteImmunity hasClone isCaster \
    isDoubleWide isFrozen isHypnotized isInvincible isValidTarget unitID unitSide";

/// A name that a patch looked for where there is none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MissedField {
    pub topic: ReferenceTopic,
    pub name: String,
}

impl MissedField {
    pub fn describe(&self) -> String {
        let name = quoted(&self.name);
        let owner = match self.topic {
            ReferenceTopic::Info => "info has no field".to_owned(),
            ReferenceTopic::Enum => "ENUM has no field".to_owned(),
            topic => format!("{} has no method", topic.title().to_lowercase()),
        };
        if VCMI_ONLY.split(' ').any(|own| own == self.name) {
            return format!("{name} is a getter of VCMI's that has no meaning here, where a blow has no battlefield");
        }
        let as_getter = format!("get{}", self.name);
        let known = names_in(self.topic);
        match nearest(&self.name, known.clone()).or_else(|| nearest(&as_getter, known)) {
            Some(near) => format!("{owner} {name}{}", did_you_mean(near)),
            None => format!("{owner} {name}; if VCMI has it, it has no meaning here"),
        }
    }
}
