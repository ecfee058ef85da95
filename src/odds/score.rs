//! How a program does against a field.

use super::{Bout, Merge, Rate};
use crate::battle::{Side, Winner};

/// The player's results against one opponent, or against several together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WinRecord {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The lowest seeds that end so with the player as Blue, which is how the Workshop shows a battle.
    pub won_seed: Option<u64>,
    pub drawn_seed: Option<u64>,
    pub lost_seed: Option<u64>,
}

fn lowest(one: Option<u64>, other: Option<u64>) -> Option<u64> {
    one.into_iter().chain(other).min()
}

impl WinRecord {
    pub fn battles(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Wins plus half the draws, from 0 to 1.
    pub fn score(&self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.battles().max(1) as f64
    }

    /// Whether the score is over a half.
    pub fn is_winning(&self) -> bool {
        self.wins > self.losses
    }

    pub fn win_rate(&self) -> Rate {
        Rate { hits: self.wins, tries: self.battles() }
    }

    /// The seed of a loss, or failing that of a draw or a win.
    pub fn worst_seed(&self) -> Option<u64> {
        self.lost_seed.or(self.drawn_seed).or(self.won_seed)
    }

    pub fn best_seed(&self) -> Option<u64> {
        self.won_seed.or(self.drawn_seed).or(self.lost_seed)
    }

    pub fn note(&mut self, side: Side, seed: u64, winner: Winner) {
        let (count, example) = match winner {
            Winner::Draw => (&mut self.draws, &mut self.drawn_seed),
            _ if winner == side.into() => (&mut self.wins, &mut self.won_seed),
            _ => (&mut self.losses, &mut self.lost_seed),
        };
        *count += 1;
        if side == Side::Blue {
            *example = lowest(*example, Some(seed));
        }
    }
}

impl Merge for WinRecord {
    fn merge(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.won_seed = lowest(self.won_seed, other.won_seed);
        self.drawn_seed = lowest(self.drawn_seed, other.drawn_seed);
        self.lost_seed = lowest(self.lost_seed, other.lost_seed);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldScore {
    /// In the order of the field.
    pub opponents: Vec<WinRecord>,
}

impl FieldScore {
    pub fn note(&mut self, bout: &Bout, seed: u64, winner: Winner) {
        if self.opponents.len() <= bout.opponent {
            self.opponents.resize(bout.opponent + 1, WinRecord::default());
        }
        self.opponents[bout.opponent].note(bout.side, seed, winner);
    }

    pub fn total(&self) -> WinRecord {
        let mut total = WinRecord::default();
        for &record in &self.opponents {
            total.merge(record);
        }
        total
    }

    /// The mean of the scores against each opponent.
    pub fn score(&self) -> f64 {
        self.total().score()
    }

    /// The opponent that the player does worst against, and the first of several.
    pub fn hardest(&self) -> Option<usize> {
        let records = self.opponents.iter().enumerate();
        records.min_by(|(_, one), (_, other)| one.score().total_cmp(&other.score())).map(|(opponent, _)| opponent)
    }

    /// How many opponents the player scores over a half against.
    pub fn beaten(&self) -> usize {
        self.opponents.iter().filter(|record| record.is_winning()).count()
    }
}

impl Merge for FieldScore {
    fn merge(&mut self, other: Self) {
        self.opponents.merge(other.opponents);
    }
}
