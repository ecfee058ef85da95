//! What is written on each tile: every choice is made, and every name stands for something.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::handed::{Handed, handed};
use super::{CallGraph, FindingList, Fix, Spot, spot_of};
use crate::program::{
    Change, Chosen, Condition, ConditionKind, GIVEN_UNIT, Letter, MAX_DEPTH, MAX_LABELS, MAX_NUMBER, MAX_UNITS, Name,
    Number, Order, Program, Routine, Subject, Tile, TileKind, Who, walk_enabled,
};
use crate::rulebook::{Kind, Rulebook, Toward};
use crate::words::{Keyword, listed, nearest, quoted, spaced};

pub(super) fn check(program: &Program, rulebook: &Rulebook, graph: &CallGraph, report: &mut FindingList) {
    let known = FieldChecker {
        program,
        rulebook,
        graph,
        units: program.units.iter().map(|unit| (unit.name.as_str(), unit.kind.as_str())).collect(),
        variables: program.variables.iter().map(|variable| variable.name.as_str()).collect(),
        labels: program.tiles().filter_map(|(_, tile)| tile.label()).collect(),
    };
    let mut labels = HashSet::new();
    for (routine, handed) in program.routines.iter().zip(handed(program, graph)) {
        for tile in walk_enabled(&routine.tiles) {
            let mut checker = Checker { known: &known, routine, handed: &handed, tile, report };
            checker.tile();
            match tile.label() {
                Some(label) if label.trim().is_empty() => checker.error("its label is an empty name", None),
                Some(label) if !labels.insert(label) => {
                    checker.error(format!("another order has the label {} too", quoted(label)), None)
                }
                Some(_) if labels.len() == MAX_LABELS + 1 => {
                    checker.error(format!("a program has at most {MAX_LABELS} labels"), None)
                }
                _ => {}
            }
        }
        if !routine.command && !handed.called {
            report.warn(
                Spot::Routine(routine.id),
                "nothing calls it, and it is not a command",
                Some(Fix::DeleteRoutine(routine.id)),
            );
        }
    }
    unused_variables(program, known.variables, report);
}

fn unused_variables(program: &Program, mut unused: HashSet<&str>, report: &mut FindingList) {
    for tile in program.routines.iter().flat_map(|routine| walk_enabled(&routine.tiles)) {
        tile.names(|sort, name| {
            if sort == Name::Variable {
                unused.remove(name);
            }
        });
    }
    for variable in program.variables.iter().filter(|variable| unused.contains(variable.name.as_str())) {
        report.warn(
            Spot::Variables,
            format!("nothing uses {}", quoted(&variable.name)),
            Some(Fix::DeleteVariable(variable.name.clone())),
        );
    }
}

struct FieldChecker<'a> {
    program: &'a Program,
    rulebook: &'a Rulebook,
    graph: &'a CallGraph<'a>,
    /// Each unit's kind.
    units: HashMap<&'a str, &'a str>,
    variables: HashSet<&'a str>,
    labels: BTreeSet<&'a str>,
}

struct Checker<'a, 'r> {
    known: &'a FieldChecker<'a>,
    routine: &'a Routine,
    handed: &'r Handed<'a>,
    tile: &'a Tile,
    report: &'r mut FindingList,
}

