//! The three steps of a challenge, and what to do next at each.

use egui::{Align2, Sense, Stroke, Ui, pos2, vec2};

use super::{ChallengePage, ShownChallenge, result};
use crate::formats::Stored;
use crate::gui::kit::job::job_status;
use crate::gui::kit::sound::Sound;
use crate::gui::kit::widgets::{banner, heading, muted, paint, primary_button, strong, text_field};
use crate::gui::kit::{flourish, icons, theme};
use crate::gui::parts::code_box::{code_box, code_length};
use crate::gui::screens::library::programs::ChosenProgram;
use crate::gui::shell::{Request, Shell};
use crate::library::ChallengeRole;
use crate::words::{capitalised, clipped, quoted};

const STEPS: [(&str, &str); 3] =
    [("Seal", "The challenger"), ("Answer", "The friend"), ("Settle", "The challenger again")];

impl ChallengePage {
    pub(super) fn show_step(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<[ChosenProgram; 2]> {
        ui.spacing_mut().item_spacing.y = 8.0;
        let Some(shown) = self.shown.clone() else {
            step_line(ui, 0);
            title(ui, "Challenge a friend");
            ui.label(
                "Whoever sees a program first can tune against it. A sealed challenge shows nothing of yours until \
                 your friend has chosen theirs. It takes three pastes and no server.",
            );
            self.offer_sealing(ui, shell);
            self.ask_for_code(ui, "Or have you been sent a code?", shell);
            return None;
        };
        let challenge = &shown.challenge;
        let is_challenger = shown.role == ChallengeRole::Challenger;
        match (&challenge.answer, &challenge.settlement) {
            (None, _) if is_challenger => self.await_answer(ui, &shown, shell),
            (None, _) => {
                step_line(ui, 1);
                title(ui, "You are challenged");
                ui.label("Your friend has sealed a program and can no longer change it. Choose yours to meet it.");
                for line in challenge.summary() {
                    muted(ui, clipped(&line, 300));
                }
                self.offer_answering(ui, challenge, shell);
            }
            (Some(_), None) if !is_challenger => self.await_result(ui, &shown, shell),
            (Some(_), _) => return self.show_match(ui, &shown, shell),
        }
        None
    }

    fn await_answer(&mut self, ui: &mut Ui, shown: &ShownChallenge, shell: &mut Shell) {
        step_line(ui, 1);
        title(ui, &format!("{} is sealed", quoted(shown.sealed_name.as_deref().unwrap_or_default())));
        ui.label(format!(
            "The match is {}. A copy of your program is kept for it, so you may go on editing, or quit.",
            shown.challenge.terms.in_words()
        ));
        offer_code(ui, "Send this code to your friend", shown, shell);
        self.ask_for_code(ui, "Then paste their answer", shell);
    }

    fn await_result(&mut self, ui: &mut Ui, shown: &ShownChallenge, shell: &mut Shell) {
        step_line(ui, 2);
        if shown.role == ChallengeRole::Onlooker {
            title(ui, "An answer to somebody else's challenge");
            ui.label("Only the challenger can settle it, on the computer where it was sealed. Send it to them.");
            return;
        }
        let name = shown.challenge.answer.as_ref().map_or("", |answer| &answer.program.content.name);
        title(ui, &format!("You have answered with {}", quoted(name)));
        ui.label("The challenger pastes your answer, which plays the match, and sends you the result.");
        offer_code(ui, "Send this code back", shown, shell);
        self.ask_for_code(ui, "Then paste the result", shell);
    }

    /// Settles an answer, or verifies a result.
    fn show_match(&mut self, ui: &mut Ui, shown: &ShownChallenge, shell: &mut Shell) -> Option<[ChosenProgram; 2]> {
        let folder = shell.home.challenges();
        let challenge = shown.challenge.clone();
        let has_ended = self.match_job.follow(ui.ctx(), &(), move |(), worker| {
            if challenge.settlement.is_none() {
                return folder.settle(&challenge, worker.progress);
            }
            let verified = folder.verify(&challenge, worker.progress)?;
            folder.keep_result(&verified)?;
            Ok(verified)
        });
        if has_ended && let Some(result) = self.match_job.output() {
            if self.is_fresh && result::is_won(result, shown.role) {
                flourish::celebrate(ui.ctx(), Sound::LeagueWon);
            }
            self.shown = Some(ShownChallenge::new(result.challenge.clone(), shell));
            self.list = None;
            ui.ctx().request_repaint();
            return None;
        }
        step_line(ui, if self.match_job.output().is_some() { 3 } else { 2 });
        if let Some(Err(error)) = self.match_job.result() {
            title(ui, &format!("This {} is refused", shown.challenge.stage()));
            let cause = format!("{}.", capitalised(&clipped(&error.to_string(), 600)));
            banner(ui, icons::SEAL_WARNING, theme::of(ui).bad, &cause);
            self.ask_for_code(ui, "Ask for the code again, and paste it", shell);
            return None;
        }
        let checked = job_status(ui, &mut self.match_job)?;
        result::headline(ui, checked, shown.role);
        if shown.role == ChallengeRole::Challenger {
            offer_code(ui, "Send the result to your friend", shown, shell);
        }
        result::battles(ui, checked, shell);
        result::follow_ups(ui, checked, shown.role, shell)
    }

    fn ask_for_code(&mut self, ui: &mut Ui, caption: &str, shell: &mut Shell) {
        heading(ui, caption);
        if text_field(ui, "Paste the code here", &mut self.typed_code).changed() {
            self.code_fault = None;
            if !self.typed_code.trim().is_empty() {
                self.open_code(&self.typed_code.clone(), shell);
            }
        }
        if let Some(fault) = &self.code_fault {
            let cause = format!("{}.", capitalised(&clipped(&fault.to_string(), 400)));
            banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &cause);
        }
    }
}

