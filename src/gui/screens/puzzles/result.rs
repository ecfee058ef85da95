//! The card that sets a solution beside par and the player's best.

use std::sync::Arc;

use egui::{Align, Align2, Color32, Context, Layout, Rect, RichText, Sense, Ui, vec2};

use super::Destination;
use super::list::look;
use super::play::Play;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{self, paint};
use crate::puzzle::{PuzzleStatus, Score};

enum CardAnswer {
    Stay,
    Leave(Destination),
}

/// One bar in each of the card's charts.
struct ScoreRow {
    name: &'static str,
    score: Score,
    colour: Color32,
}

impl Play {
    pub(super) fn result_card(&mut self, ctx: &Context) -> Option<Destination> {
        let answer = match self.score() {
            Some(score) if self.shows_result => {
                let shown = widgets::dialog(ctx, &self.puzzle.name, 420.0, |ui| self.result(ui, score));
                shown.unwrap_or(Some(CardAnswer::Stay))?
            }
            _ => CardAnswer::Stay,
        };
        self.shows_result = false;
        match answer {
            CardAnswer::Stay => None,
            CardAnswer::Leave(destination) => Some(destination),
        }
    }

    /// `None` until the player presses a button.
    fn result(&self, ui: &mut Ui, score: Score) -> Option<CardAnswer> {
        let theme = theme::of(ui);
        let par = self.puzzle.par;
        let (status, title) = match score.meets(par) {
            true if score == par => (PuzzleStatus::AtPar, "Solved at par"),
            true => (PuzzleStatus::AtPar, "Better than par"),
            false => (PuzzleStatus::Solved, "Solved"),
        };
        let (icon, colour, _) = look(status, theme);
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(icon).size(52.0).color(colour));
            widgets::strong(ui, title, theme::HUGE, colour);
            widgets::muted(ui, self.remark(score));
        });
        let mut rows = vec![
            ScoreRow { name: "This solution", score, colour },
            ScoreRow { name: "Par", score: par, colour: theme.muted },
        ];
        if let Some(before) = self.best_before {
            rows.push(ScoreRow { name: "Your best before", score: before, colour: theme.blue });
        }
        chart(ui, "Tiles", &rows, |score| score.tiles);
        chart(ui, "Beats", &rows, |score| score.beats);
        ui.add_space(12.0);
        let row = vec2(ui.available_width(), 28.0);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| self.result_buttons(ui)).inner
    }

    fn remark(&self, score: Score) -> &'static str {
        let is_best = self.progress.best.as_ref().is_some_and(|best| best.score == score);
        match self.best_before {
            None => "Your first solution.",
            Some(before) if before == score => "As good as your best.",
            Some(_) if is_best => "A new best.",
            Some(_) => "Your best solution is kept.",
        }
    }

    fn result_buttons(&self, ui: &mut Ui) -> Option<CardAnswer> {
        let (title, destination) = match self.next_puzzle() {
            Some(next) => (format!("Next: {}", next.name), Destination::Play(Arc::clone(next))),
            None => ("All puzzles".to_owned(), Destination::List),
        };
        let onward = widgets::primary_button(ui, &title);
        if ui.memory(|memory| memory.focused().is_none()) {
            onward.request_focus();
        }
        if ui.button("Stay here").clicked() {
            return Some(CardAnswer::Stay);
        }
        onward.clicked().then_some(CardAnswer::Leave(destination))
    }
}

fn chart(ui: &mut Ui, measure: &str, rows: &[ScoreRow], value_of: fn(Score) -> u32) {
    let theme = theme::of(ui);
    widgets::heading(ui, measure);
    let most = rows.iter().map(|row| value_of(row.score)).max().unwrap_or(0).max(1);
    for row in rows {
        let value = value_of(row.score);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        let painter = ui.painter();
        let bar = Rect::from_min_max(rect.left_center() + vec2(130.0, -4.0), rect.right_center() + vec2(-40.0, 4.0));
        let font = theme::font(theme::BODY);
        paint::line(painter, rect.left_center(), Align2::LEFT_CENTER, row.name, font, theme.text, 124.0);
        paint::bar(painter, bar, theme.hovered, &[(value as f32 / most as f32, row.colour)]);
        painter.text(rect.right_center(), Align2::RIGHT_CENTER, value, theme::bold(theme::BODY), theme.text);
        widgets::describe(&response, &format!("{measure}, {}: {value}", row.name));
    }
}
