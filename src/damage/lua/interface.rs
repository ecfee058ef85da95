//! The Rust half of what patches can call. The two Luau files wrap it in the names that they know.

use std::rc::Rc;

use mlua::{BorrowedStr, Function, IntoLuaMulti, Lua, MultiValue, Table, Value};

use super::getters::{GETTERS, UnitReading};
use super::host::Host;
use super::lint::Slip;
use super::native::native_steps;
use super::reference::{MissedField, ReferenceTopic, names_in};
use crate::damage::combine::combine;
use crate::damage::{Blow, Bonus, BonusSource, Limit, NativeBonus, Stack, ValueType};
use crate::words::{Keyword, clipped, quoted, suggestion};

/// Whether it is about the attacker, then a filter's `type`, `subtype`, `sourceType` and `shooting`.
type BonusQuery = (bool, Option<BorrowedStr>, Option<BorrowedStr>, Option<BorrowedStr>, Option<bool>);

/// Finding the line that asked for a missing field costs about this much.
const WORK_OF_A_MISS: usize = 500;

/// The table that the two Luau files get as `host`.
pub fn lent_functions(lua: &Lua, host: &Rc<Host>) -> mlua::Result<Table> {
    let flag = |read: fn(&Blow) -> bool| host.lend(lua, move |_, host, ()| Ok(read(&host.blow.borrow())));
    let lent = lua.create_table_from([
        ("metatable", lua.create_function(|_, table: Table| Ok(table.metatable()))?),
        ("caught", host.lend(lua, caught)?),
        ("chargeCall", host.lend(lua, charge_call)?),
        ("missed", host.lend(lua, missed)?),
        ("declareBonus", host.lend(lua, declare_bonus)?),
        ("addDamageFactor", host.lend(lua, add_factor)?),
        ("bonusTypes", host.lend(lua, bonus_types)?),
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
    let names = lua.create_table()?;
    for &topic in ReferenceTopic::ALL {
        names.set(topic.word(), lua.create_sequence_from(names_in(topic))?)?;
    }
    lent.set("names", names)?;
    lent.set("steps", native_steps(lua, host)?)?;
    lent.set("attackerGetters", getters(lua, host, true)?)?;
    lent.set("defenderGetters", getters(lua, host, false)?)?;
    lent.set("constants", lua.create_table_from(host.constants.named())?)?;
    lent.set("piercing", NativeBonus::EnemyDefenceReduction.word())?;
    lent.set("sources", lua.create_table_from(BonusSource::ALL.iter().map(|source| (source.word(), source.word())))?)?;
    let value_types = ValueType::ALL.iter().map(|&value_type| (name_in_enum(value_type), value_type.word()));
    lent.set("valueTypes", lua.create_table_from(value_types)?)?;
    let limits = [("onlyMeleeFight", Limit::Melee.word()), ("onlyDistanceFight", Limit::Ranged.word())];
    lent.set("limits", lua.create_table_from(limits)?)?;
    Ok(lent)
}

fn name_in_enum(value_type: ValueType) -> &'static str {
    match value_type {
        ValueType::Additive => "additiveValue",
        ValueType::BaseNumber => "baseNumber",
        ValueType::PercentToAll => "percentToAll",
        ValueType::PercentToBase => "percentToBase",
        ValueType::PercentToSource => "percentToSource",
        ValueType::PercentToTargetType => "percentToTargetType",
        ValueType::IndependentMax => "independentMax",
        ValueType::IndependentMin => "independentMin",
    }
}

fn getters(lua: &Lua, host: &Rc<Host>, of_attacker: bool) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    for getter in GETTERS {
        let function: Function = host.lend(lua, move |_, host, ()| {
            let blow = host.blow.borrow();
            let stack = stack(&blow, of_attacker);
            Ok(match getter.reading {
                UnitReading::Number(read) => Value::Number(read(stack)),
                UnitReading::HealthLeft(read) => {
                    host.read_health.set(true);
                    Value::Number(read(stack))
                }
                UnitReading::Flag(read) => {
                    host.meter.charge_work(stack.bonuses.all().len());
                    Value::Boolean(read(stack))
                }
            })
        })?;
        table.set(getter.name, function)?;
    }
    Ok(table)
}

fn caught(lua: &Lua, host: &Host, thrown: Value) -> mlua::Result<Value> {
    host.note_caught(lua, &thrown);
    Ok(thrown)
}

/// With no figure, the call passes over every slot of a table.
fn charge_call(_: &Lua, host: &Host, (own_turns, work): (usize, Option<f64>)) -> mlua::Result<()> {
    let work = work.map_or_else(|| host.meter.work_of_largest_table(), |work| work as usize);
    host.meter.charge_call(work, own_turns);
    Ok(())
}

/// A patch has read a field that `topic` lacks, and will get nil.
fn missed(lua: &Lua, host: &Host, (topic, name): (BorrowedStr, Value)) -> mlua::Result<()> {
    host.meter.charge_work(WORK_OF_A_MISS);
    let (Some(topic), Value::String(name)) = (ReferenceTopic::from_word(&topic), name) else { return Ok(()) };
    let name = clipped(&name.to_string_lossy(), 60);
    if !names_in(topic).any(|known| known == name) {
        let field = MissedField { topic, name };
        host.warnings.note(host.running_line(lua), Slip::Missed(field.clone()));
        host.last_miss.replace(Some(field));
    }
    Ok(())
}

