//! The Rust half of what patches can call. `interface.luau` wraps it in the names that they know.

use std::rc::Rc;

use mlua::{BorrowedStr, FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value};

use super::host::{Host, stopped};
use super::layers::{CalculatorStep, Layers};
use super::raw::{Passed, Pinned};
use crate::damage::combine::combine;
use crate::damage::factor::Factor;
use crate::damage::{Blow, Bonus, BonusSource, Ends, Limit, NativeBonus, Stack, steps};
use crate::problem::Result;
use crate::words::{Keyword, quoted, suggestion};

/// Whether it is about the attacker, then a filter's `type`, `subtype`, `sourceType` and `shooting`.
type Query = (bool, Option<BorrowedStr>, Option<BorrowedStr>, Option<BorrowedStr>, Option<bool>);
type Getter = (&'static str, fn(&Stack) -> f64);

const STATS: [Getter; 7] = [
    ("getCount", |stack| stack.count.into()),
    ("getStartCount", |stack| stack.start_count.into()),
    ("getMinDamage", |stack| stack.damage[0].into()),
    ("getMaxDamage", |stack| stack.damage[1].into()),
    ("getAttack", |stack| stack.attack.max(0).into()),
    ("getDefense", |stack| stack.defense.max(0).into()),
    ("getMaxHealth", |stack| stack.health.max(1).into()),
];
/// A price that reads one of these holds only for this much health.
const WOUNDS: [Getter; 2] = [
    ("getFirstHPleft", |stack| stack.first_health.into()),
    ("getAvailableHealth", |stack| match stack.count {
        ..=0 => 0.0,
        count => f64::from(count - 1) * f64::from(stack.health.max(1)) + f64::from(stack.first_health),
    }),
];

/// The table that the two Luau files get as `host`.
pub fn lent_functions(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let flag = |read: fn(&Blow) -> bool| host.lend(lua, move |_, host, ()| Ok(read(&host.blow.borrow())));
    let lent = lua.create_table_from([
        ("caught", host.lend(lua, caught)?),
        ("declareBonus", host.lend(lua, declare_bonus)?),
        ("addDamageFactor", host.lend(lua, add_factor)?),
        ("undeclared", host.lend(lua, undeclared)?),
        ("fromBack", flag(|blow| blow.from_back)?),
        ("rangePenalty", flag(|blow| blow.shooting && blow.range_penalty)?),
        ("wallPenalty", flag(|blow| blow.shooting && blow.wall_penalty)?),
        ("creature", host.lend(lua, creature)?),
        ("value", host.lend(lua, value)?),
        ("matching", host.lend(lua, matching)?),
        ("has", host.lend(lua, has)?),
        ("bonus", host.lend(lua, bonus)?),
        ("total", host.lend(lua, total)?),
    ])?;
    let getters = lua.create_table()?;
    for (group, reads_health) in [(STATS.as_slice(), false), (&WOUNDS, true)] {
        for &(name, read) in group {
            let getter = host.lend(lua, move |_, host, attacker: bool| {
                host.read_health.set(host.read_health.get() || reads_health);
                Ok(read(stack(&host.blow.borrow(), attacker)))
            });
            getters.set(name, getter?)?;
        }
    }
    lent.set("getters", getters)?;
    lent.set("steps", native_steps(lua, host)?)?;
    lent.set("sources", lua.create_table_from(BonusSource::ALL.iter().map(|source| (source.word(), source.word())))?)?;
    lent.set("shooter", NativeBonus::Shooter.word())?;
    Ok(lent)
}

fn native_steps(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let damage = |run: fn(&Layers, &Blow) -> Result<[f64; 2]>| {
        native(lua, host, move |layers, _, blow, ()| run(layers, blow).map(<(f64, f64)>::from))
    };
    let number =
        |run: fn(&Layers, &Blow) -> Result<f64>| native(lua, host, move |layers, _, blow, ()| run(layers, blow));
    let floats = |ends: Ends| <(f64, f64)>::from(ends.map(|end| end as f64));
    let table = lua.create_table()?;
    for step in CalculatorStep::ALL {
        let function = match step {
            // Kills give away the defender's health.
            CalculatorStep::Calculate => native(lua, host, move |layers, host, blow, ()| {
                host.read_health.set(true);
                let price = steps::calculate(layers, blow)?;
                let [damage, kills, before] = [price.damage, price.kills, price.before_defense].map(floats);
                Ok((damage.0, damage.1, kills.0, kills.1, before.0, before.1))
            }),
            CalculatorStep::Casualties => native(lua, host, move |_, host, blow, (low, high): (f64, f64)| {
                host.read_health.set(true);
                Ok(floats(steps::casualties(blow, [low as i64, high as i64])))
            }),
            CalculatorStep::BaseDamage => damage(|layers, blow| steps::base_damage(layers, blow)),
            CalculatorStep::BlessCurse => damage(|layers, blow| steps::base_damage_bless_curse(layers, blow)),
            CalculatorStep::Single => damage(|_, blow| Ok(steps::base_damage_single(blow))),
            CalculatorStep::Attack => number(|layers, blow| steps::attack(layers, blow)),
            CalculatorStep::AttackIgnored => number(|_, blow| Ok(steps::attack_ignored(blow))),
            CalculatorStep::Defense => number(|layers, blow| steps::defense(layers, blow)),
            CalculatorStep::DefenseIgnored => number(|_, blow| Ok(steps::defense_ignored(blow))),
            CalculatorStep::DamageCap => number(|_, blow| Ok(steps::damage_cap(blow).unwrap_or(f64::INFINITY))),
        };
        table.set(step.word(), function?)?;
    }
    for factor in Factor::ALL {
        table.set(factor.word(), native(lua, host, |layers, _, blow, ()| factor.native(layers, blow))?)?;
    }
    Ok(table)
}

/// A native step as a method that takes `self`, `info` and then `A`.
fn native<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    host: &Rc<Host>,
    run: impl Fn(&Layers, &Host, &Blow, A) -> Result<R> + 'static,
) -> mlua::Result<Function> {
    host.lend(lua, move |lua, host, (_, info, rest): (bool, Passed, A)| {
        let misused = || host.refuse(lua, "a step needs self and then info, as in Base.getAttack(self, info)");
        let top = host.top.get().ok_or_else(misused)?;
        let (layers, blow) = (Layers::new(lua, host, top), host.blow.borrow());
        let run = |layers: &Layers, blow: &Blow| host.meter.nested(|| run(layers, host, blow, rest));
        let result = match info {
            Passed::Usual => run(&layers, &blow),
            Passed::Other(Value::Table(info)) => {
                let (blow, constants) = top.info.read_copy(&info, &blow)?.ok_or_else(misused)?;
                Pinned::during(lua, info, |info| run(&layers.with_info(info, constants), &blow))?
            }
            Passed::Other(_) => return Err(misused()),
        };
        result.ok_or_else(stopped)?.map_err(|error| host.abort(error))
    })
}

