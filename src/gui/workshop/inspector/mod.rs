//! The Details pane: every field of whatever is selected.

mod condition;
mod form;
mod named;
mod tile;

use egui::Ui;

use super::editor::{Signals, Statistics};
use super::work::{View, Work};
use crate::gui::command::Command;
use crate::gui::playback::Playback;
use crate::gui::shell::{Request, Shell};
use crate::gui::theme;
use crate::gui::widgets::{describe, strong};
use crate::words::counted;

struct Inspector<'a> {
    work: &'a mut Work,
    playback: &'a mut Playback,
    signals: &'a mut Signals,
    shell: &'a mut Shell,
}

pub(super) fn show(
    ui: &mut Ui,
    work: &mut Work,
    playback: &mut Playback,
    signals: &mut Signals,
    statistics: Option<&Statistics>,
    shell: &mut Shell,
) {
    let (focus, mut inspector) = (work.focus.clone(), Inspector { work, playback, signals, shell });
    ui.add_space(4.0);
    match (focus.view, focus.unit, focus.variable, &focus.tiles[..]) {
        (View::Squad, Some(unit), ..) => inspector.unit(ui, unit),
        (View::Squad, None, ..) => inspector.program(ui),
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
    signals.field = None;
}

impl Inspector<'_> {
    fn buttons(&mut self, ui: &mut Ui, commands: &[Command]) {
        ui.horizontal_wrapped(|ui| {
            for &command in commands.iter().filter(|_| self.work.is_editable()) {
                let button = ui.add(egui::Button::new(command.title()).wrap_mode(egui::TextWrapMode::Extend));
                describe(&button, &format!("Details › {}", command.title()));
                if button.on_hover_text(command.hint(ui.ctx())).clicked() {
                    self.shell.request(Request::Run(command));
                }
            }
        });
    }
}
