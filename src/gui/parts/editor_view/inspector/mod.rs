//! The Details pane: every field of whatever is selected.

mod condition;
mod form;
mod named;
mod sensor;
mod tile;

use egui::Ui;

use super::{FocusedField, Signals, Statistics};
use crate::editor::{Editor, EditorPage};
use crate::gui::kit::command::Command;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{describe, strong};
use crate::gui::parts::playback::Playback;
use crate::gui::shell::{Request, Shell};
use crate::words::counted;

struct Inspector<'a> {
    editor: &'a mut Editor,
    playback: &'a mut Playback,
    signals: &'a mut Signals,
    field: Option<FocusedField>,
    shell: &'a mut Shell,
}

pub(super) fn show(
    ui: &mut Ui,
    editor: &mut Editor,
    playback: &mut Playback,
    signals: &mut Signals,
    field: Option<FocusedField>,
    statistics: Option<&Statistics>,
    shell: &mut Shell,
) {
    let focus = editor.focus.clone();
    let mut inspector = Inspector { editor, playback, signals, field, shell };
    ui.add_space(4.0);
    match (focus.view, focus.unit, focus.variable, &focus.tiles[..]) {
        (EditorPage::Squad, Some(unit), ..) => inspector.unit(ui, unit),
        (EditorPage::Squad, None, ..) => inspector.program(ui),
        (_, _, Some(variable), _) => inspector.variable(ui, variable),
        (.., &[tile]) => ui.push_id(tile, |ui| inspector.tile(ui, tile, statistics)).inner,
        (.., []) => inspector.routine(ui),
        (.., tiles) => {
            strong(ui, counted(tiles.len(), "tile"), theme::LARGE, theme::of(ui).text);
            inspector.buttons(
                ui,
                &[Command::WrapInIf, Command::Extract, Command::Duplicate, Command::Disable, Command::Delete],
            );
        }
    }
}

impl Inspector<'_> {
    fn buttons(&mut self, ui: &mut Ui, commands: &[Command]) {
        ui.horizontal_wrapped(|ui| {
            for &command in commands.iter().filter(|_| self.editor.is_editable()) {
                let button = ui.add(egui::Button::new(command.title()).wrap_mode(egui::TextWrapMode::Extend));
                describe(&button, &format!("Details › {}", command.title()));
                if button.on_hover_text(command.hint(ui.ctx())).clicked() {
                    self.shell.request(Request::Run(command));
                }
            }
        });
    }
}
