//! The dialog that makes a puzzle of the Workshop's battle.

use std::sync::Arc;

use egui::{Align, Context, Label, Layout, RichText, Ui, vec2};

use super::Destination;
use crate::battle::{Army, Battle, MAX_ROUNDS, Rolls, Side};
use crate::formats::Document;
use crate::gui::kit::job::Job;
use crate::gui::kit::widgets::{self, Choice, Picker};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::{Request, Shell};
use crate::problem::{Error, Result};
use crate::program::{MAX_TILES, Program};
use crate::puzzle::{Goal, Judgement, MAX_HINTS, MAX_SCENARIOS, Proof, Puzzle, Scenario, Score};
use crate::words::counted;

/// The beats that may go into finding out whether the puzzle needs a branch.
const EFFORT: u64 = 100_000;

/// The verdict on the maker's own solution, and then what the search found.
type PuzzleReview = (Judgement, Option<Proof>);

pub struct Maker {
    draft: Puzzle,
    pub solution: Arc<Program>,
    /// What the review is of.
    submitted: Option<(Puzzle, Arc<Program>)>,
    review: Option<Job<PuzzleReview>>,
}

impl Maker {
    pub fn new(battle: &Battle) -> Self {
        Self { draft: Puzzle::from_battle(battle), solution: battle.as_solution(), submitted: None, review: None }
    }

    /// Whether the draft goes on with this battle, as it has the same units and rules.
    pub fn is_for(&self, battle: &Battle) -> bool {
        battle.program(Side::Blue).units == self.draft.squad.units && battle.rulebook == self.draft.rulebook
    }

    pub fn follow(&mut self, battle: &Battle) {
        (self.draft.squad, self.solution) = (Puzzle::from_battle(battle).squad, battle.as_solution());
    }

