//! Work off the UI thread.

use std::sync::Arc;

use super::widgets::{banner, muted, primary_button, progress};
use super::{icons, theme};
use crate::jobs::{Job, Wake};
use crate::words::clipped;

impl Wake for egui::Context {
    fn wake(&self) {
        self.request_repaint();
    }

    fn busy_token(&self) -> Arc<()> {
        self.data_mut(|data| Arc::clone(data.get_temp_mut_or_default::<Arc<()>>(egui::Id::new("jobs"))))
    }
}

/// Whether any job of this window has work queued or running.
#[cfg(test)]
pub fn any_running(ctx: &egui::Context) -> bool {
    // The context holds one reference, and this call another.
    Arc::strong_count(&ctx.busy_token()) > 2
}

/// Shows a job's progress with a Cancel button, the way to start it again, or its error. Gives its output so far.
pub fn job_status<'a, Input, Output>(ui: &mut egui::Ui, job: &'a mut Job<Input, Output>) -> Option<&'a Output> {
    if job.progress().is_some_and(|running| progress(ui, running)) {
        job.cancel();
    }
    if job.is_cancelled() {
        muted(ui, "Cancelled.");
        if primary_button(ui, "Start again").clicked() {
            job.reset();
            ui.ctx().request_repaint();
        }
    }
    if let Some(Err(error)) = job.result() {
        banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &clipped(&error.to_string(), 600));
    }
    job.output()
}
