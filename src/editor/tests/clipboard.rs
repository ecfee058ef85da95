//! Copy and paste never change what tiles mean without saying so.

use super::*;

fn with_a_counter(routines: Value) -> Editor {
    editing(program_with(SQUAD, json!({"variables": {"misses": 0}, "routines": routines})))
}

fn calling_aim(aim: Value) -> Editor {
    let main = json!([{"call": {"routine": "Aim"}}, {"add": {"variable": "misses", "value": 1}}]);
    with_a_counter(json!([{"name": "Main", "command": true, "tiles": main}, {"name": "Aim", "tiles": aim}]))
}

#[test]
fn namesakes_from_another_program_are_kept_apart_and_the_player_is_told() {
    let mut source = calling_aim(json!([act("Robin")]));
    source.select_all();
    let copied = source.copy();
    let mut editor = calling_aim(json!(["pass"]));
    assert!(editor.paste(&copied));
    assert_eq!(editor.text(), "Call Aim | Add 1 to misses | Call Aim 2 | Add 1 to misses 2");
    let remark = editor.remarks.join(" ");
    assert!(remark.contains("another routine named \"Aim\"") && remark.contains("another variable named \"misses\""));
    editor.paste(&copied);
    assert_eq!(editor.program().routines.len(), 3);
    assert_eq!(editor.program().variables.len(), 2);
}

#[test]
fn copied_tiles_follow_a_rename_of_their_unit_and_their_variable() {
    let tiles = json!([act("Tell"), {"add": {"variable": "misses", "value": 1}}]);
    let mut editor = with_a_counter(json!([{"name": "Main", "command": true, "tiles": tiles}]));
    editor.select_all();
    let copied = editor.copy();
    editor.rename(Name::Unit, 3, "Will");
    editor.rename(Name::Variable, 0, "slips");
    editor.paste(&copied);
    assert_eq!(editor.text(), "Will: shoot | Add 1 to slips | Will: shoot | Add 1 to slips");
    assert_eq!(editor.remarks, [""; 0]);
}

#[test]
fn a_rule_that_is_cut_from_a_ladder_is_pasted_back_into_its_place() {
    let mut editor =
        typed_in(&["if round = 1 then kay", "else if round = 2 then robin", "else if round = 3 then tell"]);
    let before = editor.text();
    for rule in [0, 2, 4] {
        editor.select_nth(rule);
        let cut = editor.cut();
        editor.paste(&cut);
        assert_eq!(editor.text(), before, "rule at {rule}");
    }
}

#[test]
fn inlining_a_tested_order_at_one_of_two_calls_is_refused() {
    let order = json!({"act": {"who": {"unit": "Robin"}, "label": "shot"}});
    let call = json!({"call": {"routine": "Aim"}});
    let main = json!([call, {"if": {"test": {"succeeded": "shot"}, "then": ["pass"]}}, call]);
    let mut editor =
        with_a_counter(json!([{"name": "Main", "command": true, "tiles": main}, {"name": "Aim", "tiles": [order]}]));
    editor.select_nth(0);
    editor.inline();
    assert!(editor.refusal.is_some());
    assert_eq!(editor.history().undo_title(), None);
}

#[test]
fn text_that_is_no_tiles_is_left_to_others() {
    assert!(!with_tiles(json!([])).paste("hello"));
}
