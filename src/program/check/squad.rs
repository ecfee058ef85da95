//! Units, formations and variables.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{FindingList, Fix, Spot};
use crate::program::{Formation, GIVEN_UNIT, Letter, MAX_NUMBER, MAX_UNITS, MAX_VARIABLES, Name, Program};
use crate::rulebook::Rulebook;
use crate::words::{quoted, spaced, suggestion, twins};

pub(super) fn check(program: &Program, rulebook: &Rulebook, report: &mut FindingList) {
    if program.name.trim().is_empty() {
        report.error(Spot::Squad, "the program has an empty name", None);
    }
    units(program, rulebook, report);
    if program.formations.is_empty() {
        report.error(Spot::Squad, "there is no formation, so nobody has a square", Some(Fix::AddFormation(Letter::A)));
    }
    for formation in &program.formations {
        squares(program, formation, report);
    }
    variables(program, report);
}

fn units(program: &Program, rulebook: &Rulebook, report: &mut FindingList) {
    if program.units.len() > MAX_UNITS {
        report.error(
            Spot::Squad,
            format!("it has {} units; at most {MAX_UNITS} are allowed", program.units.len()),
            None,
        );
    }
    let mut names = HashSet::new();
    let mut captains = 0;
    for unit in &program.units {
        if unit.name.trim().is_empty() {
            report.error(Spot::Squad, "a unit has an empty name", None);
        } else if unit.name == GIVEN_UNIT {
            report.error(
                Spot::Squad,
                "a unit cannot be named \"@\", which stands for the unit that a routine is handed",
                None,
            );
        } else if !names.insert(&unit.name) {
            report.error(Spot::Squad, format!("two units are named {}", quoted(&unit.name)), None);
        }
        match rulebook.kind(&unit.kind) {
            Some(kind) => captains += usize::from(kind.captain),
            None => report.unknown(Spot::Squad, Name::Kind, &unit.kind, rulebook.kind_names(), None),
        }
    }
    if captains != 1 {
        report.error(Spot::Squad, format!("it needs exactly one captain, and has {captains}"), None);
    }
    for excess in program.excesses(rulebook) {
        report.warn(Spot::Squad, excess, None);
    }
    for (_, cause) in twins("units", program.units.iter().map(|unit| unit.name.as_str())) {
        report.warn(Spot::Squad, cause, None);
    }
}

fn squares(program: &Program, formation: &Formation, report: &mut FindingList) {
    let letter = formation.letter;
    let units: HashSet<&str> = program.units.iter().map(|unit| unit.name.as_str()).collect();
    let mut standing = HashMap::new();
    for (name, square) in &formation.squares {
        if !units.contains(name.as_str()) {
            let known = program.units.iter().take(MAX_UNITS).map(|unit| unit.name.as_str());
            let hint = suggestion(name, known);
            report.error(
                Spot::Squad,
                format!("formation {letter} places {}, but there is no such unit{hint}", quoted(name)),
                Some(Fix::PlaceUnits),
            );
        } else if let Some(other) = standing.insert(*square, name) {
            report.error(
                Spot::Squad,
                format!("formation {letter} puts both {} and {} on {square}", quoted(other), quoted(name)),
                Some(Fix::PlaceUnits),
            );
        }
    }
    let placed: HashSet<&str> = formation.squares.iter().map(|(name, _)| name.as_str()).collect();
    for unit in program.units.iter().filter(|unit| !placed.contains(unit.name.as_str())) {
        report.error(
            Spot::Squad,
            format!("formation {letter} has no square for {}", quoted(&unit.name)),
            Some(Fix::PlaceUnits),
        );
    }
}

fn variables(program: &Program, report: &mut FindingList) {
    if program.variables.len() > MAX_VARIABLES {
        report.error(
            Spot::Variables,
            format!("there are {} variables; at most {MAX_VARIABLES} are allowed", program.variables.len()),
            None,
        );
    }
    for (_, cause) in twins("variables", program.variables.iter().map(|variable| variable.name.as_str())) {
        report.warn(Spot::Variables, cause, None);
    }
    for variable in &program.variables {
        if variable.name.trim().is_empty() {
            report.error(Spot::Variables, "a variable has an empty name", None);
        }
        if !(-MAX_NUMBER..=MAX_NUMBER).contains(&variable.start) {
            report.error(
                Spot::Variables,
                format!("{} starts at {}, beyond ±{MAX_NUMBER}", quoted(&variable.name), variable.start),
                None,
            );
        }
    }
}

impl Program {
    /// Says how, if the squad breaks the rulebook's budget or its limit on units of a kind.
    pub fn over_budget(&self, rulebook: &Rulebook) -> Option<String> {
        let excesses = self.excesses(rulebook);
        (!excesses.is_empty()).then(|| excesses.join(", and "))
    }

    fn excesses(&self, rulebook: &Rulebook) -> Vec<String> {
        let mut excesses = Vec::new();
        let cost = self.cost(rulebook);
        if let Some(budget) = rulebook.budget
            && cost > i64::from(budget)
        {
            excesses.push(format!("its cost of {cost} is over the budget of {budget}"));
        }
        let Some(limit) = rulebook.kind_limit else { return excesses };
        let mut counts: BTreeMap<&str, u32> = BTreeMap::new();
        for unit in &self.units {
            *counts.entry(&unit.kind).or_default() += 1;
        }
        for (kind, count) in counts {
            if count > limit {
                let kind = quoted(&spaced(kind));
                excesses.push(format!("it has {count} units of the kind {kind}, over the limit of {limit} of a kind"));
            }
        }
        excesses
    }
}
