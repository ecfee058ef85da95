//! What the menus and the shortcuts do on the Rulebook tab.

use std::sync::Arc;

use super::form::{ItemAction, ListPosition};
use super::{RulebookPage, RulebookScreen, examples};
use crate::formats::builtin;
use crate::gui::kit::command::Command;
use crate::gui::shell::screen::Screen;
use crate::gui::shell::{Request, Shell};
use crate::rulebook::{Kind, LinkedRulebook, Rulebook};

impl RulebookScreen {
    /// The kind or the patch that commands act on.
    fn selection(&self) -> Option<ListPosition> {
        let (index, count) = match self.page {
            RulebookPage::General => return None,
            RulebookPage::Patches(index) => (index, self.rulebook().patches.len()),
            RulebookPage::Kind(index) => (index, self.rulebook().kinds.len()),
        };
        if index < count { Some(ListPosition { index, count }) } else { None }
    }

    pub(super) fn can_run(&self, command: Command) -> bool {
        let selection = self.selection();
        match command {
            Command::Undo | Command::Redo => self.undo_title(command).is_some(),
            Command::Insert
            | Command::NewKind
            | Command::NewPatch
            | Command::GeneralRules
            | Command::PatchReference
            | Command::StartFromClassic
            | Command::StartFromArena => true,
            Command::UseRulebook => !self.findings.has_errors(),
            Command::Rename => selection.is_some() || self.page == RulebookPage::General,
            Command::Duplicate | Command::TryInLab => matches!(self.page, RulebookPage::Kind(_)),
            Command::Delete => selection.is_some(),
            Command::MoveEarlier => selection.is_some_and(|position| position.index > 0),
            Command::MoveLater => selection.is_some_and(|position| position.index + 1 < position.count),
            Command::NextProblem => !self.findings.problems().is_empty(),
            _ => false,
        }
    }

    pub(super) fn run_command(&mut self, command: Command, shell: &mut Shell) {
        match (command, self.page) {
            (Command::UseRulebook, _) => {
                let path = shell.path_of(self.opened).map(Into::into);
                shell.request(Request::UseRulebook(LinkedRulebook { path, rulebook: Arc::clone(self.rulebook()) }));
            }
            (Command::Undo, _) => self.history.undo(),
            (Command::Redo, _) => self.history.redo(),
            (Command::Rename, _) => self.renaming = true,
            (Command::NextProblem, _) => self.show_next_problem(),
            (Command::GeneralRules, _) => self.page = RulebookPage::General,
            (Command::PatchReference, RulebookPage::Patches(_)) => self.shows_reference = true,
            (Command::PatchReference, _) => {
                self.shows_reference = true;
                self.page = RulebookPage::Patches(0);
            }
            (Command::StartFromClassic, _) => self.start_from(builtin::classic()),
            (Command::StartFromArena, _) => self.start_from(builtin::arena()),
            (Command::NewPatch, _) | (Command::Insert, RulebookPage::Patches(_)) => self.add_patch(),
            (Command::NewKind | Command::Insert, _) => {
                self.add_kind("New kind", self.rulebook().kinds.len(), Kind::recruit());
            }
            (Command::Duplicate, RulebookPage::Kind(index)) => {
                self.add_kind("Copy a kind", index + 1, self.rulebook().kinds[index].clone());
            }
            (Command::TryInLab, RulebookPage::Kind(index)) => self.lab.try_out(self.history.now(), index),
            (Command::Delete, _) => self.rearrange("Delete", ItemAction::Remove),
            (Command::MoveEarlier, _) => self.rearrange("Move", ItemAction::Up),
            (Command::MoveLater, _) => self.rearrange("Move", ItemAction::Down),
            _ => {}
        }
    }

    fn show_next_problem(&mut self) {
        let mut pages: Vec<RulebookPage> = self.findings.problems().iter().map(|problem| problem.page).collect();
        pages.sort();
        if let Some(&page) = pages.iter().find(|&&page| page > self.page).or(pages.first()) {
            self.page = page;
        }
    }

    fn start_from(&mut self, built_in: &Rulebook) {
        let changed = Rulebook { patches: self.rulebook().patches.clone(), ..built_in.clone() };
        self.history.set("Start from a built-in rulebook", None, changed);
        self.page = RulebookPage::General;
    }

    fn add_patch(&mut self) {
        let mut changed = Rulebook::clone(self.rulebook());
        if let Some(index) = changed.add_patch(examples::template()) {
            self.history.set("New patch", None, changed);
            self.page = RulebookPage::Patches(index);
        }
    }

    fn add_kind(&mut self, title: &str, index: usize, kind: Kind) {
        let mut changed = Rulebook::clone(self.rulebook());
        if let Some(index) = changed.insert_kind(index, kind) {
            self.history.set(title, None, changed);
            self.page = RulebookPage::Kind(index);
            self.renaming = true;
        }
    }

    fn rearrange(&mut self, verb: &str, action: ItemAction) {
        let mut changed = Rulebook::clone(self.rulebook());
        let (noun, page) = match self.page {
            RulebookPage::General => return,
            RulebookPage::Patches(index) => ("patch", RulebookPage::Patches(action.apply(&mut changed.patches, index))),
            RulebookPage::Kind(index) => ("kind", RulebookPage::Kind(action.apply(&mut changed.kinds, index))),
        };
        self.history.set(&format!("{verb} a {noun}"), None, changed);
        self.page = page;
    }
}
