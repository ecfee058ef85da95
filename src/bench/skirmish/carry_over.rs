//! Whether a squad that is strong on the grid is strong when auto-resolved.

use std::sync::Arc;

use crate::autoresolve::Squads;
use crate::battle::{Army, Battle, Matchup, Nobody, Winner};
use crate::problem::Result;
use crate::program::Program;
use crate::rulebook::Rulebook;

/// For each pair of squads.
const BATTLES: u64 = 200;

/// Spearman's, between the scores of `squads` against `opponents` on the grid and auto-resolved.
pub fn rank_correlation(squads: &[Arc<Program>], opponents: &[Arc<Program>], rulebook: &Arc<Rulebook>) -> Result<f64> {
    let mut on_grid = Vec::new();
    let mut auto_resolved = Vec::new();
    for squad in squads {
        let mut grid_points = 0;
        let mut auto_points = 0;
        for opponent in opponents {
            let armies = [squad, opponent].map(|program| Army::new(Arc::clone(program)));
            let battle = Battle::new(armies, Arc::clone(rulebook).into());
            let matchup = Matchup::new(&battle)?;
            let mut pricer = matchup.pricer()?;
            let mustered = Squads::new(&battle)?;
            for seed in 0..BATTLES {
                let (verdict, _) = matchup.play(seed, &mut pricer, &mut Nobody)?;
                grid_points += half_wins(verdict.winner);
                auto_points += half_wins(mustered.play(seed).winner);
            }
        }
        on_grid.push(grid_points);
        auto_resolved.push(auto_points);
    }
    Ok(correlation(&centred_ranks(&on_grid), &centred_ranks(&auto_resolved)))
}

fn half_wins(winner: Winner) -> i64 {
    crate::odds::Contest::BothColours.half_wins(winner, crate::battle::Side::Blue)
}

/// How many values lie below each, less how many lie above. Equal values share a rank, and the mean is 0.
fn centred_ranks(values: &[i64]) -> Vec<f64> {
    let rank = |own: &i64| values.iter().map(|other| (own - other).signum()).sum::<i64>() as f64;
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
        let of = |one: &[i64], other: &[i64]| correlation(&centred_ranks(one), &centred_ranks(other));
        assert_eq!(of(&[1, 2, 3], &[900, 50, 7]), -1.0);
        assert_eq!(of(&[1, 2, 3, 4, 5], &[20, 10, 40, 30, 99]), 0.8);
    }
}
