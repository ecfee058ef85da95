//! Hands input to the frames at a pace that makes fast hands do what slow ones would.
//!
//! egui gives a frame every event since the last one, and each control sees them all at once. A letter that
//! opens a box would share its frame with the space meant for that box, and a click could take a field off
//! the screen before the field has handed over what was typed into it.

use std::collections::VecDeque;

use egui::{Context, Event, Key, RawInput, Ui};

#[derive(Default)]
struct Pacer {
    waiting: VecDeque<Event>,
    held_keys: Vec<Key>,
    /// The last key may have opened something, which gets a frame to take the keyboard.
    rests: bool,
    /// The press at the head of `waiting` waits for a frame in which the text field is left.
    leaves_field: bool,
}

pub fn install(ctx: &Context) {
    ctx.add_plugin(Pacer::default());
}

pub fn has_waiting_input(ctx: &Context) -> bool {
    ctx.with_plugin(|pacer: &mut Pacer| !pacer.waiting.is_empty()) == Some(true)
}

impl egui::Plugin for Pacer {
    fn debug_name(&self) -> &'static str {
        "input pacing"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        // The later passes of a frame get no input of their own.
        if ctx.current_pass_index() > 0 {
            return;
        }
        for event in input.events.drain(..) {
            self.admit(ctx, event);
        }
        if !std::mem::take(&mut self.rests) {
            input.events = self.next_frame(ctx);
        }
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        if self.leaves_field {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        if !self.waiting.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}

impl Pacer {
    fn admit(&mut self, ctx: &Context, mut event: Event) {
        match &mut event {
            Event::Key { key, physical_key, pressed, repeat, .. } => {
                // Shift may change what a key means between its press and its release, but not where it is.
                let place = physical_key.unwrap_or(*key);
                *repeat = *pressed && self.held_keys.contains(&place);
                self.held_keys.retain(|&held| held != place);
                if *pressed {
                    self.held_keys.push(place);
                }
                if *repeat && !may_repeat(ctx, *key) {
                    return;
                }
            }
            Event::WindowFocused(false) => self.held_keys.clear(),
            _ => {}
        }
        self.waiting.push_back(event);
    }

    fn next_frame(&mut self, ctx: &Context) -> Vec<Event> {
        let is_typing = ctx.text_edit_focused();
        let has_left_field = std::mem::take(&mut self.leaves_field);
        let mut events = Vec::new();
        let mut has_keys = false;
        let mut has_acted = false;
        while let Some(event) = self.waiting.front() {
            if is_typing && !has_left_field && is_press_outside_the_field(ctx, event) {
                // What was typed before the press needs a frame in which the field still has the keyboard.
                self.leaves_field = !has_keys;
                break;
            }
            let is_text_of_last_key =
                matches!((events.last(), event), (Some(Event::Key { pressed: true, .. }), Event::Text(_)));
            if is_keystroke(event) && !is_text_of_last_key {
                let acts = acts(event, is_typing);
                if has_acted || (acts && has_keys) {
                    break;
                }
                has_keys = true;
                has_acted = acts;
            }
            events.extend(self.waiting.pop_front());
        }
        // A box that this key closes still counts as open in the next frame, however much later that comes.
        self.rests = has_acted;
        events
    }
}

/// A key that confirms must be pressed afresh for each question. Only an editor of many lines repeats Enter.
fn may_repeat(ctx: &Context, key: Key) -> bool {
    match key {
        Key::Enter => ctx.text_edit_focused() && ctx.memory(|memory| memory.top_modal_layer().is_none()),
        Key::Space | Key::Escape => false,
        _ => true,
    }
}

fn is_keystroke(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_))
}

/// Whether a keystroke may change what has the keyboard. A held key does not count, or it would pile up.
fn acts(event: &Event, is_typing: bool) -> bool {
    match event {
        Event::Key { repeat: true, .. } => false,
        Event::Key { key: Key::Enter | Key::Tab | Key::Escape, .. } => true,
        Event::Key { modifiers, .. } if modifiers.command => true,
        _ => !is_typing,
    }
}

fn is_press_outside_the_field(ctx: &Context, event: &Event) -> bool {
    let Event::PointerButton { pos, pressed: true, .. } = event else { return false };
    let focused = ctx.memory(|memory| memory.focused());
    let Some(field) = focused.and_then(|id| ctx.read_response(id)) else { return false };
    let to_screen = ctx.layer_transform_to_global(field.layer_id).unwrap_or_default();
    !(to_screen * field.rect).contains(*pos)
}
