//! The `info` table that describes a blow to patches.

use std::cell::Cell;
use std::ffi::c_void;

use mlua::{Lua, Table, Value};

use super::raw::{Argument, DefaultTable, Pinned, ReadOnlyTable};
use crate::damage::{Blow, BonusType, Constants, NativeBonus, Stack};
use crate::words::Keyword;

const FLAGS: [&str; 5] = ["shooting", "luckyStrike", "unluckyStrike", "deathBlow", "doubleDamage"];
const DISTANCE: &str = "chargeDistance";
const EXPOSED: &str = "exposed";
const UNITS: [&str; 2] = ["attacker", "defender"];

/// One table serves every blow: rewriting a few fields is much cheaper than making another.
pub struct Info {
    table: ReadOnlyTable,
    units: [*const c_void; 2],
    present: [ReadOnlyTable; 2],
    /// Each key with the value that the table has now.
    flags: Vec<(Pinned, Cell<bool>)>,
    distance: Pinned,
    exposed: Pinned,
    /// In the order of [`NativeBonus`].
    known: Vec<Pinned>,
    /// The other declared types, sorted by [`by_length`].
    declared: Vec<(String, Pinned)>,
}

impl Info {
    /// `interface` holds the two units and the battle. `declared` are the bonus types that patches declared.
    pub fn new(lua: &Lua, interface: &Table, constants: Constants, declared: &[String]) -> mlua::Result<Self> {
        let table = lua.create_table_from(constants.named())?;
        FLAGS.iter().try_for_each(|flag| table.set(*flag, false))?;
        table.set(DISTANCE, 0)?;
        table.set(EXPOSED, 0)?;
        table.set("battle", interface.get::<Table>("battle")?)?;
        let side = |name: &str| -> mlua::Result<_> {
            let (unit, present) = (interface.get::<Table>(name)?, lua.create_table()?);
            table.set(name, &unit)?;
            table.set(format!("{name}Bonuses"), &present)?;
            // A blow has no position here. VCMI's patches pass these on to `isToReverse`.
            table.set(format!("{name}Hex"), 0)?;
            Ok((unit.to_pointer(), ReadOnlyTable::new(lua, &present)?))
        };
        let (attacker, defender) = (side(UNITS[0])?, side(UNITS[1])?);
        lua.set_app_data(DefaultTable(table.to_pointer()));
        let key = |name: &str| Pinned::new(lua, name);
        let mut declared =
            declared.iter().map(|name| Ok((name.clone(), key(name)?))).collect::<mlua::Result<Vec<_>>>()?;
        declared.sort_by(|one, other| by_length(&one.0).cmp(&by_length(&other.0)));
        Ok(Self {
            table: ReadOnlyTable::new(lua, &table)?,
            units: [attacker.0, defender.0],
            present: [attacker.1, defender.1],
            flags: FLAGS.into_iter().map(|name| Ok((key(name)?, Cell::new(false)))).collect::<mlua::Result<_>>()?,
            distance: key(DISTANCE)?,
            exposed: key(EXPOSED)?,
            known: NativeBonus::ALL.iter().map(|known| key(known.word())).collect::<mlua::Result<_>>()?,
            declared,
        })
    }

    pub fn pinned(&self) -> Pinned {
        self.table.pinned()
    }

    pub fn describe(&self, lua: &Lua, blow: &Blow) {
        let flags = [blow.shooting, blow.lucky, blow.unlucky, blow.death_blow, blow.double_damage];
        let changed = self.flags.iter().zip(flags).filter(|((_, held), flag)| held.replace(*flag) != *flag);
        let distance = (self.distance, Argument::Number(blow.charge_distance.into()));
        let exposed = (self.exposed, Argument::Number(blow.exposed.into()));
        self.table.write(
            lua,
            false,
            changed.map(|((key, _), flag)| (*key, Argument::Flag(flag))).chain([distance, exposed]),
        );
        for (present, stack) in self.present.iter().zip([&blow.attacker, &blow.defender]) {
            let carried = stack.bonuses.all().iter().filter_map(|bonus| self.key_of(&bonus.kind));
            present.write(lua, true, carried.map(|key| (key, Argument::Flag(true))));
        }
    }

    fn key_of(&self, kind: &BonusType) -> Option<Pinned> {
        match kind {
            BonusType::Known(known) => Some(self.known[*known as usize]),
            BonusType::Custom(name) => {
                let found = self.declared.binary_search_by(|(own, _)| by_length(own).cmp(&by_length(name)));
                found.ok().map(|index| self.declared[index].1)
            }
        }
    }

    /// What a patch's own version of `info` makes of `blow`. `None` if it lacks a unit or a number.
    pub fn read_copy(&self, copy: &Table, blow: &Blow) -> mlua::Result<Option<(Blow, Constants)>> {
        let unit = |name: &str| -> mlua::Result<Option<Stack>> {
            let address = copy.get::<Value>(name)?.to_pointer();
            let mut units = self.units.iter().zip([&blow.attacker, &blow.defender]);
            Ok(units.find(|(own, _)| **own == address).map(|(_, stack)| stack.clone()))
        };
        let (Some(attacker), Some(defender), Some(distance)) =
            (unit(UNITS[0])?, unit(UNITS[1])?, copy.get::<Option<f64>>(DISTANCE)?)
        else {
            return Ok(None);
        };
        let mut own = Blow { attacker, defender, charge_distance: distance as i32, ..blow.clone() };
        own.exposed = copy.get::<Option<u32>>(EXPOSED)?.unwrap_or(blow.exposed);
        let flags = [&mut own.shooting, &mut own.lucky, &mut own.unlucky, &mut own.death_blow, &mut own.double_damage];
        for (name, flag) in FLAGS.into_iter().zip(flags) {
            *flag = copy.get(name)?;
        }
        let mut constants = Constants::default();
        for (name, value) in constants.named_mut() {
            let Some(number) = copy.get(name)? else { return Ok(None) };
            *value = number;
        }
        Ok(Some((own, constants)))
    }
}

/// An order in which most comparisons need not read the text.
fn by_length(name: &str) -> (usize, &str) {
    (name.len(), name)
}
