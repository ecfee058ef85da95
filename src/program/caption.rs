//! How tiles and conditions read, in the window, in the log and in messages.

use std::collections::HashMap;
use std::rc::Rc;

use super::sensor::SensorPhrases;
use super::{
    Call, Condition, ConditionKind, GIVEN_UNIT, Number, Order, Program, Relation, SensorQuery, Subject, TileKind, Who,
};
use crate::rulebook::{Does, Kind, Rulebook, Toward};
use crate::words::{capitalised, clipped, spaced};

/// Stands for a choice that has not been made.
const BLANK: &str = "?";
/// Of a name that a tile takes from elsewhere. Many small tiles that echo one long name would fill the memory.
const LONGEST_ECHO: usize = 60;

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
            TileKind::Act(order) => (
                capitalised_group(order, self.who(order)),
                aimed_action(self.kind(order), order.action.as_deref(), order.toward),
            ),
            TileKind::Pass | TileKind::Return => (tile.sort().description().title.to_owned(), String::new()),
            TileKind::Formation(letter) => (format!("Form {}", chosen(letter)), String::new()),
            TileKind::Turn(way) => ("Turn".to_owned(), way.map_or(BLANK.to_owned(), |way| way.to_string())),
            TileKind::If(branch) => ("If".to_owned(), self.condition(&branch.test)),
            TileKind::Call(call) => (chosen(&call.routine).to_owned(), self.handed(call)),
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
        match self.given {
            Some(given) if name == GIVEN_UNIT => given,
            _ => name,
        }
    }

    fn handed(&self, call: &Call) -> String {
        match (&call.each, &call.with) {
            (Some(kind), _) => format!("with each {}", spaced(kind)),
            (None, Some(unit)) => format!("with {}", self.unit(unit)),
            (None, None) => String::new(),
        }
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

    pub fn subject(&self, subject: &Subject) -> String {
        match subject {
            Subject::Unit(unit) => self.unit(unit).to_owned(),
            Subject::Any(kind) => format!("any {}", spaced(kind)),
        }
    }

    fn sensor(&self, query: &SensorQuery) -> String {
        let kind = query.unit().and_then(|unit| self.program.kind_of(self.unit(unit), self.rulebook));
        let enemy = query.enemy_kind.as_deref().map_or_else(|| "enemy".to_owned(), spaced);
        let phrases = SensorPhrases {
            subject: query.subject.as_ref().map_or_else(|| BLANK.to_owned(), |subject| self.subject(subject)),
            aimed_action: aimed_action(kind, query.action.as_deref(), query.toward),
            spell: query.action.as_deref().map(spaced),
            enemy: match query.enemy_state {
                Some(state) => format!("{state} {enemy}"),
                None => enemy,
            },
            toward: query.toward.unwrap_or_default(),
        };
        (query.sort.description().sentence)(&phrases)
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
                Some(order) => format!("{} succeeded", clipped(&self.who(order), LONGEST_ECHO)),
                None => "a missing order succeeded".to_owned(),
            },
            ConditionKind::Sensor(query) => self.sensor(query),
            ConditionKind::Compare(left, relation, right) => {
                let sign = relation.map_or(BLANK, Relation::sign);
                format!("{} {sign} {}", self.number(left), self.number(right))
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
            Some(Number::Tally(tally)) => tally.description().caption.to_owned(),
            Some(Number::Variable(variable)) => chosen(variable).to_owned(),
            Some(Number::EnemiesOf(kind)) => format!("enemy {} count", spaced(chosen(kind))),
            Some(Number::OfUnit(number, unit, toward)) => {
                let whose = format!("{}'s {}", self.unit(chosen(unit)), number.description().caption);
                match toward {
                    Some(toward) => format!("{whose} {toward}"),
                    None => whose,
                }
            }
        }
    }
}

/// `shoot left`. Ahead goes without saying, unless the action moves somebody that way.
fn aimed_action(kind: Option<&Kind>, name: Option<&str>, toward: Option<Toward>) -> String {
    let action = kind.and_then(|kind| kind.action(name));
    let name = &clipped(action.map_or(name.unwrap_or("act"), |action| &action.name), LONGEST_ECHO);
    let moves = action.is_some_and(|action| matches!(action.does, Does::Step | Does::Shove));
    match toward.unwrap_or_default() {
        Toward::Ahead if !moves => spaced(name),
        toward => format!("{} {toward}", spaced(name)),
    }
}

/// A unit's name keeps its own letter case.
fn capitalised_group(order: &Order, who: String) -> String {
    if matches!(order.who, Some(Who::Unit(_))) { who } else { capitalised(&who) }
}
