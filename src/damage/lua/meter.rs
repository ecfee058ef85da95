//! The caps on what patches may spend on one blow, or on loading. Everything is counted, and nothing is timed.
//!
//! Luau reports each turn. What happens between two turns it does not report, so a turn is charged as much work
//! as it could hold, and the library charges for the calls that walk a whole table.

use std::cell::Cell;

use crate::damage::PatchStop;

/// A turn is a call, a return, a round of a loop or a step of a string pattern.
pub const MOST_TURNS: usize = 500_000;
/// A unit of work is about one operation on a number.
pub const MOST_WORK: usize = 100_000_000;
pub const MOST_BYTES: usize = 4 * 1024 * 1024;
/// Short strings keep every string function quick.
pub const LONGEST_STRING: usize = 4096;
const STRING_OVERHEAD: usize = 32;
const DEEPEST: usize = 1000;
/// Of native steps within one another, each of which is on the thread's own stack.
const DEEPEST_NATIVE: u32 = 24;
const TURNS_BETWEEN_LOOKS: usize = 16;
/// The sandbox's own functions have about this many.
const FEWEST_OPERATIONS: usize = 20;
/// An operation on a string or a list of values counts once more for each stretch of this length.
const STRETCH: usize = 256;
/// Of a table, how much Luau can pass over for one unit of work.
const TABLE_BYTES_PER_UNIT: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overrun {
    Turns,
    Work,
    Depth,
    Memory,
    LongString,
    Cancelled,
    /// An error that `pcall` must not catch.
    Fault,
}

/// What a block of memory is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Allocation {
    Text,
    /// A table, a function or a part of one.
    Object,
    /// Luau's own stacks and tables, whose sizes depend on earlier blows.
    Bookkeeping,
}

/// The largest things that a patch has in hand.
#[derive(Clone, Copy, Default)]
struct Largest {
    /// A string or a list of values, in whole stretches.
    stretches: usize,
    object_bytes: usize,
}

#[derive(Default)]
pub struct Meter {
    /// Of the longest patch.
    operations: usize,
    turns: Cell<usize>,
    next_look: Cell<usize>,
    work: Cell<usize>,
    bytes: Cell<usize>,
    largest: Cell<Largest>,
    largest_from_loading: Cell<Largest>,
    native_depth: Cell<u32>,
    stop: Cell<Option<Overrun>>,
}

impl Meter {
    pub fn new(operations: usize) -> Self {
        Self { operations: operations.max(FEWEST_OPERATIONS), ..Self::default() }
    }

    pub fn reset(&self) {
        self.turns.set(0);
        self.next_look.set(0);
        self.work.set(0);
        self.bytes.set(0);
        self.largest.set(self.largest_from_loading.get());
        self.stop.set(None);
    }

    /// What the patches made while loading is there for every blow.
    pub fn finish_loading(&self) {
        self.largest_from_loading.set(self.largest.get());
    }

    /// Counts a turn at which the running function holds `values`. Gives whether it is time to `look`.
    #[inline]
    pub fn take_turn(&self, values: usize) -> bool {
        if values >= STRETCH {
            self.note_length(values);
            self.charge_work(values);
        }
        self.turns.update(|turns| turns + 1);
        self.work.update(|work| work.saturating_add(self.operations * (1 + self.largest.get().stretches)));
        self.turns.get() >= self.next_look.get()
    }

    /// Compares the counts with the caps. Gives whether the patch must stop.
    #[cold]
    pub fn look(&self, depth: usize) -> bool {
        if depth > DEEPEST {
            self.halt(Overrun::Depth);
        } else if self.turns.get() > MOST_TURNS {
            self.halt(Overrun::Turns);
        } else if self.work.get() > MOST_WORK {
            self.halt(Overrun::Work);
        } else if PatchStop::is_due() {
            self.halt(Overrun::Cancelled);
        } else if self.stop.get().is_none() {
            self.next_look.set(self.turns.get() + TURNS_BETWEEN_LOOKS);
        }
        self.stop.get().is_some()
    }

    /// For the small jobs that Rust does on a patch's behalf.
    pub fn charge_turns(&self, turns: usize) {
        self.turns.update(|own| own + turns);
    }

    pub fn charge_work(&self, work: usize) {
        self.work.update(|own| own.saturating_add(work));
        if self.work.get() > MOST_WORK {
            self.halt(Overrun::Work);
        }
    }

    /// Charges for a library call. The turns that working out the charge took are not the patch's, and are given back.
    pub fn charge_call(&self, work: usize, own_turns: usize) {
        self.turns.update(|turns| turns.saturating_sub(own_turns));
        self.charge_work(work);
    }

    /// The work of passing over every slot of a table, empty ones too. Luau does not tell how many one has.
    pub fn work_of_largest_table(&self) -> usize {
        self.largest.get().object_bytes / TABLE_BYTES_PER_UNIT
    }

    /// Counts a block that has grown from `old_size` to `size`.
    #[inline]
    pub fn allocate(&self, purpose: Allocation, old_size: usize, size: usize) {
        self.bytes.update(|bytes| bytes + size.saturating_sub(old_size));
        if self.bytes.get() > MOST_BYTES {
            self.halt(Overrun::Memory);
        }
        match purpose {
            Allocation::Text if size > LONGEST_STRING + STRING_OVERHEAD => self.halt(Overrun::LongString),
            Allocation::Text => self.note_length(size),
            Allocation::Object => {
                self.largest.update(|largest| Largest { object_bytes: largest.object_bytes.max(size), ..largest });
            }
            Allocation::Bookkeeping => {}
        }
    }

    fn note_length(&self, length: usize) {
        self.largest.update(|largest| Largest { stretches: largest.stretches.max(length / STRETCH), ..largest });
    }

    /// Runs a native step that Lua called, unless too many are running already.
    #[inline]
    pub fn nested<T>(&self, step: impl FnOnce() -> T) -> Option<T> {
        let depth = self.native_depth.get();
        if depth >= DEEPEST_NATIVE {
            self.halt(Overrun::Depth);
            return None;
        }
        self.native_depth.set(depth + 1);
        let result = step();
        self.native_depth.set(depth);
        Some(result)
    }

    /// From now on every turn fails, so catching the error gains nothing. The first reason stands.
    pub fn halt(&self, reason: Overrun) {
        if self.stop.get().is_none() {
            self.stop.set(Some(reason));
        }
        self.next_look.set(0);
    }

    pub fn stop(&self) -> Option<Overrun> {
        self.stop.get()
    }

    /// Allocated since the reset.
    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    /// Done since the reset.
    pub fn work(&self) -> usize {
        self.work.get()
    }

    /// Whether this blow made a string that made its turns dearer.
    pub fn has_met_long_value(&self) -> bool {
        self.largest.get().stretches > self.largest_from_loading.get().stretches
    }
}
