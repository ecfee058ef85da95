//! The list of entries, with its search and its order.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use egui::{Align, Context, Key, Layout, Popup, Rect, ScrollArea, Ui, vec2};

use super::actions::EntryAction;
use super::scores::ArenaScores;
use crate::formats::builtin;
use crate::gui::kit::icons;
use crate::gui::kit::widgets::{Picker, arrow_steps, empty_state, focus_and_select, text_field};
use crate::gui::parts::entries::{ENTRY_HEIGHT, EntryRow};
use crate::gui::shell::Shell;
use crate::library::home::Entry;
use crate::library::{CatalogueQuery, CatalogueRow, Section, SortOrder, catalogue};
use crate::rulebook::Rulebook;

#[derive(Default)]
pub(super) struct Browser {
    pub query: CatalogueQuery,
    pub scores: ArenaScores,
    pub wants_focus: bool,
    entries: Option<Rc<[Entry]>>,
    rows: Vec<CatalogueRow>,
    /// Indices of `rows`, as they are listed.
    found: Vec<usize>,
    found_for: Option<CatalogueQuery>,
    /// An index of `rows`.
    selected: Option<usize>,
    /// Indices of `found`.
    in_view: Range<usize>,
    scrolls_to_selection: bool,
}

fn built_in_rulebooks() -> &'static [Entry] {
    static ENTRIES: LazyLock<[Entry; 2]> = LazyLock::new(|| {
        [builtin::arena(), builtin::classic()].map(|rulebook| Entry::built_in(Rulebook::clone(rulebook).into()))
    });
    &*ENTRIES
}

impl Browser {
    pub fn rows(&self) -> &[CatalogueRow] {
        &self.rows
    }

    pub fn selected(&self) -> Option<&CatalogueRow> {
        self.rows.get(self.selected?)
    }

    pub fn follow(&mut self, ctx: &Context, shell: &Shell) {
        self.follow_library(shell);
        let in_view = self.found.get(self.in_view.clone()).unwrap_or_default();
        let wanted = in_view.iter().chain(&self.found).map(|&index| &self.rows[index]);
        if self.scores.follow(ctx, wanted) && self.query.order == SortOrder::Score {
            self.found_for = None;
        }
        self.follow_query();
    }

    /// The selection stays on its file, or else in its place in the list.
    fn follow_library(&mut self, shell: &Shell) {
        let entries = shell.library();
        if self.entries.as_ref().is_some_and(|known| Rc::ptr_eq(known, &entries)) {
            return;
        }
        let selected = self.selected().map(|row| row.entry.clone());
        let position = self.position();
        self.rows = catalogue(entries.iter().chain(built_in_rulebooks()), std::mem::take(&mut self.rows));
        self.scores.keep_only(&entries);
        self.entries = Some(entries);
        self.find();
        let is_selected = |row: &CatalogueRow| {
            selected.as_ref().is_some_and(|old| row.entry == *old || (old.path.is_some() && row.entry.path == old.path))
        };
        let neighbour = position.and_then(|position| self.found.get(position).or(self.found.last()));
        self.selected = self.rows.iter().position(is_selected).or(neighbour.copied());
        self.found_for = None;
    }

    fn find(&mut self) {
        self.found = self.query.find(&self.rows, |entry| self.scores.of(entry));
    }

    fn follow_query(&mut self) {
        if self.found_for.as_ref() == Some(&self.query) {
            return;
        }
        self.scrolls_to_selection |= self.found_for.is_some();
        let is_new_order = self.found_for.as_ref().is_some_and(|old| old.order != self.query.order);
        self.find();
        self.found_for = Some(self.query.clone());
        if is_new_order || self.position().is_none() {
            self.selected = self.found.first().copied();
        }
    }

    /// Of the selection in the list.
    fn position(&self) -> Option<usize> {
        self.found.iter().position(|&index| Some(index) == self.selected)
    }

