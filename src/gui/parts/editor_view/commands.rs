//! What the editor does for each command.

use egui::Context;

use super::{EditorView, FocusedField, Pane, prompts};
use crate::battle::Rolls;
use crate::chance::Dice;
use crate::debugger::Stride;
use crate::editor::{Editor, EditorPage, SquadLock};
use crate::gui::kit::command::Command;
use crate::gui::shell::Shell;
use crate::program::edit::Gate;

impl EditorView {
    pub fn can(&self, command: Command) -> bool {
        let (editor, focus) = (&self.editor, &self.editor.focus);
        let (edits, has_tiles, has_routine) = (editor.is_editable(), !focus.tiles.is_empty(), focus.routine.is_some());
        let is_call = || editor.selected_call().is_some();
        match command {
            Command::Undo => editor.history().undo_title().is_some(),
            Command::Redo => editor.history().redo_title().is_some(),
            Command::Copy => has_tiles,
            Command::Cut
            | Command::Duplicate
            | Command::WrapInIf
            | Command::Disable
            | Command::MoveEarlier
            | Command::MoveLater
            | Command::Extract => edits && has_tiles && focus.view == EditorPage::Queue,
            Command::Delete => {
                edits
                    && (has_tiles && focus.view == EditorPage::Queue
                        || focus.variable.is_some()
                        || focus.unit.is_some() && editor.squad_lock(editor.side()) == SquadLock::Free)
            }
            Command::ChangeTile | Command::Note => edits && editor.only_tile().is_some(),
            Command::JoinAnd | Command::JoinOr | Command::Negate => edits && editor.selected_if().is_some(),
            Command::Circuit => editor.selected_if().is_some(),
            Command::Insert => edits && (has_routine || focus.view == EditorPage::Squad),
            Command::NewVariable | Command::NewRoutine | Command::Rename => edits,
            Command::DuplicateRoutine | Command::DeleteRoutine | Command::MarkPlayable => edits && has_routine,
            Command::Inline => edits && is_call(),
            Command::GoToDefinition => is_call(),
            Command::Fold => is_call() || editor.selected_if().is_some(),
            Command::GoBack => editor.can_go_back(),
            Command::FindUses => editor.subject().is_some(),
            Command::NextProblem => editor.analysis().findings.iter().any(|findings| !findings.is_empty()),
            Command::Breakpoint | Command::WhyNot => editor.only_tile().is_some(),
            Command::RunToTile => editor.only_tile().is_some() && self.playback.recording().is_some(),
            Command::MirrorSquad => editor.squad_lock(editor.side()) != SquadLock::Fixed,
            Command::NewFormation => editor.free_formation().is_some(),
            Command::Reroll => !editor.locks.terms,
            Command::SelectAll | Command::ZoomIn | Command::ZoomOut | Command::Fit => {
                has_routine && focus.view == EditorPage::Queue
            }
            Command::Inspect | Command::EditSquad | Command::SwitchSide | Command::GoToRoutine | Command::ShowLog => {
                true
            }
            Command::Statistics => editor.backing() != crate::editor::Backing::None,
            _ => self.playback.can(command),
        }
    }

