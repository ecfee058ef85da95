//! Two versions of a routine, a tile to a row, lined up.

use std::collections::HashMap;
use std::time::Instant;

use similar::{Algorithm, capture_diff_slices_deadline};

use super::ChangeSort;
use crate::program::{Branch, Routine, Tile, TileKind, Wording};

/// A tile without its arms, or the word Else.
#[derive(Clone, Debug, PartialEq)]
pub struct DiffRow {
    /// `None` for an Else.
    pub kind: Option<TileKind>,
    /// The tile's number in its routine, as messages count. An Else has that of its If.
    pub number: usize,
    /// How many Ifs it stands in.
    pub depth: usize,
    pub text: String,
    pub note: String,
    pub is_disabled: bool,
    /// Whether it is an If that is all there is in the else arm above it.
    pub is_rung: bool,
}

/// What stands side by side. A tile that moved has two pairs, each with one side.
#[derive(Clone, Debug, PartialEq)]
pub struct RowPair {
    pub sort: ChangeSort,
    pub before: Option<DiffRow>,
    pub after: Option<DiffRow>,
    /// For where a moved tile arrives, the number that it had.
    pub moved_from: Option<usize>,
}

impl DiffRow {
    fn is_same_tile(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.text == other.text
            && self.note == other.note
            && self.is_disabled == other.is_disabled
    }

    fn is_nested_like(&self, other: &Self) -> bool {
        self.depth == other.depth && self.is_rung == other.is_rung
    }

    fn is_same_sort(&self, other: &Self) -> bool {
        self.kind.as_ref().map(TileKind::sort) == other.kind.as_ref().map(TileKind::sort)
    }
}

struct Flattener<'a> {
    wording: &'a Wording<'a>,
    rows: Vec<DiffRow>,
    tiles_so_far: usize,
}

impl Flattener<'_> {
    fn add(&mut self, tile: &Tile, depth: usize, is_rung: bool) {
        self.tiles_so_far += 1;
        let kind = match tile.branch() {
            Some(branch) => {
                TileKind::If(Branch { loose: branch.loose.clone(), ..Branch::on(branch.test.clone(), Vec::new()) })
            }
            None => tile.kind.clone(),
        };
        let number = self.tiles_so_far;
        self.rows.push(DiffRow {
            text: self.wording.line(&kind),
            kind: Some(kind),
            number,
            depth,
            note: tile.note.clone(),
            is_disabled: tile.disabled,
            is_rung,
        });
        let Some(branch) = tile.branch() else { return };
        for inner in &branch.then {
            self.add(inner, depth + 1, false);
        }
        if let Some((rung, _)) = branch.next_rung() {
            self.add(rung, depth, true);
        } else if !branch.otherwise.is_empty() {
            let text = "Else".to_owned();
            let note = String::new();
            self.rows.push(DiffRow { kind: None, number, depth, text, note, is_disabled: false, is_rung: false });
            for inner in &branch.otherwise {
                self.add(inner, depth + 1, false);
            }
        }
    }
}

fn flattened(routine: Option<&Routine>, wording: &Wording) -> Vec<DiffRow> {
    let mut flattener = Flattener { wording, rows: Vec::new(), tiles_so_far: 0 };
    for tile in routine.iter().flat_map(|routine| &routine.tiles) {
        flattener.add(tile, 0, false);
    }
    flattener.rows
}

/// Takes the earlier routine, the same under the later program's names, and the later routine.
pub(super) fn lined_up(routines: [Option<&Routine>; 3], wordings: &[Wording; 3], deadline: Instant) -> Vec<RowPair> {
    let [shown, old, new] = [0, 1, 2].map(|index| flattened(routines[index], &wordings[index]));
    let texts = [&old, &new].map(|rows| -> Vec<&str> { rows.iter().map(|row| row.text.as_str()).collect() });
    let stretches = capture_diff_slices_deadline(Algorithm::Myers, &texts[0], &texts[1], Some(deadline));
    let unmatched = || stretches.iter().filter(|stretch| stretch.tag() != similar::DiffTag::Equal);

    // A tile that leaves one place and arrives in another has moved.
    let mut leaving: HashMap<&str, Vec<usize>> = HashMap::new();
    for index in unmatched().flat_map(|stretch| stretch.old_range()).rev() {
        leaving.entry(&old[index].text).or_default().push(index);
    }
    let mut origins: Vec<Option<usize>> = vec![None; new.len()];
    let mut has_moved = vec![false; old.len()];
    for index in unmatched().flat_map(|stretch| stretch.new_range()) {
        let candidates = leaving.get_mut(new[index].text.as_str());
        if let Some(origin) = candidates.and_then(|all| all.pop_if(|origin| old[*origin].is_same_tile(&new[index]))) {
            origins[index] = Some(origin);
            has_moved[origin] = true;
        }
    }

    let pair = |sort: ChangeSort, left: Option<usize>, right: Option<usize>| RowPair {
        sort,
        before: left.map(|index| shown[index].clone()),
        after: right.map(|index| new[index].clone()),
        moved_from: right.and_then(|index| origins[index]).map(|origin| old[origin].number),
    };
    let mut pairs = Vec::new();
    for stretch in &stretches {
        let mut lefts = stretch.old_range().peekable();
        let mut rights = stretch.new_range().peekable();
        loop {
            let next = match (lefts.peek().copied(), rights.peek().copied()) {
                (None, None) => break,
                (Some(left), _) if has_moved[left] => pair(ChangeSort::Moved, lefts.next(), None),
                (_, Some(right)) if origins[right].is_some() => pair(ChangeSort::Moved, None, rights.next()),
                (Some(left), Some(right)) if old[left].is_same_sort(&new[right]) => {
                    pair(sort_of(&old[left], &new[right]), lefts.next(), rights.next())
                }
                (Some(_), _) if lefts.len() >= rights.len() => pair(ChangeSort::Removed, lefts.next(), None),
                _ => pair(ChangeSort::Added, None, rights.next()),
            };
            pairs.push(next);
        }
    }
    pairs
}

fn sort_of(old: &DiffRow, new: &DiffRow) -> ChangeSort {
    if !old.is_same_tile(new) {
        ChangeSort::Changed
    } else if !old.is_nested_like(new) {
        ChangeSort::Moved
    } else {
        ChangeSort::Same
    }
}
