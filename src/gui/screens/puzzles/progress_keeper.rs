//! The puzzles' progress that the disk does not have yet.

use std::sync::Arc;

use egui::Context;

use crate::gui::parts::persistent_writer::PersistentWriter;
use crate::gui::shell::Shell;
use crate::puzzle::{Puzzle, PuzzleProgress};

#[derive(Default)]
pub struct ProgressKeeper {
    unwritten: Vec<(Arc<Puzzle>, PuzzleProgress)>,
    writer: PersistentWriter,
}

impl ProgressKeeper {
    /// It is written in the next `write`, in place of any older progress that still waits.
    pub fn keep(&mut self, puzzle: &Arc<Puzzle>, progress: PuzzleProgress) {
        self.unwritten.retain(|(waiting, _)| waiting != puzzle);
        self.unwritten.push((Arc::clone(puzzle), progress));
    }

    /// Progress that is newer than what the disk has.
    pub fn unwritten(&self, puzzle: &Puzzle) -> Option<PuzzleProgress> {
        let (_, progress) = self.unwritten.iter().find(|(waiting, _)| **waiting == *puzzle)?;
        Some(progress.clone())
    }

    /// Call it every frame.
    pub fn write(&mut self, ctx: &Context, shell: &mut Shell) {
        if self.unwritten.is_empty() {
            return;
        }
        self.writer.attempt(ctx, shell, |shell| {
            let mut outcome = Ok(());
            for (puzzle, mut progress) in std::mem::take(&mut self.unwritten) {
                if let Err(error) = shell.home.keep_progress(&puzzle, &mut progress) {
                    outcome = Err(error);
                    self.unwritten.push((puzzle, progress));
                }
            }
            outcome
        });
    }
}
