//! Reading with a size limit, and finding names for new files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::text;
pub use super::typed::{SaveTarget, tidied, typed_path};
pub use super::writing::write_atomically;
use crate::formats::input::is_pasted;
use crate::formats::{MAX_BYTES, find_code, too_large};
use crate::problem::{Error, ProblemKind, Result};
use crate::words::printable_path;

/// A path for a message. A share code that was given in place of one is not repeated.
pub fn shown(path: &Path) -> String {
    match pasted_in_place_of(path) {
        Some(text) if find_code(text).is_some() => "the share code".to_owned(),
        Some(_) => "the pasted JSON".to_owned(),
        None => printable_path(path),
    }
}

/// The share code or JSON that somebody gave where a file belongs.
pub fn pasted_in_place_of(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| is_pasted(text) && !path.exists())
}

fn unreadable(fault: io::Error) -> Error {
    Error::of(ProblemKind::Disk, format!("cannot be read: {}", cause(&fault)))
}

pub(super) fn cause(fault: &io::Error) -> String {
    match fault.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::Other => fault.to_string(),
        kind => kind.to_string(),
    }
}

/// Errors do not name the source; the caller knows it.
pub fn read_text_from(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > MAX_BYTES { Err(too_large("it")) } else { text::decode(&bytes) }
}

pub fn read_text(path: &Path) -> Result<String> {
    let file = File::open(path).map_err(unreadable);
    file.and_then(read_text_from).map_err(|error| error.within(&shown(path)))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// One spelling for all the ways to name a place in a folder, whether or not a file is there.
pub(super) fn resolved(path: &Path) -> PathBuf {
    match (folder_of(path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path.to_owned(),
    }
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|fault| cannot_be("made", folder, &fault))
}

/// `to` must be free.
pub(super) fn move_file(from: &Path, to: &Path) -> Result<()> {
    let moved = match fs::rename(from, to) {
        Err(fault) if fault.kind() == io::ErrorKind::CrossesDevices => {
            fs::copy(from, to).and_then(|_| fs::remove_file(from))
        }
        renamed => renamed,
    };
    moved.map_err(|fault| cannot_be("moved", from, &fault))
}

/// For a step that failed, such as "moved".
pub(super) fn cannot_be(done: &str, path: &Path, fault: &io::Error) -> Error {
    Error::of(ProblemKind::Disk, format!("cannot be {done}: {}", cause(fault))).within(&shown(path))
}

/// A file name for something that a stranger may have named: letters and digits only.
/// Progress files are found by it, so it never changes.
pub fn file_stem_for(name: &str) -> String {
    let lowered = name.to_lowercase();
    let words: Vec<&str> = lowered.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("_").chars().take(48).collect();
    let is_windows_device =
        matches!(stem.trim_end_matches(|c: char| c.is_ascii_digit()), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    match stem.as_str() {
        "" => "untitled".to_owned(),
        _ if is_windows_device => stem + "_",
        _ => stem,
    }
}

/// A path in `folder` that nothing has yet.
pub fn free_path(folder: &Path, name: &str, extension: &str) -> PathBuf {
    free_path_with_stem(folder, &file_stem_for(name), extension)
}

pub(super) fn free_path_with_stem(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1;
    while fs::symlink_metadata(&path).is_ok() {
        number += 1;
        path = folder.join(format!("{stem}_{number}.{extension}"));
    }
    path
}

/// What a file held when it was last read or written, to notice when something else changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub(super) u32);

impl Fingerprint {
    /// `None` if there is no file to read.
    pub fn of(path: &Path) -> Option<Self> {
        if !path.is_file() {
            return None;
        }
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).ok()?;
        Some(Self(crc32fast::hash(&bytes)))
    }
}
