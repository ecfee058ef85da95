//! The card that a battle ends on: who won, how, and the best unit.

use std::f32::consts::PI;

use egui::{Align2, Color32, CornerRadius, Painter, Rect, Shadow, Stroke, StrokeKind, Vec2, vec2};

use super::figure::{Figure, Pose};
use super::{Board, colours};
use crate::battle::{Ending, Event, Side, Verdict};
use crate::debugger::Recording;
use crate::gui::kit::flourish::paint_confetti;
use crate::gui::kit::widgets::paint;
use crate::gui::kit::{icons, theme};
use crate::program::MAX_UNITS;
use crate::words::{clipped, counted};

const TEXT_SIZE: Vec2 = vec2(344.0, 118.0);
const BANNER_HEIGHT: f32 = 34.0;
const BUTTON_ROW: f32 = 32.0;

#[derive(Clone, Debug)]
pub struct ResultCard {
    pub winner: Option<Side>,
    pub title: String,
    pub how: String,
    pub best: String,
    /// The best unit's.
    figure: Option<(Side, Figure)>,
    /// For each side, as a share of what it started with.
    health_left: [f32; 2],
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Eq, Ord)]
struct UnitDeeds {
    damage: i32,
    kills: u8,
}

impl ResultCard {
    /// `None` if the battle was not played to its end.
    pub fn of(recording: &Recording) -> Option<Self> {
        let verdict = recording.verdict.clone().ok()?;
        let battle = recording.battle();
        let winner = Side::BOTH.into_iter().find(|&side| verdict.winner == side.into());
        let title = match winner {
            Some(side) if battle.program(side).name == battle.program(side.other()).name => {
                format!("{} wins", side.title())
            }
            Some(side) => format!("{} wins", clipped(&battle.program(side).name, 20)),
            None => "A draw".to_owned(),
        };
        let mut card = Self {
            winner,
            title,
            how: how(recording, verdict, winner),
            best: "No blow was landed.".to_owned(),
            figure: None,
            health_left: Side::BOTH.map(|side| percent_of_health_left(recording, side) as f32 / 100.0),
        };
        if let Some((side, unit, deeds)) = best_unit(recording, winner) {
            let unit = &battle.program(side).units[unit];
            let kills = if deeds.kills > 0 { format!(", {}", counted(deeds.kills, "kill")) } else { String::new() };
            card.best = format!("Best: {}, {} damage{kills}", clipped(&unit.name, 12), deeds.damage);
            card.figure = Some((side, Figure::of(battle.rules().kind(&unit.kind))));
        }
        Some(card)
    }

    pub fn words(&self) -> String {
        format!("{}. {} {}", self.title, self.how, self.best)
    }
}

fn percent_of_health_left(recording: &Recording, side: Side) -> i64 {
    let left = recording.state(recording.last()).squads[side].total_health();
    100 * i64::from(left) / i64::from(recording.matchup.start().squads[side].total_health()).max(1)
}

fn how(recording: &Recording, verdict: Verdict, winner: Option<Side>) -> String {
    let health_left = |side: Side| percent_of_health_left(recording, side);
    match (verdict.ending, winner) {
        (Ending::Captain, Some(side)) => {
            format!("{}'s captain fell in round {}.", side.other().title(), verdict.rounds)
        }
        (Ending::Captain, None) => format!("Both captains fell in round {}.", verdict.rounds),
        (_, Some(side)) => format!("On points: {}% health against {}%.", health_left(side), health_left(side.other())),
        (_, None) => format!("Both have {}% of their health left.", health_left(Side::Blue)),
    }
}

/// Whoever did most damage, among the winners if there are any.
fn best_unit(recording: &Recording, winner: Option<Side>) -> Option<(Side, usize, UnitDeeds)> {
    let mut deeds = [[UnitDeeds::default(); MAX_UNITS]; 2];
    for event in recording.beats().flat_map(|moment| recording.events(moment)) {
        if let Event::Struck { side, unit, strike } = event {
            let own = &mut deeds[*side][usize::from(*unit)];
            own.damage += i32::from(strike.health_lost());
            own.kills += u8::from(strike.killed());
        }
    }
    let sides = Side::BOTH.into_iter().filter(|&side| winner.is_none_or(|winner| winner == side));
    let everyone = sides.flat_map(|side| (0..MAX_UNITS).map(move |unit| (side, unit, deeds[side][unit])));
    everyone.filter(|(.., deeds)| deeds.damage > 0).max_by_key(|&(.., deeds)| deeds)
}

