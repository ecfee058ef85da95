//! The conditions and numbers that would be valid here. A sensor's choices follow from its description.

use super::{MOST_VARIABLES, Offers, TestOffer};
use crate::program::{
    ConditionKind, EnemyState, Number, Order, Relation, SensorField, SensorQuery, SensorSort, Subject, Tally,
    UnitNumber, Who,
};
use crate::rulebook::Toward;
use crate::words::Keyword;

const MOST_ORDERS: usize = 200;
const MOST_KINDS: usize = 40;
/// Ahead goes unnamed.
const LANES: [Option<Toward>; 3] = [None, Some(Toward::Left), Some(Toward::Right)];

impl SensorQuery {
    /// Those that an order would have to name to reach the same units.
    pub(crate) fn asked(&self) -> Option<Who> {
        match self.subject.clone()? {
            Subject::Unit(unit) => Some(Who::Unit(unit)),
            Subject::Any(kind) => Some(Who::All(kind)),
        }
    }

    /// The order that it guards, if it asks whether one would succeed.
    pub(crate) fn guarded_order(&self) -> Option<Order> {
        if self.sort != SensorSort::WouldSucceed {
            return None;
        }
        Some(Order { action: self.action.clone(), toward: self.toward, ..Order::to(self.asked()?) })
    }
}

impl Offers<'_> {
    /// Without an action or an aim that its unit does not have.
    pub fn fitted_query(&self, query: SensorQuery) -> SensorQuery {
        let Some(who) = query.asked() else { return query };
        let order = self.fitted(Order { action: query.action.clone(), toward: query.toward, ..Order::to(who) });
        let toward = if query.sort.takes(SensorField::Aim) { order.toward } else { query.toward };
        SensorQuery { action: order.action, toward, ..query }
    }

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

    pub fn sensors(&self) -> Vec<TestOffer> {
        let mut sensors = vec![TestOffer::Plain(ConditionKind::Succeeded(None))];
        sensors.extend(self.orders().into_iter().take(MOST_ORDERS).map(|(_, tile)| TestOffer::Succeeded(tile.id)));
        let is_common = |query: &SensorQuery| query.enemy_kind.is_none() || query.enemy_state.is_none();
        sensors.extend(self.queries().into_iter().filter(is_common).map(|query| TestOffer::Plain(query.into())));
        for number in self.numbers() {
            for &relation in Relation::ALL {
                let comparison =
                    ConditionKind::Compare(Some(number.clone()), Some(relation), Some(Number::Constant(1)));
                sensors.push(TestOffer::Plain(comparison));
            }
        }
        sensors
    }

    /// One condition of each sort, about the unit and the lane that `like` is about.
    pub fn sample_conditions(&self, like: Option<&SensorQuery>) -> Vec<ConditionKind> {
        let unit = like.and_then(SensorQuery::unit).or(self.units().last().copied()).unwrap_or_default();
        let lane = like.and_then(|query| query.toward).filter(|&toward| toward != Toward::Back);
        let mut kinds = Vec::new();
        for &sort in SensorSort::ALL {
            let mut query = SensorQuery::about(sort, unit);
            if sort.takes(SensorField::Spell) && self.choices_of(SensorField::Spell, &query).len() == 1 {
                continue;
            }
            if sort.takes(SensorField::Lane) {
                query.toward = lane;
            } else if sort.takes(SensorField::Aim) {
                query.toward = like.and_then(|like| like.toward);
                query.action = like.and_then(|like| like.action.clone());
            }
            let query = self.fitted_query(query);
            kinds.push(query.clone().into());
            if sort.takes(SensorField::EnemyKind) {
                let captain = self.rulebook.kinds.iter().find(|kind| kind.captain).map(|kind| kind.name.clone());
                kinds.push(SensorQuery { enemy_kind: captain, ..query.clone() }.into());
                kinds.push(SensorQuery { enemy_state: Some(EnemyState::Exposed), ..query }.into());
            }
        }
        let of_unit =
            |number: UnitNumber, toward: Option<Toward>| Number::OfUnit(number, Some(unit.to_owned()), toward);
        let comparisons = [
            (of_unit(UnitNumber::TargetHealth, lane), Relation::Less, 15),
            (of_unit(UnitNumber::Health, None), Relation::Less, 10),
            (Number::Tally(Tally::Round), Relation::Greater, 1),
            (Number::Tally(Tally::BeatsLeft), Relation::Greater, 1),
            (Number::Tally(Tally::Drift), Relation::Equal, 0),
        ];
        for (number, relation, constant) in comparisons {
            kinds.push(ConditionKind::Compare(Some(number), Some(relation), Some(Number::Constant(constant))));
        }
        kinds.push(ConditionKind::Succeeded(None));
        kinds
    }

    /// Every sensor with every combination of its choices.
    pub fn queries(&self) -> Vec<SensorQuery> {
        let mut all = Vec::new();
        for &sort in SensorSort::ALL {
            let mut queries = vec![SensorQuery::new(sort)];
            for &field in sort.description().fields {
                queries = queries.iter().flat_map(|query| self.choices_of(field, query)).collect();
            }
            all.extend(queries);
        }
        all
    }

    /// `query` with each choice of one field, the plainest first. An action comes with each of its aims.
    pub(super) fn choices_of(&self, field: SensorField, query: &SensorQuery) -> Vec<SensorQuery> {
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
                std::iter::once(SensorQuery { enemy_kind: None, ..same() }).chain(of_kinds).collect()
            }
            SensorField::EnemyState => {
                let states = std::iter::once(None).chain(EnemyState::ALL.iter().copied().map(Some));
                states.map(|enemy_state| SensorQuery { enemy_state, ..same() }).collect()
            }
            SensorField::Spell => {
                let actions = query.asked().map(|who| self.actions(&who)).unwrap_or_default();
                let spells = actions.iter().filter(|action| action.mana > 0).map(|action| Some(action.name.clone()));
                std::iter::once(None).chain(spells).map(|action| SensorQuery { action, ..same() }).collect()
            }
            SensorField::Aim => vec![same()],
        }
    }
}
