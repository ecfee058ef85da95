//! What the player is looking at and has selected, and the ways to move that.

use std::collections::HashSet;

use super::Editor;
use crate::battle::Side;
use crate::program::check::Spot;
use crate::program::edit::TilePlace;
use crate::program::{Letter, RoutineId, Tile, TileId, walk};
use crate::words::clipped;

/// What the largest panel shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum EditorPage {
    #[default]
    Routine,
    Circuit(TileId),
    Squad,
}

#[derive(Clone, Debug, Default)]
pub struct Focus {
    pub view: EditorPage,
    pub routine: Option<RoutineId>,
    /// The calls by which the player came into the routine, outermost first. Its figures are those of that call.
    pub calls: Vec<TileId>,
    /// The last is the one that the keyboard is on.
    pub tiles: Vec<TileId>,
    /// Where new tiles go, if not after the selection.
    pub caret: Option<TilePlace>,
    pub unit: Option<usize>,
    pub variable: Option<usize>,
    pub letter: Option<Letter>,
}

impl Editor {
    /// The selected tile, if there is just one.
    pub fn only_tile(&self) -> Option<TileId> {
        if let [only] = self.focus.tiles[..] { Some(only) } else { None }
    }

    pub fn selected_tile(&self) -> Option<&Tile> {
        self.battle.program(self.side).tile(self.only_tile()?)
    }

    pub fn selected_call(&self) -> Option<TileId> {
        self.selected_tile().filter(|tile| tile.callee().is_some()).map(|tile| tile.id)
    }

    pub fn select_all(&mut self) {
        let program = self.program();
        if let Some(routine) = self.focus.routine.and_then(|id| program.routine(id)) {
            self.select(routine.tiles.iter().flat_map(Tile::rungs).map(|tile| tile.id).collect());
        }
    }

    pub fn select(&mut self, tiles: Vec<TileId>) {
        let program = self.battle.program(self.side);
        let home = tiles.first().and_then(|&tile| program.find(tile)).map(|(routine, _)| routine.id);
        let routine = home.or(self.focus.routine);
        let calls = if routine == self.focus.routine { std::mem::take(&mut self.focus.calls) } else { Vec::new() };
        self.focus = Focus { routine, calls, tiles, letter: self.focus.letter, ..Focus::default() };
        self.selections += 1;
    }

    pub fn show_routine(&mut self, routine: RoutineId) {
        self.focus = Focus { routine: Some(routine), letter: self.focus.letter, ..Focus::default() };
    }

    pub fn show_squad(&mut self, unit: Option<usize>) {
        self.focus = Focus {
            view: EditorPage::Squad,
            unit,
            routine: self.focus.routine,
            letter: self.focus.letter,
            ..Focus::default()
        };
        self.selections += 1;
    }

    pub fn show_variable(&mut self, index: usize) {
        self.select(Vec::new());
        self.focus.variable = Some(index);
    }

    pub fn show_side(&mut self, side: Side) {
        if side == Side::Red && self.is_red_secret {
            let name = clipped(&self.battle.program(side).name, 40);
            self.remarks.push(format!("Beat {name} in its league to read its program."));
        } else if side != self.side {
            let view = if self.focus.view == EditorPage::Squad { EditorPage::Squad } else { EditorPage::Routine };
            self.side = side;
            self.focus = Focus { view, ..Focus::default() };
            self.tidy_focus();
        }
    }

    /// Remembers the way back.
    pub fn go_to(&mut self, side: Side, spot: Spot) {
        self.trail.push((self.side, self.focus.clone()));
        self.show_side(side);
        if side != self.side {
            return;
        }
        match spot {
            Spot::Squad => self.show_squad(None),
            Spot::Variables => self.show_variable(0),
            Spot::Routine(routine) => self.show_routine(routine),
            Spot::Tile(_, tile) => self.select(vec![tile]),
        }
        self.selections += 1;
        self.tidy_focus();
    }

    pub fn can_go_back(&self) -> bool {
        !self.trail.is_empty()
    }

    pub fn go_back(&mut self) {
        if let Some((side, focus)) = self.trail.pop() {
            self.side = side;
            self.focus = focus;
            self.selections += 1;
            self.tidy_focus();
        }
    }

    /// Drops whatever the focus names that is no longer there.
    pub(super) fn tidy_focus(&mut self) {
        let army = &self.battle.armies[self.side];
        let focus = &mut self.focus;
        let program = &army.program;
        let played = || program.routine_named(army.command.as_deref()?);
        let routine = focus.routine.and_then(|id| program.routine(id)).or_else(played).or(program.routines.first());
        let own: HashSet<TileId> =
            routine.into_iter().flat_map(|routine| walk(&routine.tiles)).map(|tile| tile.id).collect();
        focus.routine = routine.map(|routine| routine.id);
        focus.tiles.retain(|tile| own.contains(tile));
        focus.caret.take_if(|place| match *place {
            TilePlace::Gap(gap) => program.list(gap.list).is_none_or(|list| gap.index > list.len()),
            TilePlace::Above(rule) | TilePlace::Below(rule) => program.tile(rule).and_then(Tile::branch).is_none(),
        });
        let callee = |call: &TileId| program.tile(*call)?.callee();
        let leads_here = focus.calls.last().and_then(callee) == routine.map(|routine| routine.name.as_str());
        if !leads_here || focus.calls.iter().any(|call| callee(call).is_none()) {
            focus.calls.clear();
        }
        focus.unit.take_if(|&mut unit| unit >= program.units.len());
        focus.variable.take_if(|&mut variable| variable >= program.variables.len());
        focus.letter = focus.letter.filter(|&letter| program.formation(letter).is_some()).or(army.starting_formation());
        if let EditorPage::Circuit(tile) = focus.view {
            let is_shown_if = own.contains(&tile) && program.tile(tile).and_then(Tile::branch).is_some();
            if !is_shown_if {
                focus.view = EditorPage::Routine;
            }
        }
    }
}
