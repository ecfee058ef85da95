use super::*;
use crate::battle::Flank;
use crate::testing::{act, program_with};

/// The value of `x` after Gwen has killed the ninja and left, Robin has missed, and `tile` has played.
fn after_two_beats(tile: Value, from: Flank) -> i32 {
    let tiles = json!([act("Robin shoot left"), {"act": {"who": {"unit": "Gwen"}, "label": "charge"}}, tile]);
    let fields =
        json!({"variables": {"x": 0, "y": 7}, "routines": [{"name": "Main", "command": true, "tiles": tiles}]});
    let blue =
        program_with("Ada captain b5, Kay knight b2, Gwen gold_knight e1, Robin archer a3, Mab wizard c4", fields);
    run(&Battle { from, ..duel(blue, program("Rex captain d3, N ninja a1, M ninja e5", json!([]))) }).blue.variables["x"]
}

fn holds(test: &Value, from: Flank) -> bool {
    after_two_beats(json!({"if": {"test": test, "then": [{"set": {"variable": "x", "value": 1}}]}}), from) == 1
}

#[test]
fn every_condition() {
    let (yes, no) = (json!({"alive": {"unit": "Gwen"}}), json!({"ready": {"unit": "Gwen"}}));
    let cases = [
        (json!({"succeeded": null}), true),
        (json!({"succeeded": "charge"}), true),
        (yes.clone(), true),
        (json!({"alive": {"any": "cleric"}}), false),
        (no.clone(), false),
        (json!({"ready": {"any": "archer"}}), false),
        (json!({"ready": {"any": "knight"}}), true),
        (json!({"can_cast": {"unit": "Mab"}}), true),
        (json!({"can_cast": {"unit": "Kay"}}), false),
        (json!({"can_cast": {"unit": "Kay", "action": "step"}}), true),
        (json!({"clear": {"unit": "Kay"}}), true),
        (json!({"clear": {"unit": "Ada"}}), false),
        (json!({"clear": {"unit": "Gwen"}}), false),
        (json!({"sees": {"unit": "Ada"}}), true),
        (json!({"sees": {"unit": "Ada", "kind": "ninja"}}), false),
        (json!({"sees": {"unit": "Ada", "toward": "left", "kind": "ninja"}}), true),
        (json!({"sees": {"unit": "Robin", "toward": "left"}}), false),
        (json!("flanking"), false),
        (json!({"and": [yes, no]}), false),
        (json!({"and": [yes]}), true),
        (json!({"or": [no, yes]}), true),
        (json!({"not": no}), true),
    ];
    for (test, expected) in cases {
        assert_eq!(holds(&test, Flank::Front), expected, "{test}");
    }
    assert!(holds(&json!("flanking"), Flank::Rear));
    assert_eq!(
        ["<", "<=", "==", "!=", ">=", ">"].map(|sign| holds(&json!({"compare": [2, sign, 2]}), Flank::Front)),
        [false, true, true, false, true, false]
    );
    assert_eq!(
        ["<", "!=", ">"].map(|sign| holds(&json!({"compare": [1, sign, 2]}), Flank::Front)),
        [true, true, false]
    );
}

#[test]
fn every_number() {
    let cases = [
        (json!(-3), -3),
        (json!({"variable": "y"}), 7),
        (json!("enemies"), 2),
        (json!("allies"), 5),
        (json!({"enemies_of": "ninja"}), 1),
        (json!({"health": "Gwen"}), 26),
        (json!({"mana": "Mab"}), 3),
        (json!("enemy_captain_health"), 40),
        (json!({"lane": "Mab"}), 3),
        (json!({"lane": "Gwen"}), 0),
        (json!("enemy_captain_lane"), 2),
        (json!({"distance": "Kay"}), 4),
        (json!({"distance": "Mab"}), 99),
        (json!({"distance": "Gwen"}), 99),
        (json!({"target_health": "Robin"}), 14),
        (json!({"target_health": "Mab"}), 0),
        (json!("round"), 1),
        (json!("beat"), 3),
        (json!("kills"), 1),
    ];
    for (value, expected) in cases {
        assert_eq!(
            after_two_beats(json!({"set": {"variable": "x", "value": value}}), Flank::Front),
            expected,
            "{value}"
        );
    }
}
