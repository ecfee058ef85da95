//! Turns the names on one side's tiles into indices and bit sets.
//!
//! A name that stands for nothing gives `None`; after a check that cannot happen, but a preview may ask
//! about any tile.

use std::collections::HashMap;

use super::script::{CompiledAction, CompiledOrder, CompiledQuery, Operand, Test, Timed};
use super::{Battle, Side, UnitSet};
use crate::program::{
    Call, ConditionKind, GIVEN_UNIT, Letter, MAX_UNITS, Number, Order, Program, SensorField, SensorQuery, Subject,
    Tile, TileKind, Who, walk_enabled,
};
use crate::rulebook::{Kind, Rulebook, Toward};
use crate::words::Keyword;

pub(super) struct Names<'a> {
    pub own: &'a Program,
    enemy: &'a Program,
    pub rulebook: &'a Rulebook,
    labels: HashMap<&'a str, u8>,
}

fn of_kind(program: &Program, kind: &str) -> UnitSet {
    program.units_of_kind(kind).map(|index| index as u8).collect()
}

impl<'a> Names<'a> {
    pub fn new(battle: &'a Battle, side: Side) -> Self {
        let own = battle.program(side);
        let enabled = own.routines.iter().flat_map(|routine| walk_enabled(&routine.tiles));
        let labels = enabled.filter_map(Tile::label).zip(0..=u8::MAX).collect();
        Self { own, enemy: battle.program(side.other()), rulebook: battle.rules(), labels }
    }

    fn unit(&self, name: &str, given: Option<u8>) -> Option<u8> {
        if name == GIVEN_UNIT { given } else { self.own.unit_index(name).map(|index| index as u8) }
    }

    fn kind_of(&self, unit: u8) -> Option<&'a Kind> {
        self.rulebook.kind(&self.own.units.get(usize::from(unit))?.kind)
    }

    /// One entry for each time that the call plays its routine.
    pub fn handed(&self, call: &Call, given: Option<u8>) -> Vec<Option<u8>> {
        match &call.each {
            Some(kind) => of_kind(self.own, kind).iter().map(Some).collect(),
            None => vec![call.with.as_deref().and_then(|unit| self.unit(unit, given))],
        }
    }

    pub fn timed(&self, tile: &TileKind, given: Option<u8>) -> Option<Timed> {
        match tile {
            TileKind::Act(order) => self.order(order, given, self.rulebook.members_per_order()).map(Timed::Act),
            TileKind::Pass => Some(Timed::Pass),
            TileKind::Formation(letter) => {
                let letter = Letter::from_word(letter.as_deref()?)?;
                self.own.formation(letter).map(|_| Timed::Formation(letter))
            }
            TileKind::Turn(way) => way.map(Timed::Turn),
            TileKind::If(_) | TileKind::Call(_) | TileKind::Set(_) | TileKind::Add(_) | TileKind::Return => None,
        }
    }

    pub fn order(&self, order: &Order, given: Option<u8>, group_limit: usize) -> Option<CompiledOrder> {
        let (named, limit) = match order.who.as_ref()? {
            Who::Unit(name) => (UnitSet::only(self.unit(name, given)?), 1),
            Who::Next(kind) => (of_kind(self.own, kind), 1),
            Who::All(kind) => (of_kind(self.own, kind), group_limit),
            Who::Phase(phase) => {
                let in_phase = |&unit: &u8| self.kind_of(unit).is_some_and(|kind| kind.phase == Some(*phase));
                ((0..self.own.units.len() as u8).filter(in_phase).collect(), group_limit)
            }
        };
        let toward = order.toward.unwrap_or_default();
        let mut actions = [CompiledAction::UNUSED; MAX_UNITS];
        let mut casters = UnitSet::NONE;
        for unit in named.iter() {
            let action = self.action(unit, order.action.as_deref(), toward)?;
            actions[usize::from(unit)] = action;
            if action.mana > 0 {
                casters.add(unit);
            }
        }
        let label = order.label.as_deref().and_then(|label| self.labels.get(label)).copied();
        Some(CompiledOrder { named, casters, actions, limit: limit.min(MAX_UNITS) as u8, toward, label })
    }

    fn action(&self, unit: u8, name: Option<&str>, toward: Toward) -> Option<CompiledAction> {
        let kind = self.kind_of(unit)?;
        let index = kind.action_index(name)?;
        let action = &kind.actions[index];
        action.does.ways().contains(&toward).then(|| CompiledAction::new(action, index as u8))
    }

    /// The named action, or else the cheapest that costs mana. The units are of one kind.
    fn spell(&self, units: UnitSet, name: Option<&str>) -> Option<CompiledAction> {
        let kind = self.kind_of(units.iter().next()?)?;
        let fitting = kind.actions.iter().zip(0..).filter(|(action, _)| match name {
            Some(name) => action.name == name,
            None => action.mana > 0,
        });
        let (action, index) = fitting.min_by_key(|(action, _)| action.mana)?;
        Some(CompiledAction::new(action, index))
    }

    pub fn test(&self, condition: &ConditionKind, given: Option<u8>) -> Option<Test> {
        Some(match condition {
            ConditionKind::Unchosen => return None,
            ConditionKind::Succeeded(None) => Test::LastSucceeded,
            ConditionKind::Succeeded(Some(label)) => {
                self.labels.get(label.as_str()).map_or(Test::Never, |&label| Test::Succeeded(label))
            }
            ConditionKind::Sensor(query) => Test::Sensor(self.query(query, given)?),
            ConditionKind::Compare(left, relation, right) => {
                Test::Compare(self.value(left.as_ref()?, given)?, (*relation)?, self.value(right.as_ref()?, given)?)
            }
            ConditionKind::And(_) => Test::And,
            ConditionKind::Or(_) => Test::Or,
            ConditionKind::Not(_) => Test::Not,
        })
    }

    fn query(&self, query: &SensorQuery, given: Option<u8>) -> Option<CompiledQuery> {
        let mut units = match &query.subject {
            Some(Subject::Unit(name)) => UnitSet::only(self.unit(name, given)?),
            Some(Subject::Any(kind)) => of_kind(self.own, kind),
            None if query.sort.has_subject() => return None,
            None => UnitSet::NONE,
        };
        let toward = query.toward.unwrap_or_default();
        let mut action = CompiledAction::UNUSED;
        if query.sort.takes(SensorField::Action) {
            action = self.action(units.iter().next()?, query.action.as_deref(), toward)?;
        } else if query.sort.takes(SensorField::Spell) {
            match self.spell(units, query.action.as_deref()) {
                Some(spell) => action = spell,
                None => units = UnitSet::NONE,
            }
        }
        let wanted = match &query.enemy_kind {
            Some(kind) => of_kind(self.enemy, kind),
            None => UnitSet::ALL,
        };
        Some(CompiledQuery { sort: query.sort, units, action, toward, wanted, wanted_state: query.enemy_state })
    }

    pub fn value(&self, number: &Number, given: Option<u8>) -> Option<Operand> {
        Some(match number {
            Number::Constant(value) => Operand::Constant(i16::try_from(*value).ok()?),
            Number::Tally(tally) => Operand::Tally(*tally),
            Number::Variable(name) => Operand::Variable(self.own.variable_index(name.as_deref()?)? as u8),
            Number::EnemiesOf(kind) => Operand::EnemiesAmong(of_kind(self.enemy, kind.as_deref()?)),
            Number::OfUnit(number, unit, toward) => {
                Operand::OfUnit(*number, self.unit(unit.as_deref()?, given)?, toward.unwrap_or_default())
            }
        })
    }
}
