//! The library as a browser lists it: what each entry is, and which ones a search finds, in what order.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::entry::{Entry, Shelf};
use crate::battle::Army;
use crate::formats::{Document, builtin};
use crate::words::keywords;

keywords! {
    /// The sorts of document that are listed together.
    #[derive(Default)]
    pub enum Section {
        #[default]
        Programs = "Programs",
        Battles = "Battles",
        Rulebooks = "Rulebooks",
        Puzzles = "Puzzles",
        Games = "Games",
        Everything = "Everything",
    }
}

keywords! {
    #[derive(Default)]
    pub enum SortOrder {
        #[default]
        Newest = "Newest first",
        Name = "By name",
        Score = "Best score first",
        Tiles = "Fewest tiles first",
        Author = "By author",
        Rulebook = "By rulebook",
    }
}

/// What is shown of an entry, worked out once.
#[derive(Clone, Debug)]
pub struct CatalogueRow {
    pub entry: Entry,
    pub title: String,
    /// Empty for a document that has none.
    pub rulebook: String,
    /// A program's tiles in play.
    pub tiles: Option<u32>,
    pub is_arena_program: bool,
    sort_name: String,
    searched_text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CatalogueQuery {
    pub section: Section,
    /// `None` for all of them.
    pub shelf: Option<Shelf>,
    pub search: String,
    pub order: SortOrder,
}

/// Without letter case and accents, so that "zoe" finds "Zoë".
fn simplified(text: &str) -> String {
    text.nfkd().filter(|&letter| !is_combining_mark(letter)).collect::<String>().to_lowercase()
}

impl CatalogueRow {
    pub fn of(entry: &Entry) -> Self {
        let document = entry.content.as_ref().ok();
        let title = entry.title();
        let rulebook = document.and_then(Document::rulebook).map(|rules| rules.label()).unwrap_or_default();
        let program = entry.program();
        let file = entry.path.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let mut words = vec![title.as_str(), &rulebook, &file, document.map_or("damaged", Document::noun)];
        if let Some(document) = document {
            words.push(document.author());
        }
        if let Some(program) = program {
            words.push(&program.description);
            words.extend(program.units.iter().map(|unit| unit.kind.as_str()));
        }
        Self {
            searched_text: simplified(&words.join("\n")),
            sort_name: simplified(&title),
            entry: entry.clone(),
            tiles: program.map(|program| Army::new(program.clone()).tiles_in_play()),
            is_arena_program: program.is_some_and(|program| program.own_rulebook().plays_like(builtin::arena())),
            title,
            rulebook,
        }
    }

    pub fn author(&self) -> &str {
        self.entry.content.as_ref().map_or("", Document::author)
    }

    /// A damaged file is listed among the programs, where it will be noticed.
    pub fn section(&self) -> Section {
        match &self.entry.content {
            Ok(Document::Program(_)) | Err(_) => Section::Programs,
            Ok(Document::Battle(_) | Document::Replay(_)) => Section::Battles,
            Ok(Document::Rulebook(_)) => Section::Rulebooks,
            Ok(Document::Puzzle(_)) => Section::Puzzles,
            Ok(Document::Game(_) | Document::Map(_)) => Section::Games,
            Ok(_) => Section::Everything,
        }
    }

    pub fn is_in(&self, section: Section) -> bool {
        section == Section::Everything || section == self.section()
    }

    /// The player's own files count as one shelf, wherever they lie.
    pub fn is_on(&self, shelf: Shelf) -> bool {
        self.entry.shelf == shelf || (shelf == Shelf::Mine && self.entry.shelf == Shelf::Local)
    }
}

/// A row for each entry. Those of `known` are used again.
pub fn catalogue<'a>(entries: impl IntoIterator<Item = &'a Entry>, known: Vec<CatalogueRow>) -> Vec<CatalogueRow> {
    let mut known: HashMap<Entry, CatalogueRow> = known.into_iter().map(|row| (row.entry.clone(), row)).collect();
    entries.into_iter().map(|entry| known.remove(entry).unwrap_or_else(|| CatalogueRow::of(entry))).collect()
}

impl CatalogueQuery {
    /// The indices of the rows that it finds, in its order. `score` is from 0 to 1, where one is known.
    pub fn find(&self, rows: &[CatalogueRow], score: impl Fn(&Entry) -> Option<f64>) -> Vec<usize> {
        let search = simplified(&self.search);
        let is_found = |row: &CatalogueRow| {
            row.is_in(self.section)
                && self.shelf.is_none_or(|shelf| row.is_on(shelf))
                && search.split_whitespace().all(|word| row.searched_text.contains(word))
        };
        let mut found: Vec<usize> = (0..rows.len()).filter(|&index| is_found(&rows[index])).collect();
        found.sort_by_cached_key(|&index| name_and_number(&rows[index].sort_name));
        match self.order {
            SortOrder::Name => {}
            SortOrder::Newest => found.sort_by_key(|&index| Reverse(rows[index].entry.modified)),
            SortOrder::Score => {
                found.sort_by_cached_key(|&index| Reverse(score(&rows[index].entry).map(|share| (share * 1e6) as u32)));
            }
            SortOrder::Tiles => found.sort_by_key(|&index| rows[index].tiles.unwrap_or(u32::MAX)),
            SortOrder::Author => {
                found.sort_by_cached_key(|&index| (rows[index].author().is_empty(), simplified(rows[index].author())));
            }
            SortOrder::Rulebook => found.sort_by_key(|&index| &rows[index].rulebook),
        }
        found
    }
}

/// Puts "Plan 9" before "Plan 10".
fn name_and_number(name: &str) -> (&str, u64) {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (stem.trim_end(), name[stem.len()..].parse().unwrap_or_default())
}
