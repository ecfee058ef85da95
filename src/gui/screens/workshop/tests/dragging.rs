use egui::{Event, Key, pos2};

use super::*;
use crate::gui::kit::command::Command;
use crate::testing::act;

const START: [&str; 4] = ["Kay: rush", "If flanking", "Robin: shoot", "Ada: brace"];

fn branching() -> Rig {
    with_tiles(json!([act("Kay"), {"if": {"test": "flanking", "then": [act("Robin")]}}, act("Ada brace")]))
}

#[test]
fn a_tile_lands_where_the_marker_is_at_every_zoom() {
    for zooms in [&[][..], &[Command::ZoomOut; 7], &[Command::ZoomIn; 2]] {
        let mut rig = with_tiles(json!([act("Kay"), act("Robin"), act("Ada brace")]));
        for &zoom in zooms {
            rig.shortcut(zoom);
        }
        let left = rig.rect("Tile Robin*");
        let right = rig.rect("Tile Ada*");
        let gap = left.right_center().lerp(right.left_center(), 0.5);
        rig.start_drag(rig.rect("Add Pass").center(), gap);
        assert!(rig.rect("Drop here").center().distance(gap) < 3.0, "{zooms:?}");
        rig.button(gap, false);
        assert_eq!(lines(&rig), ["Kay: rush", "Robin: shoot", "Pass", "Ada: brace"], "{zooms:?}");
    }
}

#[test]
fn tiles_drag_into_and_out_of_arms_in_one_undo_step_each() {
    let mut rig = branching();
    rig.drag(rig.rect("Tile Kay*").center(), rig.rect("Add to the else arm of If flanking").center());
    assert_eq!(lines(&rig), ["If flanking", "Robin: shoot", "Kay: rush", "Ada: brace"]);
    rig.drag(rig.rect("Tile Robin*").center(), rig.rect("Add at the end").center());
    assert_eq!(lines(&rig), ["If flanking", "Kay: rush", "Ada: brace", "Robin: shoot"]);
    rig.shortcut(Command::Undo);
    rig.shortcut(Command::Undo);
    assert_eq!(lines(&rig), START);
    assert!(!can_undo(&rig));
}

#[test]
fn a_drop_outside_the_window_on_itself_or_into_its_own_arm_changes_nothing() {
    let mut rig = branching();
    let branch = rig.rect("Tile If*").center();
    for to in [
        pos2(-40.0, 2000.0),
        branch,
        rig.rect("Add to the else arm of If flanking").center(),
        rig.rect("Tile Robin*").center(),
    ] {
        rig.drag(branch, to);
        assert!(!can_undo(&rig), "a drop at {to}");
    }
    rig.start_drag(branch, rig.rect("Add at the end").center());
    rig.frame([Event::PointerGone]);
    rig.button(pos2(-40.0, 2000.0), false);
    assert!(!can_undo(&rig));
    assert_eq!(lines(&rig), START);
}

#[test]
fn escape_or_undo_in_mid_drag_cancels_the_drag_and_nothing_else() {
    for cancel in [|rig: &mut Rig| rig.press(Key::Escape), |rig: &mut Rig| rig.shortcut(Command::Undo)] {
        let mut rig = branching();
        rig.click("Add Pass");
        let before = lines(&rig);
        let end = rig.rect("Add at the end").center();
        rig.start_drag(rig.rect("Tile Kay*").center(), end);
        rig.assert_sees("Drop here");
        cancel(&mut rig);
        assert!(!rig.sees("Drop here"));
        rig.button(end, false);
        assert_eq!(lines(&rig), before);
        rig.shortcut(Command::Undo);
        assert_eq!(lines(&rig), START);
    }
}

#[test]
fn a_unit_dropped_off_the_grid_or_back_on_its_square_leaves_no_undo_step() {
    let mut rig = branching();
    let kay = rig.rect("Blue c1: Kay").center();
    for to in [kay, rig.rect("Red c3*").center(), pos2(-5.0, -5.0)] {
        rig.drag(kay, to);
        assert!(!can_undo(&rig));
    }
    rig.drag(kay, rig.rect("Blue b3: Robin").center());
    rig.assert_sees("Blue b3: Kay");
    rig.assert_sees("Blue c1: Robin");
}

#[test]
fn small_targets_can_be_hit_when_zoomed_out() {
    let mut rig = branching();
    for _ in 0..10 {
        rig.shortcut(Command::ZoomOut);
    }
    for label in ["Tile Kay*", "Tile If*", "Add at the end"] {
        assert!(rig.rect(label).size().min_elem() >= 19.9, "{label}");
    }
    rig.click("Tile Kay*");
    rig.shortcut(Command::Delete);
    assert_eq!(lines(&rig), START[1..]);
    for tile in ["If flanking", "Robin: shoot", "Ada: brace"] {
        rig.click(&format!("Tile {}", tile.replace(':', "")));
        let editor = &editor_view(&rig).editor;
        let program = editor.program();
        let selected = editor.only_tile().unwrap();
        assert_eq!(Wording::new(&program, editor.battle().rules()).line(&program.tile(selected).unwrap().kind), tile);
    }
}
