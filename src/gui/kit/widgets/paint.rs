//! Painting text and badges into a given room.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect};

use crate::gui::kit::theme;

/// One line, cut with an ellipsis where it is wider than `width`.
pub fn line(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    font: FontId,
    colour: Color32,
    width: f32,
) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    let galley = painter.layout_job(job);
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, colour);
    rect
}

/// Wrapped text that hangs from the top of `room`, in as many rows as fit.
pub fn paragraph(painter: &Painter, room: Rect, align: egui::Align, text: &str, font: FontId, colour: Color32) {
    let rows = ((room.height() / (font.size * 1.2)) as usize).max(1);
    let mut job = LayoutJob::simple(text.to_owned(), font, colour, room.width().max(1.0));
    job.wrap.max_rows = rows;
    job.wrap.break_anywhere = rows == 1;
    job.halign = align;
    painter.galley(Align2([align, egui::Align::Min]).pos_in_rect(&room), painter.layout_job(job), colour);
}

/// Sizes are whole points, so that zooming does not fill the glyph atlas.
pub fn icon(painter: &Painter, centre: Pos2, icon: &str, size: f32, colour: Color32) {
    painter.text(centre, Align2::CENTER_CENTER, icon, theme::font(size.round().max(4.0)), colour);
}

/// An icon on a disc, to sit on the edge of something else.
pub fn badge(painter: &Painter, centre: Pos2, glyph: &str, size: f32, colour: Color32, disc: Color32) {
    painter.circle_filled(centre, size * 0.52, disc);
    icon(painter, centre, glyph, size, colour);
}

/// A bar of parts, each a share of the whole and a colour. What they leave shows `track`.
pub fn bar(painter: &Painter, rect: Rect, track: Color32, parts: &[(f32, Color32)]) {
    let radius = rect.height() / 2.0;
    painter.rect_filled(rect, radius, track);
    let mut left = rect.left();
    for &(share, colour) in parts.iter().filter(|(share, _)| *share > 0.0) {
        let right = (left + (share * rect.width()).max(1.5)).min(rect.right());
        painter.with_clip_rect(Rect::from_x_y_ranges(left..=right, rect.y_range())).rect_filled(rect, radius, colour);
        left = right;
    }
}
