//! The calculator with patches on top: a step that one overrides is called in Lua, and the rest stay native.

use mlua::{IntoLuaMulti, Table};

use super::host::Host;
use super::lint::Slip;
use super::plan::{FactorRule, PatchMethod, Reply, StepPlan};
use super::step::CalculatorStep;
use crate::damage::steps::{self, Steps};
use crate::damage::{Blow, Constants, Ends, Price};
use crate::problem::{Error, Result};

/// A million times the base damage.
const HUGE_FACTOR: f64 = 1e6;
/// About what it costs to read all the fields of `info`.
const WORK_OF_READING_INFO: usize = 1000;

pub struct Layers<'a> {
    pub host: &'a Host,
    pub plan: &'a StepPlan,
    /// The plan's own, or the version that a patch passed on to the steps below it.
    pub info: &'a Table,
    pub constants: Constants,
    /// Those of the plan's batch. A step that a patch calls has none, and asks each method anew.
    pub batch_replies: Option<&'a [Reply]>,
}

impl Layers<'_> {
    pub fn calculate(&self, blow: &Blow) -> Result<Price> {
        let Some(method) = self.plan.method(CalculatorStep::Calculate) else { return steps::calculate(self, blow) };
        let [least, most, fewest_kills, most_kills, least_before, most_before] = self.ask(method, ())?;
        let range =
            |name: &str, replies: [Reply; 2]| match replies {
                [Reply::Number(_), Reply::Number(_)] => self.whole_ends(method, name, replies),
                _ => Err(self
                    .blame(method, &format!("must give a table that has {name} = {{min = a number, max = a number}}"))),
            };
        Ok(Price {
            damage: range("damage", [least, most])?,
            kills: range("kills", [fewest_kills, most_kills])?,
            before_defense: range("damageBeforeDefense", [least_before, most_before])?,
        })
    }

    /// The first replies of `method` to `self`, `info` and the `more` arguments.
    #[inline]
    fn ask<const N: usize>(&self, method: &PatchMethod, more: impl IntoLuaMulti) -> Result<[Reply; N]> {
        let first_of = |replies: &[Reply]| std::array::from_fn(|index| *replies.get(index).unwrap_or(&Reply::Nothing));
        if let (Some(replies), Some(first)) = (self.batch_replies, method.first_reply) {
            return Ok(first_of(&replies[first..]));
        }
        self.host.suspect.set(method.origin.place);
        let replies = self.plan.caller.replies(self.host, &method.function, (&self.plan.script, self.info, more))?;
        Ok(first_of(&replies))
    }

    #[cold]
    fn blame(&self, method: &PatchMethod, cause: &str) -> Error {
        self.host.sources.error(method.origin.place, &format!("{} {cause}", method.name))
    }

    #[inline]
    fn finite(&self, method: &PatchMethod, reply: Reply) -> Result<f64> {
        match reply {
            Reply::Number(number) if number.is_finite() => Ok(number),
            _ => Err(self.not_finite(method, reply)),
        }
    }

    #[cold]
    fn not_finite(&self, method: &PatchMethod, reply: Reply) -> Error {
        let found = match reply {
            Reply::Number(number) if number.is_nan() => "NaN".to_owned(),
            Reply::Number(_) => "infinity".to_owned(),
            Reply::Nothing => "nothing".to_owned(),
            Reply::Other(type_name) => format!("a {type_name}"),
        };
        self.blame(method, &format!("gave {found}, where a finite number belongs"))
    }

    fn number(&self, method: &PatchMethod) -> Result<f64> {
        let [reply] = self.ask(method, ())?;
        self.finite(method, reply)
    }

    fn ends(&self, method: &PatchMethod, what: &str, [low, high]: [Reply; 2]) -> Result<[f64; 2]> {
        let low = self.finite(method, low)?;
        if high == Reply::Nothing {
            return Err(self.blame(method, "gave one number, where two belong: the minimum and the maximum"));
        }
        let high = self.finite(method, high)?;
        if low > high {
            return Err(self.blame(method, &format!("gave minimum {what} {low}, which is above maximum {what} {high}")));
        }
        Ok([low, high])
    }

    fn whole_ends(&self, method: &PatchMethod, what: &str, replies: [Reply; 2]) -> Result<Ends> {
        let [low, high] = self.ends(method, what, replies)?;
        if low < 0.0 {
            return Err(self.blame(method, &format!("gave {what} {low}, which is below 0")));
        }
        Ok([low as i64, high as i64])
    }

    /// Runs a native rule on the blow as `info` describes it by now.
    #[inline]
    fn natively<T>(&self, blow: &Blow, rule: impl FnOnce(&Self, &Blow) -> Result<T>) -> Result<T> {
        if self.plan.writable_info.is_none() {
            return rule(self, blow);
        }
        let (blow, constants) = self.read_info()?;
        rule(&Self { constants, ..*self }, &blow)
    }

    #[cold]
    fn read_info(&self) -> Result<(Blow, Constants)> {
        self.host.meter.charge_work(WORK_OF_READING_INFO);
        match self.plan.info.read_copy(self.info, &self.host.blow.borrow()) {
            Ok(Some(described)) => Ok(described),
            _ if self.host.meter.stop().is_some() => Err(self.host.failure()),
            _ => {
                let cause = "it left info without one of its units or numbers";
                Err(self.host.sources.error(self.host.suspect.get(), cause))
            }
        }
    }

    #[inline]
    fn number_or(
        &self,
        step: CalculatorStep,
        blow: &Blow,
        native: impl FnOnce(&Self, &Blow) -> Result<f64>,
    ) -> Result<f64> {
        match self.plan.method(step) {
            Some(method) => self.number(method),
            None => self.natively(blow, native),
        }
    }

    #[inline]
    fn damage_or(
        &self,
        step: CalculatorStep,
        blow: &Blow,
        native: impl FnOnce(&Self, &Blow) -> Result<[f64; 2]>,
    ) -> Result<[f64; 2]> {
        match self.plan.method(step) {
            Some(method) => self.ends(method, "damage", self.ask(method, ())?),
            None => self.natively(blow, native),
        }
    }

    fn patched_share(&self, method: &PatchMethod) -> Result<f64> {
        let share = self.number(method)?;
        if share.abs() >= HUGE_FACTOR {
            self.host.warnings.note(method.origin.place, Slip::HugeFactor(method.name.clone()));
        }
        Ok(share)
    }

    fn patched_cap(&self, method: &PatchMethod) -> Result<Option<f64>> {
        let [reply] = self.ask(method, ())?;
        if matches!(reply, Reply::Nothing | Reply::Number(f64::INFINITY)) {
            return Ok(None);
        }
        let cap = self.finite(method, reply)?;
        if cap < 0.0 {
            return Err(self.blame(method, &format!("gave {cap}, which is below 0")));
        }
        Ok(Some(cap.floor()))
    }
}

