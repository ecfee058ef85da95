//! Direct use of Lua's stack: for the calls made on every blow, which take several times as long through mlua's
//! checked values, and for upvalues, which mlua does not show.

use std::ffi::{CStr, c_int, c_void};

use mlua::state::RawLua;
use mlua::{FromLua, Function, IntoLua, Lua, Value, ffi};

/// A value kept in the registry. In another Lua state it would name another value, but never invalid memory.
#[derive(Clone, Copy, Debug)]
pub struct Pinned(c_int);

#[derive(Clone, Copy)]
pub enum Argument {
    Pinned(Pinned),
    Number(f64),
    Flag(bool),
}

/// A number, or the Lua type of what stood in its place.
pub type Reply = Result<f64, LuaType>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LuaType(c_int);

impl LuaType {
    pub const NIL: Self = Self(ffi::LUA_TNIL);

    pub fn name(self, lua: &Lua) -> &'static str {
        // SAFETY: the type came from Lua, whose names for types are static.
        unsafe { CStr::from_ptr(ffi::lua_typename(lua.state(), self.0)).to_str().unwrap_or("value") }
    }
}

/// A variable that a function shares with the scope around it, and the value that it held.
pub struct Upvalue {
    function: Pinned,
    index: c_int,
    value: Pinned,
    /// Of a table or a function, which is quicker to compare by. Null for other values.
    address: *const c_void,
}

/// A table that only the host can change.
#[derive(Clone, Copy)]
pub struct ReadOnlyTable(Pinned);

/// The address of the table that [`Passed`] takes no hold of. It belongs in the state's app data.
pub struct DefaultTable(pub *const c_void);

/// An argument that is nearly always the [`DefaultTable`] table, which is then recognised without the cost of a handle.
pub enum Passed {
    Usual,
    Other(Value),
}

impl FromLua for Passed {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        Ok(Self::Other(value))
    }

    #[inline]
    unsafe fn from_stack(index: c_int, lua: &RawLua) -> mlua::Result<Self> {
        // SAFETY: mlua passes its own state, and the index of an argument.
        unsafe {
            let address = ffi::lua_topointer(lua.state(), index);
            if Lua::get_or_init_from_ptr(lua.state())
                .app_data_ref::<DefaultTable>()
                .is_some_and(|usual| usual.0 == address)
            {
                return Ok(Self::Usual);
            }
            Value::from_stack(index, lua).map(Self::Other)
        }
    }
}

/// Room on the stack for one of the operations here, which gives it back when dropped.
struct StackFrame {
    state: *mut ffi::lua_State,
    floor: c_int,
}

const FRAME_SIZE: usize = 12;

impl StackFrame {
    #[inline]
    fn new(lua: &Lua) -> Option<Self> {
        let state = lua.state();
        // SAFETY: the state is alive, and neither function raises an error.
        unsafe {
            (ffi::lua_checkstack(state, FRAME_SIZE as c_int) != 0)
                .then(|| Self { state, floor: ffi::lua_gettop(state) })
        }
    }

    /// # Safety
    ///
    /// The frame must hold fewer than [`FRAME_SIZE`] values.
    #[inline]
    unsafe fn push(&self, argument: Argument) {
        // SAFETY: there is room, and none of these allocates.
        unsafe {
            match argument {
                Argument::Pinned(Pinned(slot)) => _ = ffi::lua_rawgeti(self.state, ffi::LUA_REGISTRYINDEX, slot.into()),
                Argument::Number(number) => ffi::lua_pushnumber(self.state, number),
                Argument::Flag(flag) => ffi::lua_pushboolean(self.state, flag.into()),
            }
        }
    }
}

impl Drop for StackFrame {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: nothing below the floor was popped.
        unsafe { ffi::lua_settop(self.state, self.floor) }
    }
}

impl Pinned {
    pub fn new(lua: &Lua, value: impl IntoLua) -> mlua::Result<Self> {
        let mut slot = ffi::LUA_REFNIL;
        // SAFETY: `exec_raw` protects the call, and leaves `value` on the stack.
        unsafe { lua.exec_raw::<()>(value, |state| slot = ffi::lua_ref(state, -1))? };
        Ok(Self(slot))
    }

    /// Pins `value` for the length of `work` only.
    pub fn during<T>(lua: &Lua, value: impl IntoLua, work: impl FnOnce(Self) -> T) -> mlua::Result<T> {
        let pinned = Self::new(lua, value)?;
        let result = work(pinned);
        // SAFETY: the slot was taken above, and is given back once.
        unsafe { ffi::lua_unref(lua.state(), pinned.0) };
        Ok(result)
    }

