//! The forecast in full: a bar for each opponent, what the last edit did to it, and why the player loses.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use super::LiveForecast;
use super::field::FieldFigures;
use super::top_bar::excuse;
use crate::arena::Look;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{describe, empty_state, heading_with, link, segments, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::opponents::{OpponentBars, change_mark};
use crate::gui::shell::screen::Tab;
use crate::gui::shell::{Request, Shell};
use crate::words::{clipped, percent};

const ROW_HEIGHT: f32 = 26.0;
const CAUSES_SHOWN: usize = 3;

impl LiveForecast {
    pub fn panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.panel_was_shown = true;
        if self.field.latest_figures().is_none() {
            let text = if self.field.is_empty() {
                "No program in the library can play under this rulebook.".to_owned()
            } else {
                excuse(self.field.error())
            };
            return empty_state(ui, icons::CHART_BAR_HORIZONTAL, &text);
        }
        ScrollArea::vertical().id_salt("forecast").auto_shrink(false).show(ui, |ui| {
            ui.scope(|ui| self.scores(ui, shell));
            self.causes(ui, shell);
            self.footer(ui);
        });
    }

    fn scores(&self, ui: &mut Ui, shell: &mut Shell) {
        let Some(figures) = self.field.latest_figures() else { return };
        if self.field.figures().is_none() {
            ui.multiply_opacity(0.6);
        }
        header(ui, figures);
        let mut looks: Vec<Look> = Vec::new();
        if figures.field.is_league {
            looks.extend(shell.career.current().league.opponents.iter().map(|opponent| opponent.look));
        }
        let bars = OpponentBars {
            field: &figures.field,
            player: &figures.player,
            score: &figures.study.score,
            changes: &figures.study.change.opponents,
            looks: &looks,
            selected: self.rival_in(figures),
            row_height: ROW_HEIGHT,
        };
        bars.show(ui, shell);
        if let Some(funds) = unspent(figures)
            && link(ui, &format!("You have {funds} of the budget left. Recruit…")).clicked()
        {
            shell.request(Request::Run(Command::EditSquad));
        }
    }

    /// The opponent on the board, or else the one that the player does worst against.
    pub(super) fn rival_in(&self, figures: &FieldFigures) -> Option<usize> {
        let score = &figures.study.score;
        let on_the_board = self.rival.filter(|&rival| figures.field.is_league && rival < score.opponents.len());
        on_the_board.or_else(|| score.hardest())
    }

    fn causes(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(figures) = self.field.latest_figures() else { return };
        let Some(rival) = self.rival_in(figures) else { return };
        let name = clipped(&figures.field.opponents[rival].program.name, 24);
        let is_beaten = figures.study.score.opponents[rival].is_winning();
        let title = if is_beaten { format!("Losses to {name}") } else { format!("Why you lose to {name}") };
        heading_with(ui, &title, |ui| {
            ui.spacing_mut().item_spacing.x = 12.0;
            for (command, title) in [(Command::Coach, "Hint"), (Command::WhyDoILose, "More")] {
                let link = link(ui, title);
                describe(&link, command.title());
                if link.on_hover_text(command.hint(ui.ctx())).clicked() {
                    shell.request(Request::RunIn(Tab::Odds, command));
                }
            }
        });
        // It waits for the forecast, so that one core stays free.
        if !self.field.is_running() && self.field.figures().is_some() {
            self.scout.follow(ui.ctx(), &figures.field, &figures.player, rival);
        }
        self.scout.show(ui, CAUSES_SHOWN, false, shell);
    }

    fn footer(&mut self, ui: &mut Ui) {
        if !self.field.is_league() {
            return;
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.label(RichText::new("Figures on tiles").color(theme::of(ui).muted));
            if let Some(picked) = segments(ui, self.counts_tiles_in_duel, &[(false, "League"), (true, "This battle")]) {
                self.counts_tiles_in_duel = picked;
            }
        });
    }
}

/// What is left of a league's budget, if that would buy a unit and there is still somebody to beat.
fn unspent(figures: &FieldFigures) -> Option<i64> {
    let rules = figures.field.terms.rules();
    let funds = figures.field.budget? - figures.player.program.cost(rules);
    let cheapest = rules.kinds.iter().filter(|kind| !kind.captain).map(|kind| kind.cost).min()?;
    let score = &figures.study.score;
    (funds >= cheapest.max(1).into() && score.beaten() < score.opponents.len()).then_some(funds)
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
        let warning = format!("{} This does not count: {excess}.", icons::WARNING);
        ui.add(Label::new(RichText::new(warning).color(theme.gold)).wrap());
    }
}
