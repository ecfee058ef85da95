//! The Auto-resolve tab: the Workshop's squads or a roster, to edit, watch and count.

mod battle;
mod combatants;
mod header;
mod look;
mod odds;
mod report;
mod rosters;
mod squads;
#[cfg(test)]
mod tests;

use std::rc::Rc;
use std::sync::Arc;

use egui::{Context, Ui};
use serde_json::{Value, json};

use crate::autoresolve::{Luck, Roster};
use crate::battle::Battle;
use crate::chance::Dice;
use crate::editor::{DocumentId, History};
use crate::formats::Document;
use crate::formats::roster::samples;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{banner, centre_panel, empty_state};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Shell;
use crate::gui::shell::screen::{HeldDocument, OpenDocument, Screen};
use crate::problem::{Error, Result};
use crate::words::{Keyword, keywords};
use battle::FirefightPlayer;
use combatants::Combatants;
use odds::OddsView;
use rosters::RosterEditor;
use squads::WorkshopSquads;

const FIRST_SAMPLE: &str = "patrol_ambush";

keywords! {
    pub enum AutoresolvePage { Rosters = "Rosters", Battle = "Battle", Report = "Report", Odds = "Odds" }
}

pub struct AutoresolveScreen {
    opened: DocumentId,
    history: History<Roster>,
    /// The Workshop's battle, while it is shown in place of the roster.
    squads: Option<WorkshopSquads>,
    view: AutoresolvePage,
    combatants: Option<Result<Rc<Combatants>>>,
    /// The roster as it was when they were mustered.
    mustered_from: Arc<Roster>,
    editor: RosterEditor,
    player: Option<FirefightPlayer>,
    odds: OddsView,
}

impl AutoresolveScreen {
    pub fn new(shell: &mut Shell) -> Self {
        let sample = samples().iter().find(|(stem, _)| stem == FIRST_SAMPLE);
        let roster = sample.map_or_else(Roster::starter, |(_, roster)| roster.clone());
        let mut screen = Self::of(shell.register(roster.clone().into(), None).id, roster, AutoresolvePage::Battle);
        screen.show_squads(shell.workbench.clone());
        screen
    }

    fn of(opened: DocumentId, roster: Roster, view: AutoresolvePage) -> Self {
        let history = History::new(roster);
        Self {
            mustered_from: Arc::clone(history.now()),
            opened,
            history,
            squads: None,
            view,
            combatants: None,
            editor: RosterEditor::default(),
            player: None,
            odds: OddsView::default(),
        }
    }

    fn show_squads(&mut self, battle: Option<Battle>) {
        self.squads = battle.map(WorkshopSquads::new);
        self.combatants = None;
        self.player = None;
        self.editor = RosterEditor::default();
    }

    fn terms(&self) -> (u64, Luck) {
        let roster = self.history.now();
        self.squads.as_ref().map_or((roster.seed, roster.luck), |squads| (squads.battle.seed, squads.luck))
    }

    fn set_terms(&mut self, title: &str, seed: u64, luck: Luck) {
        match &mut self.squads {
            Some(squads) => {
                squads.battle.seed = seed;
                squads.luck = luck;
                self.combatants = None;
            }
            None => self.history.set(title, None, Roster { seed, luck, ..Roster::clone(self.history.now()) }),
        }
    }

    fn combatants(&mut self) -> Result<Rc<Combatants>> {
        if !Arc::ptr_eq(&self.mustered_from, self.history.now()) {
            self.combatants = None;
            self.mustered_from = Arc::clone(self.history.now());
        }
        let combatants = self.combatants.get_or_insert_with(|| match &self.squads {
            Some(squads) => Combatants::of_battle(&squads.battle, squads.luck).map(Rc::new),
            None => Combatants::of_roster(&self.mustered_from).map(Rc::new),
        });
        combatants.clone()
    }

    /// The battle is only played once it is looked at. An edit keeps the playhead where it was.
    fn player(&mut self, combatants: &Rc<Combatants>) -> &mut FirefightPlayer {
        let stale = self.player.take_if(|player| !Rc::ptr_eq(&player.combatants, combatants));
        self.player.get_or_insert_with(|| FirefightPlayer::new(Rc::clone(combatants), stale))
    }

