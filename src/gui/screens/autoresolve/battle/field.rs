//! The two sides facing each other, a card for each combatant.

use egui::{Align2, Color32, Painter, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::{Pointer, SliceScene, shots};
use crate::autoresolve::{FighterState, Retreat, SliceEvent};
use crate::battle::Side;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{describe, paint};
use crate::words::counted;

const LARGEST_CARD: Vec2 = vec2(200.0, 54.0);
/// The share of the width that is left between the sides, for the bullets.
const NO_MANS_LAND: f32 = 0.22;
/// The point in a slice's animation at which its wounds show.
const IMPACT: f32 = 0.6;

pub fn show(ui: &mut Ui, scene: &SliceScene, pointer: &mut Pointer) {
    let theme = theme::of(ui);
    let room = ui.available_rect_before_wrap();
    let muster = &scene.combatants.muster;
    let (head, ground) = room.split_top_bottom_at_y(room.top() + 28.0);
    titles(ui.painter(), head, scene, theme);
    let half = vec2(ground.width() * (1.0 - NO_MANS_LAND) / 2.0, ground.height());
    let cards: Vec<Rect> =
        Side::BOTH.into_iter().flat_map(|side| lay_out(ground, half, side, muster.side(side).len())).collect();
    let has_landed = scene.progress >= IMPACT;
    let state = if has_landed { &scene.moment.after } else { &scene.moment.before };
    for (who, &rect) in cards.iter().enumerate() {
        let response = ui.interact(rect, ui.id().with(("fighter", who)), Sense::click());
        describe(&response, &format!("{}, life {}", scene.combatants.name(who), scene.moment.after.statuses[who].life));
        pointer.note(who, response, scene);
        CombatantCard { scene, who, status: &state.statuses[who], rect, theme }.paint(ui.painter());
    }
    shots::paint(ui.painter(), scene, &cards, theme);
    for (who, rect) in cards.iter().enumerate().filter(|(_, rect)| has_landed && rect.height() >= 20.0) {
        let lost = scene.moment.before.statuses[who].life - state.statuses[who].life;
        if lost > 0 {
            let rise = 8.0 * (1.0 - scene.progress) / (1.0 - IMPACT);
            let galley = ui.painter().layout_no_wrap(format!("−{lost}"), theme::bold(12.5), theme.panel);
            let tag =
                Rect::from_center_size(rect.right_top() + vec2(-44.0, rise - 1.0), galley.size() + vec2(10.0, 1.0));
            ui.painter().rect_filled(tag, 8, theme.bad);
            ui.painter().galley(tag.center() - galley.size() / 2.0, galley, theme.panel);
        }
    }
}

fn titles(painter: &Painter, room: Rect, scene: &SliceScene, theme: &Theme) {
    let state = &scene.moment.after;
    let muster = &scene.combatants.muster;
    let y = room.top() + 8.0;
    let when = match (state.slice, state.statuses.iter().map(|status| status.incoming().len()).sum()) {
        (0, _) => "Ready".to_owned(),
        (slice, flying @ 1_usize..) if state.ending.is_none() => {
            format!("Slice {slice} · {} in flight", counted(flying, "bullet"))
        }
        (slice, _) => format!("Slice {slice}"),
    };
    painter.text(pos2(room.center().x, y), Align2::CENTER_CENTER, when, theme::font(theme::BODY), theme.text);
    for (side, x, anchor) in
        [(Side::Blue, room.left(), Align2::LEFT_CENTER), (Side::Red, room.right(), Align2::RIGHT_CENTER)]
    {
        let stands = |&who: &usize| {
            state.statuses[who].is_on_the_field() && state.statuses[who].is_awake(muster.fighters[who].role)
        };
        let count = format!("{} of {} standing", muster.side(side).filter(stands).count(), muster.side(side).len());
        let width = room.width() / 2.0 - 215.0;
        let title = paint::line(
            painter,
            pos2(x, y),
            anchor,
            &scene.combatants.titles[side],
            theme::bold(theme::BODY),
            theme.side(side),
            width,
        );
        let x = if side == Side::Blue { title.right() + 10.0 } else { title.left() - 10.0 };
        painter.text(pos2(x, y), anchor, count, theme::font(12.5), theme.muted);
    }
}

/// The largest cards that fit, in ranks from the middle outward.
fn lay_out(ground: Rect, room: Vec2, side: Side, count: usize) -> impl Iterator<Item = Rect> {
    let cell = |ranks: usize| (room / vec2(ranks as f32, count.div_ceil(ranks) as f32)).min(LARGEST_CARD);
    let aspect = if count > 60 { 1.0 } else { 4.6 };
    let merit = |ranks: usize| (cell(ranks).x / aspect).min(cell(ranks).y).min(44.0);
    let ranks = (1..=count).rev().max_by(|&one, &other| merit(one).total_cmp(&merit(other))).unwrap_or(1);
    let cell = cell(ranks);
    let files = count.div_ceil(ranks);
    let outward = if side == Side::Blue { -1.0 } else { 1.0 };
    let front = ground.center().x + outward * (ground.width() / 2.0 - room.x);
    (0..count).map(move |place| {
        let rank = place / files;
        let file = place % files;
        let in_rank = files.min(count - rank * files);
        let centre = pos2(
            front + outward * (rank as f32 + 0.5) * cell.x,
            ground.center().y + (file as f32 - (in_rank - 1) as f32 / 2.0) * cell.y,
        );
        Rect::from_center_size(centre, cell - Vec2::splat((cell.y / 8.0).clamp(1.0, 6.0)))
    })
}

struct CombatantCard<'a> {
    scene: &'a SliceScene<'a>,
    who: usize,
    status: &'a FighterState,
    rect: Rect,
    theme: &'a Theme,
}

