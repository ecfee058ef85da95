//! The card that sets a solution beside par and the player's best.

use egui::{Align, Align2, Context, Layout, Rect, RichText, Sense, Ui, vec2};

use super::Destination;
use super::list::look;
use super::play::Play;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{self, paint};
use crate::puzzle::{PuzzleStatus, Score};

impl Play {
    pub(super) fn result_card(&mut self, ctx: &Context) -> Option<Destination> {
        let score = self.score().filter(|_| self.shows_result);
        let answer =
            score.and_then(|score| widgets::dialog(ctx, &self.puzzle.name, 420.0, |ui| self.result(ui, score)));
        let (stays, go) = answer.unwrap_or((false, None));
        self.shows_result = stays;
        go
    }

    /// Gives whether the card stays up, and where to go.
    fn result(&self, ui: &mut Ui, score: Score) -> (bool, Option<Destination>) {
        let (theme, par) = (theme::of(ui), self.puzzle.par);
        let (icon, colour, _) = look(if score.meets(par) { PuzzleStatus::AtPar } else { PuzzleStatus::Solved }, theme);
        let title = match score.meets(par) {
            true if score == par => "Solved at par",
            true => "Better than par",
            false => "Solved",
        };
        let is_best = self.progress.best.as_ref().is_some_and(|best| best.score == score);
        let remark = match self.best_before {
            None => "Your first solution.",
            Some(before) if before == score => "As good as your best.",
            Some(_) if is_best => "A new best.",
            Some(_) => "Your best solution is kept.",
        };
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(icon).size(52.0).color(colour));
            widgets::strong(ui, title, theme::HUGE, colour);
            widgets::muted(ui, remark);
        });
        let rows = [
            ("This solution", Some(score), colour),
            ("Par", Some(par), theme.muted),
            ("Your best before", self.best_before, theme.blue),
        ];
        for (measure, of) in [("Tiles", (|score| score.tiles) as fn(Score) -> u32), ("Beats", |score| score.beats)] {
            widgets::heading(ui, measure);
            let values = rows.iter().filter_map(|&(name, score, colour)| Some((name, of(score?), colour)));
            let most = values.clone().map(|(_, value, _)| value).max().unwrap_or(0).max(1);
            for (name, value, colour) in values {
                let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
                let (painter, font) = (ui.painter(), theme::font(theme::BODY));
                let bar =
                    Rect::from_min_max(rect.left_center() + vec2(130.0, -4.0), rect.right_center() + vec2(-40.0, 4.0));
                paint::line(painter, rect.left_center(), Align2::LEFT_CENTER, name, font, theme.text, 124.0);
                paint::bar(painter, bar, theme.hovered, &[(value as f32 / most as f32, colour)]);
                painter.text(rect.right_center(), Align2::RIGHT_CENTER, value, theme::bold(theme::BODY), theme.text);
                widgets::describe(&response, &format!("{measure}, {name}: {value}"));
            }
        }
        ui.add_space(12.0);
        let buttons =
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
                let next = self.next_puzzle();
                let onward = widgets::primary_button(
                    ui,
                    &next.map_or_else(|| "All puzzles".to_owned(), |next| format!("Next: {}", next.name)),
                );
                if ui.memory(|memory| memory.focused().is_none()) {
                    onward.request_focus();
                }
                let go =
                    onward.clicked().then(|| next.map_or(Destination::List, |next| Destination::Play(next.clone())));
                (!ui.button("Stay here").clicked(), go)
            });
        buttons.inner
    }
}
