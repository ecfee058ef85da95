//! What the editor does for each command.

use egui::Context;

use super::prompts::{self, Prompt};
use super::{EditorView, FocusedField, Pane};
use crate::battle::{Rolls, Side};
use crate::chance::Dice;
use crate::debugger::Stride;
use crate::editor::{EditorPage, SquadLock};
use crate::formats::{self, Links};
use crate::gui::kit::command::Command;
use crate::gui::shell::Shell;
use crate::program::check::Spot;
use crate::program::edit::{Clip, Gate};
use crate::program::{Name, Routine, Tile, TileId, TileKind};
use crate::words::counted;

impl EditorView {
    fn with_only_tile<T>(&self, ask: impl FnOnce(&Tile) -> T) -> Option<T> {
        self.editor.program().tile(self.editor.only_tile()?).map(ask)
    }

    /// The If whose condition the circuit commands change.
    pub(super) fn selected_if(&self) -> Option<TileId> {
        self.editor.only_tile().filter(|_| self.with_only_tile(|tile| tile.branch().is_some()) == Some(true))
    }

    /// The unit, variable or routine that Rename, Find uses and Delete are about.
    fn subject(&self) -> Option<(Name, usize)> {
        let (focus, program) = (&self.editor.focus, self.editor.program());
        match (focus.view, focus.variable) {
            (EditorPage::Squad, _) => Some((Name::Unit, focus.unit?)),
            (_, Some(variable)) => Some((Name::Variable, variable)),
            _ => Some((Name::Routine, program.routines.iter().position(|routine| Some(routine.id) == focus.routine)?)),
        }
    }

    pub fn can(&self, command: Command) -> bool {
        let (editor, focus) = (&self.editor, &self.editor.focus);
        let (edits, has_tiles, has_routine) = (editor.is_editable(), !focus.tiles.is_empty(), focus.routine.is_some());
        let is_call = || self.with_only_tile(|tile| tile.callee().is_some()) == Some(true);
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
            Command::JoinAnd | Command::JoinOr | Command::Negate => edits && self.selected_if().is_some(),
            Command::Circuit => self.selected_if().is_some(),
            Command::Insert => edits && (has_routine || focus.view == EditorPage::Squad),
            Command::NewVariable | Command::NewRoutine | Command::Rename => edits,
            Command::DuplicateRoutine | Command::DeleteRoutine | Command::MarkPlayable => edits && has_routine,
            Command::Inline => edits && is_call(),
            Command::GoToDefinition => is_call(),
            Command::Fold => is_call() || self.selected_if().is_some(),
            Command::GoBack => editor.can_go_back(),
            Command::FindUses => self.subject().is_some(),
            Command::NextProblem => editor.analysis().findings.iter().any(|findings| !findings.is_empty()),
            Command::Breakpoint | Command::WhyNot => editor.only_tile().is_some(),
            Command::RunToTile => editor.only_tile().is_some() && self.playback.recording().is_some(),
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
        // In mid-drag, Undo takes back the drag and nothing else.
        if (self.signals.drag.take().is_some() | self.stage.cancel_drag())
            && matches!(command, Command::Undo | Command::Redo)
        {
            return;
        }
        self.signals.pointing = None;
        match command {
            Command::Undo | Command::Redo => self.editor.undo_or_redo(command == Command::Undo),
            Command::Copy | Command::Cut => self.copy(ctx, command == Command::Cut),
            Command::Delete => self.delete(),
            Command::Insert => self.signals.prompt = Some(prompts::insert(ctx, &self.editor)),
            Command::ChangeTile => self.signals.prompt = Some(prompts::change_tile(ctx, &self.editor)),
            Command::JoinAnd | Command::JoinOr => {
                self.signals.prompt = Some(prompts::join(
                    ctx,
                    &self.editor,
                    if command == Command::JoinAnd { Gate::And } else { Gate::Or },
                ))
            }
            Command::GoToRoutine => self.signals.prompt = Some(prompts::go_to_routine(ctx, &self.editor)),
            Command::FindUses => {
                self.signals.prompt =
                    self.named_by_selection().map(|(sort, name)| prompts::uses(ctx, &self.editor, sort, &name))
            }
            Command::Inspect => self.ask_for(FocusedField::First),
            Command::Note => self.ask_for(FocusedField::Note),
            Command::Rename => self.rename(),
            Command::WhyNot => self.pane = Pane::Edit,
            Command::ShowLog => (self.pane, self.signals.field) = (Pane::Log, Some(FocusedField::Search)),
            Command::Statistics => self.shows_statistics ^= true,
            Command::ZoomIn | Command::ZoomOut | Command::Fit => self.queue.zoom(command),
            Command::Fold => self.editor.only_tile().into_iter().for_each(|tile| self.queue.fold_or_peek(tile)),
            Command::Breakpoint | Command::RunToTile => self.debug_tile(command, shell),
            Command::Reroll => {
                let seed = Dice::new(self.battle().seed ^ ctx.input(|input| input.time).to_bits()).below(100_000);
                self.editor
                    .edit_battle("Roll a new seed", None, |battle| (battle.seed, battle.rolls) = (seed, Rolls::Random));
            }
            _ => {
                self.edit_tiles(command);
                self.edit_routines(command);
                self.navigate(command);
                self.playback.run(command);
            }
        }
        self.follow();
    }

