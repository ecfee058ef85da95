//! Asks where to save. A typed path always works; the system's dialog is an extra.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use super::App;
use super::dialogs::{Stay, entered};
use super::filing::Pending;
use crate::formats::Document;
use crate::gui::kit::job::Job;
use crate::gui::kit::widgets::{banner, dialog, focus_and_select, labelled, muted, primary_button, text_field};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::screen::OpenDocument;
use crate::gui::shell::{PictureExport, Shell};
use crate::library::files::{self, folder_of, free_path, typed_path};
use crate::problem::{Error, Result};

pub(super) enum Content {
    /// An open document, and what to go on with once it is saved.
    Paper(OpenDocument, Option<Pending>),
    Copy(Document),
    Picture(PictureExport),
}

pub(super) struct SaveAs {
    content: Content,
    folder: String,
    name: String,
    /// The existing file that the player has been warned about.
    warned_about: Option<PathBuf>,
    error: Option<Error>,
    is_new: bool,
}

impl Content {
    fn naming(&self) -> (&'static str, String, &'static str) {
        match self {
            Self::Paper(OpenDocument { document, .. }, _) | Self::Copy(document) => {
                (document.noun(), document.title(), "json")
            }
            Self::Picture(picture) => ("picture", picture.title.clone(), picture.extension),
        }
    }
}

impl SaveAs {
    pub fn new(content: Content, shell: &Shell) -> Self {
        let own_folder = if let Content::Paper(opened, _) = &content {
            shell.path_of(opened.id).map(|path| folder_of(path).to_owned())
        } else {
            None
        };
        let (_, title, extension) = content.naming();
        let path = free_path(&own_folder.unwrap_or_else(|| shell.home.library()), &title, extension);
        let mut dialog =
            Self { content, folder: String::new(), name: String::new(), warned_about: None, error: None, is_new: true };
        dialog.point_at(&path);
        dialog
    }

    fn point_at(&mut self, path: &Path) {
        self.folder = folder_of(path).to_string_lossy().into_owned();
        self.name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    }

    fn path(&self) -> Result<PathBuf> {
        let mut path = typed_path(&typed_path(Path::new(""), &self.folder), &self.name);
        if self.name.trim().is_empty() || path.is_dir() {
            return Err(Error::new("Give the file a name."));
        }
        if path.extension().is_none() {
            path.set_extension(self.content.naming().2);
        }
        Ok(std::path::absolute(&path).unwrap_or(path))
    }

    /// Gives whether the player wants to save now.
    fn form(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        let is_entered = !self.is_new && entered(ui);
        let name = labelled(ui, "Name", |ui| text_field(ui, "File name", &mut self.name));
        if std::mem::take(&mut self.is_new) {
            focus_and_select(&name);
        }
        labelled(ui, "Folder", |ui| text_field(ui, "Folder", &mut self.folder));
        labelled(ui, "", |ui| self.folder_buttons(ui, shell));
        if matches!(&self.content, Content::Paper(opened, _) if shell.path_of(opened.id).is_none()) {
            muted(ui, "This makes a file of your own. Samples and whatever else is built in stay as they are.");
        }
        let replaces = self.path().ok().filter(|path| self.warned_about.as_ref() == Some(path)).is_some();
        if replaces {
            banner(
                ui,
                icons::WARNING,
                theme::of(ui).gold,
                "A file of that name exists. Replacing it loses what it holds.",
            );
        }
        if let Some(error) = &self.error {
            banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &error.to_string());
        }
        ui.add_space(6.0);
        primary_button(ui, if replaces { "Replace" } else { "Save" }).clicked() || is_entered
    }

    fn folder_buttons(&mut self, ui: &mut Ui, shell: &Shell) {
        for (title, folder) in
            [("My library", shell.home.library()), ("saved_programs", PathBuf::from("saved_programs"))]
        {
            if (folder.is_absolute() || folder.is_dir()) && ui.button(title).clicked() {
                self.folder = folder.to_string_lossy().into_owned();
            }
        }
        if ui
            .button("System dialog…")
            .on_hover_text("If nothing opens, this desktop has none: type the folder.")
            .clicked()
            && let Some(path) = rfd::FileDialog::new().set_directory(&self.folder).set_file_name(&self.name).save_file()
        {
            self.point_at(&path);
        }
    }
}

impl App {
    pub(super) fn show_save_as(&mut self, ctx: &Context, save_as: &mut SaveAs) -> Option<Stay> {
        if !dialog(ctx, &format!("Save the {}", save_as.content.naming().0), 540.0, |ui| save_as.form(ui, &self.shell))?
        {
            return Some(Stay::Open);
        }
        let saved = save_as.path().and_then(|path| {
            if path.exists() && save_as.warned_about.replace(path.clone()).as_ref() != Some(&path) {
                return Ok(Stay::Open);
            }
            self.save_content(ctx, &save_as.content, path).map(|()| Stay::Closed)
        });
        save_as.error = saved.as_ref().err().cloned();
        Some(saved.unwrap_or(Stay::Open))
    }

    fn save_content(&mut self, ctx: &Context, content: &Content, path: PathBuf) -> Result<()> {
        match content {
            Content::Paper(opened, then) => self.write(ctx, opened, &path, then.clone()),
            Content::Copy(document) => self.write_copy(document, &path),
            Content::Picture(picture) => {
                files::make_folder(folder_of(&path))?;
                let (picture, light) = (picture.clone(), self.shell.settings.light_theme);
                self.export = Some(Job::start(ctx, move |progress, _| {
                    files::write_atomically(&path, &(picture.draw)(light, progress)?).map(|()| path)
                }));
                Ok(())
            }
        }
    }
}
