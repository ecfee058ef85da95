//! One puzzle in the list, with how far the player has got.

use std::sync::Arc;

use egui::{Align, Align2, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::stars::{Stars, status_words};
use crate::arena::Competition;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, DARK, Theme};
use crate::gui::kit::widgets::{self, paint};
use crate::gui::parts::board::{Figure, Pose};
use crate::gui::parts::heraldry;
use crate::puzzle::{Lesson, Puzzle, PuzzleProgress, PuzzleStatus, Score};
use crate::words::counted;

pub const CARD_HEIGHT: f32 = 96.0;

pub struct PuzzleCard {
    pub puzzle: Arc<Puzzle>,
    pub lesson: Option<&'static Lesson>,
    pub status: PuzzleStatus,
    least: Option<Score>,
}

/// The places on a card.
struct CardLayout {
    picture: Rect,
    text: Rect,
}

impl PuzzleCard {
    pub fn new(puzzle: Arc<Puzzle>, lesson: Option<&'static Lesson>, progress: &PuzzleProgress) -> Self {
        let status = progress.status(puzzle.par, lesson.and_then(|lesson| lesson.record));
        Self { puzzle, lesson, status, least: progress.least() }
    }

    pub fn stars(&self) -> Stars {
        Stars::of(self.status, self.lesson.and_then(|lesson| lesson.record))
    }

    pub fn is_solved(&self) -> bool {
        self.status >= PuzzleStatus::Solved
    }

    /// Up to two kinds of the squad, without its captain, who is in every puzzle.
    fn paint_picture(&self, painter: &Painter, rect: Rect, theme: &Theme) {
        let colour = if self.is_solved() { theme.good } else { theme.blue };
        painter.rect_filled(rect, theme::RADIUS, theme.tint(colour, 0.18));
        let rulebook = &self.puzzle.rulebook.rulebook;
        let mut kinds: Vec<_> = self.puzzle.squad.units.iter().filter_map(|unit| rulebook.kind(&unit.kind)).collect();
        if kinds.len() > 1 {
            kinds.retain(|kind| !kind.captain);
        }
        kinds.dedup_by_key(|kind| &kind.name);
        kinds.truncate(2);
        let height = rect.height() * if kinds.len() == 1 { 0.8 } else { 0.66 };
        for (index, &kind) in kinds.iter().enumerate() {
            let across = (index as f32 - (kinds.len() - 1) as f32 / 2.0) * rect.width() * 0.4;
            let feet = rect.center_bottom() + vec2(across, -rect.height() * 0.1);
            Figure::of(Some(kind)).paint(painter, &Pose::standing(feet, height, theme.blue));
        }
    }

    /// Gives whether it was clicked.
    pub fn show(&self, ui: &mut Ui, size: Vec2, is_next: bool) -> bool {
        let theme = theme::of(ui);
        let puzzle = &self.puzzle;
        let about = if puzzle.teaches.is_empty() { puzzle.goal.sentence() } else { puzzle.teaches.clone() };
        let (response, layout) = blank_card(ui, size, &puzzle.name, &about, is_next);
        widgets::describe(&response, &format!("{}: {}", puzzle.name, status_words(self.status)));
        let painter = ui.painter();
        self.paint_picture(painter, layout.picture, theme);
        let stars = self.stars();
        let stars_width = 16.0 * stars.possible as f32;
        let foot = layout.text.left_bottom() - vec2(0.0, 6.0);
        stars.paint(painter, foot + vec2(stars_width / 2.0, 0.0), 15.0, theme, |_| 1.0);
        let words = match (self.least, self.status) {
            (Some(least), _) => least.to_string(),
            (None, PuzzleStatus::Tried) => "Begun".to_owned(),
            (None, _) => counted(puzzle.scenarios.len(), "scenario"),
        };
        let left = foot + vec2(stars_width + 6.0, 0.0);
        let font = theme::font(theme::SMALL);
        paint::line(painter, left, Align2::LEFT_CENTER, &words, font, theme.muted, layout.text.right() - left.x);
        response.clicked()
    }
}

/// The first league, where it stands among the puzzles. Gives whether it was clicked.
pub fn league_card(ui: &mut Ui, size: Vec2, competition: &Competition, is_next: bool) -> bool {
    let theme = theme::of(ui);
    let league = &competition.league;
    let (response, layout) = blank_card(ui, size, &league.name, "The arena's first league", is_next);
    let is_won = competition.progress.is_won();
    let state = if is_won {
        "Won".to_owned()
    } else {
        format!("{} of {} beaten", competition.beaten(), league.opponents.len())
    };
    widgets::describe(&response, &format!("{}: {state}", league.name));
    let painter = ui.painter();
    let height = layout.picture.height() * 0.9;
    heraldry::shield(painter, layout.picture.center(), height, if is_won { DARK.gold } else { DARK.blue });
    paint::icon(painter, layout.picture.center(), icons::TROPHY, height * 0.5, DARK.sunken);
    let foot = layout.text.left_bottom() - vec2(0.0, 6.0);
    painter.text(foot, Align2::LEFT_CENTER, state, theme::font(theme::SMALL), theme.muted);
    response.clicked()
}

fn blank_card(ui: &mut Ui, size: Vec2, title: &str, about: &str, is_next: bool) -> (Response, CardLayout) {
    let theme = theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let painter = ui.painter();
    let is_lit = response.hovered() || response.has_focus();
    painter.rect_filled(rect, theme::RADIUS, if is_lit { theme.hovered } else { theme.raised });
    if is_lit || is_next {
        let colour = if is_lit { theme.blue } else { theme.gold };
        painter.rect_stroke(rect, theme::RADIUS, Stroke::new(1.5, colour), StrokeKind::Inside);
    }
    let side = (size.x * 0.28).min(size.y - 20.0);
    let picture = Rect::from_center_size(rect.left_center() + vec2(9.0 + side / 2.0, 0.0), Vec2::splat(side));
    let text = Rect::from_min_max(pos2(picture.right() + 10.0, rect.top() + 10.0), rect.max - vec2(6.0, 10.0));
    paint::line(painter, text.left_top(), Align2::LEFT_TOP, title, theme::bold(theme::BODY), theme.text, text.width());
    let lines = Rect::from_x_y_ranges(text.x_range(), text.top() + 22.0..=text.top() + 54.0);
    paint::paragraph(painter, lines, Align::Min, about, theme::font(12.5), theme.muted);
    (response, CardLayout { picture, text })
}
