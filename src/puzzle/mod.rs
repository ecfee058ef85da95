//! Puzzles: one command has to reach a goal in every scenario.

mod check;
mod course;
mod goal;
mod hindsight;
mod judge;
mod make;
mod progress;
mod search;
#[cfg(test)]
pub mod tests;
mod trial;

use std::sync::Arc;

pub use course::{CHAPTERS, Chapter, Control, Lesson};
pub use goal::Goal;
pub use judge::{Judgement, Loss, Score};
pub use make::Proof;
pub use progress::{KeptSolution, PuzzleProgress, PuzzleStatus};

use crate::battle::{Army, Battle, Flank, Rolls, Start};
use crate::program::{Letter, Program, Routine};
use crate::rulebook::LinkedRulebook;

pub const MAX_SCENARIOS: usize = 5;
pub const MAX_HINTS: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub name: String,
    pub author: String,
    /// Its idea, in a few words.
    pub teaches: String,
    pub brief: String,
    /// From the gentlest to the plainest.
    pub hints: Vec<String>,
    /// Blue's units and formations, with any tiles that the player starts from.
    pub squad: Arc<Program>,
    /// Whether a solution may have formations of its own.
    pub free_to_place: bool,
    pub scenarios: Vec<Scenario>,
    pub goal: Goal,
    /// Never random.
    pub rolls: Rolls,
    pub par: Score,
    pub rulebook: LinkedRulebook,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub name: String,
    pub red: Army,
    pub from: Flank,
    /// The one that Blue starts in.
    pub formation: Option<Letter>,
    /// What Blue brings.
    pub start: Start,
    /// As in a battle.
    pub drifts: Vec<i8>,
}

impl Puzzle {
    /// The program that a player starts from. It always has a command.
    pub fn first_attempt(&self) -> Program {
        let mut program = Program::clone(&self.squad);
        if program.commands().next().is_none() {
            let name = crate::words::free_name("Main", |name| program.routine_named(name).is_some());
            program.routines.insert(0, Routine::new(name, true, Vec::new()));
        }
        program
    }

    /// A scenario, with Blue playing the first command of `solution`.
    pub fn battle(&self, scenario: &Scenario, solution: &Arc<Program>) -> Battle {
        let blue = Army { formation: scenario.formation, start: scenario.start.clone(), ..Army::new(solution.clone()) };
        Battle {
            from: scenario.from,
            rounds: self.goal.rounds,
            rolls: self.rolls,
            drifts: scenario.drifts.clone(),
            ..Battle::new([blue, scenario.red.clone()], self.rulebook.clone())
        }
    }
}
