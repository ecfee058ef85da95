//! Carries out the fixes that a check offers.

use super::gone;
use crate::problem::Result;
use crate::program::check::Fix;
use crate::program::{Name, Program, Routine, TileKind};
use crate::words::quoted;

impl Fix {
    pub fn title(&self) -> String {
        match self {
            Self::Replace { new, .. } => format!("Use {}", quoted(new)),
            Self::AddVariable(_) => "Add the variable".to_owned(),
            Self::AddRoutine(_) => "Add the routine".to_owned(),
            Self::AddFormation(letter) => format!("Add formation {letter}"),
            Self::PlaceUnits => "Place the units".to_owned(),
            Self::ClearAim(_) => "Aim ahead".to_owned(),
            Self::UseFirstAction(_) => "Use the first action".to_owned(),
            Self::DeleteTile(_) => "Delete the tile".to_owned(),
            Self::DeleteRoutine(_) => "Delete the routine".to_owned(),
            Self::DeleteVariable(_) => "Delete the variable".to_owned(),
        }
    }

    /// The unit, routine or variable that it deletes, which must go the same way as any other deletion.
    pub fn deletion(&self, program: &Program) -> Option<(Name, usize)> {
        match self {
            Self::DeleteRoutine(id) => {
                Some((Name::Routine, program.routines.iter().position(|routine| routine.id == *id)?))
            }
            Self::DeleteVariable(name) => Some((Name::Variable, program.variable_index(name)?)),
            _ => None,
        }
    }

    pub fn apply(&self, program: &mut Program) -> Result<()> {
        match self {
            Self::Replace { tile, sort, old, new } => program.tile_mut(*tile)?.replace_name(*sort, old, new),
            Self::AddVariable(name) => {
                program.add_variable(name)?;
            }
            Self::AddRoutine(name) => program.routines.push(Routine::new(name, false, Vec::new())),
            Self::AddFormation(letter) => program.add_formation(*letter),
            Self::PlaceUnits => program.place_everyone(),
            Self::ClearAim(tile) | Self::UseFirstAction(tile) => {
                if let TileKind::Act(order) = &mut program.tile_mut(*tile)?.kind {
                    order.toward = None;
                    if matches!(self, Self::UseFirstAction(_)) {
                        order.action = None;
                    }
                }
            }
            Self::DeleteTile(tile) => {
                program.take(&[*tile]);
            }
            Self::DeleteRoutine(_) | Self::DeleteVariable(_) => {
                let (sort, index) = self.deletion(program).ok_or_else(gone)?;
                program.delete(sort, index)?;
            }
        }
        Ok(())
    }
}
