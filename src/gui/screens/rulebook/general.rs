//! The page for the rulebook's name, its limits, the arena's rules and the calculator's constants.

use std::ops::RangeInclusive;

use egui::{RichText, Ui, vec2};

use super::RulebookPage;
use super::findings::Findings;
use super::form::{self, note, sheet};
use crate::damage::Constants;
use crate::formats::builtin;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{self, heading, heading_with, number_field, segments};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::{Request, Shell};
use crate::rulebook::{BEATS, DRIFT, EXPOSED, GeneralRule, Rulebook};
use crate::words::counted;

/// Below this, the cards stand in one column.
const ROOM_FOR_TWO_CARDS: f32 = 560.0;

/// Gives the rulebook as the player has changed it, if they have.
pub fn show(
    ui: &mut Ui,
    rulebook: &Rulebook,
    findings: &Findings,
    renaming: bool,
    shell: &mut Shell,
) -> Option<Rulebook> {
    let mut rules = rulebook.general_rules();
    heading(ui, "Name");
    if let Some(name) = form::short_name_field(ui, "The rulebook's name", &rules.name, renaming) {
        rules.name = name;
    }
    starting_points(ui, rulebook, shell);
    heading(ui, "Squads and orders");
    cards(ui, &mut rules, &[budget, kind_limit, group_limit, beats]);
    heading(ui, "The field");
    cards(ui, &mut rules, &[drift, exposed]);

    let has_own_constants = rules.constants != Constants::default();
    if heading_with(ui, "Attack and defence", |ui| has_own_constants && widgets::link(ui, "Reset").clicked()) {
        rules.constants = Constants::default();
    }
    sheet(ui, |ui| {
        constants(ui, &mut rules.constants);
        curve(ui, rules.constants);
    });
    form::problem_banners(ui, findings.problems_on(RulebookPage::General));

    if rules == rulebook.general_rules() {
        return None;
    }
    Some(Rulebook { kinds: rulebook.kinds.clone(), patches: rulebook.patches.clone(), ..rules })
}

fn starting_points(ui: &mut Ui, rulebook: &Rulebook, shell: &mut Shell) {
    let current = builtin::name_of(rulebook);
    ui.horizontal_wrapped(|ui| {
        for (name, command) in [("classic", Command::StartFromClassic), ("arena-1", Command::StartFromArena)] {
            let button = ui.add_enabled(current != Some(name), egui::Button::new(format!("Start from {name}")));
            if button
                .on_hover_text("Takes its rules and its kinds, and keeps your patches. Undo brings yours back.")
                .clicked()
            {
                shell.request(Request::Run(command));
            }
        }
        if let Some(name) = current {
            widgets::muted(ui, format!("This is {name}, unchanged."));
        }
    });
}

fn cards(ui: &mut Ui, rules: &mut Rulebook, cards: &[fn(&mut Ui, &mut Rulebook)]) {
    let per_row = if ui.available_width() < ROOM_FOR_TWO_CARDS { 1 } else { 2 };
    for row in cards.chunks(per_row) {
        ui.columns(per_row, |columns| {
            for (ui, card) in columns.iter_mut().zip(row) {
                ui.vertical(|ui| {
                    sheet(ui, |ui| {
                        ui.set_min_height(if per_row == 1 { 0.0 } else { 62.0 });
                        card(ui, rules);
                    });
                });
            }
        });
    }
}

/// The first row of the card of a rule that can be switched off.
struct RuleSwitch<'a, N> {
    icon: &'a str,
    title: &'a str,
    /// What it is when it is switched on.
    first: N,
    range: RangeInclusive<N>,
    unit: &'a str,
}

impl<N: egui::emath::Numeric> RuleSwitch<'_, N> {
    fn show(self, ui: &mut Ui, value: &mut Option<N>) {
        ui.horizontal(|ui| {
            rule_icon(ui, self.icon, value.is_some());
            form::switch(ui, self.title, value, self.first);
            if let Some(value) = value {
                number_field(ui, &format!("{} value", self.title), value, self.range);
                widgets::muted(ui, self.unit);
            }
        });
    }
}

