//! Plays a range of seeds on several threads. The grid battle and auto-resolve both use it.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::jobs::Progress;
use crate::problem::{Error, Result};

/// Threads take battles in chunks, small enough for all to end at about the same time.
const MOST_IN_A_CHUNK: u64 = 256;

/// Counts that add up to the same in any order, which makes a batch independent of its threads.
pub trait Merge: Default + Send {
    fn merge(&mut self, other: Self);
}

/// Battle `i` has the seed `first_seed + i`, which wraps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Batch {
    pub first_seed: u64,
    pub battles: u64,
    pub threads: usize,
}

impl Batch {
    /// On every core.
    pub fn new(first_seed: u64, battles: u64) -> Self {
        Self { first_seed, battles, threads: std::thread::available_parallelism().map_or(1, usize::from) }
    }

    /// One core stays free for the window, for work that runs while the player edits.
    pub fn sparing_a_core(self) -> Self {
        Self { threads: (self.threads - 1).max(1), ..self }
    }

    pub fn seed(&self, index: u64) -> u64 {
        self.first_seed.wrapping_add(index)
    }

    /// Each thread makes its own `Tools`, then `play` gets them with each battle's index. The caller
    /// announces the work to `progress`. If battles fail, the error is that of the first.
    pub fn run<Tools, Counts: Merge>(
        &self,
        progress: &Progress,
        tools: impl Fn() -> Result<Tools> + Sync,
        play: impl Fn(&mut Tools, u64, &mut Counts) -> Result<()> + Sync,
    ) -> Result<Counts> {
        self.run_for_each(1, progress, tools, |tools, _, index, counts| play(tools, index, counts))
    }

    /// As `run`, with the whole batch played for each of several `items`, whose number `play` gets before the index.
    /// A thread meets the items in rising order, so its tools can keep what they made for the latest.
    pub fn run_for_each<Tools, Counts: Merge>(
        &self,
        items: usize,
        progress: &Progress,
        tools: impl Fn() -> Result<Tools> + Sync,
        play: impl Fn(&mut Tools, usize, u64, &mut Counts) -> Result<()> + Sync,
    ) -> Result<Counts> {
        let all_battles = self.battles.saturating_mul(items as u64);
        let threads = (self.threads as u64).clamp(1, all_battles.max(1));
        let chunk_size = (all_battles / (threads * 16)).clamp(1, MOST_IN_A_CHUNK).min(self.battles.max(1));
        let chunks_per_item = self.battles.div_ceil(chunk_size);
        let chunks = chunks_per_item.saturating_mul(items as u64);
        let next_chunk = AtomicU64::new(0);

        let play_chunk = |tools: &mut Tools, chunk: u64, counts: &mut Counts| -> Result<()> {
            let item = (chunk / chunks_per_item) as usize;
            let start = chunk % chunks_per_item * chunk_size;
            let end = start.saturating_add(chunk_size).min(self.battles);
            for index in start..end {
                progress.check()?;
                play(tools, item, index, counts)
                    .map_err(|error| error.within(&format!("seed {}", self.seed(index))))?;
            }
            progress.advance(end - start)
        };
        let play_chunks = || -> Result<Counts, FailedChunk> {
            let _stop = progress.stop_patches_on_cancel();
            let mut tools = tools().map_err(|error| FailedChunk { chunk: 0, error })?;
            let mut counts = Counts::default();
            loop {
                let chunk = next_chunk.fetch_add(1, Ordering::Relaxed);
                if chunk >= chunks {
                    return Ok(counts);
                }
                if let Err(error) = play_chunk(&mut tools, chunk, &mut counts) {
                    // Earlier chunks are all being played, so the first failure of all is still found.
                    next_chunk.fetch_max(chunks, Ordering::Relaxed);
                    return Err(FailedChunk { chunk, error });
                }
            }
        };

        let mut total = Counts::default();
        let mut failures = Vec::new();
        for result in on_threads(threads, play_chunks) {
            match result {
                Ok(counts) => total.merge(counts),
                Err(failure) => failures.push(failure),
            }
        }
        match failures.into_iter().min_by_key(|failure| failure.chunk) {
            Some(first) => Err(first.error),
            None => Ok(total),
        }
    }
}

struct FailedChunk {
    chunk: u64,
    error: Error,
}

/// Runs `work` on this thread and on others, `threads` in all. One that the system refuses is left out.
fn on_threads<T: Send>(threads: u64, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let helpers: Vec<_> =
            (1..threads).map_while(|_| std::thread::Builder::new().spawn_scoped(scope, &work).ok()).collect();
        let mut results = vec![work()];
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
