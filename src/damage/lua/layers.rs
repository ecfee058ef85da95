//! The calculator with patches on top: a step that one overrides is called in Lua, and the rest stay native.

use mlua::Lua;

use super::fault::Place;
use super::host::Host;
use super::info::Info;
use super::raw::{Argument, LuaType, Pinned, Reply};
use crate::damage::factor::Factor;
use crate::damage::steps::{self, Steps};
use crate::damage::{Blow, Constants, Ends, Price};
use crate::problem::{Error, Result};
use crate::words::{Keyword, keywords};

keywords! {
    /// The steps that are not factors.
    pub enum CalculatorStep {
        Calculate = "calculate",
        BaseDamage = "getBaseDamage",
        BlessCurse = "getBaseDamageBlessCurse",
        Single = "getBaseDamageSingle",
        Attack = "getAttack",
        AttackIgnored = "getAttackIgnored",
        Defense = "getDefense",
        DefenseIgnored = "getDefenseIgnored",
        DamageCap = "getDamageCap",
        Casualties = "getCasualties",
    }
}

/// A method that a patch wrote.
pub struct PatchMethod {
    pub name: String,
    pub function: Pinned,
    pub place: Place,
}

/// Factors that one call into Lua works out together, as entering Lua costs more than most of them do.
pub struct Group {
    /// Placed at the first member.
    pub all: PatchMethod,
    /// Each with its index among the shares.
    pub members: Vec<(usize, PatchMethod)>,
}

impl Group {
    /// As `together` in `interface.luau` has it.
    pub const LARGEST: usize = 6;
}

/// What the whole stack of patches comes to.
pub struct PatchStack {
    /// What methods get as `self`.
    pub script: Pinned,
    pub on_error: Pinned,
    pub info: Info,
    /// In the order of [`CalculatorStep`].
    pub steps: Vec<Option<PatchMethod>>,
    /// In the order of [`Factor`].
    pub overridden: Vec<bool>,
    pub added: Vec<String>,
    pub groups: Vec<Group>,
}

impl PatchStack {
    pub fn calculating_patch(&self) -> Option<usize> {
        self.steps[CalculatorStep::Calculate as usize].as_ref().map(|method| method.place.patch)
    }

    pub fn added_factors(&self) -> impl Iterator<Item = &str> {
        self.added.iter().map(String::as_str)
    }
}

pub struct Layers<'a> {
    lua: &'a Lua,
    host: &'a Host,
    top: &'a PatchStack,
    info: Pinned,
    constants: Constants,
}

impl<'a> Layers<'a> {
    pub fn new(lua: &'a Lua, host: &'a Host, top: &'a PatchStack) -> Self {
        Self { lua, host, top, info: top.info.pinned(), constants: host.constants }
    }

    /// For the steps below a patch that passed on its own version of `info`.
    pub fn with_info(self, info: Pinned, constants: Constants) -> Self {
        Self { info, constants, ..self }
    }

    pub fn calculate(&self, blow: &Blow) -> Result<Price> {
        let Some(method) = self.method(CalculatorStep::Calculate) else { return steps::calculate(self, blow) };
        let replies: [Reply; 6] = self.call(method, self.arguments())?;
        let range = |index: usize, name: &str| {
            let pair = [replies[2 * index], replies[2 * index + 1]];
            self.whole_ends(method, name, pair).map_err(|error| match pair {
                [Ok(_), Ok(_)] => error,
                _ => self
                    .blame(method, &format!("must give a table that has {name} = {{min = a number, max = a number}}")),
            })
        };
        Ok(Price {
            damage: range(0, "damage")?,
            kills: range(1, "kills")?,
            before_defense: range(2, "damageBeforeDefense")?,
        })
    }

    fn method(&self, step: CalculatorStep) -> Option<&'a PatchMethod> {
        self.top.steps[step as usize].as_ref()
    }

    fn arguments(&self) -> [Argument; 2] {
        [self.top.script, self.info].map(Argument::Pinned)
    }

    #[inline]
    fn call<const A: usize, const R: usize>(
        &self,
        method: &PatchMethod,
        arguments: [Argument; A],
    ) -> Result<[Reply; R]> {
        self.host.suspect.set(method.place);
        method.function.call(self.lua, self.top.on_error, arguments).ok_or_else(|| self.host.failure())
    }

    #[cold]
    fn blame(&self, method: &PatchMethod, cause: &str) -> Error {
        self.host.sources.error(method.place, &format!("{} {cause}", method.name))
    }

    #[inline]
    fn finite(&self, method: &PatchMethod, reply: Reply) -> Result<f64> {
        match reply {
            Ok(number) if number.is_finite() => Ok(number),
            _ => Err(self.not_finite(method, reply)),
        }
    }

    #[cold]
    fn not_finite(&self, method: &PatchMethod, reply: Reply) -> Error {
        let found = match reply {
            Ok(number) if number.is_nan() => "NaN".to_owned(),
            Ok(_) => "infinity".to_owned(),
            Err(LuaType::NIL) => "nothing".to_owned(),
            Err(other) => format!("a {}", other.name(self.lua)),
        };
        self.blame(method, &format!("gave {found}, where a finite number belongs"))
    }

    fn number(&self, method: &PatchMethod) -> Result<f64> {
        let [reply] = self.call(method, self.arguments())?;
        self.finite(method, reply)
    }

    fn ends(&self, method: &PatchMethod, what: &str, [low, high]: [Reply; 2]) -> Result<[f64; 2]> {
        if low.is_ok_and(f64::is_finite) && high == Err(LuaType::NIL) {
            return Err(self.blame(method, "gave one number, where two belong: the minimum and the maximum"));
        }
        match [self.finite(method, low)?, self.finite(method, high)?] {
            [low, high] if low > high => {
                Err(self.blame(method, &format!("gave minimum {what} {low}, which is above maximum {what} {high}")))
            }
            ends => Ok(ends),
        }
    }

    fn whole_ends(&self, method: &PatchMethod, what: &str, replies: [Reply; 2]) -> Result<Ends> {
        match self.ends(method, what, replies)? {
            [low, _] if low < 0.0 => Err(self.blame(method, &format!("gave {what} {low}, which is below 0"))),
            ends => Ok(ends.map(|end| end as i64)),
        }
    }

    #[inline]
    fn number_or(&self, method: Option<&PatchMethod>, native: impl FnOnce() -> Result<f64>) -> Result<f64> {
        method.map_or_else(native, |method| self.number(method))
    }

    #[inline]
    fn damage_or(&self, step: CalculatorStep, native: impl FnOnce() -> Result<[f64; 2]>) -> Result<[f64; 2]> {
        self.method(step)
            .map_or_else(native, |method| self.ends(method, "damage", self.call(method, self.arguments())?))
    }

    fn patched_cap(&self, method: &PatchMethod) -> Result<Option<f64>> {
        match self.call(method, self.arguments())? {
            [Err(LuaType::NIL) | Ok(f64::INFINITY)] => Ok(None),
            [reply] => match self.finite(method, reply)? {
                cap if cap < 0.0 => Err(self.blame(method, &format!("gave {cap}, which is below 0"))),
                cap => Ok(Some(cap.floor())),
            },
        }
    }
}

