//! One battle, edited and debugged on one screen. There is no run mode: every edit replays it.

mod board_panel;
mod breakpoints;
mod commands;
mod controls;
mod following;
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
use crate::editor::{Backing, Draft, Editor, Locks};
use crate::gui::parts::circuit::CircuitView;
use crate::gui::parts::list::ListView;
use crate::gui::parts::playback::Playback;
use crate::gui::parts::queue::QueueView;
use crate::gui::parts::tiles::Signals;
use crate::gui::shell::Shell;
use crate::gui::shell::settings::{EditorLayout, EditorSettings, RoutineView};
use crate::program::{Program, TileSort};
use board_panel::BoardPanel;
use following::Followed;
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
