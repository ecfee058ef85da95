//! A league's name, what it asks, and its limits.

use egui::{Align, Label, Layout, RichText, Ui};

use super::{ArenaScreen, daily};
use crate::arena::{Competition, League, Venue};
use crate::gui::kit::widgets::{banner, card, describe, empty_state};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::{Request, Shell};
use crate::words::{clipped, counted, grouped};

impl ArenaScreen {
    pub(super) fn header(&mut self, ui: &mut Ui, venue: Venue, competition: &Competition, shell: &mut Shell) {
        let theme = theme::of(ui);
        let league = &competition.league;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                limit(ui, icons::SQUARES_FOUR, &counted(league.tile_allowance, "tile"), "The most tiles in play.");
                limit(ui, icons::COINS, &format!("Budget {}", league.budget), "The most that your squad may cost.");
                self.sharing(ui, venue, league, shell);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(&league.name).font(theme::bold(26.0))).truncate());
                });
            });
        });
        let task = if venue == Venue::Ladder { "" } else { "One program has to beat them all." };
        let about = format!("{} {task}", clipped(&league.description, 200));
        let terms = format!(
            "To beat an opponent, score over 50% in {} battles, half as Blue and half as Red. A draw is half a win. \
             The seeds are fixed, so one program always gets the same score.",
            grouped(league.battles)
        );
        ui.add(Label::new(RichText::new(about.trim()).color(theme.muted)).truncate()).on_hover_text(terms);
        match shell.career.gate(venue) {
            Some(gate) => banner(ui, icons::LOCK_SIMPLE, theme.gold, &format!("Win {} to enter.", gate.name)),
            None if venue == Venue::Ladder => self.breeder.status(ui),
            None => {}
        }
        ui.add_space(2.0);
        if league.opponents.is_empty() {
            empty_state(ui, icons::INFINITY, "Nobody has reached the top of this ladder, because it has none.");
        }
    }

    /// Laid out from the right.
    fn sharing(&self, ui: &mut Ui, venue: Venue, league: &League, shell: &mut Shell) {
        match venue {
            Venue::Made(_) => {
                if labelled_button(ui, icons::SHARE_NETWORK, "Share this league") {
                    shell.request(Request::Share(league.clone().into()));
                }
            }
            Venue::Daily(day) => {
                let Some(outing) = self.entrant.revealed_outing().filter(|outing| outing.excess.is_none()) else {
                    return;
                };
                if labelled_button(ui, icons::SHARE_NETWORK, "With code") {
                    daily::copy_result(ui, day, &outing.result, true, shell);
                }
                if labelled_button(ui, icons::COPY, "Copy result") {
                    daily::copy_result(ui, day, &outing.result, false, shell);
                }
            }
            Venue::League(_) | Venue::Ladder => {}
        }
    }
}

/// Gives whether it was clicked.
pub(super) fn labelled_button(ui: &mut Ui, icon: &str, title: &str) -> bool {
    let button = ui.button(format!("{icon} {title}"));
    describe(&button, title);
    button.clicked()
}

fn limit(ui: &mut Ui, icon: &str, text: &str, tip: &str) {
    let theme = theme::of(ui);
    let chip = card(ui).fill(theme.tint(theme.gold, 0.12)).inner_margin(egui::Margin::symmetric(10, 4));
    let shown = chip.show(ui, |ui| {
        ui.label(RichText::new(text).font(theme::bold(theme::BODY)));
        ui.label(RichText::new(icon).size(16.0).color(theme.gold));
    });
    shown.response.on_hover_text(tip);
}
