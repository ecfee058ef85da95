use super::*;
use crate::library::files::{SaveTarget, typed_path};

#[test]
fn a_typed_name_gives_a_file_that_the_library_lists_and_stays_the_documents_name() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("old")).unwrap();
    let cases = [
        ("plan v1.2", "plan v1.2.json", "plan v1.2"),
        (" plan.json ", "plan.json", "plan"),
        ("Plan.JSON", "Plan.JSON", "Plan"),
        ("plan.txt", "plan.txt.json", "plan.txt"),
        ("\"quoted\"", "quoted.json", "quoted"),
        ("hit/run", "hit_run.json", "hit/run"),
        (r"hit\run", "hit_run.json", r"hit\run"),
        ("old/plan", "old/plan.json", "plan"),
        (r"old\plan", "old/plan.json", "plan"),
        ("./new/plan", "new/plan.json", "plan"),
        ("a:b?", "a_b_.json", "a:b?"),
        ("CON", "CON_.json", "CON"),
        ("com1.old", "com1_.old.json", "com1.old"),
        ("wait...", "wait.json", "wait..."),
        (".hidden", "hidden.json", ".hidden"),
        ("--json", "json.json", "--json"),
        ("..", "untitled.json", ".."),
        ("~plan", "~plan.json", "~plan"),
        ("亀の陣", "亀の陣.json", "亀の陣"),
    ];
    for (typed, file, name) in cases {
        let wanted = SaveTarget { path: folder.path().join(file), name: name.to_owned() };
        assert_eq!(SaveTarget::of(folder.path(), typed, "json"), Ok(wanted));
    }
    for nameless in ["", "  ", ".json", "old/", "~", "~/"] {
        assert!(SaveTarget::of(folder.path(), nameless, "json").is_err(), "{nameless:?}");
    }
    let long = SaveTarget::of(folder.path(), &"亀".repeat(300), "json").unwrap();
    assert!(files::write_atomically(&long.path, b"{}").is_ok());
}

#[test]
fn a_tilde_is_the_users_home() {
    let home = std::env::home_dir().unwrap();
    assert_eq!(SaveTarget::of(Path::new("library"), "~/plan", "json").unwrap().path, home.join("plan.json"));
    assert_eq!(typed_path(Path::new(""), "~/no such plan.json"), home.join("no such plan.json"));
}

#[test]
fn a_file_is_found_however_its_path_was_copied() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("my plans/v1.2.json");
    write(&file, CLEAN);
    let address = format!("file://{}", file.to_str().unwrap().replace(' ', "%20"));
    for typed in ["my plans/v1.2", r"my plans\v1.2.json", " \"my plans/v1.2.json\"\n", "'my plans/v1.2'", &address] {
        assert_eq!(typed_path(folder.path(), typed), file, "{typed}");
    }
}
