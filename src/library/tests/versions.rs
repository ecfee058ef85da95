use super::*;

/// The name of the program in each version, the newest first.
fn history(home: &Home, path: &Path) -> Vec<String> {
    home.versions(path).list().unwrap().iter().map(|version| version.load().unwrap().title()).collect()
}

fn saved_twice(home: &Home) -> PathBuf {
    let path = home.library().join("plan.json");
    for name in ["One", "Two", "Two"] {
        assert_eq!(home.save(&named(name), &path), Ok(None));
    }
    path
}

#[test]
fn each_save_keeps_the_earlier_one_even_if_it_came_from_outside() {
    let (_folder, home, _) = empty_library();
    let path = saved_twice(&home);
    write(&path, CLEAN);
    home.save(&named("Three"), &path).unwrap();
    assert_eq!(history(&home, &path), ["Three", "Zoë", "Two", "One"]);
}

#[test]
fn a_version_keeps_its_name_when_the_file_is_renamed() {
    let (_folder, home, mut library) = empty_library();
    let path = saved_twice(&home);
    home.versions(&path).list().unwrap()[1].rename(" Before the rush / ok? ").unwrap();
    let renamed = library.rename(&path, "Rush").unwrap();
    let titles: Vec<String> = home.versions(&renamed).list().unwrap().iter().map(SavedVersion::title).collect();
    assert_eq!(titles, ["Version 3", "Version 2", "Before the rush / ok?"]);
}

#[test]
fn versions_follow_a_file_that_was_moved_by_hand_but_not_a_copy() {
    let (_folder, home, _) = empty_library();
    let path = saved_twice(&home);
    let [copy, moved] = ["copy.json", "moved.json"].map(|name| home.library().join(name));
    fs::copy(&path, &copy).unwrap();
    assert_eq!(history(&home, &copy), ["Two"]);
    fs::rename(&path, &moved).unwrap();
    assert_eq!(history(&home, &moved), ["Two", "One"]);
}

#[test]
fn a_version_holds_its_linked_rulebook_as_it_was() {
    let (_folder, home, _) = empty_library();
    let [path, rules] = ["plan.json", "rules.json"].map(|name| home.library().join(name));
    let classic = crate::formats::to_text(&**builtin::classic(), Links::Sealed);
    write(&rules, &classic.replace("\"budget\": 24", "\"budget\": 30"));
    write(&path, &CLEAN.replace("\"units\"", "\"rulebook\": \"rules.json\", \"units\""));
    let first = home.versions(&path).list().unwrap().remove(0);
    write(&rules, &classic);
    assert_eq!(first.load().unwrap().rulebook().unwrap().budget, Some(30));
}

#[test]
fn a_fault_with_the_versions_stops_no_save() {
    let (_folder, home, _) = empty_library();
    write(&home.path("versions"), "a file where the folder belongs");
    let path = home.library().join("plan.json");
    let warning = home.save(&named("One"), &path).unwrap().unwrap();
    assert!(warning.to_string().starts_with("it is saved, but its versions are not kept"));
    assert_eq!(Document::load(&path), Ok(named("One")));
}
