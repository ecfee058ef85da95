//! The selected entry: what it is, and what can be done with it.

use egui::{Label, RichText, ScrollArea, Sense, Ui, Vec2};

use super::actions::EntryAction;
use super::browser::Browser;
use super::scores::BATTLES_FOR_A_SCORE;
use super::versions::VersionList;
use crate::formats::Document;
use crate::gui::kit::widgets::{
    banner, checkbox, empty_state, figure, icon_button, muted, name_field, primary_button, strong,
};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::entries::{portrait, shelf_look, side_buttons};
use crate::gui::shell::Shell;
use crate::library::CatalogueRow;
use crate::library::files::shown;
use crate::library::home::{Entry, Shelf};
use crate::words::{capitalised, clipped, percent};

#[derive(Default)]
pub(super) struct Details {
    pub starts_renaming: bool,
    versions: VersionList,
    action: Option<EntryAction>,
}

impl Details {
    pub fn show(&mut self, ui: &mut Ui, browser: &Browser, shell: &mut Shell) -> Option<EntryAction> {
        let Some(row) = browser.selected() else {
            empty_state(ui, icons::CURSOR_CLICK, "What you select is shown here.");
            return None;
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.name(ui, row);
            ui.add_space(4.0);
            ui.horizontal_top(|ui| {
                let (picture, _) =
                    ui.allocate_exact_size(Vec2::splat((ui.available_width() * 0.44).min(170.0)), Sense::hover());
                let (_, colour) = shelf_look(row.entry.shelf, theme::of(ui));
                portrait(ui, picture, row.entry.content.as_ref().ok(), colour);
                ui.add_space(4.0);
                ui.vertical(|ui| facts(ui, row, browser));
            });
            about(ui, row, browser);
            ui.add_space(2.0);
            self.main_buttons(ui, &row.entry);
            self.file_buttons(ui, &row.entry);
            if let Some(action) = self.versions.show(ui, &row.entry, shell) {
                self.action = Some(action);
            }
        });
        self.action.take()
    }

    fn name(&mut self, ui: &mut Ui, row: &CatalogueRow) {
        let starts = std::mem::take(&mut self.starts_renaming);
        if !EntryAction::StartRenaming.suits(&row.entry) {
            strong(ui, clipped(&row.title, 120), theme::LARGE, theme::of(ui).text);
            return;
        }
        ui.scope(|ui| {
            ui.style_mut().override_font_id = Some(theme::bold(theme::LARGE));
            if let Some(name) = name_field(ui, "Name", &row.title, starts) {
                self.action = Some(EntryAction::Rename(name));
            }
        });
    }

    fn main_buttons(&mut self, ui: &mut Ui, entry: &Entry) {
        if entry.shelf == Shelf::Imported
            && let Some(battle) = entry.content.as_ref().ok().and_then(Document::battle)
        {
            if let Some(role) = side_buttons(ui, battle) {
                self.action = Some(EntryAction::OpenAs(role));
            }
            return;
        }
        ui.horizontal_wrapped(|ui| {
            if EntryAction::Open.suits(entry) && primary_button(ui, "Open").clicked() {
                self.action = Some(EntryAction::Open);
            }
            let offers = [
                (EntryAction::Fight, "Make it the opponent of the program in the Workshop."),
                (EntryAction::Compare, "Show it beside an earlier version or any other program."),
                (EntryAction::Challenge, "Seal it, and fight a friend who cannot see it first."),
            ];
            for (action, tip) in offers {
                if action.suits(entry) && ui.button(action.title()).on_hover_text(tip).clicked() {
                    self.action = Some(action);
                }
            }
        });
    }

    fn file_buttons(&mut self, ui: &mut Ui, entry: &Entry) {
        ui.horizontal(|ui| {
            let offers = [
                (EntryAction::StartRenaming, icons::PENCIL_SIMPLE),
                (EntryAction::Duplicate, icons::COPY),
                (EntryAction::ShowInFolder, icons::FOLDER_OPEN),
                (EntryAction::Delete, icons::TRASH),
            ];
            for (action, icon) in offers {
                if action.suits(entry) && icon_button(ui, icon, action.title()).clicked() {
                    self.action = Some(action);
                }
            }
            match &entry.path {
                Some(path) => {
                    let file = path.file_name().unwrap_or_default().to_string_lossy();
                    let label = Label::new(RichText::new(file).small().color(theme::of(ui).muted));
                    ui.add(label.truncate().show_tooltip_when_elided(false)).on_hover_text(shown(path))
                }
                None => muted(ui, "Duplicate it to make it your own."),
            };
        });
        let mut joins = entry.in_field;
        let join = EntryAction::JoinTheField(!joins);
        let tip = "Odds and the coach then measure your programs against it, where no league is being played.";
        if join.suits(entry) && checkbox(ui, &mut joins, join.title()).on_hover_text(tip).changed() {
            self.action = Some(join);
        }
    }
}

fn facts(ui: &mut Ui, row: &CatalogueRow, browser: &Browser) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let noun = row.entry.content.as_ref().map_or("damaged file", Document::noun);
    figure(ui, &capitalised(noun), row.entry.shelf.title(), false);
    if !row.author().is_empty() {
        figure(ui, "Author", &clipped(row.author(), 60), false);
    }
    if !row.rulebook.is_empty() {
        figure(ui, "Rulebook", &row.rulebook, false);
    }
    if let Some(program) = row.entry.program() {
        figure(ui, "Cost", &program.cost(program.own_rulebook()).to_string(), false);
        figure(ui, "Tiles", &row.tiles.unwrap_or_default().to_string(), false);
    }
    if let Some(score) = browser.scores.of(&row.entry) {
        figure(ui, "Score", &percent(score), true).on_hover_text(format!(
            "Wins and half the draws against every opponent of the five leagues, in {BATTLES_FOR_A_SCORE} battles each."
        ));
    }
}

fn about(ui: &mut Ui, row: &CatalogueRow, browser: &Browser) {
    let theme = theme::of(ui);
    let lines = match &row.entry.content {
        Ok(Document::Program(program)) => vec![program.description.clone()],
        Ok(other) => other.summary(),
        Err(error) => return banner(ui, icons::WARNING_OCTAGON, theme.bad, &clipped(&error.to_string(), 400)),
    };
    for line in lines.iter().filter(|line| !line.is_empty()) {
        muted(ui, clipped(line, 300));
    }
    if let Some(Err(error)) = browser.scores.result_of(&row.entry) {
        let first = clipped(&error.problems()[0].cause, 200);
        banner(ui, icons::WARNING, theme.gold, &format!("It has no score, as it cannot play: {first}."));
    }
}
