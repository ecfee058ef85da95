//! The built-in squads that a new game starts with.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use crate::chance::Dice;
use crate::formats::arena::leagues;
use crate::formats::builtin;
use crate::program::Program;
use crate::rulebook::Rulebook;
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

/// Different squads from the leagues of a computer's strength. Where too few can play under `rulebook`, stand-ins
/// make up the number.
pub fn draw_squads(player: Player, count: usize, seed: u64, rulebook: &Rulebook) -> Vec<Arc<Program>> {
    let own = league_squads().iter().filter(|squad| squad.serves(player));
    let mut programs: Vec<Arc<Program>> = own.map(|squad| Arc::clone(&squad.program)).collect();
    Dice::new(seed).shuffle(&mut programs);
    programs.sort_by_cached_key(|program| !can_play(program, rulebook));
    programs.truncate(count);
    replace_unfit_squads(&mut programs, rulebook);
    programs
}

/// Puts a built-in squad that can play under `rulebook` in the place of each that cannot. A player's own squads stay.
pub fn replace_unfit_squads(team: &mut [Arc<Program>], rulebook: &Rulebook) {
    for index in 0..team.len() {
        if !is_built_in_squad(&team[index]) || can_play(&team[index], rulebook) {
            continue;
        }
        let stand_in = built_in_squads().find(|squad| !team.contains(squad) && can_play(squad, rulebook));
        if let Some(stand_in) = stand_in {
            team[index] = Arc::clone(stand_in);
        }
    }
}

/// Whether the app fielded it by itself. A copy that the player picked from the library is theirs.
pub fn is_built_in_squad(program: &Arc<Program>) -> bool {
    built_in_squads().any(|squad| Arc::ptr_eq(squad, program))
}

fn built_in_squads() -> impl Iterator<Item = &'static Arc<Program>> {
    let samples = builtin::samples().iter().map(|(_, program)| program);
    starting_squads().iter().chain(samples).chain(league_squads().iter().map(|squad| &squad.program))
}

fn can_play(program: &Program, rulebook: &Rulebook) -> bool {
    objections(program, rulebook).is_empty()
}

/// What a human starts with. Each has the commands Attack, Defend and Flank.
pub fn starting_squads() -> &'static [Arc<Program>] {
    static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/skirmish");
    static SQUADS: LazyLock<Vec<Arc<Program>>> =
        LazyLock::new(|| builtin::embedded(&FOLDER).into_iter().map(|(_, program)| Arc::new(program)).collect());
    &SQUADS
}
