//! Draws a laid-out routine, with whatever is known about its tiles.

use egui::emath::TSTransform;
use egui::{Align, Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::layout::{ArmLabel, Lit, QueueLayout, TileCard};
use crate::battle::Outcome;
use crate::debugger::{TileMark, Trace};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{paint, percent};
use crate::gui::parts::tiles::RunMarks;
use crate::program::{Arm, TileId};
use crate::words::{Keyword, counted};

pub(super) struct Brush<'a> {
    pub painter: &'a Painter,
    pub to_screen: TSTransform,
    pub theme: &'a Theme,
    pub marks: &'a RunMarks<'a>,
    pub selected: &'a [TileId],
    pub carried: &'a [TileId],
    pub hovered: Option<TileId>,
}

fn is_lit(lit: Lit, trace: &Trace) -> bool {
    match lit {
        Lit::Never => false,
        Lit::Reached(tile) => trace.marks.contains_key(&tile),
        Lit::Took(tile, arm, last) => {
            trace.marks.get(&tile).is_some_and(|(mark, _)| *mark == TileMark::Took(arm))
                && last.is_none_or(|last| trace.marks.contains_key(&last))
        }
    }
}

impl<'a> Brush<'a> {
    /// With nothing selected, carried or hovered.
    pub fn plain(painter: &'a Painter, to_screen: TSTransform, theme: &'a Theme, marks: &'a RunMarks<'a>) -> Self {
        Self { painter, to_screen, theme, marks, selected: &[], carried: &[], hovered: None }
    }

    fn zoom(&self) -> f32 {
        self.to_screen.scaling
    }

    /// In half points, so that zooming does not fill the glyph atlas.
    fn font(&self, size: f32, make: fn(f32) -> FontId) -> FontId {
        make(((size * self.zoom() * 2.0).round() / 2.0).max(theme::SMALL))
    }

    fn small(&self) -> FontId {
        self.font(theme::SMALL, theme::font)
    }

    fn is_visible(&self, rect: Rect) -> bool {
        self.painter.clip_rect().intersects((self.to_screen * rect).expand(20.0))
    }

    pub fn routine(&self, layout: &QueueLayout) {
        let theme = self.theme;
        for &frame in layout.frames.iter().filter(|&&frame| self.is_visible(frame)) {
            let border = Stroke::new(1.0, theme.purple.gamma_multiply(0.5));
            let fill = theme.purple.gamma_multiply(0.07);
            self.painter.rect(self.to_screen * frame, 12.0 * self.zoom(), fill, border, StrokeKind::Inside);
        }
        let trace = self.marks.trace(&[]);
        let strokes = [Stroke::new(1.6 * self.zoom(), theme.line), Stroke::new(3.0 * self.zoom(), theme.good)];
        for (lit, stroke) in [false, true].into_iter().zip(strokes) {
            for wire in
                layout.wires.iter().filter(|wire| self.is_visible(wire.bounds) && is_lit(wire.lit, &trace) == lit)
            {
                self.painter.line(wire.points.iter().map(|&point| self.to_screen * point).collect(), stroke);
            }
        }
        for label in &layout.labels {
            if self.is_visible(Rect::from_center_size(label.at, vec2(600.0, 60.0))) {
                self.label(label, &layout.cards[label.card]);
            }
        }
        for card in layout.cards.iter().filter(|card| self.is_visible(card.rect)) {
            let mut arms = layout.arms_around(card.inside);
            let is_skipped = arms.any(|(rule, arm)| self.marks.skips(rule.within(), rule.id, arm));
            self.card(card, card.is_off || is_skipped || self.carried.contains(&card.id));
        }
    }

    fn label(&self, label: &ArmLabel, rule: &TileCard) {
        let theme = self.theme;
        let painter = self.painter;
        if let Some((rect, count)) = label.folded {
            let rect = self.to_screen * rect;
            painter.rect(rect, 14.0 * self.zoom(), theme.raised, Stroke::new(1.0, theme.line), StrokeKind::Inside);
            painter.text(rect.center(), Align2::CENTER_CENTER, counted(count, "tile"), self.small(), theme.muted);
        }
        let was_taken = is_lit(Lit::Took(rule.id, label.arm, None), &self.marks.trace(rule.within()));
        let colour = if was_taken { theme.good } else { theme.muted };
        let font = self.font(12.0, theme::bold);
        let word = painter.text(self.to_screen * label.at, Align2::LEFT_BOTTOM, label.arm.word(), font, colour);
        let mut remarks = Vec::new();
        if self.marks.skips(rule.within(), rule.id, label.arm) {
            remarks.push("skipped".to_owned());
        }
        if let Some(figures) = self.marks.figures(rule.within(), rule.id).filter(|figures| figures.own.plays > 0) {
            remarks.push(percent(figures.own.arm_share(label.arm)));
        }
        let (at, anchor, separator) = match label.arm {
            Arm::Then => (word.left_bottom() + vec2(0.0, 7.0 * self.zoom()), Align2::LEFT_TOP, "\n"),
            Arm::Else => (word.right_bottom() + vec2(6.0 * self.zoom(), 0.0), Align2::LEFT_BOTTOM, " · "),
        };
        painter.text(at, anchor, remarks.join(separator), self.small(), theme.muted);
    }

