//! Putting whole tiles into lists and taking them out.

use std::collections::HashSet;

use super::gone;
use crate::problem::{Error, Result};
use crate::program::{Arm, Branch, Condition, Program, RoutineId, Tile, TileId, TileKind};
use crate::words::Keyword;

/// A row of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TileList {
    Routine(RoutineId),
    Arm(TileId, Arm),
}

/// The place before the tile at `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gap {
    pub list: TileList,
    pub index: usize,
}

fn find_mut(tiles: &mut [Tile], id: TileId) -> Option<&mut Tile> {
    tiles.iter_mut().find_map(|tile| {
        if tile.id == id {
            return Some(tile);
        }
        let Branch { then, otherwise, .. } = tile.branch_mut()?;
        find_mut(then, id).or_else(|| find_mut(otherwise, id))
    })
}

/// Every gap in reading order, with the tile that follows it.
fn gaps<'a>(tiles: &'a [Tile], list: TileList, found: &mut Vec<(Gap, Option<&'a Tile>)>) {
    for (index, tile) in tiles.iter().enumerate() {
        found.push((Gap { list, index }, Some(tile)));
        if let Some(branch) = tile.branch() {
            for &arm in Arm::ALL {
                gaps(branch.arm(arm), TileList::Arm(tile.id, arm), found);
            }
        }
    }
    found.push((Gap { list, index: tiles.len() }, None));
}

fn take_from(tiles: &mut Vec<Tile>, ids: &HashSet<TileId>, taken: &mut Vec<Tile>) {
    for mut tile in std::mem::take(tiles) {
        if ids.contains(&tile.id) {
            taken.push(tile);
            continue;
        }
        if let Some(branch) = tile.branch_mut() {
            take_from(&mut branch.then, ids, taken);
            take_from(&mut branch.otherwise, ids, taken);
        }
        tiles.push(tile);
    }
}

/// A tile that is written anew in another's place keeps what its sentence does not say.
fn inherit(old: &Tile, new: &mut Tile) {
    *new = Tile { kind: new.kind.clone(), ..old.clone() };
    new.set_label(old.label().map(str::to_owned));
}

impl Program {
    pub fn tile_mut(&mut self, id: TileId) -> Result<&mut Tile> {
        self.routines.iter_mut().find_map(|routine| find_mut(&mut routine.tiles, id)).ok_or_else(gone)
    }

    pub fn branch_mut(&mut self, id: TileId) -> Result<&mut Branch> {
        self.tile_mut(id)?.branch_mut().ok_or_else(gone)
    }

    pub fn list(&self, list: TileList) -> Option<&[Tile]> {
        match list {
            TileList::Routine(id) => Some(&self.routine(id)?.tiles),
            TileList::Arm(id, arm) => Some(self.tile(id)?.branch()?.arm(arm)),
        }
    }

    pub(super) fn list_mut(&mut self, list: TileList) -> Result<&mut Vec<Tile>> {
        match list {
            TileList::Routine(id) => Ok(&mut self.routine_mut(id).ok_or_else(gone)?.tiles),
            TileList::Arm(id, arm) => Ok(self.branch_mut(id)?.arm_mut(arm)),
        }
    }

    pub(super) fn gaps_in(&self, routine: RoutineId) -> Vec<(Gap, Option<&Tile>)> {
        let mut found = Vec::new();
        if let Some(own) = self.routine(routine) {
            gaps(&own.tiles, TileList::Routine(routine), &mut found);
        }
        found
    }

    pub fn gap_before(&self, id: TileId) -> Option<Gap> {
        self.first_gap(&[id]).map(|(_, gap)| gap)
    }

    pub fn gap_after(&self, id: TileId) -> Option<Gap> {
        self.gap_before(id).map(|gap| Gap { index: gap.index + 1, ..gap })
    }

    pub fn end_of(&self, routine: RoutineId) -> Option<Gap> {
        Some(Gap { list: TileList::Routine(routine), index: self.routine(routine)?.tiles.len() })
    }

    /// The gap before the first of these tiles, which stays valid when they are taken out.
    pub fn first_gap(&self, ids: &[TileId]) -> Option<(RoutineId, Gap)> {
        let routine = self.find(*ids.first()?)?.0.id;
        self.gaps_in(routine)
            .into_iter()
            .find(|(_, next)| next.is_some_and(|tile| ids.contains(&tile.id)))
            .map(|(gap, _)| (routine, gap))
    }

    pub fn insert(&mut self, gap: Gap, tiles: Vec<Tile>) -> Result<Vec<TileId>> {
        let ids = tiles.iter().map(|tile| tile.id).collect();
        let list = self.list_mut(gap.list)?;
        let index = gap.index.min(list.len());
        list.splice(index..index, tiles);
        Ok(ids)
    }

    /// Takes the tiles out in reading order. One that is inside another goes with it.
    pub fn take(&mut self, ids: &[TileId]) -> Vec<Tile> {
        let ids = ids.iter().copied().collect();
        let mut taken = Vec::new();
        for routine in &mut self.routines {
            take_from(&mut routine.tiles, &ids, &mut taken);
        }
        taken
    }

    /// Takes out tiles that stand next to each other, and gives the gap that they leave.
    pub(super) fn take_run(&mut self, ids: &[TileId]) -> Result<(Gap, Vec<Tile>)> {
        let (_, gap) = self.first_gap(ids).ok_or_else(gone)?;
        let list = self.list(gap.list).ok_or_else(gone)?;
        let onward: Vec<TileId> = list[gap.index..].iter().map(|tile| tile.id).collect();
        let tiles = self.take(ids);
        let taken: Vec<TileId> = tiles.iter().map(|tile| tile.id).collect();
        if !onward.starts_with(&taken) {
            return Err(Error::new("Select tiles that stand next to each other, or the order of play would change."));
        }
        Ok((gap, tiles))
    }

    pub fn wrap_in_if(&mut self, ids: &[TileId], test: Condition) -> Result<Vec<TileId>> {
        let (gap, then) = self.take_run(ids)?;
        self.insert(gap, vec![TileKind::If(Branch::on(test, then)).into()])
    }

    /// The tile keeps its id, note and label. The tiles in an If's arms are not lost: they follow it.
    pub fn change_kind(&mut self, id: TileId, mut kind: TileKind) -> Result<()> {
        let after = self.gap_after(id).ok_or_else(gone)?;
        let tile = self.tile_mut(id)?;
        let mut freed = Vec::new();
        match (std::mem::replace(&mut tile.kind, TileKind::Pass), &mut kind) {
            (TileKind::Act(old), TileKind::Act(new)) => new.label = old.label,
            (TileKind::If(mut old), TileKind::If(new)) => {
                *old.own_test_mut() = std::mem::take(&mut new.test);
                if !new.then.is_empty() {
                    for (old, new) in old.then.iter().zip(&mut new.then) {
                        inherit(old, new);
                    }
                    old.then = std::mem::take(&mut new.then);
                }
                old.otherwise.append(&mut new.otherwise);
                *new = old;
            }
            (TileKind::If(old), _) => freed = [old.then, old.otherwise].concat(),
            _ => {}
        }
        tile.kind = kind;
        self.insert(after, freed).map(drop)
    }
}
