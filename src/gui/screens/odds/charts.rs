//! Bar charts whose bars can be clicked.

use egui::{Align2, Color32, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};
use egui_plot::{Bar, BarChart, GridMark, Plot, PlotBounds, PlotPoint, PlotResponse};

use crate::gui::kit::theme;
use crate::gui::kit::widgets::{describe, heading, paint, well};

pub(super) struct ChartColumn<Target> {
    pub name: String,
    pub value: f64,
    /// The value as it is written on the bar.
    pub figure: String,
    pub colour: Color32,
    /// What a click opens, if there is anything, and the words for it.
    pub opens: Option<(Target, &'static str)>,
}

/// A plot that only shows, and takes no dragging or scrolling.
pub(super) fn still_plot(name: &str, height: f32) -> Plot<'static> {
    Plot::new(name)
        .height(height)
        .sense(Sense::hover())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .show_axes(false)
        .show_grid([false, true])
}

/// Gives the target of the column that was clicked.
pub(super) fn bars<Target: Copy>(
    ui: &mut Ui,
    name: &str,
    columns: &[ChartColumn<Target>],
    height: f32,
) -> Option<Target> {
    let frame = well(ui).show(ui, |ui| {
        heading(ui, name);
        let pitch = ui.available_width() / columns.len().max(1) as f32;
        let plot = plot_bars(ui, name, columns, height);
        let (names, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
        let mut clicked = None;
        for (index, column) in columns.iter().enumerate() {
            let peak = plot.transform.position_from_point(&PlotPoint::new(index as f64, column.value));
            let across = peak.x - pitch / 2.0..=peak.x + pitch / 2.0;
            let strip = Rect::from_x_y_ranges(across, plot.response.rect.top()..=names.bottom());
            let sense = if column.opens.is_some() { Sense::click() } else { Sense::hover() };
            let response = ui.interact(strip, ui.id().with((name, index)), sense);
            describe(&response, &format!("{name}, {}: {}", column.name, column.figure));
            if response.hovered() || response.has_focus() {
                ui.painter().rect_filled(strip, 4, theme::of(ui).text.gamma_multiply(0.06));
            }
            label(ui, column, index, peak, names, pitch);
            let opens = column.opens.map(|(_, what)| format!("\nClick to debug {what}.")).unwrap_or_default();
            if response.on_hover_text(format!("{}: {}{opens}", column.name, column.figure)).clicked() {
                clicked = column.opens.map(|(target, _)| target);
            }
        }
        clicked
    });
    frame.inner
}

fn plot_bars<Target>(ui: &mut Ui, name: &str, columns: &[ChartColumn<Target>], height: f32) -> PlotResponse<()> {
    let top = columns.iter().map(|column| column.value).fold(1e-9, f64::max);
    let mut bars = Vec::new();
    for (place, column) in (0..).zip(columns) {
        bars.push(Bar::new(f64::from(place), column.value).width(0.68).fill(column.colour).stroke(Stroke::NONE));
    }
    let quarters =
        move |_| (0..=4).map(|step| GridMark { value: top * f64::from(step) / 4.0, step_size: top }).collect();
    still_plot(name, height).grid_color(theme::of(ui).raised).y_grid_spacer(quarters).show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([-0.5, 0.0], [columns.len() as f64 - 0.5, top * 1.16]));
        plot.bar_chart(BarChart::new(name, bars).allow_hover(false));
    })
}

/// The column's name below it and its figure above, as far as there is room.
fn label<Target>(ui: &Ui, column: &ChartColumn<Target>, index: usize, peak: Pos2, names: Rect, pitch: f32) {
    let theme = theme::of(ui);
    let columns_to_a_name = (26.0 / pitch).ceil() as usize;
    if index.is_multiple_of(columns_to_a_name) {
        let at = pos2(peak.x, names.center().y);
        let width = pitch * columns_to_a_name as f32 - 2.0;
        paint::line(ui.painter(), at, Align2::CENTER_CENTER, &column.name, theme::font(11.0), theme.muted, width);
    }
    let letters_that_fit = (pitch / 6.6) as usize + 1;
    if column.figure.chars().count() <= letters_that_fit {
        ui.painter().text(peak - vec2(0.0, 2.0), Align2::CENTER_BOTTOM, &column.figure, theme::bold(11.0), theme.text);
    }
}
