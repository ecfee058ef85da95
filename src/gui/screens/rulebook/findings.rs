//! What is wrong with the rulebook, and what its patches do. Patches run off the UI thread.

use std::sync::Arc;

use egui::Context;

use super::RulebookPage;
use crate::damage::{Blow, Calculator, Patch, PatchEffect, Stack};
use crate::gui::kit::job::Job;
use crate::jobs::Progress;
use crate::problem::{Error, Problem, Result};
use crate::rulebook::Rulebook;
use crate::words::{quoted, spaced};

/// Enough for every pairing in a rulebook of some fifty kinds.
const MOST_TRIAL_BLOWS: usize = 3000;

/// The answer to a question that keeps changing. The last answer stands until the next is ready, and only one
/// is worked out at a time, however fast the player drags.
pub struct Latest<Question, Answer> {
    asked: Option<Question>,
    job: Option<Job<Answer>>,
    answer: Option<Answer>,
}

impl<Question, Answer> Default for Latest<Question, Answer> {
    fn default() -> Self {
        Self { asked: None, job: None, answer: None }
    }
}

impl<Question: Clone + PartialEq + Send + 'static, Answer: Send + 'static> Latest<Question, Answer> {
    /// Work that `is_quick` is done on the spot. Gives whether the answer is new.
    pub fn ask(
        &mut self,
        ctx: &Context,
        question: &Question,
        is_quick: bool,
        work: fn(&Question, &Progress) -> Result<Answer>,
    ) -> bool {
        let is_stale = self.asked.as_ref() != Some(question);
        let mut result = self.job.as_mut().and_then(Job::finished);
        self.job.take_if(|_| result.is_some());
        if is_stale && is_quick {
            (self.asked, self.job, result) = (Some(question.clone()), None, Some(work(question, &Progress::default())));
        } else if is_stale && let Some(progress) = self.job.as_ref().and_then(Job::running) {
            progress.cancel();
        } else if is_stale {
            let question = self.asked.insert(question.clone()).clone();
            self.job = Some(Job::start(ctx, move |progress, _| work(&question, progress)));
        } else if matches!(result, Some(Err(_))) {
            // Cancelled, and then the question changed back.
            self.asked = None;
            ctx.request_repaint();
        }
        result.and_then(Result::ok).map(|answer| self.answer = Some(answer)).is_some()
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }
}

pub fn is_unpatched(rulebook: &Rulebook) -> bool {
    rulebook.patches.iter().all(|patch| patch.disabled)
}

#[derive(Default)]
struct PatchTrial {
    effects: Vec<(Patch, PatchEffect)>,
    error: Option<Error>,
}

/// Loads the patches and tries each action on each kind, as most of their errors only show on a blow.
fn try_patches(rulebook: &Arc<Rulebook>, progress: &Progress) -> Result<PatchTrial> {
    let calculator = match Calculator::new(rulebook.constants, &rulebook.patches) {
        Ok(calculator) if calculator.is_patched() => calculator,
        other => return Ok(PatchTrial { effects: Vec::new(), error: other.err() }),
    };
    let enabled = rulebook.patches.iter().filter(|patch| !patch.disabled).cloned();
    let mut trial = PatchTrial { effects: enabled.zip(calculator.effects().iter().cloned()).collect(), error: None };
    let sound: Vec<_> = rulebook.kinds.iter().filter(|kind| kind.problems().is_empty()).collect();
    let attacks = sound.iter().flat_map(|kind| kind.actions.iter().map(move |action| (kind, action)));
    let attacks = attacks.filter(|(_, action)| action.does.strikes());
    let pairings = attacks.flat_map(|attack| sound.iter().map(move |defender| (attack, defender)));
    for ((kind, action), defender) in pairings.take(MOST_TRIAL_BLOWS) {
        progress.advance(1)?;
        let attacker = Stack { damage: action.damage.unwrap_or_default(), ..kind.stack(false) };
        let (shooting, charge_distance) = (action.does.shoots(), action.range.unwrap_or(0));
        let blow = Blow { attacker, defender: defender.stack(false), shooting, charge_distance, ..Blow::default() };
        if let Err(error) = calculator.price(&blow) {
            trial.error = Some(error);
            break;
        }
    }
    Ok(trial)
}

/// The line that `message` blames in this patch, if it is about this patch.
fn blamed_line(message: &str, patch: &Patch) -> Option<Option<usize>> {
    let rest = message.strip_prefix(&format!("patch {}", quoted(&patch.name)))?;
    Some(rest.strip_prefix(", line ").and_then(|rest| rest.split(':').next()?.parse().ok()))
}

#[derive(Default)]
pub struct Findings {
    checked: Option<Arc<Rulebook>>,
    trial: Latest<Arc<Rulebook>, PatchTrial>,
    problems: Vec<(RulebookPage, Problem)>,
}

impl Findings {
    pub fn update(&mut self, ctx: &Context, rulebook: &Arc<Rulebook>) {
        let tried = self.trial.ask(ctx, rulebook, is_unpatched(rulebook), try_patches);
        if !tried && self.checked.as_ref().is_some_and(|checked| Arc::ptr_eq(checked, rulebook)) {
            return;
        }
        self.checked = Some(Arc::clone(rulebook));
        let general = rulebook.problems().into_iter().filter(|problem| !problem.message.starts_with("kind \""));
        self.problems = general.map(|problem| (RulebookPage::General, problem)).collect();
        for problem in self.trial.answer().and_then(|trial| trial.error.as_ref()).map_or(&[][..], Error::problems) {
            let patch = rulebook.patches.iter().position(|patch| blamed_line(&problem.message, patch).is_some());
            self.problems.push((RulebookPage::Patches(patch.unwrap_or(0)), problem.clone()));
        }
        for (index, kind) in rulebook.kinds.iter().enumerate() {
            let own = kind.problems().into_iter().map(|problem| problem.within(&spaced(&kind.name)));
            self.problems.extend(own.map(|problem| (RulebookPage::Kind(index), problem)));
        }
    }

    pub fn problems(&self) -> &[(RulebookPage, Problem)] {
        &self.problems
    }

    /// The error of this patch, with its line.
    pub fn fault_of(&self, patch: &Patch) -> Option<(&str, Option<usize>)> {
        let problem = self.trial.answer()?.error.as_ref()?.problems().first()?;
        Some((&problem.message, blamed_line(&problem.message, patch).filter(|_| !patch.disabled)?))
    }

    fn effects(&self) -> impl Iterator<Item = &(Patch, PatchEffect)> {
        self.trial.answer().into_iter().flat_map(|trial| &trial.effects)
    }

    pub fn effect_of(&self, patch: &Patch) -> Option<&PatchEffect> {
        self.effects().find(|(own, _)| own.name == patch.name && !patch.disabled).map(|(_, effect)| effect)
    }

    /// Each bonus type that a patch declares, with that patch's name.
    pub fn declared(&self) -> impl Iterator<Item = (&str, &str)> {
        self.effects()
            .flat_map(|(patch, effect)| effect.declares.iter().map(|name| (name.as_str(), patch.name.as_str())))
    }
}
