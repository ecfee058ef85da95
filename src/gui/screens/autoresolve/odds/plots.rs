//! The histograms, and the chance to hit as attack rises.

use egui::{Color32, Slider, Ui, vec2};
use egui_plot::{Bar, BarChart, Corner, GridInput, GridMark, HoverPosition, Legend, Line, LineStyle, Plot};

use crate::autoresolve::{Luck, Muster, Situation};
use crate::battle::Side;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{heading_with, muted, number_field};
use crate::gui::screens::autoresolve::look;
use crate::odds::{Count, Histogram};
use crate::words::Keyword;

const MOST_BARS: usize = 48;

#[derive(Default)]
pub struct SkillPlot {
    /// A defence, and by luck the chance to hit it with each attack.
    curves: Option<(i32, [Vec<[f64; 2]>; 2])>,
}

impl SkillPlot {
    /// It starts at the mean defence of the enemy, and fills the height that is left.
    pub fn show(&mut self, ui: &mut Ui, muster: &Muster) {
        let theme = theme::of(ui);
        let enemies = &muster.fighters[muster.side(Side::Red)];
        let typical = || enemies.iter().map(|enemy| enemy.line.rating.defence).sum::<i32>() / enemies.len() as i32;
        let mut defence = self.curves.as_ref().map_or_else(typical, |&(defence, _)| defence);
        heading_with(ui, "What skill is worth: the chance to hit, by attack", |ui| {
            number_field(ui, "Defence", &mut defence, 0..=1000);
            ui.add(Slider::new(&mut defence, 0..=1000).show_value(false));
            muted(ui, "against a defence of");
        });
        if self.curves.as_ref().is_some_and(|(drawn, _)| *drawn != defence) {
            self.curves = None;
        }
        let (_, curves) = self
            .curves
            .get_or_insert_with(|| (defence, [Luck::Original, Luck::Repaired].map(|luck| curve(luck, defence))));
        let plot = still_plot(ui, "skill", ui.available_height().clamp(130.0, 320.0));
        let plot = plot.default_x_bounds(0.0, 1020.0).default_y_bounds(0.0, 106.0);
        let plot = plot.legend(Legend::default().position(Corner::LeftTop)).label_formatter(|hover| match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } => {
                Some(format!("{plot_name}: attack {} hits {:.2}%", position.x, position.y))
            }
            HoverPosition::Elsewhere { .. } => None,
        });
        plot.show(ui, |plot| {
            for (&luck, curve) in Luck::ALL.iter().zip(&*curves) {
                let line = Line::new(look::luck_title(luck), curve.clone()).color(look::luck_colour(luck, theme));
                let style = if luck == Luck::Original { LineStyle::dashed_loose() } else { LineStyle::Solid };
                plot.line(line.style(style).width(2.2));
            }
        });
    }
}

/// The rolls change at 950, so both sides of that are points.
fn curve(luck: Luck, defence: i32) -> Vec<[f64; 2]> {
    let point = |attack: i32| [attack.into(), 100.0 * luck.hit_chance(attack, defence, Situation::default()).share()];
    (0..950).step_by(25).chain([949, 950, 975, 1000]).map(point).collect()
}

/// At most about five marks at round, whole numbers.
fn round_marks(GridInput { bounds: (_, end), .. }: GridInput) -> Vec<GridMark> {
    let mut steps = (0..6).flat_map(|power| [1, 2, 5].map(|digit| f64::from(digit * 10_i32.pow(power))));
    let step = steps.find(|step| end / step < 5.5).unwrap_or(end);
    // The plot fades a mark by its step, and none of these is to fade.
    (0..=(end / step) as u8).map(|index| GridMark { value: f64::from(index) * step, step_size: end }).collect()
}

/// A plot of percentages that the player cannot pan or zoom.
fn still_plot<'a>(ui: &Ui, id: impl egui::AsId, height: f32) -> Plot<'a> {
    let plot =
        Plot::new(id).height(height).allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot =
        plot.allow_axis_zoom_drag(false).show_background(false).show_crosshair(false).grid_color(theme::of(ui).hovered);
    plot.y_axis_formatter(|mark, _| format!("{}%", mark.value))
        .y_axis_min_width(34.0)
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks)
}

/// The axes that several histograms share, so that they can be compared.
pub struct Scale {
    /// The values that go into one bar.
    width: usize,
    values: usize,
    tallest: f64,
}

impl Scale {
    pub fn of<'a>(histograms: impl Iterator<Item = &'a Histogram> + Clone) -> Self {
        let values = histograms.clone().map(|histogram| histogram.0.len()).fold(1, usize::max);
        let scale = Self { width: values.div_ceil(MOST_BARS), values, tallest: 0.0 };
        Self { tallest: histograms.flat_map(|histogram| scale.percents(histogram)).fold(1.0, f64::max), ..scale }
    }

    fn percents(&self, histogram: &Histogram) -> Vec<f64> {
        let battles = |counts: &[Count]| counts.iter().map(|count| count.battles).sum::<u64>() as f64;
        let all = battles(&histogram.0).max(1.0);
        histogram.0.chunks(self.width).map(|bar| 100.0 * battles(bar) / all).collect()
    }

    pub fn plot(&self, ui: &mut Ui, (luck, unit): (Luck, &'static str), series: &[(&Histogram, Color32)], height: f32) {
        let width = self.width as f64;
        let lanes = series.len() as f64;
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
                    let low = index * self.width;
                    let high = (index + 1) * self.width - 1;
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
