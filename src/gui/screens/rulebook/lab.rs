//! The damage lab: one blow between two stacks, priced with and without the patches.

use egui::{Color32, RichText, ScrollArea, Ui};

use super::form::{self, note, sheet};
use super::totals::{self, PatchedColumn};
use super::waterfall;
use crate::damage::{Blow, Breakdown, Calculator, Constants, Patch, Stack};
use crate::gui::kit::widgets::{self, Choice, Picker, heading_with, number_field, segments};
use crate::gui::kit::{icons, theme};
use crate::jobs::Job;
use crate::problem::Result;
use crate::rulebook::{Action, Kind, Rulebook};
use crate::words::{capitalised, spaced};

#[derive(Clone, Default)]
struct LabSide {
    kind_name: String,
    /// Where to look for the kind once it is renamed.
    kind_index: usize,
    count: i32,
    /// The health that the first of the stack has lost.
    wounds: i32,
}

impl LabSide {
    fn of(rulebook: &Rulebook, name: &str) -> Self {
        Self { kind_name: name.to_owned(), kind_index: rulebook.kind_index(name).unwrap_or(0), count: 1, wounds: 0 }
    }

    /// Its kind if that still `suits`, or else the first that does.
    fn resolve<'a>(&mut self, rulebook: &'a Rulebook, suits: fn(&Kind) -> bool) -> Option<&'a Kind> {
        let own = rulebook.kind_index(&self.kind_name).unwrap_or(self.kind_index);
        let index = std::iter::once(own)
            .chain(0..rulebook.kinds.len())
            .find(|&index| rulebook.kinds.get(index).is_some_and(suits))?;
        self.kind_name.clone_from(&rulebook.kinds[index].name);
        self.kind_index = index;
        Some(&rulebook.kinds[index])
    }

    fn stack(&self, kind: &Kind, braced: bool) -> Stack {
        let first_health = kind.health.saturating_sub(self.wounds).max(1);
        Stack { count: self.count, start_count: self.count, first_health, ..kind.stack(braced) }
    }

    fn show(&mut self, ui: &mut Ui, role: &str, colour: Color32, rulebook: &Rulebook, suits: fn(&Kind) -> bool) {
        let kind = &rulebook.kinds[self.kind_index];
        let choices = || {
            let kinds = rulebook.kinds.iter().enumerate().filter(|(_, kind)| suits(kind));
            kinds
                .map(|(index, kind)| Choice::new(index, spaced(&kind.name)).icon(icons::kind(Some(kind)), colour))
                .collect()
        };
        let mut left = kind.health.saturating_sub(self.wounds).max(1);
        let who = |ui: &mut Ui| {
            ui.label(RichText::new(icons::kind(Some(kind))).size(20.0).color(colour));
            number_field(ui, &format!("{role}s in the stack"), &mut self.count, 1..=99_999)
                .on_hover_text("The size of the stack.");
            Picker::new(role, spaced(&kind.name)).show(ui, choices)
        };
        let health = |ui: &mut Ui| {
            let field = number_field(ui, &format!("{role}'s health"), &mut left, 1..=kind.health.max(1));
            ui.label(RichText::new(icons::HEART).color(theme::of(ui).muted));
            field.on_hover_text("The health left on the first of the stack.").changed()
        };
        let (picked, is_health_changed) = form::split(ui, who, health);
        if let Some(index) = picked {
            *self = Self { count: self.count, ..Self::of(rulebook, &rulebook.kinds[index].name) };
        } else if is_health_changed {
            self.wounds = kind.health.saturating_sub(left);
        }
    }
}

/// All that a price depends on.
#[derive(Clone, PartialEq)]
struct LabQuestion {
    constants: Constants,
    patches: Vec<Patch>,
    blow: Blow,
}

struct LabPrices {
    native: Result<Breakdown>,
    /// `None` while no patch is switched on.
    patched: Option<Result<Breakdown>>,
}

impl LabQuestion {
    fn under(&self, patches: &[Patch]) -> Result<Breakdown> {
        Calculator::new(self.constants, patches)?.explain(&self.blow)
    }
}

pub struct Lab {
    attacker: LabSide,
    defender: LabSide,
    /// Among the attacker's actions that strike.
    action: usize,
    /// `None` while it is as the action has it.
    shooting: Option<bool>,
    braced: bool,
    exposed: bool,
    /// Holds the flags and the distance.
    terms: Blow,
    charts_patches: bool,
    patched_prices: Job<LabQuestion, LabPrices>,
}

fn strikes(kind: &Kind) -> bool {
    kind.actions.iter().any(|action| action.does.strikes())
}

impl Lab {
    pub fn new(rulebook: &Rulebook) -> Self {
        Self {
            attacker: LabSide::of(rulebook, "gold_knight"),
            defender: LabSide::of(rulebook, "captain"),
            action: 0,
            shooting: None,
            braced: false,
            exposed: false,
            terms: Blow { charge_distance: 3, ..Blow::default() },
            charts_patches: true,
            patched_prices: Job::default(),
        }
    }

    /// Makes the kind the attacker, or the defender if it cannot strike.
    pub fn try_out(&mut self, rulebook: &Rulebook, kind: usize) {
        let kind = &rulebook.kinds[kind];
        let side = if strikes(kind) { &mut self.attacker } else { &mut self.defender };
        *side = LabSide { count: side.count, ..LabSide::of(rulebook, &kind.name) };
        self.choose_action(0);
    }

