//! Notes that point at the real controls, for a player's first steps.

use egui::{Align2, Area, Frame, Id, LayerId, Order, Rect, RichText, Shape, Stroke, StrokeKind, Ui, vec2};

use super::play::Play;
use super::strip::Landmarks;
use crate::gui::theme;
use crate::storage::formats::puzzle::built_in;

/// The unit that solves the first puzzle.
const HERO: &str = "Kay";

impl Play {
    pub(super) fn point(&self, ui: &Ui, landmarks: &Landmarks) {
        let is_covered =
            self.shows_result || ui.memory(|memory| memory.top_modal_layer().is_some()) || ui.ctx().any_popup_open();
        if let Some((target, text)) = self.pointer(landmarks).filter(|_| !is_covered) {
            note(ui, target, &text);
        }
    }

    fn pointer(&self, landmarks: &Landmarks) -> Option<(Rect, String)> {
        let verdict = self.verdict().filter(|_| !self.is_celebrated() && !self.editor.playback.clock.playing)?;
        if self.place? == 0 {
            let editor = &self.editor.landmarks;
            return Some(match verdict.tiles {
                _ if self.score().is_some() => (editor.play, "Now press play, and watch.".to_owned()),
                0 => (
                    editor.orders.iter().find(|(unit, _)| unit == HERO)?.1,
                    format!("Click {HERO} to put his order in the queue."),
                ),
                _ => {
                    (editor.queue, format!("Only {HERO}'s rush will do, within two beats. Ctrl+Z takes an edit back."))
                }
            });
        }
        let first_with_several = built_in().iter().position(|(_, puzzle)| puzzle.scenarios.len() > 1);
        let second =
            *landmarks.scenarios.get(1).filter(|_| self.place == first_with_several && !self.has_switched_scenario)?;
        Some((second, "A second scenario! Click it to see what differs.".to_owned()))
    }
}

/// A ring round `target` and a note above it, or below where the window's top is near.
fn note(ui: &Ui, target: Rect, text: &str) {
    let (theme, ring) = (theme::of(ui), target.expand(3.0));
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
