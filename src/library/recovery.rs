//! Unsaved work, kept where the next start can find it after a crash.
//!
//! Each window has a journal of its own and holds a lock on a file beside it. The system frees the
//! lock however the process ends, so a journal whose lock can be taken has no window.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::files::{self, Fingerprint};
use super::home::Home;
use crate::formats::layout::Object;
use crate::formats::tree::Node;
use crate::formats::{Document, Links, Stored};
use crate::problem::{Error, Result};

/// One open document.
#[derive(Clone, Debug, PartialEq)]
pub struct JournalEntry {
    pub document: Document,
    pub path: Option<PathBuf>,
    pub fingerprint: Option<Fingerprint>,
    pub unsaved: bool,
    pub is_opponent: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct JournalEntries(pub Vec<JournalEntry>);

pub struct Journal {
    path: PathBuf,
    _lock: File,
}

impl Journal {
    pub fn create(home: &Home) -> Result<Self> {
        let folder = home.path("recovery");
        files::make_folder(&folder)?;
        let made = tempfile::Builder::new()
            .prefix("window-")
            .suffix(".lock")
            .tempfile_in(&folder)
            .and_then(|file| file.keep().map_err(|fault| fault.error));
        let locked =
            made.and_then(|(lock, path)| lock.lock().map(|()| Self { path: path.with_extension("json"), _lock: lock }));
        locked.map_err(|fault| Error::new(format!("{}: {}", files::shown(&folder), fault.kind())))
    }

    /// The journals that no window holds, latest first. Each is now held by the caller.
    pub fn orphans(home: &Home) -> Vec<Self> {
        let files = fs::read_dir(home.path("recovery")).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut found: Vec<Self> = files
            .filter(|path| path.extension().is_some_and(|extension| extension == "json"))
            .filter_map(|path| Self::claim(&path))
            .collect();
        found.sort_by_key(|journal| {
            std::cmp::Reverse(fs::metadata(&journal.path).and_then(|about| about.modified()).ok())
        });
        found
    }

    fn claim(path: &Path) -> Option<Self> {
        let lock = File::options().create(true).append(true).open(path.with_extension("lock")).ok()?;
        lock.try_lock().ok()?;
        Some(Self { path: path.to_owned(), _lock: lock })
    }

    pub fn read(&self) -> Result<JournalEntries> {
        super::load(&self.path)
    }

    pub fn write(&self, pages: &JournalEntries) -> Result<()> {
        files::write_atomically(&self.path, crate::formats::to_text(pages, Links::Sealed).as_bytes())
    }

    /// For when the work has been saved, given up, or moved somewhere safe.
    pub fn discard(self) {
        // A journal that stays behind only offers its work once more.
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

impl Stored for JournalEntries {
    const NOUN: &'static str = "recovery";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, _links: Links) -> Result<Self> {
        let page = |node: &Node| {
            let fields = node.fields(&["path", "fingerprint", "unsaved", "opponent", "document"])?;
            Ok(JournalEntry {
                document: Document::read(fields.needed("document")?, Links::Sealed)?,
                path: fields.optional("path", Node::text)?.map(PathBuf::from),
                fingerprint: fields.optional("fingerprint", Node::integer)?.map(Fingerprint),
                unsaved: fields.or_default("unsaved", Node::boolean)?,
                is_opponent: fields.or_default("opponent", Node::boolean)?,
            })
        };
        node.fields(&["format", "version", "pages"])?.needed("pages")?.list(page).map(Self)
    }

    fn write(&self, _links: Links) -> Object {
        let page = |page: &JournalEntry| {
            let origin = Object::default()
                .maybe("path", page.path.as_deref().and_then(Path::to_str))
                .maybe("fingerprint", page.fingerprint.map(|own| own.0));
            origin
                .with("unsaved", page.unsaved)
                .unless_blank("opponent", page.is_opponent)
                .with("document", page.document.to_value(Links::Sealed))
        };
        Object::default().with("pages", self.0.iter().map(page).collect::<Value>())
    }
}
