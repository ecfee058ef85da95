//! The native steps as the methods of the lowest `Base`.

use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value};

use super::host::{Host, stopped};
use super::layers::Layers;
use super::step::{CalculatorStep, native_factor};
use crate::damage::factor::Factor;
use crate::damage::{Blow, Ends, steps};
use crate::problem::Result;
use crate::words::Keyword;

/// About what a call from Lua to a native step costs.
const WORK_OF_A_STEP: usize = 100;

pub fn native_steps(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    for &step in CalculatorStep::ALL {
        table.set(step.word(), native_step(lua, host, step)?)?;
    }
    for factor in Factor::ALL {
        table.set(factor.word(), as_method(lua, host, |layers, blow, ()| factor.native(layers, blow))?)?;
    }
    Ok(table)
}

fn native_step(lua: &Lua, host: &Rc<Host>, step: CalculatorStep) -> mlua::Result<Function> {
    let damage = |rule: fn(&Layers, &Blow) -> Result<[f64; 2]>| {
        as_method(lua, host, move |layers, blow, ()| rule(layers, blow).map(<(f64, f64)>::from))
    };
    let number =
        |rule: fn(&Layers, &Blow) -> Result<f64>| as_method(lua, host, move |layers, blow, ()| rule(layers, blow));
    match step {
        CalculatorStep::Calculate => as_method(lua, host, |layers, blow, ()| {
            // Kills give away the defender's health.
            layers.host.read_health.set(true);
            let price = steps::calculate(layers, blow)?;
            let [damage, kills, before] = [price.damage, price.kills, price.before_defense].map(as_numbers);
            Ok((damage.0, damage.1, kills.0, kills.1, before.0, before.1))
        }),
        CalculatorStep::BaseDamage => damage(|layers, blow| steps::base_damage(layers, blow)),
        CalculatorStep::BlessCurse => damage(|layers, blow| steps::base_damage_bless_curse(layers, blow)),
        CalculatorStep::Single => damage(|_, blow| Ok(steps::base_damage_single(blow))),
        CalculatorStep::Attack => number(|layers, blow| steps::attack(layers, blow)),
        CalculatorStep::AttackIgnored => {
            as_method(lua, host, |_, blow, attack: f64| Ok(steps::attack_ignored(blow, attack)))
        }
        CalculatorStep::AttackFromFrenzy | CalculatorStep::AttackFromSlayer => number(|_, _| Ok(0.0)),
        CalculatorStep::Defense => number(|layers, blow| steps::defense(layers, blow)),
        CalculatorStep::DefenseIgnored => as_method(lua, host, |layers, blow, (by_attacker, defense): (bool, f64)| {
            // A patch's own `info` may have swapped the units, and Lua names the reducer as the real blow has it.
            let real = layers.host.blow.borrow();
            let reducer = if by_attacker { &real.attacker } else { &real.defender };
            Ok(steps::defense_ignored(reducer, blow.shooting, defense))
        }),
        CalculatorStep::Factors => host.lend(lua, factor_names),
        CalculatorStep::DamageCap => number(|_, blow| Ok(steps::damage_cap(blow).unwrap_or(f64::INFINITY))),
        CalculatorStep::Casualties => as_method(lua, host, |layers, blow, (low, high): (f64, f64)| {
            layers.host.read_health.set(true);
            Ok(as_numbers(steps::casualties(blow, [low as i64, high as i64])))
        }),
    }
}

fn as_numbers([low, high]: Ends) -> (f64, f64) {
    (low as f64, high as f64)
}

/// The native factors, and then those that patches have added so far. The list is the caller's to change.
fn factor_names(lua: &Lua, host: &Host, (): ()) -> mlua::Result<Table> {
    let announced = host.announced.borrow();
    host.meter.charge_turns(Factor::ALL.len() + announced.factors.len());
    let added = announced.factors.iter().map(|(name, _)| name.as_str()).filter(|name| native_factor(name).is_none());
    lua.create_sequence_from(Factor::ALL.iter().map(|factor| factor.word()).chain(added))
}

/// Makes `rule` a method that takes `self`, `info` and then `A`.
fn as_method<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    host: &Rc<Host>,
    rule: impl Fn(&Layers, &Blow, A) -> Result<R> + 'static,
) -> mlua::Result<Function> {
    host.lend(lua, move |lua, host, (_, info, more): (bool, Value, A)| {
        let misused = || host.refuse(lua, "a step needs self and then info, as in Base.getAttack(self, info)");
        let (Some(plan), Value::Table(info)) = (host.plan.get(), &info) else { return Err(misused()) };
        let real = host.blow.borrow();
        let copy =
            if *info == plan.info.table { None } else { Some(plan.info.read_copy(info, &real)?.ok_or_else(misused)?) };
        let (blow, constants) = match &copy {
            Some((blow, constants)) => (blow, *constants),
            None => (&*real, host.constants),
        };
        let bonuses = blow.attacker.bonuses.all().len() + blow.defender.bonuses.all().len();
        host.meter.charge_work(WORK_OF_A_STEP + 4 * bonuses + plan.factors.len());
        let layers = Layers { host, plan, info, constants, batch_replies: None };
        let answer = host.meter.nested(|| rule(&layers, blow, more)).ok_or_else(stopped)?;
        answer.map_err(|error| host.abort(error))
    })
}
