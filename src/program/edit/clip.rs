//! Tiles on their way to another place, perhaps in another program.

use std::collections::{HashMap, HashSet};

use super::Gap;
use crate::problem::Result;
use crate::program::{
    ConditionId, GIVEN_UNIT, Letter, Name, Program, Routine, RoutineId, Tile, TileId, TileKind, Unit, Variable, walk,
    walk_mut,
};
use crate::words::{Keyword, free_name};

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

impl Clip {
    fn gather(program: &Program, tiles: Vec<Tile>, mut routines: Vec<Routine>) -> Self {
        let mut named: HashSet<(Name, String)> =
            routines.iter().map(|routine| (Name::Routine, routine.name.clone())).collect();
        let mut unread: Vec<Vec<Tile>> =
            routines.iter().map(|routine| routine.tiles.clone()).chain([tiles.clone()]).collect();
        while let Some(list) = unread.pop() {
            for tile in walk(&list) {
                tile.names(|sort, name| {
                    if named.insert((sort, name.to_owned()))
                        && let Some(callee) = program.routine_named(name).filter(|_| sort == Name::Routine)
                    {
                        unread.push(callee.tiles.clone());
                        routines.push(callee.clone());
                    }
                });
            }
        }
        let units =
            program.units.iter().filter(|unit| named.contains(&(Name::Unit, unit.name.clone()))).cloned().collect();
        let variables = program
            .variables
            .iter()
            .filter(|variable| named.contains(&(Name::Variable, variable.name.clone())))
            .cloned()
            .collect();
        Self { tiles, routines, units, variables }
    }

    pub fn of_tiles(program: &Program, ids: &[TileId]) -> Self {
        Self::gather(program, program.clone().take(ids), Vec::new())
    }

    pub fn of_routines(program: &Program, ids: &[RoutineId]) -> Self {
        Self::gather(program, Vec::new(), ids.iter().filter_map(|&id| program.routine(id)).cloned().collect())
    }

    /// For each of the clip's units, the one in `program` that best stands in for it.
    pub fn unit_mapping(&self, program: &Program) -> Vec<Option<String>> {
        let mut used: HashSet<&str> = self.units.iter().map(|unit| unit.name.as_str()).collect();
        let mut stand_in = |unit: &Unit| {
            let alike = || program.units.iter().filter(|own| own.kind == unit.kind);
            let found = program
                .units
                .iter()
                .find(|own| *own == unit)
                .or_else(|| alike().find(|own| !used.contains(own.name.as_str())))
                .or_else(|| alike().next());
            let found = found.or_else(|| program.units.iter().find(|own| own.name == unit.name))?;
            used.insert(&found.name);
            Some(found.name.clone())
        };
        self.units.iter().map(&mut stand_in).collect()
    }

    fn each_tile_mut(&mut self, mut visit: impl FnMut(&mut Tile)) {
        walk_mut(&mut self.tiles, &mut visit);
        self.routines.iter_mut().for_each(|routine| walk_mut(&mut routine.tiles, &mut visit));
    }

    /// All at once, so that two names may trade places.
    fn rename(&mut self, renames: &HashMap<(Name, String), String>) {
        self.each_tile_mut(|tile| {
            tile.names_mut(|sort, name| {
                renames.get(&(sort, name.clone())).into_iter().for_each(|new| name.clone_from(new))
            });
            if let TileKind::Act(order) = &mut tile.kind {
                order.label = order
                    .label
                    .take()
                    .map(|label| renames.get(&(Name::Label, label.clone())).cloned().unwrap_or(label));
            }
        });
    }
}

impl Program {
    /// A routine that the tiles call is reused if this program has it, and brought along if not.
    /// Variables and formations that it lacks are added.
    pub fn paste(&mut self, gap: Gap, clip: &Clip) -> Result<Vec<TileId>> {
        let tiles = self.adopt(clip, &clip.unit_mapping(self), true).0;
        self.insert(gap, tiles)
    }

    /// Adds all the clip's routines, under free names. `units` is in the form of [`Clip::unit_mapping`].
    pub fn import_routines(&mut self, clip: &Clip, units: &[Option<String>]) -> Vec<RoutineId> {
        self.adopt(clip, units, false).1
    }

    /// Copies of tiles that stand on their own in this program, whose other names they share.
    pub(super) fn copies(&mut self, tiles: Vec<Tile>) -> Vec<Tile> {
        self.adopt(&Clip { tiles, ..Clip::default() }, &[], true).0
    }

    fn adopt(&mut self, clip: &Clip, units: &[Option<String>], reuse_routines: bool) -> (Vec<Tile>, Vec<RoutineId>) {
        let mut clip = clip.clone();
        let mapped = clip.units.iter().zip(units).filter(|(unit, _)| unit.name != GIVEN_UNIT);
        let mut renames: HashMap<(Name, String), String> =
            mapped.filter_map(|(unit, own)| Some(((Name::Unit, unit.name.clone()), own.clone()?))).collect();
        let mut taken: HashSet<String> = self.routines.iter().map(|routine| routine.name.clone()).collect();
        clip.routines.retain_mut(|routine| {
            let existing =
                self.routine(routine.id).or_else(|| self.routine_named(&routine.name)).filter(|_| reuse_routines);
            let name =
                existing.map_or_else(|| free_name(&routine.name, |name| taken.contains(name)), |own| own.name.clone());
            taken.insert(name.clone());
            renames.insert((Name::Routine, std::mem::replace(&mut routine.name, name.clone())), name);
            routine.id = RoutineId::fresh();
            existing.is_none()
        });
        let mut labels: HashSet<String> =
            self.tiles().filter_map(|(_, tile)| tile.label().map(str::to_owned)).collect();
        clip.each_tile_mut(|tile| {
            tile.id = TileId::fresh();
            tile.branch_mut()
                .into_iter()
                .flat_map(|branch| branch.circuits_mut())
                .for_each(|circuit| circuit.walk_mut(&mut |node| node.id = ConditionId::fresh()));
            if let Some(label) = tile.label() {
                let own = free_name(label, |name| labels.contains(name));
                labels.insert(own.clone());
                renames.insert((Name::Label, label.to_owned()), own);
            }
        });
        clip.rename(&renames);
        clip.each_tile_mut(|tile| {
            if let TileKind::Formation(Some(letter)) = &tile.kind {
                Letter::from_word(letter).into_iter().for_each(|letter| self.add_formation(letter));
            }
        });
        for variable in clip.variables {
            if self.variable_index(&variable.name).is_none() {
                self.variables.push(variable);
            }
        }
        let added = clip.routines.iter().map(|routine| routine.id).collect();
        self.routines.extend(clip.routines);
        (clip.tiles, added)
    }

    pub fn duplicate(&mut self, ids: &[TileId]) -> Result<Vec<TileId>> {
        let originals = self.clone().take(ids);
        let gap = originals.last().and_then(|last| self.gap_after(last.id)).ok_or_else(super::gone)?;
        let copies = self.copies(originals);
        self.insert(gap, copies)
    }
}
