//! A whole program as readable text.

use std::fmt::Alignment;

use super::{Branch, Program, Tile, Wording};
use crate::rulebook::Rulebook;
use crate::words::{columns, padded, spaced};

pub fn outline(program: &Program, rulebook: &Rulebook) -> Vec<String> {
    let mut lines = vec![program.name.clone()];
    if !program.author.is_empty() {
        lines.push(format!("by {}", program.author));
    }
    lines.extend(program.description.lines().map(str::to_owned));
    lines.push(String::new());
    lines.extend(squad_lines(program, rulebook));
    if !program.variables.is_empty() {
        lines.extend([String::new(), "Variables".to_owned()]);
        for variable in &program.variables {
            lines.push(format!("  {} starts at {}", variable.name, variable.start));
        }
    }
    let mut writer = Writer { wording: Wording::new(program, rulebook), lines };
    for routine in &program.routines {
        let sort = if routine.command { "Command" } else { "Routine" };
        let with = if routine.takes_a_unit() { " with @" } else { "" };
        writer.lines.extend([String::new(), format!("{sort} {}{with}", routine.name)]);
        writer.lines.extend(routine.description.lines().map(|line| format!("  # {line}")));
        writer.tiles(&routine.tiles, 1);
    }
    writer.lines
}

fn squad_lines(program: &Program, rulebook: &Rulebook) -> Vec<String> {
    let budget = rulebook.budget.map(|budget| format!(" of {budget}")).unwrap_or_default();
    let mut lines = vec![format!("Squad (cost {}{budget})", program.cost(rulebook))];
    let width = program.units.iter().map(|unit| columns(&unit.name).min(40)).max().unwrap_or(0);
    for unit in &program.units {
        let mut squares: Vec<String> = Vec::new();
        for formation in &program.formations {
            if let Some(square) = formation.square_of(&unit.name) {
                squares.push(format!("{} {square}", formation.letter));
            }
        }
        lines.push(format!(
            "  {}  {} {}",
            padded(&unit.name, width, Alignment::Left),
            padded(&spaced(&unit.kind), 13, Alignment::Left),
            squares.join("  ")
        ));
    }
    lines
}

struct Writer<'a> {
    wording: Wording<'a>,
    lines: Vec<String>,
}

impl Writer<'_> {
    fn tiles(&mut self, tiles: &[Tile], depth: usize) {
        if tiles.is_empty() {
            self.push(depth, "(nothing)");
        }
        for tile in tiles {
            self.tile(tile, "", depth);
        }
    }

    fn tile(&mut self, tile: &Tile, lead: &str, depth: usize) {
        let mut line = format!("{lead}{}", self.wording.line(&tile.kind));
        if tile.disabled {
            line.push_str("  (disabled)");
        }
        if !tile.note.is_empty() {
            line.push_str(&format!("  # {}", tile.note.replace('\n', " ")));
        }
        self.push(depth, &line);
        if let Some(branch) = tile.branch() {
            self.arms(branch, depth);
        }
    }

    fn arms(&mut self, branch: &Branch, depth: usize) {
        self.tiles(&branch.then, depth + 1);
        if let Some((rung, _)) = branch.next_rung() {
            self.tile(rung, "Else ", depth);
        } else if !branch.otherwise.is_empty() {
            self.push(depth, "Else");
            self.tiles(&branch.otherwise, depth + 1);
        }
    }

    fn push(&mut self, depth: usize, text: &str) {
        self.lines.push(format!("{}{text}", "  ".repeat(depth)));
    }
}
