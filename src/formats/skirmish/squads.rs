//! The built-in squads that a new game starts with.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use crate::chance::Dice;
use crate::formats::arena::leagues;
use crate::formats::builtin;
use crate::program::Program;
use crate::skirmish::{Player, objections};

/// One of the arena's opponents.
pub struct LeagueSquad {
    /// From 1.
    pub league: usize,
    pub program: Arc<Program>,
}

impl LeagueSquad {
    /// Whether it is one that `player` fields.
    pub fn serves(&self, player: Player) -> bool {
        match player {
            Player::Human => false,
            Player::Recruit => matches!(self.league, 2 | 3),
            Player::Veteran => self.league >= 4,
        }
    }
}

/// Those that are within the arena rulebook's limits.
pub fn league_squads() -> &'static [LeagueSquad] {
    static SQUADS: LazyLock<Vec<LeagueSquad>> = LazyLock::new(|| {
        let mut squads = Vec::new();
        for (number, league) in (1..).zip(leagues()) {
            for opponent in &league.opponents {
                squads.push(LeagueSquad { league: number, program: Arc::clone(&opponent.army.program) });
            }
        }
        squads.retain(|squad| objections(&squad.program, builtin::arena()).is_empty());
        squads
    });
    &SQUADS
}

/// Different squads from the leagues of a computer's strength.
pub fn draw_squads(player: Player, count: usize, seed: u64) -> Vec<Arc<Program>> {
    let own = league_squads().iter().filter(|squad| squad.serves(player));
    let mut programs: Vec<Arc<Program>> = own.map(|squad| Arc::clone(&squad.program)).collect();
    Dice::new(seed).shuffle(&mut programs);
    programs.truncate(count);
    programs
}

/// What a human starts with. Each has the commands Attack, Defend and Flank.
pub fn starting_squads() -> &'static [Arc<Program>] {
    static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/skirmish");
    static SQUADS: LazyLock<Vec<Arc<Program>>> =
        LazyLock::new(|| builtin::embedded(&FOLDER).into_iter().map(|(_, program)| Arc::new(program)).collect());
    &SQUADS
}
