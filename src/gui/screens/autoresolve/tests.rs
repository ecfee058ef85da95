//! The screen's main jobs, by clicks and keys.

use egui::Key;

use crate::autoresolve::{Class, FirefightRecording, Muster, Orders, Roster, Squads, explain};
use crate::battle::Side;
use crate::formats::roster::samples;
use crate::gui::app::rig::Rig;
use crate::gui::kit::command::Command;
use crate::gui::shell::Request;
use crate::words::Keyword;

fn rig() -> Rig {
    let mut rig = Rig::new();
    rig.shortcut(Command::ShowAutoresolve);
    rig.click("Mercenaries");
    rig
}

fn sample(stem: &str) -> Roster {
    samples().iter().find(|(own, _)| own == stem).unwrap().1.clone()
}

fn roster(rig: &Rig) -> Roster {
    Roster::clone(rig.app().screens.autoresolve.history.now())
}

fn type_number(rig: &mut Rig, label: &str, number: &str) {
    rig.click(label);
    rig.enter(number);
}

#[test]
fn stepping_shows_each_slice_and_why_its_shots_went_as_they_did() {
    let mut rig = rig();
    let start = rig.labels();
    rig.assert_sees("Next for Marlow");
    while !rig.sees("An attack roll of") {
        rig.click("Step forward");
    }
    rig.assert_sees("Chance to hit: ");
    rig.click("To the end");
    let roster = roster(&rig);
    let muster = Muster::new(&roster).unwrap();
    let report = muster.play(roster.seed, &Orders::default());
    rig.assert_sees(&explain::cause(&report, &muster));
    rig.click("Step back");
    rig.assert_sees(&format!("SLICE {}", report.slices - 1));
    rig.shortcut(Command::ToStart);
    assert_eq!(rig.labels(), start);

    rig.shortcut(Command::ToEnd);
    rig.click("After-action report");
    rig.assert_sees(&format!("Marlow: {}", report.accounts[0].fate));
}

#[test]
fn a_wound_leads_back_to_its_shot() {
    let mut rig = rig();
    while !rig.sees(" life left") {
        rig.shortcut(Command::StepForward);
    }
    let wound = rig.labels().into_iter().find(|label| label.ends_with(" life left")).unwrap();
    rig.click(&wound);
    let (target, rest) = wound.split_once(" takes ").unwrap();
    let shooter = rest.split_once(" from ").unwrap().1.split_once(':').unwrap().0;
    rig.assert_sees(&format!("{shooter} hits {target}"));
}

#[test]
fn a_retreat_can_be_ordered_and_taken_back() {
    let mut rig = rig();
    rig.click("Wren, life 68");
    rig.click("Only this one");
    rig.assert_sees("Wren stops fighting");
    rig.click("Take it back");
    assert!(!rig.sees("stops fighting"));
    rig.shortcut(Command::Retreat);
    rig.click("Take it back");
    rig.click("Retreat the squad");
    rig.shortcut(Command::ToEnd);
    rig.assert_sees("The squad retreats in slice 3");
    rig.assert_sees("has left the field");
}

#[test]
fn an_offer_of_surrender_waits_for_its_answer() {
    let mut rig = rig();
    rig.pick("Roster", "Last Stand");
    rig.shortcut(Command::ToEnd);
    rig.click("Surrender");
    rig.assert_sees("lay down their arms");
    rig.click("Take it back");
    rig.click("Fight on");
    rig.shortcut(Command::ToEnd);
    rig.assert_sees("No merc or militia is left alive");
}

#[test]
fn edits_show_in_the_values_and_can_be_undone() {
    let mut rig = rig();
    rig.click("Rosters");
    rig.assert_sees("Skills: attack 399, defence 350");
    type_number(&mut rig, "Wisdom", "96");
    rig.assert_sees("Skills: attack 409, defence 360");
    rig.pick("Armour on legs", "Kevlar leggings");
    rig.pick("Add to the enemies", "Queen");
    rig.click("Duplicate");
    type_number(&mut rig, "Count", "999");
    rig.assert_sees("It has 1020 combatants");
    let edited = roster(&rig);
    assert_eq!((edited.sides[Side::Red][4].class, edited.sides[Side::Blue][0].armour.len()), (Class::Queen, 4));
    for _ in 0..5 {
        rig.shortcut(Command::Undo);
    }
    assert_eq!(roster(&rig), sample("patrol_ambush"));
    for _ in 0..5 {
        rig.shortcut(Command::Redo);
    }
    assert_eq!(roster(&rig), edited);
}

#[test]
fn a_drag_is_one_undo_step() {
    let mut rig = rig();
    rig.click("Rosters");
    let field = rig.rect("Agility").center();
    rig.drag(field, field - egui::vec2(120.0, 0.0));
    assert!(roster(&rig).sides[Side::Blue][0].agility < 70);
    rig.shortcut(Command::Undo);
    assert_eq!(roster(&rig), sample("patrol_ambush"));
}

