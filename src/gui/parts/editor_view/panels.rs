//! The three layouts: for writing, for watching, and with the program alone.

use egui::{Align, Layout, Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use super::{EditorView, FocusedField, Pane, Tool, controls, inspector, problems, squad, why};
use crate::editor::EditorPage;
use crate::gui::kit::icons;
use crate::gui::kit::widgets::{Edge, centre_panel, column, icon_button, panel, segments};
use crate::gui::parts::tiles::Hovered;
use crate::gui::shell::Shell;
use crate::gui::shell::settings::{EditorLayout, RoutineView};

const TIMELINE_HEIGHT: f32 = 122.0;
/// Below this width the side panels are at their narrowest.
const NARROW_WINDOW: f32 = 1300.0;

/// A pane that a screen adds beside Why, Details and Log.
pub struct ExtraPane<'a> {
    pub title: &'a str,
    pub show: &'a mut dyn FnMut(&mut Ui, &mut Shell),
}

/// What every panel of one frame is given.
pub(super) struct PanelInputs<'a, 'pane> {
    pub shell: &'a mut Shell,
    pub extra: Option<ExtraPane<'pane>>,
    /// In the frame before.
    pub hovered: Option<Hovered>,
}

impl EditorView {
    pub(super) fn panels(&mut self, ui: &mut Ui, inputs: &mut PanelInputs) {
        let room = ui.available_size();
        let width = if room.x < NARROW_WINDOW { 188.0 } else { 212.0 };
        panel(ui, Edge::Left, "editor sidebar", width, 180.0..=300.0, |ui| self.sidebar(ui, inputs.shell));
        match (self.layout(), self.routine_view()) {
            // A squad is placed on the board.
            (EditorLayout::ProgramAlone, _) if self.editor.focus.view != EditorPage::Squad => self.alone(ui, inputs),
            (EditorLayout::Watching, RoutineView::List) => self.board_beside_list(ui, room, inputs),
            (EditorLayout::Watching, RoutineView::Queue) => self.board_over_queue(ui, room, inputs),
            _ => self.writing(ui, room, inputs),
        }
    }

