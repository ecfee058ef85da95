//! Recruiting units and placing them.

use super::{Editor, SquadLock};
use crate::program::{Letter, Square};
use crate::words::{Keyword, spaced};

impl Editor {
    /// For the side that is shown.
    pub fn budget(&self) -> Option<i64> {
        let own = if Some(self.side) == self.own_side { self.allowance.budget } else { None };
        own.or(self.battle.rules().budget.map(i64::from))
    }

    /// `kind` is an index into the rulebook's kinds.
    pub fn recruit(&mut self, kind: usize) {
        self.recruit_on(kind, None);
    }

    /// As one undo step. Whoever stands on the square, in the formation that is shown, makes way.
    pub fn recruit_on(&mut self, kind: usize, square: Option<Square>) {
        let rulebook = self.battle.rules().clone();
        let Some(kind) = rulebook.kinds.get(kind) else { return };
        let letter = self.focus.letter.unwrap_or(Letter::A);
        let recruited = self.edit(&format!("Recruit {}", spaced(&kind.name)), |program| {
            let unit = program.recruit(kind, &rulebook)?;
            if let Some(square) = square {
                let name = program.units[unit].name.clone();
                program.add_formation(letter);
                program.place(letter, &name, square)?;
            }
            Ok(unit)
        });
        if recruited.is_some() {
            self.show_squad(recruited);
        }
    }

    /// Moves the formation that is shown by lanes to the right and rows to the back.
    pub fn shift_formation(&mut self, lanes: i32, rows: i32) {
        let letter = self.focus.letter.unwrap_or(Letter::A);
        self.edit(&format!("Shift formation {letter}"), |program| program.shift_formation(letter, lanes, rows));
    }

    pub fn mirror_squad(&mut self) {
        let rulebook = self.battle.rules().clone();
        self.edit("Mirror the squad", |program| {
            program.mirror(&rulebook);
            Ok(())
        });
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

    /// The letter that a new formation would get, if the squad may have one more.
    pub fn free_formation(&self) -> Option<Letter> {
        if self.squad_lock(self.side) == SquadLock::Fixed {
            return None;
        }
        let program = self.program();
        Letter::ALL.iter().copied().find(|&letter| program.formation(letter).is_none())
    }

    pub fn new_formation(&mut self) {
        if let Some(letter) = self.free_formation() {
            self.add_formation(letter);
            self.show_squad(None);
        }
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
