//! Every file that ships loads and runs, and the frozen fixtures still open whole.

mod common;

use std::fs;

use common::{compgrid, compgrid_with_input};
use serde_json::Value;

fn files(folder: &str) -> Vec<String> {
    let paths: Vec<String> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().to_str().unwrap().to_owned()).collect();
    assert!(!paths.is_empty());
    paths
}

fn fixture(name: &str) -> String {
    format!("tests/fixtures/v1/{name}")
}

#[test]
fn every_shipped_file_is_free_of_problems() {
    let folders = [
        "saved_programs",
        "examples/battles",
        "examples/rosters",
        "examples/rulebooks",
        "assets/leagues",
        "assets/puzzles",
        "assets/maps",
    ];
    for file in folders.into_iter().flat_map(files) {
        assert_eq!(compgrid::check(&file), [], "{file}");
    }
}

#[test]
fn every_battle_and_every_pair_of_samples_plays() {
    let mut battles: Vec<_> = files("examples/battles").into_iter().map(compgrid::Battle::load).collect();
    let (arena, classic): (Vec<_>, Vec<_>) =
        files("saved_programs").into_iter().partition(|file| file.contains("arena_"));
    assert_eq!((arena.len(), classic.len()), (6, 7));
    for samples in [arena, classic] {
        for blue in &samples {
            battles.extend(samples.iter().map(|red| compgrid::Battle::between(blue, red)));
        }
    }
    for battle in battles {
        assert!(!battle.unwrap().run().unwrap().steps.is_empty());
    }
}

#[test]
fn the_samples_are_built_in_and_use_every_tile_and_the_main_conditions() {
    let samples = files("saved_programs");
    assert!(samples.len() >= 6);
    let mut all = String::new();
    for file in samples {
        let stem = std::path::Path::new(&file).file_stem().unwrap().to_str().unwrap();
        let built_in = compgrid(&["import", &format!("sample:{stem}")]).out;
        assert_eq!(built_in, fs::read_to_string(&file).unwrap().replace('\r', ""));
        all += &built_in;
    }
    for word in "act pass formation turn if call set add succeeded alive ready can_cast clear sees compare and or not"
        .split(' ')
    {
        assert!(all.contains(&format!("\"{word}\"")), "no sample uses {word}");
    }
}

/// Everything in `stored` is in `opened`, which may hold more.
fn assert_kept(stored: &Value, opened: &Value, place: &str) {
    match stored {
        Value::Object(fields) => {
            for (key, value) in fields {
                assert_kept(value, &opened[key], &format!("{place}.{key}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(Some(items.len()), opened.as_array().map(Vec::len), "{place}");
            for (index, item) in items.iter().enumerate() {
                assert_kept(item, &opened[index], &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(stored, opened, "{place}"),
    }
}

#[test]
fn version_1_documents_open_whole() {
    for name in ["program", "rulebook", "battle", "replay", "puzzle", "roster", "map", "game"] {
        let path = fixture(&format!("{name}.json"));
        let stored = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        assert_kept(&stored, &compgrid(&["import", &path]).json(), name);
    }
}

#[test]
fn the_version_1_code_opens_whole() {
    let opened = compgrid_with_input(&["import", "-"], &fs::read_to_string(fixture("code.txt")).unwrap()).json();
    assert_kept(&serde_json::from_str(&fs::read_to_string(fixture("program.json")).unwrap()).unwrap(), &opened, "code");
}

#[test]
fn the_version_1_battle_and_replay_play_as_they_did() {
    let report = compgrid::Battle::load(fixture("battle.json")).unwrap().run().unwrap();
    assert_eq!((report.winner, report.rounds, report.steps.len()), (compgrid::Winner::Blue, 3, 22));
    assert_eq!((report.blue.health["Diana"], report.blue.health["Lance"], report.red.health["Bram"]), (31, 1, 0));
    let replayed = compgrid(&["run", &fixture("replay.json"), "--json"]);
    assert_eq!((replayed.status, replayed.err.as_str()), (0, ""), "it no longer matches its digest");
}

#[test]
fn the_version_1_rulebook_plays_as_it_did() {
    let run = compgrid(&["run", &fixture("battle.json"), "--rulebook", &fixture("rulebook.json"), "--json"]).json();
    assert_eq!(
        run["blue"]["health"],
        serde_json::json!({"Arrow": 0, "Diana": 31, "Gale": 14, "Lance": 0, "Pike": 26, "Shade": 14})
    );
}

#[test]
fn version_2_documents_open_whole() {
    let stored = |name: &str| -> Value {
        serde_json::from_str(&fs::read_to_string(format!("tests/fixtures/v2/{name}.json")).unwrap()).unwrap()
    };
    for name in ["program", "rulebook", "battle", "replay", "puzzle", "game", "league", "challenge"] {
        assert_eq!(stored(name)["version"], 2, "{name}");
        assert_kept(&stored(name), &compgrid(&["import", &format!("tests/fixtures/v2/{name}.json")]).json(), name);
    }
    assert_kept(&stored("program"), &compgrid(&["import", "tests/fixtures/v2/code.txt"]).json(), "code");
}

#[test]
fn the_version_2_battle_replay_and_challenge_play_as_they_did() {
    let report = compgrid::Battle::load("tests/fixtures/v2/battle.json").unwrap().run().unwrap();
    assert_eq!((report.winner, report.rounds, report.steps.len()), (compgrid::Winner::Blue, 9, 70));
    assert_eq!(compgrid(&["run", "tests/fixtures/v2/replay.json", "--json"]).err, "");
    let verified = compgrid(&["challenge", "verify", "tests/fixtures/v2/challenge.json", "--json"]).json();
    assert_eq!(verified["wins"], serde_json::json!({"challenger": 19, "answerer": 1, "draw": 0}));
    // Worked out apart from compgrid, from the recipe in docs/formats.md.
    assert_eq!(verified["first_seed"], 3_678_554_087_532_125_024_u64);
}
