//! Asks before something that is in use is deleted.

use egui::Context;

use super::lists::use_choices;
use super::theme_of;
use crate::editor::Editor;
use crate::gui::kit::widgets::{dialog, list_row, muted, primary_button, scroll_beyond};
use crate::program::Name;
use crate::words::{counted, quoted};

pub(super) fn confirm_deletion(ctx: &Context, editor: &mut Editor, sort: Name, index: usize) {
    let name = editor.program().name_at(sort, index).unwrap_or_default().to_owned();
    let uses = use_choices(theme_of(ctx), editor, sort, &name);
    let is_settled = dialog(ctx, &format!("Delete the {sort}?"), 460.0, |ui| {
        let mut is_settled = false;
        ui.label(format!("{} is used by {}:", quoted(&name), counted(uses.len(), "tile")));
        scroll_beyond(220.0).show_rows(ui, 28.0, uses.len(), |ui, rows| {
            for tile in &uses[rows] {
                if list_row(ui, tile.icon, &tile.title, &tile.remark, false).clicked() {
                    editor.go_to(editor.side(), tile.value);
                    is_settled = true;
                }
            }
        });
        muted(ui, "They stay, marked as problems, until you change them. Undo brings it back.");
        ui.horizontal(|ui| {
            if primary_button(ui, "Delete anyway").clicked() {
                editor.delete_named(sort, index);
                is_settled = true;
            }
            is_settled |= ui.button("Keep it").clicked();
        });
        is_settled
    });
    if is_settled != Some(false) {
        editor.doomed = None;
        ctx.request_repaint();
    }
}
