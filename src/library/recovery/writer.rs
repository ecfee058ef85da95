//! Writes a window's journal on a thread that keeps its own time, so that it goes on while the window draws nothing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{Journal, JournalEntry, PLACE, entry};
use crate::jobs::Wake;
use crate::library::files::{cannot_be, write_atomically};
use crate::library::home::Home;
use crate::problem::{Error, Result};

/// The rest after each write, whether it worked or has to be tried again.
const PAUSE: Duration = Duration::from_millis(500);

/// All that a journal should hold. An entry is written again only when it is a new allocation.
#[derive(Clone, Default)]
pub struct JournalState {
    pub entries: BTreeMap<u64, Arc<JournalEntry>>,
    pub place: Value,
}

/// Dropping it writes what still waits, and leaves the journal for the next start.
pub struct JournalWriter {
    states: Option<Sender<JournalState>>,
    reports: Receiver<Result<()>>,
    thread: Option<JoinHandle<()>>,
}

impl JournalWriter {
    /// The `superseded` journals go once the first state is safely written.
    pub fn start(home: Home, superseded: Vec<Journal>, owner: impl Wake) -> Self {
        let (states, inbox) = channel();
        let (reporter, reports) = channel();
        let on_disk = JournalOnDisk { home, journal: None, written: JournalState::default(), superseded };
        let failure_reporter = reporter.clone();
        let report = move |result| {
            if reporter.send(result).is_ok() {
                owner.wake();
            }
        };
        let thread = thread::Builder::new().spawn(move || on_disk.follow(&inbox, report));
        if let Err(fault) = &thread {
            let _ = failure_reporter.send(Err(Error::new(fault.to_string())));
        }
        Self { states: Some(states), reports, thread: thread.ok() }
    }

    pub fn keep(&self, state: JournalState) {
        if let Some(states) = &self.states {
            // Only a thread that never started takes nothing, and that has been reported.
            let _ = states.send(state);
        }
    }

    /// An error when writing starts to fail, and `Ok` when it works again.
    pub fn news(&self) -> Option<Result<()>> {
        self.reports.try_recv().ok()
    }

    /// Waits until what was last kept is written. Later states are ignored.
    pub fn finish(&mut self) {
        self.states = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl Drop for JournalWriter {
    fn drop(&mut self) {
        self.finish();
    }
}

struct JournalOnDisk {
    home: Home,
    journal: Option<Journal>,
    written: JournalState,
    superseded: Vec<Journal>,
}

impl JournalOnDisk {
    fn follow(mut self, inbox: &Receiver<JournalState>, report: impl Fn(Result<()>)) {
        let mut waiting = None;
        let mut is_failing = false;
        while let Some(state) = waiting.take().or_else(|| inbox.recv().ok()) {
            let result = self.write(&state);
            if result.is_err() {
                waiting = Some(state);
            }
            if result.is_err() != is_failing {
                is_failing = result.is_err();
                report(result);
            }
            if !rest(inbox, &mut waiting) {
                break;
            }
        }
        if let Some(state) = waiting {
            // Nobody is left to tell.
            let _ = self.write(&state);
        }
    }

    /// Writes all that it can, and gives the first fault.
    fn write(&mut self, state: &JournalState) -> Result<()> {
        let journal = match self.journal.take().filter(Journal::is_intact) {
            Some(journal) => journal,
            None => {
                self.written = JournalState::default();
                Journal::create(&self.home)?
            }
        };
        let journal = self.journal.insert(journal);
        let mut result = Ok(());
        for (&id, entry) in &state.entries {
            if self.written.entries.get(&id).is_some_and(|written| Arc::ptr_eq(written, entry)) {
                continue;
            }
            match write_atomically(&journal.path_of(&id.to_string()), entry::entry_text(entry).as_bytes()) {
                Ok(()) => drop(self.written.entries.insert(id, Arc::clone(entry))),
                Err(fault) => result = result.and(Err(fault)),
            }
        }
        // Nothing is removed before all that replaces it is written.
        result?;
        for id in self.written.entries.keys().filter(|id| !state.entries.contains_key(id)) {
            let path = journal.path_of(&id.to_string());
            if path.exists() {
                std::fs::remove_file(&path).map_err(|fault| cannot_be("removed", &path, &fault))?;
            }
        }
        self.written.entries.retain(|id, _| state.entries.contains_key(id));
        if state.place != self.written.place {
            write_atomically(&journal.path_of(PLACE), entry::place_text(&state.place).as_bytes())?;
            self.written.place = state.place.clone();
        }
        for earlier in self.superseded.drain(..) {
            earlier.discard();
        }
        Ok(())
    }
}

/// Pauses, and leaves the latest state that arrives meanwhile in `waiting`. Gives whether the window is still there.
fn rest(inbox: &Receiver<JournalState>, waiting: &mut Option<JournalState>) -> bool {
    let end = Instant::now() + PAUSE;
    loop {
        match inbox.recv_timeout(end.saturating_duration_since(Instant::now())) {
            Ok(state) => *waiting = Some(state),
            Err(RecvTimeoutError::Timeout) => return true,
            Err(RecvTimeoutError::Disconnected) => return false,
        }
    }
}
