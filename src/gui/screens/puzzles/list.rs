//! Every puzzle, chapter by chapter, and the one path through them into the arena.

use std::rc::Rc;
use std::sync::Arc;

use egui::{Align, Layout, RichText, ScrollArea, Ui, Vec2, vec2};

use super::Destination;
use super::card::{CARD_HEIGHT, PuzzleCard, league_card};
use super::progress_keeper::ProgressKeeper;
use crate::arena::Venue;
use crate::formats::Document;
use crate::gui::kit::command::Command;
use crate::gui::kit::{icons, theme, widgets};
use crate::gui::shell::screen::Standing;
use crate::gui::shell::{Request, Shell};
use crate::library::home::Entry;
use crate::puzzle::{CHAPTERS, Chapter, Lesson, Puzzle, PuzzleProgress, PuzzleStatus};

const COLUMNS: usize = 5;

#[derive(Clone, Copy)]
enum NextStep<'a> {
    Puzzle(&'a PuzzleCard),
    FirstLeague,
}

pub struct PuzzleList {
    /// The library that `own` was read from.
    library: Option<Rc<[Entry]>>,
    /// In the order of the lessons.
    course: Vec<PuzzleCard>,
    own: Vec<PuzzleCard>,
}

/// Damage is reported when the puzzle is opened.
fn read_card(
    puzzle: Arc<Puzzle>,
    lesson: Option<&'static Lesson>,
    shell: &Shell,
    keeper: &ProgressKeeper,
) -> PuzzleCard {
    let progress = keeper.unwritten(&puzzle).or_else(|| shell.home.progress(&puzzle).ok()).unwrap_or_default();
    PuzzleCard::new(puzzle, lesson, &progress)
}

impl PuzzleList {
    pub fn read(shell: &Shell, keeper: &ProgressKeeper) -> Self {
        let course = Lesson::all().map(|lesson| read_card(Arc::clone(lesson.puzzle()), Some(lesson), shell, keeper));
        Self { library: None, course: course.collect(), own: Vec::new() }
    }

    pub fn note(&mut self, lesson: &'static Lesson, progress: &PuzzleProgress) {
        if let Some(card) = self.course.iter_mut().find(|card| card.lesson == Some(lesson)) {
            *card = PuzzleCard::new(Arc::clone(lesson.puzzle()), Some(lesson), progress);
        }
    }

