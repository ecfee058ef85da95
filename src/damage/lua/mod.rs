//! Lua patches over the native steps.
//!
//! Patches come from strangers, and their answers are cached. So a price must depend on the blow alone:
//!
//! - `library.luau` gives them only pure functions, and with [`loops`] hides all that depends on an address.
//! - [`freeze`] makes every table that outlives loading read-only, and watches the variables that closures share.
//! - [`meter`] caps the work and the memory of each blow. Garbage is collected only between blows.

mod fault;
mod freeze;
mod host;
mod info;
mod interface;
mod layers;
mod load;
mod loops;
mod meter;
mod raw;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::rc::Rc;

use mlua::Lua;

use super::breakdown::Working;
use super::{Blow, Breakdown, Constants, Patch, Quote};
use crate::problem::Result;
use freeze::Freezer;
use host::Host;
use layers::{Layers, PatchStack};
pub use load::PatchEffect;

/// Collecting after this many bytes keeps the heap inside the processor's cache.
const MOST_GARBAGE: usize = 512 * 1024;

/// A Lua state with a stack of patches loaded.
pub struct Patched {
    /// Dropped before `host`, to whose meter it holds a pointer.
    lua: Lua,
    host: Rc<Host>,
    top: Rc<PatchStack>,
    freezer: Freezer,
    effects: Vec<PatchEffect>,
    garbage: Cell<usize>,
}

impl Patched {
    pub fn new(constants: Constants, patches: Vec<Patch>) -> Result<Self> {
        load::load(constants, patches)
    }

    pub fn quote(&self, blow: &Blow) -> Result<Quote> {
        self.host.begin(blow);
        self.top.info.describe(&self.lua, blow);
        let price = Layers::new(&self.lua, &self.host, &self.top).calculate(blow);
        let untouched = self.freezer.restore(&self.lua, &self.host.sources);
        self.tidy(price.is_err())?;
        let price = price?;
        untouched.map(|()| Quote { price, read_health: self.host.read_health.get() })
    }

    pub fn explain(&self, blow: &Blow) -> Result<Breakdown> {
        let price = self.quote(blow)?.price;
        let working: &Working = &self.host.working.borrow();
        let last_word = self.top.calculating_patch().filter(|_| working.damage != Some(price.damage));
        let adjusted_by = last_word.map(|patch| self.host.sources.name(patch).to_owned());
        Ok(Breakdown { adjusted_by, ..working.breakdown(blow, self.top.added_factors(), price) })
    }

    pub fn effects(&self) -> &[PatchEffect] {
        &self.effects
    }

    fn tidy(&self, failed: bool) -> Result<()> {
        self.garbage.set(self.garbage.get() + self.host.meter.bytes());
        if failed || self.garbage.get() > MOST_GARBAGE {
            self.garbage.set(0);
            collect(&self.lua).map_err(fault::of_lua_itself)?;
            meter::limit_memory(&self.lua);
        }
        Ok(())
    }
}

/// A collection starts the collector again, and a patch could watch it work through a weak table.
fn collect(lua: &Lua) -> mlua::Result<()> {
    let collected = lua.gc_collect();
    lua.gc_stop();
    collected
}
