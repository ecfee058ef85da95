//! Why a program loses: causes ranked by the score that they cost, each with a battle that shows it.
//!
//! The same seeds are played three times: for the tiles' counts, for the averages of a [`survey`], and to share out
//! the [`blame`] for each battle that was not won. The costs are estimates, but they add up to the score that was lost.

mod blame;
mod log;
mod sentences;
mod survey;

use std::collections::HashMap;

use super::{Batch, Field, FieldScore, FieldStudy};
use crate::battle::{Army, Site};
use crate::jobs::Progress;
use crate::problem::Result;
use crate::program::{Routine, Tile, TileId, walk_enabled};
use blame::{Assessor, PARTS_OF_A_HALF_WIN};
use log::BeatInBattle;
use sentences::Reporter;
use survey::Survey;
pub use survey::{DamageTrade, HealthCurves};

/// Of the orders that are never reached, only the first few are named.
const MOST_UNREACHED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LossCause {
    /// An order that fails or passes.
    WastedOrder(Site),
    /// The command ends while the round has beats left.
    UnusedBeats,
    IdleUnit(u8),
    NeverReached(Site),
    CaptainKilled {
        opponent: usize,
        killer: u8,
    },
    BadDrift(i8),
    /// The part of a loss that nothing else explains.
    Outfought {
        opponent: usize,
    },
}

/// A battle with the player as Blue, and the moment to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExampleBattle {
    pub opponent: usize,
    pub seed: u64,
    pub at: BeatInBattle,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weakness {
    pub cause: LossCause,
    /// The share of the whole score that is put down to it, from 0 to 1.
    pub cost: f64,
    pub sentence: String,
    /// More figures, or what to try.
    pub detail: String,
    pub example: Option<ExampleBattle>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub score: FieldScore,
    /// The dearest first.
    pub weaknesses: Vec<Weakness>,
    pub health_in_wins: HealthCurves,
    pub health_in_losses: HealthCurves,
    /// From the leftmost drift to the rightmost.
    pub damage_by_drift: Vec<(i8, DamageTrade)>,
}

impl Diagnosis {
    /// Plays `batch.battles` against each opponent, and announces its work to `progress`.
    pub fn of(field: &Field, player: &Army, batch: Batch, progress: &Progress) -> Result<Self> {
        progress.expect(3 * field.contest.seeds(batch).battles);
        let bouts = field.bouts(player, progress)?;
        let study = FieldStudy::of(&bouts, None, batch, progress)?;
        let survey = Survey::of(&bouts, batch, progress)?;
        let blames = Assessor::new(&bouts, &survey).assess(batch, progress)?;

        let reporter = Reporter::new(field, bouts.as_blue(), &study, &survey);
        let all_parts = 2.0 * PARTS_OF_A_HALF_WIN * survey.battles.max(1) as f64;
        let mut weaknesses = Vec::new();
        for (&cause, blame) in &blames {
            let (sentence, detail) = reporter.report(cause, blame);
            let example = blame.clearest.map(|(_, example)| example);
            weaknesses.push(Weakness { cause, cost: blame.parts as f64 / all_parts, sentence, detail, example });
        }
        weaknesses.sort_by(|one, other| other.cost.total_cmp(&one.cost));
        for site in reporter.unreached_orders().take(MOST_UNREACHED) {
            let cause = LossCause::NeverReached(site);
            let (sentence, detail) = reporter.report(cause, &Default::default());
            weaknesses.push(Weakness { cause, cost: 0.0, sentence, detail, example: worst_battle(&study.score) });
        }
        Ok(Self {
            weaknesses,
            damage_by_drift: survey.by_drift.into_iter().collect(),
            health_in_wins: survey.wins,
            health_in_losses: survey.losses,
            score: study.score,
        })
    }
}

/// Against the opponent that the player does worst against.
fn worst_battle(score: &FieldScore) -> Option<ExampleBattle> {
    let opponent = score.hardest()?;
    let seed = score.opponents[opponent].worst_seed()?;
    Some(ExampleBattle { opponent, seed, at: BeatInBattle { round: 1, beat: 1 } })
}

/// By id, each with its routine, so that no look-up has to search a large program.
fn tiles_in_play(army: &Army) -> HashMap<TileId, (&Routine, &Tile)> {
    let mut tiles = HashMap::new();
    for routine in army.routines_in_play() {
        tiles.extend(walk_enabled(&routine.tiles).map(|tile| (tile.id, (routine, tile))));
    }
    tiles
}
