//! The browser of everything that can be opened.

use std::path::Path;

use egui::{Align, Align2, Context, Key, Modifiers, Rect, Sense, Ui, Vec2, vec2};

use super::dialogs::{Stay, entered};
use crate::battle::Side;
use crate::formats::Document;
use crate::gui::kit::widgets::{
    banner, describe, dialog, heading, matches_query, muted, paint, scroll_beyond, text_field,
};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::thumbnail;
use crate::gui::shell::Shell;
use crate::gui::shell::screen::OpenedAs;
use crate::library::files::{shown, typed_path};
use crate::library::home::{Entry, Shelf};
use crate::problem::{Error, Result};

const RECENT_SHOWN: usize = 3;

struct LibraryRow {
    section: &'static str,
    entry: Entry,
    lines: Vec<String>,
}

pub(super) struct Library {
    role: OpenedAs,
    rows: Vec<LibraryRow>,
    query: String,
    highlighted: usize,
    error: Option<Error>,
    is_new: bool,
}

impl Library {
    pub fn new(role: OpenedAs, shell: &Shell) -> Self {
        let recent = shell
            .settings
            .recent
            .iter()
            .filter(|path| path.is_file())
            .map(|path| ("Recent", Entry::read(Shelf::Mine, path.clone(), false)));
        let library = shell.library();
        let shelved = library.iter().map(|entry| {
            (["My library", "saved_programs", "Samples", "Imported"][entry.shelf as usize], entry.clone())
        });
        let suits = |(_, entry): &(&str, Entry)| role == OpenedAs::Main || entry.program().is_some();
        let row = |(section, entry): (&'static str, Entry)| {
            let lines = entry.content.as_ref().map_or_else(
                |error| vec!["Damaged: this file cannot be opened.".to_owned(), error.to_string()],
                Document::summary,
            );
            LibraryRow { section, entry, lines }
        };
        let rows = recent.filter(suits).take(RECENT_SHOWN).chain(shelved.filter(suits)).map(row).collect();
        Self { role, rows, query: String::new(), highlighted: 0, error: None, is_new: true }
    }

    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Stay> {
        let title = if self.role == OpenedAs::Opponent { "Pick an opponent" } else { "Library" };
        let Some(entry) = dialog(ctx, title, 680.0, |ui| self.content(ui))? else { return Some(Stay::Open) };
        self.error = self.open(entry, shell).err();
        Some(if self.error.is_some() { Stay::Open } else { Stay::Closed })
    }

    /// A file is read again, as it may have changed since the list was made.
    fn open(&self, entry: Entry, shell: &mut Shell) -> Result<()> {
        match entry.load()? {
            document if self.role == OpenedAs::Opponent && !matches!(document, Document::Program(_)) => {
                return Err(document.mistaken_for("program"));
            }
            document => shell.open(document, entry.path.clone(), self.role),
        }
        Ok(())
    }

    fn content(&mut self, ui: &mut Ui) -> Option<Entry> {
        let is_entered = !self.is_new && entered(ui);
        let pressed = |key: Key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (down, up) = (pressed(Key::ArrowDown), pressed(Key::ArrowUp));
        let search = text_field(ui, "Search, or type the path of a file", &mut self.query);
        if std::mem::take(&mut self.is_new) || is_entered {
            search.request_focus();
        }
        let is_match = |row: &&LibraryRow| {
            let file = row.entry.path.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
            self.query.is_empty()
                || row.section != "Recent"
                    && matches_query(&self.query, &format!("{} {file} {}", row.entry.title(), row.lines.concat()))
        };
        let (shown_rows, typed): (Vec<&LibraryRow>, _) = (
            self.rows.iter().filter(is_match).collect(),
            typed_path(Path::new(""), self.query.trim_matches(['"', '\'', ' '])),
        );
        self.highlighted = if search.changed() {
            0
        } else {
            (self.highlighted + down).saturating_sub(up).min(shown_rows.len().saturating_sub(1))
        };
        let mut picked = None;
        if typed.is_file() || shown_rows.is_empty() && !self.query.is_empty() {
            let wanted = if typed.is_file() {
                ui.button(format!("Open {}", shown(&typed))).clicked()
            } else {
                muted(ui, "Nothing matches, and no file has that path.").clicked()
            };
            picked = (wanted || is_entered).then(|| Entry::read(Shelf::Mine, typed, false));
        }
        let height = (ui.ctx().content_rect().height() - 260.0).clamp(200.0, 560.0);
        scroll_beyond(height).auto_shrink(false).show(ui, |ui| {
            for (index, row) in shown_rows.iter().enumerate() {
                if index == 0 || shown_rows[index - 1].section != row.section {
                    heading(ui, row.section);
                }
                let response = row.show(ui, index == self.highlighted);
                if index == self.highlighted && down + up > 0 {
                    response.scroll_to_me(None);
                }
                if picked.is_none() && (response.clicked() || is_entered && index == self.highlighted) {
                    picked = Some(row.entry.clone());
                }
            }
        });
        if let Some(error) = &self.error {
            banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &error.to_string());
        }
        let system = ui.button("System dialog…").on_hover_text(
            "If nothing opens, this desktop has none: type the path above, or drop the file on the window.",
        );
        picked.or_else(|| {
            system
                .clicked()
                .then(|| rfd::FileDialog::new().pick_file())?
                .map(|path| Entry::read(Shelf::Mine, path, false))
        })
    }
}

