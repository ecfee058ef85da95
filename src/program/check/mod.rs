//! Validation. It never stops at the first fault, and takes time in proportion to the program.

mod calls;
mod fields;
mod flow;
mod handed;
mod sensors;
mod shape;
mod squad;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

pub use calls::CallGraph;
pub use handed::handed_kinds;

use super::{Letter, Name, Program, Routine, RoutineId, Tile, TileId, Wording, walk};
use crate::problem::{Problem, Severity};
use crate::rulebook::Rulebook;
use crate::words::{clipped, correction, nearest, printable, quoted};

/// Past this many of a severity, more findings help nobody and their suggestions cost time.
const MOST_FINDINGS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub severity: Severity,
    pub spot: Spot,
    pub cause: String,
    pub fix: Option<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Squad,
    Variables,
    Routine(RoutineId),
    Tile(RoutineId, TileId),
}

/// An obvious way to mend a finding.
#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    Replace { tile: TileId, sort: Name, old: String, new: String },
    AddVariable(String),
    AddRoutine(String),
    AddFormation(Letter),
    PlaceUnits,
    ClearAim(TileId),
    UseFirstAction(TileId),
    DeleteTile(TileId),
    DeleteRoutine(RoutineId),
    DeleteVariable(String),
}

impl Finding {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Errors come first.
pub fn check(program: &Program, rulebook: &Rulebook) -> Vec<Finding> {
    let graph = CallGraph::of(program);
    let mut report = FindingList::default();
    squad::check(program, rulebook, &mut report);
    fields::check(program, rulebook, &graph, &mut report);
    shape::check(program, &graph, &mut report);
    if report.errors.is_empty() {
        flow::check(program, rulebook, &graph, &mut report);
    }
    report.errors.append(&mut report.warnings);
    report.errors
}

/// The findings with their places spelt out.
pub fn problems(program: &Program, rulebook: &Rulebook) -> Vec<Problem> {
    let findings = check(program, rulebook);
    if findings.is_empty() {
        return Vec::new();
    }
    let places = Places::new(program, rulebook);
    let describe = |finding: Finding| Problem::new(finding.severity, finding.cause).within(&places.name(finding.spot));
    findings.into_iter().map(describe).collect()
}

/// Names spots for people: `routine "Main", tile 2 (Kay: rush)`.
pub struct Places<'a> {
    program: &'a Program,
    wording: Wording<'a>,
    numbered: FxHashMap<TileId, (usize, &'a Tile)>,
}

impl<'a> Places<'a> {
    pub fn new(program: &'a Program, rulebook: &'a Rulebook) -> Self {
        let mut numbered = FxHashMap::default();
        for routine in &program.routines {
            for (tile, number) in walk(&routine.tiles).zip(1..) {
                numbered.insert(tile.id, (number, tile));
            }
        }
        Self { program, wording: Wording::new(program, rulebook), numbered }
    }

    pub fn name(&self, spot: Spot) -> String {
        let routine =
            |id: RoutineId| format!("routine {}", quoted(self.program.routine(id).map_or("", |routine| &routine.name)));
        match spot {
            Spot::Squad => "squad".to_owned(),
            Spot::Variables => "variables".to_owned(),
            Spot::Routine(id) => routine(id),
            Spot::Tile(id, tile) => match self.numbered.get(&tile) {
                Some((number, tile)) => format!(
                    "{}, tile {number} ({})",
                    routine(id),
                    printable(&clipped(&self.wording.line(&tile.kind), 28))
                ),
                None => routine(id),
            },
        }
    }
}

#[derive(Default)]
struct FindingList {
    errors: Vec<Finding>,
    warnings: Vec<Finding>,
}

impl FindingList {
    fn error(&mut self, spot: Spot, cause: impl Into<String>, fix: Option<Fix>) {
        Self::add(&mut self.errors, Finding { severity: Severity::Error, spot, cause: cause.into(), fix });
    }

    fn warn(&mut self, spot: Spot, cause: impl Into<String>, fix: Option<Fix>) {
        Self::add(&mut self.warnings, Finding { severity: Severity::Warning, spot, cause: cause.into(), fix });
    }

    fn add(findings: &mut Vec<Finding>, finding: Finding) {
        if findings.len() < MOST_FINDINGS && findings.last() != Some(&finding) {
            findings.push(finding);
        }
    }

    fn is_full(&self) -> bool {
        self.errors.len() == MOST_FINDINGS
    }

    /// Reports a name that stands for nothing, with the nearest known one as the fix.
    fn unknown<'a>(
        &mut self,
        spot: Spot,
        sort: Name,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
        otherwise: Option<Fix>,
    ) {
        if self.is_full() {
            return;
        }
        let near = nearest(name, known);
        let fix = match (spot, near) {
            (Spot::Tile(_, tile), Some(near)) => {
                Some(Fix::Replace { tile, sort, old: name.to_owned(), new: near.to_owned() })
            }
            _ => otherwise,
        };
        // Labels are made by the editor, so a player has never seen one.
        let missing = match sort {
            Name::Label => "the order that it tests is gone: no tile has the label".to_owned(),
            _ => format!("there is no {sort}"),
        };
        let hint = near.map(|meant| correction(name, meant)).unwrap_or_default();
        self.error(spot, format!("{missing} {}{hint}", quoted(name)), fix);
    }
}

fn spot_of(routine: &Routine, tile: &Tile) -> Spot {
    Spot::Tile(routine.id, tile.id)
}
