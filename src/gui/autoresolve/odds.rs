//! The Odds view: the same seeds under both lucks, side by side.

use std::rc::Rc;
use std::sync::Arc;

use egui::{Align, Color32, Layout, ScrollArea, Slider, Ui, vec2};
use egui_plot::{Bar, BarChart, HoverPosition, Line, Plot};

use super::cast::Cast;
use super::look;
use crate::autoresolve::{Ending, Luck, Muster, Odds, Orders, Situation, explain};
use crate::battle::Side;
use crate::gui::icons;
use crate::gui::job::Job;
use crate::gui::theme::{self, Theme};
use crate::gui::widgets::{
    Choice, Picker, banner, empty_state, figure, heading, heading_with, list_row, meter, muted, number_field, progress,
    strong, well,
};
use crate::odds::{Batch, Histogram};
use crate::words::Keyword;

const BATCHES: [(u64, &str); 3] = [(1000, "1,000 battles"), (10_000, "10,000 battles"), (100_000, "100,000 battles")];
/// A first answer, while the whole batch is played.
const GLIMPSE: u64 = 200;
const MOST_BARS: usize = 48;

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
    count: Option<(Rc<Cast>, Option<Job<[Odds; 2]>>)>,
    /// A defence, and by luck the chance to hit it with each attack.
    curves: Option<(i32, [Vec<[f64; 2]>; 2])>,
}

impl Default for OddsView {
    fn default() -> Self {
        Self { batch: 1, surrender: false, count: None, curves: None }
    }
}

impl OddsView {
    /// Stops a count that nobody is looking at.
    pub fn pause(&mut self) {
        self.count.take_if(|(_, job)| job.as_ref().is_none_or(|job| job.running().is_some()));
    }

