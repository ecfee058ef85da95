//! The keys that are not commands: arrows, Escape, and typing to insert.

use egui::{Context, Event, Key, Modifiers, Popup, vec2};

use super::editor::Editor;
use super::work::View;
use super::{prompts, squad};
use crate::gui::command::Command;

/// Whether a field, a popup or a dialog has the keyboard.
pub(super) fn are_taken(ctx: &Context) -> bool {
    Popup::is_any_open(ctx) || ctx.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some())
}

impl Editor {
    pub(super) fn read_keys(&mut self, ctx: &Context) {
        if self.keys_were_taken || are_taken(ctx) || self.signals.prompt.is_some() {
            return;
        }
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Text(text)
                    if text.starts_with(|c: char| c.is_alphabetic() || c == '@') && self.can(Command::Insert) =>
                {
                    // The prompt reads this frame's typing itself.
                    self.signals.prompt = Some(prompts::insert(ctx, &self.work));
                    return;
                }
                Event::Key { key: Key::Escape, pressed: true, .. } => self.escape(),
                Event::Key { key, modifiers, pressed: true, .. } => self.arrow(key, modifiers),
                _ => {}
            }
        }
    }

    /// Backs out of one thing at a time.
    fn escape(&mut self) {
        if self.signals.drag.take().is_some() || self.stage.cancel_drag() || self.signals.pointing.take().is_some() {
            return;
        }
        match self.work.focus.view {
            View::Circuit(_) => self.work.focus.view = View::Queue,
            View::Squad if self.work.focus.unit.is_some() => self.work.focus.unit = None,
            View::Squad | View::Queue => self.work.select(Vec::new()),
        }
    }

    fn arrow(&mut self, key: Key, modifiers: Modifiers) {
        let way = match key {
            Key::ArrowLeft => vec2(-1.0, 0.0),
            Key::ArrowRight => vec2(1.0, 0.0),
            Key::ArrowUp => vec2(0.0, -1.0),
            Key::ArrowDown => vec2(0.0, 1.0),
            _ => return,
        };
        match self.work.focus.view {
            View::Queue if !modifiers.alt => self.queue.move_cursor(&mut self.work, way, modifiers.shift),
            View::Squad if modifiers.alt => squad::nudge_unit(&mut self.work, way, self.stage.flank),
            View::Squad => squad::select_next_unit(&mut self.work, way.x + way.y > 0.0),
            View::Queue | View::Circuit(_) => {}
        }
    }
}
