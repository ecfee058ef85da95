//! Draws a laid-out routine, with whatever is known about its tiles.

use std::collections::HashMap;

use egui::emath::TSTransform;
use egui::{Align, Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::layout::{ArmLabel, Lit, QueueLayout, TileCard};
use crate::battle::Outcome;
use crate::debugger::{TileMark, Trace};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{paint, percent};
use crate::gui::parts::tiles::Statistics;
use crate::problem::Severity;
use crate::program::{Arm, TileId, Timing};
use crate::words::{Keyword, counted};

/// Below this zoom, tiles show only their icons.
const LEAST_ZOOM_FOR_TEXT: f32 = 0.45;

#[derive(Default)]
pub(super) struct Marks<'a> {
    pub trace: Trace,
    pub timing: Option<&'a Timing>,
    pub statistics: Option<&'a Statistics>,
    pub problems: HashMap<TileId, Severity>,
    pub selected: &'a [TileId],
    pub lifted: &'a [TileId],
    pub breakpoints: Vec<TileId>,
    pub hovered: Option<TileId>,
}

pub(super) struct Brush<'a> {
    pub painter: &'a Painter,
    pub to_screen: TSTransform,
    pub theme: &'a Theme,
    pub marks: &'a Marks<'a>,
}

impl Brush<'_> {
    fn zoom(&self) -> f32 {
        self.to_screen.scaling
    }

    /// In half points, so that zooming does not fill the glyph atlas.
    fn font(&self, size: f32, make: fn(f32) -> FontId) -> FontId {
        make((size * self.zoom() * 2.0).round().max(8.0) / 2.0)
    }

    fn is_visible(&self, rect: Rect) -> bool {
        self.painter.clip_rect().intersects((self.to_screen * rect).expand(16.0))
    }

    fn is_skipped(&self, tile: TileId, arm: Arm) -> bool {
        matches!(self.marks.trace.marks.get(&tile), Some(&(TileMark::Took(taken), _)) if taken != arm)
    }

    pub fn routine(&self, layout: &QueueLayout) {
        for &frame in layout.frames.iter().filter(|&&frame| self.is_visible(frame)) {
            self.painter.rect(
                self.to_screen * frame,
                12.0 * self.zoom(),
                self.theme.purple.gamma_multiply(0.07),
                Stroke::new(1.0, self.theme.purple.gamma_multiply(0.5)),
                StrokeKind::Inside,
            );
        }
        for lit in [false, true] {
            let stroke = if lit {
                Stroke::new((3.0 * self.zoom()).max(1.5), self.theme.good)
            } else {
                Stroke::new((1.6 * self.zoom()).max(1.0), self.theme.line)
            };
            for wire in layout.wires.iter().filter(|wire| self.is_visible(wire.bounds) && self.is_lit(wire.lit) == lit)
            {
                self.painter.line(wire.points.iter().map(|&point| self.to_screen * point).collect(), stroke);
            }
        }
        for label in
            layout.labels.iter().filter(|label| self.is_visible(Rect::from_center_size(label.at, vec2(500.0, 60.0))))
        {
            self.label(label, layout.cards[label.card].id);
        }
        for card in layout.cards.iter().filter(|card| self.is_visible(card.rect)) {
            let is_lifted = self.marks.lifted.contains(&card.id)
                || layout.is_inside(card.inside, |tile, _| self.marks.lifted.contains(&tile));
            self.card(
                card,
                card.is_disabled || is_lifted || layout.is_inside(card.inside, |tile, arm| self.is_skipped(tile, arm)),
            );
        }
    }

    fn is_lit(&self, lit: Lit) -> bool {
        let marks = &self.marks.trace.marks;
        match lit {
            Lit::Never => false,
            Lit::Reached(tile) => marks.contains_key(&tile),
            Lit::Took(tile, arm, last) => {
                marks.get(&tile).is_some_and(|(mark, _)| *mark == TileMark::Took(arm))
                    && last.is_none_or(|last| marks.contains_key(&last))
            }
        }
    }

    fn label(&self, label: &ArmLabel, tile: TileId) {
        let (theme, painter) = (self.theme, self.painter);
        if let Some((rect, count)) = label.folded {
            painter.rect(
                self.to_screen * rect,
                14.0 * self.zoom(),
                theme.raised,
                Stroke::new(1.0, theme.line),
                StrokeKind::Inside,
            );
            painter.text(
                self.to_screen * rect.center(),
                Align2::CENTER_CENTER,
                counted(count, "tile"),
                self.font(11.5, theme::font),
                theme.muted,
            );
        }
        if self.zoom() < LEAST_ZOOM_FOR_TEXT {
            return;
        }
        let colour = if self.is_lit(Lit::Took(tile, label.arm, None)) { theme.good } else { theme.muted };
        let word = painter.text(
            self.to_screen * label.at,
            Align2::LEFT_BOTTOM,
            label.arm.word(),
            self.font(12.0, theme::bold),
            colour,
        );
        let share = self
            .marks
            .statistics
            .and_then(|statistics| statistics.tiles.get(&tile))
            .filter(|counts| counts.plays > 0)
            .map(|counts| percent(counts.arm_share(label.arm)));
        let remarks: Vec<String> =
            self.is_skipped(tile, label.arm).then(|| "skipped".to_owned()).into_iter().chain(share).collect();
        let (at, anchor, separator) = match label.arm {
            Arm::Then => (word.left_bottom() + vec2(0.0, 7.0 * self.zoom()), Align2::LEFT_TOP, "\n"),
            Arm::Else => (word.right_bottom() + vec2(6.0 * self.zoom(), 0.0), Align2::LEFT_BOTTOM, " · "),
        };
        painter.text(at, anchor, remarks.join(separator), self.font(10.5, theme::font), theme.muted);
    }

    pub fn card(&self, card: &TileCard, is_dimmed: bool) {
        let (theme, zoom, marks, rect) = (self.theme, self.zoom(), self.marks, self.to_screen * card.rect);
        let (is_selected, radius) = (!card.is_peeked && marks.selected.contains(&card.id), 9.0 * zoom);
        let fill = match () {
            () if is_selected => theme.selected,
            () if marks.hovered == Some(card.id) => theme.hovered,
            () if is_dimmed => theme.sunken.lerp_to_gamma(theme.raised, 0.45),
            () => theme.raised,
        };
        let border = if marks.trace.running.contains(&card.id) {
            Stroke::new((2.2 * zoom).max(1.5), theme.gold)
        } else {
            Stroke::new(1.0, theme.line.gamma_multiply(if is_dimmed { 0.5 } else { 0.9 }))
        };
        self.painter.rect(rect, radius, fill, border, StrokeKind::Inside);
        if is_selected {
            self.painter.rect_stroke(rect.expand(2.0), radius + 2.0, Stroke::new(1.5, theme.text), StrokeKind::Outside);
        }
        let ink = |colour: Color32| if is_dimmed { fill.lerp_to_gamma(colour, 0.42) } else { colour };
        self.painter.rect_filled(
            Rect::from_min_size(rect.min + vec2(9.0 * zoom, 0.0), vec2(rect.width() - 18.0 * zoom, 3.0 * zoom)),
            2,
            ink(card.icon.1),
        );
        if zoom < LEAST_ZOOM_FOR_TEXT {
            paint::icon(self.painter, rect.center(), card.icon.0, 44.0 * zoom, ink(card.icon.1));
        } else {
            self.face(card, rect, ink);
        }
        self.badges(card, rect);
    }

    fn face(&self, card: &TileCard, rect: Rect, ink: impl Fn(Color32) -> Color32) {
        let (theme, zoom, painter) = (self.theme, self.zoom(), self.painter);
        let down = |points: f32| rect.center_top() + vec2(0.0, points * zoom);
        if card.is_if {
            painter.text(
                down(21.0),
                Align2::CENTER_CENTER,
                format!("{} If", card.icon.0),
                self.font(16.0, theme::bold),
                ink(card.icon.1),
            );
            paint::paragraph(
                painter,
                rect.shrink2(vec2(9.0, 5.0) * zoom).with_min_y(down(36.0).y),
                Align::Center,
                &card.caption.detail,
                self.font(12.5, theme::font),
                ink(theme.text),
            );
        } else {
            paint::icon(painter, down(23.0), card.icon.0, 24.0 * zoom, ink(card.icon.1));
            paint::line(
                painter,
                down(47.0),
                Align2::CENTER_CENTER,
                &card.caption.title,
                self.font(13.0, theme::bold),
                ink(theme.text),
                rect.width() - 6.0 * zoom,
            );
            paint::line(
                painter,
                down(63.0),
                Align2::CENTER_CENTER,
                &card.caption.detail,
                self.font(12.0, theme::font),
                ink(theme.muted),
                rect.width() - 6.0 * zoom,
            );
        }
        if let Some(beats) = self.marks.timing.and_then(|timing| timing.tiles.get(&card.id)).filter(|_| !card.is_peeked)
        {
            painter.text(
                rect.min + vec2(7.0, 7.0) * zoom,
                Align2::LEFT_TOP,
                beats,
                self.font(10.5, theme::font),
                ink(theme.muted),
            );
        }
        let corner = [(card.has_note, icons::CHAT_TEXT), (card.is_disabled, icons::PROHIBIT)]
            .into_iter()
            .filter(|(has, _)| *has);
        for (place, (_, icon)) in corner.enumerate() {
            paint::icon(
                painter,
                rect.right_top() + vec2(-11.0, 20.0 + 13.0 * place as f32) * zoom,
                icon,
                11.0 * zoom,
                theme.muted,
            );
        }
        self.statistics(card, rect);
    }

    /// A bar of successes, fails and passes under the tile, or the word that it never plays.
    fn statistics(&self, card: &TileCard, rect: Rect) {
        let Some(counts) = self.marks.statistics.and_then(|statistics| statistics.tiles.get(&card.id)) else { return };
        let zoom = self.zoom();
        if counts.plays == 0 {
            self.painter.text(
                rect.center_bottom() + vec2(0.0, 4.0 * zoom),
                Align2::CENTER_TOP,
                "never plays",
                self.font(10.0, theme::font),
                self.theme.gold,
            );
        } else if Outcome::ALL.iter().any(|&outcome| counts.share(outcome) > 0.0) {
            let parts: Vec<(f32, Color32)> = Outcome::ALL
                .iter()
                .map(|&outcome| (counts.share(outcome) as f32, self.theme.outcome(outcome)))
                .collect();
            let text = self.painter.text(
                rect.right_bottom() + vec2(-4.0, 4.0) * zoom,
                Align2::RIGHT_TOP,
                percent(counts.share(Outcome::Success)),
                self.font(9.5, theme::font),
                self.theme.muted,
            );
            let bar = Rect::from_min_max(
                pos2(rect.left() + 6.0 * zoom, text.center().y - 1.5 * zoom),
                pos2(rect.right() - 34.0 * zoom, text.center().y + 1.5 * zoom),
            );
            paint::bar(self.painter, bar, self.theme.line, &parts);
        }
    }

    fn badges(&self, card: &TileCard, rect: Rect) {
        let (theme, marks, size) = (self.theme, self.marks, (19.0 * self.zoom()).max(10.0));
        let outcome = marks.trace.marks.get(&card.id).map(|(mark, _)| match *mark {
            TileMark::Played(outcome) => (icons::outcome(outcome), theme.outcome(outcome)),
            TileMark::Took(Arm::Then) => (icons::ARROW_CIRCLE_RIGHT, theme.good),
            TileMark::Took(Arm::Else) => (icons::ARROW_CIRCLE_DOWN, theme.good),
            TileMark::OutOfBeats => (icons::PROHIBIT, theme.muted),
            TileMark::Done => (icons::ARROW_CIRCLE_RIGHT, theme.muted),
        });
        let problem =
            marks.problems.get(&card.id).map(|&severity| (icons::severity(severity), theme.severity(severity)));
        let breakpoint = marks.breakpoints.contains(&card.id).then_some((icons::RECORD, theme.bad));
        let inset = Vec2::splat(2.0 * self.zoom());
        for (badge, at) in [
            (outcome, rect.right_top() + vec2(-inset.x, inset.y)),
            (breakpoint, rect.left_top()),
            (problem, rect.right_bottom() - inset),
        ] {
            badge
                .into_iter()
                .for_each(|(icon, colour)| paint::badge(self.painter, at, icon, size, colour, theme.sunken));
        }
    }
}
