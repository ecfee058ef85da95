//! The Puzzles tab: a list, one puzzle played in the editor, and the dialog that makes new ones.

mod hints;
mod list;
mod maker;
mod play;
mod pointers;
mod result;
mod strip;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::{Context, Ui};

use crate::battle::Battle;
use crate::formats::Document;
use crate::gui::kit::command::Command;
use crate::gui::shell::screen::{OpenDocument, Screen, Tab};
use crate::gui::shell::{Request, Shell};
use crate::puzzle::Puzzle;
use list::PuzzleList;
use maker::Maker;
use play::Play;

/// Where the player asks to go.
enum Destination {
    List,
    Play(Arc<Puzzle>),
    /// To play the puzzle that is being made.
    TryDraft,
    Maker,
    /// The draft has been saved or thrown away.
    DropDraft,
}

pub struct PuzzleScreen {
    list: PuzzleList,
    play: Option<Play>,
    /// Kept while its dialog is closed, so that the player can fetch more scenarios from the Workshop.
    maker: Option<Maker>,
    is_making: bool,
}

impl PuzzleScreen {
    pub fn new(_shell: &mut Shell) -> Self {
        Self { list: PuzzleList::default(), play: None, maker: None, is_making: false }
    }

    fn go(&mut self, go: Destination, shell: &mut Shell) {
        if let Some(mut left) = self.play.take() {
            left.save(shell);
            if let Some(maker) = self.maker.as_mut().filter(|_| left.is_draft) {
                maker.solution = left.program().clone();
            }
        }
        self.list = PuzzleList::default();
        self.is_making = matches!(go, Destination::Maker);
        match go {
            Destination::List => {}
            Destination::Play(puzzle) => self.play = Play::open(puzzle, shell),
            Destination::TryDraft => {
                self.play = self.maker.as_ref().map(|maker| Play::draft(maker.puzzle(), &maker.solution))
            }
            Destination::Maker if self.maker.is_none() => shell.request(Request::HandOver(Tab::Puzzles)),
            Destination::Maker => {}
            Destination::DropDraft => self.maker = None,
        }
    }
}

impl Screen for PuzzleScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut go = match &mut self.play {
            Some(play) => play.show(ui, shell),
            None => self.list.show(ui, shell, self.maker.is_some()),
        };
        if let Some(maker) = self.maker.as_mut().filter(|_| self.is_making) {
            go = go.or(maker.show(ui.ctx(), shell));
        }
        if let Some(go) = go {
            self.go(go, shell);
            ui.ctx().request_repaint();
        }
    }

    fn can(&self, command: Command) -> bool {
        self.play.as_ref().map_or(command == Command::MakePuzzle, |play| play.can(command))
    }

    fn run(&mut self, command: Command, ctx: &Context, shell: &mut Shell) {
        let go = self.play.as_mut().map_or(Some(Destination::Maker), |play| play.run(command, ctx, shell));
        if let Some(go) = go {
            self.go(go, shell);
        }
    }

    fn is_on(&self, command: Command) -> bool {
        self.play.as_ref().is_some_and(|play| play.editor_view.is_on(command))
    }

    fn undo_title(&self, command: Command) -> Option<String> {
        self.play.as_ref()?.editor_view.undo_title(command)
    }

    fn shareable(&self) -> Vec<Document> {
        let play = self.play.iter().filter(|play| !play.is_draft);
        play.flat_map(|play| [Puzzle::clone(&play.puzzle).into(), play.solution().into()]).collect()
    }

    fn open(&mut self, opened: OpenDocument, shell: &mut Shell) {
        if let Document::Puzzle(puzzle) = opened.document {
            self.go(Destination::Play(puzzle.into()), shell);
        }
    }

    fn receive(&mut self, battle: Battle, shell: &mut Shell) {
        self.go(Destination::List, shell);
        match self.maker.as_mut().filter(|maker| maker.is_for(&battle)) {
            Some(maker) => maker.follow(&battle),
            None => self.maker = Some(Maker::new(&battle)),
        }
        self.is_making = true;
    }

    fn paste(&mut self, text: &str, _shell: &mut Shell) -> bool {
        self.play.as_mut().is_some_and(|play| play.editor_view.paste(text))
    }
}
