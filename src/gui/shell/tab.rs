//! The screens by name, grouped by what people come to do.

use crate::formats::Document;
use crate::gui::kit::command::Command;
use crate::gui::kit::icons;
use crate::words::{Keyword, keywords};

keywords! {
    pub enum Tab {
        Home = "Home",
        Puzzles = "Puzzles",
        Arena = "Arena",
        Skirmish = "Skirmish",
        Autoresolve = "Auto-resolve",
        Workshop = "Workshop",
        Odds = "Odds",
        Library = "Library",
        Rulebook = "Rulebook",
    }
}

keywords! {
    pub enum Activity { Play = "Play", Build = "Build", Mod = "Mod" }
}

impl Activity {
    pub fn tabs(self) -> &'static [Tab] {
        match self {
            Self::Play => &[Tab::Puzzles, Tab::Arena, Tab::Skirmish, Tab::Autoresolve],
            Self::Build => &[Tab::Workshop, Tab::Odds, Tab::Library],
            Self::Mod => &[Tab::Rulebook],
        }
    }
}

impl Tab {
    pub fn that_opens(document: &Document) -> Self {
        match document {
            Document::Program(_) | Document::Battle(_) | Document::Replay(_) => Self::Workshop,
            Document::Puzzle(_) => Self::Puzzles,
            Document::League(_) => Self::Arena,
            Document::Map(_) | Document::Game(_) => Self::Skirmish,
            Document::Roster(_) => Self::Autoresolve,
            Document::Rulebook(_) => Self::Rulebook,
            Document::Challenge(_) => Self::Library,
        }
    }

    pub fn shown_by(command: Command) -> Option<Self> {
        Self::ALL.iter().copied().find(|tab| tab.command() == command)
    }

    /// The command that shows it.
    pub fn command(self) -> Command {
        match self {
            Self::Home => Command::ShowHome,
            Self::Puzzles => Command::ShowPuzzles,
            Self::Arena => Command::ShowArena,
            Self::Skirmish => Command::ShowSkirmish,
            Self::Autoresolve => Command::ShowAutoresolve,
            Self::Workshop => Command::ShowWorkshop,
            Self::Odds => Command::ShowOdds,
            Self::Library => Command::ShowLibrary,
            Self::Rulebook => Command::ShowRulebook,
        }
    }

    pub fn icon(self) -> &'static str {
        match self {
            Self::Home => icons::HOUSE,
            Self::Puzzles => icons::PUZZLE_PIECE,
            Self::Arena => icons::TROPHY,
            Self::Skirmish => icons::MAP_TRIFOLD,
            Self::Autoresolve => icons::USERS_THREE,
            Self::Workshop => icons::HAMMER,
            Self::Odds => icons::CHART_BAR,
            Self::Library => icons::BOOKS,
            Self::Rulebook => icons::SCROLL,
        }
    }

    /// What the player does there, in a line.
    pub fn purpose(self) -> &'static str {
        match self {
            Self::Home => "See where you are and what comes next.",
            Self::Puzzles => "Win a set battle with a few tiles.",
            Self::Arena => "Take one program up through five leagues.",
            Self::Skirmish => "Lead programmed squads across a map.",
            Self::Autoresolve => "Watch whole rosters fight it out.",
            Self::Workshop => "Write a program and step through its battle.",
            Self::Odds => "Find out why a program wins or loses.",
            Self::Library => "Find, compare and share your programs.",
            Self::Rulebook => "Change the units, their actions and their damage.",
        }
    }
}
