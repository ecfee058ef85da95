//! The library as the screens see it, read from the disk in the background.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use egui::Context;

use super::Shell;
use crate::jobs::{Job, Wake};
use crate::library::Library;
use crate::library::home::{Entry, Home};
use crate::problem::Result;

/// How long the start waits for the library. A saved game plays its battles as it opens, so one file can be slow.
const PATIENCE_AT_START: Duration = Duration::from_secs(1);
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

pub struct LiveLibrary {
    library: Library,
    entries: Rc<[Entry]>,
    scan: Job<Scan, Library>,
    had_focus: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Scan {
    Once,
    UntilItChanges,
}

/// Wakes the window, if there is one yet. Watching never ends, so it does not count as work that is under way.
#[derive(Clone)]
struct QuietWake(Option<Context>);

impl Wake for QuietWake {
    fn wake(&self) {
        if let Some(ctx) = &self.0 {
            ctx.request_repaint();
        }
    }
}

impl LiveLibrary {
    pub fn new(home: &Home) -> Self {
        let library = Library::new(home.clone(), Path::new("saved_programs"));
        let mut live = Self { entries: library.entries().into(), library, scan: Job::default(), had_focus: true };
        live.start(Scan::Once, QuietWake(None));
        live.scan.wait_at_most(PATIENCE_AT_START);
        live.take_scan();
        live
    }

    fn start(&mut self, scan: Scan, wake: QuietWake) {
        let mut library = self.library.clone();
        self.scan.start(&wake, scan, move |worker| {
            while !library.refresh() && scan == Scan::UntilItChanges {
                std::thread::sleep(BETWEEN_LOOKS);
                worker.progress.check()?;
            }
            Ok(library)
        });
    }

    fn take_scan(&mut self) {
        if let Some(Ok(library)) = self.scan.take_finished() {
            self.library = library;
            self.publish();
        }
    }

    fn publish(&mut self) {
        if *self.entries != *self.library.entries() {
            self.entries = self.library.entries().into();
        }
    }

    fn running(&self) -> Option<Scan> {
        if self.scan.is_running() { self.scan.input().copied() } else { None }
    }
}

impl Shell {
    /// The player's files, those in `./saved_programs`, and the samples. It is the same `Rc` until one changes.
    pub fn library(&self) -> Rc<[Entry]> {
        Rc::clone(&self.library.entries)
    }

    /// For after the app has written a file. Only what has changed is read.
    pub fn rescan_library(&mut self) {
        self.change_library(|library| Ok(library.refresh()));
    }

    /// Shows the error, if there is one.
    pub fn change_library<T>(&mut self, change: impl FnOnce(&mut Library) -> Result<T>) -> Option<T> {
        self.library.scan.reset();
        let result = change(&mut self.library.library);
        self.library.publish();
        self.report(result)
    }

    /// Call it every frame. Changes from outside show when the window gets the focus back, or at once if `is_watched`.
    pub fn follow_library(&mut self, ctx: &Context, is_watched: bool) {
        let live = &mut self.library;
        live.take_scan();
        let has_focus = ctx.input(|input| input.focused);
        let has_come_back = has_focus && !live.had_focus;
        live.had_focus = has_focus;
        match live.running() {
            // The first scan has no window to wake.
            Some(Scan::Once) => ctx.request_repaint_after(Duration::from_millis(100)),
            Some(Scan::UntilItChanges) if !is_watched => live.scan.reset(),
            None if is_watched => live.start(Scan::UntilItChanges, QuietWake(Some(ctx.clone()))),
            None if has_come_back => live.start(Scan::Once, QuietWake(Some(ctx.clone()))),
            _ => {}
        }
    }
}
