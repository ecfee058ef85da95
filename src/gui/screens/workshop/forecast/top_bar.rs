//! The forecast in one line: the score in the league, or else the chance to win this battle.

use egui::{Align, Button, Color32, Layout, Rect, RichText, Sense, Ui, vec2};

use super::LiveForecast;
use crate::battle::Winner;
use crate::gui::kit::command::Command;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{describe, meter, muted, strong};
use crate::gui::parts::opponents::{change_mark, record_parts};
use crate::gui::shell::screen::Tab;
use crate::gui::shell::{Request, Shell};
use crate::odds::Paired;
use crate::problem::{Error, ProblemKind};
use crate::words::{clipped, grouped, percent};

#[derive(Default)]
struct ForecastLine {
    parts: [(f32, Color32); 3],
    figure: String,
    change: Paired,
    /// The same in sentences.
    story: String,
}

impl LiveForecast {
    /// Laid out from the right.
    pub fn top_bar(&self, ui: &mut Ui, shell: &mut Shell) {
        let theme = theme::of(ui);
        if shell.career.triumph.is_some() {
            return victory_button(ui, shell);
        }
        let right = ui.cursor().right();
        let is_roomy = ui.available_width() > 340.0;
        let is_league = self.field.is_league();
        let line = if is_league { self.league_line(theme) } else { self.duel_line(theme) };

        let unchanged = if line.change.battles > 0 { "= 0" } else { "" };
        let (mark, colour) = change_mark(line.change, theme).unwrap_or((unchanged.to_owned(), theme.muted));
        fixed_label(ui, &mark, colour, 40.0);
        fixed_label(ui, &line.figure, theme.text, 64.0);
        let width = if is_roomy { 160.0 } else { ui.available_width().min(90.0) - 8.0 };
        if width > 24.0 {
            meter(ui, vec2(width, 12.0), &line.parts);
        }
        if is_roomy {
            muted(ui, if is_league { "League" } else { "Wins" });
        }

        let whole = Rect::from_x_y_ranges(ui.cursor().right()..=right, ui.max_rect().y_range());
        let response = ui.interact(whole, ui.id().with("forecast"), Sense::CLICK);
        describe(&response, &format!("Forecast: {}", line.story));
        if response.on_hover_text(line.story).clicked() {
            let page = if is_league { Command::WhyDoILose } else { Command::OddsOfThisBattle };
            shell.request(Request::RunIn(Tab::Odds, page));
        }
    }

    fn duel_line(&self, theme: &Theme) -> ForecastLine {
        let Some(figures) = self.duel.figures() else { return line_without_figures(self.duel.error()) };
        let outcomes = &figures.study.outcomes;
        let change = figures.study.change;
        let share = |winner: Winner| outcomes.rate(winner).share() as f32;
        let rate = outcomes.rate(Winner::Blue);
        let battles = grouped(outcomes.battles);
        ForecastLine {
            parts: [
                (share(Winner::Blue), theme.blue),
                (share(Winner::Draw), theme.muted),
                (share(Winner::Red), theme.orange),
            ],
            figure: format!("{:.0}% ±{:.0}", 100.0 * rate.share(), (100.0 * rate.margin()).ceil()),
            change,
            story: format!("Blue wins {rate} of {battles} battles.{} Click for the full odds.", last_edit(change)),
        }
    }

    fn league_line(&self, theme: &Theme) -> ForecastLine {
        let Some(figures) = self.field.figures() else { return line_without_figures(self.field.error()) };
        let score = &figures.study.score;
        let change = figures.study.change.total;
        let share = percent(score.score());
        let beaten = score.beaten();
        let opponents = score.opponents.len();
        let mut story = format!(
            "You score {share} in {} battles against {}, and beat {beaten} of its {opponents}.{} Click to see why you lose.",
            grouped(score.total().battles()),
            clipped(&figures.field.name, 60),
            last_edit(change)
        );
        let mut figure = format!("{share} · {beaten}/{opponents}");
        if let Some(excess) = &figures.excess {
            figure = format!("{share} {}", icons::WARNING_CIRCLE);
            story = format!("This does not count: {excess}. {story}");
        }
        ForecastLine { parts: record_parts(score.total(), theme), figure, change, story }
    }
}

/// It stands until the win has been celebrated in the Arena.
fn victory_button(ui: &mut Ui, shell: &mut Shell) {
    let text = RichText::new(format!("{}  Victory! Collect it", icons::TROPHY)).color(theme::DARK.sunken);
    let button = ui.add(Button::new(text).fill(theme::DARK.gold));
    describe(&button, "Collect your victory");
    if button.clicked() {
        shell.request(Request::Show(Tab::Arena));
    }
}

/// Why there are no figures yet.
pub(super) fn excuse(error: Option<&Error>) -> String {
    match error {
        None => "Playing the first battles…".to_owned(),
        Some(error) if error.kind() == ProblemKind::Patch => {
            format!("There is no forecast: {}", clipped(&error.to_string(), 300))
        }
        Some(_) => "There is no forecast while a program has errors.".to_owned(),
    }
}

fn line_without_figures(error: Option<&Error>) -> ForecastLine {
    let figure = if error.is_some() { "–" } else { "…" };
    ForecastLine { figure: figure.to_owned(), story: excuse(error), ..ForecastLine::default() }
}

fn last_edit(change: Paired) -> String {
    if change.battles == 0 {
        return String::new();
    }
    let gain = 100.0 * change.gain();
    format!(" Your last edit changed that by {gain:+.1} ±{:.1} points, on the same seeds.", 100.0 * change.margin())
}

/// It keeps its width whatever it says, so that the bar beside it stands still.
fn fixed_label(ui: &mut Ui, text: &str, colour: Color32, width: f32) {
    ui.allocate_ui_with_layout(vec2(width, 24.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        strong(ui, text, theme::BODY, colour);
    });
}
