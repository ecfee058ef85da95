//! A batch that is watched: what each tile and each unit did over all its battles.

use std::collections::{BTreeMap, HashMap};

use super::{Batch, Count, Merge, Outcomes, Paired};
use crate::battle::{Event, Matchup, Nobody, Outcome, Side, Site, Watcher, Winner};
use crate::debugger::Reason;
use crate::jobs::Progress;
use crate::problem::Result;
use crate::program::{Arm, MAX_UNITS, TileId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileCounts {
    pub plays: u64,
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
        self.reasons
            .iter()
            .max_by_key(|(_, count)| **count)
            .map(|(&(unit, reason), &count)| (unit, reason, count as f64 / self.plays as f64))
    }
}

impl Merge for TileCounts {
    fn merge(&mut self, other: Self) {
        self.plays += other.plays;
        self.outcomes.merge(other.outcomes);
        self.arms.merge(other.arms);
        other.reasons.into_iter().for_each(|(reason, count)| *self.reasons.entry(reason).or_default() += count);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UnitCounts {
    /// The health that it took from enemies.
    pub damage: u64,
    pub deaths: Count,
    /// Its most damage in one battle, and the first battle with that much.
    best: Option<(u64, std::cmp::Reverse<u64>)>,
}

impl UnitCounts {
    pub fn best_battle(&self) -> Option<u64> {
        self.best.map(|(_, index)| index.0)
    }
}

impl Merge for UnitCounts {
    fn merge(&mut self, other: Self) {
        self.damage += other.damage;
        self.deaths.merge(other.deaths);
        self.best = self.best.max(other.best);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Study {
    pub outcomes: Outcomes,
    pub units: [[UnitCounts; MAX_UNITS]; 2],
    /// Against the earlier battle, where one was given.
    pub change: Paired,
    sites: [Vec<TileCounts>; 2],
}

impl Merge for Study {
    fn merge(&mut self, other: Self) {
        self.outcomes.merge(other.outcomes);
        self.units.merge(other.units);
        self.change.merge(other.change);
        self.sites.merge(other.sites);
    }
}

struct Counter<'a> {
    sites: &'a mut [Vec<TileCounts>; 2],
    damage: [[u64; MAX_UNITS]; 2],
    /// Those of the beat being played.
    reasons: [[Option<Reason>; MAX_UNITS]; 2],
}

impl Counter<'_> {
    fn play(&mut self, side: Side, site: Site) -> &mut TileCounts {
        let counts = &mut self.sites[side][usize::from(site.0)];
        counts.plays += 1;
        counts
    }
}

impl Watcher for Counter<'_> {
    #[inline]
    fn event(&mut self, event: Event) {
        match event {
            Event::Called { side, site } | Event::Returned { side, site } | Event::Changed { side, site, .. } => {
                self.play(side, site);
            }
            Event::Tested { side, site, value } => self.play(side, site).arms[Arm::taken(value) as usize] += 1,
            Event::LeftOut { side, unit, why } | Event::Stopped { side, unit, why } => {
                self.reasons[side][usize::from(unit)] = Some(Reason::Excused(why))
            }
            Event::Finished { side, unit, failure, .. } => {
                self.reasons[side][usize::from(unit)] = failure.map(Reason::Failed)
            }
            Event::Struck { side, unit, strike } => self.damage[side][usize::from(unit)] += strike.health_lost() as u64,
            Event::Played { side, site, outcome } => {
                let reasons = std::mem::take(&mut self.reasons[side]);
                let counts = self.play(side, site);
                counts.outcomes[outcome as usize] += 1;
                for (unit, reason) in (0..).zip(reasons).filter(|_| outcome != Outcome::Success) {
                    reason.into_iter().for_each(|reason| *counts.reasons.entry((unit, reason)).or_default() += 1);
                }
            }
            _ => {}
        }
    }
}

impl Study {
    /// With `earlier`, also plays that on the same seeds, to see what the change between them is worth to Blue.
    pub fn of(matchup: &Matchup, earlier: Option<&Matchup>, batch: Batch, progress: &Progress) -> Result<Self> {
        let pricers = || Ok((matchup.pricer()?, earlier.map(Matchup::pricer).transpose()?));
        batch.run(progress, pricers, |(pricer, earlier_pricer), index, study: &mut Self| {
            for side in Side::BOTH {
                study.sites[side].resize_with(matchup.script(side).sites().len(), TileCounts::default);
            }
            let mut counter =
                Counter { sites: &mut study.sites, damage: Default::default(), reasons: Default::default() };
            let (verdict, state) = matchup.play(batch.seed(index), pricer, &mut counter)?;
            study.outcomes.note(index, verdict);
            for side in Side::BOTH {
                for (counts, damage) in study.units[side].iter_mut().zip(counter.damage[side]) {
                    counts.damage += damage;
                    counts.best = counts.best.max(Some((damage, std::cmp::Reverse(index))));
                }
                let fallen = matchup.start().squads[side].alive.without(state.squads[side].alive);
                fallen.iter().for_each(|unit| study.units[side][usize::from(unit)].deaths.note(index));
            }
            if let Some((earlier, pricer)) = earlier.zip(earlier_pricer.as_mut()) {
                let before = earlier.play(batch.seed(index), pricer, &mut Nobody)?.0;
                study.change.note(index, before.winner == Winner::Blue, verdict.winner == Winner::Blue);
            }
            Ok(())
        })
    }

    /// Each tile that the side's command can reach, summed over the calls that reach it.
    pub fn tiles(&self, matchup: &Matchup, side: Side) -> HashMap<TileId, TileCounts> {
        let (script, mut tiles) = (matchup.script(side), HashMap::<TileId, TileCounts>::new());
        script
            .sites()
            .zip(&self.sites[side])
            .for_each(|(site, counts)| tiles.entry(script.tile(site)).or_default().merge(counts.clone()));
        tiles
    }
}