/// Each step notes its answer in the host's working, from which a breakdown is made.
impl Steps for Layers<'_> {
    fn constants(&self) -> &Constants {
        &self.constants
    }

    fn base_damage(&self, blow: &Blow) -> Result<[f64; 2]> {
        let base = self.damage_or(CalculatorStep::BaseDamage, || steps::base_damage(self, blow))?;
        self.host.working.borrow_mut().base = Some(base);
        Ok(base)
    }

    fn base_damage_bless_curse(&self, blow: &Blow) -> Result<[f64; 2]> {
        self.damage_or(CalculatorStep::BlessCurse, || steps::base_damage_bless_curse(self, blow))
    }

    fn base_damage_single(&self, blow: &Blow) -> Result<[f64; 2]> {
        self.damage_or(CalculatorStep::Single, || Ok(steps::base_damage_single(blow)))
    }

    fn attack(&self, blow: &Blow) -> Result<f64> {
        let attack = self.number_or(self.method(CalculatorStep::Attack), || steps::attack(self, blow))?;
        self.host.working.borrow_mut().attack = Some(attack);
        Ok(attack)
    }

    fn attack_ignored(&self, blow: &Blow) -> Result<f64> {
        self.number_or(self.method(CalculatorStep::AttackIgnored), || Ok(steps::attack_ignored(blow)))
    }

    fn defense(&self, blow: &Blow) -> Result<f64> {
        let defense = self.number_or(self.method(CalculatorStep::Defense), || steps::defense(self, blow))?;
        self.host.working.borrow_mut().defense = Some(defense);
        Ok(defense)
    }

    fn defense_ignored(&self, blow: &Blow) -> Result<f64> {
        self.number_or(self.method(CalculatorStep::DefenseIgnored), || Ok(steps::defense_ignored(blow)))
    }

    fn factors(&self, blow: &Blow, mut take: impl FnMut(f64)) -> Result<()> {
        // Taken out meanwhile, as a factor may itself ask for a whole calculation.
        let mut shares = std::mem::take(&mut self.host.working.borrow_mut().shares);
        shares.clear();
        shares.resize(Factor::ALL.len() + self.top.added.len(), 0.0);
        Factor::try_each(
            #[inline(always)]
            |factor| {
                if !self.top.overridden[factor as usize] {
                    shares[factor as usize] = factor.native(self, blow)?;
                }
                Ok(())
            },
        )?;
        for group in &self.top.groups {
            let replies: [Reply; Group::LARGEST] = self.call(&group.all, self.arguments())?;
            for ((index, method), reply) in group.members.iter().zip(replies) {
                shares[*index] = self.finite(method, reply)?;
            }
        }
        shares.iter().for_each(|&share| take(share));
        self.host.working.borrow_mut().shares = shares;
        Ok(())
    }

    fn damage_cap(&self, blow: &Blow) -> Result<Option<f64>> {
        let cap = self
            .method(CalculatorStep::DamageCap)
            .map_or(Ok(steps::damage_cap(blow)), |method| self.patched_cap(method))?;
        self.host.working.borrow_mut().cap = cap;
        Ok(cap)
    }

    fn casualties(&self, blow: &Blow, damage: Ends) -> Result<Ends> {
        self.host.working.borrow_mut().damage = Some(damage);
        let Some(method) = self.method(CalculatorStep::Casualties) else { return Ok(steps::casualties(blow, damage)) };
        let ([script, info], [low, high]) = (self.arguments(), damage.map(|end| Argument::Number(end as f64)));
        self.whole_ends(method, "kills", self.call(method, [script, info, low, high])?)
    }
}

/// Every name that a patch can override.
pub fn step_names<'a>() -> impl Iterator<Item = &'a str> {
    CalculatorStep::ALL.iter().map(|step| step.word()).chain(Factor::ALL.iter().map(|factor| factor.word()))
}
