//! Background work that follows a changing input: restart, progress, partial results and cancel.

mod progress;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use crate::problem::{Error, Result};
pub use progress::Progress;

/// Tells a job's owner, from the job's thread, that there is something new to poll.
pub trait Wake: Clone + Send + 'static {
    fn wake(&self);

    /// Work holds a clone of this from when it is queued until it ends, so that its owner can count it.
    fn busy_token(&self) -> Arc<()> {
        Arc::default()
    }
}

/// What running work is given to talk to its job.
pub struct Worker<'a, Output> {
    pub progress: &'a Progress,
    hand_in: &'a dyn Fn(Output),
}

impl<Output> Worker<'_, Output> {
    /// Hands in a first answer, which stands until a better one replaces it.
    pub fn partial(&self, output: Output) {
        (self.hand_in)(output);
    }
}

enum Message<Output> {
    Partial(Output),
    Final(Result<Output>),
}

/// One run of the work. Dropping it cancels the work and drops its messages, so a stale result never arrives.
struct Run<Output> {
    progress: Arc<Progress>,
    messages: Receiver<Message<Output>>,
}

impl<Output> Drop for Run<Output> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

type QueuedWork = Box<dyn FnOnce() + Send>;

/// The answer for an input that may change, worked out on a thread of the job's own.
///
/// One run is worked on at a time, however fast the input changes. Dropping the job cancels it.
pub struct Job<Input, Output> {
    input: Option<Input>,
    run: Option<Run<Output>>,
    result: Option<Result<Output>>,
    /// The latest output for an earlier input, until the present input has a result.
    outdated: Option<Output>,
    is_cancelled: bool,
    thread: Option<Sender<QueuedWork>>,
}

impl<Input, Output> Default for Job<Input, Output> {
    fn default() -> Self {
        Self { input: None, run: None, result: None, outdated: None, is_cancelled: false, thread: None }
    }
}

impl<Input, Output: Send + 'static> Job<Input, Output> {
    /// Call it every frame. It starts `work` afresh if `input` is new, and gives whether a new result has arrived.
    pub fn follow(
        &mut self,
        owner: &impl Wake,
        input: &Input,
        work: impl FnOnce(&Input, &Worker<Output>) -> Result<Output> + Send + 'static,
    ) -> bool
    where
        Input: Clone + PartialEq + Send + 'static,
    {
        if self.input.as_ref() != Some(input) {
            let copy = input.clone();
            self.start(owner, input.clone(), move |worker| work(&copy, worker));
        }
        self.poll()
    }

    /// Cancels whatever runs and starts `work`. It suits one-off work, and an `input` that only stands for the data.
    pub fn start(
        &mut self,
        owner: &impl Wake,
        input: Input,
        work: impl FnOnce(&Worker<Output>) -> Result<Output> + Send + 'static,
    ) {
        self.reset();
        let progress = Arc::new(Progress::default());
        let (sender, messages) = channel();
        self.input = Some(input);
        self.run = Some(Run { progress: Arc::clone(&progress), messages });

        let owner = owner.clone();
        let busy_token = owner.busy_token();
        let queued = Box::new(move || {
            let _busy = busy_token;
            if progress.check().is_err() {
                return;
            }
            let _stop = progress.stop_patches_on_cancel();
            let send = |message: Message<Output>| {
                if sender.send(message).is_ok() {
                    owner.wake();
                }
            };
            let worker = Worker { progress: &progress, hand_in: &|output| send(Message::Partial(output)) };
            let result = catch_unwind(AssertUnwindSafe(|| work(&worker)));
            send(Message::Final(result.unwrap_or_else(|_| Err(stopped_early()))));
        });
        if self.thread.get_or_insert_with(spawn_thread).send(queued).is_err() {
            self.thread = None;
        }
    }

    /// Takes in what the work has sent. Gives whether there is a new result, partial or final.
    pub fn poll(&mut self) -> bool {
        let mut has_news = false;
        while let Some(run) = &self.run {
            let message = match run.messages.try_recv() {
                Ok(message) => message,
                Err(TryRecvError::Disconnected) => Message::Final(Err(stopped_early())),
                Err(TryRecvError::Empty) => break,
            };
            match message {
                Message::Partial(output) => self.result = Some(Ok(output)),
                Message::Final(result) => {
                    self.result = Some(result);
                    self.run = None;
                }
            }
            self.outdated = None;
            has_news = true;
        }
        has_news
    }

    /// Blocks until the work is done or `patience` runs out, so that a quick answer shows in this very frame.
    pub fn wait_at_most(&mut self, patience: std::time::Duration) {
        let started = std::time::Instant::now();
        while self.is_running() && started.elapsed() < patience {
            std::thread::sleep(std::time::Duration::from_millis(1));
            self.poll();
        }
    }

    /// Polls, and hands over the final result once. The job does not start again for the same input.
    pub fn take_finished(&mut self) -> Option<Result<Output>> {
        self.poll();
        if self.is_running() { None } else { self.result.take() }
    }
}

impl<Input, Output> Job<Input, Output> {
    /// What the job was last started for.
    pub fn input(&self) -> Option<&Input> {
        self.input.as_ref()
    }

    /// The result so far for the present input, partial or final.
    pub fn result(&self) -> Option<&Result<Output>> {
        self.result.as_ref()
    }

    /// As `result`, without the error.
    pub fn output(&self) -> Option<&Output> {
        self.result.as_ref()?.as_ref().ok()
    }

    /// As `output`, but an earlier input's output stands in while there is no result, so that a view does not flicker.
    pub fn latest_output(&self) -> Option<&Output> {
        self.output().or(self.outdated.as_ref())
    }

    /// `Some` while the work runs.
    pub fn progress(&self) -> Option<&Progress> {
        self.run.as_ref().map(|run| &*run.progress)
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// Stops the work. A partial result stays, and the job rests until its input changes or it is `reset`.
    pub fn cancel(&mut self) {
        if self.run.take().is_some() {
            self.is_cancelled = true;
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    /// Stops the work and forgets the input, so that the next `follow` starts afresh.
    pub fn reset(&mut self) {
        self.input = None;
        self.run = None;
        self.is_cancelled = false;
        if let Some(Ok(output)) = self.result.take() {
            self.outdated = Some(output);
        }
    }
}

/// The thread ends when its job is dropped.
fn spawn_thread() -> Sender<QueuedWork> {
    let (sender, queue) = channel::<QueuedWork>();
    // If the thread cannot start, the queue is dropped with it, and `poll` reports that.
    let _ = std::thread::Builder::new().spawn(move || {
        // A new thread may start on the window's core and hold up its frame. One that wakes goes to a free core.
        std::thread::sleep(std::time::Duration::from_millis(1));
        for work in queue {
            work();
        }
    });
    sender
}

fn stopped_early() -> Error {
    Error::new("the work stopped before it was done")
}
