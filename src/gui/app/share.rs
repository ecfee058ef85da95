//! Shows a share code, ready to copy.

use egui::{Context, Ui};

use super::dialogs::{Stay, entered};
use crate::formats::{Document, share_code};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{banner, dialog, link, muted, primary_button, segments, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::code_box::{code_box, code_length};
use crate::gui::shell::screen::Tab;
use crate::gui::shell::{Request, Shell};
use crate::problem::Result;
use crate::words::{capitalised, clipped};

pub(super) struct ShareDialog {
    offers: Vec<ShareOffer>,
    chosen: usize,
    is_new: bool,
}

struct ShareOffer {
    document: Document,
    code: Result<String>,
}

impl ShareDialog {
    pub fn new(documents: Vec<Document>) -> Self {
        let offers =
            documents.into_iter().map(|document| ShareOffer { code: share_code(&document), document }).collect();
        Self { offers, chosen: 0, is_new: true }
    }

    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Stay> {
        dialog(ctx, "Share in one paste", 560.0, |ui| {
            self.choose(ui);
            let is_entered = !std::mem::take(&mut self.is_new) && entered(ui);
            Some(self.offers.get(self.chosen)?.show(ui, is_entered, shell))
        })?
    }

    fn choose(&mut self, ui: &mut Ui) {
        if self.offers.len() < 2 {
            return;
        }
        let nouns: Vec<String> = self.offers.iter().map(|offer| capitalised(offer.document.noun())).collect();
        let options: Vec<(usize, &str)> = nouns.iter().map(String::as_str).enumerate().collect();
        if let Some(picked) = segments(ui, self.chosen, &options) {
            self.chosen = picked;
        }
    }
}

impl ShareOffer {
    fn show(&self, ui: &mut Ui, is_entered: bool, shell: &mut Shell) -> Stay {
        let theme = theme::of(ui);
        strong(ui, clipped(&self.document.title(), 120), theme::LARGE, theme.text);
        for line in self.document.summary() {
            muted(ui, clipped(&line, 240));
        }
        let code = match &self.code {
            Ok(code) => code,
            Err(error) => {
                banner(ui, icons::WARNING_OCTAGON, theme.bad, &error.to_string());
                return Stay::Open;
            }
        };
        code_box(ui, code, 5);
        muted(ui, format!("{} To open it, paste it anywhere in compgrid.", code_length(code)));
        let buttons = ui.horizontal(|ui| {
            if primary_button(ui, "Copy the code").clicked() || is_entered {
                ui.ctx().copy_text(code.clone());
                shell.notify("The code is on the clipboard.");
                return Stay::Closed;
            }
            if ui.button("Save as a file…").clicked() {
                shell.request(Request::SaveCopy(self.document.clone()));
            }
            let tip = "This code shows your program, so a friend can tune against it. A sealed challenge does not.";
            if matches!(self.document, Document::Program(_))
                && link(ui, "Challenge a friend instead").on_hover_text(tip).clicked()
            {
                shell.request(Request::RunIn(Tab::Library, Command::Challenge));
                shell.request(Request::Show(Tab::Library));
                return Stay::Closed;
            }
            Stay::Open
        });
        buttons.inner
    }
}