/// The name that `Script:method(name)` was given.
fn announced_name(lua: &Lua, host: &Host, method: &str, name: &Value) -> mlua::Result<String> {
    if !host.is_loading.get() {
        return Err(host.refuse(lua, &format!("{method} belongs outside the patch's functions")));
    }
    let Value::String(name) = name else {
        return Err(host.refuse(lua, &format!("{method} takes a name in quotes, as in Script:{method}(\"…\")")));
    };
    let name = name.to_string_lossy();
    host.meter.charge_turns(name.len());
    Ok(name)
}

fn declare_bonus(lua: &Lua, host: &Host, (_, name): (Value, Value)) -> mlua::Result<()> {
    let name = announced_name(lua, host, "declareBonus", &name)?;
    host.announced.borrow_mut().bonuses.push(name);
    Ok(())
}

fn add_factor(lua: &Lua, host: &Host, (_, name): (Value, Value)) -> mlua::Result<()> {
    let name = announced_name(lua, host, "addDamageFactor", &name)?;
    host.announced.borrow_mut().factors.push((name, host.running_line(lua)));
    Ok(())
}

fn bonus_types(lua: &Lua, host: &Host, (): ()) -> mlua::Result<Table> {
    let announced = host.announced.borrow();
    let types = announced.bonus_types();
    host.meter.charge_turns(types.len() + announced.bonuses.len());
    lua.create_sequence_from(types)
}

fn undeclared(lua: &Lua, host: &Host, name: Value) -> mlua::Result<()> {
    let Value::String(name) = name else {
        return Err(host.refuse(lua, &format!("it asks about a {}, where a bonus type belongs", name.type_name())));
    };
    let name = name.to_string_lossy();
    let hint = suggestion(&name, host.announced.borrow().bonus_types());
    let name = quoted(&name);
    Err(host.refuse(lua, &format!("the bonus type {name} is undeclared: it needs Script:declareBonus({name}){hint}")))
}

fn stack(blow: &Blow, of_attacker: bool) -> &Stack {
    if of_attacker { &blow.attacker } else { &blow.defender }
}

fn creature(lua: &Lua, host: &Host, of_attacker: bool) -> mlua::Result<mlua::LuaString> {
    lua.create_string(stack(&host.blow.borrow(), of_attacker).creature.as_deref().unwrap_or_default())
}

/// Gives `answer` the unit's bonuses and the filter's test.
fn search<R>(host: &Host, query: BonusQuery, answer: impl FnOnce(&[Bonus], &dyn Fn(&Bonus) -> bool) -> R) -> R {
    let (of_attacker, kind, subtype, source, shooting) = query;
    let blow = host.blow.borrow();
    let bonuses = stack(&blow, of_attacker).bonuses.all();
    host.meter.charge_turns(bonuses.len());
    answer(bonuses, &|bonus| {
        kind.as_deref().is_none_or(|kind| bonus.kind.name() == kind)
            && subtype.as_deref().is_none_or(|subtype| bonus.has_subtype(subtype))
            && source.as_deref().is_none_or(|source| bonus.source.word() == source)
            && shooting.is_none_or(|shooting| bonus.counts_for(shooting))
    })
}

fn value(_: &Lua, host: &Host, query: BonusQuery) -> mlua::Result<i32> {
    Ok(search(host, query, |bonuses, matches| combine(bonuses.iter().filter(|bonus| matches(bonus)))))
}

fn has(_: &Lua, host: &Host, query: BonusQuery) -> mlua::Result<bool> {
    Ok(search(host, query, |bonuses, matches| bonuses.iter().any(matches)))
}

/// Lua knows a bonus by its index among those of its unit.
fn matching(_: &Lua, host: &Host, query: BonusQuery) -> mlua::Result<Vec<usize>> {
    Ok(search(host, query, |bonuses, matches| (0..bonuses.len()).filter(|&index| matches(&bonuses[index])).collect()))
}

fn total(_: &Lua, host: &Host, (of_attacker, indices): (bool, Vec<usize>)) -> mlua::Result<i32> {
    host.meter.charge_turns(indices.len());
    let blow = host.blow.borrow();
    let bonuses = stack(&blow, of_attacker).bonuses.all();
    Ok(combine(indices.iter().filter_map(|&index| bonuses.get(index))))
}

/// The fields of a bonus, in the order that `interface.luau` reads them.
fn bonus(lua: &Lua, host: &Host, (of_attacker, index): (bool, usize)) -> mlua::Result<MultiValue> {
    let blow = host.blow.borrow();
    let Some(bonus) = stack(&blow, of_attacker).bonuses.all().get(index) else { return ().into_lua_multi(lua) };
    let subtype = if bonus.has_subtype(Bonus::ALL_DAMAGE) { Some(Bonus::ALL_DAMAGE) } else { bonus.subtype.as_deref() };
    let limit = bonus.limit.map(Limit::word);
    let mastery = bonus.mastery.unwrap_or(0);
    (bonus.kind.name(), subtype, bonus.value, bonus.value_type.word(), bonus.source.word(), limit, mastery)
        .into_lua_multi(lua)
}