    /// Calls the value. `None` if that fails, in which case `on_error` has seen the error where it arose.
    #[inline]
    pub fn call<const ARGUMENTS: usize, const REPLIES: usize>(
        self,
        lua: &Lua,
        on_error: Self,
        arguments: [Argument; ARGUMENTS],
    ) -> Option<[Reply; REPLIES]> {
        const { assert!(ARGUMENTS + 2 <= FRAME_SIZE && REPLIES < FRAME_SIZE) };
        let frame = StackFrame::new(lua)?;
        // SAFETY: the frame has room, the call is protected, and it leaves exactly `REPLIES` values on success.
        unsafe {
            frame.push(Argument::Pinned(on_error));
            frame.push(Argument::Pinned(self));
            arguments.into_iter().for_each(|argument| frame.push(argument));
            if ffi::lua_pcall(frame.state, ARGUMENTS as c_int, REPLIES as c_int, frame.floor + 1) != ffi::LUA_OK {
                return None;
            }
            Some(std::array::from_fn(|reply| {
                let index = frame.floor + 2 + reply as c_int;
                match ffi::lua_type(frame.state, index) {
                    ffi::LUA_TNUMBER => Ok(ffi::lua_tonumber(frame.state, index)),
                    other => Err(LuaType(other)),
                }
            }))
        }
    }
}

impl ReadOnlyTable {
    pub fn new(lua: &Lua, table: &mlua::Table) -> mlua::Result<Self> {
        table.set_readonly(true);
        Pinned::new(lua, table).map(Self)
    }

    pub fn pinned(self) -> Pinned {
        self.0
    }

    /// Sets these fields, after removing all others if `wipe`.
    #[inline]
    pub fn write(self, lua: &Lua, wipe: bool, fields: impl IntoIterator<Item = (Pinned, Argument)>) {
        let Some(frame) = StackFrame::new(lua) else { return };
        let table = frame.floor + 1;
        // SAFETY: three values at most are on the frame. The table is writable, and between blows the memory
        // limit is megabytes away, so nothing raises.
        unsafe {
            frame.push(Argument::Pinned(self.0));
            assert_eq!(ffi::lua_type(frame.state, table), ffi::LUA_TTABLE);
            ffi::lua_setreadonly(frame.state, table, 0);
            if wipe {
                ffi::lua_cleartable(frame.state, table);
            }
            for (key, value) in fields {
                frame.push(Argument::Pinned(key));
                frame.push(value);
                ffi::lua_rawset(frame.state, table);
            }
            ffi::lua_setreadonly(frame.state, table, 1);
        }
    }
}

impl Upvalue {
    /// Each upvalue of `function`, with its name and its value.
    pub fn all_of(lua: &Lua, function: &Function) -> mlua::Result<Vec<(Self, String, Value)>> {
        let pinned = Pinned::new(lua, function)?;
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
            let address = if value.is_table() || value.is_function() { value.to_pointer() } else { std::ptr::null() };
            Ok((Self { function: pinned, index, value: Pinned::new(lua, &value)?, address }, name, value))
        };
        (1..=function.info().num_upvalues.into()).map(read).collect()
    }

    /// Puts the value back, and tells whether it had changed.
    #[inline]
    pub fn restore(&self, lua: &Lua) -> bool {
        let Some(frame) = StackFrame::new(lua) else { return true };
        let (state, function) = (frame.state, frame.floor + 1);
        // SAFETY: three values at most are on the frame, and nothing here raises.
        unsafe {
            frame.push(Argument::Pinned(self.function));
            if ffi::lua_getupvalue(state, function, self.index).is_null()
                || !self.address.is_null() && ffi::lua_topointer(state, -1) == self.address
            {
                return false;
            }
            frame.push(Argument::Pinned(self.value));
            // By their bits, NaN equals itself and 0 differs from -0.
            let same = if [-1, -2].iter().all(|&index| ffi::lua_type(state, index) == ffi::LUA_TNUMBER) {
                ffi::lua_tonumber(state, -1).to_bits() == ffi::lua_tonumber(state, -2).to_bits()
            } else {
                ffi::lua_rawequal(state, -1, -2) != 0
            };
            if !same {
                ffi::lua_setupvalue(state, function, self.index);
            }
            !same
        }
    }
}
