//! One Lua state with a stack of patches loaded.

use std::cell::Cell;
use std::rc::Rc;

use mlua::{Lua, Value};

use super::fault::of_lua_itself;
use super::freeze::Freezer;
use super::host::{Host, limit_memory};
use super::layers::Layers;
use super::lint::LoadedNames;
use super::load::PatchEffect;
use super::plan::StepPlan;
use super::step::CalculatorStep;
use crate::damage::{Blow, Breakdown, Price, Quote};
use crate::problem::Result;

/// Collecting after this many bytes keeps the heap inside the processor's cache.
const MOST_GARBAGE: usize = 512 * 1024;

pub struct Sandbox {
    lua: Lua,
    pub host: Rc<Host>,
    plan: Rc<StepPlan>,
    freezer: Freezer,
    pub effects: Vec<PatchEffect>,
    pub names: LoadedNames,
    garbage: Cell<usize>,
}

impl Sandbox {
    pub fn new(
        lua: Lua,
        host: Rc<Host>,
        plan: Rc<StepPlan>,
        freezer: Freezer,
        effects: Vec<PatchEffect>,
        names: LoadedNames,
    ) -> mlua::Result<Self> {
        let sandbox = Self { lua, host, plan, freezer, effects, names, garbage: Cell::new(0) };
        sandbox.collect_garbage()?;
        Ok(sandbox)
    }

    pub fn quote(&self, blow: &Blow) -> Result<Quote> {
        self.host.begin(blow);
        let price = self.price(blow);
        let untouched = self.freezer.restore(&self.lua, &self.host.sources);
        self.garbage.update(|garbage| garbage + self.host.meter.bytes());
        // Luau would find a long string among the garbage instead of making it again, and the meter would miss it.
        if price.is_err() || self.garbage.get() > MOST_GARBAGE || self.host.meter.has_met_long_value() {
            self.collect_garbage().map_err(of_lua_itself)?;
        }
        let price = price?;
        untouched?;
        Ok(Quote { price, read_health: self.host.read_health.get() })
    }

    fn price(&self, blow: &Blow) -> Result<Price> {
        let host = &*self.host;
        let plan = &*self.plan;
        host.suspect.set(plan.batch_suspect);
        let replies = plan.caller.replies(host, &plan.batch, plan.info.unfreeze_for(blow))?;
        let layers =
            Layers { host, plan, info: &plan.info.table, constants: host.constants, batch_replies: Some(&replies) };
        let Some(writable_info) = &plan.writable_info else { return layers.calculate(blow) };
        let Ok(Value::Table(info)) = plan.caller.value(writable_info, ()) else { return Err(host.failure()) };
        Layers { info: &info, ..layers }.calculate(blow)
    }

    pub fn explain(&self, blow: &Blow) -> Result<Breakdown> {
        let price = self.quote(blow)?.price;
        let answers = self.host.answers.borrow();
        let mut breakdown = answers.breakdown(blow, self.plan.factors.iter().map(|factor| factor.name.as_str()), price);
        if let Some(calculate) = self.plan.method(CalculatorStep::Calculate)
            && answers.damage != Some(price.damage)
        {
            breakdown.adjusted_by = Some(self.host.sources.name(calculate.origin.place.patch).to_owned());
        }
        Ok(breakdown)
    }

    fn collect_garbage(&self) -> mlua::Result<()> {
        self.garbage.set(0);
        let collected = self.lua.gc_collect();
        // A collection starts the collector again, and a patch could watch it work through a weak table.
        self.lua.gc_stop();
        limit_memory(&self.lua);
        collected
    }
}
