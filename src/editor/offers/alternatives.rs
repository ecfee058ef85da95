//! What each part of a tile's sentence can be changed to.

use super::{Offers, TestOffer};
use crate::editor::sentence::{NodeField, TileField};
use crate::program::edit::Gate;
use crate::program::{
    Branch, Call, Change, Condition, ConditionId, ConditionKind, MAX_NUMBER, Number, Order, Relation, Rotation,
    SensorField, SensorQuery, TileKind, Wording,
};
use crate::words::{Keyword, spaced};

/// A change to one tile.
#[derive(Clone, Debug)]
pub enum Revision {
    Tile(TileKind),
    Node(ConditionId, TestOffer),
    RemoveNode(ConditionId),
}

pub struct Alternative {
    pub title: String,
    pub help: String,
    pub revision: Revision,
}

fn tile_to(title: impl Into<String>, tile: TileKind) -> Alternative {
    Alternative { title: title.into(), help: String::new(), revision: Revision::Tile(tile) }
}

fn node_to(title: impl Into<String>, node: &Condition, kind: impl Into<ConditionKind>) -> Alternative {
    let revision = Revision::Node(node.id, TestOffer::Plain(kind.into()));
    Alternative { title: title.into(), help: String::new(), revision }
}

fn has_other_sensors(branch: &Branch) -> bool {
    branch.own_test().walk().filter(|node| !node.kind.is_gate()).count() > 1
}

