//! The player's folder.

use std::path::PathBuf;

pub use super::entry::{Entry, Shelf};
use super::files::{self, free_path};
use crate::formats::Document;
use crate::problem::Result;

/// The folder for the player's own files.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `COMPGRID_HOME`, or else the platform's data directory.
    pub fn of_user() -> Self {
        if let Some(chosen) = std::env::var_os("COMPGRID_HOME").filter(|path| !path.is_empty()) {
            return Self::at(chosen);
        }
        match directories::ProjectDirs::from("", "", "compgrid") {
            Some(folders) => Self::at(folders.data_dir()),
            None => Self::at(".compgrid"),
        }
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self(std::path::absolute(&folder).unwrap_or(folder))
    }

    /// A file or folder of the app's own, such as its settings.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// Where saved and imported documents go.
    pub fn library(&self) -> PathBuf {
        self.path("library")
    }

    /// The part of the library that came from other people.
    pub fn imported(&self) -> PathBuf {
        self.library().join("imported")
    }

    /// Saves a document under a name that nothing has yet.
    pub fn keep(&self, document: &Document) -> Result<PathBuf> {
        files::make_folder(&self.library())?;
        let path = free_path(&self.library(), &document.title(), "json");
        document.save(&path)?;
        Ok(path)
    }
}
