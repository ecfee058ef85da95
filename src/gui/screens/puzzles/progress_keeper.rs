//! Writes the player's progress, and tries again for as long as the disk refuses it.

use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use crate::gui::shell::Shell;
use crate::puzzle::{Puzzle, PuzzleProgress};

const SECONDS_BETWEEN_TRIES: f64 = 2.0;

#[derive(Default)]
pub struct ProgressKeeper {
    unwritten: Vec<(Arc<Puzzle>, PuzzleProgress)>,
    /// When to try again, after a failure that the player has been told about.
    retry_at: Option<f64>,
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
        let now = ctx.input(|input| input.time);
        if let Some(due) = self.retry_at
            && now < due
        {
            return ctx.request_repaint_after(Duration::from_secs_f64(due - now));
        }
        let mut failure = None;
        for (puzzle, mut progress) in std::mem::take(&mut self.unwritten) {
            if let Err(error) = shell.home.keep_progress(&puzzle, &mut progress) {
                failure = Some(error);
                self.unwritten.push((puzzle, progress));
            }
        }
        let had_failed = self.retry_at.take().is_some();
        match failure {
            Some(error) => {
                if !had_failed {
                    shell.complain(&error.within("Your progress cannot be saved yet; the app keeps trying"));
                }
                self.retry_at = Some(now + SECONDS_BETWEEN_TRIES);
                ctx.request_repaint();
            }
            None if had_failed => shell.notify("Your progress is saved now."),
            None => {}
        }
    }
}
