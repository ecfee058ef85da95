//! The Rulebook tab: the contents at the left, a page of them in the middle, and the damage lab at the right.
//!
//! Pages change a draft of the rulebook freely. Whatever differs when the frame ends becomes an undo step.

mod actions;
mod bonuses;
mod contents;
mod findings;
mod form;
mod general;
mod kind;
mod lab;
mod patches;
mod source;
#[cfg(test)]
mod tests;
mod totals;
mod watch;
mod waterfall;

use std::sync::Arc;

use egui::{Context, ScrollArea, Ui};

use crate::editor::{DocumentId, History};
use crate::formats::{Document, builtin};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{self, Edge};
use crate::gui::shell::screen::{HeldDocument, OpenDocument, Screen};
use crate::gui::shell::{Request, Shell};
use crate::rulebook::{Kind, LinkedRulebook, Rulebook};
use crate::words::{listed, spaced};
use findings::Findings;
use lab::Lab;
use watch::FileWatch;

/// Reloads that follow one another are one undo step.
const RELOADING: u64 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum RulebookPage {
    General,
    /// With the index of the patch whose source is shown.
    Patches(usize),
    Kind(usize),
}

pub struct RulebookScreen {
    opened: DocumentId,
    history: History<Rulebook>,
    page: RulebookPage,
    /// Whether the page's name field is to take the keyboard.
    renaming: bool,
    /// What is typed into the field for a patch's file.
    typed_path: String,
    findings: Findings,
    lab: Lab,
    watch: FileWatch,
}

impl RulebookScreen {
    pub fn new(shell: &mut Shell) -> Self {
        let rulebook = Rulebook::clone(builtin::rulebook_for_new_work());
        Self::editing(shell.register(rulebook.clone().into(), None).id, rulebook)
    }

    fn editing(opened: DocumentId, rulebook: Rulebook) -> Self {
        let mut screen = Self {
            opened,
            lab: Lab::new(&rulebook),
            history: History::new(rulebook),
            page: RulebookPage::Kind(0),
            renaming: false,
            typed_path: String::new(),
            findings: Findings::default(),
            watch: FileWatch::default(),
        };
        screen.keep_page_in_range();
        screen
    }

    fn rulebook(&self) -> &Arc<Rulebook> {
        self.history.now()
    }

    fn linked(&self, shell: &Shell) -> LinkedRulebook {
        LinkedRulebook { path: shell.path_of(self.opened).map(Into::into), rulebook: Arc::clone(self.rulebook()) }
    }

    fn is_in_workshop(&self, shell: &Shell) -> bool {
        shell.workbench.as_ref().is_some_and(|battle| battle.rules() == self.rulebook())
    }

    /// The index of the kind or patch that commands act on, and how many of them there are.
    fn selection(&self) -> Option<(usize, usize)> {
        let (index, count) = match self.page {
            RulebookPage::General => return None,
            RulebookPage::Patches(index) => (index, self.rulebook().patches.len()),
            RulebookPage::Kind(index) => (index, self.rulebook().kinds.len()),
        };
        (index < count).then_some((index, count))
    }

    fn keep_page_in_range(&mut self) {
        let rulebook = self.history.now();
        self.page = match self.page {
            RulebookPage::Kind(index) => rulebook
                .kinds
                .len()
                .checked_sub(1)
                .map_or(RulebookPage::General, |last| RulebookPage::Kind(index.min(last))),
            RulebookPage::Patches(index) => RulebookPage::Patches(index.min(rulebook.patches.len().saturating_sub(1))),
            RulebookPage::General => RulebookPage::General,
        };
    }

    /// Makes `draft` the rulebook. One drag, or one spell of typing, is one undo step.
    fn commit(&mut self, ctx: &Context, title: &str, draft: Rulebook) {
        let typing = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        let gesture = ctx.dragged_id().or(typing).map(|id| id.value());
        if draft != **self.rulebook() {
            self.history.set(title, gesture, draft);
            ctx.request_repaint();
        } else if gesture.is_none() && ctx.input(|input| input.pointer.any_released() || !input.keys_down.is_empty()) {
            self.history.end_gesture();
        }
        self.keep_page_in_range();
    }

