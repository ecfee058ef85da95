//! Bar charts whose bars can be clicked.

use egui::{Color32, Rect, Sense, Ui};
use egui_plot::{Bar, BarChart, GridMark, Plot, PlotPoint};

use crate::gui::kit::theme;
use crate::gui::kit::widgets::{describe, heading, muted, paint, strong, well};

pub(super) struct ChartColumn {
    pub name: String,
    pub value: f64,
    /// The value as it is written on the bar.
    pub figure: String,
    pub colour: Color32,
    /// What a click would open, if there is anything.
    pub opens: Option<&'static str>,
}

pub(super) fn title(ui: &mut Ui, title: &str, about: &str) {
    strong(ui, title, theme::HUGE, theme::of(ui).text);
    muted(ui, about);
    ui.add_space(4.0);
}

/// Gives the index of the column that was clicked.
pub(super) fn bars(ui: &mut Ui, name: &str, columns: &[ChartColumn], height: f32) -> Option<usize> {
    let theme = theme::of(ui);
    let frame = well(ui).show(ui, |ui| {
        heading(ui, name);
        let (top, pitch) = (
            columns.iter().map(|column| column.value).fold(1e-9, f64::max),
            ui.available_width() / columns.len().max(1) as f32,
        );
        let (letters, every) = ((pitch / 6.6) as usize, (26.0 / pitch).ceil() as usize);
        let bars = (0..)
            .zip(columns)
            .map(|(place, column)| {
                Bar::new(f64::from(place), column.value).width(0.68).fill(column.colour).stroke(egui::Stroke::NONE)
            })
            .collect();
        let plot = Plot::new(name)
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
            .grid_color(theme.raised)
            .y_grid_spacer(move |_| {
                (0..=4).map(|step| GridMark { value: top * f64::from(step) / 4.0, step_size: top }).collect()
            })
            .show(ui, |plot| {
                plot.set_plot_bounds(egui_plot::PlotBounds::from_min_max(
                    [-0.5, 0.0],
                    [columns.len() as f64 - 0.5, top * 1.16],
                ));
                plot.bar_chart(BarChart::new(name, bars).allow_hover(false));
            });
        let (names, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 12.0), Sense::hover());
        let mut clicked = None;
        for (index, column) in columns.iter().enumerate() {
            let peak = plot.transform.position_from_point(&PlotPoint::new(index as f64, column.value));
            let strip = Rect::from_x_y_ranges(
                peak.x - pitch / 2.0..=peak.x + pitch / 2.0,
                plot.response.rect.top()..=names.bottom(),
            );
            let response = ui.interact(
                strip,
                ui.id().with((name, index)),
                if column.opens.is_some() { Sense::click() } else { Sense::hover() },
            );
            describe(&response, &format!("{name}, {}: {}", column.name, column.figure));
            if response.hovered() || response.has_focus() {
                ui.painter().rect_filled(strip, 4, theme.text.gamma_multiply(0.06));
            }
            if index % every == 0 {
                paint::line(
                    ui.painter(),
                    egui::pos2(peak.x, names.center().y),
                    egui::Align2::CENTER_CENTER,
                    &column.name,
                    theme::font(11.0),
                    theme.muted,
                    pitch * every as f32 - 2.0,
                );
            }
            if column.figure.chars().count() <= letters + 1 {
                ui.painter().text(
                    peak - egui::vec2(0.0, 2.0),
                    egui::Align2::CENTER_BOTTOM,
                    &column.figure,
                    theme::bold(11.0),
                    theme.text,
                );
            }
            let opens = column.opens.map(|what| format!("\nClick to debug {what}.")).unwrap_or_default();
            clicked = clicked.or(response
                .on_hover_text(format!("{}: {}{opens}", column.name, column.figure))
                .clicked()
                .then_some(index));
        }
        clicked
    });
    frame.inner
}
