//! Documents and patches as files.

use std::path::Path;

use super::files::{self, folder_of, shown};
use crate::damage::Patch;
use crate::formats::{Document, Links, MAX_BYTES, Stored, from_text, to_text, too_large};
use crate::problem::Result;

impl Document {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&files::read_text(path)?, Links::From(folder_of(path))).map_err(|error| error.within(&shown(path)))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        save_text(path, &self.to_text(Links::From(folder_of(path))))
    }
}

pub fn load<T: Stored>(path: &Path) -> Result<T> {
    from_text(&files::read_text(path)?, Links::From(folder_of(path))).map_err(|error| error.within(&shown(path)))
}

pub fn save<T: Stored>(content: &T, path: &Path) -> Result<()> {
    save_text(path, &to_text(content, Links::From(folder_of(path))))
}

fn save_text(path: &Path, text: &str) -> Result<()> {
    if text.len() > MAX_BYTES {
        return Err(too_large(&format!("{}: cannot be saved: it", shown(path))));
    }
    files::write_atomically(path, text.as_bytes())
}

pub fn read_patch(path: &Path) -> Result<Patch> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Patch { name, source: files::read_text(path)?.into(), path: Some(path.to_owned()), disabled: false })
}
