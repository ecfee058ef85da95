//! The line above the canvas, and the first start's hint below it.

use egui::{Align, Label, Layout, Rect, RichText, Ui, UiBuilder};

use crate::editor::{Backing, Editor};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{icon_button, link, muted};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::transport::command_buttons;
use crate::gui::shell::{Request, Shell};
use crate::program::{Routine, walk};
use crate::words::counted;

const ZOOMS: [(Command, &str); 3] = [
    (Command::Fit, icons::FRAME_CORNERS),
    (Command::ZoomIn, icons::MAGNIFYING_GLASS_PLUS),
    (Command::ZoomOut, icons::MAGNIFYING_GLASS_MINUS),
];

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, routine: &Routine, is_pointing: bool, shell: &mut Shell) {
    let theme = theme::of(ui);
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 24.0), Layout::right_to_left(Align::Center), |ui| {
        command_buttons(ui, &ZOOMS, 26.0, |_| true)
            .into_iter()
            .for_each(|command| shell.request(Request::Run(command)));
        let beats = editor.analysis().timings[editor.side()].routines.get(&routine.id).copied().unwrap_or_default();
        let length =
            if beats.0 == beats.1 { counted(beats.1, "beat") } else { format!("up to {}", counted(beats.1, "beat")) };
        muted(ui, format!("{} · {length}", counted(walk(&routine.tiles).count(), "tile")));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if is_pointing {
                ui.add(
                    Label::new(
                        RichText::new("Click the order to ask about. Escape cancels.")
                            .font(theme::bold(theme::BODY))
                            .color(theme.gold),
                    )
                    .truncate(),
                );
                return;
            }
            if editor.can_go_back() && icon_button(ui, icons::ARROW_LEFT, Command::GoBack.title()).clicked() {
                editor.go_back();
            }
            let is_idle = routine.command
                && editor.is_editable()
                && editor.battle().armies[editor.side()].command.as_ref() != Some(&routine.name);
            ui.scope(|ui| {
                ui.set_max_width((ui.available_width() - if is_idle { 130.0 } else { 0.0 }).max(20.0));
                ui.add(Label::new(RichText::new(&routine.name).font(theme::bold(14.0))).truncate());
            });
            if is_idle && link(ui, "Play this command").clicked() {
                editor.play_command(editor.side(), Some(routine.name.clone()));
            }
        });
    });
}

pub(super) fn has_hint(editor: &Editor, shell: &Shell) -> bool {
    shell.settings.is_new_here && editor.backing() != Backing::None
}

pub(super) fn hint(ui: &mut Ui, room: Rect, editor: &Editor, shell: &mut Shell) {
    if !has_hint(editor, shell) {
        return;
    }
    shell.settings.is_new_here = editor.history().undo_title().is_none();
    let theme = theme::of(ui);
    ui.painter().rect_filled(room, theme::RADIUS, theme.tint(theme.gold, 0.12));
    ui.scope_builder(
        UiBuilder::new().max_rect(room.shrink2(egui::vec2(8.0, 0.0))).layout(Layout::right_to_left(Align::Center)),
        |ui| {
            shell.settings.is_new_here &= !icon_button(ui, icons::X, "Hide the hint").clicked();
            if link(ui, "New here? Try the puzzles").clicked() {
                shell.request(Request::Run(Command::ShowPuzzles));
            }
            let text = format!("{}  Press Space to play, then drag a tile and see what changes.", icons::LIGHTBULB);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
        },
    );
}
