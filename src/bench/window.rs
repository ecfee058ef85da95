//! The Workshop: frames, edits, seeking and the first forecast.

use std::time::{Duration, Instant};

use super::grid::sample_battles;
use super::large::{ProgramShape, endless_battle};
use super::{median, milliseconds, row};
use crate::battle::{Battle, Side};
use crate::gui::Headless;
use crate::library::home::Home;
use crate::problem::{Error, Result};
use crate::program::TileKind;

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

pub fn run() -> Result<()> {
    with_window(Battle { rounds: 1, ..endless_battle(ProgramShape::Branches)? }, |window| {
        window.await_forecast(10_000);
        row("a frame with a 1,000-tile routine", typical(201, || window.frame())?);
        window.fit_the_queue();
        row("the same, zoomed out as far as it goes", typical(201, || window.frame())?);
        Ok(())
    })?;
    let times = sample_battles().into_iter().map(edit_times).collect::<Result<Vec<_>>>()?;
    for (index, what) in ["edit to refreshed frame", "edit to first forecast"].into_iter().enumerate() {
        let slowest = times.iter().map(|times| times[index]).max().unwrap_or_default();
        row(&format!("{what}, slowest pair of samples"), milliseconds(slowest));
    }
    for shape in ProgramShape::BOTH {
        with_window(endless_battle(shape)?, |window| {
            let mut turns = 0..;
            let seek = typical(101, || turns.next().into_iter().for_each(|turn| window.seek(turn)))?;
            row(&format!("seek and draw in 100 rounds of 1,000 {}", shape.noun()), seek);
            Ok(())
        })?;
    }
    Ok(())
}
