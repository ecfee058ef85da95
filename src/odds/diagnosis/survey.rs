//! The first look at a program's battles: the averages that each loss is then measured against.

use std::collections::BTreeMap;

use super::log::BattleLog;
use crate::battle::{Pricer, Winner};
use crate::jobs::Progress;
use crate::odds::{Batch, Bout, Bouts, Merge};
use crate::problem::Result;
use crate::program::MAX_UNITS;

/// A drift counts as bad when it is this many standard errors below the rest. Five drifts are tested.
const STANDARD_ERRORS: f64 = 3.0;
/// It must also cost this share of what a good beat deals, in each round.
const LEAST_SHORTFALL: f64 = 0.2;
/// A unit that acts in a smaller share of the battles than this is idle.
const IDLE_SHARE: f64 = 0.1;

/// Both sides' health round by round, over the battles with one result.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HealthCurves {
    pub battles: u64,
    /// Sums of thousandths, from before the first round. A battle that has ended keeps its last figures.
    player: Vec<u64>,
    enemy: Vec<u64>,
    /// The most rounds that one of the battles took.
    pub longest: usize,
}

impl HealthCurves {
    fn note(&mut self, log: &BattleLog, bout: &Bout) {
        let points = bout.matchup.battle().rounds as usize + 1;
        self.battles += 1;
        self.longest = self.longest.max(log.rounds.len());
        for (sums, side) in [(&mut self.player, bout.side), (&mut self.enemy, bout.side.other())] {
            sums.resize(points, 0);
            for (round, sum) in sums.iter_mut().enumerate() {
                *sum += log.health_after(round, side, &bout.matchup);
            }
        }
    }

    /// The mean share of its health that the player has left after each round, from round 0.
    pub fn player(&self) -> Vec<f64> {
        self.shares(&self.player)
    }

    pub fn enemy(&self) -> Vec<f64> {
        self.shares(&self.enemy)
    }

    fn shares(&self, sums: &[u64]) -> Vec<f64> {
        sums.iter().map(|&sum| sum as f64 / 1000.0 / self.battles as f64).collect()
    }
}

impl Merge for HealthCurves {
    fn merge(&mut self, other: Self) {
        self.battles += other.battles;
        self.player.merge(other.player);
        self.enemy.merge(other.enemy);
        self.longest = self.longest.max(other.longest);
    }
}

/// The damage both ways in some rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DamageTrade {
    pub rounds: i64,
    dealt: i64,
    taken: i64,
    /// Of each round's balance.
    squares: i64,
}

impl DamageTrade {
    /// In one round, on average.
    pub fn dealt(&self) -> f64 {
        self.dealt as f64 / self.rounds.max(1) as f64
    }

    pub fn taken(&self) -> f64 {
        self.taken as f64 / self.rounds.max(1) as f64
    }

    pub fn balance(&self) -> f64 {
        self.dealt() - self.taken()
    }

    fn variance(&self) -> f64 {
        self.squares as f64 / self.rounds.max(1) as f64 - self.balance().powi(2)
    }
}

impl Merge for DamageTrade {
    fn merge(&mut self, other: Self) {
        self.rounds += other.rounds;
        self.dealt += other.dealt;
        self.taken += other.taken;
        self.squares += other.squares;
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Survey {
    pub battles: u64,
    successes: i64,
    /// For each of the player's units, the battles in which it tried anything.
    pub active_battles: [u64; MAX_UNITS],
    pub by_drift: BTreeMap<i8, DamageTrade>,
    pub wins: HealthCurves,
    pub losses: HealthCurves,
}

impl Survey {
    pub fn of(bouts: &Bouts, batch: Batch, progress: &Progress) -> Result<Self> {
        let play = |pricer: &mut Pricer, index: u64, survey: &mut Self| {
            for bout in bouts.on_seed(batch, index) {
                progress.check()?;
                let (verdict, log) = BattleLog::of(bout, batch.seed(index), pricer)?;
                survey.note(bout, verdict.winner, &log);
            }
            Ok(())
        };
        bouts.contest.seeds(batch).run(progress, || bouts.pricer(), play)
    }

    fn note(&mut self, bout: &Bout, winner: Winner, log: &BattleLog) {
        self.battles += 1;
        self.successes += log.successes;
        for unit in log.acted.iter() {
            self.active_battles[usize::from(unit)] += 1;
        }
        for round in &log.rounds {
            let squares = (round.dealt - round.taken).pow(2);
            let trade = DamageTrade { rounds: 1, dealt: round.dealt, taken: round.taken, squares };
            self.by_drift.entry(round.drift).or_default().merge(trade);
        }
        if winner == bout.side.into() {
            self.wins.note(log, bout);
        } else if winner != Winner::Draw {
            self.losses.note(log, bout);
        }
    }

    pub fn all_rounds(&self) -> DamageTrade {
        let mut all = DamageTrade::default();
        for &trade in self.by_drift.values() {
            all.merge(trade);
        }
        all
    }

    /// The damage of an order that succeeds, or the enemy's in a round for a program that deals next to none.
    pub fn worth_of_a_beat(&self) -> f64 {
        let all = self.all_rounds();
        let own = all.dealt as f64 / self.successes.max(1) as f64;
        if own >= 1.0 { own } else { all.taken().max(1.0) }
    }

    pub fn is_idle(&self, unit: usize) -> bool {
        (self.active_battles[unit] as f64) < IDLE_SHARE * self.battles as f64
    }

    /// Each drift that is clearly worse than the average, with the health that it costs in a round.
    pub fn bad_drifts(&self, bouts_of_a_seed: usize) -> BTreeMap<i8, f64> {
        let all = self.all_rounds();
        let mut bad = BTreeMap::new();
        for (&drift, trade) in &self.by_drift {
            let shortfall = all.balance() - trade.balance();
            // The bouts of one seed have the same drifts, so they are not counted as separate evidence.
            let evidence = trade.rounds as f64 / bouts_of_a_seed as f64;
            let noise = STANDARD_ERRORS * (all.variance() / evidence).sqrt();
            if shortfall > noise.max(LEAST_SHORTFALL * self.worth_of_a_beat()) {
                bad.insert(drift, shortfall);
            }
        }
        bad
    }
}

impl Merge for Survey {
    fn merge(&mut self, other: Self) {
        self.battles += other.battles;
        self.successes += other.successes;
        self.active_battles.merge(other.active_battles);
        Merge::merge(&mut self.by_drift, other.by_drift);
        self.wins.merge(other.wins);
        self.losses.merge(other.losses);
    }
}
