//! Searches small changes to a program for the few that score more against a field.
//!
//! The search plays every change on a few seeds and the better ones on more. Picking the best of
//! many flatters them, so the finalists are measured again on seeds that the search never saw.

mod candidates;
mod tweak;
mod words;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Batch, Bouts, Field, FieldChange, FieldScore, Paired, Rate};
use crate::battle::{Army, Battle, Pricer, Side};
use crate::chance::Dice;
use crate::jobs::Progress;
use crate::problem::{Problem, Result};
use crate::program::{Program, Routine, Tile, check};
use candidates::candidates;
use tweak::Tweak;

/// A program with more changes to try than this gets a fixed sample of them.
const MOST_TWEAKS: usize = 1500;
const STAGES: [SearchStage; 3] = [
    SearchStage { tweaks: MOST_TWEAKS, one_seed_in: 50 },
    SearchStage { tweaks: 80, one_seed_in: 10 },
    SearchStage { tweaks: 24, one_seed_in: 3 },
];
const MOST_OFFERED: usize = 5;
/// Three standard errors, not two, because several finalists are tested.
const STANDARD_ERRORS: f64 = 3.0;
const LEAST_GAIN: f64 = 0.005;

struct SearchStage {
    /// How many of the best so far it plays.
    tweaks: usize,
    /// It plays each on this fraction of the number of measuring seeds.
    one_seed_in: u64,
}

#[derive(Clone, Debug)]
pub struct Advice {
    /// The edit, exactly.
    pub words: String,
    /// Where to look, without the edit.
    pub hint: String,
    pub program: Arc<Program>,
    pub change: Paired,
    /// In the order of the field. Some may be losses.
    pub by_opponent: Vec<Paired>,
}

#[derive(Clone, Debug)]
pub struct Coaching {
    /// Of the program as it is, on the measuring seeds.
    pub wins: Rate,
    pub score: FieldScore,
    pub tried: usize,
    /// Best first. Each is measured alone, against the program as it is.
    pub advice: Vec<Advice>,
}

/// For Blue's attack on `opponents`. `batch` is what each finalist is measured on, shared out among them.
pub fn coach(battle: &Battle, opponents: &[Army], batch: Batch, progress: &Progress) -> Result<Coaching> {
    let each = Batch { battles: batch.battles.div_ceil(opponents.len().max(1) as u64), ..batch };
    coach_in(&Field::attacked_in(battle, opponents.to_vec()), &battle.armies[Side::Blue], each, progress)
}

/// Each finalist is measured on `batch` against each opponent. The search takes the seeds after it.
pub fn coach_in(field: &Field, player: &Army, batch: Batch, progress: &Progress) -> Result<Coaching> {
    let baseline = field.bouts(player, progress)?;
    let coach = Coach { field, player: without_unplayed_tiles(player), batch, progress };
    let mut tweaks = coach.allowed_tweaks()?;
    let tried = tweaks.len();

    let seeds = |batch: Batch| field.contest.seeds(batch).battles;
    progress.expect((1 + MOST_OFFERED as u64) * seeds(batch));
    for (number, stage) in (1..).zip(&STAGES) {
        progress.expect(stage.tweaks.min(tried) as u64 * seeds(coach.search_batch(number, stage)));
    }
    for (number, stage) in (1..).zip(&STAGES) {
        if tweaks.len() > stage.tweaks {
            tweaks = shortlist(tweaks, stage.tweaks);
        }
        tweaks = coach.ranked(tweaks, coach.search_batch(number, stage))?;
    }

    let mut advice = Vec::new();
    for tweak in shortlist(tweaks, MOST_OFFERED) {
        advice.extend(coach.measured(&tweak, player, &baseline)?);
    }
    advice.sort_by(|one, other| other.change.gain().total_cmp(&one.change.gain()));
    let score = baseline.score(batch, progress)?;
    Ok(Coaching { wins: score.total().win_rate(), score, tried, advice })
}

/// The words for every change that the coach would try.
#[cfg(test)]
pub(super) fn describe_all(field: &Field, player: &Army) -> Vec<String> {
    let describe = |tweak: &Tweak| words::describe(tweak, &player.program, field.terms.rules()).0;
    candidates(field, player).iter().map(describe).collect()
}

/// The first `count`, but no more than an eighth of them on one topic, so that the advice is varied.
fn shortlist(mut ranked: Vec<Tweak>, count: usize) -> Vec<Tweak> {
    let mut seen = HashMap::new();
    ranked.retain(|tweak| {
        let on_its_topic: &mut usize = seen.entry(tweak.topic()).or_default();
        *on_its_topic += 1;
        *on_its_topic <= count.div_ceil(8)
    });
    ranked.truncate(count);
    ranked
}

