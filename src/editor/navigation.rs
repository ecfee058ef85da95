//! Jumps: into a call, to the next problem, between pages, and back out.

use super::{Editor, EditorPage};
use crate::battle::Side;
use crate::program::Name;
use crate::program::check::Spot;

impl Editor {
    pub fn go_to_definition(&mut self) {
        let program = self.program();
        let callee = self.selected_tile().and_then(|tile| program.routine_named(tile.callee()?));
        if let Some(callee) = callee {
            let calls = [&self.focus.calls[..], &self.focus.tiles].concat();
            self.go_to(self.side, Spot::Routine(callee.id));
            self.focus.calls = calls;
        }
    }

    pub fn toggle_circuit(&mut self) {
        self.focus.view = match (self.focus.view, self.selected_if()) {
            (EditorPage::Routine, Some(tile)) => {
                self.select(vec![tile]);
                EditorPage::Circuit(tile)
            }
            _ => EditorPage::Routine,
        };
    }

    pub fn toggle_squad(&mut self) {
        if self.focus.view == EditorPage::Squad {
            self.select(Vec::new());
        } else {
            self.show_squad(None);
        }
    }

    /// Backs out of one thing at a time.
    pub fn back_out(&mut self) {
        match self.focus.view {
            EditorPage::Circuit(_) => self.focus.view = EditorPage::Routine,
            EditorPage::Squad if self.focus.unit.is_some() => self.focus.unit = None,
            EditorPage::Squad | EditorPage::Routine => self.select(Vec::new()),
        }
    }

    /// The units, routines, variables and labels on the selected tile, or else the one that is shown.
    pub fn selected_names(&self) -> Vec<(Name, String)> {
        let mut names = Vec::new();
        if let Some(tile) = self.selected_tile() {
            tile.names(|sort, name| {
                let named = (sort, name.to_owned());
                if !matches!(sort, Name::Kind | Name::Action) && !names.contains(&named) {
                    names.push(named);
                }
            });
            names.extend(tile.label().map(|label| (Name::Label, label.to_owned())));
        }
        if names.is_empty()
            && let Some((sort, index)) = self.subject()
        {
            names.extend(self.program().name_at(sort, index).map(|name| (sort, name.to_owned())));
        }
        names
    }

    pub fn next_problem(&mut self) {
        let mut spots: Vec<(Side, Spot)> = Vec::new();
        for side in Side::BOTH {
            spots.extend(self.analysis.findings[side].iter().map(|finding| (side, finding.spot)));
        }
        spots.dedup();
        let here = spots.iter().rposition(|&(side, spot)| side == self.side && self.is_at(spot));
        let next = here.and_then(|here| spots.get(here + 1)).or(spots.first());
        if let Some(&(side, spot)) = next {
            self.go_to(side, spot);
        }
    }

    fn is_at(&self, spot: Spot) -> bool {
        let focus = &self.focus;
        match spot {
            Spot::Squad => focus.view == EditorPage::Squad,
            Spot::Variables => focus.variable.is_some(),
            Spot::Routine(routine) => {
                let selects_nothing = focus.tiles.is_empty() && focus.variable.is_none();
                focus.view == EditorPage::Routine && focus.routine == Some(routine) && selects_nothing
            }
            Spot::Tile(_, tile) => focus.tiles == [tile],
        }
    }
}
