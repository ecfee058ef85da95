//! The calculator as the rest of the game sees it.

use std::path::PathBuf;
use std::sync::Arc;

use super::factor::Factor;
use super::steps::{self, Steps};
use super::{Blow, Constants, Price};
use crate::problem::{Error, Result};
use crate::words::{Keyword, quoted};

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

/// How a price came about.
#[derive(Clone, Debug, PartialEq)]
pub struct Breakdown {
    pub base: [f64; 2],
    /// Each factor that is not 0, with its title.
    pub factors: Vec<(String, f64)>,
    pub cap: Option<f64>,
    pub price: Price,
}

impl Breakdown {
    /// From the base to the damage range, as a title and a value each.
    pub fn rows(&self) -> Vec<(String, String)> {
        let range = |[low, high]: [f64; 2]| if low == high { low.to_string() } else { format!("{low} – {high}") };
        let percent = |share: f64| format!("{:+}%", (share * 1000.0).round() / 10.0).replace('-', "−");
        let mut rows = vec![("Base".to_owned(), range(self.base))];
        rows.extend(self.factors.iter().map(|(title, share)| (title.clone(), percent(*share))));
        rows.extend(self.cap.map(|cap| ("Capped at".to_owned(), cap.to_string())));
        rows.push(("Range".to_owned(), range(self.price.damage.map(|end| end as f64))));
        rows
    }
}

/// Each thread makes its own.
pub struct Calculator {
    constants: Constants,
}

impl Calculator {
    pub fn new(constants: Constants, patches: &[Patch]) -> Result<Self> {
        match patches.iter().find(|patch| !patch.disabled) {
            Some(patch) => Err(Error::new(format!("patch {}: this version cannot run patches", quoted(&patch.name)))),
            None => Ok(Self { constants }),
        }
    }

    pub fn price(&self, blow: &Blow) -> Result<Price> {
        steps::calculate(&self.constants, blow)
    }

    pub fn explain(&self, blow: &Blow) -> Result<Breakdown> {
        let steps = &self.constants;
        let mut factors = Vec::new();
        for factor in Factor::ALL {
            let share = factor.native(steps, blow)?;
            if share != 0.0 {
                factors.push((factor.title(steps, blow)?, share));
            }
        }
        Ok(Breakdown {
            base: steps.base_damage(blow)?,
            factors,
            cap: steps.damage_cap(blow)?,
            price: self.price(blow)?,
        })
    }
}
