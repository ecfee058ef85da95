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

pub fn show(ui: &mut Ui, stage: &SliceScene, pointer: &mut Pointer) {
    let (theme, room, muster) = (theme::of(ui), ui.available_rect_before_wrap(), &stage.cast.muster);
    let (head, ground) = room.split_top_bottom_at_y(room.top() + 28.0);
    titles(ui.painter(), head, stage, theme);
    let half = vec2(ground.width() * (1.0 - NO_MANS_LAND) / 2.0, ground.height());
    let cards: Vec<Rect> =
        Side::BOTH.into_iter().flat_map(|side| lay_out(ground, half, side, muster.side(side).len())).collect();
    let has_landed = stage.progress >= IMPACT;
    let state = if has_landed { &stage.moment.after } else { &stage.moment.before };
    for (who, &rect) in cards.iter().enumerate() {
        let response = ui.interact(rect, ui.id().with(("fighter", who)), Sense::click());
        describe(&response, &format!("{}, life {}", stage.cast.name(who), stage.moment.after.standings[who].life));
        pointer.note(who, response, stage);
        CombatantCard { stage, who, standing: &state.standings[who], rect, theme }.paint(ui.painter());
    }
    shots::paint(ui.painter(), stage, &cards, theme);
    for (who, rect) in cards.iter().enumerate().filter(|(_, rect)| has_landed && rect.height() >= 20.0) {
        let lost = stage.moment.before.standings[who].life - state.standings[who].life;
        if lost > 0 {
            let rise = 8.0 * (1.0 - stage.progress) / (1.0 - IMPACT);
            let galley = ui.painter().layout_no_wrap(format!("−{lost}"), theme::bold(12.5), theme.panel);
            let tag =
                Rect::from_center_size(rect.right_top() + vec2(-44.0, rise - 1.0), galley.size() + vec2(10.0, 1.0));
            ui.painter().rect_filled(tag, 8, theme.bad);
            ui.painter().galley(tag.center() - galley.size() / 2.0, galley, theme.panel);
        }
    }
}

fn titles(painter: &Painter, room: Rect, stage: &SliceScene, theme: &Theme) {
    let (state, muster, y) = (&stage.moment.after, &stage.cast.muster, room.top() + 8.0);
    let when = match (state.slice, state.standings.iter().map(|standing| standing.incoming().len()).sum()) {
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
            state.standings[who].is_on_the_field() && state.standings[who].is_awake(muster.fighters[who].role)
        };
        let count = format!("{} of {} standing", muster.side(side).filter(stands).count(), muster.side(side).len());
        let width = room.width() / 2.0 - 215.0;
        let title = paint::line(
            painter,
            pos2(x, y),
            anchor,
            &stage.cast.titles[side],
            theme::bold(theme::BODY),
            theme.side(side),
            width,
        );
        let x = [title.right() + 10.0, title.left() - 10.0][side];
        painter.text(pos2(x, y), anchor, count, theme::font(12.5), theme.muted);
    }
}

/// The largest cards that fit, in ranks from the middle outward.
fn lay_out(ground: Rect, room: Vec2, side: Side, count: usize) -> impl Iterator<Item = Rect> {
    let cell = |ranks: usize| (room / vec2(ranks as f32, count.div_ceil(ranks) as f32)).min(LARGEST_CARD);
    let aspect = if count > 60 { 1.0 } else { 4.6 };
    let merit = |ranks: usize| (cell(ranks).x / aspect).min(cell(ranks).y).min(44.0);
    let ranks = (1..=count).rev().max_by(|&one, &other| merit(one).total_cmp(&merit(other))).unwrap_or(1);
    let (cell, files) = (cell(ranks), count.div_ceil(ranks));
    let outward = [-1.0, 1.0][side];
    let front = ground.center().x + outward * (ground.width() / 2.0 - room.x);
    (0..count).map(move |place| {
        let (rank, file) = (place / files, place % files);
        let in_rank = files.min(count - rank * files);
        let centre = pos2(
            front + outward * (rank as f32 + 0.5) * cell.x,
            ground.center().y + (file as f32 - (in_rank - 1) as f32 / 2.0) * cell.y,
        );
        Rect::from_center_size(centre, cell - Vec2::splat((cell.y / 8.0).clamp(1.0, 6.0)))
    })
}

struct CombatantCard<'a> {
    stage: &'a SliceScene<'a>,
    who: usize,
    standing: &'a FighterState,
    rect: Rect,
    theme: &'a Theme,
}

impl CombatantCard<'_> {
    fn icon(&self) -> (&'static str, Color32) {
        let (cast, theme) = (self.stage.cast, self.theme);
        match self.standing.retreat {
            _ if self.standing.life == 0 => (icons::SKULL, theme.line),
            Retreat::Gone => (icons::SIGN_OUT, theme.muted),
            Retreat::Leaving => (icons::PERSON_SIMPLE_RUN, theme.teal),
            _ if !self.standing.is_awake(cast.muster.fighters[self.who].role) => (icons::MOON, theme.purple),
            _ => (cast.icon(self.who), theme.side(cast.side(self.who))),
        }
    }

    fn paint(&self, painter: &Painter) {
        let Self { stage, who, standing, rect, theme } = *self;
        let (fighter, is_there) = (&stage.cast.muster.fighters[who], standing.is_on_the_field());
        let attacks =
            stage.moment.events.iter().any(|event| matches!(event, SliceEvent::Attacked(it) if it.attacker == who));
        let wash = if attacks { 0.3 } else { 0.12 };
        let radius = (rect.height() / 5.0).min(theme::RADIUS.into());
        painter.rect_filled(
            rect,
            radius,
            if is_there { theme.tint(theme.side(fighter.side), wash) } else { theme.sunken },
        );
        if stage.is_marked(who) {
            let colour = if stage.chosen == Some(who) { theme.gold } else { theme.muted };
            painter.rect_stroke(rect, radius, Stroke::new(1.5, colour), StrokeKind::Inside);
        }
        let ((icon, colour), has_name) = (self.icon(), rect.width() >= 76.0 && rect.height() >= 21.0);
        let size = (rect.height() * if has_name { 0.52 } else { 0.7 }).min(rect.width() * 0.7).min(24.0);
        let bar = if has_name {
            paint::icon(painter, rect.left_center() + vec2(6.0 + size / 2.0, 0.0), icon, size, colour);
            let (left, right, middle) = (rect.left() + size + 12.0, rect.right() - 8.0, rect.center().y);
            let (line, ink) = (middle - 4.0, if is_there { theme.text } else { theme.muted });
            let life =
                if standing.life > 0 && rect.width() >= 130.0 { standing.life.to_string() } else { String::new() };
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
        let share = standing.life as f32 / fighter.line.soldier.max_life as f32;
        let health = match share {
            _ if !is_there => theme.line,
            ..0.3 => theme.bad,
            ..0.6 => theme.gold,
            _ => theme.good,
        };
        paint::bar(painter, bar, theme.panel, &[(share, health)]);
    }
}
