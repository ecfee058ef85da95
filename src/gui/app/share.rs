//! Shows a share code, ready to copy.

use egui::text::LayoutJob;
use egui::{Context, FontId, Ui};

use super::dialogs::{Stay, entered};
use crate::formats::{Document, share_code};
use crate::gui::kit::widgets::{banner, dialog, muted, primary_button, scroll_beyond, segments, strong, well};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::{Request, Shell};
use crate::problem::Result;
use crate::words::{capitalised, clipped};

const CHAT_MESSAGE: usize = 2000;

pub(super) struct ShareDialog {
    offers: Vec<(Document, Result<String>)>,
    chosen: usize,
    is_new: bool,
}

impl ShareDialog {
    pub fn new(documents: Vec<Document>) -> Self {
        Self {
            offers: documents.into_iter().map(|document| (document.clone(), share_code(&document))).collect(),
            chosen: 0,
            is_new: true,
        }
    }

    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Stay> {
        dialog(ctx, "Share in one paste", 560.0, |ui| self.content(ui, shell))?
    }

    fn content(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Stay> {
        if self.offers.len() > 1 {
            let nouns: Vec<String> = self.offers.iter().map(|(document, _)| capitalised(document.noun())).collect();
            self.chosen = segments(ui, self.chosen, &nouns.iter().map(String::as_str).enumerate().collect::<Vec<_>>())
                .unwrap_or(self.chosen);
        }
        let (theme, (document, code)) = (theme::of(ui), self.offers.get(self.chosen)?);
        strong(ui, clipped(&document.title(), 120), theme::LARGE, theme.text);
        for line in document.summary() {
            muted(ui, clipped(&line, 240));
        }
        let code = match code {
            Ok(code) => code,
            Err(error) => {
                banner(ui, icons::WARNING_OCTAGON, theme.bad, &error.to_string());
                return Some(Stay::Open);
            }
        };
        well(ui).show(ui, |ui| {
            scroll_beyond(110.0).auto_shrink([false, true]).show(ui, |ui| {
                let mut text = LayoutJob::simple(
                    clipped(code, 2 * CHAT_MESSAGE),
                    FontId::monospace(10.5),
                    theme.muted,
                    ui.available_width(),
                );
                text.wrap.break_anywhere = true;
                ui.label(text)
            });
        });
        let fit = if code.len() <= CHAT_MESSAGE {
            "which fits a chat message"
        } else {
            "too long for most chats: send it as a file"
        };
        muted(ui, format!("{} characters, {fit}. To open it, paste it anywhere in compgrid.", code.len()));
        let is_entered = !std::mem::take(&mut self.is_new) && entered(ui);
        let row = ui.horizontal(|ui| {
            if primary_button(ui, "Copy the code").clicked() || is_entered {
                ui.ctx().copy_text(code.clone());
                shell.notify("The code is on the clipboard.");
                return Stay::Closed;
            }
            if ui.button("Save as a file…").clicked() {
                shell.request(Request::SaveCopy(document.clone()));
            }
            Stay::Open
        });
        Some(row.inner)
    }
}
