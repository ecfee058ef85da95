//! Making, renaming and deleting the things that tiles name: units, routines and variables.

use std::sync::Arc;

use super::{Editor, EditorPage};
use crate::battle::Side;
use crate::problem::Result;
use crate::program::check::{Fix, Spot};
use crate::program::{Name, Program, Routine, RoutineId};

impl Editor {
    /// The unit, variable or routine that Rename, Find uses and Delete are about, with its index.
    pub fn subject(&self) -> Option<(Name, usize)> {
        if self.focus.view == EditorPage::Squad {
            return Some((Name::Unit, self.focus.unit?));
        }
        if let Some(variable) = self.focus.variable {
            return Some((Name::Variable, variable));
        }
        Some((Name::Routine, self.shown_routine_index()?))
    }

    fn shown_routine_index(&self) -> Option<usize> {
        let shown = self.focus.routine?;
        self.program().routines.iter().position(|routine| routine.id == shown)
    }

    /// Gives the old name, unless the new one was refused.
    pub fn rename(&mut self, sort: Name, index: usize, name: &str) -> Option<String> {
        let old = self.program().name_at(sort, index)?.to_owned();
        self.edit_army(self.side, &format!("Rename the {sort}"), None, |army| {
            Arc::make_mut(&mut army.program).rename(sort, index, name)?;
            let start = &mut army.start;
            let starting_values = match sort {
                Name::Unit => vec![&mut start.health, &mut start.mana],
                Name::Variable => vec![&mut start.variables],
                _ => Vec::new(),
            };
            for (owner, _) in starting_values.into_iter().flatten() {
                if *owner == old {
                    name.trim().clone_into(owner);
                }
            }
            Ok(())
        })?;
        Some(old)
    }

    /// Deletes the selected tiles, or else the unit or variable that is shown.
    pub fn delete_selection(&mut self) {
        match self.subject() {
            Some((sort, index)) if self.focus.tiles.is_empty() => self.ask_to_delete(sort, index),
            _ => self.remove_tiles("Delete"),
        }
    }

    pub fn delete_routine(&mut self) {
        if let Some(index) = self.shown_routine_index() {
            self.ask_to_delete(Name::Routine, index);
        }
    }

    /// Deletes at once what nothing uses. Anything else becomes [`Self::doomed`].
    pub fn ask_to_delete(&mut self, sort: Name, index: usize) {
        let program = self.program();
        let Some(name) = program.name_at(sort, index) else { return };
        if program.uses(sort, name).next().is_some() {
            self.doomed = Some((sort, index));
        } else {
            self.delete_named(sort, index);
        }
    }

    pub fn delete_named(&mut self, sort: Name, index: usize) {
        self.edit(&format!("Delete the {sort}"), |program| program.delete(sort, index));
        self.doomed = None;
        self.focus.unit = None;
        self.focus.variable = None;
    }

    pub fn apply_fix(&mut self, fix: &Fix) {
        match fix.deletion(&self.program()) {
            Some((sort, index)) => self.ask_to_delete(sort, index),
            None => {
                self.edit(&fix.title(), |program| fix.apply(program));
            }
        }
    }

    /// Opens the routine that `make` adds. Gives whether there is one.
    fn open_new_routine(&mut self, title: &str, make: impl FnOnce(&mut Program) -> Result<RoutineId>) -> bool {
        let Some(routine) = self.edit(title, make) else { return false };
        self.go_to(self.side, Spot::Routine(routine));
        true
    }

    /// A program's first routine is a command. Gives whether it was made.
    pub fn new_routine(&mut self) -> bool {
        self.open_new_routine("New routine", |program| {
            let is_first = program.routines.is_empty();
            let name = if is_first { "Attack" } else { "Routine" };
            Ok(program.add_routine(Routine::new(name, is_first, Vec::new())).id)
        })
    }

    /// Gives whether the copy was made.
    pub fn duplicate_routine(&mut self) -> bool {
        let Some(shown) = self.focus.routine else { return false };
        self.open_new_routine("Duplicate the routine", |program| program.duplicate_routine(shown))
    }

    /// Gives whether it was made.
    pub fn new_variable(&mut self) -> bool {
        if self.edit("New variable", |program| program.add_variable("count")).is_none() {
            return false;
        }
        self.show_variable(self.program().variables.len() - 1);
        true
    }

    /// Makes the shown routine a command, or a part again.
    pub fn toggle_command(&mut self) {
        let Some(index) = self.shown_routine_index() else { return };
        self.edit("Mark as a command", |program| {
            program.routines[index].command ^= true;
            Ok(())
        });
    }

    /// `None` is the default attack.
    pub fn play_command(&mut self, side: Side, command: Option<String>) {
        let routine = command.as_deref().and_then(|name| self.battle.program(side).routine_named(name));
        let routine = routine.map(|routine| routine.id);
        self.edit_army(side, "Change the command", None, |army| {
            army.command = command;
            Ok(())
        });
        if side == self.side
            && let Some(routine) = routine
        {
            self.show_routine(routine);
        }
    }
}
