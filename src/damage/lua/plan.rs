//! What the whole stack of patches comes to: which steps are theirs, and how Lua is asked for them.

use std::collections::HashMap;
use std::fmt::Write;

use mlua::{FromLua, Function, IntoLuaMulti, Lua, Table, Value, Variadic};

use super::host::{Host, stopped};
use super::info::Info;
use super::sources::PatchLine;
use super::step::{CalculatorStep, native_factor};
use super::tokens::writes_to_info;
use crate::damage::factor::Factor;
use crate::problem::Result;
use crate::words::{Keyword, clipped, printable, quoted, suggestion};

/// A Luau function has at most 200 locals.
const MOST_BATCHED_METHODS: usize = 60;
const MOST_FACTORS: usize = 2000;

/// One of the values that a method gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    Number(f64),
    Nothing,
    /// The name of its type.
    Other(&'static str),
}

impl FromLua for Reply {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        Ok(match value {
            Value::Number(number) => Self::Number(number),
            Value::Integer(number) => Self::Number(number as f64),
            Value::Nil => Self::Nothing,
            other => Self::Other(other.type_name()),
        })
    }
}

/// Where a patch set a method.
#[derive(Clone, Copy)]
pub struct MethodOrigin {
    pub place: PatchLine,
    /// False if the patch set it to a function of the sandbox, which has no line to blame when it fails.
    pub is_written_there: bool,
}

/// A method that a patch set.
pub struct PatchMethod {
    /// Fit to be shown.
    pub name: String,
    pub function: Function,
    pub origin: MethodOrigin,
    /// Where its replies begin among those of the batch, if it is in the batch.
    pub first_reply: Option<usize>,
}

pub enum FactorRule {
    Native(Factor),
    Patched(PatchMethod),
}

pub struct PlannedFactor {
    /// Fit to be shown.
    pub name: String,
    pub rule: FactorRule,
}

/// Calls into Lua so that the host sees an error where it arises.
#[derive(Clone)]
pub struct GuardedCaller {
    pub xpcall: Function,
    pub on_error: Function,
}

impl GuardedCaller {
    /// Gives the first value that `function` returns. On failure the host knows why.
    pub fn value(&self, function: &Function, arguments: impl IntoLuaMulti) -> mlua::Result<Value> {
        let (succeeded, value): (bool, Value) = self.xpcall.call((function, &self.on_error, arguments))?;
        if succeeded { Ok(value) } else { Err(stopped()) }
    }

    pub fn replies(&self, host: &Host, function: &Function, arguments: impl IntoLuaMulti) -> Result<Variadic<Reply>> {
        match self.xpcall.call((function, &self.on_error, arguments)) {
            Ok((true, replies)) => Ok(replies),
            _ => Err(host.failure()),
        }
    }
}

pub struct StepPlan {
    pub caller: GuardedCaller,
    /// What methods get as `self`.
    pub script: Table,
    pub info: Info,
    /// In the order of [`CalculatorStep`]; `None` where the native rule stands.
    steps: Vec<Option<PatchMethod>>,
    pub factors: Vec<PlannedFactor>,
    /// Describes a blow in `info`, and then calls the methods that the native steps are sure to ask. Entering Lua
    /// costs more than most methods do, so it is done once.
    pub batch: Function,
    /// Whom to blame for the batch if none of a patch's lines is running.
    pub batch_suspect: PatchLine,
    /// If a patch writes to `info`, this gives each blow a copy of its own. Nothing is batched then.
    pub writable_info: Option<Function>,
}

/// The patches once they are stacked.
pub struct TopLayer<'a> {
    pub lua: &'a Lua,
    pub host: &'a Host,
    pub caller: &'a GuardedCaller,
    pub interface: &'a Table,
    pub script: &'a Table,
    pub origins: &'a HashMap<String, MethodOrigin>,
}

impl StepPlan {
    /// On failure the host knows why.
    pub fn new(top: &TopLayer, bonus_types: &[String]) -> mlua::Result<Self> {
        let mut steps: Vec<Option<PatchMethod>> =
            CalculatorStep::ALL.iter().map(|step| top.method(step.word())).collect::<mlua::Result<_>>()?;
        if let Some(calculate) = &mut steps[CalculatorStep::Calculate as usize] {
            calculate.function = top.interface.get::<Function>("flattened")?.call(&calculate.function)?;
        }
        let mut factors = top.factors()?;
        let info = Info::new(top.interface.get("info")?, bonus_types)?;

        let mut batched = methods_sure_to_be_asked(&mut steps, &mut factors);
        batched.retain(|(method, _)| method.origin.is_written_there);
        batched.truncate(MOST_BATCHED_METHODS);
        let sources = &top.host.sources;
        let mut writable_info: Option<Function> = None;
        if (0..sources.count()).any(|patch| writes_to_info(&sources.tokens(patch))) {
            writable_info = Some(top.interface.get("writableInfo")?);
            batched.clear();
        }
        let batch_suspect = batched.first().map(|(method, _)| method.origin.place).unwrap_or_default();
        let batch = top.batch_of(&mut batched, &info)?;
        Ok(Self {
            caller: top.caller.clone(),
            script: top.script.clone(),
            info,
            steps,
            factors,
            batch,
            batch_suspect,
            writable_info,
        })
    }

    pub fn method(&self, step: CalculatorStep) -> Option<&PatchMethod> {
        self.steps[step as usize].as_ref()
    }
}

