//! The changes between two programs, in words.

use super::renames::Renames;
use super::{ChangeSort, DiffRow, ProgramDiff, RoutineDiff, RowPair, inverted};
use crate::program::{Letter, Name, Program, Routine, Square, TileKind};
use crate::words::{Keyword, clipped, counted, keywords, listed, quoted, spaced};

/// Of a name or a tile in a sentence.
const LONGEST_QUOTE: usize = 200;

keywords! {
    /// What a change is about.
    pub enum ChangeSubject {
        Program = "program",
        Unit = "unit",
        Square = "square",
        Variable = "variable",
        Routine = "routine",
        Tile = "tile",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChangeNote {
    pub subject: ChangeSubject,
    pub sort: ChangeSort,
    pub sentence: String,
}

struct NoteWriter<'a> {
    before: &'a Program,
    after: &'a Program,
    notes: Vec<ChangeNote>,
}

pub(super) fn notes(diff: &ProgramDiff, before: &Program, after: &Program, renames: &Renames) -> Vec<ChangeNote> {
    let mut writer = NoteWriter { before, after, notes: Vec::new() };
    writer.heading();
    writer.units(diff);
    for &letter in Letter::ALL {
        writer.formation(letter, diff);
    }
    writer.variables(renames);
    writer.first_command(renames);
    for routine in &diff.routines {
        writer.routine(routine);
    }
    writer.notes
}

fn short(text: &str) -> String {
    clipped(text, LONGEST_QUOTE)
}

impl NoteWriter<'_> {
    fn note(&mut self, subject: ChangeSubject, sort: ChangeSort, sentence: String) {
        self.notes.push(ChangeNote { subject, sort, sentence });
    }

    fn changed(&mut self, subject: ChangeSubject, sentence: String) {
        self.note(subject, ChangeSort::Changed, sentence);
    }

    fn heading(&mut self) {
        let Self { before, after, .. } = *self;
        let given = |name: &str| if name.is_empty() { "left out".to_owned() } else { quoted(name) };
        for (what, old, new) in [("name", &before.name, &after.name), ("author", &before.author, &after.author)] {
            if old != new {
                self.changed(ChangeSubject::Program, format!("The {what} is {}, and was {}.", given(new), given(old)));
            }
        }
        if before.description != after.description {
            self.changed(ChangeSubject::Program, "The description is changed.".to_owned());
        }
        let [old, new] = [before, after].map(Program::own_rulebook);
        if old != new {
            let sentence = if old.label() == new.label() {
                format!("Its copy of the rulebook {} is changed.", new.label())
            } else {
                format!("It plays under {}, not {}.", new.label(), old.label())
            };
            self.changed(ChangeSubject::Program, sentence);
        }
    }

    fn units(&mut self, diff: &ProgramDiff) {
        let Self { before, after, .. } = *self;
        for (old, counterpart) in before.units.iter().zip(&diff.counterparts[0]) {
            let name = short(&old.name);
            let Some(new) = counterpart.map(|index| &after.units[index]) else {
                let sentence = format!("The {} {name} is removed.", spaced(&old.kind));
                self.note(ChangeSubject::Unit, ChangeSort::Removed, sentence);
                continue;
            };
            if new.name != old.name {
                let sentence = format!("The {} {name} is renamed {}.", spaced(&old.kind), short(&new.name));
                self.changed(ChangeSubject::Unit, sentence);
            }
            if new.kind != old.kind {
                let sentence = format!("{name} changes from {} to {}.", spaced(&old.kind), spaced(&new.kind));
                self.changed(ChangeSubject::Unit, sentence);
            }
        }
        for (new, counterpart) in after.units.iter().zip(&diff.counterparts[1]) {
            if counterpart.is_none() {
                let squares = after.formations.iter().filter_map(|formation| {
                    Some(format!("{} in formation {}", formation.square_of(&new.name)?, formation.letter))
                });
                let places = listed(squares, "and");
                let on = if places.is_empty() { "" } else { ", on " };
                let sentence = format!("The {} {} is added{on}{places}.", spaced(&new.kind), short(&new.name));
                self.note(ChangeSubject::Unit, ChangeSort::Added, sentence);
            }
        }
        // A call for each unit of a kind goes through them in this order.
        if !diff.counterparts[0].iter().flatten().is_sorted() {
            self.note(ChangeSubject::Unit, ChangeSort::Moved, "The units are listed in another order.".to_owned());
        }
    }

    fn formation(&mut self, letter: Letter, diff: &ProgramDiff) {
        let Self { before, after, .. } = *self;
        let (old, new) = match (before.formation(letter), after.formation(letter)) {
            (Some(old), Some(new)) => (old, new),
            (None, None) => return,
            (_, new) => {
                let sort = if new.is_some() { ChangeSort::Added } else { ChangeSort::Removed };
                return self.note(ChangeSubject::Square, sort, format!("Formation {letter} is {sort}."));
            }
        };
        let place = |square: Option<Square>| square.map_or_else(|| "no square".to_owned(), |square| square.to_string());
        for (unit, counterpart) in after.units.iter().zip(&diff.counterparts[1]) {
            let Some(earlier) = counterpart.map(|index| &before.units[index]) else { continue };
            let from = old.square_of(&earlier.name);
            let to = new.square_of(&unit.name);
            if from != to {
                let name = short(&unit.name);
                let sentence = format!("In formation {letter}, {name} moves from {} to {}.", place(from), place(to));
                self.note(ChangeSubject::Square, ChangeSort::Moved, sentence);
            }
        }
    }

    fn variables(&mut self, renames: &Renames) {
        let Self { before, after, .. } = *self;
        let counterparts = renames.counterparts(Name::Variable, before, after);
        for (old, counterpart) in before.variables.iter().zip(&counterparts) {
            let variable = format!("The variable {}", quoted(&old.name));
            let Some(new) = counterpart.map(|index| &after.variables[index]) else {
                self.note(ChangeSubject::Variable, ChangeSort::Removed, format!("{variable} is removed."));
                continue;
            };
            if new.name != old.name {
                self.changed(ChangeSubject::Variable, format!("{variable} is renamed {}.", quoted(&new.name)));
            }
            if new.start != old.start {
                self.changed(
                    ChangeSubject::Variable,
                    format!("{variable} starts at {}, not {}.", new.start, old.start),
                );
            }
        }
        for (new, counterpart) in after.variables.iter().zip(inverted(&counterparts, after.variables.len())) {
            if counterpart.is_none() {
                let sentence = format!("The variable {} is added, starting at {}.", quoted(&new.name), new.start);
                self.note(ChangeSubject::Variable, ChangeSort::Added, sentence);
            }
        }
    }

    /// The order of the routines counts only for this.
    fn first_command(&mut self, renames: &Renames) {
        let [Some(old), Some(new)] = [self.before, self.after].map(|program| program.commands().next()) else { return };
        if renames.new_name(Name::Routine, &old.name) != new.name {
            let sentence = format!("The first command is {}, not {}.", quoted(&new.name), quoted(&old.name));
            self.note(ChangeSubject::Routine, ChangeSort::Moved, sentence);
        }
    }

    fn routine(&mut self, diff: &RoutineDiff) {
        let Self { before, after, .. } = *self;
        let old = diff.indices[0].map(|index| &before.routines[index]);
        let new = diff.indices[1].map(|index| &after.routines[index]);
        let Some(routine) = new.or(old) else { return };
        let name = quoted(&routine.name);
        match (old, new) {
            (Some(old), Some(new)) => self.routine_heading(old, new),
            _ => {
                let sort = if new.is_some() { ChangeSort::Added } else { ChangeSort::Removed };
                let tiles = counted(crate::program::walk(&routine.tiles).count(), "tile");
                let what = if routine.command { "command" } else { "routine" };
                self.note(ChangeSubject::Routine, sort, format!("The {what} {name} is {sort}, with {tiles}."));
            }
        }
        for pair in &diff.rows {
            if let Some(change) = tile_change(pair) {
                self.note(ChangeSubject::Tile, pair.sort, format!("In {name}, {change}"));
            }
        }
    }

    fn routine_heading(&mut self, old: &Routine, new: &Routine) {
        let name = quoted(&new.name);
        if old.name != new.name {
            self.changed(ChangeSubject::Routine, format!("The routine {} is renamed {name}.", quoted(&old.name)));
        }
        if old.command != new.command {
            let now = if new.command { "now" } else { "no longer" };
            self.changed(ChangeSubject::Routine, format!("The routine {name} is {now} a command."));
        }
        if old.description != new.description {
            self.changed(ChangeSubject::Routine, format!("The description of {name} is changed."));
        }
    }
}

