//! Room for the program, and what the editor leaves out.

use egui::{Vec2, vec2};

use super::*;
use crate::gui::kit::command::Command;
use crate::gui::parts::editor_view::Toolbox;
use crate::program::TileSort;

fn resize(rig: &mut Rig, size: Vec2) {
    rig.harness.set_size(size);
    rig.settle();
}

#[test]
fn twelve_rules_read_in_full_beside_the_board_and_seven_in_the_smallest_window() {
    let mut rule = guarded("Robin", "right");
    let sees = json!({"sees": {"unit": "Robin", "kind": "captain", "toward": "right"}});
    rule["if"]["test"] = json!({"and": [sees, rule["if"]["test"]]});
    for (size, count) in [(vec2(1440.0, 900.0), 12), (vec2(1100.0, 700.0), 7)] {
        let mut rig = listing(program(SQUAD, Value::Array(vec![rule.clone(); count])));
        resize(&mut rig, size);
        let landmarks = &editor_view(&rig).landmarks;
        let in_view = rig
            .controls()
            .into_iter()
            .filter(|(label, rect)| label.starts_with("Row ") && landmarks.queue.contains_rect(*rect));
        assert_eq!(in_view.count(), count);
        assert!(landmarks.queue.area() > 1.5 * landmarks.board.area());
        rig.assert_sees("Blue b3: Robin");
    }
}

#[test]
fn the_queue_goes_on_in_a_new_line_so_that_no_tile_of_the_first_sample_is_cut_off() {
    let rig = Rig::new();
    let panel = editor_view(&rig).landmarks.queue.expand(12.0);
    let in_view =
        rig.controls().into_iter().filter(|(label, rect)| label.starts_with("Tile ") && panel.contains_rect(*rect));
    assert_eq!(in_view.count(), lines(&rig).len());
}

#[test]
fn a_layout_and_a_view_are_a_key_away_and_are_remembered() {
    let mut rig = Rig::new();
    let small_board = editor_view(&rig).landmarks.board.area();
    rig.shortcut(Command::QueueView);
    rig.shortcut(Command::WatchingLayout);
    assert!(editor_view(&rig).landmarks.board.area() > 2.0 * small_board);
    rig.shortcut(Command::ProgramLayout);
    rig.pass_seconds(1.0);
    let mut rig = rig.crash_and_restart();
    rig.shortcut(Command::ShowWorkshop);
    rig.assert_sees("The list");
    assert!(!rig.sees("Blue c5") && !rig.sees("Details"));
    rig.click("Tile Kay rush");
    rig.shortcut(Command::WhyNot);
    rig.assert_sees("IN THIS BATTLE");
}

#[test]
fn a_toolbox_leaves_out_what_has_not_been_taught() {
    let mut rig = with_tiles(json!([]));
    let untaught =
        ["Add If", "Add Group", "Show Red's program", "ROUTINES", "VARIABLES", "List view", "Step over", "Tool ›"];
    for label in untaught {
        rig.assert_sees(label);
    }
    rig.app_mut().screens.workshop.editor_view.toolbox =
        Toolbox { tiles: vec![TileSort::Act, TileSort::Pass], tools: Vec::new() };
    rig.settle();
    for label in untaught {
        assert!(!rig.sees(label), "{label}");
    }
    rig.click("Add Kay");
    rig.click("Add Pass");
    assert_eq!(lines(&rig), ["Kay: rush", "Pass"]);
}

#[test]
fn the_hint_goes_once_the_battle_has_been_played() {
    let mut rig = Rig::new();
    rig.assert_sees("New here?");
    rig.shortcut(Command::StepForward);
    assert!(!rig.sees("New here?"));
}
