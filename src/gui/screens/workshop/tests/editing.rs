use egui::{Key, Modifiers};

use super::*;
use crate::gui::kit::command::Command;
use crate::testing::{act, sample};

fn rename_helper(rig: &mut Rig, name: &str) {
    rig.click("Routine Helper");
    rig.shortcut(Command::Rename);
    rig.press(Key::Backspace);
    rig.enter(name);
}

fn paste_clipboard(rig: &mut Rig) {
    rig.paste(&rig.clipboard.clone());
}

#[test]
fn a_rename_with_three_callers_is_one_undo_step() {
    let mut rig = with_three_callers();
    let before = rig.blue();
    rename_helper(&mut rig, "Wait");
    rig.click("Routine Main");
    assert_eq!(lines(&rig), ["Call Wait"; 3]);
    rig.shortcut(Command::Undo);
    assert_eq!(rig.blue(), before);
    assert!(!can_undo(&rig));
}

#[test]
fn renaming_to_the_same_a_taken_or_an_empty_name_changes_nothing() {
    let mut rig = with_three_callers();
    for (name, complaint) in [("Helper", ""), ("Main", "already"), ("  ", "cannot be empty")] {
        rename_helper(&mut rig, name);
        assert!(!can_undo(&rig), "{name:?}");
        rig.assert_sees(complaint);
    }
}

#[test]
fn a_copied_call_is_pasted_after_its_routine_was_renamed_and_after_it_was_deleted() {
    let mut rig = with_three_callers();
    rig.click("Tile Helper");
    rig.shortcut(Command::Copy);
    rename_helper(&mut rig, "Wait");
    rig.click("Routine Main");
    paste_clipboard(&mut rig);
    assert_eq!(lines(&rig), ["Call Wait"; 4]);

    rig.shortcut(Command::SelectAll);
    rig.shortcut(Command::Delete);
    rig.click("Routine Wait");
    rig.menu(Command::DeleteRoutine);
    assert_eq!(rig.blue().routines.len(), 1);
    paste_clipboard(&mut rig);
    assert_eq!(lines(&rig), ["Call Helper"]);
    assert_eq!(editor_view(&rig).playback.fault(), None);
}

#[test]
fn deleting_a_called_routine_says_where_it_is_used_and_undo_brings_it_back() {
    let mut rig = with_three_callers();
    let before = rig.blue();
    rig.click("Routine Helper");
    rig.menu(Command::DeleteRoutine);
    rig.assert_sees("\"Helper\" is used by 3 tiles:");
    rig.click("Delete anyway");
    rig.assert_sees("PROBLEMS (3)");
    rig.shortcut(Command::Undo);
    assert_eq!(rig.blue(), before);
    assert_eq!(editor_view(&rig).playback.fault(), None);
}

#[test]
fn deleting_a_unit_or_a_variable_in_use_asks_first() {
    let tiles = json!([act("Kay"), {"add": {"variable": "x", "value": 1}}]);
    let fields = json!({"variables": {"x": 0}, "routines": [{"name": "Main", "command": true, "tiles": tiles}]});
    let mut rig = editing(program_with(SQUAD, fields));
    for (clicks, name) in [(&["Variable x"][..], "x"), (&["Squad", "Unit Kay"], "Kay")] {
        for label in clicks {
            rig.click(label);
        }
        rig.shortcut(Command::Delete);
        rig.assert_sees(&format!("\"{name}\" is used by 1 tile:"));
        rig.click("Keep it");
    }
    assert!(!can_undo(&rig));
}

#[test]
fn editing_a_pasted_branch_leaves_the_original_and_its_test_follows_its_own_order() {
    let order = json!({"act": {"who": {"unit": "Kay"}, "label": "first"}});
    let mut rig = with_tiles(json!([order, {"if": {"test": {"succeeded": "first"}, "then": ["pass"]}}]));
    rig.shortcut(Command::SelectAll);
    rig.shortcut(Command::Copy);
    paste_clipboard(&mut rig);
    rig.click("Tile Kay rush");
    rig.pick("Who", "Robin");
    assert_eq!(lines(&rig), ["Kay: rush", "If Kay succeeded", "Pass", "Robin: shoot", "If Robin succeeded", "Pass"]);
}

#[test]
fn tiles_paste_into_another_window_and_program_with_their_routines() {
    let mut first = Rig::new();
    first.click("Tile Aim with Robin");
    first.shortcut(Command::Copy);
    let mut second = editing(program("Cap captain c5, Tell archer b3", json!([])));
    second.paste(&first.clipboard);
    assert_eq!(lines(&second), ["Call Aim with Tell"]);
    assert_eq!(editor_view(&second).playback.fault(), None);
}

