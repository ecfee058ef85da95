//! How tiles and conditions read, in the window, in the log and in messages.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Condition, ConditionKind, Number, Order, Program, Status, Subject, Tally, TileKind, UnitNumber, Who};
use crate::rulebook::{Does, Kind, Rulebook, Toward};
use crate::words::{capitalised, spaced};

/// Stands for a choice that has not been made.
const BLANK: &str = "?";

/// The two lines on a tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub title: String,
    pub detail: String,
}

pub struct Wording<'a> {
    program: &'a Program,
    rulebook: &'a Rulebook,
    labelled: Rc<HashMap<&'a str, &'a Order>>,
    /// The unit that `@` stands for, where that is known.
    given: Option<&'a str>,
}

fn chosen(choice: &Option<String>) -> &str {
    choice.as_deref().unwrap_or(BLANK)
}

impl<'a> Wording<'a> {
    pub fn new(program: &'a Program, rulebook: &'a Rulebook) -> Self {
        let labelled = program.tiles().filter_map(|(_, tile)| Some((tile.label()?, tile.order()?))).collect();
        Self { program, rulebook, labelled: Rc::new(labelled), given: None }
    }

    pub fn given(&self, given: Option<&'a str>) -> Self {
        Self { given, labelled: Rc::clone(&self.labelled), ..*self }
    }

    pub fn caption(&self, tile: &TileKind) -> Caption {
        let (title, detail) = match tile {
            TileKind::Act(order) => (capitalised_group(order, self.who(order)), self.deed(order)),
            TileKind::Pass => ("Pass".to_owned(), String::new()),
            TileKind::Formation(letter) => (format!("Form {}", chosen(letter)), String::new()),
            TileKind::Turn(way) => ("Turn".to_owned(), way.map_or(BLANK.to_owned(), |way| way.to_string())),
            TileKind::If(branch) => ("If".to_owned(), self.condition(&branch.test)),
            TileKind::Call(call) => {
                let with = call.with.as_ref().map(|unit| format!("with {}", self.unit(unit)));
                (chosen(&call.routine).to_owned(), with.unwrap_or_default())
            }
            TileKind::Set(change) => {
                (format!("Set {}", chosen(&change.variable)), format!("to {}", self.number(&change.value)))
            }
            TileKind::Add(change) => {
                (format!("Add {}", self.number(&change.value)), format!("to {}", chosen(&change.variable)))
            }
        };
        Caption { title, detail }
    }

    /// The tile on one line: `Robin: shoot left`.
    pub fn line(&self, tile: &TileKind) -> String {
        let Caption { title, detail } = self.caption(tile);
        let title = if matches!(tile, TileKind::Call(_)) { format!("Call {title}") } else { title };
        match tile {
            _ if detail.is_empty() => title,
            TileKind::Act(_) => format!("{title}: {detail}"),
            _ => format!("{title} {detail}"),
        }
    }

