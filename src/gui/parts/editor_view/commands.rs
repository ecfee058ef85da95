//! What the editor does for each command.

use egui::Context;

use super::{EditorView, FocusedField, Pane};
use crate::battle::Rolls;
use crate::chance::Dice;
use crate::debugger::Stride;
use crate::editor::{Backing, Editor, EditorPage, SquadLock};
use crate::gui::kit::command::Command;
use crate::gui::parts::tiles::Reveal;
use crate::gui::shell::Shell;
use crate::gui::shell::settings::{EditorLayout, RoutineView};

fn layout_of(command: Command) -> Option<EditorLayout> {
    match command {
        Command::WritingLayout => Some(EditorLayout::Writing),
        Command::WatchingLayout => Some(EditorLayout::Watching),
        Command::ProgramLayout => Some(EditorLayout::ProgramAlone),
        _ => None,
    }
}

impl EditorView {
    pub fn can(&self, command: Command) -> bool {
        use Command::*;
        let editor = &self.editor;
        let focus = &editor.focus;
        let edits = editor.is_editable();
        let has_tiles = !focus.tiles.is_empty();
        let shows_routine = focus.routine.is_some() && focus.view == EditorPage::Routine;
        let edits_tiles = edits && has_tiles && shows_routine;
        let is_call = || editor.selected_call().is_some();
        match command {
            _ if !self.toolbox.allows(command) => false,
            Undo => editor.history().undo_title().is_some(),
            Redo => editor.history().redo_title().is_some(),
            Copy => has_tiles,
            Cut | Duplicate | WrapInIf | Disable | Extract | ForEachAim | ForUnit => edits_tiles,
            MoveEarlier | MoveLater | MoveUp | MoveDown => edits_tiles,
            Delete => {
                let may_dismiss = focus.unit.is_some() && editor.squad_lock(editor.side()) == SquadLock::Free;
                edits_tiles || edits && (focus.variable.is_some() || may_dismiss)
            }
            ChangeTile | EditAsText | Note => edits && editor.only_tile().is_some(),
            JoinAnd | JoinOr | Negate | Unwrap | SwapArms | ElseIf | GoToElse => {
                edits && editor.selected_if().is_some()
            }
            Circuit => editor.selected_if().is_some(),
            Insert => edits && (focus.routine.is_some() || focus.view == EditorPage::Squad),
            NewVariable | NewRoutine | Rename => edits,
            NewRule | DuplicateRoutine | DeleteRoutine | MarkPlayable => edits && focus.routine.is_some(),
            Inline => edits && is_call(),
            GoToDefinition => is_call(),
            Fold => is_call() || editor.selected_if().is_some(),
            GoBack => editor.can_go_back(),
            FindUses => editor.subject().is_some(),
            NextProblem => editor.analysis().findings.iter().any(|findings| !findings.is_empty()),
            Breakpoint | WhyNot => editor.only_tile().is_some(),
            RunToTile => editor.only_tile().is_some() && self.playback.recording().is_some(),
            MirrorSquad => editor.squad_lock(editor.side()) != SquadLock::Fixed,
            NewFormation => editor.free_formation().is_some(),
            Reroll => !editor.locks.terms,
            SwapSides => !editor.locks.terms && !editor.locks.opponent && !editor.is_red_secret,
            SelectAll => shows_routine,
            ZoomIn | ZoomOut | Fit => shows_routine && self.routine_view() == RoutineView::Queue,
            Inspect | EditSquad | SwitchSide | GoToRoutine | Find | ShowLog => true,
            WritingLayout | WatchingLayout | ProgramLayout | QueueView => true,
            Statistics => editor.backing() != Backing::None,
            _ => self.playback.can(command),
        }
    }

    pub fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Statistics => self.shows_statistics,
            Command::EditSquad => self.editor.focus.view == EditorPage::Squad,
            Command::QueueView => self.routine_view() == RoutineView::Queue,
            Command::MarkPlayable => {
                let program = self.editor.program();
                self.editor.routine_id().and_then(|id| program.routine(id)).is_some_and(|routine| routine.command)
            }
            _ => layout_of(command) == Some(self.layout()),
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
            Command::Unwrap => editor.unwrap_if(),
            Command::SwapArms => editor.swap_arms(),
            Command::ElseIf => editor.toggle_else_if(),
            Command::GoToElse => editor.insert_as_else(Vec::new()),
            Command::MoveUp | Command::MoveDown => editor.shift(command == Command::MoveDown),
            Command::ForEachAim => editor.duplicate_for_each_aim(),
            Command::SwapSides => editor.swap_sides(),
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
            Command::Insert | Command::NewRule | Command::ChangeTile | Command::EditAsText => self.ask(ctx, command),
            Command::JoinAnd | Command::JoinOr | Command::WrapInIf | Command::ForUnit => self.ask(ctx, command),
            Command::GoToRoutine | Command::Find | Command::FindUses => self.ask(ctx, command),
            Command::WritingLayout | Command::WatchingLayout | Command::ProgramLayout | Command::QueueView => {
                self.change_look(command, shell);
            }
            Command::Inspect => self.ask_for(FocusedField::First),
            Command::Note => self.ask_for(FocusedField::Note),
            Command::Rename => self.rename(),
            Command::WhyNot => self.open_pane(Pane::Details),
            Command::ShowLog => {
                self.open_pane(Pane::Log);
                self.field = Some(FocusedField::Search);
            }
            Command::Statistics => self.shows_statistics ^= true,
            Command::ZoomIn | Command::ZoomOut | Command::Fit => self.queue.zoom_command = Some(command),
            Command::Fold => {
                let program = editor.program();
                if let Some(tile) = editor.selected_call().or(editor.selected_if()).and_then(|id| program.tile(id)) {
                    editor.select(vec![tile.id]);
                    self.signals.folds.toggle(tile);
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

    fn change_look(&mut self, command: Command, shell: &mut Shell) {
        let other_view = if self.routine_view() == RoutineView::List { RoutineView::Queue } else { RoutineView::List };
        let settings = &mut shell.settings.editor;
        match layout_of(command) {
            Some(layout) if self.is_puzzle => settings.puzzle_layout = layout,
            Some(layout) => settings.layout = layout,
            None if self.battle().rules().beats.is_some() => settings.arena_view = other_view,
            None => settings.classic_view = other_view,
        }
        self.settings = *settings;
        self.is_pane_wanted = false;
        self.signals.reveal = Some(Reveal::Cursor);
    }

    fn open_pane(&mut self, pane: Pane) {
        self.pane = pane;
        self.is_pane_wanted = true;
    }

    fn ask_for(&mut self, field: FocusedField) {
        self.open_pane(Pane::Details);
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
            self.open_pane(Pane::Details);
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
