//! The puzzle that is being made, and its maker's solution. Both are documents, which the app guards and recovers.

use std::sync::Arc;

use crate::battle::{Battle, Side};
use crate::editor::DocumentId;
use crate::gui::shell::Shell;
use crate::gui::shell::screen::{HeldDocument, OpenedAs};
use crate::program::Program;
use crate::puzzle::Puzzle;

pub struct PuzzleDraft {
    puzzle_id: DocumentId,
    pub puzzle: Arc<Puzzle>,
    solution_id: DocumentId,
    pub solution: Arc<Program>,
}

impl PuzzleDraft {
    /// Without a `solution`, the maker starts from the puzzle's own squad.
    pub fn new(puzzle_id: DocumentId, puzzle: Puzzle, solution: Option<Arc<Program>>, shell: &mut Shell) -> Self {
        let solution = solution.unwrap_or_else(|| Arc::new(puzzle.standalone(puzzle.first_attempt())));
        let solution_id = shell.register(Program::clone(&solution).into(), None).id;
        Self { puzzle_id, puzzle: Arc::new(puzzle), solution_id, solution }
    }

    pub fn recover_solution(&mut self, id: DocumentId, solution: Program) {
        self.solution_id = id;
        self.solution = Arc::new(solution);
    }

    pub fn documents(&self) -> Vec<HeldDocument> {
        let puzzle = HeldDocument::new(self.puzzle_id, &self.puzzle);
        let solution = HeldDocument::new(self.solution_id, &self.solution);
        vec![puzzle.with_role(OpenedAs::Draft), solution.with_role(OpenedAs::Draft)]
    }

    /// Keeps the same allocation unless something has changed, which is how the app tells.
    pub fn set_puzzle(&mut self, puzzle: Puzzle) {
        if puzzle != *self.puzzle {
            self.puzzle = Arc::new(puzzle);
        }
    }

    /// Whether the draft goes on with this battle, as it has the same units and rules.
    pub fn is_for(&self, battle: &Battle) -> bool {
        battle.program(Side::Blue).units == self.puzzle.squad.units && battle.rules() == &self.puzzle.rulebook.rulebook
    }

    /// Takes the battle's formations and command.
    pub fn follow(&mut self, battle: &Battle) {
        self.set_puzzle(Puzzle { squad: Puzzle::from_battle(battle).squad, ..Puzzle::clone(&self.puzzle) });
        self.solution = battle.as_solution();
    }
}
