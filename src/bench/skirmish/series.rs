//! Whole games between two contenders, over every map, both colours and two to four squads.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::battle::{Ending, Flank, Side, Winner};
use crate::bench::milliseconds;
use crate::chance::Dice;
use crate::formats::skirmish::built_in_maps;
use crate::jobs::Progress;
use crate::problem::Result;
use crate::program::Program;
use crate::rulebook::Rulebook;
use crate::skirmish::trials::random_action;
use crate::skirmish::{Edition, Game, Player, Team};

/// Stands for the player of random legal moves.
pub const RANDOM: Player = Player::Human;

#[derive(Clone, Copy)]
pub struct Contender<'a> {
    pub player: Player,
    /// Two pools of one length give both sides the squads at the same places.
    pub pool: &'a [Arc<Program>],
}

/// A series as its first contender sees it.
#[derive(Default)]
pub struct Series {
    /// As they ended.
    pub games: Vec<Game>,
    wins: usize,
    draws: usize,
    by_captains: usize,
    thinking: Vec<Duration>,
}

impl Contender<'_> {
    fn team(&self, squads: usize, seed: u64) -> Team {
        let mut programs = self.pool.to_vec();
        Dice::new(seed).shuffle(&mut programs);
        Team { player: self.player, programs: programs.into_iter().cycle().take(squads).collect() }
    }
}

impl Series {
    pub fn play(contenders: [Contender; 2], rulebook: &Arc<Rulebook>, edition: Edition, games: usize) -> Result<Self> {
        let mut series = Self::default();
        let maps = built_in_maps();
        for number in 0..games {
            let seed = number as u64;
            let side = Side::BOTH[number % 2];
            let map = &maps[number / 2 % maps.len()];
            let squads = 2 + number / 6 % 3;
            let mut teams = contenders.map(|contender| contender.team(squads, seed));
            if side == Side::Red {
                teams.reverse();
            }
            series.play_out(Game::new(Arc::clone(map), Arc::clone(rulebook), edition, &teams, seed)?, side)?;
        }
        series.thinking.sort();
        Ok(series)
    }

    fn play_out(&mut self, mut game: Game, side: Side) -> Result<()> {
        let mut dice = Dice::new(!game.seed);
        let finish = loop {
            if let Some(finish) = game.field.finish() {
                break finish;
            }
            let Some(strength) = game.computer_to_play() else {
                game.play(&random_action(&game.field, &mut dice))?;
                continue;
            };
            let is_first = game.field.to_play == side;
            let start = Instant::now();
            game.play_turn(strength, &Progress::default())?;
            if is_first {
                self.thinking.push(start.elapsed());
            }
        };
        self.wins += usize::from(finish.winner == side.into());
        self.draws += usize::from(finish.winner == Winner::Draw);
        self.by_captains += usize::from(finish.ending == Ending::Captain);
        self.games.push(game);
        Ok(())
    }

    pub fn result(&self) -> String {
        let Self { wins, draws, by_captains, .. } = self;
        format!("{wins} of {} won, {draws} drawn; {by_captains} ended by captains", self.games.len())
    }

    pub fn pace(&self) -> String {
        let games = self.games.len() as f64;
        let turns: u32 = self.games.iter().map(|game| game.field.turn.min(game.field.map.turns)).sum();
        let attacks = || self.games.iter().flat_map(|game| &game.attacks);
        let count = attacks().count() as f64;
        let at_flanks = attacks().filter(|attack| attack.battle.from != Flank::Front).count() as f64;
        format!(
            "{:.1} turns, {:.1} attacks, {:.0}% of them at a flank",
            f64::from(turns) / games,
            count / games,
            100.0 * at_flanks / count
        )
    }

    /// The median and the longest time that the first contender took for a turn.
    pub fn thinking(&self) -> String {
        let median = milliseconds(self.thinking[self.thinking.len() / 2]);
        let longest = milliseconds(self.thinking[self.thinking.len() - 1]);
        format!("{median} (longest {longest})")
    }
}
