//! What a player can do in a turn, and the rules that say when.

use std::sync::Arc;

use super::{AttackMethod, Battlefield, MapSquad, Post, TurnState};
use crate::battle::Side;
use crate::problem::{Error, Result};
use crate::program::{Letter, Program, Rotation};
use crate::words::quoted;

#[derive(Clone, Debug, PartialEq)]
pub enum SquadAction {
    Move {
        squad: usize,
        to: Post,
    },
    Turn {
        squad: usize,
        rotation: Rotation,
    },
    SwitchFormation {
        squad: usize,
        formation: Letter,
    },
    Attack {
        squad: usize,
        target: usize,
        method: AttackMethod,
    },
    /// Costs nothing. `None` is the default attack.
    SetDefence {
        squad: usize,
        command: Option<String>,
    },
    /// Costs nothing, but comes before all else that the squad does in the turn.
    Reprogram {
        squad: usize,
        program: Arc<Program>,
    },
    EndTurn,
}

impl SquadAction {
    pub fn squad(&self) -> Option<usize> {
        match *self {
            Self::Move { squad, .. }
            | Self::Turn { squad, .. }
            | Self::SwitchFormation { squad, .. }
            | Self::Attack { squad, .. }
            | Self::SetDefence { squad, .. }
            | Self::Reprogram { squad, .. } => Some(squad),
            Self::EndTurn => None,
        }
    }

    /// An attack shows the dice and the end of a turn hands over, so nothing up to them can be taken back.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Attack { .. } | Self::EndTurn)
    }
}

impl Battlefield {
    /// Fails with the reason if the side to play may not do that now.
    pub fn allows(&self, action: &SquadAction) -> Result<()> {
        if self.finish().is_some() {
            return Err(Error::new("the game is over"));
        }
        let Some(index) = action.squad() else { return Ok(()) };
        let squad = self.on_map(index)?;
        let refuse = |cause: &str| Err(Error::new(format!("{} {cause}", quoted(&squad.name))));
        if squad.side != self.to_play {
            return refuse(&format!("is {}'s, and it is {}'s turn", squad.side.title(), self.to_play.title()));
        }
        if let Some(cause) = too_late(squad.turn_state, action) {
            return refuse(cause);
        }
        match action {
            SquadAction::Move { to, .. } if !self.moves(index).contains(to) => {
                let pinned =
                    self.pinned_by(index).map(|enemy| format!(" while {} pins it", quoted(&self.squads[enemy].name)));
                refuse(&format!("cannot get to {} facing {}{}", to.cell, to.facing, pinned.unwrap_or_default()))
            }
            SquadAction::SwitchFormation { formation, .. }
                if !squad.other_formations().any(|own| own == *formation) =>
            {
                refuse(&format!("has no other formation {formation}"))
            }
            SquadAction::Attack { target, .. }
                if self.targets(index, squad.post.cell).all(|(own, _)| own != *target) =>
            {
                refuse(&format!("has no enemy {} next to it", quoted(&self.on_map(*target)?.name)))
            }
            SquadAction::Attack { method: AttackMethod::Command(name), .. }
            | SquadAction::SetDefence { command: Some(name), .. }
                if !squad.has_command(name) =>
            {
                refuse(&format!("has no command {}", quoted(name)))
            }
            SquadAction::Reprogram { program, .. } => Error::unless_clean(squad.objections_to(program, &self.rulebook)),
            _ => Ok(()),
        }
    }

    fn on_map(&self, squad: usize) -> Result<&MapSquad> {
        let squad = self.squads.get(squad).ok_or_else(|| Error::new("there is no such squad"))?;
        if squad.stands() { Ok(squad) } else { Err(Error::new(format!("{} has left the map", quoted(&squad.name)))) }
    }

    /// Does all of an allowed action that takes no dice: of an attack, how its squads end up facing.
    pub(super) fn carry_out(&mut self, action: &SquadAction) {
        let Some(index) = action.squad() else { return self.end_turn() };
        if let SquadAction::Attack { target, .. } = action {
            self.face_off(index, *target);
        }
        let squad = &mut self.squads[index];
        match action {
            SquadAction::Move { to, .. } => {
                squad.post = *to;
                squad.turn_state = if squad.turn_state.may_attack() { TurnState::Moved } else { TurnState::Done };
            }
            SquadAction::Turn { rotation, .. } => {
                squad.post.facing = squad.post.facing.turned(*rotation);
                squad.turn_state = if squad.turn_state.may_attack() { TurnState::Moved } else { TurnState::Done };
            }
            SquadAction::SwitchFormation { formation, .. } => {
                squad.switch_formation(*formation);
                squad.turn_state = TurnState::Reformed;
            }
            SquadAction::Attack { .. } => squad.turn_state = TurnState::Done,
            SquadAction::SetDefence { command, .. } => squad.army.command.clone_from(command),
            SquadAction::Reprogram { program, .. } => squad.reprogram(Arc::clone(program)),
            SquadAction::EndTurn => {}
        }
    }

    fn end_turn(&mut self) {
        self.to_play = self.to_play.other();
        self.turn += u32::from(self.to_play == Side::Blue);
        for squad in &mut self.squads {
            squad.turn_state = TurnState::Fresh;
            if squad.side == self.to_play {
                squad.regain_mana();
            }
        }
    }
}

/// Why a squad that has got so far with its turn may no longer do that.
fn too_late(turn_state: TurnState, action: &SquadAction) -> Option<&'static str> {
    match (turn_state, action) {
        (TurnState::Fresh, _)
        | (_, SquadAction::SetDefence { .. })
        | (TurnState::Moved, SquadAction::Attack { .. })
        | (TurnState::Reformed, SquadAction::Move { .. } | SquadAction::Turn { .. }) => None,
        (TurnState::Reformed, _) => Some("has switched formation in this turn, and may only move"),
        (TurnState::Moved, _) => Some("has moved in this turn, and may only attack"),
        (TurnState::Done, _) => Some("has had its turn"),
    }
}
