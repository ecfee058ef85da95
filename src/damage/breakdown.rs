//! How a price came about, in words for players.

use super::factor::Factor;
use super::steps::Steps;
use super::{Blow, Constants, Ends, Price};
use crate::problem::Result;
use crate::words::{Keyword, capitalised, spaced};

#[derive(Clone, Debug, PartialEq)]
pub struct Breakdown {
    pub base: [f64; 2],
    /// Each factor that is not 0.
    pub factors: Vec<FactorShare>,
    pub cap: Option<f64>,
    /// The patch whose `calculate` gave other damage than all of the above comes to.
    pub adjusted_by: Option<String>,
    pub price: Price,
}

/// What one factor is worth, as a signed share of the base damage.
#[derive(Clone, Debug, PartialEq)]
pub struct FactorShare {
    /// What patches call it.
    pub method: String,
    pub title: String,
    pub value: f64,
}

impl FactorShare {
    /// `+25%`
    pub fn percent(&self) -> String {
        let text = if self.value.abs() < TOO_LONG_TO_SPELL {
            format!("{:+}%", (self.value * 1000.0).round() / 10.0)
        } else {
            format!("{:+.1e} × base", self.value)
        };
        text.replace('-', "−")
    }
}

/// From here on a number is shown as a power of ten.
const TOO_LONG_TO_SPELL: f64 = 1e15;

/// With two decimals at most.
fn figure(number: f64) -> String {
    if number.abs() < TOO_LONG_TO_SPELL {
        ((number * 100.0).round() / 100.0).to_string()
    } else {
        format!("{:.1e}", number.clamp(f64::MIN, f64::MAX))
    }
}

/// `3 – 7`, or `5` where the ends are equal.
pub fn span(ends: [f64; 2]) -> String {
    let [low, high] = ends.map(figure);
    if low == high { low } else { format!("{low} – {high}") }
}

impl Breakdown {
    /// From the base to the damage range, as a title and a value each.
    pub fn rows(&self) -> Vec<(String, String)> {
        let mut rows = vec![("Base".to_owned(), span(self.base))];
        rows.extend(self.factors.iter().map(|share| (share.title.clone(), share.percent())));
        rows.extend(self.cap.map(|cap| ("Capped at".to_owned(), figure(cap))));
        rows.extend(self.adjusted_by.clone().map(|patch| ("Adjusted by".to_owned(), patch)));
        rows.push(("Range".to_owned(), span(self.price.damage.map(|end| end as f64))));
        rows
    }
}

/// What the steps answered. A patch can leave any of them unasked.
#[derive(Debug, Default)]
pub(super) struct StepAnswers {
    pub base: Option<[f64; 2]>,
    pub attack: Option<f64>,
    pub defense: Option<f64>,
    /// One for each factor that was asked, in order.
    pub shares: Vec<f64>,
    pub cap: Option<f64>,
    pub damage: Option<Ends>,
}

impl StepAnswers {
    pub fn native(steps: &Constants, blow: &Blow) -> Result<Self> {
        let mut shares = Vec::new();
        steps.factors(blow, |share| shares.push(share))?;
        Ok(Self {
            base: Some(steps.base_damage(blow)?),
            attack: Some(steps.attack(blow)?),
            defense: Some(steps.defense(blow)?),
            shares,
            cap: steps.damage_cap(blow)?,
            damage: None,
        })
    }

    /// Keeps its allocation.
    pub fn clear(&mut self) {
        self.shares.clear();
        *self = Self { shares: std::mem::take(&mut self.shares), ..Self::default() };
    }

    /// `methods` names the factors that the shares came from.
    pub fn breakdown<'a>(&self, blow: &Blow, methods: impl Iterator<Item = &'a str>, price: Price) -> Breakdown {
        let mut factors: Vec<FactorShare> = Vec::new();
        for (method, &value) in methods.zip(&self.shares) {
            if value == 0.0 {
                continue;
            }
            let title = match Factor::ALL.iter().find(|factor| factor.word() == method) {
                Some(factor) => factor.title(blow, self.attack.zip(self.defense)),
                None => title_of(method),
            };
            factors.push(FactorShare { method: method.to_owned(), title, value });
        }
        let base = self.base.unwrap_or(price.damage.map(|end| end as f64));
        Breakdown { base, factors, cap: self.cap, adjusted_by: None, price }
    }
}

/// `getHighGroundFactor` as players read it: `High ground`.
pub fn title_of(method: &str) -> String {
    let name = method.strip_prefix("get").filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(method);
    let name = name.strip_suffix("Factor").filter(|rest| !rest.is_empty()).unwrap_or(name);
    let mut words = String::new();
    for (before, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        if before.is_lowercase() && letter.is_uppercase() {
            words.push(' ');
            words.extend(letter.to_lowercase());
        } else {
            words.push(letter);
        }
    }
    capitalised(&spaced(&words))
}
