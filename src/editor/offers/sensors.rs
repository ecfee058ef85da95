//! The conditions and numbers that would be valid here. A sensor's choices follow from its description.

use super::{MOST_VARIABLES, Offers, Sensor};
use crate::program::{
    ConditionKind, EnemyState, Number, Relation, SensorField, SensorQuery, SensorSort, Subject, Tally, UnitNumber, Who,
};
use crate::rulebook::Toward;
use crate::words::Keyword;

const MOST_ORDERS: usize = 200;
const MOST_KINDS: usize = 40;
/// Ahead goes unnamed.
const LANES: [Option<Toward>; 3] = [None, Some(Toward::Left), Some(Toward::Right)];

impl Offers<'_> {
    pub fn numbers(&self) -> Vec<Number> {
        let variables = self.program.variables.iter().take(MOST_VARIABLES);
        let mut numbers: Vec<Number> =
            variables.map(|variable| Number::Variable(Some(variable.name.clone()))).collect();
        numbers.extend(Tally::ALL.iter().map(|&tally| Number::Tally(tally)));
        for unit in self.units() {
            for &number in UnitNumber::ALL {
                let lanes: &[Option<Toward>] = if number.looks() { &LANES } else { &[None] };
                numbers.extend(lanes.iter().map(|&toward| Number::OfUnit(number, Some(unit.to_owned()), toward)));
            }
        }
        numbers.extend(self.rulebook.kind_names().map(|kind| Number::EnemiesOf(Some(kind.to_owned()))));
        numbers
    }

    /// Whom a sort of sensor can ask about.
    pub fn subjects(&self, sort: SensorSort) -> Vec<Subject> {
        let mut subjects: Vec<Subject> = self.units().into_iter().map(|unit| Subject::Unit(unit.to_owned())).collect();
        if sort.takes(SensorField::UnitOrAny) {
            subjects.extend(self.troop_kinds().into_iter().map(|kind| Subject::Any(kind.name.clone())));
        }
        subjects
    }

    pub fn sensors(&self) -> Vec<Sensor> {
        let mut sensors = vec![Sensor::Plain(ConditionKind::Succeeded(None))];
        sensors.extend(self.orders().into_iter().take(MOST_ORDERS).map(|(_, tile)| Sensor::Succeeded(tile.id)));
        for &sort in SensorSort::ALL {
            let mut queries = vec![SensorQuery::new(sort)];
            for &field in sort.description().fields {
                queries = queries.iter().flat_map(|query| self.choices_of(field, query)).collect();
            }
            sensors.extend(queries.into_iter().map(|query| Sensor::Plain(query.into())));
        }
        for number in self.numbers() {
            for &relation in Relation::ALL {
                let comparison =
                    ConditionKind::Compare(Some(number.clone()), Some(relation), Some(Number::Constant(1)));
                sensors.push(Sensor::Plain(comparison));
            }
        }
        sensors
    }

    /// `query` with each choice of one field, the plainest first. Rare ones are left to the inspector.
    fn choices_of(&self, field: SensorField, query: &SensorQuery) -> Vec<SensorQuery> {
        let same = || query.clone();
        match field {
            SensorField::Unit | SensorField::UnitOrAny => {
                let subjects = self.subjects(query.sort).into_iter();
                subjects.map(|subject| SensorQuery { subject: Some(subject), ..same() }).collect()
            }
            SensorField::Action => {
                let Some(unit) = query.unit() else { return Vec::new() };
                let orders = self.orders_to(&Who::Unit(unit.to_owned())).into_iter();
                orders.map(|order| SensorQuery { action: order.action, toward: order.toward, ..same() }).collect()
            }
            SensorField::Lane => LANES.map(|toward| SensorQuery { toward, ..same() }).into(),
            SensorField::EnemyKind => {
                let kinds = self.rulebook.kind_names().take(MOST_KINDS);
                let of_kinds = kinds.map(|kind| SensorQuery { enemy_kind: Some(kind.to_owned()), ..same() });
                std::iter::once(same()).chain(of_kinds).collect()
            }
            SensorField::EnemyState if query.enemy_kind.is_none() => {
                let in_states = EnemyState::ALL.iter().map(|&state| SensorQuery { enemy_state: Some(state), ..same() });
                std::iter::once(same()).chain(in_states).collect()
            }
            SensorField::Aim | SensorField::Spell | SensorField::EnemyState => vec![same()],
        }
    }
}
