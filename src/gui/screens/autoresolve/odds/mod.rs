//! The Odds view: the same seeds under both lucks, side by side.

mod plots;

use std::sync::Arc;

use egui::{Align, Layout, ScrollArea, Ui, vec2};

use super::combatants::Combatants;
use super::look;
use crate::autoresolve::{Luck, Muster, Orders, Resolution, RosterOdds, explain};
use crate::battle::Side;
use crate::gui::kit::job::job_status;
use crate::gui::kit::widgets::{
    Choice, Picker, checkbox, empty_state, figure, heading, list_row, meter, muted, strong, well,
};
use crate::gui::kit::{icons, theme};
use crate::jobs::{Job, Worker};
use crate::odds::Batch;
use crate::problem::Result;
use crate::words::{Keyword, grouped};
use plots::{Scale, SkillPlot};

const BATCHES: [u64; 3] = [1000, 10_000, 100_000];
/// A first answer, while the whole batch is played.
const GLIMPSE: u64 = 200;

/// What a count depends on.
#[derive(Clone, PartialEq)]
struct BatchTerms {
    muster: Arc<Muster>,
    seed: u64,
    battles: u64,
    surrender: bool,
}

impl BatchTerms {
    /// Under each luck.
    fn count(&self, worker: &Worker<[RosterOdds; 2]>) -> Result<[RosterOdds; 2]> {
        let orders = Orders { surrender: self.surrender, ..Orders::default() };
        let under_both = |battles: u64| -> Result<[RosterOdds; 2]> {
            let batch = Batch::new(self.seed, battles);
            let under = |luck: Luck| RosterOdds::count(&self.muster.with_luck(luck), &orders, batch, worker.progress);
            Ok([under(Luck::Original)?, under(Luck::Repaired)?])
        };
        worker.progress.expect(2 * (GLIMPSE + self.battles));
        worker.partial(under_both(GLIMPSE)?);
        under_both(self.battles)
    }
}

/// A battle of the batch that the player wants to watch.
pub struct Pick {
    pub seed: u64,
    pub luck: Luck,
    pub surrender: bool,
}

pub struct OddsView {
    battles: u64,
    surrender: bool,
    count: Job<BatchTerms, [RosterOdds; 2]>,
    skill: SkillPlot,
}

impl Default for OddsView {
    fn default() -> Self {
        Self { battles: 10_000, surrender: false, count: Job::default(), skill: SkillPlot::default() }
    }
}

