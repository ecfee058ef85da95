//! How far long work has come, and whether anybody still wants it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::damage::PatchStop;
use crate::problem::{Error, ProblemKind, Result};

/// Shared between long work and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: Arc<AtomicBool>,
}

impl Progress {
    /// Announces `amount` more work, in battles.
    pub fn expect(&self, amount: u64) {
        self.total.fetch_add(amount, Ordering::Relaxed);
    }

    /// Fails once the work has been cancelled.
    pub fn advance(&self, amount: u64) -> Result<()> {
        self.done.fetch_add(amount, Ordering::Relaxed);
        self.check()
    }

    /// Fails once the work has been cancelled. Long work calls this or `advance` at least once a battle.
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) {
            Err(Error::of(ProblemKind::Cancelled, "cancelled"))
        } else {
            Ok(())
        }
    }

    /// While the guard lives, cancelling also stops a patch that this thread is in the middle of.
    pub fn stop_patches_on_cancel(&self) -> PatchStop {
        PatchStop::when(Arc::clone(&self.cancelled))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// The work done and the work announced.
    pub fn position(&self) -> (u64, u64) {
        (self.done.load(Ordering::Relaxed), self.total.load(Ordering::Relaxed))
    }
}
