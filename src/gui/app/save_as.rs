//! Asks what to call something and where to save it. Typing always works; the system's dialog is an extra.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use super::App;
use super::closing::ClosingAction;
use super::dialogs::{Stay, entered};
use crate::formats::Document;
use crate::gui::kit::system_dialog::SystemDialog;
use crate::gui::kit::widgets::{banner, dialog, focus_and_select, labelled, muted, primary_button, text_field};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::screen::OpenDocument;
use crate::gui::shell::{PictureExport, Shell};
use crate::jobs::Job;
use crate::library::files::{self, SaveTarget, folder_of, shown, tidied};
use crate::problem::{Error, Result};
use crate::words::{clipped, free_name};

pub(super) enum SaveContent {
    /// An open document, and what to go on with once it is saved.
    Open(OpenDocument, Option<ClosingAction>),
    Copy(Document),
    Picture(PictureExport),
}

pub(super) struct SaveAs {
    content: SaveContent,
    folder: String,
    name: String,
    /// The existing file that the player has been warned about.
    warned_about: Option<PathBuf>,
    error: Option<Error>,
    system_dialog: SystemDialog,
    is_new: bool,
}

impl SaveContent {
    fn document(&self) -> Option<&Document> {
        match self {
            Self::Open(OpenDocument { document, .. }, _) | Self::Copy(document) => Some(document),
            Self::Picture(_) => None,
        }
    }

    fn noun(&self) -> &'static str {
        self.document().map_or("picture", Document::noun)
    }

    fn title(&self) -> String {
        match self {
            Self::Open(OpenDocument { document, .. }, _) | Self::Copy(document) => document.title(),
            Self::Picture(picture) => picture.title.clone(),
        }
    }

    fn extension(&self) -> &'static str {
        if let Self::Picture(picture) = self { picture.extension } else { "json" }
    }
}

/// The title, with a number if a file has that name.
fn suggested_name(title: String, extension: &str, folder: &Path) -> String {
    let path_for = |name: &str| SaveTarget::of(folder, name, extension).map(|target| target.path);
    // A stranger's title must not lead out of the folder.
    let is_a_name = SaveTarget::of(folder, &title, extension).is_ok_and(|target| target.name == title);
    if is_a_name && path_for(&title).is_ok_and(|path| !path.exists()) {
        return title;
    }
    // Short enough that the number is not cut off the file's name.
    let start: String = title.replace(['/', '\\'], " ").trim().chars().take(48).collect();
    let start = if path_for(&start).is_ok() { &start } else { "Untitled" };
    free_name(start, |name| path_for(name).is_ok_and(|path| path.exists()))
}

impl SaveAs {
    pub fn new(content: SaveContent, shell: &Shell) -> Self {
        let own_file = if let SaveContent::Open(opened, _) = &content { shell.path_of(opened.id) } else { None };
        let folder = own_file.map_or_else(|| shell.home.library(), |path| folder_of(path).to_owned());
        Self {
            name: suggested_name(content.title(), content.extension(), &folder),
            folder: folder.to_string_lossy().into_owned(),
            content,
            warned_about: None,
            error: None,
            system_dialog: SystemDialog::default(),
            is_new: true,
        }
    }

    fn folder(&self) -> PathBuf {
        let literal = Path::new(&self.folder);
        if literal.is_dir() { literal.to_owned() } else { tidied(&self.folder) }
    }

    fn target(&self) -> Result<SaveTarget> {
        if self.folder.trim().is_empty() {
            return Err(Error::new("Say which folder to save in."));
        }
        SaveTarget::of(&self.folder(), &self.name, self.content.extension())
    }

    /// Gives whether the player wants to save now.
    fn form(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        let theme = theme::of(ui);
        let is_entered = !self.is_new && entered(ui);
        let name = labelled(ui, "Name", |ui| text_field(ui, "File name", &mut self.name));
        if std::mem::take(&mut self.is_new) {
            focus_and_select(&name);
        }
        labelled(ui, "Folder", |ui| text_field(ui, "Folder", &mut self.folder));
        labelled(ui, "", |ui| self.folder_buttons(ui, shell));
        let is_chosen = self.take_system_choice(ui.ctx());

        let target = self.target().ok();
        muted(ui, target.as_ref().map(|target| self.preview(target)).unwrap_or_default());
        let replaces = target.is_some_and(|target| self.warned_about == Some(target.path));
        if replaces {
            let warning = match self.content {
                SaveContent::Picture(_) => "A file of that name exists. Replacing it loses what it holds.",
                _ => "A file of that name exists. If you replace it, what it holds becomes an earlier version.",
            };
            banner(ui, icons::WARNING, theme.gold, warning);
        }
        if let Some(error) = &self.error {
            banner(ui, icons::WARNING_OCTAGON, theme.bad, &error.to_string());
        }
        ui.add_space(6.0);
        primary_button(ui, if replaces { "Replace" } else { "Save" }).clicked() || is_entered || is_chosen
    }

