//! The computer opponent.
//!
//! What [`choose`] gives depends on the field alone, so a game that is saved in the middle of the computer's turn
//! goes on as it would have.

mod judge;
mod memory;
mod plan;

use judge::{Judge, MOST_COMMANDS};
pub use memory::TrialMemory;

use super::{Battlefield, Edition, MapSquad, SquadAction};
use crate::battle::Flank;
use crate::jobs::Progress;
use crate::problem::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    /// The most battles that it plays for one decision.
    pub simulations: u32,
    /// How many of them go to each attack that it weighs.
    tries: u32,
    /// How much its own losses count against the enemy's, at most.
    care: f32,
    /// How much the enemy's next attacks count against its own.
    caution: f32,
    /// It picks which squad goes first, covers friends' flanks, switches formation, and auto-resolves where it may.
    thorough: bool,
    /// Without this it takes every attack for one at the front, and flanks only by chance.
    knows_flanks: bool,
    /// What a step toward the enemy is worth, in health.
    stride: f32,
    /// Fighting means being attacked from the front, so only this share of that danger counts.
    front_share: f32,
}

impl Strength {
    pub fn recruit(edition: Edition) -> Self {
        let first = Self {
            simulations: 400,
            tries: 2,
            care: 0.5,
            caution: 0.3,
            thorough: false,
            knows_flanks: true,
            stride: 3.0,
            front_share: 0.3,
        };
        match edition {
            Edition::First => first,
            Edition::Second => Self { simulations: 1000, caution: 0.0, knows_flanks: false, ..first },
        }
    }

    pub fn veteran(edition: Edition) -> Self {
        let first = Self {
            simulations: 16_000,
            tries: 32,
            care: 1.0,
            caution: 0.5,
            thorough: true,
            knows_flanks: true,
            stride: 3.0,
            front_share: 0.3,
        };
        match edition {
            Edition::First => first,
            Edition::Second => {
                Self { simulations: 64_000, care: 1.4, caution: 0.6, stride: 2.0, front_share: 0.5, ..first }
            }
        }
    }
}

/// The next action of the side to play. `progress` counts the simulations, and can cancel them.
pub fn choose(
    field: &Battlefield,
    strength: Strength,
    memory: &mut TrialMemory,
    progress: &Progress,
) -> Result<SquadAction> {
    let mut judge = Judge::new(field, strength, memory, progress)?;
    if let Some(action) = plan::next_step(field, strength, &mut judge)? {
        return Ok(action);
    }
    for (index, squad) in field.standing(field.to_play) {
        let command = best_defence(field, index, &mut judge)?;
        if command != squad.army.command {
            return Ok(SquadAction::SetDefence { squad: index, command });
        }
    }
    Ok(SquadAction::EndTurn)
}

/// The answer that leaves the nearest enemy least to gain from the front.
fn best_defence(field: &Battlefield, index: usize, judge: &mut Judge) -> Result<Option<String>> {
    let squad = &field.squads[index];
    let Some(enemy) = field.nearest_enemy(index).map(|enemy| (enemy, &field.squads[enemy])) else { return Ok(None) };
    let mut gain_against = |command: &Option<String>| {
        let mut answering = MapSquad::clone(squad);
        answering.army.command.clone_from(command);
        judge.best_on_grid([enemy, (index, &answering)], Flank::Front).map(|(_, estimate)| estimate.gain)
    };
    let mut best = squad.army.command.clone();
    let mut least_gain = gain_against(&best)?;
    let commands = squad.program().commands().take(MOST_COMMANDS).map(|routine| Some(routine.name.clone()));
    let default_attack = field.edition.computer_tries_default_attack(squad.program()).then_some(None);
    for command in commands.chain(default_attack) {
        let gain = gain_against(&command)?;
        if gain < least_gain {
            best = command;
            least_gain = gain;
        }
    }
    Ok(if judge.is_exhausted() { squad.army.command.clone() } else { best })
}
