//! Identities that survive edits, for selection, breakpoints and statistics. They are never saved.

use std::sync::atomic::{AtomicU64, Ordering};

static NEXT: AtomicU64 = AtomicU64::new(1);

macro_rules! ids {
    ($($name:ident),+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u64);

        impl $name {
            pub fn fresh() -> Self {
                Self(NEXT.fetch_add(1, Ordering::Relaxed))
            }
        }
    )+};
}

ids!(TileId, ConditionId, RoutineId);
