use super::*;
use crate::program::Timing;

fn under(program: &Program, rulebook: Rulebook) -> Vec<String> {
    problems(program, &rulebook).iter().map(Problem::to_string).collect()
}

fn with_beats(beats: u8) -> Rulebook {
    Rulebook { beats: Some(beats), ..Rulebook::clone(builtin::classic()) }
}

fn calling(call: Value, part: Value) -> Program {
    let routines =
        json!([{"name": "Main", "command": true, "tiles": [{"call": call}]}, {"name": "Part", "tiles": part}]);
    program_with("Ada captain c5, Kay knight c1, Tor knight d1", json!({"routines": routines}))
}

#[test]
fn faulty_arena_tiles() {
    let test = |test: Value| json!({"if": {"test": test}});
    let cases = [
        (test(json!({"would_succeed": {"unit": "Kai"}})), r#"there is no unit "Kai""#),
        (test(json!({"would_succeed": {"unit": "Kay", "action": "gust"}})), r#"has no action "gust""#),
        (test(json!({"would_succeed": {"unit": "Kay", "toward": "left"}})), r#""rush" cannot go left"#),
        (test(json!({"would_succeed": null})), "unfinished: choose a unit"),
        (test(json!({"compare": [{"distance": {"unit": "Kay", "toward": "back"}}, "<", 1]})), "cannot look back"),
    ];
    for (tile, wanted) in cases {
        assert_says(&program(SQUAD, json!([tile])), wanted);
    }
}

#[test]
fn a_call_for_each_is_checked_as_its_calls() {
    let each = |kind: &str| json!({"routine": "Part", "each": kind});
    assert_eq!(messages(&calling(each("knight"), json!([act("@ rush")]))), [""; 0]);
    assert_says(&calling(each("knight"), json!([act("@ shoot")])), r#""knight" has no action "shoot""#);
    assert_says(&calling(each("dragon"), json!([])), r#"no kind "dragon""#);
    assert_says(&calling(each("archer"), json!([act("@")])), r#"warning: routine "Main", tile 1"#);
    assert_says(
        &calling(json!({"routine": "Part", "each": "knight", "with": "Kay"}), json!([])),
        "both \"with\" and \"each\"",
    );
    assert_says(&calling(each("knight"), json!([act("@"), {"turn": "left"}])), "after a Form or a Turn");
    assert_eq!(messages(&calling(each("knight"), json!(vec!["pass"; 499]))), [""; 0]);
    assert_says(&calling(each("knight"), json!(vec!["pass"; 500])), "it has 1002 tiles");
}

#[test]
fn a_path_ends_at_a_return() {
    let turning = |then: Value| json!({"if": {"test": "leading", "then": then}});
    assert_eq!(messages(&program(SQUAD, json!([turning(json!([{"turn": "left"}, "return"])), act("Kay")]))), [""; 0]);
    assert_eq!(messages(&program(SQUAD, json!([turning(json!([act("Kay"), "return"])), act("Kay")]))), [""; 0]);
    assert_says(&program(SQUAD, json!(["return", "pass"])), "tile 2 (Pass): every path returns before it");
    let in_a_call = json!([
        {"name": "Main", "command": true, "tiles": [{"call": "Part"}, "pass"]},
        {"name": "Part", "tiles": [turning(json!([{"turn": "left"}, "return"]))]}
    ]);
    assert_says(&routines(in_a_call), "after a Form or a Turn");

    let timed = program(SQUAD, json!([turning(json!(["pass", "pass", "pass", "return"])), "pass"]));
    let timing = Timing::of(&timed);
    assert_eq!(timing.tiles[&timed.routines[0].tiles[1].id].to_string(), "1");
    assert_eq!(timing.routines[&timed.routines[0].id].to_string(), "1–3");
}

#[test]
fn a_straight_run_past_the_beats_is_warned_of_once() {
    let straight = program(SQUAD, json!(vec!["pass"; 5]));
    let warnings = under(&straight, with_beats(3));
    assert!(
        matches!(&warnings[..], [only] if only.contains("tile 4 (Pass): a round has only 3 beats")),
        "{warnings:?}"
    );
    assert_eq!(under(&straight, with_beats(5)), [""; 0]);
    let guarded = json!({"if": {"test": "leading", "then": ["pass"]}});
    assert_eq!(under(&program(SQUAD, json!(vec![guarded; 5])), with_beats(3)), [""; 0]);
    let through_calls = calling(json!({"routine": "Part", "each": "knight"}), json!(["pass", "pass"]));
    assert_eq!(under(&through_calls, with_beats(3)).len(), 1);
}

#[test]
fn too_many_of_a_kind_is_a_warning_that_limits_refuse() {
    let squad = program("Ada captain c5, Kay knight c1, Tor knight d1", json!([]));
    let limited = |limit| Rulebook { kind_limit: Some(limit), ..Rulebook::clone(builtin::classic()) };
    assert_eq!(squad.over_budget(&limited(2)), None);
    assert!(squad.over_budget(&limited(1)).unwrap().contains("2 units of the kind \"knight\", over the limit of 1"));
    assert!(under(&squad, limited(1))[0].starts_with("warning: squad"));
}

#[test]
fn only_the_arenas_tiles_need_the_second_format_version() {
    let version = |tile: Value| program(SQUAD, json!([tile])).format_version();
    let test = |test: Value| json!({"if": {"test": {"not": test}}, "disabled": true});
    let set = |value: Value| json!({"set": {"variable": "x", "value": value}});
    let old = [
        json!("pass"),
        test(json!({"sees": {"unit": "Kay", "toward": "left"}})),
        set(json!({"distance": {"unit": "Kay"}})),
    ];
    assert_eq!(old.map(version), [1; 3]);
    let new = [
        json!("return"),
        json!({"call": {"routine": "Main", "each": "knight"}}),
        json!({"if": {"test": "flanking", "loose": ["leading"]}}),
        test(json!({"would_succeed": {"unit": "Kay"}})),
        test(json!({"sees": {"unit": "Kay", "state": "spent"}})),
        test(json!({"compare": [1, "<", "beats_left"]})),
        set(json!("drift")),
        set(json!({"target_health": {"unit": "Kay", "toward": "left"}})),
    ];
    assert_eq!(new.map(version), [2; 8]);
}
