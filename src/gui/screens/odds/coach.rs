//! The coach's page. In a league it gives hints one at a time, and shows an edit only when asked.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Align, Label, Layout, RichText, Ui, vec2};

use super::subject::FieldQuestion;
use crate::gui::kit::command::Command;
use crate::gui::kit::job::job_status;
use crate::gui::kit::widgets::{card, describe, empty_state, link, muted, primary_button, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::opponents::change_mark;
use crate::gui::shell::screen::Tab;
use crate::gui::shell::{Request, Shell};
use crate::jobs::Job;
use crate::odds::{Advice, Coaching, Contest, Field, Paired, coach_in};
use crate::program::Program;
use crate::words::{clipped, counted, grouped, percent};

/// Of a large field, only the opponents with the greatest changes are named.
const MOST_NAMED: usize = 8;

#[derive(Default)]
pub(super) struct CoachPage {
    job: Job<FieldQuestion, Coaching>,
    /// In a league: the hints that the player has asked for after the first, and those whose edits are shown.
    further_hints: usize,
    revealed: HashSet<usize>,
    applied: Option<AppliedAdvice>,
}

/// The advice that was last applied, for as long as its program is the Workshop's.
struct AppliedAdvice {
    words: String,
    program: Arc<Program>,
}

impl CoachPage {
    pub fn can_undo(&self) -> bool {
        self.applied.is_some()
    }

    pub fn undo(&mut self, shell: &mut Shell) {
        self.applied = None;
        shell.request(Request::RunIn(Tab::Workshop, Command::Undo));
    }

    pub fn show(&mut self, ui: &mut Ui, question: &FieldQuestion, shell: &mut Shell) {
        if self.job.input() != Some(question) {
            self.further_hints = 0;
            self.revealed.clear();
            self.applied = self.applied.take().filter(|applied| applied.program == question.player.program);
        }
        self.applied_notice(ui, shell);
        self.job.follow(ui.ctx(), question, |question, worker| {
            coach_in(&question.field, &question.player, question.batch(), worker.progress)
        });
        let Some(coaching) = job_status(ui, &mut self.job) else { return };
        let field = &*question.field;
        ui.label(summary(coaching, field.contest));
        if coaching.advice.is_empty() {
            return empty_state(ui, icons::SEAL_CHECK, "No small change gains more than noise.");
        }

        let shown = if field.is_league { 1 + self.further_hints } else { coaching.advice.len() };
        for (index, advice) in coaching.advice.iter().enumerate().take(shown) {
            if field.is_league && !self.revealed.contains(&index) {
                if hint_card(ui, index + 1, advice) {
                    self.revealed.insert(index);
                }
            } else if edit_card(ui, advice, field) {
                shell.request(Request::Revise("The coach's advice".to_owned(), Program::clone(&advice.program)));
                // Whoever it was measured against, the program can now be entered in the league.
                if shell.league_for(&field.terms).is_some() {
                    shell.career.set_coached(true);
                }
                self.applied =
                    Some(AppliedAdvice { words: advice.words.clone(), program: Arc::clone(&advice.program) });
            }
        }
        if field.is_league {
            ui.horizontal_wrapped(|ui| {
                if shown < coaching.advice.len() && ui.button("Another hint").clicked() {
                    self.further_hints += 1;
                }
                muted(ui, "Hints are free. If you let the coach apply an edit, the league's medals say so.");
            });
        }
    }

    fn applied_notice(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(applied) = &self.applied else { return };
        let text = format!("{} Applied: {}.", icons::CHECK_CIRCLE, applied.words);
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::of(ui).good, text);
            if link(ui, "Undo").clicked() {
                self.undo(shell);
            }
        });
    }
}

fn summary(coaching: &Coaching, contest: Contest) -> String {
    let result = match contest {
        Contest::Attack => format!("wins {} of", coaching.wins),
        Contest::BothColours => format!("scores {} in", percent(coaching.score.score())),
    };
    let tried = counted(grouped(coaching.tried as u64), "change");
    format!("As it is, your program {result} {} battles. {tried} tried.", grouped(coaching.wins.tries))
}

/// A card with the gain at the left, `content` in the middle and `button` at the right. Gives whether that was clicked.
fn advice_card(
    ui: &mut Ui,
    change: Paired,
    content: impl FnOnce(&mut Ui),
    button: impl FnOnce(&mut Ui) -> egui::Response,
) -> bool {
    let theme = theme::of(ui);
    let frame = card(ui).inner_margin(14).show(ui, |ui| {
        let width = ui.available_width();
        let row = ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(84.0, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(84.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                strong(ui, format!("▲ {:.1}", 100.0 * change.gain()), 19.0, theme.good)
                    .on_hover_text("Points gained, for this change on its own.");
                ui.label(RichText::new(format!("±{:.1} points", 100.0 * change.margin())).small().color(theme.muted));
            });
            ui.allocate_ui_with_layout(vec2(width - 230.0, 0.0), Layout::top_down(Align::Min), content);
            ui.with_layout(Layout::right_to_left(Align::Min), button).inner.clicked()
        });
        row.inner
    });
    frame.inner
}

/// Gives whether the player asks for the edit.
fn hint_card(ui: &mut Ui, number: usize, advice: &Advice) -> bool {
    let content = |ui: &mut Ui| {
        strong(ui, format!("{} Hint {number}", icons::LIGHTBULB), theme::SMALL, theme::of(ui).gold);
        ui.add(Label::new(RichText::new(&advice.hint).size(theme::LARGE)).wrap());
    };
    advice_card(ui, advice.change, content, |ui| {
        let button = ui.button("Show the edit");
        describe(&button, &format!("Show the edit for hint {number}"));
        button
    })
}

/// Gives whether the player takes it.
fn edit_card(ui: &mut Ui, advice: &Advice, field: &Field) -> bool {
    let content = |ui: &mut Ui| {
        ui.add(Label::new(format!("{}.", advice.words)).wrap());
        if field.opponents.len() > 1 {
            ui.horizontal_wrapped(|ui| gains_and_losses(ui, advice, field));
        }
    };
    advice_card(ui, advice.change, content, |ui| {
        let button = primary_button(ui, "Apply");
        describe(&button, &format!("Apply: {}", advice.words));
        button
    })
}

/// What the change does against each opponent, the losses first.
fn gains_and_losses(ui: &mut Ui, advice: &Advice, field: &Field) {
    let theme = theme::of(ui);
    let mut changes: Vec<_> = advice.by_opponent.iter().zip(&field.opponents).collect();
    changes.retain(|(change, _)| change_mark(**change, theme).is_some());
    changes.sort_by(|(one, _), (other, _)| {
        let is_gain = |change: &Paired| change.gain() > 0.0;
        is_gain(one).cmp(&is_gain(other)).then(other.gain().abs().total_cmp(&one.gain().abs()))
    });
    for &(&change, opponent) in changes.iter().take(MOST_NAMED) {
        let Some((mark, colour)) = change_mark(change, theme) else { continue };
        let text = RichText::new(format!("{mark}  {}", clipped(&opponent.program.name, 24))).size(12.5).color(colour);
        ui.add(egui::Button::new(text).fill(theme.tint(colour, 0.12)).small().sense(egui::Sense::hover()));
    }
    if changes.iter().all(|(change, _)| change.gain() > 0.0) {
        ui.label(RichText::new("No loss against anybody").size(12.5).color(theme.muted));
    }
}
