//! The list view as an editor.

use egui::{Event, Key, Modifiers, Pos2, vec2};

use super::*;
use crate::battle::Battle;
use crate::gui::kit::command::Command;
use crate::testing::{act, duel, with_rules};

const LADDER: [&str; 4] =
    ["if round = 1 → Kay rush", "else if round = 2 → Robin shoot ahead", "else if round = 3 → Pass", "else Ada brace"];

fn ladder() -> Rig {
    let rule = |round: i64, then: Value, rest: Value| json!({"if": {"test": {"compare": ["round", "==", round]}, "then": [then], "else": [rest]}});
    listing(program(
        SQUAD,
        json!([rule(1, act("Kay"), rule(2, act("Robin"), rule(3, json!("pass"), act("Ada brace"))))]),
    ))
}

/// On the word that starts the row, where no choice is.
fn grip(rig: &Rig, row: &str) -> Pos2 {
    rig.rect(&format!("Row {row}")).left_top() + vec2(12.0, 16.0)
}

#[test]
fn a_rule_is_deleted_moved_duplicated_and_switched_off_by_itself() {
    let mut rig = ladder();
    assert_eq!(rows(&rig), LADDER);
    rig.click_at(grip(&rig, LADDER[1]));
    rig.click("Tool › Move down");
    assert_eq!(rows(&rig), [LADDER[0], LADDER[2], LADDER[1], LADDER[3]]);
    rig.click("Tool › Duplicate");
    rig.click("Tool › Switch off or on");
    assert_eq!(rows(&rig), [LADDER[0], LADDER[2], LADDER[1], LADDER[1], LADDER[3]]);
    assert_eq!(rig.blue().tiles().filter(|(_, tile)| tile.is_off()).count(), 1);
    rig.press(Key::ArrowUp);
    rig.press(Key::ArrowUp);
    rig.shortcut(Command::Delete);
    assert_eq!(rows(&rig), [LADDER[0], LADDER[1], LADDER[1], LADDER[3]]);
}

#[test]
fn a_rule_is_dragged_to_the_top_of_its_ladder_and_a_tile_into_a_rule() {
    let mut rig = ladder();
    rig.drag(grip(&rig, LADDER[2]), grip(&rig, LADDER[0]) - vec2(0.0, 14.0));
    assert_eq!(rows(&rig), ["if round = 3 → Pass", "else if round = 1 → Kay rush", LADDER[1], LADDER[3]]);
    rig.drag(rig.rect("Add Return").center(), rig.rect("Tile Kay rush").center());
    assert_eq!(rows(&rig)[1], "else if round = 1 → Kay rush, Return");
}

#[test]
fn the_drop_marker_stays_within_the_panel_in_both_views() {
    for view in ["List view", "Queue view"] {
        let mut rig = with_tiles(Value::Array(vec![guarded("Robin", "left"); 40]));
        rig.click(view);
        let panel = editor_view(&rig).landmarks.queue.expand(12.0);
        rig.start_drag(rig.rect("Add Pass").center(), panel.center());
        assert!(panel.contains_rect(rig.rect("Drop here")), "{view}");
        rig.hover_at(editor_view(&rig).landmarks.board.center());
        rig.frame([]);
        assert!(!rig.sees("Drop here"), "{view}");
    }
}

#[test]
fn a_word_is_changed_by_clicking_it_and_the_guard_follows() {
    let mut rig = listing(program(SQUAD, json!([guarded("Robin", "left")])));
    rig.click("left in Robin shoot left");
    rig.click("right");
    rig.click("Add to if Robin can shoot right");
    rig.enter("round > 1");
    rig.click("1 in Robin can shoot right and round > 1");
    rig.enter("25");
    assert_eq!(rows(&rig), ["if Robin can shoot right and round > 25 → Robin shoot right"]);
}

#[test]
fn a_rule_is_typed_edited_as_text_and_given_an_else() {
    let mut rig = listing(program(SQUAD, json!([])));
    rig.enter("if robin sees captain left and kay alive");
    rig.enter("rob sh l");
    rig.press(Key::ArrowLeft);
    rig.shortcut(Command::EditAsText);
    rig.enter(", return");
    rig.click("Rule bar › else");
    rig.click("Add Pass");
    assert_eq!(rows(&rig), ["if Robin sees captain left and Kay is alive → Robin shoot left, Return", "else Pass"]);
    rig.type_text("robbin");
    rig.assert_sees("Did you mean \"robin\"?");
}

fn keystrokes(text: &str) -> Vec<Event> {
    let mut events = Vec::new();
    for letter in text.chars().map(String::from) {
        let key = Key::from_name(&letter).unwrap_or(Key::Enter);
        let event =
            |pressed: bool| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        events.push(event(true));
        if key != Key::Enter {
            events.push(Event::Text(letter));
        }
        events.push(event(false));
    }
    events
}

