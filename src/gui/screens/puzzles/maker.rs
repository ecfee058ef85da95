//! The dialog that makes a puzzle of the Workshop's battle.

use std::sync::Arc;

use egui::{Align, Context, Label, Layout, RichText, Ui, vec2};

use super::draft::PuzzleDraft;
use super::{Destination, maker_form};
use crate::formats::Document;
use crate::gui::kit::{icons, theme, widgets};
use crate::gui::shell::{Request, Shell};
use crate::jobs::{Job, Worker};
use crate::problem::{Error, Result};
use crate::program::Program;
use crate::puzzle::{Judgement, Proof, Puzzle, Score};
use crate::words::{clipped, counted};

/// The beats that may go into finding out whether the puzzle needs a branch.
const EFFORT: u64 = 100_000;

struct PuzzleReview {
    /// Of the maker's own solution.
    judgement: Judgement,
    /// `None` until the search is done.
    proof: Option<Proof>,
}

#[derive(Default)]
pub struct Maker {
    review: Job<(Puzzle, Arc<Program>), PuzzleReview>,
}

impl Maker {
    pub fn show(&mut self, ctx: &Context, draft: &mut PuzzleDraft, shell: &mut Shell) -> Option<Destination> {
        let mut puzzle = Puzzle::clone(&draft.puzzle);
        let answer = widgets::dialog(ctx, "Make a puzzle", 860.0, |ui| {
            let height = ctx.content_rect().height() - 270.0;
            let edited = widgets::scroll_beyond(height).show(ui, |ui| form(ui, &mut puzzle, shell)).inner;
            self.submit(ctx, &mut puzzle, &draft.solution);
            ui.add_space(8.0);
            self.status(ui, &puzzle);
            ui.add_space(4.0);
            let row = vec2(ui.available_width(), 28.0);
            let layout = Layout::right_to_left(Align::Center);
            let pressed = ui.allocate_ui_with_layout(row, layout, |ui| self.buttons(ui, &puzzle, shell)).inner;
            pressed.or(edited.map(Destination::EditScenario))
        });
        draft.set_puzzle(puzzle);
        answer.unwrap_or(Some(Destination::List))
    }

    /// Starts a review if anything but the words has changed, and gives the puzzle the par that comes of it.
    fn submit(&mut self, ctx: &Context, puzzle: &mut Puzzle, solution: &Arc<Program>) {
        let rules_alone = Puzzle {
            name: String::new(),
            brief: String::new(),
            author: String::new(),
            hints: Vec::new(),
            par: Score::UNSET,
            ..puzzle.clone()
        };
        self.review.follow(ctx, &(rules_alone, Arc::clone(solution)), review);
        if self.review.result().is_some() {
            puzzle.par = self.par().unwrap_or(Score::UNSET);
        }
    }

    /// `None` until the maker's command solves the draft as it is now.
    fn par(&self) -> Option<Score> {
        self.review.output()?.judgement.score()
    }

    fn status(&self, ui: &mut Ui, puzzle: &Puzzle) {
        let theme = theme::of(ui);
        ui.add(Label::new(RichText::new(puzzle.goal.sentence()).color(theme.gold)).truncate());
        let (icon, colour, text) = match (self.review.result(), self.par()) {
            (None, _) => (icons::HOURGLASS, theme.muted, "Playing your command…".to_owned()),
            (Some(Err(error)), _) => (icons::WARNING_OCTAGON, theme.bad, error.problems()[0].message.clone()),
            (Some(Ok(review)), Some(par)) => {
                let proof = proof_sentence(review.proof, puzzle);
                (icons::CHECK_CIRCLE, theme.good, format!("Your command solves it, and sets par: {par}.{proof}"))
            }
            (Some(Ok(review)), None) => {
                let cause = first_failure(&review.judgement, puzzle);
                (icons::X_CIRCLE, theme.bad, format!("Your own command has to solve it first. {cause}"))
            }
        };
        widgets::banner(ui, icon, colour, &clipped(&text, 230));
    }

    fn buttons(&self, ui: &mut Ui, puzzle: &Puzzle, shell: &mut Shell) -> Option<Destination> {
        let is_ready = self.par().is_some() && !puzzle.name.trim().is_empty();
        if ui.add_enabled_ui(is_ready, |ui| widgets::primary_button(ui, "Save and share")).inner.clicked() {
            let document = Document::from(puzzle.without_blank_hints());
            let kept = shell.home.keep(&document);
            shell.report(kept)?;
            shell.rescan_library();
            shell.request(Request::Share(document));
            return Some(Destination::DropDraft);
        }
        if ui.button("Solve it in the editor").clicked() {
            return Some(Destination::TryDraft);
        }
        let discard = ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.button("Discard the draft")).inner;
        discard.clicked().then_some(Destination::DropDraft)
    }
}

/// Gives the scenario that the player asks to edit.
fn form(ui: &mut Ui, puzzle: &mut Puzzle, shell: &Shell) -> Option<usize> {
    let spacing = ui.spacing().item_spacing;
    ui.spacing_mut().item_spacing.x = 3.0 * theme::GAP;
    ui.columns_const(|[left, right]: &mut [Ui; 2]| {
        left.spacing_mut().item_spacing = spacing;
        right.spacing_mut().item_spacing = spacing;
        maker_form::words(left, puzzle);
        let edited = maker_form::scenarios(left, puzzle, shell);
        maker_form::goal(right, puzzle);
        edited
    })
}

fn review((puzzle, solution): &(Puzzle, Arc<Program>), worker: &Worker<PuzzleReview>) -> Result<PuzzleReview> {
    Error::unless_clean(puzzle.problems())?;
    let judgement = puzzle.judge(solution, worker.progress)?;
    if judgement.score().is_none() {
        return Ok(PuzzleReview { judgement, proof: None });
    }
    worker.partial(PuzzleReview { judgement: judgement.clone(), proof: None });
    Ok(PuzzleReview { judgement, proof: Some(puzzle.proof(EFFORT, worker.progress)?) })
}

fn proof_sentence(proof: Option<Proof>, puzzle: &Puzzle) -> String {
    match proof {
        Some(Proof::NeedsABranch) if !puzzle.free_to_place => " It cannot be solved without an If.".to_owned(),
        Some(Proof::StraightLine(tiles)) => format!(" A straight line of {} solves it too.", counted(tiles, "tile")),
        _ => String::new(),
    }
}

fn first_failure(judgement: &Judgement, puzzle: &Puzzle) -> String {
    for (scenario, result) in puzzle.scenarios.iter().zip(&judgement.scenarios) {
        if let Err(loss) = result {
            return format!("{}. {loss}", scenario.name);
        }
    }
    format!("It has {} too many.", counted(judgement.excess, "tile"))
}
