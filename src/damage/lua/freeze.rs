//! Keeps anything that one blow stores from reaching the next.

use std::collections::HashSet;
use std::ffi::c_void;

use mlua::{Lua, Table, Value};

use super::fault::{NOTHING_IS_KEPT, Place, Sources};
use super::raw::Upvalue;
use crate::problem::Result;
use crate::words::quoted;

struct Watched {
    upvalue: Upvalue,
    /// Empty for the hidden state of one of Lua's own iterators.
    name: String,
    function: Place,
}

pub struct Freezer {
    seen: HashSet<*const c_void>,
    /// Holds all that was seen, so that no address is used again and no weak table loses an entry.
    kept: Table,
    watched: Vec<Watched>,
}

impl Freezer {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        Ok(Self { seen: HashSet::new(), kept: lua.create_table()?, watched: Vec::new() })
    }

    /// Makes every table that `root` can reach read-only. Lua cannot do that for a variable, so those that the
    /// functions of `owner` share are watched instead. The sandbox's own code has no owner.
    pub fn freeze(&mut self, lua: &Lua, root: &Table, owner: Option<Place>) -> mlua::Result<()> {
        let mut waiting =
            Vec::from_iter(self.seen.insert(root.to_pointer()).then(|| (Value::Table(root.clone()), owner)));
        while let Some((value, owner)) = waiting.pop() {
            let mut reach = |value: Value, owner| {
                if (value.is_table() || value.is_function()) && self.seen.insert(value.to_pointer()) {
                    waiting.push((value, owner));
                }
            };
            match &value {
                Value::Table(table) => {
                    table.set_readonly(true);
                    reach(table.metatable().map_or(Value::Nil, Value::Table), owner);
                    table.for_each(|key, value| {
                        reach(key, owner);
                        reach(value, owner);
                        Ok(())
                    })?;
                }
                Value::Function(function) => {
                    let owner = Place::of(function).or(owner);
                    for (upvalue, name, value) in Upvalue::all_of(lua, function)? {
                        self.watched.extend(owner.map(|function| Watched { upvalue, name, function }));
                        reach(value, owner);
                    }
                }
                _ => {}
            }
            self.kept.raw_push(value)?;
        }
        Ok(())
    }

    pub fn watched(&self) -> usize {
        self.watched.len()
    }

    /// Puts back every watched variable, and fails if one had been changed.
    pub fn restore(&self, lua: &Lua, sources: &Sources) -> Result<()> {
        let mut first = None;
        for watched in &self.watched {
            if watched.upvalue.restore(lua) {
                first.get_or_insert(watched);
            }
        }
        let Some(Watched { name, function, .. }) = first else { return Ok(()) };
        let what = if name.is_empty() { "an iterator".to_owned() } else { format!("the variable {}", quoted(name)) };
        let cause = format!("it changes {what}, which was made while loading; {NOTHING_IS_KEPT}");
        Err(sources.error(sources.assignment(*function, name), &cause))
    }
}
