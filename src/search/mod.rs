//! Evolves squads and programs with the real engine, for the depth benchmark and the endless ladder.
//!
//! A [`Design`] is changed a little at a time, and a change is kept if it does better on the same seeds.
//! The same seed and effort always give the same program.

mod design;
mod mutate;
mod race;
mod rules;
#[cfg(test)]
mod tests;
mod textbook;
mod write;

pub use design::Design;
use mutate::Mutator;
use race::Race;

use crate::battle::Army;
use crate::chance::Dice;
use crate::jobs::Progress;
use crate::problem::Result;
use crate::rulebook::LinkedRulebook;

/// The seeds are renewed this often, so that no design is fitted to them.
const CHANGES_PER_SEED_SET: u32 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Timed tiles only, with nothing that looks at the battle.
    #[cfg_attr(not(feature = "bench"), allow(dead_code, reason = "only the benchmark asks for it"))]
    Straight,
    Branching,
    /// Any squad and formation, with the rules of [`Design::textbook`].
    Textbook,
}

/// What to look for.
#[derive(Clone, Debug)]
pub struct Search<'a> {
    pub rulebook: &'a LinkedRulebook,
    /// They must pass their checks.
    pub opponents: &'a [Army],
    pub style: Style,
    pub budget: i32,
    pub most_tiles: usize,
    /// How many changes to try.
    pub effort: u32,
}

impl<'a> Search<'a> {
    /// Within the rulebook's budget.
    pub fn new(rulebook: &'a LinkedRulebook, opponents: &'a [Army], style: Style, effort: u32) -> Self {
        let budget = rulebook.rulebook.budget.unwrap_or(i32::MAX);
        Self { rulebook, opponents, style, budget, most_tiles: 200, effort }
    }

    /// Starts from a random squad. It announces its effort to `progress`.
    pub fn run(&self, seed: u64, progress: &Progress) -> Result<Design> {
        let mut dice = Dice::new(seed);
        let start = Mutator::new(self, &mut dice).random_design()?;
        if self.effort == 0 {
            return Ok(start);
        }
        self.improve(start, dice.seed(), progress)
    }

    pub fn improve(&self, start: Design, seed: u64, progress: &Progress) -> Result<Design> {
        progress.expect(self.effort.into());
        let mut dice = Dice::new(seed);
        let mut race = Race::new(self)?;
        let mut best = start;
        for change in 0..self.effort {
            if change % CHANGES_PER_SEED_SET == 0 {
                race.set_pace(&best, dice.seed())?;
            }
            let candidate = Mutator::new(self, &mut dice).changed(&best);
            if candidate != best && race.is_overtaken_by(&candidate)? {
                best = candidate;
            }
            progress.advance(1)?;
        }
        Ok(best)
    }
}
