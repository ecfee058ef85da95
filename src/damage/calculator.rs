//! The calculator as the rest of the game sees it.

use std::path::PathBuf;
use std::sync::Arc;

use super::breakdown::StepAnswers;
use super::factor::Factor;
use super::lua::{PatchEffect, Patched};
use super::{Blow, Breakdown, Constants, Price, steps};
use crate::problem::{Problem, Result};
use crate::words::Keyword;

/// A Lua file that changes the calculator.
#[derive(Clone, Debug)]
pub struct Patch {
    pub name: String,
    pub source: Arc<str>,
    /// Where the source was read from, unless it was written in place.
    pub path: Option<PathBuf>,
    pub disabled: bool,
}

impl Patch {
    /// One that is switched on, and has no file of its own.
    pub fn in_place(name: &str, source: &str) -> Self {
        Self { name: name.to_owned(), source: source.into(), path: None, disabled: false }
    }
}

/// Where it was read from does not change it.
impl PartialEq for Patch {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.source == other.source && self.disabled == other.disabled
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
        let is_patched = patches.iter().any(|patch| !patch.disabled);
        let patched = if is_patched { Some(Box::new(Patched::new(constants, patches)?)) } else { None };
        Ok(Self { constants, patched })
    }

    pub fn is_patched(&self) -> bool {
        self.patched.is_some()
    }

    /// One for each patch that is switched on.
    pub fn effects(&self) -> Vec<PatchEffect> {
        self.patched.as_deref().map(Patched::effects).unwrap_or_default()
    }

    /// The likely slips in the patches: those that their text shows, and those that the blows so far have shown.
    pub fn warnings(&self) -> Vec<Problem> {
        self.patched.as_deref().map(Patched::warnings).unwrap_or_default()
    }

    /// What the patches have cost so far, in the units of their cap.
    pub fn work(&self) -> u64 {
        self.patched.as_deref().map_or(0, Patched::work)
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
            None => {
                let methods = Factor::ALL.iter().map(|factor| factor.word());
                Ok(StepAnswers::native(&self.constants, blow)?.breakdown(blow, methods, self.price(blow)?))
            }
        }
    }
}
