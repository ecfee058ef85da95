//! The board panel, by pointing.

use egui::{Key, vec2};
use serde_json::{Value, json};

use crate::battle::{Battle, Rolls, Side};
use crate::debugger::Recording;
use crate::formats::{self, builtin};
use crate::gui::app::rig::Rig;
use crate::gui::kit::command::Command;
use crate::gui::kit::sound::{self, Sound};
use crate::program::{Wording, walk};
use crate::testing::{act, duel, for_seeds, program};

const SQUAD: &str = "Ada captain a5, Bors heavy_knight c1, Gwen gold_knight c2, Robin archer e3";

/// The sixth puzzle's first scenario: once Bors has spun left, Gwen's charge kills Rex.
fn plan_b(tiles: Value) -> Battle {
    let mut battle = duel(program(SQUAD, tiles), program("Rex captain d2, Otto guard b2", json!([])));
    battle.rolls = Rolls::Max;
    battle.rounds = 2;
    battle
}

fn in_the_arena(mut battle: Battle, drifts: &[i8]) -> Battle {
    formats::use_rulebook(&mut battle, builtin::arena().clone().into());
    battle.drifts = drifts.to_vec();
    battle
}

fn rig_on(battle: Battle) -> Rig {
    let mut rig = Rig::new();
    rig.open(battle);
    rig
}

fn battle(rig: &Rig) -> &Battle {
    rig.app().screens.workshop.battle()
}

fn lines(rig: &Rig) -> Vec<String> {
    let program = rig.blue();
    let wording = Wording::new(&program, battle(rig).rules());
    walk(&program.routines[0].tiles).map(|tile| wording.line(&tile.kind)).collect()
}

fn hover(rig: &mut Rig, label: &str) {
    rig.hover_at(rig.rect(label).center());
    rig.settle();
}

#[test]
fn an_order_is_given_by_pointing_at_a_unit_and_a_target() {
    let mut rig = rig_on(plan_b(json!([])));
    rig.click("Blue e3: Robin");
    rig.click("Red b2: Otto");
    assert_eq!(lines(&rig), ["Robin: shoot left"]);

    rig.click("Blue c1: Bors");
    rig.click("Only if it would succeed");
    rig.click("Red c2");
    rig.click("Bors: spin left");
    assert_eq!(lines(&rig)[1..], ["If Bors can spin left", "Bors: spin left"]);

    rig.click("Blue c2: Gwen");
    rig.press(Key::Escape);
    assert!(!rig.sees("Order Gwen"));
}

#[test]
fn a_preview_is_what_the_battle_gives_or_is_absent() {
    let mut rig = rig_on(plan_b(json!([])));
    hover(&mut rig, "Add Gwen");
    rig.wait_until(|rig| rig.sees("Beat 1: fail"));

    // The playhead is still before the spin, but the tile would come after it.
    let mut rig = rig_on(plan_b(json!([act("Bors spin left")])));
    hover(&mut rig, "Add Gwen");
    rig.wait_until(|rig| rig.sees("Beat 2: success"));
    hover(&mut rig, "Add Bors");
    rig.wait_until(|rig| rig.sees("Beat 2: idle"));

    let branch = json!({"if": {"test": {"succeeded": null}, "then": [act("Gwen")], "else": [act("Robin")]}});
    let mut rig = rig_on(plan_b(json!([act("Bors spin left"), branch])));
    let robin = rig.labels().into_iter().find(|label| label.starts_with("Tile") && label.contains("Robin")).unwrap();
    hover(&mut rig, &robin);
    rig.assert_sees("Not played in this battle");
}

#[test]
fn the_lanes_the_aims_and_the_beats_follow_the_round() {
    let mut rig = rig_on(in_the_arena(plan_b(json!(["pass"])), &[1, -2]));
    rig.assert_sees("Blue's lane a faces no lane");
    rig.assert_sees("Blue's lane e faces Red's lane b");
    assert_eq!(rig.rect("Blue e1").y_range(), rig.rect("Red b1").y_range());
    rig.click("Blue e3: Robin");
    assert_eq!(rig.rect("Order Robin: shoot"), rig.rect("Red b2: Otto"));
    rig.press(Key::Escape);

    let beats = builtin::arena().beats.unwrap();
    rig.assert_sees(&format!("{beats} of {beats} beats left"));
    rig.shortcut(Command::StepForward);
    rig.assert_sees(&format!("{} of {beats} beats left", beats - 1));

    rig.pick("Drift", "Pin round 1 at drift 0");
    assert_eq!(battle(&rig).drifts, [0, -2]);
    rig.assert_sees("Blue's lane a faces Red's lane e");
    rig.pick("Drift", "Let the seed decide");
    assert!(battle(&rig).drifts.is_empty());
}

