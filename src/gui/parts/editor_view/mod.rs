//! One battle, edited and debugged on one screen. There is no run mode: every edit replays it.

mod board_panel;
mod breakpoints;
mod commands;
mod controls;
mod inspector;
mod keys;
mod log;
mod palette;
mod panels;
mod problems;
mod prompts;
mod routine;
mod sidebar;
mod squad;
mod toolbox;
mod why;

pub use crate::gui::parts::tiles::Statistics;
pub use panels::ExtraPane;
pub use toolbox::{Tool, Toolbox};

use std::rc::Rc;
use std::sync::Arc;

use egui::{Context, Rect, Ui};

use crate::battle::{Battle, Side};
use crate::editor::{Backing, Draft, Editor, EditorPage, Locks};
use crate::gui::parts::circuit::CircuitView;
use crate::gui::parts::list::ListView;
use crate::gui::parts::playback::Playback;
use crate::gui::parts::queue::QueueView;
use crate::gui::parts::tiles::{Reveal, Signals};
use crate::gui::shell::Shell;
use crate::gui::shell::settings::{EditorLayout, EditorSettings, RoutineView};
use crate::program::{Program, RoutineId, TileId, TileSort};
use board_panel::BoardPanel;
use log::Log;
use panels::PanelInputs;
use prompts::Prompt;

/// Where the editor's parts were last drawn, for a tutorial to point at.
#[derive(Clone, Debug)]
pub struct Landmarks {
    /// Each unit's button in the palette.
    pub orders: Vec<(String, Rect)>,
    pub palette: Rect,
    /// The routine, in either view.
    pub queue: Rect,
    pub board: Rect,
    pub play: Rect,
    pub why: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pane {
    Why,
    Details,
    Log,
    Extra,
}

/// The field that takes the keyboard when the pane is next drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
enum FocusedField {
    First,
    Name,
    Note,
    Search,
}

/// How far the view has followed the editor and the playhead.
#[derive(Clone, Copy, Default, PartialEq)]
struct Followed {
    revision: u64,
    selections: u64,
    moves: u64,
}

pub struct EditorView {
    pub editor: Editor,
    pub playback: Playback,
    pub landmarks: Landmarks,
    pub toolbox: Toolbox,
    pub statistics: Option<Rc<Statistics>>,
    /// Puzzles remember a layout of their own.
    pub is_puzzle: bool,
    /// The shell's, as of the latest frame or command.
    settings: EditorSettings,
    signals: Signals,
    field: Option<FocusedField>,
    prompt: Option<Prompt>,
    pane: Pane,
    /// The extra pane comes back by itself when no other has anything to say.
    rests_on_extra_pane: bool,
    /// Counts only in the layout with the program alone.
    is_pane_wanted: bool,
    list: ListView,
    queue: QueueView,
    board: BoardPanel,
    circuit: CircuitView,
    log: Log,
    shows_statistics: bool,
    followed: Followed,
    /// Whether a field or a popup had the keys in the last frame.
    keys_were_taken: bool,
}

impl EditorView {
    pub fn new(battle: Battle, locks: Locks) -> Self {
        Self::on(Draft { battle, backing: Backing::None }, locks)
    }

    pub fn on(draft: Draft, locks: Locks) -> Self {
        let nowhere = Rect::NOTHING;
        Self {
            playback: Playback::new(&draft.battle),
            landmarks: Landmarks {
                orders: Vec::new(),
                palette: nowhere,
                queue: nowhere,
                board: nowhere,
                play: nowhere,
                why: nowhere,
            },
            editor: Editor::new(draft, locks, 0),
            toolbox: Toolbox::default(),
            statistics: None,
            is_puzzle: false,
            settings: EditorSettings::default(),
            signals: Signals::default(),
            field: None,
            prompt: None,
            pane: Pane::Why,
            rests_on_extra_pane: false,
            is_pane_wanted: false,
            list: ListView::default(),
            queue: QueueView::default(),
            board: BoardPanel::default(),
            circuit: CircuitView::default(),
            log: Log::default(),
            shows_statistics: true,
            followed: Followed::default(),
            keys_were_taken: false,
        }
    }

