//! Where each puzzle's progress is kept.

use std::path::{Path, PathBuf};

use super::files::{self, folder_of, shown};
use super::home::Home;
use crate::formats::Stored;
use crate::library;
use crate::problem::{Error, Result};
use crate::puzzle::{Puzzle, PuzzleProgress};

impl Home {
    /// Other puzzles than the built-in ones are known by their content, as two may share a name.
    pub(super) fn progress_path(&self, puzzle: &Puzzle) -> PathBuf {
        let stem = match puzzle.lesson() {
            Some(lesson) => lesson.name.to_owned(),
            None => format!("{}_{:08x}", files::file_stem_for(&puzzle.name), puzzle.checksum()),
        };
        self.path("progress").join(format!("{stem}.json"))
    }

    pub fn progress(&self, puzzle: &Puzzle) -> Result<PuzzleProgress> {
        load_if_there(&self.progress_path(puzzle))
    }

    /// For before playing.
    pub fn progress_or_set_aside(&self, puzzle: &Puzzle) -> Result<PuzzleProgress> {
        load_or_set_aside(&self.progress_path(puzzle))
    }

    /// First takes in the solutions that another window may have saved.
    pub fn keep_progress(&self, puzzle: &Puzzle, progress: &mut PuzzleProgress) -> Result<()> {
        for stored in self.progress(puzzle)?.solutions {
            progress.keep(stored.score, &stored.program, puzzle.par);
        }
        let path = self.progress_path(puzzle);
        files::make_folder(folder_of(&path))?;
        library::save(progress, &path)
    }
}

pub(super) fn load_if_there<T: Stored + Default>(path: &Path) -> Result<T> {
    if path.exists() { library::load(path) } else { Ok(T::default()) }
}

/// A file that cannot be read is moved out of the way of the next save.
pub(super) fn load_or_set_aside<T: Stored + Default>(path: &Path) -> Result<T> {
    load_if_there(path).map_err(|error| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let aside = files::free_path(folder_of(path), &stem, "unread");
        match std::fs::rename(path, &aside) {
            Ok(()) => Error::new(format!("{error}. It is kept as {}", shown(&aside))),
            Err(_) => error,
        }
    })
}
