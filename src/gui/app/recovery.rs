//! Keeps unsaved work in this window's journal, and brings back that of windows that crashed.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use egui::{Context, ViewportCommand};

use super::App;
use crate::gui::shell::screen::{OpenDocument, OpenedAs, Tab};
use crate::gui::shell::{Binding, Shell};
use crate::library::home::Home;
use crate::library::recovery::{Journal, JournalEntries, JournalEntry};
use crate::problem::{Error, Result};
use crate::words::{Keyword, listed, printable, quoted};

/// The journal is written at most this often, and so is at most this far behind.
const SECONDS_BETWEEN_WRITES: f64 = 1.0;

#[derive(Default)]
pub(super) struct JournalKeeper {
    journal: Option<Arc<Journal>>,
    /// A write goes on a thread of its own, since waiting for the disk would hold up the frame that shows the edit.
    writing: Option<JoinHandle<Result<()>>>,
    written: JournalEntries,
    written_at: Option<f64>,
    has_complained: bool,
}

impl JournalKeeper {
    fn write(&mut self, home: &Home, pages: JournalEntries) -> Result<()> {
        self.written = pages;
        if self.written.0.is_empty() {
            self.close();
            return Ok(());
        }
        let earlier = self.finish_writing();
        let journal = self.journal.take().map_or_else(|| Journal::create(home).map(Arc::new), Ok)?;
        let (journal, pages) = (Arc::clone(self.journal.insert(journal)), self.written.clone());
        let writing = thread::Builder::new().spawn(move || journal.write(&pages));
        self.writing = Some(writing.map_err(|fault| Error::new(fault.to_string()))?);
        earlier
    }

    fn finish_writing(&mut self) -> Result<()> {
        let stopped = |_| Err(Error::new("the writing stopped before it was done"));
        self.writing.take().map_or(Ok(()), |writing| writing.join().unwrap_or_else(stopped))
    }

    /// Writes `pages` if they have changed and it is time, and tells if the write before has failed.
    fn keep(&mut self, ctx: &Context, home: &Home, pages: JournalEntries) -> Result<()> {
        let now = ctx.input(|input| input.time);
        let wait = self.written_at.map_or(0.0, |then| then + SECONDS_BETWEEN_WRITES - now);
        if pages == self.written && self.writing.is_none() {
            Ok(())
        } else if wait > 0.0 {
            ctx.request_repaint_after(Duration::from_secs_f64(wait));
            Ok(())
        } else if pages == self.written {
            self.finish_writing()
        } else {
            self.written_at = Some(now);
            ctx.request_repaint_after(Duration::from_secs_f64(SECONDS_BETWEEN_WRITES));
            self.write(home, pages)
        }
    }

    pub fn close(&mut self) {
        // Nothing is left to keep, so it no longer matters how that went.
        let _ = self.finish_writing();
        self.journal.take().and_then(Arc::into_inner).into_iter().for_each(Journal::discard);
    }
}

impl Drop for JournalKeeper {
    fn drop(&mut self) {
        let _ = self.finish_writing();
    }
}

fn page(opened: OpenDocument, shell: &Shell) -> JournalEntry {
    let binding = shell.bindings.get(&opened.id);
    JournalEntry {
        unsaved: shell.is_unsaved(&opened),
        path: binding.and_then(|binding| binding.path.clone()),
        fingerprint: binding.and_then(|binding| binding.fingerprint),
        is_opponent: opened.role == OpenedAs::Opponent,
        document: opened.document,
    }
}

impl App {
    /// Also marks unsaved work on the tabs and in the window's title.
    pub(super) fn keep_journal(&mut self, ctx: &Context) {
        let mut pages = Vec::new();
        self.unsaved.clear();
        for &tab in Tab::ALL {
            let own: Vec<JournalEntry> =
                self.screens.get(tab).documents().iter().map(|held| page(held.snapshot(), &self.shell)).collect();
            if tab == self.tab {
                self.retitle(ctx, own.first());
            }
            if own.iter().any(|page| page.unsaved) {
                self.unsaved.push(tab);
                pages.extend(own);
            }
        }
        if !self.is_quitting
            && let Err(error) = self.keeper.keep(ctx, &self.shell.home, JournalEntries(pages))
            && !std::mem::replace(&mut self.keeper.has_complained, true)
        {
            self.shell.complain(&error.within("Unsaved work cannot be kept safe from a crash"));
        }
    }

    fn retitle(&mut self, ctx: &Context, page: Option<&JournalEntry>) {
        let named = |page: &JournalEntry| {
            format!(
                "{}{} – compgrid",
                if page.unsaved { "● " } else { "" },
                printable(&crate::words::clipped(&page.document.title(), 80))
            )
        };
        let title = page.map_or_else(|| "compgrid".to_owned(), named);
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// The latest crashed window's work comes back on the screens. That of any others goes to the library.
    pub(super) fn recover(&mut self, ctx: &Context) {
        for journal in Journal::orphans(&self.shell.home) {
            let Some(JournalEntries(pages)) = self.shell.report(journal.read()) else { continue };
            let unsaved = || pages.iter().filter(|page| page.unsaved);
            let names = listed(unsaved().map(|page| quoted(&page.document.title())), "and");
            if self.keeper.journal.is_none() {
                (self.keeper.journal, self.keeper.written) = (Some(Arc::new(journal)), JournalEntries(pages.clone()));
                // Main papers first, as opening one may close an opponent.
                let (opponents, mains): (Vec<JournalEntry>, Vec<JournalEntry>) =
                    pages.into_iter().partition(|page| page.is_opponent);
                mains.into_iter().chain(opponents).for_each(|page| self.reopen(ctx, page));
                self.shell.notify(format!("Your unsaved work on {names} is back."));
                continue;
            }
            let kept = unsaved().try_for_each(|page| self.shell.home.keep(&page.document).map(drop));
            if self.shell.report(kept).is_some() {
                journal.discard();
                self.shell.rescan_library();
                self.shell.notify(format!("Another window's unsaved work on {names} is now in your library."));
            }
        }
    }

    fn reopen(&mut self, ctx: &Context, page: JournalEntry) {
        let opened = self.shell.register(page.document.clone(), None);
        self.shell.bindings.insert(
            opened.id,
            Binding { path: page.path, fingerprint: page.fingerprint, saved: (!page.unsaved).then_some(page.document) },
        );
        self.hand_to_screen(
            ctx,
            OpenDocument { role: if page.is_opponent { OpenedAs::Opponent } else { OpenedAs::Main }, ..opened },
        );
    }
}
