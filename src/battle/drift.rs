//! How far the two grids stand apart in each round, and which lanes then face each other.

use super::Battle;
use crate::chance::Dice;

/// Sets each round's drift apart from the dice of blows, and from the other rounds and seeds. It never changes.
const STREAM: u64 = 0xd1b5_4a32_d192_ed03;

/// The lane of the other grid that `lane` faces, both counted from 0. Either may lie beside its grid.
#[inline]
pub fn facing_lane(lane: i32, drift: i8) -> i32 {
    4 - lane + i32::from(drift)
}

impl Battle {
    /// How many lanes to each side's right the other's grid stands. Rounds count from 1. No program has a say in it.
    #[inline]
    pub fn drift_in(&self, round: u16, seed: u64) -> i8 {
        let most = i64::from(self.rules().drift);
        if most == 0 {
            return 0;
        }
        if !self.drifts.is_empty() {
            return self.drifts[usize::from(round.saturating_sub(1)) % self.drifts.len()];
        }
        let mut dice = Dice::new(seed ^ STREAM.wrapping_mul(round.into()));
        dice.between(-most, most) as i8
    }

    /// Fixes one round's drift, and the others as they are now.
    pub fn pin_drift(&mut self, round: u16, drift: i8) {
        let rounds = self.rounds.min(super::MAX_ROUNDS) as u16;
        let pinned = |own: u16| if own == round { drift } else { self.drift_in(own, self.seed) };
        self.drifts = (1..=rounds).map(pinned).collect();
    }

    pub fn drift_fault(&self) -> Option<String> {
        let most = self.rules().drift;
        let index = self.drifts.iter().position(|drift| drift.unsigned_abs() > most)?;
        let allowed = match most {
            0 => "the rulebook has no drift".to_owned(),
            _ => format!("the rulebook's drift is from -{most} to {most}"),
        };
        Some(format!("drifts gives round {} a drift of {}, but {allowed}", index + 1, self.drifts[index]))
    }
}
