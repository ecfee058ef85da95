//! A squad as it stands on the map.

use egui::{Align2, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::{MapCanvas, heading, spot};
use crate::battle::Side;
use crate::gui::kit::widgets::paint;
use crate::gui::kit::{icons, theme};
use crate::rulebook::Kind;
use crate::skirmish::{Battlefield, MapSquad, Post};

/// On smaller squares a name would hide the token.
const LEAST_PITCH_FOR_NAMES: f32 = 64.0;
const NAME_HEIGHT: f32 = 11.0;

/// The icon of the kind that a squad has spent most on, or the next where a friend has that one already.
pub fn emblem(field: &Battlefield, squad: usize) -> &'static str {
    let mut taken = Vec::new();
    for friend in field.squads[..=squad].iter().filter(|friend| friend.side == field.squads[squad].side) {
        let kinds = || friend.program().units.iter().filter_map(|unit| field.rulebook.kind(&unit.kind));
        let spent_on = |kind: &&Kind| kinds().filter(|own| own.name == kind.name).count() as i32 * kind.cost;
        let best = kinds().max_by_key(|kind| (!taken.contains(&icons::kind(Some(kind))), spent_on(kind)));
        taken.push(icons::kind(best));
    }
    taken.pop().unwrap_or_default()
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    squad: &'a MapSquad,
    emblem: &'static str,
    pub at: Pos2,
    pub heading: Vec2,
    pub opacity: f32,
    pub is_selected: bool,
    /// It has nothing left to do in this turn.
    pub is_spent: bool,
    pub is_pinned: bool,
    is_ghost: bool,
}

impl<'a> Token<'a> {
    pub fn new(field: &'a Battlefield, index: usize) -> Self {
        let squad = &field.squads[index];
        let emblem = emblem(field, index);
        let at = spot(squad.post.cell);
        let heading = heading(squad.post.facing);
        let is_pinned = field.pinned_by(index).is_some();
        Self {
            squad,
            emblem,
            at,
            heading,
            opacity: 1.0,
            is_selected: false,
            is_spent: false,
            is_pinned,
            is_ghost: false,
        }
    }

    /// Where it would stand.
    pub fn ghost(self, post: Post) -> Self {
        Self { at: spot(post.cell), heading: heading(post.facing), is_pinned: false, is_ghost: true, ..self }
    }
}

impl MapCanvas<'_> {
    /// Blue is round and Red is square, and the point shows the facing.
    pub fn token(&self, token: &Token) {
        let theme = self.theme;
        let radius = self.pitch * 0.29;
        let mut painter = self.painter.clone();
        painter.multiply_opacity(token.opacity);
        let centre = self.centre(token.at);
        let side = token.squad.side;
        let (colour, ink) = match theme.side(side) {
            colour if token.is_ghost => (theme.tint(colour, 0.25), colour),
            colour => (theme.tint(colour, if token.is_spent { 0.55 } else { 1.0 }), theme.panel),
        };
        let rim =
            Stroke::new(if token.is_selected { 3.0 } else { 2.0 }, if token.is_selected { theme.text } else { ink });
        if token.opacity >= 1.0 && !token.is_ghost {
            self.shadow(centre + vec2(0.0, radius), radius);
        }
        let base = centre + token.heading * radius * 0.8;
        let wing = token.heading.rot90() * radius * 0.66;
        let point = vec![centre + token.heading * radius * 1.68, base - wing, base + wing];
        let body = Rect::from_center_size(centre, Vec2::splat(radius * if side == Side::Blue { 2.0 } else { 1.86 }));
        let rounding = if side == Side::Blue { radius } else { radius * 0.4 };
        painter.add(Shape::convex_polygon(point.clone(), colour, Stroke::new(rim.width * 1.6, rim.color)));
        painter.rect(body, rounding, colour, rim, StrokeKind::Outside);
        painter.add(Shape::convex_polygon(point, colour, Stroke::NONE));
        paint::icon(&painter, centre, token.emblem, radius * 1.2, ink);
        if token.is_pinned {
            paint::badge(&painter, body.left_top(), icons::PUSH_PIN, radius * 0.75, theme.purple, theme.panel);
        }
        if token.is_spent {
            paint::badge(&painter, body.right_top(), icons::CHECK_CIRCLE, radius * 0.75, theme.muted, theme.panel);
        }
    }

    /// The squad's name, its health and its captain's, on the side that the point leaves free. Painted over all tokens.
    pub fn plate(&self, token: &Token) {
        let theme = self.theme;
        let squad = token.squad;
        let mut painter = self.painter.clone();
        painter.multiply_opacity(token.opacity);
        let height = (self.pitch * 0.06).clamp(2.0, 5.0).round();
        let bars_size = vec2(self.pitch * 0.66, height * 2.0 + 1.0);
        let has_name = self.pitch >= LEAST_PITCH_FOR_NAMES;
        let room_for_name = if has_name { vec2(self.pitch * 0.24, NAME_HEIGHT) } else { Vec2::ZERO };
        // It stays within its square, so that it never covers a neighbour's.
        let square = Rect::from_center_size(self.centre(token.at), Vec2::splat(self.pitch));
        let edge = if token.heading.y > 0.7 { Align2::CENTER_TOP } else { Align2::CENTER_BOTTOM };
        let plate = edge.align_size_within_rect(bars_size + Vec2::splat(4.0) + room_for_name, square);
        let bars = Align2::CENTER_BOTTOM.align_size_within_rect(bars_size, plate.shrink(2.0));
        painter.rect_filled(plate, 4, theme.panel);
        if has_name {
            let at = plate.center_top() + vec2(0.0, 1.0);
            let colour = theme.side(squad.side);
            paint::line(&painter, at, Align2::CENTER_TOP, &squad.name, theme::font(10.0), colour, plate.width() - 4.0);
        }
        for (health, colour, drop) in
            [(squad.total_health(), theme.good, 0.0), (squad.captain_health(), theme.gold, height + 1.0)]
        {
            let bar = Rect::from_min_size(bars.min + vec2(0.0, drop), vec2(bars.width(), height));
            paint::bar(&painter, bar, theme.hovered, &[(health.share(), colour)]);
        }
    }

    /// A number that drifts up from a square.
    pub fn floating(&self, at: Pos2, text: &str, colour: egui::Color32, progress: f32) {
        let at = self.centre(at) - vec2(0.0, self.pitch * (0.2 + 0.35 * progress.sqrt()));
        let galley = self.painter.layout_no_wrap(text.to_owned(), theme::bold(theme::HUGE), colour);
        let rect = Align2::CENTER_CENTER.anchor_size(at, galley.size());
        self.painter.rect_filled(rect.expand2(vec2(6.0, 1.0)), theme::RADIUS, self.theme.panel);
        self.painter.galley(rect.min, galley, colour);
    }
}
