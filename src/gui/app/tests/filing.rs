use std::fs;
use std::path::PathBuf;

use egui::{Key, ViewportEvent, ViewportId};
use serde_json::json;

use super::*;
use crate::gui::kit::command::Command;
use crate::library;
use crate::program::Program;
use crate::testing::{act, program, sample};

/// An edited sample, saved in the library.
fn saved() -> (Rig, PathBuf) {
    let mut rig = Rig::new();
    rig.click("Add Pass");
    rig.shortcut(Command::Save);
    rig.press(Key::Enter);
    let path = rig.home().join("library/spin_and_charge.json");
    (rig, path)
}

fn open_path(rig: &mut Rig, path: &std::path::Path) {
    rig.shortcut(Command::Open);
    rig.enter(path.to_str().unwrap());
}

#[test]
fn editing_a_sample_makes_a_copy() {
    let (mut rig, path) = saved();
    assert_eq!(library::load::<Program>(&path).unwrap(), rig.blue());
    rig.shortcut(Command::Open);
    rig.assert_sees("Recent: Spin and Charge");
    rig.type_text("spin");
    rig.click("Samples: Spin and Charge");
    assert_eq!(rig.blue(), sample("spin_and_charge"));
}

#[test]
fn opening_over_unsaved_work_asks() {
    let mut rig = Rig::new();
    rig.click("Add Pass");
    let edited = rig.blue();
    rig.shortcut(Command::New);
    rig.click("Cancel");
    assert_eq!(rig.blue(), edited);
    rig.shortcut(Command::New);
    rig.click("Save");
    rig.click("Save");
    assert_eq!(rig.blue().name, "New program");
    assert_eq!(library::load::<Program>(&rig.home().join("library/spin_and_charge.json")).unwrap(), edited);
}

#[test]
fn closing_over_unsaved_work_asks_and_what_is_discarded_stays_away() {
    let mut rig = Rig::new();
    rig.click("Add Pass");
    rig.pass_seconds(2.0);
    rig.harness.input_mut().viewports.get_mut(&ViewportId::ROOT).unwrap().events.push(ViewportEvent::Close);
    rig.settle();
    assert!(!rig.app().is_quitting);
    rig.click("Discard changes");
    assert!(rig.app().is_quitting);
    assert_eq!(rig.crash_and_restart().blue(), sample("spin_and_charge"));
}

#[test]
fn unsaved_work_is_back_after_a_crash_to_within_two_seconds() {
    let (mut rig, path) = saved();
    ["Add Pass", "Add If", "Add Turn"].into_iter().for_each(|button| rig.click(button));
    rig.pass_seconds(1.5);
    let edited = rig.blue();
    let mut rig = rig.crash_and_restart();
    assert_eq!(rig.blue(), edited);
    rig.assert_sees("Your unsaved work on \"Spin and Charge\" is back.");
    rig.shortcut(Command::Save);
    assert_eq!(library::load::<Program>(&path).unwrap(), edited);
}

#[test]
fn a_journal_that_cannot_be_written_is_reported() {
    let mut rig = Rig::new();
    rig.click("Add Pass");
    rig.pass_seconds(2.0);
    let folder = rig.home().join("recovery");
    fs::remove_dir_all(&folder).unwrap();
    fs::write(&folder, "in the way").unwrap();
    rig.click("Add Turn");
    rig.pass_seconds(3.0);
    rig.assert_sees("Unsaved work cannot be kept safe from a crash");
}

#[test]
fn two_windows_that_crash_both_keep_their_work() {
    let mut first = Rig::new();
    first.click("Add Pass");
    first.pass_seconds(2.0);
    let mut second = first.second_window();
    assert_eq!(second.blue(), sample("spin_and_charge"), "a living window's work is not taken over");
    second.click("Add Turn");
    second.pass_seconds(2.0);
    let edited = [first.blue(), second.blue()];
    drop(first);
    let rig = second.crash_and_restart();
    let back = [rig.blue(), library::load(&rig.home().join("library").join(&library_files(&rig)[0])).unwrap()];
    assert!(edited.iter().all(|program| back.contains(program)));
}

#[test]
fn a_file_changed_on_disk_is_noticed_before_it_is_overwritten() {
    let (mut rig, path) = saved();
    fs::write(&path, "somebody else's").unwrap();
    rig.click("Add Pass");
    rig.shortcut(Command::Save);
    rig.click("Save a copy…");
    rig.press(Key::Enter);
    assert_eq!(fs::read_to_string(&path).unwrap(), "somebody else's");
    assert_eq!(library_files(&rig), ["spin_and_charge.json", "spin_and_charge_2.json"]);
}

#[test]
fn saving_under_a_taken_name_warns_first() {
    let (mut rig, path) = saved();
    let before = fs::read(&path).unwrap();
    rig.click("Add Pass");
    rig.shortcut(Command::SaveAs);
    rig.enter("spin_and_charge");
    assert_eq!(fs::read(&path).unwrap(), before);
    rig.click("Replace");
    assert_eq!(library::load::<Program>(&path).unwrap(), rig.blue());
}

#[test]
fn a_folder_that_cannot_be_written_gives_an_error_and_keeps_the_work_unsaved() {
    let mut rig = Rig::new();
    fs::write(rig.home().join("library"), "a file where the folder belongs").unwrap();
    rig.click("Add Pass");
    rig.shortcut(Command::New);
    rig.click("Save");
    rig.click("Save");
    rig.assert_sees("cannot be made");
    rig.press(Key::Escape);
    assert_eq!((rig.blue().name.as_str(), rig.app().unsaved.len()), ("Spin and Charge", 1));
}

#[test]
fn a_newer_file_is_refused_by_name_and_left_alone_and_hides_nothing_else() {
    let (mut rig, path) = saved();
    let (newer, text) = (path.with_file_name("future.json"), r#"{"format": "compgrid-program", "version": 99}"#);
    fs::write(&newer, text).unwrap();
    open_path(&mut rig, &newer);
    rig.assert_sees("future.json");
    rig.assert_sees("newer");
    rig.press(Key::Escape);
    rig.shortcut(Command::Open);
    rig.assert_sees("My library: future");
    rig.assert_sees("My library: Spin and Charge");
    assert_eq!(fs::read_to_string(&newer).unwrap(), text);
}

#[test]
fn a_program_with_errors_and_unfinished_tiles_saves_and_reopens_whole() {
    let broken =
        program("Ada captain c5, Kay knigt c5", json!([act("Nobody"), {"call": {}}, {"if": {"test": {"and": []}}}]));
    let mut rig = Rig::new();
    rig.open(broken.clone());
    rig.shortcut(Command::Save);
    rig.press(Key::Enter);
    rig.shortcut(Command::New);
    let path = rig.home().join("library/test.json");
    open_path(&mut rig, &path);
    assert_eq!(rig.blue(), broken);
}

#[test]
fn settings_are_kept() {
    let mut rig = Rig::new();
    rig.menu(Command::LightTheme);
    assert_eq!(rig.crash_and_restart().harness.ctx.theme(), egui::Theme::Light);
}