impl Board {
    pub fn result_rect(&self, has_buttons: bool) -> Rect {
        let size = TEXT_SIZE + vec2(0.0, if has_buttons { BUTTON_ROW } else { 0.0 });
        Rect::from_center_size(self.geometry.room.center(), size.min(self.geometry.room.size() - Vec2::splat(8.0)))
    }

    /// It drops in as `time` goes from 0 to 1.
    pub fn paint_result(&self, painter: &Painter, card: &ResultCard, rect: Rect, time: f32) {
        let theme = self.theme;
        let mut painter = painter.with_clip_rect(self.geometry.room);
        let arrival = (3.0 * time).min(1.0);
        painter.multiply_opacity(arrival);
        painter.rect_filled(self.geometry.room, theme::RADIUS, theme.window.gamma_multiply(0.35));
        let colour = card.winner.map_or(theme.muted, |side| self.colours[side]);
        if card.winner.is_some() && time < 1.0 {
            paint_confetti(
                &painter,
                self.geometry.room,
                &[colours::cloth(colour), colours::GOLD, colours::LINEN],
                time,
            );
        }
        let rect = rect.translate(vec2(0.0, -30.0 * (1.0 - egui::emath::easing::back_out(arrival))));
        let shadow = Shadow { offset: [0, 4], blur: 18, spread: 0, color: Color32::from_black_alpha(90) };
        painter.add(shadow.as_shape(rect, theme::PANEL_RADIUS));
        painter.rect_filled(rect, theme::PANEL_RADIUS, theme.panel);
        let (banner, body) = rect.split_top_bottom_at_y(rect.top() + BANNER_HEIGHT);
        self.paint_result_banner(&painter, card, banner, colour);
        self.paint_result_body(&painter, card, body.shrink(10.0), time);
        painter.rect_stroke(rect, theme::PANEL_RADIUS, Stroke::new(2.0, colour), StrokeKind::Inside);
    }

    fn paint_result_banner(&self, painter: &Painter, card: &ResultCard, banner: Rect, colour: Color32) {
        let corners = CornerRadius { sw: 0, se: 0, ..CornerRadius::same(theme::PANEL_RADIUS) };
        painter.rect_filled(banner, corners, self.theme.tint(colour, 0.28));
        let icon = if card.winner.is_some() { icons::TROPHY } else { icons::SCALES };
        paint::icon(painter, banner.left_center() + vec2(21.0, 1.0), icon, 20.0, self.theme.gold);
        let start = banner.left_center() + vec2(38.0, 1.0);
        paint::line(
            painter,
            start,
            Align2::LEFT_CENTER,
            &card.title,
            theme::bold(17.0),
            self.theme.text,
            banner.width() - 70.0,
        );
    }

    fn paint_result_body(&self, painter: &Painter, card: &ResultCard, body: Rect, time: f32) {
        let theme = self.theme;
        let portrait = Rect::from_min_size(body.min, Vec2::splat(64.0));
        painter.rect_filled(portrait, theme::RADIUS, theme.raised);
        match card.figure {
            Some((side, figure)) => {
                let hop = 8.0 * (3.0 * PI * time).sin().abs() * (1.0 - time);
                let feet = portrait.center_bottom() - vec2(0.0, 5.0 + hop);
                figure.paint(painter, &Pose::standing(feet, 54.0, self.colours[side]));
            }
            None => paint::icon(painter, portrait.center(), icons::FLAG_CHECKERED, 32.0, theme.muted),
        }
        let text = body.with_min_x(portrait.right() + 10.0);
        let line = |down: f32, words: &str, ink: Color32| {
            paint::line(
                painter,
                text.min + vec2(0.0, down),
                Align2::LEFT_TOP,
                words,
                theme::font(12.5),
                ink,
                text.width(),
            );
        };
        line(0.0, &card.how, theme.text);
        line(19.0, &card.best, theme.muted);
        for side in Side::BOTH {
            let middle = text.min + vec2(0.0, [45.0, 58.0][side]);
            paint::icon(painter, middle + vec2(5.0, 0.0), icons::HEART, 11.0, self.colours[side]);
            let bar = Rect::from_min_size(middle + vec2(15.0, -3.5), vec2(text.width() - 15.0, 7.0));
            let share = egui::lerp(1.0..=card.health_left[side], (1.5 * time).min(1.0));
            paint::bar(painter, bar, theme.hovered, &[(share, self.colours[side])]);
        }
    }
}
