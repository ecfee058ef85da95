//! The game in one picture: two squads on their grids, and the rules that one of them follows.

use egui::epaint::QuadraticBezierShape;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::landscape::Daylight;
use crate::battle::{Outcome, Side};
use crate::formats::builtin;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::{icons, widgets::paint};
use crate::gui::parts::board::{Figure, Pose};

/// Where a unit stands. Lanes count from the far side of the field, and rows from the front.
struct Stand {
    side: Side,
    kind: &'static str,
    lane: u8,
    row: u8,
}

const fn stand(side: Side, kind: &'static str, lane: u8, row: u8) -> Stand {
    Stand { side, kind, lane, row }
}

const SHOOTER: Stand = stand(Side::Blue, "archer", 2, 2);
const TARGET: Stand = stand(Side::Red, "captain", 2, 2);
/// The far ones first.
const UNITS: [Stand; 10] = [
    stand(Side::Blue, "heavy_knight", 0, 0),
    stand(Side::Red, "ninja", 0, 0),
    stand(Side::Blue, "wizard", 1, 4),
    stand(Side::Red, "cleric", 0, 4),
    SHOOTER,
    TARGET,
    stand(Side::Red, "guard", 3, 0),
    stand(Side::Red, "gold_knight", 3, 4),
    stand(Side::Blue, "captain", 4, 3),
    stand(Side::Blue, "knight", 4, 0),
];

/// Each is a condition, an order, the kind that gets it, and whether the condition holds.
const RULES: [(&str, &str, &str, bool); 2] =
    [("Kay sees an enemy", "Kay: rush", "knight", false), ("Robin sees their captain", "Robin: shoot", "archer", true)];
const RULE_SIZE: egui::Vec2 = vec2(372.0, 38.0);
/// Half the track between the grids, in squares.
const HALF_TRACK: f32 = 0.25;
/// How wide the far edge of the field looks, beside the near one.
const FAR_SCALE: f32 = 0.72;

/// The two grids in perspective, within this rectangle.
pub struct Tableau(pub Rect);

impl Tableau {
    fn scale(lanes_down: f32) -> f32 {
        1.0 / egui::lerp(1.0 / FAR_SCALE..=1.0, lanes_down / 5.0)
    }

    fn square_width(&self, lanes_down: f32) -> f32 {
        self.0.width() / (10.0 + 2.0 * HALF_TRACK) * Self::scale(lanes_down)
    }

    fn point(&self, side: Side, lanes_down: f32, rows_back: f32) -> Pos2 {
        let across = -facing(side) * (HALF_TRACK + rows_back) * self.square_width(lanes_down);
        let nearness = (Self::scale(lanes_down) - FAR_SCALE) / (1.0 - FAR_SCALE);
        pos2(self.0.center().x + across, egui::lerp(self.0.y_range(), nearness))
    }

    fn pose(&self, stand: &Stand) -> Pose {
        let lanes_down = f32::from(stand.lane) + 0.6;
        let feet = self.point(stand.side, lanes_down, f32::from(stand.row) + 0.5);
        let upright = Pose::standing(feet, self.square_width(lanes_down) * 1.55, theme::DARK.side(stand.side));
        Pose { facing: facing(stand.side), ..upright }
    }

    pub fn paint(&self, ui: &Ui, painter: &Painter) {
        for side in Side::BOTH {
            self.paint_grid(painter, side, Daylight::of(ui));
        }
        let shooter = self.pose(&SHOOTER);
        self.paint_rules(painter, &shooter, theme::of(ui));
        for stand in &UNITS {
            let pose = self.pose(stand);
            painter.add(Shape::ellipse_filled(pose.feet, vec2(0.3, 0.07) * pose.height, Color32::from_black_alpha(60)));
            Figure::of(builtin::classic().kind(stand.kind)).paint(painter, &pose);
        }
        paint_shot(painter, &shooter, &self.pose(&TARGET));
    }

