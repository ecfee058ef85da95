mod arena;
mod names_and_limits;

use serde_json::{Value, json};

use super::*;
use crate::formats::builtin;
use crate::testing::{act, for_seeds, program, program_with};

const SQUAD: &str = "Ada captain c5, Kay knight c1, Mab wizard a3";

fn messages(program: &Program) -> Vec<String> {
    problems(program, builtin::classic()).iter().map(Problem::to_string).collect()
}

#[track_caller]
fn assert_says(program: &Program, wanted: &str) {
    assert!(
        messages(program).iter().any(|message| message.contains(wanted)),
        "no {wanted:?} in {:#?}",
        messages(program)
    );
}

fn routines(routines: Value) -> Program {
    program_with(SQUAD, json!({"routines": routines}))
}

fn nested(depth: usize, inner: Value, wrap: fn(Value) -> Value) -> Value {
    (0..depth).fold(inner, |inner, _| wrap(inner))
}

#[test]
fn an_error_names_the_routine_the_tile_and_the_cause() {
    let tiles = json!(["pass", {"if": {"test": "flanking", "else": [act("Kai")]}}]);
    assert_eq!(
        messages(&program(SQUAD, tiles)),
        [r#"error: routine "Main", tile 3 (Kai: act): there is no unit "Kai"; did you mean "Kay"?"#]
    );
}

#[test]
fn faulty_tiles() {
    let test = |test: Value| json!({"if": {"test": test}});
    let cases = [
        (act("Kay fireball"), r#"the kind "knight" has no action "fireball""#),
        (act("Kay rush left"), r#""rush" cannot go left, only ahead"#),
        (json!({"act": {"who": {"all": "dragon"}}}), r#"no kind "dragon""#),
        (json!({"act": {"who": {"phase": "melee"}, "toward": "ahead"}}), "a whole phase takes no action"),
        (json!({"act": {"who": {"unit": null}}}), "unfinished: choose who acts"),
        (json!({"act": {"who": {"unit": "Kay"}, "label": ""}}), "its label is an empty name"),
        (act("@"), "a command is handed no unit"),
        (json!({"formation": "B"}), r#"no formation "B""#),
        (json!({"turn": null}), "unfinished"),
        (json!({"call": "Nowhere"}), r#"no routine "Nowhere""#),
        (json!({"call": "Main"}), r#""Main" calls itself"#),
        (json!({"set": {"variable": "x", "value": 1}}), r#"no variable "x""#),
        (test(json!({"succeeded": "grab"})), r#"the order that it tests is gone: no tile has the label "grab""#),
        (test(json!({"and": []})), r#"an "and" gate is empty"#),
        (test(json!({"not": null})), "unfinished: choose a condition"),
        (test(json!({"compare": [10000, "<", 1]})), "10000 is beyond ±9999"),
        (test(json!({"sees": {"unit": "Kay", "toward": "back"}})), "cannot look back"),
        (test(json!({"can_cast": {"any": "wizard", "action": "heal"}})), r#"no action "heal""#),
        (test(nested(16, json!("flanking"), |inner| json!({"not": inner}))), "nests more than 16 deep"),
    ];
    for (tile, wanted) in cases {
        assert_says(&program(SQUAD, json!([tile])), wanted);
        let mut disabled = tile;
        disabled["disabled"] = json!(true);
        assert_eq!(messages(&program(SQUAD, json!([disabled]))), [""; 0]);
    }
}

#[test]
fn faulty_squads() {
    let many: String = (0..12).map(|unit| format!(", K{unit} knight a1")).collect();
    let cases = [
        ("Kay knight c1".to_owned(), "exactly one captain, and has 0"),
        ("A captain a1, B captain a2".to_owned(), "and has 2"),
        ("A captain a1, B knight a1".to_owned(), r#"puts both "A" and "B" on a1"#),
        ("A captain a1 a1, B knight a2".to_owned(), r#"formation B has no square for "B""#),
        ("A captain".to_owned(), "there is no formation"),
        ("@ captain a1".to_owned(), "cannot be named"),
        ("A captain a1, A knight a1".to_owned(), r#"two units are named "A""#),
        (format!("A captain b1{many}"), "at most 12"),
    ];
    for (squad, wanted) in cases {
        assert_says(&program(&squad, json!([])), wanted);
    }
}

#[test]
fn limits_on_variables_labels_and_depth_are_exact() {
    let variables = |count: usize| {
        program_with(
            SQUAD,
            json!({"variables": serde_json::Map::from_iter((0..count).map(|index| (format!("v{index}"), json!(0))))}),
        )
    };
    let labels = |count: usize| {
        program(
            SQUAD,
            (0..count).map(|index| json!({"act": {"who": {"all": "thief"}, "label": format!("l{index}")}})).collect(),
        )
    };
    let ifs = |depth: usize| {
        program(SQUAD, nested(depth, json!([]), |inner| json!([{"if": {"test": "flanking", "then": inner}}])))
    };
    let calls = |depth: usize| {
        routines((0..=depth).map(|index| json!({"name": format!("r{index}"), "tiles": Vec::from_iter((index < depth).then(|| json!({"call": format!("r{}", index + 1)})))})).collect())
    };
    let tiles = |count: usize| program(SQUAD, vec!["pass"; count].into());
    let limits: [(&dyn Fn(usize) -> Program, usize); 5] =
        [(&variables, 32), (&labels, 128), (&ifs, 16), (&calls, 16), (&tiles, 1000)];
    for (make, limit) in limits {
        let errors =
            |count: usize| check(&make(count), builtin::classic()).iter().filter(|finding| finding.is_error()).count();
        assert_eq!((errors(limit), errors(limit + 1)), (0, 1), "{limit}");
    }
}

#[test]
fn calls_that_double_are_refused_without_being_written_out() {
    let doubling = (0..200).map(
        |index| json!({"name": format!("r{index}"), "tiles": vec![json!({"call": format!("r{}", index + 1)}); 2]}),
    );
    assert_says(&routines(doubling.chain([json!({"name": "r200"})]).collect()), "at most 1000 tiles");
}

#[test]
fn actions_are_checked_for_each_calls_unit() {
    let calling = |with: Value| {
        routines(json!([
            {"name": "Main", "command": true, "tiles": [{"call": {"routine": "Outer", "with": "Kay"}}, {"call": {"routine": "Outer", "with": with}}]},
            {"name": "Outer", "tiles": [{"call": {"routine": "Inner", "with": "@"}}]},
            {"name": "Inner", "tiles": [act("@ rush")]},
        ]))
    };
    assert_says(&calling(json!("Mab")), r#"routine "Inner", tile 1 (@: rush): the kind "wizard" has no action "rush""#);
    assert_says(&calling(Value::Null), r#"a call in "Main" hands it no unit"#);
    assert_eq!(
        messages(&routines(json!([{"name": "Spare", "tiles": [act("@ rush")]}]))),
        [r#"warning: routine "Spare": nothing calls it, and it is not a command"#]
    );
}

#[test]
fn nothing_timed_but_an_ending_may_follow_an_ending_on_any_path() {
    let wheel =
        json!({"name": "Wheel", "tiles": [{"if": {"test": "flanking", "then": [{"turn": "left"}], "else": ["pass"]}}]});
    let after =
        |tile: Value| routines(json!([{"name": "Main", "command": true, "tiles": [{"call": "Wheel"}, tile]}, wheel]));
    assert_says(&after(json!("pass")), "must be the last timed tile of the round");
    assert_says(&after(json!({"call": "Wheel"})), "an order in this call");
    assert_eq!(messages(&after(json!({"formation": "A"}))), [""; 0]);
}

#[test]
fn warnings() {
    let either =
        |then: Value, otherwise: Value| json!({"if": {"test": "flanking", "then": [then], "else": [otherwise]}});
    assert_says(
        &program(SQUAD, json!([either(act("Kay"), json!({"act": {"who": {"all": "knight"}}})), act("Kay")])),
        r#"warning: routine "Main", tile 4 (Kay: rush): "Kay" is already spent"#,
    );
    assert_eq!(
        messages(&program(
            SQUAD,
            json!([either(act("Kay"), json!("pass")), act("Kay"), act("Mab fireball"), act("Mab gust")])
        )),
        [""; 0]
    );
    assert_says(
        &program(
            SQUAD,
            json!([{"if": {"test": {"succeeded": "late"}}}, {"act": {"who": {"unit": "Kay"}, "label": "late"}}]),
        ),
        "before any path plays it",
    );
    assert_says(&program_with(SQUAD, json!({"variables": {"x": 0}})), r#"warning: variables: nothing uses "x""#);
    assert_says(
        &program("A captain a1, B wizard a2, C wizard a3, D wizard a4, E wizard a5, F wizard b1", json!([])),
        "warning: squad: its cost of 25 is over the budget of 24",
    );
}

#[test]
fn each_offered_fix_mends_its_finding() {
    let tiles = json!([act("Kai"), act("Mab gust"), act("Ada fly"), {"act": {"who": {"all": "knight"}, "toward": "left"}}, {"call": "New"}, {"add": {"variable": "n", "value": 1}}, {"formation": "C"}]);
    let mut program = program("Ada captain c5, Kay knight c5, Mab wizard a3", tiles);
    for _ in 0..7 {
        check(&program, builtin::classic())[0].fix.as_ref().unwrap().apply(&mut program).unwrap();
    }
    assert_eq!(messages(&program), [""; 0]);
}

#[test]
fn timed_tiles_know_their_beats() {
    let program = routines(json!([
        {"name": "Main", "command": true, "tiles": [{"if": {"test": "flanking", "then": ["pass", "pass"]}}, {"call": "Part"}, {"call": "Part"}]},
        {"name": "Part", "tiles": [act("Kay")]},
    ]));
    let timing = crate::program::Timing::of(&program);
    assert_eq!(
        program.tiles().filter_map(|(_, tile)| Some(timing.tiles.get(&tile.id)?.to_string())).collect::<Vec<_>>(),
        ["1", "2", "1–4"]
    );
    assert_eq!(timing.routines[&program.routines[0].id].to_string(), "2–4");
}

#[test]
fn generated_programs_have_no_errors() {
    for_seeds(100, |generator| {
        assert!(check(&generator.program(), builtin::classic()).iter().all(|finding| !finding.is_error()))
    });
}
