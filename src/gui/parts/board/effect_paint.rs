//! Draws effects. What is left at the end of a beat is a still diagram of it; the flourishes come and go before that.

use std::f32::consts::{PI, TAU};

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::effects::{BeatEffect, EffectShape, Hit, Missile};
use super::geometry::facing;
use super::{Board, colours};
use crate::gui::kit::widgets::paint;
use crate::gui::kit::{icons, theme};

const CURVE_STEPS: u8 = 24;

impl Board {
    /// At the height of a figure's chest, clear of its name.
    fn chest(&self, spot: Pos2) -> Pos2 {
        self.geometry.centre(spot) - vec2(0.0, self.geometry.pitch.y * 0.16)
    }

    /// Effects grow with the squares.
    fn square_size(&self) -> f32 {
        self.geometry.pitch.min_elem()
    }

    /// The point at `share` of a missile's flight. The two sides' arcs differ, so that they never lie on each other.
    fn arc(&self, effect: &BeatEffect, from: Pos2, to: Pos2, share: f32) -> Pos2 {
        let start = self.chest(from);
        let end = self.chest(to);
        let rise = (0.2 + 0.35 * facing(effect.side)) * self.geometry.pitch.y;
        start.lerp(end, share) - vec2(0.0, 2.0 * rise * share * (1.0 - share))
    }

    pub(super) fn paint_under_pieces(&self, painter: &Painter, effect: &BeatEffect, time: f32) {
        let flight = effect.flight(time);
        let aftermath = effect.aftermath(time);
        let size = self.square_size();
        match effect.shape {
            _ if flight == 0.0 => {}
            EffectShape::Burst(at) if flight == 1.0 => {
                let scorch = colours::FIRE.gamma_multiply(0.75 - 0.45 * aftermath);
                painter.rect_filled(self.geometry.cell(at).shrink(1.0), 4, scorch);
            }
            EffectShape::Run { from, to } => {
                let start = self.chest(from);
                let head = start.lerp(self.chest(to), flight * flight);
                painter
                    .line_segment([start, head], Stroke::new(size * 0.5, self.ground.highlight.gamma_multiply(0.16)));
                paint_arrow(painter, start, head, size * 0.3, Stroke::new(2.5, self.ground.highlight));
                for puff in 1..=4 {
                    let share = puff as f32 / 5.0;
                    let age = (2.0 * effect.progress(time) - share.sqrt()).clamp(0.0, 0.8) / 0.8;
                    let centre = start.lerp(self.chest(to), share) + vec2(0.0, size * (0.3 - 0.2 * age));
                    painter.circle_filled(centre, size * 0.22 * age, colours::LINEN.gamma_multiply(0.45 * (1.0 - age)));
                }
            }
            EffectShape::Shot { from, to, .. } => {
                let point =
                    |step: u8| self.arc(effect, from, to, 0.94 * flight * f32::from(step) / f32::from(CURVE_STEPS));
                let trail: Vec<Pos2> = (0..=CURVE_STEPS).map(point).collect();
                let stroke = Stroke::new(1.6, self.colours[effect.side]);
                painter.extend(Shape::dashed_line(&trail, stroke, 6.0, 4.0));
                if flight == 1.0 {
                    paint_arrow(painter, point(CURVE_STEPS - 1), point(CURVE_STEPS), 0.0, stroke);
                }
            }
            EffectShape::Move { from, to } if aftermath == 1.0 => {
                paint_arrow(painter, self.chest(from), self.chest(to), size * 0.3, Stroke::new(2.0, self.theme.teal));
            }
            _ => {}
        }
    }

    pub(super) fn paint_over_pieces(&self, painter: &Painter, effect: &BeatEffect, time: f32) {
        let flight = effect.flight(time);
        let aftermath = effect.aftermath(time);
        let size = self.square_size();
        match effect.shape {
            EffectShape::Shot { from, to, missile } if flight > 0.0 && flight < 1.0 => {
                let at = self.arc(effect, from, to, flight);
                paint_missile(
                    painter,
                    missile,
                    at,
                    (at - self.arc(effect, from, to, flight - 0.02)).normalized() * size,
                );
            }
            _ if aftermath == 0.0 => {}
            EffectShape::Ward(at) => paint_ring(painter, self.chest(at), size, aftermath, colours::WARD),
            EffectShape::Burst(at) => {
                let flame =
                    colours::GOLD.lerp_to_gamma(colours::FIRE, aftermath).gamma_multiply(0.8 * (1.0 - aftermath));
                painter.circle_filled(self.chest(at), size * (0.3 + 0.5 * aftermath.sqrt()), flame);
            }
            EffectShape::Failed(at) => {
                let corner = self.geometry.cell(at).center_top() + vec2(0.0, 2.0);
                let corner = self.geometry.room.shrink(9.0).clamp(corner);
                paint::badge(
                    painter,
                    corner,
                    icons::X_CIRCLE,
                    (size * 0.4).clamp(14.0, 22.0),
                    colours::BLOOD,
                    colours::OUTLINE,
                );
            }
            EffectShape::Healed { at, amount } => {
                paint_ring(painter, self.chest(at), size, aftermath, colours::LEAF);
                self.paint_number(painter, at, &format!("+{amount}"), colours::LEAF, aftermath, 1.0);
            }
            EffectShape::Hit(hit) => self.paint_hit(painter, &hit, aftermath),
            _ => {}
        }
    }