    /// Also in the Workshop, where that plays under the same files.
    fn reload_patches(&mut self, ctx: &Context, shell: &mut Shell) {
        let in_workshop = shell.workbench.as_ref().map(|battle| &battle.rulebook);
        let both =
            self.history.now().patches.iter().chain(in_workshop.iter().flat_map(|linked| &linked.rulebook.patches));
        let fresh = self.watch.changed(ctx, both);
        if fresh.is_empty() {
            return;
        }
        if let Some(mut linked) = in_workshop.cloned()
            && watch::apply(&fresh, Arc::make_mut(&mut linked.rulebook))
        {
            shell.request(Request::RefreshRulebook(linked));
        }
        let mut draft = Rulebook::clone(self.rulebook());
        watch::apply(&fresh, &mut draft);
        // The rulebook's own file names the patch and has not changed, so there is nothing new to save.
        shell.amend_saved(self.opened, |saved| {
            if let Document::Rulebook(saved) = saved {
                watch::apply(&fresh, saved);
            }
        });
        self.history.set("Reload a patch", Some(RELOADING), draft);
        shell.notify(format!("Reloaded {}", listed(fresh.iter().map(|patch| &patch.name), "and")));
    }

    fn show_page(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut draft = Rulebook::clone(self.rulebook());
        let (page, renaming) = (self.page, std::mem::take(&mut self.renaming));
        let title = match page {
            RulebookPage::General => "Edit the general rules".to_owned(),
            RulebookPage::Patches(_) => "Edit the patches".to_owned(),
            RulebookPage::Kind(index) => format!("Edit {}", spaced(&draft.kinds[index].name)),
        };
        // Keeps the cards clear of the scroll bar.
        ui.spacing_mut().scroll.bar_inner_margin = 6.0;
        let scrolled = if let RulebookPage::Patches(_) = page { RulebookPage::Patches(0) } else { page };
        ScrollArea::vertical().id_salt(scrolled).auto_shrink(false).show(ui, |ui| {
            ui.push_id(scrolled, |ui| match page {
                RulebookPage::General => general::show(ui, &mut draft, renaming),
                RulebookPage::Patches(selected) => {
                    let (findings, watch, typed_path) = (&self.findings, &self.watch, &mut self.typed_path);
                    let folder = shell.path_of(self.opened).and_then(|path| path.parent()).map(Into::into);
                    let mut page = patches::PatchesPage { selected, findings, watch, typed_path, folder, renaming };
                    page.show(ui, &mut draft, shell);
                    self.page = RulebookPage::Patches(page.selected);
                }
                RulebookPage::Kind(index) => {
                    if kind::show(ui, &mut draft, index, &self.findings, renaming, shell) {
                        self.lab.try_out(&draft, index);
                    }
                }
            });
        });
        self.commit(ui.ctx(), &title, draft);
    }

