//! A battle to step through. It keeps a state now and then, and plays any slice again on demand, so that
//! the longest battle of the most combatants still fits in memory.

use std::sync::Arc;

use super::{Debriefing, Firefight, FirefightState, Muster, Orders, SliceEvent};
use crate::battle::Side;

const SLICES_A_CHECKPOINT: usize = 64;

pub struct FirefightRecording {
    pub muster: Arc<Muster>,
    pub report: Debriefing,
    /// Before the first slice, and after each.
    pub tides: Vec<SideTotals>,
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
    pub fn new(muster: Arc<Muster>, seed: u64, orders: Orders) -> Self {
        let mut fight = Firefight::new(&muster, seed, &orders);
        let (mut tides, mut checkpoints) = (vec![SideTotals::of(&fight, [0; 2])], Vec::new());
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
            tides.push(SideTotals::of(&fight, deaths));
            if let Some(ending) = ending {
                break ending;
            }
        };
        Self { report: Debriefing::of(&muster, &fight.state, ending), muster, tides, orders, checkpoints }
    }

    pub fn last(&self) -> usize {
        self.tides.len() - 1
    }

    pub fn moment(&self, slice: usize) -> Slice {
        let slice = slice.min(self.last());
        let state = self.checkpoints[slice.saturating_sub(1) / SLICES_A_CHECKPOINT].clone();
        let mut fight = Firefight { muster: &self.muster, orders: &self.orders, state };
        for _ in fight.state.slice as usize + 1..slice {
            fight.play_slice(&mut |_| {});
        }
        let (before, mut events) = (fight.state.clone(), Vec::new());
        if slice > 0 {
            fight.play_slice(&mut |event| events.push(event));
        }
        Slice { before, events, after: fight.state }
    }
}

impl SideTotals {
    fn of(fight: &Firefight, deaths: [i32; 2]) -> Self {
        let life = |side: Side| {
            let standings = &fight.state.standings[fight.muster.side(side)];
            standings.iter().filter(|standing| standing.is_on_the_field()).map(|standing| standing.life).sum()
        };
        Self { life: Side::BOTH.map(life), deaths }
    }
}
