//! One puzzle in the editor, judged after every edit.

use std::sync::Arc;

use egui::{Context, Ui};

use super::Destination;
use crate::battle::{Ending, Side, Winner};
use crate::debugger::Bookmark;
use crate::editor::{Locks, SquadLock};
use crate::formats::puzzle::built_in;
use crate::gui::kit::command::Command;
use crate::gui::parts::editor_view::EditorView;
use crate::gui::shell::Shell;
use crate::jobs::Job;
use crate::problem::{Error, Result};
use crate::program::Program;
use crate::puzzle::{Judgement, Puzzle, PuzzleProgress, Score};

pub struct Play {
    pub puzzle: Arc<Puzzle>,
    pub editor_view: EditorView,
    /// A puzzle that is still being made has no par, and no progress is kept for it.
    pub is_draft: bool,
    /// Its place among the built-in puzzles.
    pub(super) place: Option<usize>,
    pub(super) scenario: usize,
    pub(super) progress: PuzzleProgress,
    /// Whether `progress` has changed since the screen last took it.
    pub(super) has_new_progress: bool,
    /// The program as it was last seen.
    attempt: Arc<Program>,
    judge: Job<Arc<Program>, Judgement>,
    /// It stays up while the next is worked out, so that nothing flickers.
    pub(super) judgement: Option<Result<Judgement>>,
    /// The player's best from before the solution that is in the editor.
    pub(super) best_before: Option<Score>,
    /// The one that is on show.
    pub(super) hint: Option<usize>,
    pub(super) shows_result: bool,
    /// The score on the last result card, which does not come up again by itself.
    celebrated: Option<Score>,
    pub(super) has_clicked_a_scenario: bool,
}

impl Play {
    /// Says why, if the puzzle cannot be played. `unwritten` is progress that the disk does not have yet.
    pub fn open(puzzle: Arc<Puzzle>, unwritten: Option<PuzzleProgress>, shell: &mut Shell) -> Option<Self> {
        // Patches are left to the judge, which loads them off the window's thread.
        shell.report(Error::unless_clean(puzzle.problems()).map_err(|error| error.within(&puzzle.name)))?;
        let stored = shell.home.progress_or_set_aside(&puzzle);
        let stored = shell.report(stored);
        let progress = unwritten.or(stored).unwrap_or_default();
        let attempt = progress.attempt.clone().unwrap_or_else(|| Arc::new(puzzle.first_attempt()));
        let best = progress.best.as_ref().map(|best| best.score);
        Some(Self { is_draft: false, progress, best_before: best, celebrated: best, ..Self::draft(puzzle, &attempt) })
    }

    pub fn draft(puzzle: Arc<Puzzle>, attempt: &Arc<Program>) -> Self {
        let squad = if puzzle.free_to_place { SquadLock::Placeable } else { SquadLock::Fixed };
        let editor_view =
            EditorView::new(puzzle.battle(&puzzle.scenarios[0], attempt), Locks { opponent: true, terms: true, squad });
        Self {
            place: built_in().iter().position(|(_, own)| *own == puzzle),
            puzzle,
            editor_view,
            is_draft: true,
            scenario: 0,
            progress: PuzzleProgress::default(),
            has_new_progress: false,
            attempt: attempt.clone(),
            judge: Job::default(),
            judgement: None,
            best_before: None,
            hint: None,
            shows_result: false,
            celebrated: None,
            has_clicked_a_scenario: false,
        }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.editor_view.battle().armies[Side::Blue].program
    }

    /// The attempt as a file of its own, for `compgrid puzzle`.
    pub fn solution(&self) -> Program {
        self.puzzle.standalone(Program::clone(&self.editor_view.battle().as_solution()))
    }

    pub(super) fn verdict(&self) -> Option<&Judgement> {
        self.judgement.as_ref()?.as_ref().ok()
    }

    pub(super) fn score(&self) -> Option<Score> {
        self.verdict()?.score()
    }