    /// Adds, copies, deletes or moves a kind or a patch.
    fn rearrange(&mut self, command: Command) {
        let mut draft = Rulebook::clone(self.rulebook());
        let index = self.selection().map_or(0, |(index, _)| index);
        let other = if command == Command::MoveEarlier { index.saturating_sub(1) } else { index + 1 };
        let (title, page) = match (command, self.page) {
            (Command::Insert, RulebookPage::Patches(_)) => {
                ("New patch", RulebookPage::Patches(draft.add_patch(patches::template())))
            }
            (Command::Insert, page) => {
                ("New kind", draft.insert_kind(draft.kinds.len(), Kind::recruit()).map_or(page, RulebookPage::Kind))
            }
            (Command::Duplicate, page) => (
                "Copy a kind",
                draft.insert_kind(index + 1, draft.kinds[index].clone()).map_or(page, RulebookPage::Kind),
            ),
            (Command::Delete, RulebookPage::Patches(_)) => {
                draft.patches.remove(index);
                ("Remove a patch", self.page)
            }
            (Command::Delete, _) => {
                draft.kinds.remove(index);
                ("Delete a kind", self.page)
            }
            (_, RulebookPage::Patches(_)) => {
                draft.patches.swap(index, other);
                ("Move a patch", RulebookPage::Patches(other))
            }
            _ => {
                draft.kinds.swap(index, other);
                ("Move a kind", RulebookPage::Kind(other))
            }
        };
        self.renaming = matches!((command, page), (Command::Insert | Command::Duplicate, RulebookPage::Kind(_)));
        self.page = page;
        self.history.set(title, None, draft);
    }
}

impl Screen for RulebookScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.findings.update(ui.ctx(), self.history.now());
        let width = ui.available_width();
        widgets::panel(ui, Edge::Left, "rulebook contents", 236.0, 200.0..=width * 0.24, |ui| self.contents(ui, shell));
        widgets::panel(ui, Edge::Right, "damage lab", 400.0, 310.0..=width * 0.31, |ui| {
            self.lab.show(ui, self.history.now());
        });
        widgets::centre_panel(ui, |ui| self.show_page(ui, shell));
    }

    fn tick(&mut self, ctx: &Context, shell: &mut Shell) {
        self.reload_patches(ctx, shell);
    }

    fn can(&self, command: Command) -> bool {
        let selection = self.selection();
        match command {
            Command::Undo | Command::Redo => self.undo_title(command).is_some(),
            Command::Insert => true,
            Command::UseRulebook => self.findings.problems().is_empty(),
            Command::Rename => selection.is_some() || self.page == RulebookPage::General,
            Command::Duplicate => matches!(self.page, RulebookPage::Kind(_)),
            Command::Delete => selection.is_some(),
            Command::MoveEarlier => selection.is_some_and(|(index, _)| index > 0),
            Command::MoveLater => selection.is_some_and(|(index, count)| index + 1 < count),
            Command::NextProblem => !self.findings.problems().is_empty(),
            _ => false,
        }
    }

    fn run(&mut self, command: Command, _ctx: &Context, shell: &mut Shell) {
        match command {
            Command::UseRulebook => shell.request(Request::UseRulebook(self.linked(shell))),
            Command::Undo => self.history.undo(),
            Command::Redo => self.history.redo(),
            Command::Rename => self.renaming = true,
            Command::NextProblem => {
                let pages: Vec<RulebookPage> = self.findings.problems().iter().map(|(page, _)| *page).collect();
                let next = pages.iter().rposition(|&page| page == self.page).map_or(0, |index| index + 1);
                self.page = pages[next % pages.len()];
            }
            _ => self.rearrange(command),
        }
        self.keep_page_in_range();
    }

    fn undo_title(&self, command: Command) -> Option<String> {
        match command {
            Command::Undo => self.history.undo_title().map(str::to_owned),
            Command::Redo => self.history.redo_title().map(str::to_owned),
            _ => None,
        }
    }

    fn documents(&self) -> Vec<HeldDocument> {
        vec![HeldDocument::new(self.opened, self.rulebook())]
    }

    fn blank(&self) -> Option<Document> {
        Some(Rulebook::clone(builtin::rulebook_for_new_work()).into())
    }

    fn open(&mut self, opened: OpenDocument, _shell: &mut Shell) {
        if let Document::Rulebook(rulebook) = opened.document {
            *self = Self::editing(opened.id, *rulebook);
        }
    }
}

/// Runs `command` when the button is clicked.
fn command_button(ui: &mut Ui, shell: &mut Shell, icon: &str, label: &str, command: Command) {
    if widgets::icon_button(ui, icon, label).clicked() {
        shell.request(Request::Run(command));
    }
}
