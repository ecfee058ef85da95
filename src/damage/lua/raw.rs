//! The two things that the sandbox needs and mlua does not offer: hooks that see every turn and every allocation,
//! and the variables that functions share. All of the crate's `unsafe` is here, and none of it is for speed.

#![expect(unsafe_code, reason = "Luau's C interface is the only way to these")]

use std::ffi::{CStr, c_int, c_void};
use std::rc::Rc;

use mlua::{Function, Lua, Table, Value, ffi};

use super::meter::{Allocation, Meter, Overrun};

/// Luau keeps its own bookkeeping in category 0, and files all that code makes under the active one.
const CATEGORY_OF_OBJECTS: u8 = 1;

/// From now on, `meter` hears of all that `lua` does.
///
/// mlua's own interrupt hides the stack's depth and the collector's turns, and it has no hook for allocations.
pub fn attach(lua: &Lua, meter: &Rc<Meter>) -> mlua::Result<()> {
    // The state keeps the meter alive until it has closed.
    lua.set_app_data(Rc::clone(meter));
    // SAFETY: nothing here raises, and mlua uses neither a thread's data nor, as we call it, these callbacks.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_setthreaddata(state, Rc::as_ptr(meter).cast_mut().cast());
            ffi::lua_setmemcat(state, CATEGORY_OF_OBJECTS.into());
            let callbacks = ffi::lua_callbacks(state);
            (*callbacks).interrupt = Some(on_turn);
            (*callbacks).onallocate = Some(on_allocation);
        })
    }
}

/// `None` for mlua's own threads, which run no Lua.
unsafe fn meter_of<'a>(state: *mut ffi::lua_State) -> Option<&'a Meter> {
    // SAFETY: only `attach` sets a thread's data, to a meter that outlives the state.
    unsafe { ffi::lua_getthreaddata(state).cast::<Meter>().as_ref() }
}

unsafe extern "C-unwind" fn on_turn(state: *mut ffi::lua_State, collector_phase: c_int) {
    // SAFETY: Luau passes a live state, and this frame holds nothing to drop. An error is safe from the interpreter's
    // interrupts, and from the collector's before it has begun, provided that no Rust is on top of the stack.
    unsafe {
        let Some(meter) = meter_of(state) else { return };
        let must_stop = match collector_phase {
            ..0 => meter.take_turn(ffi::lua_gettop(state) as usize) && meter.look(ffi::lua_stackdepth(state) as usize),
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
    category: u8,
    lua_type: c_int,
    _tag: c_int,
) {
    // SAFETY: Luau passes a live state.
    let Some(meter) = (unsafe { meter_of(state) }) else { return };
    let purpose = match (lua_type, category) {
        (ffi::LUA_TSTRING, _) => Allocation::Text,
        (_, CATEGORY_OF_OBJECTS) => Allocation::Object,
        _ => Allocation::Bookkeeping,
    };
    meter.allocate(purpose, old_size, size);
    if purpose == Allocation::Text && matches!(meter.stop(), Some(Overrun::LongString | Overrun::Memory)) {
        // The next turn may be thousands of slow operations on this string away. But `..` calls a collector that is
        // running, and the collector interrupts.
        // SAFETY: this only sets a threshold.
        unsafe { ffi::lua_gc(state, ffi::LUA_GCRESTART, 0) };
    }
}

/// The name and the value of each variable that `function` shares with the scope around it.
pub fn upvalues(lua: &Lua, function: &Function) -> mlua::Result<Vec<(String, Value)>> {
    let read = |index: c_int| {
        let mut name = String::new();
        // SAFETY: `exec_raw` protects the call and leaves room. The name is copied while its function lives.
        let (_, value): (Value, Value) = unsafe {
            lua.exec_raw(function, |state| {
                let text = ffi::lua_getupvalue(state, 1, index);
                if !text.is_null() {
                    name = CStr::from_ptr(text).to_string_lossy().into_owned();
                }
            })?
        };
        Ok((name, value))
    };
    (1..=function.info().num_upvalues.into()).map(read).collect()
}

/// Shared variables, each with the value that it must keep.
pub struct SavedUpvalues {
    /// A function and a value for each, counted from 1.
    pairs: Table,
    /// Of each variable among those of its function, counted from 1.
    positions: Vec<c_int>,
}

impl SavedUpvalues {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        Ok(Self { pairs: lua.create_table()?, positions: Vec::new() })
    }

    pub fn add(&mut self, function: &Function, index: usize, value: &Value) -> mlua::Result<()> {
        let taken = 2 * self.positions.len();
        self.pairs.raw_set(taken + 1, function)?;
        self.pairs.raw_set(taken + 2, value)?;
        self.positions.push(index as c_int + 1);
        Ok(())
    }

    /// Puts every value back. Gives the index of the first variable that had changed.
    pub fn restore(&self, lua: &Lua) -> mlua::Result<Option<usize>> {
        let mut first_changed: Option<usize> = None;
        if self.positions.is_empty() {
            return Ok(None);
        }
        // SAFETY: `exec_raw` protects the call and leaves room for the three values above the table. Each odd
        // entry of the table is a function, and Luau checks the position.
        unsafe {
            lua.exec_raw::<()>(&self.pairs, |state| {
                for (index, &position) in self.positions.iter().enumerate() {
                    ffi::lua_rawgeti(state, 1, 2 * index as ffi::lua_Integer + 1);
                    if !ffi::lua_getupvalue(state, 2, position).is_null() {
                        ffi::lua_rawgeti(state, 1, 2 * index as ffi::lua_Integer + 2);
                        if !top_two_are_the_same(state) {
                            ffi::lua_setupvalue(state, 2, position);
                            first_changed.get_or_insert(index);
                        }
                    }
                    ffi::lua_settop(state, 1);
                }
                ffi::lua_settop(state, 0);
            })?;
        }
        Ok(first_changed)
    }
}

/// Numbers are compared by their bits, so that NaN equals itself and 0 differs from -0.
unsafe fn top_two_are_the_same(state: *mut ffi::lua_State) -> bool {
    // SAFETY: the caller has pushed two values.
    unsafe {
        if ffi::lua_type(state, -1) == ffi::LUA_TNUMBER && ffi::lua_type(state, -2) == ffi::LUA_TNUMBER {
            ffi::lua_tonumber(state, -1).to_bits() == ffi::lua_tonumber(state, -2).to_bits()
        } else {
            ffi::lua_rawequal(state, -1, -2) != 0
        }
    }
}