    fn paint_hit(&self, painter: &Painter, hit: &Hit, aftermath: f32) {
        let centre = self.chest(hit.at);
        let size = self.square_size();
        let spark = if hit.is_lucky { colours::GOLD } else { Color32::WHITE };
        paint_sparks(painter, centre, size * (0.5 + 0.7 * hit.weight.min(1.0)), aftermath, spark);
        if hit.kills {
            paint_ring(painter, centre, size * 1.4, aftermath, colours::BLOOD);
        }
        if hit.kills_captain {
            let flash = Color32::WHITE.gamma_multiply(0.3 * (1.0 - 3.0 * aftermath).max(0.0));
            painter.rect_filled(self.geometry.room, theme::RADIUS, flash);
            paint_ring(painter, centre, size * 5.0, aftermath, colours::GOLD);
            paint_ring(painter, centre, size * 3.0, aftermath, colours::GOLD);
        }
        if hit.is_lucky {
            for star in 0..5 {
                let place = centre + Vec2::angled(TAU * star as f32 / 5.0 + aftermath) * size * (0.3 + 0.8 * aftermath);
                paint::icon(painter, place, icons::STAR, size * 0.3, colours::GOLD.gamma_multiply(1.0 - aftermath));
            }
            let text = format!("{} −{}", icons::CLOVER, hit.damage);
            self.paint_number(painter, hit.at, &text, colours::GOLD, aftermath, 1.2);
        } else {
            let emphasis = if hit.kills { 1.15 } else { 1.0 };
            self.paint_number(painter, hit.at, &format!("−{}", hit.damage), colours::BLOOD, aftermath, emphasis);
        }
    }

    /// It pops up over the square, and settles in its upper corner, where it hides nobody's name.
    fn paint_number(&self, painter: &Painter, at: Pos2, text: &str, colour: Color32, aftermath: f32, emphasis: f32) {
        let pop = 1.0 + 0.4 * (PI * (2.0 * aftermath).min(1.0)).sin();
        let size = ((self.square_size() * 0.3).clamp(12.0, 20.0) * emphasis * pop).round();
        let galley = painter.layout_no_wrap(text.to_owned(), theme::bold(size), colour);
        let tag = vec2(galley.size().x + 7.0, size + 2.0);
        let cell = self.geometry.cell(at);
        let rearward = if cell.center().x < self.geometry.track_range().center() { -1.0 } else { 1.0 };
        let resting = cell.center_top() + vec2(rearward * (cell.width() - tag.x).max(0.0) / 2.0, tag.y / 2.0);
        let leap = vec2(0.0, cell.height() * 0.45 * (PI * aftermath.sqrt()).sin());
        let centre = self.chest(at).lerp(resting, aftermath) - leap;
        let centre = self.geometry.room.shrink2(tag / 2.0).clamp(centre);
        painter.rect_filled(Rect::from_center_size(centre, tag), 7, colours::OUTLINE.gamma_multiply(0.9));
        painter.galley(centre - galley.size() / 2.0, galley, colour);
    }
}

/// `way` is its direction, one square long.
fn paint_missile(painter: &Painter, missile: Missile, at: Pos2, way: Vec2) {
    match missile {
        Missile::Arrow => {
            let tail = at - way * 0.6;
            painter.line_segment([tail, at], Stroke::new(4.0, colours::OUTLINE));
            paint_arrow(painter, tail, at + way * 0.1, 0.0, Stroke::new(2.0, colours::LINEN));
        }
        Missile::Fireball => {
            for ember in (0..5).rev() {
                let fade = 1.0 - ember as f32 / 5.0;
                let centre = at - way * 0.16 * ember as f32;
                painter.circle_filled(centre, way.length() * 0.24 * fade, colours::FIRE.gamma_multiply(fade));
            }
            painter.circle_filled(at, way.length() * 0.14, colours::GOLD);
        }
        Missile::Gust => {
            for streak in [-1.0_f32, 0.0, 1.0] {
                let head = at + way.rot90() * 0.16 * streak - way * 0.15 * streak.abs();
                painter.line_segment([head - way * 0.55, head], Stroke::new(2.0, colours::WARD));
            }
        }
    }
}

/// It widens to `radius` and fades as `age` goes to 1.
fn paint_ring(painter: &Painter, centre: Pos2, radius: f32, age: f32, colour: Color32) {
    if age < 1.0 {
        let radius = radius * (0.2 + 0.8 * egui::emath::easing::cubic_out(age));
        painter.circle_stroke(centre, radius, Stroke::new(1.0 + 4.0 * (1.0 - age), colour.gamma_multiply(1.0 - age)));
    }
}

fn paint_sparks(painter: &Painter, centre: Pos2, reach: f32, aftermath: f32, colour: Color32) {
    let age = aftermath / 0.6;
    if age >= 1.0 {
        return;
    }
    for ray in 0..8 {
        let way = Vec2::angled(TAU * ray as f32 / 8.0 + 0.3) * reach * if ray % 2 == 0 { 1.0 } else { 0.65 };
        let root = centre + way * (0.1 + 0.8 * age);
        let breadth = way.rot90() * 0.1 * (1.0 - age);
        painter.add(Shape::convex_polygon(vec![root + breadth, centre + way, root - breadth], colour, Stroke::NONE));
    }
}

/// Stops `short` before `to`, clear of whoever stands there.
fn paint_arrow(painter: &Painter, from: Pos2, to: Pos2, short: f32, stroke: Stroke) {
    if from.distance(to) <= short {
        return;
    }
    let way = (to - from).normalized();
    let tip = to - way * short;
    let barb = way.rot90() * 4.5;
    if from.distance(tip) > 6.0 {
        painter.line_segment([from, tip - way * 6.0], stroke);
    }
    painter.add(Shape::convex_polygon(
        vec![tip, tip - way * 9.0 - barb, tip - way * 9.0 + barb],
        stroke.color,
        Stroke::NONE,
    ));
}