    fn start(&self, ui: &Ui, cast: &Cast) -> Job<[Odds; 2]> {
        let (muster, seed, battles) = (Arc::clone(&cast.muster), cast.seed, BATCHES[self.batch].0);
        let orders = Orders { surrender: self.surrender, ..Orders::default() };
        Job::start(ui.ctx(), move |progress, hand_in| {
            progress.expect(2 * (GLIMPSE + battles));
            let both = |battles: u64| {
                let count = |luck| Odds::count(&muster.with_luck(luck), &orders, Batch::new(seed, battles), progress);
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
        let mut pick = None;
        match job.as_mut().map(Job::poll) {
            Some(Some(Ok(odds))) => {
                let plot_height = ((ui.available_height() - 410.0) / 2.0).clamp(110.0, 200.0);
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

    fn controls(&mut self, ui: &mut Ui, cast: &Cast, job: &mut Option<Job<[Odds; 2]>>) {
        ui.horizontal(|ui| {
            let choices = || BATCHES.iter().enumerate().map(|(index, &(_, title))| Choice::new(index, title)).collect();
            let batch = Picker::new("Batch", BATCHES[self.batch].1).show(ui, choices);
            self.batch = batch.unwrap_or(self.batch);
            let answered =
                cast.squads.is_none() && ui.checkbox(&mut self.surrender, "Accept offers of surrender").changed();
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

    fn compare(&mut self, ui: &mut Ui, cast: &Cast, odds: &[Odds; 2], plot_height: f32) -> Option<Pick> {
        let (theme, mut pick) = (theme::of(ui), None);
        let happened = |ending: &Ending| odds.iter().any(|odds| odds.ended(*ending).battles > 0);
        let endings: Vec<Ending> = cast.muster.endings().iter().copied().filter(happened).collect();
        let losses = Scale::of(odds.iter().flat_map(|odds| &odds.losses));
        let slices = Scale::of(odds.iter().map(|odds| &odds.slices));
        ui.columns(2, |columns| {
            for ((ui, &luck), odds) in columns.iter_mut().zip(Luck::ALL).zip(odds) {
                let column = well(ui).inner_margin(theme::PADDING).show(ui, |ui| {
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        let first = outcomes(ui, cast, luck, odds, &endings);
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
        self.skill_against_luck(ui, &cast.muster, plot_height);
        pick
    }

    fn skill_against_luck(&mut self, ui: &mut Ui, muster: &Muster, height: f32) {
        let theme = theme::of(ui);
        let enemies = &muster.fighters[muster.side(Side::Red)];
        let typical = || enemies.iter().map(|enemy| enemy.line.rating.defence).sum::<i32>() / enemies.len() as i32;
        let mut defence = self.curves.as_ref().map_or_else(typical, |&(defence, _)| defence);
        heading_with(ui, "What skill is worth: the chance to hit, by attack", |ui| {
            number_field(ui, "Defence", &mut defence, 0..=1000);
            ui.add(Slider::new(&mut defence, 0..=1000).show_value(false));
            muted(ui, "against a defence of");
        });
        self.curves.take_if(|(drawn, _)| *drawn != defence);
        let (_, curves) = self.curves.get_or_insert_with(|| {
            let point = |luck: Luck, attack: i32| {
                [attack.into(), 100.0 * luck.hit_chance(attack, defence, Situation::default()).share()]
            };
            let attacks = || (0..950).step_by(25).chain([949, 950, 975, 1000]);
            (
                defence,
                [Luck::Original, Luck::Repaired].map(|luck| attacks().map(|attack| point(luck, attack)).collect()),
            )
        });
        let plot = still_plot(ui, "skill", height).default_x_bounds(0.0, 1010.0).default_y_bounds(0.0, 104.0);
        let plot =
            plot.legend(egui_plot::Legend::default().position(egui_plot::Corner::LeftTop)).label_formatter(|hover| {
                match hover {
                    HoverPosition::NearDataPoint { plot_name, position, .. } => {
                        Some(format!("{plot_name}: attack {} hits {:.2}%", position.x, position.y))
                    }
                    HoverPosition::Elsewhere { .. } => None,
                }
            });
        plot.show(ui, |plot| {
            for (&luck, curve) in Luck::ALL.iter().zip(&*curves) {
                let style = [egui_plot::LineStyle::dashed_loose(), egui_plot::LineStyle::Solid][luck as usize];
                plot.line(
                    Line::new(look::luck_title(luck), curve.clone())
                        .color(luck_colour(luck, theme))
                        .style(style)
                        .width(2.2),
                );
            }
        });
    }
}

fn luck_colour(luck: Luck, theme: &Theme) -> Color32 {
    [theme.gold, theme.teal][luck as usize]
}

/// Gives the first battle with the outcome that was clicked, as an index into the batch.
fn outcomes(ui: &mut Ui, cast: &Cast, luck: Luck, odds: &Odds, endings: &[Ending]) -> Option<u64> {
    let (theme, muster) = (theme::of(ui), &cast.muster);
    ui.horizontal(|ui| {
        strong(ui, look::luck_title(luck), theme::LARGE, luck_colour(luck, theme));
        muted(ui, look::luck_meaning(luck));
    });
    strong(
        ui,
        format!("{} {}", explain::title(Ending::Victory, muster), odds.rate(Ending::Victory)),
        theme::HUGE,
        theme.text,
    );
    let parts: Vec<_> =
        endings.iter().map(|&it| (odds.rate(it).share() as f32, look::ending(it, muster, theme).1)).collect();
    meter(ui, vec2(ui.available_width(), 12.0), &parts);
    let mut first = None;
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

/// A plot of percentages that the player cannot pan or zoom.
fn still_plot<'a>(ui: &Ui, id: impl egui::AsId, height: f32) -> Plot<'a> {
    let plot =
        Plot::new(id).height(height).allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot =
        plot.allow_axis_zoom_drag(false).show_background(false).show_crosshair(false).grid_color(theme::of(ui).line);
    plot.y_axis_formatter(|mark, _| format!("{}%", mark.value)).y_axis_min_width(30.0)
}

/// The axes that several histograms share, so that they can be compared.
struct Scale {
    /// The values that go into one bar.
    width: usize,
    values: usize,
    tallest: f64,
}

impl Scale {
    fn of<'a>(histograms: impl Iterator<Item = &'a Histogram> + Clone) -> Self {
        let values = histograms.clone().map(|histogram| histogram.0.len()).fold(1, usize::max);
        let scale = Self { width: values.div_ceil(MOST_BARS), values, tallest: 0.0 };
        Self { tallest: histograms.flat_map(|histogram| scale.percents(histogram)).fold(1.0, f64::max), ..scale }
    }

    fn percents(&self, histogram: &Histogram) -> Vec<f64> {
        let battles = |counts: &[crate::odds::Count]| counts.iter().map(|count| count.battles).sum::<u64>() as f64;
        let all = battles(&histogram.0).max(1.0);
        histogram.0.chunks(self.width).map(|bar| 100.0 * battles(bar) / all).collect()
    }

    fn plot(&self, ui: &mut Ui, (luck, unit): (Luck, &'static str), series: &[(&Histogram, Color32)], height: f32) {
        let (width, lanes) = (self.width as f64, series.len() as f64);
        let plot = still_plot(ui, (luck, unit), height)
            .show_grid([false, true])
            .auto_bounds(true)
            .set_margin_fraction(vec2(0.0, 0.0));
        let plot = plot
            .include_x(-0.6)
            .include_x(self.values as f64 + width - 1.0)
            .include_y(0.0)
            .include_y(1.08 * self.tallest);
        plot.show(ui, |plot| {
            for (lane, &(histogram, colour)) in series.iter().enumerate() {
                let bar = |(index, percent): (usize, f64)| {
                    let (low, high) = (index * self.width, (index + 1) * self.width - 1);
                    let span = if low == high { low.to_string() } else { format!("{low}–{high}") };
                    let x = (low + high) as f64 / 2.0 + 0.85 * width * ((lane as f64 + 0.5) / lanes - 0.5);
                    let bar = Bar::new(x, percent).width(0.85 * width / lanes).fill(colour).stroke(egui::Stroke::NONE);
                    bar.name(format!("{span} {unit}: {percent:.1}% of battles"))
                };
                let bars = self.percents(histogram).into_iter().enumerate().map(bar).collect();
                plot.bar_chart(
                    BarChart::new(format!("{unit} {lane}"), bars)
                        .element_formatter(Box::new(|bar, _| bar.name.clone())),
                );
            }
        });
    }
}