impl<'a> Checker<'a, '_> {
    fn error(&mut self, cause: impl Into<String>, fix: Option<Fix>) {
        self.report.error(spot_of(self.routine, self.tile), cause, fix);
    }

    fn unknown<'k>(&mut self, sort: Name, name: &str, known: impl IntoIterator<Item = &'k str>, fix: Option<Fix>) {
        self.report.unknown(spot_of(self.routine, self.tile), sort, name, known, fix);
    }

    fn chosen<'c, T>(&mut self, choice: &'c Option<T>, what: &str) -> Option<&'c T> {
        if choice.is_none() {
            self.error(format!("it is unfinished: choose {what}"), None);
        }
        choice.as_ref()
    }

    fn tile(&mut self) {
        let program = self.known.program;
        match &self.tile.kind {
            TileKind::Act(order) => self.order(order),
            TileKind::Pass => {}
            TileKind::Formation(choice) => {
                let Some(name) = self.chosen(choice, "a formation") else { return };
                let letter = Letter::from_word(name);
                if letter.and_then(|letter| program.formation(letter)).is_none() {
                    self.unknown(Name::Formation, name, [], letter.map(Fix::AddFormation));
                }
            }
            TileKind::Turn(way) => {
                self.chosen(way, "left or right");
            }
            TileKind::If(branch) => {
                if branch.test.depth() > MAX_DEPTH {
                    self.error(format!("its condition nests more than {MAX_DEPTH} deep"), None);
                }
                branch.test.walk().for_each(|node| self.condition(node));
            }
            TileKind::Call(call) => {
                if let Some(name) = self
                    .chosen(&call.routine, "a routine to call")
                    .filter(|name| self.known.graph.index_of(name).is_none())
                {
                    let routines = program.routines.iter().map(|routine| routine.name.as_str());
                    self.unknown(Name::Routine, name, routines, Some(Fix::AddRoutine(name.clone())));
                }
                if let Some(unit) = &call.with {
                    self.unit(unit);
                }
            }
            TileKind::Set(Change { variable, value }) | TileKind::Add(Change { variable, value }) => {
                self.variable(variable);
                self.number(value);
            }
        }
    }

    fn order(&mut self, order: &Order) {
        let kinds = match self.chosen(&order.who, "who acts") {
            Some(Who::Unit(unit)) => self.unit(unit),
            Some(Who::Next(kind) | Who::All(kind)) => self.kind(kind),
            Some(Who::Phase(_)) if order.action.is_some() || order.toward.is_some() => {
                return self.error(
                    "an order to a whole phase takes no action and no \"toward\"",
                    Some(Fix::UseFirstAction(self.tile.id)),
                );
            }
            Some(Who::Phase(_)) | None => return,
        };
        self.action(&kinds, order.action.as_deref(), order.toward);
    }

    fn action(&mut self, kinds: &[&Kind], name: Option<&str>, toward: Option<Toward>) {
        let tile = self.tile.id;
        if let Some(name) = name.filter(|&name| {
            kinds.is_empty() && self.known.rulebook.kinds.iter().all(|kind| kind.action(Some(name)).is_none())
        }) {
            self.unknown(Name::Action, name, [], None);
        }
        for kind in kinds {
            match (kind.action(name), name) {
                (Some(action), _) => {
                    let ways = action.does.ways();
                    if let Some(toward) = toward.filter(|toward| !ways.contains(toward)) {
                        self.error(
                            format!("{} cannot go {toward}, only {}", quoted(&action.name), listed(ways, "or")),
                            Some(Fix::ClearAim(tile)),
                        );
                    }
                }
                (None, Some(name)) => {
                    let near = nearest(name, kind.actions.iter().map(|action| action.name.as_str()));
                    let hint = near.map(crate::words::did_you_mean).unwrap_or_default();
                    let fix = near.map(|new| Fix::Replace {
                        tile,
                        sort: Name::Action,
                        old: name.to_owned(),
                        new: new.to_owned(),
                    });
                    let fallback = self.tile.order().map(|_| Fix::UseFirstAction(tile));
                    self.error(
                        format!("the kind {} has no action {}{hint}", quoted(&spaced(&kind.name)), quoted(name)),
                        fix.or(fallback),
                    );
                }
                (None, None) => {}
            }
        }
    }

    /// The kinds that the name can stand for.
    fn unit(&mut self, name: &str) -> Vec<&'a Kind> {
        let known = self.known;
        if name == GIVEN_UNIT {
            if self.routine.command {
                self.error("a command is handed no unit, so it cannot use \"@\"", None);
            } else if let Some(caller) = self.handed.nobody_from {
                self.error(format!("it uses \"@\", but a call in {} hands it no unit", quoted(caller)), None);
            }
            return self.handed.kinds.iter().filter_map(|kind| known.rulebook.kind(kind)).collect();
        }
        if !known.units.contains_key(name) {
            self.unknown(
                Name::Unit,
                name,
                known.program.units.iter().take(MAX_UNITS).map(|unit| unit.name.as_str()),
                None,
            );
        }
        Vec::from_iter(known.units.get(name).and_then(|kind| known.rulebook.kind(kind)))
    }

    fn chosen_unit(&mut self, choice: &Chosen) {
        if let Some(unit) = self.chosen(choice, "a unit") {
            self.unit(unit);
        }
    }

    fn kind(&mut self, name: &str) -> Vec<&'a Kind> {
        let rulebook = self.known.rulebook;
        let kind = rulebook.kind(name);
        if kind.is_none() {
            self.unknown(Name::Kind, name, rulebook.kind_names(), None);
        }
        Vec::from_iter(kind)
    }

    fn variable(&mut self, choice: &Chosen) {
        let known = self.known;
        if let Some(name) = self.chosen(choice, "a variable").filter(|name| !known.variables.contains(name.as_str())) {
            let variables = known
                .program
                .variables
                .iter()
                .take(crate::program::MAX_VARIABLES)
                .map(|variable| variable.name.as_str());
            self.unknown(Name::Variable, name, variables, Some(Fix::AddVariable(name.clone())));
        }
    }

    fn condition(&mut self, node: &Condition) {
        let known = self.known;
        match &node.kind {
            ConditionKind::Unchosen => self.error("it is unfinished: choose a condition", None),
            ConditionKind::Succeeded(Some(label)) if !known.labels.contains(label.as_str()) => {
                self.unknown(Name::Label, label, known.labels.iter().copied().take(MAX_LABELS), None);
            }
            ConditionKind::Is { subject, action, .. } => {
                let kinds = match self.chosen(subject, "whom it asks about") {
                    Some(Subject::Unit(unit)) => self.unit(unit),
                    Some(Subject::Any(kind)) => self.kind(kind),
                    None => return,
                };
                self.action(&kinds, action.as_deref(), None);
            }
            ConditionKind::Sees(sight) => {
                self.chosen_unit(&sight.unit);
                if let Some(kind) = &sight.kind {
                    self.kind(kind);
                }
                if sight.toward == Some(Toward::Back) {
                    self.error("\"sees\" cannot look back, only left, ahead or right", None);
                }
            }
            ConditionKind::Compare(left, relation, right) => {
                self.number(left);
                self.chosen(relation, "how to compare");
                self.number(right);
            }
            ConditionKind::And(inputs) if inputs.is_empty() => {
                self.error("an \"and\" gate is empty: wire a condition to it", None)
            }
            ConditionKind::Or(inputs) if inputs.is_empty() => {
                self.error("an \"or\" gate is empty: wire a condition to it", None)
            }
            ConditionKind::Succeeded(_)
            | ConditionKind::Flanking
            | ConditionKind::And(_)
            | ConditionKind::Or(_)
            | ConditionKind::Not(_) => {}
        }
    }

    fn number(&mut self, number: &Option<Number>) {
        match self.chosen(number, "a number") {
            Some(Number::Constant(value)) if !(-MAX_NUMBER..=MAX_NUMBER).contains(value) => {
                self.error(format!("{value} is beyond ±{MAX_NUMBER}"), None)
            }
            Some(Number::Variable(variable)) => self.variable(variable),
            Some(Number::EnemiesOf(kind)) => {
                if let Some(kind) = self.chosen(kind, "a kind") {
                    self.kind(kind);
                }
            }
            Some(Number::OfUnit(_, unit)) => self.chosen_unit(unit),
            Some(Number::Constant(_) | Number::Tally(_)) | None => {}
        }
    }
}
