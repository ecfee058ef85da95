//! Batches of grid battles.

use std::sync::Arc;

use super::{Speed, row};
use crate::battle::{Army, Battle, Matchup};
use crate::formats::{self, Links, builtin};
use crate::jobs::Progress;
use crate::odds::{Batch, Outcomes};
use crate::problem::Result;
use crate::rulebook::Rulebook;

pub fn reference_battle() -> Result<Battle> {
    formats::from_text(include_str!("../../assets/benchmark.json"), Links::Sealed)
}

/// Every sample of a rulebook against every one.
pub fn sample_battles(rulebook: &Arc<Rulebook>) -> Vec<Battle> {
    let programs = builtin::samples().iter().map(|(_, program)| program);
    let samples: Vec<Army> = programs
        .filter(|program| program.own_rulebook() == rulebook)
        .map(|program| Army::new(program.clone()))
        .collect();
    let mut battles = Vec::new();
    for blue in &samples {
        for red in &samples {
            battles.push(Battle::new([blue.clone(), red.clone()], rulebook.clone().into()));
        }
    }
    battles
}

/// Plays a batch from seed 1, and gives its beats.
pub fn play(matchup: &Matchup, battles: u64, threads: usize) -> Result<u64> {
    Ok(Outcomes::count(matchup, Batch { first_seed: 1, battles, threads }, &Progress::default())?.beats)
}

pub fn run() -> Result<()> {
    for (name, battles, each) in [
        ("assets/benchmark.json", vec![reference_battle()?], 100_000),
        ("all pairs of classic samples", sample_battles(builtin::classic()), 10_000),
        ("all pairs of arena samples", sample_battles(builtin::arena()), 10_000),
    ] {
        let matchups = battles.iter().map(Matchup::new).collect::<Result<Vec<_>>>()?;
        let [one, two] =
            Speed::of_each([1, 2], |&threads| matchups.iter().map(|matchup| play(matchup, each, threads)).sum())?;
        row(&format!("{name}, one thread"), one.in_words("beats"));
        row(&format!("{name}, two threads"), format!("{}, {:.2}×", two.in_words("beats"), two.median / one.median));
    }
    Ok(())
}