#[test]
fn lines_that_are_typed_fast_lose_no_letter_start_no_playback_and_land_in_the_shown_routine() {
    let mut rig = with_three_callers();
    rig.click("Routine Helper");
    rig.frame(keystrokes("rob sh l\nkay\nada br"));
    rig.settle();
    rig.frame(keystrokes("\n"));
    rig.frame(keystrokes("turn l\n"));
    rig.settle();
    assert_eq!(lines(&rig), ["Pass", "Robin: shoot left", "Kay: rush", "Ada: brace", "Turn left"]);
    assert_eq!(editor_view(&rig).playback.moves(), 0);
}

/// Robin has the enemy's captain in his lane, and Tell nobody.
fn two_calls() -> Rig {
    let call = |unit: &str| json!({"call": {"routine": "Aim", "with": unit}});
    let routines = json!([
        {"name": "Main", "command": true, "tiles": [call("Robin"), call("Tell"), "pass"]},
        {"name": "Aim", "tiles": [act("@")]},
    ]);
    let blue = program_with("Ada captain a5, Robin archer c3, Tell archer e3", json!({"routines": routines}));
    let battle: Battle = with_rules(duel(blue, program("Rex captain c5", json!([]))), |rules| rules.beats = Some(2));
    let mut rig = Rig::new();
    rig.open(battle);
    rig.wait_until(|rig| editor_view(rig).statistics.is_some());
    rig
}

#[test]
fn a_call_unfolds_in_place_and_has_figures_of_its_own() {
    let mut rig = two_calls();
    rig.click("Unfold Aim with Tell");
    assert_eq!(rows(&rig), ["Aim with Robin", "Aim with Tell", "Tell shoot ahead", "Pass"]);
    rig.click("Tile Aim with Robin");
    rig.assert_sees("Beats on average: 1.00");
    rig.assert_sees("Success: 100%");
    rig.click("Tile Aim with Tell");
    rig.assert_sees("Fail: 100%");
    rig.shortcut(Command::GoToDefinition);
    rig.press(Key::ArrowDown);
    rig.assert_sees("Fail: 100%");
    rig.click("Show all calls");
    rig.assert_sees("Fail: 50%");
}

#[test]
fn a_step_unfolds_the_running_call_and_folds_it_again_on_leaving() {
    let mut rig = two_calls();
    rig.shortcut(Command::StepForward);
    assert_eq!(rows(&rig), ["Aim with Robin", "Robin shoot ahead", "Aim with Tell", "Pass"]);
    rig.shortcut(Command::StepForward);
    assert_eq!(rows(&rig), ["Aim with Robin", "Aim with Tell", "Tell shoot ahead", "Pass"]);
}

#[test]
fn a_tile_past_the_last_beat_says_so_and_how_often() {
    let mut rig = two_calls();
    rig.click("Tile Pass");
    rig.assert_sees("Not reached in round 1");
    rig.assert_sees("Rounds out of beats before it: 100%");
}

#[test]
fn find_leads_to_a_tile_in_another_routine_and_to_the_uses_of_a_name() {
    let mut rig = two_calls();
    rig.shortcut(Command::Find);
    rig.enter("@ act");
    assert_eq!(lines(&rig), ["@: act"]);
    rig.shortcut(Command::Find);
    rig.enter("uses tell");
    rig.assert_sees("The unit \"Tell\" has 1 use");
    rig.press(Key::Enter);
    assert_eq!(editor_view(&rig).editor.only_tile(), Some(rig.blue().routines[0].tiles[1].id));
}

#[test]
fn a_click_in_the_gutter_sets_a_breakpoint_on_the_rules_order() {
    let mut rig = ladder();
    rig.click(&format!("Stop on {}", LADDER[0]));
    rig.shortcut(Command::Continue);
    rig.assert_sees("Breakpoint for Blue: Kay: rush");
}

#[test]
fn the_arenas_tiles_and_sensors_are_made_from_the_palette_and_the_details() {
    let routines = json!([{"name": "Main", "command": true, "tiles": []}, {"name": "Aim", "tiles": [act("@")]}]);
    let mut rig = listing(program_with(SQUAD, json!({"routines": routines})));
    rig.click("Add If");
    rig.pick("Condition", "Would succeed");
    rig.click("Left");
    rig.click("Add Call");
    rig.pick("With", "each archer");
    rig.click("Add Return");
    assert_eq!(rows(&rig), ["if Robin can shoot left → Aim with each archer, Return"]);
    rig.shortcut(Command::Circuit);
    rig.click("Add a sensor*");
    rig.enter("beats left >");
    rig.assert_sees("Output of beats left > 1");
    assert_eq!(editor_view(&rig).playback.fault(), None);
}
