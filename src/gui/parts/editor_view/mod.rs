//! One battle, edited and debugged on one screen. There is no run mode: every edit replays it.

mod board_panel;
mod breakpoints;
mod commands;
mod controls;
mod inspector;
mod keys;
mod log;
mod palette;
mod problems;
mod prompts;
mod sidebar;
mod squad;
mod why;

pub use crate::gui::parts::tiles::Statistics;

use std::rc::Rc;
use std::sync::Arc;

use egui::{Rect, ScrollArea, Ui};

use crate::battle::{Battle, Side};
use crate::editor::{Backing, Draft, Editor, EditorPage, Locks};
use crate::gui::kit::widgets::{Edge, centre_panel, panel, segments};
use crate::gui::parts::circuit::CircuitView;
use crate::gui::parts::playback::Playback;
use crate::gui::parts::queue::{self, QueueView};
use crate::gui::parts::tiles::{Hovered, Signals};
use crate::gui::shell::Shell;
use crate::program::Program;
use board_panel::BoardPanel;
use log::Log;
use prompts::Prompt;

/// Where the editor's parts were last drawn, for a tutorial to point at.
#[derive(Clone, Debug)]
pub struct Landmarks {
    /// Each unit's button in the palette.
    pub orders: Vec<(String, Rect)>,
    pub palette: Rect,
    pub queue: Rect,
    pub board: Rect,
    pub play: Rect,
    pub why: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pane {
    Why,
    Edit,
    Log,
}

/// The field that takes the keyboard when the inspector is next drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FocusedField {
    First,
    Name,
    Note,
    Search,
}

pub struct EditorView {
    pub playback: Playback,
    pub landmarks: Landmarks,
    pub editor: Editor,
    signals: Signals,
    field: Option<FocusedField>,
    prompt: Option<Prompt>,
    pane: Pane,
    queue: QueueView,
    board: BoardPanel,
    circuit: CircuitView,
    log: Log,
    pub statistics: Option<Rc<Statistics>>,
    shows_statistics: bool,
    /// The revision, selection and playhead move that have been followed.
    followed: [u64; 3],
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
            signals: Signals::default(),
            field: None,
            prompt: None,
            pane: Pane::Why,
            queue: QueueView::default(),
            board: BoardPanel::default(),
            circuit: CircuitView::default(),
            log: Log::default(),
            statistics: None,
            shows_statistics: true,
            followed: [0; 3],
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
        (self.signals, self.queue, self.pane) = (Signals::default(), QueueView::default(), Pane::Why);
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

    fn rewind(&mut self) {
        self.playback.start_over(self.editor.battle());
        self.followed[0] = self.editor.revision();
    }

    /// Brings the playback, the pane and the canvas into line with what has just happened.
    fn follow(&mut self) {
        let now = [self.editor.revision(), self.editor.selections, self.playback.moves()];
        let [edited, selected, moved] = std::array::from_fn(|index| now[index] != self.followed[index]);
        self.followed = now;
        self.playback.side = self.editor.side();
        if edited {
            self.playback.replay(self.editor.battle());
            self.signals.drag = None;
        }
        if moved {
            self.pane = if self.pane == Pane::Edit { Pane::Why } else { self.pane };
            self.follow_playhead();
        }
        if selected {
            let focus = &self.editor.focus;
            let has_subject = !focus.tiles.is_empty() || focus.variable.is_some() || focus.view == EditorPage::Squad;
            self.pane = if has_subject { Pane::Edit } else { self.pane };
            self.queue.reveal_cursor();
        }
    }

    fn follow_playhead(&mut self) {
        let Some(recording) = self.playback.recording() else { return };
        let trace = recording.trace(self.playback.moment(), self.editor.side());
        let command = || {
            self.editor.battle().armies[self.editor.side()]
                .command
                .as_deref()
                .and_then(|name| self.editor.program().routine_named(name).map(|routine| routine.id))
        };
        let routine = trace.routine.or_else(command).or(self.editor.routine_id());
        if let Some(routine) = routine.filter(|&routine| {
            self.editor.focus.view == EditorPage::Squad
                || self.editor.focus.view == EditorPage::Queue && Some(routine) != self.editor.routine_id()
        }) {
            self.editor.show_routine(routine);
        }
        self.queue.reveal(trace.running.first().copied());
    }