    pub fn battle(&self) -> &Battle {
        self.editor.battle()
    }

    /// Changes whenever the battle does.
    pub fn revision(&self) -> u64 {
        self.editor.revision()
    }

    /// Replaces Blue's program, as one undo step.
    pub fn revise(&mut self, title: &str, program: Program) {
        self.editor.edit_army(Side::Blue, title, None, |army| {
            army.program = Arc::new(program);
            Ok(())
        });
        self.follow();
    }

    /// Plays Blue's program and command in another battle. It is no edit, so undo does not take it back.
    pub fn set_scenario(&mut self, scenario: Battle) {
        self.editor.set_scenario(scenario);
        self.rewind();
    }

    /// With no history, selection or breakpoints left from before.
    pub fn start_over(&mut self, draft: Draft) {
        self.editor = Editor::new(draft, self.editor.locks, self.editor.revision() + 1);
        self.signals = Signals::default();
        self.queue = QueueView::default();
        self.pane = Pane::Why;
        self.rests_on_extra_pane = false;
        self.prompt = None;
        self.playback.breakpoints = Default::default();
        if self.editor.program().units.len() == 1 {
            self.editor.show_squad(None);
        }
        self.rewind();
    }

    pub fn change_to(&mut self, title: &str, draft: Draft) {
        self.editor.replace(title, draft);
        self.rewind();
    }

    /// Opens the screen's own pane, and keeps it open while tiles are selected and edited.
    pub fn rest_on_extra_pane(&mut self) {
        self.rests_on_extra_pane = true;
        self.pane = Pane::Extra;
    }

    fn rewind(&mut self) {
        self.playback.start_over(self.editor.battle());
        self.followed.revision = self.editor.revision();
    }

    fn layout(&self) -> EditorLayout {
        if self.is_puzzle { self.settings.puzzle_layout } else { self.settings.layout }
    }

    fn routine_view(&self) -> RoutineView {
        if self.battle().rules().beats.is_some() { self.settings.arena_view } else { self.settings.classic_view }
    }

    /// Brings the playback, the pane and the routine's view into line with what has just happened.
    pub fn follow(&mut self) {
        let now = Followed {
            revision: self.editor.revision(),
            selections: self.editor.selections,
            moves: self.playback.moves(),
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
        if now.moves != before.moves {
            if matches!(self.pane, Pane::Details | Pane::Extra) {
                self.pane = Pane::Why;
            }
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

    /// A step goes into calls that are not unfolded. Playing stays in the caller, or the view would flicker.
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

    /// Fills the room that is left.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.show_with(ui, shell, None);
    }

    pub fn show_with(&mut self, ui: &mut Ui, shell: &mut Shell, extra: Option<ExtraPane>) {
        self.settings = shell.settings.editor;
        self.board.offers_guards = self.toolbox.has_tile(TileSort::If);
        if !self.board.offers_guards {
            self.editor.wants_guards = Some(false);
        }
        self.playback.tick(ui.ctx());
        self.read_keys(ui.ctx());
        self.follow();
        let before = self.followed;
        let hovered = self.signals.hovered.take();
        let was_hovering = hovered.is_some();
        self.panels(ui, &mut PanelInputs { shell, extra, hovered });
        self.show_prompt(ui.ctx());
        self.finish_frame(ui.ctx(), shell);
        if self.followed != before
            || self.playback.waits_for_a_frame()
            || was_hovering != self.signals.hovered.is_some()
        {
            ui.ctx().request_repaint();
        }
    }

    fn finish_frame(&mut self, ctx: &Context, shell: &mut Shell) {
        if !ctx.input(|input| input.pointer.primary_down()) {
            self.signals.drag = None;
            if !ctx.text_edit_focused() {
                self.editor.end_gesture();
            }
        }
        self.keys_were_taken = keys::are_taken(ctx);
        if let Some(refusal) = self.editor.refusal.take() {
            shell.complain(&refusal);
        }
        for remark in self.editor.remarks.drain(..) {
            shell.notify(remark);
        }
        self.follow();
    }
}
