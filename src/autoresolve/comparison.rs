//! How a squad does when it is auto-resolved, beside how it does on the grid.

use super::Squads;
use crate::battle::{Battle, Matchup, Nobody, Winner};
use crate::jobs::Progress;
use crate::problem::Result;

/// Blue's scores in one battle: its wins and half its draws, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoreComparison {
    pub on_grid: f64,
    pub auto_resolved: f64,
}

impl ScoreComparison {
    /// Over the seeds from 0.
    pub fn of(battle: &Battle, battles: u64, progress: &Progress) -> Result<Self> {
        let auto_resolved = Squads::new(battle)?.score(battles, progress)?;
        let matchup = Matchup::new(battle)?;
        let mut pricer = matchup.pricer()?;
        let on_grid = blues_score(battles, progress, |seed| {
            let (verdict, _) = matchup.play(seed, &mut pricer, &mut Nobody)?;
            Ok(verdict.winner)
        })?;
        Ok(Self { on_grid, auto_resolved })
    }
}

impl Squads {
    /// Blue's, over the seeds from 0.
    pub fn score(&self, battles: u64, progress: &Progress) -> Result<f64> {
        blues_score(battles, progress, |seed| Ok(self.play(seed).winner))
    }
}

fn blues_score(battles: u64, progress: &Progress, mut play: impl FnMut(u64) -> Result<Winner>) -> Result<f64> {
    let mut points = 0.0;
    for seed in 0..battles {
        progress.check()?;
        points += match play(seed)? {
            Winner::Blue => 1.0,
            Winner::Draw => 0.5,
            Winner::Red => 0.0,
        };
    }
    Ok(points / battles as f64)
}
