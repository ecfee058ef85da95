//! The calculator as the rest of the game sees it.

use std::path::PathBuf;
use std::sync::Arc;

use super::breakdown::Working;
use super::lua::{PatchEffect, Patched};
use super::{Blow, Breakdown, Constants, Price, steps};
use crate::problem::Result;

/// A Lua file that changes the calculator.
#[derive(Clone, Debug)]
pub struct Patch {
    pub name: String,
    pub source: Arc<str>,
    /// Where the source was read from, unless it was written in place.
    pub path: Option<PathBuf>,
    pub disabled: bool,
}

/// Where it was read from does not change it.
impl PartialEq for Patch {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.source, self.disabled) == (&other.name, &other.source, other.disabled)
    }
}

/// A price, and what it can be remembered by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quote {
    pub price: Price,
    /// Unless a patch read it, the damage is the same whatever health either stack has left.
    pub read_health: bool,
}

/// Each thread makes its own.
pub struct Calculator {
    constants: Constants,
    patched: Option<Box<Patched>>,
}

impl Calculator {
    pub fn new(constants: Constants, patches: &[Patch]) -> Result<Self> {
        let enabled: Vec<Patch> = patches.iter().filter(|patch| !patch.disabled).cloned().collect();
        let patched = if enabled.is_empty() { None } else { Some(Box::new(Patched::new(constants, enabled)?)) };
        Ok(Self { constants, patched })
    }

    pub fn is_patched(&self) -> bool {
        self.patched.is_some()
    }

    /// One for each patch that is switched on.
    pub fn effects(&self) -> &[PatchEffect] {
        self.patched.as_deref().map_or(&[], Patched::effects)
    }

    pub fn price(&self, blow: &Blow) -> Result<Price> {
        self.quote(blow).map(|quote| quote.price)
    }

    #[inline]
    pub fn quote(&self, blow: &Blow) -> Result<Quote> {
        match &self.patched {
            Some(patched) => patched.quote(blow),
            None => Ok(Quote { price: steps::calculate(&self.constants, blow)?, read_health: false }),
        }
    }

    pub fn explain(&self, blow: &Blow) -> Result<Breakdown> {
        match &self.patched {
            Some(patched) => patched.explain(blow),
            None => Ok(Working::native(&self.constants, blow)?.breakdown(blow, std::iter::empty(), self.price(blow)?)),
        }
    }
}
