//! What each tile of one side's command does over many battles.

use std::collections::BTreeMap;

use super::Merge;
use crate::battle::{Event, Failure, Outcome, Script, Side, Site};
use crate::debugger::Reason;
use crate::program::{Arm, MAX_UNITS};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileCounts {
    pub plays: u64,
    /// The rounds whose beats ran out on the way to this tile.
    pub cut_off: u64,
    /// Those of them in which it would have been the next timed tile.
    first_cut_off: u64,
    outcomes: [u64; 3],
    arms: [u64; 2],
    /// Why members did not succeed, in the plays that failed or passed.
    reasons: BTreeMap<(u8, Reason), u64>,
}

impl TileCounts {
    pub fn share(&self, outcome: Outcome) -> f64 {
        self.outcomes[outcome as usize] as f64 / self.plays.max(1) as f64
    }

    pub fn arm_share(&self, arm: Arm) -> f64 {
        self.arms[arm as usize] as f64 / self.plays.max(1) as f64
    }

    /// The unit, its reason, and the share of plays that it came up in.
    pub fn commonest_reason(&self) -> Option<(u8, Reason, f64)> {
        let (&(unit, reason), &count) = self.reasons.iter().max_by_key(|(_, count)| **count)?;
        Some((unit, reason, count as f64 / self.plays as f64))
    }
}

impl Merge for TileCounts {
    fn merge(&mut self, other: Self) {
        self.plays += other.plays;
        self.cut_off += other.cut_off;
        self.first_cut_off += other.first_cut_off;
        self.outcomes.merge(other.outcomes);
        self.arms.merge(other.arms);
        Merge::merge(&mut self.reasons, other.reasons);
    }
}

/// Once a batch is over: a round that was cut off at one site was cut off from all that follow it too.
pub(super) fn spread_cut_offs(sites: &mut [TileCounts], script: &Script) {
    for index in 0..sites.len() {
        let rounds = sites[index].first_cut_off;
        if rounds > 0 {
            for later in script.reachable_from(Site(index as u16)) {
                sites[usize::from(later.0)].cut_off += rounds;
            }
        }
    }
}

/// Counts one side's tiles through one battle.
pub(super) struct TileCounter<'a> {
    side: Side,
    sites: &'a mut [TileCounts],
    /// Those of the beat being played.
    reasons: [Option<Reason>; MAX_UNITS],
    /// Counts that are pooled over several opponents cannot say which enemy stood in the way.
    pub names_enemies: bool,
}

impl<'a> TileCounter<'a> {
    pub fn new(side: Side, script: &Script, sites: &'a mut Vec<TileCounts>) -> Self {
        sites.resize_with(script.sites().len(), TileCounts::default);
        Self { side, sites, reasons: Default::default(), names_enemies: true }
    }

    fn play(&mut self, site: Site) -> &mut TileCounts {
        let counts = &mut self.sites[usize::from(site.0)];
        counts.plays += 1;
        counts
    }

    #[inline]
    pub fn count(&mut self, event: &Event) {
        match *event {
            Event::Called { side, site } | Event::Changed { side, site, .. } | Event::Returned { side, site }
                if side == self.side =>
            {
                self.play(site);
            }
            Event::Tested { side, site, value } if side == self.side => {
                self.play(site).arms[Arm::taken(value) as usize] += 1;
            }
            Event::OutOfBeats { side, site } if side == self.side => self.sites[usize::from(site.0)].first_cut_off += 1,
            Event::LeftOut { side, unit, why } | Event::Stopped { side, unit, why } if side == self.side => {
                self.reasons[usize::from(unit)] = Some(Reason::Excused(why));
            }
            Event::Finished { side, unit, failure, .. } if side == self.side => {
                self.reasons[usize::from(unit)] = failure.map(|failure| Reason::Failed(self.as_counted(failure)));
            }
            Event::Played { side, site, outcome } if side == self.side => self.conclude(site, outcome),
            _ => {}
        }
    }

    fn as_counted(&self, failure: Failure) -> Failure {
        match failure {
            Failure::RanInto { .. } if !self.names_enemies => Failure::RanInto { enemy: Reason::SOME_ENEMY },
            Failure::ShovedOffGrid { .. } if !self.names_enemies => {
                Failure::ShovedOffGrid { enemy: Reason::SOME_ENEMY }
            }
            failure => failure,
        }
    }

    fn conclude(&mut self, site: Site, outcome: Outcome) {
        let reasons = std::mem::take(&mut self.reasons);
        let counts = self.play(site);
        counts.outcomes[outcome as usize] += 1;
        if outcome == Outcome::Success {
            return;
        }
        for (unit, reason) in (0..).zip(reasons) {
            let Some(reason) = reason else { continue };
            // A fail is explained by those who tried, and not by those who were left out.
            if outcome == Outcome::Pass || matches!(reason, Reason::Failed(_)) {
                *counts.reasons.entry((unit, reason)).or_default() += 1;
            }
        }
    }
}
