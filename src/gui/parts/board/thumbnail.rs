//! A squad's first formation in miniature.

use egui::{Color32, Painter, Rect, Vec2};

use super::spot;
use crate::battle::Side;
use crate::gui::kit::icons;
use crate::gui::kit::widgets::paint;
use crate::program::{Program, Square};

/// `rect` should be square. The squad faces right.
pub fn thumbnail(painter: &Painter, rect: Rect, program: &Program, colour: Color32) {
    let pitch = rect.width() / 5.0;
    for square in Square::all() {
        let cell =
            Rect::from_min_size(rect.min + spot(Side::Blue, square).to_vec2() * pitch, Vec2::splat(pitch)).shrink(0.75);
        painter.rect_filled(cell, 2, colour.gamma_multiply(0.12));
        if let Some(unit) = program.formations.first().and_then(|formation| formation.unit_on(square)) {
            paint::icon(
                painter,
                cell.center(),
                icons::kind(program.kind_of(unit, program.own_rulebook())),
                pitch * 0.8,
                colour,
            );
        }
    }
}
