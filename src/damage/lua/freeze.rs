//! Keeps anything that one blow stores from reaching the next.

use std::collections::HashSet;
use std::ffi::c_void;

use mlua::{Lua, Table, Value};

use super::fault::{NOTHING_IS_KEPT, of_lua_itself};
use super::raw::{SavedUpvalues, upvalues};
use super::sources::{PatchLine, Sources};
use crate::problem::Result;
use crate::words::quoted;

struct WatchedVariable {
    /// Empty for the hidden state of one of Lua's own iterators.
    name: String,
    function: PatchLine,
}

pub struct Freezer {
    seen: HashSet<*const c_void>,
    /// Holds all that was seen, so that no address is used again and no weak table loses an entry.
    kept: Table,
    watched: Vec<WatchedVariable>,
    /// In the order of `watched`.
    saved: SavedUpvalues,
}

impl Freezer {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        Ok(Self {
            seen: HashSet::new(),
            kept: lua.create_table()?,
            watched: Vec::new(),
            saved: SavedUpvalues::new(lua)?,
        })
    }

    /// Makes every table that `root` can reach read-only. Lua cannot do that for a variable, so those that the
    /// functions of `owner` share are watched instead. The sandbox's own code has no owner.
    pub fn freeze(&mut self, lua: &Lua, root: Value, owner: Option<PatchLine>) -> mlua::Result<()> {
        let mut waiting: Vec<(Value, Option<PatchLine>)> = vec![(root, owner)];
        while let Some((value, owner)) = waiting.pop() {
            let holds_others = value.is_table() || value.is_function();
            if !holds_others || !self.seen.insert(value.to_pointer()) {
                continue;
            }
            let mut reach = |value: Value, owner: Option<PatchLine>| {
                if (value.is_table() || value.is_function()) && !self.seen.contains(&value.to_pointer()) {
                    waiting.push((value, owner));
                }
            };
            match &value {
                Value::Table(table) => {
                    table.set_readonly(true);
                    reach(table.metatable().map_or(Value::Nil, Value::Table), owner);
                    table.for_each(|key: Value, value: Value| {
                        reach(key, owner);
                        reach(value, owner);
                        Ok(())
                    })?;
                }
                Value::Function(function) => {
                    let owner = PatchLine::of(function).or(owner);
                    for (index, (name, value)) in upvalues(lua, function)?.into_iter().enumerate() {
                        if let Some(owner) = owner {
                            self.saved.add(function, index, &value)?;
                            self.watched.push(WatchedVariable { name, function: owner });
                        }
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
        let Some(changed) = self.saved.restore(lua).map_err(of_lua_itself)? else { return Ok(()) };
        let WatchedVariable { name, function } = &self.watched[changed];
        let what = if name.is_empty() { "an iterator".to_owned() } else { format!("the variable {}", quoted(name)) };
        let cause = format!("it changes {what}, which was made while loading; {NOTHING_IS_KEPT}");
        Err(sources.error(sources.assignment(*function, name), &cause))
    }
}
