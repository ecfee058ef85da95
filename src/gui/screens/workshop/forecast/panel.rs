//! The forecast in full: a bar for each opponent, with what the last edit did to it.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use super::LiveForecast;
use super::field::FieldFigures;
use super::top_bar::excuse;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{describe, empty_state, segments, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::opponents::{OpponentBars, change_mark};
use crate::gui::shell::screen::Tab;
use crate::gui::shell::{Request, Shell};
use crate::words::percent;

const FOOTER_HEIGHT: f32 = 34.0;

impl LiveForecast {
    pub fn panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.panel_was_shown = true;
        let Some(figures) = self.field.latest_figures() else {
            let text = if self.field.is_empty() {
                "No program in the library can play under this rulebook.".to_owned()
            } else {
                excuse(self.field.error())
            };
            return empty_state(ui, icons::CHART_BAR_HORIZONTAL, &text);
        };
        let is_outdated = self.field.figures().is_none();
        ui.scope(|ui| {
            if is_outdated {
                ui.multiply_opacity(0.6);
            }
            header(ui, figures);
            bars(ui, figures, shell);
        });
        self.footer(ui, shell);
    }

    fn footer(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.horizontal(|ui| {
            for (command, icon, title) in [
                (Command::WhyDoILose, icons::STETHOSCOPE, "Why?"),
                (Command::Coach, icons::CHALKBOARD_TEACHER, "Coach"),
            ] {
                let button = ui.button(format!("{icon} {title}"));
                describe(&button, command.title());
                if button.on_hover_text(command.hint(ui.ctx())).clicked() {
                    shell.request(Request::RunIn(Tab::Odds, command));
                }
            }
            if self.field.is_league() {
                ui.add_space(4.0);
                let icon = ui.label(RichText::new(icons::PERCENT).color(theme::of(ui).muted));
                icon.on_hover_text("Which battles the percentages on your tiles are counted over.");
                let choices = [(false, "League"), (true, "This battle")];
                if let Some(picked) = segments(ui, self.counts_tiles_in_duel, &choices) {
                    self.counts_tiles_in_duel = picked;
                }
            }
        });
    }
}

fn header(ui: &mut Ui, figures: &FieldFigures) {
    let theme = theme::of(ui);
    let score = &figures.study.score;
    let opponents = score.opponents.len();
    let is_won = score.beaten() == opponents && figures.excess.is_none();
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some((mark, colour)) = change_mark(figures.study.change.total, theme) {
                strong(ui, mark, theme::BODY, colour).on_hover_text("What your last edit did, on the same seeds.");
            }
            strong(ui, percent(score.score()), 19.0, theme.blue)
                .on_hover_text("Your score: wins and half the draws, in both colours.");
            let beaten = RichText::new(format!("{} of {opponents} beaten", score.beaten()));
            ui.label(beaten.color(if is_won { theme.good } else { theme.muted }));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(&figures.field.name).font(theme::bold(theme::BODY))).truncate());
            });
        });
    });
    if let Some(excess) = &figures.excess
        && figures.field.is_league
    {
        let warning = format!("{} It cannot enter: {excess}.", icons::WARNING);
        ui.add(Label::new(RichText::new(warning).color(theme.gold)).truncate());
    }
}

fn bars(ui: &mut Ui, figures: &FieldFigures, shell: &mut Shell) {
    let score = &figures.study.score;
    let changes = &figures.study.change.opponents;
    let room = ui.available_height() - FOOTER_HEIGHT;
    let row_height = (room / score.opponents.len() as f32).floor().clamp(22.0, 46.0);
    ScrollArea::vertical().max_height(room).auto_shrink(false).show(ui, |ui| {
        OpponentBars { field: &figures.field, player: &figures.player, score, changes, row_height }.show(ui, shell);
    });
}
