//! One puzzle in the editor. It is judged after every edit, but the verdict waits until the battle has been played.

use std::sync::Arc;

use egui::{Context, Ui};

use super::Destination;
use super::test_run::TestRun;
use crate::battle::Side;
use crate::debugger::Bookmark;
use crate::editor::{Locks, SquadLock};
use crate::gui::kit::command::Command;
use crate::gui::parts::editor_view::EditorView;
use crate::gui::shell::Shell;
use crate::jobs::Job;
use crate::problem::{Error, Result};
use crate::program::Program;
use crate::puzzle::{Judgement, Lesson, Loss, Puzzle, PuzzleProgress, Score};

pub struct Play {
    pub puzzle: Arc<Puzzle>,
    pub editor_view: EditorView,
    /// A puzzle that is still being made has no par and keeps no progress, and its verdicts show at once.
    pub is_draft: bool,
    /// `None` unless the puzzle is built in.
    pub(super) lesson: Option<&'static Lesson>,
    pub(super) scenario: usize,
    pub(super) progress: PuzzleProgress,
    /// Whether `progress` has changed since the screen last took it.
    pub(super) has_new_progress: bool,
    /// The program as it was last seen.
    pub(super) attempt: Arc<Program>,
    judge: Job<Arc<Program>, Judgement>,
    /// It stays up while the next is worked out, so that nothing flickers.
    pub(super) judgement: Option<Result<Judgement>>,
    pub(super) run: TestRun,
    /// The player's fewest tiles and beats from before the solution that is in the editor.
    pub(super) least_before: Option<Score>,
    /// The one that is on show.
    pub(super) hint: Option<usize>,
    /// When the result card came up, while it is up.
    pub(super) result_since: Option<f64>,
    pub(super) has_clicked_a_scenario: bool,
    pub(super) shows_news: bool,
    /// Also the tiles and controls that have not been taught yet.
    pub(super) shows_everything: bool,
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
        let least_before = progress.least();
        let lesson = puzzle.lesson();
        let shows_news = least_before.is_none();
        Some(Self { is_draft: false, lesson, progress, least_before, shows_news, ..Self::draft(puzzle, &attempt) })
    }

    pub fn draft(puzzle: Arc<Puzzle>, attempt: &Arc<Program>) -> Self {
        let squad = if puzzle.free_to_place { SquadLock::Placeable } else { SquadLock::Fixed };
        let mut editor_view =
            EditorView::new(puzzle.battle(&puzzle.scenarios[0], attempt), Locks { opponent: true, terms: true, squad });
        editor_view.is_puzzle = true;
        Self {
            lesson: None,
            puzzle,
            editor_view,
            is_draft: true,
            scenario: 0,
            progress: PuzzleProgress::default(),
            has_new_progress: false,
            attempt: attempt.clone(),
            judge: Job::default(),
            judgement: None,
            run: TestRun::default(),
            least_before: None,
            hint: None,
            result_since: None,
            has_clicked_a_scenario: false,
            shows_news: false,
            shows_everything: false,
        }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.editor_view.battle().armies[Side::Blue].program
    }

    /// The attempt as a file of its own, for `compgrid puzzle`.
    pub fn solution(&self) -> Program {
        self.puzzle.standalone(Program::clone(&self.editor_view.battle().as_solution()))
    }

    pub(super) fn record(&self) -> Option<Score> {
        self.lesson?.record
    }

    /// The judge's, whether or not the player may see it yet.
    pub(super) fn verdict(&self) -> Option<&Judgement> {
        self.judgement.as_ref()?.as_ref().ok()
    }

    pub(super) fn is_being_judged(&self) -> bool {
        self.judge.is_running()
    }

    /// `None` until the scenario has been played with the program as it is.
    pub(super) fn result_of(&self, scenario: usize) -> Option<&Result<u32, Loss>> {
        let is_known = self.is_draft || self.run.has_played(scenario);
        if is_known { self.verdict()?.scenarios.get(scenario) } else { None }
    }

    /// `None` until every scenario has been played and solved.
    pub(super) fn score(&self) -> Option<Score> {
        let has_seen_all = (0..self.puzzle.scenarios.len()).all(|scenario| self.result_of(scenario).is_some());
        if has_seen_all { self.verdict()?.score() } else { None }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Destination> {
        let strip = self.strip(ui);
        self.editor_view.playback.closing_words = Some(self.closing_words().to_owned());
        self.offer_what_is_taught();
        let was_playing = self.editor_view.playback.clock.playing;
        self.editor_view.show(ui, shell);
        self.judge(ui.ctx());
        self.follow_run(ui.ctx(), was_playing);
        self.news_card(ui);
        self.hint_card(ui);
        self.point(ui, &strip);
        strip.destination.or(self.result_card(ui.ctx(), shell))
    }

    /// Who wins the battle says little about the goal.
    fn closing_words(&self) -> &'static str {
        match self.result_of(self.scenario) {
            Some(Ok(_)) => "The goal was reached",
            Some(Err(_)) => "The goal was not reached",
            None => "The battle is over",
        }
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
            self.least_before = self.progress.least();
            self.run.forget();
        }
        let puzzle = Arc::clone(&self.puzzle);
        self.judge.follow(ctx, &solution, move |solution, worker| puzzle.judge(solution, worker.progress));
        if let Some(judgement) = self.judge.take_finished() {
            self.judgement = Some(judgement);
            ctx.request_repaint();
        }
    }

    /// A scenario that is known to be lost opens where that happened.
    pub(super) fn open_scenario(&mut self, index: usize) {
        self.has_clicked_a_scenario = true;
        self.run.stop();
        self.load_scenario(index);
        let has_tiles = self.verdict().is_some_and(|verdict| verdict.tiles > 0);
        if let Some(Err(loss)) = self.result_of(index)
            && has_tiles
        {
            let bookmark = Bookmark::Beat { round: loss.round, beat: loss.beat };
            self.editor_view.playback.jump_to(bookmark);
        }
    }

    pub(super) fn load_scenario(&mut self, index: usize) {
        self.scenario = index;
        self.editor_view.set_scenario(self.puzzle.battle(&self.puzzle.scenarios[index], self.program()));
    }

    pub(super) fn leave(&self) -> Destination {
        if self.is_draft { Destination::Maker } else { Destination::List }
    }

    pub fn can(&self, command: Command) -> bool {
        match command {
            Command::Hint => !self.puzzle.hints.is_empty(),
            Command::NextScenario => self.puzzle.scenarios.len() > 1,
            Command::TestSolution => self.verdict().is_some(),
            Command::AllPuzzles => true,
            _ => self.editor_view.can(command),
        }
    }

    pub fn run(&mut self, command: Command, ctx: &Context, shell: &mut Shell) -> Option<Destination> {
        match command {
            Command::Hint => self.next_hint(),
            Command::NextScenario => self.open_scenario((self.scenario + 1) % self.puzzle.scenarios.len()),
            Command::TestSolution => self.start_run(),
            Command::AllPuzzles => return Some(self.leave()),
            _ => self.editor_view.run(command, ctx, shell),
        }
        None
    }
}
