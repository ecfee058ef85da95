//! The Auto-resolve tab: a roster or the Workshop's squads, to edit, watch and count.

mod battle;
mod cast;
mod header;
mod look;
mod odds;
mod report;
mod rosters;
#[cfg(test)]
mod tests;

use std::rc::Rc;
use std::sync::Arc;

use egui::{Context, Ui};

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
use crate::words::keywords;
use battle::FirefightPlayer;
use cast::Cast;
use odds::OddsView;
use rosters::RosterEditor;

const FIRST_SAMPLE: &str = "patrol_ambush";

keywords! {
    pub enum AutoresolvePage { Rosters = "Rosters", Battle = "Battle", Report = "Report", Odds = "Odds" }
}

pub struct AutoresolveScreen {
    opened: DocumentId,
    history: History<Roster>,
    /// The Workshop's battle, while it is shown in place of the roster.
    visit: Option<WorkshopSquads>,
    view: AutoresolvePage,
    cast: Option<Result<Rc<Cast>>>,
    /// The roster as it was when the cast was made.
    cast_from: Arc<Roster>,
    editor: RosterEditor,
    player: Option<FirefightPlayer>,
    odds: OddsView,
}

struct WorkshopSquads {
    battle: Battle,
    luck: Luck,
}

impl AutoresolveScreen {
    pub fn new(shell: &mut Shell) -> Self {
        let sample = samples().iter().find(|(stem, _)| stem == FIRST_SAMPLE);
        let roster = sample.map_or_else(Roster::starter, |(_, roster)| roster.clone());
        Self::of(shell.register(roster.clone().into(), None).id, roster, AutoresolvePage::Battle)
    }

    fn of(opened: DocumentId, roster: Roster, view: AutoresolvePage) -> Self {
        let (history, editor, odds) = (History::new(roster), RosterEditor::default(), OddsView::default());
        Self {
            cast_from: Arc::clone(history.now()),
            opened,
            history,
            visit: None,
            view,
            cast: None,
            editor,
            player: None,
            odds,
        }
    }

    fn visit(&mut self, battle: Option<Battle>) {
        self.visit = battle.map(|battle| WorkshopSquads { battle, luck: Luck::default() });
        (self.cast, self.player, self.editor) = (None, None, RosterEditor::default());
    }

    fn terms(&self) -> (u64, Luck) {
        let roster = self.history.now();
        self.visit.as_ref().map_or((roster.seed, roster.luck), |visit| (visit.battle.seed, visit.luck))
    }

    fn set_terms(&mut self, title: &str, seed: u64, luck: Luck) {
        match &mut self.visit {
            Some(visit) => (visit.battle.seed, visit.luck, self.cast) = (seed, luck, None),
            None => self.history.set(title, None, Roster { seed, luck, ..Roster::clone(self.history.now()) }),
        }
    }

    fn cast(&mut self) -> Result<Rc<Cast>> {
        if !Arc::ptr_eq(&self.cast_from, self.history.now()) {
            (self.cast, self.cast_from) = (None, Arc::clone(self.history.now()));
        }
        let cast = self.cast.get_or_insert_with(|| match &self.visit {
            Some(visit) => Cast::of_battle(&visit.battle, visit.luck).map(Rc::new),
            None => Cast::of_roster(&self.cast_from).map(Rc::new),
        });
        cast.clone()
    }

    /// The battle is only played once it is looked at. An edit keeps the playhead where it was.
    fn player(&mut self, cast: &Rc<Cast>) -> &mut FirefightPlayer {
        let stale = self.player.take_if(|player| !Rc::ptr_eq(&player.cast, cast));
        self.player.get_or_insert_with(|| FirefightPlayer::new(Rc::clone(cast), stale))
    }

    fn show_view(&mut self, ui: &mut Ui, cast: &Rc<Cast>, shell: &mut Shell) {
        match self.view {
            AutoresolvePage::Rosters => self.editor.show_squads(ui, cast, shell),
            AutoresolvePage::Battle => {
                if self.player(cast).show(ui, shell) {
                    self.view = AutoresolvePage::Report;
                }
            }
            AutoresolvePage::Report => centre_panel(ui, |ui| report::show(ui, self.player(cast))),
            AutoresolvePage::Odds => {
                if let Some(pick) = centre_panel(ui, |ui| self.odds.show(ui, cast)) {
                    self.set_terms("Watch another battle", pick.seed, pick.luck);
                    (self.view, self.player) = (AutoresolvePage::Battle, None);
                    if let Ok(cast) = self.cast() {
                        self.player(&cast).play_with_answer(pick.surrender);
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
            let place = if self.visit.is_some() { "in the Workshop" } else { "under Rosters" };
            empty_state(ui, icons::USERS_THREE, &format!("The battle shows here once that is mended {place}."));
        });
    }

    fn is_editing(&self) -> bool {
        self.visit.is_none() && self.view == AutoresolvePage::Rosters
    }
}

impl Screen for AutoresolveScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.header(ui, shell);
        if self.view != AutoresolvePage::Odds {
            self.odds.pause();
        }
        if self.is_editing() {
            return self.editor.show(ui, &mut self.history);
        }
        match self.cast() {
            Ok(cast) => self.show_view(ui, &cast, shell),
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
                if let Ok(cast) = self.cast() {
                    self.player(&cast).run(command);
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
        title.filter(|_| self.visit.is_none()).map(str::to_owned)
    }

    fn documents(&self) -> Vec<HeldDocument> {
        vec![HeldDocument::new(self.opened, self.history.now())]
    }

    fn shows_workshop_program(&self) -> bool {
        self.visit.is_some()
    }

    fn shareable(&self) -> Vec<Document> {
        let roster = || Roster::clone(self.history.now()).into();
        vec![self.visit.as_ref().map_or_else(roster, |visit| visit.battle.clone().into())]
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
        self.visit(Some(battle));
        self.view = AutoresolvePage::Battle;
    }
}
