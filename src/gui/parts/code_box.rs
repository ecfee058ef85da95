//! A share code on the screen.

use egui::text::LayoutJob;
use egui::{FontId, Ui};

use crate::gui::kit::theme;
use crate::gui::kit::widgets::well;
use crate::words::{clipped, grouped};

const CHAT_MESSAGE: usize = 2000;

/// The start of `code`, in at most `rows` rows.
pub fn code_box(ui: &mut Ui, code: &str, rows: usize) {
    well(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let start = clipped(code, CHAT_MESSAGE);
        let mut text = LayoutJob::simple(start, FontId::monospace(10.5), theme::of(ui).muted, ui.available_width());
        text.wrap.break_anywhere = true;
        text.wrap.max_rows = rows;
        ui.label(ui.painter().layout_job(text));
    });
}

/// `512 characters, which fits a chat message.`
pub fn code_length(code: &str) -> String {
    let fit = if code.len() <= CHAT_MESSAGE {
        "which fits a chat message"
    } else {
        "too long for some chats: you can send it as a file"
    };
    format!("{} characters, {fit}.", grouped(code.len() as u64))
}
