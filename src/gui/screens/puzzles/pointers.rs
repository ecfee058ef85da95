//! Notes that point at the real controls, for a player's first steps.

use egui::{Align2, Area, Frame, Id, LayerId, Order, Rect, RichText, Shape, Stroke, StrokeKind, Ui, vec2};

use super::play::Play;
use super::strip::ShownStrip;
use crate::gui::kit::theme;

impl Play {
    pub(super) fn point(&self, ui: &Ui, strip: &ShownStrip) {
        let is_covered = ui.memory(|memory| memory.top_modal_layer().is_some()) || ui.ctx().any_popup_open();
        let is_new_here = self.progress.solutions.is_empty();
        if is_new_here
            && !is_covered
            && !self.is_running()
            && let Some((target, text)) = self.pointer(strip)
        {
            note(ui, target, text);
        }
    }

    fn pointer(&self, strip: &ShownStrip) -> Option<(Rect, &'static str)> {
        let tiles = self.verdict()?.tiles;
        let landmarks = &self.editor_view.landmarks;
        let is_lost = matches!(self.result_of(self.scenario), Some(Err(_)));
        let kay = || landmarks.orders.iter().find(|(unit, _)| unit == "Kay").map(|&(_, button)| button);
        let first_tiles = landmarks.queue.with_max_y(landmarks.queue.top() + 40.0);
        Some(match self.lesson?.name {
            "first_order" if tiles == 0 => (kay()?, "Click Kay to give him an order."),
            "first_order" if is_lost => {
                (first_tiles, "Only Kay's rush will do, within two beats. Ctrl+Z takes an edit back.")
            }
            "after_you" if tiles < 2 => return None,
            "first_order" | "after_you" if !is_lost => (strip.test_button, "Now test it, and watch."),
            "after_you" if !self.has_clicked_a_scenario => {
                (strip.scenarios[0], "Click here to see where it went wrong.")
            }
            "after_you" => (first_tiles, "Drag a tile to move it. Delete removes the selected one."),
            "plan_b" if !self.has_clicked_a_scenario && self.scenario == 0 => {
                (strip.scenarios[1], "A second scenario! Click it to see what differs.")
            }
            _ => return None,
        })
    }
}

/// A ring round `target` and a note above it, or below where the window's top is near.
fn note(ui: &Ui, target: Rect, text: &str) {
    let theme = theme::of(ui);
    let ring = target.expand(3.0);
    let (pivot, tip, away) = if ring.top() < 260.0 {
        (Align2::CENTER_TOP, ring.center_bottom(), 1.0)
    } else {
        (Align2::CENTER_BOTTOM, ring.center_top(), -1.0)
    };
    let base = tip + vec2(0.0, 10.0 * away);
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Middle, Id::new("pointer's ring")));
    painter.rect_stroke(ring, theme::RADIUS + 2, Stroke::new(2.5, theme.gold), StrokeKind::Outside);
    let arrow = vec![tip + vec2(0.0, 3.0 * away), base + vec2(8.0, away), base + vec2(-8.0, away)];
    painter.add(Shape::convex_polygon(arrow, theme.gold, Stroke::NONE));
    let area = Area::new(Id::new(("pointer", text))).constrain_to(ui.ctx().content_rect().shrink(14.0));
    area.order(Order::Middle).interactable(false).pivot(pivot).fixed_pos(base).show(ui.ctx(), |ui| {
        Frame::new().fill(theme.gold).corner_radius(theme::RADIUS).inner_margin(10).show(ui, |ui| {
            ui.set_max_width(200.0);
            ui.label(RichText::new(text).font(theme::bold(theme::BODY)).color(theme.panel));
        });
    });
}
