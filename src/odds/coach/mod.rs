//! Searches small changes to Blue's program for the few that win more.
//!
//! The search plays every change on a few seeds and the better ones on more. Picking the best of
//! many flatters them, so the finalists are measured again on seeds that the search never saw.

mod tweaks;

use std::collections::HashSet;
use std::sync::Arc;

use super::{Batch, Comparison, Merge, Outcomes, Paired, Rate};
use crate::battle::{Army, Battle, Matchup, Side, Winner};
use crate::chance::Dice;
use crate::jobs::Progress;
use crate::problem::Result;
use crate::program::Program;
use tweaks::{Tweak, tweaks};

/// A program with more changes to try than this gets a fixed sample of them.
const MOST_TWEAKS: usize = 1200;
/// For each stage of the search: how many changes it plays, and on what share of the measuring battles.
const STAGES: [(usize, u64); 3] = [(MOST_TWEAKS, 50), (60, 10), (16, 3)];
const MOST_OFFERED: usize = 5;
/// Three standard errors, not two, because several finalists are tested.
const STANDARD_ERRORS: f64 = 3.0;
const LEAST_GAIN: f64 = 0.005;

#[derive(Clone, Debug)]
pub struct Advice {
    pub words: String,
    pub program: Program,
    pub change: Paired,
}

#[derive(Clone, Debug)]
pub struct Coaching {
    /// Of the program as it is, on the measuring seeds.
    pub wins: Rate,
    pub tried: usize,
    /// Best first. Each is measured alone, against the program as it is.
    pub advice: Vec<Advice>,
}

struct Coach<'a> {
    battles: Vec<Battle>,
    batch: Batch,
    progress: &'a Progress,
}

/// `batch` is what each finalist is measured on, shared out among the opponents. The search takes the seeds after it.
pub fn coach(battle: &Battle, opponents: &[Army], batch: Batch, progress: &Progress) -> Result<Coaching> {
    let coach =
        Coach { battles: opponents.iter().map(|red| battle.with_army(Side::Red, red)).collect(), batch, progress };
    let original = battle.program(Side::Blue);
    let baseline = coach.battles.iter().map(Matchup::new).collect::<Result<Vec<_>>>()?;
    let mut candidates = baseline.first().map(tweaks).unwrap_or_default();
    if candidates.len() > MOST_TWEAKS {
        Dice::new(0).shuffle(&mut candidates);
        candidates.truncate(MOST_TWEAKS);
    }
    candidates.retain(|tweak| coach.matchups(tweak).is_ok());
    let tried = candidates.len();
    let battles = |share: u64, count: usize| {
        coach.batches(0, share).map(|batch| batch.battles).sum::<u64>() * count.min(tried) as u64
    };
    progress.expect(
        STAGES.iter().map(|&(count, share)| battles(share, count)).sum::<u64>()
            + battles(1, MOST_OFFERED)
            + batch.battles,
    );
    for (stage, (count, share)) in (1..).zip(STAGES) {
        candidates = coach.ranked(shortlist(candidates, count), stage, share)?;
    }
    let (mut advice, mut topics) = (Vec::new(), HashSet::new());
    for tweak in candidates.iter().filter(|tweak| topics.insert(tweak.topic())).take(MOST_OFFERED) {
        let mut change = Paired::default();
        for ((before, after), batch) in baseline.iter().zip(coach.matchups(tweak)?).zip(coach.batches(0, 1)) {
            change.merge(Comparison::of([before, &after], batch, progress)?.change);
        }
        if change.gain() >= LEAST_GAIN && change.gain() > STANDARD_ERRORS * change.standard_error() {
            advice.push(Advice {
                words: tweak.describe(original, battle.rules()),
                program: tweak.applied_to(original)?,
                change,
            });
        }
    }
    advice.sort_by(|one, other| other.change.gain().total_cmp(&one.change.gain()));
    Ok(Coaching { wins: coach.outcomes(&baseline, 0, 1)?.rate(Winner::Blue), tried, advice })
}

/// The first `count`, but no more than a quarter of them about one tile or unit, so that the advice is varied.
fn shortlist(mut ranked: Vec<Tweak>, count: usize) -> Vec<Tweak> {
    let mut taken = std::collections::HashMap::new();
    ranked.retain(|tweak| *taken.entry(tweak.topic()).and_modify(|taken| *taken += 1).or_insert(1) <= count / 4);
    ranked.truncate(count);
    ranked
}

impl Coach<'_> {
    /// Fails for a change that breaks the program.
    fn matchups(&self, tweak: &Tweak) -> Result<Vec<Matchup>> {
        let Some(first) = self.battles.first() else { return Ok(Vec::new()) };
        let blue = Army {
            program: Arc::new(tweak.applied_to(first.program(Side::Blue))?),
            ..first.armies[Side::Blue].clone()
        };
        self.battles.iter().map(|battle| Matchup::new(&battle.with_army(Side::Blue, &blue))).collect()
    }

    /// One for each opponent. No two stages and no two opponents share a seed; stage 0 measures.
    fn batches(&self, stage: u64, share: u64) -> impl Iterator<Item = Batch> {
        let opponents = self.battles.len() as u64;
        let (each, batch) = (self.batch.battles.div_ceil(opponents.max(1)), self.batch);
        (0..opponents).map(move |opponent| Batch {
            first_seed: batch.seed((stage * opponents + opponent) * each),
            battles: each.div_ceil(share),
            ..batch
        })
    }

    fn outcomes(&self, matchups: &[Matchup], stage: u64, share: u64) -> Result<Outcomes> {
        let mut total = Outcomes::default();
        for (matchup, batch) in matchups.iter().zip(self.batches(stage, share)) {
            total.merge(Outcomes::count(matchup, batch, self.progress)?);
        }
        Ok(total)
    }

    fn ranked(&self, candidates: Vec<Tweak>, stage: u64, share: u64) -> Result<Vec<Tweak>> {
        let score = |tweak: Tweak| {
            Ok((self.outcomes(&self.matchups(&tweak)?, stage, share)?.won_by(Winner::Blue).battles, tweak))
        };
        let mut scored = candidates.into_iter().map(score).collect::<Result<Vec<_>>>()?;
        scored.sort_by_key(|(wins, _)| std::cmp::Reverse(*wins));
        Ok(scored.into_iter().map(|(_, tweak)| tweak).collect())
    }
}
