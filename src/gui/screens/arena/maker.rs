//! The dialog that makes a league of any programs.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Align, Context, Layout, Ui, vec2};

use crate::arena::{League, MAX_OPPONENTS, Opponent};
use crate::battle::Side;
use crate::formats::builtin;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{
    checkbox, describe, dialog, heading, labelled, matches_query, muted, number_field, primary_button, scroll_beyond,
    segments, text_field,
};
use crate::gui::parts::opponents::library_opponents;
use crate::gui::shell::Shell;
use crate::program::check;
use crate::rulebook::LinkedRulebook;
use crate::words::{clipped, counted};

struct Candidate {
    opponent: Opponent,
    /// Where it comes from.
    source: &'static str,
}

/// What has been typed and ticked stays while the dialog is closed.
#[derive(Default)]
pub struct LeagueMaker {
    is_open: bool,
    name: String,
    description: String,
    budget: u32,
    tile_allowance: u32,
    rulebooks: Vec<LinkedRulebook>,
    rulebook: usize,
    candidates: Vec<Candidate>,
    ticked: BTreeSet<usize>,
    query: String,
}

impl LeagueMaker {
    pub fn open(&mut self, shell: &Shell) {
        self.is_open = true;
        if !self.ticked.is_empty() {
            return;
        }
        self.rulebooks = [builtin::arena(), builtin::classic()].map(|rulebook| Arc::clone(rulebook).into()).into();
        if let Some(battle) = &shell.workbench
            && builtin::name_of(battle.rules()).is_none()
        {
            self.rulebooks.push(Arc::clone(battle.rules()).into());
        }
        self.use_rulebook(0, shell);
    }

    fn use_rulebook(&mut self, index: usize, shell: &Shell) {
        let linked = self.rulebooks[index].clone();
        let usual = League::new("", Vec::new(), linked.clone());
        self.rulebook = index;
        self.budget = usual.budget;
        self.tile_allowance = usual.tile_allowance;
        self.ticked.clear();
        self.candidates.clear();

        let mut found: Vec<(Opponent, &'static str)> = Vec::new();
        if let Some(battle) = &shell.workbench {
            found.push((Opponent::new(battle.armies[Side::Blue].rested()), "Workshop"));
        }
        for entry in library_opponents(shell, &linked.rulebook) {
            found.push((Opponent::new(entry.army.rested()), if entry.path.is_some() { "library" } else { "sample" }));
        }
        for competition in shell.career.leagues().map(|venue| shell.career.at(venue)) {
            let opponents = competition.league.opponents.iter().enumerate();
            let beaten = opponents.filter(|&(place, _)| competition.is_beaten(place));
            found.extend(beaten.map(|(_, opponent)| (opponent.clone(), "beaten")));
        }
        for (opponent, source) in found {
            let program = &opponent.army.program;
            let is_playable = check::check(program, &linked.rulebook).iter().all(|finding| !finding.is_error());
            let is_known = self.candidates.first().is_some_and(|first| first.opponent.army.program == *program);
            if is_playable && !is_known {
                self.candidates.push(Candidate { opponent, source });
            }
        }
    }

    /// Gives the league once it is saved in the library.
    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<League> {
        if !self.is_open {
            return None;
        }
        let answer = dialog(ctx, "Make a league", 520.0, |ui| self.form(ui, shell));
        self.is_open = answer.is_some();
        if answer != Some(true) {
            return None;
        }
        let league = self.league();
        let saved = shell.home.keep(&league.clone().into());
        shell.report(saved)?;
        shell.rescan_library();
        shell.notify("The league is in your library. Share this league gives its code.");
        *self = Self::default();
        Some(league)
    }

    fn league(&self) -> League {
        let rulebook = self.rulebooks[self.rulebook].clone();
        let mut opponents = Vec::new();
        for &index in &self.ticked {
            let mut opponent = self.candidates[index].opponent.clone();
            opponent.army.program = Arc::new(Arc::unwrap_or_clone(opponent.army.program).bringing(&rulebook));
            opponents.push(opponent);
        }
        let league = League::new(self.name.trim(), opponents, rulebook).limited_to(self.budget, self.tile_allowance);
        League { description: self.description.trim().to_owned(), ..league }
    }

    /// Gives whether the player is done.
    fn form(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        labelled(ui, "Name", |ui| text_field(ui, "The league's name", &mut self.name));
        labelled(ui, "About", |ui| text_field(ui, "A line about it", &mut self.description));
        let names: Vec<String> = self.rulebooks.iter().map(rulebook_title).collect();
        let choices: Vec<(usize, &str)> = names.iter().map(String::as_str).enumerate().collect();
        if let Some(picked) = labelled(ui, "Rulebook", |ui| segments(ui, self.rulebook, &choices)) {
            self.use_rulebook(picked, shell);
        }
        labelled(ui, "Limits", |ui| {
            muted(ui, "Budget");
            number_field(ui, "Budget", &mut self.budget, 0..=999);
            muted(ui, "Tiles");
            number_field(ui, "Tiles", &mut self.tile_allowance, 1..=9999);
            muted(ui, "They bind the player, not the opponents.");
        });
        heading(ui, "Opponents");
        text_field(ui, "Find a program", &mut self.query);
        self.candidate_list(ui);
        ui.add_space(6.0);
        let lack = match self.ticked.len() {
            0 => Some("Tick at least one opponent.".to_owned()),
            count if count > MAX_OPPONENTS => Some(format!("A league has at most {MAX_OPPONENTS} opponents.")),
            _ if self.name.trim().is_empty() => Some("Give it a name.".to_owned()),
            _ => None,
        };
        let row =
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
                let button = ui.add_enabled_ui(lack.is_none(), |ui| primary_button(ui, "Make the league")).inner;
                muted(ui, lack.unwrap_or_else(|| counted(self.ticked.len(), "opponent")));
                button.clicked()
            });
        row.inner
    }

    fn candidate_list(&mut self, ui: &mut Ui) {
        let is_match = |&index: &usize| matches_query(&self.query, self.candidates[index].opponent.name());
        let matches: Vec<usize> = (0..self.candidates.len()).filter(is_match).collect();
        let row_height = ui.spacing().interact_size.y;
        scroll_beyond(230.0).auto_shrink(false).show_rows(ui, row_height, matches.len(), |ui, rows| {
            for &index in &matches[rows] {
                let Candidate { opponent, source } = &self.candidates[index];
                let mut is_ticked = self.ticked.contains(&index);
                ui.horizontal(|ui| {
                    let name = clipped(opponent.name(), 44);
                    let tick = checkbox(ui, &mut is_ticked, &name);
                    describe(&tick, &format!("Enter {name} ({source})"));
                    tick.on_hover_text(&opponent.character);
                    ui.label(egui::RichText::new(*source).small().color(theme::of(ui).muted));
                });
                if is_ticked {
                    self.ticked.insert(index);
                } else {
                    self.ticked.remove(&index);
                }
            }
        });
    }
}

fn rulebook_title(linked: &LinkedRulebook) -> String {
    builtin::name_of(&linked.rulebook).unwrap_or("The Workshop's").to_owned()
}