    fn show_view(&mut self, ui: &mut Ui, combatants: &Rc<Combatants>, shell: &mut Shell) {
        let needs_the_battle = matches!(self.view, AutoresolvePage::Battle | AutoresolvePage::Report);
        if needs_the_battle && !self.player(combatants).finish_recording(ui) {
            return;
        }
        match self.view {
            AutoresolvePage::Rosters => self.editor.show_squads(ui, combatants, shell),
            AutoresolvePage::Battle => {
                if self.player(combatants).show(ui, shell) {
                    self.view = AutoresolvePage::Report;
                }
            }
            AutoresolvePage::Report => centre_panel(ui, |ui| report::show(ui, self.player(combatants))),
            AutoresolvePage::Odds => {
                if let Some(pick) = centre_panel(ui, |ui| self.odds.show(ui, combatants)) {
                    self.set_terms("Watch another battle", pick.seed, pick.luck);
                    self.view = AutoresolvePage::Battle;
                    self.player = None;
                    if let Ok(combatants) = self.combatants() {
                        self.player(&combatants).play_with_answer(pick.surrender);
                    }
                }
            }
        }
    }

    fn show_fault(&mut self, ui: &mut Ui, error: &Error) {
        centre_panel(ui, |ui| {
            for problem in error.problems().iter().take(4) {
                banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &look::sentence(&problem.message));
            }
            let place = if self.squads.is_some() { "in the Workshop" } else { "under Rosters" };
            empty_state(ui, icons::USERS_THREE, &format!("The battle shows here once that is mended {place}."));
        });
    }

    fn is_editing(&self) -> bool {
        self.squads.is_none() && self.view == AutoresolvePage::Rosters
    }
}

impl Screen for AutoresolveScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(squads) = &mut self.squads
            && shell.workbench.as_ref().is_some_and(|workbench| squads.follow(workbench))
        {
            self.combatants = None;
            self.editor = RosterEditor::default();
        }
        self.header(ui, shell);
        if self.view != AutoresolvePage::Odds {
            self.odds.pause();
        }
        if self.is_editing() {
            return self.editor.show(ui, &mut self.history);
        }
        match self.combatants() {
            Ok(combatants) => self.show_view(ui, &combatants, shell),
            Err(error) => self.show_fault(ui, &error),
        }
    }

    fn can(&self, command: Command) -> bool {
        match command {
            Command::Undo | Command::Redo => self.undo_title(command).is_some(),
            Command::Reroll | Command::Play => true,
            _ if self.is_editing() => self.editor.can(command, self.history.now()),
            _ => self.view == AutoresolvePage::Battle && self.player.as_ref().is_some_and(|player| player.can(command)),
        }
    }

    fn run(&mut self, command: Command, ctx: &Context, _shell: &mut Shell) {
        match command {
            Command::Undo => self.history.undo(),
            Command::Redo => self.history.redo(),
            Command::Reroll => {
                let (seed, luck) = self.terms();
                let seed = 1 + Dice::new(seed ^ ctx.input(|input| input.time).to_bits()).below(999_999);
                self.set_terms(command.title(), seed, luck);
            }
            _ if command != Command::Play && self.is_editing() => self.editor.run(command, &mut self.history),
            _ => {
                self.view = AutoresolvePage::Battle;
                if let Ok(combatants) = self.combatants() {
                    self.player(&combatants).run(command);
                }
            }
        }
    }

    fn undo_title(&self, command: Command) -> Option<String> {
        let title = match command {
            Command::Undo => self.history.undo_title(),
            Command::Redo => self.history.redo_title(),
            _ => None,
        };
        if self.squads.is_some() { None } else { title.map(str::to_owned) }
    }

    fn documents(&self) -> Vec<HeldDocument> {
        vec![HeldDocument::new(self.opened, self.history.now())]
    }

    fn place(&self) -> Value {
        json!({"view": self.view.word(), "roster": self.squads.is_none()})
    }

    fn return_to(&mut self, place: &Value, shell: &mut Shell) {
        self.view = place["view"].as_str().and_then(AutoresolvePage::from_word).unwrap_or(self.view);
        if let Some(shows_roster) = place["roster"].as_bool() {
            self.show_squads(if shows_roster { None } else { shell.workbench.clone() });
        }
    }

    fn shows_workshop_program(&self) -> bool {
        self.squads.is_some()
    }

    fn shareable(&self) -> Vec<Document> {
        let roster = || Roster::clone(self.history.now()).into();
        vec![self.squads.as_ref().map_or_else(roster, |squads| squads.battle.clone().into())]
    }

    fn blank(&self) -> Option<Document> {
        Some(Roster::starter().into())
    }

    fn open(&mut self, opened: OpenDocument, _shell: &mut Shell) {
        if let Document::Roster(roster) = opened.document {
            let needs_work = *roster == Roster::starter() || !roster.problems().is_empty();
            *self = Self::of(opened.id, *roster, if needs_work { AutoresolvePage::Rosters } else { self.view });
        }
    }

    fn receive(&mut self, battle: Battle, _shell: &mut Shell) {
        self.show_squads(Some(battle));
        self.view = AutoresolvePage::Battle;
    }
}