impl OddsView {
    /// Stops a count that nobody is looking at.
    pub fn pause(&mut self) {
        if self.count.is_running() || self.count.is_cancelled() {
            self.count.reset();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, combatants: &Combatants) -> Option<Pick> {
        ui.horizontal(|ui| self.controls(ui, combatants));
        ui.add_space(4.0);
        let Some(odds) = self.count.output().cloned() else {
            empty_state(
                ui,
                icons::DICE_FIVE,
                if self.count.is_running() { "Counting…" } else { "Nothing was counted." },
            );
            return None;
        };
        let plot_height = ((ui.available_height() - 330.0) / 2.4).clamp(110.0, 220.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.compare(ui, combatants, &odds, plot_height)).inner
    }

    fn controls(&mut self, ui: &mut Ui, combatants: &Combatants) {
        let title = |battles: u64| format!("{} battles", grouped(battles));
        let choices = || BATCHES.map(|battles| Choice::new(battles, title(battles))).into();
        if let Some(battles) = Picker::new("Batch", title(self.battles)).show(ui, choices) {
            self.battles = battles;
        }
        if combatants.squads.is_none() {
            checkbox(ui, &mut self.surrender, "Accept offers of surrender");
        }
        let muster = Arc::clone(&combatants.muster);
        let terms = BatchTerms { muster, seed: combatants.seed, battles: self.battles, surrender: self.surrender };
        self.count.follow(ui.ctx(), &terms, BatchTerms::count);
        ui.add_space(12.0);
        if job_status(ui, &mut self.count).is_some() && !self.count.is_running() {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                muted(ui, "Click an outcome to watch a battle that ends so.");
            });
        }
    }

    fn compare(
        &mut self,
        ui: &mut Ui,
        combatants: &Combatants,
        odds: &[RosterOdds; 2],
        plot_height: f32,
    ) -> Option<Pick> {
        let theme = theme::of(ui);
        let mut pick = None;
        let happened = |ending: &Resolution| odds.iter().any(|odds| odds.ended(*ending).battles > 0);
        let endings: Vec<Resolution> = combatants.muster.endings().iter().copied().filter(happened).collect();
        let losses = Scale::of(odds.iter().flat_map(|odds| &odds.losses));
        let slices = Scale::of(odds.iter().map(|odds| &odds.slices));
        ui.columns(2, |columns| {
            for ((ui, &luck), odds) in columns.iter_mut().zip(Luck::ALL).zip(odds) {
                let column = well(ui).inner_margin(theme::PADDING).show(ui, |ui| {
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        let first = outcomes(ui, combatants, luck, odds, &endings);
                        ui.add_space(6.0);
                        ui.columns(2, |halves| {
                            heading(&mut halves[0], "Dead on each side");
                            let series = Side::BOTH.map(|side| (&odds.losses[side], theme.side(side)));
                            losses.plot(&mut halves[0], (luck, "dead"), &series, plot_height);
                            heading(&mut halves[1], "Length in slices");
                            slices.plot(&mut halves[1], (luck, "slices"), &[(&odds.slices, theme.purple)], plot_height);
                        });
                        first
                    })
                });
                if let Some(index) = column.inner.inner {
                    pick = Some(Pick { seed: combatants.seed.wrapping_add(index), luck, surrender: self.surrender });
                }
            }
        });
        self.skill.show(ui, &combatants.muster);
        pick
    }
}

/// Gives the first battle with the outcome that was clicked, as an index into the batch.
fn outcomes(
    ui: &mut Ui,
    combatants: &Combatants,
    luck: Luck,
    odds: &RosterOdds,
    endings: &[Resolution],
) -> Option<u64> {
    let theme = theme::of(ui);
    let muster = &combatants.muster;
    ui.horizontal(|ui| {
        strong(ui, look::luck_title(luck), theme::LARGE, look::luck_colour(luck, theme));
        muted(ui, look::luck_meaning(luck));
    });
    strong(
        ui,
        format!("{} {}", explain::title(Resolution::Victory, muster), odds.rate(Resolution::Victory)),
        theme::HUGE,
        theme.text,
    );
    let mut first = None;
    if let Some(escorts) = explain::escort_odds(odds, muster) {
        let row = list_row(ui, (icons::USER, theme.gold), &escorts, "", false);
        if row.on_hover_text("Click to watch a battle that the escort lives through.").clicked() {
            first = odds.escorted_victories.first.or(odds.escorts_live.first);
        }
    }
    let parts: Vec<_> =
        endings.iter().map(|&it| (odds.rate(it).share() as f32, look::ending(it, muster, theme).1)).collect();
    meter(ui, vec2(ui.available_width(), 12.0), &parts);
    ui.spacing_mut().item_spacing.x = 18.0;
    ui.columns(2, |halves| {
        halves[0].spacing_mut().item_spacing.y = 0.0;
        for &ending in endings {
            let title = explain::title(ending, muster);
            let share = format!("{:.1}%", 100.0 * odds.rate(ending).share());
            if list_row(&mut halves[0], look::ending(ending, muster, theme), &title, &share, false).clicked() {
                first = odds.ended(ending).first;
            }
        }
        let ui = &mut halves[1];
        ui.add_space(6.0);
        let names = if combatants.squads.is_some() { Side::BOTH.map(Side::title) } else { ["Allied", "Enemy"] };
        for side in Side::BOTH {
            figure(
                ui,
                &format!("{} attacks that hit", names[side]),
                &format!("{:.1}%", 100.0 * odds.accuracy(side).share()),
                false,
            );
        }
        for side in Side::BOTH {
            figure(
                ui,
                &format!("{} dead, on average", names[side]),
                &format!("{:.1}", odds.losses[side].mean()),
                false,
            );
        }
    });
    first
}
