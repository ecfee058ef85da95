//! Draws one row, with whatever is known about its tiles.

use std::collections::HashMap;

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::geometry::{self, ARROW, BADGE_COLUMN, BUTTON, GUTTER, ICON, LINE, PADDING, REMARK_LINE};
use super::rows::{Clause, ListRow, RowTail};
use crate::editor::sentence::{PartRole, TileField};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::paint;
use crate::gui::parts::tiles::RunMarks;
use crate::program::edit::TilePlace;
use crate::program::{ConditionId, TileId};
use crate::words::counted;

pub struct RowBrush<'a> {
    pub painter: &'a Painter,
    pub theme: &'a Theme,
    pub marks: &'a RunMarks<'a>,
    pub side_colour: Color32,
    pub selected: &'a [TileId],
    pub carried: &'a [TileId],
    pub caret: Option<TilePlace>,
    pub is_editable: bool,
    /// Where it is, unless something covers the list.
    pub pointer: Option<Pos2>,
    /// Of the list's corner on the screen.
    pub origin: Vec2,
}

/// The button after a condition's last word.
pub fn join_button(condition: &Clause) -> Rect {
    let last = condition.part_rects.last().copied().unwrap_or(condition.rect);
    Rect::from_min_size(last.right_top(), vec2(BUTTON, LINE))
}

pub fn unfold_button(call: &Clause) -> Rect {
    Rect::from_min_size(call.rect.right_bottom() - vec2(BUTTON + 2.0, LINE), vec2(BUTTON + 2.0, LINE))
}

