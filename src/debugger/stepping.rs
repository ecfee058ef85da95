//! Where each step of the playhead lands.

use super::{Recording, What};
use crate::battle::Side;
use crate::program::TileId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stride {
    /// Every tile, into calls.
    Tile,
    /// To a tile that is no deeper in calls than this one.
    Over,
    /// To a tile outside this call.
    Out,
    Beat,
    Round,
    ToTile(TileId),
}

impl Recording {
    /// The other side's tiles that take no time are passed over. `None` if there is nowhere to go.
    pub fn step(&self, from: usize, forward: bool, stride: Stride, side: Side) -> Option<usize> {
        let depth = |moment: usize| {
            self.moments[moment].site(side).map_or(0, |site| self.matchup.script(side).frame(site).depth)
        };
        self.seek(from, forward, |moment| {
            let what = self.moments[moment].what;
            let is_watched = !matches!(what, What::Tile(own, _) if own != side);
            let is_limit = moment == 0 || moment == self.last();
            match stride {
                Stride::Tile => is_watched,
                Stride::Over => is_watched && depth(moment) <= depth(from),
                Stride::Out => {
                    is_watched && (depth(moment) < depth(from) || !matches!(what, What::Tile(..) | What::Beat(_)))
                }
                Stride::Beat => is_limit || matches!(what, What::Beat(_) | What::RoundStart),
                Stride::Round => is_limit || what == What::RoundStart,
                Stride::ToTile(tile) => self.tile_at(moment, side) == Some(tile),
            }
        })
    }

    pub fn seek(&self, from: usize, forward: bool, stops_at: impl Fn(usize) -> bool) -> Option<usize> {
        if forward {
            (from + 1..self.moments.len()).find(|&moment| stops_at(moment))
        } else {
            (0..from).rev().find(|&moment| stops_at(moment))
        }
    }
}
