//! Each sort of tile, with what the palette, the tooltips and the files need to know about it.

use super::TileKind;
use crate::words::keywords;

keywords! {
    /// In the palette's order.
    pub enum TileSort {
        Act = "act",
        If = "if",
        Call = "call",
        Pass = "pass",
        Set = "set",
        Add = "add",
        Return = "return",
        Formation = "formation",
        Turn = "turn",
    }
}

/// The palette's sections.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TileFamily {
    Orders,
    Logic,
    Endings,
}

pub struct TileDescription {
    pub title: &'static str,
    pub help: &'static str,
    /// The name of a Phosphor icon.
    pub icon: &'static str,
    pub family: TileFamily,
    pub takes_a_beat: bool,
    /// The first version of the file formats that has it.
    pub format_version: u32,
}

impl TileSort {
    pub fn description(self) -> TileDescription {
        match self {
            Self::Act => TileDescription {
                title: "Order",
                help: "One order to several units, who act in the same beat in board order, up to the rulebook's group limit.",
                icon: "USERS_THREE",
                family: TileFamily::Orders,
                takes_a_beat: true,
                format_version: 1,
            },
            Self::If => TileDescription {
                title: "If",
                help: "Plays one arm and skips the other. It takes no time, and skipped tiles take none either, so later tiles come sooner.",
                icon: "GIT_FORK",
                family: TileFamily::Logic,
                takes_a_beat: false,
                format_version: 1,
            },
            Self::Call => TileDescription {
                title: "Call",
                help: "Plays another routine's tiles as if they stood here. It can hand that routine a unit, or each unit of a kind in turn, which its tiles call @.",
                icon: "PUZZLE_PIECE",
                family: TileFamily::Logic,
                takes_a_beat: false,
                format_version: 1,
            },
            Self::Pass => TileDescription {
                title: "Pass",
                help: "Does nothing for one beat. Use it to time later orders against the enemy's.",
                icon: "HOURGLASS_MEDIUM",
                family: TileFamily::Logic,
                takes_a_beat: true,
                format_version: 1,
            },
            Self::Set => TileDescription {
                title: "Set",
                help: "Gives a variable a new value. It takes no time. Variables last from round to round.",
                icon: "EQUALS",
                family: TileFamily::Logic,
                takes_a_beat: false,
                format_version: 1,
            },
            Self::Add => TileDescription {
                title: "Add",
                help: "Adds to a variable. It takes no time. Variables last from round to round.",
                icon: "PLUS_CIRCLE",
                family: TileFamily::Logic,
                takes_a_beat: false,
                format_version: 1,
            },
            Self::Return => TileDescription {
                title: "Return",
                help: "Ends the routine that it stands in; in a command, this side's round. It takes no time.",
                icon: "ARROW_U_UP_LEFT",
                family: TileFamily::Logic,
                takes_a_beat: false,
                format_version: 2,
            },
            Self::Formation => TileDescription {
                title: "Form",
                help: "Moves the squad to a formation, which it keeps in later rounds. No order may follow it.",
                icon: "SQUARES_FOUR",
                family: TileFamily::Endings,
                takes_a_beat: true,
                format_version: 1,
            },
            Self::Turn => TileDescription {
                title: "Turn",
                help: "Turns the whole squad a quarter, and it stays so in later rounds. No order may follow it.",
                icon: "ARROW_CLOCKWISE",
                family: TileFamily::Endings,
                takes_a_beat: true,
                format_version: 1,
            },
        }
    }
}

impl TileKind {
    pub fn sort(&self) -> TileSort {
        match self {
            Self::Act(_) => TileSort::Act,
            Self::Pass => TileSort::Pass,
            Self::Formation(_) => TileSort::Formation,
            Self::Turn(_) => TileSort::Turn,
            Self::If(_) => TileSort::If,
            Self::Call(_) => TileSort::Call,
            Self::Set(_) => TileSort::Set,
            Self::Add(_) => TileSort::Add,
            Self::Return => TileSort::Return,
        }
    }

    pub fn takes_a_beat(&self) -> bool {
        self.sort().description().takes_a_beat
    }
}
