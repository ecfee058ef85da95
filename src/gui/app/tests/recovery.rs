use std::fs;

use super::filing::saved;
use super::*;
use crate::battle::Side;
use crate::formats::Document;
use crate::gui::kit::command::Command;
use crate::gui::shell::screen::{OpenedAs, Tab};
use crate::library;
use crate::program::Program;
use crate::testing::sample;
use crate::words::Keyword;

fn journal_holds(rig: &Rig, text: &str) -> bool {
    let files = fs::read_dir(rig.home().join("recovery")).into_iter().flatten().flatten();
    let mut written = files.map(|file| file.path()).filter(|path| path.extension().is_some_and(|own| own == "json"));
    written.any(|path| fs::read_to_string(path).is_ok_and(|content| content.contains(text)))
}

#[test]
fn unsaved_work_is_back_after_a_crash_and_after_a_second_one() {
    let (mut rig, path) = saved();
    for button in ["Add Pass", "Add Turn"] {
        rig.click(button);
    }
    let edited = rig.blue();
    let mut rig = rig.crash_and_restart().crash_and_restart();
    assert_eq!(rig.blue(), edited);
    rig.assert_sees("Your unsaved work on \"Spin and Charge\" is back.");
    rig.shortcut(Command::Save);
    assert_eq!(library::load::<Program>(&path).unwrap(), edited);
    assert_eq!(library_files(&rig).len(), 1);
}

#[test]
fn the_journal_catches_up_while_the_window_draws_nothing() {
    let mut rig = Rig::new();
    rig.app_mut().screens.workshop.revise("Rename", Program { name: "Last words".to_owned(), ..sample("turtle") });
    rig.frame([]);
    let is_written = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        journal_holds(&rig, "Last words")
    });
    assert!(is_written);
}

#[test]
fn a_journal_that_cannot_be_written_is_reported_and_tried_again() {
    let mut rig = Rig::new();
    rig.wait_until(|rig| journal_holds(rig, r#""screen":"Workshop""#));
    let folder = rig.home().join("recovery");
    fs::rename(&folder, rig.home().join("elsewhere")).unwrap();
    fs::write(&folder, "in the way").unwrap();
    rig.click("Add Turn");
    rig.wait_until(|rig| rig.sees("Unsaved work cannot be kept safe from a crash"));
    fs::remove_file(&folder).unwrap();
    rig.wait_until(|rig| rig.sees("safe from a crash again"));
    assert!(journal_holds(&rig, "Spin and Charge"));
}

#[test]
fn two_windows_that_crash_both_keep_their_work() {
    let mut first = Rig::new();
    first.click("Add Pass");
    first.wait_until(|rig| journal_holds(rig, "Spin and Charge"));
    let mut second = first.second_window();
    assert_eq!(second.blue(), sample("spin_and_charge"), "a living window's work is not taken over");
    second.click("Add Turn");
    let edited = [first.blue(), second.blue()];
    drop(first);
    let rig = second.crash_and_restart();
    let back = [rig.blue(), library::load(&rig.home().join("library").join(&library_files(&rig)[0])).unwrap()];
    assert!(edited.iter().all(|program| back.contains(program)));
}

#[test]
fn a_restart_comes_back_to_the_screen_the_opponent_and_the_file_as_it_is_now() {
    let (mut rig, path) = saved();
    rig.app_mut().shell.open(sample("turtle").into(), None, OpenedAs::Opponent);
    rig.settle();
    rig.shortcut(Command::ShowOdds);
    rig.shortcut(Command::Quit);
    let changed = Program { description: "Changed meanwhile".to_owned(), ..rig.blue() };
    library::save(&changed, &path).unwrap();

    let rig = rig.crash_and_restart();
    assert_eq!(rig.app().tab, Tab::Odds);
    assert_eq!(rig.blue(), changed);
    assert_eq!(*rig.app().screens.workshop.battle().program(Side::Red), sample("turtle"));
    assert_eq!(rig.app().documents.unsaved().count(), 0);
    assert!(!rig.sees("is back"));
}

#[test]
fn a_restart_comes_back_to_the_place_on_every_screen() {
    let places = |rig: &Rig| Tab::ALL.iter().map(|&tab| rig.app().screens.get(tab).place()).collect::<Vec<_>>();
    let mut rig = Rig::new();
    let at_first = places(&rig);
    rig.shortcut(Command::StepForward);
    rig.shortcut(Command::StepForward);
    rig.click("Routine Hold the line");
    rig.menu(Command::CompareTwo);
    rig.shortcut(Command::ShowRulebook);
    rig.menu(Command::GeneralRules);
    rig.shortcut(Command::ShowWorkshop);
    let before = places(&rig);
    for tab in [Tab::Workshop, Tab::Odds, Tab::Rulebook] {
        assert_ne!(before[tab as usize], at_first[tab as usize], "{tab}");
    }
    rig.shortcut(Command::Quit);
    assert_eq!(places(&rig.crash_and_restart()), before);
}

#[test]
fn the_first_releases_journal_comes_back_on_its_screen() {
    let rig = Rig::first_start();
    fs::create_dir_all(rig.home().join("recovery")).unwrap();
    fs::copy("tests/fixtures/v1/recovery.json", rig.home().join("recovery/window-old.json")).unwrap();
    let rig = rig.crash_and_restart();
    assert_eq!(rig.app().tab, Tab::Workshop);
    assert_eq!(rig.blue().name, "Stun Opener");
}

#[test]
fn a_version_2_journal_comes_back_with_its_role_and_its_place() {
    let rig = Rig::first_start();
    fs::create_dir_all(rig.home().join("recovery")).unwrap();
    fs::copy("tests/fixtures/v2/recovery.json", rig.home().join("recovery/window-old.4.json")).unwrap();
    fs::copy("tests/fixtures/v2/recovery_place.json", rig.home().join("recovery/window-old.place.json")).unwrap();
    let rig = rig.crash_and_restart();
    assert_eq!(rig.app().tab, Tab::Odds);
    assert_eq!(rig.app().screens.workshop.battle().program(Side::Red).name, "Stun Opener");
    assert_eq!(rig.app().screens.get(Tab::Rulebook).place()["kind"], 2);
}

#[test]
fn a_place_that_makes_no_sense_is_ignored_by_every_screen() {
    let mut rig = Rig::new();
    for &tab in Tab::ALL {
        let mut huge = rig.app().screens.get(tab).place();
        for (_, value) in huge.as_object_mut().into_iter().flatten() {
            *value = u64::MAX.into();
        }
        for place in [huge, "text".into(), serde_json::json!([1, 2])] {
            let app = rig.app_mut();
            app.screens.get_mut(tab).return_to(&place, &mut app.shell);
            app.tab = tab;
            rig.frame([]);
        }
    }
    assert_eq!(rig.app().documents.unsaved().count(), 0);
}

#[test]
fn a_frame_does_no_work_for_the_size_of_an_unchanged_document() {
    let bytes_in_a_frame = |description_length: usize| {
        let mut rig = Rig::new();
        let program = Program { description: "x".repeat(description_length), ..sample("turtle") };
        rig.open(Document::from(program));
        rig.shortcut(Command::ShowRulebook);
        rig.pass_seconds(0.5);
        allocation_counter::measure(|| rig.frame([])).bytes_total
    };
    let megabyte = 1 << 20;
    assert!(bytes_in_a_frame(4 * megabyte) < bytes_in_a_frame(0) + megabyte as u64);
}
