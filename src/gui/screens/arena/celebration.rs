//! The card for a league that has just been won.

use egui::{Align, Align2, Context, Layout, Pos2, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::medals::next_mark;
use super::{ArenaScreen, daily};
use crate::arena::{Measure, Triumph, Venue};
use crate::gui::kit::sound::Sound;
use crate::gui::kit::theme::{self, DARK};
use crate::gui::kit::widgets::{describe, dialog, muted, paint, primary_button, strong};
use crate::gui::kit::{flourish, icons};
use crate::gui::parts::heraldry;
use crate::gui::shell::Shell;
use crate::words::{Keyword, capitalised, clipped, counted};

/// The trophy lands first, and then each medal.
const SECONDS_A_STEP: f32 = 0.3;
const RAYS: usize = 12;

pub struct Celebration {
    triumph: Triumph,
    began_at: f64,
}

enum CelebrationAnswer {
    Stay,
    GoTo(Venue),
}

impl ArenaScreen {
    pub(super) fn celebrate(&mut self, ctx: &Context, shell: &mut Shell) {
        let now = ctx.input(|input| input.time);
        if !self.entrant.is_pending()
            && let Some(triumph) = shell.career.triumph.take()
        {
            self.celebration = Some(Celebration { triumph, began_at: now });
            flourish::celebrate(ctx, Sound::LeagueWon);
        }
        let Some(celebration) = &self.celebration else { return };
        let steps = if shell.settings.less_motion { 9.0 } else { (now - celebration.began_at) as f32 / SECONDS_A_STEP };
        if steps < 5.0 {
            ctx.request_repaint();
        }
        let shown = dialog(ctx, "Victory", 480.0, |ui| celebration.card(ui, steps, shell));
        let Some(answer) = shown.unwrap_or(Some(CelebrationAnswer::Stay)) else { return };
        self.celebration = None;
        if let CelebrationAnswer::GoTo(venue) = answer {
            self.go_to(venue, shell);
        }
    }
}

/// The size of something that lands at step `step`, with a little overshoot.
fn landing(steps: f32, step: f32) -> f32 {
    egui::emath::easing::back_out((steps - step).clamp(0.0, 1.0))
}

impl Celebration {
    /// `None` until the player presses a button.
    fn card(&self, ui: &mut Ui, steps: f32, shell: &mut Shell) -> Option<CelebrationAnswer> {
        let theme = theme::of(ui);
        let Triumph { venue, league, result } = &self.triumph;
        let (stage, _) = ui.allocate_exact_size(vec2(ui.available_width(), 136.0), Sense::hover());
        trophy(ui, stage.center(), landing(steps, 0.0));
        let opponents = league.opponents.len();
        let title = match venue {
            Venue::Ladder => format!("Rung {opponents} climbed"),
            Venue::Daily(_) => "The daily field is won".to_owned(),
            Venue::League(_) | Venue::Made(_) => format!("{} is won", clipped(&league.name, 28)),
        };
        ui.vertical_centered(|ui| {
            strong(ui, title, 26.0, theme.text);
            let name = clipped(&result.player.program.name, 30);
            muted(ui, format!("{name} beats {}: {}", counted(opponents, "opponent"), result.figures));
        });
        ui.add_space(6.0);
        if *venue != Venue::Ladder {
            self.medals(ui, steps, shell);
        }
        let next = shell.career.after(*venue);
        if let Some(next) = next.map(|next| &shell.career.at(next).league) {
            let limits = format!("a budget of {} and {}", next.budget, counted(next.tile_allowance, "tile"));
            ui.vertical_centered(|ui| ui.label(format!("{} is open, with {limits}.", next.name)));
        }
        ui.add_space(10.0);
        let row = vec2(ui.available_width(), 30.0);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| self.buttons(ui, next, shell)).inner
    }

    fn medals(&self, ui: &mut Ui, steps: f32, shell: &Shell) {
        let theme = theme::of(ui);
        let Triumph { venue, league, result } = &self.triumph;
        let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), 128.0), Sense::hover());
        let pitch = room.width() / Measure::ALL.len() as f32;
        let mut words = Vec::new();
        for (index, &measure) in Measure::ALL.iter().enumerate() {
            let medal = league.medals.medal(measure, result.figures.of(measure));
            let earned = format!("{} · {}", capitalised(medal.word()), measure.title().to_lowercase());
            let size = landing(steps, index as f32 + 1.0);
            if size > 0.0 {
                let painter = ui.painter();
                let centre = room.left_top() + vec2(pitch * (index as f32 + 0.5), 38.0);
                heraldry::medal(painter, centre, 33.0 * size, measure, Some(medal), theme);
                let line = |down: f32, text: &str, font, colour| {
                    paint::line(painter, centre + vec2(0.0, down), Align2::CENTER_CENTER, text, font, colour, pitch);
                };
                line(52.0, &earned, theme::bold(13.0), theme.text);
                line(70.0, &next_mark(shell.career.at(*venue), measure, medal), theme::font(12.0), theme.muted);
            }
            words.push(earned);
        }
        describe(&response, &words.join(", "));
    }

    fn buttons(&self, ui: &mut Ui, next: Option<Venue>, shell: &mut Shell) -> Option<CelebrationAnswer> {
        let title = match next {
            Some(Venue::Ladder) => "On to the ladder".to_owned(),
            Some(next) => format!("On to {}", shell.career.at(next).league.name),
            None => "Go on".to_owned(),
        };
        let onward = primary_button(ui, &title);
        if ui.memory(|memory| memory.focused().is_none()) {
            onward.request_focus();
        }
        if let Venue::Daily(day) = self.triumph.venue
            && ui.button("Copy the result").clicked()
        {
            daily::copy_result(ui, day, &self.triumph.result, false, shell);
        }
        if next.is_some() && ui.button("Stay for better medals").clicked() {
            return Some(CelebrationAnswer::Stay);
        }
        onward.clicked().then(|| next.map_or(CelebrationAnswer::Stay, CelebrationAnswer::GoTo))
    }
}

fn trophy(ui: &Ui, centre: Pos2, size: f32) {
    let painter = ui.painter();
    let glow = DARK.gold.gamma_multiply(0.16);
    for ray in 0..RAYS {
        let angle = std::f32::consts::TAU * ray as f32 / RAYS as f32;
        let tip = |turn: f32| centre + Vec2::angled(angle + turn) * 74.0 * size;
        painter.add(Shape::convex_polygon(vec![centre, tip(-0.13), tip(0.13)], glow, Stroke::NONE));
    }
    heraldry::shield(painter, centre, 96.0 * size, DARK.gold);
    // In steps, so that the glyph is drawn at only a few sizes.
    paint::icon(painter, centre - vec2(0.0, 4.0), icons::TROPHY, (size * 13.0).round() * 4.0, DARK.sunken);
}
