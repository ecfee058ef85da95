//! Tries to win the leagues in ways that should not work.

use crate::arena::League;
use crate::battle::Army;
use crate::formats::arena::leagues;
use crate::jobs::Progress;
use crate::odds::FieldScore;
use crate::problem::Result;
use crate::search::{Search, Style};

/// After each, the opponents that are not yet beaten count once more.
const STAGES: u32 = 4;

pub fn print(effort: u32, seeds: &[u64]) -> Result<()> {
    let [first, second, _, fourth, fifth] = leagues() else { return Ok(()) };
    let cheap_squad = fifth.clone().limited_to(first.budget, fifth.tile_allowance);
    let trials = [
        ("A straight line in league 2", second, Style::Straight),
        ("The textbook program in league 4", fourth, Style::Textbook),
        ("A branching program in league 5, on league 1's budget", &cheap_squad, Style::Branching),
    ];
    println!("For each search: the opponents beaten, and the score against the hardest.");
    for (what, league, style) in trials {
        let mut results: Vec<String> = Vec::new();
        for &seed in seeds {
            let score = best_attempt(league, style, effort, seed)?;
            let lowest = score.opponents.iter().map(|record| record.score()).fold(1.0, f64::min);
            results.push(format!("{}, {:.0}%", score.beaten(), 100.0 * lowest));
        }
        println!("{what:56} {}", results.join("; "));
    }
    Ok(())
}

/// It has the league's budget, and as many tiles as it likes.
fn best_attempt(league: &League, style: Style, effort: u32, seed: u64) -> Result<FieldScore> {
    let progress = Progress::default();
    let field = league.field();
    let mut weighted = field.opponents.clone();
    let budget = league.budget as i32;
    let mut design = Search { budget, ..Search::new(&league.rulebook, &weighted, style, 0) }.run(seed, &progress)?;
    let mut score = FieldScore::default();
    for stage in 1..=STAGES {
        let search = Search { budget, ..Search::new(&league.rulebook, &weighted, style, effort / STAGES) };
        design = search.improve(design, seed.rotate_left(8 * stage), &progress)?;
        let player = Army::new(design.program("Attempt", &league.rulebook));
        score = field.score(&player, league.batch(), &progress)?;
        for (opponent, record) in field.opponents.iter().zip(&score.opponents) {
            if !record.is_winning() {
                weighted.push(opponent.clone());
            }
        }
    }
    Ok(score)
}
