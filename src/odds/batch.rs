//! Plays a range of seeds on several threads. The grid battle and auto-resolve both use it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::jobs::Progress;
use crate::problem::{Error, Result};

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
        let threads = (self.threads as u64).clamp(1, self.battles.max(1));
        let chunk = (self.battles / (threads * 16)).clamp(1, 256);
        let (next_chunk, failed) = (AtomicU64::new(0), AtomicBool::new(false));
        let work = || -> Result<Counts, (u64, Error)> {
            let (mut tools, mut counts) = (tools().map_err(|error| (0, error))?, Counts::default());
            while !failed.load(Ordering::Relaxed) {
                let start = next_chunk.fetch_add(1, Ordering::Relaxed).saturating_mul(chunk);
                let end = start.saturating_add(chunk).min(self.battles);
                if start >= end {
                    break;
                }
                let played = (start..end).try_for_each(|index| {
                    play(&mut tools, index, &mut counts)
                        .map_err(|error| (index, error.within(&format!("seed {}", self.seed(index)))))
                });
                played
                    .and_then(|()| progress.advance(end - start).map_err(|error| (end, error)))
                    .inspect_err(|_| failed.store(true, Ordering::Relaxed))?;
            }
            Ok(counts)
        };
        let results: Vec<_> = std::thread::scope(|scope| {
            // A thread that the system refuses only leaves more chunks for the others.
            let helpers: Vec<_> =
                (1..threads).map_while(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let own = work();
            helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .chain([own])
                .collect()
        });
        if let Some((_, error)) =
            results.iter().filter_map(|result| result.as_ref().err()).min_by_key(|(index, _)| *index)
        {
            return Err(error.clone());
        }
        let mut total = Counts::default();
        results.into_iter().flatten().for_each(|counts| total.merge(counts));
        Ok(total)
    }
}
