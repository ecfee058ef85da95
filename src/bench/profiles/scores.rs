//! Every squad's score against every other, on the grid or auto-resolved, and how well two such tables agree.

use std::sync::Arc;

use crate::autoresolve::{ScoreComparison, Squads};
use crate::battle::{Army, Battle};
use crate::jobs::Progress;
use crate::problem::Result;
use crate::program::Program;
use crate::rulebook::Rulebook;

/// The score of each squad (a row) against each (a column). Against itself it is a half.
pub struct ScoreTable(Vec<Vec<f64>>);

impl ScoreTable {
    pub fn on_grid(squads: &[Arc<Program>], rulebook: &Arc<Rulebook>, battles: u64) -> Result<Self> {
        Self::of(squads, rulebook, |battle| Ok(ScoreComparison::of(battle, battles, &Progress::default())?.on_grid))
    }

    pub fn auto_resolved(squads: &[Arc<Program>], rulebook: &Arc<Rulebook>, battles: u64) -> Result<Self> {
        Self::of(squads, rulebook, |battle| Squads::new(battle)?.score(battles, &Progress::default()))
    }

    /// From the front neither colour has an advantage, so each pair plays one way round.
    fn of(squads: &[Arc<Program>], rulebook: &Arc<Rulebook>, score: impl Fn(&Battle) -> Result<f64>) -> Result<Self> {
        let mut table = vec![vec![0.5; squads.len()]; squads.len()];
        for (row, blue) in squads.iter().enumerate() {
            for (column, red) in squads[..row].iter().enumerate() {
                let armies = [blue, red].map(|program| Army::new(Arc::clone(program)));
                table[row][column] = score(&Battle::new(armies, Arc::clone(rulebook).into()))?;
                table[column][row] = 1.0 - table[row][column];
            }
        }
        Ok(Self(table))
    }

    /// Each squad's score against the whole field.
    fn means(&self) -> Vec<f64> {
        self.0.iter().map(|row| row.iter().sum::<f64>() / row.len() as f64).collect()
    }

    /// The root mean square of the difference between a squad's two scores against the field.
    pub fn distance_to(&self, other: &Self) -> f64 {
        let squares = self.means().into_iter().zip(other.means()).map(|(own, others)| (own - others).powi(2));
        (squares.sum::<f64>() / self.0.len() as f64).sqrt()
    }

    /// Spearman's, of the squads' scores against the field.
    pub fn rank_correlation(&self, other: &Self) -> f64 {
        correlation(&centred_ranks(&self.means()), &centred_ranks(&other.means()))
    }
}

/// How many values lie below each, less how many lie above. Equal values share a rank, and the mean is 0.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let rank = |own: &f64| values.iter().map(|other| f64::from(own.total_cmp(other) as i8)).sum();
    values.iter().map(rank).collect()
}

/// Of two lists whose means are 0.
fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let dot = |left: &[f64], right: &[f64]| left.iter().zip(right).map(|(left, right)| left * right).sum::<f64>();
    dot(one, other) / (dot(one, one) * dot(other, other)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_correlate_as_spearman_has_it() {
        let of = |one: &[f64], other: &[f64]| correlation(&centred_ranks(one), &centred_ranks(other));
        assert_eq!(of(&[1.0, 2.0, 3.0], &[900.0, 50.0, 7.0]), -1.0);
        assert_eq!(of(&[1.0, 2.0, 3.0, 4.0, 5.0], &[20.0, 10.0, 40.0, 30.0, 99.0]), 0.8);
    }
}
