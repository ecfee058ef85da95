//! Who attacks when, drawn as a rope. Everyone's next attack is a knot on it, and each slice pulls it in by one mark.

use egui::{Align2, Painter, Rangef, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::{Pointer, SliceScene};
use crate::autoresolve::{Retreat, SLICE};
use crate::battle::Side;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{describe, paint};

/// Fewer would hide the longest waits between attacks.
const LEAST_SLICES_SHOWN: i32 = 7;
const ROOMY_SLICE: f32 = 130.0;
const TAG_HEIGHT: f32 = 18.0;
const WIDEST_TAG: f32 = 96.0;
/// The part of a slice's animation that the pull takes. Fresh knots are tied after it.
const PULL: f32 = 0.6;

struct ScheduleChart<'a> {
    scene: &'a SliceScene<'a>,
    theme: &'a Theme,
    room: Rect,
    /// Where a timer of 0 is.
    hand: f32,
    slices_shown: i32,
    slice_width: f32,
    /// How much of this slice's pull is still to come, from 1 to 0.
    slack: f32,
}

pub fn show(ui: &mut Ui, scene: &SliceScene, pointer: &mut Pointer) {
    let theme = theme::of(ui);
    let room = ui.available_rect_before_wrap();
    ui.painter().rect_filled(room, theme::RADIUS, theme.sunken);
    let hand = room.left() + 54.0;
    let slack = if scene.moment.after.slice == 0 {
        0.0
    } else {
        1.0 - egui::emath::easing::cubic_out((scene.progress / PULL).min(1.0))
    };
    let length = room.right() - 14.0 - hand;
    let slices_shown = ((length / ROOMY_SLICE) as i32).max(LEAST_SLICES_SHOWN);
    let chart =
        ScheduleChart { scene, theme, room, hand, slices_shown, slice_width: length / slices_shown as f32, slack };
    let painter = ui.painter().with_clip_rect(room);
    chart.marks(&painter);
    chart.rope(&painter);
    for side in Side::BOTH {
        chart.knots(ui, &painter, side, pointer);
    }
    chart.bullets(&painter);
}

