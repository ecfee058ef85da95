//! The sections and shelves, and the way to the challenges.

use egui::{Align, Layout, Ui};

use super::{LibraryPage, LibraryScreen};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{heading, list_row};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::entries::shelf_look;
use crate::gui::shell::{Request, Shell};
use crate::library::home::Shelf;
use crate::library::{Section, files, show_folder};
use crate::words::{Keyword, capitalised, grouped};

fn icon_of(section: Section) -> &'static str {
    match section {
        Section::Programs => icons::FLAG,
        Section::Battles => icons::SWORD,
        Section::Rulebooks => icons::SCROLL,
        Section::Puzzles => icons::PUZZLE_PIECE,
        Section::Games => icons::MAP_TRIFOLD,
        Section::Everything => icons::BOOKS,
    }
}

fn count_text(count: usize) -> String {
    if count == 0 { String::new() } else { grouped(count as u64) }
}

impl LibraryScreen {
    pub(super) fn sidebar(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let theme = theme::of(ui);
        ui.spacing_mut().item_spacing.y = 2.0;
        self.sections(ui);
        self.shelves(ui);
        heading(ui, "Friends");
        let is_on = matches!(self.page, LibraryPage::Challenges);
        if list_row(ui, (icons::SEAL, theme.gold), "Challenges", "", is_on).clicked() {
            self.page = LibraryPage::Challenges;
        }
        if list_row(ui, (icons::CLIPBOARD_TEXT, theme.muted), "Import a code…", "", false).clicked() {
            shell.request(Request::Run(Command::Import));
        }
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            let folder = shell.home.library();
            let row = list_row(ui, (icons::FOLDER_OPEN, theme.muted), "Open the folder", "", false);
            let tip = format!("The library is plain files in {}. You may move them or use git.", files::shown(&folder));
            if row.on_hover_text(tip).clicked() {
                shell.report(files::make_folder(&folder).and_then(|()| show_folder(&folder)));
            }
        });
    }

    fn sections(&mut self, ui: &mut Ui) {
        heading(ui, "Library");
        for &section in Section::ALL {
            let count = self.browser.rows().iter().filter(|row| row.is_in(section)).count();
            let is_on = self.is_browsing() && self.browser.query.section == section;
            if list_row(ui, (icon_of(section), theme::of(ui).muted), section.word(), &count_text(count), is_on)
                .clicked()
            {
                self.browser.query.section = section;
                self.page = LibraryPage::Browse;
            }
        }
    }

    /// A second click on a shelf shows all of them again.
    fn shelves(&mut self, ui: &mut Ui) {
        heading(ui, "Only");
        for shelf in [Shelf::Mine, Shelf::Imported, Shelf::Samples] {
            let query = &self.browser.query;
            let count = self.browser.rows().iter().filter(|row| row.is_in(query.section) && row.is_on(shelf)).count();
            let is_on = self.is_browsing() && query.shelf == Some(shelf);
            let title = capitalised(shelf.title());
            if list_row(ui, shelf_look(shelf, theme::of(ui)), &title, &count_text(count), is_on).clicked() {
                self.browser.query.shelf = if is_on { None } else { Some(shelf) };
                self.page = LibraryPage::Browse;
            }
        }
    }
}
