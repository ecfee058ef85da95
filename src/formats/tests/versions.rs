use std::sync::Arc;

use serde_json::json;

use super::*;
use crate::battle::{Army, Battle};
use crate::formats::document::to_value;
use crate::program::Program;
use crate::program::edit::Clip;
use crate::puzzle::{Puzzle, PuzzleProgress};
use crate::rulebook::Rulebook;
use crate::skirmish::Game;
use crate::testing::{duel, program};

const SQUAD: &str = "Ada captain c5";

fn written<T: Stored>(content: &T) -> Value {
    to_value(content, Links::Sealed)
}

fn arena_tiles() -> Vec<Value> {
    let asking = |test: Value| json!({"if": {"test": test}});
    let comparing = |number: Value| asking(json!({"not": {"compare": [1, "<", number]}}));
    vec![
        json!("return"),
        json!({"return": {}, "disabled": true}),
        json!({"call": {"routine": "Main", "each": "archer"}}),
        json!({"set": {"variable": "n", "value": "drift"}}),
        json!({"if": {"test": "flanking", "loose": ["leading"]}}),
        json!({"if": {"test": "flanking", "else": ["return"]}}),
        asking(json!({"would_succeed": {"unit": "Ada"}})),
        asking(json!({"sees": {"unit": "Ada", "state": "exposed"}})),
        comparing(json!("beats_left")),
        comparing(json!({"distance": {"unit": "Ada", "toward": "left"}})),
        comparing(json!({"target_health": {"unit": "Ada", "toward": "right"}})),
    ]
}

#[test]
fn each_arena_tile_makes_a_program_and_a_clip_version_2_even_when_read_as_version_1() {
    for tile in arena_tiles() {
        let program = program(SQUAD, json!([tile]));
        assert_eq!(written(&program)["version"], 2, "{tile}");
        assert_eq!(parsed::<Program>(&written(&program)), program);
        for (tiles, routines) in [(json!([tile]), json!([])), (json!([]), json!([{"name": "R", "tiles": [tile]}]))] {
            let clip: Clip =
                parsed(&json!({"format": "compgrid-tiles", "version": 1, "tiles": tiles, "routines": routines}));
            assert_eq!(written(&clip)["version"], 2, "{tile}");
        }
    }
}

#[test]
fn each_arena_rule_makes_a_rulebook_version_2() {
    for key in ["beats", "drift", "exposed", "kind_limit"] {
        let mut file = written(&**builtin::classic());
        file[key] = json!(2);
        assert_eq!(written(&parsed::<Rulebook>(&file))["version"], 2, "{key}");
    }
}

#[test]
fn what_uses_nothing_of_the_arena_is_written_as_version_1_whatever_it_was_read_as() {
    for name in ["program", "rulebook", "battle", "replay", "puzzle", "game"] {
        let mut file = fixture(&format!("v1/{name}"));
        file["version"] = json!(2);
        let text = read(file.to_string().as_bytes()).unwrap().to_value(Links::Sealed).to_string();
        assert!(!text.contains("\"version\":2") && !text.contains("builtin"), "{name}");
    }
    let mut names_like_keys = program("builtin captain c5, format archer c1", json!([]));
    names_like_keys.variables.push(crate::program::Variable { name: "version".to_owned(), start: 2 });
    assert_eq!(written(&names_like_keys)["version"], 1);
}

#[test]
fn a_document_is_version_2_if_one_inside_it_is() {
    fn version_with<T: Stored>(name: &str, place: &str) -> Value {
        let mut file = fixture(name);
        let routines = file.pointer_mut(place).unwrap()["routines"].as_array_mut().unwrap();
        routines.push(json!({"name": "Done", "tiles": ["return"]}));
        written(&parsed::<T>(&file))["version"].clone()
    }
    assert_eq!(version_with::<Battle>("v1/battle", "/red/program"), 2);
    assert_eq!(version_with::<Replay>("v1/replay", "/battle/blue/program"), 2);
    assert_eq!(version_with::<Puzzle>("v1/puzzle", "/scenarios/1/red/program"), 2);
    assert_eq!(version_with::<PuzzleProgress>("v1/progress", "/attempt"), 2);
    assert_eq!(version_with::<Game>("v1/game", "/programs/0"), 2);
}

