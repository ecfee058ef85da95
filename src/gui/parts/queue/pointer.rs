//! What the pointer can do on the canvas: tiles, the gaps that show a plus, and arms' labels.

use egui::emath::TSTransform;
use egui::{PointerButton, Rect, Response, Sense, Stroke, Ui, Vec2, vec2};

use super::layout::{CaretStop, Folds, QueueLayout, TileCard};
use crate::editor::Editor;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{describe, paint};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::tiles::{Drag, Hovered, Signals, Statistics, explain};
use crate::gui::shell::{Request, Shell, command_menu};
use crate::program::TileId;
use crate::program::edit::TileList;

/// However far the view is zoomed out, nothing is harder to hit than this.
const LEAST_TARGET: Vec2 = Vec2::splat(20.0);

pub(super) struct QueueInput<'a> {
    pub ui: &'a Ui,
    pub layout: &'a QueueLayout,
    pub to_screen: TSTransform,
    pub editor: &'a mut Editor,
    pub signals: &'a mut Signals,
    pub shell: &'a mut Shell,
}

impl QueueInput<'_> {
    fn target(&self, rect: Rect, id: impl std::hash::Hash + std::fmt::Debug, sense: Sense) -> Option<Response> {
        let rect = self.to_screen * rect;
        let rect = Rect::from_center_size(rect.center(), rect.size().max(LEAST_TARGET));
        self.ui.is_rect_visible(rect).then(|| self.ui.interact(rect, self.ui.id().with(id), sense))
    }

    /// Gives the tile that the pointer is on.
    pub fn cards(&mut self, statistics: Option<&Statistics>) -> Option<TileId> {
        let mut hovered = None;
        for (index, card) in self.layout.cards.iter().enumerate() {
            let Some(response) =
                self.target(card.rect, (card.id, card.is_peeked.then_some(index)), Sense::CLICK | Sense::DRAG)
            else {
                continue;
            };
            describe(&response, format!("Tile {} {}", card.caption.title, card.caption.detail).trim_end());
            if response.hovered() && self.signals.drag.is_none() {
                (hovered, self.signals.hovered) = (Some(card.id), Some(Hovered::Tile(card.id)));
                response.clone().on_hover_ui(|ui| explain::tooltip(ui, self.editor, card.id, statistics));
            }
            self.card(card, &response);
        }
        hovered
    }

    fn card(&mut self, card: &TileCard, response: &Response) {
        let is_selected = self.editor.focus.tiles.contains(&card.id);
        if let Some((branch, sensor)) = self.signals.pointing.take_if(|_| response.clicked()) {
            return self.editor.point_at(branch, sensor, card.id);
        }
        if card.is_peeked {
            let routine = self
                .editor
                .program()
                .find(card.id)
                .map(|(routine, _)| routine.id)
                .filter(|_| response.double_clicked());
            return routine.into_iter().for_each(|routine| {
                self.editor.go_to(self.editor.side(), crate::program::check::Spot::Tile(routine, card.id))
            });
        }
        if response.clicked() {
            let tiles = self.selection_with(card.id, is_selected);
            self.editor.select(tiles);
        } else if (response.secondary_clicked() || response.drag_started_by(PointerButton::Primary)) && !is_selected {
            self.editor.select(vec![card.id]);
        }
        if response.double_clicked() && is_selected {
            self.shell.request(Request::Run(if card.is_if { Command::Circuit } else { Command::GoToDefinition }));
        }
        if response.drag_started_by(PointerButton::Primary) && self.editor.is_editable() {
            self.signals.drag = Some(Drag::Tiles(self.editor.focus.tiles.clone()));
        }
        response.context_menu(|ui| command_menu(ui, self.shell, &self.menu_for(card)));
    }

    fn selection_with(&self, tile: TileId, is_selected: bool) -> Vec<TileId> {
        let (modifiers, selected) = (self.ui.input(|input| input.modifiers), &self.editor.focus.tiles);
        let place = |id: TileId| self.layout.stops.iter().position(|(stop, _)| *stop == CaretStop::Tile(id));
        match selected.first().and_then(|&first| Some((first, place(first)?, place(tile)?))) {
            Some((first, from, to)) if modifiers.shift => {
                let between = self.layout.stops[from.min(to)..=from.max(to)]
                    .iter()
                    .filter_map(|(stop, _)| if let CaretStop::Tile(id) = stop { Some(*id) } else { None });
                std::iter::once(first).chain(between.filter(|&id| id != first)).collect()
            }
            _ if modifiers.command => {
                selected.iter().copied().filter(|&id| id != tile).chain((!is_selected).then_some(tile)).collect()
            }
            _ => vec![tile],
        }
    }

    fn menu_for(&self, card: &TileCard) -> Vec<Command> {
        let is_call = self.editor.program().tile(card.id).is_some_and(|tile| tile.callee().is_some());
        let groups: [(bool, &[Command]); 5] = [
            (true, &[Command::WhyNot, Command::RunToTile, Command::Breakpoint]),
            (card.is_if, &[Command::Circuit, Command::Fold]),
            (is_call, &[Command::GoToDefinition, Command::Fold, Command::Inline]),
            (true, &[Command::Copy]),
            (
                self.editor.is_editable(),
                &[
                    Command::Cut,
                    Command::Duplicate,
                    Command::ChangeTile,
                    Command::WrapInIf,
                    Command::Extract,
                    Command::Disable,
                    Command::Note,
                    Command::Delete,
                ],
            ),
        ];
        groups.into_iter().filter(|(applies, _)| *applies).flat_map(|(_, commands)| commands).copied().collect()
    }

    pub fn labels(&self, folds: &mut Folds) {
        for (index, label) in self.layout.labels.iter().enumerate() {
            let (card, word) =
                (&self.layout.cards[label.card], Rect::from_min_size(label.at - vec2(0.0, 16.0), vec2(30.0, 16.0)));
            let Some(response) =
                self.target(label.folded.map_or(word, |(rect, _)| rect.union(word)), ("arm", index), Sense::CLICK)
            else {
                continue;
            };
            let verb = if label.folded.is_some() { "Unfold" } else { "Fold" };
            describe(&response, &format!("{verb} the {} arm of If {}", label.arm, card.caption.detail));
            if response.on_hover_text(format!("{verb} this arm")).clicked() && !folds.arms.remove(&(card.id, label.arm))
            {
                folds.arms.insert((card.id, label.arm));
            }
        }
    }

    /// Also draws them, with the caret.
    pub fn slots(&mut self) {
        let (theme, caret) =
            (theme::of(self.ui), self.editor.insertion_point().filter(|_| self.signals.drag.is_none()));
        for slot in self.layout.slots.iter().filter(|_| self.editor.is_editable()).collect::<Vec<_>>() {
            let (at, is_caret, zoom) = (self.to_screen * slot.at, caret == Some(slot.gap), self.to_screen.scaling);
            if !slot.is_button {
                if is_caret {
                    self.ui.painter().vline(
                        at.x,
                        at.y - 16.0 * zoom..=at.y + 16.0 * zoom,
                        Stroke::new(2.5, theme.blue),
                    );
                }
                continue;
            }
            let Some(response) =
                self.target(Rect::from_center_size(slot.at, Vec2::splat(28.0)), slot.gap, Sense::CLICK)
            else {
                continue;
            };
            paint::badge(
                self.ui.painter(),
                at,
                icons::PLUS_CIRCLE,
                (22.0 * zoom).max(12.0),
                if is_caret || response.hovered() { theme.blue } else { theme.muted },
                theme.sunken,
            );
            match (slot.gap.list, slot.inside) {
                (TileList::Arm(_, arm), Some((card, _))) => describe(
                    &response,
                    &format!("Add to the {arm} arm of If {}", self.layout.cards[card].caption.detail),
                ),
                _ => describe(&response, "Add at the end"),
            }
            if response
                .on_hover_text(if is_caret {
                    "New tiles go here. Click to choose one from a list."
                } else {
                    "Click to make new tiles go here."
                })
                .clicked()
            {
                self.editor.select(Vec::new());
                self.editor.focus.caret = Some(slot.gap);
                if is_caret {
                    self.shell.request(Request::Run(Command::Insert));
                }
            }
        }
    }
}
