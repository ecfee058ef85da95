//! Names and paths as people type them, for the window and the command line alike.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use crate::problem::{Error, Result};
use crate::words::is_unprintable;

/// File systems allow 255 bytes, and this leaves room for a number and an extension.
const MAX_STEM_BYTES: usize = 200;

/// The file or folder that `typed` means, seen from `folder`.
///
/// What exists exactly as typed wins. Otherwise quotes, a leading `~` or `file://`, another system's separators and a
/// `.json` that was left out are understood.
pub fn typed_path(folder: &Path, typed: &str) -> PathBuf {
    let literal = folder.join(typed);
    if literal.exists() {
        return literal;
    }
    let path = folder.join(tidied(typed));
    let completed = path.with_added_extension("json");
    if !path.exists() && completed.is_file() { completed } else { path }
}

/// `typed` without its quotes, with a leading `~` or `file://` worked out, and with `/` between its parts.
pub fn tidied(typed: &str) -> PathBuf {
    let text = unquoted(typed).replace('\\', "/");
    if let Some(address) = text.strip_prefix("file://") {
        let path = percent_decode_str(address.trim_start_matches("localhost")).decode_utf8_lossy();
        let has_drive = path.get(2..3) == Some(":");
        return PathBuf::from(if has_drive { &path[1..] } else { &path });
    }
    let below_home = if text == "~" { Some("") } else { text.strip_prefix("~/") };
    match (below_home, std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest.trim_start_matches('/')),
        _ => PathBuf::from(text),
    }
}

/// "Copy as path" puts quotes around a path.
fn unquoted(typed: &str) -> &str {
    let typed = typed.trim();
    let between = |(open, close): (char, char)| typed.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”')].into_iter().find_map(between).unwrap_or(typed)
}

/// What the player meant by the text in a Save As dialog.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveTarget {
    pub path: PathBuf,
    /// What the document is to be called: as it was typed, less any folders and the extension.
    pub name: String,
}

impl SaveTarget {
    /// `typed` is a path if it starts like one or goes through a folder that exists. Anything else is a name, so
    /// `hit/run` makes no folder and `plan v1.2` has no extension.
    pub fn of(folder: &Path, typed: &str, extension: &str) -> Result<Self> {
        let typed = unquoted(typed);
        let (folder, name) = match split_path(folder, typed) {
            Some(parts) => parts,
            None => (folder.to_owned(), typed.to_owned()),
        };
        let (name, extension) = match name.rsplit_once('.') {
            Some((stem, ending)) if ending.eq_ignore_ascii_case(extension) => (stem.trim(), ending),
            _ => (name.trim(), extension),
        };
        if name.is_empty() || typed == "~" {
            return Err(Error::new("Give the file a name."));
        }
        let as_typed = folder.join(format!("{name}.{extension}"));
        let is_there = !name.contains(['/', '\\']) && as_typed.is_file();
        let path = if is_there { as_typed } else { folder.join(format!("{}.{extension}", safe_stem(name))) };
        if path.is_dir() {
            return Err(Error::new("A folder has that name. Give the file another."));
        }
        Ok(Self { path: std::path::absolute(&path).unwrap_or(path), name: name.to_owned() })
    }
}

/// The folder and the last part of `typed`, if it is a path.
fn split_path(folder: &Path, typed: &str) -> Option<(PathBuf, String)> {
    let slashed = typed.replace('\\', "/");
    let (first, _) = slashed.split_once('/')?;
    let path = folder.join(tidied(typed));
    let starts_like_one = matches!(first, "" | "." | ".." | "~" | "file:") || Path::new(typed).is_absolute();
    let (parent, name) = if slashed.ends_with('/') {
        (path.as_path(), String::new())
    } else {
        (path.parent()?, path.file_name().unwrap_or_default().to_string_lossy().into_owned())
    };
    (starts_like_one || parent.is_dir()).then(|| (parent.to_owned(), name))
}

/// `name` as the stem of a file that every system can hold and that is not hidden, changed as little as may be.
pub fn safe_stem(name: &str) -> String {
    let is_forbidden = |letter: char| r#"<>:"/\|?*"#.contains(letter) || is_unprintable(letter);
    let allowed = name.replace(is_forbidden, "_");
    // A leading dash would make it a flag on a command line.
    let trimmed = allowed.trim_start_matches(['.', ' ', '-']);
    let stem = trimmed[..trimmed.floor_char_boundary(MAX_STEM_BYTES)].trim_end_matches(['.', ' ']);
    let (head, tail) = stem.split_at(stem.find('.').unwrap_or(stem.len()));
    if stem.is_empty() {
        "untitled".to_owned()
    } else if is_windows_device(head) {
        format!("{head}_{tail}")
    } else {
        stem.to_owned()
    }
}

/// Windows takes these for devices in any letter case, and with any extension.
fn is_windows_device(name: &str) -> bool {
    let name = name.trim_end().to_lowercase();
    let port = name.strip_suffix(|last: char| last.is_ascii_digit() || "¹²³".contains(last));
    matches!(name.as_str(), "con" | "prn" | "aux" | "nul" | "conin$" | "conout$") || matches!(port, Some("com" | "lpt"))
}
