//! Two programs side by side, with what changed and what that does to the score.

mod scores;
mod squads;
mod tiles;

use egui::{Color32, ScrollArea, Ui};

use super::programs::ChosenProgram;
use crate::diff::{ChangeSort, ProgramDiff};
use crate::gui::kit::icons;
use crate::gui::kit::job::job_status;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{
    Edge, centre_panel, checkbox, describe, heading, heading_with, icon_button, muted, panel,
};
use crate::gui::shell::Shell;
use crate::jobs::Job;
use crate::program::Letter;
use crate::words::counted;
use scores::ScoreChange;

/// The list beside the programs stops here. `compgrid diff` prints all.
const MOST_NOTES: usize = 100;

pub(super) struct SideBySide {
    /// The earlier and the later.
    programs: [ChosenProgram; 2],
    diff: Job<(), ProgramDiff>,
    formation: Option<Letter>,
    shows_only_changes: bool,
    scores: ScoreChange,
}

/// The sign and the colour of a change. `None` for what is the same.
fn mark_of(sort: ChangeSort, theme: &Theme) -> Option<(&'static str, Color32)> {
    match sort {
        ChangeSort::Same => None,
        ChangeSort::Added => Some((icons::PLUS_CIRCLE, theme.good)),
        ChangeSort::Removed => Some((icons::MINUS_CIRCLE, theme.bad)),
        ChangeSort::Changed => Some((icons::PENCIL_SIMPLE, theme.gold)),
        ChangeSort::Moved => Some((icons::ARROW_CIRCLE_RIGHT, theme.purple)),
    }
}

impl SideBySide {
    pub fn new(programs: [ChosenProgram; 2]) -> Self {
        Self {
            programs,
            diff: Job::default(),
            formation: None,
            shows_only_changes: false,
            scores: ScoreChange::default(),
        }
    }

    /// Gives whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        if self.diff.input().is_none() {
            let [before, after] = self.programs.each_ref().map(|chosen| chosen.program.clone());
            self.diff.start(ui.ctx(), (), move |_| ProgramDiff::between(&before, &after));
        }
        self.diff.poll();
        let width = if ui.available_width() < 1250.0 { 310.0 } else { 380.0 };
        panel(ui, Edge::Right, "comparison scores", width, 280.0..=520.0, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.scores.show(ui, &self.programs, shell);
                self.notes(ui);
            });
        });
        centre_panel(ui, |ui| {
            let stays_open = self.header(ui);
            self.pickers(ui, shell);
            if let Some(diff) = job_status(ui, &mut self.diff) {
                squads::show(ui, &self.programs, diff, &mut self.formation);
                heading_with(ui, "Tiles", |ui| checkbox(ui, &mut self.shows_only_changes, "Only the changes"));
                tiles::show(ui, &self.programs, diff, self.shows_only_changes);
            }
            stays_open
        })
    }

    fn header(&mut self, ui: &mut Ui) -> bool {
        let row = ui.horizontal(|ui| {
            let goes_back = ui.button(format!("{}  Back", icons::CARET_LEFT));
            describe(&goes_back, "Back");
            if icon_button(ui, icons::ARROWS_LEFT_RIGHT, "Swap before and after").clicked() {
                self.programs.reverse();
                self.diff.reset();
            }
            let theme = theme::of(ui);
            for sort in [ChangeSort::Added, ChangeSort::Removed, ChangeSort::Changed, ChangeSort::Moved] {
                let count =
                    self.diff.output().map_or(0, |diff| diff.notes.iter().filter(|note| note.sort == sort).count());
                if let Some((icon, colour)) = mark_of(sort, theme)
                    && count > 0
                {
                    ui.add_space(6.0);
                    ui.colored_label(colour, format!("{icon} {count} {sort}"));
                }
            }
            !goes_back.clicked()
        });
        row.inner
    }

    fn pickers(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let with_versions = self.programs.iter().rev().find(|chosen| chosen.has_versions()).cloned();
        ui.columns(2, |columns| {
            for (index, (ui, label)) in columns.iter_mut().zip(["Before", "After"]).enumerate() {
                ui.horizontal(|ui| {
                    muted(ui, label);
                    let colour = theme::of(ui).text;
                    if let Some(picked) = self.programs[index].picker(ui, label, colour, with_versions.as_ref(), shell)
                    {
                        self.programs[index] = picked;
                        self.diff.reset();
                        ui.ctx().request_repaint();
                    }
                });
            }
        });
    }

    fn notes(&self, ui: &mut Ui) {
        let Some(diff) = self.diff.output() else { return };
        heading(ui, "In words");
        if diff.notes.is_empty() {
            muted(ui, "The two are the same. Pick another program or version above either one.");
        }
        for note in diff.notes.iter().take(MOST_NOTES) {
            ui.horizontal_top(|ui| {
                if let Some((icon, colour)) = mark_of(note.sort, theme::of(ui)) {
                    ui.colored_label(colour, icon);
                }
                ui.add(egui::Label::new(&note.sentence).wrap());
            });
        }
        if diff.notes.len() > MOST_NOTES {
            muted(ui, format!("And {}.", counted(diff.notes.len() - MOST_NOTES, "more change")));
        }
    }
}