#[test]
fn cards_are_dragged_onto_squares_and_units_off_the_grid() {
    let mut rig = rig_on(plan_b(json!([])));
    rig.shortcut(Command::EditSquad);
    for square in ["Blue a1", "Blue e1"] {
        rig.drag(rig.rect("Recruit gold knight").center(), rig.rect(square).center());
    }
    rig.assert_sees("Blue a1: Gus");
    rig.assert_sees("Blue e1: Gil");
    rig.shortcut(Command::Undo);
    assert_eq!(rig.blue().units.len(), 5);

    let off_the_grid = rig.rect("Blue e1").center_bottom() + vec2(0.0, 40.0);
    rig.drag(rig.rect("Blue a5: Ada").center(), off_the_grid);
    assert_eq!(rig.blue().units.len(), 5, "a squad keeps its captain");
    rig.drag(rig.rect("Blue a1: Gus").center(), off_the_grid);
    assert_eq!(rig.blue().unit_index("Gus"), None);
}

#[test]
fn a_formation_shifts_as_one_and_mirrors_with_its_aims() {
    let blue = program("Ada captain b4, Robin archer a3", json!([act("Robin shoot right")]));
    let mut rig = rig_on(duel(blue, program("Rex captain c5", json!([]))));
    rig.shortcut(Command::EditSquad);
    rig.click("Shift the formation up");
    rig.assert_sees("\"Robin\" is at the edge");
    rig.click("Shift the formation right");
    rig.menu(Command::MirrorSquad);
    rig.assert_sees("Blue d3: Ada");
    rig.assert_sees("Blue e2: Robin");
    assert_eq!(lines(&rig), ["Robin: shoot left"]);
}

#[test]
fn a_mirrored_battle_is_the_same_battle() {
    let tiles = json!([
        {"if": {"test": {"compare": ["enemy_captain_lane", "<", 4]}, "then": [act("Bors spin left")], "else": [act("Bors")]}},
        {"if": {"test": {"compare": ["drift", ">=", 1]}, "then": [act("Ada javelin right")]}},
        {"if": {"test": {"sees": {"unit": "Robin", "toward": "left"}}, "then": [act("Robin shoot left")]}},
        {"if": {"test": {"would_succeed": {"unit": "Gwen"}}, "then": [act("Gwen")]}},
        {"turn": "left"},
    ]);
    for_seeds(10, |generator| {
        let drifts: Vec<i8> = (0..5).map(|_| generator.pick(&[-2, -1, 0, 1, 2])).collect();
        let mut battle = Battle { rounds: 5, ..in_the_arena(plan_b(tiles.clone()), &drifts) };
        let health = |battle: &Battle| -> Vec<_> {
            let recording = Recording::of(battle).unwrap();
            recording.beats().map(|beat| recording.state(beat).squads.map(|squad| squad.health)).collect()
        };
        let before = health(&battle);
        for side in Side::BOTH {
            battle.program_mut(side).mirror(builtin::arena());
        }
        battle.drifts = drifts.iter().map(|drift| -drift).collect();
        assert_eq!(health(&battle), before);
    });
}

#[test]
fn a_battle_ends_on_its_result_card() {
    let mut rig = rig_on(plan_b(json!([act("Bors spin left"), act("Gwen")])));
    rig.shortcut(Command::ToEnd);
    rig.assert_sees("Red's captain fell in round 1. Best: Gwen");
    rig.assert_sees("Next opponent");
    rig.click("Close the result");
    assert!(!rig.sees("Best: Gwen"));
}

#[test]
fn a_battle_is_heard_once_as_it_plays_and_not_when_muted() {
    let mut rig = rig_on(plan_b(json!([act("Bors spin left"), act("Gwen")])));
    let (speaker, heard) = std::sync::mpsc::channel();
    sound::connect(&rig.harness.ctx, speaker);
    let play = |rig: &mut Rig| -> Vec<Sound> {
        rig.shortcut(Command::Play);
        rig.pass_seconds(3.5);
        rig.assert_sees("Best: Gwen");
        heard.try_iter().map(|(sound, _)| sound).collect()
    };
    // The charge kills the captain, and what is left of it carries over to the unit behind.
    let expected = [Sound::Run, Sound::Step, Sound::Run, Sound::Hit, Sound::CaptainFalls, Sound::Hit, Sound::Victory];
    assert_eq!(play(&mut rig), expected);
    rig.click("Sound");
    rig.click("Mute");
    rig.press(Key::Escape);
    assert_eq!(play(&mut rig), []);
}