impl RowBrush<'_> {
    fn is_under_pointer(&self, rect: Rect) -> bool {
        self.pointer.is_some_and(|pointer| rect.contains(pointer))
    }

    fn is_selected(&self, row: &ListRow, tile: TileId) -> bool {
        row.nesting.calls.is_empty() && self.selected.contains(&tile)
    }

    pub fn row(&self, row: &ListRow) {
        let theme = self.theme;
        let card = row.rect.translate(self.origin);
        let within = &row.nesting.calls[..];
        if row.lead.is_empty() && row.tile().is_none() {
            return self.slot(row, card, "Add a rule or a tile");
        }
        let trace = self.marks.trace(within);
        let is_skipped =
            row.nesting.arms.iter().any(|&(calls, tile, arm)| self.marks.skips(&within[..calls], tile, arm));
        let is_selected = row.lead != "else" && row.tile().is_some_and(|tile| self.is_selected(row, tile));
        let is_light = theme.panel.intensity() > theme.raised.intensity();
        let face = if is_light { theme.panel } else { theme.raised };
        let mut fill = if within.is_empty() { face } else { theme.sunken.lerp_to_gamma(theme.purple, 0.1) };
        if is_selected {
            fill = theme.selected;
        } else if self.is_under_pointer(card) {
            fill = fill.lerp_to_gamma(theme.hovered, 0.5);
        }
        let border = if row.clauses().any(|clause| trace.running.contains(&clause.tile)) {
            Stroke::new(2.0, theme.gold)
        } else if is_selected {
            Stroke::new(1.0, theme.blue)
        } else {
            Stroke::new(1.0, if is_light { theme.hovered } else { fill })
        };
        self.painter.rect(card, theme::RADIUS, fill, border, StrokeKind::Inside);
        self.gutter(row, card);
        self.sentence(row, card, fill, is_skipped);
        self.remarks(row, card);
        self.figures(row, card);
        let mut latest_first = row.tail.clauses().iter().take(1).chain(&row.condition);
        if let Some((icon, colour, _)) = latest_first.find_map(|clause| self.marks.badge(within, clause.tile, theme)) {
            let centre = card.right_top() + vec2(-BADGE_COLUMN / 2.0 - 2.0, PADDING.y + LINE / 2.0);
            paint::icon(self.painter, centre, icon, 17.0, colour);
        }
    }

    fn gutter(&self, row: &ListRow, card: Rect) {
        let centre = pos2(self.origin.x + GUTTER / 2.0 - 2.0, card.top() + PADDING.y + LINE / 2.0);
        for depth in 0..row.nesting.depth {
            let x = self.origin.x + geometry::indent(depth) + 9.0;
            if x < card.left() {
                self.painter.vline(
                    x,
                    card.top() - geometry::ROW_GAP..=card.bottom(),
                    Stroke::new(1.5, self.theme.line),
                );
            }
        }
        if row.clauses().any(|clause| self.marks.breakpoints.contains(&clause.tile)) {
            self.painter.circle_filled(centre, 5.5, self.theme.bad);
        } else if row.tile().is_some() && self.is_under_pointer(Rect::from_center_size(centre, vec2(GUTTER, LINE))) {
            self.painter.circle_filled(centre, 5.5, self.theme.bad.gamma_multiply(0.4));
        } else if let Some(number) = row.number {
            self.painter.text(centre, Align2::CENTER_CENTER, number, theme::font(theme::SMALL), self.theme.muted);
        }
    }

    fn sentence(&self, row: &ListRow, card: Rect, fill: Color32, is_skipped: bool) {
        let theme = self.theme;
        let corner = card.min.to_vec2();
        let within = &row.nesting.calls[..];
        let fade = |colour: Color32, is_faded: bool| if is_faded { fill.lerp_to_gamma(colour, 0.5) } else { colour };
        let is_out = |clause: &Clause| clause.is_off || self.carried.contains(&clause.tile);
        let tail = row.tail_rect.translate(corner);
        if !row.lead.is_empty() {
            let is_faded = is_skipped || row.nesting.is_off || row.condition.as_ref().is_some_and(is_out);
            let start = card.min + vec2(PADDING.x + geometry::PART_PADDING, PADDING.y + LINE / 2.0);
            let ink = fade(theme.gold, is_faded);
            self.painter.text(start, Align2::LEFT_CENTER, row.lead, geometry::font(PartRole::Logic), ink);
            let arrow = tail.left_top() + vec2(-ARROW / 2.0 - 2.0, LINE / 2.0);
            self.painter.text(arrow, Align2::CENTER_CENTER, "→", theme::font(theme::BODY), fade(theme.muted, is_faded));
        }
        if let Some(condition) = &row.condition {
            let truths = self.marks.truths(within, condition.tile);
            self.words(row, condition, corner, &truths, |colour| fade(colour, is_skipped || is_out(condition)));
            let button = join_button(condition).translate(corner);
            if self.is_editable && within.is_empty() && self.is_under_pointer(card) {
                let ink = if self.is_under_pointer(button) { theme.gold } else { theme.muted };
                paint::icon(self.painter, button.center(), icons::PLUS_CIRCLE, 14.0, ink);
            }
        }
        let is_skipped = is_skipped || row.arm.is_some_and(|(tile, arm)| self.marks.skips(within, tile, arm));
        match &row.tail {
            RowTail::Tiles(clauses) => {
                for clause in clauses {
                    self.capsule(row, clause, corner, |colour| fade(colour, is_skipped || is_out(clause)));
                }
            }
            RowTail::Slot(_) if self.is_editable && within.is_empty() => self.slot(row, tail, "do what?"),
            RowTail::Slot(_) => {
                self.painter.text(
                    tail.left_center(),
                    Align2::LEFT_CENTER,
                    "nothing",
                    theme::font(theme::BODY),
                    theme.muted,
                );
            }
            &RowTail::Arm { tiles, is_folded, .. } => {
                let caret = if is_folded { icons::CARET_RIGHT } else { icons::CARET_DOWN };
                let text = format!("{caret} {}{}", counted(tiles, "tile"), if is_folded { " folded" } else { "" });
                let ink = if self.is_under_pointer(tail) { theme.text } else { theme.muted };
                self.painter.text(
                    tail.left_center() + vec2(4.0, 0.0),
                    Align2::LEFT_CENTER,
                    text,
                    theme::font(12.5),
                    ink,
                );
            }
        }
    }

    /// A tile that is no If: its icon and its words, on a wash of its colour.
    fn capsule(&self, row: &ListRow, clause: &Clause, corner: Vec2, ink: impl Fn(Color32) -> Color32) {
        let rect = clause.rect.translate(corner);
        let (icon, colour) = clause.icon;
        self.painter.rect_filled(rect, 6, ink(colour).gamma_multiply(0.13));
        if !row.lead.is_empty() && self.is_selected(row, clause.tile) {
            self.painter.rect_stroke(rect, 6, Stroke::new(1.5, self.theme.blue), StrokeKind::Outside);
        }
        paint::icon(self.painter, rect.min + vec2(ICON / 2.0 + 1.0, LINE / 2.0), icon, 16.0, ink(colour));
        self.words(row, clause, corner, &HashMap::new(), &ink);
        if let Some((call, is_unfolded)) = row.call
            && call == clause.tile
        {
            let button = unfold_button(clause).translate(corner);
            let caret = if is_unfolded { icons::CARET_DOWN } else { icons::CARET_RIGHT };
            let colour = if self.is_under_pointer(button) { self.theme.text } else { self.theme.purple };
            paint::icon(self.painter, button.center(), caret, 13.0, colour);
        }
    }

    /// A sensor that has been asked is underlined: solid where it was true, dashed where it was false.
    fn words(
        &self,
        row: &ListRow,
        clause: &Clause,
        corner: Vec2,
        truths: &HashMap<ConditionId, bool>,
        ink: impl Fn(Color32) -> Color32,
    ) {
        let theme = self.theme;
        for (part, rect) in clause.parts.iter().zip(&clause.part_rects) {
            let rect = rect.translate(corner);
            let is_live = self.is_editable && row.nesting.calls.is_empty() && part.field.is_some();
            if is_live && self.is_under_pointer(rect.shrink2(vec2(0.0, 2.0))) {
                self.painter.rect_filled(rect.shrink2(vec2(0.0, 2.0)), 5, theme.text.gamma_multiply(0.16));
            }
            let colour = match part.role {
                PartRole::Logic => theme.gold,
                PartRole::Unit => self.side_colour,
                PartRole::Name => theme.purple,
                PartRole::Value => theme.text,
                PartRole::Grammar => theme.muted,
                PartRole::Unchosen => theme.bad,
            };
            let start = rect.left_center() + vec2(geometry::PART_PADDING, 0.0);
            let font = geometry::font(part.role);
            paint::line(self.painter, start, Align2::LEFT_CENTER, &part.text, font, ink(colour), rect.width());
            if clause.is_off {
                self.painter.hline(rect.x_range(), rect.center().y + 0.5, Stroke::new(1.0, theme.muted));
            }
            let under = [rect.left_bottom() - vec2(0.0, 3.0), rect.right_bottom() - vec2(0.0, 3.0)];
            let truth = match part.field {
                Some(TileField::Node(node, _)) if part.role != PartRole::Logic => truths.get(&node),
                _ => None,
            };
            match truth {
                Some(true) => {
                    self.painter.line_segment(under, Stroke::new(1.5, theme.good));
                }
                Some(false) => {
                    self.painter.extend(egui::Shape::dashed_line(&under, Stroke::new(1.0, theme.bad), 2.0, 3.0))
                }
                None => {}
            }
        }
    }

    fn slot(&self, row: &ListRow, rect: Rect, text: &str) {
        let is_caret = matches!(row.tail, RowTail::Slot(gap) if self.caret == Some(gap.into()));
        let theme = self.theme;
        let colour = if is_caret || self.is_under_pointer(rect) { theme.blue } else { theme.muted };
        let fill = if is_caret { theme.blue.gamma_multiply(0.1) } else { Color32::TRANSPARENT };
        self.painter.rect(rect, 6, fill, Stroke::new(1.0, colour.gamma_multiply(0.5)), StrokeKind::Inside);
        let text = format!("{}  {text}", icons::PLUS_CIRCLE);
        let start = rect.left_center() + vec2(PADDING.x, 0.0);
        paint::line(
            self.painter,
            start,
            Align2::LEFT_CENTER,
            &text,
            theme::font(theme::BODY),
            colour,
            rect.width() - PADDING.x,
        );
    }

    fn remarks(&self, row: &ListRow, card: Rect) {
        let mut at = card.left_bottom() + vec2(PADDING.x + 2.0, -3.0 - REMARK_LINE * row.remarks.len() as f32);
        for (severity, text) in &row.remarks {
            let (icon, colour) = match *severity {
                Some(severity) => (icons::severity(severity), self.theme.severity(severity)),
                None => (icons::CHAT_TEXT, self.theme.muted),
            };
            let text = format!("{icon} {text}");
            let width = card.right() - at.x - PADDING.x;
            paint::line(self.painter, at, Align2::LEFT_TOP, &text, theme::font(theme::SMALL), colour, width);
            at.y += REMARK_LINE;
        }
    }
}
