//! The library: a browser of everything that can be opened, two programs side by side, and sealed challenges.

mod actions;
mod browser;
mod challenge;
mod compare;
mod details;
mod programs;
mod scores;
mod sidebar;
#[cfg(test)]
mod tests;
mod versions;

use std::path::Path;

use egui::{Context, Ui};
use serde_json::{Value, json};

use crate::formats::Document;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Edge, centre_panel, panel};
use crate::gui::shell::Shell;
use crate::gui::shell::screen::{OpenDocument, Screen};
use crate::library::{DeletedFile, Section, SortOrder};
use crate::words::Keyword;
use actions::EntryAction;
use browser::Browser;
use challenge::ChallengePage;
use compare::SideBySide;
use details::Details;
use programs::ChosenProgram;

#[derive(Default)]
enum LibraryPage {
    #[default]
    Browse,
    Challenges,
}

/// A file in the trash, with the name that it was shown under.
struct Deletion {
    title: String,
    file: DeletedFile,
}

#[derive(Default)]
pub struct LibraryScreen {
    page: LibraryPage,
    /// Lies over the page.
    comparison: Option<SideBySide>,
    browser: Browser,
    details: Details,
    challenges: ChallengePage,
    /// The latest last. Undo takes them back.
    deletions: Vec<Deletion>,
    was_shown: bool,
}

impl LibraryScreen {
    pub fn new(_shell: &mut Shell) -> Self {
        Self::default()
    }

    fn is_browsing(&self) -> bool {
        self.comparison.is_none() && matches!(self.page, LibraryPage::Browse)
    }

    fn show_challenges(&mut self) {
        self.comparison = None;
        self.page = LibraryPage::Challenges;
    }

    fn browse(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let width = if ui.available_width() < 1100.0 { 300.0 } else { 360.0 };
        let from_details = panel(ui, Edge::Right, "library details", width, 260.0..=520.0, |ui| {
            self.details.show(ui, &self.browser, shell)
        });
        let from_list = centre_panel(ui, |ui| {
            self.offer_undo(ui, shell);
            self.browser.show(ui)
        });
        if let Some(action) = from_details.or(from_list) {
            self.carry_out(action, shell);
        }
    }

    /// Compares the Workshop's program with its file or, if that is the same, with the version before.
    fn compare_workshop(&mut self, shell: &mut Shell) {
        let Some(now) = ChosenProgram::in_workshop(shell) else { return };
        let earlier = programs::earlier_version(&now, shell).unwrap_or_else(|| now.clone());
        self.comparison = Some(SideBySide::new([earlier, now]));
    }
}

impl Screen for LibraryScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.was_shown = true;
        self.browser.follow(ui.ctx(), shell);
        if let Some(comparison) = &mut self.comparison {
            if !comparison.show(ui, shell) {
                self.comparison = None;
            }
            return;
        }
        panel(ui, Edge::Left, "library sections", 196.0, 170.0..=300.0, |ui| self.sidebar(ui, shell));
        if self.is_browsing() {
            self.browse(ui, shell);
        } else if let Some(programs) = self.challenges.show(ui, shell) {
            self.comparison = Some(SideBySide::new(programs));
        }
    }

    fn tick(&mut self, ctx: &Context, shell: &mut Shell) {
        let is_shown = std::mem::take(&mut self.was_shown);
        shell.follow_library(ctx, is_shown);
        if !is_shown {
            self.browser.scores.rest();
        }
    }

    fn can(&self, command: Command) -> bool {
        match command {
            Command::Challenge | Command::CompareVersions => true,
            Command::GoBack => !self.is_browsing(),
            _ if !self.is_browsing() => false,
            Command::Find => true,
            Command::Undo => !self.deletions.is_empty(),
            _ => {
                let action = EntryAction::for_command(command);
                action.zip(self.browser.selected()).is_some_and(|(action, row)| action.suits(&row.entry))
            }
        }
    }

    fn run(&mut self, command: Command, _ctx: &Context, shell: &mut Shell) {
        match command {
            Command::Challenge => {
                self.challenges.start_new();
                self.show_challenges();
            }
            Command::CompareVersions => self.compare_workshop(shell),
            Command::GoBack if self.comparison.is_some() => self.comparison = None,
            Command::GoBack => self.page = LibraryPage::Browse,
            Command::Find => self.browser.wants_focus = true,
            Command::Undo => self.undo_deletion(shell),
            _ => {
                if let Some(action) = EntryAction::for_command(command) {
                    self.carry_out(action, shell);
                }
            }
        }
    }

    fn undo_title(&self, command: Command) -> Option<String> {
        let latest = self.deletions.last()?;
        (command == Command::Undo).then(|| format!("Delete {}", latest.title))
    }

    fn shareable(&self) -> Vec<Document> {
        let selected = self.browser.selected().and_then(|row| row.entry.content.as_ref().ok());
        if self.is_browsing() { selected.cloned().into_iter().collect() } else { Vec::new() }
    }

    fn place(&self) -> Value {
        let selected = self.browser.selected().and_then(|row| row.entry.path.as_deref()?.to_str());
        json!({
            "section": self.browser.query.section.word(),
            "order": self.browser.query.order.word(),
            "selected": selected,
            "challenges": matches!(self.page, LibraryPage::Challenges),
            "challenge": self.challenges.code(),
        })
    }

    fn return_to(&mut self, place: &Value, shell: &mut Shell) {
        let query = &mut self.browser.query;
        query.section = place["section"].as_str().and_then(Section::from_word).unwrap_or_default();
        query.order = place["order"].as_str().and_then(SortOrder::from_word).unwrap_or_default();
        if let Some(path) = place["selected"].as_str() {
            self.browser.select_file(Path::new(path), shell);
        }
        if let Some(code) = place["challenge"].as_str() {
            self.challenges.open_code(code, shell);
            self.challenges.is_fresh = false;
        }
        if place["challenges"] == true {
            self.show_challenges();
        }
    }

    fn open(&mut self, opened: OpenDocument, shell: &mut Shell) {
        if let Document::Challenge(challenge) = opened.document {
            self.challenges.open(*challenge, shell);
            self.show_challenges();
        }
    }
}
