//! Which units, routines and variables are the same ones under a new name.

use std::collections::HashMap;

use super::{matched_by_name, only_in};
use crate::program::{Name, Program, walk};

/// The new name for each old one.
#[derive(Default)]
pub(super) struct Renames(HashMap<Name, HashMap<String, String>>);

impl Renames {
    pub fn between(before: &Program, after: &Program) -> Self {
        let mut renames = Self::default();
        let programs = [before, after];
        let units = |old: usize, new: usize| [&before.units[old], &after.units[new]];
        let first_square = |program: &Program, unit: &str| program.formations.first()?.square_of(unit);
        renames.pair(Name::Unit, programs, |old, new| {
            let [old, new] = units(old, new);
            old.kind == new.kind && first_square(before, &old.name) == first_square(after, &new.name)
        });
        renames.pair(Name::Unit, programs, |old, new| {
            let [old, new] = units(old, new);
            old.kind == new.kind
        });
        renames.pair(Name::Variable, programs, |old, new| old == new);

        let sizes = programs.map(|program| -> Vec<usize> {
            program.routines.iter().map(|routine| walk(&routine.tiles).count()).collect()
        });
        let renamed = renames.applied_to(before);
        renames.pair(Name::Routine, programs, |old, new| {
            sizes[0][old] == sizes[1][new] && renamed.routines[old].tiles == after.routines[new].tiles
        });
        // What two programs play is worth seeing side by side, whatever each calls it.
        let first_commands = programs.map(|program| program.routines.iter().position(|routine| routine.command));
        renames.pair(Name::Routine, programs, |old, new| first_commands == [Some(old), Some(new)]);
        renames
    }

    /// Pairs names that only one program has, and that are not paired yet, where `is_same` says so of their indices.
    fn pair(&mut self, sort: Name, [before, after]: [&Program; 2], is_same: impl Fn(usize, usize) -> bool) {
        let new_names = after.names(sort);
        let old_names = before.names(sort);
        let names_so_far: Vec<&str> = old_names.iter().map(|name| self.new_name(sort, name)).collect();
        let gone = only_in(&names_so_far, &new_names);
        let mut arrived = only_in(&new_names, &names_so_far);
        for old in gone {
            if let Some(found) = arrived.iter().position(|&new| is_same(old, new)) {
                let new_name = new_names[arrived.remove(found)];
                self.0.entry(sort).or_default().insert(old_names[old].to_owned(), new_name.to_owned());
            }
        }
    }

    pub fn new_name<'a>(&'a self, sort: Name, name: &'a str) -> &'a str {
        self.0.get(&sort).and_then(|renames| renames.get(name)).map_or(name, String::as_str)
    }

    /// For each unit, routine or variable of `before`, its index in `after`.
    pub fn counterparts(&self, sort: Name, before: &Program, after: &Program) -> Vec<Option<usize>> {
        let old_names = before.names(sort);
        matched_by_name(old_names.iter().map(|name| self.new_name(sort, name)), &after.names(sort))
    }

    /// Renames the units, and whatever the tiles name.
    pub fn applied_to(&self, program: &Program) -> Program {
        let mut renamed = program.clone();
        for unit in &mut renamed.units {
            unit.name = self.new_name(Name::Unit, &unit.name).to_owned();
        }
        renamed.each_tile_mut(|tile| tile.names_mut(|sort, name| *name = self.new_name(sort, name).to_owned()));
        renamed
    }
}
