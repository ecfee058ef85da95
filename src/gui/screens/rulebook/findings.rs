//! What is wrong with the rulebook, and what its patches do. Patches run off the UI thread.

use std::collections::HashMap;
use std::sync::Arc;

use egui::Context;

use super::RulebookPage;
use crate::damage::PatchEffect;
use crate::jobs::Job;
use crate::problem::{Problem, ProblemPlace, Severity};
use crate::rulebook::{PatchTrial, Rulebook};
use crate::words::{capitalised, printable, spaced};

/// A problem, and where on the screen it can be mended.
pub struct PageProblem {
    pub page: RulebookPage,
    /// In a patch's source.
    pub line: Option<usize>,
    pub severity: Severity,
    pub text: String,
}

impl PageProblem {
    fn new(page: RulebookPage, line: Option<usize>, severity: Severity, text: &str) -> Self {
        Self { page, line, severity, text: printable(&capitalised(text)) }
    }

    /// For one that the rulebook's own check found.
    fn in_rules(problem: &Problem) -> Self {
        let [ProblemPlace::Kind { index, name }, within @ ..] = problem.places.as_slice() else {
            return Self::new(RulebookPage::General, None, problem.severity, &problem.message);
        };
        let mut parts: Vec<String> = vec![spaced(name)];
        parts.extend(within.iter().map(ProblemPlace::to_string));
        parts.push(problem.cause.clone());
        Self::new(RulebookPage::Kind(*index), None, problem.severity, &parts.join(": "))
    }
}

#[derive(Default)]
pub struct Findings {
    checked: Option<Arc<Rulebook>>,
    /// Gives the rulebook that it tried, as that may be older than the one on the screen.
    trial: Job<(), (Arc<Rulebook>, PatchTrial)>,
    /// The errors first.
    problems: Vec<PageProblem>,
    worst_on_page: HashMap<RulebookPage, Severity>,
    /// By the index of their patch.
    effects: HashMap<usize, PatchEffect>,
    /// Each bonus type that a patch declares, with that patch's name.
    declared: Vec<(String, String)>,
}

impl Findings {
    pub fn update(&mut self, ctx: &Context, rulebook: &Arc<Rulebook>) {
        let is_new = !self.checked.as_ref().is_some_and(|checked| Arc::ptr_eq(checked, rulebook));
        if is_new && rulebook.is_patched() {
            let tried = Arc::clone(rulebook);
            self.trial.start(ctx, (), move |worker| {
                let report = |first: PatchTrial| worker.partial((Arc::clone(&tried), first));
                Ok((Arc::clone(&tried), PatchTrial::with_first_findings(&tried, report)))
            });
        } else if is_new {
            self.trial = Job::default();
        }
        if !self.trial.poll() && !is_new {
            return;
        }
        self.checked = Some(Arc::clone(rulebook));
        self.problems = rulebook.problems().iter().map(PageProblem::in_rules).collect();
        self.take_in_trial(rulebook);
        self.problems.sort_by_key(|problem| problem.severity);
        self.worst_on_page.clear();
        for problem in &self.problems {
            self.worst_on_page.entry(problem.page).or_insert(problem.severity);
        }
    }

    fn take_in_trial(&mut self, rulebook: &Rulebook) {
        self.effects.clear();
        self.declared.clear();
        let Some((tried, trial)) = self.trial.latest_output() else { return };
        // Until the next trial ends, a patch that has moved is known by its name.
        let index_now = |index: usize| {
            let is_same = |now: &usize| {
                rulebook
                    .patches
                    .get(*now)
                    .is_some_and(|patch| !patch.disabled && patch.name == tried.patches[index].name)
            };
            std::iter::once(index).chain(0..rulebook.patches.len()).find(is_same)
        };
        for problem in &trial.problems {
            let (index, line) = match problem.places.first() {
                Some(&ProblemPlace::Patch { index, line, .. }) => (index_now(index), line),
                _ => (Some(0), None),
            };
            if let Some(index) = index {
                self.problems.push(PageProblem::new(
                    RulebookPage::Patches(index),
                    line,
                    problem.severity,
                    &problem.message,
                ));
            }
        }
        for (index, effect) in &trial.effects {
            let Some(index) = index_now(*index) else { continue };
            let patch = &rulebook.patches[index].name;
            self.declared.extend(effect.declares.iter().map(|name| (name.clone(), patch.clone())));
            self.effects.insert(index, effect.clone());
        }
    }

    /// Whether the patches are slow, and still being tried.
    pub fn is_trial_slow(&self) -> bool {
        self.trial.latest_output().is_some_and(|(_, trial)| trial.is_partial)
    }

    pub fn problems(&self) -> &[PageProblem] {
        &self.problems
    }

    pub fn problems_on(&self, page: RulebookPage) -> impl Iterator<Item = &PageProblem> {
        self.problems.iter().filter(move |problem| problem.page == page)
    }

    pub fn worst_on(&self, page: RulebookPage) -> Option<Severity> {
        self.worst_on_page.get(&page).copied()
    }

    pub fn worst_in_patches(&self) -> Option<Severity> {
        let in_patches = self.worst_on_page.iter().filter(|(page, _)| matches!(page, RulebookPage::Patches(_)));
        in_patches.map(|(_, &severity)| severity).min()
    }

    pub fn has_errors(&self) -> bool {
        self.problems.first().is_some_and(|worst| worst.severity == Severity::Error)
    }

    pub fn effect_of(&self, patch: usize) -> Option<&PatchEffect> {
        self.effects.get(&patch)
    }

    /// Each bonus type that a patch declares, with that patch's name.
    pub fn declared(&self) -> &[(String, String)] {
        &self.declared
    }
}