/// The search copies and checks its program for every change, so it works on only what the command can reach.
/// Labelled orders stay, disabled, as a condition may name them.
fn without_unplayed_tiles(army: &Army) -> Army {
    let whole = &army.program;
    let in_play: HashSet<_> = army.routines_in_play().iter().map(|routine| routine.id).collect();
    let mut routines: Vec<Routine> = whole.routines.iter().filter(|own| in_play.contains(&own.id)).cloned().collect();
    let labelled = whole.tiles().filter(|(routine, tile)| tile.label().is_some() && !in_play.contains(&routine.id));
    for (routine, tile) in labelled {
        if routines.last().is_none_or(|last| last.id != routine.id) {
            routines.push(Routine { id: routine.id, ..Routine::new(routine.name.as_str(), false, Vec::new()) });
        }
        if let Some(stub) = routines.last_mut() {
            stub.tiles.push(Tile { disabled: true, ..tile.clone() });
        }
    }
    let program = Program {
        units: whole.units.clone(),
        formations: whole.formations.clone(),
        variables: whole.variables.clone(),
        name: whole.name.clone(),
        routines,
        ..Program::default()
    };
    Army { program: Arc::new(program), ..army.clone() }
}

struct Coach<'a> {
    field: &'a Field,
    /// Without the tiles that it cannot play.
    player: Army,
    batch: Batch,
    progress: &'a Progress,
}

/// What one thread keeps from seed to seed.
struct RankingTools {
    pricer: Pricer,
    /// The number of the tweak that it played last, compiled.
    latest: Option<(usize, Bouts)>,
}

impl Coach<'_> {
    fn allowed_tweaks(&self) -> Result<Vec<Tweak>> {
        let mut all = candidates(self.field, &self.player);
        if all.len() > MOST_TWEAKS {
            Dice::new(0).shuffle(&mut all);
        }
        let mut allowed = Vec::new();
        for tweak in all.into_iter().take(2 * MOST_TWEAKS) {
            self.progress.check()?;
            if self.allowed(&tweak, &self.player).is_some() {
                allowed.push(tweak);
            }
            if allowed.len() == MOST_TWEAKS {
                break;
            }
        }
        Ok(allowed)
    }

    /// The army with the change, unless that has errors or goes over a limit. One that was over must not grow.
    fn allowed(&self, tweak: &Tweak, army: &Army) -> Option<Army> {
        let rules = self.field.terms.rules();
        let changed = tweak.applied_to(army, rules).ok()?;
        if self.field.excess(&changed).is_some() {
            let adds_tiles = self.field.tile_allowance.is_some() && changed.tiles_in_play() > army.tiles_in_play();
            if adds_tiles || matches!(tweak, Tweak::Recruit(_)) {
                return None;
            }
        }
        let mut problems = check::problems(&changed.program, rules);
        problems.extend(changed.problems(rules));
        (!problems.iter().any(Problem::is_error)).then_some(changed)
    }

    /// No two stages share a seed, and none has one of the measuring seeds.
    fn search_batch(&self, number: u64, stage: &SearchStage) -> Batch {
        let first_seed = self.batch.seed(number * self.batch.battles);
        Batch { first_seed, battles: self.batch.battles.div_ceil(stage.one_seed_in), ..self.batch }
    }

    /// Best first.
    fn ranked(&self, tweaks: Vec<Tweak>, batch: Batch) -> Result<Vec<Tweak>> {
        let rules = self.field.terms.rules();
        let tools = || Ok(RankingTools { pricer: Pricer::new(rules)?, latest: None });
        let play = |tools: &mut RankingTools, number: usize, index: u64, half_wins: &mut Vec<i64>| {
            let (_, bouts) = match &mut tools.latest {
                Some(latest) if latest.0 == number => latest,
                latest => {
                    let changed = tweaks[number].applied_to(&self.player, rules)?;
                    latest.insert((number, self.field.bouts_of_checked(&changed, self.progress)?))
                }
            };
            half_wins.resize(tweaks.len(), 0);
            let winners = bouts.winners(batch, index, &mut tools.pricer, self.progress)?;
            for (bout, winner) in bouts.on_seed(batch, index).zip(winners) {
                half_wins[number] += bouts.contest.half_wins(winner, bout.side);
            }
            Ok(())
        };
        let half_wins = self.field.contest.seeds(batch).run_for_each(tweaks.len(), self.progress, tools, play)?;
        let mut scored: Vec<(i64, Tweak)> = half_wins.into_iter().zip(tweaks).collect();
        scored.sort_by_key(|&(half_wins, _)| std::cmp::Reverse(half_wins));
        Ok(scored.into_iter().map(|(_, tweak)| tweak).collect())
    }

    /// Makes the change to the `whole` program. `None` unless it gains more than noise.
    fn measured(&self, tweak: &Tweak, whole: &Army, baseline: &Bouts) -> Result<Option<Advice>> {
        let Some(changed) = self.allowed(tweak, whole) else { return Ok(None) };
        let bouts = self.field.bouts_of_checked(&changed, self.progress)?;
        let FieldChange { total, opponents, .. } = FieldChange::between(baseline, &bouts, self.batch, self.progress)?;
        if total.gain() < LEAST_GAIN || total.gain() <= STANDARD_ERRORS * total.standard_error() {
            return Ok(None);
        }
        let (words, hint) = words::describe(tweak, &whole.program, self.field.terms.rules());
        Ok(Some(Advice { words, hint, program: changed.program, change: total, by_opponent: opponents }))
    }
}
