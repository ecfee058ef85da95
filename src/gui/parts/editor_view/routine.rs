//! The largest panel with a routine in it: its name, the buttons for its rules, and the list or the queue.

use egui::{Align, Button, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

use super::{EditorView, Tool};
use crate::editor::Backing;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{describe, empty_state, icon_button, link, muted, paint};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::tiles::{RoutineFrame, RunMarks};
use crate::gui::shell::settings::{EditorLayout, RoutineView};
use crate::gui::shell::{Request, Shell};
use crate::program::{Routine, TileSort, Wording, walk_enabled};
use crate::words::{clipped, counted};

const BAR_HEIGHT: f32 = 26.0;
const HINT_HEIGHT: f32 = 30.0;

const CONDITION_BUTTONS: [(Command, &str); 4] =
    [(Command::JoinAnd, "and"), (Command::JoinOr, "or"), (Command::Negate, "not"), (Command::GoToElse, "else")];
const RULE_BUTTONS: [(Command, &str); 7] = [
    (Command::MoveUp, icons::ARROW_FAT_UP),
    (Command::MoveDown, icons::ARROW_FAT_DOWN),
    (Command::Duplicate, icons::COPY),
    (Command::ForEachAim, icons::ARROWS_SPLIT),
    (Command::ForUnit, icons::USER_PLUS),
    (Command::Disable, icons::PROHIBIT),
    (Command::Delete, icons::TRASH),
];
/// From the right.
const LAYOUT_BUTTONS: [(Command, &str); 3] = [
    (Command::ProgramLayout, icons::SQUARE),
    (Command::WatchingLayout, icons::EYE),
    (Command::WritingLayout, icons::PENCIL_SIMPLE),
];

fn bar(ui: &mut Ui, layout: Layout, content: impl FnOnce(&mut Ui)) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), Sense::hover());
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    ui.spacing_mut().item_spacing.x = 1.0;
    content(&mut ui);
}

impl EditorView {
    pub(super) fn routine(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let program = self.editor.program();
        let Some(routine) = self.editor.routine_id().and_then(|id| program.routine(id)) else {
            return empty_state(ui, icons::FLAG, "Routines hold the tiles. Add one with the plus at the left.");
        };
        let padding = f32::from(theme::PADDING);
        ui.painter().rect_filled(ui.max_rect().expand(padding), theme::PANEL_RADIUS, theme::of(ui).sunken);
        ui.spacing_mut().item_spacing.y = 4.0;
        bar(ui, Layout::right_to_left(Align::Center), |ui| self.title_bar(ui, routine, shell));
        if self.editor.is_editable() && self.toolbox.has(Tool::RuleBar) {
            bar(ui, Layout::left_to_right(Align::Center), |ui| self.rule_bar(ui, shell));
        }
        let mut room = ui.available_rect_before_wrap();
        room.max.y += padding / 2.0;
        if self.has_hint(shell) {
            let hint = room.with_min_y(room.bottom() - HINT_HEIGHT);
            room.max.y = hint.top() - 4.0;
            hint_bar(ui, hint, shell);
        }
        let statistics = if self.shows_statistics { self.statistics.clone() } else { None };
        let has_figures = self.shows_statistics && self.editor.backing() != Backing::None;
        let marks = RunMarks::new(&self.editor, &self.playback, statistics.as_deref());
        let view = self.routine_view();
        let mut frame = RoutineFrame {
            routine,
            editor: &mut self.editor,
            marks: &marks,
            signals: &mut self.signals,
            shell,
            lists: &|command| self.toolbox.lists(command),
        };
        let mut inside = ui.new_child(UiBuilder::new().max_rect(room));
        match view {
            RoutineView::List => self.list.show(&mut inside, &mut frame, has_figures),
            RoutineView::Queue => self.queue.show(&mut inside, &mut frame),
        }
        if routine.tiles.is_empty() && self.signals.drag.is_none() {
            self.invite(ui, room, view);
        }
    }

