//! The quick way into the library, for opening a file or picking an opponent, and open documents that follow its changes.

use std::path::{Path, PathBuf};

use egui::{Context, Rect, Ui, vec2};

use super::App;
use super::dialogs::{Dialog, Stay, entered};
use crate::battle::Side;
use crate::editor::Backing;
use crate::formats::Document;
use crate::gui::kit::system_dialog::SystemDialog;
use crate::gui::kit::widgets::{arrow_steps, banner, dialog, muted, scroll_beyond, text_field};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::entries::{ENTRY_HEIGHT, EntryRow, usual_role};
use crate::gui::shell::screen::{OpenDocument, OpenedAs, Tab};
use crate::gui::shell::{Request, Shell};
use crate::library::files::{shown, typed_path};
use crate::library::home::{Entry, Shelf};
use crate::library::{CatalogueQuery, CatalogueRow, Section, SortOrder, catalogue};
use crate::problem::{Error, Result};
use crate::words::Keyword;

const RECENT_SHOWN: usize = 3;

pub(super) struct OpenDialog {
    role: OpenedAs,
    rows: Vec<CatalogueRow>,
    /// Indices of `rows`, which come first while nothing is searched for.
    recent: Vec<usize>,
    search: String,
    /// Indices of `rows`, as they are listed.
    found: Vec<usize>,
    /// An index of `found`.
    highlighted: usize,
    error: Option<Error>,
    system_dialog: SystemDialog,
    is_new: bool,
}

impl OpenDialog {
    fn new(role: OpenedAs, shell: &Shell) -> Self {
        let mut rows = catalogue(shell.library().iter(), Vec::new());
        let mut recent = Vec::new();
        for path in shell.settings.recent.iter().filter(|path| path.is_file()).take(RECENT_SHOWN) {
            let known = rows.iter().position(|row| row.entry.path.as_ref() == Some(path));
            recent.push(known.unwrap_or(rows.len()));
            if known.is_none() {
                rows.push(CatalogueRow::of(&Entry::read(Shelf::Mine, path.clone(), false)));
            }
        }
        let mut dialog = Self {
            role,
            rows,
            recent,
            search: String::new(),
            found: Vec::new(),
            highlighted: 0,
            error: None,
            system_dialog: SystemDialog::default(),
            is_new: true,
        };
        dialog.find();
        dialog
    }

    fn find(&mut self) {
        let section = if self.role == OpenedAs::Opponent { Section::Programs } else { Section::Everything };
        let query = CatalogueQuery { section, shelf: None, search: self.search.clone(), order: SortOrder::Newest };
        self.found = query.find(&self.rows, |_| None);
        if self.search.is_empty() {
            self.found.sort_by_key(|index| self.recent.iter().position(|recent| recent == index).unwrap_or(usize::MAX));
        } else {
            let search = self.search.to_lowercase();
            self.found.sort_by_cached_key(|&index| !self.rows[index].title.to_lowercase().contains(&search));
        }
        self.highlighted = 0;
    }

    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Stay> {
        let title = if self.role == OpenedAs::Opponent { "Pick an opponent" } else { "Open" };
        let (picked, stay) = dialog(ctx, title, 640.0, |ui| (self.list(ui), self.footer(ui, shell)))?;
        let from_the_system = self.system_dialog.chosen(ctx).map(|path| Entry::read(Shelf::Mine, path, false));
        let Some(entry) = picked.or(from_the_system) else { return Some(stay) };
        self.error = self.open(&entry, shell).err();
        Some(if self.error.is_some() { Stay::Open } else { Stay::Closed })
    }

    fn open(&self, entry: &Entry, shell: &mut Shell) -> Result<()> {
        let document = entry.load()?;
        if self.role != OpenedAs::Opponent {
            shell.open(document, entry.path.clone(), usual_role(entry));
        } else if matches!(document, Document::Program(_)) {
            shell.open(document, entry.path.clone(), self.role);
        } else {
            return Err(document.mistaken_for("program"));
        }
        Ok(())
    }

    /// Gives the entry that was picked.
    fn list(&mut self, ui: &mut Ui) -> Option<Entry> {
        let is_entered = !self.is_new && entered(ui);
        let steps = arrow_steps(ui);
        let field = text_field(ui, "Search, or type the path of a file", &mut self.search);
        if std::mem::take(&mut self.is_new) || is_entered {
            field.request_focus();
        }
        if field.changed() {
            self.find();
        }
        self.highlighted = self.highlighted.saturating_add_signed(steps).min(self.found.len().saturating_sub(1));
        let typed = typed_path(Path::new(""), &self.search);
        let mut picked = None;
        if typed.is_file() || self.found.is_empty() {
            let is_clicked = if typed.is_file() {
                ui.button(format!("Open {}", shown(&typed))).clicked()
            } else {
                muted(ui, "Nothing matches, and no file has that path.").clicked()
            };
            if is_clicked || is_entered {
                picked = Some(Entry::read(Shelf::Mine, typed, false));
            }
        } else if is_entered {
            picked = Some(self.rows[self.found[self.highlighted]].entry.clone());
        }
        let clicked = ui.scope(|ui| self.rows(ui, steps != 0 || field.changed())).inner;
        picked.or(clicked)
    }