fn rule_icon(ui: &mut Ui, icon: &str, is_on: bool) {
    let theme = theme::of(ui);
    ui.label(RichText::new(icon).size(18.0).color(if is_on { theme.gold } else { theme.muted }));
}

fn budget(ui: &mut Ui, rules: &mut Rulebook) {
    RuleSwitch { icon: icons::COINS, title: "Budget", first: 24, range: 0..=9999, unit: "" }
        .show(ui, &mut rules.budget);
    note(ui, GeneralRule::Budget.sentence(rules));
}

fn kind_limit(ui: &mut Ui, rules: &mut Rulebook) {
    let switch = RuleSwitch { icon: icons::STACK, title: "Kind limit", first: 3, range: 1..=12, unit: "" };
    switch.show(ui, &mut rules.kind_limit);
    note(ui, GeneralRule::KindLimit.sentence(rules));
}

fn group_limit(ui: &mut Ui, rules: &mut Rulebook) {
    let switch = RuleSwitch { icon: icons::USERS_THREE, title: "Group limit", first: 3, range: 1..=9999, unit: "" };
    switch.show(ui, &mut rules.group_limit);
    note(ui, GeneralRule::GroupLimit.sentence(rules));
}

fn beats(ui: &mut Ui, rules: &mut Rulebook) {
    let switch = RuleSwitch { icon: icons::METRONOME, title: "Beat limit", first: 4, range: BEATS, unit: "a round" };
    switch.show(ui, &mut rules.beats);
    note(ui, GeneralRule::Beats.sentence(rules));
}

fn drift(ui: &mut Ui, rules: &mut Rulebook) {
    ui.horizontal(|ui| {
        rule_icon(ui, icons::ARROWS_VERTICAL, rules.drift > 0);
        ui.label("Drift");
        let title = |lanes: u8| if lanes == 0 { "None".to_owned() } else { counted(lanes, "lane") };
        let titles: Vec<(u8, String)> = DRIFT.map(|lanes| (lanes, title(lanes))).collect();
        let options: Vec<(u8, &str)> = titles.iter().map(|(lanes, title)| (*lanes, title.as_str())).collect();
        if let Some(lanes) = segments(ui, rules.drift, &options) {
            rules.drift = lanes;
        }
    });
    note(ui, GeneralRule::Drift.sentence(rules));
}

fn exposed(ui: &mut Ui, rules: &mut Rulebook) {
    let mut percent = if rules.exposed == 0 { None } else { Some(rules.exposed) };
    let range = 1..=*EXPOSED.end();
    RuleSwitch { icon: icons::SHIELD_SLASH, title: "Exposed units", first: 100, range, unit: "%" }
        .show(ui, &mut percent);
    rules.exposed = percent.unwrap_or(0);
    note(ui, GeneralRule::Exposed.sentence(rules));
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
    let line = |name: &str, leads: RangeInclusive<i32>, colour: egui::Color32| {
        egui_plot::Line::new(name, leads.map(point).collect::<Vec<_>>()).color(colour).width(2.0)
    };
    let reading = |hover: &egui_plot::HoverPosition| match hover {
        egui_plot::HoverPosition::NearDataPoint { position, .. } => {
            Some(format!("{:+}: {:.1}%", position.x, position.y))
        }
        _ => None,
    };
    let plot = egui_plot::Plot::new("lead")
        .height(210.0)
        .min_size(vec2(100.0, 100.0))
        .include_y(0.0)
        .show_background(false)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .grid_color(theme.line)
        .grid_spacing(40.0..=120.0)
        .label_formatter(reading)
        .x_axis_label("Damage by attack less defence")
        .y_axis_formatter(|mark, _| format!("{}%", mark.value));
    ui.add_space(6.0);
    plot.show(ui, |plot| {
        plot.line(line("Defence leads", -30..=0, theme.orange));
        plot.line(line("Attack leads", 0..=30, theme.blue));
    });
}
