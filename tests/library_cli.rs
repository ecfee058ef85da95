//! `challenge`, `diff` and `carry-over`, through the real binary.

mod common;

use std::fs;

use common::{compgrid, compgrid_in};
use serde_json::json;
use tempfile::TempDir;

const TURTLE: &str = "saved_programs/turtle.json";
const ARCHERS: &str = "saved_programs/archer_line.json";

fn in_folder(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().to_owned()
}

#[test]
fn a_challenge_takes_three_codes_and_outlasts_its_programs_file() {
    let [challenger, friend] = [(); 2].map(|()| TempDir::new().unwrap());
    let step = |home: &TempDir, args: &[&str]| compgrid_in(home.path(), &[&["challenge"], args].concat(), "");
    let program = in_folder(&challenger, "mine.json");
    fs::copy(TURTLE, &program).unwrap();
    let sealed = step(&challenger, &["seal", &program, "--battles", "20"]);
    fs::remove_file(&program).unwrap();
    let answered = step(&friend, &["answer", &sealed.out, ARCHERS]);
    assert!(step(&friend, &["settle", &answered.out]).err.contains("was not sealed here"));
    let settled = step(&challenger, &["settle", &answered.out]);
    for (run, next) in [(&sealed, "challenge answer"), (&answered, "challenge settle"), (&settled, "challenge verify")]
    {
        assert_eq!((run.status, run.out.lines().count()), (0, 1));
        assert!(run.out.starts_with("CG1.") && run.err.contains(next), "{}", run.err);
    }

    let wins = step(&friend, &["verify", &settled.out, "--json"]).json()["wins"].clone();
    assert_eq!(["challenger", "answerer", "draw"].map(|key| wins[key].as_u64().unwrap()).iter().sum::<u64>(), 20);
    let battle = step(&friend, &["verify", &settled.out, "--battle", "2"]).out;
    assert_eq!(compgrid(&["import", &battle]).json()["red"]["program"]["name"], "Turtle");

    let mut changed = compgrid(&["import", &settled.out]).json();
    changed["result"]["wins"] = json!({"challenger": 21, "answerer": 0, "draw": 0});
    for run in [step(&friend, &["verify", &changed.to_string()]), compgrid(&["check", &changed.to_string()])] {
        assert_eq!(run.status, 1);
        assert!(run.err.contains("the score was changed"), "{}", run.err);
    }
    for (args, reason) in [
        (&["verify", &sealed.out][..], "has not been answered yet"),
        (&["verify", &answered.out], "no result yet"),
        (&["answer", &settled.out, ARCHERS], "ask for a new challenge"),
        (&["settle", ARCHERS], "this is a program, where a challenge belongs"),
    ] {
        assert!(step(&friend, args).err.contains(reason), "{reason}");
    }
    assert_eq!(step(&challenger, &["seal", TURTLE, "--battles", "7"]).status, 2);
}

#[test]
fn diff_prints_the_changes_and_scores_both_on_the_same_seeds() {
    let mut changed = compgrid(&["import", ARCHERS]).json();
    changed["routines"][0]["tiles"].as_array_mut().unwrap().insert(0, json!("pass"));
    let changed = changed.to_string();
    let printed = compgrid(&["diff", ARCHERS, &changed, "--against", TURTLE, "--battles", "20"]).out;
    assert!(printed.lines().next().unwrap().ends_with("tile 1 (Pass) is added."), "{printed}");
    assert!(printed.contains("Turtle"), "{printed}");

    let renamed = fs::read_to_string(ARCHERS).unwrap().replace("Archer Line", "Other");
    let report = compgrid(&["diff", ARCHERS, &renamed, "--battles", "10", "--json"]).json();
    assert_eq!(report["changes"].as_array().unwrap().len(), 1);
    assert!(report["opponents"].as_array().unwrap().iter().all(|opponent| opponent["gain"] == 0.0));
    assert!(compgrid(&["diff", ARCHERS, ARCHERS]).out.starts_with("No changes"));
}

#[test]
fn carrying_over_changes_the_rulebook_alone_and_says_what_no_longer_fits() {
    let carried = compgrid(&["carry-over", ARCHERS]);
    assert!(carried.err.contains("it moved 3 units in one beat"), "{}", carried.err);
    let mut expected = compgrid(&["import", ARCHERS]).json();
    expected["version"] = json!(2);
    expected["rulebook"] = json!({"builtin": "arena-1"});
    assert_eq!(carried.json(), expected);

    let folder = TempDir::new().unwrap();
    let saved = in_folder(&folder, "arena.json");
    assert_eq!(compgrid(&["carry-over", ARCHERS, "-o", &saved]).status, 0);
    assert!(compgrid(&["carry-over", TURTLE, "-o", &saved]).err.contains("left alone"));
    assert_eq!(
        compgrid(&["carry-over", &saved, "--rulebook", "classic"]).json(),
        compgrid(&["import", ARCHERS]).json()
    );
}
