use crate::battle::{Report, Side, Winner};
use crate::gui::app::rig::Rig;
use crate::gui::kit::command::Command;
use crate::gui::shell::screen::Tab;
use crate::testing::{act, duel, program};

fn odds() -> Rig {
    let mut rig = Rig::new();
    rig.click("Odds tab");
    rig.pick("Battles", "1,000");
    rig
}

fn watched(rig: &Rig) -> (crate::battle::Battle, Report) {
    assert_eq!(rig.app().tab, Tab::Workshop);
    let battle = rig.app().screens.workshop.battle().clone();
    let report = Report::of(&battle).unwrap();
    (battle, report)
}

#[test]
fn show_me_a_loss_and_a_bar_open_that_very_battle() {
    let mut rig = odds();
    rig.wait_until(|rig| rig.sees("of 1,000 battles"));
    rig.click("Show me a loss");
    assert_eq!(watched(&rig).1.winner, Winner::Red);
    rig.click("Odds tab");
    rig.click("Rounds played, 3:*");
    assert_eq!(watched(&rig).1.rounds, 3);
    rig.click("Odds tab");
    rig.click("Survival, Gwen:*");
    assert_eq!(watched(&rig).1.blue.health["Gwen"], 0);
}

#[test]
fn a_cell_opens_its_opponent_and_flank_and_keeps_unsaved_work() {
    let mut rig = Rig::new();
    rig.click("Add Pass");
    let edited = rig.blue();
    rig.click("Odds tab");
    rig.pick("Battles", "1,000");
    rig.click("Against the field");
    rig.click("None");
    rig.click("Turtle");
    rig.wait_until(|rig| rig.sees("Turtle, Left:"));
    rig.click("Turtle, Left:*");
    let (battle, report) = watched(&rig);
    assert_eq!(
        (battle.program(Side::Red).name.as_str(), battle.from, report.winner),
        ("Turtle", crate::battle::Flank::Left, Winner::Red)
    );
    assert_eq!(*battle.program(Side::Blue), edited);
}

#[test]
fn a_comparison_and_a_round_robin_come_to_a_result() {
    let mut rig = odds();
    rig.click("Compare two");
    rig.pick("Compare with", "Captain Hunter · Hunt");
    rig.wait_until(|rig| rig.sees("The other wins more"));
    rig.click("Round-robin");
    rig.click("None");
    rig.click("Archer Line");
    rig.wait_until(|rig| rig.sees("1. Archer Line, Spin and Charge:"));
}

#[test]
fn one_click_applies_advice_and_one_undo_takes_it_back() {
    let blue = program("Ada captain a5, Robin archer c3", serde_json::json!([act("Robin shoot left")]));
    let mut rig = odds();
    rig.open(duel(blue.clone(), program("Rex captain c5", serde_json::json!([]))));
    rig.click("Odds tab");
    rig.click("Coach");
    rig.wait_until(|rig| rig.sees("Apply: "));
    rig.click_containing("Apply: ");
    assert_eq!(Report::of(rig.app().screens.workshop.battle()).unwrap().winner, Winner::Blue);
    rig.shortcut(Command::Undo);
    assert_eq!(rig.blue(), blue);
}
