//! `compgrid autoresolve`, through the real binary.

mod common;

use common::{compgrid, compgrid_with_input};
use serde_json::Value;

const PATROL: &str = "examples/rosters/patrol_ambush.json";

fn json(args: &[&str]) -> Value {
    compgrid(&[&["autoresolve", "--json"], args].concat()).json()
}

#[test]
fn a_battle_reports_everyone_and_follows_its_seed() {
    let report = json(&[PATROL, "--seed", "4"]);
    assert_eq!(["allies", "enemies"].map(|side| report[side].as_array().unwrap().len()), [8, 12]);
    assert_eq!((&report["allies"][0]["name"], &report["allies"][0]["attack"]), (&"Marlow".into(), &741.into()));
    assert_eq!(json(&["sample:patrol_ambush", "--seed", "4"]), report);
    assert_ne!(json(&[PATROL, "--seed", "5"]), report);

    let batch = json(&[PATROL, "--seed", "4", "--battles", "1"]);
    assert_eq!(batch["outcomes"][report["outcome"].as_str().unwrap()], 1);
    assert_eq!(batch["mean_slices"].as_f64(), report["slices"].as_f64());
}

#[test]
fn repaired_luck_favours_the_better_soldiers() {
    let victories = |luck| json(&[PATROL, "--battles", "400", "--luck", luck])["outcomes"]["victory"].as_u64().unwrap();
    assert!(victories("1000") > victories("2000") + 50);
}

#[test]
fn orders_change_the_outcome() {
    let count = |order: &[&str], outcome: &str| {
        json(&[&["sample:last_stand", "--battles", "100"], order].concat())["outcomes"][outcome].as_u64().unwrap()
    };
    assert_eq!([count(&[], "retreat"), count(&[], "surrender")], [0, 0]);
    assert!(count(&["--retreat", "1"], "retreat") > 80);
    assert!(count(&["--surrender"], "surrender") > 50);
}

#[test]
fn the_log_says_why_and_ends_in_the_report() {
    let plain = compgrid(&["autoresolve", PATROL]);
    let logged = compgrid(&["autoresolve", PATROL, "--log"]);
    assert!(logged.out.ends_with(&plain.out) && plain.out.contains("Sergeant 2"));
    assert!(logged.out.contains("against a defence roll of"));
}

#[test]
fn swapped_programs_swap_their_wins() {
    let [one, other] = ["saved_programs/turtle.json", "saved_programs/ninja_screen.json"];
    let straight = json(&[one, other, "--battles", "200"]);
    let swapped = json(&[other, one, "--battles", "200"]);
    assert_eq!(
        [&straight["wins"]["blue"], &straight["wins"]["red"]],
        [&swapped["wins"]["red"], &swapped["wins"]["blue"]]
    );

    let battle = json(&["examples/battles/spin_and_charge.json"]);
    let loser =
        if battle["winner"] == "blue" { &battle["red"]["health"]["Rex"] } else { &battle["blue"]["health"]["Ada"] };
    assert_eq!(loser, 0);
}

#[test]
fn a_roster_travels_as_a_code() {
    let imported = compgrid_with_input(&["import", "-"], &compgrid(&["share", PATROL]).out);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, imported.out).unwrap();
    assert_eq!(json(&[file.path().to_str().unwrap()]), json(&[PATROL]));
}

#[test]
fn faulty_inputs_and_wrong_calls_are_told_apart() {
    let cases: [(&[&str], i32, &str); 6] = [
        (&["saved_programs/turtle.json"], 1, "name a second program"),
        (&[PATROL, "saved_programs/turtle.json"], 1, "this is a roster, where a program belongs"),
        (&["sample:patrol"], 1, "patrol_ambush"),
        (&["examples/battles/siege.json", "--surrender"], 1, "neither retreat nor surrender"),
        (&[PATROL, "--luck", "1500"], 2, "2000, 1000"),
        (&[PATROL, "--battles", "0"], 2, "--battles"),
    ];
    for (args, status, wanted) in cases {
        let run = compgrid(&[&["autoresolve"], args].concat());
        assert!(run.status == status && run.err.contains(wanted), "{args:?}: {} {}", run.status, run.err);
    }
}
