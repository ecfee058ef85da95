//! The Skirmish tab: setting a game up, and playing it.

mod aim;
mod attack_panel;
mod editing;
mod ending;
mod map;
mod motion;
mod play;
mod primer;
mod prospects;
mod session;
mod setup;
mod squad_grid;
mod squad_panel;
mod status;
#[cfg(test)]
mod tests;
mod watch;

use egui::{Context, Ui};
use serde_json::{Value, json};

use crate::editor::DocumentId;
use crate::formats::Document;
use crate::gui::kit::command::Command;
use crate::gui::shell::Shell;
use crate::gui::shell::screen::{HeldDocument, OpenDocument, Screen};
use session::Session;
use setup::GameSetup;

pub struct SkirmishScreen {
    setup: GameSetup,
    game: Option<(DocumentId, Session)>,
    /// The game stays open behind the setup, until another is started.
    is_setting_up: bool,
}

impl SkirmishScreen {
    pub fn new(_shell: &mut Shell) -> Self {
        Self { setup: GameSetup::default(), game: None, is_setting_up: true }
    }

    fn session(&self) -> Option<&Session> {
        let (_, session) = self.game.as_ref()?;
        if self.is_setting_up { None } else { Some(session) }
    }

    fn session_mut(&mut self) -> Option<&mut Session> {
        let (_, session) = self.game.as_mut()?;
        if self.is_setting_up { None } else { Some(session) }
    }
}

impl Screen for SkirmishScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        match self.session_mut() {
            Some(session) => session.show(ui, shell),
            None => self.setup.show(ui, shell),
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, _shell: &mut Shell) {
        if self.game.is_some() && ui.button(if self.is_setting_up { "Back to the game" } else { "New game" }).clicked()
        {
            self.is_setting_up = !self.is_setting_up;
        }
    }

    fn can(&self, command: Command) -> bool {
        self.session().is_some_and(|session| session.can(command))
    }

    fn run(&mut self, command: Command, ctx: &Context, shell: &mut Shell) {
        if let Some(session) = self.session_mut() {
            session.run(command, ctx, shell);
        }
    }

    fn is_on(&self, command: Command) -> bool {
        self.session()
            .and_then(|session| session.editing.as_ref())
            .is_some_and(|editing| editing.editor_view.is_on(command))
    }

    fn undo_title(&self, command: Command) -> Option<String> {
        let session = self.session()?;
        match (&session.editing, command) {
            (Some(editing), _) => editing.editor_view.undo_title(command),
            (None, Command::Undo) => session.history.undo_title().map(str::to_owned),
            (None, Command::Redo) => session.history.redo_title().map(str::to_owned),
            _ => None,
        }
    }

    fn paste(&mut self, text: &str, _shell: &mut Shell) -> bool {
        self.session_mut()
            .and_then(|session| session.editing.as_mut())
            .is_some_and(|editing| editing.editor_view.paste(text))
    }

    fn documents(&self) -> Vec<HeldDocument> {
        self.game.iter().map(|(id, session)| HeldDocument::new(*id, session.history.now())).collect()
    }

    fn shareable(&self) -> Vec<Document> {
        let map = self.session().map_or(self.setup.map(), |session| &session.game().field.map);
        self.documents().iter().map(|held| held.state.to_document()).chain([(**map).clone().into()]).collect()
    }

    fn place(&self) -> Value {
        let Some((_, session)) = &self.game else { return Value::Null };
        json!({"setting_up": self.is_setting_up, "selected": session.selected, "watching": session.watches_attacks})
    }

    fn return_to(&mut self, place: &Value, _shell: &mut Shell) {
        let Some((_, session)) = &mut self.game else { return };
        self.is_setting_up = place["setting_up"] == true;
        session.watches_attacks = place["watching"] != false;
        if let Some(squad) = place["selected"].as_u64()
            && squad < session.field().squads.len() as u64
        {
            session.select(Some(squad as usize));
        }
    }

    /// Opening a map leads to the setup.
    fn blank(&self) -> Option<Document> {
        Some((**self.setup.map()).clone().into())
    }

    fn keeps(&self, _own: &OpenDocument, incoming: &OpenDocument) -> bool {
        matches!(incoming.document, Document::Map(_))
    }

    fn open(&mut self, opened: OpenDocument, _shell: &mut Shell) {
        match opened.document {
            Document::Game(game) => {
                self.game = Some((opened.id, Session::new(*game)));
                self.is_setting_up = false;
            }
            Document::Map(map) => {
                self.setup.pick_map((*map).into());
                self.is_setting_up = true;
            }
            _ => {}
        }
    }
}
