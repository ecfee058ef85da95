use super::*;
use crate::battle::{Battle, Side};
use crate::library::manage::ImportedFile;

/// All but the samples.
fn titles(library: &Library) -> Vec<(Shelf, String)> {
    let own = library.entries().iter().filter(|entry| entry.shelf != Shelf::Samples);
    own.map(|entry| (entry.shelf, entry.title())).collect()
}

#[test]
fn no_name_chooses_where_a_file_goes_and_nothing_is_overwritten() {
    let (_folder, home, mut library) = empty_library();
    let kept = ["../../etc/x", "..\\..\\etc\\x", "..", "NUL", "亀"].map(|name| {
        let path = library.import(&named(name)).unwrap().path;
        path.strip_prefix(home.imported()).unwrap().to_str().unwrap().to_owned()
    });
    assert_eq!(kept, ["etc_x.json", "etc_x_2.json", "untitled.json", "nul_.json", "亀.json"]);
}

#[test]
fn one_damaged_file_hides_nothing_else() {
    let (folder, home, mut library) = empty_library();
    write(&home.library().join("a.json"), "{ broken");
    write(&home.library().join("b.json"), CLEAN);
    write(&folder.path().join("saved_programs/c.JSON"), CLEAN);
    library.refresh();
    let entries = library.entries();
    let own: Vec<_> = entries[..3].iter().map(|entry| (entry.shelf, entry.title(), entry.content.is_ok())).collect();
    assert_eq!(
        own,
        [(Shelf::Mine, "a.json".into(), false), (Shelf::Mine, "Zoë".into(), true), (Shelf::Local, "Zoë".into(), true)]
    );
    assert_eq!(entries.len(), 3 + builtin::samples().len());
}

#[test]
fn changes_from_outside_show_up_and_nothing_else_is_read_again() {
    let (_folder, home, mut library) = empty_library();
    let program = home.library().join("squads/a.json");
    write(&program, CLEAN);
    write(&home.library().join("b.json"), &battle_naming("squads/a.json"));
    write(&home.library().join("c.json"), CLEAN);
    write(&home.library().join(".git/d.json"), CLEAN);
    assert!(library.refresh());
    assert!(!library.refresh());
    let untouched = library.entries()[1].clone();

    write(&program, &CLEAN.replace("Zoë", "Changed"));
    assert!(library.refresh());
    assert!(untouched == library.entries()[1]);
    assert_eq!(library.entries()[0].content.as_ref().unwrap().title(), "Changed vs Changed");

    fs::remove_file(&program).unwrap();
    assert!(library.refresh());
    assert_eq!(titles(&library), [(Shelf::Mine, "b.json".into()), (Shelf::Mine, "Zoë".into())]);
}

#[cfg(unix)]
#[test]
fn a_link_back_to_the_library_lists_nothing_twice() {
    let (_folder, home, mut library) = empty_library();
    write(&home.library().join("inner/a.json"), CLEAN);
    std::os::unix::fs::symlink("..", home.library().join("inner/up")).unwrap();
    library.refresh();
    assert_eq!(titles(&library).len(), 1);
}

#[test]
fn importing_the_same_thing_twice_gives_one_entry() {
    let (_folder, _home, mut library) = empty_library();
    let battle = Document::load(Path::new("examples/battles/underdogs.json")).unwrap();
    for document in [named("Theirs"), battle] {
        let first = library.import(&document).unwrap();
        assert!(first.is_new);
        assert_eq!(library.import(&document), Ok(ImportedFile { is_new: false, ..first }));
    }
    let changed = Program { name: "Theirs".to_owned(), ..sample("archer_line") };
    assert!(library.import(&changed.into()).unwrap().is_new);
    assert_eq!(titles(&library).iter().filter(|(shelf, _)| *shelf == Shelf::Imported).count(), 3);
}

