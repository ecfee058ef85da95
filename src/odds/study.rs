//! A batch that is watched: what each tile and each unit did over all its battles.

use std::cmp::Reverse;

use super::tiles::{TileCounter, spread_cut_offs};
use super::{Batch, Bouts, Count, FieldChange, FieldScore, Merge, Outcomes, Paired, TileCounts};
use crate::battle::{Event, Matchup, Nobody, Pricer, Side, Verdict, Watcher, Winner};
use crate::jobs::Progress;
use crate::problem::Result;
use crate::program::MAX_UNITS;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UnitCounts {
    /// The health that it took from enemies.
    pub damage: u64,
    pub deaths: Count,
    /// Its most damage in one battle, and the first battle with that much.
    best: Option<(u64, Reverse<u64>)>,
}

impl UnitCounts {
    pub fn best_battle(&self) -> Option<u64> {
        self.best.map(|(_, Reverse(index))| index)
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

struct BothSidesCounter<'a> {
    tiles: [TileCounter<'a>; 2],
    damage: [[u64; MAX_UNITS]; 2],
}

impl Watcher for BothSidesCounter<'_> {
    #[inline]
    fn event(&mut self, event: Event) {
        for counter in &mut self.tiles {
            counter.count(&event);
        }
        if let Event::Struck { side, unit, strike } = event {
            self.damage[side][usize::from(unit)] += strike.health_lost() as u64;
        }
    }
}

impl Watcher for TileCounter<'_> {
    #[inline]
    fn event(&mut self, event: Event) {
        self.count(&event);
    }
}

impl Study {
    /// With `earlier`, also plays that on the same seeds, to see what the change between them is worth to Blue.
    pub fn of(matchup: &Matchup, earlier: Option<&Matchup>, batch: Batch, progress: &Progress) -> Result<Self> {
        let pricers = || Ok((matchup.pricer()?, earlier.map(Matchup::pricer).transpose()?));
        let mut study = batch.run(progress, pricers, |(pricer, earlier_pricer), index, study: &mut Self| {
            let verdict = study.play(matchup, batch.seed(index), index, pricer)?;
            if let (Some(earlier), Some(pricer)) = (earlier, earlier_pricer) {
                let (before, _) = earlier.play(batch.seed(index), pricer, &mut Nobody)?;
                study.change.note(index, before.winner == Winner::Blue, verdict.winner == Winner::Blue);
            }
            Ok(())
        })?;
        for side in Side::BOTH {
            spread_cut_offs(&mut study.sites[side], matchup.script(side));
        }
        Ok(study)
    }

    fn play(&mut self, matchup: &Matchup, seed: u64, index: u64, pricer: &mut Pricer) -> Result<Verdict> {
        let [blue_sites, red_sites] = &mut self.sites;
        let tiles = [
            TileCounter::new(Side::Blue, matchup.script(Side::Blue), blue_sites),
            TileCounter::new(Side::Red, matchup.script(Side::Red), red_sites),
        ];
        let mut counter = BothSidesCounter { tiles, damage: Default::default() };
        let (verdict, state) = matchup.play(seed, pricer, &mut counter)?;
        self.outcomes.note(index, verdict);
        for side in Side::BOTH {
            for (counts, damage) in self.units[side].iter_mut().zip(counter.damage[side]) {
                counts.damage += damage;
                counts.best = counts.best.max(Some((damage, Reverse(index))));
            }
            let fallen = matchup.start().squads[side].alive.without(state.squads[side].alive);
            for unit in fallen.iter() {
                self.units[side][usize::from(unit)].deaths.note(index);
            }
        }
        Ok(verdict)
    }

    /// One for each site of the side's script, so that each call of a routine has its own.
    pub fn sites(&self, side: Side) -> &[TileCounts] {
        &self.sites[side]
    }

    /// In all its battles together.
    pub fn rounds(&self) -> u64 {
        self.outcomes.rounds.total()
    }
}

/// A batch against a whole field that is watched.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldStudy {
    pub score: FieldScore,
    /// The player's tiles, kept as Blue's whichever colour it played, and the battles' number and length.
    pub tiles: Study,
    /// Against the earlier program, where one was given.
    pub change: FieldChange,
}

impl Merge for FieldStudy {
    fn merge(&mut self, other: Self) {
        self.score.merge(other.score);
        self.tiles.merge(other.tiles);
        self.change.merge(other.change);
    }
}

impl FieldStudy {
    /// `earlier` is another program in the same field.
    pub fn of(bouts: &Bouts, earlier: Option<&Bouts>, batch: Batch, progress: &Progress) -> Result<Self> {
        let play = |pricer: &mut Pricer, index: u64, study: &mut Self| {
            let seed = batch.seed(index);
            let mut winners = Vec::new();
            for bout in bouts.on_seed(batch, index) {
                progress.check()?;
                let sites = &mut study.tiles.sites[Side::Blue];
                let mut counter = TileCounter::new(bout.side, bout.matchup.script(bout.side), sites);
                counter.names_enemies = false;
                let (verdict, _) = bout.matchup.play(seed, pricer, &mut counter)?;
                study.tiles.outcomes.note(index, verdict);
                study.score.note(bout, seed, verdict.winner);
                winners.push(verdict.winner);
            }
            if let Some(earlier) = earlier {
                let before = earlier.winners(batch, index, pricer, progress)?;
                study.change.note(bouts, batch, index, &before, &winners);
            }
            Ok(())
        };
        let mut study = bouts.contest.seeds(batch).run(progress, || bouts.pricer(), play)?;
        spread_cut_offs(&mut study.tiles.sites[Side::Blue], bouts.as_blue().script(Side::Blue));
        Ok(study)
    }
}
