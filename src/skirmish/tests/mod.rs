mod computer;
mod files;
mod first_edition;
mod options;
mod rules;
mod second_edition;

use std::sync::Arc;

use serde_json::json;

use super::*;
use crate::formats::{self, Links, builtin};
use crate::jobs::Progress;
use crate::program::Program;
use crate::testing::{act, program_with};

/// The squads of [`game_on`], in the order of the field.
const BLUE: usize = 0;
const BLUE_2: usize = 1;
const RED: usize = 2;
const RED_2: usize = 3;

const OPEN: [&str; 7] = ["......."; 7];

/// From `"b2 east"`.
fn post(text: &str) -> Post {
    let (cell, facing) = text.split_once(' ').unwrap();
    Post { cell: Cell::parse(cell).unwrap(), facing: crate::words::Keyword::from_word(facing).unwrap() }
}

fn map_file(terrain: &[&str], posts: [&str; 4]) -> serde_json::Value {
    let posts = posts.map(|text| text.split_once(' ').map(|(at, facing)| json!({"at": at, "facing": facing})));
    json!({
        "format": "compgrid-map", "version": 1, "name": "Test", "turns": 5, "terrain": terrain,
        "blue": posts[..2], "red": posts[2..]
    })
}

/// "Fire" casts, counts, and ends in formation B with a turned grid. "Wait" does nothing.
fn casters() -> Program {
    program_with(
        "Ada captain c5 a5, Mab wizard c3 a3, Otto guard c1 a1",
        json!({"variables": {"fired": 0}, "routines": [
            {"name": "Fire", "command": true, "tiles": [
                act("Mab"), {"call": "Count"}, {"formation": "B"}, {"turn": "right"}
            ]},
            {"name": "Wait", "command": true, "tiles": ["pass"]},
            {"name": "Count", "tiles": [{"add": {"variable": "fired", "value": 1}}]}
        ]}),
    )
}

/// Two squads of `program` a side, under the first edition.
fn game_of(program: Program, terrain: &[&str], posts: [&str; 4]) -> Game {
    game_under(Edition::First, program, terrain, posts)
}

fn game_under(edition: Edition, program: Program, terrain: &[&str], posts: [&str; 4]) -> Game {
    let map: Map = formats::from_text(&map_file(terrain, posts).to_string(), Links::Sealed).unwrap();
    let team = Team { player: Player::Human, programs: [program.clone(), program].map(Arc::new).into() };
    Game::new(Arc::new(map), Arc::clone(builtin::classic()), edition, &[team.clone(), team], 1).unwrap()
}

/// Under the first edition, with the same samples on both sides.
fn sample_game(map: &Arc<Map>, squads: usize, players: [Player; 2], seed: u64) -> Game {
    let mut programs: Vec<Arc<Program>> = builtin::samples().iter().map(|(_, program)| Arc::clone(program)).collect();
    programs.retain(|program| program.rulebook.is_none());
    crate::chance::Dice::new(seed).shuffle(&mut programs);
    programs.truncate(squads);
    let teams = players.map(|player| Team { player, programs: programs.clone() });
    Game::new(Arc::clone(map), Arc::clone(builtin::classic()), Edition::First, &teams, seed).unwrap()
}

fn game_on(terrain: &[&str], posts: [&str; 4]) -> Game {
    game_of(casters(), terrain, posts)
}

/// Blue's first squad stands in front of Red's first; the others are far off.
fn face_to_face() -> Game {
    game_on(&OPEN, ["c4 east", "a1 east", "d4 west", "g7 west"])
}

fn attack(squad: usize, target: usize, command: &str) -> SquadAction {
    SquadAction::Attack { squad, target, method: AttackMethod::Command(command.to_owned()) }
}

fn walk(squad: usize, to: &str) -> SquadAction {
    SquadAction::Move { squad, to: post(to) }
}

fn play(game: &mut Game, actions: impl IntoIterator<Item = SquadAction>) {
    for action in actions {
        game.play(&action).unwrap();
    }
}

/// Leaves the squad only its captain, who has that much health.
fn wear_down(game: &mut Game, squad: usize, captain_health: i64) {
    let health = &mut game.field.squads[squad].army.start.health;
    for ((_, own), left) in health.iter_mut().zip([captain_health, 0, 0]) {
        *own = left;
    }
}

fn reloaded(game: &Game) -> Game {
    formats::from_text(&formats::to_text(game, Links::Sealed), Links::Sealed).unwrap()
}

#[track_caller]
fn refused(game: &mut Game, action: SquadAction, cause: &str) {
    let before = game.clone();
    let message = game.play(&action).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
    assert_eq!(*game, before);
}
