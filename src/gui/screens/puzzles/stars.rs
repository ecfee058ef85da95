//! A puzzle's stars: one for solving it, one for par, and one for its record if it has one.

use egui::{Painter, Pos2, vec2};

use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::paint;
use crate::puzzle::{PuzzleStatus, Score};

#[derive(Clone, Copy)]
pub struct Stars {
    pub earned: usize,
    pub possible: usize,
}

impl Stars {
    pub fn of(status: PuzzleStatus, record: Option<Score>) -> Self {
        let earned = match status {
            PuzzleStatus::New | PuzzleStatus::Tried => 0,
            PuzzleStatus::Solved => 1,
            PuzzleStatus::AtPar => 2,
            PuzzleStatus::AtRecord => 3,
        };
        Self { earned, possible: if record.is_some() { 3 } else { 2 } }
    }

    /// In a row about `centre`. `landed` gives each earned star's size, as a share of the whole.
    pub fn paint(self, painter: &Painter, centre: Pos2, size: f32, theme: &Theme, landed: impl Fn(usize) -> f32) {
        for star in 0..self.possible {
            let at = centre + vec2(size * 1.08 * (star as f32 - (self.possible - 1) as f32 / 2.0), 0.0);
            paint::icon(painter, at, icons::STAR, size, theme.line);
            if star < self.earned && landed(star) > 0.0 {
                // In steps, so that the glyph is drawn at only a few sizes.
                let size = size * (landed(star) * 10.0).round() / 10.0;
                paint::icon(painter, at, icons::STAR, size, theme.gold.lerp_to_gamma(theme::DARK.gold, 0.7));
            }
        }
    }
}

pub fn status_words(status: PuzzleStatus) -> &'static str {
    match status {
        PuzzleStatus::New => "new",
        PuzzleStatus::Tried => "begun",
        PuzzleStatus::Solved => "solved",
        PuzzleStatus::AtPar => "solved at par",
        PuzzleStatus::AtRecord => "solved at the record",
    }
}
