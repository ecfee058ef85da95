//! Draws a piece: its figure, and over that its name, health and marks.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::figure::{Figure, Pose};
use super::geometry::facing;
use super::{Board, Piece, colours};
use crate::gui::kit::widgets::paint;
use crate::gui::kit::{icons, theme};

/// With more mana than this, a number takes the place of the pips.
const MOST_PIPS: i32 = 4;
/// A plate of this width holds the health beside the name.
const WIDE_PLATE: f32 = 64.0;

/// At the foot of the square: the name, on a bar of the health that is left.
fn plate_in(cell: Rect) -> Rect {
    let height = (cell.height() * 0.26).clamp(11.0, 18.0).round();
    Rect::from_min_max(pos2(cell.left() + 1.0, cell.bottom() - height - 1.0), cell.max - Vec2::splat(1.0))
}

impl Board {
    /// On a low square the figure stands taller than it, so that it can still be told.
    fn pose_in(&self, piece: &Piece, cell: Rect) -> Pose {
        let crampedness = egui::remap_clamp(cell.height(), 26.0..=56.0, 1.0..=0.0);
        let feet =
            plate_in(cell).center_top() + vec2(facing(piece.side) * cell.width() * 0.06, 1.0 + 3.0 * crampedness);
        let height = (feet.y - cell.top() + 2.0 + 6.0 * crampedness).min(cell.width() * 0.98);
        Pose { facing: facing(piece.side), ..Pose::standing(feet, height, self.colours[piece.side]) }
    }

    /// The whole piece, wherever `cell` is.
    pub fn paint_piece(&self, painter: &Painter, piece: &Piece, cell: Rect) {
        self.paint_body(painter, piece, cell);
        self.paint_labels(painter, piece, cell);
    }

    pub(super) fn paint_body(&self, painter: &Painter, piece: &Piece, cell: Rect) {
        let mut painter = painter.clone();
        painter.multiply_opacity(piece.opacity);
        let mut pose = self.pose_in(piece, cell);
        if piece.lit && piece.square.is_some() {
            let glow = self.ground.highlight;
            painter.rect(
                cell.shrink(1.0),
                4,
                glow.gamma_multiply(0.2),
                Stroke::new(1.5, glow),
                egui::StrokeKind::Inside,
            );
        }
        if piece.shows_exposed() {
            paint_crosshairs(&painter, pose.feet - vec2(0.0, pose.height * 0.42), pose.height * 0.52);
        }
        let shadow = vec2(pose.height * 0.36, pose.height * 0.09);
        painter.add(Shape::ellipse_filled(pose.feet - vec2(0.0, 1.0), shadow, Color32::from_black_alpha(60)));
        let fallen = piece.movement.fallen;
        if fallen > 0.0 {
            self.paint_grave(&painter, piece, pose);
        }
        if fallen >= 1.0 {
            return;
        }
        pose.lean = piece.movement.lean - 1.5 * fallen;
        if piece.movement.flash > 0.0 {
            pose.wash = (Color32::WHITE, piece.movement.flash);
        } else if piece.marks.stunned || piece.marks.spent && !piece.lit {
            pose.wash = (self.ground.stripes[1], 0.3);
        }
        painter.multiply_opacity(1.0 - fallen * fallen);
        piece.figure.paint(&painter, &pose);
        if piece.marks.braced {
            let centre = pose.feet - vec2(0.0, pose.height * 0.45);
            painter.circle(
                centre,
                pose.height * 0.55,
                colours::WARD.gamma_multiply(0.14),
                Stroke::new(1.2, colours::WARD),
            );
        }
    }

    /// The stone rises as the figure falls. A captain's crown is thrown high, and comes down on it.
    fn paint_grave(&self, painter: &Painter, piece: &Piece, pose: Pose) {
        let fallen = piece.movement.fallen;
        Figure::GRAVE.paint(painter, &Pose { height: pose.height * fallen, ..pose });
        if piece.is_captain {
            let flight = 0.7 - 0.2 * fallen + 3.6 * fallen * (1.0 - fallen);
            let feet = pose.feet - vec2(0.0, pose.height * flight);
            Figure::CROWN.paint(painter, &Pose { feet, lean: -(std::f32::consts::TAU + 0.35) * fallen, ..pose });
        }
    }