impl CombatantCard<'_> {
    fn icon(&self) -> (&'static str, Color32) {
        let combatants = self.scene.combatants;
        let theme = self.theme;
        match self.status.retreat {
            _ if self.status.life == 0 => (icons::SKULL, theme.line),
            Retreat::Gone => (icons::SIGN_OUT, theme.muted),
            Retreat::Leaving => (icons::PERSON_SIMPLE_RUN, theme.teal),
            _ if !self.status.is_awake(combatants.muster.fighters[self.who].role) => (icons::MOON, theme.purple),
            _ => (combatants.icon(self.who), theme.side(combatants.side(self.who))),
        }
    }

    fn paint(&self, painter: &Painter) {
        let Self { scene, who, status, rect, theme } = *self;
        let fighter = &scene.combatants.muster.fighters[who];
        let is_there = status.is_on_the_field();
        let attacks =
            scene.moment.events.iter().any(|event| matches!(event, SliceEvent::Attacked(it) if it.attacker == who));
        let wash = if attacks { 0.3 } else { 0.12 };
        let radius = (rect.height() / 5.0).min(theme::RADIUS.into());
        painter.rect_filled(
            rect,
            radius,
            if is_there { theme.tint(theme.side(fighter.side), wash) } else { theme.sunken },
        );
        if scene.is_marked(who) {
            let colour = if scene.chosen == Some(who) { theme.gold } else { theme.muted };
            painter.rect_stroke(rect, radius, Stroke::new(1.5, colour), StrokeKind::Inside);
        }
        let (icon, colour) = self.icon();
        let has_name = rect.width() >= 76.0 && rect.height() >= 21.0;
        let size = (rect.height() * if has_name { 0.52 } else { 0.7 }).min(rect.width() * 0.7).min(24.0);
        let bar = if has_name {
            paint::icon(painter, rect.left_center() + vec2(6.0 + size / 2.0, 0.0), icon, size, colour);
            let left = rect.left() + size + 12.0;
            let right = rect.right() - 8.0;
            let middle = rect.center().y;
            let line = middle - 4.0;
            let ink = if is_there { theme.text } else { theme.muted };
            let life = if status.life > 0 && rect.width() >= 130.0 { status.life.to_string() } else { String::new() };
            let life =
                painter.text(pos2(right, line), Align2::RIGHT_CENTER, life, theme::font(theme::SMALL), theme.muted);
            paint::line(
                painter,
                pos2(left, line),
                Align2::LEFT_CENTER,
                &fighter.name,
                theme::font(12.5),
                ink,
                life.left() - left - 2.0,
            );
            Rect::from_x_y_ranges(left..=right, middle + 5.5..=middle + (rect.height() / 2.0 - 2.0).min(10.0))
        } else {
            paint::icon(painter, rect.center() - vec2(0.0, 1.0), icon, size, colour);
            Rect::from_x_y_ranges(rect.x_range().shrink(2.0), rect.bottom() - 3.0..=rect.bottom() - 1.0)
        };
        let share = status.life as f32 / fighter.line.soldier.max_life as f32;
        let health = match share {
            _ if !is_there => theme.line,
            ..0.3 => theme.bad,
            ..0.6 => theme.gold,
            _ => theme.good,
        };
        paint::bar(painter, bar, theme.panel, &[(share, health)]);
    }
}