impl Offers<'_> {
    /// `typed` is what the player has typed over the list, which may be a number.
    pub fn alternatives(&self, wording: &Wording, tile: &TileKind, field: TileField, typed: &str) -> Vec<Alternative> {
        match (tile, field) {
            (TileKind::If(branch), TileField::Node(id, field)) => match branch.test.walk().find(|node| node.id == id) {
                Some(node) => {
                    let mut alternatives = self.node_alternatives(wording, node, field, typed);
                    if matches!(field, NodeField::Sort | NodeField::Relation)
                        && !node.kind.is_gate()
                        && has_other_sensors(branch)
                    {
                        let revision = Revision::RemoveNode(id);
                        let title = "Remove this condition".to_owned();
                        alternatives.push(Alternative { title, help: String::new(), revision });
                    }
                    alternatives
                }
                None => Vec::new(),
            },
            (TileKind::Act(order), _) => {
                let orders = self.other_orders(wording, order, field).into_iter();
                orders.map(|(title, order)| tile_to(title, TileKind::Act(order))).collect()
            }
            (TileKind::Call(call), _) => self.other_calls(wording, call, field),
            (TileKind::Formation(_), _) => {
                let letters = self.program.formations.iter().map(|formation| formation.letter.word());
                letters.map(|letter| tile_to(letter, TileKind::Formation(Some(letter.to_owned())))).collect()
            }
            (TileKind::Turn(_), _) => {
                Rotation::ALL.iter().map(|&way| tile_to(way.word(), TileKind::Turn(Some(way)))).collect()
            }
            (TileKind::Set(change), _) => self.other_changes(wording, change, field, typed, TileKind::Set),
            (TileKind::Add(change), _) => self.other_changes(wording, change, field, typed, TileKind::Add),
            _ => Vec::new(),
        }
    }

    fn other_orders(&self, wording: &Wording, order: &Order, field: TileField) -> Vec<(String, Order)> {
        let same = || order.clone();
        let mut orders = Vec::new();
        match (&order.who, field) {
            (Some(who), TileField::Action) => {
                let first = wording.kind(order).and_then(|kind| kind.actions.first());
                for action in self.actions(who) {
                    let is_first = first.is_some_and(|first| first.name == action.name);
                    let name = if is_first { None } else { Some(action.name.clone()) };
                    orders.push((spaced(&action.name), self.fitted(Order { action: name, ..same() })));
                }
            }
            (Some(who), TileField::Aim) => {
                for way in self.ways(who, order.action.as_deref()) {
                    let toward = if way == self.usual_way(who, order.action.as_deref()) { None } else { Some(way) };
                    orders.push((way.to_string(), Order { toward, ..same() }));
                }
            }
            _ => {
                for who in self.whos() {
                    let order = self.fitted(Order { who: Some(who), ..same() });
                    orders.push((wording.who(&order), order));
                }
            }
        }
        orders
    }

    fn other_calls(&self, wording: &Wording, call: &Call, field: TileField) -> Vec<Alternative> {
        let mut alternatives = Vec::new();
        if field == TileField::Routine {
            for routine in self.callable() {
                let mut other = self.call(routine);
                if other.with.is_some() && (call.with.is_some() || call.each.is_some()) {
                    other = Call { routine: other.routine, ..call.clone() };
                }
                let help = routine.description.clone();
                alternatives.push(Alternative { help, ..tile_to(&routine.name, TileKind::Call(other)) });
            }
        } else if let Some(routine) = call.routine.as_deref().and_then(|name| self.program.routine_named(name)) {
            for other in self.calls(routine).into_iter().map(TileKind::Call) {
                let detail = wording.caption(&other).detail;
                alternatives.push(tile_to(detail.strip_prefix("with ").unwrap_or("nobody"), other));
            }
        }
        alternatives
    }

    fn other_changes(
        &self,
        wording: &Wording,
        change: &Change,
        field: TileField,
        typed: &str,
        tile: fn(Change) -> TileKind,
    ) -> Vec<Alternative> {
        if field == TileField::Value {
            return self.other_numbers(wording, &change.value, typed, |value| {
                Revision::Tile(tile(Change { value, ..change.clone() }))
            });
        }
        let names = self.program.variables.iter().map(|variable| &variable.name);
        names.map(|name| tile_to(name, tile(Change { variable: Some(name.clone()), ..change.clone() }))).collect()
    }

    /// A fixed number lists its neighbours first, and any other lists them last.
    fn other_numbers(
        &self,
        wording: &Wording,
        number: &Option<Number>,
        typed: &str,
        revision: impl Fn(Option<Number>) -> Revision,
    ) -> Vec<Alternative> {
        let constant = if let Some(Number::Constant(value)) = number { Some(*value) } else { None };
        let middle = constant.unwrap_or(2).clamp(-MAX_NUMBER, MAX_NUMBER);
        let mut constants: Vec<i64> = match typed.trim().parse() {
            Ok(value) => vec![value],
            Err(_) => (middle - 2..=middle + 3).collect(),
        };
        constants.retain(|value| (-MAX_NUMBER..=MAX_NUMBER).contains(value));
        let mut numbers = self.numbers();
        let place = if constant.is_some() { 0 } else { numbers.len() };
        numbers.splice(place..place, constants.into_iter().map(Number::Constant));
        let alternative = |number: Number| {
            let help = if matches!(number, Number::Constant(_)) { "Type any other number." } else { number.help() };
            let number = Some(number);
            Alternative { title: wording.number(&number), help: help.to_owned(), revision: revision(number) }
        };
        numbers.into_iter().map(alternative).collect()
    }

    fn node_alternatives(
        &self,
        wording: &Wording,
        node: &Condition,
        field: NodeField,
        typed: &str,
    ) -> Vec<Alternative> {
        let compare = |left: Option<Number>, relation: Option<Relation>, right: Option<Number>| {
            Revision::Node(node.id, ConditionKind::Compare(left, relation, right).into())
        };
        match (&node.kind, field) {
            (ConditionKind::Sensor(query), NodeField::Sensor(field)) => {
                let queries = self.other_queries(wording, query, field).into_iter();
                queries.map(|(title, query)| node_to(title, node, query)).collect()
            }
            (ConditionKind::Compare(left, relation, right), NodeField::Left) => {
                self.other_numbers(wording, left, typed, |left| compare(left, *relation, right.clone()))
            }
            (ConditionKind::Compare(left, relation, right), NodeField::Right) => {
                self.other_numbers(wording, right, typed, |right| compare(left.clone(), *relation, right))
            }
            (ConditionKind::Compare(left, _, right), NodeField::Relation) => {
                let with = |relation: Relation| ConditionKind::Compare(left.clone(), Some(relation), right.clone());
                let relations = Relation::ALL.iter().map(|&relation| node_to(relation.sign(), node, with(relation)));
                relations.chain(self.other_sorts(wording, node)).collect()
            }
            (_, NodeField::Order) => {
                let mut alternatives = vec![node_to("last tile", node, ConditionKind::Succeeded(None))];
                for (routine, tile) in self.orders() {
                    let revision = Revision::Node(node.id, TestOffer::Succeeded(tile.id));
                    let help = format!("In {}.", routine.name);
                    alternatives.push(Alternative { title: wording.line(&tile.kind), help, revision });
                }
                alternatives
            }
            (ConditionKind::And(inputs) | ConditionKind::Or(inputs), _) => {
                vec![
                    node_to("and", node, Gate::And.over(inputs.clone())),
                    node_to("or", node, Gate::Or.over(inputs.clone())),
                ]
            }
            (ConditionKind::Not(input), _) => vec![node_to("Remove the not", node, input.kind.clone())],
            _ => self.other_sorts(wording, node),
        }
    }

    fn other_queries(&self, wording: &Wording, query: &SensorQuery, field: SensorField) -> Vec<(String, SensorQuery)> {
        if let Some(order) = query.guarded_order()
            && matches!(field, SensorField::Action | SensorField::Aim)
        {
            let field = if field == SensorField::Aim { TileField::Aim } else { TileField::Action };
            let orders = self.other_orders(wording, &order, field).into_iter();
            return orders.filter_map(|(title, order)| Some((title, order.guard()?))).collect();
        }
        let mut queries = Vec::new();
        for other in self.choices_of(field, query) {
            let title = match field {
                SensorField::Lane | SensorField::Aim => other.toward.unwrap_or_default().to_string(),
                SensorField::EnemyKind => spaced(other.enemy_kind.as_deref().unwrap_or("enemy")),
                SensorField::EnemyState => other.enemy_state.map_or("in any state", Keyword::word).to_owned(),
                SensorField::Spell | SensorField::Action => spaced(other.action.as_deref().unwrap_or("any spell")),
                SensorField::Unit | SensorField::UnitOrAny => {
                    other.subject.as_ref().map(|subject| wording.subject(subject)).unwrap_or_default()
                }
            };
            queries.push((title, self.fitted_query(other)));
        }
        // A state has no part of its own until one is chosen.
        if field == SensorField::EnemyKind && query.enemy_state.is_none() {
            let states = self.other_queries(wording, query, SensorField::EnemyState).into_iter().skip(1);
            queries.splice(1..1, states);
        }
        queries
    }

    /// Other questions about the same unit, and the opposite one.
    fn other_sorts(&self, wording: &Wording, node: &Condition) -> Vec<Alternative> {
        let old = if let ConditionKind::Sensor(query) = &node.kind { Some(query) } else { None };
        let alternative = |kind: ConditionKind| {
            let help = match &kind {
                ConditionKind::Sensor(query) => query.sort.description().help,
                ConditionKind::Compare(Some(number), ..) => number.help(),
                _ => "Whether an order succeeded earlier in this round.",
            };
            Alternative { help: help.to_owned(), ..node_to(wording.node(&kind), node, kind) }
        };
        let kinds = self.sample_conditions(old);
        let mut alternatives: Vec<Alternative> = kinds.into_iter().map(alternative).collect();
        alternatives.push(node_to("Put not before it", node, Gate::Not.over(vec![node.kind.clone().into()])));
        alternatives
    }
}
