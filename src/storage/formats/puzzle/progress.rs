//! `compgrid-progress`: one file for each puzzle that a player has touched.

use std::path::PathBuf;
use std::sync::Arc;

use super::{built_in, read_as_spelt, read_score, write_score};
use crate::problem::{Error, Result};
use crate::program::Program;
use crate::puzzle::{Best, Progress, Puzzle};
use crate::storage::files::{self, folder_of, shown};
use crate::storage::layout::Object;
use crate::storage::library::Home;
use crate::storage::tree::Node;
use crate::storage::{self, Links, Stored};

impl Stored for Progress {
    const NOUN: &'static str = "progress";

    fn read(node: &Node, links: Links) -> Result<Self> {
        let program = |node: &Node| -> Result<Arc<Program>> { Ok(Arc::new(links.follow_with(node, read_as_spelt)?.0)) };
        let best = |node: &Node| {
            let fields = node.fields(&["score", "program"])?;
            Ok(Best { score: read_score(fields.needed("score")?)?, program: program(fields.needed("program")?)? })
        };
        let fields = node.fields(&["format", "version", "hints", "attempt", "best"])?;
        Ok(Self {
            attempt: fields.optional("attempt", program)?,
            hints: fields.or_default("hints", Node::integer)?,
            best: fields.optional("best", best)?,
        })
    }

    fn write(&self, links: Links) -> Object {
        let best = |best: &Best| {
            Object::default().with("score", write_score(best.score)).with("program", links.write(&*best.program, None))
        };
        Object::default()
            .unless_blank("hints", self.hints)
            .maybe("attempt", self.attempt.as_deref().map(|attempt| links.write(attempt, None)))
            .maybe("best", self.best.as_ref().map(best))
    }
}

impl Home {
    /// Other puzzles than the built-in ones are known by their content, as two may share a name.
    fn progress_path(&self, puzzle: &Puzzle) -> PathBuf {
        let stem = match built_in().iter().find(|(_, own)| **own == *puzzle) {
            Some((name, _)) => name.clone(),
            None => {
                let checksum = crc32fast::hash(storage::to_text(puzzle, Links::Sealed).as_bytes());
                format!("{}_{checksum:08x}", files::file_stem_for(&puzzle.name))
            }
        };
        self.path("progress").join(format!("{stem}.json"))
    }

    pub fn progress(&self, puzzle: &Puzzle) -> Result<Progress> {
        let path = self.progress_path(puzzle);
        if path.exists() { storage::load(&path) } else { Ok(Progress::default()) }
    }

    /// Before playing: a file that cannot be read is moved out of the way of the next save.
    pub fn progress_or_set_aside(&self, puzzle: &Puzzle) -> Result<Progress> {
        self.progress(puzzle).map_err(|error| {
            let path = self.progress_path(puzzle);
            let aside = files::free_path(folder_of(&path), &puzzle.name, "unread");
            match std::fs::rename(&path, &aside) {
                Ok(()) => Error::new(format!("{error}. It is kept as {}", shown(&aside))),
                Err(_) => error,
            }
        })
    }

    /// First takes in a better solution that another window may have saved.
    pub fn keep_progress(&self, puzzle: &Puzzle, progress: &mut Progress) -> Result<()> {
        if let Some(best) = self.progress(puzzle)?.best {
            progress.record(best.score, &best.program, puzzle.par);
        }
        let path = self.progress_path(puzzle);
        files::make_folder(folder_of(&path))?;
        storage::save(progress, &path)
    }
}
