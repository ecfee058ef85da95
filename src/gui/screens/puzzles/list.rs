//! Every puzzle as a card, with how far the player has got.

use std::sync::Arc;

use egui::{Align, Align2, Color32, Layout, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};

use super::Destination;
use super::progress_keeper::ProgressKeeper;
use crate::formats::Document;
use crate::formats::puzzle::built_in;
use crate::gui::kit::command::Command;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{self, paint};
use crate::gui::parts::board;
use crate::gui::shell::{Request, Shell};
use crate::library::home::Entry;
use crate::puzzle::{Puzzle, PuzzleStatus, Score};
use crate::words::counted;

const CARD: egui::Vec2 = vec2(310.0, 96.0);

struct PuzzleCard {
    puzzle: Arc<Puzzle>,
    /// Only built-in puzzles have one.
    number: Option<usize>,
    standing: PuzzleStatus,
    best: Option<Score>,
}

/// Reads the player's progress when it is first shown, and when the library changes.
#[derive(Default)]
pub struct PuzzleList {
    library: Option<std::rc::Rc<[Entry]>>,
    course: Vec<PuzzleCard>,
    own: Vec<PuzzleCard>,
}

impl PuzzleList {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        keeper: &ProgressKeeper,
        has_draft: bool,
    ) -> Option<Destination> {
        self.refresh(shell, keeper);
        widgets::centre_panel(ui, |ui| {
            let mut go = self.header(ui);
            ui.add_space(8.0);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                go = grid(ui, &self.course).or(go.take());
                widgets::heading(ui, "Made and imported");
                go = grid(ui, &self.own).or(go.take());
                ui.horizontal(|ui| {
                    if ui.button(if has_draft { "Back to your draft" } else { "Make a puzzle" }).clicked() {
                        go = Some(Destination::Maker);
                    }
                    if ui.button("Import a code").clicked() {
                        shell.request(Request::Run(Command::Import));
                    }
                    widgets::muted(ui, "A new puzzle starts from the battle in the Workshop.");
                });
            });
            go
        })
    }

    fn refresh(&mut self, shell: &Shell, keeper: &ProgressKeeper) {
        let library = shell.library();
        if self.library.as_ref().is_some_and(|known| std::rc::Rc::ptr_eq(known, &library)) {
            return;
        }
        let card = |puzzle: Arc<Puzzle>, number: Option<usize>| {
            // Damage is reported when the puzzle is opened.
            let progress = keeper.unwritten(&puzzle).or_else(|| shell.home.progress(&puzzle).ok()).unwrap_or_default();
            PuzzleCard {
                standing: progress.standing(puzzle.par),
                best: progress.best.map(|best| best.score),
                number,
                puzzle,
            }
        };
        let own = library.iter().filter_map(|entry| match &entry.content {
            Ok(Document::Puzzle(puzzle)) if !puzzle.is_unfinished() => Some(card(Arc::from(puzzle.clone()), None)),
            _ => None,
        });
        self.own = own.collect();
        self.course =
            built_in().iter().zip(1..).map(|((_, puzzle), number)| card(puzzle.clone(), Some(number))).collect();
        self.library = Some(library);
    }

    fn header(&self, ui: &mut Ui) -> Option<Destination> {
        let theme = theme::of(ui);
        let reached = |standing: PuzzleStatus| self.course.iter().filter(|card| card.standing >= standing).count();
        let solved = reached(PuzzleStatus::Solved);
        let at_par = reached(PuzzleStatus::AtPar);
        let all = self.course.len();
        let row = ui.horizontal(|ui| {
            widgets::strong(ui, "Puzzles", theme::HUGE, theme.text);
            ui.add_space(8.0);
            widgets::muted(ui, "Each teaches one idea. Play them in any order.");
            let right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let next = self.course.iter().find(|card| card.standing < PuzzleStatus::Solved);
                let verb = if reached(PuzzleStatus::Tried) == 0 { "Start" } else { "Continue" };
                let mut clicked = None;
                if let Some(card) = next
                    && widgets::primary_button(ui, &format!("{verb}: {}", card.puzzle.name)).clicked()
                {
                    clicked = Some(card);
                }
                ui.add_space(8.0);
                let share = |count: usize| count as f32 / all.max(1) as f32;
                widgets::meter(
                    ui,
                    vec2(140.0, 8.0),
                    &[(share(at_par), theme.gold), (share(solved - at_par), theme.good)],
                );
                widgets::muted(ui, format!("{solved} of {all} solved, {at_par} at par"));
                clicked
            });
            right.inner
        });
        row.inner.map(|card| Destination::Play(card.puzzle.clone()))
    }
}