/// The steps note their answers with the host, and a breakdown is made from those.
impl Steps for Layers<'_> {
    fn constants(&self) -> &Constants {
        &self.constants
    }

    fn base_damage(&self, blow: &Blow) -> Result<[f64; 2]> {
        let base = self.damage_or(CalculatorStep::BaseDamage, blow, steps::base_damage)?;
        self.host.answers.borrow_mut().base = Some(base);
        Ok(base)
    }

    fn base_damage_bless_curse(&self, blow: &Blow) -> Result<[f64; 2]> {
        self.damage_or(CalculatorStep::BlessCurse, blow, steps::base_damage_bless_curse)
    }

    fn base_damage_single(&self, blow: &Blow) -> Result<[f64; 2]> {
        self.damage_or(CalculatorStep::Single, blow, |_, blow| Ok(steps::base_damage_single(blow)))
    }

    fn attack(&self, blow: &Blow) -> Result<f64> {
        let attack = self.number_or(CalculatorStep::Attack, blow, steps::attack)?;
        self.host.answers.borrow_mut().attack = Some(attack);
        Ok(attack)
    }

    fn attack_ignored(&self, blow: &Blow) -> Result<f64> {
        self.number_or(CalculatorStep::AttackIgnored, blow, |layers, blow| layers.constants.attack_ignored(blow))
    }

    fn attack_from_frenzy(&self, blow: &Blow) -> Result<f64> {
        self.number_or(CalculatorStep::AttackFromFrenzy, blow, |_, _| Ok(0.0))
    }

    fn attack_from_slayer(&self, blow: &Blow) -> Result<f64> {
        self.number_or(CalculatorStep::AttackFromSlayer, blow, |_, _| Ok(0.0))
    }

    fn defense(&self, blow: &Blow) -> Result<f64> {
        let defense = self.number_or(CalculatorStep::Defense, blow, steps::defense)?;
        self.host.answers.borrow_mut().defense = Some(defense);
        Ok(defense)
    }

    fn defense_ignored(&self, blow: &Blow) -> Result<f64> {
        self.number_or(CalculatorStep::DefenseIgnored, blow, |layers, blow| layers.constants.defense_ignored(blow))
    }

    fn factors(&self, blow: &Blow, mut take: impl FnMut(f64)) -> Result<()> {
        // Taken out meanwhile, as a factor may itself ask for a whole calculation.
        let mut shares: Vec<f64> = std::mem::take(&mut self.host.answers.borrow_mut().shares);
        shares.clear();
        for factor in &self.plan.factors {
            let share = match &factor.rule {
                FactorRule::Native(factor) => self.natively(blow, |layers, blow| factor.native(layers, blow))?,
                FactorRule::Patched(method) => self.patched_share(method)?,
            };
            shares.push(share);
            take(share);
        }
        self.host.answers.borrow_mut().shares = shares;
        Ok(())
    }

    fn damage_cap(&self, blow: &Blow) -> Result<Option<f64>> {
        let cap = match self.plan.method(CalculatorStep::DamageCap) {
            Some(method) => self.patched_cap(method)?,
            None => self.natively(blow, |_, blow| Ok(steps::damage_cap(blow)))?,
        };
        self.host.answers.borrow_mut().cap = cap;
        Ok(cap)
    }

    fn casualties(&self, blow: &Blow, damage: Ends) -> Result<Ends> {
        self.host.answers.borrow_mut().damage = Some(damage);
        match self.plan.method(CalculatorStep::Casualties) {
            Some(method) => self.whole_ends(method, "kills", self.ask(method, (damage[0] as f64, damage[1] as f64))?),
            None => self.natively(blow, |_, blow| Ok(steps::casualties(blow, damage))),
        }
    }
}
