//! Work off the UI thread.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use super::widgets::{banner, muted, primary_button, progress};
use super::{icons, theme};
use crate::jobs::{Progress, Wake};
use crate::problem::{Error, Result};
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
pub fn job_status<'a, Input, Output>(
    ui: &mut egui::Ui,
    job: &'a mut crate::jobs::Job<Input, Output>,
) -> Option<&'a Output> {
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

enum Message<T> {
    Early(T),
    Last(Result<T>),
}

/// Dropping a job cancels it and drops its results, so a stale one can never show.
pub struct Job<T> {
    progress: Arc<Progress>,
    messages: Receiver<Message<T>>,
    result: Option<Result<T>>,
    is_running: bool,
}

impl<T: Send + 'static> Job<T> {
    /// `work` may hand in early results, which later ones replace. Each one wakes the window.
    pub fn start(ctx: &egui::Context, work: impl FnOnce(&Progress, &dyn Fn(T)) -> Result<T> + Send + 'static) -> Self {
        let (progress, (sender, messages)) = (Arc::new(Progress::default()), channel());
        let (shared, ctx) = (Arc::clone(&progress), ctx.clone());
        // If the thread cannot start, the sender is dropped with it, and `poll` reports that.
        let _ = std::thread::Builder::new().spawn(move || {
            // A new thread may start on the window's core and hold up its frame. One that wakes goes to a free core.
            std::thread::sleep(Duration::from_millis(1));
            let send = |message: Message<T>| sender.send(message).is_ok().then(|| ctx.request_repaint());
            send(Message::Last(work(&shared, &|early| {
                send(Message::Early(early));
            })));
        });
        Self { progress, messages, result: None, is_running: true }
    }

    /// The latest result so far. Call it every frame.
    pub fn poll(&mut self) -> Option<&Result<T>> {
        while self.is_running {
            match self.messages.try_recv() {
                Ok(Message::Early(early)) => self.result = Some(Ok(early)),
                Ok(Message::Last(last)) => (self.result, self.is_running) = (Some(last), false),
                Err(TryRecvError::Disconnected) => {
                    (self.result, self.is_running) =
                        (Some(Err(Error::new("the work stopped before it was done"))), false)
                }
                Err(TryRecvError::Empty) => break,
            }
        }
        self.result.as_ref()
    }

    /// Hands over the last result, once.
    pub fn finished(&mut self) -> Option<Result<T>> {
        self.poll();
        self.result.take_if(|_| !self.is_running)
    }

    /// `None` once the last result has been polled.
    pub fn running(&self) -> Option<&Progress> {
        self.is_running.then_some(&self.progress)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
