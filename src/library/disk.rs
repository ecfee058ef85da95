//! The files that a document names, as the formats see them.

use std::cell::{Cell, RefCell};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::files::{self, resolved, shown, typed_path};
use crate::damage::Patch;
use crate::formats::{LinkedFiles, Links, MAX_BYTES};
use crate::problem::{Error, ProblemKind, Result};

/// A small document can name one large file many times over, so all that it names has a limit too.
const MAX_LINKED_BYTES: usize = 2 * MAX_BYTES;
/// What a small file counts as, since opening one takes time whatever its size.
const LEAST_BYTES: usize = 4096;

/// Serves the reading or writing of one document.
#[derive(Default)]
pub struct Disk {
    bytes_read: Cell<usize>,
    /// Every file that the document has named, found or not.
    named: RefCell<Vec<PathBuf>>,
    /// A file's old path and its new one, for a document that still names the old.
    moved: Option<(PathBuf, PathBuf)>,
}

impl Disk {
    pub(super) fn after_moving(old: &Path, new: &Path) -> Self {
        Self { moved: Some((resolved(old), new.to_owned())), ..Self::default() }
    }

    pub(super) fn into_named_files(self) -> Vec<PathBuf> {
        self.named.into_inner()
    }

    /// For a document in `folder`.
    pub fn links<'a>(&'a self, folder: &'a Path) -> Links<'a> {
        Links::From { folder, files: self }
    }

    fn count(&self, text: &str) -> Result<()> {
        self.bytes_read.set(self.bytes_read.get() + text.len().max(LEAST_BYTES));
        if self.bytes_read.get() > MAX_LINKED_BYTES {
            return Err(Error::of(
                ProblemKind::OverLimit,
                "the files that it names pass the limit of 16 MB or 4,000 files in all",
            ));
        }
        Ok(())
    }
}

impl LinkedFiles for Disk {
    fn find(&self, folder: &Path, typed: &str) -> Result<PathBuf> {
        let path = typed_path(folder, typed);
        if let Some((old, new)) = &self.moved
            && (resolved(&path) == *old || resolved(&path.with_added_extension("json")) == *old)
        {
            return Ok(new.clone());
        }
        self.named.borrow_mut().push(path.clone());
        // Reading a device or a pipe might never end.
        if path.is_file() {
            return Ok(path);
        }
        Err(Error::of(ProblemKind::Disk, format!("there is no file {}", shown(&path))))
    }

    fn link_to(&self, folder: &Path, file: &Path) -> Option<String> {
        if !file.is_file() {
            return None;
        }
        let folder = Path::new(".").join(folder).canonicalize().ok()?;
        let relative = pathdiff::diff_paths(file.canonicalize().ok()?, folder)?;
        Some(relative.to_str()?.replace(MAIN_SEPARATOR, "/"))
    }

    fn read_text(&self, file: &Path) -> Result<String> {
        let text = files::read_text(file)?;
        self.count(&text)?;
        Ok(text)
    }

    fn read_patch(&self, file: &Path) -> Result<Patch> {
        let patch = super::read_patch(file)?;
        self.count(&patch.source)?;
        Ok(patch)
    }
}
