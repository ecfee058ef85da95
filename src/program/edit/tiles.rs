//! Putting tiles in, taking them out and moving them about.

use std::collections::HashSet;

use super::gone;
use crate::problem::{Error, Result};
use crate::program::{
    Arm, Branch, ConditionKind, MAX_LABELS, Name, Program, RoutineId, Tile, TileId, TileKind, Who, walk,
};
use crate::words::{Keyword, free_name};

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
        for &arm in Arm::ALL {
            if let Some(branch) = tile.branch() {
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

    fn list_mut(&mut self, list: TileList) -> Result<&mut Vec<Tile>> {
        match list {
            TileList::Routine(id) => Ok(&mut self.routine_mut(id).ok_or_else(gone)?.tiles),
            TileList::Arm(id, arm) => Ok(self.branch_mut(id)?.arm_mut(arm)),
        }
    }

    fn gaps_in(&self, routine: RoutineId) -> Vec<(Gap, Option<&Tile>)> {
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
        let (ids, list) = (tiles.iter().map(|tile| tile.id).collect(), self.list_mut(gap.list)?);
        let index = gap.index.min(list.len());
        list.splice(index..index, tiles);
        Ok(ids)
    }

    /// Takes the tiles out in reading order. One that is inside another goes with it.
    pub fn take(&mut self, ids: &[TileId]) -> Vec<Tile> {
        let (ids, mut taken) = (ids.iter().copied().collect(), Vec::new());
        for routine in &mut self.routines {
            take_from(&mut routine.tiles, &ids, &mut taken);
        }
        taken
    }

    pub fn move_tiles(&mut self, ids: &[TileId], gap: Gap) -> Result<()> {
        let passed =
            self.list(gap.list).ok_or_else(gone)?.iter().take(gap.index).filter(|tile| ids.contains(&tile.id)).count();
        let tiles = self.take(ids);
        if matches!(gap.list, TileList::Arm(owner, _) if walk(&tiles).any(|tile| tile.id == owner)) {
            return Err(Error::new("An If cannot go into its own arm."));
        }
        self.insert(Gap { index: gap.index - passed, ..gap }, tiles).map(drop)
    }

    /// Moves tiles to the next or the previous gap in reading order, so into and out of arms too.
    pub fn nudge(&mut self, ids: &[TileId], forward: bool) -> Result<()> {
        let (routine, here) = self.first_gap(ids).ok_or_else(gone)?;
        let tiles = self.take(ids);
        let all: Vec<Gap> = self.gaps_in(routine).into_iter().map(|(gap, _)| gap).collect();
        let next = all
            .iter()
            .position(|&gap| gap == here)
            .and_then(|index| all.get(index.checked_add_signed(if forward { 1 } else { -1 })?));
        self.insert(next.copied().unwrap_or(here), tiles).map(drop)
    }

    pub fn wrap_in_if(&mut self, ids: &[TileId]) -> Result<Vec<TileId>> {
        let (_, gap) = self.first_gap(ids).ok_or_else(gone)?;
        let then = self.take(ids);
        self.insert(gap, vec![TileKind::If(Branch::on(ConditionKind::Succeeded(None), then)).into()])
    }

    /// The tile keeps its id, note and label. The tiles in an If's arms are not lost: they follow it.
    pub fn change_kind(&mut self, id: TileId, mut kind: TileKind) -> Result<()> {
        let after = self.gap_after(id).ok_or_else(gone)?;
        let tile = self.tile_mut(id)?;
        let mut freed = Vec::new();
        match (std::mem::replace(&mut tile.kind, TileKind::Pass), &mut kind) {
            (TileKind::Act(old), TileKind::Act(new)) => new.label = old.label,
            (TileKind::If(old), TileKind::If(new)) => *new = Branch { test: std::mem::take(&mut new.test), ..old },
            (TileKind::If(old), _) => freed = [old.then, old.otherwise].concat(),
            _ => {}
        }
        tile.kind = kind;
        self.insert(after, freed).map(drop)
    }

    /// The order's label, made up if it has none, so that a condition can point at it.
    pub fn label_for(&mut self, id: TileId) -> Result<String> {
        let order =
            self.tile(id).and_then(Tile::order).ok_or_else(|| Error::new("Only an order can be pointed at."))?.clone();
        if let Some(label) = order.label {
            return Ok(label);
        }
        if self.tiles().filter_map(|(_, tile)| tile.label()).count() >= MAX_LABELS {
            self.drop_untested_labels();
        }
        let stem = match order.who {
            Some(Who::Unit(name) | Who::Next(name) | Who::All(name)) if name.starts_with(char::is_alphabetic) => {
                name.to_lowercase()
            }
            _ => "order".to_owned(),
        };
        // A label that is only tested is taken too, or that test would come to point here.
        let taken: HashSet<String> = self
            .tested_labels()
            .into_iter()
            .chain(self.tiles().filter_map(|(_, tile)| tile.label().map(str::to_owned)))
            .collect();
        let label = free_name(&stem, |name| taken.contains(name));
        if let TileKind::Act(order) = &mut self.tile_mut(id)?.kind {
            order.label = Some(label.clone());
        }
        Ok(label)
    }

    fn tested_labels(&self) -> HashSet<String> {
        let mut tested = HashSet::new();
        self.tiles().for_each(|(_, tile)| {
            tile.names(|sort, name| tested.extend((sort == Name::Label).then(|| name.to_owned())))
        });
        tested
    }

    fn drop_untested_labels(&mut self) {
        let tested = self.tested_labels();
        self.each_tile_mut(|tile| {
            if let TileKind::Act(order) = &mut tile.kind {
                order.label.take_if(|label| !tested.contains(label));
            }
        });
    }
}
