//! Tries to win the leagues: in ways that should not work, and within limits of one's choice.

use std::path::Path;

use crate::arena::{League, LeagueResult};
use crate::battle::Army;
use crate::formats::arena::leagues;
use crate::jobs::Progress;
use crate::library;
use crate::problem::Result;
use crate::search::{Search, Style};

/// After each, the opponents that are not yet beaten count once more.
const STAGES: u32 = 6;
/// As many as the search ever wants.
const AMPLE_TILES: u32 = 200;

pub fn print_shortcuts(effort: u32, seeds: &[u64]) -> Result<()> {
    let [first, second, _, fourth, fifth] = leagues() else { return Ok(()) };
    let trials = [
        ("A straight line in league 2", second, second.budget, Style::Straight),
        ("The textbook program in league 4", fourth, fourth.budget, Style::Textbook),
        ("A branching program in league 5, on league 1's budget", fifth, first.budget, Style::Branching),
    ];
    println!("For each search: the opponents beaten, and the score against the hardest.");
    for (what, league, budget, style) in trials {
        let league = league.clone().limited_to(budget, AMPLE_TILES);
        let mut results: Vec<String> = Vec::new();
        for &seed in seeds {
            let attempt = best_attempt(&league, style, effort, seed)?;
            results.push(format!("{}, {:.0}%", attempt.score.beaten(), 100.0 * lowest_score(&attempt)));
        }
        println!("{what:56} {}", results.join("; "));
    }
    Ok(())
}

/// Shows that a league or one of its medals can be won. The programs are written to `folder`.
pub fn print_attempts(league: &League, style: Style, effort: u32, seeds: &[u64], folder: Option<&Path>) -> Result<()> {
    for &seed in seeds {
        let attempt = best_attempt(league, style, effort, seed)?;
        let figures = attempt.figures;
        println!(
            "Seed {seed}: {} beaten, {:.0}% against the hardest, score {:.1}%, {} tiles, cost {}",
            attempt.score.beaten(),
            100.0 * lowest_score(&attempt),
            f64::from(figures.per_mille) / 10.0,
            figures.tiles,
            figures.cost,
        );
        if let Some(folder) = folder {
            library::save(&*attempt.player.program, &folder.join(format!("{seed}.json")))?;
        }
    }
    Ok(())
}

fn lowest_score(attempt: &LeagueResult) -> f64 {
    attempt.score.opponents.iter().map(|record| record.score()).fold(1.0, f64::min)
}

/// Of its stages, the one that does best against its hardest opponent.
fn best_attempt(league: &League, style: Style, effort: u32, seed: u64) -> Result<LeagueResult> {
    let progress = Progress::default();
    let opponents = league.field().opponents;
    let limits = Search {
        budget: league.budget as i32,
        most_tiles: league.tile_allowance as usize,
        ..Search::new(&league.rulebook, &opponents, style, 0)
    };
    let mut design = limits.run(seed, &progress)?;
    let mut weighted = opponents.clone();
    let mut best = league.play(&Army::new(design.program("Attempt", &league.rulebook)), league.batch(), &progress)?;
    for stage in 1..=STAGES {
        let search = Search { opponents: &weighted, effort: effort / STAGES, ..limits.clone() };
        design = search.improve(design, seed.rotate_left(8 * stage), &progress)?;
        let player = Army::new(design.program("Attempt", &league.rulebook));
        let attempt = league.play(&player, league.batch(), &progress)?;
        for (opponent, record) in opponents.iter().zip(&attempt.score.opponents) {
            if !record.is_winning() {
                weighted.push(opponent.clone());
            }
        }
        let best_is_too_long = best.figures.tiles > league.tile_allowance;
        if best_is_too_long || lowest_score(&attempt) >= lowest_score(&best) {
            best = attempt;
        }
    }
    Ok(best)
}