    fn ask_for(&mut self, field: FocusedField) {
        (self.pane, self.signals.field) = (Pane::Edit, Some(field));
    }

    /// With a call selected, it is the routine that it calls.
    fn rename(&mut self) {
        self.navigate(Command::GoToDefinition);
        self.editor.focus.tiles.clear();
        self.ask_for(FocusedField::Name);
    }

    fn named_by_selection(&self) -> Option<(Name, String)> {
        let mut on_tile = None;
        self.with_only_tile(|tile| {
            tile.names(|sort, name| on_tile = on_tile.take().or_else(|| Some((sort, name.to_owned()))))
        });
        on_tile.or_else(|| {
            self.subject()
                .and_then(|(sort, index)| Some((sort, self.editor.program().name_at(sort, index)?.to_owned())))
        })
    }

    fn debug_tile(&mut self, command: Command, shell: &mut Shell) {
        let (Some(tile), side) = (self.editor.only_tile(), self.editor.side()) else { return };
        if command == Command::Breakpoint {
            let toggled = self.playback.breakpoints.on_tile(side, tile).is_none().then_some(None);
            self.playback.breakpoints.set_on_tile(side, tile, toggled);
        } else if !self.playback.step(true, Stride::ToTile(tile)) && !self.playback.step(false, Stride::ToTile(tile)) {
            shell.notify("This tile plays nowhere else in this battle. Details says why.");
            self.pane = Pane::Edit;
        }
    }

    fn copy(&mut self, ctx: &Context, cut: bool) {
        let clip = Clip::of_tiles(&self.editor.program(), &self.editor.focus.tiles);
        let text = formats::to_text(&clip, Links::Sealed);
        ctx.copy_text(text.clone());
        self.copied = Some((text, clip));
        if cut {
            self.delete_tiles("Cut");
        }
    }

    /// Whether the text was tiles.
    pub fn paste(&mut self, text: &str) -> bool {
        let own = self
            .copied
            .as_ref()
            .filter(|(copied, _)| copied.lines().eq(text.lines()))
            .map(|(_, clip)| Ok(clip.clone()));
        let Some(clip) =
            own.or_else(|| text.contains("compgrid-tiles").then(|| formats::from_text::<Clip>(text, Links::Sealed)))
        else {
            return false;
        };
        let gap =
            self.editor.insertion_point().ok_or_else(|| crate::problem::Error::new("Add a routine to paste into."));
        self.editor.edit_tiles("Paste", |program| program.paste(gap?, &clip?));
        self.follow();
        true
    }

    fn delete(&mut self) {
        match self.subject().filter(|_| self.editor.focus.tiles.is_empty()) {
            Some((sort, index)) => self.signals.prompt = Prompt::delete(&mut self.editor, sort, index),
            None => self.delete_tiles("Delete"),
        }
    }

    /// The selection moves to a neighbour, so that the keyboard has somewhere to go on from.
    fn delete_tiles(&mut self, verb: &str) {
        let (tiles, before) = (self.editor.focus.tiles.clone(), self.editor.program());
        let gap = before.first_gap(&tiles).map(|(_, gap)| gap);
        if self
            .editor
            .edit(&format!("{verb} {}", counted(tiles.len(), "tile")), |program| Ok(program.take(&tiles)))
            .is_none()
        {
            return;
        }
        let program = self.editor.program();
        let neighbour = gap.and_then(|gap| program.list(gap.list)?.iter().take(gap.index + 1).next_back());
        self.editor.select(neighbour.map(|tile| tile.id).into_iter().collect());
        self.editor.focus.caret = gap;
    }

    fn edit_tiles(&mut self, command: Command) {
        let (tiles, editor) = (self.editor.focus.tiles.clone(), &mut self.editor);
        match (command, &tiles[..]) {
            (Command::Duplicate, _) => editor.edit_tiles("Duplicate", |program| program.duplicate(&tiles)),
            (Command::WrapInIf, _) => editor.edit_tiles("Wrap in an If", |program| program.wrap_in_if(&tiles)),
            (Command::MoveEarlier | Command::MoveLater, _) => editor.edit_tiles("Move tiles", |program| {
                program.nudge(&tiles, command == Command::MoveLater).map(|()| tiles.clone())
            }),
            (Command::Inline, &[call]) => editor.edit_tiles("Inline the call", |program| program.inline(call)),
            (Command::Negate, &[tile]) => editor
                .edit("Negate the condition", |program| program.branch_mut(tile).map(|branch| branch.test.negate()))
                .unwrap_or(()),
            (Command::Disable, _) => {
                let disable = tiles.iter().any(|&tile| editor.program().tile(tile).is_some_and(|tile| !tile.disabled));
                editor.edit(if disable { "Disable" } else { "Enable" }, |program| {
                    tiles.iter().try_for_each(|&tile| program.tile_mut(tile).map(|tile| tile.disabled = disable))
                });
            }
            _ => {}
        }
    }

