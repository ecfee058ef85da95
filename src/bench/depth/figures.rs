//! Scores each run's programs against the next run's field, and prints the means.

use super::season::{Season, Showing};
use crate::battle::Army;
use crate::problem::Result;
use crate::rulebook::LinkedRulebook;
use crate::words::spaced;

pub fn print(rulebook: &LinkedRulebook, seasons: &[Season]) -> Result<()> {
    let each_run = |measure: &dyn Fn(&Season, &[Army]) -> Result<f64>| -> Result<Vec<f64>> {
        let next_seasons = seasons.iter().cycle().skip(1);
        seasons.iter().zip(next_seasons).map(|(season, next)| measure(season, &next.field)).collect()
    };
    let score = |player: &Army, opponents: &[Army]| Ok(Showing::of(player, opponents, rulebook)?.score);
    let straight = each_run(&|season, field| score(&season.best_straight, field))?;
    let branching = each_run(&|season, field| score(&season.champion, field))?;
    let textbook = each_run(&|season, field| score(&season.textbook, field))?;
    let tuned = each_run(&|season, _| score(&season.tuned_straight, std::slice::from_ref(&season.champion)))?;
    let retuned = each_run(&|season, _| score(&season.tuned_against_hardened, std::slice::from_ref(&season.hardened)))?;
    let by_captain = each_run(&|season, field| {
        let mut shares = Vec::new();
        for player in season.evolved() {
            shares.push(Showing::of(player, field, rulebook)?.decided_by_captain);
        }
        Ok(mean(&shares))
    })?;
    let over = |other: &[f64]| -> Vec<f64> { branching.iter().zip(other).map(|(own, other)| own - other).collect() };

    row("Best straight line", &straight);
    row("Best branching program, the champion", &branching);
    row("Textbook program with the champion's squad", &textbook);
    row("Best branching program over best straight line", &over(&straight));
    row("A straight line tuned against the champion wins", &tuned);
    row("The same once the champion has learned from four", &retuned);
    row("Champion over the textbook program", &over(&textbook));
    row("Battles decided by a captain's death", &by_captain);
    for kind in rulebook.rulebook.kinds.iter().filter(|kind| !kind.captain) {
        let shares = each_run(&|season, _| {
            let bought: usize = season.evolved().map(|army| army.program.units_of_kind(&kind.name).count()).sum();
            let spent: i64 = season.evolved().map(|army| army.program.cost(&rulebook.rulebook)).sum();
            Ok(bought as f64 * f64::from(kind.cost) / spent.max(1) as f64)
        })?;
        row(&format!("Share of the budget: {}", spaced(&kind.name)), &shares);
    }
    Ok(())
}

fn mean(shares: &[f64]) -> f64 {
    shares.iter().sum::<f64>() / shares.len() as f64
}

/// In percent: the mean, then each run.
fn row(what: &str, shares: &[f64]) {
    let runs: Vec<String> = shares.iter().map(|share| format!("{:.0}", 100.0 * share)).collect();
    println!("{what:50} {:5.1}   ({})", 100.0 * mean(shares), runs.join(", "));
}
