//! The format `compgrid-recovery`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::damage::Patch;
use crate::formats::document::to_value;
use crate::formats::layout::Object;
use crate::formats::tree::{self, Node};
use crate::formats::{Document, LinkedFiles, Links, Stored, read_root};
use crate::library::Disk;
use crate::library::files::Fingerprint;
use crate::problem::Result;

const PAGE_KEYS: [&str; 8] = ["path", "fingerprint", "unsaved", "opponent", "screen", "role", "document", "linked"];

/// One open document.
#[derive(Clone, Debug, PartialEq)]
pub struct JournalEntry {
    pub document: Document,
    pub path: Option<PathBuf>,
    pub fingerprint: Option<Fingerprint>,
    pub unsaved: bool,
    /// The screen that held it and what as, in the window's words. Either may be empty.
    pub screen: String,
    pub role: String,
}

/// One file of a journal, in which each document has opened or has not.
pub struct JournalEntries(Vec<Result<JournalEntry>>);

impl JournalEntries {
    /// Fails if any document does not open.
    pub fn all(self) -> Result<Vec<JournalEntry>> {
        self.0.into_iter().collect()
    }
}

impl Stored for JournalEntries {
    const NOUN: &'static str = "recovery";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, _links: Links) -> Result<Self> {
        let pages = node.fields(&["format", "version", "pages", "place"])?.needed("pages")?;
        Ok(Self(pages.items()?.iter().map(read_page).collect()))
    }

    fn write(&self, _links: Links) -> Object {
        let pages: Value = self.0.iter().flatten().map(write_page).collect();
        Object::default().needing_version(2).with("pages", pages)
    }
}

pub(super) fn read_each(text: Result<String>) -> Vec<Result<JournalEntry>> {
    match text.and_then(|text| read_root(&tree::parse(&text)?, Links::Sealed)) {
        Ok(JournalEntries(entries)) => entries,
        Err(fault) => vec![Err(fault)],
    }
}

pub(super) fn entry_text(entry: &JournalEntry) -> String {
    to_value(&JournalEntries(vec![Ok(entry.clone())]), Links::Sealed).to_string()
}

pub(super) fn place_text(place: &Value) -> String {
    let mut file = to_value(&JournalEntries(Vec::new()), Links::Sealed);
    file["place"] = place.clone();
    file.to_string()
}

/// A place that cannot be read is no loss of work, so it counts as none.
pub(super) fn read_place(text: &str) -> Value {
    serde_json::from_str::<Value>(text).map(|file| file["place"].clone()).unwrap_or_default()
}

fn read_page(node: &Node) -> Result<JournalEntry> {
    let fields = node.fields(&PAGE_KEYS)?;
    let disk = Disk::default();
    let linked = fields.get("linked").and_then(|linked| Document::read(linked, disk.links(Path::new(""))).ok());
    let document = match linked {
        Some(document) => document,
        None => Document::read(fields.needed("document")?, Links::Sealed)?,
    };
    let is_opponent = fields.or_default("opponent", Node::boolean)?;
    Ok(JournalEntry {
        document,
        path: fields.optional("path", Node::text)?.map(PathBuf::from),
        fingerprint: fields.optional("fingerprint", Node::integer)?.map(Fingerprint),
        unsaved: fields.or_default("unsaved", Node::boolean)?,
        screen: fields.or_default("screen", Node::text)?,
        role: if is_opponent { "opponent".to_owned() } else { fields.or_default("role", Node::text)? },
    })
}

/// A document that names files is written twice: with its links, and whole for when one of those files is gone.
fn write_page(entry: &JournalEntry) -> Object {
    let whole = entry.document.to_value(Links::Sealed);
    let linked = entry.document.to_value(Links::From { folder: Path::new(""), files: &AbsoluteLinks::default() });
    let has_links = linked != whole;
    Object::default()
        .maybe("path", entry.path.as_deref().and_then(Path::to_str))
        .maybe("fingerprint", entry.fingerprint.map(|fingerprint| fingerprint.0))
        .with("unsaved", entry.unsaved)
        .unless_blank("screen", entry.screen.as_str())
        .unless_blank("role", entry.role.as_str())
        .with("document", whole)
        .maybe("linked", has_links.then_some(linked))
}

/// Names each file by its whole path, so that it comes back spelt as it was.
#[derive(Default)]
struct AbsoluteLinks(Disk);

impl LinkedFiles for AbsoluteLinks {
    fn find(&self, folder: &Path, typed: &str) -> Result<PathBuf> {
        self.0.find(folder, typed)
    }

    fn link_to(&self, _folder: &Path, file: &Path) -> Option<String> {
        if !file.is_file() {
            return None;
        }
        std::path::absolute(file).ok()?.into_os_string().into_string().ok()
    }

    fn read_text(&self, file: &Path) -> Result<String> {
        self.0.read_text(file)
    }

    fn read_patch(&self, file: &Path) -> Result<Patch> {
        self.0.read_patch(file)
    }
}
