//! Hints on the map: reach, paths, flanks, and announcements.

use egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, vec2};

use super::{MapCanvas, heading, spot};
use crate::battle::Flank;
use crate::gui::kit::widgets::paint;
use crate::gui::kit::{icons, theme};
use crate::skirmish::Cell;
use crate::words::Keyword;

impl MapCanvas<'_> {
    /// A square that can be walked to.
    pub fn reachable(&self, cell: Cell, colour: Color32) {
        let edge = Stroke::new(1.0, colour.gamma_multiply(0.75));
        self.painter.rect(self.square(cell).shrink(2.5), 5, colour.gamma_multiply(0.2), edge, StrokeKind::Inside);
    }

    pub fn outline(&self, cell: Cell, colour: Color32) {
        self.painter.rect_stroke(self.square(cell).shrink(1.5), 6, Stroke::new(2.0, colour), StrokeKind::Inside);
    }

    /// A square to attack from, with the side of the enemy that it is on.
    pub fn opening(&self, cell: Cell, from: Flank) {
        let square = self.square(cell);
        let theme = self.theme;
        let colour = if from == Flank::Front { theme.text } else { theme.gold };
        let tag =
            Rect::from_center_size(square.center(), vec2(self.pitch.min(52.0) - 8.0, self.pitch.min(48.0) - 10.0));
        self.painter.rect_filled(tag, theme::RADIUS, theme.panel.gamma_multiply(0.85));
        paint::icon(
            &self.painter,
            tag.center() - vec2(0.0, tag.height() * 0.2),
            icons::SWORD,
            tag.height() * 0.45,
            colour,
        );
        let foot = tag.center_bottom() - vec2(0.0, 2.0);
        let font = theme::bold(theme::SMALL);
        paint::line(&self.painter, foot, Align2::CENTER_BOTTOM, from.word(), font, colour, self.pitch);
    }

    /// Warns that an enemy could strike `cell` from `attacker`, unless that is the front.
    pub fn exposed(&self, cell: Cell, attacker: Cell, from: Flank) {
        if from == Flank::Front {
            return;
        }
        let Some(way) = cell.facing_to(attacker).map(heading) else { return };
        let edge = self.centre(spot(cell)) + way * self.pitch / 2.0;
        let half = way.rot90() * self.pitch * 0.34;
        self.painter.line_segment([edge - half, edge + half], Stroke::new(4.0, self.theme.bad));
        let size = (self.pitch * 0.26).clamp(12.0, 20.0);
        paint::badge(&self.painter, edge + way * size * 0.3, icons::WARNING, size, self.theme.bad, self.theme.panel);
    }

    pub fn path(&self, path: &[Cell], colour: Color32) {
        let points: Vec<Pos2> = path.iter().map(|&cell| self.centre(spot(cell))).collect();
        for leg in points.windows(2) {
            for dot in (0..4).map(|dot| leg[0].lerp(leg[1], dot as f32 / 4.0)) {
                self.painter.circle(dot, self.pitch * 0.055, colour, Stroke::new(1.0, self.theme.panel));
            }
        }
    }

    /// A sword between an attacker's square and its target's.
    pub fn clash(&self, attacker: Cell, target: Cell) {
        let between = self.centre(spot(attacker).lerp(spot(target), 0.5));
        self.outline(target, self.theme.gold);
        self.painter.circle(between, self.pitch * 0.19, self.theme.gold, Stroke::new(2.0, self.theme.panel));
        paint::icon(&self.painter, between, icons::SWORD, self.pitch * 0.26, self.theme.panel);
    }

    /// A band across the middle of the map.
    pub fn ribbon(&self, title: &str, remark: &str, colour: Color32, opacity: f32) {
        let mut painter = self.painter.clone();
        painter.multiply_opacity(opacity);
        let band = Rect::from_center_size(self.rect.center(), vec2(self.rect.width(), 76.0));
        painter.rect_filled(band, 0, self.theme.panel.gamma_multiply(0.94));
        for y in [band.top(), band.bottom()] {
            painter.hline(band.x_range(), y, Stroke::new(2.0, colour));
        }
        let lines = [
            (title, -11.0, theme::bold(theme::HUGE), colour),
            (remark, 17.0, theme::font(theme::BODY), self.theme.text),
        ];
        for (text, drop, font, colour) in lines {
            paint::line(
                &painter,
                band.center() + vec2(0.0, drop),
                Align2::CENTER_CENTER,
                text,
                font,
                colour,
                band.width(),
            );
        }
    }
}
