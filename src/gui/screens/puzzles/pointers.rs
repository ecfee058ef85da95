//! Notes that point at the real controls, for a player's first steps.

use egui::{Align2, Area, Frame, Id, LayerId, Order, Rect, RichText, Shape, Stroke, StrokeKind, Ui, vec2};

use super::play::Play;
use crate::formats::puzzle::built_in;
use crate::gui::kit::theme;

impl Play {
    pub(super) fn point(&self, ui: &Ui, scenarios: &[Rect]) {
        let is_covered =
            self.shows_result || ui.memory(|memory| memory.top_modal_layer().is_some()) || ui.ctx().any_popup_open();
        if !is_covered && let Some((target, text)) = self.pointer(scenarios) {
            note(ui, target, text);
        }
    }

    fn pointer(&self, scenarios: &[Rect]) -> Option<(Rect, &'static str)> {
        if self.is_celebrated() || self.editor_view.playback.clock.playing {
            return None;
        }
        let verdict = self.verdict()?;
        let landmarks = &self.editor_view.landmarks;
        let is_solved = self.score().is_some();
        let kay = || landmarks.orders.iter().find(|(unit, _)| unit == "Kay").map(|&(_, button)| button);
        Some(match built_in()[self.place?].0.as_str() {
            "first_order" | "after_you" if is_solved => (landmarks.play, "Now press play, and watch."),
            _ if is_solved => return None,
            "first_order" if verdict.tiles == 0 => (kay()?, "Click Kay to put his order in the queue."),
            "first_order" => (landmarks.queue, "Only Kay's rush will do, within two beats. Ctrl+Z takes an edit back."),
            "after_you" if verdict.tiles < 2 => return None,
            "after_you" if !self.has_clicked_a_scenario => (scenarios[0], "Click here to see where it went wrong."),
            "after_you" => (landmarks.queue, "Drag a tile to move it. Delete removes the selected one."),
            "plan_b" if !self.has_clicked_a_scenario => {
                (scenarios[1], "A second scenario! Click it to see what differs.")
            }
            _ => return None,
        })
    }
}

/// A ring round `target` and a note above it, or below where the window's top is near.
fn note(ui: &Ui, target: Rect, text: &str) {
    let theme = theme::of(ui);
    let ring = target.expand(3.0);
    let (pivot, tip, away) = if ring.top() < 200.0 {
        (Align2::CENTER_TOP, ring.center_bottom(), 1.0)
    } else {
        (Align2::CENTER_BOTTOM, ring.center_top(), -1.0)
    };
    let base = tip + vec2(0.0, 10.0 * away);
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Middle, Id::new("pointer's ring")));
    painter.rect_stroke(ring, theme::RADIUS + 2, Stroke::new(2.5, theme.gold), StrokeKind::Outside);
    let arrow = vec![tip + vec2(0.0, 3.0 * away), base + vec2(8.0, away), base + vec2(-8.0, away)];
    painter.add(Shape::convex_polygon(arrow, theme.gold, Stroke::NONE));
    Area::new(Id::new(("pointer", text))).order(Order::Middle).interactable(false).pivot(pivot).fixed_pos(base).show(
        ui.ctx(),
        |ui| {
            Frame::new().fill(theme.gold).corner_radius(theme::RADIUS).inner_margin(10).show(ui, |ui| {
                ui.set_max_width(200.0);
                ui.label(RichText::new(text).font(theme::bold(theme::BODY)).color(theme.panel));
            });
        },
    );
}
