//! The Odds view: the same seeds under both lucks, side by side.

mod plots;

use std::rc::Rc;
use std::sync::Arc;

use egui::{Align, Layout, ScrollArea, Ui, vec2};

use super::cast::Cast;
use super::look;
use crate::autoresolve::{Luck, Orders, Resolution, RosterOdds, explain};
use crate::battle::Side;
use crate::gui::kit::job::Job;
use crate::gui::kit::widgets::{
    Choice, Picker, banner, checkbox, empty_state, figure, heading, list_row, meter, muted, progress, strong, well,
};
use crate::gui::kit::{icons, theme};
use crate::odds::Batch;
use crate::words::Keyword;
use plots::{Scale, SkillPlot};

const BATCHES: [(u64, &str); 3] = [(1000, "1,000 battles"), (10_000, "10,000 battles"), (100_000, "100,000 battles")];
/// A first answer, while the whole batch is played.
const GLIMPSE: u64 = 200;

/// Counts a batch under each luck.
type LuckBatches = Job<[RosterOdds; 2]>;

/// A battle of the batch that the player wants to watch.
pub struct Pick {
    pub seed: u64,
    pub luck: Luck,
    pub surrender: bool,
}

pub struct OddsView {
    batch: usize,
    surrender: bool,
    /// What is being counted, and the count unless it was cancelled.
    count: Option<(Rc<Cast>, Option<LuckBatches>)>,
    skill: SkillPlot,
}

impl Default for OddsView {
    fn default() -> Self {
        Self { batch: 1, surrender: false, count: None, skill: SkillPlot::default() }
    }
}

impl OddsView {
    /// Stops a count that nobody is looking at.
    pub fn pause(&mut self) {
        self.count.take_if(|(_, job)| job.as_ref().is_none_or(|job| job.running().is_some()));
    }

    fn start(&self, ui: &Ui, cast: &Cast) -> LuckBatches {
        let (muster, seed, battles) = (Arc::clone(&cast.muster), cast.seed, BATCHES[self.batch].0);
        let orders = Orders { surrender: self.surrender, ..Orders::default() };
        Job::start(ui.ctx(), move |progress, hand_in| {
            progress.expect(2 * (GLIMPSE + battles));
            let both = |battles: u64| {
                let count =
                    |luck| RosterOdds::count(&muster.with_luck(luck), &orders, Batch::new(seed, battles), progress);
                Ok([count(Luck::Original)?, count(Luck::Repaired)?])
            };
            hand_in(both(GLIMPSE)?);
            both(battles)
        })
    }

    pub fn show(&mut self, ui: &mut Ui, cast: &Rc<Cast>) -> Option<Pick> {
        let current = self.count.take().filter(|(counted, _)| Rc::ptr_eq(counted, cast));
        let mut job = current.map_or_else(|| Some(self.start(ui, cast)), |(_, job)| job);
        self.controls(ui, cast, &mut job);
        ui.add_space(4.0);
        let mut pick = None;
        match job.as_mut().map(Job::poll) {
            Some(Some(Ok(odds))) => {
                let plot_height = ((ui.available_height() - 300.0) / 2.4).clamp(110.0, 220.0);
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| pick = self.compare(ui, cast, odds, plot_height));
            }
            Some(Some(Err(error))) => banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &error.to_string()),
            Some(None) => empty_state(ui, icons::DICE_FIVE, "Counting…"),
            None => empty_state(ui, icons::DICE_FIVE, "The count was cancelled."),
        }
        self.count = Some((Rc::clone(cast), job));
        pick
    }

    fn controls(&mut self, ui: &mut Ui, cast: &Cast, job: &mut Option<LuckBatches>) {
        ui.horizontal(|ui| {
            let choices = || BATCHES.iter().enumerate().map(|(index, &(_, title))| Choice::new(index, title)).collect();
            let batch = Picker::new("Batch", BATCHES[self.batch].1).show(ui, choices);
            self.batch = batch.unwrap_or(self.batch);
            let answered =
                cast.squads.is_none() && checkbox(ui, &mut self.surrender, "Accept offers of surrender").changed();
            if batch.is_some() || answered || job.is_none() && ui.button("Count again").clicked() {
                *job = Some(self.start(ui, cast));
            }
            ui.add_space(12.0);
            job.as_mut().map(Job::poll);
            match job.as_ref().and_then(Job::running) {
                Some(running) if progress(ui, running) => *job = None,
                Some(_) => {}
                None => drop(ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    muted(ui, "Click an outcome to watch a battle that ends so.")
                })),
            }
        });
    }

    fn compare(&mut self, ui: &mut Ui, cast: &Cast, odds: &[RosterOdds; 2], plot_height: f32) -> Option<Pick> {
        let (theme, mut pick) = (theme::of(ui), None);
        let happened = |ending: &Resolution| odds.iter().any(|odds| odds.ended(*ending).battles > 0);
        let endings: Vec<Resolution> = cast.muster.endings().iter().copied().filter(happened).collect();
        let losses = Scale::of(odds.iter().flat_map(|odds| &odds.losses));
        let slices = Scale::of(odds.iter().map(|odds| &odds.slices));
        ui.columns(2, |columns| {
            for ((ui, &luck), odds) in columns.iter_mut().zip(Luck::ALL).zip(odds) {
                let column = well(ui).inner_margin(theme::PADDING).show(ui, |ui| {
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        let first = outcomes(ui, cast, luck, odds, &endings);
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
                    pick = Some(Pick { seed: cast.seed.wrapping_add(index), luck, surrender: self.surrender });
                }
            }
        });
        self.skill.show(ui, &cast.muster);
        pick
    }
}

/// Gives the first battle with the outcome that was clicked, as an index into the batch.
fn outcomes(ui: &mut Ui, cast: &Cast, luck: Luck, odds: &RosterOdds, endings: &[Resolution]) -> Option<u64> {
    let (theme, muster) = (theme::of(ui), &cast.muster);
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
    let parts: Vec<_> =
        endings.iter().map(|&it| (odds.rate(it).share() as f32, look::ending(it, muster, theme).1)).collect();
    meter(ui, vec2(ui.available_width(), 12.0), &parts);
    let mut first = None;
    ui.spacing_mut().item_spacing.x = 18.0;
    ui.columns(2, |halves| {
        halves[0].spacing_mut().item_spacing.y = 0.0;
        for &ending in endings {
            let (title, share) = (explain::title(ending, muster), format!("{:.1}%", 100.0 * odds.rate(ending).share()));
            if list_row(&mut halves[0], look::ending(ending, muster, theme), &title, &share, false).clicked() {
                first = odds.ended(ending).first;
            }
        }
        let ui = &mut halves[1];
        ui.add_space(6.0);
        let names = if cast.squads.is_some() { Side::BOTH.map(Side::title) } else { ["Allied", "Enemy"] };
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
