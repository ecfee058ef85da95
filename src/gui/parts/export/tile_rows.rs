//! A routine from top to bottom, a tile to a row, for pictures.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Color32, Galley, Painter, Rect, Stroke, StrokeKind, vec2};

use crate::debugger::{TileMark, Trace};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::paint;
use crate::program::{Arm, Tile, TileId, Wording};
use crate::words::clipped;

const INDENT: f32 = 18.0;
/// Deeper arms are not indented any further.
const DEEPEST: usize = 8;
const LONGEST_TEXT: usize = 500;
/// At the left for the icon, and at the right for the mark.
const MARGIN: f32 = 26.0;

pub struct TileRow {
    /// `None` for an Else.
    pub tile: Option<TileId>,
    depth: usize,
    icon: &'static str,
    colour: Color32,
    text: String,
    note: String,
    is_disabled: bool,
}

/// `side` is the colour of orders.
pub fn tile_rows(tiles: &[Tile], wording: &Wording, side: Color32, theme: &Theme) -> Vec<TileRow> {
    let mut writer = RowWriter { wording, side, theme, rows: Vec::new() };
    for tile in tiles {
        writer.add(tile, "", 0, false);
    }
    writer.rows
}

struct RowWriter<'a> {
    wording: &'a Wording<'a>,
    side: Color32,
    theme: &'a Theme,
    rows: Vec<TileRow>,
}

impl RowWriter<'_> {
    fn add(&mut self, tile: &Tile, lead: &str, depth: usize, is_in_disabled: bool) {
        let (icon, colour) = icons::tile(&tile.kind, self.wording, self.side, self.theme);
        let is_disabled = tile.disabled || is_in_disabled;
        let text = format!("{lead}{}", clipped(&self.wording.line(&tile.kind), LONGEST_TEXT));
        let note = clipped(&tile.note, LONGEST_TEXT);
        self.rows.push(TileRow { tile: Some(tile.id), depth, icon, colour, text, note, is_disabled });
        let Some(branch) = tile.branch() else { return };
        for inner in &branch.then {
            self.add(inner, "", depth + 1, is_disabled);
        }
        if let Some((rung, _)) = branch.next_rung() {
            self.add(rung, "Else ", depth, is_disabled);
        } else if !branch.otherwise.is_empty() {
            let text = "Else".to_owned();
            self.rows.push(TileRow { tile: None, depth, icon, colour, text, note: String::new(), is_disabled });
            for inner in &branch.otherwise {
                self.add(inner, "", depth + 1, is_disabled);
            }
        }
    }
}

impl TileRow {
    fn indent(&self) -> f32 {
        INDENT * self.depth.min(DEEPEST) as f32
    }

    /// Its text, wrapped for a row of this width. A note is shown where the tile is not being played.
    fn text(&self, painter: &Painter, width: f32, shows_note: bool, theme: &Theme) -> Arc<Galley> {
        let ink = if self.is_disabled { theme.muted } else { theme.text };
        let mut job =
            LayoutJob::simple(self.text.clone(), theme::font(12.5), ink, width - self.indent() - 2.0 * MARGIN);
        if self.is_disabled {
            job.sections[0].format.strikethrough = Stroke::new(1.0, ink);
        }
        if shows_note && !self.note.is_empty() {
            job.append(
                &format!("\n{}", self.note),
                0.0,
                egui::TextFormat::simple(theme::font(theme::SMALL), theme.muted),
            );
        }
        job.wrap.max_rows = if shows_note { 8 } else { 2 };
        painter.layout_job(job)
    }

    /// With the gap below it. `trace` is as for [`Self::paint`].
    pub fn height(&self, painter: &Painter, width: f32, trace: Option<&Trace>, theme: &Theme) -> f32 {
        self.text(painter, width, trace.is_none(), theme).size().y.ceil() + 10.0
    }

    /// With a `trace`, the running tile is lit and those before it show how they went.
    pub fn paint(&self, painter: &Painter, room: Rect, trace: Option<&Trace>, theme: &Theme) {
        let card = Rect::from_min_max(room.min + vec2(self.indent(), 0.0), room.max - vec2(0.0, 3.0));
        let played = trace.zip(self.tile);
        let is_running = played.is_some_and(|(trace, tile)| trace.running.contains(&tile));
        if is_running {
            painter.rect(card, 6, theme.tint(theme.gold, 0.22), Stroke::new(1.5, theme.gold), StrokeKind::Inside);
        } else {
            painter.rect_filled(card, 6, theme.raised);
        }
        paint::icon(painter, card.left_top() + vec2(13.0, 11.0), self.icon, 14.0, self.colour);
        let text = self.text(painter, room.width(), trace.is_none(), theme);
        painter.galley(card.left_top() + vec2(MARGIN, 3.5), text, theme.text);
        let (icon, colour) = match played.and_then(|(trace, tile)| trace.marks.get(&tile)) {
            None => return,
            Some(&(TileMark::Played(outcome), _)) => (icons::outcome(outcome), theme.outcome(outcome)),
            Some((TileMark::Took(Arm::Then), _)) => (icons::ARROW_CIRCLE_RIGHT, theme.good),
            Some((TileMark::Took(Arm::Else), _)) => (icons::ARROW_CIRCLE_DOWN, theme.muted),
            Some((TileMark::Done, _)) => (icons::CHECK_CIRCLE, theme.muted),
            Some((TileMark::OutOfBeats, _)) => (icons::HOURGLASS_LOW, theme.muted),
        };
        paint::icon(painter, card.right_top() + vec2(-13.0, 11.0), icon, 15.0, colour);
    }
}
