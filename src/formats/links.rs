//! Parts of a file that may be written in place or named by a path.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::document::{Stored, check_header, to_value};
use super::tree::{self, Node};
use crate::library::files::{self, folder_of, shown, typed_path};
use crate::problem::Result;
use crate::words::quoted;

/// Whether a document may refer to other files.
#[derive(Clone, Copy, Debug)]
pub enum Links<'a> {
    /// For share codes, replays and pasted text: paths are refused, and everything is written in place.
    Sealed,
    /// Paths are relative to this folder.
    From(&'a Path),
}

impl Links<'_> {
    /// The file that a path in a document names.
    pub fn resolve(self, node: &Node) -> Result<PathBuf> {
        let typed = node.text()?;
        let Self::From(folder) = self else {
            return Err(node.error(format!(
                "it names the file {}, but codes, replays and pasted text must hold everything in place",
                quoted(&typed)
            )));
        };
        let path = typed_path(folder, &typed);
        // Reading a device or a pipe might never end.
        if path.is_file() { Ok(path) } else { Err(node.error(format!("there is no file {}", shown(&path)))) }
    }

    /// Reads a `T` that is written in place or named by a path.
    pub fn follow<T: Stored>(self, node: &Node) -> Result<(T, Option<PathBuf>)> {
        self.follow_with::<T>(node, T::read)
    }

    pub fn follow_with<T: Stored>(
        self,
        node: &Node,
        read: fn(&Node, Links) -> Result<T>,
    ) -> Result<(T, Option<PathBuf>)> {
        let checked = |node: &Node, links: Links| check_header::<T>(node).and_then(|()| read(node, links));
        if node.as_text().is_none() {
            return Ok((checked(node, self)?, None));
        }
        let path = self.resolve(node)?;
        let text = files::read_text(&path)?;
        let content = tree::parse(&text).and_then(|root| checked(&root, Links::From(folder_of(&path))));
        Ok((content.map_err(|error| error.within(&shown(&path)))?, Some(path)))
    }

    /// The path to write for a part, provided that its file still says the same. Otherwise the
    /// part goes in place, so that no edit is lost.
    pub fn path_to(self, path: Option<&Path>, unchanged: impl FnOnce(&Path) -> bool) -> Option<Value> {
        let (Self::From(folder), Some(path)) = (self, path.filter(|path| path.is_file())) else { return None };
        let relative = pathdiff::diff_paths(path.canonicalize().ok()?, folder.canonicalize().ok()?)?;
        let portable = relative.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        unchanged(path).then(|| portable.into())
    }

    pub fn write<T: Stored + PartialEq>(self, content: &T, path: Option<&Path>) -> Value {
        self.path_to(path, |path| crate::library::load::<T>(path).is_ok_and(|stored| stored == *content))
            .unwrap_or_else(|| to_value(content, self))
    }
}