    fn writing(&mut self, ui: &mut Ui, room: Vec2, inputs: &mut PanelInputs) {
        let width = (room.x * 0.355).round();
        column(ui, Edge::Right, "editor writing column", width, 340.0..=room.x * 0.5, |ui| {
            let lanes = 5.0 + f32::from(self.battle().rules().drift).min(1.5);
            let height = (ui.available_width() * 0.09 * lanes + 142.0).min(room.y * 0.56).round();
            panel(ui, Edge::Top, "editor writing board", height, 250.0..=room.y - 140.0, |ui| {
                let (board, foot) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - 44.0);
                within(ui, board, |ui| self.board(ui, inputs));
                within(ui, foot.translate(vec2(0.0, 6.0)), |ui| controls::compact(ui, self, inputs.shell));
            });
            centre_panel(ui, |ui| self.pane(ui, inputs));
        });
        centre_panel(ui, |ui| self.page(ui, inputs.shell));
    }

    fn board_beside_list(&mut self, ui: &mut Ui, room: Vec2, inputs: &mut PanelInputs) {
        let width = (room.x * 0.36).max(410.0).round();
        column(ui, Edge::Left, "editor watching column", width, 340.0..=room.x * 0.5, |ui| {
            let height = (room.y * 0.36).round();
            panel(ui, Edge::Bottom, "editor watching pane", height, 120.0..=room.y - 200.0, |ui| self.pane(ui, inputs));
            centre_panel(ui, |ui| self.page(ui, inputs.shell));
        });
        self.timeline_panel(ui, inputs.shell);
        centre_panel(ui, |ui| self.board(ui, inputs));
    }

    fn board_over_queue(&mut self, ui: &mut Ui, room: Vec2, inputs: &mut PanelInputs) {
        self.pane_panel(ui, room, inputs);
        self.timeline_panel(ui, inputs.shell);
        let height = ui.available_height();
        panel(ui, Edge::Top, "editor watching board", height * 0.55, 230.0..=height - 170.0, |ui| {
            self.board(ui, inputs)
        });
        centre_panel(ui, |ui| self.page(ui, inputs.shell));
    }

    /// The pane is folded away until the player asks for something in it.
    fn alone(&mut self, ui: &mut Ui, inputs: &mut PanelInputs) {
        if self.is_pane_wanted {
            self.pane_panel(ui, ui.max_rect().size(), inputs);
        }
        centre_panel(ui, |ui| self.page(ui, inputs.shell));
    }

    fn pane_panel(&mut self, ui: &mut Ui, room: Vec2, inputs: &mut PanelInputs) {
        let width = (room.x * 0.228).max(284.0);
        panel(ui, Edge::Right, "editor pane", width, 270.0..=room.x * 0.35, |ui| self.pane(ui, inputs));
    }

    fn timeline_panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let height = TIMELINE_HEIGHT;
        panel(ui, Edge::Bottom, "editor timeline", height, height..=height, |ui| {
            controls::with_timeline(ui, self, shell)
        });
    }

    fn board(&mut self, ui: &mut Ui, inputs: &mut PanelInputs) {
        self.landmarks.board = ui.max_rect();
        self.board.show(ui, &mut self.editor, &mut self.playback, inputs.hovered.as_ref(), inputs.shell);
    }

    fn page(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.landmarks.queue = ui.max_rect();
        match self.editor.focus.view {
            EditorPage::Routine => self.routine(ui, shell),
            EditorPage::Circuit(tile) => self.circuit.show(ui, &mut self.editor, &self.playback, tile),
            EditorPage::Squad => squad::show(ui, &mut self.editor, &mut self.board.flank),
        }
    }

    fn pane(&mut self, ui: &mut Ui, inputs: &mut PanelInputs) {
        self.landmarks.why = ui.max_rect();
        let mut tabs = vec![(Pane::Why, "Why"), (Pane::Details, "Details")];
        if self.toolbox.has(Tool::Debugger) || self.pane == Pane::Log {
            tabs.push((Pane::Log, "Log"));
        }
        match &inputs.extra {
            Some(extra) => tabs.insert(0, (Pane::Extra, extra.title)),
            None if self.pane == Pane::Extra => self.pane = Pane::Why,
            None => {}
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            if let Some(pane) = segments(ui, self.pane, &tabs) {
                self.pane = pane;
                self.rests_on_extra_pane = pane == Pane::Extra;
            }
            if self.layout() == EditorLayout::ProgramAlone {
                let close = |ui: &mut Ui| icon_button(ui, icons::X, "Fold the pane away").clicked();
                self.is_pane_wanted &= !ui.with_layout(Layout::right_to_left(Align::Center), close).inner;
            }
        });
        problems::show(ui, &mut self.editor, &self.playback);
        let field = self.field.take();
        let scroll = ScrollArea::vertical().id_salt(self.pane as u8).min_scrolled_height(0.0).auto_shrink(false);
        match (self.pane, &mut inputs.extra) {
            (Pane::Extra, Some(extra)) => {
                let room = ui.available_rect_before_wrap();
                within(ui, room, |ui| {
                    ui.shrink_clip_rect(room.expand2(vec2(12.0, 0.0)));
                    (extra.show)(ui, inputs.shell);
                });
            }
            (Pane::Log, _) => self.log.show(ui, &mut self.playback, field == Some(FocusedField::Search)),
            (Pane::Details, _) => {
                scroll.show(ui, |ui| inspector::show(ui, self, field, inputs.shell));
            }
            _ => {
                scroll.show(ui, |ui| {
                    why::show(ui, &mut self.editor, &mut self.playback, self.toolbox.has(Tool::Debugger))
                });
            }
        }
    }
}

fn within(ui: &mut Ui, room: Rect, content: impl FnOnce(&mut Ui)) {
    content(&mut ui.new_child(UiBuilder::new().max_rect(room)));
}
