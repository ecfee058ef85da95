//! The versions of the selected file, each with what it changed.

use std::path::Path;

use egui::{Align2, Sense, Stroke, Ui, pos2, vec2};

use super::actions::EntryAction;
use super::programs::ChosenProgram;
use crate::diff::ProgramDiff;
use crate::formats::Document;
use crate::gui::kit::job::job_status;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{describe, heading, muted, name_field, paint};
use crate::gui::parts::entries::time_since;
use crate::gui::shell::Shell;
use crate::gui::shell::screen::OpenedAs;
use crate::jobs::{Job, Progress};
use crate::library::SavedVersion;
use crate::library::home::{Entry, Home};
use crate::problem::Result;
use crate::words::counted;

/// Older versions are listed without their changes, which would take reading each of them.
const MOST_DESCRIBED: usize = 50;
const ROW_HEIGHT: f32 = 40.0;

#[derive(Default)]
pub(super) struct VersionList {
    job: Job<Entry, Vec<DescribedVersion>>,
    /// The number of the version whose buttons are shown.
    opened: Option<u32>,
}

#[derive(Clone)]
struct DescribedVersion {
    version: SavedVersion,
    changes: String,
}

fn described_versions(home: &Home, path: &Path, progress: &Progress) -> Result<Vec<DescribedVersion>> {
    let versions = home.versions(path).list()?;
    let mut described = Vec::new();
    for (index, version) in versions.iter().enumerate() {
        progress.check()?;
        let changes = match versions.get(index + 1) {
            None => "The first that was kept.".to_owned(),
            Some(earlier) if index < MOST_DESCRIBED => changes_between(earlier, version),
            Some(_) => String::new(),
        };
        described.push(DescribedVersion { version: version.clone(), changes });
    }
    Ok(described)
}

fn changes_between(earlier: &SavedVersion, later: &SavedVersion) -> String {
    match (earlier.load(), later.load()) {
        (_, Err(_)) => "Damaged.".to_owned(),
        (Ok(Document::Program(before)), Ok(Document::Program(after))) => {
            let notes = ProgramDiff::between(&before, &after).map(|diff| diff.notes).unwrap_or_default();
            match notes.as_slice() {
                [] => String::new(),
                [only] => only.sentence.clone(),
                all @ [first, ..] => format!("{}. {}", counted(all.len(), "change"), first.sentence),
            }
        }
        _ => String::new(),
    }
}

impl VersionList {
    pub fn show(&mut self, ui: &mut Ui, entry: &Entry, shell: &mut Shell) -> Option<EntryAction> {
        let path = entry.path.clone()?;
        if self.job.input().is_some_and(|known| known.path != entry.path) {
            self.opened = None;
        }
        let home = shell.home.clone();
        self.job.follow(ui.ctx(), entry, move |_, worker| described_versions(&home, &path, worker.progress));
        heading(ui, "Versions");
        if self.job.is_running() {
            return None;
        }
        let versions = job_status(ui, &mut self.job)?.clone();
        let mut action = None;
        for (index, described) in versions.iter().enumerate() {
            let number = described.version.number;
            let is_opened = self.opened == Some(number);
            if version_row(ui, described, index == 0, is_opened) {
                self.opened = if is_opened { None } else { Some(number) };
            }
            if is_opened {
                action = ui.indent(number, |ui| self.controls(ui, &described.version, index == 0, shell)).inner;
            }
        }
        if versions.len() == 1 {
            muted(ui, "Each save keeps the version before it.");
        }
        action
    }

    fn controls(
        &mut self,
        ui: &mut Ui,
        version: &SavedVersion,
        is_now: bool,
        shell: &mut Shell,
    ) -> Option<EntryAction> {
        if let Some(name) = name_field(ui, "Name this version", &version.name, false) {
            shell.report(version.clone().rename(&name));
            self.job.reset();
        }
        if is_now {
            return None;
        }
        let is_program = self.job.input().is_some_and(|entry| entry.program().is_some());
        let row = ui.horizontal_wrapped(|ui| {
            let button = |ui: &mut Ui, title: &str, tip: &str| {
                let response = ui.button(title).on_hover_text(tip);
                describe(&response, &format!("{title} {}", version.title()));
                response.clicked()
            };
            if button(ui, "Open", "Open a copy of it. The file stays as it is.") {
                open_copy(version, OpenedAs::Main, shell);
            }
            if is_program && button(ui, "Fight", "Make it the opponent of the program in the Workshop.") {
                open_copy(version, OpenedAs::Opponent, shell);
            }
            if is_program && button(ui, "Compare", "Show it beside what the file holds now.") {
                return shell.report(ChosenProgram::of_version(version)).map(EntryAction::CompareWith);
            }
            if button(ui, "Restore", "Make it what the file holds. Nothing is lost: that is kept as a version.") {
                return shell.report(version.load()).map(EntryAction::Restore);
            }
            None
        });
        row.inner
    }
}

fn open_copy(version: &SavedVersion, role: OpenedAs, shell: &mut Shell) {
    if let Some(document) = shell.report(version.load()) {
        let name = format!("{} ({})", document.title(), version.title());
        shell.open(document.renamed(&name), None, role);
    }
}

/// A stop on a line of time. Gives whether it was clicked.
fn version_row(ui: &mut Ui, described: &DescribedVersion, is_now: bool, is_opened: bool) -> bool {
    let DescribedVersion { version, changes } = described;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    if !ui.is_rect_visible(rect) {
        return false;
    }
    let theme = theme::of(ui);
    let painter = ui.painter();
    if is_opened || response.hovered() || response.has_focus() {
        painter.rect_filled(rect, theme::RADIUS, if is_opened { theme.selected } else { theme.raised });
    }
    let stop = rect.min + vec2(12.0, 12.0);
    if version.number > 1 && !is_opened {
        painter.vline(stop.x, stop.y..=rect.bottom() + 14.0, Stroke::new(1.5, theme.line));
    }
    let colour = match (is_now, version.name.is_empty()) {
        (true, _) => theme.blue,
        (false, true) => theme.muted,
        (false, false) => theme.gold,
    };
    painter.circle_filled(stop, 4.5, colour);
    let left = stop.x + 14.0;
    let right = rect.right() - 6.0;
    let age = if is_now { "current".to_owned() } else { version.saved.map(time_since).unwrap_or_default() };
    let small = theme::font(theme::SMALL);
    let age = painter.text(pos2(right, stop.y), Align2::RIGHT_CENTER, age, small.clone(), theme.muted);
    let title = version.title();
    paint::line(
        painter,
        pos2(left, stop.y),
        Align2::LEFT_CENTER,
        &title,
        theme::bold(13.0),
        theme.text,
        age.left() - left,
    );
    paint::line(painter, pos2(left, stop.y + 17.0), Align2::LEFT_CENTER, changes, small, theme.muted, right - left);
    describe(&response, &title);
    if changes.is_empty() { response.clicked() } else { response.on_hover_text(changes).clicked() }
}
