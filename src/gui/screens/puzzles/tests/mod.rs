//! The Puzzles tab, by clicks.

mod making;
mod playing;

use crate::battle::Side;
use crate::formats::Document;
use crate::formats::arena::leagues;
use crate::gui::app::rig::Rig;
use crate::gui::kit::command::Command;
use crate::gui::shell::screen::Tab;
use crate::puzzle::tests::{orders, puzzle, reference};
use crate::puzzle::{Lesson, Puzzle, PuzzleProgress};

impl Rig {
    fn playing(name: &str) -> Self {
        let mut rig = Self::new();
        rig.open(puzzle(name));
        rig
    }

    fn wait_for(&mut self, text: &str) {
        self.wait_until(|rig| rig.sees(text));
        self.settle();
    }

    fn play(&mut self) -> &mut super::Play {
        self.app_mut().screens.puzzles.play.as_mut().unwrap()
    }

    fn write(&mut self, program: &crate::program::Program) {
        self.play().editor_view.revise("Test", program.clone());
        self.settle();
    }

    /// Asks for every verdict without watching the battles.
    fn judge(&mut self) {
        self.wait_until(|rig| !rig.app().screens.puzzles.play.as_ref().unwrap().is_being_judged());
        self.shortcut(Command::ToStart);
        self.shortcut(Command::ToEnd);
    }

    fn click_order(&mut self, unit: &str) {
        let button = self.play().editor_view.landmarks.orders.iter().find(|(own, _)| own == unit).unwrap().1;
        self.click_at(button.center());
    }
}
