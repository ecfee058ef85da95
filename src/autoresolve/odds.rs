//! How a batch of auto-resolved battles ends.

use super::{Fate, Firefight, FirefightState, Muster, Orders, Resolution};
use crate::battle::Side;
use crate::jobs::Progress;
use crate::odds::{Batch, Count, Histogram, Merge, Rate};
use crate::problem::Result;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RosterOdds {
    pub battles: u64,
    endings: [Count; 6],
    /// Battles that every escort lived through, and the victories among them.
    pub escorts_live: Count,
    pub escorted_victories: Count,
    pub slices: Histogram,
    /// By side.
    pub attacks: [u64; 2],
    hits: [u64; 2],
    /// By side: battles by how many died in them.
    pub losses: [Histogram; 2],
}

impl RosterOdds {
    /// The caller announces the work to `progress`, and only cancelling it makes this fail.
    pub fn count(muster: &Muster, orders: &Orders, batch: Batch, progress: &Progress) -> Result<Self> {
        batch.run(
            progress,
            || Ok(()),
            |(), index, odds: &mut Self| {
                let mut fight = Firefight::new(muster, batch.seed(index), orders);
                let ending = fight.finish(&mut |_| {});
                odds.note(index, muster, &fight.state, ending);
                Ok(())
            },
        )
    }

    fn note(&mut self, index: u64, muster: &Muster, state: &FirefightState, ending: Resolution) {
        self.battles += 1;
        self.endings[ending as usize].note(index);
        self.slices.note(state.slice as usize, index);
        let lives = |who: usize| Fate::of(&muster.fighters[who], &state.statuses[who], ending) != Fate::Dead;
        if muster.escorts().all(lives) {
            self.escorts_live.note(index);
            if ending == Resolution::Victory {
                self.escorted_victories.note(index);
            }
        }
        for side in Side::BOTH {
            let mut losses = 0;
            for (fighter, status) in muster.side(side).map(|who| (&muster.fighters[who], &state.statuses[who])) {
                self.attacks[side] += status.record.attacks as u64;
                self.hits[side] += status.record.hits as u64;
                losses += usize::from(fighter.line.soldier.life > 0 && Fate::of(fighter, status, ending) == Fate::Dead);
            }
            self.losses[side].note(losses, index);
        }
    }

    pub fn ended(&self, ending: Resolution) -> Count {
        self.endings[ending as usize]
    }

    pub fn rate(&self, ending: Resolution) -> Rate {
        Rate { hits: self.ended(ending).battles, tries: self.battles }
    }

    pub fn accuracy(&self, side: Side) -> Rate {
        Rate { hits: self.hits[side], tries: self.attacks[side] }
    }
}

impl Merge for RosterOdds {
    fn merge(&mut self, other: Self) {
        self.battles += other.battles;
        self.endings.merge(other.endings);
        self.escorts_live.merge(other.escorts_live);
        self.escorted_victories.merge(other.escorted_victories);
        self.slices.merge(other.slices);
        self.attacks.merge(other.attacks);
        self.hits.merge(other.hits);
        self.losses.merge(other.losses);
    }
}
