//! The field: a meadow, the two mown grids, and the track between them that pairs their lanes.

use egui::{Align2, Color32, CornerRadius, Painter, Pos2, Rangef, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::{Board, colours};
use crate::battle::Side;
use crate::chance::Dice;
use crate::gui::kit::theme;
use crate::program::Square;

/// The meadow has one tuft for this many square points.
const AREA_FOR_A_TUFT: f32 = 900.0;
const MOST_TUFTS: usize = 260;
/// One tuft in this many is in flower, unless it is mown.
const TUFTS_FOR_A_FLOWER: usize = 5;
/// Behind each grid, for the units that have left it.
const BENCH_ROOM: f32 = 50.0;

impl Board {
    pub(super) fn paint_ground(&self, painter: &Painter) {
        let room = self.geometry.room;
        painter.rect_filled(room, theme::RADIUS, self.ground.meadow);
        // One seed, so that the grass stays where it is.
        let mut dice = Dice::new(1);
        let mut anywhere_in =
            |rect: Rect| rect.lerp_inside(vec2(dice.below(1000) as f32, dice.below(1000) as f32) / 1000.0);
        for side in Side::BOTH {
            self.paint_grid(painter, side);
        }
        let grids = Side::BOTH.map(|side| self.geometry.grid(side));
        for tuft in 0..((room.area() / AREA_FOR_A_TUFT) as usize).min(MOST_TUFTS) {
            let root = anywhere_in(room.shrink(7.0));
            let is_mown = grids.iter().any(|grid| grid.expand(4.0).contains(root));
            self.paint_tuft(painter, root, if is_mown { 0.6 } else { 1.0 });
            if !is_mown && tuft % TUFTS_FOR_A_FLOWER == 0 {
                painter.circle_filled(root - vec2(0.0, 6.0), 1.9, self.ground.flowers[tuft % 2]);
            }
        }
        self.paint_woods(painter);
        let track = Rect::from_x_y_ranges(self.geometry.track_range(), room.y_range());
        painter.rect_filled(track, 0, self.ground.track);
        for _ in 0..(room.height() / 14.0) as usize {
            painter.circle_filled(anywhere_in(track.shrink(3.0)), 1.2, self.ground.pebble);
        }
        if self.shows_red_letters {
            let (left, right) = track.split_left_right_at_fraction(0.5);
            self.paint_lane_letters(painter, Side::Blue, left.x_range());
            self.paint_lane_letters(painter, Side::Red, right.x_range());
        } else {
            self.paint_lane_letters(painter, Side::Blue, track.x_range());
        }
    }

    /// Pines close the field in at both ends, as far as the grids leave room.
    fn paint_woods(&self, painter: &Painter) {
        let geometry = &self.geometry;
        let room = geometry.room;
        let height = (geometry.pitch.y * 1.1).clamp(30.0, 64.0);
        let depth = (room.width() - geometry.track) / 2.0 - 5.0 * geometry.pitch.x - BENCH_ROOM;
        if depth < 0.0 {
            return;
        }
        let mut dice = Dice::new(2);
        let mut y = room.top() + height * 0.4;
        while y < room.bottom() + height * 0.6 {
            for (edge, inward) in [(room.left(), 1.0), (room.right(), -1.0)] {
                // The woods are thickest at the edge.
                let share = (dice.below(1000) as f32 / 1000.0).powi(2);
                let growth = 0.8 + dice.below(400) as f32 / 1000.0;
                let x = edge + inward * (share * depth.min(2.5 * height) - height * 0.15);
                self.paint_pine(painter, pos2(x, y), height * growth);
            }
            y += height * 0.3;
        }
        // A clip is square, so the field's round corners are cut out again.
        painter.rect_stroke(room, theme::RADIUS, Stroke::new(4.0, self.theme.panel), StrokeKind::Outside);
    }

    fn paint_pine(&self, painter: &Painter, root: Pos2, height: f32) {
        let at = |x: f32, y: f32| root + vec2(x, -y) * height;
        painter.add(Shape::ellipse_filled(root, vec2(0.26, 0.07) * height, Color32::from_black_alpha(40)));
        painter.rect_filled(Rect::from_two_pos(at(-0.04, 0.0), at(0.04, 0.2)), 0, self.ground.pebble);
        let [shaded, lit] = self.ground.foliage;
        for tier in [0.0, 1.0, 2.0] {
            let foot = 0.14 + 0.22 * tier;
            let spread = 0.3 - 0.06 * tier;
            let tip = at(0.0, foot + 0.42);
            painter.add(Shape::convex_polygon(vec![tip, at(spread, foot), at(-spread, foot)], shaded, Stroke::NONE));
            painter.add(Shape::convex_polygon(vec![tip, at(0.02, foot), at(-spread, foot)], lit, Stroke::NONE));
        }
    }

    fn paint_tuft(&self, painter: &Painter, root: Pos2, growth: f32) {
        let size = (self.geometry.pitch.y / 40.0).clamp(0.8, 1.5) * growth;
        for blade in [vec2(-3.0, -3.5), vec2(0.0, -5.5), vec2(3.0, -4.0)] {
            painter.line_segment(
                [root + vec2(blade.x / 3.0, 0.0), root + blade * size],
                Stroke::new(1.1, self.ground.tuft.gamma_multiply(growth)),
            );
        }
    }

    /// Lanes that face each other have the same stripe, so each reads as one strip across the field.
    fn paint_grid(&self, painter: &Painter, side: Side) {
        let geometry = &self.geometry;
        let grid = geometry.grid(side);
        let cloth = colours::cloth(self.colours[side]);
        let [light, dark] = self.ground.stripes;
        for lane in 0..5 {
            let strip = Rect::from_x_y_ranges(grid.x_range(), geometry.lane(side, lane));
            let lanes_down = (strip.top() - geometry.grid(Side::Blue).top()) / geometry.pitch.y;
            let darkness = 0.5 - 0.5 * (lanes_down * std::f32::consts::PI).cos();
            painter.rect_filled(strip, 0, light.lerp_to_gamma(dark, darkness).lerp_to_gamma(cloth, 0.05));
        }
        let chalk = Stroke::new(1.0, self.ground.chalk.gamma_multiply(0.22));
        for line in 1..5 {
            let offset = geometry.pitch * line as f32;
            painter.vline(grid.left() + offset.x, grid.y_range(), chalk);
            painter.hline(grid.x_range(), grid.top() + offset.y, chalk);
        }
        painter.rect_stroke(grid, 2, Stroke::new(1.5, cloth.gamma_multiply(0.75)), StrokeKind::Outside);
        let top_lane = if side == Side::Blue { 0 } else { 4 };
        for square in Square::all().filter(|square| square.lane() == top_lane) {
            let corner = geometry.square(side, square).left_top() + Vec2::splat(2.0);
            painter.text(corner, Align2::LEFT_TOP, square.row() + 1, theme::font(10.0), self.ground.chalk);
        }
    }

    /// The tag of a lane that faces one bridges the track in its side's colour. That of any other is dull.
    fn paint_lane_letters(&self, painter: &Painter, side: Side, across: Rangef) {
        let geometry = &self.geometry;
        let size = (geometry.track * 0.42).clamp(theme::SMALL, 14.0);
        for lane in 0..5 {
            let tag = Rect::from_center_size(
                pos2(across.center(), geometry.lane(side, lane).center()),
                Vec2::splat(size * 1.45).min(vec2(across.span(), f32::INFINITY)),
            );
            let faces_a_lane = geometry.grid(side.other()).y_range().contains(tag.center().y);
            let cloth = colours::cloth(self.colours[side]).lerp_to_gamma(colours::OUTLINE, 0.34);
            if faces_a_lane {
                painter.hline(across, tag.center().y, Stroke::new(3.0, cloth));
            }
            painter.rect_filled(tag, CornerRadius::same(10), if faces_a_lane { cloth } else { self.ground.pebble });
            let ink = if faces_a_lane { Color32::WHITE } else { self.theme.muted };
            let centre = pos2(tag.center().x, tag.center().y - 0.5);
            painter.text(centre, Align2::CENTER_CENTER, Square::lane_letter(lane), theme::bold(size), ink);
        }
    }

    /// Lights a lane and the one that it faces.
    pub fn paint_lane(&self, painter: &Painter, side: Side, lane: i32) {
        let span = self.geometry.lane(side, lane);
        let grids = Side::BOTH.map(|side| self.geometry.grid(side));
        for grid in grids.into_iter().filter(|grid| grid.y_range().contains(span.center())) {
            painter.rect_filled(Rect::from_x_y_ranges(grid.x_range(), span), 0, Color32::from_white_alpha(16));
        }
    }
}
