//! Choosing the program to seal or to answer with.

use std::sync::Arc;

use egui::{Sense, Ui, Vec2};

use super::ChallengePage;
use crate::battle::Army;
use crate::challenge::{Challenge, ChallengeTerms};
use crate::gui::kit::widgets::{banner, heading, muted, primary_button, segments, well};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::thumbnail;
use crate::gui::screens::library::programs::ChosenProgram;
use crate::gui::shell::Shell;
use crate::gui::shell::screen::OpenedAs;
use crate::problem::Result;
use crate::program::Program;
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::words::{clipped, counted, quoted};

/// Whether a program may play under a rulebook. It is checked again only when either changes.
pub(super) struct Admission {
    program: Arc<Program>,
    rules: Arc<Rulebook>,
    verdict: Result<()>,
}

impl ChallengePage {
    pub(super) fn offer_sealing(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(chosen) = self.choose_program(ui, shell) else { return };
        let rules = chosen.program.own_rulebook();
        ui.horizontal(|ui| {
            muted(ui, "Battles, half in each colour");
            if let Some(battles) = segments(ui, self.battles, &[(10, "10"), (100, "100"), (1000, "1,000")]) {
                self.battles = battles;
            }
        });
        let is_admitted = self.check(ui, &chosen.program, rules);
        if ui.add_enabled_ui(is_admitted, |ui| primary_button(ui, "Seal it")).inner.clicked() {
            let terms = ChallengeTerms::new(rules, self.battles);
            let sealed = terms.and_then(|terms| shell.home.challenges().seal(terms, &chosen.program));
            if let Some(challenge) = shell.report(sealed) {
                self.open(challenge, shell);
            }
        }
    }

    pub(super) fn offer_answering(&mut self, ui: &mut Ui, challenge: &Challenge, shell: &mut Shell) {
        let Some(chosen) = self.choose_program(ui, shell) else { return };
        let terms = &challenge.terms;
        if let Some(difference) = chosen.program.foreign_rulebook(terms.rules()) {
            banner(ui, icons::WARNING, theme::of(ui).gold, &difference);
            offer_ways_out(ui, &chosen.program, &terms.rulebook.content, shell);
        }
        let is_admitted = self.check(ui, &chosen.program, terms.rules());
        if ui.add_enabled_ui(is_admitted, |ui| primary_button(ui, "Answer with it")).inner.clicked() {
            let answered = shell.home.challenges().answer(challenge, &chosen.program);
            if let Some(answered) = shell.report(answered) {
                self.open(answered, shell);
            }
        }
        muted(ui, "There is no hurry: the challenge waits here while you work on your program.");
    }

    fn choose_program(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<ChosenProgram> {
        let in_workshop = ChosenProgram::in_workshop(shell)?;
        let chosen = self.program.clone().unwrap_or_else(|| in_workshop.clone());
        let program = &chosen.program;
        heading(ui, "Your program");
        well(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                let (picture, _) = ui.allocate_exact_size(Vec2::splat(100.0), Sense::hover());
                thumbnail(ui.painter(), picture, program, theme::of(ui).blue);
                ui.vertical(|ui| {
                    if let Some(picked) = chosen.picker(ui, "Your program", theme::of(ui).blue, None, shell) {
                        self.program = if picked == in_workshop { None } else { Some(picked) };
                    }
                    ui.indent("facts", |ui| facts(ui, program));
                });
            });
        });
        Some(chosen)
    }

    /// Shows why the program may not play, if it may not.
    fn check(&mut self, ui: &mut Ui, program: &Arc<Program>, rules: &Arc<Rulebook>) -> bool {
        self.admission.take_if(|known| known.program != *program || known.rules != *rules);
        let admission = self.admission.get_or_insert_with(|| Admission {
            program: Arc::clone(program),
            rules: Arc::clone(rules),
            verdict: ChallengeTerms::new(rules, self.battles).and_then(|terms| terms.admit(program)),
        });
        if let Err(error) = &admission.verdict {
            banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &clipped(&error.problems()[0].message, 400));
        }
        admission.verdict.is_ok()
    }
}

fn facts(ui: &mut Ui, program: &Arc<Program>) {
    let army = Army::new(Arc::clone(program));
    let rules = program.own_rulebook();
    let command = army.command.as_deref().map_or_else(|| "the default attack".to_owned(), quoted);
    muted(ui, format!("It plays {command}, with {}.", counted(army.tiles_in_play(), "tile")));
    muted(ui, format!("Its squad costs {} under {}.", program.cost(rules), rules.label()));
}

fn offer_ways_out(ui: &mut Ui, program: &Program, rulebook: &LinkedRulebook, shell: &mut Shell) {
    ui.horizontal_wrapped(|ui| {
        if ui.button("Open a copy under these rules").clicked() {
            shell.open(program.clone().bringing(rulebook).into(), None, OpenedAs::Main);
        }
        if ui.button("Start a new program for them").clicked() {
            shell.open(Program::blank(&rulebook.rulebook).bringing(rulebook).into(), None, OpenedAs::Main);
        }
    });
}
