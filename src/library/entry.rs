//! One thing in the library.

use std::fs;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::Disk;
use super::files::file_stem_for;
use crate::formats::Document;
use crate::problem::Result;
use crate::program::Program;

/// Where an entry comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    Mine,
    /// `./saved_programs`
    Local,
    /// Built in.
    Samples,
    Imported,
}

impl Shelf {
    pub fn title(self) -> &'static str {
        match self {
            Self::Mine => "mine",
            Self::Local => "saved_programs",
            Self::Samples => "built in",
            Self::Imported => "imported",
        }
    }
}

/// One reading of a file. A clone is cheap, and equals only other clones of the same reading.
#[derive(Clone, Debug)]
pub struct Entry(Arc<EntryFile>);

impl Deref for Entry {
    type Target = EntryFile;

    fn deref(&self) -> &EntryFile {
        &self.0
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Entry {}

impl Hash for Entry {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.0).hash(hasher);
    }
}

#[derive(Debug)]
pub struct EntryFile {
    pub shelf: Shelf,
    /// `None` for what is built in.
    pub path: Option<PathBuf>,
    pub modified: Option<SystemTime>,
    /// A damaged file is an entry like any other.
    pub content: Result<Document>,
    /// Whether it is among the opponents that a program is measured against. The player's own drafts join when asked.
    pub in_field: bool,
    /// Its own file and then those that it names, as they were when it was read.
    sources: Vec<(PathBuf, Option<FileStamp>)>,
}

/// Enough to notice that a file has changed, without reading it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct FileStamp {
    modified: Option<SystemTime>,
    length: u64,
}

impl FileStamp {
    fn of(path: &Path) -> Option<Self> {
        let about = fs::metadata(path).ok()?;
        Some(Self { modified: about.modified().ok(), length: about.len() })
    }
}

impl Entry {
    pub fn read(shelf: Shelf, path: PathBuf, in_field: bool) -> Self {
        // Taken first, so that a change during the reading is noticed next time.
        let stamp = FileStamp::of(&path);
        let disk = Disk::default();
        let content = Document::load_from(&disk, &path);
        let mut sources = vec![(path.clone(), stamp)];
        for named in disk.into_named_files() {
            let stamp = FileStamp::of(&named);
            sources.push((named, stamp));
        }
        let modified = stamp.and_then(|stamp| stamp.modified);
        Self(Arc::new(EntryFile { shelf, path: Some(path), modified, content, in_field, sources }))
    }

    pub fn built_in(document: Document) -> Self {
        let content = Ok(document);
        let sources = Vec::new();
        Self(Arc::new(EntryFile {
            shelf: Shelf::Samples,
            path: None,
            modified: None,
            content,
            in_field: true,
            sources,
        }))
    }

    /// Its document as it is now: a file is read again, as it may have changed.
    pub fn load(&self) -> Result<Document> {
        match &self.path {
            Some(path) => Document::load(path),
            None => self.content.clone(),
        }
    }

    pub(super) fn is_current(&self) -> bool {
        self.sources.iter().all(|(path, stamp)| FileStamp::of(path) == *stamp)
    }

    pub(super) fn named_files(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().skip(1).map(|(path, _)| path.as_path())
    }

    /// A document's own name. One that has none goes by its file, unless that was named after it.
    pub fn title(&self) -> String {
        let path = self.path.as_deref().unwrap_or(Path::new(""));
        let Ok(document) = &self.content else {
            return path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        };
        let title = document.title();
        if document.has_a_name() {
            return title;
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        if stem.is_empty() || stem == file_stem_for(&title) { title } else { stem.into_owned() }
    }

    pub fn program(&self) -> Option<&Program> {
        match &self.content {
            Ok(Document::Program(program)) => Some(program),
            _ => None,
        }
    }
}
