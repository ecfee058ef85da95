//! What a player has done in one league.

use std::collections::{BTreeMap, BTreeSet};

use super::{Figures, League, LeagueResult, Measure, Medal};
use crate::battle::Army;
use crate::words::Keyword;

#[derive(Clone, Debug, PartialEq)]
pub struct WinningProgram {
    pub army: Army,
    pub figures: Figures,
    /// Whether the coach's edits had been applied on the way to it.
    pub coached: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LeagueProgress {
    /// By their place in the league, each beaten by some program at some time.
    pub beaten: BTreeSet<usize>,
    /// The best winning program by each measure. It is empty until the league is won.
    pub best: BTreeMap<Measure, WinningProgram>,
    /// Whether the coach's edits have been applied since the player last started a new program here.
    pub coached: bool,
}

/// What one result added to the progress.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gains {
    pub newly_beaten: Vec<usize>,
    pub is_first_win: bool,
    pub bettered: Vec<Measure>,
}

impl LeagueProgress {
    pub fn is_won(&self) -> bool {
        !self.best.is_empty()
    }

    pub fn medal(&self, league: &League, measure: Measure) -> Option<Medal> {
        let best = self.best.get(&measure)?;
        Some(league.medals.medal(measure, best.figures.of(measure)))
    }

    /// Whether `army` is kept here as a winner that the coach had a hand in.
    pub fn keeps_as_coached(&self, army: &Army) -> bool {
        self.best.values().any(|best| best.coached && best.army.program == army.program)
    }

    pub fn note(&mut self, result: &LeagueResult) -> Gains {
        let mut gains = Gains::default();
        for (opponent, record) in result.score.opponents.iter().enumerate() {
            if record.is_winning() && self.beaten.insert(opponent) {
                gains.newly_beaten.push(opponent);
            }
        }
        if !result.is_won() {
            return gains;
        }
        gains.is_first_win = !self.is_won();
        let winner = WinningProgram {
            // Kept in place, as its file may change.
            army: Army { path: None, ..result.player.clone() },
            figures: result.figures,
            coached: self.coached || self.keeps_as_coached(&result.player),
        };
        for &measure in Measure::ALL {
            if self.offer(measure, &winner) {
                gains.bettered.push(measure);
            }
        }
        gains
    }

    /// Takes in what another window has achieved.
    pub fn merge(&mut self, other: &Self) {
        self.beaten.extend(&other.beaten);
        for (&measure, winner) in &other.best {
            self.offer(measure, winner);
        }
    }

    /// Keeps `winner` if it is better, or as good without the coach. Gives whether it did.
    fn offer(&mut self, measure: Measure, winner: &WinningProgram) -> bool {
        let is_better = self.best.get(&measure).is_none_or(|held| {
            let by_figure = measure.compare(winner.figures.of(measure), held.figures.of(measure));
            by_figure.then(held.coached.cmp(&winner.coached)).is_gt()
        });
        if is_better {
            self.best.insert(measure, winner.clone());
        }
        is_better
    }
}
