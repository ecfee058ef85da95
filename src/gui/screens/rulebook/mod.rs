//! The Rulebook tab: the contents at the left, a page of them in the middle, and the damage lab at the right.
//!
//! A page changes a copy of its own part of the rulebook freely. Whatever differs when it ends becomes an undo step.

mod actions;
mod bonuses;
mod commands;
mod contents;
mod examples;
mod findings;
mod form;
mod general;
mod kind;
mod lab;
mod patches;
mod reference;
mod source;
#[cfg(test)]
mod tests;
mod totals;
mod watch;
mod waterfall;

use std::sync::Arc;

use egui::{Context, ScrollArea, Ui};
use serde_json::{Value, json};

use crate::damage::ReferenceEntry;
use crate::editor::{DocumentId, History};
use crate::formats::{Document, builtin};
use crate::gui::kit::command::Command;
use crate::gui::kit::handbook_link;
use crate::gui::kit::widgets::{self, Edge};
use crate::gui::shell::screen::{HeldDocument, OpenDocument, Screen};
use crate::gui::shell::{Request, Shell};
use crate::rulebook::Rulebook;
use crate::words::{listed, spaced};
use findings::Findings;
use lab::Lab;
use patches::{PatchFileChooser, PatchesPage};
use watch::FileWatch;

/// Reloads that follow one another are one undo step.
const RELOADING: u64 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    patch_chooser: PatchFileChooser,
    /// Whether the patch reference stands in the lab's place while the patches are shown.
    shows_reference: bool,
    reference_query: String,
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
            patch_chooser: PatchFileChooser::default(),
            shows_reference: false,
            reference_query: String::new(),
            findings: Findings::default(),
            watch: FileWatch::default(),
        };
        screen.keep_page_in_range();
        screen
    }

    fn rulebook(&self) -> &Arc<Rulebook> {
        self.history.now()
    }

    fn is_in_workshop(&self, shell: &Shell) -> bool {
        let Some(battle) = &shell.workbench else { return false };
        Arc::ptr_eq(battle.rules(), self.rulebook()) || battle.rules() == self.rulebook()
    }

    fn keep_page_in_range(&mut self) {
        let rulebook = self.history.now();
        self.page = match self.page {
            RulebookPage::Kind(_) if rulebook.kinds.is_empty() => RulebookPage::General,
            RulebookPage::Kind(index) => RulebookPage::Kind(index.min(rulebook.kinds.len() - 1)),
            RulebookPage::Patches(index) => RulebookPage::Patches(index.min(rulebook.patches.len().saturating_sub(1))),
            RulebookPage::General => RulebookPage::General,
        };
    }

    /// Takes what a page changed, if anything. One drag, or one spell of typing, is one undo step.
    fn commit(&mut self, ctx: &Context, title: &str, changed: Option<Rulebook>) {
        let typed_into = if ctx.text_edit_focused() { ctx.memory(|memory| memory.focused()) } else { None };
        let gesture = ctx.dragged_id().or(typed_into).map(|id| id.value());
        if let Some(changed) = changed {
            self.history.set(title, gesture, changed);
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
        let rulebook = Arc::clone(self.rulebook());
        let renaming = std::mem::take(&mut self.renaming);
        // All the patches share one page, and so one scroll position.
        let (title, scroll_id) = match self.page {
            RulebookPage::General => ("Edit the general rules".to_owned(), self.page),
            RulebookPage::Patches(_) => ("Edit the patches".to_owned(), RulebookPage::Patches(0)),
            RulebookPage::Kind(index) => (format!("Edit {}", spaced(&rulebook.kinds[index].name)), self.page),
        };
        let page = |ui: &mut Ui| match self.page {
            RulebookPage::General => general::show(ui, &rulebook, &self.findings, renaming, shell),
            RulebookPage::Kind(index) => kind::show(ui, &rulebook, index, &self.findings, renaming, shell),
            RulebookPage::Patches(selected) => {
                let mut page = PatchesPage {
                    selected,
                    findings: &self.findings,
                    watch: &self.watch,
                    chooser: &mut self.patch_chooser,
                    folder: shell.path_of(self.opened).and_then(|path| path.parent()).map(Into::into),
                    renaming,
                };
                let changed = page.show(ui, &rulebook, shell);
                self.page = RulebookPage::Patches(page.selected);
                changed
            }
        };
        // Keeps the cards clear of the scroll bar.
        ui.spacing_mut().scroll.bar_inner_margin = 6.0;
        let area = ScrollArea::vertical().id_salt(scroll_id).auto_shrink(false);
        let changed = area.show(ui, |ui| ui.push_id(scroll_id, page).inner).inner;
        self.commit(ui.ctx(), &title, changed);
    }

    fn show_lab_or_reference(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let RulebookPage::Patches(patch) = self.page else {
            widgets::heading(ui, "Damage lab");
            self.lab.show(ui, self.history.now());
            return;
        };
        if let Some(picked) = widgets::segments(ui, self.shows_reference, &[(false, "Damage lab"), (true, "Reference")])
        {
            self.shows_reference = picked;
        }
        if !self.shows_reference {
            self.lab.show(ui, self.history.now());
        } else if let Some(entry) = reference::show(ui, &mut self.reference_query) {
            self.insert_snippet(ui.ctx(), entry, patch, shell);
        }
    }

    /// With no patch yet it starts one. A patch in a file is edited elsewhere, so its snippet goes to the clipboard.
    fn insert_snippet(&mut self, ctx: &Context, entry: &ReferenceEntry, index: usize, shell: &mut Shell) {
        let mut changed = Rulebook::clone(self.rulebook());
        if changed.patches.is_empty() {
            changed.add_patch(examples::template());
        }
        let patch = &mut changed.patches[index];
        if patch.path.is_some() {
            ctx.copy_text(entry.snippet());
            shell.notify(format!("Copied {}, to paste into {}", entry.name, patch.name));
            return;
        }
        let editor = patches::editor_id(index);
        let inserted = entry.insert_into(&patch.source, source::selection(ctx, editor, &patch.source));
        source::put_cursor(ctx, editor, &inserted.source, inserted.cursor);
        patch.source = inserted.source.into();
        self.history.set(&format!("Insert {}", entry.name), None, changed);
    }
}

