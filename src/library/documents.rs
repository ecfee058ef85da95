//! Documents and patches as files.

use std::path::Path;

use super::Disk;
use super::files::{self, folder_of, shown};
use crate::damage::Patch;
use crate::formats::{Document, Links, Stored, file_text, from_text};
use crate::problem::Result;

impl Document {
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_from(&Disk::default(), path)
    }

    pub(super) fn load_from(disk: &Disk, path: &Path) -> Result<Self> {
        let text = files::read_text(path)?;
        Self::parse(&text, disk.links(folder_of(path))).map_err(|error| error.within(&shown(path)))
    }

    /// With everything in place, so that it needs no other file.
    pub(super) fn save_sealed(&self, path: &Path) -> Result<()> {
        save_text(path, self.file_text(Links::Sealed))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        save_text(path, self.file_text(Disk::default().links(folder_of(path))))
    }
}

pub fn load<T: Stored>(path: &Path) -> Result<T> {
    let text = files::read_text(path)?;
    from_text(&text, Disk::default().links(folder_of(path))).map_err(|error| error.within(&shown(path)))
}

pub fn save<T: Stored>(content: &T, path: &Path) -> Result<()> {
    save_text(path, file_text(content, Disk::default().links(folder_of(path))))
}

fn save_text(path: &Path, text: Result<String>) -> Result<()> {
    let text = text.map_err(|error| error.within("cannot be saved").within(&shown(path)))?;
    files::write_atomically(path, text.as_bytes())
}

pub fn read_patch(path: &Path) -> Result<Patch> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Patch { name, source: files::read_text(path)?.into(), path: Some(path.to_owned()), disabled: false })
}
