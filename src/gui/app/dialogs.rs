//! The one dialog that may be open, and the questions that guard the player's work.

use egui::{Context, Key, Modifiers, Ui};

use super::filing::Pending;
use super::import::Import;
use super::library::Library;
use super::save_as::{Content, SaveAs};
use super::share::ShareDialog;
use super::{App, help};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Finder, FinderAnswer, dialog, primary_button};
use crate::gui::shell::screen::OpenDocument;
use crate::library::files::shown;
use crate::words::quoted;

pub(super) enum Dialog {
    Library(Library),
    SaveAs(SaveAs),
    Share(ShareDialog),
    Import(Import),
    Palette(Finder<Command>),
    Shortcuts,
    About,
    /// The paper would be lost on the way to the goal.
    Unsaved(OpenDocument, Pending),
    /// Something else has changed the paper's file.
    ChangedOnDisk(OpenDocument, Option<Pending>),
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
            Dialog::Library(library) => library.show(ctx, &mut self.shell),
            Dialog::SaveAs(save_as) => self.show_save_as(ctx, save_as),
            Dialog::Share(share) => share.show(ctx, &mut self.shell),
            Dialog::Import(import) => import.show(ctx, &mut self.shell),
            Dialog::Shortcuts => help::shortcuts(ctx),
            Dialog::About => help::about(ctx, &self.shell),
            Dialog::Unsaved(opened, pending) => self.ask_about_unsaved(ctx, opened, pending),
            Dialog::ChangedOnDisk(opened, pending) => self.ask_about_changed(ctx, opened, pending),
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

    fn ask_about_unsaved(&mut self, ctx: &Context, opened: &OpenDocument, pending: &Pending) -> Option<Stay> {
        let text = format!(
            "The {} {} has changes that are not saved.",
            opened.document.noun(),
            quoted(&opened.document.title())
        );
        match question(ctx, "Save your changes?", &text, ["Save", "Discard changes"])? {
            None => return Some(Stay::Open),
            Some(0) => self.save(ctx, opened.clone(), Some(pending.clone())),
            Some(_) => self.pursue(ctx, pending.clone().giving_up(opened.id)),
        }
        Some(Stay::Closed)
    }

    fn ask_about_changed(&mut self, ctx: &Context, opened: &OpenDocument, pending: &Option<Pending>) -> Option<Stay> {
        let path = self.shell.path_of(opened.id)?.to_owned();
        let text = format!(
            "Something else has changed {} since you opened or saved it. Saving over it loses that change.",
            shown(&path)
        );
        match question(ctx, "The file has changed", &text, ["Save a copy…", "Save over it"])? {
            None => return Some(Stay::Open),
            Some(0) => self.ask_where(Content::Paper(opened.clone(), pending.clone())),
            Some(_) => {
                let written = self.write(ctx, opened, &path, pending.clone());
                self.shell.report(written);
            }
        }
        Some(Stay::Closed)
    }
}

/// Gives the answer's index once there is one, and `None` if the player cancels. Enter gives the first.
fn question(ctx: &Context, title: &str, text: &str, answers: [&str; 2]) -> Option<Option<usize>> {
    dialog(ctx, title, 440.0, |ui| {
        ui.label(text);
        ui.add_space(8.0);
        let row = ui.horizontal(|ui| {
            let clicked = [primary_button(ui, answers[0]).clicked() || entered(ui), ui.button(answers[1]).clicked()];
            (!ui.button("Cancel").clicked()).then(|| clicked.iter().position(|&clicked| clicked))
        });
        row.inner
    })?
}

/// Enter, unless a focused button would take it.
pub(super) fn entered(ui: &Ui) -> bool {
    let is_free = ui.ctx().text_edit_focused() || ui.memory(|memory| memory.focused().is_none());
    is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
}