#[test]
fn drifts_are_kept_and_make_a_battle_version_2() {
    let battle = Battle { drifts: vec![0, -1], ..duel(sample("turtle"), sample("turtle")) };
    let file = written(&battle);
    assert_eq!(json!([file["version"], file["drifts"]]), json!([2, [0, -1]]));
    assert_eq!(parsed::<Battle>(&file), battle);
    assert_eq!(file["blue"]["program"]["version"], 1);
}

#[test]
fn a_built_in_rulebook_is_written_by_name_unless_that_alone_would_need_version_2() {
    let arena = program(SQUAD, json!([])).bringing(&Arc::clone(builtin::arena()).into());
    let file = written(&arena);
    assert_eq!(json!([file["version"], file["rulebook"]]), json!([2, {"builtin": "arena-1"}]));
    assert_eq!(parsed::<Program>(&file).own_rulebook(), builtin::arena());

    let under_classic = written(&duel(arena.clone(), arena.clone()));
    assert_eq!(under_classic["rulebook"], json!({"builtin": "classic"}));
    let implied = written(&battle_between([arena.clone(), arena].map(Army::new), None).unwrap());
    assert_eq!(json!([implied["version"], implied["rulebook"]]), json!([2, null]));

    let replay = written(&Replay::record(&duel(sample("turtle"), sample("turtle"))).unwrap());
    assert_eq!(replay["version"], 1);
    assert_eq!(replay["battle"]["rulebook"], written(&**builtin::classic()));
}

#[test]
fn a_rulebook_that_differs_from_a_built_in_one_is_written_out() {
    let tuned = Rulebook { budget: Some(99), ..Rulebook::clone(builtin::arena()) };
    let file = written(&program(SQUAD, json!([])).bringing(&Arc::new(tuned).into()));
    assert_eq!(json!([file["version"], file["rulebook"]["budget"]]), json!([2, 99]));
}

#[test]
fn a_rulebooks_name_is_forgiven_its_spelling_and_a_wrong_one_gets_the_known_ones() {
    let with = |rulebook: &str| CLEAN.replace("\"units\"", &format!("\"rulebook\": {rulebook}, \"units\""));
    let loose: Program = from_text(&with(r#"{"Builtin": " Arena 1"}"#), Links::Sealed).unwrap();
    assert_eq!(loose.own_rulebook(), builtin::arena());
    assert!(refusal(&with(r#"{"builtin": "arena-2"}"#)).contains(r#"this compgrid has "classic" and "arena-1""#));
    assert!(refusal(&with(r#"{"built_in": "classic"}"#)).contains(r#"did you mean "builtin"?"#));
    assert!(refusal(&with(r#""arena-1""#)).contains(r#"write {"builtin": "arena-1"}"#));
}

#[test]
fn each_format_has_a_newest_version_of_its_own() {
    for (name, newest) in [("map", 1), ("roster", 1), ("program", 2), ("game", 2)] {
        let mut file = fixture(&format!("v1/{name}"));
        file["version"] = json!(newest + 1);
        assert!(refusal(&file.to_string()).ends_with(&format!("reads up to version {newest}")), "{name}");
    }
}

#[test]
fn the_apps_own_files_of_version_2_open_whole() {
    fn check<T: Stored>(name: &str) {
        let stored = fixture(&format!("v2/{name}"));
        assert_eq!(written(&parsed::<T>(&stored)), stored, "{name}");
    }
    check::<Clip>("tiles");
    check::<PuzzleProgress>("progress");
    check::<crate::arena::LeagueProgress>("medals");
    check::<crate::arena::EndlessLadder>("ladder");
    check::<crate::challenge::Seal>("seal");
}

#[test]
fn a_puzzle_and_a_game_are_version_2_under_an_arena_rule() {
    for name in ["puzzle", "game", "replay"] {
        let mut file = fixture(&format!("v1/{name}"));
        let holder = if name == "replay" { &mut file["battle"] } else { &mut file };
        holder["rulebook"] = fixture("v2/rulebook");
        assert_eq!(read(file.to_string().as_bytes()).unwrap().to_value(Links::Sealed)["version"], 2, "{name}");
    }
}
