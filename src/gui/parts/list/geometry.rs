//! Where each row and each word goes. Conditions and orders stand in two columns, and wrap within them.

use std::collections::HashMap;

use egui::{Color32, FontId, Painter, Pos2, Rect, Vec2, pos2, vec2};

use super::rows::{Clause, ListRow, ListRows, RowTail};
use crate::editor::sentence::PartRole;
use crate::gui::kit::theme;

/// At the left, for numbers and breakpoints.
pub const GUTTER: f32 = 22.0;
pub const INDENT: f32 = 20.0;
pub const LINE: f32 = 24.0;
pub const REMARK_LINE: f32 = 16.0;
pub const PADDING: Vec2 = vec2(8.0, 5.0);
/// At each side of a part's text.
pub const PART_PADDING: f32 = 2.5;
pub const ICON: f32 = 24.0;
pub const ARROW: f32 = 18.0;
/// After a condition, for the button that adds to it; after a call, for the one that unfolds it.
pub const BUTTON: f32 = 18.0;
pub const FIGURE_COLUMN: f32 = 42.0;
pub const BADGE_COLUMN: f32 = 24.0;
pub const ROW_GAP: f32 = 4.0;
const SLOT_WIDTH: f32 = 112.0;
/// Deeper rows are indented no further, so that their words keep some room.
const MOST_INDENTS: usize = 8;
const MOST_MEASURED: usize = 20_000;

pub fn font(role: PartRole) -> FontId {
    match role {
        PartRole::Logic | PartRole::Unit | PartRole::Name | PartRole::Unchosen => theme::bold(theme::BODY),
        PartRole::Value | PartRole::Grammar => theme::font(theme::BODY),
    }
}

pub fn indent(depth: usize) -> f32 {
    GUTTER + INDENT * depth.min(MOST_INDENTS) as f32
}

/// A routine has few different words, so each is measured once.
#[derive(Default)]
pub struct WordWidths {
    /// Plain, then bold.
    known: [HashMap<String, f32>; 2],
}

impl WordWidths {
    /// With its padding.
    pub fn of(&mut self, painter: &Painter, text: &str, role: PartRole) -> f32 {
        let known = &mut self.known[usize::from(!matches!(role, PartRole::Value | PartRole::Grammar))];
        if let Some(&width) = known.get(text) {
            return width;
        }
        let galley = painter.layout_no_wrap(text.to_owned(), font(role), Color32::WHITE);
        let width = galley.size().x.ceil() + 2.0 * PART_PADDING;
        // A letter outside ASCII may get another font a frame later.
        if text.is_ascii() && known.len() < MOST_MEASURED {
            known.insert(text.to_owned(), width);
        }
        width
    }
}

pub struct RowPlacer<'a> {
    pub painter: &'a Painter,
    pub widths: &'a mut WordWidths,
    pub width: f32,
    pub has_figures: bool,
}

