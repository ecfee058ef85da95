//! `compgrid-program`.

use serde_json::{Value, json};

use super::layout::Object;
use super::respell::respell;
use super::rulebook::{describe_custom, read_linked, write_linked};
use super::tile::{read_tiles, write_tiles};
use super::tree::Node;
use super::{Links, Stored};
use crate::problem::{Problem, Result};
use crate::program::{Formation, Letter, MAX_ROUTINES, Program, Routine, Unit, Variable, check};
use crate::words::{Keyword, counted, quoted};

const KEYS: [&str; 10] =
    ["format", "version", "name", "author", "description", "rulebook", "units", "formations", "variables", "routines"];

impl Stored for Program {
    const NOUN: &'static str = "program";

    fn read(node: &Node, links: Links) -> Result<Self> {
        let mut program = read_as_spelt(node, links)?;
        let rulebook = program.own_rulebook().clone();
        respell(&mut program, &rulebook);
        Ok(program)
    }

    fn write(&self, links: Links) -> Object {
        let formation = |formation: &Formation| {
            (
                formation.letter,
                formation.squares.iter().map(|(unit, square)| (unit, square.to_string())).collect::<Object>(),
            )
        };
        Object::default()
            .with("name", self.name.as_str())
            .unless_blank("author", self.author.as_str())
            .unless_blank("description", self.description.as_str())
            .with("units", self.units.iter().map(write_unit).collect::<Value>())
            .with("formations", self.formations.iter().map(formation).collect::<Object>())
            .unless_blank(
                "variables",
                self.variables.iter().map(|variable| (&variable.name, variable.start)).collect::<Object>(),
            )
            .with("routines", self.routines.iter().map(write_routine).collect::<Value>())
            .maybe("rulebook", self.rulebook.as_ref().map(|rulebook| write_linked(rulebook, links)))
    }

    fn title(&self) -> String {
        self.name.clone()
    }

    fn faults(&self) -> Vec<Problem> {
        let own =
            self.rulebook.iter().flat_map(|linked| linked.rulebook.faults()).map(|problem| problem.within("rulebook"));
        own.chain(check::problems(self, self.own_rulebook())).collect()
    }

    fn summary(&self) -> Vec<String> {
        let (units, routines, tiles) = (
            counted(self.units.len(), "unit"),
            counted(self.routines.len(), "routine"),
            counted(self.tiles().count(), "tile"),
        );
        let mut lines = vec![format!("{units}, cost {} · {routines} · {tiles}", self.cost(self.own_rulebook()))];
        lines.extend((!self.description.is_empty()).then(|| self.description.clone()));
        lines.extend((!self.author.is_empty()).then(|| format!("By {}", self.author)));
        lines.extend(describe_custom(self.own_rulebook()));
        lines
    }
}

/// Leaves kinds and actions as they were typed, for a caller that has the last word on the rulebook.
pub(super) fn read_as_spelt(node: &Node, links: Links) -> Result<Program> {
    let fields = node.fields(&KEYS)?;
    let variables = fields.or_default("variables", |variables| variables.named(Node::integer))?;
    Ok(Program {
        name: fields.needed("name")?.text()?,
        author: fields.or_default("author", Node::text)?,
        description: fields.or_default("description", Node::text)?,
        rulebook: fields.optional("rulebook", |rulebook| read_linked(rulebook, links))?,
        units: fields.or_default("units", |units| units.list(unit))?,
        formations: fields.or_default("formations", formations)?,
        variables: variables.into_iter().map(|(name, start)| Variable { name, start }).collect(),
        routines: fields.or_default("routines", routines)?,
    })
}

pub(super) fn unit(node: &Node) -> Result<Unit> {
    let fields = node.fields(&["name", "kind"])?;
    Ok(Unit { name: fields.needed("name")?.text()?, kind: fields.needed("kind")?.text()? })
}

fn formations(node: &Node) -> Result<Vec<Formation>> {
    let fields = node.fields(&["A", "B", "C", "D"])?;
    let read = |letter: Letter, squares: &Node| {
        let placed = squares
            .named(|square| square.choice(Node::square))?
            .into_iter()
            .filter_map(|(unit, square)| Some((unit, square?)));
        Ok(Formation { letter, squares: placed.collect() })
    };
    Letter::ALL.iter().filter_map(|&letter| Some(read(letter, fields.get(letter.word())?))).collect()
}

pub(super) fn routines(node: &Node) -> Result<Vec<Routine>> {
    match node.items()?.len() {
        count if count > MAX_ROUTINES => {
            Err(node.error(format!("there are {count} routines; the limit is 1,000 routines")))
        }
        _ => node.list(routine),
    }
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

pub(super) fn write_routine(routine: &Routine) -> Value {
    let head = Object::default().with("name", routine.name.as_str()).unless_blank("command", routine.command);
    head.unless_blank("description", routine.description.as_str()).with("tiles", write_tiles(&routine.tiles)).into()
}
