//! Which arms are folded away, and which calls are unfolded in place. Both views show the same.

use std::collections::HashSet;

use crate::program::{Arm, Program, Tile, TileId, walk};

#[derive(Clone, Default, PartialEq)]
pub struct Folds {
    pub arms: HashSet<(TileId, Arm)>,
    pub unfolded_calls: HashSet<TileId>,
    /// Those of them that the playhead unfolded, and folds again when it leaves.
    stepped_into: Vec<TileId>,
}

impl Folds {
    pub fn toggle_arm(&mut self, tile: TileId, arm: Arm) {
        if !self.arms.remove(&(tile, arm)) {
            self.arms.insert((tile, arm));
        }
    }

    pub fn toggle_call(&mut self, call: TileId) {
        self.stepped_into.retain(|&own| own != call);
        if !self.unfolded_calls.remove(&call) {
            self.unfolded_calls.insert(call);
        }
    }

    /// A rule in a ladder folds by itself, and leaves the rules below it in view.
    pub fn toggle(&mut self, tile: &Tile) {
        let Some(branch) = tile.branch() else { return self.toggle_call(tile.id) };
        let was_open = !self.arms.contains(&(tile.id, Arm::Then)) && !self.arms.contains(&(tile.id, Arm::Else));
        self.arms.retain(|&(own, _)| own != tile.id);
        if was_open {
            self.arms.insert((tile.id, Arm::Then));
            if branch.next_rung().is_none() {
                self.arms.insert((tile.id, Arm::Else));
            }
        }
    }

    pub fn unfold_for_a_step(&mut self, calls: &[TileId]) {
        for call in self.stepped_into.drain(..) {
            self.unfolded_calls.remove(&call);
        }
        for &call in calls {
            if self.unfolded_calls.insert(call) {
                self.stepped_into.push(call);
            }
        }
    }

    pub fn open_around(&mut self, sought: TileId, program: &Program) {
        self.arms.retain(|&(tile, arm)| {
            let branch = program.tile(tile).and_then(Tile::branch);
            !branch.is_some_and(|branch| walk(branch.arm(arm)).any(|own| own.id == sought))
        });
    }
}
