//! Choosing a program from the Workshop, from the library or among a file's versions.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Color32, Ui};

use crate::battle::Side;
use crate::formats::Document;
use crate::gui::kit::widgets::{Choice, Picker};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::entries::shelf_look;
use crate::gui::shell::Shell;
use crate::library::SavedVersion;
use crate::library::home::Entry;
use crate::problem::Result;
use crate::program::Program;
use crate::words::clipped;

#[derive(Clone, PartialEq)]
pub(super) struct ChosenProgram {
    pub program: Arc<Program>,
    /// Where it is from: "in the Workshop", "imported", "Version 3".
    pub origin: String,
    /// The file that has its versions.
    file: Option<PathBuf>,
}

enum ProgramSource {
    Workshop,
    Library(Entry),
    Version(SavedVersion),
}

impl ChosenProgram {
    pub fn new(program: Arc<Program>, origin: &str) -> Self {
        Self { program, origin: origin.to_owned(), file: None }
    }

    /// Blue's, as it stands, with the command that it plays there first.
    pub fn in_workshop(shell: &Shell) -> Option<Self> {
        let battle = shell.workbench.as_ref()?;
        let program = battle.armies[Side::Blue].command_first().bringing(&battle.rulebook);
        Some(Self { file: shell.workbench_file.clone(), ..Self::new(Arc::new(program), "in the Workshop") })
    }

    pub fn of_entry(entry: &Entry) -> Option<Self> {
        Some(Self { file: entry.path.clone(), ..Self::new(Arc::new(entry.program()?.clone()), entry.shelf.title()) })
    }

    pub fn of_version(version: &SavedVersion) -> Result<Self> {
        match version.load()? {
            Document::Program(program) => Ok(Self::new(program.into(), &version.title())),
            other => Err(other.mistaken_for("program")),
        }
    }

    pub fn title(&self) -> String {
        format!("{} · {}", clipped(&self.program.name, 60), self.origin)
    }

    fn versions(&self, shell: &Shell) -> Vec<SavedVersion> {
        self.file.as_ref().map(|file| shell.home.versions(file).kept()).unwrap_or_default()
    }

    /// Offers the versions of `versions_of` too. Gives the program that was picked.
    pub fn picker(
        &self,
        ui: &mut Ui,
        label: &str,
        colour: Color32,
        versions_of: Option<&Self>,
        shell: &mut Shell,
    ) -> Option<Self> {
        let theme = theme::of(ui);
        let picker = Picker::new(label, self.title()).flat(colour).most_width(ui.available_width());
        let picked = picker.show(ui, || {
            let mut choices =
                vec![Choice::new(ProgramSource::Workshop, "The Workshop's program").icon(icons::HAMMER, theme.gold)];
            if let Some(owner) = versions_of {
                for version in owner.versions(shell) {
                    let title = format!("{} · {}", clipped(&owner.program.name, 60), version.title());
                    choices.push(Choice::new(ProgramSource::Version(version), title).icon(icons::CLOCK, theme.muted));
                }
            }
            for entry in shell.library().iter().filter(|entry| entry.program().is_some()) {
                let (icon, colour) = shelf_look(entry.shelf, theme);
                let choice = Choice::new(ProgramSource::Library(entry.clone()), entry.title());
                choices.push(choice.icon(icon, colour).remark(entry.shelf.title()));
            }
            choices
        });
        match picked? {
            ProgramSource::Workshop => Self::in_workshop(shell),
            ProgramSource::Library(entry) => Self::of_entry(&entry),
            ProgramSource::Version(version) => {
                let file = versions_of.and_then(|owner| owner.file.clone());
                shell.report(Self::of_version(&version)).map(|chosen| Self { file, ..chosen })
            }
        }
    }

    pub fn has_versions(&self) -> bool {
        self.file.is_some()
    }
}

/// The newest version of its file that differs from `now`.
pub(super) fn earlier_version(now: &ChosenProgram, shell: &Shell) -> Option<ChosenProgram> {
    let versions = now.versions(shell);
    let mut programs = versions.iter().filter_map(|version| ChosenProgram::of_version(version).ok());
    programs.find(|earlier| earlier.program != now.program)
}