    /// The draft, tidied.
    pub fn puzzle(&self) -> Arc<Puzzle> {
        let hints = self.draft.hints.iter().filter(|hint| !hint.trim().is_empty()).cloned().collect();
        Arc::new(Puzzle { hints, ..self.draft.clone() })
    }

    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Destination> {
        let answer = widgets::dialog(ctx, "Make a puzzle", 860.0, |ui| {
            let height = ctx.content_rect().height() - 270.0;
            widgets::scroll_beyond(height).show(ui, |ui| {
                let spacing = ui.spacing().item_spacing;
                ui.spacing_mut().item_spacing.x = 3.0 * theme::GAP;
                ui.columns(2, |columns| {
                    columns.iter_mut().for_each(|column| column.spacing_mut().item_spacing = spacing);
                    self.words(&mut columns[0]);
                    self.scenarios(&mut columns[0], shell);
                    self.goal(&mut columns[1]);
                });
            });
            self.submit(ctx);
            ui.add_space(8.0);
            let par = self.status(ui);
            ui.add_space(4.0);
            let row = vec2(ui.available_width(), 28.0);
            ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| self.buttons(ui, par, shell))
                .inner
        });
        answer.unwrap_or(Some(Destination::List))
    }

    fn words(&mut self, ui: &mut Ui) {
        let draft = &mut self.draft;
        widgets::heading(ui, "Words");
        widgets::labelled(ui, "Name", |ui| widgets::text_field(ui, "The puzzle's name", &mut draft.name));
        widgets::labelled(ui, "Brief", |ui| {
            widgets::prose_field(ui, "A sentence or two for the player", &mut draft.brief)
        });
        widgets::labelled(ui, "By", |ui| widgets::text_field(ui, "Your name, if you like", &mut draft.author));
        if draft.hints.len() < MAX_HINTS && draft.hints.last().is_none_or(|hint| !hint.is_empty()) {
            draft.hints.push(String::new());
        }
        for (hint, number) in draft.hints.iter_mut().zip(1..) {
            widgets::labelled(ui, if number == 1 { "Hints" } else { "" }, |ui| {
                widgets::prose_field(ui, &format!("Hint {number}"), hint)
            });
        }
    }

    fn scenarios(&mut self, ui: &mut Ui, shell: &Shell) {
        let (scenarios, mut removed) = (&mut self.draft.scenarios, None);
        widgets::heading(ui, "Scenarios");
        let several = scenarios.len() > 1;
        for (index, scenario) in scenarios.iter_mut().enumerate() {
            let number = index + 1;
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), Layout::right_to_left(Align::Center), |ui| {
                if several && widgets::icon_button(ui, icons::TRASH, &format!("Remove scenario {number}")).clicked() {
                    removed = Some(index);
                }
                scenario.from =
                    Picker::keyword(ui, &format!("Scenario {number} from"), scenario.from).unwrap_or(scenario.from);
                widgets::muted(ui, "from the");
                widgets::text_field(ui, &format!("Name of scenario {number}"), &mut scenario.name);
            });
        }
        if let Some(index) = removed {
            self.draft.remove_scenario(index);
        } else if scenarios.len() < MAX_SCENARIOS {
            let added = Picker::new("Add a scenario", "Add a scenario").show(ui, || opponents(&scenarios[0], shell));
            added.into_iter().for_each(|scenario| self.draft.add_scenario(scenario));
        }
    }

    fn goal(&mut self, ui: &mut Ui) {
        let enemies: Vec<String> = self.draft.enemies().into_iter().map(str::to_owned).collect();
        let (goal, squad) = (&mut self.draft.goal, &self.draft.squad);
        widgets::heading(ui, "Goal");
        let is_captain =
            |unit: &str| squad.kind_of(unit, &self.draft.rulebook.rulebook).is_some_and(|kind| kind.captain);
        let friends: Vec<String> =
            squad.units.iter().map(|unit| unit.name.clone()).filter(|unit| !is_captain(unit)).collect();
        if let Some(added) = names(ui, "Defeat", &enemies, &mut goal.defeat) {
            goal.spare.retain(|name| *name != added);
        }
        if let Some(added) = names(ui, "Spare", &enemies, &mut goal.spare) {
            goal.defeat.retain(|name| *name != added);
        }
        names(ui, "Protect", &friends, &mut goal.protect);
        widgets::heading(ui, "Limits");
        widgets::labelled(ui, "Rounds", |ui| {
            widgets::number_field(ui, "Most rounds", &mut goal.rounds, 1..=MAX_ROUNDS)
        });
        limit(ui, "Beats", &mut goal.beats, Goal::MAX_BEATS);
        limit(ui, "Tiles", &mut goal.tiles, MAX_TILES as u32);
        let rolls = [(Rolls::Max, "Highest"), (Rolls::Min, "Lowest")];
        let chosen = widgets::labelled(ui, "Damage", |ui| widgets::segments(ui, self.draft.rolls, &rolls));
        self.draft.rolls = chosen.unwrap_or(self.draft.rolls);
        widgets::labelled(ui, "Squad", |ui| widgets::checkbox(ui, &mut self.draft.free_to_place, "Free to place"));
    }

    /// Starts a review if anything but the words has changed.
    fn submit(&mut self, ctx: &Context) {
        let blank = String::new;
        let rules = Puzzle { name: blank(), brief: blank(), author: blank(), hints: Vec::new(), ..self.draft.clone() };
        let current = (rules, self.solution.clone());
        if self.submitted.as_ref() != Some(&current) {
            let (puzzle, solution) = self.submitted.insert(current).clone();
            self.review = Some(Job::start(ctx, move |_, early| review(&puzzle, &solution, early)));
        }
    }

    /// Gives par, once the maker's command solves the draft.
    fn status(&mut self, ui: &mut Ui) -> Option<Score> {
        let theme = theme::of(ui);
        ui.add(Label::new(RichText::new(self.draft.goal.sentence()).color(theme.gold)).truncate());
        let review = self.review.as_mut().and_then(Job::poll);
        let par = review.and_then(|review| review.as_ref().ok()?.0.score());
        let (icon, colour, text) = match (review, par) {
            (None, _) => (icons::HOURGLASS, theme.muted, "Playing your command…".to_owned()),
            (Some(Err(error)), _) => (icons::WARNING_OCTAGON, theme.bad, error.problems()[0].message.clone()),
            (Some(Ok((_, proof))), Some(par)) => {
                let proof = match proof {
                    Some(Proof::NeedsABranch) if !self.draft.free_to_place => {
                        " It cannot be solved without an If.".to_owned()
                    }
                    Some(Proof::StraightLine(tiles)) => {
                        format!(" A straight line of {} wins it too.", counted(tiles, "tile"))
                    }
                    _ => String::new(),
                };
                (icons::CHECK_CIRCLE, theme.good, format!("Your command solves it, and sets par: {par}.{proof}"))
            }
            (Some(Ok((verdict, _))), None) => {
                let mut results = self.draft.scenarios.iter().zip(&verdict.scenarios);
                let cause = results
                    .find_map(|(scenario, result)| Some(format!("{}. {}", scenario.name, result.as_ref().err()?)));
                let cause = cause.unwrap_or_else(|| format!("It has {} too many.", counted(verdict.excess, "tile")));
                (icons::X_CIRCLE, theme.bad, format!("Your own command has to solve it first. {cause}"))
            }
        };
        widgets::banner(ui, icon, colour, &crate::words::clipped(&text, 230));
        par
    }

    fn buttons(&mut self, ui: &mut Ui, par: Option<Score>, shell: &mut Shell) -> Option<Destination> {
        let is_ready = par.is_some() && !self.draft.name.trim().is_empty();
        let shares = ui.add_enabled_ui(is_ready, |ui| widgets::primary_button(ui, "Save and share")).inner.clicked();
        if let Some(par) = par.filter(|_| shares) {
            let document = Document::from(Puzzle { par, ..Puzzle::clone(&self.puzzle()) });
            let kept = shell.home.keep(&document);
            shell.report(kept)?;
            shell.rescan_library();
            shell.request(Request::Share(document));
            return Some(Destination::DropDraft);
        }
        let tries = ui.button("Solve it in the editor").clicked();
        let discards =
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.button("Discard the draft").clicked());
        tries.then_some(Destination::TryDraft).or(discards.inner.then_some(Destination::DropDraft))
    }
}

