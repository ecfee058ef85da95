//! The lists of routines and variables.

use egui::{Color32, Ui, vec2};

use crate::battle::Side;
use crate::editor::{Editor, EditorPage};
use crate::gui::kit::command::Command;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{describe, heading_with, icon_button, list_row, muted, paint, scroll_beyond};
use crate::gui::shell::{Request, Shell, command_menu};
use crate::problem::Severity;
use crate::program::Routine;
use crate::program::check::{Finding, Spot};

/// Longer lists scroll by themselves, so that the palette stays in reach.
const MOST_ROWS: f32 = 6.5;

pub(super) fn routine_icon(routine: &Routine, theme: &Theme) -> (&'static str, Color32) {
    if routine.command { (icons::FLAG, theme.gold) } else { (icons::PUZZLE_PIECE, theme.purple) }
}

fn add_button(ui: &mut Ui, title: &str, command: Command, editor: &Editor, shell: &mut Shell) {
    if heading_with(ui, title, |ui| {
        editor.is_editable() && icon_button(ui, icons::PLUS_SQUARE, command.title()).clicked()
    }) {
        shell.request(Request::Run(command));
    }
}

fn badge<'a>(ui: &Ui, row: &egui::Response, mut findings: impl Iterator<Item = &'a Finding>) {
    if let Some(Finding { severity, .. }) = findings.next() {
        let (theme, severity): (_, Severity) = (theme::of(ui), *severity);
        paint::badge(
            ui.painter(),
            row.rect.left_center() + vec2(24.0, -7.0),
            icons::severity(severity),
            11.0,
            theme.severity(severity),
            theme.panel,
        );
    }
}

fn sides(ui: &mut Ui, editor: &mut Editor) {
    let theme = theme::of(ui);
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for side in Side::BOTH {
            let is_shown = side == editor.side();
            let text = egui::RichText::new(["Yours", "Opponent"][side]).font(theme::bold(12.5)).color(if is_shown {
                theme.side(side)
            } else {
                theme.muted
            });
            let button =
                egui::Button::new(text).fill(if is_shown { theme.tint(theme.side(side), 0.16) } else { theme.sunken });
            let column = &mut columns[side];
            let response = column.add_sized(vec2(column.available_width(), 24.0), button);
            describe(&response, &format!("Show {}'s program", side.title()));
            if response.on_hover_text(Command::SwitchSide.hint(column.ctx())).clicked() {
                editor.show_side(side);
            }
        }
    });
}

pub(super) fn routines(ui: &mut Ui, editor: &mut Editor, shell: &mut Shell) {
    sides(ui, editor);
    let (theme, program, battle, analysis) =
        (theme::of(ui), editor.program(), editor.battle().clone(), editor.analysis());
    let findings = &analysis.findings[editor.side()];
    let budget = battle.rules().budget.map(|budget| format!(" / {budget}")).unwrap_or_default();
    let squad = list_row(
        ui,
        (icons::USERS_THREE, theme.side(editor.side())),
        "Squad",
        &format!("cost {}{budget}", program.cost(battle.rules())),
        editor.focus.view == EditorPage::Squad,
    );
    badge(ui, &squad, findings.iter().filter(|finding| finding.spot == Spot::Squad));
    if squad.on_hover_text(Command::EditSquad.hint(ui.ctx())).clicked() {
        editor.show_squad(None);
    }
    add_button(ui, "Routines", Command::NewRoutine, editor, shell);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        scroll_beyond(MOST_ROWS * 29.0).id_salt("routines").show_rows(ui, 28.0, program.routines.len(), |ui, rows| {
            for routine in &program.routines[rows] {
                let plays = battle.armies[editor.side()].command.as_ref() == Some(&routine.name);
                let remark = if plays {
                    "plays"
                } else if routine.takes_a_unit() {
                    "with @"
                } else {
                    ""
                };
                let is_shown = editor.routine_id() == Some(routine.id) && editor.focus.view != EditorPage::Squad;
                let row = list_row(ui, routine_icon(routine, theme), &routine.name, remark, is_shown);
                describe(&row, &format!("Routine {}", routine.name));
                badge(
                    ui,
                    &row,
                    findings.iter().filter(
                        |finding| matches!(finding.spot, Spot::Routine(id) | Spot::Tile(id, _) if id == routine.id),
                    ),
                );
                if row.clicked() || row.secondary_clicked() {
                    editor.show_routine(routine.id);
                }
                if row.double_clicked() {
                    shell.request(Request::Run(Command::Rename));
                }
                row.context_menu(|ui| {
                    command_menu(
                        ui,
                        shell,
                        &[
                            Command::Rename,
                            Command::MarkPlayable,
                            Command::DuplicateRoutine,
                            Command::FindUses,
                            Command::DeleteRoutine,
                        ],
                    )
                });
            }
        });
    });
    if program.routines.is_empty() {
        muted(ui, "None yet, so the squad plays the default attack.");
    }
}

pub(super) fn variables(ui: &mut Ui, editor: &mut Editor, shell: &mut Shell) {
    add_button(ui, "Variables", Command::NewVariable, editor, shell);
    let program = editor.program();
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, variable) in program.variables.iter().enumerate().take(2 * crate::program::MAX_VARIABLES) {
        let row = list_row(
            ui,
            (icons::HASH, theme::of(ui).purple),
            &variable.name,
            &format!("from {}", variable.start),
            editor.focus.variable == Some(index),
        );
        describe(&row, &format!("Variable {}", variable.name));
        if row.clicked() || row.secondary_clicked() {
            editor.show_variable(index);
        }
        row.context_menu(|ui| command_menu(ui, shell, &[Command::Rename, Command::FindUses, Command::Delete]));
    }
}
