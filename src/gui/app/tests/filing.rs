use std::fs;
use std::path::PathBuf;

use egui::{Event, Key, Modifiers};
use serde_json::json;

use super::*;
use crate::gui::kit::command::Command;
use crate::library;
use crate::program::Program;
use crate::testing::{act, program, sample};

/// An edited sample, saved in the library.
pub(super) fn saved() -> (Rig, PathBuf) {
    let mut rig = Rig::new();
    rig.click("Add Pass");
    rig.shortcut(Command::Save);
    rig.press(Key::Enter);
    let path = rig.home().join("library/Spin and Charge.json");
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
    rig.assert_sees("Spin and Charge (mine)");
    rig.type_text("spin");
    rig.click("Spin and Charge (built in)");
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
    assert_eq!(library::load::<Program>(&rig.home().join("library/Spin and Charge.json")).unwrap(), edited);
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
    assert_eq!(library_files(&rig), ["Spin and Charge 2.json", "Spin and Charge.json"]);
}

#[test]
fn saving_under_a_taken_name_warns_first() {
    let (mut rig, path) = saved();
    let before = fs::read(&path).unwrap();
    rig.click("Add Pass");
    rig.shortcut(Command::SaveAs);
    rig.enter("Spin and Charge");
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
    assert_eq!(rig.blue().name, "Spin and Charge");
    assert_eq!(rig.app().documents.unsaved().count(), 1);
}

#[test]
fn a_newer_file_is_refused_by_name_and_left_alone_and_hides_nothing_else() {
    let (mut rig, path) = saved();
    let newer = path.with_file_name("future.json");
    let text = r#"{"format": "compgrid-program", "version": 99}"#;
    fs::write(&newer, text).unwrap();
    open_path(&mut rig, &newer);
    rig.assert_sees("future.json");
    rig.assert_sees("newer");
    rig.press(Key::Escape);
    rig.shortcut(Command::Open);
    rig.assert_sees("future.json (mine)");
    rig.assert_sees("Spin and Charge (mine)");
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
    let path = rig.home().join("library/Test.json");
    open_path(&mut rig, &path);
    assert_eq!(rig.blue(), broken);
}

#[test]
fn settings_are_kept_even_if_the_first_write_fails() {
    let mut rig = Rig::new();
    fs::create_dir(rig.home().join("settings.json")).unwrap();
    rig.menu(Command::LightTheme);
    rig.assert_sees("cannot be saved yet");
    fs::remove_dir(rig.home().join("settings.json")).unwrap();
    rig.pass_seconds(2.1);
    assert_eq!(rig.crash_and_restart().harness.ctx.theme(), egui::Theme::Light);
}

#[test]
fn a_scale_that_no_window_can_have_is_ignored() {
    for scale in [0, 5000] {
        let rig = Rig::new();
        fs::write(rig.home().join("settings.json"), json!({"scale": scale, "light_theme": true}).to_string()).unwrap();
        let ctx = rig.crash_and_restart().harness.ctx.clone();
        assert_eq!(ctx.zoom_factor(), 1.0);
        assert_eq!(ctx.theme(), egui::Theme::Light);
    }
}

#[test]
fn the_name_typed_when_saving_is_the_programs_name_and_makes_no_folder() {
    let mut rig = Rig::new();
    for (typed, name, file) in [
        ("plan v1.2", "plan v1.2", "plan v1.2.json"),
        ("hit/run", "hit/run", "hit_run.json"),
        (" CON.json", "CON", "CON_.json"),
    ] {
        rig.shortcut(Command::SaveAs);
        rig.enter(typed);
        assert_eq!(rig.blue().name, name);
        assert_eq!(library::load::<Program>(&rig.home().join("library").join(file)).unwrap(), rig.blue());
        assert_eq!(rig.app().documents.unsaved().count(), 0);
    }
    assert_eq!(library_files(&rig).len(), 3);
}

#[test]
fn a_strangers_title_suggests_no_path() {
    let mut rig = Rig::new();
    rig.open(Program { name: "../outside".to_owned(), ..sample("turtle") });
    rig.shortcut(Command::Save);
    rig.press(Key::Enter);
    assert_eq!(library_files(&rig), ["outside.json"]);
}

#[test]
fn a_held_enter_does_not_pass_the_warning_about_replacing() {
    let (mut rig, path) = saved();
    let before = fs::read(&path).unwrap();
    rig.click("Add Pass");
    rig.shortcut(Command::SaveAs);
    rig.type_text("Spin and Charge");
    let enter = |pressed| Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    for _ in 0..8 {
        rig.frame([enter(true)]);
    }
    rig.frame([enter(false)]);
    rig.settle();
    assert_eq!(fs::read(&path).unwrap(), before);
    rig.press(Key::Enter);
    assert_eq!(library::load::<Program>(&path).unwrap(), rig.blue());
}

#[test]
fn saving_on_the_odds_saves_the_program_and_keeps_the_earlier_version() {
    let (mut rig, path) = saved();
    let first = rig.blue();
    rig.click("Add Pass");
    rig.shortcut(Command::ShowOdds);
    rig.shortcut(Command::Save);
    let versions = rig.app().shell.home.versions(&path).list().unwrap();
    let kept: Vec<_> = versions.iter().map(|version| version.load().unwrap()).collect();
    assert_eq!(kept, [rig.blue().into(), first.into()]);
}
