//! What a league has given the player, and what it still can.

use egui::{Align2, Sense, Ui, pos2, vec2};

use super::squad_panel::at_the_foot;
use super::take_to_workshop;
use crate::arena::{Competition, Measure, Medal};
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{describe, heading, muted, paint, strong};
use crate::gui::parts::heraldry;
use crate::gui::shell::Shell;
use crate::words::{Keyword, capitalised, clipped};

/// A click on a medal opens the program that won it.
pub fn medals(ui: &mut Ui, competition: &Competition, shell: &mut Shell) {
    heading(ui, "Medals");
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ui.available_height() / Measure::ALL.len() as f32;
    for &measure in Measure::ALL {
        if medal_row(ui, competition, measure, height)
            && let Some(best) = competition.progress.best.get(&measure)
        {
            take_to_workshop(competition, &best.army, 0, None, shell);
        }
    }
}

/// `Silver at 70%`
pub fn next_mark(competition: &Competition, measure: Measure, held: Medal) -> String {
    match competition.league.medals.next_after(measure, held) {
        Some((next, figure)) => format!("{} at {}", capitalised(next.word()), measure.shown(figure)),
        None => "Can you better it?".to_owned(),
    }
}

fn medal_row(ui: &mut Ui, competition: &Competition, measure: Measure, height: f32) -> bool {
    let theme = theme::of(ui);
    let best = competition.progress.best.get(&measure);
    let medal = competition.progress.medal(&competition.league, measure);
    let sense = if best.is_some() { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
    let painter = ui.painter();
    if best.is_some() && (response.hovered() || response.has_focus()) {
        painter.rect_filled(rect.expand2(vec2(4.0, 0.0)), theme::RADIUS, theme.raised);
    }
    let radius = (height * 0.38).min(28.0);
    heraldry::medal(painter, rect.left_center() + vec2(radius + 2.0, 0.0), radius, measure, medal, theme);

    let held = match (best, medal) {
        (Some(best), Some(medal)) => {
            let coached = if best.coached { " · coached" } else { "" };
            format!("{} · {}{coached}", capitalised(medal.word()), measure.shown(best.figures.of(measure)))
        }
        _ => "Bronze for any win".to_owned(),
    };
    let next = next_mark(competition, measure, medal.unwrap_or(Medal::Bronze));
    let left = rect.left() + 2.0 * radius + 14.0;
    let line = |down: f32, text: &str, font, colour| {
        let at = pos2(left, rect.center().y + down);
        paint::line(painter, at, Align2::LEFT_CENTER, text, font, colour, rect.right() - left);
    };
    line(-17.0, measure.title(), theme::bold(theme::BODY), theme.text);
    line(0.0, &held, theme::font(12.5), if best.is_some() { theme.text } else { theme.muted });
    line(16.0, &next, theme::font(12.5), theme.muted);
    describe(&response, &format!("{}: {held}", measure.title()));
    let Some(best) = best else { return false };
    let help = if best.coached { ", with edits by the coach" } else { "" };
    let tip = format!("Won by {}{help}: {}. Click to open it.", clipped(&best.army.program.name, 40), best.figures);
    response.on_hover_text(tip).clicked()
}

pub fn ladder_record(ui: &mut Ui, competition: &Competition, shell: &mut Shell) {
    let ladder = shell.career.ladder();
    heading(ui, "Rungs climbed");
    strong(ui, ladder.rungs_climbed.to_string(), 44.0, theme::of(ui).gold);
    let Some(champion) = ladder.champion.clone() else {
        muted(ui, "The program that climbs a rung becomes your champion, and the next challenger trains against it.");
        return;
    };
    muted(ui, format!("Your champion is {}.", clipped(&champion.program.name, 40)));
    at_the_foot(ui, |ui| {
        if ui.button("Open your champion").clicked() {
            take_to_workshop(competition, &champion, competition.league.opponents.len() - 1, None, shell);
        }
    });
}
