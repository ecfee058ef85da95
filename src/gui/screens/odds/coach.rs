//! The coach's page.

use std::sync::Arc;

use egui::{Align, Label, Layout, Ui};

use super::Question;
use super::charts::title;
use super::task::Task;
use crate::battle::Side;
use crate::gui::kit::widgets::{card, describe, empty_state, link, muted, primary_button, segments, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::screen::Tab;
use crate::gui::shell::{Request, Shell};
use crate::jobs::Progress;
use crate::odds::{Advice, Coaching, coach};
use crate::program::Program;
use crate::words::{clipped, counted, grouped};

#[derive(Default)]
pub(super) struct CoachPage {
    pub against_the_field: bool,
    task: Task<Question, Coaching>,
    /// The advice that was last applied, with the program that it made, while that is still the Workshop's.
    applied: Option<(String, Arc<Program>)>,
}

impl CoachPage {
    pub fn can_undo(&self) -> bool {
        self.applied.is_some()
    }

    pub fn undo(&mut self, shell: &mut Shell) {
        self.applied = None;
        shell.request(Request::RunIn(Tab::Workshop, crate::gui::kit::command::Command::Undo));
    }

    pub fn show(&mut self, ui: &mut Ui, mut question: Question, shell: &mut Shell) {
        title(
            ui,
            "Coach",
            "It tries small changes to your program, then measures the best ones on seeds that the search did not use.",
        );
        let red = question.battle.armies[Side::Red].clone();
        let targets = [(false, &*format!("Against {}", clipped(&red.program.name, 40))), (true, "Against the field")];
        self.against_the_field = segments(ui, self.against_the_field, &targets).unwrap_or(self.against_the_field);
        if !self.against_the_field {
            question.opponents = vec![red];
        }
        self.applied.take_if(|(_, program)| **program != *question.battle.program(Side::Blue));
        if let Some((words, _)) = self.applied.clone() {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(theme::of(ui).good, format!("{} Applied: {words}.", icons::CHECK_CIRCLE));
                if link(ui, "Undo").clicked() {
                    self.undo(shell);
                }
            });
        }
        if question.opponents.is_empty() {
            return empty_state(ui, icons::USERS_THREE, "Tick some opponents at the left.");
        }
        let work = |question: &Question, progress: &Progress| {
            coach(&question.battle, &question.opponents, question.batch(), progress)
        };
        let Some(coaching) = self.task.answer(ui, &question, work) else { return };
        ui.label(format!(
            "As it is, your program wins {} of {} battles. {} tried.",
            coaching.wins,
            grouped(coaching.wins.tries),
            counted(coaching.tried, "change")
        ));
        if coaching.advice.is_empty() {
            empty_state(ui, icons::SEAL_CHECK, "No small change gains more than noise.");
        }
        for advice in coaching.advice.iter().filter(|advice| offer(ui, advice)) {
            shell.request(Request::Revise("The coach's advice".to_owned(), advice.program.clone()));
            self.applied = Some((advice.words.clone(), Arc::new(advice.program.clone())));
        }
    }
}

/// Gives whether the player took it.
fn offer(ui: &mut Ui, advice: &Advice) -> bool {
    let theme = theme::of(ui);
    let frame = card(ui).inner_margin(14).show(ui, |ui| {
        ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 36.0), Layout::right_to_left(Align::Center), |ui| {
            let apply = primary_button(ui, "Apply");
            describe(&apply, &format!("Apply: {}", advice.words));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.allocate_ui(egui::vec2(140.0, 36.0), |ui| {
                    ui.set_min_width(140.0);
                    strong(ui, format!("▲ {:.1}", 100.0 * advice.change.gain()), 19.0, theme.good)
                        .on_hover_text("Points of the win rate, for this change on its own.");
                    muted(ui, format!("±{:.1}", 100.0 * advice.change.margin()));
                });
                ui.add(Label::new(format!("{}.", advice.words)).wrap());
            });
            apply.clicked()
        })
    });
    frame.inner.inner
}
