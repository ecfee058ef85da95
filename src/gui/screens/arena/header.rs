//! A league's name, what it asks, and its limits.

use egui::{Align, Label, Layout, RichText, Sense, Ui, vec2};

use super::{ArenaScreen, daily};
use crate::arena::{Competition, League, Venue};
use crate::gui::kit::widgets::{banner, describe, empty_state, paint};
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
            Some(gate) => banner(ui, icons::LOCK_KEY, theme.gold, &format!("Win {} to enter.", gate.name)),
            None if venue == Venue::Ladder => self.breeder.status(ui),
            None => {}
        }
        ui.add_space(2.0);
        if league.opponents.is_empty() {
            empty_state(ui, icons::MOUNTAINS, "Your challengers will stand here, one for each rung.");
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
                if labelled_button(ui, icons::SHARE_NETWORK, "Copy with the code") {
                    daily::copy_result(ui, day, &outing.result, true, shell);
                }
                if labelled_button(ui, icons::COPY, "Copy the result") {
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
    let galley = ui.painter().layout_no_wrap(text.to_owned(), theme::bold(theme::BODY), theme.text);
    let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 42.0, 28.0), Sense::hover());
    ui.painter().rect_filled(rect, theme::RADIUS, theme.tint(theme.gold, 0.12));
    paint::icon(ui.painter(), rect.left_center() + vec2(17.0, 0.0), icon, 16.0, theme.gold);
    ui.painter().galley(rect.left_center() + vec2(31.0, -galley.size().y / 2.0), galley, theme.text);
    describe(&response, text);
    response.on_hover_text(tip);
}