fn review(puzzle: &Puzzle, solution: &Arc<Program>, early: &dyn Fn(PuzzleReview)) -> Result<PuzzleReview> {
    Error::unless_clean(puzzle.problems())?;
    let judgement = puzzle.judge(solution)?;
    early((judgement.clone(), None));
    let proof = judgement.score().map(|_| puzzle.proof(EFFORT)).transpose()?;
    Ok((judgement, proof))
}

/// The Workshop's battle as it is now, and each program in the library on the terms of `model`.
fn opponents(model: &Scenario, shell: &Shell) -> Vec<Choice<Scenario>> {
    let workshop = shell.workbench.iter().map(|battle| Choice::new(Scenario::of(battle), "The Workshop's battle"));
    let library = shell.library();
    let programs = library.iter().filter_map(|entry| entry.program()).map(|program| {
        let red = Army::new(Program { rulebook: None, ..program.clone() });
        Choice::new(Scenario { name: program.name.clone(), red, ..model.clone() }, &program.name)
    });
    workshop.chain(programs).collect()
}

/// A row of the names that are chosen, and a picker for more. Gives the one that was added.
fn names(ui: &mut Ui, verb: &str, all: &[String], chosen: &mut Vec<String>) -> Option<String> {
    widgets::labelled(ui, verb, |ui| {
        chosen.retain(|name| {
            let button = ui.button(format!("{}  {}", crate::words::clipped(name, 20), icons::X));
            widgets::describe(&button, &format!("Do not {} {name}", verb.to_lowercase()));
            !button.clicked()
        });
        let others =
            || all.iter().filter(|name| !chosen.contains(name)).map(|name| Choice::new(name.clone(), name)).collect();
        let added = Picker::new(verb, "Add").show(ui, others)?;
        chosen.push(added.clone());
        Some(added)
    })
}

fn limit(ui: &mut Ui, noun: &str, limit: &mut Option<u32>, most: u32) {
    widgets::labelled(ui, noun, |ui| {
        let mut is_on = limit.is_some();
        let response = widgets::checkbox(ui, &mut is_on, "At most");
        widgets::describe(&response, &format!("Limit the {}", noun.to_lowercase()));
        *limit = is_on.then(|| limit.unwrap_or(5));
        if let Some(value) = limit {
            widgets::number_field(ui, &format!("Most {}", noun.to_lowercase()), value, 1..=most);
        }
    });
}
