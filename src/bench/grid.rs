//! Batches of grid battles.

use super::{Speed, row};
use crate::battle::{Army, Battle, Matchup};
use crate::odds::{Batch, Outcomes, Progress};
use crate::problem::Result;
use crate::storage::{self, Links, builtin};

pub fn reference_battle() -> Result<Battle> {
    storage::from_text(include_str!("../../assets/benchmark.json"), Links::Sealed)
}

/// Every sample against every sample.
pub fn sample_battles() -> Vec<Battle> {
    let armies = || builtin::samples().iter().map(|(_, program)| Army::new(program.clone()));
    armies()
        .flat_map(|blue| armies().map(move |red| Battle::new([blue.clone(), red], builtin::rulebook().clone().into())))
        .collect()
}

pub(super) fn beats_a_second(battles: &[Battle], each: u64, threads: usize) -> Result<Speed> {
    let matchups = battles.iter().map(Matchup::new).collect::<Result<Vec<_>>>()?;
    let batch = Batch { first_seed: 1, battles: each, threads };
    let play = |matchup: &Matchup| Ok(Outcomes::count(matchup, batch, &Progress::default())?.beats);
    Speed::of(|| matchups.iter().map(play).sum())
}

pub fn run() -> Result<()> {
    for (name, battles, each) in [
        ("assets/benchmark.json", vec![reference_battle()?], 100_000),
        ("all pairs of samples", sample_battles(), 5000),
    ] {
        let (one, two) = (beats_a_second(&battles, each, 1)?, beats_a_second(&battles, each, 2)?);
        row(&format!("{name}, one thread"), one.in_words("beats"));
        row(&format!("{name}, two threads"), format!("{}, {:.2}×", two.in_words("beats"), two.best / one.best));
    }
    Ok(())
}
