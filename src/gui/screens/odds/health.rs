//! The charts beside the causes of losses: health round by round, and damage at each drift.

use egui::{Align2, Color32, Pos2, Rect, RichText, Sense, Ui, pos2, vec2};
use egui_plot::{GridMark, Line, LineStyle, PlotBounds, PlotPoint};

use super::charts::still_plot;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{describe, heading_with, muted, well};
use crate::odds::{DamageTrade, HealthCurves};
use crate::words::{counted, grouped, percent};

const PLOT_HEIGHT: f32 = 104.0;

/// Laid out from the right.
fn legend(ui: &mut Ui, own: &str, enemy: &str) {
    let theme = theme::of(ui);
    ui.label(RichText::new(enemy).small().color(theme.orange));
    ui.label(RichText::new(own).small().color(theme.blue));
}

/// The share of its health that each side has left, over the first `rounds`.
pub(super) fn health_plot(ui: &mut Ui, name: &str, curves: &HealthCurves, rounds: usize) {
    let theme = theme::of(ui);
    well(ui).show(ui, |ui| {
        heading_with(ui, name, |ui| legend(ui, "— You", "- - Enemy"));
        if curves.battles == 0 {
            muted(ui, "There are none.");
            return;
        }
        let player = &curves.player()[..=rounds];
        let enemy = &curves.enemy()[..=rounds];
        let halves = |_| [0.0, 0.5, 1.0].map(|value| GridMark { value, step_size: 1.0 }).into();
        let plot = still_plot(name, PLOT_HEIGHT).grid_color(theme.hovered).y_grid_spacer(halves).show(ui, |plot| {
            // The room at the right is for the last figures.
            plot.set_plot_bounds(PlotBounds::from_min_max([-0.1, -0.08], [rounds as f64 * 1.14, 1.06]));
            plot.line(curve("Enemy", enemy, theme.orange).style(LineStyle::dashed_dense()));
            plot.line(curve("You", player, theme.blue));
        });
        let at = |round: usize, share: f64| plot.transform.position_from_point(&PlotPoint::new(round as f64, share));
        last_figures(ui, at(rounds, player[rounds]), at(rounds, enemy[rounds]), [player[rounds], enemy[rounds]]);

        let (ruler, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
        for round in (1..=rounds).step_by(rounds.div_ceil(10)) {
            let place = pos2(at(round, 0.0).x, ruler.center().y);
            ui.painter().text(place, Align2::CENTER_CENTER, round, theme::font(11.0), theme.muted);
        }
        ui.painter().text(ruler.right_center(), Align2::RIGHT_CENTER, "round", theme::font(11.0), theme.muted);

        let reading = |round: usize| {
            format!("After round {round}: you {}, the enemy {}", percent(player[round]), percent(enemy[round]))
        };
        describe(&plot.response, &format!("{name}. {}", reading(rounds)));
        if let Some(pointer) = plot.response.hover_pos() {
            let round = (plot.transform.value_from_position(pointer).x.round() as usize).clamp(1, rounds);
            ui.painter().circle_filled(at(round, player[round]), 3.5, theme.blue);
            ui.painter().circle_filled(at(round, enemy[round]), 3.5, theme.orange);
            let battles = counted(grouped(curves.battles), "battle");
            plot.response.on_hover_text_at_pointer(format!("{}, on average over {battles}.", reading(round)));
        }
    });
}

fn curve(name: &str, shares: &[f64], colour: Color32) -> Line<'static> {
    let points: Vec<[f64; 2]> = shares.iter().enumerate().map(|(round, &share)| [round as f64, share]).collect();
    Line::new(name, points).color(colour).width(2.0).fill(0.0).fill_alpha(0.07).allow_hover(false)
}

/// Beside the ends of the two lines, pushed apart where they would overlap.
fn last_figures(ui: &Ui, own_end: Pos2, enemy_end: Pos2, [own, enemy]: [f64; 2]) {
    let theme = theme::of(ui);
    let overlap = (13.0 - (own_end.y - enemy_end.y).abs()).max(0.0) / 2.0;
    let push = if own >= enemy { -overlap } else { overlap };
    let font = theme::bold(11.5);
    ui.painter().text(own_end + vec2(6.0, push), Align2::LEFT_CENTER, percent(own), font.clone(), theme.blue);
    ui.painter().text(enemy_end + vec2(6.0, -push), Align2::LEFT_CENTER, percent(enemy), font, theme.orange);
}

/// For each drift, the damage dealt and taken in a round.
pub(super) fn drift_chart(ui: &mut Ui, drifts: &[(i8, DamageTrade)]) {
    let theme = theme::of(ui);
    well(ui).show(ui, |ui| {
        heading_with(ui, "Damage in a round, by drift", |ui| legend(ui, "Dealt", "Taken"));
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), Sense::hover());
        let most = drifts.iter().map(|(_, trade)| trade.dealt().max(trade.taken())).fold(1.0, f64::max);
        let pitch = room.width() / drifts.len() as f32;
        let floor = room.bottom() - 16.0;
        for (index, (drift, trade)) in drifts.iter().enumerate() {
            let middle = room.left() + pitch * (index as f32 + 0.5);
            for (damage, colour, offset) in [(trade.dealt(), theme.blue, -11.0), (trade.taken(), theme.orange, 11.0)] {
                let top = pos2(middle + offset, floor - 52.0 * (damage / most) as f32);
                let bar = Rect::from_x_y_ranges(top.x - 9.0..=top.x + 9.0, top.y..=floor);
                ui.painter().rect_filled(bar, 2, colour);
                ui.painter().text(top, Align2::CENTER_BOTTOM, format!("{damage:.0}"), theme::bold(11.0), theme.text);
            }
            let name = match drift.signum() {
                0 => "none".to_owned(),
                1 => format!("{drift} right"),
                _ => format!("{} left", -drift),
            };
            ui.painter().text(
                pos2(middle, room.bottom()),
                Align2::CENTER_BOTTOM,
                &name,
                theme::font(11.0),
                theme.muted,
            );
            let strip = Rect::from_x_y_ranges(middle - pitch / 2.0..=middle + pitch / 2.0, room.y_range());
            let reading = format!("Drift {name}: you deal {:.1} and take {:.1}", trade.dealt(), trade.taken());
            let response = ui.interact(strip, ui.id().with(("drift", index)), Sense::hover());
            describe(&response, &reading);
            response.on_hover_text(reading);
        }
    });
}
