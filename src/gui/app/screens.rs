//! One of each screen.

use crate::gui::screens::handbook::Handbook;
use crate::gui::screens::{arena, autoresolve, home, library, odds, puzzles, rulebook, skirmish, workshop};
use crate::gui::shell::Shell;
use crate::gui::shell::screen::{Screen, Tab};

pub struct Screens {
    pub home: home::HomeScreen,
    pub puzzles: puzzles::PuzzleScreen,
    pub arena: arena::ArenaScreen,
    pub skirmish: skirmish::SkirmishScreen,
    pub autoresolve: autoresolve::AutoresolveScreen,
    pub workshop: workshop::Workshop,
    pub odds: odds::OddsScreen,
    pub library: library::LibraryScreen,
    pub rulebook: rulebook::RulebookScreen,
    pub handbook: Handbook,
}

impl Screens {
    pub(super) fn new(shell: &mut Shell, samples: [&str; 2]) -> Self {
        let workshop = workshop::Workshop::new(shell, samples);
        shell.workbench = Some(workshop.battle().clone());
        Self {
            workshop,
            home: home::HomeScreen::default(),
            puzzles: puzzles::PuzzleScreen::new(shell),
            arena: arena::ArenaScreen::new(shell),
            skirmish: skirmish::SkirmishScreen::new(shell),
            autoresolve: autoresolve::AutoresolveScreen::new(shell),
            odds: odds::OddsScreen::new(shell),
            library: library::LibraryScreen::new(shell),
            rulebook: rulebook::RulebookScreen::new(shell),
            handbook: Handbook::default(),
        }
    }

    pub(super) fn get(&self, tab: Tab) -> &dyn Screen {
        match tab {
            Tab::Home => &self.home,
            Tab::Puzzles => &self.puzzles,
            Tab::Arena => &self.arena,
            Tab::Skirmish => &self.skirmish,
            Tab::Autoresolve => &self.autoresolve,
            Tab::Workshop => &self.workshop,
            Tab::Odds => &self.odds,
            Tab::Library => &self.library,
            Tab::Rulebook => &self.rulebook,
        }
    }

    pub(super) fn get_mut(&mut self, tab: Tab) -> &mut dyn Screen {
        match tab {
            Tab::Home => &mut self.home,
            Tab::Puzzles => &mut self.puzzles,
            Tab::Arena => &mut self.arena,
            Tab::Skirmish => &mut self.skirmish,
            Tab::Autoresolve => &mut self.autoresolve,
            Tab::Workshop => &mut self.workshop,
            Tab::Odds => &mut self.odds,
            Tab::Library => &mut self.library,
            Tab::Rulebook => &mut self.rulebook,
        }
    }
}
