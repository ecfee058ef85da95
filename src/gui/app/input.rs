//! Shortcuts, the clipboard and dropped files.

use egui::{Context, Event, Key, Popup, ViewportCommand};

use super::App;
use super::dialogs::Dialog;
use super::import::Import;
use crate::gui::kit::command::Command;
use crate::gui::kit::keyboard;
use crate::gui::shell::Request;
use crate::gui::shell::screen::Tab;

impl App {
    /// Shortcuts go to the screen and not to a focused widget, so they never need a click to work.
    /// Gives a command that must wait until a name that is being typed has been committed.
    pub(super) fn read_input(&mut self, ctx: &Context) -> Option<Command> {
        self.take_dropped_file(ctx);
        let is_typing = ctx.text_edit_focused();
        let is_covered =
            self.dialog.is_some() || ctx.memory(|memory| memory.top_modal_layer().is_some()) || Popup::is_any_open(ctx);
        for event in ctx.input(|input| input.events.clone()) {
            if let Event::Paste(text) = &event
                && !is_typing
                && !is_covered
            {
                self.paste(ctx, text);
            }
            let Some(command) = command_for(ctx, &event) else { continue };
            if is_covered && command != Command::Quit {
                continue;
            }
            if is_typing {
                if command.works_in_text_fields() || Tab::shown_by(command).is_some() {
                    ctx.memory_mut(|memory| memory.stop_text_input());
                    return Some(command);
                }
            } else if self.can(command) {
                self.shell.request(Request::Run(command));
                drop_its_letter(ctx, &event);
                ctx.input_mut(|input| input.events.retain(|other| *other != event));
            } else if matches!(event, Event::Key { modifiers, .. } if modifiers.alt) {
                drop_its_letter(ctx, &event);
            }
        }
        None
    }

    fn take_dropped_file(&mut self, ctx: &Context) {
        let dropped = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(path) = dropped
            && matches!(self.dialog, None | Some(Dialog::Import(_) | Dialog::Open(_)))
        {
            self.dialog = Some(Dialog::Import(Import::of_file(&path)));
        }
    }

    fn paste(&mut self, ctx: &Context, text: &str) {
        if !self.screens.get_mut(self.tab).paste(text, &mut self.shell) {
            self.dialog = Some(Dialog::Import(Import::of_text(text)));
        }
        ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Paste(_))));
    }
}

fn command_for(ctx: &Context, event: &Event) -> Option<Command> {
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    match *event {
        Event::Copy => Some(Command::Copy),
        Event::Cut => Some(Command::Cut),
        // A focused button takes these itself.
        Event::Key { key: Key::Enter | Key::Space, .. } if has_focus => None,
        Event::Key { key, physical_key, modifiers, pressed: true, .. } => {
            if ctx.os().is_mac() && keyboard::hides_a_mac_window(key, modifiers) {
                ctx.send_viewport_cmd(ViewportCommand::Minimized(true));
                return None;
            }
            Command::for_key(key, physical_key, modifiers)
        }
        _ => None,
    }
}

/// A shortcut types nothing, though its key may have a letter: the full stop's has on a Russian keyboard.
fn drop_its_letter(ctx: &Context, key: &Event) {
    ctx.input_mut(|input| {
        let Some(index) = input.events.iter().position(|event| event == key) else { return };
        if matches!(input.events.get(index + 1), Some(Event::Text(_))) {
            input.events.remove(index + 1);
        }
    });
}
