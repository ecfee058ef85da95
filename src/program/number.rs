//! The numbers that comparisons and variables can read. `battle::sensors` reads them.

use super::Chosen;
use crate::rulebook::Toward;
use crate::words::keywords;

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Constant(i64),
    Tally(Tally),
    Variable(Chosen),
    EnemiesOf(Chosen),
    /// The way goes only with a number that [looks up a lane](UnitNumber::looks).
    OfUnit(UnitNumber, Chosen, Option<Toward>),
}

keywords! {
    /// A number that the battle keeps.
    pub enum Tally {
        Enemies = "enemies",
        Allies = "allies",
        EnemyCaptainHealth = "enemy_captain_health",
        EnemyCaptainLane = "enemy_captain_lane",
        Round = "round",
        Beat = "beat",
        Kills = "kills",
        Drift = "drift",
        BeatsLeft = "beats_left",
    }
}

keywords! {
    pub enum UnitNumber {
        Health = "health",
        Mana = "mana",
        Lane = "lane",
        Distance = "distance",
        TargetHealth = "target_health",
    }
}

pub struct NumberDescription {
    /// For a unit's number, what follows "Robin's".
    pub caption: &'static str,
    pub help: &'static str,
    /// The first version of the file formats that has it.
    pub format_version: u32,
}

impl Tally {
    pub fn description(self) -> NumberDescription {
        let (caption, help, format_version) = match self {
            Self::Enemies => ("enemies", "How many enemies are alive, their captain included.", 1),
            Self::Allies => ("allies", "How many of this squad are alive, its captain included.", 1),
            Self::EnemyCaptainHealth => ("enemy captain's health", "The health that the enemy's captain has left.", 1),
            Self::EnemyCaptainLane => (
                "enemy captain's lane",
                "The lane of this grid that faces the enemy's captain; lane a is 1. Drift can put it beside the grid.",
                1,
            ),
            Self::Round => ("round", "The round being played, from 1.", 1),
            Self::Beat => ("beat", "The beat about to be played, from 1 in each round.", 1),
            Self::Kills => ("kills", "How many enemies this side's latest timed tile killed in this round.", 1),
            Self::Drift => {
                ("drift", "How many lanes to the right the enemy's grid stands in this round; below 0, to the left.", 2)
            }
            Self::BeatsLeft => {
                ("beats left", "The beats that this round can still have, the next one included; 99 without a cap.", 2)
            }
        };
        NumberDescription { caption, help, format_version }
    }
}

impl UnitNumber {
    pub fn description(self) -> NumberDescription {
        let (caption, help) = match self {
            Self::Health => ("health", "The health that the unit has left."),
            Self::Mana => ("mana", "The mana that the unit has."),
            Self::Lane => ("lane", "The lane that the unit stands in; lane a is 1, and off the board is 0."),
            Self::Distance => ("distance", "The squares to the first enemy in the lane; 99 if there is none."),
            Self::TargetHealth => ("target's health", "The health of the first enemy in the lane; 0 if there is none."),
        };
        NumberDescription { caption, help, format_version: 1 }
    }

    /// Whether it is about the first enemy in the unit's lane, or in one beside it.
    pub fn looks(self) -> bool {
        matches!(self, Self::Distance | Self::TargetHealth)
    }
}

impl Number {
    pub fn help(&self) -> &'static str {
        match self {
            Self::Constant(_) => "A fixed number.",
            Self::Tally(tally) => tally.description().help,
            Self::Variable(_) => "The variable's value now.",
            Self::EnemiesOf(_) => "How many enemies of that kind are alive.",
            Self::OfUnit(number, ..) => number.description().help,
        }
    }

    pub fn format_version(&self) -> u32 {
        match self {
            Self::Tally(tally) => tally.description().format_version,
            Self::OfUnit(_, _, Some(_)) => 2,
            Self::OfUnit(number, _, None) => number.description().format_version,
            Self::Constant(_) | Self::Variable(_) | Self::EnemiesOf(_) => 1,
        }
    }
}