    fn edit_routines(&mut self, command: Command) {
        let shown = self.editor.routine_id();
        let made = match (command, shown) {
            (Command::NewRoutine, _) => self.editor.edit("New routine", |program| {
                let is_first = program.routines.is_empty();
                Ok(program
                    .add_routine(Routine::new(if is_first { "Attack" } else { "Routine" }, is_first, Vec::new()))
                    .id)
            }),
            (Command::DuplicateRoutine, Some(id)) => {
                self.editor.edit("Duplicate the routine", |program| program.duplicate_routine(id))
            }
            (Command::Extract, _) => {
                let tiles = self.editor.focus.tiles.clone();
                self.editor.edit("Extract into a routine", |program| program.extract(&tiles)).map(|(routine, call)| {
                    self.editor.select(call);
                    routine
                })
            }
            (Command::MarkPlayable, Some(id)) => {
                self.editor.edit("Mark as a command", |program| {
                    Ok(program.routine_mut(id).map(|routine| routine.command ^= true))
                });
                None
            }
            (Command::DeleteRoutine, Some(id)) => {
                let index = self.editor.program().routines.iter().position(|routine| routine.id == id);
                self.signals.prompt = index.and_then(|index| Prompt::delete(&mut self.editor, Name::Routine, index));
                None
            }
            (Command::NewVariable, _) => {
                if self.editor.edit("New variable", |program| program.add_variable("count")).is_some() {
                    self.editor.show_variable(self.editor.program().variables.len() - 1);
                    self.ask_for(FocusedField::Name);
                }
                None
            }
            _ => None,
        };
        if let Some(routine) = made {
            self.editor.go_to(self.editor.side(), Spot::Routine(routine));
            self.ask_for(FocusedField::Name);
        }
    }

    fn navigate(&mut self, command: Command) {
        let (program, side) = (self.editor.program(), self.editor.side());
        match command {
            Command::SelectAll => self.editor.select(
                self.editor
                    .routine_id()
                    .and_then(|id| program.routine(id))
                    .iter()
                    .flat_map(|routine| &routine.tiles)
                    .map(|tile| tile.id)
                    .collect(),
            ),
            Command::Circuit => {
                self.editor.focus.view = self
                    .selected_if()
                    .filter(|_| self.editor.focus.view == EditorPage::Queue)
                    .map_or(EditorPage::Queue, EditorPage::Circuit)
            }
            Command::EditSquad if self.editor.focus.view == EditorPage::Squad => self.editor.select(Vec::new()),
            Command::EditSquad => self.editor.show_squad(None),
            Command::SwitchSide => self.editor.show_side(side.other()),
            Command::GoBack => self.editor.go_back(),
            Command::GoToDefinition => {
                let call = self
                    .editor
                    .only_tile()
                    .and_then(|tile| program.tile(tile))
                    .filter(|tile| matches!(tile.kind, TileKind::Call(_)));
                if let Some(callee) = call.and_then(|tile| program.routine_named(tile.callee()?)) {
                    self.editor.go_to(side, Spot::Routine(callee.id));
                }
            }
            Command::NextProblem => self.next_problem(),
            _ => {}
        }
    }

    fn next_problem(&mut self) {
        let analysis = self.editor.analysis();
        let mut spots: Vec<(Side, Spot)> = Side::BOTH
            .into_iter()
            .flat_map(|side| analysis.findings[side].iter().map(move |finding| (side, finding.spot)))
            .collect();
        spots.dedup();
        let focus = &self.editor.focus;
        let is_here = |&(side, spot): &(Side, Spot)| {
            side == self.editor.side()
                && match spot {
                    Spot::Squad => focus.view == EditorPage::Squad,
                    Spot::Variables => focus.variable.is_some(),
                    Spot::Routine(routine) => {
                        focus.routine == Some(routine)
                            && focus.tiles.is_empty()
                            && focus.view == EditorPage::Queue
                            && focus.variable.is_none()
                    }
                    Spot::Tile(_, tile) => focus.tiles == [tile],
                }
        };
        if let Some(&(side, spot)) =
            spots.iter().cycle().nth(spots.iter().rposition(is_here).map_or(0, |here| here + 1))
        {
            self.editor.go_to(side, spot);
        }
    }
}
