//! Enters a result in the player's career, and tells them what it gained.

use crate::arena::{Competition, Gains, LeagueResult};
use crate::formats::arena::starter;
use crate::formats::builtin;
use crate::gui::shell::Shell;
use crate::program::Program;
use crate::words::{capitalised, clipped, listed};

/// A sample or an opponent, as it came with the game, is not the player's work.
pub fn is_shipped(program: &Program, shell: &Shell) -> bool {
    builtin::samples().iter().any(|(_, sample)| **sample == *program) || shell.career.is_an_opponent(program)
}

/// `result` is on the current league's own seeds, for a program within its limits.
pub fn record(result: &LeagueResult, shell: &mut Shell) -> Gains {
    if is_shipped(&result.player.program, shell) {
        return Gains::default();
    }
    let is_a_fresh_start = result.figures.tiles == 0 || *result.player.program == starter();
    if is_a_fresh_start {
        shell.career.set_coached(false);
    }
    let gains = shell.career.note(result);
    if let Some(news) = news(&gains, shell.career.current()) {
        shell.notify(news);
    }
    gains
}

/// A first win has a celebration of its own.
fn news(gains: &Gains, competition: &Competition) -> Option<String> {
    let Competition { league, progress, .. } = competition;
    if gains.is_first_win {
        return None;
    }
    if !gains.newly_beaten.is_empty() {
        let names = gains.newly_beaten.iter().take(5).map(|&opponent| clipped(league.opponents[opponent].name(), 30));
        let programs = if gains.newly_beaten.len() == 1 { "that program" } else { "their programs" };
        return Some(format!("You have beaten {}, and can read {programs} now.", listed(names, "and")));
    }
    let mut bests = Vec::new();
    for &measure in &gains.bettered {
        let figure = measure.shown(progress.best.get(&measure)?.figures.of(measure));
        bests.push(format!("{figure} ({})", progress.medal(league, measure)?));
    }
    (!bests.is_empty()).then(|| capitalised(&format!("a new best: {}.", listed(bests, "and"))))
}
