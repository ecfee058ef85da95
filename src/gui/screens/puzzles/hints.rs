//! Hints, one at a time, in the corner where they cover least.

use egui::{Align2, Area, Frame, Id, Order, RichText, Stroke, Ui};

use super::play::Play;
use crate::gui::kit::{icons, theme, widgets};

impl Play {
    /// Opens at the last one that the player has seen.
    pub(super) fn toggle_hints(&mut self) {
        if self.hint.take().is_none() {
            self.show_hint(self.progress.hints.saturating_sub(1));
        }
    }

    pub(super) fn next_hint(&mut self) {
        match self.hint {
            Some(index) => self.show_hint(index + 1),
            None => self.toggle_hints(),
        }
    }

    fn show_hint(&mut self, index: usize) {
        let index = index.min(self.puzzle.hints.len().saturating_sub(1));
        self.hint = Some(index);
        if index >= self.progress.hints {
            self.progress.hints = index + 1;
            self.has_new_progress = true;
        }
    }

    pub(super) fn hint_card(&mut self, ui: &Ui) {
        let Some(index) = self.hint else { return };
        let theme = theme::of(ui);
        let room = self.editor_view.landmarks.why;
        let count = self.puzzle.hints.len();
        let area =
            Area::new(Id::new("hint")).order(Order::Middle).pivot(Align2::LEFT_BOTTOM).fixed_pos(room.left_bottom());
        let frame = Frame::new().fill(theme.tint(theme.gold, 0.14)).stroke(Stroke::new(1.0, theme.gold));
        area.show(ui.ctx(), |ui| {
            frame.corner_radius(theme::RADIUS).inner_margin(10).show(ui, |ui| {
                ui.set_width(room.width() - 22.0);
                let close = |ui: &mut Ui| widgets::icon_button(ui, icons::X, "Hide the hint").clicked();
                if widgets::heading_with(ui, &format!("Hint {} of {count}", index + 1), close) {
                    self.hint = None;
                }
                let text = RichText::new(&self.puzzle.hints[index]).color(theme.text);
                widgets::scroll_beyond(240.0).show(ui, |ui| ui.label(text));
                ui.add_space(2.0);
                ui.horizontal(|ui| {
                    // The last hint of a built-in puzzle spells the solution out.
                    let onward =
                        if index + 2 == count && self.lesson.is_some() { "Show the answer" } else { "Next hint" };
                    if index + 1 < count && ui.button(onward).clicked() {
                        self.show_hint(index + 1);
                    }
                    if index > 0 && ui.button("Previous hint").clicked() {
                        self.show_hint(index - 1);
                    }
                });
            });
        });
    }
}
