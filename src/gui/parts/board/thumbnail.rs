//! A squad's first formation in miniature.

use egui::{Color32, Painter, Rect, Vec2, vec2};

use super::figure::{Figure, Pose};
use super::geometry::{facing, spot};
use crate::battle::Side;
use crate::gui::kit::icons;
use crate::gui::kit::widgets::paint;
use crate::program::{Program, Square};

/// On a smaller square an icon is easier to tell than a figure.
const LEAST_PITCH_FOR_FIGURES: f32 = 17.0;

/// `rect` should be square. The squad faces right.
pub fn thumbnail(painter: &Painter, rect: Rect, program: &Program, colour: Color32) {
    thumbnail_as(Side::Blue, painter, rect, program, colour);
}

/// As `side` stands on the board.
pub fn thumbnail_as(side: Side, painter: &Painter, rect: Rect, program: &Program, colour: Color32) {
    let pitch = rect.width() / 5.0;
    let corner = if side == Side::Blue { rect.min } else { rect.min - vec2(rect.width(), 0.0) };
    let cell = |square: Square| {
        Rect::from_min_size(corner + spot(side, square, 0.0).to_vec2() * pitch, Vec2::splat(pitch)).shrink(0.75)
    };
    for square in Square::all() {
        painter.rect_filled(cell(square), 2, colour.gamma_multiply(0.12));
    }
    let Some(formation) = program.formations.first() else { return };
    for square in Square::all() {
        let Some(unit) = formation.unit_on(square) else { continue };
        let kind = program.kind_of(unit, program.own_rulebook());
        if pitch >= LEAST_PITCH_FOR_FIGURES {
            let pose = Pose::standing(cell(square).center_bottom() - vec2(0.0, 0.5), pitch, colour);
            Figure::of(kind).paint(painter, &Pose { facing: facing(side), ..pose });
        } else {
            paint::icon(painter, cell(square).center(), icons::kind(kind), pitch * 0.8, colour);
        }
    }
}
