//! `compgrid-program`.

use serde_json::{Value, json};

use super::layout::Object;
use super::linked_rulebook::{describe_custom, read_linked};
use super::respell::Respeller;
use super::tile::{read_tiles, write_tiles};
use super::tree::Node;
use super::{Links, MAX_STORED_NAMES, Stored};
use crate::problem::{Problem, Result};
use crate::program::{Formation, Letter, MAX_ROUTINES, Program, Routine, Square, Unit, Variable, check};
use crate::words::{Keyword, counted, quoted};

const KEYS: [&str; 10] =
    ["format", "version", "name", "author", "description", "rulebook", "units", "formations", "variables", "routines"];

impl Stored for Program {
    const NOUN: &'static str = "program";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, links: Links) -> Result<Self> {
        let mut program = read_as_spelt(node, links)?;
        let rulebook = program.own_rulebook().clone();
        Respeller::of(&rulebook).respell(&mut program);
        Ok(program)
    }

    fn write(&self, links: Links) -> Object {
        let formations = self.formations.iter().map(|formation| (formation.letter, write_squares(formation)));
        Object::default()
            .needing_version(self.format_version())
            .with("name", self.name.as_str())
            .unless_blank("author", self.author.as_str())
            .unless_blank("description", self.description.as_str())
            .with("units", self.units.iter().map(write_unit).collect::<Value>())
            .with("formations", formations.collect::<Object>())
            .unless_blank("variables", write_variables(&self.variables))
            .with("routines", self.routines.iter().map(write_routine).collect::<Value>())
            .maybe_rulebook(self.rulebook.as_ref(), links)
    }

    fn title(&self) -> String {
        self.name.clone()
    }

    fn faults(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if let Some(linked) = &self.rulebook {
            problems.extend(linked.rulebook.faults().into_iter().map(|problem| problem.within("rulebook")));
        }
        problems.extend(check::problems(self, self.own_rulebook()));
        problems
    }

    fn summary(&self) -> Vec<String> {
        let units = counted(self.units.len(), "unit");
        let routines = counted(self.routines.len(), "routine");
        let tiles = counted(self.tiles().count(), "tile");
        let mut lines = vec![format!("{units}, cost {} · {routines} · {tiles}", self.cost(self.own_rulebook()))];
        if !self.description.is_empty() {
            lines.push(self.description.clone());
        }
        if !self.author.is_empty() {
            lines.push(format!("By {}", self.author));
        }
        lines.extend(describe_custom(self.own_rulebook()));
        lines
    }
}

/// Leaves kinds and actions as they were typed, for a caller that has the last word on the rulebook.
pub(super) fn read_as_spelt(node: &Node, links: Links) -> Result<Program> {
    let fields = node.fields(&KEYS)?;
    Ok(Program {
        name: fields.needed("name")?.text()?,
        author: fields.or_default("author", Node::text)?,
        description: fields.or_default("description", Node::text)?,
        rulebook: fields.optional("rulebook", |rulebook| read_linked(rulebook, links))?,
        units: fields.or_default("units", units)?,
        formations: fields.or_default("formations", formations)?,
        variables: fields.or_default("variables", variables)?,
        routines: fields.or_default("routines", routines)?,
    })
}

pub(super) fn units(node: &Node) -> Result<Vec<Unit>> {
    node.items_at_most(MAX_STORED_NAMES, "unit")?.iter().map(unit).collect()
}

fn unit(node: &Node) -> Result<Unit> {
    let fields = node.fields(&["name", "kind"])?;
    Ok(Unit { name: fields.needed("name")?.text()?, kind: fields.needed("kind")?.text()? })
}

fn formations(node: &Node) -> Result<Vec<Formation>> {
    let fields = node.fields(&["A", "B", "C", "D"])?;
    let mut formations = Vec::new();
    for &letter in Letter::ALL {
        if let Some(squares) = fields.optional(letter.word(), squares)? {
            formations.push(Formation { letter, squares });
        }
    }
    Ok(formations)
}

/// A unit whose square is `null` has not been placed.
fn squares(node: &Node) -> Result<Vec<(String, Square)>> {
    let mut squares = Vec::new();
    for (unit, square) in node.named(|square| square.choice(Node::square))? {
        if let Some(square) = square {
            squares.push((unit, square));
        }
    }
    Ok(squares)
}

pub(super) fn variables(node: &Node) -> Result<Vec<Variable>> {
    let starts = node.named(Node::integer)?;
    Ok(starts.into_iter().map(|(name, start)| Variable { name, start }).collect())
}

pub(super) fn routines(node: &Node) -> Result<Vec<Routine>> {
    let count = node.items()?.len();
    if count > MAX_ROUTINES {
        return Err(node.over_limit(format!("there are {count} routines; the limit is 1,000 routines")));
    }
    node.list(routine)
}

fn routine(node: &Node) -> Result<Routine> {
    let fields = node.fields(&["name", "command", "description", "tiles"])?;
    let name = fields.needed("name")?.text()?;
    let tiles =
        fields.or_default("tiles", read_tiles).map_err(|error| error.within(&format!("routine {}", quoted(&name))))?;
    Ok(Routine {
        description: fields.or_default("description", Node::text)?,
        ..Routine::new(name, fields.or_default("command", Node::boolean)?, tiles)
    })
}

pub(super) fn write_unit(unit: &Unit) -> Value {
    json!({"name": unit.name, "kind": unit.kind})
}

fn write_squares(formation: &Formation) -> Object {
    formation.squares.iter().map(|(unit, square)| (unit, square.to_string())).collect()
}

pub(super) fn write_variables(variables: &[Variable]) -> Object {
    variables.iter().map(|variable| (&variable.name, variable.start)).collect()
}

pub(super) fn write_routine(routine: &Routine) -> Value {
    Object::default()
        .with("name", routine.name.as_str())
        .unless_blank("command", routine.command)
        .unless_blank("description", routine.description.as_str())
        .with("tiles", write_tiles(&routine.tiles))
        .into()
}
