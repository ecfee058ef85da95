//! Recruiting units and placing them.

use super::Editor;
use crate::program::{Letter, Square};
use crate::words::spaced;

impl Editor {
    /// `kind` is an index into the rulebook's kinds.
    pub fn recruit(&mut self, kind: usize) {
        let rulebook = self.battle.rules().clone();
        let Some(kind) = rulebook.kinds.get(kind) else { return };
        let title = format!("Recruit {}", spaced(&kind.name));
        if let Some(unit) = self.edit(&title, |program| program.recruit(kind, &rulebook)) {
            self.show_squad(Some(unit));
        }
    }

    /// In the formation that is shown.
    pub fn place_unit(&mut self, unit: usize, square: Square) {
        let program = self.program();
        let letter = self.focus.letter.unwrap_or(Letter::A);
        let Some(name) = program.units.get(unit).map(|unit| &unit.name) else { return };
        self.edit(&format!("Move {name}"), |program| {
            program.add_formation(letter);
            program.place(letter, name, square)
        });
        self.show_squad(Some(unit));
    }

    /// Shows the formation, and adds it first if there is none of that letter.
    pub fn add_formation(&mut self, letter: Letter) {
        let added = self.edit(&format!("Add formation {letter}"), |program| {
            program.add_formation(letter);
            Ok(letter)
        });
        self.focus.letter = added.or(self.focus.letter);
    }

    pub fn select_next_unit(&mut self, forward: bool) {
        let count = self.program().units.len();
        if count == 0 {
            return;
        }
        let step = if forward { 1 } else { count - 1 };
        self.show_squad(Some(self.focus.unit.map_or(0, |unit| (unit + step) % count)));
    }
}
