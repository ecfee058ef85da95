//! Builds the sandbox, and stacks the patches in it.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Lua, LuaOptions, LuaString, StdLib, Table, Value};

use super::fault::{describe_syntax_error, frame_advice, of_lua_itself};
use super::freeze::Freezer;
use super::host::{Host, lift_memory_limit, limit_memory, stopped};
use super::lint::{LoadedNames, Warnings};
use super::meter::Meter;
use super::plan::{GuardedCaller, MethodOrigin, StepPlan, TopLayer, methods_of, near_method};
use super::sandbox::Sandbox;
use super::sources::{PatchLine, Sources};
use super::step::{native_factor, step_names};
use super::tokens::count_operations;
use super::{dialect, interface, loops, raw};
use crate::damage::Constants;
use crate::problem::{Error, ProblemKind, Result};
use crate::words::quoted;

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
    caller: GuardedCaller,
    /// Every method of the layers so far in one table, so that finding one takes one look-up.
    layer: Table,
    /// Where each method that is not native was last set.
    origins: HashMap<String, MethodOrigin>,
    /// The methods that overrode nothing when their patch loaded.
    new_methods: Vec<(String, PatchLine)>,
    effects: Vec<PatchEffect>,
}

pub fn load(constants: Constants, sources: &Rc<Sources>, warnings: &Rc<Warnings>) -> Result<Sandbox> {
    let count = sources.count();
    if count > MOST_PATCHES {
        let cause = format!("{count} patches are switched on; the limit is {MOST_PATCHES}");
        return Err(Error::of(ProblemKind::OverLimit, cause));
    }
    if let Some(patch) = (0..count).find(|&patch| sources.text(patch).len() > LONGEST_SOURCE) {
        let cause = format!("it is longer than the limit of {} KB", LONGEST_SOURCE >> 10);
        return Err(sources.error(PatchLine::whole(patch), &cause));
    }
    let operations = (0..count).map(|patch| count_operations(&sources.tokens(patch))).max().unwrap_or(0);
    let host = Rc::new(Host::new(constants, Rc::clone(sources), Rc::clone(warnings), Meter::new(operations)));
    let mut loader = Loader::new(&host).map_err(of_lua_itself)?;
    for patch in 0..count {
        host.suspect.set(PatchLine::whole(patch));
        loader.stack(patch).map_err(|_| host.failure())?;
    }
    loader.finish().map_err(|_| host.failure())
}

fn compiler() -> Compiler {
    // Luau would run its own versions of these without looking at the globals.
    let replaced = ["pcall", "xpcall", "tostring", "next", "pairs", "buffer", "vector", "integer"];
    // Level 2 keeps the names of variables, for messages.
    Compiler::new().set_debug_level(2).set_mutable_globals(replaced).set_disabled_builtins(["unpack", "table.unpack"])
}

fn compile_prelude(source: &str) -> Vec<u8> {
    compiler().set_optimization_level(2).compile(source).expect("the tests compile the prelude")
}

impl Loader {
    fn new(host: &Rc<Host>) -> mlua::Result<Self> {
        static LIBRARY: LazyLock<Vec<u8>> = LazyLock::new(|| compile_prelude(include_str!("library.luau")));
        static INTERFACE: LazyLock<Vec<u8>> = LazyLock::new(|| compile_prelude(include_str!("interface.luau")));

        let lua = Lua::new_with(StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::BIT, LuaOptions::new())?;
        lua.gc_stop();
        lua.globals().set_safeenv(true);
        let lent = interface::lent_functions(&lua, host)?;
        let run = |code: &[u8]| lua.load(code).set_name("=sandbox").set_mode(ChunkMode::Binary).call::<Table>(&lent);
        let library = run(&LIBRARY)?;
        let interface = run(&INTERFACE)?;
        library.get::<Table>("globals")?.set("ENUM", interface.get::<Table>("ENUM")?)?;
        lua.set_type_metatable::<LuaString>(Some(library.get("stringMetatable")?));

        let mut freezer = Freezer::new(&lua)?;
        freezer.freeze(&lua, Value::Table(library.clone()), None)?;
        freezer.freeze(&lua, Value::Table(interface.clone()), None)?;
        let on_error = host.lend(&lua, |lua, host, thrown: Value| {
            host.note_uncaught(lua, &thrown);
            Ok(())
        })?;
        raw::attach(&lua, &host.meter)?;
        Ok(Self {
            host: Rc::clone(host),
            freezer,
            library,
            caller: GuardedCaller { xpcall: lua.globals().get("xpcall")?, on_error },
            layer: interface.get("Base")?,
            interface,
            origins: HashMap::new(),
            new_methods: Vec::new(),
            effects: Vec::new(),
            lua,
        })
    }

