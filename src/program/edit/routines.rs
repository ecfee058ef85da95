//! Making, copying and extracting routines.

use std::collections::HashSet;

use super::returns::{always_returns, may_return};
use super::{Gap, gone};
use crate::problem::{Error, Result};
use crate::program::check::CallGraph;
use crate::program::{Call, GIVEN_UNIT, Name, Program, Routine, RoutineId, Tile, TileId, TileKind, walk, walk_mut};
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
        let graph = CallGraph::of(self);
        let mut callers = HashSet::from([id]);
        for routine in graph.callees_first.iter().map(|&index| &self.routines[index]) {
            let mut callees = walk(&routine.tiles).filter_map(|tile| graph.callee(tile));
            if callees.any(|callee| callers.contains(&self.routines[callee].id)) {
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
        let is_in_a_command = ids.first().and_then(|&id| self.find(id)).ok_or_else(gone)?.0.command;
        let (gap, tiles) = self.take_run(ids)?;
        let may_return = may_return(&tiles);
        let always_returns = always_returns(&tiles);
        let routine = self.add_routine(Routine::new("Part", false, tiles));
        let id = routine.id;
        let mut call = Call::to(&routine.name);
        if routine.takes_a_unit() && !is_in_a_command {
            call.with = Some(GIVEN_UNIT.to_owned());
        }
        let call = self.insert(gap, vec![TileKind::Call(call).into()])?;
        if may_return && !self.ends_its_routine(call[0]) {
            if !always_returns {
                return Err(Error::new(
                    "Extracting would change the battle: a Return among these tiles would end only the new routine. \
                     Select the tiles after them too.",
                ));
            }
            self.insert(Gap { index: gap.index + 1, ..gap }, vec![TileKind::Return.into()])?;
        }
        Ok((id, call))
    }

    /// Makes a routine work for any unit: `unit` becomes `@` in it, and its callers hand it `unit`.
    pub fn generalise(&mut self, id: RoutineId, unit: &str) -> Result<()> {
        let name = self.routine(id).ok_or_else(gone)?.name.clone();
        let is_for_each = |tile: &Tile| matches!(&tile.kind, TileKind::Call(call) if call.each.is_some());
        let is_called_for_each = self.uses(Name::Routine, &name).any(|(_, tile)| is_for_each(tile));
        let routine = self.routine_mut(id).ok_or_else(gone)?;
        if routine.command {
            return Err(Error::new("A command is handed no unit. Extract its tiles into a routine first."));
        }
        if routine.takes_a_unit() || is_called_for_each {
            return Err(Error::new("This routine is handed a unit already."));
        }
        walk_mut(&mut routine.tiles, &mut |tile| tile.replace_name(Name::Unit, unit, GIVEN_UNIT));
        self.each_tile_mut(|tile| {
            if let TileKind::Call(call) = &mut tile.kind
                && call.routine.as_ref() == Some(&name)
            {
                call.with = Some(unit.to_owned());
            }
        });
        Ok(())
    }
}
