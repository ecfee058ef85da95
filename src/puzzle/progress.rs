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
    pub best: Option<Best>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    pub score: Score,
    pub program: Arc<Program>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PuzzleStatus {
    New,
    Tried,
    Solved,
    AtPar,
}

impl PuzzleProgress {
    pub fn standing(&self, par: Score) -> PuzzleStatus {
        match &self.best {
            Some(best) if best.score.meets(par) => PuzzleStatus::AtPar,
            Some(_) => PuzzleStatus::Solved,
            None if self.attempt.is_some() => PuzzleStatus::Tried,
            None => PuzzleStatus::New,
        }
    }

    /// Keeps a solution if it is the best so far. One at par beats any that is not. Gives whether it was kept.
    pub fn record(&mut self, score: Score, program: &Arc<Program>, par: Score) -> bool {
        let rank = |score: Score| (!score.meets(par), score);
        let is_better = self.best.as_ref().is_none_or(|best| rank(score) < rank(best.score));
        if is_better {
            self.best = Some(Best { score, program: program.clone() });
        }
        is_better
    }
}
