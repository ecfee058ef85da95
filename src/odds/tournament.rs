//! A round robin, in which every entrant attacks every other.

use super::field::compile_checked;
use super::{Batch, Merge, Rate, WinRecord};
use crate::battle::{Army, Battle, Matchup, Nobody, Pricer, Winner};
use crate::jobs::Progress;
use crate::problem::{Error, ProblemKind, Result};
use crate::words::grouped;

/// The table grows with the square of this: at the limit it takes 600 MB once it is full.
const MOST_ENTRANTS: usize = 5000;
const MOST_BATTLES: u64 = u32::MAX as u64;

#[derive(Clone, Debug)]
pub struct Tournament {
    pub entrants: Vec<Army>,
    terms: Battle,
    batch: Batch,
    /// A row for each attacker, with a cell for each other entrant.
    rows: Vec<Vec<PairingCounts>>,
}

/// By winner. It is kept small, as 2,000 entrants have four million.
#[derive(Clone, Copy, Debug)]
struct PairingCounts {
    battles: [u32; 3],
    /// The index of the first such battle, where there is one.
    first: [u32; 3],
}

impl Default for PairingCounts {
    fn default() -> Self {
        Self { battles: [0; 3], first: [u32::MAX; 3] }
    }
}

impl PairingCounts {
    fn note(&mut self, winner: Winner, index: u32) {
        self.battles[winner as usize] += 1;
        self.first[winner as usize] = self.first[winner as usize].min(index);
    }
}

impl Merge for PairingCounts {
    fn merge(&mut self, other: Self) {
        for winner in 0..3 {
            self.battles[winner] += other.battles[winner];
            self.first[winner] = self.first[winner].min(other.first[winner]);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub entrant: usize,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Standing {
    pub fn rate(&self) -> Rate {
        Rate { hits: self.wins, tries: self.wins + self.draws + self.losses }
    }
}

/// What one thread keeps from battle to battle.
struct RowTools {
    pricer: Pricer,
    /// The cell that it played last, compiled.
    latest: Option<(usize, Matchup)>,
}

impl Tournament {
    /// `terms` gives the rulebook, the flank, the rounds and the rolls. A squad over the budget is refused.
    pub fn play(entrants: Vec<Army>, terms: &Battle, batch: Batch, progress: &Progress) -> Result<Self> {
        if entrants.len() > MOST_ENTRANTS || batch.battles > MOST_BATTLES {
            let limits = format!("{} programs and {} battles", grouped(MOST_ENTRANTS as u64), grouped(MOST_BATTLES));
            return Err(Error::of(
                ProblemKind::OverLimit,
                format!("a tournament has at most {limits} for each attack"),
            ));
        }
        let mut tournament = Self { entrants, terms: terms.clone(), batch, rows: Vec::new() };
        tournament.check(progress)?;
        let count = tournament.entrants.len();
        progress.expect(batch.battles.saturating_mul((count * count.saturating_sub(1)) as u64));
        for attacker in 0..count {
            tournament.rows.push(tournament.play_row(attacker, progress)?);
        }
        Ok(tournament)
    }

    /// Each entrant is checked before any is played.
    fn check(&self, progress: &Progress) -> Result<()> {
        for army in &self.entrants {
            if let Some(excess) = army.program.over_budget(self.terms.rules()) {
                return Err(Error::new(format!("{} cannot enter a tournament: {excess}", army.name())));
            }
        }
        for first in (0..self.entrants.len()).step_by(2) {
            progress.check()?;
            Error::unless_clean(self.battle(first, (first + 1) % self.entrants.len()).problems())?;
        }
        Ok(())
    }

    fn play_row(&self, attacker: usize, progress: &Progress) -> Result<Vec<PairingCounts>> {
        let cells = self.entrants.len() - 1;
        let tools = || Ok(RowTools { pricer: Pricer::new(self.terms.rules())?, latest: None });
        self.batch.run_for_each(cells, progress, tools, |tools, cell, index, row: &mut Vec<PairingCounts>| {
            let (_, matchup) = match &mut tools.latest {
                Some(latest) if latest.0 == cell => latest,
                latest => {
                    let defender = cell + usize::from(cell >= attacker);
                    latest.insert((cell, compile_checked(&self.battle(attacker, defender))?))
                }
            };
            let (verdict, _) = matchup.play(self.batch.seed(index), &mut tools.pricer, &mut Nobody)?;
            row.resize(cells, PairingCounts::default());
            row[cell].note(verdict.winner, index as u32);
            Ok(())
        })
    }

    pub fn battle(&self, attacker: usize, defender: usize) -> Battle {
        Battle { armies: [attacker, defender].map(|entrant| self.entrants[entrant].clone()), ..self.terms.clone() }
    }

    /// The attacker's results. `None` where the two are one entrant.
    pub fn record(&self, attacker: usize, defender: usize) -> Option<WinRecord> {
        if attacker == defender {
            return None;
        }
        let counts = self.rows[attacker].get(defender - usize::from(defender > attacker))?;
        let battles = |winner: Winner| u64::from(counts.battles[winner as usize]);
        let seed =
            |winner: Winner| (battles(winner) > 0).then(|| self.batch.seed(counts.first[winner as usize].into()));
        Some(WinRecord {
            wins: battles(Winner::Blue),
            draws: battles(Winner::Draw),
            losses: battles(Winner::Red),
            won_seed: seed(Winner::Blue),
            drawn_seed: seed(Winner::Draw),
            lost_seed: seed(Winner::Red),
        })
    }

    /// Each attacker and defender, with the attacker's results.
    pub fn pairings(&self) -> impl Iterator<Item = (usize, usize, WinRecord)> {
        let count = self.entrants.len();
        let pairs = (0..count).flat_map(move |attacker| (0..count).map(move |defender| (attacker, defender)));
        pairs.filter_map(|(attacker, defender)| Some((attacker, defender, self.record(attacker, defender)?)))
    }

    /// Best first: a win counts 2 and a draw 1.
    pub fn standings(&self) -> Vec<Standing> {
        let mut standings: Vec<Standing> =
            (0..self.entrants.len()).map(|entrant| Standing { entrant, ..Standing::default() }).collect();
        for (attacker, defender, record) in self.pairings() {
            standings[attacker].wins += record.wins;
            standings[attacker].draws += record.draws;
            standings[attacker].losses += record.losses;
            standings[defender].wins += record.losses;
            standings[defender].draws += record.draws;
            standings[defender].losses += record.wins;
        }
        standings.sort_by_key(|standing| std::cmp::Reverse(2 * standing.wins + standing.draws));
        standings
    }
}
