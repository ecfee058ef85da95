//! Whether a program solves a puzzle, and how well.

use std::fmt;
use std::sync::Arc;

use super::Puzzle;
use super::trial::Trial;
use crate::battle::{Army, Pricer};
use crate::jobs::Progress;
use crate::problem::{Error, Problem, Result};
use crate::program::{Program, check};
use crate::words::{counted, quoted, spaced};

/// Fewer tiles sort first, then fewer beats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub tiles: u32,
    /// Those of the slowest scenario.
    pub beats: u32,
}

/// Where a scenario's goal was lost.
#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    pub round: u16,
    pub beat: u16,
    /// One sentence.
    pub why: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// For each scenario, the beats that it took or how it was lost.
    pub scenarios: Vec<Result<u32, Loss>>,
    pub tiles: u32,
    /// By how many tiles it is over the goal's limit.
    pub excess: u32,
}

impl Score {
    /// The par of a puzzle that its maker has not solved yet.
    pub const UNSET: Self = Self { tiles: 0, beats: 0 };

    pub fn meets(self, par: Self) -> bool {
        self.tiles <= par.tiles && self.beats <= par.beats
    }

    /// A sentence for a record, whose two figures may come from two solutions.
    pub fn as_record(self) -> String {
        format!("It can be done with {}, and in {}.", counted(self.tiles, "tile"), counted(self.beats, "beat"))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, {}", counted(self.tiles, "tile"), counted(self.beats, "beat"))
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Round {}, beat {}: {}", self.round, self.beat, self.why)
    }
}

impl Judgement {
    /// `None` unless the puzzle is solved.
    pub fn score(&self) -> Option<Score> {
        let mut beats = 0;
        for result in &self.scenarios {
            beats = beats.max(*result.as_ref().ok()?);
        }
        (self.excess == 0).then_some(Score { tiles: self.tiles, beats })
    }

    pub fn solved_scenarios(&self) -> usize {
        self.scenarios.iter().flatten().count()
    }
}

impl Puzzle {
    /// Plays the first command of `solution` in every scenario. Fails if the program has errors or
    /// changes what the puzzle gives.
    pub fn judge(&self, solution: &Arc<Program>, progress: &Progress) -> Result<Judgement> {
        Error::unless_clean(self.liberties(solution).into_iter().map(Problem::error).collect())?;
        Error::unless_clean(check::problems(solution, &self.rulebook.rulebook))?;
        let mut pricer = Pricer::new(&self.rulebook.rulebook)?;
        let mut scenarios = Vec::new();
        for trial in self.trials(solution)? {
            scenarios.push(trial.play(&mut pricer, progress)?);
        }
        let tiles = Army::new(Arc::clone(solution)).tiles_in_play();
        Ok(Judgement { scenarios, tiles, excess: self.goal.tiles.map_or(0, |limit| tiles.saturating_sub(limit)) })
    }

    pub(super) fn trials(&self, solution: &Arc<Program>) -> Result<Vec<Trial>> {
        self.scenarios.iter().map(|scenario| Trial::new(&self.battle(scenario, solution), &self.goal)).collect()
    }

    /// The ways in which a program is not an answer to this puzzle.
    fn liberties(&self, solution: &Program) -> Vec<String> {
        let missing_from = |program: &Program, other: &Program| {
            let unit = other.units.iter().find(|unit| !program.units.contains(unit))?;
            Some(format!("{} {}", spaced(&unit.kind), quoted(&unit.name)))
        };
        let mut causes = Vec::new();
        causes.extend(missing_from(solution, &self.squad).map(|unit| format!("squad: it lacks the puzzle's {unit}")));
        causes.extend(missing_from(&self.squad, solution).map(|unit| format!("squad: the puzzle gives no {unit}")));
        if causes.is_empty() && !self.free_to_place {
            causes.extend(self.misplacement(solution).map(|cause| format!("squad: {cause}")));
        }
        if solution.rulebook.as_ref().is_some_and(|own| !own.rulebook.plays_like(&self.rulebook.rulebook)) {
            causes.push("it brings a rulebook that is not the puzzle's".to_owned());
        }
        if solution.commands().next().is_none() {
            causes.push("it has no command, and the default attack does not count as a solution".to_owned());
        }
        causes
    }

    fn misplacement(&self, solution: &Program) -> Option<String> {
        if let Some(added) = solution.formations.iter().find(|own| self.squad.formation(own.letter).is_none()) {
            return Some(format!("the puzzle gives no formation {}", added.letter));
        }
        self.squad.formations.iter().find_map(|given| {
            let Some(own) = solution.formation(given.letter) else {
                return Some(format!("it lacks the puzzle's formation {}", given.letter));
            };
            let (unit, square) = given.squares.iter().find(|(unit, square)| own.square_of(unit) != Some(*square))?;
            Some(format!("the puzzle puts {} on {square} in formation {}", quoted(unit), given.letter))
        })
    }
}
