//! Knows which open documents are unsaved, and looks into one only when it has changed.

use std::sync::Arc;

use egui::{Context, ViewportCommand};

use super::App;
use super::screens::Screens;
use crate::gui::shell::Shell;
use crate::gui::shell::screen::{HeldDocument, OpenDocument, Tab};
use crate::library::recovery::JournalEntry;
use crate::words::{Keyword, clipped, printable};

pub(super) struct TrackedDocument {
    pub tab: Tab,
    pub held: HeldDocument,
    pub title: String,
    pub entry: Arc<JournalEntry>,
}

#[derive(Default)]
pub(super) struct DocumentTracker {
    /// By screen, each in its screen's order.
    pub open: Vec<TrackedDocument>,
    /// [`Shell::saves`] when they were last looked into.
    saves: u64,
}

impl TrackedDocument {
    fn new(tab: Tab, held: HeldDocument, shell: &Shell) -> Self {
        let opened = held.snapshot();
        let binding = shell.bindings.get(&held.id);
        let title = printable(&clipped(&opened.document.title(), 80));
        let entry = JournalEntry {
            unsaved: shell.is_unsaved(&opened),
            path: binding.and_then(|binding| binding.path.clone()),
            fingerprint: binding.and_then(|binding| binding.fingerprint),
            screen: tab.word().to_owned(),
            role: held.role.word().to_owned(),
            document: opened.document,
        };
        Self { tab, held, title, entry: Arc::new(entry) }
    }

    fn is_still(&self, held: &HeldDocument) -> bool {
        self.held.id == held.id && self.held.role == held.role && Arc::ptr_eq(&self.held.state, &held.state)
    }

    pub fn snapshot(&self) -> OpenDocument {
        self.held.snapshot()
    }
}

impl DocumentTracker {
    /// Gives whether anything has changed.
    fn follow(&mut self, screens: &Screens, shell: &Shell) -> bool {
        let mut earlier = std::mem::take(&mut self.open);
        let mut has_changed = self.saves != shell.saves;
        if has_changed {
            self.saves = shell.saves;
            earlier.clear();
        }
        for &tab in Tab::ALL {
            for held in screens.get(tab).documents() {
                let known = earlier.iter().position(|tracked| tracked.is_still(&held));
                has_changed |= known.is_none();
                self.open.push(match known {
                    Some(index) => earlier.remove(index),
                    None => TrackedDocument::new(tab, held, shell),
                });
            }
        }
        has_changed || !earlier.is_empty()
    }

    pub fn on(&self, tab: Tab) -> impl Iterator<Item = &TrackedDocument> {
        self.open.iter().filter(move |tracked| tracked.tab == tab)
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &TrackedDocument> {
        self.open.iter().filter(|tracked| tracked.entry.unsaved)
    }
}

impl App {
    /// Brings the marks for unsaved work, the window's title and the journal up to date.
    pub(super) fn follow_documents(&mut self, ctx: &Context) {
        let have_changed = self.documents.follow(&self.screens, &self.shell);
        self.keep_journal(have_changed);
        let title = match self.documents.on(self.tab_with_the_documents(self.tab)).next() {
            Some(first) if first.entry.unsaved => format!("● {} – compgrid", first.title),
            Some(first) => format!("{} – compgrid", first.title),
            None => "compgrid".to_owned(),
        };
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// The screen whose documents Save and Share take while `tab` is shown.
    pub(super) fn tab_with_the_documents(&self, tab: Tab) -> Tab {
        if self.screens.get(tab).shows_workshop_program() { Tab::Workshop } else { tab }
    }
}