    pub fn card(&self, card: &TileCard, is_dimmed: bool) {
        let theme = self.theme;
        let zoom = self.zoom();
        let rect = self.to_screen * card.rect;
        let radius = 9.0 * zoom;
        let is_selected = card.call.is_none() && self.selected.contains(&card.id);
        let fill = if is_selected {
            theme.selected
        } else if self.hovered == Some(card.id) {
            theme.hovered
        } else if is_dimmed {
            theme.sunken.lerp_to_gamma(theme.raised, 0.45)
        } else {
            theme.raised
        };
        let border = if self.marks.trace(card.within()).running.contains(&card.id) {
            Stroke::new(2.2 * zoom, theme.gold)
        } else {
            Stroke::new(1.0, theme.line.gamma_multiply(if is_dimmed { 0.5 } else { 0.9 }))
        };
        self.painter.rect(rect, radius, fill, border, StrokeKind::Inside);
        if is_selected {
            self.painter.rect_stroke(rect.expand(2.0), radius + 2.0, Stroke::new(1.5, theme.text), StrokeKind::Outside);
        }
        let ink = |colour: Color32| if is_dimmed { fill.lerp_to_gamma(colour, 0.42) } else { colour };
        let band = Rect::from_min_size(rect.min + vec2(radius, 0.0), vec2(rect.width() - 2.0 * radius, 3.0 * zoom));
        self.painter.rect_filled(band, 2, ink(card.icon.1));
        self.face(card, rect, ink);
        self.statistics(card, rect);
        self.badges(card, rect);
    }

    fn face(&self, card: &TileCard, rect: Rect, ink: impl Fn(Color32) -> Color32) {
        let theme = self.theme;
        let zoom = self.zoom();
        let painter = self.painter;
        let (icon, colour) = card.icon;
        let down = |points: f32| rect.center_top() + vec2(0.0, points * zoom);
        if card.is_if {
            painter.text(
                down(21.0),
                Align2::CENTER_CENTER,
                format!("{icon} If"),
                self.font(16.0, theme::bold),
                ink(colour),
            );
            let room = rect.shrink2(vec2(9.0, 5.0) * zoom).with_min_y(down(36.0).y);
            paint::paragraph(
                painter,
                room,
                Align::Center,
                &card.caption.detail,
                self.font(12.5, theme::font),
                ink(theme.text),
            );
        } else {
            // A call's length takes more of the corner than a beat's number.
            let aside = if card.beats.len() > 5 { vec2(rect.width() / 2.0 - 24.0 * zoom, 0.0) } else { Vec2::ZERO };
            paint::icon(painter, down(24.0) + aside, icon, 24.0 * zoom, ink(colour));
            let width = rect.width() - 6.0 * zoom;
            let title = self.font(13.0, theme::bold);
            paint::line(painter, down(48.0), Align2::CENTER_CENTER, &card.caption.title, title, ink(theme.text), width);
            let detail = self.font(12.0, theme::font);
            paint::line(
                painter,
                down(64.0),
                Align2::CENTER_CENTER,
                &card.caption.detail,
                detail,
                ink(theme.muted),
                width,
            );
        }
        painter.text(rect.min + vec2(7.0, 6.0) * zoom, Align2::LEFT_TOP, &card.beats, self.small(), ink(theme.muted));
        let signs = [(card.has_note, icons::CHAT_TEXT), (card.is_off, icons::PROHIBIT)];
        for (place, (_, sign)) in signs.into_iter().filter(|(applies, _)| *applies).enumerate() {
            let at = rect.left_top() + vec2(12.0 + 14.0 * place as f32, 29.0) * zoom;
            paint::icon(painter, at, sign, 12.0 * zoom, theme.muted);
        }
    }

    /// Under the tile: a bar of its outcomes, and how often the round does not reach it.
    fn statistics(&self, card: &TileCard, rect: Rect) {
        let Some(figures) = self.marks.figures(card.within(), card.id) else { return };
        let theme = self.theme;
        let mut room = Rect::from_min_size(rect.left_bottom() + vec2(4.0, 3.0), vec2(rect.width() - 8.0, 14.0));
        if figures.unreached >= 0.005 {
            let text = format!("{}{}", icons::HOURGLASS_LOW, percent(figures.unreached));
            let (at, anchor) = if card.is_if {
                (room.right_center(), Align2::RIGHT_CENTER)
            } else {
                (room.left_center(), Align2::LEFT_CENTER)
            };
            room.min.x = self.painter.text(at, anchor, text, self.small(), theme.gold).right() + 3.0;
        }
        if figures.own.plays == 0 && !card.is_if {
            self.painter.text(room.right_center(), Align2::RIGHT_CENTER, "never", self.small(), theme.gold);
        } else if figures.beats.plays > 0 {
            let success = percent(figures.beats.share(Outcome::Success));
            let text = self.painter.text(room.right_center(), Align2::RIGHT_CENTER, success, self.small(), theme.muted);
            let part = |&outcome: &Outcome| (figures.beats.share(outcome) as f32, theme.outcome(outcome));
            let bar =
                Rect::from_min_max(room.left_center() - vec2(0.0, 1.5), pos2(text.left() - 3.0, room.center().y + 1.5));
            if bar.width() > 6.0 {
                paint::bar(self.painter, bar, theme.line, &Outcome::ALL.iter().map(part).collect::<Vec<_>>());
            }
        }
    }

    fn badges(&self, card: &TileCard, rect: Rect) {
        let theme = self.theme;
        let badge =
            |at, icon: &str, colour| paint::badge(self.painter, at, icon, 19.0 * self.zoom(), colour, theme.sunken);
        let inset = 2.0 * self.zoom();
        if let Some((icon, colour, _)) = self.marks.badge(card.within(), card.id, theme) {
            badge(rect.right_top() + vec2(-inset, inset), icon, colour);
        }
        if self.marks.breakpoints.contains(&card.id) {
            badge(rect.left_top(), icons::RECORD, theme.bad);
        }
        if let Some(&severity) = self.marks.problems.get(&card.id) {
            badge(rect.right_bottom() - Vec2::splat(inset), icons::severity(severity), theme.severity(severity));
        }
    }
}