impl Screen for RulebookScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.findings.update(ui.ctx(), self.history.now());
        handbook_link::put_in_force(ui.ctx(), self.rulebook());
        let width = ui.available_width();
        widgets::panel(ui, Edge::Left, "rulebook contents", 236.0, 200.0..=width * 0.24, |ui| self.contents(ui, shell));
        widgets::panel(ui, Edge::Right, "damage lab", 400.0, 310.0..=width * 0.31, |ui| {
            self.show_lab_or_reference(ui, shell)
        });
        widgets::centre_panel(ui, |ui| self.show_page(ui, shell));
    }

    fn tick(&mut self, ctx: &Context, shell: &mut Shell) {
        self.reload_patches(ctx, shell);
    }

    fn can(&self, command: Command) -> bool {
        self.can_run(command)
    }

    fn run(&mut self, command: Command, _ctx: &Context, shell: &mut Shell) {
        self.run_command(command, shell);
        self.keep_page_in_range();
    }

    fn place(&self) -> Value {
        match self.page {
            RulebookPage::General => json!({"general": true}),
            RulebookPage::Patches(index) => json!({"patch": index}),
            RulebookPage::Kind(index) => json!({"kind": index}),
        }
    }

    fn return_to(&mut self, place: &Value, _shell: &mut Shell) {
        let index_under = |key: &str| usize::try_from(place[key].as_u64()?).ok();
        if let Some(index) = index_under("patch") {
            self.page = RulebookPage::Patches(index);
        } else if let Some(index) = index_under("kind") {
            self.page = RulebookPage::Kind(index);
        } else if place["general"] == true {
            self.page = RulebookPage::General;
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
