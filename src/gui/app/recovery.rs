//! Keeps the open documents and the player's place in the journal, and comes back to them at the next start.

use std::sync::Arc;

use egui::Context;
use serde_json::{Map, Value, json};

use super::App;
use super::documents::TrackedDocument;
use crate::formats::Document;
use crate::gui::shell::screen::{OpenDocument, OpenedAs, Tab};
use crate::gui::shell::{Binding, Shell};
use crate::library::files::Fingerprint;
use crate::library::recovery::{Journal, JournalContents, JournalEntry, JournalState, JournalWriter};
use crate::words::{Keyword, listed, quoted};

pub(super) struct JournalKeeper {
    writer: JournalWriter,
    place: Value,
    /// Documents with a lower id are what the screens start with, and are not kept until they are touched.
    first_own_id: u64,
}

/// What this window takes over from windows that have quit or crashed.
#[derive(Default)]
pub(super) struct LastRun {
    pub contents: JournalContents,
    /// They are held until this window's own journal has their work.
    pub journals: Vec<Journal>,
}

impl LastRun {
    /// The latest window with unsaved work, or else the latest. The unsaved work of any others goes to the library.
    pub fn find(shell: &mut Shell) -> Self {
        let mut found = Vec::new();
        for journal in Journal::orphans(&shell.home) {
            let contents = journal.read();
            for fault in &contents.faults {
                shell.complain(fault);
            }
            found.push((journal, contents));
        }
        found.sort_by_key(|(_, contents)| !contents.has_unsaved_work());
        let mut last_run = Self::default();
        for (index, (journal, contents)) in found.into_iter().enumerate() {
            let may_go = !contents.must_stay;
            if index == 0 {
                last_run.contents = contents;
                if may_go {
                    last_run.journals.push(journal);
                }
            } else if move_to_the_library(&contents, shell) && may_go {
                journal.discard();
            }
        }
        last_run
    }
}

/// Gives whether all its unsaved work is there now.
fn move_to_the_library(contents: &JournalContents, shell: &mut Shell) -> bool {
    let Some(names) = unsaved_names(contents) else { return true };
    let mut is_all_there = true;
    for entry in contents.entries.iter().filter(|entry| entry.unsaved) {
        let kept = shell.home.keep(&entry.document);
        is_all_there &= shell.report(kept).is_some();
    }
    shell.rescan_library();
    if is_all_there {
        shell.notify(format!("Another window's unsaved work on {names} is now in your library."));
    }
    is_all_there
}

fn unsaved_names(contents: &JournalContents) -> Option<String> {
    let unsaved = contents.entries.iter().filter(|entry| entry.unsaved);
    contents.has_unsaved_work().then(|| listed(unsaved.map(|entry| quoted(&entry.document.title())), "and"))
}

impl JournalKeeper {
    /// Make it once the screens have registered what they start with.
    pub fn new(ctx: &Context, shell: &Shell, superseded: Vec<Journal>) -> Self {
        Self {
            writer: JournalWriter::start(shell.home.clone(), superseded, ctx.clone()),
            place: Value::Null,
            first_own_id: shell.bindings.len() as u64,
        }
    }

    fn keep(&self, documents: &[TrackedDocument], entry_of: impl Fn(&TrackedDocument) -> Option<Arc<JournalEntry>>) {
        let mut state = JournalState { place: self.place.clone(), ..JournalState::default() };
        for tracked in documents {
            let id = tracked.held.id.0;
            if let Some(entry) = entry_of(tracked)
                && (id >= self.first_own_id || entry.unsaved || entry.path.is_some())
            {
                state.entries.insert(id, entry);
            }
        }
        self.writer.keep(state);
    }

    pub fn finish(&mut self) {
        self.writer.finish();
    }
}

impl App {
    fn place(&self) -> Value {
        let mut screens = Map::new();
        for &tab in Tab::ALL {
            screens.insert(tab.word().to_owned(), self.screens.get(tab).place());
        }
        json!({"screen": self.tab.word(), "last": self.last_tab.map(Tab::word), "screens": screens})
    }

