//! A page's long work. A result is only ever shown for the question that it answers.

use egui::Ui;

use crate::gui::kit::job::Job;
use crate::gui::kit::widgets::{banner, muted, primary_button, progress};
use crate::gui::kit::{icons, theme};
use crate::jobs::Progress;
use crate::problem::Result;

pub(super) struct Task<Q, T> {
    asked: Option<Q>,
    /// `None` once the player has cancelled it.
    job: Option<Job<T>>,
}

impl<Q, T> Default for Task<Q, T> {
    fn default() -> Self {
        Self { asked: None, job: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, T: Send + 'static> Task<Q, T> {
    /// Starts the work if the question is new, and shows its progress or its error until there is an answer.
    pub fn answer(&mut self, ui: &mut Ui, question: &Q, work: fn(&Q, &Progress) -> Result<T>) -> Option<&T> {
        if self.asked.as_ref() != Some(question) {
            let own = self.asked.insert(question.clone()).clone();
            self.job = Some(Job::start(ui.ctx(), move |progress, _| work(&own, progress)));
        }
        let Some(job) = &mut self.job else {
            muted(ui, "Cancelled.");
            self.asked.take_if(|_| primary_button(ui, "Start again").clicked());
            return None;
        };
        job.poll();
        if job.running().is_some_and(|running| progress(ui, running)) {
            self.job = None;
        }
        self.job
            .as_mut()?
            .poll()?
            .as_ref()
            .inspect_err(|error| {
                banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &crate::words::clipped(&error.to_string(), 600))
            })
            .ok()
    }
}
