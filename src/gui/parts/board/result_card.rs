//! The card that a battle ends on: who won, how, and the best unit.

use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::figure::{Figure, Pose};
use super::{Board, colours};
use crate::battle::{Ending, Event, Side, Verdict};
use crate::debugger::Recording;
use crate::gui::kit::flourish::paint_confetti;
use crate::gui::kit::widgets::paint;
use crate::gui::kit::{icons, theme};
use crate::program::MAX_UNITS;
use crate::words::{clipped, counted};

const TEXT_SIZE: Vec2 = vec2(318.0, 84.0);
const BUTTON_ROW: f32 = 32.0;

#[derive(Clone, Debug)]
pub struct ResultCard {
    pub winner: Option<Side>,
    pub title: String,
    pub how: String,
    pub best: String,
    /// The best unit's.
    figure: Option<(Side, Figure)>,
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

fn how(recording: &Recording, verdict: Verdict, winner: Option<Side>) -> String {
    let health_left = |side: Side| {
        let left = recording.state(recording.last()).squads[side].total_health();
        100 * i64::from(left) / i64::from(recording.matchup.start().squads[side].total_health()).max(1)
    };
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
        painter.rect_filled(self.geometry.room, theme::RADIUS, Color32::from_black_alpha(50));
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
        painter.rect(rect, theme::PANEL_RADIUS, theme.panel, Stroke::new(2.0, colour), StrokeKind::Inside);
        let portrait = Rect::from_min_size(rect.min + Vec2::splat(10.0), Vec2::splat(64.0));
        painter.rect_filled(portrait, theme::RADIUS, theme.tint(colour, 0.2));
        match card.figure {
            Some((side, figure)) => {
                figure.paint(
                    &painter,
                    &Pose::standing(portrait.center_bottom() - vec2(0.0, 5.0), 54.0, self.colours[side]),
                );
            }
            None => paint::icon(&painter, portrait.center(), icons::FLAG_CHECKERED, 32.0, colour),
        }
        let width = rect.right() - portrait.right() - 16.0;
        let line = |down: f32, text: &str, font: egui::FontId, ink: Color32, width: f32| {
            paint::line(&painter, portrait.right_top() + vec2(10.0, down), Align2::LEFT_TOP, text, font, ink, width);
        };
        line(0.0, &card.title, theme::bold(17.0), colour, width - 20.0);
        line(27.0, &card.how, theme::font(12.5), theme.text, width);
        line(46.0, &card.best, theme::font(12.5), theme.muted, width);
    }
}
