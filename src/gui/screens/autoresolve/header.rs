//! The strip above every view: what is fought, the views, luck and the seed.

use egui::{Align, Layout, Ui, vec2};

use super::{AutoresolvePage, AutoresolveScreen, look};
use crate::autoresolve::{Luck, Roster};
use crate::battle::Side;
use crate::formats::Stored;
use crate::formats::roster::samples;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Choice, Edge, Picker, icon_button, muted, name_field, panel, segments};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::screen::OpenedAs;
use crate::gui::shell::{Request, Shell};
use crate::problem::Error;
use crate::words::Keyword;

enum RosterSource {
    OpenRoster,
    Sample(&'static Roster),
    Workshop,
    Command(Command),
}

impl AutoresolveScreen {
    pub(super) fn header(&mut self, ui: &mut Ui, shell: &mut Shell) {
        panel(ui, Edge::Top, "auto-resolve header", 56.0, 56.0..=56.0, |ui| {
            ui.horizontal(|ui| {
                ui.allocate_ui(vec2(250.0, 24.0), |ui| {
                    ui.set_min_width(250.0);
                    self.source_picker(ui, shell);
                });
                let views: Vec<_> = AutoresolvePage::ALL.iter().map(|&view| (view, view.word())).collect();
                self.view = segments(ui, self.view, &views).unwrap_or(self.view);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.term_controls(ui, shell));
            });
        });
    }

    fn source_picker(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let theme = theme::of(ui);
        let roster = self.history.now();
        let title = self.squads.as_ref().map_or_else(|| roster.title(), |squads| squads.battle.title());
        let choices = || {
            let of_roster = |source, roster: &Roster| {
                let [allies, enemies] = Side::BOTH.map(|side| roster.headcount(side));
                let choice = Choice::new(source, roster.title()).icon(icons::USERS_THREE, theme.blue);
                choice.remark(format!("{allies} against {enemies}")).tip(&roster.description)
            };
            let back = self.squads.is_some().then(|| of_roster(RosterSource::OpenRoster, roster).remark("open"));
            let others = samples().iter().filter(|(_, sample)| self.squads.is_none() || *sample != **roster);
            let fixed = [
                Choice::new(RosterSource::Workshop, "The Workshop's squads").icon(icons::SQUARES_FOUR, theme.teal),
                Choice::new(RosterSource::Command(Command::New), "New roster").icon(icons::PLUS_CIRCLE, theme.muted),
                Choice::new(RosterSource::Command(Command::Open), "Open…").icon(icons::FOLDER_OPEN, theme.muted),
            ];
            back.into_iter().chain(others.map(|(_, it)| of_roster(RosterSource::Sample(it), it))).chain(fixed).collect()
        };
        match Picker::new("Roster", title).flat(theme.text).most_width(244.0).show(ui, choices) {
            Some(RosterSource::OpenRoster) => self.show_squads(None),
            Some(RosterSource::Sample(sample)) => shell.open(sample.clone().into(), None, OpenedAs::Main),
            Some(RosterSource::Workshop) => self.show_squads(shell.workbench.clone()),
            Some(RosterSource::Command(command)) => shell.request(Request::Run(command)),
            None => {}
        }
    }

    fn term_controls(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (seed, luck) = self.terms();
        if icon_button(ui, icons::DICE_FIVE, Command::Reroll.title()).clicked() {
            shell.request(Request::Run(Command::Reroll));
        }
        if let Some(typed) =
            ui.allocate_ui(vec2(84.0, 24.0), |ui| name_field(ui, "Seed", &seed.to_string(), false)).inner
        {
            match typed.trim().parse() {
                Ok(seed) => self.set_terms("Change the seed", seed, luck),
                Err(_) => shell.complain(&Error::new(format!("A seed is a whole number from 0 to {}.", u64::MAX))),
            }
        }
        muted(ui, "Seed");
        ui.add_space(12.0);
        if self.view != AutoresolvePage::Odds {
            let choice = |&luck: &Luck| Choice::new(luck, look::luck_title(luck)).remark(look::luck_meaning(luck));
            let picker = Picker::new("Luck", look::luck_title(luck));
            if let Some(luck) = picker.show(ui, || Luck::ALL.iter().map(choice).collect()) {
                self.set_terms("Change the luck", seed, luck);
            }
        }
    }
}
