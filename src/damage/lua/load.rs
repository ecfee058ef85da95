//! Builds the sandbox, and stacks the patches in it.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::LazyLock;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Lua, LuaOptions, LuaString, StdLib, Table, Value, Variadic};

use super::fault::{Place, Sources, of_lua_itself};
use super::freeze::Freezer;
use super::host::{Announced, Host, stopped};
use super::info::Info;
use super::layers::{CalculatorStep, Group, PatchMethod, PatchStack, step_names};
use super::meter::{lift_memory_limit, limit_memory};
use super::raw::Pinned;
use super::{Patched, collect, interface, loops};
use crate::damage::factor::Factor;
use crate::damage::{Constants, NativeBonus, Patch};
use crate::problem::{Error, Result};
use crate::words::{Keyword, clipped, printable, quoted, suggestion};

const MOST_PATCHES: usize = 100;
const LONGEST_SOURCE: usize = 64 * 1024;
/// Each of these costs time on every blow.
const MOST_NAMES: usize = 1000;
const MOST_SHARED_VARIABLES: usize = 5000;
/// Lua gives up on a chain of `__index` tables at this length.
const LONGEST_ANCESTRY: usize = 100;

/// What one patch does to the calculator.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PatchEffect {
    /// The steps and factors that it overrides.
    pub changes: Vec<String>,
    /// The factors that it adds.
    pub adds: Vec<String>,
    pub declares: Vec<String>,
}

struct Loader {
    lua: Lua,
    host: Rc<Host>,
    freezer: Freezer,
    library: Table,
    interface: Table,
    xpcall: Function,
    on_error: Function,
    /// Every method of the layers so far in one table, so that finding one takes one look-up.
    layer: Table,
    effects: Vec<PatchEffect>,
}

pub fn load(constants: Constants, patches: Vec<Patch>) -> Result<Patched> {
    if patches.len() > MOST_PATCHES {
        return Err(Error::new(format!("{} patches are switched on; the limit is {MOST_PATCHES}", patches.len())));
    }
    let host = Rc::new(Host::new(constants, Sources(patches)));
    let mut loader = Loader::new(&host).map_err(of_lua_itself)?;
    host.meter.reset();
    for patch in 0..host.sources.0.len() {
        host.suspect.set(Place { patch, line: None });
        loader.stack(patch).map_err(|_| host.failure())?;
    }
    loader.finish().map_err(of_lua_itself)
}

fn compiler() -> Compiler {
    // Luau would run its own versions of these without looking at the globals.
    let replaced = ["pcall", "xpcall", "tostring", "next", "pairs", "buffer", "vector", "integer"];
    // Level 2 keeps the names of variables, for messages.
    Compiler::new().set_debug_level(2).set_mutable_globals(replaced)
}

