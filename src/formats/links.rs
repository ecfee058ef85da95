//! Parts of a file that may be written in place or named by a path.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::BACKSLASH_HINT;
use super::document::{Stored, to_value};
use super::header::check_header;
use super::tree::{self, Node};
use crate::damage::Patch;
use crate::problem::Result;
use crate::words::{printable_path, quoted};

/// The files that a document may name. The library provides them, so that no format touches the disk.
pub trait LinkedFiles {
    /// The ordinary file that `typed` names, seen from `folder`.
    fn find(&self, folder: &Path, typed: &str) -> Result<PathBuf>;

    /// What to write for `file` in a document in `folder`. `None` if the file is gone.
    fn link_to(&self, folder: &Path, file: &Path) -> Option<String>;

    fn read_text(&self, file: &Path) -> Result<String>;

    fn read_patch(&self, file: &Path) -> Result<Patch>;
}

/// Whether a document may refer to other files.
#[derive(Clone, Copy)]
pub enum Links<'a> {
    /// For share codes, replays and pasted text: paths are refused, and everything is written in place.
    Sealed,
    /// Paths are relative to `folder`.
    From { folder: &'a Path, files: &'a dyn LinkedFiles },
}

type Reader<T> = fn(&Node, Links) -> Result<T>;

impl<'a> Links<'a> {
    /// The file that a path in a document names, and the way to read it.
    fn resolve(self, node: &Node) -> Result<(PathBuf, &'a dyn LinkedFiles)> {
        let typed = node.text()?;
        let hint = if node.lost_a_backslash { BACKSLASH_HINT } else { "" };
        let Self::From { folder, files } = self else {
            return Err(node.error(format!(
                "it names the file {}, but codes, replays and pasted text must hold everything in place{hint}",
                quoted(&typed)
            )));
        };
        let path = files.find(folder, &typed).map_err(|cause| node.error(format!("{cause}{hint}")))?;
        Ok((path, files))
    }

    /// Reads a `T` that is written in place or named by a path.
    pub fn follow<T: Stored>(self, node: &Node) -> Result<(T, Option<PathBuf>)> {
        self.follow_with(node, T::read)
    }

    pub fn follow_with<T: Stored>(self, node: &Node, read: Reader<T>) -> Result<(T, Option<PathBuf>)> {
        if node.as_text().is_none() {
            check_header::<T>(node)?;
            return Ok((read(node, self)?, None));
        }
        let (path, files) = self.resolve(node)?;
        Ok((read_file(&path, files, read)?, Some(path)))
    }

    /// Reads the Lua file that `node` names.
    pub fn follow_patch(self, node: &Node) -> Result<Patch> {
        let (path, files) = self.resolve(node)?;
        files.read_patch(&path)
    }

    /// The path to write for a part, provided that its file still says the same. Otherwise the
    /// part goes in place, so that no edit is lost.
    pub fn link_to<T: Stored + PartialEq>(self, content: &T, path: Option<&Path>) -> Option<String> {
        let Self::From { folder, files } = self else { return None };
        let path = path?;
        let link = files.link_to(folder, path)?;
        let stored = read_file(path, files, T::read).ok()?;
        (stored == *content).then_some(link)
    }

    /// As [`Self::link_to`], for a patch.
    pub fn link_to_patch(self, patch: &Patch) -> Option<String> {
        let Self::From { folder, files } = self else { return None };
        let path = patch.path.as_deref()?;
        let link = files.link_to(folder, path)?;
        let stored = files.read_patch(path).ok()?;
        (stored.source == patch.source).then_some(link)
    }

    pub fn write<T: Stored + PartialEq>(self, content: &T, path: Option<&Path>) -> Value {
        match self.link_to(content, path) {
            Some(link) => link.into(),
            None => to_value(content, self),
        }
    }
}

fn read_file<T: Stored>(path: &Path, files: &dyn LinkedFiles, read: Reader<T>) -> Result<T> {
    let text = files.read_text(path)?;
    let folder = path.parent().unwrap_or(path);
    let content = tree::parse(&text).and_then(|root| {
        check_header::<T>(&root)?;
        read(&root, Links::From { folder, files })
    });
    content.map_err(|error| error.within(&printable_path(path)))
}
