//! Everything that changes in a battle, apart from the dice.

use super::{Side, Squad, Start};
use crate::program::{MAX_VARIABLES, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub squads: [Squad; 2],
    pub queues: [Queue; 2],
    /// From 1; 0 before the first.
    pub round: u16,
    /// The beat about to be played.
    pub beat: u16,
    /// How many lanes to each side's right the other's grid stands in this round.
    pub drift: i8,
}

/// Where a side is in its command, and what it remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Queue {
    pub variables: [i16; MAX_VARIABLES],
    /// A bit for each label whose latest play succeeded.
    pub(super) succeeded: [u64; 2],
    pub(super) next: u16,
    pub(super) last_succeeded: bool,
    pub(super) last_kills: u8,
}

impl Queue {
    #[inline]
    pub(super) fn restart(&mut self) {
        self.succeeded = [0; 2];
        self.next = 0;
        self.last_succeeded = false;
        self.last_kills = 0;
    }

    /// The side plays nothing more in this round.
    #[inline]
    pub(super) fn stop(&mut self) {
        self.next = u16::MAX;
    }

    #[inline]
    pub(super) fn label_succeeded(&self, label: u8) -> bool {
        self.succeeded[usize::from(label >> 6 & 1)] >> (label & 63) & 1 != 0
    }

    #[inline]
    pub(super) fn mark_label(&mut self, label: u8, succeeded: bool) {
        let word = &mut self.succeeded[usize::from(label >> 6 & 1)];
        *word = *word & !(1 << (label & 63)) | u64::from(succeeded) << (label & 63);
    }
}

impl State {
    /// What `side` would bring to its next battle.
    pub fn carried_over(&self, side: Side, program: &Program) -> Start {
        let squad = &self.squads[side];
        let units = || program.units.iter().map(|unit| &unit.name);
        let variables = program.variables.iter().map(|variable| &variable.name);
        Start {
            health: named(units(), &squad.health),
            mana: named(units(), &squad.mana),
            variables: named(variables, &self.queues[side].variables),
            turn: squad.turn,
        }
    }
}

fn named<'a>(names: impl Iterator<Item = &'a String>, values: &[i16]) -> Vec<(String, i64)> {
    names.cloned().zip(values.iter().map(|&value| i64::from(value))).collect()
}
