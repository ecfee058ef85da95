//! Blue's chance to win, worked out afresh after every edit.

use std::rc::Rc;

use egui::{Context, Ui, vec2};

use crate::battle::{Battle, Matchup, Side, Winner};
use crate::gui::kit::job::Job;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{describe, meter, muted, strong};
use crate::gui::parts::editor_view::{EditorView, Statistics};
use crate::gui::shell::screen::Tab;
use crate::gui::shell::{Request, Shell};
use crate::odds::{Batch, Merge, Study};

/// A first answer comes after the first count, and is refined up to the last.
const STAGES: [u64; 3] = [500, 3000, 10_000];
/// Always the same, so that rolling a new seed for the debugger does not move the forecast.
pub const FORECAST_SEED: u64 = 1;

#[derive(Default)]
pub(super) struct LiveForecast {
    revision: Option<u64>,
    /// The latest battle that could be played, and the one before it.
    battles: [Option<Matchup>; 2],
    job: Option<Job<Study>>,
    study: Option<Study>,
    statistics: Option<[Rc<Statistics>; 2]>,
}

fn start(ctx: &Context, matchup: Matchup, earlier: Option<Matchup>) -> Job<Study> {
    Job::start(ctx, move |progress, report| {
        let mut study = Study::default();
        for total in STAGES {
            let played = study.outcomes.battles;
            let batch = Batch::new(FORECAST_SEED + played, total - played);
            // One core stays free for the window, as this runs while the player edits.
            let batch = Batch { threads: (batch.threads - 1).max(1), ..batch };
            study.merge(Study::of(&matchup, earlier.as_ref(), batch, progress)?);
            report(study.clone());
        }
        Ok(study)
    })
}

impl LiveForecast {
    pub fn follow(&mut self, ctx: &Context, editor_view: &EditorView) {
        if self.revision.replace(editor_view.revision()) != Some(editor_view.revision()) {
            self.restart(ctx, editor_view.playback.recording().map(|recording| recording.matchup.clone()));
        }
        let known = self.study.as_ref().map_or(0, |study| study.outcomes.battles);
        match (self.job.as_mut().and_then(Job::poll), &self.battles[0]) {
            (Some(Ok(study)), Some(matchup)) if study.outcomes.battles > known => {
                self.statistics = Some(Side::BOTH.map(|side| {
                    Rc::new(Statistics { battles: study.outcomes.battles, tiles: study.tiles(matchup, side) })
                }));
                self.study = Some(study.clone());
            }
            (Some(Err(_)), _) => (self.study, self.statistics) = (None, None),
            _ => {}
        }
    }

    fn restart(&mut self, ctx: &Context, matchup: Option<Matchup>) {
        (self.job, self.study, self.statistics) = (None, None, None);
        ctx.request_repaint();
        let Some(matchup) = matchup else { return };
        let is_only_a_new_seed =
            |latest: &Matchup| Battle { seed: matchup.battle().seed, ..latest.battle().clone() } == *matchup.battle();
        if !self.battles[0].as_ref().is_some_and(is_only_a_new_seed) {
            self.battles.swap(0, 1);
        }
        self.battles[0] = Some(matchup.clone());
        self.job = Some(start(ctx, matchup, self.battles[1].clone()));
    }

    pub fn statistics(&self, side: Side) -> Option<Rc<Statistics>> {
        self.statistics.as_ref().map(|statistics| Rc::clone(&statistics[side]))
    }

    /// Laid out from the right.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (theme, right, is_roomy) = (theme::of(ui), ui.cursor().right(), ui.available_width() > 340.0);
        let share =
            |winner: Winner| self.study.as_ref().map_or(0.0, |study| study.outcomes.rate(winner).share() as f32);
        let (change, colour) = match self.study.as_ref().map(|study| study.change).filter(|change| change.battles > 0) {
            Some(change) if change.is_beyond_noise() && change.gain().abs() >= 0.005 => {
                let (sign, colour) = if change.gain() > 0.0 { ("▲", theme.good) } else { ("▼", theme.bad) };
                (format!("{sign} {:.0}", 100.0 * change.gain().abs()), colour)
            }
            Some(_) => ("= 0".to_owned(), theme.muted),
            None => (String::new(), theme.muted),
        };
        let rate = self.study.as_ref().map(|study| study.outcomes.rate(Winner::Blue));
        let figure = rate.map_or_else(
            || if self.job.is_some() { "…" } else { "–" }.to_owned(),
            |rate| format!("{:.0}% ±{:.0}", 100.0 * rate.share(), (100.0 * rate.margin()).ceil()),
        );
        for (text, colour, width) in [(&change, colour, 40.0), (&figure, theme.text, 64.0)] {
            ui.allocate_ui_with_layout(vec2(width, 24.0), egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.set_min_width(width);
                strong(ui, text, theme::BODY, colour);
            });
        }
        let width = if is_roomy { 160.0 } else { ui.available_width().min(90.0) - 8.0 };
        if width > 24.0 {
            meter(
                ui,
                vec2(width, 12.0),
                &[
                    (share(Winner::Blue), theme.blue),
                    (share(Winner::Draw), theme.muted),
                    (share(Winner::Red), theme.orange),
                ],
            );
        }
        if is_roomy {
            muted(ui, "Wins");
        }
        let response = ui.interact(
            egui::Rect::from_x_y_ranges(ui.cursor().right()..=right, ui.max_rect().y_range()),
            ui.id().with("forecast"),
            egui::Sense::CLICK,
        );
        let story = self.story();
        describe(&response, &format!("Forecast: {story}"));
        if response.on_hover_text(story).clicked() {
            shell.request(Request::Show(Tab::Odds));
        }
    }

    fn story(&mut self) -> String {
        let Some(Study { outcomes, change, .. }) = &self.study else {
            return match self.job.as_mut().map(Job::poll) {
                Some(Some(Err(error))) => format!("There is no forecast: {error}"),
                Some(_) => "Playing the first battles…".to_owned(),
                None => "There is no forecast while a program has errors.".to_owned(),
            };
        };
        let last_edit = (change.battles > 0).then(|| {
            format!(
                " Your last edit changed that by {:+.1} ±{:.1} points, on the same seeds.",
                100.0 * change.gain(),
                100.0 * change.margin()
            )
        });
        format!(
            "Blue wins {} of {} battles.{} Click for the full odds.",
            outcomes.rate(Winner::Blue),
            crate::words::grouped(outcomes.battles),
            last_edit.unwrap_or_default()
        )
    }
}
