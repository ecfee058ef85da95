//! How strong the computer opponent is, and how long it thinks.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{milliseconds, row};
use crate::battle::{Ending, Side, Winner};
use crate::chance::Dice;
use crate::formats::builtin;
use crate::formats::skirmish::built_in_maps;
use crate::jobs::Progress;
use crate::library;
use crate::problem::Result;
use crate::rulebook::Rulebook;
use crate::skirmish::Player;
use crate::skirmish::trials::{mirrored_game, random_action};

const GAMES: u64 = 100;
const PATCHED_RULEBOOK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/rulebooks/underdogs.json");

/// Stands for the player of random legal moves.
const RANDOM: Player = Player::Human;

/// A series as its first player sees it.
#[derive(Default)]
struct Series {
    wins: u32,
    draws: u32,
    routs: u32,
    thinking: Vec<Duration>,
    most_simulations: u64,
}

impl Series {
    /// Goes through the maps, the numbers of squads and both colours. Both sides have the same squads.
    fn play(first: Player, second: Player, rulebook: &Arc<Rulebook>) -> Result<Self> {
        let mut series = Self::default();
        let maps = built_in_maps();
        for seed in 0..GAMES {
            let number = seed as usize;
            let side = Side::BOTH[number % 2];
            let map = &maps[number / 2 % maps.len()];
            let squads = 2 + number / 6 % 3;
            let mut players = [second; 2];
            players[side] = first;
            let mut dice = Dice::new(!seed);
            let mut game = mirrored_game(map, rulebook, builtin::samples(), squads, players, seed)?;
            let finish = loop {
                if let Some(finish) = game.field.finish() {
                    break finish;
                }
                let Some(strength) = game.computer_to_play() else {
                    game.play(&random_action(&game.field, &mut dice))?;
                    continue;
                };
                let is_first = game.field.to_play == side;
                let progress = Progress::default();
                let start = Instant::now();
                game.play_turn(strength, &progress)?;
                if is_first {
                    series.thinking.push(start.elapsed());
                    series.most_simulations = series.most_simulations.max(progress.position().0);
                }
            };
            series.wins += u32::from(finish.winner == side.into());
            series.draws += u32::from(finish.winner == Winner::Draw);
            series.routs += u32::from(finish.ending == Ending::Captain);
        }
        series.thinking.sort();
        Ok(series)
    }
}

pub fn run() -> Result<()> {
    let patched = Arc::new(library::load(Path::new(PATCHED_RULEBOOK))?);
    for (first, second, rulebook, note) in [
        (Player::Veteran, RANDOM, builtin::classic(), ""),
        (Player::Recruit, RANDOM, builtin::classic(), ""),
        (Player::Veteran, Player::Recruit, builtin::classic(), ""),
        (Player::Veteran, Player::Recruit, &patched, " under Lua patches"),
    ] {
        let Series { wins, draws, routs, thinking, most_simulations } = Series::play(first, second, rulebook)?;
        let opponent = if second == RANDOM { "random legal moves".to_owned() } else { second.to_string() };
        row(
            &format!("{first} against {opponent}, {GAMES} games{note}"),
            format!("{wins} won, {draws} drawn; {routs} ended before the turn limit"),
        );
        let median = milliseconds(thinking[thinking.len() / 2]);
        let longest = milliseconds(thinking[thinking.len() - 1]);
        row(
            &format!("  a turn of the {first}"),
            format!("{median} (longest {longest}, most simulations {most_simulations})"),
        );
    }
    Ok(())
}
