//! Reading a file of any format, for `compgrid check`: the app's own files too.

use std::path::Path;

use super::Disk;
use super::files::{self, folder_of, shown};
use super::recovery::JournalEntries;
use crate::arena::{EndlessLadder, LeagueProgress};
use crate::challenge::Seal;
use crate::formats::input::parse_any;
use crate::formats::{Document, Links, Stored, noun_of, read_root};
use crate::problem::Result;
use crate::program::edit::Clip;
use crate::puzzle::PuzzleProgress;

/// `None` for one of the app's own files that opens. They hold unfinished work, so there is no more to check.
pub fn load_any(path: &Path) -> Result<Option<Document>> {
    let text = files::read_text(path)?;
    read_any(&text, Disk::default().links(folder_of(path))).map_err(|error| error.within(&shown(path)))
}

pub fn read_any(text: &str, links: Links) -> Result<Option<Document>> {
    let (root, links) = parse_any(text, links)?;
    match noun_of(&root)?.as_str() {
        PuzzleProgress::NOUN => read_root::<PuzzleProgress>(&root, links).map(|_| None),
        JournalEntries::NOUN => read_root::<JournalEntries>(&root, links)?.all().map(|_| None),
        LeagueProgress::NOUN => read_root::<LeagueProgress>(&root, links).map(|_| None),
        EndlessLadder::NOUN => read_root::<EndlessLadder>(&root, links).map(|_| None),
        Seal::NOUN => read_root::<Seal>(&root, links).map(|_| None),
        Clip::NOUN => read_root::<Clip>(&root, links).map(|_| None),
        _ => Document::read(&root, links).map(Some),
    }
}