    fn rows(&self, ui: &mut Ui, scrolls_to_highlight: bool) -> Option<Entry> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = (ui.ctx().content_rect().height() - 260.0).clamp(180.0, 540.0);
        let mut clicked = None;
        scroll_beyond(height).auto_shrink(false).show_rows(ui, ENTRY_HEIGHT, self.found.len(), |ui, positions| {
            if scrolls_to_highlight {
                let rows_down = self.highlighted as f32 - positions.start as f32;
                let corner = ui.cursor().min + vec2(0.0, rows_down * ENTRY_HEIGHT);
                ui.scroll_to_rect(Rect::from_min_size(corner, vec2(1.0, ENTRY_HEIGHT)), None);
            }
            for position in positions {
                let row = &self.rows[self.found[position]];
                let is_selected = position == self.highlighted;
                if (EntryRow { row, is_selected, score: None, has_score_column: false }).show(ui).clicked() {
                    clicked = Some(row.entry.clone());
                }
            }
        });
        clicked
    }

    fn footer(&mut self, ui: &mut Ui, shell: &mut Shell) -> Stay {
        if let Some(error) = &self.error {
            banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &error.to_string());
        }
        let buttons = ui.horizontal(|ui| {
            let tip = "If nothing opens, this desktop has none: type the path above.";
            if ui.button("System dialog…").on_hover_text(tip).clicked() && !self.system_dialog.is_open() {
                self.system_dialog.pick_file(ui.ctx(), &[]);
            }
            if ui.button("Go to the library").on_hover_text("Rename, delete and compare there.").clicked() {
                shell.request(Request::Show(Tab::Library));
                return Stay::Closed;
            }
            Stay::Open
        });
        buttons.inner
    }
}

impl App {
    pub(super) fn browse(&mut self, role: OpenedAs) {
        self.shell.rescan_library();
        self.dialog = Some(Dialog::Open(OpenDialog::new(role, &self.shell)));
    }

    /// The file of the Workshop's Blue program.
    pub(super) fn workbench_file(&self) -> Option<PathBuf> {
        let Backing::Programs(ids) = self.screens.workshop.editor_view.editor.backing() else { return None };
        self.shell.path_of(ids[Side::Blue]).map(Path::to_owned)
    }

    fn opened_from(&self, path: &Path) -> Vec<(Tab, OpenDocument)> {
        let mut found = Vec::new();
        for &tab in Tab::ALL {
            let documents = self.screens.get(tab).documents();
            let from_the_file = documents.iter().filter(|held| self.shell.path_of(held.id) == Some(path));
            found.extend(from_the_file.map(|held| (tab, held.snapshot())));
        }
        found
    }

    /// Otherwise the next save would bring the old name back.
    pub(super) fn follow_rename(&mut self, path: &Path, name: &str) {
        for (tab, opened) in self.opened_from(path) {
            if opened.document.has_a_name() {
                self.shell.amend_saved(opened.id, |saved| *saved = saved.clone().renamed(name));
                let document = opened.document.renamed(name);
                self.replace_open(tab, "Rename the program", OpenDocument { document, ..opened });
            }
        }
    }

    /// Unsaved work stays as it is, and saving it then asks about the changed file.
    pub(super) fn reload(&mut self, path: &Path) {
        let Ok(document) = Document::load(path) else { return };
        for (tab, opened) in self.opened_from(path) {
            if !self.shell.is_unsaved(&opened) {
                let reloaded = OpenDocument { document: document.clone(), ..opened };
                self.shell.mark_saved(reloaded.clone(), Some(path.to_owned()));
                self.replace_open(tab, "Restore a version", reloaded);
            }
        }
    }

    /// For the Workshop's program it is an undo step with this `title`.
    fn replace_open(&mut self, tab: Tab, title: &str, opened: OpenDocument) {
        let workshop = &mut self.screens.workshop;
        match opened.document {
            Document::Program(program)
                if tab == Tab::Workshop
                    && opened.role == OpenedAs::Main
                    && program.own_rulebook() == workshop.battle().program(Side::Blue).own_rulebook() =>
            {
                workshop.revise(title, *program);
            }
            _ => self.screens.get_mut(tab).open(opened, &mut self.shell),
        }
    }
}
