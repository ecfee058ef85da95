//! What a player has done with one puzzle.

use std::sync::Arc;

use super::Score;
use crate::program::Program;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PuzzleProgress {
    /// The program as it was left, working or not.
    pub attempt: Option<Arc<Program>>,
    /// How many have been asked for.
    pub hints: usize,
    /// Each is better than every other in tiles or in beats. One at par comes first, and then the fewest tiles.
    pub solutions: Vec<KeptSolution>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeptSolution {
    pub score: Score,
    pub program: Arc<Program>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PuzzleStatus {
    New,
    Tried,
    Solved,
    AtPar,
    /// With as few tiles as the record, and as few beats, in one solution or in two.
    AtRecord,
}

impl PuzzleProgress {
    /// `record` is `None` where nothing is known to be better than par.
    pub fn status(&self, par: Score, record: Option<Score>) -> PuzzleStatus {
        let Some(least) = self.least() else {
            return if self.attempt.is_some() { PuzzleStatus::Tried } else { PuzzleStatus::New };
        };
        if record.is_some_and(|record| least.meets(record)) {
            PuzzleStatus::AtRecord
        } else if self.solutions.iter().any(|solution| solution.score.meets(par)) {
            PuzzleStatus::AtPar
        } else {
            PuzzleStatus::Solved
        }
    }

    /// The fewest tiles of any solution, and the fewest beats of any.
    pub fn least(&self) -> Option<Score> {
        let scores = || self.solutions.iter().map(|solution| solution.score);
        Some(Score { tiles: scores().map(|score| score.tiles).min()?, beats: scores().map(|score| score.beats).min()? })
    }

    /// Keeps a solution unless another is as good in both tiles and beats. Gives whether it was kept.
    pub fn keep(&mut self, score: Score, program: &Arc<Program>, par: Score) -> bool {
        if self.solutions.iter().any(|kept| kept.score.meets(score)) {
            return false;
        }
        self.solutions.retain(|kept| !score.meets(kept.score));
        self.solutions.push(KeptSolution { score, program: Arc::clone(program) });
        self.solutions.sort_by_key(|kept| (!kept.score.meets(par), kept.score));
        true
    }
}
