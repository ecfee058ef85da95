//! The two sides of the battle: swapping them, and keeping each in line with its program.

use std::sync::Arc;

use super::{Backing, Editor};
use crate::battle::{Army, Battle, Side};
use crate::program::{Program, Routine};

impl Editor {
    pub fn keep_red_secret(&mut self, is_secret: bool) {
        self.is_red_secret = is_secret;
        if is_secret {
            self.trail.retain(|(side, _)| *side == Side::Blue);
            self.show_side(Side::Blue);
        }
    }

    pub fn swap_sides(&mut self) {
        self.transact("Swap Blue and Red", None, |draft| {
            draft.battle.armies.reverse();
            if let Backing::Programs(documents) = &mut draft.backing {
                documents.reverse();
            }
            Ok(())
        });
    }

    /// After a swap, or its undoing, the player goes on with the same program in its other colour.
    pub(super) fn follow_swap(&mut self, next: &Battle) {
        let has_moved = |side: Side| Arc::ptr_eq(&self.battle.armies[side].program, &next.armies[side.other()].program);
        let is_mirror_match = Arc::ptr_eq(&next.armies[Side::Blue].program, &next.armies[Side::Red].program);
        if has_moved(Side::Blue) && has_moved(Side::Red) && !is_mirror_match {
            self.side = self.side.other();
            self.own_side = self.own_side.map(Side::other);
            self.trail.clear();
        }
    }
}

/// Keeps the side's command, formation and start pointing at things that exist.
pub(super) fn follow_edit(army: &mut Army, before: &Army) {
    let program = &army.program;
    if army.command == before.command {
        army.command = command_after_edit(program, before).map(|routine| routine.name.clone());
    }
    army.formation.take_if(|&mut letter| program.formation(letter).is_none());
    army.start.health.retain(|(unit, _)| program.unit_index(unit).is_some());
    army.start.mana.retain(|(unit, _)| program.unit_index(unit).is_some());
    army.start.variables.retain(|(name, _)| program.variable_index(name).is_some());
}

/// The same routine under any new name, or else the first command.
fn command_after_edit<'a>(program: &'a Program, before: &Army) -> Option<&'a Routine> {
    let first = program.commands().next();
    let Some(name) = &before.command else {
        let chose_the_default_attack = before.program.commands().next().is_some();
        return if chose_the_default_attack { None } else { first };
    };
    match before.program.routine_named(name) {
        Some(old) => program.routine(old.id).filter(|routine| routine.command).or(first),
        None => program.routine_named(name).or(first),
    }
}
