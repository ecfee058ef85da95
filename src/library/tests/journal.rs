use super::*;
use crate::library::recovery::{Journal, JournalEntries, JournalEntry};
use crate::testing::program;

#[test]
fn a_journal_is_an_orphan_only_once_its_window_is_gone() {
    let folder = TempDir::new().unwrap();
    let (home, unfinished) = (
        Home::at(folder.path()),
        program("Ada captain c5", json!([{"act": {"who": null}}, {"if": {"test": null, "loose": ["flanking"]}}])),
    );
    let pages = JournalEntries(vec![JournalEntry {
        document: unfinished.into(),
        path: Some("a.json".into()),
        fingerprint: None,
        unsaved: true,
        is_opponent: false,
    }]);
    let journal = Journal::create(&home).unwrap();
    journal.write(&pages).unwrap();
    assert_eq!(Journal::orphans(&home).len(), 0);
    drop(journal);
    assert_eq!(Journal::orphans(&home)[0].read().unwrap(), pages);
}

#[test]
fn the_version_1_journal_opens_whole() {
    let recovery::JournalEntries(pages) = load(Path::new("tests/fixtures/v1/recovery.json")).unwrap();
    let page = &pages[0];
    assert_eq!(
        (page.path.as_deref(), page.fingerprint, page.unsaved),
        (Some(Path::new("mine.json")), Some(files::Fingerprint(7)), true)
    );
    let stored: serde_json::Value =
        serde_json::from_str(include_str!("../../../tests/fixtures/v1/recovery.json")).unwrap();
    assert_eq!(page.document.to_value(Links::Sealed), stored["pages"][0]["document"]);
}
