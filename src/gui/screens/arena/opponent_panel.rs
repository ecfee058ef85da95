//! One opponent: where its units stand, why the player loses to it, and the way to its program.

use std::collections::BTreeMap;

use egui::{Align, Button, Layout, ScrollArea, Sense, Ui, UiBuilder, Vec2};

use super::header::labelled_button;
use super::{ArenaScreen, new_squad, take_to_workshop};
use crate::arena::{Competition, Opponent};
use crate::battle::{Army, Side};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{describe, heading, muted};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::thumbnail_as;
use crate::gui::shell::screen::Tab;
use crate::gui::shell::{Request, Shell};
use crate::rulebook::Rulebook;
use crate::words::{clipped, counted, spaced};

const BUTTONS_HEIGHT: f32 = 28.0;

impl ArenaScreen {
    pub(super) fn opponent_panel(&mut self, ui: &mut Ui, competition: &Competition, shell: &mut Shell) {
        let place = self.opponent(competition);
        let opponent = &competition.league.opponents[place];
        let name = clipped(opponent.name(), 30);
        let record = self.entrant.revealed_outing().map(|outing| outing.result.score.opponents[place]);
        if self.entrant.is_pending() {
            return;
        }
        match record {
            Some(record) if record.is_winning() => heading(ui, &format!("What you still lose to {name}")),
            Some(_) => heading(ui, &format!("Why you lose to {name}")),
            None => heading(ui, &format!("{name}'s squad")),
        }
        let room = ui.available_rect_before_wrap();
        let (body, buttons) = room.split_top_bottom_at_y(room.bottom() - BUTTONS_HEIGHT);
        ui.scope_builder(UiBuilder::new().max_rect(body.with_max_y(body.bottom() - 6.0)), |ui| {
            match self.entrant.player() {
                Some(player) if record.is_some() => {
                    self.scout.follow(ui.ctx(), &competition.field, player, place);
                    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.scout.show(ui, 4, true, shell));
                }
                _ => squad(ui, opponent, competition.league.rules()),
            }
        });
        let row = UiBuilder::new().max_rect(buttons).layout(Layout::left_to_right(Align::Center));
        ui.scope_builder(row, |ui| self.opponent_buttons(ui, competition, place, shell));
    }

    fn opponent_buttons(&self, ui: &mut Ui, competition: &Competition, place: usize, shell: &mut Shell) {
        let opponent = &competition.league.opponents[place];
        let record = self.entrant.revealed_outing().map(|outing| outing.result.score.opponents[place]);
        let player = || -> Army { self.entrant.player().cloned().unwrap_or_else(|| new_squad(&competition.league)) };
        if self.previewed.is_some() {
            return;
        }
        if labelled_button(ui, icons::PLAY, "Watch") {
            take_to_workshop(competition, &player(), place, record.and_then(|record| record.worst_seed()), shell);
            shell.watching.plays = true;
        }
        let is_secret = shell.is_secret(&opponent.army.program);
        let icon = if is_secret { icons::LOCK_KEY } else { icons::BOOK_OPEN };
        let read = ui.add_enabled(!is_secret, Button::new(format!("{icon} Its program")));
        describe(&read, "Read its program");
        let refusal = format!("Beat {} to read its program and notes.", clipped(opponent.name(), 30));
        if read.on_disabled_hover_text(refusal).clicked() {
            take_to_workshop(competition, &player(), place, None, shell);
            shell.watching.shows_red = true;
        }
        if record.is_some() && labelled_button(ui, icons::LIGHTBULB, "Hint") {
            shell.request(Request::RunIn(Tab::Odds, Command::Coach));
        }
    }
}

fn squad(ui: &mut Ui, opponent: &Opponent, rulebook: &Rulebook) {
    let program = &opponent.army.program;
    let side = ui.available_height().min(ui.available_width() * 0.5);
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        thumbnail_as(Side::Red, ui.painter(), rect, program, theme::of(ui).orange);
        ui.add_space(6.0);
        ui.vertical(|ui| {
            let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
            for unit in program.units.iter().filter(|unit| !rulebook.kind(&unit.kind).is_some_and(|kind| kind.captain))
            {
                *counts.entry(&unit.kind).or_default() += 1;
            }
            for (kind, count) in counts {
                ui.label(format!("{count} × {}", spaced(kind)));
            }
            let tiles = counted(opponent.army.tiles_in_play(), "tile");
            muted(ui, format!("It costs {}, and its program has {tiles}.", program.cost(rulebook)));
        });
    });
}
