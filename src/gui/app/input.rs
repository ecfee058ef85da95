//! Shortcuts, the clipboard and dropped files.

use egui::{Context, Event, Key, Popup};

use super::App;
use super::dialogs::Dialog;
use super::import::Import;
use crate::gui::kit::command::Command;
use crate::gui::shell::Request;

impl App {
    /// Shortcuts go to the screen and not to a focused widget, so they never need a click to work.
    /// Gives a command that must wait until a name that is being typed has been committed.
    pub(super) fn read_input(&mut self, ctx: &Context) -> Option<Command> {
        let (events, dropped) = ctx
            .input(|input| (input.events.clone(), input.raw.dropped_files.first().map(|file| file.path().to_owned())));
        for event in &events {
            if let Event::Text(text)
            | Event::Paste(text)
            | Event::Ime(egui::ImeEvent::Commit(text) | egui::ImeEvent::Preedit { text, .. }) = event
            {
                self.fallbacks.cover(ctx, text);
            }
        }
        if let Some(path) =
            dropped.filter(|_| matches!(self.dialog, None | Some(Dialog::Import(_) | Dialog::Library(_))))
        {
            self.import(ctx, Import::of_file(&path));
        }
        if self.dialog.is_some() || ctx.memory(|memory| memory.top_modal_layer().is_some()) || Popup::is_any_open(ctx) {
            return None;
        }
        let (is_typing, has_focus) = (ctx.text_edit_focused(), ctx.memory(|memory| memory.focused().is_some()));
        for event in events {
            let command = match &event {
                Event::Copy if !is_typing => Command::Copy,
                Event::Cut if !is_typing => Command::Cut,
                Event::Paste(text) if !is_typing => {
                    self.paste(ctx, text);
                    continue;
                }
                // A focused button takes these itself.
                Event::Key { key: Key::Enter | Key::Space, .. } if has_focus => continue,
                &Event::Key { key, modifiers, pressed: true, .. } => match Command::for_key(key, modifiers) {
                    Some(command) if !is_typing || command.works_in_text_fields() => command,
                    _ => continue,
                },
                _ => continue,
            };
            if is_typing {
                ctx.memory_mut(|memory| memory.stop_text_input());
                return Some(command);
            }
            if self.can(command) {
                self.shell.request(Request::Run(command));
                ctx.input_mut(|input| input.events.retain(|other| *other != event));
            }
        }
        None
    }

    fn paste(&mut self, ctx: &Context, text: &str) {
        if !self.screens.get_mut(self.tab).paste(text, &mut self.shell) {
            self.import(ctx, Import::of_text(text));
        }
        ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Paste(_))));
    }

    fn import(&mut self, ctx: &Context, import: Import) {
        if let Some(document) = import.document() {
            self.cover(ctx, document);
        }
        self.dialog = Some(Dialog::Import(import));
    }
}
