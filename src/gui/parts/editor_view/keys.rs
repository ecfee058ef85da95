//! The keys that are not commands: arrows, Escape, and typing to insert.

use egui::{Context, Event, Key, Modifiers, Popup, vec2};

use super::{EditorView, squad};
use crate::editor::EditorPage;
use crate::gui::kit::command::Command;
use crate::gui::shell::settings::RoutineView;

/// Whether a field or a popup has the keyboard. Escape takes it from them before the frame begins.
pub(super) fn are_taken(ctx: &Context) -> bool {
    Popup::is_any_open(ctx) || ctx.memory(|memory| memory.focused().is_some())
}

impl EditorView {
    pub(super) fn read_keys(&mut self, ctx: &Context) {
        let has_dialog = self.prompt.is_some() || ctx.memory(|memory| memory.top_modal_layer().is_some());
        if has_dialog || are_taken(ctx) {
            return;
        }
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Text(text)
                    if text.starts_with(|c: char| c.is_alphabetic() || c == '@') && self.can(Command::Insert) =>
                {
                    // The prompt reads this frame's typing itself.
                    self.ask(ctx, Command::Insert);
                    return;
                }
                Event::Key { key: Key::Escape, .. } if self.keys_were_taken => {}
                Event::Key { key: Key::Escape, pressed: true, .. } => self.escape(),
                Event::Key { key, modifiers, pressed: true, .. } => self.arrow(key, modifiers),
                _ => {}
            }
        }
    }

    /// Backs out of one thing at a time.
    fn escape(&mut self) {
        if self.signals.drag.take().is_some() || self.board.cancel_drag() || self.signals.pointing.take().is_some() {
            return;
        }
        self.is_pane_wanted = false;
        self.editor.back_out();
    }

    fn arrow(&mut self, key: Key, modifiers: Modifiers) {
        let way = match key {
            Key::ArrowLeft => vec2(-1.0, 0.0),
            Key::ArrowRight => vec2(1.0, 0.0),
            Key::ArrowUp => vec2(0.0, -1.0),
            Key::ArrowDown => vec2(0.0, 1.0),
            _ => return,
        };
        match self.editor.focus.view {
            EditorPage::Routine if !modifiers.alt => match self.routine_view() {
                RoutineView::List => self.list.move_cursor(&mut self.editor, way, modifiers.shift),
                RoutineView::Queue => self.queue.move_cursor(&mut self.editor, way, modifiers.shift),
            },
            EditorPage::Squad if modifiers.alt => squad::nudge_unit(&mut self.editor, way, self.board.flank),
            EditorPage::Squad => self.editor.select_next_unit(way.x + way.y > 0.0),
            EditorPage::Routine | EditorPage::Circuit(_) => {}
        }
    }
}