impl RowPlacer<'_> {
    /// Gives the height of the whole.
    pub fn place(&mut self, list: &mut ListRows) -> f32 {
        let right = self.width - BADGE_COLUMN - if self.has_figures { 2.0 * FIGURE_COLUMN } else { 0.0 };
        let column = self.order_column(&list.rows, right);
        let mut top = 0.0;
        for row in &mut list.rows {
            let left = indent(row.nesting.depth);
            let sentence = self.place_row(row, column - left, right - left);
            let height = sentence + PADDING.y + REMARK_LINE * row.remarks.len() as f32;
            // The rules of a ladder touch.
            top += if row.lead.starts_with("else") { 1.0 } else { ROW_GAP };
            row.rect = Rect::from_min_max(pos2(left, top), pos2(self.width, top + height));
            top += height;
        }
        top + ROW_GAP
    }

    fn unwrapped_width(&mut self, clause: &Clause) -> f32 {
        clause.parts.iter().map(|part| self.widths.of(self.painter, &part.text, part.role)).sum()
    }

    /// Where the orders start: after the widest condition, if that leaves the widest order its room.
    fn order_column(&mut self, rows: &[ListRow], right: f32) -> f32 {
        let mut conditions: f32 = 0.0;
        let mut orders = SLOT_WIDTH;
        for row in rows.iter().filter(|row| !row.lead.is_empty()) {
            let lead = self.widths.of(self.painter, row.lead, PartRole::Logic);
            let condition = row.condition.as_ref().map_or(0.0, |clause| self.unwrapped_width(clause));
            conditions = conditions.max(indent(row.nesting.depth) + PADDING.x + lead + condition + BUTTON + ARROW);
            for clause in row.tail.clauses() {
                let button = if row.call.is_some() { BUTTON } else { 0.0 };
                orders = orders.max(ICON + self.unwrapped_width(clause) + PADDING.x + button);
            }
        }
        conditions.min(right - orders.min(right * 0.45)).round()
    }

    /// `column` and `right` are from the row's left edge. Gives the sentence's lower edge.
    fn place_row(&mut self, row: &mut ListRow, column: f32, right: f32) -> f32 {
        // The figures stand beside the first line only.
        let whole_width = self.width - indent(row.nesting.depth);
        let right_at = |y: f32| if y > PADDING.y { whole_width } else { right };
        let mut bottom = PADDING.y + LINE;
        let mut start = PADDING.to_pos2();
        if !row.lead.is_empty() {
            start.x += self.widths.of(self.painter, row.lead, PartRole::Logic);
            let mut tail = pos2(column.max(start.x + ARROW), start.y);
            if let Some(clause) = &mut row.condition {
                if !self.flow(clause, start, column - BUTTON - ARROW) {
                    // A condition that its column would chop up takes the whole width, and its order follows it.
                    self.flow(clause, start, right - BUTTON);
                    let last = clause.part_rects.last().copied().unwrap_or(clause.rect);
                    let after = pos2(tail.x.max(last.right() + BUTTON + ARROW), last.top());
                    let order =
                        row.tail.clauses().first().map_or(SLOT_WIDTH, |order| ICON + self.unwrapped_width(order));
                    let fits = after.x + order + PADDING.x <= right_at(after.y);
                    tail = if fits { after } else { pos2(tail.x, last.bottom() - 1.0) };
                }
                clause.rect = clause.rect.with_min_x(PADDING.x);
                bottom = clause.rect.bottom();
            }
            start = tail;
        }
        row.tail_rect = Rect::from_min_size(start, vec2(SLOT_WIDTH, LINE));
        if let RowTail::Tiles(clauses) = &mut row.tail {
            let mut at = start;
            let mut button = if row.call.is_some() { BUTTON } else { 0.0 };
            for clause in clauses.iter_mut() {
                if at.x > start.x && at.x + ICON + self.unwrapped_width(clause) + PADDING.x > right_at(at.y) {
                    at = pos2(start.x, at.y + LINE + 2.0);
                }
                self.flow(clause, at + vec2(ICON, 0.0), right_at(at.y) - PADDING.x / 2.0 - button);
                clause.rect = clause.rect.with_min_x(at.x).with_max_x(clause.rect.right() + PADDING.x / 2.0 + button);
                at = pos2(clause.rect.right() + 4.0, clause.rect.bottom() - LINE);
                button = 0.0;
            }
            row.tail_rect = clauses.iter().fold(Rect::NOTHING, |all, clause| all.union(clause.rect));
        }
        bottom.max(row.tail_rect.bottom())
    }

    /// A line breaks before "and" or "or" if what follows it, up to the next, does not fit.
    /// Gives whether those were the only breaks.
    fn flow(&mut self, clause: &mut Clause, start: Pos2, right: f32) -> bool {
        let room = (right - start.x).max(40.0);
        let widths: Vec<f32> =
            clause.parts.iter().map(|part| self.widths.of(self.painter, &part.text, part.role).min(room)).collect();
        let is_gate = |index: usize| clause.parts[index].role == PartRole::Logic && clause.parts[index].text != "not";
        let mut at = start;
        let mut is_tidy = true;
        clause.part_rects.clear();
        for (index, &width) in widths.iter().enumerate() {
            let mut needed = width;
            if is_gate(index) {
                needed +=
                    (index + 1..widths.len()).take_while(|&next| !is_gate(next)).map(|next| widths[next]).sum::<f32>();
            }
            if at.x > start.x && at.x + needed > start.x + room {
                at = pos2(start.x, at.y + LINE - 4.0);
                is_tidy &= is_gate(index);
            }
            clause.part_rects.push(Rect::from_min_size(at, vec2(width, LINE)));
            at.x += width;
        }
        clause.rect =
            clause.part_rects.iter().fold(Rect::from_min_size(start, vec2(0.0, LINE)), |all, &part| all.union(part));
        is_tidy
    }
}
