//! What the player decides: retreats, and the answer to an offer of surrender.

use egui::{Button, Color32, Ui};

use super::FirefightPlayer;
use crate::autoresolve::{RetreatOrder, explain};
use crate::gui::kit::widgets::{card, heading, icon_button, muted, primary_button, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::screens::autoresolve::look;
use crate::words::clipped;

const ORDERS_SHOWN: usize = 4;

fn announcement<R>(
    ui: &mut Ui,
    (icon, colour): (&str, Color32),
    title: &str,
    text: &str,
    buttons: impl FnOnce(&mut Ui) -> R,
) -> R {
    let frame = card(ui).fill(theme::of(ui).tint(colour, 0.14)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        strong(ui, format!("{icon} {title}"), 19.0, colour);
        look::paragraph(ui, text, theme::BODY, theme::of(ui).text);
        buttons(ui)
    });
    frame.inner
}

impl FirefightPlayer {
    /// Whether `who`, or with `None` anyone, would obey an order given now.
    pub(super) fn can_retreat(&self, who: Option<usize>) -> bool {
        let muster = &self.combatants.muster;
        let next = self.slice as u32 + 1;
        let is_ordered =
            self.retreats.iter().any(|order| order.slice == next && (order.who.is_none() || order.who == who));
        let mut candidates = who.map_or(0..muster.fighters.len(), |who| who..who + 1);
        !self.is_at_end() && !is_ordered && candidates.any(|who| self.moment.after.can_retreat(muster, who))
    }

    /// What was decided later than now belonged to a future that is gone.
    pub(super) fn retreat(&mut self, who: Option<usize>) {
        let slice = self.slice as u32 + 1;
        self.retreats.retain(|order| order.slice <= slice);
        self.retreats.push(RetreatOrder { slice, who });
        if !self.moment.after.refused_surrender {
            self.answer = None;
        }
        self.replay();
        self.advance();
    }

    /// The outcome, or the offer that waits for an answer. Gives whether the button of `label` was clicked.
    pub fn outcome(&mut self, ui: &mut Ui, label: Option<&str>) -> bool {
        let theme = theme::of(ui);
        let muster = &self.combatants.muster;
        let report = &self.recording.report;
        let look = look::ending(report.ending, muster, theme);
        if !self.awaits_answer() {
            let title = explain::verdict_title(report, muster);
            let cause = explain::cause(report, muster);
            return announcement(ui, look, &title, &cause, |ui| {
                label.is_some_and(|label| primary_button(ui, label).clicked())
            });
        }
        let terms = "Your last mercs are badly hurt and outnumbered two to one. The enemy will take them prisoner, and will not ask again.";
        self.answer = announcement(ui, look, "Surrender?", terms, |ui| {
            ui.horizontal(|ui| {
                let fights_on = primary_button(ui, "Fight on").clicked();
                let surrenders = ui.button("Surrender").clicked();
                if fights_on || surrenders { Some(surrenders) } else { None }
            })
            .inner
        });
        if self.answer.is_some() {
            self.replay();
            self.clock.playing = label.is_some() && !self.is_at_end();
        }
        false
    }

    /// Gives whether the player asked for the report.
    pub(super) fn orders(&mut self, ui: &mut Ui) -> bool {
        let wants_report = self.is_at_end() && self.outcome(ui, Some("After-action report"));
        let takes_orders =
            (0..self.combatants.muster.fighters.len()).any(|who| self.combatants.muster.takes_orders(who));
        if takes_orders && !self.is_at_end() {
            self.retreat_buttons(ui);
        } else if !self.retreats.is_empty() || self.answer.is_some() {
            heading(ui, "Orders");
        }
        let mut cancelled = None;
        for (index, order) in self.retreats.iter().enumerate().rev().take(ORDERS_SHOWN).rev() {
            let who = order.who.map_or("The squad".to_owned(), |who| clipped(self.combatants.name(who), 14));
            if decision(ui, &format!("{who} retreats in slice {}", order.slice)) {
                cancelled = Some(index);
            }
        }
        let answer = self.answer.map(|accepts| if accepts { "You surrendered" } else { "You refused to surrender" });
        if answer.is_some_and(|answer| decision(ui, answer)) || cancelled.is_some() {
            if let Some(index) = cancelled {
                self.retreats.truncate(index);
            }
            self.answer = None;
            self.replay();
        }
        wants_report
    }

    fn retreat_buttons(&mut self, ui: &mut Ui) {
        let alone = self.chosen.filter(|&who| self.combatants.muster.takes_orders(who));
        heading(ui, "Orders");
        ui.horizontal(|ui| {
            let mut button = |who: Option<usize>, text: String, hint: &str| {
                if ui.add_enabled(self.can_retreat(who), Button::new(text).truncate()).on_hover_text(hint).clicked() {
                    self.retreat(who);
                }
            };
            let hint = "They stop attacking and are harder to hit until they are gone. Militia stay.";
            button(None, "Retreat the squad".to_owned(), hint);
            if alone.is_some() {
                button(alone, "Only this one".to_owned(), "One who leaves alone takes much longer.");
            }
        });
    }
}

/// Gives whether the player took it back.
fn decision(ui: &mut Ui, text: &str) -> bool {
    let row = ui.horizontal(|ui| {
        let is_taken_back = icon_button(ui, icons::ARROW_U_UP_LEFT, "Take it back").clicked();
        muted(ui, text);
        is_taken_back
    });
    row.inner
}