fn row_name(row: &DiffRow) -> String {
    match row.kind {
        Some(_) => format!("tile {} ({})", row.number, short(&row.text)),
        None => format!("the Else of tile {}", row.number),
    }
}

/// `None` for no change, and for the place that a moved tile left.
fn tile_change(pair: &RowPair) -> Option<String> {
    match (pair.sort, &pair.before, &pair.after) {
        (ChangeSort::Removed, Some(old), _) => Some(format!("{} is removed.", row_name(old))),
        (ChangeSort::Added, _, Some(new)) => Some(format!("{} is added.", row_name(new))),
        (ChangeSort::Moved, None, Some(new)) => {
            Some(format!("{} has moved; it was tile {}.", row_name(new), pair.moved_from?))
        }
        (ChangeSort::Moved, Some(old), Some(new)) => Some(format!("{} {}.", row_name(new), nesting_change(old, new))),
        (ChangeSort::Changed, Some(old), Some(new)) => Some(change_in_place(old, new)),
        _ => None,
    }
}

fn nesting_change(old: &DiffRow, new: &DiffRow) -> &'static str {
    if new.is_rung && !old.is_rung {
        "is now an Else if"
    } else if old.is_rung && !new.is_rung {
        "is no longer an Else if"
    } else if new.depth > old.depth {
        "has moved into an If"
    } else {
        "has moved out of an If"
    }
}

fn change_in_place(old: &DiffRow, new: &DiffRow) -> String {
    let mut changes: Vec<String> = Vec::new();
    if old.text != new.text {
        changes.push(format!("was {}", short(&old.text)));
    } else if old.kind != new.kind {
        changes.push(unseen_change(old, new).to_owned());
    }
    if old.is_disabled != new.is_disabled {
        changes.push(if new.is_disabled { "is disabled" } else { "is enabled" }.to_owned());
    }
    if old.note != new.note {
        changes.push(if new.note.is_empty() {
            "loses its note".to_owned()
        } else {
            format!("has the note {}", quoted(&new.note))
        });
    }
    if old.depth != new.depth || old.is_rung != new.is_rung {
        changes.push(nesting_change(old, new).to_owned());
    }
    format!("{} {}.", row_name(new), listed(changes, "and"))
}

/// For two tiles that differ and read the same.
fn unseen_change(old: &DiffRow, new: &DiffRow) -> &'static str {
    match (&old.kind, &new.kind) {
        (Some(TileKind::Act(old)), Some(TileKind::Act(new))) if old.label != new.label => "has another label",
        (Some(TileKind::If(old)), Some(TileKind::If(new))) if old.test == new.test => "has other unwired conditions",
        (Some(TileKind::If(_)), _) => "is wired differently",
        _ => "is spelt differently",
    }
}
