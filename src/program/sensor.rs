//! The sensors that an If can ask, each with all that the rest of the app needs to know about it.
//!
//! A new sensor is its variant and description here, and its reading in `battle::sensors`. Files, checks,
//! captions, pickers and the insert box follow from the description.

use crate::rulebook::Toward;
use crate::words::keywords;

keywords! {
    pub enum SensorSort {
        WouldSucceed = "would_succeed",
        Sees = "sees",
        Alive = "alive",
        Ready = "ready",
        CanCast = "can_cast",
        Clear = "clear",
        Leading = "leading",
        Flanking = "flanking",
    }
}

impl SensorSort {
    pub fn description(self) -> SensorDescription {
        use SensorField::{Action, Aim, EnemyKind, EnemyState, Lane, Spell, Unit, UnitOrAny};
        match self {
            Self::WouldSucceed => SensorDescription {
                title: "Would succeed",
                help: "Whether a unit is ready, has the mana, and would succeed if nothing else happened first.",
                fields: &[Unit, Action, Aim],
                sentence: |words| format!("{} can {}", words.subject, words.aimed_action),
                format_version: 2,
            },
            Self::Sees => SensorDescription {
                title: "Sees",
                help: "Whether there is an enemy in a unit's lane, or in the one to either side.",
                fields: &[Unit, EnemyKind, EnemyState, Lane],
                sentence: |words| format!("{} sees {} {}", words.subject, words.enemy, words.toward),
                format_version: 1,
            },
            Self::Alive => SensorDescription {
                title: "Alive",
                help: "Whether a unit lives, on the board or not.",
                fields: &[UnitOrAny],
                sentence: |words| format!("{} is alive", words.subject),
                format_version: 1,
            },
            Self::Ready => SensorDescription {
                title: "Ready",
                help: "Whether a unit is on the board, and neither spent nor stunned.",
                fields: &[UnitOrAny],
                sentence: |words| format!("{} is ready", words.subject),
                format_version: 1,
            },
            Self::CanCast => SensorDescription {
                title: "Can cast",
                help: "Whether a unit is ready and has the mana for a spell.",
                fields: &[UnitOrAny, Spell],
                sentence: |words| match &words.spell {
                    Some(spell) => format!("{} can cast {spell}", words.subject),
                    None => format!("{} can cast", words.subject),
                },
                format_version: 1,
            },
            Self::Clear => SensorDescription {
                title: "Clear lane",
                help: "Whether no friend stands ahead of a unit.",
                fields: &[UnitOrAny],
                sentence: |words| format!("{} has a clear lane", words.subject),
                format_version: 1,
            },
            Self::Leading => SensorDescription {
                title: "Leading",
                help: "Whether this side would win on points if the battle ended now.",
                fields: &[],
                sentence: |_| "leading".to_owned(),
                format_version: 2,
            },
            Self::Flanking => SensorDescription {
                title: "Flanking",
                help: "Whether this is round 1 of an attack that is not from the front.",
                fields: &[],
                sentence: |_| "flanking".to_owned(),
                format_version: 1,
            },
        }
    }

    pub fn takes(self, field: SensorField) -> bool {
        self.description().fields.contains(&field)
    }

    /// Whether it asks about units of the squad.
    pub fn has_subject(self) -> bool {
        self.takes(SensorField::Unit) || self.takes(SensorField::UnitOrAny)
    }
}

pub struct SensorDescription {
    pub title: &'static str,
    pub help: &'static str,
    /// A sensor without any is written as its bare keyword.
    pub fields: &'static [SensorField],
    pub sentence: fn(&SensorPhrases) -> String,
    /// The first version of the file formats that has it.
    pub format_version: u32,
}

/// A choice that a sensor can offer. Each fills one field of a [`SensorQuery`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SensorField {
    /// `subject`, which must be one unit.
    Unit,
    /// `subject`, which may also be any unit of a kind.
    UnitOrAny,
    /// `action`; left out, the unit's first.
    Action,
    /// `action`; left out, the cheapest that costs mana.
    Spell,
    /// `toward`, any way that the action takes.
    Aim,
    /// `toward`, one of [`LOOKING_WAYS`].
    Lane,
    EnemyKind,
    EnemyState,
}

/// Where a unit can look: up its own lane or the one to either side.
pub const LOOKING_WAYS: [Toward; 3] = [Toward::Left, Toward::Ahead, Toward::Right];

/// A sensor's choices in words, for its sentence.
pub struct SensorPhrases {
    /// `Robin`, `any archer`
    pub subject: String,
    /// `shoot left`
    pub aimed_action: String,
    pub spell: Option<String>,
    /// `enemy`, `exposed captain`
    pub enemy: String,
    pub toward: Toward,
}

/// A sensor with the player's choices. Fields that its sort does not take stay `None`.
#[derive(Clone, Debug, PartialEq)]
pub struct SensorQuery {
    pub sort: SensorSort,
    pub subject: Option<Subject>,
    pub action: Option<String>,
    pub toward: Option<Toward>,
    pub enemy_kind: Option<String>,
    pub enemy_state: Option<EnemyState>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Unit(String),
    Any(String),
}

keywords! {
    pub enum EnemyState { Exposed = "exposed", Braced = "braced", Stunned = "stunned", Spent = "spent" }
}

impl SensorQuery {
    /// With nothing chosen.
    pub fn new(sort: SensorSort) -> Self {
        Self { sort, subject: None, action: None, toward: None, enemy_kind: None, enemy_state: None }
    }

    /// The unit is left out if the sort asks about nobody.
    pub fn about(sort: SensorSort, unit: &str) -> Self {
        let subject = sort.has_subject().then(|| Subject::Unit(unit.to_owned()));
        Self { subject, ..Self::new(sort) }
    }

    /// The one unit that it asks about.
    pub fn unit(&self) -> Option<&str> {
        match &self.subject {
            Some(Subject::Unit(unit)) => Some(unit),
            Some(Subject::Any(_)) | None => None,
        }
    }

    pub fn format_version(&self) -> u32 {
        if self.enemy_state.is_some() { 2 } else { self.sort.description().format_version }
    }
}
