//! Whole games with nobody at the screen, for the tests and the benchmark.

use std::sync::Arc;

use super::{Battlefield, Game, Map, Player, SquadAction, Team, TurnState};
use crate::chance::Dice;
use crate::formats::builtin;
use crate::problem::Result;
use crate::program::Rotation;
use crate::words::Keyword;

/// Both sides get the same samples, which the seed picks.
pub fn mirrored_game(map: &Arc<Map>, squads: usize, players: [Player; 2], seed: u64) -> Result<Game> {
    let mut programs: Vec<_> = builtin::samples().iter().map(|(_, program)| Arc::clone(program)).collect();
    Dice::new(seed).shuffle(&mut programs);
    programs.truncate(squads);
    let teams = players.map(|player| Team { player, programs: programs.clone() });
    Game::new(Arc::clone(map), Arc::clone(builtin::rulebook_for_new_work()), &teams, seed)
}

/// Any legal move, turn, switch or attack, each as likely. The turn ends when there is none left.
pub fn random_action(field: &Battlefield, dice: &mut Dice) -> SquadAction {
    let mut actions = Vec::new();
    for (squad, own) in field.standing(field.to_play) {
        actions.extend(field.moves(squad).into_iter().map(|to| SquadAction::Move { squad, to }));
        if own.stage.steps_left() > 0 {
            actions.extend(Rotation::ALL.iter().map(|&rotation| SquadAction::Turn { squad, rotation }));
        }
        if own.stage == TurnState::Fresh {
            actions.extend(own.other_formations().map(|formation| SquadAction::SwitchFormation { squad, formation }));
        }
        for (target, _) in field.targets(squad, own.post.cell).filter(|_| own.stage.may_attack()) {
            actions.extend(own.methods().map(|method| SquadAction::Attack { squad, target, method }));
        }
    }
    if actions.is_empty() { SquadAction::EndTurn } else { actions.swap_remove(dice.index(actions.len())) }
}
