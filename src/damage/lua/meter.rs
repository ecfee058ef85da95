//! The caps on what patches may spend on one blow, or on loading.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::time::{Duration, Instant};

use mlua::{Lua, ffi};

/// A turn is a call, a return, a round of a loop or a step of a string pattern.
pub const MOST_TURNS: usize = 500_000;
pub const MOST_BYTES: usize = 4 * 1024 * 1024;
/// Short strings keep every string function quick.
pub const LONGEST_STRING: usize = 4096;
const STRING_OVERHEAD: usize = 32;
const DEEPEST: c_int = 1000;
/// Of native steps within one another, each of which is on the thread's own stack.
const DEEPEST_NATIVE: u32 = 24;

/// Turns can be slow, as when each searches a huge table. Only such a patch meets the clock before the count.
const MOST_TIME: Duration = Duration::from_millis(500);
/// So that one pause of the whole machine is not held against a patch.
const LONGEST_GAP: Duration = Duration::from_millis(200);
const MOST_TURNS_BETWEEN_LOOKS: usize = 16;
/// One turn can run through all of a patch, so the longer it is, the more often the meter looks.
const MOST_SOURCE_BETWEEN_LOOKS: usize = 32 * 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overrun {
    Turns,
    Time,
    Depth,
    Memory,
    LongString,
    /// An error that `pcall` must not catch.
    Fault,
}

#[derive(Default)]
pub struct Meter {
    turns: Cell<usize>,
    turns_between_looks: usize,
    next_look: Cell<usize>,
    last_look: Cell<Option<Instant>>,
    time: Cell<Duration>,
    bytes: Cell<usize>,
    native_depth: Cell<u32>,
    stop: Cell<Option<Overrun>>,
}

impl Meter {
    pub fn new(longest_source: usize) -> Self {
        let turns_between_looks =
            (MOST_SOURCE_BETWEEN_LOOKS / longest_source.max(1)).clamp(1, MOST_TURNS_BETWEEN_LOOKS);
        Self { turns_between_looks, ..Self::default() }
    }

    /// mlua's own interrupt costs several times what a short patch does, and it offers no count of allocations.
    ///
    /// # Safety
    ///
    /// The meter must stay where it is for as long as `lua` runs anything.
    pub unsafe fn attach(&self, lua: &Lua) {
        // SAFETY: the state is alive, and mlua uses neither the thread's data nor, as we call it, these callbacks.
        unsafe {
            ffi::lua_setthreaddata(lua.state(), std::ptr::from_ref(self).cast_mut().cast());
            let callbacks = ffi::lua_callbacks(lua.state());
            (*callbacks).interrupt = Some(on_turn);
            (*callbacks).onallocate = Some(on_allocation);
        }
    }

    pub fn reset(&self) {
        self.turns.set(0);
        self.next_look.set(2 * self.turns_between_looks);
        self.last_look.set(None);
        self.time.set(Duration::ZERO);
        self.bytes.set(0);
        self.stop.set(None);
    }

    /// For work that Rust does on a patch's behalf.
    pub fn charge(&self, turns: usize) {
        self.turns.set(self.turns.get() + turns);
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
        self.stop.set(self.stop.get().or(Some(reason)));
        self.next_look.set(0);
    }

    pub fn stop(&self) -> Option<Overrun> {
        self.stop.get()
    }

    /// Allocated since the reset.
    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    #[cold]
    fn must_stop(&self, depth: c_int) -> bool {
        let now = Instant::now();
        let gap = self.last_look.replace(Some(now)).map_or(Duration::ZERO, |last| now - last);
        self.time.set(self.time.get() + gap.min(LONGEST_GAP));
        if depth > DEEPEST {
            self.halt(Overrun::Depth);
        } else if self.turns.get() > MOST_TURNS {
            self.halt(Overrun::Turns);
        } else if self.time.get() > MOST_TIME {
            self.halt(Overrun::Time);
        } else if self.stop.get().is_none() {
            self.next_look.set(self.turns.get() + self.turns_between_looks);
        }
        self.stop.get().is_some()
    }
}

/// The meter hears of an allocation only once it is made. This refuses those that are far over the cap.
pub fn limit_memory(lua: &Lua) {
    set_memory_limit(lua, lua.used_memory() + 2 * MOST_BYTES);
}

/// For the host's own work, as mlua may panic when it finds no room.
pub fn lift_memory_limit(lua: &Lua) {
    set_memory_limit(lua, usize::MAX);
}

fn set_memory_limit(lua: &Lua, bytes: usize) {
    lua.set_memory_limit(bytes).expect("mlua made the state, so it has its allocator");
}

/// `None` for mlua's own threads, which run no Lua.
unsafe fn meter_of<'a>(state: *mut ffi::lua_State) -> Option<&'a Meter> {
    // SAFETY: only `attach` sets a thread's data, and its caller keeps the meter in place.
    unsafe { ffi::lua_getthreaddata(state).cast::<Meter>().as_ref() }
}

unsafe extern "C-unwind" fn on_turn(state: *mut ffi::lua_State, collector_phase: c_int) {
    // SAFETY: Luau passes a live state, and this frame holds nothing to drop. An error is safe from the interpreter's
    // interrupts, and from the collector's before it has begun, provided that no Rust is on top of the stack.
    unsafe {
        let Some(meter) = meter_of(state) else { return };
        meter.charge(1);
        let must_stop = match collector_phase {
            ..0 => meter.turns.get() >= meter.next_look.get() && meter.must_stop(ffi::lua_stackdepth(state)),
            0 => meter.stop().is_some() && is_interpreting(state),
            _ => false,
        };
        if must_stop {
            ffi::lua_gc(state, ffi::LUA_GCSTOP, 0);
            ffi::luaL_error(state, c"stopped".as_ptr());
        }
    }
}

#[cold]
unsafe fn is_interpreting(state: *mut ffi::lua_State) -> bool {
    // SAFETY: zeroes are a valid `lua_Debug`, and asking for a line allocates nothing. Only Lua code has lines.
    unsafe {
        let mut frame: ffi::lua_Debug = std::mem::zeroed();
        ffi::lua_getinfo(state, 0, c"l".as_ptr(), &mut frame) != 0 && frame.currentline >= 0
    }
}

unsafe extern "C-unwind" fn on_allocation(
    state: *mut ffi::lua_State,
    _block: *mut c_void,
    old_size: usize,
    size: usize,
    _category: u8,
    lua_type: c_int,
    _tag: c_int,
) {
    // SAFETY: Luau passes a live state.
    let Some(meter) = (unsafe { meter_of(state) }) else { return };
    meter.bytes.set(meter.bytes.get() + size.saturating_sub(old_size));
    if meter.bytes.get() > MOST_BYTES {
        meter.halt(Overrun::Memory);
    }
    if lua_type == ffi::LUA_TSTRING && size > LONGEST_STRING + STRING_OVERHEAD {
        meter.halt(Overrun::LongString);
        // The next turn may be thousands of slow operations on this string away. But `..` calls a collector that is
        // running, and the collector interrupts.
        // SAFETY: this only sets a threshold.
        unsafe { ffi::lua_gc(state, ffi::LUA_GCRESTART, 0) };
    }
}
