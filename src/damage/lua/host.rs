//! What the calculator shares with the functions that it lends to Lua.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Value};

use super::fault::{Place, Sources, cap_behind, describe_cap};
use super::layers::PatchStack;
use super::meter::{Meter, Overrun, lift_memory_limit};
use crate::damage::breakdown::Working;
use crate::damage::{Blow, Constants};
use crate::problem::Error;

pub struct Host {
    pub constants: Constants,
    pub sources: Sources,
    pub meter: Meter,
    /// What the patch that is loading has announced so far.
    pub announced: RefCell<Announced>,
    /// Set once every patch has loaded.
    pub top: OnceCell<Rc<PatchStack>>,
    pub blow: RefCell<Blow>,
    pub read_health: Cell<bool>,
    pub working: RefCell<Working>,
    /// The patch to blame if none of its lines is running.
    pub suspect: Cell<Place>,
    /// The first error, which is the one to report.
    fault: RefCell<Option<Error>>,
}

#[derive(Default)]
pub struct Announced {
    pub bonuses: Vec<String>,
    pub factors: Vec<(String, Place)>,
}

impl Host {
    pub fn new(constants: Constants, sources: Sources) -> Self {
        Self {
            constants,
            meter: Meter::new(sources.0.iter().map(|patch| patch.source.len()).max().unwrap_or(0)),
            sources,
            announced: RefCell::default(),
            top: OnceCell::new(),
            blow: RefCell::default(),
            read_health: Cell::new(false),
            working: RefCell::default(),
            suspect: Cell::default(),
            fault: RefCell::default(),
        }
    }

    pub fn begin(&self, blow: &Blow) {
        self.meter.reset();
        self.blow.borrow_mut().clone_from(blow);
        self.read_health.set(false);
        self.working.borrow_mut().clear();
        self.fault.take();
    }

    /// Makes `work` callable from Lua.
    pub fn lend<A: FromLuaMulti, R: IntoLuaMulti>(
        self: &Rc<Self>,
        lua: &Lua,
        work: impl Fn(&Lua, &Self, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<Function> {
        let host = Rc::clone(self);
        lua.create_function(move |lua, arguments| work(lua, &host, arguments))
    }

    pub fn place(&self, lua: &Lua) -> Place {
        Place::running(lua).map_or(self.suspect.get(), |(place, _)| place)
    }

    /// Ends the blow, or the loading, with `error`. Gives what to throw, which no `pcall` can hold.
    pub fn abort(&self, error: Error) -> mlua::Error {
        self.fault.borrow_mut().get_or_insert(error);
        self.meter.halt(Overrun::Fault);
        stopped()
    }

    /// As [`Self::abort`], blaming the line that is running.
    pub fn refuse(&self, lua: &Lua, cause: &str) -> mlua::Error {
        self.abort(self.sources.error(self.place(lua), cause))
    }

    /// Sees an error that nothing will catch, while the line that threw it is still on the stack.
    pub fn note_uncaught(&self, lua: &Lua, thrown: &Value) {
        if self.fault.borrow().is_some() {
            return;
        }
        lift_memory_limit(lua);
        let (place, function) = Place::running(lua).unwrap_or((self.suspect.get(), None));
        let cap = self.meter.stop().or_else(|| cap_behind(thrown));
        self.abort(match cap.and_then(|cap| describe_cap(cap, function.as_deref())) {
            Some(cause) => self.sources.error(place, &cause),
            None => self.sources.thrown(place, thrown),
        });
    }

    /// Sees an error on its way to a patch's `pcall`. That may catch what Lua code threw, but not a cap.
    pub fn note_caught(&self, lua: &Lua, thrown: &Value) {
        if self.meter.stop().is_some() || cap_behind(thrown).is_some() || thrown.is_error() {
            self.note_uncaught(lua, thrown);
        }
    }

    /// Why a call into Lua failed. Only a lack of memory or stack keeps an error from being noted.
    pub fn failure(&self) -> Error {
        self.fault.borrow().clone().unwrap_or_else(|| {
            let cause = describe_cap(self.meter.stop().unwrap_or(Overrun::Memory), None);
            self.sources.error(self.suspect.get(), &cause.unwrap_or_default())
        })
    }
}

/// What to throw when the host or its meter already knows why.
pub fn stopped() -> mlua::Error {
    mlua::Error::runtime("stopped")
}
