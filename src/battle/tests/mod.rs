//! Each rule by name, and properties of generated battles. Unless a test says otherwise, a battle is
//! one round with the highest rolls.

mod actions;
mod arena;
mod conditions;
mod properties;
mod queues;

use serde_json::{Value, json};

use super::{Battle, Report, Side};
use crate::testing::{duel, program};
use crate::words::Keyword;

fn battle(blue: &str, blue_tiles: Value, red: &str, red_tiles: Value) -> Battle {
    duel(program(blue, blue_tiles), program(red, red_tiles))
}

/// Red stands still.
fn attack(blue: &str, tiles: Value, red: &str) -> Report {
    run(&battle(blue, tiles, red, json!([])))
}

fn run(battle: &Battle) -> Report {
    Report::of(battle).unwrap()
}

fn outcomes(report: &Report, side: Side) -> String {
    report.steps.iter().filter(|step| step.side == side).map(|step| step.outcome.word()).collect::<Vec<_>>().join(" ")
}
