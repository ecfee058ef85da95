//! What the app asks of each tab.

use std::sync::Arc;

use egui::{Context, Ui};
use serde_json::Value;

use super::Shell;
pub use super::tab::Tab;
use crate::battle::Battle;
use crate::editor::{DocumentId, Draft};
use crate::formats::Document;
use crate::gui::kit::command::Command;
use crate::program::Program;
use crate::words::keywords;

/// One state of a document, in the form that its screen keeps it in.
pub trait DocumentState {
    fn to_document(&self) -> Document;
}

impl<T: Clone + Into<Document>> DocumentState for T {
    fn to_document(&self) -> Document {
        self.clone().into()
    }
}

impl DocumentState for Draft {
    fn to_document(&self) -> Document {
        self.battle.clone().into()
    }
}

/// A document that a screen holds, shared and not copied. The app looks into it only when `state` is a
/// new allocation, so a screen must hand over the same `Arc` for as long as nothing changes.
#[derive(Clone)]
pub struct HeldDocument {
    pub id: DocumentId,
    pub role: OpenedAs,
    pub state: Arc<dyn DocumentState>,
}

impl HeldDocument {
    pub fn new<T: DocumentState + 'static>(id: DocumentId, state: &Arc<T>) -> Self {
        Self { id, role: OpenedAs::Main, state: Arc::<T>::clone(state) }
    }

    pub fn with_role(self, role: OpenedAs) -> Self {
        Self { role, ..self }
    }

    pub fn snapshot(&self) -> OpenDocument {
        OpenDocument { id: self.id, document: self.state.to_document(), role: self.role }
    }
}

/// A copy of an open document, on its way to a screen or to the disk.
#[derive(Clone, Debug)]
pub struct OpenDocument {
    pub id: DocumentId,
    pub document: Document,
    pub role: OpenedAs,
}

keywords! {
    /// What a document is opened as. The words are stored in the recovery journal.
    #[derive(Default)]
    pub enum OpenedAs {
        #[default]
        Main = "main",
        /// A program to fight against.
        Opponent = "opponent",
        /// A battle to look into, which leaves the player's program open if it is in it.
        Watched = "watched",
        /// Somebody else's battle, of which neither side is the player's to edit.
        Spectated = "spectated",
        /// A battle in which the player edits Red.
        AsRed = "as_red",
        /// A puzzle that is being made, or the program that solves it.
        Draft = "draft",
    }
}

/// How far the player has come on a screen, for its card on the home screen.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// What [`Screen::play_next`] would start: a puzzle's title, an opponent's name. Empty when all is won.
    pub next: String,
    /// One sentence: the puzzle's task, or the league and the score in it.
    pub detail: String,
    pub done: usize,
    pub total: usize,
    /// The squad to beat next.
    pub opponent: Option<Arc<Program>>,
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

    /// Its open documents; Save and Share take the first. For each, the app marks unsaved work, asks before
    /// it is lost, and hands it back to this screen's [`Self::open`] after a restart. Called every frame.
    fn documents(&self) -> Vec<HeldDocument> {
        Vec::new()
    }

    /// Whether it shows the Workshop's program, which Save and Share then act on.
    fn shows_workshop_program(&self) -> bool {
        false
    }

    /// What Share offers, the likeliest first.
    fn shareable(&self) -> Vec<Document> {
        self.documents().iter().map(|held| held.state.to_document()).collect()
    }

    /// Where the player is, apart from the documents: a page, a routine, a playhead. Called every frame.
    fn place(&self) -> Value {
        Value::Null
    }

    /// Goes back to a [`Self::place`] of an earlier run, once the documents are open. It may no longer fit them.
    fn return_to(&mut self, _place: &Value, _shell: &mut Shell) {}

    /// Asked for in each frame of the home screen.
    fn standing(&self, _shell: &Shell) -> Option<Standing> {
        None
    }

    /// Starts what [`Self::standing`] names as next. The screen is being shown.
    fn play_next(&mut self, _shell: &mut Shell) {}

    /// What File › New opens.
    fn blank(&self) -> Option<Document> {
        None
    }

    /// Whether `own` stays open when `incoming` is opened.
    fn keeps(&self, _own: &OpenDocument, _incoming: &OpenDocument) -> bool {
        false
    }

    /// Takes a document of a format that is this tab's. The player has been asked about unsaved work.
    fn open(&mut self, _opened: OpenDocument, _shell: &mut Shell) {}

    /// Gives one of its documents the name that it has just been saved under.
    /// Unless the screen knows better, it opens the document again, which forgets what could be undone.
    fn rename(&mut self, id: DocumentId, name: &str, shell: &mut Shell) {
        let place = self.place();
        for held in self.documents() {
            let mut opened = held.snapshot();
            if held.id == id {
                opened.document = opened.document.renamed(name);
                self.open(opened, shell);
            } else if !self.documents().iter().any(|still_open| still_open.id == held.id) {
                self.open(opened, shell);
            }
        }
        self.return_to(&place, shell);
    }

    /// Takes the Workshop's battle, to make a puzzle of it or to auto-resolve it.
    fn receive(&mut self, _battle: Battle, _shell: &mut Shell) {}

    /// Whether it took the pasted text. If not, the importer gets it.
    fn paste(&mut self, _text: &str, _shell: &mut Shell) -> bool {
        false
    }
}
