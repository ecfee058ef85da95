//! Lua patches over the native steps.
//!
//! Patches come from strangers, and their answers are cached. So a price must depend on the blow alone:
//!
//! - `library.luau` gives them only pure functions, and with [`loops`] hides all that depends on an address.
//! - [`freeze`] makes every table that outlives loading read-only, and watches the variables that closures share.
//! - [`meter`] caps the counted work and memory of each blow. Garbage is collected only between blows.

mod dialect;
mod fault;
mod freeze;
mod getters;
mod host;
mod info;
mod interface;
mod layers;
mod lint;
mod load;
mod loops;
mod meter;
mod native;
mod plan;
mod raw;
mod reference;
mod sandbox;
mod snippet;
mod sources;
mod step;
#[cfg(test)]
mod tests;
mod tokens;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Blow, Breakdown, Constants, Patch, Quote};
use crate::problem::{Problem, Result};
use lint::Warnings;
pub use load::PatchEffect;
pub use reference::{ReferenceEntry, reference};
use sandbox::Sandbox;
use sources::Sources;
pub use tokens::{TokenKind, tokens};

/// A blow that allocates no more than this stays under the cap whatever earlier blows left behind.
const SURELY_UNDER_THE_CAP: usize = meter::MOST_BYTES / 4;

/// The calculator under the patches that are switched on.
pub struct Patched {
    constants: Constants,
    sources: Rc<Sources>,
    warnings: Rc<Warnings>,
    sandbox: RefCell<Sandbox>,
    work: Cell<u64>,
}

impl Patched {
    pub fn new(constants: Constants, patches: &[Patch]) -> Result<Self> {
        let sources = Rc::new(Sources::enabled_among(patches));
        let warnings: Rc<Warnings> = Rc::default();
        let sandbox = RefCell::new(load::load(constants, &sources, &warnings)?);
        Ok(Self { constants, sources, warnings, sandbox, work: Cell::new(0) })
    }

    pub fn quote(&self, blow: &Blow) -> Result<Quote> {
        self.as_if_first(|sandbox| sandbox.quote(blow))
    }

    pub fn explain(&self, blow: &Blow) -> Result<Breakdown> {
        self.as_if_first(|sandbox| sandbox.explain(blow))
    }

    /// Gives what `ask` would give as the first question to a new sandbox.
    ///
    /// Only the memory that a blow allocates depends on earlier ones, whose strings and stack it can reuse. So a blow
    /// that comes anywhere near the cap is priced again in a sandbox that has seen none.
    #[inline]
    fn as_if_first<T>(&self, ask: impl Fn(&Sandbox) -> Result<T>) -> Result<T> {
        let mut sandbox = self.sandbox.borrow_mut();
        let answer = ask(&sandbox);
        self.work.update(|work| work + sandbox.host.meter.work().min(meter::MOST_WORK) as u64);
        if sandbox.host.meter.bytes() <= SURELY_UNDER_THE_CAP {
            return answer;
        }
        let new_sandbox = || load::load(self.constants, &self.sources, &self.warnings);
        *sandbox = new_sandbox()?;
        self.work.update(|work| work + meter::MOST_WORK as u64 / 20);
        ask(&new_sandbox()?)
    }

    pub fn effects(&self) -> Vec<PatchEffect> {
        self.sandbox.borrow().effects.clone()
    }

    pub fn warnings(&self) -> Vec<Problem> {
        self.warnings.gather(&self.sources, &self.sandbox.borrow().names)
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }
}
