//! A window's open documents and its place among them, kept for the next start whether it quits or crashes.
//!
//! A journal is the files in `recovery` whose names start alike: `window-x.7.json` for each document, so that one
//! cannot cost another, and `window-x.place.json`. The first release kept all documents in `window-x.json`.
//! The window holds a lock on `window-x.lock`. The system frees it however the process ends, so a journal whose lock
//! can be taken has no window.

mod entry;
mod writer;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::Value;

use super::files::{self, cannot_be, folder_of, shown};
use super::home::Home;
use crate::problem::{Error, Result};
pub use entry::{JournalEntries, JournalEntry};
pub use writer::{JournalState, JournalWriter};

const FOLDER: &str = "recovery";
const PLACE: &str = "place";

pub struct Journal {
    /// The path of its files, without their endings.
    stem: PathBuf,
    lock: File,
}

/// What a window left behind.
#[derive(Debug, Default)]
pub struct JournalContents {
    pub entries: Vec<JournalEntry>,
    pub place: Value,
    /// One for each document that does not open. It says where a copy of its file is kept.
    pub faults: Vec<Error>,
    /// Whether some file could be neither opened nor copied, so that the journal has to stay.
    pub must_stay: bool,
}

impl Journal {
    fn create(home: &Home) -> Result<Self> {
        let folder = home.path(FOLDER);
        files::make_folder(&folder)?;
        let made = || {
            let (lock, path) =
                tempfile::Builder::new().prefix("window-").suffix(".lock").tempfile_in(&folder)?.keep()?;
            lock.lock()?;
            Ok(Self { stem: path.with_extension(""), lock })
        };
        made().map_err(|fault| cannot_be("written to", &folder, &fault))
    }

    /// The journals that no window holds, latest first. Each is now held by the caller.
    pub fn orphans(home: &Home) -> Vec<Self> {
        let stems: BTreeSet<PathBuf> = json_files_in(&home.path(FOLDER)).filter_map(|path| stem_of(&path)).collect();
        let mut found: Vec<Self> = stems.into_iter().filter_map(Self::claim).collect();
        found.sort_by_cached_key(|journal| std::cmp::Reverse(journal.last_written()));
        found
    }

    fn claim(stem: PathBuf) -> Option<Self> {
        // Windows locks only a file that is open for reading or writing, and appending counts as neither.
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let lock = options.open(stem.with_extension("lock")).ok()?;
        lock.try_lock().ok()?;
        Some(Self { stem, lock })
    }

    fn path_of(&self, part: &str) -> PathBuf {
        self.stem.with_extension(format!("{part}.json"))
    }

    /// In the order that their documents were opened in.
    fn files(&self) -> Vec<PathBuf> {
        let is_own = |path: &PathBuf| stem_of(path).as_ref() == Some(&self.stem);
        let mut files: Vec<PathBuf> = json_files_in(folder_of(&self.stem)).filter(is_own).collect();
        files.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
        files
    }

    fn last_written(&self) -> Option<SystemTime> {
        self.files().iter().filter_map(|path| fs::metadata(path).ok()?.modified().ok()).max()
    }

    /// Whether its lock is still where other windows look for it.
    fn is_intact(&self) -> bool {
        self.stem.with_extension("lock").exists()
    }

    /// The limit on a file's size does not hold here: whatever was open was written, and must come back.
    pub fn read(&self) -> JournalContents {
        let mut contents = JournalContents::default();
        for path in self.files() {
            let text = fs::read_to_string(&path).map_err(|fault| Error::new(files::cause(&fault)));
            if path == self.path_of(PLACE) {
                contents.place = text.map(|text| entry::read_place(&text)).unwrap_or_default();
                continue;
            }
            for read in entry::read_each(text) {
                match read {
                    Ok(entry) => contents.entries.push(entry),
                    Err(fault) => contents.set_aside(&path, &fault),
                }
            }
        }
        contents
    }

    /// For when its work has been saved, given up, or written somewhere else.
    pub fn discard(self) {
        // A file that stays behind only offers its work once more.
        for path in self.files() {
            let _ = fs::remove_file(path);
        }
        drop(self.lock);
        let _ = fs::remove_file(self.stem.with_extension("lock"));
    }
}

impl JournalContents {
    pub fn has_unsaved_work(&self) -> bool {
        self.entries.iter().any(|entry| entry.unsaved)
    }

    /// Keeps a copy of a file that does not open, which a person may still mend.
    fn set_aside(&mut self, path: &Path, fault: &Error) {
        let folder = folder_of(path).join("damaged");
        let mut kept = folder.join(path.file_name().unwrap_or_default());
        if fs::create_dir_all(&folder).and_then(|()| fs::copy(path, &kept)).is_err() {
            self.must_stay = true;
            kept = path.to_owned();
        }
        let kept = shown(&kept);
        self.faults
            .push(Error::new(format!("A document from last time does not open, and is kept as {kept}: {fault}")));
    }
}

fn json_files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "json") && path.is_file())
}

fn stem_of(path: &Path) -> Option<PathBuf> {
    Some(path.with_file_name(path.file_prefix()?))
}