#[test]
fn shortcuts_go_on_working_after_a_delete() {
    let mut rig = with_tiles(json!([act("Kay"), act("Robin"), "pass"]));
    rig.click("Tile Kay*");
    rig.shortcut(Command::Delete);
    rig.shortcut(Command::Delete);
    rig.shortcut(Command::Duplicate);
    assert_eq!(lines(&rig), ["Pass", "Pass"]);
    rig.shortcut(Command::SelectAll);
    rig.click("Details › Delete");
    rig.enter("rob sh");
    assert_eq!(lines(&rig), ["Robin: shoot"]);
}

#[test]
fn the_keyboard_selects_moves_wraps_changes_disables_and_annotates() {
    let mut rig = with_tiles(json!([act("Kay"), act("Robin"), "pass"]));
    rig.press(Key::ArrowRight);
    rig.press_with(Modifiers::SHIFT, Key::ArrowRight);
    rig.shortcut(Command::MoveLater);
    assert_eq!(lines(&rig), ["Pass", "Kay: rush", "Robin: shoot"]);
    rig.shortcut(Command::WrapInIf);
    rig.enter("last succ");
    rig.press(Key::ArrowLeft);
    rig.shortcut(Command::ChangeTile);
    rig.enter("ada br");
    rig.shortcut(Command::Disable);
    rig.shortcut(Command::Note);
    rig.enter("Not yet");
    assert_eq!(lines(&rig), ["Ada: brace", "If last tile succeeded", "Kay: rush", "Robin: shoot"]);
    let first = rig.blue().routines[0].tiles[0].clone();
    assert_eq!((first.disabled, first.note.as_str()), (true, "Not yet"));
}

#[test]
fn the_keyboard_reaches_a_tiles_fields() {
    let mut rig = with_tiles(json!([act("Kay")]));
    rig.press(Key::ArrowRight);
    rig.shortcut(Command::Inspect);
    rig.press(Key::Enter);
    rig.enter("ada");
    rig.press(Key::Tab);
    rig.press(Key::Enter);
    rig.enter("bra");
    rig.press(Key::Escape);
    rig.shortcut(Command::Duplicate);
    assert_eq!(lines(&rig), ["Ada: brace"; 2]);
}

#[test]
fn extract_go_to_definition_go_back_find_uses_and_inline() {
    let mut rig = with_tiles(json!([act("Kay"), act("Robin")]));
    rig.shortcut(Command::SelectAll);
    rig.shortcut(Command::Extract);
    rig.enter("Volley");
    rig.shortcut(Command::GoBack);
    assert_eq!(lines(&rig), ["Call Volley"]);
    rig.shortcut(Command::GoToDefinition);
    assert_eq!(lines(&rig), ["Kay: rush", "Robin: shoot"]);
    rig.shortcut(Command::FindUses);
    rig.assert_sees("The routine \"Volley\" has 1 use");
    rig.press(Key::Escape);
    rig.shortcut(Command::GoBack);
    rig.shortcut(Command::Inline);
    assert_eq!(lines(&rig), ["Kay: rush", "Robin: shoot"]);
}

#[test]
fn a_problem_jumps_to_its_tile_and_offers_a_fix() {
    let mut rig = with_tiles(json!(["pass", act("Robbin")]));
    rig.shortcut(Command::NextProblem);
    assert_eq!(editor_view(&rig).editor.only_tile(), Some(rig.blue().routines[0].tiles[1].id));
    rig.click("Use \"Robin\"");
    assert_eq!(lines(&rig), ["Pass", "Robin: shoot"]);
    assert!(!rig.sees("PROBLEMS ("));
}

#[test]
fn the_opponent_is_edited_the_same_way() {
    let mut rig = Rig::new();
    rig.click("Show Red's program");
    rig.click("Add Pass");
    let red = editor_view(&rig).battle().program(crate::battle::Side::Red);
    assert_eq!(red.tiles().count(), sample("ninja_screen").tiles().count() + 1);
    assert_eq!(rig.blue(), sample("spin_and_charge"));
}

#[test]
fn the_command_palette_runs_a_command() {
    let mut rig = Rig::new();
    rig.shortcut(Command::Palette);
    rig.enter("new var");
    rig.enter("kills so far");
    assert_eq!(rig.blue().variables[0].name, "kills so far");
}
