use egui::Key;
use serde_json::json;

use crate::gui::app::rig::Rig;
use crate::gui::kit::command::Command;
use crate::testing::{act, duel, program, with_rules};

fn rig_on_a_battle() -> Rig {
    let blue = program("Ada captain a5, Kay knight c1", json!([act("Kay")]));
    let battle = duel(blue, program("Rex captain c2", json!([])));
    let mut rig = Rig::new();
    rig.open(with_rules(battle, |rules| rules.kinds[1].actions[0].damage = Some([21, 22])));
    rig
}

#[test]
fn a_search_finds_a_page_with_the_numbers_in_force_and_its_example_plays() {
    let mut rig = rig_on_a_battle();
    rig.shortcut(Command::Handbook);
    rig.type_text("rush");
    rig.assert_sees("Knight: rush (range 3, 21–22).");
    rig.wait_until(|rig| rig.sees("Blue c1: Kay") && rig.sees("Step 2"));
    rig.pass_seconds(3.0);
    rig.assert_sees("carries over to Otto");
    rig.pick("Numbers from", "classic");
    rig.assert_sees("Knight: rush (range 3, 6–26).");
    rig.shortcut(Command::Handbook);
    assert!(!rig.sees("Search the handbook"));
}

#[test]
fn links_and_arrows_turn_the_pages_and_an_example_opens_in_the_workshop() {
    let mut rig = rig_on_a_battle();
    rig.shortcut(Command::Handbook);
    rig.press(Key::ArrowDown);
    rig.assert_sees("may cost 24 together");
    rig.click("kind");
    rig.assert_sees("Heavy knight");
    rig.click("Back");
    rig.wait_until(|rig| rig.sees("Try it in the Workshop"));
    rig.click("Try it in the Workshop");
    assert_eq!(rig.blue().units[2].name, "Mab");
}

#[test]
fn a_tooltip_and_the_why_pane_lead_to_their_pages() {
    let mut rig = rig_on_a_battle();
    rig.hover_at(rig.rect("Blue c1: Kay").center());
    rig.pass_seconds(1.0);
    rig.assert_sees("opens this in the handbook");
    rig.shortcut(Command::Handbook);
    rig.assert_sees("Cost 2, health 28");
    rig.shortcut(Command::Handbook);

    rig.shortcut(Command::StepForward);
    rig.click("Handbook: Rush");
    rig.assert_sees("It fails if a friend stands anywhere ahead");
}
