//! The shortcut sheet and the About box.

use egui::Context;

use super::dialogs::Stay;
use crate::gui::kit::command::Menu;
use crate::gui::kit::widgets::{dialog, figure, heading, muted, scroll_beyond};
use crate::gui::shell::Shell;
use crate::library::files::shown;

const WITHOUT_A_COMMAND: [(&str, &str); 10] = [
    ("Insert a tile", "Type: rob sh"),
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
    dialog(ctx, "Shortcuts", 960.0, |ui| {
        scroll_beyond(ctx.content_rect().height() - 140.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(32.0, 4.0);
            ui.columns_const(|columns: &mut [egui::Ui; 3]| {
                heading(&mut columns[0], "Tiles and units");
                for (what, keys) in WITHOUT_A_COMMAND {
                    figure(&mut columns[0], what, keys, false);
                }
                for (column, menu) in [
                    (0, Menu::Edit),
                    (1, Menu::Run),
                    (1, Menu::Program),
                    (2, Menu::File),
                    (2, Menu::Go),
                    (2, Menu::View),
                    (2, Menu::Game),
                    (0, Menu::Help),
                ] {
                    heading(&mut columns[column], &menu.to_string());
                    for command in
                        menu.groups().iter().copied().flatten().filter(|command| !command.shortcuts().is_empty())
                    {
                        figure(&mut columns[column], command.title(), &command.shortcut_text(ctx), false);
                    }
                }
            });
        });
        Stay::Open
    })
}

pub(super) fn about(ctx: &Context, shell: &Shell) -> Option<Stay> {
    dialog(ctx, concat!("compgrid ", env!("CARGO_PKG_VERSION")), 480.0, |ui| {
        ui.label("Program a squad with tiles, then step through its battles and see why.");
        heading(ui, "Designs that it builds on");
        ui.label("The grid and its queues: Sean Howard's Three Hundred Mechanics, #017 to #019.");
        ui.label("The damage calculator and its patches: VCMI.");
        ui.label("Auto-resolve: Jagged Alliance 2.");
        heading(ui, "Licences");
        ui.label("compgrid is under MIT or Apache 2.0. It uses the Inter typeface (OFL) and Phosphor icons (MIT).");
        heading(ui, "Your files");
        muted(ui, shown(&shell.home.library()));
        Stay::Open
    })
}
