//! The one dialog that may be open.

use egui::{Context, Key, Modifiers, Ui};

use super::closing::{ClosingAction, UnsavedDialog};
use super::import::Import;
use super::library::OpenDialog;
use super::save_as::SaveAs;
use super::share::ShareDialog;
use super::{App, help};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Finder, FinderAnswer};
use crate::gui::shell::screen::OpenDocument;

pub(super) enum Dialog {
    Open(OpenDialog),
    SaveAs(SaveAs),
    Share(ShareDialog),
    Import(Import),
    Palette(Finder<Command>),
    Shortcuts,
    About,
    Unsaved(UnsavedDialog),
    /// Something else has changed the document's file.
    ChangedOnDisk(OpenDocument, Option<ClosingAction>),
}

/// What a dialog is after its frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stay {
    Open,
    Closed,
}

impl App {
    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let Some(mut open) = self.dialog.take() else { return };
        let stay = match &mut open {
            Dialog::Open(open) => open.show(ctx, &mut self.shell),
            Dialog::SaveAs(save_as) => self.show_save_as(ctx, save_as),
            Dialog::Share(share) => share.show(ctx, &mut self.shell),
            Dialog::Import(import) => import.show(ctx, &mut self.shell),
            Dialog::Shortcuts => help::shortcuts(ctx),
            Dialog::About => help::about(ctx, &self.shell),
            Dialog::Unsaved(unsaved) => self.show_unsaved(ctx, unsaved),
            Dialog::ChangedOnDisk(opened, then) => self.ask_about_changed(ctx, opened, then),
            Dialog::Palette(finder) => match finder.show(ctx) {
                FinderAnswer::NotYet => Some(Stay::Open),
                FinderAnswer::Nothing => None,
                FinderAnswer::This(command) => {
                    self.run_from_palette(ctx, command);
                    None
                }
            },
        };
        if stay == Some(Stay::Open) {
            self.dialog = Some(open);
        } else {
            ctx.request_repaint();
        }
    }
}

/// Enter, unless a focused button would take it.
pub(super) fn entered(ui: &Ui) -> bool {
    let is_free = ui.ctx().text_edit_focused() || ui.memory(|memory| memory.focused().is_none());
    is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
}
