//! Making, copying, extracting and inlining routines.

use std::collections::HashSet;

use super::gone;
use crate::problem::{Error, Result};
use crate::program::check::CallGraph;
use crate::program::{Call, GIVEN_UNIT, Name, Program, Routine, RoutineId, TileId, TileKind, walk, walk_mut};
use crate::words::free_name;

impl Program {
    /// Under a free name like the routine's own.
    pub fn add_routine(&mut self, routine: Routine) -> &Routine {
        let name = free_name(&routine.name, |name| self.routine_named(name).is_some());
        self.routines.push(Routine { name, ..routine });
        &self.routines[self.routines.len() - 1]
    }

    /// The routine itself and all that lead to it: it cannot call these.
    pub fn callers_of(&self, id: RoutineId) -> HashSet<RoutineId> {
        let (graph, mut callers) = (CallGraph::of(self), HashSet::from([id]));
        for routine in graph.callees_first.iter().map(|&index| &self.routines[index]) {
            if walk(&routine.tiles)
                .filter_map(|tile| graph.callee(tile))
                .any(|callee| callers.contains(&self.routines[callee].id))
            {
                callers.insert(routine.id);
            }
        }
        callers
    }

    pub fn duplicate_routine(&mut self, id: RoutineId) -> Result<RoutineId> {
        let original = self.routine(id).ok_or_else(gone)?.clone();
        let tiles = self.copies(original.tiles);
        Ok(self.add_routine(Routine { id: RoutineId::fresh(), tiles, ..original }).id)
    }

    /// Moves tiles to a new routine and calls it where they stood. Gives the routine and the call.
    pub fn extract(&mut self, ids: &[TileId]) -> Result<(RoutineId, Vec<TileId>)> {
        let (_, gap) = self.first_gap(ids).ok_or_else(gone)?;
        let list: Vec<TileId> = self.list(gap.list).ok_or_else(gone)?[gap.index..].iter().map(|tile| tile.id).collect();
        let tiles = self.take(ids);
        if !list.starts_with(&tiles.iter().map(|tile| tile.id).collect::<Vec<_>>()) {
            return Err(Error::new("Select tiles that stand next to each other, or the order of play would change."));
        }
        let routine = self.add_routine(Routine::new("Part", false, tiles));
        let (id, call) = (
            routine.id,
            Call { routine: Some(routine.name.clone()), with: routine.takes_a_unit().then(|| GIVEN_UNIT.to_owned()) },
        );
        Ok((id, self.insert(gap, vec![TileKind::Call(call).into()])?))
    }

    /// Writes a call's tiles in its place. The routine stays for its other callers.
    pub fn inline(&mut self, id: TileId) -> Result<Vec<TileId>> {
        let (tile, gap) = self.tile(id).cloned().zip(self.gap_before(id)).ok_or_else(gone)?;
        let TileKind::Call(call) = tile.kind else { return Err(Error::new("Only a call can be written in place.")) };
        let routine = tile_callee(self, &call)?;
        self.take(&[id]);
        let mut tiles = self.copies(routine.tiles.clone());
        if let Some(unit) = &call.with {
            walk_mut(&mut tiles, &mut |tile| tile.replace_name(Name::Unit, GIVEN_UNIT, unit));
        }
        tiles.iter_mut().for_each(|own| own.disabled |= tile.disabled);
        if self.uses(Name::Routine, &routine.name).next().is_none() {
            // Nothing plays the routine's own orders any more, so tests of them follow the copies.
            for (old, new) in
                walk(&routine.tiles).zip(walk(&tiles)).filter_map(|(old, new)| old.label().zip(new.label()))
            {
                for other in self.routines.iter_mut().filter(|other| other.id != routine.id) {
                    walk_mut(&mut other.tiles, &mut |tile| tile.replace_name(Name::Label, old, new));
                }
            }
        }
        self.insert(gap, tiles)
    }

    /// Makes a routine work for any unit: `unit` becomes `@` in it, and its callers hand it `unit`.
    pub fn generalise(&mut self, id: RoutineId, unit: &str) -> Result<()> {
        let routine = self.routine_mut(id).ok_or_else(gone)?;
        if routine.command {
            return Err(Error::new("A command is handed no unit. Extract its tiles into a routine first."));
        }
        walk_mut(&mut routine.tiles, &mut |tile| tile.replace_name(Name::Unit, unit, GIVEN_UNIT));
        let name = routine.name.clone();
        self.each_tile_mut(|tile| match &mut tile.kind {
            TileKind::Call(call) if call.routine.as_ref() == Some(&name) && call.with.is_none() => {
                call.with = Some(unit.to_owned())
            }
            _ => {}
        });
        Ok(())
    }
}

fn tile_callee(program: &Program, call: &Call) -> Result<Routine> {
    call.routine
        .as_deref()
        .and_then(|name| program.routine_named(name))
        .cloned()
        .ok_or_else(|| Error::new("This call names no routine."))
}
