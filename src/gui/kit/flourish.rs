//! Confetti and a tune, for a win.

use egui::{Color32, Context, Id, LayerId, Order, Painter, Rect, Stroke, Vec2, vec2};

use super::sound::{self, Sound};
use super::theme;
use crate::chance::Dice;

const SECONDS: f64 = 2.2;
/// There is one scrap for this many square points.
const AREA_FOR_A_SCRAP: f32 = 4000.0;
const MOST_SCRAPS: usize = 300;

/// When the confetti was thrown.
#[derive(Clone, Copy)]
struct ThrownAt(f64);

/// Plays `tune`, and throws confetti over the whole window.
pub fn celebrate(ctx: &Context, tune: Sound) {
    sound::play(ctx, tune);
    let now = ctx.input(|input| input.time);
    ctx.data_mut(|data| data.insert_temp(Id::NULL, ThrownAt(now)));
    ctx.request_repaint();
}

/// Draws the confetti that is in the air. The app calls it in every frame.
pub fn show(ctx: &Context, less_motion: bool) {
    let Some(ThrownAt(start)) = ctx.data(|data| data.get_temp(Id::NULL)) else { return };
    let age = (ctx.input(|input| input.time) - start) / SECONDS;
    if less_motion || age >= 1.0 {
        ctx.data_mut(|data| data.remove::<ThrownAt>(Id::NULL));
        return;
    }
    let theme = theme::of_context(ctx);
    let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, Id::new("confetti")));
    let inks = [theme.gold, theme.blue, theme.good, theme.orange, theme.purple];
    paint_confetti(&painter, ctx.content_rect(), &inks, age as f32);
    ctx.request_repaint();
}

/// It bursts from the middle of `room`, and falls and fades as `age` goes to 1.
pub fn paint_confetti(painter: &Painter, room: Rect, inks: &[Color32], age: f32) {
    let mut dice = Dice::new(1);
    let mut share = || dice.below(1000) as f32 / 1000.0;
    let scraps = ((room.area() / AREA_FOR_A_SCRAP) as usize).clamp(48, MOST_SCRAPS);
    let spread = egui::emath::easing::cubic_out(age);
    for scrap in 0..scraps {
        let thrown = Vec2::angled(std::f32::consts::TAU * share()) * 0.55 * share().sqrt() - vec2(0.0, 0.15);
        let fallen = vec2(0.0, (0.35 + 0.4 * share()) * age * age);
        let centre = room.center() + (thrown * spread + fallen) * room.size();
        let half = Vec2::angled(scrap as f32 + 12.0 * age) * 5.0;
        let breadth = 1.5 + 4.0 * (scrap as f32 + 18.0 * age).sin().abs();
        let ink = inks[scrap % inks.len()].gamma_multiply(1.0 - age.powi(4));
        painter.line_segment([centre - half, centre + half], Stroke::new(breadth, ink));
    }
}
