//! Sets of units as bits.

use std::ops::{BitAnd, BitOr};

/// Some of a squad's units, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct UnitSet(u32);

impl UnitSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);

    #[inline]
    pub fn only(unit: u8) -> Self {
        Self(1 << unit)
    }

    #[inline]
    pub fn has(self, unit: u8) -> bool {
        self.0 >> unit & 1 != 0
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline]
    pub fn add(&mut self, unit: u8) {
        self.0 |= 1 << unit;
    }

    #[inline]
    pub fn remove(&mut self, unit: u8) {
        self.0 &= !(1 << unit);
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> {
        bits(self.0).map(|unit| unit as u8)
    }
}

impl BitAnd for UnitSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for UnitSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<u8> for UnitSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u8>>(units: I) -> Self {
        Self(units.into_iter().fold(0, |all, unit| all | 1 << unit))
    }
}

/// The places of the set bits, lowest first.
#[inline]
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(lowest)
    })
}
