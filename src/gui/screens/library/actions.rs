//! What the player can do with the selected entry.

use std::path::Path;

use egui::{Align, Layout, Ui};

use super::compare::SideBySide;
use super::programs::{ChosenProgram, earlier_version};
use super::{Deletion, LibraryScreen};
use crate::formats::Document;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{card, icon_button};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::entries::usual_role;
use crate::gui::shell::screen::OpenedAs;
use crate::gui::shell::{Request, Shell};
use crate::library::files::folder_of;
use crate::library::home::Entry;
use crate::library::show_folder;
use crate::words::quoted;

#[derive(Clone)]
pub(super) enum EntryAction {
    Open,
    OpenAs(OpenedAs),
    Fight,
    Compare,
    Challenge,
    Share,
    StartRenaming,
    Rename(String),
    Duplicate,
    ShowInFolder,
    Delete,
    JoinTheField(bool),
    CompareWith(ChosenProgram),
    /// Saves an earlier version over the file.
    Restore(Document),
}

impl EntryAction {
    pub const IN_THE_MENU: [Self; 9] = [
        Self::Open,
        Self::Fight,
        Self::Compare,
        Self::Challenge,
        Self::Share,
        Self::StartRenaming,
        Self::Duplicate,
        Self::ShowInFolder,
        Self::Delete,
    ];

    pub fn for_command(command: Command) -> Option<Self> {
        match command {
            Command::Inspect => Some(Self::Open),
            Command::Rename => Some(Self::StartRenaming),
            Command::Duplicate => Some(Self::Duplicate),
            Command::Delete => Some(Self::Delete),
            _ => None,
        }
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Open | Self::OpenAs(_) => "Open",
            Self::Fight => "Fight it",
            Self::Compare | Self::CompareWith(_) => "Compare",
            Self::Challenge => "Challenge…",
            Self::Share => "Share…",
            Self::StartRenaming | Self::Rename(_) => "Rename",
            Self::Duplicate => "Duplicate",
            Self::ShowInFolder => "Show in folder",
            Self::Delete => "Delete",
            Self::JoinTheField(_) => "Among my opponents",
            Self::Restore(_) => "Restore",
        }
    }

    pub fn suits(&self, entry: &Entry) -> bool {
        match self {
            Self::Open | Self::OpenAs(_) | Self::Share | Self::Duplicate => entry.content.is_ok(),
            Self::Fight | Self::Compare | Self::CompareWith(_) | Self::Challenge => entry.program().is_some(),
            Self::StartRenaming | Self::Rename(_) => entry.path.is_some() && entry.content.is_ok(),
            Self::ShowInFolder | Self::Delete | Self::Restore(_) => entry.path.is_some(),
            Self::JoinTheField(_) => entry.path.is_some() && entry.program().is_some(),
        }
    }
}

impl LibraryScreen {
    pub(super) fn carry_out(&mut self, action: EntryAction, shell: &mut Shell) {
        let Some(entry) = self.browser.selected().map(|row| row.entry.clone()) else { return };
        if !action.suits(&entry) {
            return;
        }
        match action {
            EntryAction::Open => open(&entry, usual_role(&entry), shell),
            EntryAction::OpenAs(role) => open(&entry, role, shell),
            EntryAction::Fight => open(&entry, OpenedAs::Opponent, shell),
            EntryAction::Compare => self.compare(&entry, None, shell),
            EntryAction::CompareWith(earlier) => self.compare(&entry, Some(earlier), shell),
            EntryAction::Challenge => {
                self.challenges.start_new();
                self.challenges.program = ChosenProgram::of_entry(&entry);
                self.show_challenges();
            }
            EntryAction::Share => shell.request(Request::Run(Command::Share)),
            EntryAction::StartRenaming => self.details.starts_renaming = true,
            EntryAction::Duplicate => {
                if let Some(copy) = shell.change_library(|library| library.duplicate(&entry)) {
                    self.browser.select_file(&copy, shell);
                    self.details.starts_renaming = true;
                }
            }
            on_its_file => {
                if let Some(path) = &entry.path {
                    self.change_file(on_its_file, &entry, path, shell);
                }
            }
        }
    }

    fn change_file(&mut self, action: EntryAction, entry: &Entry, path: &Path, shell: &mut Shell) {
        match action {
            EntryAction::Rename(name) => {
                if let Some(renamed) = shell.change_library(|library| library.rename(path, &name)) {
                    shell.follow_file(path, Some(&renamed));
                    self.browser.select_file(&renamed, shell);
                    shell.request(Request::Renamed(renamed, name.trim().to_owned()));
                }
            }
            EntryAction::ShowInFolder => {
                shell.report(show_folder(folder_of(path)));
            }
            EntryAction::Delete => {
                if let Some(file) = shell.change_library(|library| library.delete(path)) {
                    shell.follow_file(path, None);
                    self.deletions.push(Deletion { title: entry.title(), file });
                }
            }
            EntryAction::JoinTheField(joins) => {
                shell.change_library(|library| library.set_in_field(path, joins));
            }
            EntryAction::Restore(version) => {
                let restored = shell.change_library(|library| library.restore_version(path, version));
                if restored.is_some() {
                    shell.notify("Restored. What the file held before is kept as a version too.");
                    shell.request(Request::Reload(path.to_owned()));
                }
            }
            _ => {}
        }
    }

    /// With no `earlier` program, it takes the version before, or else the Workshop's program.
    fn compare(&mut self, entry: &Entry, earlier: Option<ChosenProgram>, shell: &Shell) {
        let Some(now) = ChosenProgram::of_entry(entry) else { return };
        let earlier = earlier.or_else(|| earlier_version(&now, shell)).or_else(|| ChosenProgram::in_workshop(shell));
        if let Some(earlier) = earlier {
            self.comparison = Some(SideBySide::new([earlier, now]));
        }
    }

    pub(super) fn undo_deletion(&mut self, shell: &mut Shell) {
        let Some(deletion) = self.deletions.pop() else { return };
        if let Some(path) = shell.change_library(|library| library.restore(&deletion.file)) {
            self.browser.select_file(&path, shell);
        }
    }

    pub(super) fn offer_undo(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(latest) = self.deletions.last() else { return };
        let text = format!("{}  {} is in the trash.", icons::TRASH, quoted(&latest.title));
        let theme = theme::of(ui);
        egui::Panel::bottom("undo a deletion").frame(egui::Frame::NONE).show_separator_line(false).show(ui, |ui| {
            ui.add_space(6.0);
            card(ui).fill(theme.tint(theme.gold, 0.14)).inner_margin(6).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(text);
                    if ui.button("Undo").clicked() {
                        self.undo_deletion(shell);
                    }
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        if icon_button(ui, icons::X, "Leave it in the trash").clicked() {
                            self.deletions.clear();
                        }
                    });
                });
            });
        });
    }
}

fn open(entry: &Entry, role: OpenedAs, shell: &mut Shell) {
    if let Some(document) = shell.report(entry.load()) {
        shell.open(document, entry.path.clone(), role);
    }
}
