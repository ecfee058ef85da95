//! Reading with a size limit, and writing so that a failure leaves the old file whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::text;
use crate::formats::{MAX_BYTES, too_large};
use crate::problem::{Error, ProblemKind, Result};
pub use crate::words::printable_path as shown;

fn cause(fault: &io::Error) -> String {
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
    source
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|fault| Error::of(ProblemKind::Disk, format!("cannot be read: {}", cause(&fault))))?;
    if bytes.len() > MAX_BYTES { Err(too_large("it")) } else { text::decode(&bytes) }
}

pub fn read_text(path: &Path) -> Result<String> {
    let file =
        File::open(path).map_err(|fault| Error::of(ProblemKind::Disk, format!("cannot be read: {}", cause(&fault))));
    file.and_then(read_text_from).map_err(|error| error.within(&shown(path)))
}

/// A path as someone typed it, perhaps with another system's separators.
pub fn typed_path(folder: &Path, typed: &str) -> PathBuf {
    let literal = folder.join(typed);
    if literal.exists() { literal } else { folder.join(typed.trim().replace('\\', "/")) }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// Fills a file beside `path`, and only then puts it in its place.
pub(super) fn write_with(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    let attempt = || -> io::Result<()> {
        // Saving through a link changes the file that it points to.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&target).ok();
        match &old {
            Some(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
            Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            _ => {}
        }
        let mut draft =
            tempfile::Builder::new().prefix(".compgrid-").make_in(folder_of(&target), |path| File::create_new(path))?;
        fill(draft.as_file_mut())?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(|fault| fault.error)
    };
    attempt()
        .map_err(|fault| Error::of(ProblemKind::Disk, format!("{}: cannot be saved: {}", shown(path), cause(&fault))))
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .map_err(|fault| Error::of(ProblemKind::Disk, format!("{}: cannot be made: {}", shown(folder), cause(&fault))))
}

/// A file name for something that a stranger may have named: letters and digits only.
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
    let stem = file_stem_for(name);
    let numbered = (2_u64..).map(|number| format!("{stem}_{number}"));
    let mut paths =
        std::iter::once(stem.clone()).chain(numbered).map(|stem| folder.join(format!("{stem}.{extension}")));
    paths.find(|path| fs::symlink_metadata(path).is_err()).unwrap_or_default()
}

/// What a file held when it was last read or written, to notice when something else changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub(super) u32);

impl Fingerprint {
    /// `None` if there is no file to read.
    pub fn of(path: &Path) -> Option<Self> {
        let mut bytes = Vec::new();
        path.is_file().then(|| File::open(path).ok())??.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).ok()?;
        Some(Self(crc32fast::hash(&bytes)))
    }
}
