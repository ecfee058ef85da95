//! Writes the player's progress or settings, and tries again for as long as the disk refuses it.

use std::time::Duration;

use egui::Context;

use crate::gui::shell::Shell;
use crate::problem::Result;

const SECONDS_BETWEEN_TRIES: f64 = 2.0;

pub struct PersistentWriter {
    /// What messages call it.
    subject: &'static str,
    /// When to try again, after a failure that the player has been told about.
    retry_at: Option<f64>,
}

impl Default for PersistentWriter {
    fn default() -> Self {
        Self::of("Your progress")
    }
}

impl PersistentWriter {
    pub fn of(subject: &'static str) -> Self {
        Self { subject, retry_at: None }
    }

    /// Call it in every frame in which something is unwritten.
    pub fn attempt(&mut self, ctx: &Context, shell: &mut Shell, write: impl FnOnce(&mut Shell) -> Result<()>) {
        let now = ctx.input(|input| input.time);
        if let Some(due) = self.retry_at
            && now < due
        {
            return ctx.request_repaint_after(Duration::from_secs_f64(due - now));
        }
        let had_failed = self.retry_at.take().is_some();
        match write(shell) {
            Ok(()) if had_failed => shell.notify(format!("{} is saved now.", self.subject)),
            Ok(()) => {}
            Err(error) => {
                if !had_failed {
                    shell.complain(
                        &error.within(&format!("{} cannot be saved yet; the app keeps trying", self.subject)),
                    );
                }
                self.retry_at = Some(now + SECONDS_BETWEEN_TRIES);
                ctx.request_repaint();
            }
        }
    }
}
