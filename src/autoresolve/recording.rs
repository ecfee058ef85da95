//! A battle to step through. It keeps a state now and then, and plays any slice again on demand, so that
//! the longest battle of the most combatants still fits in memory.

use std::sync::Arc;

use super::fight::MAX_SLICES;
use super::{Debriefing, Firefight, FirefightState, Muster, Orders, Resolution, SliceEvent};
use crate::battle::Side;
use crate::jobs::Progress;
use crate::problem::Result;

const SLICES_A_CHECKPOINT: usize = 64;
/// A turn is one fighter in one slice.
const TURNS_IN_A_FRAME: usize = 20_000;

pub struct FirefightRecording {
    pub muster: Arc<Muster>,
    pub report: Debriefing,
    /// If not, it stops short of the end, and its report means nothing.
    pub is_whole: bool,
    /// Before the first slice, and after each.
    pub totals: Vec<SideTotals>,
    orders: Orders,
    checkpoints: Vec<FirefightState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideTotals {
    /// By side, of those on the field.
    pub life: [i32; 2],
    /// By side, in this slice.
    pub deaths: [i32; 2],
}

/// One slice. Slice 0 is the start, in which nothing happens.
pub struct Slice {
    pub before: FirefightState,
    pub events: Vec<SliceEvent>,
    pub after: FirefightState,
}

impl FirefightRecording {
    pub fn new(muster: Arc<Muster>, seed: u64, orders: Orders, progress: &Progress) -> Result<Self> {
        progress.expect(MAX_SLICES.into());
        let recording = Self::record(muster, seed, orders, |_| progress.advance(1).is_ok());
        progress.check()?;
        Ok(recording)
    }

    /// As much of the battle as a frame has time for, which is all of any but a vast one.
    pub fn opening(muster: Arc<Muster>, seed: u64, orders: Orders) -> Self {
        let most_slices = TURNS_IN_A_FRAME / muster.fighters.len().max(1);
        Self::record(muster, seed, orders, |slices| slices < most_slices)
    }

    /// `goes_on` is asked after each slice, with how many have been played.
    fn record(muster: Arc<Muster>, seed: u64, orders: Orders, goes_on: impl Fn(usize) -> bool) -> Self {
        let mut fight = Firefight::new(&muster, seed, &orders);
        let mut totals = vec![SideTotals::of(&fight, [0; 2])];
        let mut checkpoints = Vec::new();
        let ending = loop {
            if (fight.state.slice as usize).is_multiple_of(SLICES_A_CHECKPOINT) {
                checkpoints.push(fight.state.clone());
            }
            let mut deaths = [0; 2];
            let ending = fight.play_slice(&mut |event| {
                if let SliceEvent::Killed { who, .. } = event {
                    deaths[muster.fighters[who].side] += 1;
                }
            });
            totals.push(SideTotals::of(&fight, deaths));
            if ending.is_some() || !goes_on(fight.state.slice as usize) {
                break ending;
            }
        };
        let report = Debriefing::of(&muster, &fight.state, ending.unwrap_or(Resolution::Stalemate));
        Self { report, is_whole: ending.is_some(), muster, totals, orders, checkpoints }
    }

    pub fn last(&self) -> usize {
        self.totals.len() - 1
    }

    pub fn moment(&self, slice: usize) -> Slice {
        let slice = slice.min(self.last());
        let state = self.checkpoints[slice.saturating_sub(1) / SLICES_A_CHECKPOINT].clone();
        let mut fight = Firefight { muster: &self.muster, orders: &self.orders, state };
        for _ in fight.state.slice as usize + 1..slice {
            fight.play_slice(&mut |_| {});
        }
        let before = fight.state.clone();
        let mut events = Vec::new();
        if slice > 0 {
            fight.play_slice(&mut |event| events.push(event));
        }
        Slice { before, events, after: fight.state }
    }
}

impl SideTotals {
    fn of(fight: &Firefight, deaths: [i32; 2]) -> Self {
        let life = |side: Side| {
            let statuses = &fight.state.statuses[fight.muster.side(side)];
            statuses.iter().filter(|status| status.is_on_the_field()).map(|status| status.life).sum()
        };
        Self { life: Side::BOTH.map(life), deaths }
    }
}