fn caught(lua: &Lua, host: &Host, thrown: Value) -> mlua::Result<Value> {
    host.note_caught(lua, &thrown);
    Ok(thrown)
}

/// The name that `Script:method(name)` was given.
fn announced_name(lua: &Lua, host: &Host, method: &str, name: &Value) -> mlua::Result<String> {
    match name {
        _ if host.top.get().is_some() => {
            Err(host.refuse(lua, &format!("{method} belongs outside the patch's functions")))
        }
        Value::String(name) => Ok(name.to_string_lossy()),
        _ => Err(host.refuse(lua, &format!("{method} takes a name in quotes, as in Script:{method}(\"…\")"))),
    }
}

fn declare_bonus(lua: &Lua, host: &Host, (_, name): (Value, Value)) -> mlua::Result<()> {
    let name = announced_name(lua, host, "declareBonus", &name)?;
    host.meter.charge(name.len());
    host.announced.borrow_mut().bonuses.push(name);
    Ok(())
}

fn add_factor(lua: &Lua, host: &Host, (_, name): (Value, Value)) -> mlua::Result<()> {
    let name = announced_name(lua, host, "addDamageFactor", &name)?;
    host.meter.charge(name.len());
    host.announced.borrow_mut().factors.push((name, host.place(lua)));
    Ok(())
}

