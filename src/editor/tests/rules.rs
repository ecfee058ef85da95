//! Rules as things, and where new ones go.

use super::*;
use crate::editor::offers::Offer;
use crate::program::{Order, Who};

fn ladder() -> Editor {
    typed_in(&["if round = 1 then kay", "else if round = 2 then robin", "else if round = 3 then tell", "else pass"])
}

#[test]
fn a_rule_typed_in_two_steps_is_followed_by_the_next_and_does_not_swallow_it() {
    let editor = typed_in(&["if ready robin", "rob sh l", "if ready kay", "kay", "gwen"]);
    assert_eq!(
        editor.text(),
        "If Robin is ready | . Robin: shoot left | If Kay is ready | . Kay: rush | . Gwen: charge"
    );
}

#[test]
fn deleting_a_rule_of_a_ladder_leaves_the_others_and_selects_the_next() {
    let mut editor = ladder();
    editor.select_nth(2);
    editor.delete_selection();
    assert_eq!(editor.text(), "If round = 1 | . Kay: rush | Else If round = 3 | . Tell: shoot | Else | . Pass");
    assert_eq!(editor.only_tile(), Some(editor.nth_tile(2)));
}

#[test]
fn a_rule_moves_with_its_order_when_only_the_order_is_selected() {
    let mut editor = ladder();
    editor.select_nth(3);
    editor.shift(false);
    assert!(editor.text().starts_with("If round = 2 | . Robin: shoot | Else If round = 1 | . Kay: rush"));
}

#[test]
fn a_rule_typed_on_a_rung_joins_the_ladder_below_it() {
    let mut editor = ladder();
    editor.select_nth(0);
    editor.type_line("if leading then ada brace");
    assert!(
        editor.text().starts_with("If round = 1 | . Kay: rush | Else If leading | . Ada: brace | Else If round = 2")
    );
}

#[test]
fn an_else_with_no_if_above_is_refused() {
    let mut editor = typed_in(&["kay"]);
    editor.insert_as_else(Vec::new());
    assert_eq!(editor.refusal.unwrap().to_string(), "An else needs an If right above it.");
}

#[test]
fn duplicating_for_each_aim_turns_the_order_its_guard_and_what_looks_the_same_way() {
    let mut editor = typed_in(&["if robin can shoot left and robin distance left < 4 and kay sees right"]);
    editor.duplicate_for_each_aim();
    let rule = |way: &str, look: &str| {
        format!("If Robin can shoot{way} AND Robin's distance{look} < 4 AND Kay sees enemy right | . Robin: shoot{way}")
    };
    assert_eq!(editor.text(), [rule(" left", " left"), rule("", ""), rule(" right", " right")].join(" | "));
    assert_eq!(editor.focus.tiles.len(), 3);

    let mut editor = typed_in(&["try kay"]);
    editor.duplicate_for_each_aim();
    assert!(editor.refusal.is_some());
}

#[test]
fn duplicating_for_another_unit_drops_an_action_or_aim_that_it_lacks() {
    let mut editor = typed_in(&["if mab can gust left and ada alive"]);
    editor.duplicate_for_unit("Kay");
    assert!(editor.text().ends_with("| If Kay can rush AND Ada is alive | . Kay: rush"), "{}", editor.text());
}

#[test]
fn a_guarded_order_in_an_empty_rule_joins_its_test() {
    let mut editor = typed_in(&["if leading"]);
    editor.insert(None, Offer::guarded(Order::to(Who::Unit("Kay".to_owned()))));
    assert_eq!(editor.text(), "If leading AND Kay can rush | . Kay: rush");
}

#[test]
fn unwrapping_swapping_and_negating_act_on_the_rule_of_a_selected_order() {
    let after = |edit: fn(&mut Editor)| {
        let mut editor = typed_in(&["if leading then kay else pass"]);
        editor.select_nth(1);
        edit(&mut editor);
        editor.text()
    };
    assert_eq!(after(Editor::unwrap_if), "Kay: rush | Pass");
    assert_eq!(after(Editor::swap_arms), "If leading | . Pass | Else | . Kay: rush");
    assert_eq!(after(Editor::negate), "If NOT leading | . Kay: rush | Else | . Pass");
}
