//! Renaming and deleting the things that tiles name: units, routines and variables.

use super::gone;
use crate::problem::{Error, Result};
use crate::program::{GIVEN_UNIT, MAX_VARIABLES, Name, Program, Variable};
use crate::words::{free_name, quoted};

fn empty_name() -> Error {
    Error::new("A name cannot be empty.")
}

impl Program {
    fn names_mut(&mut self, sort: Name) -> Vec<&mut String> {
        match sort {
            Name::Unit => self.units.iter_mut().map(|unit| &mut unit.name).collect(),
            Name::Routine => self.routines.iter_mut().map(|routine| &mut routine.name).collect(),
            Name::Variable => self.variables.iter_mut().map(|variable| &mut variable.name).collect(),
            _ => Vec::new(),
        }
    }

    pub fn names(&self, sort: Name) -> Vec<&str> {
        (0..).map_while(|index| self.name_at(sort, index)).collect()
    }

    pub fn name_at(&self, sort: Name, index: usize) -> Option<&str> {
        match sort {
            Name::Unit => Some(&self.units.get(index)?.name),
            Name::Routine => Some(&self.routines.get(index)?.name),
            Name::Variable => Some(&self.variables.get(index)?.name),
            _ => None,
        }
    }

    pub fn set_name(&mut self, name: &str) -> Result<()> {
        name.trim().clone_into(&mut self.name);
        if self.name.is_empty() { Err(empty_name()) } else { Ok(()) }
    }

    /// Renames the thing at `index` in its list, and every use. Of two things with one name, uses stay with the first.
    pub fn rename(&mut self, sort: Name, index: usize, new: &str) -> Result<()> {
        let new = new.trim();
        let mut names = self.names_mut(sort);
        let old = names.get(index).ok_or_else(gone)?.to_string();
        if new == old {
            return Ok(());
        } else if new.is_empty() {
            return Err(empty_name());
        } else if sort == Name::Unit && new == GIVEN_UNIT {
            return Err(Error::new("\"@\" stands for the unit that a routine is handed."));
        } else if names.iter().any(|name| *name == new) {
            return Err(Error::new(format!("Another {sort} is already named {}.", quoted(new))));
        }
        new.clone_into(names[index]);
        if names[..index].iter().any(|name| **name == old) {
            return Ok(());
        }
        if !(sort == Name::Unit && old == GIVEN_UNIT) {
            self.each_tile_mut(|tile| tile.replace_name(sort, &old, new));
        }
        if sort == Name::Unit {
            for formation in &mut self.formations {
                formation.squares.retain(|(unit, _)| unit != new);
                for (unit, _) in formation.squares.iter_mut().filter(|(unit, _)| *unit == old) {
                    new.clone_into(unit);
                }
            }
        }
        Ok(())
    }

    /// Tiles that use it stay, and show up as problems.
    pub fn delete(&mut self, sort: Name, index: usize) -> Result<()> {
        let name = self.name_at(sort, index).ok_or_else(gone)?.to_owned();
        if sort == Name::Unit {
            self.units.remove(index);
        } else if sort == Name::Routine {
            self.routines.remove(index);
        } else {
            self.variables.remove(index);
        }
        if sort == Name::Unit && self.unit_index(&name).is_none() {
            for formation in &mut self.formations {
                formation.squares.retain(|(unit, _)| *unit != name);
            }
        }
        Ok(())
    }

    /// Under a free name like `wanted`.
    pub fn add_variable(&mut self, wanted: &str) -> Result<String> {
        self.add_variable_from(wanted, 0)
    }

    pub(super) fn add_variable_from(&mut self, wanted: &str, start: i64) -> Result<String> {
        if self.variables.len() >= MAX_VARIABLES {
            return Err(Error::new(format!("A program has at most {MAX_VARIABLES} variables.")));
        }
        let name = free_name(wanted, |name| self.variable_index(name).is_some());
        self.variables.push(Variable { name: name.clone(), start });
        Ok(name)
    }
}
