use std::fs;

use egui::Key;
use serde_json::json;

use super::*;
use crate::battle::Side;
use crate::formats::{Links, Replay, share_code};
use crate::gui::kit::command::Command;
use crate::testing::{duel, program, sample};

#[test]
fn a_shared_program_is_pasted_in_another_home_previewed_and_kept_once() {
    let mut sender = Rig::new();
    sender.click("Add Pass");
    sender.click("Share");
    sender.click("Copy the code");
    let mut receiver = Rig::new();
    for _ in 0..2 {
        receiver.paste(&format!("try this!\n```\n{}\n```", sender.clipboard));
        receiver.assert_sees("It goes into your library as imported");
        receiver.click("Import and open");
    }
    assert_eq!(receiver.blue(), sender.blue());
    assert_eq!(fs::read_dir(receiver.home().join("library/imported")).unwrap().count(), 1);
}

#[test]
fn a_cut_off_code_says_so_and_changes_nothing() {
    let (mut rig, code) = (Rig::new(), share_code(&sample("turtle").into()).unwrap());
    rig.paste(&code[..code.len() - 9]);
    rig.assert_sees("cut off");
    rig.press(Key::Enter);
    assert_eq!((rig.blue(), library_files(&rig).len()), (sample("spin_and_charge"), 0));
}

#[test]
fn a_dropped_file_can_become_the_opponent() {
    let mut rig = Rig::new();
    rig.drop_file("saved_programs/turtle.json");
    rig.click("Import as the opponent");
    assert_eq!(*rig.app().screens.workshop.battle().program(Side::Red), sample("turtle"));
}

#[test]
fn a_single_routine_is_imported_with_their_units_mapped_to_mine() {
    let mut rig = Rig::new();
    rig.open(program("Cap captain c5, Tell archer b3, Yew archer d3, Oz wizard c4", json!([])));
    rig.paste(&share_code(&sample("spin_and_charge").into()).unwrap());
    rig.click("Take single routines…");
    rig.click("Hold the line");
    rig.pick("For Robin", "Yew");
    rig.click("Add 2 routines to Test");
    let (mine, battle) = (rig.blue(), rig.app().screens.workshop.battle());
    let text = crate::program::outline(&mine, battle.rules()).join("\n");
    assert!(text.contains("Cap: brace\n  Call Aim with Yew\n  If Oz can cast"), "{text}");
    assert!(battle.problems().iter().all(|problem| problem.severity != crate::Severity::Error));
    rig.shortcut(Command::Undo);
    assert_eq!(rig.blue().routines.len(), 1);
}

#[test]
fn a_replay_opens_in_the_debugger_and_says_whether_it_still_plays_the_same() {
    let replay = Replay::record(&duel(sample("turtle"), sample("archer_line"))).unwrap();
    let text = crate::formats::to_text(&replay, Links::Sealed);
    for (text, verdict) in
        [(text.clone(), "exactly as it was recorded"), (text.replace("\"max\"", "\"min\""), "no longer plays out")]
    {
        let mut rig = Rig::new();
        rig.paste(&text);
        rig.click("Just watch");
        rig.assert_sees(verdict);
        assert_eq!(rig.blue().name, "Turtle");
    }
}

#[test]
fn the_window_exports_a_routine_and_a_battle() {
    let mut rig = Rig::new();
    rig.open(duel(program("Ada captain c5", json!(["pass"])), program("Rex captain c5", json!([]))));
    for (command, name, signature) in
        [(Command::ExportRoutine, "a.png", &b"\x89PNG"[..]), (Command::ExportBattle, "a.gif", b"GIF89a")]
    {
        rig.menu(command);
        if command == Command::ExportBattle {
            rig.click("Save…");
        }
        rig.enter(name);
        let path = rig.home().join("library").join(name);
        rig.wait_until(|_| path.exists());
        assert!(fs::read(path).unwrap().starts_with(signature));
    }
}
