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
        (self.succeeded, self.next, self.last_succeeded, self.last_kills) = ([0; 2], 0, false, 0);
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
        let named = |names: &mut dyn Iterator<Item = &String>, values: &[i16]| {
            names.cloned().zip(values.iter().map(|&value| value.into())).collect()
        };
        let (squad, units) = (&self.squads[side], || program.units.iter().map(|unit| &unit.name));
        Start {
            health: named(&mut units(), &squad.health),
            mana: named(&mut units(), &squad.mana),
            variables: named(
                &mut program.variables.iter().map(|variable| &variable.name),
                &self.queues[side].variables,
            ),
            turn: squad.turn,
        }
    }
}