    pub(super) fn is_celebrated(&self) -> bool {
        self.celebrated.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Destination> {
        let (go, scenarios) = self.strip(ui);
        self.editor_view.playback.closing_words = self.closing_words();
        let was_playing = self.editor_view.playback.clock.playing;
        self.editor_view.show(ui, shell);
        self.judge(ui.ctx());
        if was_playing
            && self.editor_view.playback.is_at_end()
            && self.score().is_some_and(|now| Some(now) != self.celebrated)
        {
            self.show_result();
        }
        self.hint_card(ui);
        self.point(ui, &scenarios);
        go.or(self.result_card(ui.ctx()))
    }

    /// Who wins the battle says little about the goal, unless both go Blue's way by a kill.
    fn closing_words(&self) -> Option<String> {
        let ending = self.editor_view.playback.recording()?.verdict.clone().ok()?;
        match self.verdict()?.scenarios[self.scenario] {
            Ok(_) if (ending.winner, ending.ending) == (Winner::Blue, Ending::Captain) => None,
            Ok(_) => Some("The goal was reached".to_owned()),
            Err(_) => Some("The goal was not reached".to_owned()),
        }
    }

    pub(super) fn show_result(&mut self) {
        self.shows_result = !self.is_draft;
        self.celebrated = self.score();
    }

    fn judge(&mut self, ctx: &Context) {
        if self.editor_view.battle().armies[Side::Blue].command.is_none() {
            self.judge.reset();
            self.judgement = Some(Err(Error::new("the default attack does not count as a solution")));
            return;
        }
        let solution = self.editor_view.battle().as_solution();
        if solution != self.attempt {
            self.attempt = Arc::clone(&solution);
            self.progress.attempt = Some(Arc::clone(&solution));
            self.has_new_progress = true;
            self.best_before = self.progress.best.as_ref().map(|best| best.score);
        }
        let puzzle = Arc::clone(&self.puzzle);
        self.judge.follow(ctx, &solution, move |solution, worker| puzzle.judge(solution, worker.progress));
        let Some(judgement) = self.judge.take_finished() else { return };
        self.judgement = Some(judgement);
        if let Some(score) = self.score()
            && self.progress.record(score, &self.attempt, self.puzzle.par)
        {
            self.has_new_progress = true;
        }
        ctx.request_repaint();
    }

    /// A scenario that fails opens where its goal was lost.
    pub(super) fn open_scenario(&mut self, index: usize) {
        self.has_clicked_a_scenario = true;
        self.scenario = index;
        self.editor_view.set_scenario(self.puzzle.battle(&self.puzzle.scenarios[index], self.program()));
        let loss = self
            .verdict()
            .filter(|verdict| verdict.tiles > 0)
            .and_then(|verdict| verdict.scenarios[index].as_ref().err());
        let bookmark = loss.map_or(Bookmark::Start, |loss| Bookmark::Beat { round: loss.round, beat: loss.beat });
        self.editor_view.playback.jump_to(bookmark);
    }

    pub(super) fn leave(&self) -> Destination {
        if self.is_draft { Destination::Maker } else { Destination::List }
    }

    pub(super) fn next_puzzle(&self) -> Option<&'static Arc<Puzzle>> {
        built_in().get(self.place? + 1).map(|(_, puzzle)| puzzle)
    }

    pub fn can(&self, command: Command) -> bool {
        match command {
            Command::Hint => !self.puzzle.hints.is_empty(),
            Command::NextScenario => self.puzzle.scenarios.len() > 1,
            Command::AllPuzzles => true,
            _ => self.editor_view.can(command),
        }
    }

    pub fn run(&mut self, command: Command, ctx: &Context, shell: &mut Shell) -> Option<Destination> {
        match command {
            Command::Hint => self.next_hint(),
            Command::NextScenario => self.open_scenario((self.scenario + 1) % self.puzzle.scenarios.len()),
            Command::AllPuzzles => return Some(self.leave()),
            _ => self.editor_view.run(command, ctx, shell),
        }
        None
    }
}