#[test]
fn own_drafts_join_the_field_only_when_asked_and_stay_there_under_a_new_name() {
    let (_folder, home, mut library) = empty_library();
    let draft = home.library().join("draft.json");
    write(&draft, CLEAN);
    let theirs = library.import(&named("Theirs")).unwrap().path;
    let in_field = |library: &Library, path: &Path| library.entry_at(path).unwrap().in_field;
    assert_eq!([in_field(&library, &draft), in_field(&library, &theirs)], [false, true]);

    library.set_in_field(&draft, true).unwrap();
    library.set_in_field(&theirs, false).unwrap();
    let renamed = library.rename(&draft, "Finished").unwrap();
    assert_eq!([in_field(&library, &renamed), in_field(&library, &theirs)], [true, false]);
}

#[test]
fn a_duplicate_is_the_players_own_under_a_free_name() {
    let (_folder, _home, mut library) = empty_library();
    let turtle = library.entries().iter().find(|entry| entry.title() == "Turtle").unwrap().clone();
    library.duplicate(&turtle).unwrap();
    let second = library.duplicate(&turtle).unwrap();
    assert_eq!(titles(&library), [(Shelf::Mine, "Turtle 2".into()), (Shelf::Mine, "Turtle 3".into())]);
    assert_eq!(Document::load(&second), Ok(named("Turtle 3")));
}

#[test]
fn renaming_replaces_nothing_and_battles_follow() {
    let (_folder, home, mut library) = empty_library();
    let [program, battle, taken] = ["a.json", "b.json", "hit_run.json"].map(|name| home.library().join(name));
    write(&program, CLEAN);
    write(&battle, &battle_naming("a.json"));
    write(&taken, "somebody else's");
    let renamed = library.rename(&program, " hit/run ").unwrap();
    assert_eq!(renamed, home.library().join("hit_run_2.json"));
    assert_eq!(fs::read_to_string(&taken).unwrap(), "somebody else's");
    assert!(!program.exists());
    assert_eq!(fs::read_to_string(&battle).unwrap().matches("\"hit_run_2.json\"").count(), 2);
    assert_eq!(load::<Battle>(&battle).unwrap().program(Side::Red).name, "hit/run");

    let rematch = library.rename(&battle, "Rematch").unwrap();
    assert_eq!(library.entry_at(&rematch).unwrap().title(), "Rematch");
}

#[test]
fn a_renamed_puzzle_keeps_its_progress() {
    use crate::puzzle::{Puzzle, PuzzleProgress};

    let (_folder, home, mut library) = empty_library();
    let path = library.import(&Document::load(Path::new("tests/fixtures/v1/puzzle.json")).unwrap()).unwrap().path;
    let mut progress = PuzzleProgress { hints: 2, ..PuzzleProgress::default() };
    home.keep_progress(&load::<Puzzle>(&path).unwrap(), &mut progress).unwrap();
    let renamed: Puzzle = load(&library.rename(&path, "Morning").unwrap()).unwrap();
    assert_eq!(home.progress(&renamed), Ok(progress));
}

#[test]
fn deleting_breaks_no_battle_and_can_be_undone() {
    let (_folder, home, mut library) = empty_library();
    let [program, battle] = ["a.json", "b.json"].map(|name| home.library().join(name));
    home.save(&named("First"), &program).unwrap();
    home.save(&named("Second"), &program).unwrap();
    write(&battle, &battle_naming("a.json"));
    let deleted = library.delete(&program).unwrap();
    assert!(library.entry_at(&program).is_none());
    assert_eq!(load::<Battle>(&battle).unwrap().program(Side::Blue).name, "Second");

    home.save(&named("Newcomer"), &program).unwrap();
    let restored = library.restore(&deleted).unwrap();
    assert_eq!(Document::load(&program), Ok(named("Newcomer")));
    assert_eq!(library.entry_at(&restored).unwrap().content, Ok(named("Second")));
    let counts = [&program, &restored].map(|path| home.versions(path).list().unwrap().len());
    assert_eq!(counts, [1, 2]);
}
