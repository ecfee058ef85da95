//! Opening and saving, without ever losing work on the way.

use std::path::{Path, PathBuf};

use egui::Context;

use super::App;
use super::closing::{ClosingAction, has_changed_on_disk};
use super::dialogs::{Dialog, Stay, entered};
use super::save_as::{SaveAs, SaveContent};
use crate::formats::Document;
use crate::gui::kit::widgets::{dialog, primary_button};
use crate::gui::shell::screen::{OpenDocument, OpenedAs, Tab};
use crate::library::files::shown;
use crate::problem::Result;

impl App {
    pub(super) fn hand_to_screen(&mut self, opened: OpenDocument) {
        if let Some(path) = self.shell.path_of(opened.id).map(Path::to_owned) {
            self.shell.settings.remember(&path);
        }
        self.tab = Tab::that_opens(&opened.document);
        self.screens.get_mut(self.tab).open(opened, &mut self.shell);
    }

    pub(super) fn open_file(&mut self, path: PathBuf, role: OpenedAs) {
        if let Some(document) = self.shell.report(Document::load(&path)) {
            self.shell.open(document, Some(path), role);
        }
    }

    /// What Save takes. On a screen that only shows the Workshop's program, it is never the opponent.
    fn document_to_save(&self) -> Option<OpenDocument> {
        let tab = self.tab_with_the_documents(self.tab);
        let documents = self.screens.get(tab).documents();
        let first = documents.iter().find(|held| tab == self.tab || held.role != OpenedAs::Opponent)?;
        Some(first.snapshot())
    }

    pub(super) fn save_first(&mut self, ctx: &Context, ask_where: bool) {
        match self.document_to_save() {
            Some(opened) if ask_where => self.ask_where(SaveContent::Open(opened, None)),
            Some(opened) => self.save(ctx, opened, None),
            None => {}
        }
    }

    pub(super) fn ask_where(&mut self, content: SaveContent) {
        self.dialog = Some(Dialog::SaveAs(SaveAs::new(content, &self.shell)));
    }

    pub(super) fn save(&mut self, ctx: &Context, opened: OpenDocument, then: Option<ClosingAction>) {
        if self.shell.path_of(opened.id).is_none() {
            self.ask_where(SaveContent::Open(opened, then));
        } else if has_changed_on_disk(&opened, &self.shell) {
            self.dialog = Some(Dialog::ChangedOnDisk(opened, then));
        } else {
            self.save_in_place(ctx, &opened, then);
        }
    }

    fn save_in_place(&mut self, ctx: &Context, opened: &OpenDocument, then: Option<ClosingAction>) {
        let Some(path) = self.shell.path_of(opened.id).map(Path::to_owned) else { return };
        let written = self.write(opened, &path);
        if self.shell.report(written).is_some()
            && let Some(action) = then
        {
            self.carry_out_closing(ctx, action);
        }
    }

    pub(super) fn write(&mut self, opened: &OpenDocument, path: &Path) -> Result<()> {
        self.write_copy(&opened.document, path)?;
        self.shell.mark_saved(opened.clone(), Some(path.to_owned()));
        Ok(())
    }

    pub(super) fn write_copy(&mut self, document: &Document, path: &Path) -> Result<()> {
        let versions_fault = self.shell.home.save(document, path)?;
        self.shell.settings.remember(path);
        self.shell.rescan_library();
        match (versions_fault, path.strip_prefix(self.shell.home.library())) {
            (Some(fault), _) => self.shell.complain(&fault.within(&shown(path))),
            (None, Ok(in_library)) => self.shell.notify(format!("Saved in your library as {}", shown(in_library))),
            (None, Err(_)) => self.shell.notify(format!("Saved {}", shown(path))),
        }
        Ok(())
    }

    pub(super) fn ask_about_changed(
        &mut self,
        ctx: &Context,
        opened: &OpenDocument,
        then: &Option<ClosingAction>,
    ) -> Option<Stay> {
        let path = shown(self.shell.path_of(opened.id)?);
        dialog(ctx, "The file has changed", 440.0, |ui| {
            ui.label(format!("Something else has changed {path} since you opened or saved it."));
            ui.label("If you save over it, that change is left only among its earlier versions.");
            ui.add_space(8.0);
            let buttons = ui.horizontal(|ui| {
                if primary_button(ui, "Save a copy…").clicked() || entered(ui) {
                    self.ask_where(SaveContent::Open(opened.clone(), then.clone()));
                } else if ui.button("Save over it").clicked() {
                    self.save_in_place(ctx, opened, then.clone());
                } else if !ui.button("Cancel").clicked() {
                    return Stay::Open;
                }
                Stay::Closed
            });
            buttons.inner
        })
    }
}