    fn choose_action(&mut self, action: usize) {
        self.action = action;
        self.shooting = None;
    }

    pub fn show(&mut self, ui: &mut Ui, rulebook: &Rulebook) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let Some(blow) = self.choose_blow(ui, rulebook) else {
                return widgets::empty_state(
                    ui,
                    icons::FLASK,
                    "Give a kind an action that strikes, and try it out here.",
                );
            };
            let question = LabQuestion { constants: rulebook.constants, patches: rulebook.patches.clone(), blow };
            if rulebook.is_patched() {
                self.patched_prices.follow(ui.ctx(), &question, |question, _| {
                    Ok(LabPrices { native: question.under(&[]), patched: Some(question.under(&question.patches)) })
                });
            } else {
                self.patched_prices = Job::default();
            }
            let native_alone = LabPrices { native: question.under(&[]), patched: None };
            let prices = self.patched_prices.latest_output().unwrap_or(&native_alone);
            show_prices(ui, prices, &mut self.charts_patches);
            if self.patched_prices.is_running() {
                note(ui, "The patches are still at work.");
            }
        });
    }

    fn choose_blow(&mut self, ui: &mut Ui, rulebook: &Rulebook) -> Option<Blow> {
        let theme = theme::of(ui);
        let attacker = self.attacker.resolve(rulebook, strikes)?;
        let defender = self.defender.resolve(rulebook, |_| true)?;
        let actions: Vec<&Action> = attacker.actions.iter().filter(|action| action.does.strikes()).collect();
        let action = *actions.get(self.action).unwrap_or(&actions[0]);
        let shooting = self.shooting.unwrap_or(action.does.shoots());
        sheet(ui, |ui| {
            self.attacker.show(ui, "Attacker", theme.blue, rulebook, strikes);
            if self.attacker.kind_name != attacker.name {
                self.choose_action(0);
            }
            ui.horizontal(|ui| {
                let choices =
                    || actions.iter().enumerate().map(|(index, action)| Choice::new(index, &action.name)).collect();
                if let Some(index) = Picker::new("Action", &action.name).most_width(120.0).show(ui, choices) {
                    self.choose_action(index);
                }
                if let Some(picked) = segments(ui, shooting, &[(false, "Melee"), (true, "Shot")]) {
                    self.shooting = Some(picked);
                }
            });
            self.defender.show(ui, "Defender", theme.orange, rulebook, |_| true);
        });
        self.choose_terms(ui, shooting, rulebook.exposed > 0);
        Some(Blow {
            attacker: Stack { damage: action.damage.unwrap_or_default(), ..self.attacker.stack(attacker, false) },
            defender: self.defender.stack(defender, self.braced),
            shooting,
            charge_distance: if shooting { 0 } else { self.terms.charge_distance },
            exposed: if self.exposed { rulebook.exposed } else { 0 },
            ..self.terms.clone()
        })
    }

    fn choose_terms(&mut self, ui: &mut Ui, shooting: bool, has_exposed_rule: bool) {
        let terms = &mut self.terms;
        let mut flags = vec![
            ("Lucky", &mut terms.lucky),
            ("Unlucky", &mut terms.unlucky),
            ("From behind", &mut terms.from_back),
            ("Braced target", &mut self.braced),
            ("Death blow", &mut terms.death_blow),
            ("Double damage", &mut terms.double_damage),
        ];
        if shooting {
            flags.extend([("Long range", &mut terms.range_penalty), ("Over a wall", &mut terms.wall_penalty)]);
        }
        let width = ui.available_width() / 2.0 - 6.0;
        egui::Grid::new("terms").min_col_width(width).spacing([6.0, 0.0]).show(ui, |ui| {
            for (index, (title, flag)) in flags.into_iter().enumerate() {
                widgets::checkbox(ui, flag, title);
                if index % 2 == 1 {
                    ui.end_row();
                }
            }
            let exposed =
                ui.add_enabled_ui(has_exposed_rule, |ui| widgets::checkbox(ui, &mut self.exposed, "Exposed target"));
            exposed.inner.on_disabled_hover_text("Switch on \"Exposed units\" under General rules first.");
            if !shooting {
                ui.horizontal(|ui| {
                    number_field(ui, "Squares run", &mut terms.charge_distance, 0..=99);
                    ui.label("squares run");
                });
            }
        });
    }
}

fn show_prices(ui: &mut Ui, prices: &LabPrices, charts_patches: &mut bool) {
    ui.add_space(4.0);
    if let (Err(error), _) | (_, Some(Err(error))) = (&prices.native, &prices.patched) {
        widgets::banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &capitalised(&error.to_string()));
    }
    let Ok(native) = &prices.native else { return };
    let (patched, column) = match &prices.patched {
        None => (None, PatchedColumn::Absent),
        Some(Err(_)) => (None, PatchedColumn::Failed),
        Some(Ok(patched)) => (Some(patched), PatchedColumn::Priced(patched.price)),
    };
    totals::show(ui, native.price, column);
    heading_with(ui, "Why", |ui| {
        if patched.is_some()
            && let Some(picked) = segments(ui, *charts_patches, &[(false, "Without patches"), (true, "With patches")])
        {
            *charts_patches = picked;
        }
    });
    let shown = if *charts_patches { patched.unwrap_or(native) } else { native };
    waterfall::show(ui, shown, native, patched);
    note(ui, "The bars follow the middle of the range.");
}
