//! Turns a routine into rows. Nothing here knows a size.

use std::collections::HashMap;
use std::rc::Rc;

use egui::Rect;

use super::rows::{Clause, ListRow, ListRows, RowGap, RowNesting, RowTail};
use crate::editor::Editor;
use crate::editor::offers::Offers;
use crate::editor::sentence::SentenceWriter;
use crate::gui::kit::icons;
use crate::gui::kit::theme::Theme;
use crate::gui::parts::tiles::{Folds, explain};
use crate::program::check::{Finding, Spot};
use crate::program::edit::{Gap, TileList, TilePlace};
use crate::program::{Arm, Branch, Routine, Tile, TileId, TileKind, Wording, walk};
use crate::words::capitalised;

/// Past this, calls stay folded.
const MOST_ROWS: usize = 20_000;

struct RowsBuilder<'a> {
    list: ListRows,
    editor: &'a Editor,
    offers: Offers<'a>,
    wording: Wording<'a>,
    findings: HashMap<TileId, &'a Finding>,
    folds: &'a Folds,
    theme: &'a Theme,
    rules: usize,
}

/// One tile fits beside its condition, and so does one that is followed by a Return, a Set or an Add.
fn fits_in_a_row(tiles: &[Tile]) -> bool {
    match tiles {
        [only] => only.branch().is_none(),
        [first, second] => {
            first.branch().is_none() && matches!(second.kind, TileKind::Return | TileKind::Set(_) | TileKind::Add(_))
        }
        _ => false,
    }
}

impl ListRows {
    pub fn of(editor: &Editor, routine: &Routine, folds: &Folds, theme: &Theme) -> Self {
        let program = editor.battle().program(editor.side());
        let rulebook = editor.battle().rules();
        let analysis = editor.analysis();
        let mut findings = HashMap::new();
        for finding in analysis.findings[editor.side()].iter().rev() {
            if let Spot::Tile(_, tile) = finding.spot {
                findings.insert(tile, finding);
            }
        }
        let mut builder = RowsBuilder {
            list: Self::default(),
            editor,
            offers: Offers::new(program, rulebook, Some(routine.id)),
            wording: Wording::new(program, rulebook),
            findings,
            folds,
            theme,
            rules: 0,
        };
        let list = TileList::Routine(routine.id);
        builder.tiles(&routine.tiles, list, &RowNesting::default());
        if editor.is_editable() {
            let end = RowTail::Slot(Gap { list, index: routine.tiles.len() });
            builder.push(builder.row("", end, &RowNesting::default()));
        }
        builder.list
    }
}

