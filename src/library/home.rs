//! The player's folder, and the list of everything that can be opened.

use std::path::{Path, PathBuf};

use super::files::{self, free_path};
use crate::formats::{Document, builtin};
use crate::problem::Result;
use crate::program::Program;

/// The folder for the player's own files.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `COMPGRID_HOME`, or else the platform's data directory.
    pub fn of_user() -> Self {
        let chosen = std::env::var_os("COMPGRID_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        Self::at(
            chosen
                .or_else(|| Some(directories::ProjectDirs::from("", "", "compgrid")?.data_dir().to_owned()))
                .unwrap_or_else(|| ".compgrid".into()),
        )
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

    /// Saves a document under a name that nothing has yet.
    pub fn keep(&self, document: &Document) -> Result<PathBuf> {
        files::make_folder(&self.library())?;
        let path = free_path(&self.library(), &document.title(), "json");
        document.save(&path).map(|()| path)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Mine,
    /// `./saved_programs`
    Local,
    Samples,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub shelf: Shelf,
    /// `None` for a built-in sample.
    pub path: Option<PathBuf>,
    pub content: Result<Document>,
}

impl Entry {
    pub fn read(shelf: Shelf, path: PathBuf) -> Self {
        Self { shelf, content: Document::load(&path), path: Some(path) }
    }

    pub fn title(&self) -> String {
        let file_name =
            || self.path.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned();
        self.content.as_ref().map_or_else(|_| file_name(), Document::title)
    }

    pub fn program(&self) -> Option<&Program> {
        match &self.content {
            Ok(Document::Program(program)) => Some(program),
            _ => None,
        }
    }
}

/// The player's files, those in `local`, and the samples. A damaged file is an entry like any other.
pub fn scan(home: &Home, local: &Path) -> Vec<Entry> {
    let samples = builtin::samples().iter().map(|(_, program)| Entry {
        shelf: Shelf::Samples,
        path: None,
        content: Ok(Program::clone(program).into()),
    });
    // In a checkout the local folder is where the samples come from; once is enough.
    let is_new = |entry: &Entry| builtin::samples().iter().all(|(_, sample)| entry.program() != Some(sample));
    shelf(Shelf::Mine, &home.library()).chain(shelf(Shelf::Local, local).filter(is_new)).chain(samples).collect()
}

fn shelf(shelf: Shelf, folder: &Path) -> impl Iterator<Item = Entry> + use<> {
    let is_json = |path: &PathBuf| {
        path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    };
    let mut paths: Vec<PathBuf> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_json).collect();
    paths.sort();
    paths.into_iter().map(move |path| Entry::read(shelf, std::path::absolute(&path).unwrap_or(path)))
}
