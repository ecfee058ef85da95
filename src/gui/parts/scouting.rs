//! Why a program loses to one opponent, in a few lines.

use std::collections::HashSet;
use std::mem::discriminant;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Color32, Label, RichText, Sense, TextFormat, Ui, vec2};

use crate::battle::{Army, Side};
use crate::debugger::Bookmark;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{describe, muted, paint};
use crate::gui::shell::Shell;
use crate::jobs::Job;
use crate::odds::{Diagnosis, Field, LossCause, Weakness};

/// A cause that costs less is not worth the player's time.
pub const LEAST_COST: f64 = 0.002;

struct ScoutingOrder {
    field: Arc<Field>,
    player: Army,
    opponent: usize,
}

struct ScoutingReport {
    /// With the one opponent alone.
    field: Field,
    player: Army,
    weaknesses: Vec<Weakness>,
}

#[derive(Default)]
pub struct Scout {
    job: Job<ScoutingOrder, ScoutingReport>,
}

pub fn cause_look(cause: LossCause, theme: &Theme) -> (&'static str, Color32) {
    match cause {
        LossCause::WastedOrder(_) => (icons::X_CIRCLE, theme.bad),
        LossCause::UnusedBeats => (icons::HOURGLASS, theme.gold),
        LossCause::IdleUnit(_) => (icons::MOON, theme.purple),
        LossCause::NeverReached(_) => (icons::PROHIBIT, theme.muted),
        LossCause::CaptainKilled { .. } => (icons::CROWN, theme.orange),
        LossCause::BadDrift(_) => (icons::ARROWS_DOWN_UP, theme.teal),
        LossCause::Outfought { .. } => (icons::SWORD, theme.orange),
    }
}

impl Scout {
    /// Call it in each frame in which it is shown.
    pub fn follow(&mut self, ctx: &egui::Context, field: &Arc<Field>, player: &Army, opponent: usize) {
        let has_same_opponent =
            self.job.input().is_some_and(|order| Arc::ptr_eq(&order.field, field) && order.opponent == opponent);
        if !has_same_opponent {
            self.job = Job::default();
        }
        if !self.job.input().is_some_and(|order| order.player.is_unedited_copy_of(player)) {
            let order = ScoutingOrder { field: Arc::clone(field), player: player.clone(), opponent };
            let field = field.narrowed_to(opponent);
            let player = player.clone();
            self.job.start(ctx, order, move |worker| {
                let batch = field.batch().sparing_a_core();
                let mut weaknesses = Diagnosis::of(&field, &player, batch, worker.progress)?.weaknesses;
                weaknesses.retain(|weakness| weakness.cost >= LEAST_COST);
                // In so few lines, only the worst drift and the commonest killer are worth naming.
                let mut named = HashSet::new();
                weaknesses.retain(|weakness| match weakness.cause {
                    LossCause::BadDrift(_) | LossCause::CaptainKilled { .. } => {
                        named.insert(discriminant(&weakness.cause))
                    }
                    _ => true,
                });
                Ok(ScoutingReport { field, player, weaknesses })
            });
        }
        self.job.poll();
    }

    /// The `most` dearest causes, with what to try if there is room `for_advice`. A click on one opens a battle at the beat that shows it.
    pub fn show(&self, ui: &mut Ui, most: usize, for_advice: bool, shell: &mut Shell) {
        let Some(report) = self.job.latest_output() else {
            muted(ui, if self.job.is_running() { "Looking through the battles…" } else { "" });
            return;
        };
        if report.weaknesses.is_empty() {
            muted(ui, "You hardly ever lose this one.");
        }
        ui.add_enabled_ui(self.job.output().is_some(), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for weakness in report.weaknesses.iter().take(most) {
                if cause_row(ui, weakness, for_advice)
                    && let Some(example) = weakness.example
                {
                    let battle = report.field.battle(&report.player, example.opponent, Side::Blue, example.seed);
                    shell.watch_from(battle, Bookmark::Beat { round: example.at.round, beat: example.at.beat });
                }
            }
        });
    }
}

fn cause_row(ui: &mut Ui, weakness: &Weakness, shows_detail: bool) -> bool {
    let theme = theme::of(ui);
    let (icon, colour) = cause_look(weakness.cause, theme);
    let width = ui.available_width();
    let mut words = LayoutJob::simple(weakness.sentence.clone(), theme::font(13.0), theme.text, width - 70.0);
    if shows_detail {
        words.append(&format!("\n{}", weakness.detail), 0.0, TextFormat::simple(theme::font(12.0), theme.muted));
    }
    let text = ui.painter().layout_job(words);
    let (rect, response) = ui.allocate_exact_size(vec2(width, text.size().y + 10.0), Sense::click());
    let painter = ui.painter();
    let is_lit = response.hovered() || response.has_focus();
    if is_lit {
        painter.rect_filled(rect, theme::RADIUS, theme.hovered);
    }
    paint::icon(painter, rect.left_top() + vec2(13.0, 13.0), if is_lit { icons::PLAY } else { icon }, 16.0, colour);
    painter.galley(rect.left_top() + vec2(28.0, 5.0), text, theme.text);
    let cost = format!("−{:.0}", (100.0 * weakness.cost).max(1.0));
    painter.text(rect.right_top() + vec2(-6.0, 5.0), egui::Align2::RIGHT_TOP, cost, theme::bold(13.0), colour);
    describe(&response, &format!("Watch: {}", weakness.sentence));
    let response = response.on_hover_ui(|ui| {
        ui.set_max_width(320.0);
        if !shows_detail {
            ui.add(Label::new(&weakness.detail).wrap());
        }
        let remark = "The figure is the points of score that this costs you, as an estimate. Click to see it happen.";
        ui.label(RichText::new(remark).color(theme.muted));
    });
    response.clicked()
}