    pub(super) fn paint_labels(&self, painter: &Painter, piece: &Piece, cell: Rect) {
        let mut painter = painter.clone();
        painter.multiply_opacity(if piece.is_dead() { 0.6 * piece.opacity } else { piece.opacity });
        let plate = plate_in(cell);
        let share = piece.health.now as f32 / piece.health.full as f32;
        let fill = colours::cloth(self.colours[piece.side]).lerp_to_gamma(colours::OUTLINE, 0.34);
        painter.rect_filled(plate, 3, colours::OUTLINE);
        if share > 0.0 {
            let bar = plate.shrink(1.0);
            painter.rect_filled(bar.with_max_x(bar.left() + (bar.width() * share).max(2.0)), 2, fill);
        }
        let size = (plate.height() - 2.0).clamp(9.5, 13.0);
        let font = theme::font(size);
        let mut name_room = plate.shrink2(vec2(1.0, 0.0));
        if !piece.is_dead() {
            let ink = if share > 0.3 { Color32::WHITE } else { colours::BLOOD };
            let number = painter.layout_no_wrap(piece.health.now.to_string(), theme::bold(size), ink);
            if plate.width() >= WIDE_PLATE {
                name_room.max.x -= number.size().x + 4.0;
                painter.galley(pos2(name_room.right(), plate.center().y - number.size().y / 2.0), number, ink);
            } else {
                // Behind the figure's heels, where no weapon is.
                let tag = vec2(number.size().x + 3.0, size + 1.0);
                let x = plate.center().x - facing(piece.side) * (plate.width() - tag.x) / 2.0;
                let tag = Rect::from_center_size(pos2(x, plate.top() - tag.y / 2.0 + 1.0), tag);
                painter.rect_filled(tag, 3, colours::OUTLINE);
                painter.galley(tag.center() - number.size() / 2.0, number, ink);
            }
            paint_marks(&painter, piece, cell);
        }
        paint::line(
            &painter,
            name_room.center(),
            Align2::CENTER_CENTER,
            &piece.name,
            font,
            Color32::WHITE,
            name_room.width(),
        );
    }

    pub(super) fn paint_benched(&self, painter: &Painter, piece: &Piece, seat: Rect) {
        let has_name = seat.width() >= 34.0 && seat.height() >= 40.0;
        let feet = seat.center_bottom() - vec2(0.0, if has_name { 14.0 } else { 2.0 });
        let height = (feet.y - seat.top()).min(seat.width() * 1.1).min(self.geometry.pitch.y * 0.7);
        let pose = Pose {
            facing: facing(piece.side),
            wash: (self.ground.meadow, if piece.lit { 0.0 } else { 0.35 }),
            ..Pose::standing(feet, height, self.colours[piece.side])
        };
        piece.figure.paint(painter, &pose);
        if has_name {
            let text = format!("{} {}", piece.name, piece.health.now);
            paint::line(painter, feet, Align2::CENTER_TOP, &text, theme::font(10.0), self.theme.text, seat.width());
        }
    }
}

/// Mana at the upper corner behind the figure, and its states down the edge in front of it.
fn paint_marks(painter: &Painter, piece: &Piece, cell: Rect) {
    let size = (cell.height() * 0.24).clamp(10.0, 16.0);
    let edge = facing(piece.side) * (cell.width() - size) / 2.0;
    let behind = pos2(cell.center().x - edge, cell.top() + size * 0.3);
    if piece.mana.full > MOST_PIPS {
        painter.circle_filled(behind, size * 0.6, colours::OUTLINE);
        painter.text(behind, Align2::CENTER_CENTER, piece.mana.now, theme::bold(size - 1.0), colours::MAGIC);
    } else {
        for pip in 0..piece.mana.full {
            let fill = if pip < piece.mana.now { colours::MAGIC } else { colours::CHARCOAL };
            let centre = behind + vec2(-facing(piece.side) * size * 0.2, size * 0.4 * pip as f32 - size * 0.2);
            painter.circle(centre, size * 0.17, fill, Stroke::new(0.7, colours::OUTLINE));
        }
    }
    let marks = [
        (piece.shows_exposed(), icons::SHIELD_SLASH, colours::BLOOD),
        (piece.marks.stunned, icons::SPIRAL, colours::GOLD),
        (piece.marks.braced, icons::SHIELD_CHECK, colours::WARD),
        (piece.marks.spent, icons::MOON, colours::STEEL),
    ];
    let mut centre = pos2(cell.center().x + edge, cell.top() + size * 0.45);
    for (_, icon, colour) in marks.into_iter().filter(|&(holds, ..)| holds) {
        painter.circle_filled(centre, size * 0.56, colours::OUTLINE);
        paint::icon(painter, centre, icon, size * 0.85, colour);
        centre.y += size;
    }
}

fn paint_crosshairs(painter: &Painter, centre: Pos2, radius: f32) {
    let stroke = Stroke::new(1.6, colours::BLOOD);
    painter.circle(centre, radius, colours::BLOOD.gamma_multiply(0.25), stroke);
    for way in [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT] {
        painter.line_segment([centre + way * radius * 0.75, centre + way * radius * 1.25], stroke);
    }
}
