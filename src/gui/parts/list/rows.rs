//! A routine as rows: one for each rule and for each tile outside a rule.

use std::rc::Rc;

use egui::{Color32, Rect};

use crate::editor::sentence::SentencePart;
use crate::gui::parts::tiles::selecting::CaretStop;
use crate::problem::Severity;
use crate::program::edit::{Gap, TilePlace};
use crate::program::{Arm, Tile, TileId};

/// One tile's words: an If's condition, or all of any other tile.
pub struct Clause {
    pub tile: TileId,
    pub icon: (&'static str, Color32),
    pub parts: Vec<SentencePart>,
    pub is_off: bool,
    /// Set by the layout, from the row's corner: the whole, and each part.
    pub rect: Rect,
    pub part_rects: Vec<Rect>,
}

/// What stands at the right of a row.
pub enum RowTail {
    Tiles(Vec<Clause>),
    /// An empty arm, or the end of the routine.
    Slot(Gap),
    /// The arm's tiles are in the rows below, unless it is folded.
    Arm {
        owner: TileId,
        arm: Arm,
        tiles: usize,
        is_folded: bool,
    },
}

pub struct ListRow {
    /// `if`, `else if`, `else`, or nothing.
    pub lead: &'static str,
    pub condition: Option<Clause>,
    pub tail: RowTail,
    /// The arm that the tail is.
    pub arm: Option<(TileId, Arm)>,
    /// Among the routine's own rules.
    pub number: Option<usize>,
    pub nesting: RowNesting,
    /// A call in the tail, and whether it is unfolded.
    pub call: Option<(TileId, bool)>,
    /// When its order plays, or how long its call takes.
    pub beats: String,
    /// Lines under the sentence: a note, or a problem.
    pub remarks: Vec<(Option<Severity>, String)>,
    /// Set by the layout: the row in the list, and its tail from the row's corner.
    pub rect: Rect,
    pub tail_rect: Rect,
}

/// What a row inherits from those around it.
#[derive(Clone, Default)]
pub struct RowNesting {
    pub depth: usize,
    /// The unfolded calls on the way to it. With any, it belongs to another routine.
    pub calls: Rc<Vec<TileId>>,
    /// The arms that it stands in, each with how many of `calls` lead to its If.
    pub arms: Rc<Vec<(usize, TileId, Arm)>>,
    pub is_off: bool,
}

/// A place for tiles, on the line above the row at `before_row`.
pub struct RowGap {
    pub place: TilePlace,
    pub before_row: usize,
    pub nesting: RowNesting,
}

#[derive(Default)]
pub struct ListRows {
    pub rows: Vec<ListRow>,
    pub gaps: Vec<RowGap>,
}

impl RowNesting {
    pub fn in_arm(&self, tile: &Tile, arm: Arm) -> Self {
        let arms = self.arms.iter().copied().chain([(self.calls.len(), tile.id, arm)]).collect();
        let is_off = self.is_off || if arm == Arm::Then { tile.is_off() } else { tile.disabled };
        Self { arms: Rc::new(arms), is_off, ..self.clone() }
    }

    pub fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

impl RowTail {
    pub fn clauses(&self) -> &[Clause] {
        if let Self::Tiles(clauses) = self { clauses } else { &[] }
    }
}

impl ListRow {
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.condition.iter().chain(self.tail.clauses())
    }

    /// The tile that a click on the row selects.
    pub fn tile(&self) -> Option<TileId> {
        self.clauses().next().map(|clause| clause.tile)
    }

    pub fn stops(&self) -> Vec<CaretStop> {
        if !self.nesting.calls.is_empty() {
            return Vec::new();
        }
        let mut stops: Vec<CaretStop> = self.clauses().map(|clause| CaretStop::Tile(clause.tile)).collect();
        if let RowTail::Slot(gap) = self.tail {
            stops.push(CaretStop::Gap(gap));
        }
        stops
    }
}
