//! What decides a skirmish: programs, play on the map and the number of commands. And what auto-resolve is worth.

mod deal;
mod lines;
mod series;

use std::path::Path;
use std::sync::Arc;

use super::row;
use crate::formats::builtin;
use crate::formats::skirmish::{league_squads, starting_squads};
use crate::library;
use crate::problem::Result;
use crate::program::Program;
use crate::skirmish::Player::{self, Recruit, Veteran};
use crate::skirmish::{Edition, objections};
use series::{Contender, RANDOM, Series};

const GAMES: usize = 200;
/// For the series that no target rests on.
const FEWER_GAMES: usize = 100;
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

type Pool = Vec<Arc<Program>>;

pub fn run() -> Result<()> {
    let good = pool_of(Veteran);
    programs_decide(&good)?;
    the_map_matters(&good)?;
    commands_pay()?;
    starters_against_the_leagues()?;
    first_edition()
}

fn pool_of(player: Player) -> Pool {
    let own = league_squads().iter().filter(|squad| squad.serves(player));
    own.map(|squad| Arc::clone(&squad.program)).collect()
}

/// Plays a series of new games, and prints how it went for the first.
fn report(title: &str, first: (Player, &Pool), second: (Player, &Pool), games: usize) -> Result<Series> {
    let contenders = [first, second].map(|(player, pool)| Contender { player, pool });
    let series = Series::play(contenders, builtin::arena(), Edition::FOR_NEW_GAMES, games)?;
    row(title, series.result());
    Ok(series)
}

fn programs_decide(good: &Pool) -> Result<()> {
    let lines = good.iter().map(|squad| lines::best_line(squad, good)).collect::<Result<Pool>>()?;
    for player in [Veteran, Recruit] {
        report(&format!("branching against straight lines, {player}s"), (player, good), (player, &lines), GAMES)?;
    }
    report(
        "recruit with branching against veteran with straight lines",
        (Recruit, good),
        (Veteran, &lines),
        FEWER_GAMES,
    )?;
    Ok(())
}

fn the_map_matters(good: &Pool) -> Result<()> {
    report("veteran against recruit, equal programs", (Veteran, good), (Recruit, good), GAMES)?;
    report("recruit against random legal moves", (Recruit, good), (RANDOM, good), FEWER_GAMES)?;
    let recruits = report("recruit against recruit", (Recruit, good), (Recruit, good), GAMES)?;
    row("  a turn", recruits.thinking());
    let veterans = report("veteran against veteran", (Veteran, good), (Veteran, good), GAMES)?;
    row("  a turn", veterans.thinking());
    row("  a game", veterans.pace());
    deal::run(&veterans.games)
}

fn commands_pay() -> Result<()> {
    let specialists = starting_squads().to_vec();
    for kept in ["Attack", "Defend", "Flank"] {
        let alone: Pool = specialists.iter().map(|program| with_one_command(program, kept)).collect();
        report(
            &format!("three commands against {kept} alone, veterans"),
            (Veteran, &specialists),
            (Veteran, &alone),
            GAMES,
        )?;
    }
    Ok(())
}

fn with_one_command(program: &Program, kept: &str) -> Arc<Program> {
    let mut program = program.clone();
    for routine in &mut program.routines {
        routine.command = routine.name == kept;
    }
    Arc::new(program)
}

/// What awaits somebody who plays the map as well as the Veteran, and never edits a tile.
fn starters_against_the_leagues() -> Result<()> {
    let starters = starting_squads().to_vec();
    for computer in [Recruit, Veteran] {
        let title = format!("veteran with the starting squads against the {computer}'s leagues");
        report(&title, (Veteran, &starters), (computer, &pool_of(computer)), FEWER_GAMES)?;
    }
    Ok(())
}

fn first_edition() -> Result<()> {
    let patched = Arc::new(library::load(&Path::new(EXAMPLES).join("rulebooks/underdogs.json"))?);
    for (rulebook, note) in [(builtin::classic(), ""), (&patched, ", Lua patches")] {
        let mut pool: Pool = builtin::samples().iter().map(|(_, program)| Arc::clone(program)).collect();
        pool.retain(|program| program.rulebook.is_none() && objections(program, rulebook).is_empty());
        let contenders = [Veteran, Recruit].map(|player| Contender { player, pool: &pool });
        let series = Series::play(contenders, rulebook, Edition::First, FEWER_GAMES)?;
        row(&format!("first edition: veteran against recruit{note}"), series.result());
        row("  a turn of the veteran", series.thinking());
    }
    Ok(())
}
