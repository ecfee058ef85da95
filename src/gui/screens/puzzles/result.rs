//! The card that sets a solution beside par, the record and the player's best, and says what comes next.

use std::sync::Arc;

use egui::{Align, Align2, Color32, Context, Layout, Rect, Sense, Ui, vec2};

use super::Destination;
use super::play::Play;
use super::stars::Stars;
use crate::arena::Venue;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{self, paint};
use crate::gui::shell::Shell;
use crate::puzzle::{Lesson, PuzzleStatus, Score};
use crate::words::{counted, listed};

const SECONDS_A_STAR: f32 = 0.28;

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
    pub(super) fn result_card(&mut self, ctx: &Context, shell: &Shell) -> Option<Destination> {
        let since = self.result_since?;
        let mut answer = CardAnswer::Stay;
        if let Some(score) = self.score() {
            let elapsed = (ctx.input(|input| input.time) - since) as f32;
            let steps = if shell.settings.less_motion { 9.0 } else { elapsed / SECONDS_A_STAR };
            if steps < 4.0 {
                ctx.request_repaint();
            }
            let shown = widgets::dialog(ctx, &self.puzzle.name, 440.0, |ui| self.result(ui, score, steps, shell));
            answer = shown.unwrap_or(Some(CardAnswer::Stay))?;
        }
        self.result_since = None;
        match answer {
            CardAnswer::Stay => None,
            CardAnswer::Leave(destination) => Some(destination),
        }
    }

    /// `None` until the player presses a button.
    fn result(&self, ui: &mut Ui, score: Score, steps: f32, shell: &Shell) -> Option<CardAnswer> {
        let theme = theme::of(ui);
        let par = self.puzzle.par;
        let status = self.progress.status(par, self.record());
        let (stage, _) = ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::hover());
        let landed = |star: usize| egui::emath::easing::back_out((steps - star as f32).clamp(0.0, 1.0));
        Stars::of(status, self.record()).paint(ui.painter(), stage.center(), 54.0, theme, landed);
        ui.vertical_centered(|ui| {
            widgets::strong(ui, self.title(score), theme::HUGE, theme.text);
            widgets::muted(ui, self.challenge(status));
        });
        let mut rows = vec![ScoreRow { name: "This solution", score, colour: theme.good }];
        if let Some(before) = self.least_before {
            rows.push(ScoreRow { name: "Your best before", score: before, colour: theme.blue });
        }
        rows.push(ScoreRow { name: "Par", score: par, colour: theme.muted });
        if let Some(record) = self.record() {
            rows.push(ScoreRow { name: "Record", score: record, colour: theme.gold });
        }
        chart(ui, "Tiles", &rows, |score| score.tiles);
        chart(ui, "Beats", &rows, |score| score.beats);
        ui.add_space(10.0);
        let (title, about, destination) = self.what_is_next(shell);
        widgets::muted(ui, about);
        let row = vec2(ui.available_width(), 28.0);
        let buttons = ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            let onward = widgets::primary_button(ui, &title);
            if ui.memory(|memory| memory.focused().is_none()) {
                onward.request_focus();
            }
            if ui.button("Stay here").clicked() {
                return Some(CardAnswer::Stay);
            }
            onward.clicked().then_some(CardAnswer::Leave(destination))
        });
        buttons.inner
    }

    fn title(&self, score: Score) -> &'static str {
        let par = self.puzzle.par;
        let breaks = |record: Score| score.tiles < record.tiles || score.beats < record.beats;
        if self.record().is_some_and(breaks) {
            "A new record!"
        } else if score == par {
            "Solved at par"
        } else if score.meets(par) {
            "Better than par"
        } else {
            "Solved"
        }
    }

    /// What the next star takes.
    fn challenge(&self, status: PuzzleStatus) -> String {
        let least = self.progress.least().unwrap_or(self.puzzle.par);
        match (status, self.record()) {
            (PuzzleStatus::AtPar, Some(record)) => {
                let mut ways = Vec::new();
                if least.tiles > record.tiles {
                    ways.push(format!("with {}", counted(record.tiles, "tile")));
                }
                if least.beats > record.beats {
                    ways.push(format!("in {}", counted(record.beats, "beat")));
                }
                format!("For the third star, solve it {}. That may take tiles from later puzzles.", listed(ways, "and"))
            }
            (PuzzleStatus::AtPar | PuzzleStatus::AtRecord, _) => "You have every star here.".to_owned(),
            _ => format!("For the second star, meet par: {}.", self.puzzle.par),
        }
    }

    /// A button's title, a sentence on it, and where it leads.
    fn what_is_next(&self, shell: &Shell) -> (String, String, Destination) {
        let first_league = shell.career.at(Venue::League(0));
        if self.lesson == Lesson::before_the_arena().last() && !first_league.progress.is_won() {
            let about = "You are ready for the arena, where one program has to beat five opponents.";
            return (format!("Next: {}", first_league.league.name), about.to_owned(), Destination::Arena);
        }
        match self.lesson.and_then(Lesson::next).map(Lesson::puzzle) {
            Some(next) => {
                let about = format!("Next: {}", next.brief);
                (format!("Next: {}", next.name), about, Destination::Play(Arc::clone(next)))
            }
            None => ("All puzzles".to_owned(), String::new(), Destination::List),
        }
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