/// A picture of any document, for the library and the import preview.
pub(super) fn portrait(ui: &Ui, rect: Rect, document: Option<&Document>) {
    let theme = theme::of(ui);
    let icon = match document {
        Some(Document::Program(program)) => return thumbnail(ui.painter(), rect, program, theme.blue),
        Some(Document::Battle(battle)) => {
            return thumbnail(ui.painter(), rect, battle.program(Side::Blue), theme.orange);
        }
        Some(Document::Replay(_)) => icons::FILM_STRIP,
        Some(Document::Rulebook(_)) => icons::BOOK_OPEN,
        Some(Document::Puzzle(_)) => icons::PUZZLE_PIECE,
        Some(Document::League(_) | Document::Challenge(_)) => icons::TROPHY,
        Some(Document::Roster(_)) => icons::USERS_THREE,
        Some(Document::Map(_) | Document::Game(_)) => icons::MAP_TRIFOLD,
        None => icons::WARNING_OCTAGON,
    };
    paint::icon(
        ui.painter(),
        rect.center(),
        icon,
        rect.height() * 0.55,
        if document.is_some() { theme.muted } else { theme.bad },
    );
}

impl LibraryRow {
    fn show(&self, ui: &mut Ui, is_highlighted: bool) -> egui::Response {
        let theme = theme::of(ui);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), Sense::CLICK);
        describe(&response, &format!("{}: {}", self.section, self.entry.title()));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let (painter, document) = (ui.painter(), self.entry.content.as_ref().ok());
        painter.rect_filled(
            rect,
            theme::RADIUS,
            if is_highlighted {
                theme.selected
            } else if response.hovered() {
                theme.raised
            } else {
                theme.sunken
            },
        );
        portrait(ui, Rect::from_min_size(rect.min + Vec2::splat(7.0), Vec2::splat(70.0)), document);
        let text = Rect::from_min_max(rect.min + vec2(90.0, 8.0), rect.max - vec2(10.0, 4.0));
        let file = self
            .entry
            .path
            .as_deref()
            .and_then(Path::file_name)
            .map_or("built in".into(), |name| name.to_string_lossy());
        let remark = paint::line(
            painter,
            text.right_top(),
            Align2::RIGHT_TOP,
            &format!("{} · {file}", document.map_or("damaged", Document::noun)),
            theme::font(theme::SMALL),
            theme.muted,
            240.0,
        );
        paint::line(
            painter,
            text.left_top(),
            Align2::LEFT_TOP,
            &self.entry.title(),
            theme::bold(14.5),
            theme.text,
            remark.left() - text.left() - 8.0,
        );
        let (first, rest) =
            self.lines.split_first().map_or(("", String::new()), |(first, rest)| (first, rest.join(" · ")));
        paint::line(
            painter,
            text.left_top() + vec2(0.0, 21.0),
            Align2::LEFT_TOP,
            first,
            theme::font(12.0),
            if document.is_some() { theme.muted } else { theme.bad },
            text.width(),
        );
        paint::paragraph(painter, text.with_min_y(text.top() + 39.0), Align::Min, &rest, theme::font(12.5), theme.text);
        response
    }
}

impl super::App {
    pub(super) fn browse(&mut self, _ctx: &Context, role: OpenedAs) {
        self.shell.rescan_library();
        self.dialog = Some(super::dialogs::Dialog::Library(Library::new(role, &self.shell)));
    }
}