impl Loader {
    fn new(host: &Rc<Host>) -> mlua::Result<Self> {
        static PRELUDE: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
            [include_str!("library.luau"), include_str!("interface.luau")].map(|source| {
                compiler().set_optimization_level(2).compile(source).expect("the tests compile the prelude")
            })
        });
        let lua = Lua::new_with(StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::BIT, LuaOptions::new())?;
        lua.gc_stop();
        lua.globals().set_safeenv(true);
        let lent = interface::lent_functions(&lua, host)?;
        lent.set("metatable", lua.create_function(|_, table: Table| Ok(table.metatable()))?)?;
        let run = |code: &[u8]| lua.load(code).set_name("=sandbox").set_mode(ChunkMode::Binary).call::<Table>(&lent);
        let (library, interface) = (run(&PRELUDE[0])?, run(&PRELUDE[1])?);
        library.get::<Table>("globals")?.set("ENUM", interface.get::<Table>("ENUM")?)?;
        lua.set_type_metatable::<LuaString>(Some(library.get("stringMetatable")?));
        let mut freezer = Freezer::new(&lua)?;
        freezer.freeze(&lua, &library, None)?;
        freezer.freeze(&lua, &interface, None)?;
        let on_error = host.lend(&lua, |lua, host, thrown: Value| {
            host.note_uncaught(lua, &thrown);
            Ok(())
        })?;
        // SAFETY: the host is on the heap, and both `load` and `Patched` hold it for longer than they hold `lua`.
        unsafe { host.meter.attach(&lua) };
        let (layer, xpcall) = (interface.get("Base")?, lua.globals().get("xpcall")?);
        Ok(Self {
            lua,
            host: Rc::clone(host),
            freezer,
            library,
            interface,
            xpcall,
            on_error,
            layer,
            effects: Vec::new(),
        })
    }

    fn refuse(&self, place: Place, cause: &str) -> mlua::Error {
        self.host.abort(self.host.sources.error(place, cause))
    }

    /// On failure the host knows why.
    fn stack(&mut self, patch: usize) -> mlua::Result<()> {
        let whole = Place { patch, line: None };
        let globals = self.lua.create_table()?;
        copy_fields(&self.library.get("globals")?, &globals)?;
        globals.set("Base", &self.layer)?;
        // Luau then looks up `Base.getAttack` and the like once, as it loads the code. It looks in the state's own
        // globals, so a chunk's own environment would not hide Lua's full library.
        globals.set_safeenv(true);
        self.lua.set_globals(globals.clone())?;
        let script = self.run(whole, &globals)?;
        let layer = self.layer_over(&script)?;
        for root in [&layer, &script, &globals] {
            self.freezer.freeze(&self.lua, root, Some(whole))?;
        }
        self.freezer.restore(&self.lua, &self.host.sources).map_err(|error| self.host.abort(error))?;
        if self.freezer.watched() > MOST_SHARED_VARIABLES {
            return Err(self.refuse(whole, &format!("its functions share more than {MOST_SHARED_VARIABLES} variables")));
        }
        if self.host.meter.stop().is_some() {
            return Err(stopped());
        }
        let effect = self.effect(whole, &layer, self.host.announced.take())?;
        self.effects.push(effect);
        self.layer = layer;
        Ok(())
    }

    /// Runs the patch's file, and gives the table that it returns.
    fn run(&self, whole: Place, globals: &Table) -> mlua::Result<Table> {
        let source = &*self.host.sources.0[whole.patch].source;
        if source.len() > LONGEST_SOURCE {
            return Err(self.refuse(whole, &format!("it is longer than the limit of {} KB", LONGEST_SOURCE >> 10)));
        }
        let iterator =
            (0..).map(|number| format!("each{number}")).find(|name| !source.contains(name)).unwrap_or_default();
        globals.set(iterator.as_str(), self.library.get::<Function>("iterator")?)?;
        // As written first, so that a syntax error is about the author's own text.
        let bytecode =
            compiler().compile(source).and_then(|_| compiler().compile(loops::route_through(&iterator, source)));
        let bytecode = bytecode.map_err(|error| self.syntax_error(whole, error))?;
        let chunk = self.lua.load(bytecode).set_name(whole.chunk_name()).set_mode(ChunkMode::Binary);
        limit_memory(&self.lua);
        let outcome = chunk.into_function().and_then(|chunk| self.xpcall.call((chunk, &self.on_error)));
        lift_memory_limit(&self.lua);
        match outcome? {
            (true, Value::Table(script)) => Ok(script),
            (true, _) => {
                let end = Place { line: Some(source.trim_end().lines().count().max(1)), ..whole };
                Err(self.refuse(end, "it returns no table; its last line should be `return Script`"))
            }
            (false, _) => Err(stopped()),
        }
    }

    fn syntax_error(&self, whole: Place, error: mlua::Error) -> mlua::Error {
        let mlua::Error::SyntaxError { message, .. } = &error else { return error };
        let (line, cause) = message.split_once(": ").unwrap_or(("", message));
        let cause = format!("it does not load: {}", printable(&clipped(cause, 200)));
        self.refuse(Place { line: line.parse().ok(), ..whole }, &cause)
    }

    /// The layer below with the fields of `script`, its own and those that it inherits, on top.
    fn layer_over(&self, script: &Table) -> mlua::Result<Table> {
        let parent = |table: &Table| table.metatable()?.raw_get::<Table>("__index").ok();
        let ancestry = std::iter::successors(Some(script.clone()), parent).take_while(|table| *table != self.layer);
        let mut ancestry: Vec<Table> = ancestry.take(LONGEST_ANCESTRY).collect();
        ancestry.push(self.layer.clone());
        let layer = self.lua.create_table()?;
        ancestry.iter().rev().try_for_each(|table| copy_fields(table, &layer))?;
        Ok(layer)
    }

    fn added(&self) -> impl Iterator<Item = &str> {
        self.effects.iter().flat_map(|effect| &effect.adds).map(String::as_str)
    }

    fn effect(&self, whole: Place, layer: &Table, announced: Announced) -> mlua::Result<PatchEffect> {
        let mut effect = PatchEffect { declares: announced.bonuses, ..PatchEffect::default() };
        let names: usize =
            self.effects.iter().chain([&effect]).map(|effect| effect.declares.len() + effect.adds.len()).sum();
        if names + announced.factors.len() > MOST_NAMES {
            return Err(self.refuse(whole, &format!("the limit is {MOST_NAMES} declared bonuses and added factors")));
        }
        for name in step_names().chain(self.added().filter(|name| native_factor(name).is_none())) {
            let method = layer.raw_get::<Value>(name)?;
            if !method.is_function() {
                let cause = format!("{} must be a method, but it is set to a value", quoted(name));
                return Err(self.refuse(self.host.sources.assignment(whole, name), &cause));
            } else if method != self.layer.raw_get::<Value>(name)? {
                effect.changes.push(name.to_owned());
            }
        }
        for (name, place) in announced.factors {
            if let Some(cause) = self.objection_to_factor(&name, layer, &effect)? {
                return Err(self.refuse(place, &format!("the factor {} {cause}", quoted(&name))));
            }
            effect.adds.push(name);
        }
        Ok(effect)
    }

    fn objection_to_factor(&self, name: &str, layer: &Table, own: &PatchEffect) -> mlua::Result<Option<String>> {
        let first = self.effects.iter().chain([own]).position(|effect| effect.adds.iter().any(|added| added == name));
        let is_native = self.interface.get::<Table>("Base")?.contains_key(name)?;
        Ok(if let Some(first) = first {
            Some(format!("is added twice: {} has added it already", quoted(self.host.sources.name(first))))
        } else if is_native && native_factor(name).is_none() {
            Some("is a part of the calculator that cannot be added as a factor".to_owned())
        } else if layer.raw_get::<Value>(name)?.is_function() {
            None
        } else {
            let methods = layer.pairs::<LuaString, Function>().flatten();
            let mut methods: Vec<String> = methods.map(|(name, _)| name.to_string_lossy()).collect();
            methods.sort();
            Some(format!("is no method of the patch{}", suggestion(name, methods.iter().map(String::as_str))))
        })
    }

    /// The last patch to set the method; `None` where the native one stands.
    fn last_to_set(&self, name: &str) -> Option<usize> {
        self.effects.iter().rposition(|effect| effect.changes.iter().chain(&effect.adds).any(|own| own == name))
    }

    fn function(&self, name: &str) -> mlua::Result<Function> {
        self.layer.raw_get(name)
    }

    /// The method of this name, to be called through `function`.
    fn method(&self, name: &str, patch: usize, function: Function) -> mlua::Result<PatchMethod> {
        let unwritten = || self.host.sources.assignment(Place { patch, line: None }, name);
        let place = Place::of(&self.function(name)?).unwrap_or_else(unwritten);
        Ok(PatchMethod { name: shown(name), function: Pinned::new(&self.lua, function)?, place })
    }

    fn step(&self, step: CalculatorStep) -> mlua::Result<Option<PatchMethod>> {
        let Some(patch) = self.last_to_set(step.word()) else { return Ok(None) };
        let mut function = self.function(step.word())?;
        if step == CalculatorStep::Calculate {
            function = self.interface.get::<Function>("flattened")?.call(function)?;
        }
        self.method(step.word(), patch, function).map(Some)
    }

    /// `factors` holds the index, the name and the patch of each that is not native.
    fn groups(&self, factors: &[(usize, &str, usize)]) -> mlua::Result<Vec<Group>> {
        // One that is set to a function of the library has no line to blame, so it must fail alone.
        let has_lines = |name| self.function(name).is_ok_and(|function| Place::of(&function).is_some());
        let group = |members: &[(usize, &str, usize)]| {
            let functions =
                members.iter().map(|(_, name, _)| self.function(name)).collect::<mlua::Result<Variadic<_>>>()?;
            let all =
                self.method(members[0].1, members[0].2, self.interface.get::<Function>("together")?.call(functions)?)?;
            let members = members
                .iter()
                .map(|&(index, name, patch)| Ok((index, self.method(name, patch, self.function(name)?)?)));
            Ok(Group { all, members: members.collect::<mlua::Result<_>>()? })
        };
        let runs = factors.chunk_by(|one, next| has_lines(one.1) && has_lines(next.1));
        runs.flat_map(|run| run.chunks(Group::LARGEST)).map(group).collect()
    }

    fn finish(self) -> mlua::Result<Patched> {
        self.host.meter.reset();
        let declared: Vec<String> = self.effects.iter().flat_map(|effect| effect.declares.iter().cloned()).collect();
        let table: Table = self.interface.get("declared")?;
        table.set_readonly(false);
        NativeBonus::ALL.iter().try_for_each(|known| table.raw_set(known.word(), true))?;
        declared.iter().try_for_each(|name| table.raw_set(name.as_str(), true))?;
        table.set_readonly(true);
        let added: Vec<&str> = self.added().filter(|name| native_factor(name).is_none()).collect();
        let names = Factor::ALL.iter().map(|factor| factor.word()).chain(added.iter().copied());
        let factors = names.enumerate().filter_map(|(index, name)| Some((index, name, self.last_to_set(name)?)));
        let factors: Vec<_> = factors.collect();
        let top = Rc::new(PatchStack {
            script: Pinned::new(&self.lua, &self.layer)?,
            on_error: Pinned::new(&self.lua, &self.on_error)?,
            info: Info::new(&self.lua, &self.interface, self.host.constants, &declared)?,
            steps: CalculatorStep::ALL.iter().map(|&step| self.step(step)).collect::<mlua::Result<_>>()?,
            overridden: Factor::ALL.iter().map(|factor| self.last_to_set(factor.word()).is_some()).collect(),
            added: added.iter().map(|name| shown(name)).collect(),
            groups: self.groups(&factors)?,
        });
        let Self { lua, host, freezer, effects, .. } = self;
        host.top.get_or_init(|| Rc::clone(&top));
        collect(&lua)?;
        limit_memory(&lua);
        Ok(Patched { lua, host, top, freezer, effects, garbage: Cell::new(0) })
    }
}

fn shown(name: &str) -> String {
    printable(&clipped(name, 60))
}

fn native_factor(name: &str) -> Option<Factor> {
    Factor::ALL.iter().copied().find(|factor| factor.word() == name)
}

fn copy_fields(from: &Table, into: &Table) -> mlua::Result<()> {
    from.for_each(|key: Value, value: Value| into.raw_set(key, value))
}
