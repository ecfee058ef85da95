//! The page of one kind.

use egui::{Sense, Ui, vec2};

use super::findings::Findings;
use super::form::{self, STAT, note, sheet, stat};
use super::{RulebookPage, actions, bonuses, command_button};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{self, Choice, Picker, heading, heading_with};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::{Figure, Pose};
use crate::gui::shell::Shell;
use crate::rulebook::{Aura, Kind, Rulebook};
use crate::words::capitalised;

/// Gives the rulebook as the player has changed it, if they have.
pub fn show(
    ui: &mut Ui,
    rulebook: &Rulebook,
    index: usize,
    findings: &Findings,
    renaming: bool,
    shell: &mut Shell,
) -> Option<Rulebook> {
    let mut kind = rulebook.kinds[index].clone();
    let new_name = head(ui, &mut kind, renaming, shell);
    heading(ui, "Figures");
    sheet(ui, |ui| figures(ui, &mut kind));
    actions::show(ui, &mut kind);
    bonuses::show(ui, &mut kind, rulebook, findings);
    profile(ui, &mut kind);
    form::problem_banners(ui, findings.problems_on(RulebookPage::Kind(index)));

    if new_name.is_none() && kind == rulebook.kinds[index] {
        return None;
    }
    let mut changed = rulebook.clone();
    changed.kinds[index] = kind;
    if let Some(name) = new_name {
        changed.rename_kind(index, &name);
    }
    Some(changed)
}

/// Gives the name that the player typed.
fn head(ui: &mut Ui, kind: &mut Kind, renaming: bool, shell: &mut Shell) -> Option<String> {
    let theme = theme::of(ui);
    let mut new_name = None;
    ui.horizontal_top(|ui| {
        let (portrait, _) = ui.allocate_exact_size(vec2(58.0, 58.0), Sense::hover());
        ui.painter().rect_filled(portrait, theme::PANEL_RADIUS, theme.tint(theme.blue, 0.16));
        let feet = portrait.center_bottom() - vec2(0.0, 6.0);
        Figure::of(Some(kind)).paint(ui.painter(), &Pose::standing(feet, 46.0, theme.blue));
        ui.add_space(4.0);
        ui.vertical(|ui| {
            let name = |ui: &mut Ui| {
                ui.style_mut().override_font_id = Some(theme::bold(theme::LARGE));
                new_name = form::short_name_field(ui, "The kind's name", &kind.name, renaming);
            };
            form::split(ui, name, |ui| {
                command_button(ui, shell, icons::TRASH, "Delete this kind", Command::Delete);
                command_button(ui, shell, icons::COPY, "Copy this kind", Command::Duplicate);
                command_button(ui, shell, icons::FLASK, "Try it in the lab", Command::TryInLab);
            });
            ui.horizontal(|ui| {
                widgets::muted(ui, "Icon");
                icon(ui, kind);
                ui.add_space(6.0);
                widgets::muted(ui, "Phase")
                    .on_hover_text("When it acts in the default attack, and on an order to a phase.");
                form::optional_keyword(ui, "Phase", "none", &mut kind.phase);
            });
        });
    });
    new_name
}

fn icon(ui: &mut Ui, kind: &mut Kind) {
    let blue = theme::of(ui).blue;
    let choices = || {
        let automatic =
            Choice::new(None, "automatic").icon(icons::kind(Some(&Kind { icon: None, ..kind.clone() })), blue);
        let named = icons::FOR_KINDS.iter().map(|&(name, icon)| Choice::new(Some(name), name).icon(icon, blue));
        std::iter::once(automatic).chain(named).collect()
    };
    if let Some(icon) = Picker::new("Icon", kind.icon.as_deref().unwrap_or("automatic")).show(ui, choices) {
        kind.icon = icon.map(str::to_owned);
    }
}

fn figures(ui: &mut Ui, kind: &mut Kind) {
    ui.horizontal_wrapped(|ui| {
        for (caption, value, range, meaning) in [
            ("Cost", &mut kind.cost, STAT, "Counts against a squad's budget."),
            ("Health", &mut kind.health, 1..=9999, "The damage that it can take."),
            ("Attack", &mut kind.attack, STAT, "Each point over the enemy's defence raises its damage."),
            ("Defence", &mut kind.defense, STAT, "Each point over the enemy's attack lowers the damage that it takes."),
            ("Luck %", &mut kind.luck, 0..=100, "The chance of a lucky blow, which adds 100%."),
            ("Mana", &mut kind.mana, STAT, "Pays for actions. One comes back each round."),
        ] {
            stat(ui, caption, "", value, range).on_hover_text(meaning);
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        widgets::checkbox(ui, &mut kind.captain, "Captain")
            .on_hover_text("A squad has one captain, and loses when it falls.");
        widgets::checkbox(ui, &mut kind.swift, "Swift")
            .on_hover_text("Within a beat, it acts before units that are not swift.");
        form::switch(ui, "Aura", &mut kind.aura, Aura { attack: 3, defense: 3 })
            .on_hover_text("Strengthens the friends around it.");
    });
    if let Some(aura) = &mut kind.aura {
        ui.horizontal_wrapped(|ui| {
            stat(ui, "Aura attack", "", &mut aura.attack, STAT);
            stat(ui, "Aura defence", "", &mut aura.defense, STAT);
        });
        note(
            ui,
            "The attack goes to friends on the four squares next to it, and the defence to those on the diagonals.",
        );
    }
}

fn profile(ui: &mut Ui, kind: &mut Kind) {
    let is_own = kind.profile.is_some();
    if heading_with(ui, "In auto-resolve", |ui| is_own && widgets::link(ui, "Derive it again").clicked()) {
        kind.profile = None;
    }
    let mut profile = kind.profile();
    sheet(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for (name, value, range) in profile.numbers() {
                let caption = if name == "marksmanship" { "Marksman".to_owned() } else { capitalised(name) };
                stat(ui, &caption, "in auto-resolve", value, range);
            }
        });
        widgets::checkbox(ui, &mut profile.ranged, "Fights at range");
        note(
            ui,
            if is_own { "Set by hand." } else { "Derived from the figures above, until you change one of these." },
        );
    });
    if profile != kind.profile() {
        kind.profile = Some(profile);
    }
}