    /// Laid out from the right.
    fn title_bar(&mut self, ui: &mut Ui, routine: &Routine, shell: &mut Shell) {
        if self.toolbox.has(Tool::Views) {
            for (command, icon) in LAYOUT_BUTTONS {
                self.tool_button(ui, command, icon, shell);
            }
            ui.add_space(8.0);
            let view = self.routine_view();
            for (own, icon, title) in
                [(RoutineView::Queue, icons::FLOW_ARROW, "Queue"), (RoutineView::List, icons::ROWS, "List")]
            {
                let button = switch(ui, icon, true, view == own);
                describe(&button, &format!("{title} view"));
                let tip = format!("{title}  ( {} )", Command::QueueView.shortcut_text(ui.ctx()));
                if button.on_hover_text(tip).clicked() && view != own {
                    shell.request(Request::Run(Command::QueueView));
                }
            }
            ui.add_space(8.0);
        }
        let problems = self.editor.analysis().findings[self.editor.side()].len();
        if problems > 0
            && self.layout() == EditorLayout::ProgramAlone
            && link(ui, &counted(problems, "problem")).clicked()
        {
            self.is_pane_wanted = true;
            shell.request(Request::Run(Command::NextProblem));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            self.title(ui, routine);
        });
    }

    fn title(&mut self, ui: &mut Ui, routine: &Routine) {
        let theme = theme::of(ui);
        let editor = &mut self.editor;
        if self.signals.pointing.is_some() {
            let text = RichText::new("Click the order to ask about. Escape cancels.").font(theme::bold(theme::BODY));
            ui.add(Label::new(text.color(theme.gold)).truncate());
            return;
        }
        if editor.can_go_back() && icon_button(ui, icons::ARROW_LEFT, Command::GoBack.title()).clicked() {
            editor.go_back();
        }
        ui.scope(|ui| {
            ui.set_max_width((ui.available_width() * 0.6).max(20.0));
            let name = ui.add(Label::new(RichText::new(&routine.name).font(theme::bold(theme::LARGE))).truncate());
            if !routine.description.is_empty() {
                name.on_hover_text(clipped(&routine.description, 600));
            }
        });
        let program = editor.program();
        let is_played = editor.battle().armies[editor.side()].command.as_ref() == Some(&routine.name);
        if let Some(call) = editor.focus.calls.last().and_then(|&call| program.tile(call)) {
            let handed = Wording::new(&program, editor.battle().rules()).caption(&call.kind).detail;
            let text = RichText::new(format!("one call {handed} {}", icons::X)).color(theme.purple);
            let button = ui.add(Button::new(text).truncate());
            describe(&button, "Show all calls");
            if button
                .on_hover_text(
                    "The outcomes and figures are those of the call that you came in by. Click for all calls.",
                )
                .clicked()
            {
                editor.focus.calls.clear();
            }
        } else if routine.command && editor.is_editable() && !is_played {
            if link(ui, "Play this command").clicked() {
                editor.play_command(editor.side(), Some(routine.name.clone()));
            }
        } else {
            ui.add(Label::new(self.size_of(routine, is_played, theme)).truncate());
        }
    }

    /// Red where the tiles in play are over the allowance.
    fn size_of(&self, routine: &Routine, is_played: bool, theme: &theme::Theme) -> RichText {
        let side = self.editor.side();
        let mut colour = theme.muted;
        let tiles = if is_played {
            let tiles = self.battle().armies[side].tiles_in_play();
            match self.editor.allowance.tiles {
                Some(most) if Some(side) == self.editor.own_side => {
                    if tiles > most {
                        colour = theme.bad;
                    }
                    format!("{} ({most} allowed)", counted(tiles, "tile"))
                }
                _ => counted(tiles, "tile"),
            }
        } else {
            format!("{} in this routine", counted(walk_enabled(&routine.tiles).count(), "tile"))
        };
        let beats = self.editor.analysis().timings[side].routines.get(&routine.id).copied().unwrap_or_default();
        let size = match self.battle().rules().beats {
            Some(cap) => format!("{tiles} · {} a round", counted(cap, "beat")),
            None if beats.0 == beats.1 => format!("{tiles} · {}", counted(beats.1, "beat")),
            None => format!("{tiles} · up to {}", counted(beats.1, "beat")),
        };
        RichText::new(size).color(colour)
    }

    fn rule_bar(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let theme = theme::of(ui);
        if self.toolbox.has_tile(TileSort::If) {
            let text = RichText::new(format!("{} Rule", icons::PLUS_CIRCLE)).font(theme::bold(13.0)).color(theme.gold);
            let button = ui.add(Button::new(text).fill(theme.tint(theme.gold, 0.14)));
            describe(&button, Command::NewRule.title());
            if button.on_hover_text(Command::NewRule.hint(ui.ctx())).clicked() {
                shell.request(Request::Run(Command::NewRule));
            }
            ui.add_space(4.0);
            ui.spacing_mut().button_padding.x = 4.0;
            for (command, word) in CONDITION_BUTTONS {
                let text = RichText::new(word).font(theme::bold(13.0)).color(theme.gold);
                let button = ui.add_enabled(self.can(command), Button::new(text).frame_when_inactive(false));
                describe(&button, &format!("Rule bar › {word}"));
                if button.on_hover_text(command.hint(ui.ctx())).clicked() {
                    shell.request(Request::Run(command));
                }
            }
            ui.add_space(4.0);
        }
        for (command, icon) in RULE_BUTTONS {
            self.tool_button(ui, command, icon, shell);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let mut buttons = vec![(Command::Find, icons::LIST_MAGNIFYING_GLASS)];
            if self.routine_view() == RoutineView::Queue {
                buttons.extend([
                    (Command::ZoomIn, icons::MAGNIFYING_GLASS_PLUS),
                    (Command::ZoomOut, icons::MAGNIFYING_GLASS_MINUS),
                ]);
            }
            for (command, icon) in buttons {
                if ui.available_width() >= BAR_HEIGHT {
                    self.tool_button(ui, command, icon, shell);
                }
            }
        });
    }

    fn tool_button(&self, ui: &mut Ui, command: Command, icon: &str, shell: &mut Shell) {
        let button = switch(ui, icon, self.can(command), self.is_on(command));
        describe(&button, &format!("Tool › {}", command.title()));
        if button.on_hover_text(command.hint(ui.ctx())).clicked() {
            shell.request(Request::Run(command));
        }
    }

    /// The hint is for the Workshop, and goes for good once the player has played the battle or made an edit.
    fn has_hint(&self, shell: &mut Shell) -> bool {
        if self.editor.backing() == Backing::None {
            return false;
        }
        if self.playback.moves() > 0 || self.editor.history().undo_title().is_some() {
            shell.settings.is_new_here = false;
        }
        shell.settings.is_new_here
    }

    /// What an empty routine says.
    fn invite(&self, ui: &mut Ui, room: Rect, view: RoutineView) {
        let corner = if view == RoutineView::List { vec2(32.0, 52.0) } else { vec2(56.0, 50.0) };
        let mut ui = ui.new_child(UiBuilder::new().max_rect(Rect::from_min_max(room.min + corner, room.max)));
        if !self.editor.is_editable() {
            muted(&mut ui, "This routine is empty.");
            return;
        }
        muted(&mut ui, "Click a tile at the left, or click a unit on the board and then its target.");
        if self.toolbox.has_tile(TileSort::If) {
            muted(&mut ui, format!("Or just start typing:  {}", super::prompts::example(&self.editor, &self.toolbox)));
        }
    }
}

