//! Batches of grid battles.

use super::{median, row};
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

pub fn beats_a_second(battles: &[Battle], each: u64, threads: usize) -> Result<f64> {
    let matchups = battles.iter().map(Matchup::new).collect::<Result<Vec<_>>>()?;
    let batch = Batch { first_seed: 1, battles: each, threads };
    let play = |matchup: &Matchup| Ok(Outcomes::count(matchup, batch, &Progress::default())?.beats);
    let (time, beats) = median(7, || matchups.iter().map(play).sum::<Result<u64>>())?;
    Ok(beats as f64 / time.as_secs_f64())
}

pub fn run() -> Result<()> {
    for (name, battles, each) in [
        ("assets/benchmark.json", vec![reference_battle()?], 200_000),
        ("all pairs of samples", sample_battles(), 5000),
    ] {
        let (one, two) = (beats_a_second(&battles, each, 1)?, beats_a_second(&battles, each, 2)?);
        row(&format!("{name}, one thread"), format!("{:.1} million beats/s", one / 1e6));
        row(&format!("{name}, two threads"), format!("{:.1} million beats/s ({:.2}×)", two / 1e6, two / one));
    }
    Ok(())
}
