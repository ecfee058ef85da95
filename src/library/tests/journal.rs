use std::sync::Arc;

use serde_json::Value;

use super::*;
use crate::formats::MAX_BYTES;
use crate::jobs::Wake;
use crate::library::recovery::{Journal, JournalContents, JournalEntry, JournalState, JournalWriter};
use crate::rulebook::Rulebook;
use crate::testing::program;

#[derive(Clone)]
struct Nobody;

impl Wake for Nobody {
    fn wake(&self) {}
}

fn scratch_home() -> (TempDir, Home) {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    (folder, home)
}

fn unsaved(document: impl Into<Document>) -> JournalEntry {
    JournalEntry {
        document: document.into(),
        path: Some("a.json".into()),
        fingerprint: None,
        unsaved: true,
        screen: "Workshop".to_owned(),
        role: "main".to_owned(),
    }
}

fn state_of(entries: &[JournalEntry]) -> JournalState {
    JournalState {
        entries: (0..).zip(entries.iter().cloned().map(Arc::new)).collect(),
        place: json!({"screen": "Odds"}),
    }
}

fn leave_behind(home: &Home, entries: &[JournalEntry]) {
    JournalWriter::start(home.clone(), Vec::new(), Nobody).keep(state_of(entries));
}

fn left_behind(home: &Home) -> JournalContents {
    let orphans = Journal::orphans(home);
    assert_eq!(orphans.len(), 1);
    orphans[0].read()
}

fn journal_files(home: &Home) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> =
        fs::read_dir(home.path("recovery")).into_iter().flatten().map(|file| file.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|ending| ending == "json"));
    files.sort();
    files
}

/// The limit only keeps a broken test from hanging.
fn wait_for<T>(mut found: impl FnMut() -> Option<T>) -> T {
    for _ in 0..6000 {
        if let Some(found) = found() {
            return found;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never happened");
}

fn with_patch(path: &Path) -> Rulebook {
    Rulebook { patches: vec![read_patch(path).unwrap()], ..Rulebook::clone(builtin::classic()) }
}

#[test]
fn a_journal_is_an_orphan_only_once_its_window_is_gone() {
    let (_folder, home) = scratch_home();
    let tiles = json!([{"act": {"who": null}}, {"if": {"test": null, "loose": ["flanking"]}}]);
    let entries = [unsaved(program("Ada captain c5", tiles))];
    let writer = JournalWriter::start(home.clone(), Vec::new(), Nobody);
    writer.keep(state_of(&entries));
    wait_for(|| (journal_files(&home).len() == 2).then_some(()));
    assert_eq!(Journal::orphans(&home).len(), 0);
    drop(writer);
    let contents = left_behind(&home);
    assert_eq!(contents.entries, entries);
    assert_eq!(contents.place["screen"], "Odds");
}

#[test]
fn a_document_past_the_size_limit_comes_back_with_the_others() {
    let (_folder, home) = scratch_home();
    let large = Program { description: "long ".repeat(MAX_BYTES / 5), ..sample("turtle") };
    let entries = [unsaved(large), unsaved(named("Small"))];
    leave_behind(&home, &entries);
    assert!(fs::metadata(&journal_files(&home)[0]).unwrap().len() > MAX_BYTES as u64);
    assert!(left_behind(&home).entries == entries);
}

#[test]
fn a_damaged_document_is_set_aside_and_costs_no_other() {
    let (_folder, home) = scratch_home();
    let entries = ["First", "Second", "Third"].map(|name| unsaved(named(name)));
    leave_behind(&home, &entries);
    let damaged = &journal_files(&home)[1];
    fs::write(damaged, "{\"format\": \"compg").unwrap();
    let contents = left_behind(&home);
    assert_eq!(contents.entries, [entries[0].clone(), entries[2].clone()]);
    let kept = home.path("recovery").join("damaged").join(damaged.file_name().unwrap());
    assert!(contents.faults[0].to_string().contains(&files::shown(&kept)));
    assert_eq!(fs::read(kept).unwrap(), fs::read(damaged).unwrap());
}

#[test]
fn a_failed_write_is_tried_again_unasked() {
    let (_folder, home) = scratch_home();
    write(&home.path("recovery"), "in the way");
    let entries = [unsaved(named("Patient"))];
    let writer = JournalWriter::start(home.clone(), Vec::new(), Nobody);
    writer.keep(state_of(&entries));
    assert!(wait_for(|| writer.news()).is_err());
    fs::remove_file(home.path("recovery")).unwrap();
    assert!(wait_for(|| writer.news()).is_ok());
    assert_eq!(journal_files(&home).len(), 2);
    drop(writer);
    assert_eq!(left_behind(&home).entries, entries);
}

#[test]
fn a_closed_document_and_a_superseded_journal_go() {
    let (_folder, home) = scratch_home();
    let entries = ["Kept", "Closed"].map(|name| unsaved(named(name)));
    leave_behind(&home, &entries);
    let writer = JournalWriter::start(home.clone(), Journal::orphans(&home), Nobody);
    writer.keep(state_of(&entries));
    writer.keep(state_of(&entries[..1]));
    drop(writer);
    assert_eq!(left_behind(&home).entries, entries[..1]);
}

#[test]
fn a_linked_patch_stays_linked_and_outlives_its_file() {
    let (_folder, home) = scratch_home();
    let lua = home.path("mods/double.lua");
    write(&lua, "-- first");
    let before = with_patch(&lua);
    leave_behind(&home, &[unsaved(before.clone())]);

    write(&lua, "-- second");
    let Document::Rulebook(rulebook) = left_behind(&home).entries.remove(0).document else { panic!() };
    assert_eq!(rulebook.patches[0].path.as_ref(), Some(&lua));
    assert_eq!(&*rulebook.patches[0].source, "-- second");

    fs::remove_file(&lua).unwrap();
    assert_eq!(left_behind(&home).entries[0].document, before.into());
}

#[test]
fn the_version_1_journal_opens_whole_and_around_a_damaged_page() {
    let (_folder, home) = scratch_home();
    let mut stored: Value = serde_json::from_str(include_str!("../../../tests/fixtures/v1/recovery.json")).unwrap();
    let path = home.path("recovery/window-abc123.json");
    write(&path, &stored.to_string());
    let whole = left_behind(&home).entries;
    assert_eq!(whole[0].path.as_deref(), Some(Path::new("mine.json")));
    assert_eq!(whole[0].fingerprint, Some(files::Fingerprint(7)));
    assert!(whole[0].unsaved);
    assert_eq!(whole[0].document.to_value(Links::Sealed), stored["pages"][0]["document"]);

    stored["pages"].as_array_mut().unwrap().insert(0, json!({"unsaved": true, "document": {}}));
    write(&path, &stored.to_string());
    let contents = left_behind(&home);
    assert_eq!(contents.entries, whole);
    assert_eq!(contents.faults.len(), 1);
}