/// A square icon button that can be unavailable, or shown as switched on.
fn switch(ui: &mut Ui, icon: &str, is_possible: bool, is_on: bool) -> egui::Response {
    let theme = theme::of(ui);
    let sense = if is_possible { Sense::CLICK } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(BAR_HEIGHT - 1.0), sense);
    let is_lit = is_possible && response.hovered();
    if is_on || is_lit {
        ui.painter().rect_filled(rect, 6, if is_on { theme.selected } else { theme.hovered });
    }
    let colour = if is_on || is_lit {
        theme.text
    } else if is_possible {
        theme.muted
    } else {
        theme.line
    };
    paint::icon(ui.painter(), rect.center(), icon, 16.0, colour);
    response
}

fn hint_bar(ui: &mut Ui, room: Rect, shell: &mut Shell) {
    let theme = theme::of(ui);
    ui.painter().rect_filled(room, theme::RADIUS, theme.tint(theme.gold, 0.12));
    let inside = UiBuilder::new().max_rect(room.shrink2(vec2(8.0, 0.0))).layout(Layout::right_to_left(Align::Center));
    let mut ui = ui.new_child(inside);
    if icon_button(&mut ui, icons::X, "Hide the hint").clicked() {
        shell.settings.is_new_here = false;
    }
    if link(&mut ui, "New here? Try the puzzles").clicked() {
        shell.settings.is_new_here = false;
        shell.request(Request::Run(Command::ShowPuzzles));
    }
    let text = format!("{}  Space plays the battle.", icons::LIGHTBULB);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
}