impl RowsBuilder<'_> {
    fn gap(&mut self, place: TilePlace, nesting: &RowNesting) {
        if nesting.calls.is_empty() {
            self.list.gaps.push(RowGap { place, before_row: self.list.rows.len(), nesting: nesting.clone() });
        }
    }

    fn tiles(&mut self, tiles: &[Tile], list: TileList, nesting: &RowNesting) {
        for (index, tile) in tiles.iter().enumerate() {
            let is_ladder = tile.rungs().nth(1).is_some();
            if is_ladder {
                self.gap(TilePlace::Above(tile.id), nesting);
            }
            self.gap(Gap { list, index }.into(), nesting);
            if tile.branch().is_some() {
                self.ladder(tile, nesting.clone(), is_ladder);
            } else {
                let row = ListRow { number: self.number(nesting), ..self.row("", RowTail::Tiles(Vec::new()), nesting) };
                self.push_with(row, std::slice::from_ref(tile), nesting);
            }
        }
        self.gap(Gap { list, index: tiles.len() }.into(), nesting);
    }

    fn number(&mut self, nesting: &RowNesting) -> Option<usize> {
        if nesting.depth > 0 {
            return None;
        }
        self.rules += 1;
        Some(self.rules)
    }

    fn ladder(&mut self, top: &Tile, mut nesting: RowNesting, has_several_rules: bool) {
        for rule in top.rungs() {
            let Some(branch) = rule.branch() else { continue };
            let lead = if rule.id == top.id { "if" } else { "else if" };
            let mut row = self.row(lead, RowTail::Tiles(Vec::new()), &nesting);
            row.number = self.number(&nesting);
            row.condition = Some(self.clause(rule, &nesting));
            self.remark_on(rule, &mut row);
            self.arm(row, rule, branch, Arm::Then);
            if has_several_rules {
                self.gap(TilePlace::Below(rule.id), &nesting);
            }
            let start_of_else = Gap { list: TileList::Arm(rule.id, Arm::Else), index: 0 };
            let has_else = !branch.otherwise.is_empty() || self.editor.focus.caret == Some(start_of_else.into());
            if has_else && branch.next_rung().is_none() {
                self.arm(self.row("else", RowTail::Tiles(Vec::new()), &nesting), rule, branch, Arm::Else);
            }
            nesting = nesting.in_arm(rule, Arm::Else);
        }
    }

    /// Finishes the row with an arm, which goes on in the rows below if it does not fit.
    fn arm(&mut self, mut row: ListRow, rule: &Tile, branch: &Branch, arm: Arm) {
        let tiles = branch.arm(arm);
        let list = TileList::Arm(rule.id, arm);
        let inside = row.nesting.in_arm(rule, arm);
        row.arm = Some((rule.id, arm));
        if fits_in_a_row(tiles) {
            self.push_with(row, tiles, &inside);
        } else if tiles.is_empty() {
            self.push(ListRow { tail: RowTail::Slot(Gap { list, index: 0 }), ..row });
        } else {
            let is_folded = self.folds.arms.contains(&(rule.id, arm));
            self.push(ListRow {
                tail: RowTail::Arm { owner: rule.id, arm, tiles: walk(tiles).count(), is_folded },
                ..row
            });
            if !is_folded {
                self.tiles(tiles, list, &inside.deeper());
            }
        }
    }

    fn row(&self, lead: &'static str, tail: RowTail, nesting: &RowNesting) -> ListRow {
        ListRow {
            lead,
            condition: None,
            tail,
            arm: None,
            number: None,
            nesting: nesting.clone(),
            call: None,
            beats: String::new(),
            remarks: Vec::new(),
            rect: Rect::NOTHING,
            tail_rect: Rect::NOTHING,
        }
    }

    fn push(&mut self, row: ListRow) {
        self.list.rows.push(row);
    }

    /// With `tiles` as its tail, and then the rows of a call among them that is unfolded.
    fn push_with(&mut self, mut row: ListRow, tiles: &[Tile], inside: &RowNesting) {
        row.tail = RowTail::Tiles(tiles.iter().map(|tile| self.clause(tile, inside)).collect());
        for tile in tiles {
            self.remark_on(tile, &mut row);
        }
        let first = &tiles[0];
        row.beats = self.beats(first, inside);
        let program = self.offers.program;
        let callee = first.callee().and_then(|name| program.routine_named(name));
        let may_unfold = !inside.calls.contains(&first.id) && self.list.rows.len() < MOST_ROWS;
        let is_unfolded = may_unfold && self.folds.unfolded_calls.contains(&first.id);
        row.call = callee.map(|_| (first.id, is_unfolded));
        self.push(row);
        if is_unfolded && let (Some(callee), TileKind::Call(call)) = (callee, &first.kind) {
            let handed = call.with.as_deref().and_then(|unit| program.unit_index(unit));
            let wording = self.wording.given(handed.map(|unit| program.units[unit].name.as_str()));
            let outer = std::mem::replace(&mut self.wording, wording);
            let calls = Rc::new([&inside.calls[..], &[first.id]].concat());
            let nesting = RowNesting { calls, is_off: inside.is_off || first.disabled, ..inside.clone().deeper() };
            self.tiles(&callee.tiles, TileList::Routine(callee.id), &nesting);
            self.wording = outer;
        }
    }

    /// Under a cap on beats nearly every order could play on any of them, which is not worth saying.
    fn beats(&self, tile: &Tile, nesting: &RowNesting) -> String {
        let analysis = self.editor.analysis();
        let timing = &analysis.timings[self.editor.side()];
        match timing.tiles.get(&tile.id) {
            Some(beats) if nesting.calls.is_empty() && self.offers.rulebook.beats.is_none() => format!("beat {beats}"),
            Some(_) => String::new(),
            None => explain::beats_of_call(self.offers.program, self.offers.rulebook, timing, tile).unwrap_or_default(),
        }
    }

    fn clause(&self, tile: &Tile, nesting: &RowNesting) -> Clause {
        Clause {
            tile: tile.id,
            icon: icons::tile(&tile.kind, &self.wording, self.theme.side(self.editor.side()), self.theme),
            parts: SentenceWriter::parts(&self.offers, &self.wording, &tile.kind),
            is_off: nesting.is_off || tile.is_off(),
            rect: Rect::NOTHING,
            part_rects: Vec::new(),
        }
    }

    fn remark_on(&self, tile: &Tile, row: &mut ListRow) {
        if !tile.note.is_empty() {
            row.remarks.push((None, tile.note.replace('\n', " ")));
        }
        if let Some(finding) = self.findings.get(&tile.id) {
            row.remarks.push((Some(finding.severity), capitalised(&finding.cause)));
        }
    }
}
