//! The left panel: the rulebook's pages, its problems, and what to do with it.

use egui::{Color32, Label, RichText, ScrollArea, Sense, Ui};

use super::{RulebookPage, RulebookScreen};
use crate::formats::builtin;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{self, heading, heading_with, list_row, muted};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::screen::OpenedAs;
use crate::gui::shell::{Request, Shell};
use crate::problem::Severity;
use crate::rulebook::Rulebook;
use crate::words::{capitalised, clipped, spaced};

const MOST_PROBLEMS_LISTED: usize = 20;

impl RulebookScreen {
    pub(super) fn contents(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let foot = egui::Panel::bottom(ui.id().with("foot")).frame(egui::Frame::NONE).show_separator_line(false);
        foot.resizable(false).show(ui, |ui| self.foot(ui, shell));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.pages(ui, shell));
    }

    fn pages(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let theme = theme::of(ui);
        let rulebook = self.history.now();
        let or_warning = |worst: Option<Severity>, icon: (&'static str, Color32)| match worst {
            Some(severity) => (icons::severity(severity), theme.severity(severity)),
            None => icon,
        };
        heading(ui, if rulebook.name.is_empty() { "Rulebook" } else { &rulebook.name });
        ui.spacing_mut().item_spacing.y = 1.0;

        let icon = or_warning(self.findings.worst_on(RulebookPage::General), (icons::SCALES, theme.gold));
        if list_row(ui, icon, "General rules", "", self.page == RulebookPage::General).clicked() {
            self.page = RulebookPage::General;
        }

        let icon = or_warning(self.findings.worst_in_patches(), (icons::PUZZLE_PIECE, theme.purple));
        let enabled = rulebook.patches.iter().filter(|patch| !patch.disabled).count();
        let remark = if rulebook.patches.is_empty() { String::new() } else { format!("{enabled} on") };
        let is_shown = matches!(self.page, RulebookPage::Patches(_));
        if list_row(ui, icon, "Patches", &remark, is_shown).clicked() && !is_shown {
            self.page = RulebookPage::Patches(0);
        }

        if heading_with(ui, "Kinds", |ui| widgets::icon_button(ui, icons::PLUS_CIRCLE, "New kind").clicked()) {
            shell.request(Request::Run(Command::NewKind));
        }
        for (index, kind) in rulebook.kinds.iter().enumerate() {
            let page = RulebookPage::Kind(index);
            let icon = or_warning(self.findings.worst_on(page), (icons::kind(Some(kind)), theme.blue));
            let title = capitalised(&spaced(&kind.name));
            if list_row(ui, icon, &title, &format!("cost {}", kind.cost), self.page == page).clicked() {
                self.page = page;
            }
        }
    }

    fn problems(&mut self, ui: &mut Ui) {
        let theme = theme::of(ui);
        let problems = self.findings.problems();
        for problem in problems.iter().take(MOST_PROBLEMS_LISTED) {
            ui.horizontal_top(|ui| {
                ui.label(RichText::new(icons::severity(problem.severity)).color(theme.severity(problem.severity)));
                let text = RichText::new(clipped(&problem.text, 120)).size(12.5);
                let label = ui.add(Label::new(text).wrap().sense(Sense::click()));
                if label.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                    self.page = problem.page;
                }
            });
        }
        if problems.len() > MOST_PROBLEMS_LISTED {
            muted(ui, format!("And {} more.", problems.len() - MOST_PROBLEMS_LISTED));
        }
        self.keep_page_in_range();
    }

    fn foot(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.add_space(6.0);
        if !self.findings.problems().is_empty() {
            heading(ui, "Problems");
            let list = widgets::scroll_beyond(130.0).id_salt("problems");
            list.auto_shrink([false, true]).show(ui, |ui| self.problems(ui));
        }
        ui.vertical_centered_justified(|ui| {
            let in_use = self.is_in_workshop(shell);
            if let Some(other) = shell.workbench.as_ref().map(|battle| battle.rulebook.clone())
                && !in_use
                && builtin::name_of(&other.rulebook).is_none()
                && ui.button("Open the Workshop's rules").clicked()
            {
                shell.open(Rulebook::clone(&other.rulebook).into(), other.path, OpenedAs::Main);
            }
            if ui.button("Save").on_hover_text(Command::Save.hint(ui.ctx())).clicked() {
                shell.request(Request::Run(Command::Save));
            }
            let title = if in_use { "In use in the Workshop" } else { "Use in the Workshop" };
            let usable = !in_use && !self.findings.has_errors();
            let button = ui.add_enabled_ui(usable, |ui| widgets::primary_button(ui, title)).inner;
            let why_not = if in_use { "The Workshop plays under these rules." } else { "Mend its errors first." };
            if button.on_disabled_hover_text(why_not).clicked() {
                shell.request(Request::Run(Command::UseRulebook));
            }
        });
    }
}
