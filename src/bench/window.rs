//! The Workshop: frames, edits, seeking and the first forecast.

use std::time::{Duration, Instant};

use super::grid::sample_battles;
use super::large::{ProgramShape, endless_battle};
use super::{median, milliseconds, row};
use crate::battle::{Battle, Side};
use crate::formats::arena::leagues;
use crate::formats::builtin;
use crate::gui::{Headless, RoutineView};
use crate::library::home::Home;
use crate::problem::{Error, Result};
use crate::program::{Program, TileKind};

fn with_window<T>(battle: Battle, measure: impl FnOnce(&mut Headless) -> Result<T>) -> Result<T> {
    let folder = tempfile::tempdir().map_err(|fault| Error::new(format!("no scratch folder can be made: {fault}")))?;
    measure(&mut Headless::new(Home::at(folder.path()), battle))
}

fn typical(runs: usize, mut work: impl FnMut()) -> Result<String> {
    let (time, ()) = median(runs, || {
        work();
        Ok(())
    })?;
    Ok(milliseconds(time))
}

/// The median times from an edit to the frame that shows it, and to the first forecast.
fn edit_times(battle: Battle) -> Result<[Duration; 2]> {
    let mut program = battle.program(Side::Blue).clone();
    with_window(battle, |window| {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..5 {
            window.await_forecast(10_000);
            program.routines[0].tiles.insert(0, TileKind::Pass.into());
            let start = Instant::now();
            window.edit(program.clone());
            times[0].push(start.elapsed());
            window.await_forecast(1);
            times[1].push(start.elapsed());
        }
        Ok(times.map(|mut times| *times.select_nth_unstable(2).1))
    })
}

/// Each edit swaps the arms of the first If, so that the routine keeps its size.
fn large_edit_time(window: &mut Headless, mut program: Program) -> Result<String> {
    let first = program.routines[0].tiles[0].id;
    let mut times = Vec::new();
    for _ in 0..21 {
        program.swap_arms(first)?;
        let edited = program.clone();
        let start = Instant::now();
        window.edit(edited);
        times.push(start.elapsed());
    }
    Ok(milliseconds(*times.select_nth_unstable(10).1))
}

/// In the last league, with one of its own programs: the median times from an edit to the first figures and to the
/// settled ones, and the slowest frame meanwhile.
fn league_times() -> Result<()> {
    let league = &leagues()[leagues().len() - 1];
    let player = &league.opponents[0].army;
    let mut program = Program::clone(&player.program);
    let all_battles = league.battles * league.opponents.len() as u64;
    with_window(league.field().battle(player, 1, Side::Blue, league.seed), |window| {
        window.enter(league);
        let mut first = Vec::new();
        let mut settled = Vec::new();
        let mut slowest_frame = Duration::ZERO;
        for edit in 0..5 {
            window.await_forecast(all_battles + 10_000);
            program.routines[0].tiles[0].note = format!("Edit {edit}");
            let start = Instant::now();
            window.edit(program.clone());
            slowest_frame = slowest_frame.max(window.await_forecast(1));
            first.push(start.elapsed());
            slowest_frame = slowest_frame.max(window.await_forecast(all_battles));
            settled.push(start.elapsed());
        }
        row("edit to first figures in the last league", milliseconds(*first.select_nth_unstable(2).1));
        row("edit to settled figures in the last league", milliseconds(*settled.select_nth_unstable(2).1));
        row("the slowest frame meanwhile", milliseconds(slowest_frame));
        Ok(())
    })
}

pub fn run() -> Result<()> {
    for (view, name) in [(RoutineView::List, "list"), (RoutineView::Queue, "queue")] {
        let battle = Battle { rounds: 1, ..endless_battle(ProgramShape::Branches)? };
        let program = battle.program(Side::Blue).clone();
        with_window(battle, |window| {
            window.show_as(view);
            window.await_forecast(10_000);
            row(&format!("a frame with a 1,000-tile routine, as a {name}"), typical(201, || window.frame())?);
            row(&format!("an edit of it, its replay and its frame, as a {name}"), large_edit_time(window, program)?);
            Ok(())
        })?;
    }
    let times = sample_battles(builtin::classic())
        .into_iter()
        .chain(sample_battles(builtin::arena()))
        .map(edit_times)
        .collect::<Result<Vec<_>>>()?;
    for (index, what) in ["edit to refreshed frame", "edit to first forecast"].into_iter().enumerate() {
        let slowest = times.iter().map(|times| times[index]).max().unwrap_or_default();
        row(&format!("{what}, slowest pair of samples"), milliseconds(slowest));
    }
    league_times()?;
    for shape in ProgramShape::BOTH {
        with_window(endless_battle(shape)?, |window| {
            let mut turn = 0;
            let seek = typical(101, || {
                window.seek(turn);
                turn += 1;
            })?;
            row(&format!("seek and draw in 100 rounds of 1,000 {}", shape.noun()), seek);
            Ok(())
        })?;
    }
    Ok(())
}
