//! The Details pane: every field of whatever is selected.

mod condition;
mod form;
mod named;
mod sensor;
mod tile;

use egui::Ui;

use super::{EditorView, FocusedField, Signals, Tool};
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
    has_debugger: bool,
    shell: &'a mut Shell,
}

pub(super) fn show(ui: &mut Ui, view: &mut EditorView, field: Option<FocusedField>, shell: &mut Shell) {
    let focus = view.editor.focus.clone();
    let statistics = view.statistics.as_deref();
    let has_debugger = view.toolbox.has(Tool::Debugger);
    let mut inspector = Inspector {
        editor: &mut view.editor,
        playback: &mut view.playback,
        signals: &mut view.signals,
        field,
        has_debugger,
        shell,
    };
    ui.add_space(4.0);
    match (focus.view, focus.unit, focus.variable, &focus.tiles[..]) {
        (EditorPage::Squad, Some(unit), ..) => inspector.unit(ui, unit),
        (EditorPage::Squad, None, ..) => inspector.program(ui),
        (_, _, Some(variable), _) => inspector.variable(ui, variable),
        (.., &[tile]) => ui.push_id(tile, |ui| inspector.tile(ui, tile, statistics)).inner,
        (.., []) => inspector.routine(ui),
        (.., tiles) => {
            strong(ui, format!("{} selected", counted(tiles.len(), "tile")), theme::LARGE, theme::of(ui).text);
            inspector.buttons(
                ui,
                &[Command::WrapInIf, Command::Extract, Command::Duplicate, Command::Disable, Command::Delete],
            );
        }
    }
}

impl Inspector<'_> {
    fn buttons(&mut self, ui: &mut Ui, commands: &[Command]) {
        if !self.editor.is_editable() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for &command in commands {
                let button = ui.add(egui::Button::new(command.title()).wrap_mode(egui::TextWrapMode::Extend));
                describe(&button, &format!("Details › {}", command.title()));
                if button.on_hover_text(command.hint(ui.ctx())).clicked() {
                    self.shell.request(Request::Run(command));
                }
            }
        });
    }
}
