//! The left panel: whose program is shown, its squad, routines and variables, and the palette.

use egui::{Button, Color32, Response, RichText, ScrollArea, Ui, vec2};

use super::{EditorView, Tool};
use crate::battle::Side;
use crate::editor::{Editor, EditorPage, SquadLock};
use crate::gui::kit::command::Command;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{describe, heading_with, icon_button, list_row, muted, paint, scroll_beyond};
use crate::gui::shell::{Request, Shell, command_menu};
use crate::program::check::Spot;
use crate::program::{MAX_VARIABLES, Routine, TileSort};

/// Longer lists scroll by themselves, so that the palette stays in reach.
const MOST_ROWS: f32 = 6.5;
const ROUTINE_MENU: [Command; 5] =
    [Command::Rename, Command::MarkPlayable, Command::DuplicateRoutine, Command::FindUses, Command::DeleteRoutine];

pub(super) fn routine_icon(routine: &Routine, theme: &Theme) -> (&'static str, Color32) {
    if routine.command { (icons::FLAG, theme.gold) } else { (icons::PUZZLE_PIECE, theme.purple) }
}

impl EditorView {
    pub(super) fn sidebar(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.landmarks.palette = ui.max_rect();
        let program = self.editor.program();
        // The scroll bar gets the panel's padding.
        let width = ui.available_width();
        ui.set_max_width(width + 11.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(width);
            if self.toolbox.has(Tool::Opponent) {
                sides(ui, &mut self.editor);
            }
            let may_be_changed = self.editor.squad_lock(self.editor.side()) != SquadLock::Fixed;
            if may_be_changed || self.toolbox.has(Tool::Opponent) {
                squad(ui, &mut self.editor);
            }
            if self.toolbox.has_tile(TileSort::Call) || program.routines.len() != 1 {
                routines(ui, &mut self.editor, shell);
            }
            self.palette(ui);
            if self.toolbox.has_tile(TileSort::Set)
                || self.toolbox.has_tile(TileSort::Add)
                || !program.variables.is_empty()
            {
                variables(ui, &mut self.editor, shell);
            }
        });
    }
}

fn add_button(ui: &mut Ui, title: &str, command: Command, editor: &Editor, shell: &mut Shell) {
    let button = |ui: &mut Ui| editor.is_editable() && icon_button(ui, icons::PLUS_SQUARE, command.title()).clicked();
    if heading_with(ui, title, button) {
        shell.request(Request::Run(command));
    }
}

/// Marks the row if there is a problem at a spot that `is_here` picks.
fn badge(ui: &Ui, row: &Response, editor: &Editor, is_here: impl Fn(Spot) -> bool) {
    let theme = theme::of(ui);
    if let Some(finding) = editor.analysis().findings[editor.side()].iter().find(|finding| is_here(finding.spot)) {
        let at = row.rect.left_center() + vec2(24.0, -7.0);
        let severity = finding.severity;
        paint::badge(ui.painter(), at, icons::severity(severity), 11.0, theme.severity(severity), theme.panel);
    }
}

fn sides(ui: &mut Ui, editor: &mut Editor) {
    let theme = theme::of(ui);
    ui.spacing_mut().button_padding.x = 4.0;
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for side in Side::BOTH {
            let title = match editor.own_side {
                None => side.title(),
                Some(own) if own == side => "Yours",
                Some(_) => "Opponent",
            };
            let is_shown = side == editor.side();
            let ink = if is_shown { theme.side(side) } else { theme.muted };
            let fill = if is_shown { theme.tint(theme.side(side), 0.16) } else { theme.sunken };
            let button = Button::new(RichText::new(title).font(theme::bold(12.5)).color(ink)).fill(fill);
            let column = &mut columns[side];
            let size = vec2(column.available_width(), 24.0);
            let response = column.add_sized(size, button);
            describe(&response, &format!("Show {}'s program", side.title()));
            if response.on_hover_text(Command::SwitchSide.hint(column.ctx())).clicked() {
                editor.show_side(side);
            }
            if editor.own_side.is_none() && column.add_sized(size, Button::new(format!("Edit {title}"))).clicked() {
                editor.own_side = Some(side);
                editor.show_side(side);
            }
        }
    });
}

fn squad(ui: &mut Ui, editor: &mut Editor) {
    let rulebook = editor.battle().rules();
    let budget = editor.budget().map(|budget| format!(" / {budget}")).unwrap_or_default();
    let cost = format!("{} {}{budget}", icons::COIN_VERTICAL, editor.program().cost(rulebook));
    let icon = (icons::USERS_THREE, theme::of(ui).side(editor.side()));
    let row = list_row(ui, icon, "Squad", &cost, editor.focus.view == EditorPage::Squad);
    badge(ui, &row, editor, |spot| spot == Spot::Squad);
    if row.on_hover_text(Command::EditSquad.hint(ui.ctx())).clicked() {
        editor.show_squad(None);
    }
}

fn routines(ui: &mut Ui, editor: &mut Editor, shell: &mut Shell) {
    add_button(ui, "Routines", Command::NewRoutine, editor, shell);
    let program = editor.program();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        scroll_beyond(MOST_ROWS * 29.0).id_salt("routines").show_rows(ui, 28.0, program.routines.len(), |ui, rows| {
            for routine in &program.routines[rows] {
                routine_row(ui, routine, editor, shell);
            }
        });
    });
    if program.routines.is_empty() {
        muted(ui, "None yet, so the squad plays the default attack.");
    }
}

fn routine_row(ui: &mut Ui, routine: &Routine, editor: &mut Editor, shell: &mut Shell) {
    let remark = if editor.battle().armies[editor.side()].command.as_ref() == Some(&routine.name) {
        "plays"
    } else if routine.takes_a_unit() {
        "with @"
    } else {
        ""
    };
    let is_shown = editor.routine_id() == Some(routine.id) && editor.focus.view != EditorPage::Squad;
    let row = list_row(ui, routine_icon(routine, theme::of(ui)), &routine.name, remark, is_shown);
    describe(&row, &format!("Routine {}", routine.name));
    badge(ui, &row, editor, |spot| matches!(spot, Spot::Routine(id) | Spot::Tile(id, _) if id == routine.id));
    if row.clicked() || row.secondary_clicked() {
        editor.show_routine(routine.id);
    }
    if row.double_clicked() {
        shell.request(Request::Run(Command::Rename));
    }
    row.context_menu(|ui| command_menu(ui, shell, &ROUTINE_MENU));
}

fn variables(ui: &mut Ui, editor: &mut Editor, shell: &mut Shell) {
    add_button(ui, "Variables", Command::NewVariable, editor, shell);
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, variable) in editor.program().variables.iter().enumerate().take(2 * MAX_VARIABLES) {
        let icon = (icons::HASH, theme::of(ui).purple);
        let is_shown = editor.focus.variable == Some(index);
        let row = list_row(ui, icon, &variable.name, &format!("from {}", variable.start), is_shown);
        describe(&row, &format!("Variable {}", variable.name));
        if row.clicked() || row.secondary_clicked() {
            editor.show_variable(index);
        }
        row.context_menu(|ui| command_menu(ui, shell, &[Command::Rename, Command::FindUses, Command::Delete]));
    }
}