    pub(super) fn keep_journal(&mut self, documents_have_changed: bool) {
        let place = self.place();
        if documents_have_changed || place != self.keeper.place {
            self.keeper.place = place;
            self.keeper.keep(&self.documents.open, |tracked| Some(Arc::clone(&tracked.entry)));
        }
        match self.keeper.writer.news() {
            Some(Ok(())) => self.shell.notify("Unsaved work is safe from a crash again."),
            Some(Err(error)) => {
                self.shell
                    .complain(&error.within("Unsaved work cannot be kept safe from a crash; the app keeps trying"));
            }
            None => {}
        }
    }

    /// Leaves the journal without the changes that the player has given up.
    pub(super) fn close_journal(&mut self) {
        self.keeper.keep(&self.documents.open, |tracked| as_last_saved(tracked, &self.shell));
        self.keeper.finish();
    }

    pub(super) fn come_back_to(&mut self, ctx: &Context, mut contents: JournalContents) {
        let earlier_notices = std::mem::take(&mut self.shell.notices);
        let names = unsaved_names(&contents);
        // Opening the main document may close an opponent.
        contents.entries.sort_by_key(|entry| entry.role == OpenedAs::Opponent.word());
        for entry in contents.entries {
            self.reopen(entry);
        }
        self.carry_out_requests(ctx);
        let place = contents.place;
        for &tab in Tab::ALL {
            let own = &place["screens"][tab.word()];
            if !own.is_null() {
                self.screens.get_mut(tab).return_to(own, &mut self.shell);
                self.carry_out_requests(ctx);
            }
        }
        self.tab = place["screen"].as_str().and_then(Tab::from_word).unwrap_or(self.tab);
        self.last_tab = place["last"].as_str().and_then(Tab::from_word);
        // What the screens said on the way was about states that the player never sees.
        self.shell.notices = earlier_notices;
        if let Some(names) = names {
            self.shell.notify(format!("Your unsaved work on {names} is back."));
        }
    }

    fn reopen(&mut self, entry: JournalEntry) {
        let tab = Tab::from_word(&entry.screen).unwrap_or_else(|| Tab::that_opens(&entry.document));
        let role = OpenedAs::from_word(&entry.role).unwrap_or_default();
        if entry.unsaved {
            self.tab = tab;
        }
        let (document, binding) = bound(entry);
        let opened = self.shell.register(document, None);
        self.shell.bindings.insert(opened.id, binding);
        self.screens.get_mut(tab).open(OpenDocument { role, ..opened }, &mut self.shell);
    }
}

/// A saved document is read from its file, which may have changed since. If that fails, it no longer has a file.
fn bound(entry: JournalEntry) -> (Document, Binding) {
    let JournalEntry { document, path, fingerprint, unsaved, .. } = entry;
    if unsaved {
        return (document, Binding { path, fingerprint, saved: None });
    }
    let in_file = path.as_deref().and_then(|path| Document::load(path).ok());
    match in_file.filter(|in_file| in_file.noun() == document.noun()) {
        Some(in_file) => {
            let fingerprint = path.as_deref().and_then(Fingerprint::of);
            (in_file.clone(), Binding { path, fingerprint, saved: Some(in_file) })
        }
        None => (document.clone(), Binding { path: None, fingerprint: None, saved: Some(document) }),
    }
}

/// `None` if nothing is left of it without its changes.
fn as_last_saved(tracked: &TrackedDocument, shell: &Shell) -> Option<Arc<JournalEntry>> {
    let entry = &tracked.entry;
    if !entry.unsaved {
        return Some(Arc::clone(entry));
    }
    let document = match &entry.path {
        Some(path) => Document::load(path).ok()?,
        None if tracked.held.role == OpenedAs::Draft => return None,
        None => shell.bindings.get(&tracked.held.id)?.saved.clone()?,
    };
    Some(Arc::new(JournalEntry { document, unsaved: false, ..JournalEntry::clone(entry) }))
}
