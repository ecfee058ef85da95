//! Whole programs, from nothing.

use std::fs;

use egui::{Key, Modifiers, Pos2, vec2};

use super::*;
use crate::formats::builtin;
use crate::gui::kit::command::Command;
use crate::program::outline;

#[test]
fn the_main_job_by_clicks() {
    let mut rig = Rig::new();
    rig.click("Tile Kay*");
    rig.menu(Command::Delete);
    rig.click("Add at the end");
    rig.click("Add Robin");
    rig.click("Left");
    assert_eq!(lines(&rig).last().unwrap(), "Robin: shoot left");
    assert!(!rig.sees("Tile Kay"));

    rig.click("Step forward");
    rig.assert_sees("Bors runs up lane c");
    rig.click("Step forward");
    rig.assert_sees("Gwen runs up lane c");
    rig.click("Step back");
    rig.assert_sees("Bors runs up lane c");

    let edited = rig.blue();
    rig.menu(Command::Save);
    rig.click("Save");
    rig.menu(Command::New);
    assert_eq!(rig.blue().name, "New program");
    assert_eq!(rig.blue().own_rulebook(), builtin::rulebook_for_new_work());
    rig.menu(Command::Open);
    rig.click("Spin and Charge (mine)");
    assert_eq!(rig.blue(), edited);
}

/// Where a pin is on the screen. Its label sits just inside the node, in the graph's own coordinates.
fn pin(rig: &Rig, label: &str) -> Pos2 {
    let graph = rig.harness.ctx.memory(|memory| memory.to_global.values().next().copied()).unwrap();
    let outward = if label.starts_with("Output") { 1.0 } else { -1.0 };
    graph * (rig.rect(label).center() + vec2(outward * 13.0, 0.0))
}

fn wire(rig: &mut Rig, from: &str, to: &str) {
    rig.drag(pin(rig, &format!("Output of {from}")), pin(rig, to));
}

fn build_by_mouse(rig: &mut Rig) {
    rig.open(Program::blank(builtin::classic()));
    rig.shortcut(Command::WatchingLayout);
    rig.click("Recruit archer");
    rig.drag(rig.rect("Blue c3: Arlo").center(), rig.rect("Blue b2").center());
    rig.click("Routine Attack");
    rig.click("Add Arlo");
    rig.click("Left");
    rig.click("Add If");
    rig.click("Point at an order");
    rig.click("Tile Arlo*");
    rig.click("Circuit");
    rig.shortcut(Command::ProgramLayout);
    rig.click("Add a sensor*");
    rig.enter("flanking");
    rig.click("Add a sensor*");
    rig.enter("Captain is alive");
    for gate in ["+ AND", "+ OR", "+ NOT"] {
        rig.click(gate);
    }
    wire(rig, "flanking", "Input 1 of NOT");
    wire(rig, "Arlo succeeded", "Input 1 of AND");
    wire(rig, "NOT", "Input 2 of AND");
    wire(rig, "AND", "Input 1 of OR");
    wire(rig, "Captain is alive", "Input 2 of OR");
    wire(rig, "OR", "Input 1 of If");
    rig.click("Back to the routine");
    rig.click("Add to the then arm*");
    rig.click("Add Call");
    rig.drag(rig.rect("Add Pass").center(), rig.rect("Add to the else arm*").center());
    rig.click("Add at the end");
    for button in ["Add Set", "Add Add", "Add Form", "Add Turn"] {
        rig.click(button);
    }
    rig.shortcut(Command::WritingLayout);
    rig.click("Routine Routine");
    rig.click("Add Captain");
    rig.pick("Action", "brace");
    rig.menu(Command::Save);
    rig.click("Save");
}

fn build_by_keyboard(rig: &mut Rig) {
    rig.open(Program::blank(builtin::classic()));
    rig.enter("rec arch");
    rig.press_with(Modifiers::ALT, Key::ArrowRight);
    rig.press_with(Modifiers::ALT, Key::ArrowUp);
    rig.shortcut(Command::EditSquad);
    rig.enter("arlo sh l");
    rig.enter("if arlo succ");
    rig.shortcut(Command::JoinAnd);
    rig.enter("not flank");
    rig.shortcut(Command::JoinOr);
    rig.enter("capt alive");
    rig.enter("call new");
    rig.press(Key::ArrowDown);
    rig.enter("pass");
    rig.press(Key::Escape);
    rig.enter("set new 0");
    rig.enter("add 1 count");
    rig.shortcut(Command::EditSquad);
    rig.enter("add form b");
    rig.shortcut(Command::EditSquad);
    rig.enter("form b");
    rig.enter("turn r");
    rig.shortcut(Command::GoToRoutine);
    rig.enter("rout");
    rig.enter("capt brace");
    rig.shortcut(Command::Save);
    rig.press(Key::Enter);
}

#[test]
fn mouse_and_keyboard_build_the_same_file_with_every_kind_of_tile() {
    let [by_mouse, by_keyboard] = [build_by_mouse, build_by_keyboard].map(|build| {
        let mut rig = Rig::new();
        build(&mut rig);
        let program = rig.blue();
        let battle = editor_view(&rig).battle();
        assert_eq!(
            outline(&program, battle.rules()).join("\n").split_once("Command Attack\n").unwrap().1,
            "  Arlo: shoot left
  If (Arlo succeeded AND NOT flanking) OR Captain is alive
    Call Routine
  Else
    Pass
  Set count to 0
  Add 1 to count
  Form B
  Turn right

Routine Routine
  Captain: brace"
        );
        assert_eq!(editor_view(&rig).playback.fault(), None);
        fs::read_to_string(rig.home().join("library/New program.json")).unwrap()
    });
    assert_eq!(by_mouse, by_keyboard);
    assert!(by_mouse.contains(r#""Arlo": "b2""#), "{by_mouse}");
}

#[test]
fn a_wire_that_would_make_a_loop_is_refused_and_unwiring_keeps_the_node() {
    let mut rig = with_tiles(json!([{"if": {"test": {"not": {"or": ["flanking", {"alive": {"unit": "Kay"}}]}}}}]));
    rig.click("Tile If*");
    rig.shortcut(Command::Circuit);
    wire(&mut rig, "NOT", "Input 3 of OR");
    rig.assert_sees("That wire would make a loop.");
    assert!(!can_undo(&rig));
    rig.right_click_at(pin(&rig, "Output of OR"));
    assert_eq!(lines(&rig), ["If NOT ?"]);
    wire(&mut rig, "OR", "Input 1 of If");
    assert_eq!(lines(&rig), ["If flanking OR Kay is alive"]);
}

#[test]
fn the_insert_box_recruits_while_a_routine_is_shown() {
    let mut rig = Rig::new();
    let units = rig.blue().units.len();
    rig.enter("rec gold");
    assert_eq!(rig.blue().units[units].kind, "gold_knight");
}
