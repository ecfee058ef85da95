//! A routine as a picture, drawn by the canvas's own brush.

use egui::emath::TSTransform;
use egui::{Align, Align2, Rect, Ui, Vec2, pos2, vec2};

use super::builder::QueuePlan;
use super::layout::QueueLayout;
use super::paint::Brush;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::paint;
use crate::gui::parts::tiles::{Folds, RunMarks};
use crate::program::{Program, Routine, RoutineId, Timing};
use crate::rulebook::Rulebook;

const CORNER: Vec2 = vec2(24.0, 84.0);
const LINE_WIDTH: f32 = 1600.0;

pub struct Poster {
    title: String,
    subtitle: String,
    layout: QueueLayout,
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
        let timing = &Timing::of(program);
        let folds = &Folds::default();
        let plan =
            QueuePlan { program, rulebook, timing, folds, theme, side_colour: theme.blue, line_width: LINE_WIDTH };
        Self { title: routine.name.clone(), subtitle, layout: plan.lay_out(routine) }
    }

    pub fn size(&self) -> Vec2 {
        (CORNER + self.layout.extent + Vec2::splat(CORNER.x)).max(vec2(420.0, 0.0))
    }

    pub fn paint(&self, ui: &Ui) {
        let theme = theme::of(ui);
        let painter = ui.painter();
        let width = self.size().x - 2.0 * CORNER.x;
        paint::line(painter, pos2(CORNER.x, 16.0), Align2::LEFT_TOP, &self.title, theme::bold(17.0), theme.text, width);
        let below = Rect::from_min_size(pos2(CORNER.x, 40.0), vec2(width, 32.0));
        paint::paragraph(painter, below, Align::Min, &self.subtitle, theme::font(12.5), theme.muted);
        Brush::plain(painter, TSTransform::from_translation(CORNER), theme, &RunMarks::default()).routine(&self.layout);
    }
}
