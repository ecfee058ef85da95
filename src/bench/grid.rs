//! Batches of grid battles.

use super::{Speed, row};
use crate::battle::{Army, Battle, Matchup};
use crate::formats::{self, Links, builtin};
use crate::jobs::Progress;
use crate::odds::{Batch, Outcomes};
use crate::problem::Result;

pub fn reference_battle() -> Result<Battle> {
    formats::from_text(include_str!("../../assets/benchmark.json"), Links::Sealed)
}

/// Every sample against every sample.
pub fn sample_battles() -> Vec<Battle> {
    let armies = || builtin::samples().iter().map(|(_, program)| Army::new(program.clone()));
    armies()
        .flat_map(|blue| armies().map(move |red| Battle::new([blue.clone(), red], builtin::classic().clone().into())))
        .collect()
}

/// Plays a batch from seed 1, and gives its beats.
pub fn play(matchup: &Matchup, battles: u64, threads: usize) -> Result<u64> {
    Ok(Outcomes::count(matchup, Batch { first_seed: 1, battles, threads }, &Progress::default())?.beats)
}

pub fn run() -> Result<()> {
    for (name, battles, each) in [
        ("assets/benchmark.json", vec![reference_battle()?], 100_000),
        ("all pairs of samples", sample_battles(), 10_000),
    ] {
        let matchups = battles.iter().map(Matchup::new).collect::<Result<Vec<_>>>()?;
        let [one, two] =
            Speed::of_each([1, 2], |&threads| matchups.iter().map(|matchup| play(matchup, each, threads)).sum())?;
        row(&format!("{name}, one thread"), one.in_words("beats"));
        row(&format!("{name}, two threads"), format!("{}, {:.2}×", two.in_words("beats"), two.median / one.median));
    }
    Ok(())
}
