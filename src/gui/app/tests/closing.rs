use egui::{Event, Key, RawInput, ViewportCommand, ViewportEvent, ViewportId};

use super::filing::saved;
use super::*;
use crate::gui::app::closing::QuitStage;
use crate::gui::kit::command::Command;
use crate::library;
use crate::program::Program;
use crate::testing::sample;

fn click_close(rig: &mut Rig) {
    rig.harness.input_mut().viewports.get_mut(&ViewportId::ROOT).unwrap().events.push(ViewportEvent::Close);
    rig.settle();
    rig.settle();
}

/// What eframe does for a minimised window: no frame, only `logic`.
fn close_while_minimised(rig: &mut Rig) -> Vec<ViewportCommand> {
    let mut input = RawInput::default();
    let window = input.viewports.get_mut(&ViewportId::ROOT).unwrap();
    window.minimized = Some(true);
    window.events.push(ViewportEvent::Close);
    let ctx = rig.harness.ctx.clone();
    let mut frame = eframe::Frame::_new_kittest();
    let mut output = ctx.run_logic(&input, |ctx| eframe::App::logic(rig.app_mut(), ctx, &mut frame));
    output.viewport_commands.remove(&ViewportId::ROOT).unwrap_or_default()
}

fn has_quit(rig: &Rig) -> bool {
    rig.app().quit == QuitStage::Closing
}

#[test]
fn closing_over_unsaved_work_asks_and_what_is_discarded_stays_away() {
    let (mut rig, _) = saved();
    let as_saved = rig.blue();
    rig.click("Add Turn");
    click_close(&mut rig);
    assert!(!has_quit(&rig));
    rig.click("Discard changes");
    assert!(has_quit(&rig));
    assert_eq!(rig.crash_and_restart().blue(), as_saved);
}

#[test]
fn a_minimised_window_comes_back_to_ask_and_closes_if_all_is_saved() {
    let mut rig = Rig::new();
    rig.click("Add Pass");
    let commands = close_while_minimised(&mut rig);
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Minimized(false)));
    rig.settle();
    rig.settle();
    rig.click("Cancel");

    rig.shortcut(Command::Undo);
    assert!(!close_while_minimised(&mut rig).contains(&ViewportCommand::CancelClose));
    assert!(has_quit(&rig));
}

#[test]
fn a_name_typed_just_before_closing_is_asked_about() {
    let mut rig = Rig::new();
    rig.shortcut(Command::Rename);
    rig.harness.input_mut().events.push(Event::Text("Ambush".to_owned()));
    click_close(&mut rig);
    assert_eq!(rig.blue().routines[0].name, "Ambush");
    rig.assert_sees("Save your changes?");
}

#[test]
fn a_name_typed_just_before_a_click_elsewhere_is_kept() {
    let mut rig = Rig::new();
    rig.shortcut(Command::Rename);
    let pos = rig.rect("Odds tab").center();
    let button = |pressed| Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    };
    rig.frame([Event::Text("Ambush".to_owned()), Event::PointerMoved(pos), button(true), button(false)]);
    rig.settle();
    assert_eq!(rig.app().tab.to_string(), "Odds");
    assert_eq!(rig.blue().routines[0].name, "Ambush");
}

#[test]
fn quitting_asks_once_about_several_documents() {
    let (mut rig, path) = saved();
    rig.click("Add Turn");
    let blue = rig.blue();
    rig.shortcut(Command::SwitchSide);
    rig.click("Add Pass");
    rig.shortcut(Command::Quit);
    rig.assert_sees("The program goes to Spin and Charge.json.");
    rig.press(Key::Enter);
    assert!(has_quit(&rig));
    assert_eq!(library::load::<Program>(&path).unwrap(), blue);
    let red: Program = library::load(&rig.home().join("library/Ninja Screen.json")).unwrap();
    assert_ne!(red, sample("ninja_screen"));
}

#[test]
fn an_unticked_document_is_not_saved_and_a_failed_save_keeps_the_window() {
    let mut rig = Rig::new();
    rig.click("Add Turn");
    rig.shortcut(Command::SwitchSide);
    rig.click("Add Pass");
    std::fs::write(rig.home().join("library"), "in the way").unwrap();
    rig.shortcut(Command::Quit);
    rig.click("Save those ticked");
    rig.assert_sees("cannot be made");
    assert!(!has_quit(&rig));

    std::fs::remove_file(rig.home().join("library")).unwrap();
    rig.click("Ninja Screen");
    rig.click("Save those ticked");
    assert!(has_quit(&rig));
    assert_eq!(library_files(&rig), ["Spin and Charge.json"]);
}