    /// The kind that an order goes to, where it is one kind.
    pub fn kind(&self, order: &Order) -> Option<&'a Kind> {
        match order.who.as_ref()? {
            Who::Unit(unit) => self.program.kind_of(self.unit(unit), self.rulebook),
            Who::Next(kind) | Who::All(kind) => self.rulebook.kind(kind),
            Who::Phase(_) => None,
        }
    }

    fn unit<'n>(&'n self, name: &'n str) -> &'n str {
        self.given.filter(|_| name == super::GIVEN_UNIT).unwrap_or(name)
    }

    pub fn who(&self, order: &Order) -> String {
        match &order.who {
            Some(Who::Unit(unit)) => self.unit(unit).to_owned(),
            Some(Who::Next(kind)) => format!("next {}", spaced(kind)),
            Some(Who::All(kind)) => format!("every {}", spaced(kind)),
            Some(Who::Phase(phase)) => format!("all {phase}"),
            None => BLANK.to_owned(),
        }
    }

    fn deed(&self, order: &Order) -> String {
        let action = self.kind(order).and_then(|kind| kind.action(order.action.as_deref()));
        let name = action.map(|action| action.name.as_str()).or(order.action.as_deref()).unwrap_or("act");
        let moves = action.is_some_and(|action| matches!(action.does, Does::Step | Does::Shove));
        match order.toward.unwrap_or_default() {
            Toward::Ahead if !moves => spaced(name),
            toward => format!("{} {toward}", spaced(name)),
        }
    }

    pub fn condition(&self, condition: &Condition) -> String {
        let bracketed = |input: &Condition| match input.kind {
            ConditionKind::And(_) | ConditionKind::Or(_) => format!("({})", self.condition(input)),
            _ => self.condition(input),
        };
        let joined = |inputs: &[Condition], gate: &str| match inputs {
            [] => format!("{BLANK}{gate}{BLANK}"),
            _ => inputs.iter().map(bracketed).collect::<Vec<_>>().join(gate),
        };
        match &condition.kind {
            ConditionKind::And(inputs) => joined(inputs, " AND "),
            ConditionKind::Or(inputs) => joined(inputs, " OR "),
            ConditionKind::Not(input) => format!("NOT {}", bracketed(input)),
            sensor => self.node(sensor),
        }
    }

    /// One node of a circuit, without its inputs.
    pub fn node(&self, node: &ConditionKind) -> String {
        match node {
            ConditionKind::Unchosen => BLANK.to_owned(),
            ConditionKind::Succeeded(None) => "last tile succeeded".to_owned(),
            ConditionKind::Succeeded(Some(label)) => match self.labelled.get(label.as_str()) {
                Some(order) => format!("{} succeeded", self.who(order)),
                None => "a missing order succeeded".to_owned(),
            },
            ConditionKind::Is { status, subject, action } => {
                let subject = match subject {
                    Some(Subject::Unit(unit)) => self.unit(unit).to_owned(),
                    Some(Subject::Any(kind)) => format!("any {}", spaced(kind)),
                    None => BLANK.to_owned(),
                };
                match (status, action) {
                    (Status::Alive, _) => format!("{subject} is alive"),
                    (Status::Ready, _) => format!("{subject} is ready"),
                    (Status::Clear, _) => format!("{subject} has a clear lane"),
                    (Status::CanCast, None) => format!("{subject} can cast"),
                    (Status::CanCast, Some(action)) => format!("{subject} can cast {}", spaced(action)),
                }
            }
            ConditionKind::Sees(sight) => {
                let what = sight.kind.as_deref().map_or_else(|| "enemy".to_owned(), spaced);
                format!("{} sees {what} {}", self.unit(chosen(&sight.unit)), sight.toward.unwrap_or_default())
            }
            ConditionKind::Flanking => "flanking".to_owned(),
            ConditionKind::Compare(left, relation, right) => {
                format!(
                    "{} {} {}",
                    self.number(left),
                    relation.map_or(BLANK, super::Relation::sign),
                    self.number(right)
                )
            }
            ConditionKind::And(_) => "AND".to_owned(),
            ConditionKind::Or(_) => "OR".to_owned(),
            ConditionKind::Not(_) => "NOT".to_owned(),
        }
    }

    pub fn number(&self, number: &Option<Number>) -> String {
        match number {
            None => BLANK.to_owned(),
            Some(Number::Constant(value)) => value.to_string(),
            Some(Number::Tally(Tally::EnemyCaptainHealth)) => "enemy captain's health".to_owned(),
            Some(Number::Tally(Tally::EnemyCaptainLane)) => "enemy captain's lane".to_owned(),
            Some(Number::Tally(tally)) => tally.to_string(),
            Some(Number::Variable(variable)) => chosen(variable).to_owned(),
            Some(Number::EnemiesOf(kind)) => format!("enemy {} count", spaced(chosen(kind))),
            Some(Number::OfUnit(UnitNumber::TargetHealth, unit)) => {
                format!("{}'s target's health", self.unit(chosen(unit)))
            }
            Some(Number::OfUnit(number, unit)) => format!("{}'s {number}", self.unit(chosen(unit))),
        }
    }
}

/// A unit's name keeps its own letter case.
fn capitalised_group(order: &Order, who: String) -> String {
    if matches!(order.who, Some(Who::Unit(_))) { who } else { capitalised(&who) }
}
