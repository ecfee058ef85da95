//! Everything that can be opened, kept in step with the disk.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::entry::{Entry, Shelf};
use super::home::Home;
use crate::formats::builtin;
use crate::program::Program;

/// Deep enough for any filing system, and it ends a circle of symbolic links.
const MAX_FOLDER_DEPTH: usize = 8;

/// The player's files, those in a local folder, and the samples. A clone is cheap, and can be refreshed on a thread.
#[derive(Clone)]
pub struct Library {
    pub(super) home: Home,
    local: PathBuf,
    entries: Arc<[Entry]>,
    /// Files in the local folder that equal a sample. In a checkout that is where the samples come from.
    copies_of_samples: Vec<Entry>,
}

impl Library {
    /// Holds only the samples until it is first refreshed.
    pub fn new(home: Home, local: &Path) -> Self {
        let local = std::path::absolute(local).unwrap_or_else(|_| local.to_owned());
        Self { home, local, entries: samples().into(), copies_of_samples: Vec::new() }
    }

    /// The player's own and imported files, the local ones, then the samples.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    #[cfg(test)]
    pub fn entry_at(&self, path: &Path) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.path.as_deref() == Some(path))
    }

    /// Reads the files that are new or have changed, and only those. Gives whether any entry did.
    pub fn refresh(&mut self) -> bool {
        let known = self.entries.iter().chain(&self.copies_of_samples);
        let known: HashMap<&Path, &Entry> = known.filter_map(|entry| Some((entry.path.as_deref()?, entry))).collect();
        let field_choices = self.home.field_choices();
        let mut entries = Vec::new();
        let mut copies_of_samples = Vec::new();
        for (shelf, path) in self.files() {
            let in_field = field_choices.of(&path).unwrap_or(shelf == Shelf::Imported);
            let entry = match known.get(path.as_path()) {
                Some(&entry) if entry.in_field == in_field && entry.is_current() => entry.clone(),
                _ => Entry::read(shelf, path, in_field),
            };
            if shelf == Shelf::Local && samples().iter().any(|sample| sample.content == entry.content) {
                copies_of_samples.push(entry);
            } else {
                entries.push(entry);
            }
        }
        entries.extend_from_slice(samples());
        self.copies_of_samples = copies_of_samples;
        let has_changed = *entries != *self.entries;
        if has_changed {
            self.entries = entries.into();
        }
        has_changed
    }

    fn files(&self) -> Vec<(Shelf, PathBuf)> {
        let imported = self.home.imported();
        let mut files = Vec::new();
        for path in json_files(&self.home.library(), MAX_FOLDER_DEPTH) {
            files.push((if path.starts_with(&imported) { Shelf::Imported } else { Shelf::Mine }, path));
        }
        if !self.local.starts_with(self.home.library()) {
            files.extend(json_files(&self.local, 0).into_iter().map(|path| (Shelf::Local, path)));
        }
        files
    }
}

fn samples() -> &'static [Entry] {
    static SAMPLES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let entry = |program: &Program| Entry::built_in(program.clone().into());
        builtin::samples().iter().map(|(_, program)| entry(program)).collect()
    });
    &SAMPLES
}

/// In the order of their paths. Hidden files and folders, such as git's, are passed over.
pub(super) fn json_files(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let Ok(listing) = fs::read_dir(folder) else { return Vec::new() };
    let visible = listing.flatten().filter(|item| !item.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<PathBuf> = visible.map(|item| item.path()).collect();
    paths.sort_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
    let mut found = Vec::new();
    for path in paths {
        let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        if is_json && path.is_file() {
            found.push(path);
        } else if depth > 0 && path.is_dir() && !leads_back(&path, folder) {
            found.extend(json_files(&path, depth - 1));
        }
    }
    found
}

/// Whether `inner` is a link to `folder` or to a folder around it.
fn leads_back(inner: &Path, folder: &Path) -> bool {
    match (inner.canonicalize(), folder.canonicalize()) {
        (Ok(inner), Ok(folder)) => folder.starts_with(inner),
        _ => true,
    }
}
