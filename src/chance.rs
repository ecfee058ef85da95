//! The one source of chance. A seed gives the same draws on every platform and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Any 64-bit number, to seed something else.
    #[inline]
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Ranges and shuffles are drawn here, since those of `rand` may change between its versions.
    /// The bias of scaling one draw is below `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// Both ends are included.
    #[inline]
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low.wrapping_add(self.below(high.abs_diff(low).saturating_add(1)) as i64)
    }

    #[inline]
    pub fn percent(&mut self, chance: i32) -> bool {
        (self.below(100) as i32) < chance
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Worked out apart from `rand`, from the published SplitMix64 and xoshiro256++.
    #[test]
    fn the_stream_is_pinned() {
        let mut dice = Dice::new(1);
        assert_eq!(dice.seed(), 14_971_601_782_005_023_387);
        assert_eq!([(); 5].map(|()| dice.between(1, 100)), [75, 11, 75, 19, 60]);
    }

    #[test]
    fn a_range_reaches_both_ends_and_nothing_else() {
        let mut dice = Dice::new(7);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| dice.between(-2, 2)).collect();
        assert_eq!(Vec::from_iter(seen), [-2, -1, 0, 1, 2]);
    }
}