    /// Fills the room that is left.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.playback.tick(ui.ctx());
        self.read_keys(ui.ctx());
        self.follow();
        let (before, room) = (self.followed, ui.available_size());
        let hovered = self.signals.hovered.take();
        panel(ui, Edge::Left, "workshop left", 224.0, 200.0..=(room.x * 0.22).max(224.0), |ui| {
            self.landmarks.palette = ui.max_rect();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                sidebar::routines(ui, &mut self.editor, shell);
                palette::show(ui, &mut self.editor, &mut self.signals, &mut self.landmarks.orders);
                sidebar::variables(ui, &mut self.editor, shell);
            });
        });
        panel(ui, Edge::Right, "workshop right", (room.x * 0.228).max(270.0), 260.0..=room.x * 0.3, |ui| {
            self.right_panel(ui, shell)
        });
        panel(ui, Edge::Bottom, "workshop controls", 122.0, 122.0..=122.0, |ui| {
            self.landmarks.play = controls::show(ui, &mut self.editor, &mut self.playback, shell)
        });
        let height = ui.available_height();
        panel(ui, Edge::Top, "workshop board", height * 0.53, 244.0..=height - 170.0, |ui| {
            self.landmarks.board = ui.max_rect();
            self.board.show(ui, &mut self.editor, &mut self.playback, hovered.as_ref(), shell);
        });
        centre_panel(ui, |ui| {
            self.landmarks.queue = ui.max_rect();
            match self.editor.focus.view {
                EditorPage::Queue => {
                    let statistics = self.statistics.as_deref().filter(|_| self.shows_statistics);
                    self.queue.show(ui, &mut self.editor, &self.playback, &mut self.signals, statistics, shell);
                }
                EditorPage::Circuit(tile) => self.circuit.show(ui, &mut self.editor, &self.playback, tile),
                EditorPage::Squad => squad::show(ui, &mut self.editor, &mut self.board.flank),
            }
        });
        self.show_prompt(ui.ctx());
        self.finish_frame(ui.ctx(), shell);
        if self.followed != before
            || self.playback.waits_for_a_frame()
            || hovered.is_some() != self.signals.hovered.is_some()
        {
            ui.ctx().request_repaint();
        }
    }

    fn finish_frame(&mut self, ctx: &egui::Context, shell: &mut Shell) {
        if !ctx.input(|input| input.pointer.primary_down()) {
            self.signals.drag = None;
            if !ctx.text_edit_focused() {
                self.editor.end_gesture();
            }
        }
        self.keys_were_taken = crate::gui::parts::editor_view::keys::are_taken(ctx);
        if let Some(refusal) = self.editor.refusal.take() {
            shell.complain(&refusal);
        }
        for remark in self.editor.remarks.drain(..) {
            shell.notify(remark);
        }
        self.follow();
    }

    fn right_panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.landmarks.why = ui.max_rect();
        self.pane = segments(ui, self.pane, &[(Pane::Why, "Why"), (Pane::Edit, "Details"), (Pane::Log, "Log")])
            .unwrap_or(self.pane);
        problems::show(ui, &mut self.editor, &self.playback);
        if self.pane == Pane::Log {
            return self.log.show(ui, &mut self.playback, self.field.take() == Some(FocusedField::Search));
        }
        ScrollArea::vertical().id_salt(self.pane as u8).auto_shrink(false).show(ui, |ui| match self.pane {
            Pane::Edit => inspector::show(
                ui,
                &mut self.editor,
                &mut self.playback,
                &mut self.signals,
                self.field.take(),
                self.statistics.as_deref(),
                shell,
            ),
            _ => why::show(ui, &mut self.editor, &mut self.playback),
        });
    }
}