#[test]
fn a_new_weapon_can_be_made_and_carried() {
    let mut rig = rig();
    rig.shortcut(Command::New);
    rig.click("Armoury");
    rig.click("New weapon");
    type_number(&mut rig, "Impact of new weapon", "77");
    rig.click("Troop");
    rig.pick("Weapon: Rifle", "New weapon");
    let muster = Muster::new(&roster(&rig)).unwrap();
    assert_eq!(muster.fighters[1].line.kit.weapons[0].weapon.impact, 77);
}

#[test]
fn an_emptied_roster_says_what_it_needs() {
    let mut rig = rig();
    rig.shortcut(Command::New);
    rig.press(Key::Delete);
    rig.press(Key::Delete);
    for view in crate::gui::screens::autoresolve::AutoresolvePage::ALL {
        rig.click_at(
            rig.controls()
                .into_iter()
                .find(|(label, rect)| label == view.word() && rect.top() > 50.0)
                .unwrap()
                .1
                .center(),
        );
        rig.assert_sees("The allies need at least one merc or militia");
    }
}

#[test]
fn the_odds_compare_both_lucks_and_open_a_battle() {
    let mut rig = rig();
    rig.open(Roster::starter());
    rig.click("Odds");
    rig.pick("Batch", "1,000 battles");
    rig.wait_until(|rig| rig.sees("Click an outcome"));
    let muster = Muster::new(&Roster::starter()).unwrap();
    for &luck in crate::autoresolve::Luck::ALL {
        let muster = muster.with_luck(luck);
        let wins = (1..=1000).filter(|&seed| muster.play(seed, &Orders::default()).ending.word() == "victory").count();
        rig.assert_sees(&format!("Victory {:.1}%", wins as f64 / 10.0));
    }
    rig.click("Defeat");
    rig.shortcut(Command::ToEnd);
    rig.assert_sees("Luck: Luck 1000");
    rig.assert_sees("No merc or militia is left alive");
}

#[test]
fn the_workshops_squads_visit_and_leave_the_roster_alone() {
    let mut rig = rig();
    rig.shortcut(Command::ShowWorkshop);
    rig.menu(Command::AutoResolve);
    let battle = rig.app().shell.workbench.clone().unwrap();
    rig.assert_sees(&format!("{}, life", battle.program(Side::Red).units[0].name));
    rig.shortcut(Command::Reroll);
    rig.shortcut(Command::ToEnd);
    rig.assert_sees("captain is dead");
    rig.click("Mercenaries");
    rig.assert_sees("Marlow, life 84");
    assert_eq!(roster(&rig), sample("patrol_ambush"));
}

#[test]
fn it_opens_on_the_players_squad_and_follows_the_workshop() {
    let mut rig = Rig::new();
    rig.shortcut(Command::ShowAutoresolve);
    rig.assert_sees("A skirmish offers it to skip a fight that is decided");
    let battle = rig.app().shell.workbench.clone().unwrap();
    rig.assert_sees(&format!("{}, life", battle.program(Side::Red).units[0].name));

    let squad = "Zed captain c5, Yan archer c3";
    let edited = crate::testing::program(squad, serde_json::json!(["pass"]));
    rig.app_mut().shell.request(Request::Revise("Edit".to_owned(), edited));
    rig.wait_until(|rig| rig.sees("Yan, life") && rig.sees("% auto-resolved"));
    let battle = rig.app().shell.workbench.clone().unwrap();
    let squads = Squads::new(&battle).unwrap();
    let wins = (0..1000).filter(|&seed| squads.play(seed).winner == Side::Blue.into()).count();
    rig.assert_sees(&format!("and {:.0}% auto-resolved", wins as f64 / 10.0));
}

#[test]
fn an_edited_roster_comes_back_after_a_crash() {
    let mut rig = rig();
    rig.click("Rosters");
    type_number(&mut rig, "Level", "9");
    let edited = roster(&rig);
    assert_eq!(edited.sides[Side::Blue][0].level, 9);
    rig.pass_seconds(3.0);
    assert_eq!(roster(&rig.crash_and_restart()), edited);
}

#[test]
fn a_vast_battle_is_played_off_the_windows_thread() {
    let mut roster = Roster::starter();
    for side in Side::BOTH {
        roster.sides[side][0].count = 200;
    }
    let muster = Muster::new(&roster).unwrap();
    let report = muster.play(roster.seed, &Orders::default());
    let opening = FirefightRecording::opening(muster.clone().into(), roster.seed, Orders::default());
    assert!(!opening.is_whole && opening.last() < report.slices as usize);

    let mut rig = rig();
    rig.click("Report");
    rig.open(roster);
    rig.wait_until(|rig| rig.sees(&explain::cause(&report, &muster)));
}
