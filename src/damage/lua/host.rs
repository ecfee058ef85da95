//! What the calculator shares with the functions that it lends to Lua.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Value};

use super::fault::{cap_behind, describe_cap, describe_thrown};
use super::lint::Warnings;
use super::meter::{MOST_BYTES, Meter, Overrun};
use super::plan::StepPlan;
use super::reference::{MissedField, PREDECLARED_BONUSES};
use super::sources::{PatchLine, Sources};
use crate::damage::breakdown::StepAnswers;
use crate::damage::{Blow, Constants, NativeBonus};
use crate::problem::{Error, ProblemKind};
use crate::words::Keyword;

pub struct Host {
    pub constants: Constants,
    pub sources: Rc<Sources>,
    pub warnings: Rc<Warnings>,
    pub meter: Rc<Meter>,
    pub announced: RefCell<Announced>,
    /// Whether a patch's own file is running, and not one of its methods.
    pub is_loading: Cell<bool>,
    /// Set once every patch has loaded.
    pub plan: OnceCell<Rc<StepPlan>>,
    pub blow: RefCell<Blow>,
    pub read_health: Cell<bool>,
    pub answers: RefCell<StepAnswers>,
    /// The patch to blame if none of its lines is running.
    pub suspect: Cell<PatchLine>,
    /// The last field that a patch asked for in vain during this blow, which may be why it then fails.
    pub last_miss: RefCell<Option<MissedField>>,
    /// The first error, which is the one to report.
    fault: RefCell<Option<Error>>,
}

/// What the patches so far have passed to `declareBonus` and `addDamageFactor`, in order.
#[derive(Default)]
pub struct Announced {
    pub bonuses: Vec<String>,
    pub factors: Vec<(String, PatchLine)>,
}

impl Announced {
    /// Every type that counts as declared, once each. The native ones come first, in their own order.
    pub fn bonus_types(&self) -> Vec<&str> {
        let native = NativeBonus::ALL.iter().map(|known| known.word());
        let all = native.chain(PREDECLARED_BONUSES).chain(self.bonuses.iter().map(String::as_str));
        let mut seen = std::collections::HashSet::new();
        all.filter(|name| seen.insert(*name)).collect()
    }
}

impl Host {
    pub fn new(constants: Constants, sources: Rc<Sources>, warnings: Rc<Warnings>, meter: Meter) -> Self {
        Self {
            constants,
            sources,
            warnings,
            meter: Rc::new(meter),
            announced: RefCell::default(),
            is_loading: Cell::new(true),
            plan: OnceCell::new(),
            blow: RefCell::default(),
            read_health: Cell::new(false),
            answers: RefCell::default(),
            suspect: Cell::default(),
            last_miss: RefCell::default(),
            fault: RefCell::default(),
        }
    }

    pub fn begin(&self, blow: &Blow) {
        self.meter.reset();
        self.blow.borrow_mut().clone_from(blow);
        self.read_health.set(false);
        self.answers.borrow_mut().clear();
        self.last_miss.take();
        self.fault.take();
    }

    /// Makes `function` callable from Lua.
    pub fn lend<A: FromLuaMulti, R: IntoLuaMulti>(
        self: &Rc<Self>,
        lua: &Lua,
        function: impl Fn(&Lua, &Self, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<Function> {
        let host = Rc::clone(self);
        lua.create_function(move |lua, arguments| function(lua, &host, arguments))
    }

    pub fn running_line(&self, lua: &Lua) -> PatchLine {
        PatchLine::running(lua).map_or(self.suspect.get(), |(place, _)| place)
    }

    /// Ends the blow, or the loading, with `error`. Gives what to throw, which no `pcall` can hold.
    pub fn abort(&self, error: Error) -> mlua::Error {
        self.fault.borrow_mut().get_or_insert(error);
        self.meter.halt(Overrun::Fault);
        stopped()
    }

    /// As [`Self::abort`], blaming `place`.
    pub fn refuse_at(&self, place: PatchLine, cause: &str) -> mlua::Error {
        self.abort(self.sources.error(place, cause))
    }

    /// As [`Self::abort`], blaming the line that is running.
    pub fn refuse(&self, lua: &Lua, cause: &str) -> mlua::Error {
        self.refuse_at(self.running_line(lua), cause)
    }

    /// Sees an error that nothing will catch, while the line that threw it is still on the stack.
    pub fn note_uncaught(&self, lua: &Lua, thrown: &Value) {
        if self.fault.borrow().is_some() {
            return;
        }
        lift_memory_limit(lua);
        let (place, function) = PatchLine::running(lua).unwrap_or((self.suspect.get(), None));
        let cap = self.meter.stop().or_else(|| cap_behind(thrown));
        let cause = cap.and_then(|cap| describe_cap(cap, function.as_deref())).unwrap_or_else(|| {
            let last_miss = self.last_miss.borrow().as_ref().map(MissedField::describe);
            describe_thrown(thrown, &self.sources.tokens(place.patch), place.line, last_miss.as_deref())
        });
        self.refuse_at(place, &cause);
    }

    /// Sees an error on its way to a patch's `pcall`. That may catch what Lua code threw, but not a cap.
    pub fn note_caught(&self, lua: &Lua, thrown: &Value) {
        if self.meter.stop().is_some() || cap_behind(thrown).is_some() || thrown.is_error() {
            self.note_uncaught(lua, thrown);
        }
    }

    /// Why a call into Lua failed. Only a lack of memory or stack keeps an error from being noted.
    pub fn failure(&self) -> Error {
        let stop = self.meter.stop().unwrap_or(Overrun::Memory);
        if stop == Overrun::Cancelled {
            return Error::of(ProblemKind::Cancelled, "cancelled");
        }
        let unnoted = || self.sources.error(self.suspect.get(), &describe_cap(stop, None).unwrap_or_default());
        self.fault.borrow().clone().unwrap_or_else(unnoted)
    }
}

/// What to throw when the host or its meter already knows why.
pub fn stopped() -> mlua::Error {
    mlua::Error::runtime("stopped")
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