impl ScheduleChart<'_> {
    fn x(&self, timer: f32) -> f32 {
        self.hand + timer / SLICE as f32 * self.slice_width
    }

    fn y(&self) -> f32 {
        self.room.center().y + 7.0
    }

    fn marks(&self, painter: &Painter) {
        let theme = self.theme;
        let room = self.room;
        let next = Rect::from_x_y_ranges(self.hand..=self.hand + self.slice_width, room.y_range());
        painter.rect_filled(next, 0, theme.sunken.lerp_to_gamma(theme.gold, 0.08));
        for ahead in 0..self.slices_shown {
            let x = self.x((ahead as f32 + self.slack) * SLICE as f32);
            let slice = self.scene.moment.after.slice as i32 + ahead + 1;
            let (title, colour) = if ahead == 0 && self.scene.moment.after.ending.is_none() {
                (format!("Next: slice {slice}"), theme.gold)
            } else {
                (slice.to_string(), theme.muted)
            };
            painter.vline(x, room.y_range(), Stroke::new(1.0, theme.raised));
            painter.text(
                pos2(x + self.slice_width / 2.0, room.top() + 9.0),
                Align2::CENTER_CENTER,
                title,
                theme::font(11.0),
                colour,
            );
        }
        painter.vline(self.hand, room.y_range(), Stroke::new(1.5, theme.gold));
    }

    fn rope(&self, painter: &Painter) {
        let theme = self.theme;
        let y = self.y();
        let light = theme.sunken.lerp_to_gamma(theme.gold, 0.62);
        let dark = theme.sunken.lerp_to_gamma(theme.gold, 0.28);
        let start = self.room.left() + 26.0;
        painter.hline(start..=self.room.right(), y, Stroke::new(7.0, light));
        let twist = self.slice_width / (self.slice_width / 8.0).round().max(1.0);
        let mut x = start + (self.slack * self.slice_width) % twist;
        while x < self.room.right() {
            painter.line_segment([pos2(x, y + 3.5), pos2(x + 5.0, y - 3.5)], Stroke::new(1.8, dark));
            x += twist;
        }
        paint::badge(painter, pos2(start, y), icons::HAND_FIST, 28.0, theme.gold, theme.sunken);
    }

    /// Each fighter of `side` that will act, with its timer as it is drawn now, soonest first.
    fn timers(&self, side: Side) -> Vec<(usize, f32)> {
        let muster = &self.scene.combatants.muster;
        let moment = self.scene.moment;
        let (state, pulled) = if self.slack > 0.0 { (&moment.before, 1.0 - self.slack) } else { (&moment.after, 0.0) };
        let acts = |&who: &usize| state.statuses[who].will_act(muster.fighters[who].role);
        let timer = |who: usize| (who, state.statuses[who].timer.max(0) as f32 - pulled * SLICE as f32);
        let mut timers: Vec<_> = muster.side(side).filter(acts).map(timer).collect();
        timers.sort_by(|one, other| one.1.total_cmp(&other.1));
        timers
    }

    /// Blue's tags stand above the rope and Red's hang below.
    fn knots(&self, ui: &Ui, painter: &Painter, side: Side, pointer: &mut Pointer) {
        let scene = self.scene;
        let theme = self.theme;
        let y = self.y();
        let colour = theme.side(side);
        let outward = outward(side);
        let timers = self.timers(side);
        let (near, far) =
            timers.split_at(timers.partition_point(|&(_, timer)| timer < (self.slices_shown * SLICE) as f32));
        let rows = ((self.room.bottom() - y - 11.0) / (TAG_HEIGHT + 2.0)).max(1.0) as usize;
        let middle = |row: usize| y + outward * (10.0 + TAG_HEIGHT / 2.0 + row as f32 * (TAG_HEIGHT + 2.0));
        let mut free_spans = vec![Rangef::new(self.hand - 10.0, self.room.right() - 2.0); rows];
        if !far.is_empty() {
            let at = pos2(self.room.right() - 6.0, middle(rows - 1));
            let text = format!("{} later {}", far.len(), icons::CARET_RIGHT);
            free_spans[rows - 1].max =
                painter.text(at, Align2::RIGHT_CENTER, text, theme::font(theme::SMALL), colour).left() - 4.0;
        }
        let mut tags = Vec::new();
        for &(who, timer) in near {
            let knot = pos2(self.x(timer).max(self.hand - 6.0), y + outward * 2.5);
            let name =
                painter.layout_no_wrap(scene.combatants.name(who).to_owned(), theme::font(theme::SMALL), theme.text);
            let width = (name.size().x + 27.0).min(WIDEST_TAG);
            if let Some((row, left)) = place_tag(&mut free_spans, knot.x - 10.0, width) {
                let tag = Rect::from_min_size(pos2(left, middle(row) - TAG_HEIGHT / 2.0), vec2(width, TAG_HEIGHT));
                let stem = pos2(knot.x.clamp(left + 10.0, left + width - 10.0), middle(row));
                painter.line_segment([knot, stem], Stroke::new(1.0, colour.gamma_multiply(0.7)));
                tags.push((who, tag));
            }
            painter.circle(knot, if scene.is_marked(who) { 6.5 } else { 4.0 }, colour, Stroke::new(1.0, theme.sunken));
            let response =
                ui.interact(Rect::from_center_size(knot, vec2(8.0, 8.0)), ui.id().with(("knot", who)), Sense::CLICK);
            describe(
                &response,
                &format!("Next for {}: {}", scene.combatants.name(who), scene.moment.after.statuses[who].timer),
            );
            pointer.note(who, response, scene);
        }
        for (who, tag) in tags {
            self.tag(ui, painter, who, tag, pointer);
        }
    }

    fn tag(&self, ui: &Ui, painter: &Painter, who: usize, tag: Rect, pointer: &mut Pointer) {
        let scene = self.scene;
        let theme = self.theme;
        let colour = theme.side(scene.combatants.side(who));
        let is_leaving = scene.moment.after.statuses[who].retreat != Retreat::Staying;
        let border = if scene.is_marked(who) { Stroke::new(1.5, theme.gold) } else { Stroke::NONE };
        painter.rect(tag, 9, theme.tint(colour, 0.2), border, StrokeKind::Inside);
        let (icon, colour) =
            if is_leaving { (icons::PERSON_SIMPLE_RUN, theme.teal) } else { (scene.combatants.icon(who), colour) };
        paint::icon(painter, tag.left_center() + vec2(10.0, 0.0), icon, 12.0, colour);
        let name = scene.combatants.name(who);
        let font = theme::font(theme::SMALL);
        paint::line(
            painter,
            tag.left_center() + vec2(19.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            font,
            theme.text,
            tag.width() - 22.0,
        );
        let response = ui.interact(tag, ui.id().with(("tag", who)), Sense::CLICK);
        describe(&response, name);
        pointer.note(who, response, scene);
    }

    /// They land with the next pull, so they wait by the hand, on their target's side.
    fn bullets(&self, painter: &Painter) {
        let state = &self.scene.moment.after;
        let theme = self.theme;
        if self.slack > 0.0 {
            return;
        }
        for side in Side::BOTH {
            let bullets =
                state.statuses[self.scene.combatants.muster.side(side)].iter().flat_map(|status| status.incoming());
            for (index, bullet) in bullets.take(12).enumerate() {
                let at = pos2(
                    self.hand - 18.0 - 12.0 * (index % 3) as f32,
                    self.y() + outward(side) * (24.0 + 12.0 * (index / 3) as f32),
                );
                painter.circle(
                    at,
                    4.0,
                    if bullet.damage > 0 { theme.gold } else { theme.sunken },
                    Stroke::new(1.5, theme.gold),
                );
            }
        }
    }
}

/// Takes room for a tag from the row where it comes closest to `wanted`, and gives that row and its left edge.
/// A knot in a crowd goes without a tag rather than have one far away.
fn place_tag(free_spans: &mut [Rangef], wanted: f32, width: f32) -> Option<(usize, f32)> {
    let places = free_spans.iter().enumerate().filter(|(_, free)| free.span() >= width);
    let places = places.map(|(row, free)| (row, wanted.min(free.max - width).max(free.min)));
    let (row, left) = places
        .min_by_key(|&(_, left)| (left - wanted).abs() as u32)
        .filter(|&(_, left)| left - wanted < WIDEST_TAG * 0.8)?;
    free_spans[row].min = left + width + 3.0;
    Some((row, left))
}

/// Blue is drawn above the rope, and Red below.
fn outward(side: Side) -> f32 {
    if side == Side::Blue { -1.0 } else { 1.0 }
}
