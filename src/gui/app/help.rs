//! The shortcut sheet and the About box.

use egui::{Context, Ui};

use super::dialogs::Stay;
use crate::gui::kit::command::Menu;
use crate::gui::kit::widgets::{dialog, figure, heading, muted, scroll_beyond};
use crate::gui::shell::Shell;
use crate::library::files::shown;
use crate::words::Keyword;

const WITHOUT_A_COMMAND: [(&str, &str); 10] = [
    ("Insert a tile or a rule", "Type: if rob can sh"),
    ("Move through tiles", "Arrows"),
    ("Select several", "Shift+Arrows"),
    ("Add to the selection", "Ctrl+click"),
    ("Next field; leave the fields", "Tab; Escape"),
    ("Pan the queue", "Drag, or the wheel"),
    ("Zoom the queue", "Ctrl+wheel"),
    ("Squad: recruit or place", "Type: kay c1"),
    ("Squad: pick a unit", "Arrows"),
    ("Squad: move the unit", "Alt+Arrows"),
];

pub(super) fn shortcuts(ctx: &Context) -> Option<Stay> {
    dialog(ctx, "Shortcuts", 1040.0, |ui| {
        scroll_beyond(ctx.content_rect().height() - 140.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(32.0, 4.0);
            ui.columns_const(|columns: &mut [Ui; 3]| {
                heading(&mut columns[0], "Tiles and units");
                for (what, keys) in WITHOUT_A_COMMAND {
                    figure(&mut columns[0], what, keys, false);
                }
                for &menu in Menu::ALL {
                    let shortest = columns.iter_mut().min_by_key(|column| column.cursor().top() as i32);
                    if let Some(column) = shortest {
                        shortcuts_of(column, menu);
                    }
                }
            });
        });
        Stay::Open
    })
}

fn shortcuts_of(ui: &mut Ui, menu: Menu) {
    let mut commands = menu.groups().concat();
    commands.retain(|command| !command.shortcuts().is_empty());
    if !commands.is_empty() {
        heading(ui, menu.word());
    }
    for command in commands {
        figure(ui, command.title(), &command.shortcut_text(ui.ctx()), false);
    }
}

pub(super) fn about(ctx: &Context, shell: &Shell) -> Option<Stay> {
    dialog(ctx, concat!("compgrid ", env!("CARGO_PKG_VERSION")), 480.0, |ui| {
        ui.label("Program a squad with tiles, then step through its battles and see why.");
        heading(ui, "Designs that it builds on");
        ui.label("The grid and its commands: Sean Howard's Three Hundred Mechanics, #017 to #019.");
        ui.label("The damage calculator and its patches: VCMI.");
        ui.label("Auto-resolve: Jagged Alliance 2.");
        heading(ui, "Licences");
        ui.label("compgrid is under MIT or Apache 2.0. It uses the Inter typeface (OFL) and Phosphor icons (MIT).");
        heading(ui, "Your files");
        muted(ui, shown(&shell.home.library()));
        Stay::Open
    })
}
