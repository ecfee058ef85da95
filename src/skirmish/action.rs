//! What a player can do in a turn, and the rules that say when.

use std::sync::Arc;

use super::{Field, Method, Post, Squad, Stage};
use crate::battle::Side;
use crate::problem::{Error, Result};
use crate::program::{Letter, Program, Rotation};
use crate::words::quoted;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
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
        method: Method,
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

impl Action {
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
}

impl Field {
    /// Fails with the reason if the side to play may not do that now.
    pub fn allows(&self, action: &Action) -> Result<()> {
        if self.finish().is_some() {
            return Err(Error::new("the game is over"));
        }
        let Some(index) = action.squad() else { return Ok(()) };
        let squad = self.on_map(index)?;
        let refuse = |cause: &str| Err(Error::new(format!("{} {cause}", quoted(&squad.name))));
        if squad.side != self.to_play {
            return refuse(&format!("is {}'s, and it is {}'s turn", squad.side.title(), self.to_play.title()));
        }
        if let Some(cause) = too_late(squad.stage, action) {
            return refuse(cause);
        }
        match action {
            Action::Move { to, .. } if !self.moves(index).contains(to) => {
                refuse(&format!("cannot get to {} facing {}", to.cell, to.facing))
            }
            Action::SwitchFormation { formation, .. } if !squad.other_formations().any(|own| own == *formation) => {
                refuse(&format!("has no other formation {formation}"))
            }
            Action::Attack { target, .. } if self.targets(index, squad.post.cell).all(|(own, _)| own != *target) => {
                refuse(&format!("has no enemy {} next to it", quoted(&self.on_map(*target)?.name)))
            }
            Action::Attack { method: Method::Command(name), .. } | Action::SetDefence { command: Some(name), .. }
                if !squad.has_command(name) =>
            {
                refuse(&format!("has no command {}", quoted(name)))
            }
            Action::Reprogram { program, .. } => Error::unless_clean(squad.objections_to(program, &self.rulebook)),
            _ => Ok(()),
        }
    }

    fn on_map(&self, squad: usize) -> Result<&Squad> {
        let squad = self.squads.get(squad).ok_or_else(|| Error::new("there is no such squad"))?;
        if squad.stands() { Ok(squad) } else { Err(Error::new(format!("{} has left the map", quoted(&squad.name)))) }
    }

    /// Does all of an allowed action that takes no dice: of an attack, the turn toward its target.
    pub(super) fn carry_out(&mut self, action: &Action) {
        let Some(index) = action.squad() else { return self.end_turn() };
        let aim = match action {
            Action::Attack { target, .. } => self.squads[index].post.cell.facing_to(self.squads[*target].post.cell),
            _ => None,
        };
        let squad = &mut self.squads[index];
        match action {
            Action::Move { to, .. } => {
                squad.post = *to;
                squad.stage = if squad.stage.may_attack() { Stage::Moved } else { Stage::Done };
            }
            Action::Turn { rotation, .. } => {
                squad.post.facing = squad.post.facing.turned(*rotation);
                squad.stage = if squad.stage.may_attack() { Stage::Moved } else { Stage::Done };
            }
            Action::SwitchFormation { formation, .. } => {
                squad.switch_formation(*formation);
                squad.stage = Stage::Reformed;
            }
            Action::Attack { .. } => (squad.post.facing, squad.stage) = (aim.unwrap_or(squad.post.facing), Stage::Done),
            Action::SetDefence { command, .. } => squad.army.command.clone_from(command),
            Action::Reprogram { program, .. } => squad.reprogram(Arc::clone(program)),
            Action::EndTurn => {}
        }
    }

    fn end_turn(&mut self) {
        self.to_play = self.to_play.other();
        self.turn += u32::from(self.to_play == Side::Blue);
        for squad in &mut self.squads {
            squad.stage = Stage::Fresh;
            if squad.side == self.to_play {
                squad.regain_mana();
            }
        }
    }
}

/// Why a squad that has got so far with its turn may no longer do that.
fn too_late(stage: Stage, action: &Action) -> Option<&'static str> {
    match (stage, action) {
        (Stage::Fresh, _)
        | (_, Action::SetDefence { .. })
        | (Stage::Moved, Action::Attack { .. })
        | (Stage::Reformed, Action::Move { .. } | Action::Turn { .. }) => None,
        (Stage::Reformed, _) => Some("has switched formation in this turn, and may only move"),
        (Stage::Moved, _) => Some("has moved in this turn, and may only attack"),
        (Stage::Done, _) => Some("has had its turn"),
    }
}
