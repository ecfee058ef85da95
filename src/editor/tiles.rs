//! Edits of the selected tiles.

use super::Editor;
use super::offers::{Offer, TestOffer};
use crate::program::check::Spot;
use crate::program::edit::TilePlace;
use crate::program::{ConditionId, TileId};
use crate::words::counted;

impl Editor {
    /// The selection moves to a neighbour, so that the keyboard has somewhere to go on from.
    pub(super) fn remove_tiles(&mut self, verb: &str) {
        let tiles = self.focus.tiles.clone();
        let place = self.program().place_of(&tiles);
        let title = format!("{verb} {}", counted(tiles.len(), "tile"));
        if self.edit(&title, |program| Ok(program.lift(&tiles))).is_none() {
            return;
        }
        let program = self.program();
        let neighbour = match place {
            Some(TilePlace::Gap(gap)) => program.list(gap.list).and_then(|list| list.get(gap.index).or(list.last())),
            Some(TilePlace::Above(rule)) => program.tile(rule),
            Some(TilePlace::Below(rule)) => program.tile(rule).and_then(|rule| rule.rungs().take(2).last()),
            None => None,
        };
        self.select(Vec::from_iter(neighbour.map(|tile| tile.id)));
        self.focus.caret = place;
    }

    pub fn duplicate(&mut self) {
        let tiles = self.focus.tiles.clone();
        self.edit_tiles("Duplicate", |program| program.duplicate(&tiles));
    }

    pub fn nudge(&mut self, forward: bool) {
        let tiles = self.focus.tiles.clone();
        self.edit_tiles("Move tiles", |program| {
            program.nudge(&tiles, forward)?;
            Ok(tiles)
        });
    }

    /// Opens the new routine. Gives whether there is one.
    pub fn extract(&mut self) -> bool {
        let tiles = self.focus.tiles.clone();
        let Some((routine, call)) = self.refactor("Extract into a routine", |program| program.extract(&tiles)) else {
            return false;
        };
        self.select(call);
        self.go_to(self.side, Spot::Routine(routine));
        true
    }

    pub fn inline(&mut self) {
        let Some(call) = self.only_tile() else { return };
        if let Some(tiles) = self.refactor("Inline the call", |program| program.inline(call)) {
            self.select(tiles);
        }
    }

    /// Makes a sensor of the If `branch` ask whether `order` succeeded.
    pub fn point_at(&mut self, branch: TileId, sensor: ConditionId, order: TileId) {
        self.edit_tiles("Point at an order", |program| {
            let succeeded = TestOffer::Succeeded(order).make(program)?;
            program.branch_mut(branch)?.node_mut(sensor)?.kind = succeeded;
            Ok(vec![branch])
        });
    }

    pub fn change_tile(&mut self, offer: Offer) {
        let Some(tile) = self.only_tile() else { return };
        self.edit_tiles("Change the tile", |program| {
            let kind = offer.make(program)?;
            program.change_kind(tile, kind)?;
            Ok(vec![tile])
        });
    }

    /// Switches the selected tiles off, or on if they all are off.
    pub fn toggle_disabled(&mut self) {
        let tiles = self.focus.tiles.clone();
        let program = self.program();
        let disable = tiles.iter().filter_map(|&id| program.tile(id)).any(|tile| !tile.is_off());
        self.edit(if disable { "Switch off" } else { "Switch on" }, |program| {
            for tile in tiles {
                program.set_off(tile, disable)?;
            }
            Ok(())
        });
    }
}
