//! Takes a program, a battle or a replay into the Workshop.

use std::sync::Arc;

use super::Workshop;
use crate::battle::{Army, Battle, Side};
use crate::editor::{Backing, DocumentId, Draft};
use crate::formats::{self, Document, Replay, builtin};
use crate::gui::shell::Shell;
use crate::gui::shell::screen::{OpenDocument, OpenedAs};
use crate::program::Program;

/// Where Red was made for the other built-in rulebook, a sample that was made for Blue's.
fn sparring_partner(battle: &Battle) -> Option<&'static Arc<Program>> {
    let blue = battle.program(Side::Blue);
    let reds_rulebook = battle.program(Side::Red).own_rulebook();
    if reds_rulebook.plays_like(blue.own_rulebook()) || builtin::name_of(reds_rulebook).is_none() {
        return None;
    }
    let mut samples = builtin::samples().iter().map(|(_, sample)| sample);
    samples.find(|sample| sample.own_rulebook().plays_like(blue.own_rulebook()) && sample.name != blue.name)
}

/// Whether it is none of the player's own: it has no file and no unsaved changes.
fn is_expendable(id: DocumentId, program: &Program, shell: &Shell) -> bool {
    let open = OpenDocument { id, document: program.clone().into(), role: OpenedAs::Opponent };
    shell.path_of(id).is_none() && !shell.is_unsaved(&open)
}

impl Workshop {
    pub(super) fn open_document(&mut self, opened: OpenDocument, shell: &mut Shell) {
        let keeps_a_program = matches!(opened.document, Document::Program(_)) || opened.role == OpenedAs::Watched;
        if keeps_a_program && self.editor_view.editor.own_side == Some(Side::Red) {
            // The player's own program is Blue in all that is opened beside it.
            self.editor_view.editor.swap_sides();
        }
        let keeps_blue = match &opened.document {
            Document::Battle(battle) => battle.armies[Side::Blue] == self.battle().armies[Side::Blue],
            _ => opened.role == OpenedAs::Opponent,
        };
        self.forecast.start_over(keeps_blue);
        match &opened.document {
            Document::Program(program) => self.open_program(&opened, program, shell),
            Document::Battle(battle) if opened.role == OpenedAs::Watched => self.watch(Battle::clone(battle), shell),
            Document::Battle(battle) => self
                .editor_view
                .start_over(Draft { battle: Battle::clone(battle), backing: Backing::Battle(opened.id) }),
            Document::Replay(replay) => {
                // A document of its own, so that saving makes a battle file and leaves the replay as it was recorded.
                let backing = Backing::Battle(shell.register(replay.battle.clone().into(), None).id);
                self.editor_view.start_over(Draft { battle: replay.battle.clone(), backing });
                self.replays.verify(Replay::clone(replay), shell);
            }
            _ => {}
        }
        let editor = &mut self.editor_view.editor;
        match opened.role {
            OpenedAs::Spectated => editor.own_side = None,
            OpenedAs::AsRed => {
                editor.own_side = Some(Side::Red);
                editor.show_side(Side::Red);
            }
            OpenedAs::Main => self.was_in_league = false,
            _ => {}
        }
    }

    /// The battle's two programs as documents of their own. A battle file's programs count as saved in it.
    fn program_documents(&self, shell: &mut Shell) -> [DocumentId; 2] {
        match self.editor_view.editor.backing() {
            Backing::Programs(backing) => backing,
            Backing::Battle(_) | Backing::None => {
                Side::BOTH.map(|side| shell.register(self.battle().program(side).clone().into(), None).id)
            }
        }
    }

    fn open_program(&mut self, opened: &OpenDocument, program: &Program, shell: &mut Shell) {
        let side = if opened.role == OpenedAs::Opponent { Side::Red } else { Side::Blue };
        let mut draft = Draft { battle: self.battle().clone(), backing: self.editor_view.editor.backing() };
        draft.battle.armies[side] = Army::new(program.clone());
        if side == Side::Blue || draft.backing.are_programs() {
            let mut backing = self.program_documents(shell);
            backing[side] = opened.id;
            draft.backing = Backing::Programs(backing);
        }
        if side == Side::Blue
            && let Some(sample) = sparring_partner(&draft.battle)
            && let Backing::Programs(documents) = &mut draft.backing
            && is_expendable(documents[Side::Red], draft.battle.program(Side::Red), shell)
        {
            documents[Side::Red] = shell.register(Program::clone(sample).into(), None).id;
            draft.battle.armies[Side::Red] = Army::new(Arc::clone(sample));
        }
        let agreed = formats::agreed_rulebook(&draft.battle.armies);
        if agreed.is_err() {
            shell.notify("The two programs bring different rulebooks. The battle plays under Blue's.");
        }
        // A battle file keeps its own rulebook against an opponent that brings none.
        if draft.backing.are_programs() || program.rulebook.is_some() {
            let rulebook = agreed.ok().or_else(|| draft.battle.program(Side::Blue).rulebook.clone());
            draft.battle.rulebook = rulebook.unwrap_or(draft.battle.rulebook);
        }
        match side {
            Side::Blue => self.editor_view.start_over(draft),
            Side::Red => self.editor_view.change_to("Pick an opponent", draft),
        }
    }

    fn watch(&mut self, battle: Battle, shell: &mut Shell) {
        let mut backing = self.program_documents(shell);
        for side in Side::BOTH.into_iter().filter(|&side| battle.program(side) != self.battle().program(side)) {
            backing[side] = shell.register(battle.program(side).clone().into(), None).id;
        }
        self.editor_view.change_to("Open a battle", Draft { battle, backing: Backing::Programs(backing) });
        self.guard_secret(shell);
        let viewing = std::mem::take(&mut shell.watching);
        self.editor_view.editor.show_side(if viewing.shows_red { Side::Red } else { Side::Blue });
        if let Some(bookmark) = viewing.bookmark {
            self.editor_view.playback.jump_to(bookmark);
        }
        self.editor_view.playback.clock.playing = viewing.plays;
    }
}
