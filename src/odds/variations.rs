//! Making one battle from another, and telling cheaply whether it has changed.

use std::sync::Arc;

use crate::battle::{Army, Battle, Side};

impl Battle {
    pub fn with_army(&self, side: Side, army: &Army) -> Self {
        let mut battle = self.clone();
        battle.armies[side] = army.clone();
        battle
    }

    /// Whether the two have the same odds, as far as can be told without looking into their programs.
    pub fn is_unedited_copy_of(&self, other: &Self) -> bool {
        let Self { armies, rulebook, from, rounds, rolls, drifts, seed: _ } = self;
        Side::BOTH.into_iter().all(|side| armies[side].is_unedited_copy_of(&other.armies[side]))
            && Arc::ptr_eq(&rulebook.rulebook, other.rules())
            && *from == other.from
            && *rounds == other.rounds
            && *rolls == other.rolls
            && *drifts == other.drifts
    }
}

impl Army {
    pub fn is_unedited_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.program, &other.program)
            && self.command == other.command
            && self.formation == other.formation
            && self.start == other.start
    }
}
