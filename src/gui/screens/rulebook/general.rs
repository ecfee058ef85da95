//! The page for the rulebook's name, its limits and the calculator's constants.

use egui::{Ui, vec2};

use super::form::{self, note, sheet};
use crate::damage::Constants;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{self, heading, heading_with, name_field, number_field};
use crate::rulebook::Rulebook;

pub fn show(ui: &mut Ui, rulebook: &mut Rulebook, renaming: bool) {
    heading(ui, "Name");
    if let Some(name) = name_field(ui, "The rulebook's name", &rulebook.name, renaming) {
        name.trim().clone_into(&mut rulebook.name);
    }
    heading(ui, "Limits");
    let limits = [
        ("Budget", "The most that the units of one squad may cost.", &mut rulebook.budget, 24, 0),
        ("Group limit", "The most units that one order can move in a beat.", &mut rulebook.group_limit, 3, 1),
    ];
    for (title, meaning, limit, usual, least) in limits {
        sheet(ui, |ui| {
            ui.horizontal(|ui| {
                form::switch(ui, title, limit, usual);
                match limit {
                    Some(limit) => number_field(ui, &format!("{title} value"), limit, least..=9999),
                    None => widgets::muted(ui, "none"),
                }
            });
            note(ui, meaning);
        });
    }
    let changed = rulebook.constants != Constants::default();
    if heading_with(ui, "Attack and defence", |ui| changed && widgets::link(ui, "Reset").clicked()) {
        rulebook.constants = Constants::default();
    }
    sheet(ui, |ui| {
        constants(ui, &mut rulebook.constants);
        curve(ui, rulebook.constants);
    });
}

fn constants(ui: &mut Ui, constants: &mut Constants) {
    let captions = ["Each point of attack over", "Up to a gain of", "Each point of defence over", "Up to a loss of"];
    egui::Grid::new("constants").spacing([18.0, 6.0]).show(ui, |ui| {
        for (index, (caption, (name, share))) in captions.into_iter().zip(constants.named_mut()).enumerate() {
            let shown = (*share * 1e8).round() / 1e6;
            let mut percent = shown;
            form::captioned(ui, caption, 170.0, |ui| {
                ui.horizontal(|ui| {
                    number_field(ui, caption, &mut percent, 0.0..=100_000.0)
                        .on_hover_text(format!("Patches know it as {name}."));
                    widgets::muted(ui, "%");
                });
            });
            if percent != shown && percent.is_finite() {
                *share = (percent * 1e4).round() / 1e6;
            }
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
}

/// The damage over the attacker's lead.
fn curve(ui: &mut Ui, constants: Constants) {
    let theme = theme::of(ui);
    let point = |lead: i32| [f64::from(lead), 100.0 * (1.0 + constants.lead_factor(lead.into()).max(-1.0))];
    let line = |name: &str, leads: std::ops::RangeInclusive<i32>, colour| {
        egui_plot::Line::new(name, leads.map(point).collect::<Vec<_>>()).color(colour).width(2.0)
    };
    let plot =
        egui_plot::Plot::new("lead").height(210.0).min_size(vec2(100.0, 100.0)).include_y(0.0).show_background(false);
    let plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let reading = |hover: &egui_plot::HoverPosition| match hover {
        egui_plot::HoverPosition::NearDataPoint { position, .. } => {
            Some(format!("{:+}: {:.1}%", position.x, position.y))
        }
        _ => None,
    };
    let plot = plot.grid_color(theme.line).grid_spacing(40.0..=120.0).label_formatter(reading);
    ui.add_space(6.0);
    plot.x_axis_label("Damage by attack less defence").y_axis_formatter(|mark, _| format!("{}%", mark.value)).show(
        ui,
        |plot| {
            plot.line(line("Defence leads", -30..=0, theme.orange));
            plot.line(line("Attack leads", 0..=30, theme.blue));
        },
    );
}