    fn preview(&self, target: &SaveTarget) -> String {
        let file = shown(target.path.strip_prefix(self.folder()).unwrap_or(&target.path));
        match self.content.document() {
            Some(document) if document.has_a_name() => {
                format!("This names the {} \"{}\". File: {file}", document.noun(), clipped(&target.name, 60))
            }
            _ => format!("File: {file}"),
        }
    }

    fn folder_buttons(&mut self, ui: &mut Ui, shell: &Shell) {
        if ui.button("My library").clicked() {
            self.folder = shell.home.library().to_string_lossy().into_owned();
        }
        let beside_the_app = "saved_programs";
        if Path::new(beside_the_app).is_dir() && ui.button(beside_the_app).clicked() {
            beside_the_app.clone_into(&mut self.folder);
        }
        let button = ui.add_enabled(!self.system_dialog.is_open(), egui::Button::new("System dialog…"));
        if button.on_hover_text("If nothing opens, this desktop has none: type the folder.").clicked() {
            let path = self.target().map(|target| target.path).unwrap_or_default();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            self.system_dialog.save_file(ui.ctx(), folder_of(&path), &name);
        }
    }

    /// Gives whether the system's dialog has just been answered.
    fn take_system_choice(&mut self, ctx: &Context) -> bool {
        let Some(path) = self.system_dialog.chosen(ctx) else { return false };
        self.folder = folder_of(&path).to_string_lossy().into_owned();
        self.name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        // The system has asked about replacing it.
        self.warned_about = Some(path);
        true
    }
}

impl App {
    pub(super) fn show_save_as(&mut self, ctx: &Context, save_as: &mut SaveAs) -> Option<Stay> {
        let title = format!("Save the {}", save_as.content.noun());
        let wants_to_save = dialog(ctx, &title, 540.0, |ui| save_as.form(ui, &self.shell))?;
        if !wants_to_save {
            return Some(Stay::Open);
        }
        let stay = self.save_unless_in_the_way(ctx, save_as);
        save_as.error = stay.as_ref().err().cloned();
        Some(stay.unwrap_or(Stay::Open))
    }

    fn save_unless_in_the_way(&mut self, ctx: &Context, save_as: &mut SaveAs) -> Result<Stay> {
        let SaveTarget { path, name } = save_as.target()?;
        if path.exists() && save_as.warned_about.as_ref() != Some(&path) {
            save_as.warned_about = Some(path);
            return Ok(Stay::Open);
        }
        match &save_as.content {
            SaveContent::Open(opened, then) => {
                self.save_named(opened, &path, &name)?;
                if let Some(action) = then {
                    self.carry_out_closing(ctx, action.clone());
                }
            }
            SaveContent::Copy(document) => self.write_copy(&document.clone().renamed(&name), &path)?,
            SaveContent::Picture(picture) => self.export(ctx, picture.clone(), path)?,
        }
        Ok(Stay::Closed)
    }

    /// Under the name that the dialog would suggest.
    pub(super) fn save_as_a_new_file(&mut self, opened: &OpenDocument, folder: &Path) -> Result<()> {
        let name = suggested_name(opened.document.title(), "json", folder);
        let target = SaveTarget::of(folder, &name, "json")?;
        self.save_named(opened, &target.path, &target.name)
    }

    fn save_named(&mut self, opened: &OpenDocument, path: &Path, name: &str) -> Result<()> {
        let renamed = OpenDocument { document: opened.document.clone().renamed(name), ..*opened };
        self.write(&renamed, path)?;
        let holder = self.documents.open.iter().find(|tracked| tracked.held.id == opened.id);
        if let Some(tab) = holder.map(|tracked| tracked.tab)
            && renamed.document != opened.document
        {
            self.screens.get_mut(tab).rename(opened.id, name, &mut self.shell);
        }
        Ok(())
    }

    fn export(&mut self, ctx: &Context, picture: PictureExport, path: PathBuf) -> Result<()> {
        files::make_folder(folder_of(&path))?;
        let is_light = self.shell.settings.light_theme;
        let mut job = Job::default();
        job.start(ctx, (), move |worker| {
            files::write_atomically(&path, &(picture.draw)(is_light, worker.progress)?)?;
            Ok(path)
        });
        self.exports.push(job);
        Ok(())
    }
}
