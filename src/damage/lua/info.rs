//! The `info` table that describes a blow to patches.

use mlua::{Table, Value, Variadic};
use rustc_hash::FxHashMap;

use crate::damage::{Blow, BonusType, Constants, Stack};

/// What `describe` in `interface.luau` takes: the five flags, the squares run, the exposed percentage, and how many
/// of the bonus types that follow are the attacker's.
pub type BlowDescription = (bool, bool, bool, bool, bool, f64, f64, f64, Variadic<f64>);

/// One table serves every blow: rewriting a few fields is much cheaper than making another.
pub struct Info {
    pub table: Table,
    attacker: Table,
    defender: Table,
    attacker_bonuses: Table,
    defender_bonuses: Table,
    /// Where each declared type stands in Lua's list of them. The native ones come first, in their own order.
    type_indices: FxHashMap<String, usize>,
}

impl Info {
    pub fn new(table: Table, bonus_types: &[String]) -> mlua::Result<Self> {
        Ok(Self {
            attacker: table.get("attacker")?,
            defender: table.get("defender")?,
            attacker_bonuses: table.get("attackerBonuses")?,
            defender_bonuses: table.get("defenderBonuses")?,
            type_indices: bonus_types.iter().cloned().zip(0..).collect(),
            table,
        })
    }

    /// Lets `describe` write the tables, which it then freezes again, and gives what it is to write.
    pub fn unfreeze_for(&self, blow: &Blow) -> BlowDescription {
        self.table.set_readonly(false);
        self.attacker_bonuses.set_readonly(false);
        self.defender_bonuses.set_readonly(false);

        let mut types: Variadic<f64> = self.declared_types_of(&blow.attacker).collect();
        let attacker_types = types.len() as f64;
        types.extend(self.declared_types_of(&blow.defender));
        (
            blow.shooting,
            blow.lucky,
            blow.unlucky,
            blow.death_blow,
            blow.double_damage,
            blow.charge_distance.into(),
            blow.exposed.into(),
            attacker_types,
            types,
        )
    }

    /// Counted from 1.
    fn declared_types_of(&self, stack: &Stack) -> impl Iterator<Item = f64> {
        let indices = stack.bonuses.all().iter().filter_map(|bonus| match &bonus.kind {
            BonusType::Known(known) => Some(*known as usize),
            BonusType::Custom(name) => self.type_indices.get(name).copied(),
        });
        indices.map(|index| (index + 1) as f64)
    }

    /// What a patch's own version of `info` makes of `blow`. `None` if it lacks a unit or a number.
    pub fn read_copy(&self, copy: &Table, blow: &Blow) -> mlua::Result<Option<(Blow, Constants)>> {
        let stack_under = |key: &str| -> mlua::Result<Option<Stack>> {
            Ok(match copy.get(key)? {
                Value::Table(unit) if unit == self.attacker => Some(blow.attacker.clone()),
                Value::Table(unit) if unit == self.defender => Some(blow.defender.clone()),
                _ => None,
            })
        };
        let Some(attacker) = stack_under("attacker")? else { return Ok(None) };
        let Some(defender) = stack_under("defender")? else { return Ok(None) };
        let Some(distance) = copy.get::<Option<f64>>("chargeDistance")? else { return Ok(None) };
        let changed = Blow {
            attacker,
            defender,
            shooting: copy.get("shooting")?,
            lucky: copy.get("luckyStrike")?,
            unlucky: copy.get("unluckyStrike")?,
            death_blow: copy.get("deathBlow")?,
            double_damage: copy.get("doubleDamage")?,
            charge_distance: distance as i32,
            exposed: copy.get::<Option<f64>>("exposed")?.map_or(blow.exposed, |percent| percent as u32),
            ..*blow
        };
        let mut constants = Constants::default();
        for (name, value) in constants.named_mut() {
            let Some(number) = copy.get(name)? else { return Ok(None) };
            *value = number;
        }
        Ok(Some((changed, constants)))
    }
}
