//! Counts, rates and their uncertainty.

use std::collections::BTreeMap;
use std::fmt;

use super::Merge;

/// Standard errors either side of an estimate for 95% confidence.
const Z95: f64 = 1.96;

/// How many battles of a batch had some trait, and which was the first, so that it can be opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub battles: u64,
    /// An index into the batch.
    pub first: Option<u64>,
}

impl Count {
    /// Each thread notes its battles in rising order.
    #[inline]
    pub fn note(&mut self, index: u64) {
        self.battles += 1;
        self.first.get_or_insert(index);
    }

    pub fn plus(mut self, other: Self) -> Self {
        self.merge(other);
        self
    }
}

impl Merge for Count {
    fn merge(&mut self, other: Self) {
        self.battles += other.battles;
        self.first = self.first.into_iter().chain(other.first).min();
    }
}

impl Merge for u64 {
    fn merge(&mut self, other: Self) {
        *self += other;
    }
}

impl Merge for i64 {
    fn merge(&mut self, other: Self) {
        *self += other;
    }
}

/// Key by key.
impl<Key: Ord + Send, T: Merge> Merge for BTreeMap<Key, T> {
    fn merge(&mut self, other: Self) {
        for (key, counts) in other {
            self.entry(key).or_default().merge(counts);
        }
    }
}

impl<T: Merge, const N: usize> Merge for [T; N]
where
    Self: Default,
{
    fn merge(&mut self, other: Self) {
        for (own, other) in self.iter_mut().zip(other) {
            own.merge(other);
        }
    }
}

/// Position by position; the shorter one counts as padded with defaults.
impl<T: Merge> Merge for Vec<T> {
    fn merge(&mut self, other: Self) {
        self.resize_with(self.len().max(other.len()), T::default);
        for (own, other) in self.iter_mut().zip(other) {
            own.merge(other);
        }
    }
}

/// Battles by some small number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram(pub Vec<Count>);

impl Histogram {
    #[inline]
    pub fn note(&mut self, value: usize, index: u64) {
        if value >= self.0.len() {
            self.0.resize(value + 1, Count::default());
        }
        self.0[value].note(index);
    }

    /// The sum of the values of all battles.
    pub fn total(&self) -> u64 {
        (0..).zip(&self.0).map(|(value, count)| value * count.battles).sum()
    }

    pub fn mean(&self) -> f64 {
        let battles: u64 = self.0.iter().map(|count| count.battles).sum();
        self.total() as f64 / battles.max(1) as f64
    }
}

impl Merge for Histogram {
    fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rate {
    pub hits: u64,
    pub tries: u64,
}

impl Rate {
    pub fn share(self) -> f64 {
        self.hits as f64 / self.tries.max(1) as f64
    }

    /// Wilson's 95% interval, which stays honest near 0 and 1.
    pub fn interval(self) -> [f64; 2] {
        let share = self.share();
        let tries = self.tries.max(1) as f64;
        let pull = Z95 * Z95 / tries;
        let spread = Z95 * (share * (1.0 - share) / tries + pull / (4.0 * tries)).sqrt();
        [-spread, spread].map(|spread| ((share + pull / 2.0 + spread) / (1.0 + pull)).clamp(0.0, 1.0))
    }

    /// How far the interval reaches from the share, on its longer side.
    pub fn margin(self) -> f64 {
        let [low, high] = self.interval();
        (self.share() - low).max(high - self.share())
    }
}

/// `72.4% ±0.9`
impl fmt::Display for Rate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{:.1}% ±{:.1}", 100.0 * self.share(), 100.0 * self.margin()))
    }
}

/// Two programs on the same seeds. Only the seeds on which they differ say which is better.
///
/// The battles of one seed share their luck, so each seed counts as one observation however many it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paired {
    pub battles: u64,
    seeds: u64,
    /// The seeds on which the second program does better than the first.
    pub gained: Count,
    pub lost: Count,
    /// The sum of each seed's difference in half wins, and of its square.
    difference: i64,
    squares: u64,
}

impl Paired {
    /// For a seed with one battle, where only wins count.
    pub fn note(&mut self, index: u64, first_won: bool, second_won: bool) {
        self.note_seed(index, 1, 2 * (i64::from(second_won) - i64::from(first_won)));
    }

    /// `half_wins` is what the second program scores over the first in the seed's `battles`.
    pub fn note_seed(&mut self, index: u64, battles: u64, half_wins: i64) {
        self.battles += battles;
        self.seeds += 1;
        self.difference += half_wins;
        self.squares += half_wins.unsigned_abs().pow(2);
        match half_wins.signum() {
            1 => self.gained.note(index),
            -1 => self.lost.note(index),
            _ => {}
        }
    }

    fn as_share(self, half_wins: f64) -> f64 {
        half_wins / (2 * self.battles.max(1)) as f64
    }

    /// The change in the score, from −1 to 1.
    pub fn gain(self) -> f64 {
        self.as_share(self.difference as f64)
    }

    /// If neither program were better. It is the yardstick for noise, and is sound for few battles too.
    pub fn standard_error(self) -> f64 {
        self.as_share((self.squares as f64).sqrt())
    }

    /// Half the width of the gain's 95% interval.
    pub fn margin(self) -> f64 {
        let explained_by_the_mean = (self.difference as f64).powi(2) / self.seeds.max(1) as f64;
        Z95 * self.as_share((self.squares as f64 - explained_by_the_mean).max(0.0).sqrt())
    }

    pub fn is_beyond_noise(self) -> bool {
        self.gain().abs() > Z95 * self.standard_error()
    }
}

impl Merge for Paired {
    fn merge(&mut self, other: Self) {
        self.battles += other.battles;
        self.seeds += other.seeds;
        self.gained.merge(other.gained);
        self.lost.merge(other.lost);
        self.difference += other.difference;
        self.squares += other.squares;
    }
}