fn title(ui: &mut Ui, text: &str) {
    strong(ui, text, theme::HUGE, theme::of(ui).text);
}

fn offer_code(ui: &mut Ui, caption: &str, shown: &ShownChallenge, shell: &mut Shell) {
    heading(ui, caption);
    let code = match &shown.code {
        Ok(code) => code,
        Err(error) => return banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &error.to_string()),
    };
    code_box(ui, code, 2);
    ui.horizontal_wrapped(|ui| {
        if primary_button(ui, "Copy the code").clicked() {
            ui.ctx().copy_text(code.clone());
            shell.notify("The code is on the clipboard.");
        }
        if ui.button("Save as a file…").clicked() {
            shell.request(Request::SaveCopy(shown.challenge.clone().into()));
        }
        muted(ui, code_length(code));
    });
}

/// The first `done` steps are ticked, and the next is lit.
fn step_line(ui: &mut Ui, done: usize) {
    let theme = theme::of(ui);
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 78.0), Sense::hover());
    let painter = ui.painter();
    let pitch = room.width() / STEPS.len() as f32;
    for (index, (name, who)) in STEPS.into_iter().enumerate() {
        let centre = pos2(room.left() + (index as f32 + 0.5) * pitch, room.top() + 16.0);
        if index > 0 {
            let colour = if index <= done { theme.good } else { theme.line };
            painter.hline(centre.x - pitch + 24.0..=centre.x - 24.0, centre.y, Stroke::new(2.0, colour));
        }
        if index < done {
            paint::icon(painter, centre, icons::CHECK_CIRCLE, 34.0, theme.good);
        } else {
            let (fill, ink) = if index == done { (theme.blue, theme.panel) } else { (theme.raised, theme.muted) };
            painter.circle_filled(centre, 14.0, fill);
            painter.text(centre, Align2::CENTER_CENTER, index + 1, theme::bold(theme::LARGE), ink);
        }
        let ink = if index == done { theme.text } else { theme.muted };
        painter.text(centre + vec2(0.0, 29.0), Align2::CENTER_CENTER, name, theme::bold(theme::BODY), ink);
        painter.text(centre + vec2(0.0, 46.0), Align2::CENTER_CENTER, who, theme::font(theme::SMALL), theme.muted);
    }
}
