//! Tiles on their way to another place, perhaps in another program.

use std::collections::{HashMap, HashSet};

use crate::program::{Name, Program, Routine, RoutineId, Tile, TileId, Unit, Variable, walk, walk_mut};
use crate::words::free_name;

/// The new name for each old one.
pub(super) type Renames = HashMap<(Name, String), String>;

/// Tiles, with all that they refer to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    pub tiles: Vec<Tile>,
    /// Those that the tiles call, directly or not. Within one run they keep their ids, by which a
    /// paste finds a routine that has been renamed since.
    pub routines: Vec<Routine>,
    pub units: Vec<Unit>,
    pub variables: Vec<Variable>,
}

/// All at once, so that two names may trade places. An order's own label follows too.
pub(super) fn rename_in(tiles: &mut [Tile], renames: &Renames) {
    walk_mut(tiles, &mut |tile| {
        tile.names_mut(|sort, name| {
            if let Some(new) = renames.get(&(sort, name.clone())) {
                name.clone_from(new);
            }
        });
        if let Some(new) = tile.label().and_then(|label| renames.get(&(Name::Label, label.to_owned()))) {
            tile.set_label(Some(new.clone()));
        }
    });
}

/// The old and the new name, if the lists differ in one name and nothing else.
fn only_change<'a>(before: &[&'a str], after: &[&'a str]) -> Option<(&'a str, &'a str)> {
    let mut changes = before.iter().zip(after).filter(|(old, new)| old != new);
    let (old, new) = changes.next()?;
    (before.len() == after.len() && changes.next().is_none()).then_some((old, new))
}

impl Clip {
    fn gather(program: &Program, tiles: Vec<Tile>, mut routines: Vec<Routine>) -> Self {
        let mut named: HashSet<(Name, String)> =
            routines.iter().map(|routine| (Name::Routine, routine.name.clone())).collect();
        let mut unread: Vec<Vec<Tile>> = routines.iter().map(|routine| routine.tiles.clone()).collect();
        unread.push(tiles.clone());
        while let Some(list) = unread.pop() {
            for tile in walk(&list) {
                tile.names(|sort, name| {
                    let is_new = named.insert((sort, name.to_owned()));
                    if is_new
                        && sort == Name::Routine
                        && let Some(callee) = program.routine_named(name)
                    {
                        unread.push(callee.tiles.clone());
                        routines.push(callee.clone());
                    }
                });
            }
        }
        let is_named = |sort: Name, name: &String| named.contains(&(sort, name.clone()));
        let units = program.units.iter().filter(|unit| is_named(Name::Unit, &unit.name));
        let variables = program.variables.iter().filter(|variable| is_named(Name::Variable, &variable.name));
        Self { tiles, routines, units: units.cloned().collect(), variables: variables.cloned().collect() }
    }

    pub fn of_tiles(program: &Program, ids: &[TileId]) -> Self {
        Self::gather(program, program.clone().lift(ids), Vec::new())
    }

    pub fn of_routines(program: &Program, ids: &[RoutineId]) -> Self {
        Self::gather(program, Vec::new(), ids.iter().filter_map(|&id| program.routine(id)).cloned().collect())
    }

    /// For each of the clip's units, the one in `program` that best stands in for it.
    pub fn unit_mapping(&self, program: &Program) -> Vec<Option<String>> {
        let mut used: HashSet<&str> = self.units.iter().map(|unit| unit.name.as_str()).collect();
        let mut mapping = Vec::new();
        for unit in &self.units {
            let alike = || program.units.iter().filter(|own| own.kind == unit.kind);
            let same = alike().find(|own| own.name == unit.name);
            let unused = alike().find(|own| !used.contains(own.name.as_str()));
            let namesake = program.units.iter().find(|own| own.name == unit.name);
            let stand_in = same.or(unused).or(alike().next()).or(namesake);
            used.extend(stand_in.map(|own| own.name.as_str()));
            mapping.push(stand_in.map(|own| own.name.clone()));
        }
        mapping
    }

    /// Keeps up with a unit or a variable that an edit, an undo or a redo of the clip's own program has renamed.
    pub fn follow_renames(&mut self, before: &Program, after: &Program) {
        for sort in [Name::Unit, Name::Variable] {
            if let Some((old, new)) = only_change(&before.names(sort), &after.names(sort)) {
                self.follow_rename(sort, old, new);
            }
        }
    }

    fn follow_rename(&mut self, sort: Name, old: &str, new: &str) {
        let mut names: Vec<&mut String> = match sort {
            Name::Unit => self.units.iter_mut().map(|unit| &mut unit.name).collect(),
            _ => self.variables.iter_mut().map(|variable| &mut variable.name).collect(),
        };
        // If the clip has the new name already, it stands for something that was deleted, and must make way.
        let aside = free_name(new, |name| name == new || names.iter().any(|own| *own == name));
        let renames = Renames::from([((sort, old.to_owned()), new.to_owned()), ((sort, new.to_owned()), aside)]);
        for name in &mut names {
            if let Some(renamed) = renames.get(&(sort, name.clone())) {
                name.clone_from(renamed);
            }
        }
        self.rename(&renames);
    }

    pub(super) fn rename(&mut self, renames: &Renames) {
        rename_in(&mut self.tiles, renames);
        for routine in &mut self.routines {
            rename_in(&mut routine.tiles, renames);
        }
    }
}
