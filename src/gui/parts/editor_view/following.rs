//! Keeps the playback, the pane and the routine's view in line with edits, selections and the playhead.

use super::{EditorView, Pane};
use crate::editor::EditorPage;
use crate::gui::parts::tiles::Reveal;
use crate::gui::shell::settings::RoutineView;
use crate::program::{RoutineId, TileId};

/// How far the view has followed the editor and the playhead.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Followed {
    pub revision: u64,
    selections: u64,
    moves: u64,
    is_playing: bool,
}

impl EditorView {
    pub fn follow(&mut self) {
        let now = Followed {
            revision: self.editor.revision(),
            selections: self.editor.selections,
            moves: self.playback.moves(),
            is_playing: self.playback.clock.playing,
        };
        let before = std::mem::replace(&mut self.followed, now);
        self.playback.side = self.editor.side();
        if now.revision != before.revision {
            self.playback.replay(self.editor.battle());
            self.signals.drag = None;
            if self.rests_on_extra_pane && self.pane == Pane::Why {
                self.pane = Pane::Extra;
            }
        }
        // A step or a start turns to Why. While the battle plays on, a pane that the player picks stays.
        let has_moved = now.moves != before.moves;
        let asks_why = !before.is_playing && (has_moved || now.is_playing);
        if asks_why && matches!(self.pane, Pane::Details | Pane::Extra) {
            self.pane = Pane::Why;
        }
        if has_moved {
            self.follow_playhead();
        }
        if now.selections != before.selections {
            self.follow_selection();
        }
    }

    fn follow_selection(&mut self) {
        let focus = &self.editor.focus;
        if focus.variable.is_some() {
            self.pane = Pane::Details;
            self.is_pane_wanted = true;
        } else if self.pane != Pane::Extra && (!focus.tiles.is_empty() || focus.view == EditorPage::Squad) {
            self.pane = Pane::Details;
        } else if self.rests_on_extra_pane && self.field.is_none() {
            self.pane = Pane::Extra;
        }
        if let Some(&tile) = focus.tiles.last() {
            self.signals.folds.open_around(tile, &self.editor.program());
        }
        self.signals.reveal = Some(Reveal::Cursor);
    }

    /// A step into a call unfolds it in the list, and opens its routine in the queue.
    /// Playing stays in the caller, or the view would flicker.
    fn follow_playhead(&mut self) {
        let Some(recording) = self.playback.recording() else { return };
        if self.prompt.is_some() || matches!(self.editor.focus.view, EditorPage::Circuit(_)) {
            return;
        }
        let program = self.editor.program();
        let mut stack = recording.trace(self.playback.moment(), self.editor.side()).running;
        stack.reverse();
        let home = |tile: TileId| program.find(tile).map(|(routine, _)| routine.id);
        let is_playing = self.playback.clock.playing;
        let mut depth = stack.iter().position(|&tile| home(tile) == self.editor.routine_id()).unwrap_or(0);
        if !is_playing && self.routine_view() == RoutineView::List {
            self.signals.folds.unfold_for_a_step(stack.get(depth..stack.len().saturating_sub(1)).unwrap_or_default());
        }
        let is_unfolded = |call: &TileId| self.signals.folds.unfolded_calls.contains(call);
        let in_view = depth + stack.iter().skip(depth).take_while(|call| is_unfolded(call)).count();
        if !is_playing && in_view + 1 < stack.len() {
            depth = stack.len() - 1;
        }
        let running = stack.get(in_view.max(depth)).or(stack.last()).copied();
        let stays = is_playing && stack.is_empty() && self.editor.focus.view == EditorPage::Routine;
        let routine = stack.get(depth).and_then(|&tile| home(tile)).or_else(|| self.played_command());
        if let Some(routine) = routine.or(self.editor.routine_id())
            && !stays
        {
            if self.editor.focus.view == EditorPage::Squad || Some(routine) != self.editor.routine_id() {
                self.editor.show_routine(routine);
            }
            self.editor.focus.calls = stack[..depth].to_vec();
        }
        if let Some(tile) = running {
            self.signals.folds.open_around(tile, &program);
            self.signals.reveal = Some(Reveal::Tile(tile));
        }
    }

    fn played_command(&self) -> Option<RoutineId> {
        let army = &self.battle().armies[self.editor.side()];
        army.program.routine_named(army.command.as_deref()?).map(|routine| routine.id)
    }
}