    fn paint_grid(&self, painter: &Painter, side: Side, daylight: &Daylight) {
        let patch = |lanes: [f32; 2], rows: [f32; 2]| {
            let mut corners =
                [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(lane, row)| self.point(side, lanes[lane], rows[row]));
            if side == Side::Blue {
                corners.reverse();
            }
            corners.to_vec()
        };
        for lane in 0..5_u8 {
            for row in 0..5_u8 {
                let mut colour = daylight.stripes[usize::from(lane + row) % 2];
                if lane == SHOOTER.lane && row <= SHOOTER.row {
                    colour = colour.lerp_to_gamma(theme::DARK.gold, 0.3);
                }
                let corners = patch([lane, lane + 1].map(f32::from), [row, row + 1].map(f32::from));
                painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
            }
        }
        painter.add(Shape::closed_line(patch([0.0, 5.0], [0.0, 5.0]), Stroke::new(2.0, theme::DARK.side(side))));
    }

    /// They hang in the sky, with a wire from the one that plays down to its unit.
    fn paint_rules(&self, painter: &Painter, shooter: &Pose, theme: &Theme) {
        let step = RULE_SIZE.y + 7.0;
        let bottom = self.0.top() - shooter.height * 1.75;
        let mut rect = Rect::from_min_size(pos2(shooter.feet.x - 60.0, bottom - RULES.len() as f32 * step), RULE_SIZE);
        for (condition, order, kind, holds) in RULES {
            let (border, ink) = if holds { (theme.gold, theme.text) } else { (theme.line, theme.muted) };
            painter.rect(rect, theme::PANEL_RADIUS, theme.panel, Stroke::new(1.5, border), StrokeKind::Inside);
            let at = |x: f32| rect.left_center() + vec2(x, 0.0);
            painter.text(at(14.0), Align2::LEFT_CENTER, "If", theme::bold(theme::BODY), theme.gold);
            painter.text(at(32.0), Align2::LEFT_CENTER, condition, theme::font(theme::BODY), ink);
            paint::icon(painter, at(222.0), icons::kind(builtin::classic().kind(kind)), 17.0, theme.blue);
            painter.text(at(238.0), Align2::LEFT_CENTER, order, theme::bold(theme::BODY), ink);
            let outcome = if holds { Outcome::Success } else { Outcome::Pass };
            paint::icon(painter, at(RULE_SIZE.x - 20.0), icons::outcome(outcome), 18.0, theme.outcome(outcome));
            if holds {
                let wire = [pos2(shooter.feet.x, rect.bottom()), shooter.feet - vec2(0.0, shooter.height * 1.08)];
                painter.line_segment(wire, Stroke::new(2.0, theme.gold));
                painter.circle_filled(wire[1], 4.0, theme.gold);
            }
            rect = rect.translate(vec2(0.0, step));
        }
    }
}

fn facing(side: Side) -> f32 {
    if side == Side::Blue { 1.0 } else { -1.0 }
}

/// An arrow most of the way to its target.
fn paint_shot(painter: &Painter, shooter: &Pose, target: &Pose) {
    let from = shooter.feet + vec2(0.3, -0.8) * shooter.height;
    let to = target.feet + vec2(-0.05, -0.9) * target.height;
    let peak = from.lerp(to, 0.5) - vec2(0.0, shooter.height * 3.2);
    let flight = QuadraticBezierShape::from_points_stroke([from, peak, to], false, Color32::TRANSPARENT, Stroke::NONE);
    let gold = theme::DARK.gold;
    for step in 1..=18 {
        let flown = step as f32 / 24.0;
        painter.circle_filled(flight.sample(flown), 1.2 + 1.6 * flown, gold.gamma_multiply(0.3 + flown));
    }
    let tail = flight.sample(0.8);
    let tip = flight.sample(0.91);
    let along = (tip - tail).normalized();
    painter.line_segment([tail, tip], Stroke::new(3.0, gold));
    let head = vec![tip + along * 12.0, tip - along.rot90() * 6.0, tip + along.rot90() * 6.0];
    painter.add(Shape::convex_polygon(head, Color32::WHITE, Stroke::NONE));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_is_of_a_kind_that_exists() {
        for stand in UNITS {
            assert!(builtin::classic().kind(stand.kind).is_some(), "{}", stand.kind);
        }
    }
}
