//! What the app asks of each tab.

use egui::{Context, Ui};

use super::Shell;
use crate::battle::Battle;
use crate::editor::DocumentId;
use crate::formats::Document;
use crate::gui::kit::command::Command;
use crate::words::keywords;

keywords! {
    pub enum Tab { Workshop = "Workshop", Puzzles = "Puzzles", Odds = "Odds", Skirmish = "Skirmish", Autoresolve = "Auto-resolve", Rulebook = "Rulebook" }
}

impl Tab {
    pub fn that_opens(document: &Document) -> Self {
        match document {
            Document::Program(_) | Document::Battle(_) | Document::Replay(_) => Self::Workshop,
            Document::Puzzle(_) => Self::Puzzles,
            Document::Map(_) | Document::Game(_) => Self::Skirmish,
            Document::Roster(_) => Self::Autoresolve,
            Document::Rulebook(_) => Self::Rulebook,
        }
    }
}

/// An open document as it is now.
#[derive(Clone, Debug)]
pub struct OpenDocument {
    pub id: DocumentId,
    pub document: Document,
    pub role: OpenedAs,
}

/// What a document is opened as. Only the Workshop has more than one role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OpenedAs {
    #[default]
    Main,
    /// A program to fight against.
    Opponent,
    /// A battle to look into, which leaves the player's program open if it is in it.
    Watched,
}

pub trait Screen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell);

    /// Called in every frame, whether it is shown or not.
    fn tick(&mut self, _ctx: &Context, _shell: &mut Shell) {}

    /// Its part of the top bar, laid out from the right.
    fn top_bar(&mut self, _ui: &mut Ui, _shell: &mut Shell) {}

    /// Whether it can run the command now. The app runs those about files, tabs, the look and help.
    fn can(&self, _command: Command) -> bool {
        false
    }

    /// Called only if [`Self::can`] says so.
    fn run(&mut self, _command: Command, _ctx: &Context, _shell: &mut Shell) {}

    /// For a command that switches something, whether that is on.
    fn is_on(&self, _command: Command) -> bool {
        false
    }

    /// For Undo and Redo, the title of the edit that they would take back or make again.
    fn undo_title(&self, _command: Command) -> Option<String> {
        None
    }

    /// Its open documents; Save and Share take the first. For each, the app marks unsaved work, asks
    /// before it is lost and brings it back after a crash. Called every frame, so keep it cheap.
    fn documents(&self) -> Vec<OpenDocument> {
        Vec::new()
    }

    /// What Share offers, the likeliest first.
    fn shareable(&self) -> Vec<Document> {
        self.documents().into_iter().map(|opened| opened.document).collect()
    }

    /// What File › New opens.
    fn blank(&self) -> Option<Document> {
        None
    }

    /// Whether `own` stays open when `incoming` is opened.
    fn keeps(&self, _own: &OpenDocument, _incoming: &OpenDocument) -> bool {
        false
    }

    /// Takes a document of a format that is this tab's. The player has been asked about unsaved work.
    fn open(&mut self, _paper: OpenDocument, _shell: &mut Shell) {}

    /// Takes the Workshop's battle, to make a puzzle of it or to auto-resolve it.
    fn receive(&mut self, _battle: Battle, _shell: &mut Shell) {}

    /// Whether it took the pasted text. If not, the importer gets it.
    fn paste(&mut self, _text: &str, _shell: &mut Shell) -> bool {
        false
    }
}