/// Those that take nothing but `info`, each with its number of replies.
fn methods_sure_to_be_asked<'a>(
    steps: &'a mut [Option<PatchMethod>],
    factors: &'a mut [PlannedFactor],
) -> Vec<(&'a mut PatchMethod, usize)> {
    let is_patched: Vec<bool> = steps.iter().map(Option::is_some).collect();
    let weighs_attack = factors.iter().any(|factor| matches!(factor.rule, FactorRule::Native(Factor::AttackDefense)));
    let is_sure = |step: CalculatorStep| {
        let chain: Vec<CalculatorStep> = std::iter::successors(Some(step), |step| step.asked_by()).collect();
        let serves_attack = chain.contains(&CalculatorStep::Attack) || chain.contains(&CalculatorStep::Defense);
        let is_hidden = chain[1..].iter().any(|&asker| is_patched[asker as usize]);
        let takes_info_alone = !matches!(step, CalculatorStep::Factors | CalculatorStep::Casualties);
        takes_info_alone && !is_hidden && (weighs_attack || !serves_attack)
    };

    let mut methods: Vec<(&mut PatchMethod, usize)> = Vec::new();
    for (&step, method) in CalculatorStep::ALL.iter().zip(steps) {
        if let Some(method) = method
            && is_sure(step)
        {
            methods.push((method, step.replies()));
        }
    }
    if !is_patched[CalculatorStep::Calculate as usize] {
        for factor in factors {
            if let FactorRule::Patched(method) = &mut factor.rule {
                methods.push((method, 1));
            }
        }
    }
    methods
}

impl TopLayer<'_> {
    fn method(&self, name: &str) -> mlua::Result<Option<PatchMethod>> {
        let Some(&origin) = self.origins.get(name) else { return Ok(None) };
        self.method_from(origin, name).map(Some)
    }

    fn method_from(&self, origin: MethodOrigin, name: &str) -> mlua::Result<PatchMethod> {
        Ok(PatchMethod { name: shown(name), function: self.script.raw_get(name)?, origin, first_reply: None })
    }

    /// `getFactors` is told nothing about a blow, so it is asked once for all of them.
    fn factors(&self) -> mlua::Result<Vec<PlannedFactor>> {
        let lister = CalculatorStep::Factors.word();
        let place = self.origins.get(lister).map(|origin| origin.place).unwrap_or_default();
        let refuse = |cause: &str| self.host.refuse_at(place, &format!("{lister} {cause}"));
        let no_list = || refuse("must give a list of names, such as {\"getLuckFactor\"}");
        self.host.suspect.set(place);
        let Value::Table(names) = self.caller.value(&self.script.raw_get(lister)?, self.script)? else {
            return Err(no_list());
        };
        if names.raw_len() > MOST_FACTORS {
            return Err(refuse(&format!("lists more than the limit of {MOST_FACTORS} factors")));
        } else if names.raw_len() == 0 && !names.is_empty() {
            return Err(no_list());
        }

        let mut factors: Vec<PlannedFactor> = Vec::new();
        for name in names.sequence_values::<Value>() {
            let Value::String(name) = name? else { return Err(no_list()) };
            let name = name.to_string_lossy();
            if !self.script.raw_get::<Value>(name.as_str())?.is_function() {
                let hint = near_method(self.script, &name);
                return Err(refuse(&format!("lists {}, which is no method{hint}", quoted(&name))));
            }
            let rule = match (self.method(&name)?, native_factor(&name)) {
                (Some(method), _) => FactorRule::Patched(method),
                (None, Some(factor)) => FactorRule::Native(factor),
                (None, None) => {
                    FactorRule::Patched(self.method_from(MethodOrigin { place, is_written_there: false }, &name)?)
                }
            };
            factors.push(PlannedFactor { name: shown(&name), rule });
        }
        Ok(factors)
    }

    /// Writes the Lua function that calls `methods` one after another, and tells each where its replies stand.
    fn batch_of(&self, methods: &mut [(&mut PatchMethod, usize)], info: &Info) -> mlua::Result<Function> {
        let mut parameters = "describe, self, info".to_owned();
        let mut calls = String::new();
        let mut replies: Vec<String> = Vec::new();
        for (index, (method, count)) in methods.iter_mut().enumerate() {
            let first = replies.len();
            method.first_reply = Some(first);
            replies.extend((first..first + *count).map(|number| format!("reply{number}")));
            let _ = write!(parameters, ", method{index}");
            let _ = writeln!(calls, "local {} = method{index}(self, info)", replies[first..].join(", "));
        }
        let replies = replies.join(", ");
        let source =
            format!("local {parameters} = ...\nreturn function(...)\ndescribe(...)\n{calls}return {replies}\nend");
        let functions: Variadic<&Function> = methods.iter().map(|(method, _)| &method.function).collect();
        let describe: Function = self.interface.get("describe")?;
        self.lua.load(source).set_name("=sandbox").call((describe, self.script, &info.table, functions))
    }
}

/// `; did you mean "x"?` for the method of `script` that is nearest to `name`, or nothing.
pub fn near_method(script: &Table, name: &str) -> String {
    let mut methods: Vec<String> = methods_of(script).into_iter().map(|(name, _)| name).collect();
    methods.sort();
    suggestion(name, methods.iter().map(String::as_str))
}

/// In no order.
pub fn methods_of(script: &Table) -> Vec<(String, Function)> {
    let fields = script.pairs::<Value, Value>().flatten();
    let methods = fields.filter_map(|field| match field {
        (Value::String(name), Value::Function(function)) => Some((name.to_string_lossy(), function)),
        _ => None,
    });
    methods.collect()
}

fn shown(name: &str) -> String {
    printable(&clipped(name, 60))
}
