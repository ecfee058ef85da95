//! What is written on each tile: every choice is made, and every name stands for something.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::handed::{Handed, handed};
use super::{CallGraph, FindingList, Fix, Spot, spot_of};
use crate::program::{
    Call, Change, Chosen, GIVEN_UNIT, Letter, MAX_DEPTH, MAX_LABELS, MAX_UNITS, MAX_VARIABLES, Name, Order, Program,
    Routine, Tile, TileKind, Who, walk_enabled,
};
use crate::rulebook::{Kind, Rulebook, Toward};
use crate::words::{Keyword, correction, listed, nearest, quoted, spaced};

pub(super) fn check(program: &Program, rulebook: &Rulebook, graph: &CallGraph, report: &mut FindingList) {
    let known = KnownNames {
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
            let mut checker = TileChecker { known: &known, routine, handed: &handed, tile, report };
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

pub(super) struct KnownNames<'a> {
    program: &'a Program,
    rulebook: &'a Rulebook,
    graph: &'a CallGraph<'a>,
    /// Each unit's kind.
    units: HashMap<&'a str, &'a str>,
    variables: HashSet<&'a str>,
    pub labels: BTreeSet<&'a str>,
}

pub(super) struct TileChecker<'a, 'r> {
    pub known: &'a KnownNames<'a>,
    routine: &'a Routine,
    handed: &'r Handed<'a>,
    tile: &'a Tile,
    report: &'r mut FindingList,
}

impl<'a> TileChecker<'a, '_> {
    pub fn error(&mut self, cause: impl Into<String>, fix: Option<Fix>) {
        self.report.error(spot_of(self.routine, self.tile), cause, fix);
    }

    pub fn unknown<'k>(&mut self, sort: Name, name: &str, known: impl IntoIterator<Item = &'k str>, fix: Option<Fix>) {
        self.report.unknown(spot_of(self.routine, self.tile), sort, name, known, fix);
    }

    pub fn chosen<'c, T>(&mut self, choice: &'c Option<T>, what: &str) -> Option<&'c T> {
        if choice.is_none() {
            self.error(format!("it is unfinished: choose {what}"), None);
        }
        choice.as_ref()
    }

    fn tile(&mut self) {
        let program = self.known.program;
        match &self.tile.kind {
            TileKind::Act(order) => self.order(order),
            TileKind::Pass | TileKind::Return => {}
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
                for node in branch.test.walk() {
                    self.condition(node);
                }
            }
            TileKind::Call(call) => self.call(call),
            TileKind::Set(Change { variable, value }) | TileKind::Add(Change { variable, value }) => {
                self.variable(variable);
                self.number(value);
            }
        }
    }

    fn call(&mut self, call: &Call) {
        if let Some(name) = self.chosen(&call.routine, "a routine to call")
            && self.known.graph.index_of(name).is_none()
        {
            self.unknown_routine(name);
        }
        if let Some(unit) = &call.with {
            self.unit(unit);
        }
        let Some(kind) = &call.each else { return };
        if call.with.is_some() {
            self.error(
                "a call cannot have both \"with\" and \"each\": it hands over one unit, or each of a kind",
                None,
            );
        }
        let is_known = !self.kind(kind).is_empty();
        if is_known && self.known.program.times_called(call) == 0 {
            let cause = format!("the squad has no {}, so it calls nothing", quoted(&spaced(kind)));
            self.report.warn(spot_of(self.routine, self.tile), cause, Some(Fix::DeleteTile(self.tile.id)));
        }
    }

    /// Its fix never offers a routine that leads back to this one.
    fn unknown_routine(&mut self, name: &str) {
        if self.report.is_full() {
            return;
        }
        let program = self.known.program;
        let leading_here = self.known.graph.leading_to(self.known.graph.index_of(&self.routine.name));
        let callable = (0..program.routines.len()).filter(|&index| !leading_here[index]);
        let names = callable.map(|index| program.routines[index].name.as_str());
        self.unknown(Name::Routine, name, names, Some(Fix::AddRoutine(name.to_owned())));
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

    pub fn action(&mut self, kinds: &[&Kind], name: Option<&str>, toward: Option<Toward>) {
        let tile = self.tile.id;
        let is_anybodys = |name: &str| self.known.rulebook.kinds.iter().any(|kind| kind.action(Some(name)).is_some());
        if let Some(name) = name
            && kinds.is_empty()
            && !is_anybodys(name)
        {
            self.unknown(Name::Action, name, [], None);
        }
        for kind in kinds {
            match (kind.action(name), name) {
                (Some(action), _) => {
                    let ways = action.does.ways();
                    if let Some(toward) = toward.filter(|toward| !ways.contains(toward)) {
                        let cause = format!("{} cannot go {toward}, only {}", quoted(&action.name), listed(ways, "or"));
                        self.error(cause, self.tile.order().map(|_| Fix::ClearAim(tile)));
                    }
                }
                (None, Some(name)) => {
                    let near = nearest(name, kind.actions.iter().map(|action| action.name.as_str()));
                    let hint = near.map(|meant| correction(name, meant)).unwrap_or_default();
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
    pub fn unit(&mut self, name: &str) -> Vec<&'a Kind> {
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

    pub fn kind(&mut self, name: &str) -> Vec<&'a Kind> {
        let rulebook = self.known.rulebook;
        let kind = rulebook.kind(name);
        if kind.is_none() {
            self.unknown(Name::Kind, name, rulebook.kind_names(), None);
        }
        Vec::from_iter(kind)
    }

    pub fn variable(&mut self, choice: &Chosen) {
        let known = self.known;
        let Some(name) = self.chosen(choice, "a variable") else { return };
        if !known.variables.contains(name.as_str()) {
            let variables = known.program.variables.iter().take(MAX_VARIABLES);
            let names = variables.map(|variable| variable.name.as_str());
            self.unknown(Name::Variable, name, names, Some(Fix::AddVariable(name.clone())));
        }
    }
}
