//! The strip above every view: what is fought and what for, the views, luck and the seed.

use egui::{Align, Label, Layout, RichText, Ui, vec2};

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

const HEIGHT: f32 = 86.0;
const SQUADS_PURPOSE: &str =
    "A fight by numbers, with no grid and no tiles. A skirmish offers it to skip a fight that is decided.";
const ROSTER_PURPOSE: &str = "The same fight by numbers, between mercenaries whose skills and gear you choose.";

enum RosterSource {
    Sample(&'static Roster),
    Command(Command),
}

impl AutoresolveScreen {
    pub(super) fn header(&mut self, ui: &mut Ui, shell: &mut Shell) {
        panel(ui, Edge::Top, "auto-resolve header", HEIGHT, HEIGHT..=HEIGHT, |ui| {
            ui.horizontal(|ui| {
                let shows_squads = self.squads.is_some();
                match segments(ui, shows_squads, &[(true, "Your squad"), (false, "Mercenaries")]) {
                    Some(true) if !shows_squads => self.show_squads(shell.workbench.clone()),
                    Some(false) if shows_squads => self.show_squads(None),
                    _ => {}
                }
                ui.add_space(16.0);
                let views: Vec<_> = AutoresolvePage::ALL.iter().map(|&view| (view, view.word())).collect();
                self.view = segments(ui, self.view, &views).unwrap_or(self.view);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.term_controls(ui, shell));
            });
            ui.horizontal(|ui| {
                let purpose = match &mut self.squads {
                    Some(squads) => {
                        squads.show_scores(ui);
                        SQUADS_PURPOSE
                    }
                    None => {
                        self.roster_picker(ui, shell);
                        ROSTER_PURPOSE
                    }
                };
                ui.add(Label::new(RichText::new(purpose).color(theme::of(ui).muted)).truncate());
            });
        });
    }

    fn roster_picker(&self, ui: &mut Ui, shell: &mut Shell) {
        let theme = theme::of(ui);
        let choices = || {
            let mut choices = Vec::new();
            for (_, roster) in samples() {
                let [allies, enemies] = Side::BOTH.map(|side| roster.headcount(side));
                let choice =
                    Choice::new(RosterSource::Sample(roster), roster.title()).icon(icons::USERS_THREE, theme.blue);
                choices.push(choice.remark(format!("{allies} against {enemies}")).tip(&roster.description));
            }
            choices.push(
                Choice::new(RosterSource::Command(Command::New), "New roster").icon(icons::PLUS_CIRCLE, theme.muted),
            );
            choices
                .push(Choice::new(RosterSource::Command(Command::Open), "Open…").icon(icons::FOLDER_OPEN, theme.muted));
            choices
        };
        match Picker::new("Roster", self.history.now().title()).flat(theme.text).most_width(244.0).show(ui, choices) {
            Some(RosterSource::Sample(sample)) => shell.open(sample.clone().into(), None, OpenedAs::Main),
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