    pub fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Statistics => self.shows_statistics,
            Command::EditSquad => self.editor.focus.view == EditorPage::Squad,
            Command::MarkPlayable => self
                .editor
                .routine_id()
                .is_some_and(|id| self.editor.program().routine(id).is_some_and(|routine| routine.command)),
            _ => false,
        }
    }

    pub fn undo_title(&self, command: Command) -> Option<String> {
        match command {
            Command::Undo => self.editor.history().undo_title().map(str::to_owned),
            Command::Redo => self.editor.history().redo_title().map(str::to_owned),
            _ => None,
        }
    }

    pub fn run(&mut self, command: Command, ctx: &Context, shell: &mut Shell) {
        let was_dragging = self.signals.drag.take().is_some() | self.board.cancel_drag();
        // In mid-drag, Undo takes back the drag and nothing else.
        if was_dragging && matches!(command, Command::Undo | Command::Redo) {
            return;
        }
        self.signals.pointing = None;
        let editor = &mut self.editor;
        match command {
            Command::Undo => editor.undo(),
            Command::Redo => editor.redo(),
            Command::Copy => ctx.copy_text(editor.copy()),
            Command::Cut => ctx.copy_text(editor.cut()),
            Command::Delete => editor.delete_selection(),
            Command::Duplicate => editor.duplicate(),
            Command::WrapInIf => editor.wrap_in_if(),
            Command::MoveEarlier | Command::MoveLater => editor.nudge(command == Command::MoveLater),
            Command::Inline => editor.inline(),
            Command::Negate => editor.negate(),
            Command::Disable => editor.toggle_disabled(),
            Command::MarkPlayable => editor.toggle_command(),
            Command::DeleteRoutine => editor.delete_routine(),
            Command::SelectAll => editor.select_all(),
            Command::Circuit => editor.toggle_circuit(),
            Command::EditSquad => editor.toggle_squad(),
            Command::MirrorSquad => editor.mirror_squad(),
            Command::NewFormation => editor.new_formation(),
            Command::SwitchSide => editor.show_side(editor.side().other()),
            Command::GoBack => editor.go_back(),
            Command::GoToDefinition => editor.go_to_definition(),
            Command::NextProblem => editor.next_problem(),
            Command::NewRoutine => self.make_and_name(Editor::new_routine),
            Command::DuplicateRoutine => self.make_and_name(Editor::duplicate_routine),
            Command::Extract => self.make_and_name(Editor::extract),
            Command::NewVariable => self.make_and_name(Editor::new_variable),
            Command::Insert => self.prompt = Some(prompts::insert(ctx, editor)),
            Command::ChangeTile => self.prompt = Some(prompts::change_tile(ctx, editor)),
            Command::JoinAnd => self.prompt = Some(prompts::join(ctx, editor, Gate::And)),
            Command::JoinOr => self.prompt = Some(prompts::join(ctx, editor, Gate::Or)),
            Command::GoToRoutine => self.prompt = Some(prompts::go_to_routine(ctx, editor)),
            Command::FindUses => {
                self.prompt = editor.selected_name().map(|(sort, name)| prompts::uses(ctx, editor, sort, &name))
            }
            Command::Inspect => self.ask_for(FocusedField::First),
            Command::Note => self.ask_for(FocusedField::Note),
            Command::Rename => self.rename(),
            Command::WhyNot => self.pane = Pane::Edit,
            Command::ShowLog => {
                self.pane = Pane::Log;
                self.field = Some(FocusedField::Search);
            }
            Command::Statistics => self.shows_statistics ^= true,
            Command::ZoomIn | Command::ZoomOut | Command::Fit => self.queue.zoom(command),
            Command::Fold => {
                if let Some(tile) = editor.only_tile() {
                    self.queue.fold_or_peek(tile);
                }
            }
            Command::Breakpoint => self.toggle_breakpoint(),
            Command::RunToTile => self.run_to_tile(shell),
            Command::Reroll => self.reroll(ctx),
            _ => self.playback.run(command),
        }
        self.follow();
    }

    /// Gives whether the text was tiles.
    pub fn paste(&mut self, text: &str) -> bool {
        let was_tiles = self.editor.paste(text);
        self.follow();
        was_tiles
    }

    fn ask_for(&mut self, field: FocusedField) {
        self.pane = Pane::Edit;
        self.field = Some(field);
    }

    fn make_and_name(&mut self, make: fn(&mut Editor) -> bool) {
        if make(&mut self.editor) {
            self.ask_for(FocusedField::Name);
        }
    }

    /// With a call selected, it is the routine that it calls.
    fn rename(&mut self) {
        self.editor.go_to_definition();
        self.editor.focus.tiles.clear();
        self.ask_for(FocusedField::Name);
    }

    fn toggle_breakpoint(&mut self) {
        let Some(tile) = self.editor.only_tile() else { return };
        let side = self.editor.side();
        let breakpoints = &mut self.playback.breakpoints;
        let toggled = if breakpoints.on_tile(side, tile).is_some() { None } else { Some(None) };
        breakpoints.set_on_tile(side, tile, toggled);
    }

    fn run_to_tile(&mut self, shell: &mut Shell) {
        let Some(stride) = self.editor.only_tile().map(Stride::ToTile) else { return };
        let has_moved = self.playback.step(true, stride) || self.playback.step(false, stride);
        if !has_moved {
            shell.notify("This tile plays nowhere else in this battle. Details says why.");
            self.pane = Pane::Edit;
        }
    }

    fn reroll(&mut self, ctx: &Context) {
        let time = ctx.input(|input| input.time);
        let seed = Dice::new(self.battle().seed ^ time.to_bits()).below(100_000);
        self.editor.edit_battle("Roll a new seed", None, |battle| {
            battle.seed = seed;
            battle.rolls = Rolls::Random;
        });
    }
}
