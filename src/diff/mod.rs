//! What differs between two programs: their tiles, units, squares and the rest.

mod renames;
mod rows;
mod sentences;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

pub use rows::{DiffRow, RowPair};
pub use sentences::ChangeNote;

use crate::problem::{Error, ProblemKind, Result};
use crate::program::{Name, Program, Routine, Wording};
use crate::words::{grouped, keywords, quoted};
use renames::Renames;

/// In each program.
const MOST_COMPARED_TILES: usize = 100_000;
/// After this long the remaining routines are lined up more coarsely. Only thousands of unlike tiles take it.
const PATIENCE: Duration = Duration::from_secs(1);

keywords! {
    /// What became of a tile, a unit or anything else.
    pub enum ChangeSort { Same = "same", Added = "added", Removed = "removed", Changed = "changed", Moved = "moved" }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProgramDiff {
    /// Every change, in words.
    pub notes: Vec<ChangeNote>,
    /// Those of the later program, then those that it lacks.
    pub routines: Vec<RoutineDiff>,
    /// For each unit of the earlier program, and of the later one.
    pub units: [Vec<ChangeSort>; 2],
    /// Each unit's index in the other program.
    counterparts: [Vec<Option<usize>>; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoutineDiff {
    /// Its index in the earlier program and in the later one.
    pub indices: [Option<usize>; 2],
    pub rows: Vec<RowPair>,
}

impl RoutineDiff {
    pub fn has_changes(&self) -> bool {
        self.indices.contains(&None) || self.rows.iter().any(|pair| pair.sort != ChangeSort::Same)
    }
}

impl ProgramDiff {
    /// A unit, routine or variable that was renamed counts as one change, and not once for each tile that names it.
    pub fn between(before: &Program, after: &Program) -> Result<Self> {
        refuse_too_large(before)?;
        refuse_too_large(after)?;
        let renames = Renames::between(before, after);
        let renamed = renames.applied_to(before);
        let old_units = renames.counterparts(Name::Unit, before, after);
        let counterparts = [old_units.clone(), inverted(&old_units, after.units.len())];
        let mut diff = Self {
            notes: Vec::new(),
            routines: routine_diffs([before, &renamed, after], &renames),
            units: [Vec::new(), Vec::new()],
            counterparts,
        };
        let sort_of = |old: usize, new: usize| {
            if before.units[old] == after.units[new] { ChangeSort::Same } else { ChangeSort::Changed }
        };
        for (old, new) in diff.counterparts[0].iter().enumerate() {
            diff.units[0].push(new.map_or(ChangeSort::Removed, |new| sort_of(old, new)));
        }
        for (new, old) in diff.counterparts[1].iter().enumerate() {
            diff.units[1].push(old.map_or(ChangeSort::Added, |old| sort_of(old, new)));
        }
        diff.notes = sentences::notes(&diff, before, after, &renames);
        Ok(diff)
    }

    /// The index that a unit of the earlier program (0) or the later one (1) has in the other.
    pub fn counterpart(&self, program: usize, unit: usize) -> Option<usize> {
        self.counterparts[program][unit]
    }
}

fn refuse_too_large(program: &Program) -> Result<()> {
    if program.tiles().nth(MOST_COMPARED_TILES).is_none() {
        return Ok(());
    }
    let most = grouped(MOST_COMPARED_TILES as u64);
    let cause = format!("{} has more than {most} tiles, which is the limit for a comparison", quoted(&program.name));
    Err(Error::of(ProblemKind::OverLimit, cause))
}

fn inverted(counterparts: &[Option<usize>], count: usize) -> Vec<Option<usize>> {
    let mut inverse = vec![None; count];
    for (old, new) in counterparts.iter().enumerate() {
        if let Some(new) = *new {
            inverse[new] = Some(old);
        }
    }
    inverse
}

/// `renamed` is `before` under the names of `after`.
fn routine_diffs([before, renamed, after]: [&Program; 3], renames: &Renames) -> Vec<RoutineDiff> {
    let wordings = [before, renamed, after].map(|program| Wording::new(program, program.own_rulebook()));
    let deadline = Instant::now() + PATIENCE;
    let diff_of = |old: Option<usize>, new: Option<usize>| {
        let routines: [Option<&Routine>; 3] = [
            old.map(|index| &before.routines[index]),
            old.map(|index| &renamed.routines[index]),
            new.map(|index| &after.routines[index]),
        ];
        RoutineDiff { indices: [old, new], rows: rows::lined_up(routines, &wordings, deadline) }
    };
    let later = renames.counterparts(Name::Routine, before, after);
    let earlier = inverted(&later, after.routines.len());
    let mut diffs: Vec<RoutineDiff> = earlier.iter().enumerate().map(|(new, &old)| diff_of(old, Some(new))).collect();
    let removed = (0..later.len()).filter(|&old| later[old].is_none());
    diffs.extend(removed.map(|old| diff_of(Some(old), None)));
    diffs
}

/// For each of `old`, the index of the same name in `new`. A name that occurs twice is matched in order.
fn matched_by_name<'a>(old: impl Iterator<Item = &'a str>, new: &[&str]) -> Vec<Option<usize>> {
    let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, name) in new.iter().enumerate().rev() {
        places.entry(name).or_default().push(index);
    }
    old.map(|name| places.get_mut(name)?.pop()).collect()
}

/// The indices of the names that `others` lacks.
fn only_in(names: &[&str], others: &[&str]) -> Vec<usize> {
    let others: HashSet<&str> = others.iter().copied().collect();
    (0..names.len()).filter(|&index| !others.contains(names[index])).collect()
}
