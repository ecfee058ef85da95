//! The left panel: the rulebook's pages, its problems, and what to do with it.

use egui::{Label, RichText, ScrollArea, Sense, Ui};

use super::{RulebookPage, RulebookScreen};
use crate::formats::builtin;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{self, heading, heading_with, list_row, muted};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::screen::OpenedAs;
use crate::gui::shell::{Request, Shell};
use crate::rulebook::Rulebook;
use crate::words::{capitalised, clipped, printable, spaced};

const MOST_PROBLEMS_LISTED: usize = 20;

impl RulebookScreen {
    pub(super) fn contents(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let foot = egui::Panel::bottom(ui.id().with("foot")).frame(egui::Frame::NONE).show_separator_line(false);
        foot.resizable(false).show(ui, |ui| self.foot(ui, shell));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.pages(ui, shell));
    }

    fn pages(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (theme, rulebook) = (theme::of(ui), self.history.now());
        let same = |one: RulebookPage, other: RulebookPage| {
            one == other || matches!((one, other), (RulebookPage::Patches(_), RulebookPage::Patches(_)))
        };
        let (current, mut chosen) = (self.page, None);
        let mut row = |ui: &mut Ui, page: RulebookPage, icon, title: &str, remark: &str| {
            let is_faulty = self.findings.problems().iter().any(|(own, _)| same(*own, page));
            let icon = if is_faulty { (icons::WARNING_OCTAGON, theme.bad) } else { icon };
            if list_row(ui, icon, title, remark, same(page, current)).clicked() && !same(page, current) {
                chosen = Some(page);
            }
        };
        heading(ui, if rulebook.name.is_empty() { "Rulebook" } else { &rulebook.name });
        ui.spacing_mut().item_spacing.y = 1.0;
        row(ui, RulebookPage::General, (icons::SCALES, theme.gold), "General rules", "");
        let patches = match rulebook.patches.iter().filter(|patch| !patch.disabled).count() {
            _ if rulebook.patches.is_empty() => String::new(),
            on => format!("{on} on"),
        };
        row(ui, RulebookPage::Patches(0), (icons::PUZZLE_PIECE, theme.purple), "Patches", &patches);
        let adding = heading_with(ui, "Kinds", |ui| widgets::icon_button(ui, icons::PLUS_CIRCLE, "New kind").clicked());
        for (index, kind) in rulebook.kinds.iter().enumerate() {
            let (icon, cost) = ((icons::kind(Some(kind)), theme.blue), format!("cost {}", kind.cost));
            row(ui, RulebookPage::Kind(index), icon, &capitalised(&spaced(&kind.name)), &cost);
        }
        self.page = chosen.unwrap_or(current);
        if adding {
            // On the page of patches, the command would add a patch.
            self.page = RulebookPage::General;
            shell.request(Request::Run(Command::Insert));
        }
    }

    fn problems(&mut self, ui: &mut Ui) {
        let (theme, problems) = (theme::of(ui), self.findings.problems());
        for (page, problem) in problems.iter().take(MOST_PROBLEMS_LISTED) {
            ui.horizontal_top(|ui| {
                ui.label(RichText::new(icons::severity(problem.severity)).color(theme.severity(problem.severity)));
                let text = RichText::new(printable(&clipped(&capitalised(&problem.message), 120))).size(12.5);
                let label = ui.add(Label::new(text).wrap().sense(Sense::click()));
                if label.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                    self.page = *page;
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
            let other = shell.workbench.as_ref().map(|battle| battle.rulebook.clone());
            if let Some(other) = other.filter(|other| !in_use && other.rulebook != *builtin::classic())
                && ui.button("Open the Workshop's rules").clicked()
            {
                shell.open(Rulebook::clone(&other.rulebook).into(), other.path, OpenedAs::Main);
            }
            if ui.button("Save").on_hover_text(Command::Save.hint(ui.ctx())).clicked() {
                shell.request(Request::Run(Command::Save));
            }
            let title = if in_use { "In use in the Workshop" } else { "Use in the Workshop" };
            let usable = !in_use && self.findings.problems().is_empty();
            let button = ui.add_enabled_ui(usable, |ui| widgets::primary_button(ui, title)).inner;
            let why_not = if in_use { "The Workshop plays under these rules." } else { "Mend its problems first." };
            if button.on_disabled_hover_text(why_not).clicked() {
                shell.request(Request::Run(Command::UseRulebook));
            }
        });
    }
}
