use std::fs;
use std::path::PathBuf;

use egui::Key;

use crate::battle::Side;
use crate::formats::{Document, share_code};
use crate::gui::app::rig::Rig;
use crate::gui::kit::command::Command;
use crate::gui::shell::screen::Tab;
use crate::library::home::Home;
use crate::program::{Program, Square, TileKind};
use crate::testing::sample;

fn named(name: &str, stem: &str) -> Program {
    Program { name: name.to_owned(), ..sample(stem) }
}

fn save(rig: &mut Rig, file: &str, program: Program) -> PathBuf {
    let home = Home::at(rig.home());
    let path = home.library().join(file);
    home.save(&program.into(), &path).unwrap();
    rig.app_mut().shell.rescan_library();
    path
}

fn wait_for(rig: &mut Rig, text: &str) {
    rig.wait_until(|rig| rig.sees(text));
    rig.settle();
}

/// "Plan" in two versions. The second has one more tile, and a unit on another square.
fn with_two_versions() -> (Rig, PathBuf) {
    let mut rig = Rig::new();
    let mut program = named("Plan", "archer_line");
    save(&mut rig, "Plan.json", program.clone());
    program.routines[0].tiles.insert(0, TileKind::Pass.into());
    let free = Square::all().find(|&square| program.formations[0].unit_on(square).is_none()).unwrap();
    program.formations[0].squares[0].1 = free;
    let path = save(&mut rig, "Plan.json", program);
    rig.shortcut(Command::ShowLibrary);
    wait_for(&mut rig, "Version 1");
    (rig, path)
}

#[test]
fn a_search_finds_a_program_and_enter_opens_it() {
    let mut rig = Rig::new();
    save(&mut rig, "a.json", named("Zoë's plan", "turtle"));
    save(&mut rig, "b.json", named("Other", "turtle"));
    rig.shortcut(Command::ShowLibrary);
    rig.shortcut(Command::Find);
    rig.type_text("zoe");
    assert!(!rig.sees("Other (mine)"));
    rig.press(Key::Enter);
    assert_eq!((rig.app().tab, rig.blue().name.as_str()), (Tab::Workshop, "Zoë's plan"));
}

#[test]
fn a_file_that_appears_from_outside_is_listed_and_a_deleted_one_comes_back_with_undo() {
    let mut rig = Rig::new();
    rig.shortcut(Command::ShowLibrary);
    let path = rig.home().join("library/from git/a.json");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    Document::from(named("Pulled", "turtle")).save(&path).unwrap();
    wait_for(&mut rig, "Pulled (mine)");
    rig.click("Pulled (mine)");
    rig.press(Key::Delete);
    assert!(!path.exists() && !rig.sees("Pulled (mine)"));
    rig.shortcut(Command::Undo);
    assert!(path.exists() && rig.sees("Pulled (mine)"));
}

#[test]
fn renaming_a_program_that_is_open_gives_it_one_name_everywhere() {
    let (mut rig, old) = with_two_versions();
    rig.click("Open");
    rig.shortcut(Command::ShowLibrary);
    rig.press(Key::F2);
    rig.enter("hit/run");
    assert_eq!(rig.blue().name, "hit/run");
    rig.shortcut(Command::ShowWorkshop);
    rig.shortcut(Command::Save);
    assert!(!old.exists());
    assert_eq!(Document::load(&old.with_file_name("hit_run.json")).unwrap().title(), "hit/run");
}

#[test]
fn a_version_is_named_fought_and_restored() {
    let (mut rig, path) = with_two_versions();
    rig.click("Open");
    rig.shortcut(Command::ShowLibrary);
    rig.click("Version 1");
    rig.click("Name this version");
    rig.enter("Before the pass");
    wait_for(&mut rig, "Fight Before the pass");
    rig.click("Fight Before the pass");
    assert_eq!(*rig.app().screens.workshop.battle().program(Side::Red), named("Plan (Before the pass)", "archer_line"));

    rig.shortcut(Command::ShowLibrary);
    rig.click("Restore Before the pass");
    assert_eq!(Document::load(&path), Ok(named("Plan", "archer_line").into()));
    assert_eq!(rig.blue(), named("Plan", "archer_line"));
    wait_for(&mut rig, "Version 3");
}

#[test]
fn two_versions_are_compared_by_tiles_squares_and_score() {
    let (mut rig, _) = with_two_versions();
    rig.click("Compare");
    wait_for(&mut rig, "Against Turtle: ");
    rig.assert_sees("Pass: added");
    rig.assert_sees(": moved");
    rig.assert_sees("% → ");
    rig.click("Swap before and after");
    wait_for(&mut rig, "Pass: removed");
}

#[test]
fn a_challenge_is_played_in_three_pastes_across_a_restart_and_an_edit() {
    let mut challenger = Rig::new();
    challenger.open(sample("turtle"));
    challenger.shortcut(Command::ShowLibrary);
    challenger.click("Challenges");
    challenger.click("Seal it");
    challenger.click("Copy the code");

    let mut friend = Rig::new();
    friend.open(sample("archer_line"));
    friend.paste(&challenger.clipboard);
    wait_for(&mut friend, "You are challenged");
    friend.click("Answer with it");
    friend.click("Copy the code");

    let mut challenger = challenger.crash_and_restart();
    challenger.open(sample("wizard_battery"));
    challenger.paste(&friend.clipboard);
    wait_for(&mut challenger, "The challenger's \"Turtle\"");
    challenger.click("Copy the code");

    friend.paste(&challenger.clipboard);
    wait_for(&mut friend, "The challenger's \"Turtle\"");
    assert_ne!(friend.sees("You win!"), challenger.sees("You win!"));
    friend.click("Battle 2: *");
    assert_eq!(friend.app().screens.workshop.battle().program(Side::Red).name, "Turtle");

    let Ok(Document::Challenge(mut result)) = Document::parse(&challenger.clipboard, crate::formats::Links::Sealed)
    else {
        panic!("no challenge was copied");
    };
    result.settlement.as_mut().unwrap().wins.challenger += 1;
    friend.paste(&share_code(&Document::Challenge(result)).unwrap());
    wait_for(&mut friend, "The score was changed");
}
