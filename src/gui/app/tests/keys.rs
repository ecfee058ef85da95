use egui::{Event, Key, Modifiers};

use super::*;
use crate::gui::kit::command::Command;
use crate::gui::shell::screen::Tab;

fn is_in_a_dialog(rig: &Rig) -> bool {
    rig.harness.ctx.memory(|memory| memory.top_modal_layer().is_some())
}

#[test]
fn a_shortcut_on_a_russian_keyboard_does_not_also_type_its_letter() {
    let mut rig = Rig::new();
    for (key, modifiers, letter) in
        [(Key::Period, Modifiers::NONE, "ю"), (Key::S, Modifiers::ALT, "ы"), (Key::Q, Modifiers::ALT, "й")]
    {
        let event = |pressed| Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers };
        rig.frame([event(true), Event::Text(letter.to_owned()), event(false)]);
        rig.settle();
        assert!(!is_in_a_dialog(&rig), "{letter}");
    }
    rig.type_text("ф");
    assert!(is_in_a_dialog(&rig));
}

#[test]
fn the_search_finds_the_commands_of_other_screens_and_goes_there() {
    let mut rig = Rig::first_start();
    rig.shortcut(Command::Palette);
    rig.type_text("nonsense");
    rig.press_with(Modifiers::COMMAND, Key::A);
    rig.enter("coach");
    assert_eq!(rig.app().tab, Tab::Odds);

    let formations = rig.blue().formations.len();
    rig.shortcut(Command::Palette);
    rig.enter("new form");
    assert_eq!(rig.app().tab, Tab::Workshop);
    assert_eq!(rig.blue().formations.len(), formations + 1);
}

#[test]
fn the_search_lists_a_command_that_cannot_run_and_says_so() {
    let mut rig = Rig::first_start();
    rig.shortcut(Command::Palette);
    rig.enter(Command::EndTurn.title());
    assert_eq!(rig.app().tab, Tab::Home);
    rig.assert_sees("has nothing to act on just now");
}

#[test]
fn quit_asks_from_inside_a_dialog_too() {
    let mut rig = Rig::new();
    rig.click("Add Pass");
    rig.shortcut(Command::Palette);
    rig.shortcut(Command::Quit);
    rig.assert_sees("Save your changes?");
}

#[test]
fn the_odds_are_a_shortcut_away_from_the_workshop() {
    let mut rig = Rig::new();
    rig.shortcut(Command::WhyDoILose);
    assert_eq!(rig.app().tab, Tab::Odds);
}