    /// Widens the query if that would hide the file.
    pub fn select_file(&mut self, path: &Path, shell: &Shell) {
        self.follow_library(shell);
        let Some(index) = self.rows.iter().position(|row| row.entry.path.as_deref() == Some(path)) else { return };
        self.selected = Some(index);
        self.scrolls_to_selection = true;
        self.find();
        if self.position().is_none() {
            self.query =
                CatalogueQuery { section: self.rows[index].section(), order: self.query.order, ..Default::default() };
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<EntryAction> {
        let mut action = self.search_bar(ui);
        self.follow_query();
        ui.add_space(2.0);
        if self.found.is_empty() {
            empty_state(ui, icons::BOOKS, self.why_empty());
            return None;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let has_score_column = self.found.iter().any(|&index| self.rows[index].is_arena_program);
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ENTRY_HEIGHT, self.found.len(), |ui, positions| {
            if std::mem::take(&mut self.scrolls_to_selection) {
                let rows_down = self.position().unwrap_or(0) as f32 - positions.start as f32;
                let corner = ui.cursor().min + vec2(0.0, rows_down * ENTRY_HEIGHT);
                ui.scroll_to_rect(Rect::from_min_size(corner, vec2(1.0, ENTRY_HEIGHT)), None);
            }
            self.in_view = positions.clone();
            for position in positions {
                if let Some(asked) = self.row(ui, self.found[position], has_score_column) {
                    action = Some(asked);
                }
            }
        });
        action
    }

    fn search_bar(&mut self, ui: &mut Ui) -> Option<EntryAction> {
        let is_covered = Popup::is_any_open(ui.ctx()) || ui.memory(|memory| memory.top_modal_layer().is_some());
        let bar =
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), Layout::right_to_left(Align::Center), |ui| {
                if let Some(order) = Picker::keyword(ui, "Order", self.query.order) {
                    self.query.order = order;
                }
                text_field(ui, "Search names, authors, kinds and rulebooks", &mut self.query.search)
            });
        let field = bar.inner;
        if std::mem::take(&mut self.wants_focus) {
            focus_and_select(&field);
        }
        let has_the_keys = field.has_focus() || ui.memory(|memory| memory.focused().is_none());
        if has_the_keys && !is_covered {
            self.step(arrow_steps(ui));
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        is_entered.then_some(EntryAction::Open)
    }

    fn step(&mut self, steps: isize) {
        if steps != 0
            && let Some(position) = self.position()
        {
            self.selected = Some(self.found[position.saturating_add_signed(steps).min(self.found.len() - 1)]);
            self.scrolls_to_selection = true;
        }
    }

    fn row(&mut self, ui: &mut Ui, index: usize, has_score_column: bool) -> Option<EntryAction> {
        let row = &self.rows[index];
        let is_selected = self.selected == Some(index);
        let response = EntryRow { row, is_selected, score: self.scores.of(&row.entry), has_score_column }.show(ui);
        if response.clicked() || response.secondary_clicked() {
            self.selected = Some(index);
            ui.ctx().request_repaint();
        }
        let mut action = response.double_clicked().then_some(EntryAction::Open);
        response.context_menu(|ui| {
            for offered in EntryAction::IN_THE_MENU {
                if offered.suits(&row.entry) && ui.button(offered.title()).clicked() {
                    action = Some(offered);
                }
            }
        });
        action
    }

    fn why_empty(&self) -> &'static str {
        if !self.query.search.trim().is_empty() {
            return "Nothing here matches the search.";
        }
        match self.query.section {
            Section::Battles => "Battles and replays that you save in the Workshop, or import, are listed here.",
            Section::Puzzles => "Puzzles that you make or import are listed here. The built-in ones are under Puzzles.",
            Section::Games => "Skirmishes that you save, and their maps, are listed here.",
            _ => "What you save is listed as yours. Paste a friend's code anywhere to import it.",
        }
    }
}
