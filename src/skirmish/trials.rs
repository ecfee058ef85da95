//! Whole games with nobody at the screen, for the tests and the benchmark.

use std::sync::Arc;

use super::{Battlefield, Game, Map, Player, SquadAction, Team, TurnState};
use crate::chance::Dice;
use crate::problem::Result;
use crate::program::{Program, Rotation};
use crate::rulebook::Rulebook;
use crate::words::Keyword;

/// Both sides get the same programs, which the seed picks from those `samples` that can be fielded.
pub fn mirrored_game<Stem>(
    map: &Arc<Map>,
    rulebook: &Arc<Rulebook>,
    samples: &[(Stem, Arc<Program>)],
    squads: usize,
    players: [Player; 2],
    seed: u64,
) -> Result<Game> {
    let mut programs: Vec<Arc<Program>> = samples.iter().map(|(_, program)| Arc::clone(program)).collect();
    programs.retain(|program| program.rulebook.is_none() && super::objections(program, rulebook).is_empty());
    Dice::new(seed).shuffle(&mut programs);
    programs.truncate(squads);
    let teams = players.map(|player| Team { player, programs: programs.clone() });
    Game::new(Arc::clone(map), Arc::clone(rulebook), &teams, seed)
}

/// Any legal move, turn, switch or attack, each as likely. The turn ends when there is none left.
pub fn random_action(field: &Battlefield, dice: &mut Dice) -> SquadAction {
    let mut actions = Vec::new();
    for (squad, own) in field.standing(field.to_play) {
        actions.extend(field.moves(squad).into_iter().map(|to| SquadAction::Move { squad, to }));
        if own.turn_state.steps_left() > 0 {
            actions.extend(Rotation::ALL.iter().map(|&rotation| SquadAction::Turn { squad, rotation }));
        }
        if own.turn_state == TurnState::Fresh {
            actions.extend(own.other_formations().map(|formation| SquadAction::SwitchFormation { squad, formation }));
        }
        if own.turn_state.may_attack() {
            for (target, _) in field.targets(squad, own.post.cell) {
                actions.extend(own.methods().map(|method| SquadAction::Attack { squad, target, method }));
            }
        }
    }
    if actions.is_empty() { SquadAction::EndTurn } else { actions.swap_remove(dice.index(actions.len())) }
}