fn undeclared(lua: &Lua, host: &Host, (name, declared): (Value, Table)) -> mlua::Result<()> {
    let Value::String(name) = name else {
        return Err(host.refuse(lua, &format!("it asks about a {}, where a bonus type belongs", name.type_name())));
    };
    let mut known =
        declared.pairs().map(|entry| entry.map(|(name, _): (String, bool)| name)).collect::<mlua::Result<Vec<_>>>()?;
    known.sort();
    let name = name.to_string_lossy();
    let hint = suggestion(&name, known.iter().map(String::as_str));
    let name = quoted(&name);
    Err(host.refuse(lua, &format!("the bonus type {name} is undeclared: it needs Script:declareBonus({name}){hint}")))
}

fn stack(blow: &Blow, attacker: bool) -> &Stack {
    if attacker { &blow.attacker } else { &blow.defender }
}

fn creature(lua: &Lua, host: &Host, attacker: bool) -> mlua::Result<mlua::LuaString> {
    lua.create_string(stack(&host.blow.borrow(), attacker).creature.as_deref().unwrap_or_default())
}

/// Gives `answer` the unit's bonuses and the filter's test.
fn search<R>(host: &Host, query: Query, answer: impl FnOnce(&[Bonus], &dyn Fn(&Bonus) -> bool) -> R) -> R {
    let (attacker, kind, subtype, source, shooting) = query;
    let blow = host.blow.borrow();
    let bonuses = stack(&blow, attacker).bonuses.all();
    host.meter.charge(bonuses.len());
    answer(bonuses, &|bonus| {
        kind.as_deref().is_none_or(|kind| bonus.kind.name() == kind)
            && subtype.as_deref().is_none_or(|subtype| bonus.has_subtype(subtype))
            && source.as_deref().is_none_or(|source| bonus.source.word() == source)
            && shooting.is_none_or(|shooting| bonus.counts_for(shooting))
    })
}

fn value(_: &Lua, host: &Host, query: Query) -> mlua::Result<i32> {
    Ok(search(host, query, |bonuses, matches| combine(bonuses.iter().filter(|bonus| matches(bonus)))))
}

fn has(_: &Lua, host: &Host, query: Query) -> mlua::Result<bool> {
    Ok(search(host, query, |bonuses, matches| bonuses.iter().any(matches)))
}

/// Lua knows a bonus by its index among those of its unit.
fn matching(_: &Lua, host: &Host, query: Query) -> mlua::Result<Vec<usize>> {
    Ok(search(host, query, |bonuses, matches| (0..bonuses.len()).filter(|&index| matches(&bonuses[index])).collect()))
}

fn total(_: &Lua, host: &Host, (attacker, indices): (bool, Vec<usize>)) -> mlua::Result<i32> {
    host.meter.charge(indices.len());
    let blow = host.blow.borrow();
    Ok(combine(indices.iter().filter_map(|&index| stack(&blow, attacker).bonuses.all().get(index))))
}

fn bonus(lua: &Lua, host: &Host, (attacker, index): (bool, usize)) -> mlua::Result<mlua::MultiValue> {
    let blow = host.blow.borrow();
    let Some(bonus) = stack(&blow, attacker).bonuses.all().get(index) else { return ().into_lua_multi(lua) };
    let subtype =
        bonus.subtype.as_deref().or_else(|| bonus.has_subtype(Bonus::ALL_DAMAGE).then_some(Bonus::ALL_DAMAGE));
    let (source, limit) = (bonus.source.word(), bonus.limit.map(Limit::word));
    (bonus.kind.name(), subtype, bonus.value, bonus.value_type.word(), source, limit, bonus.mastery.unwrap_or(0))
        .into_lua_multi(lua)
}
