//! A Return ends the routine that it stands in, so it means something else in any other.

use super::TileList;
use crate::program::{Program, Tile, TileId, TileKind, walk_enabled};

pub(super) fn may_return(tiles: &[Tile]) -> bool {
    walk_enabled(tiles).any(|tile| tile.kind == TileKind::Return)
}

pub(super) fn always_returns(tiles: &[Tile]) -> bool {
    tiles.iter().filter(|tile| !tile.disabled).any(|tile| match &tile.kind {
        TileKind::If(branch) => always_returns(&branch.then) && always_returns(&branch.otherwise),
        other => *other == TileKind::Return,
    })
}

/// The same play without a Return: what follows an If that returns in one arm moves into its other arm.
/// `None` if an If may go on from both arms, as what follows would have to be written twice.
pub(super) fn without_returns(mut tiles: Vec<Tile>) -> Option<Vec<Tile>> {
    let Some(index) = tiles.chunks(1).position(may_return) else { return Some(tiles) };
    let mut rest = tiles.split_off(index + 1);
    if let Some(branch) = tiles[index].branch_mut() {
        if always_returns(&branch.then) {
            branch.otherwise.append(&mut rest);
        } else if always_returns(&branch.otherwise) {
            branch.then.append(&mut rest);
        } else if rest.iter().any(|tile| !tile.disabled) {
            return None;
        }
        branch.then = without_returns(std::mem::take(&mut branch.then))?;
        branch.otherwise = without_returns(std::mem::take(&mut branch.otherwise))?;
    } else {
        tiles.pop();
        // They never played. Disabled, they are not lost, and their labels stay known.
        for tile in &mut rest {
            tile.disabled = true;
        }
    }
    tiles.append(&mut rest);
    Some(tiles)
}

impl Program {
    /// Whether nothing in its routine can play after the tile.
    pub(super) fn ends_its_routine(&self, id: TileId) -> bool {
        let Some(gap) = self.gap_after(id) else { return false };
        let is_last_in_its_list =
            self.list(gap.list).is_some_and(|list| list[gap.index..].iter().all(|tile| tile.disabled));
        match gap.list {
            TileList::Routine(_) => is_last_in_its_list,
            TileList::Arm(owner, _) => is_last_in_its_list && self.ends_its_routine(owner),
        }
    }
}
