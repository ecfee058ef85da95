//! The damage lab: one blow between two stacks, priced with and without the patches.

use std::sync::Arc;

use egui::{Color32, RichText, ScrollArea, Ui};

use super::findings::{Latest, is_unpatched};
use super::form::{self, note, sheet};
use super::{totals, waterfall};
use crate::damage::{Blow, Breakdown, Calculator, Stack};
use crate::gui::kit::widgets::{self, Choice, Picker, heading, heading_with, number_field, segments};
use crate::gui::kit::{icons, theme};
use crate::jobs::Progress;
use crate::problem::Result;
use crate::rulebook::{Action, Kind, Rulebook};
use crate::words::{capitalised, spaced};

#[derive(Clone, Default)]
struct LabSide {
    /// Its name, and the index at which to look for it once it is renamed.
    kind: (String, usize),
    count: i32,
    /// The health that the first of the stack has lost.
    wounds: i32,
}

impl LabSide {
    fn of(rulebook: &Rulebook, name: &str) -> Self {
        Self { kind: (name.to_owned(), rulebook.kind_index(name).unwrap_or(0)), count: 1, wounds: 0 }
    }

    /// Its kind if that still `suits`, or else the first that does.
    fn resolve<'a>(&mut self, rulebook: &'a Rulebook, suits: fn(&Kind) -> bool) -> Option<&'a Kind> {
        let own = rulebook.kind_index(&self.kind.0).unwrap_or(self.kind.1);
        let index = std::iter::once(own)
            .chain(0..rulebook.kinds.len())
            .find(|&index| rulebook.kinds.get(index).is_some_and(suits))?;
        self.kind = (rulebook.kinds[index].name.clone(), index);
        Some(&rulebook.kinds[index])
    }

    fn stack(&self, kind: &Kind, braced: bool) -> Stack {
        let first_health = kind.health.saturating_sub(self.wounds).max(1);
        Stack { count: self.count, start_count: self.count, first_health, ..kind.stack(braced) }
    }

    fn show(&mut self, ui: &mut Ui, role: &str, colour: Color32, rulebook: &Rulebook, suits: fn(&Kind) -> bool) {
        let kind = &rulebook.kinds[self.kind.1];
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
        match form::split(ui, who, health) {
            (Some(index), _) => (self.kind, self.wounds) = ((rulebook.kinds[index].name.clone(), index), 0),
            (None, true) => self.wounds = kind.health.saturating_sub(left),
            (None, false) => {}
        }
    }
}

struct Prices {
    native: Result<Breakdown>,
    /// `None` while no patch is switched on.
    patched: Option<Result<Breakdown>>,
}

fn price((rulebook, blow): &(Arc<Rulebook>, Blow), _: &Progress) -> Result<Prices> {
    let under = |patches| Calculator::new(rulebook.constants, patches)?.explain(blow);
    Ok(Prices { native: under(&[]), patched: (!is_unpatched(rulebook)).then(|| under(&rulebook.patches)) })
}

pub struct Lab {
    attacker: LabSide,
    defender: LabSide,
    /// Among the attacker's actions that strike.
    action: usize,
    /// `None` while it is as the action has it.
    shooting: Option<bool>,
    braced: bool,
    /// Holds the flags and the distance.
    terms: Blow,
    charts_patches: bool,
    prices: Latest<(Arc<Rulebook>, Blow), Prices>,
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
            terms: Blow { charge_distance: 3, ..Blow::default() },
            charts_patches: true,
            prices: Latest::default(),
        }
    }

    /// Makes the kind the attacker, or the defender if it cannot strike.
    pub fn try_out(&mut self, rulebook: &Rulebook, kind: usize) {
        let kind = &rulebook.kinds[kind];
        let side = if strikes(kind) { &mut self.attacker } else { &mut self.defender };
        *side = LabSide { count: side.count, ..LabSide::of(rulebook, &kind.name) };
        (self.action, self.shooting) = (0, None);
    }

    pub fn show(&mut self, ui: &mut Ui, rulebook: &Arc<Rulebook>) {
        heading(ui, "Damage lab");
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let Some(blow) = self.choose_blow(ui, rulebook) else {
                return widgets::empty_state(
                    ui,
                    icons::FLASK,
                    "Give a kind an action that strikes, and try it out here.",
                );
            };
            self.prices.ask(ui.ctx(), &(Arc::clone(rulebook), blow), is_unpatched(rulebook), price);
            self.results(ui);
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
            if self.attacker.kind.0 != attacker.name {
                (self.action, self.shooting) = (0, None);
            }
            ui.horizontal(|ui| {
                let choices =
                    || actions.iter().enumerate().map(|(index, action)| Choice::new(index, &action.name)).collect();
                if let Some(index) = Picker::new("Action", &action.name).most_width(120.0).show(ui, choices) {
                    (self.action, self.shooting) = (index, None);
                }
                self.shooting = segments(ui, shooting, &[(false, "Melee"), (true, "Shot")]).or(self.shooting);
            });
            self.defender.show(ui, "Defender", theme.orange, rulebook, |_| true);
        });
        self.choose_terms(ui, shooting);
        Some(Blow {
            attacker: Stack { damage: action.damage.unwrap_or_default(), ..self.attacker.stack(attacker, false) },
            defender: self.defender.stack(defender, self.braced),
            shooting,
            charge_distance: if shooting { 0 } else { self.terms.charge_distance },
            ..self.terms.clone()
        })
    }

    fn choose_terms(&mut self, ui: &mut Ui, shooting: bool) {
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
            if !shooting {
                ui.horizontal(|ui| {
                    number_field(ui, "Squares run", &mut terms.charge_distance, 0..=99);
                    ui.label("squares run");
                });
            }
        });
    }

    fn results(&mut self, ui: &mut Ui) {
        let Some(Prices { native, patched }) = self.prices.answer() else { return };
        let (theme, patched_ok) = (theme::of(ui), patched.as_ref().and_then(|patched| patched.as_ref().ok()));
        ui.add_space(4.0);
        if let Some(error) = native.as_ref().err().or(patched.as_ref().and_then(|patched| patched.as_ref().err())) {
            widgets::banner(ui, icons::WARNING_OCTAGON, theme.bad, &capitalised(&error.to_string()));
        }
        let Ok(native) = native else { return };
        totals::show(ui, native.price, patched.as_ref().map(|_| patched_ok.map(|patched| patched.price)));
        let options = [(false, "Without patches"), (true, "With patches")];
        let choose = |ui: &mut Ui| patched_ok.and_then(|_| segments(ui, self.charts_patches, &options));
        self.charts_patches = heading_with(ui, "Why", choose).unwrap_or(self.charts_patches);
        let shown = patched_ok.filter(|_| self.charts_patches).unwrap_or(native);
        waterfall::show(ui, shown, native, patched_ok);
        note(ui, "The bars follow the middle of the range.");
    }
}