fn grid(ui: &mut Ui, cards: &[PuzzleCard]) -> Option<Destination> {
    let room = ui.available_width() - 12.0 + theme::GAP;
    let columns = ((room / (CARD.x + theme::GAP)) as usize).max(1);
    let size = vec2(room / columns as f32 - theme::GAP, CARD.y);
    let mut go = None;
    for row in cards.chunks(columns) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = theme::GAP;
            for card in row {
                if card.show(ui, size) {
                    go = Some(Destination::Play(card.puzzle.clone()));
                }
            }
        });
        ui.add_space(theme::GAP - ui.spacing().item_spacing.y);
    }
    go
}

/// Its icon, colour and name.
pub fn look(standing: PuzzleStatus, theme: &Theme) -> (&'static str, Color32, &'static str) {
    match standing {
        PuzzleStatus::New => ("", theme.muted, "new"),
        PuzzleStatus::Tried => (icons::PENCIL_SIMPLE, theme.muted, "begun"),
        PuzzleStatus::Solved => (icons::CHECK_CIRCLE, theme.good, "solved"),
        PuzzleStatus::AtPar => (icons::STAR, theme.gold, "solved at par"),
    }
}

impl PuzzleCard {
    fn show(&self, ui: &mut Ui, size: egui::Vec2) -> bool {
        let theme = theme::of(ui);
        let puzzle = &self.puzzle;
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let (icon, colour, standing) = look(self.standing, theme);
        widgets::describe(&response, &format!("{}: {standing}", puzzle.name));
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        let painter = ui.painter();
        let is_lit = response.hovered() || response.has_focus();
        painter.rect_filled(rect, theme::RADIUS, if is_lit { theme.hovered } else { theme.raised });
        if is_lit {
            painter.rect_stroke(rect, theme::RADIUS, Stroke::new(1.5, theme.blue), StrokeKind::Inside);
        }
        let picture = Rect::from_min_size(rect.min + vec2(10.0, 10.0), egui::Vec2::splat(size.y - 20.0));
        board::thumbnail(painter, picture, &puzzle.squad, theme.blue);
        let left = picture.right() + 12.0;
        let line = |down: f32, text: &str, font, colour, margin: f32| {
            let at = egui::pos2(left, rect.top() + down);
            paint::line(painter, at, Align2::LEFT_CENTER, text, font, colour, rect.right() - left - margin);
        };
        let title = self.number.map_or_else(|| puzzle.name.clone(), |number| format!("{number}. {}", puzzle.name));
        line(22.0, &title, theme::bold(theme::BODY), theme.text, 32.0);
        let about = if puzzle.teaches.is_empty() { puzzle.goal.sentence() } else { puzzle.teaches.clone() };
        line(45.0, &about, theme::font(theme::BODY), theme.muted, 8.0);
        let foot =
            self.best.map_or_else(|| counted(puzzle.scenarios.len(), "scenario"), |best| format!("Best: {best}"));
        line(size.y - 20.0, &foot, theme::font(theme::SMALL), colour, 8.0);
        paint::icon(painter, rect.right_top() + vec2(-18.0, 21.0), icon, 18.0, colour);
        response.clicked()
    }
}
