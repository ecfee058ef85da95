//! What the pointer can do on the canvas: tiles, the gaps that show a plus, and arms' labels.

use egui::emath::TSTransform;
use egui::{Id, Rect, Response, Sense, Stroke, Ui, Vec2, vec2};

use super::layout::{GapSlot, QueueLayout};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{describe, paint};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::tiles::{RoutineFrame, explain};
use crate::gui::shell::Request;
use crate::program::TileId;
use crate::program::edit::TilePlace;

/// However far the view is zoomed out, nothing is harder to hit than this.
const LEAST_TARGET: Vec2 = Vec2::splat(20.0);

pub(super) struct QueueInput<'a, 'frame> {
    pub ui: &'a Ui,
    pub layout: &'a QueueLayout,
    pub to_screen: TSTransform,
    pub frame: &'a mut RoutineFrame<'frame>,
}

impl QueueInput<'_, '_> {
    fn target(&self, rect: Rect, id: impl FnOnce(Id) -> Id, sense: Sense) -> Option<Response> {
        let rect = self.to_screen * rect;
        let rect = Rect::from_center_size(rect.center(), rect.size().max(LEAST_TARGET));
        self.ui.is_rect_visible(rect).then(|| self.ui.interact(rect, id(self.ui.id()), sense))
    }

    /// Gives the tile that the pointer is on.
    pub fn cards(&mut self) -> Option<TileId> {
        let layout = self.layout;
        let mut hovered = None;
        for card in &layout.cards {
            let Some(response) = self.target(card.rect, |id| id.with((card.id, card.call)), Sense::CLICK | Sense::DRAG)
            else {
                continue;
            };
            describe(&response, format!("Tile {} {}", card.caption.title, card.caption.detail).trim_end());
            if response.hovered() && self.frame.signals.drag.is_none() {
                hovered = Some(card.id);
                let frame = &*self.frame;
                response
                    .clone()
                    .on_hover_ui(|ui| explain::tooltip(ui, frame.editor, frame.marks, card.within(), card.id));
            }
            if card.call.is_some() {
                self.frame.touch_unfolded(&response, card.within(), card.id);
                continue;
            }
            let was_selected = self.frame.editor.focus.tiles.contains(&card.id);
            self.frame.touch(&response, card.id, || layout.stops.iter().filter_map(|(stop, _)| stop.tile()).collect());
            if response.double_clicked() && was_selected {
                self.frame.shell.request(Request::Run(if card.is_if {
                    Command::Circuit
                } else {
                    Command::GoToDefinition
                }));
            }
        }
        hovered
    }

    pub fn labels(&mut self) {
        for (index, label) in self.layout.labels.iter().enumerate() {
            let card = &self.layout.cards[label.card];
            let word = Rect::from_min_size(label.at - vec2(0.0, 16.0), vec2(30.0, 16.0));
            let rect = label.folded.map_or(word, |(rect, _)| rect.union(word));
            let Some(response) = self.target(rect, |id| id.with(("arm", index)), Sense::CLICK) else { continue };
            let verb = if label.folded.is_some() { "Unfold" } else { "Fold" };
            describe(&response, &format!("{verb} the {} arm of If {}", label.arm, card.caption.detail));
            if response.on_hover_text(format!("{verb} this arm")).clicked() {
                self.frame.signals.folds.toggle_arm(card.id, label.arm);
            }
        }
    }

    /// Also draws them, with the caret.
    pub fn slots(&mut self) {
        if !self.frame.editor.is_editable() {
            return;
        }
        let caret = if self.frame.signals.drag.is_none() { self.frame.editor.insertion_place() } else { None };
        for slot in &self.layout.slots {
            let is_caret = caret == Some(slot.place);
            if slot.is_button {
                self.plus(slot, is_caret);
            } else if is_caret {
                let half = if matches!(slot.place, TilePlace::Gap(_)) { vec2(0.0, 16.0) } else { vec2(16.0, 0.0) };
                let ends = [slot.at - half, slot.at + half].map(|end| self.to_screen * end);
                self.ui.painter().line_segment(ends, Stroke::new(2.5, theme::of(self.ui).blue));
            }
        }
    }

    fn plus(&mut self, slot: &GapSlot, is_caret: bool) {
        let theme = theme::of(self.ui);
        let rect = Rect::from_center_size(slot.at, Vec2::splat(28.0));
        let Some(response) = self.target(rect, |id| id.with(slot.place), Sense::CLICK) else { return };
        let colour = if is_caret || response.hovered() { theme.blue } else { theme.muted };
        let size = 22.0 * self.to_screen.scaling;
        paint::badge(self.ui.painter(), self.to_screen * slot.at, icons::PLUS_CIRCLE, size, colour, theme.sunken);
        match self.layout.arms_around(slot.inside).next() {
            Some((rule, arm)) => describe(&response, &format!("Add to the {arm} arm of If {}", rule.caption.detail)),
            None => describe(&response, "Add at the end"),
        }
        let tip =
            if is_caret { "Click to choose from a list, or just type." } else { "Click to make new tiles go here." };
        if response.on_hover_text(tip).clicked() {
            self.frame.editor.put_caret(slot.place);
            if is_caret {
                self.frame.shell.request(Request::Run(Command::Insert));
            }
        }
    }
}
