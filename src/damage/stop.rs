//! Lets a cancelled job stop a slow patch in the middle of a blow, however deep in a battle that is.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static CANCELLED: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// While it lives, the patches on its thread fail as soon as its flag is set.
#[must_use]
pub struct PatchStop {
    outer_flag: Option<Arc<AtomicBool>>,
}

impl PatchStop {
    pub fn when(cancelled: Arc<AtomicBool>) -> Self {
        Self { outer_flag: CANCELLED.replace(Some(cancelled)) }
    }

    pub(super) fn is_due() -> bool {
        CANCELLED.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)))
    }
}

impl Drop for PatchStop {
    fn drop(&mut self) {
        CANCELLED.set(self.outer_flag.take());
    }
}
