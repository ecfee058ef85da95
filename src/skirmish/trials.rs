//! A player of random legal moves, for the tests and the benchmark.

use super::{AttackMethod, Battlefield, SquadAction, TurnState};
use crate::chance::Dice;
use crate::program::Rotation;
use crate::words::Keyword;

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
                let mut methods: Vec<AttackMethod> = own.grid_methods().collect();
                if !field.edition.limits_auto_resolve() {
                    methods.push(AttackMethod::AutoResolve);
                }
                actions.extend(methods.into_iter().map(|method| SquadAction::Attack { squad, target, method }));
            }
        }
    }
    if actions.is_empty() { SquadAction::EndTurn } else { actions.swap_remove(dice.index(actions.len())) }
}
