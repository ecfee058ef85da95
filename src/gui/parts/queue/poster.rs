//! A routine as a picture, drawn by the canvas's own brush.

use egui::emath::TSTransform;
use egui::{Align, Align2, Rect, Ui, Vec2, pos2, vec2};

use super::layout::{Folds, QueueLayout};
use super::paint::{Brush, Marks};
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::paint;
use crate::program::{Program, Routine, RoutineId, Timing};
use crate::rulebook::Rulebook;

const CORNER: Vec2 = vec2(24.0, 84.0);

pub struct Poster {
    title: String,
    subtitle: String,
    layout: QueueLayout,
    timing: Timing,
}

impl Poster {
    pub fn new(program: &Program, rulebook: &Rulebook, routine: RoutineId, theme: &Theme) -> Self {
        let nothing = Routine::new("", false, Vec::new());
        let routine = program.routine(routine).unwrap_or(&nothing);
        let subtitle = if routine.description.is_empty() {
            program.name.clone()
        } else {
            format!("{} · {}", program.name, routine.description)
        };
        Self {
            title: routine.name.clone(),
            subtitle,
            layout: QueueLayout::of(program, rulebook, routine, &Folds::default(), theme, theme.blue),
            timing: Timing::of(program),
        }
    }

    pub fn size(&self) -> Vec2 {
        (CORNER + self.layout.extent + Vec2::splat(CORNER.x)).max(vec2(420.0, 0.0))
    }

    pub fn paint(&self, ui: &Ui) {
        let (theme, painter, width) = (theme::of(ui), ui.painter(), self.size().x - 2.0 * CORNER.x);
        paint::line(painter, pos2(CORNER.x, 16.0), Align2::LEFT_TOP, &self.title, theme::bold(17.0), theme.text, width);
        let below = Rect::from_min_size(pos2(CORNER.x, 40.0), vec2(width, 32.0));
        paint::paragraph(painter, below, Align::Min, &self.subtitle, theme::font(12.5), theme.muted);
        let marks = Marks { timing: Some(&self.timing), ..Marks::default() };
        Brush { painter, to_screen: TSTransform::from_translation(CORNER), theme, marks: &marks }.routine(&self.layout);
    }
}