    /// The first unsolved puzzle, but the first league in its place once the way to that is clear.
    /// With all of them solved, it is the first that has a star left.
    fn next_step(&self, shell: &Shell) -> Option<NextStep<'_>> {
        let is_ready = self.course[..Lesson::before_the_arena().count()].iter().all(PuzzleCard::is_solved);
        if is_ready && !shell.career.at(Venue::League(0)).progress.is_won() {
            return Some(NextStep::FirstLeague);
        }
        let unsolved = self.course.iter().find(|card| !card.is_solved());
        let unfinished = || self.course.iter().find(|card| card.stars().earned < card.stars().possible);
        unsolved.or_else(unfinished).map(NextStep::Puzzle)
    }

    pub fn next_destination(&self, shell: &Shell) -> Destination {
        match self.next_step(shell) {
            Some(NextStep::Puzzle(card)) => Destination::Play(Arc::clone(&card.puzzle)),
            Some(NextStep::FirstLeague) => Destination::Arena,
            None => Destination::List,
        }
    }

    pub fn standing(&self, shell: &Shell) -> Standing {
        let done = self.course.iter().filter(|card| card.is_solved()).count();
        let standing = Standing { done, total: self.course.len(), ..Standing::default() };
        match self.next_step(shell) {
            Some(NextStep::Puzzle(card)) => Standing {
                next: card.puzzle.name.clone(),
                detail: if card.is_solved() {
                    "It has a star left to earn.".to_owned()
                } else {
                    card.puzzle.goal.sentence()
                },
                opponent: Some(Arc::clone(&card.puzzle.scenarios[0].red.program)),
                ..standing
            },
            Some(NextStep::FirstLeague) => {
                let league = &shell.career.at(Venue::League(0)).league;
                Standing {
                    next: league.name.clone(),
                    detail: "You are ready for the arena. More puzzles come after its first league.".to_owned(),
                    opponent: Some(Arc::clone(&league.opponents[0].army.program)),
                    ..standing
                }
            }
            None => Standing { detail: "You have every star.".to_owned(), ..standing },
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        keeper: &ProgressKeeper,
        has_draft: bool,
    ) -> Option<Destination> {
        self.follow_library(shell, keeper);
        let mut destination = None;
        widgets::centre_panel(ui, |ui| {
            if self.header(ui, shell) {
                destination = Some(self.next_destination(shell));
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = theme::GAP;
                let width = (ui.available_width() - 12.0 + theme::GAP) / COLUMNS as f32 - theme::GAP;
                let size = vec2(width, CARD_HEIGHT);
                for chapter in &CHAPTERS {
                    destination = self.chapter(ui, chapter, size, shell).or(destination.take());
                }
                destination = self.own_puzzles(ui, size, has_draft, shell).or(destination.take());
            });
        });
        destination
    }

    fn follow_library(&mut self, shell: &Shell, keeper: &ProgressKeeper) {
        let library = shell.library();
        if self.library.as_ref().is_some_and(|known| Rc::ptr_eq(known, &library)) {
            return;
        }
        self.own.clear();
        for entry in library.iter() {
            if let Ok(Document::Puzzle(puzzle)) = &entry.content
                && !puzzle.is_unfinished()
                && entry.path.is_some()
            {
                self.own.push(read_card(Arc::from(puzzle.clone()), None, shell, keeper));
            }
        }
        self.library = Some(library);
    }

    /// Gives whether the player asks for the next step.
    fn header(&self, ui: &mut Ui, shell: &Shell) -> bool {
        let theme = theme::of(ui);
        let standing = self.standing(shell);
        let earned: usize = self.course.iter().map(|card| card.stars().earned).sum();
        let possible: usize = self.course.iter().map(|card| card.stars().possible).sum();
        let is_new = self.course.iter().all(|card| card.status == PuzzleStatus::New);
        let mut is_clicked = false;
        ui.horizontal(|ui| {
            widgets::strong(ui, "Puzzles", theme::HUGE, theme.text);
            ui.add_space(8.0);
            widgets::muted(ui, "Each teaches one idea. Nothing is locked.");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !standing.next.is_empty() {
                    let verb = if is_new { "Start" } else { "Continue" };
                    is_clicked = widgets::primary_button(ui, &format!("{verb}: {}", standing.next)).clicked();
                }
                ui.add_space(8.0);
                widgets::meter(ui, vec2(140.0, 8.0), &[(earned as f32 / possible as f32, theme.gold)]);
                widgets::muted(
                    ui,
                    format!("{} of {} solved · {earned} of {possible} stars", standing.done, standing.total),
                );
                ui.label(RichText::new(icons::STAR).color(theme.gold));
            });
        });
        is_clicked
    }

    fn chapter(&self, ui: &mut Ui, chapter: &Chapter, size: Vec2, shell: &Shell) -> Option<Destination> {
        chapter_heading(ui, chapter.title, chapter.about);
        let next = self.next_step(shell);
        let is_in_it = |card: &&PuzzleCard| card.lesson.is_some_and(|lesson| chapter.lessons.contains(lesson));
        let mut destination = None;
        ui.horizontal(|ui| {
            for card in self.course.iter().filter(is_in_it) {
                let is_next = matches!(next, Some(NextStep::Puzzle(next)) if next.lesson == card.lesson);
                if card.show(ui, size, is_next) {
                    destination = Some(Destination::Play(Arc::clone(&card.puzzle)));
                }
            }
            let is_next = matches!(next, Some(NextStep::FirstLeague));
            if chapter.leads_to_the_arena && league_card(ui, size, shell.career.at(Venue::League(0)), is_next) {
                destination = Some(Destination::Arena);
            }
        });
        destination
    }

    fn own_puzzles(&self, ui: &mut Ui, size: Vec2, has_draft: bool, shell: &mut Shell) -> Option<Destination> {
        chapter_heading(ui, "Made and imported", "A new puzzle starts from the battle in the Workshop.");
        let mut destination = None;
        for row in self.own.chunks(COLUMNS) {
            ui.horizontal(|ui| {
                for card in row {
                    if card.show(ui, size, false) {
                        destination = Some(Destination::Play(Arc::clone(&card.puzzle)));
                    }
                }
            });
        }
        ui.horizontal(|ui| {
            if ui.button(if has_draft { "Back to your draft" } else { "Make a puzzle" }).clicked() {
                destination = Some(Destination::Maker);
            }
            if ui.button("Import a code").clicked() {
                shell.request(Request::Run(Command::Import));
            }
        });
        destination
    }
}

fn chapter_heading(ui: &mut Ui, title: &str, about: &str) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        widgets::strong(ui, title, theme::LARGE, theme::of(ui).text);
        widgets::muted(ui, about);
    });
}