    /// On failure the host knows why.
    fn stack(&mut self, patch: usize) -> mlua::Result<()> {
        let whole = PatchLine::whole(patch);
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
            self.freezer.freeze(&self.lua, Value::Table(root.clone()), Some(whole))?;
        }
        self.check_nothing_changed()?;
        if self.freezer.watched() > MOST_SHARED_VARIABLES {
            let cause = format!("its functions share more than {MOST_SHARED_VARIABLES} variables");
            return Err(self.host.refuse_at(whole, &cause));
        }
        let effect = self.effect(whole, &layer)?;
        self.note_origins(whole, &layer, &effect)?;
        self.complete_arguments(&layer, &effect)?;
        self.effects.push(effect);
        self.layer = layer;
        Ok(())
    }

    fn check_nothing_changed(&self) -> mlua::Result<()> {
        self.freezer.restore(&self.lua, &self.host.sources).map_err(|error| self.host.abort(error))?;
        if self.host.meter.stop().is_some() { Err(stopped()) } else { Ok(()) }
    }

    /// Runs the patch's file, and gives the table that it returns.
    fn run(&self, whole: PatchLine, globals: &Table) -> mlua::Result<Table> {
        let source = self.host.sources.text(whole.patch);
        let mut free_names = (0..).map(|number| format!("each{number}")).filter(|name| !source.contains(name));
        let iterator = free_names.next().unwrap_or_default();
        globals.set(iterator.as_str(), self.library.get::<Function>("iterator")?)?;

        // Without the routing first, so that a syntax error is about the author's own text.
        let compile = |source: &str| compiler().compile(source).map_err(|error| self.syntax_error(whole, error));
        let luau = dialect::to_luau(source);
        compile(&luau)?;
        let bytecode = compile(&loops::route_through(&iterator, &luau))?;
        let chunk = self.lua.load(bytecode).set_name(whole.chunk_name()).set_mode(ChunkMode::Binary);
        limit_memory(&self.lua);
        let returned = chunk.into_function().and_then(|chunk| self.caller.value(&chunk, ()));
        lift_memory_limit(&self.lua);
        if let Value::Table(script) = returned? {
            return Ok(script);
        }
        let last_line = PatchLine { line: Some(source.trim_end().lines().count().max(1)), ..whole };
        let cause = match frame_advice(&self.host.sources.tokens(whole.patch)) {
            "" => "it returns no table; its last line should be `return Script`".to_owned(),
            advice => format!("it returns no table{advice}"),
        };
        Err(self.host.refuse_at(last_line, &cause))
    }

    fn syntax_error(&self, whole: PatchLine, error: mlua::Error) -> mlua::Error {
        let mlua::Error::SyntaxError { message, .. } = &error else { return error };
        let (line, cause) = describe_syntax_error(message, &self.host.sources.tokens(whole.patch));
        self.host.refuse_at(PatchLine { line, ..whole }, &cause)
    }

    /// The layer below with the fields of `script`, its own and those that it inherits, on top.
    fn layer_over(&self, script: &Table) -> mlua::Result<Table> {
        let parent = |table: &Table| table.metatable()?.raw_get::<Table>("__index").ok();
        let ancestry = std::iter::successors(Some(script.clone()), parent).take_while(|table| *table != self.layer);
        let mut ancestry: Vec<Table> = ancestry.take(LONGEST_ANCESTRY).collect();
        ancestry.push(self.layer.clone());
        let layer = self.lua.create_table()?;
        for table in ancestry.iter().rev() {
            copy_fields(table, &layer)?;
        }
        Ok(layer)
    }

    fn added_factors(&self) -> impl Iterator<Item = &str> {
        self.effects.iter().flat_map(|effect| &effect.adds).map(String::as_str)
    }

    fn effect(&self, whole: PatchLine, layer: &Table) -> mlua::Result<PatchEffect> {
        let announced = self.host.announced.borrow();
        if announced.bonuses.len() + announced.factors.len() > MOST_NAMES {
            let cause = format!("the limit is {MOST_NAMES} declared bonuses and added factors");
            return Err(self.host.refuse_at(whole, &cause));
        }
        let declared_earlier: usize = self.effects.iter().map(|effect| effect.declares.len()).sum();
        let mut effect =
            PatchEffect { declares: announced.bonuses[declared_earlier..].to_vec(), ..PatchEffect::default() };

        for name in step_names().chain(self.added_factors().filter(|name| native_factor(name).is_none())) {
            let method = layer.raw_get::<Value>(name)?;
            if !method.is_function() {
                let cause = format!("{} must be a method, but it is set to a value", quoted(name));
                return Err(self.host.refuse_at(self.host.sources.assignment(whole, name), &cause));
            } else if method != self.layer.raw_get::<Value>(name)? {
                effect.changes.push(name.to_owned());
            }
        }
        for (name, place) in &announced.factors[self.added_factors().count()..] {
            if let Some(cause) = self.objection_to_factor(name, layer, &effect)? {
                return Err(self.host.refuse_at(*place, &format!("the factor {} {cause}", quoted(name))));
            }
            effect.adds.push(name.clone());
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
            Some(format!("is no method of the patch{}", near_method(layer, name)))
        })
    }

    /// Remembers where the patch set each of its methods.
    fn note_origins(&mut self, whole: PatchLine, layer: &Table, effect: &PatchEffect) -> mlua::Result<()> {
        for (name, function) in methods_of(layer) {
            let below: Value = self.layer.raw_get(name.as_str())?;
            if below.as_function() == Some(&function) {
                continue;
            }
            let is_step = effect.changes.contains(&name) || effect.adds.contains(&name);
            let origin = match PatchLine::of(&function) {
                Some(place) => MethodOrigin { place, is_written_there: true },
                None if is_step => {
                    MethodOrigin { place: self.host.sources.assignment(whole, &name), is_written_there: false }
                }
                None => MethodOrigin { place: whole, is_written_there: false },
            };
            if below.is_nil() && !name.starts_with("__") {
                self.new_methods.push((name.clone(), origin.place));
            }
            self.origins.insert(name, origin);
        }
        Ok(())
    }

    /// Lets the patch's "Ignored" steps be called with `info` alone, as the native steps and older patches do.
    fn complete_arguments(&mut self, layer: &Table, effect: &PatchEffect) -> mlua::Result<()> {
        for (name, complete) in methods_of(&self.interface.get("completing")?) {
            if effect.changes.contains(&name) {
                let completed: Value = complete.call(layer.raw_get::<Function>(name.as_str())?)?;
                self.freezer.freeze(&self.lua, completed.clone(), None)?;
                while_unfrozen(layer, || layer.raw_set(name, completed))?;
            }
        }
        Ok(())
    }

    /// On failure the host knows why.
    fn finish(self) -> mlua::Result<Sandbox> {
        self.host.is_loading.set(false);
        let bonus_types: Vec<String> =
            self.host.announced.borrow().bonus_types().into_iter().map(str::to_owned).collect();
        let declared: Table = self.interface.get("declared")?;
        let type_names: Table = self.interface.get("typeNames")?;
        for name in &bonus_types {
            while_unfrozen(&declared, || declared.raw_set(name.as_str(), true))?;
            while_unfrozen(&type_names, || type_names.raw_push(name.as_str()))?;
        }

        limit_memory(&self.lua);
        let top = TopLayer {
            lua: &self.lua,
            host: &self.host,
            caller: &self.caller,
            interface: &self.interface,
            script: &self.layer,
            origins: &self.origins,
        };
        let plan = Rc::new(StepPlan::new(&top, &bonus_types)?);
        self.check_nothing_changed()?;
        self.host.plan.get_or_init(|| Rc::clone(&plan));
        self.host.meter.finish_loading();

        let added_factors: Vec<String> = self.added_factors().map(str::to_owned).collect();
        let mut own_methods = self.new_methods;
        own_methods
            .retain(|(name, _)| !added_factors.contains(name) && !plan.factors.iter().any(|own| own.name == *name));
        own_methods.sort();
        let fuses_remainder = self.library.get("fusesRemainder")?;
        let names = LoadedNames { bonus_types, own_methods, added_factors, fuses_remainder };
        Sandbox::new(self.lua, self.host, plan, self.freezer, self.effects, names)
    }
}

fn while_unfrozen(table: &Table, change: impl FnOnce() -> mlua::Result<()>) -> mlua::Result<()> {
    table.set_readonly(false);
    let changed = change();
    table.set_readonly(true);
    changed
}

fn copy_fields(from: &Table, into: &Table) -> mlua::Result<()> {
    from.for_each(|key: Value, value: Value| into.raw_set(key, value))
}
