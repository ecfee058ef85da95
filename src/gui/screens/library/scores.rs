//! How each arena program scores against all the leagues, worked out a few at a time while the browser is shown.

use std::collections::{HashMap, HashSet};

use egui::Context;

use crate::battle::Army;
use crate::formats::builtin;
use crate::jobs::Job;
use crate::library::CatalogueRow;
use crate::library::home::Entry;
use crate::odds::Batch;
use crate::problem::Result;

/// Against each opponent. Over 25 opponents the score is then within about two points.
pub const BATTLES_FOR_A_SCORE: u64 = 80;
const PROGRAMS_AT_A_TIME: usize = 4;

#[derive(Default)]
pub(super) struct ArenaScores {
    /// An error for a program that cannot play.
    known: HashMap<Entry, Result<f64>>,
    job: Job<(), Vec<(Entry, Result<f64>)>>,
}

impl ArenaScores {
    pub fn of(&self, entry: &Entry) -> Option<f64> {
        self.result_of(entry)?.as_ref().ok().copied()
    }

    pub fn result_of(&self, entry: &Entry) -> Option<&Result<f64>> {
        self.known.get(entry)
    }

    pub fn keep_only(&mut self, entries: &[Entry]) {
        let current: HashSet<&Entry> = entries.iter().collect();
        self.known.retain(|entry, _| current.contains(entry));
    }

    pub fn rest(&mut self) {
        self.job.reset();
    }

    /// Works on the first of `wanted` that have no score. Gives whether any has arrived.
    pub fn follow<'a>(&mut self, ctx: &Context, wanted: impl Iterator<Item = &'a CatalogueRow>) -> bool {
        let arrived = self.job.take_finished().and_then(Result::ok).unwrap_or_default();
        let has_news = !arrived.is_empty();
        self.known.extend(arrived);
        if !self.job.is_running() {
            let unscored = wanted.filter(|row| row.is_arena_program && !self.known.contains_key(&row.entry));
            let next: HashSet<Entry> = unscored.take(PROGRAMS_AT_A_TIME).map(|row| row.entry.clone()).collect();
            if !next.is_empty() {
                self.start(ctx, next);
            }
        }
        has_news
    }

    fn start(&mut self, ctx: &Context, entries: HashSet<Entry>) {
        self.job.start(ctx, (), move |worker| {
            let field = builtin::field_for(builtin::arena());
            let batch = Batch::new(field.terms.seed, BATTLES_FOR_A_SCORE).sparing_a_core();
            let mut scores = Vec::new();
            for entry in entries {
                let Some(program) = entry.program() else { continue };
                let score = field.score(&Army::new(program.clone()), batch, worker.progress);
                scores.push((entry, score.map(|score| score.score())));
            }
            Ok(scores)
        });
    }
}
