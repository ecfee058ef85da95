use egui::Key;

use crate::formats::builtin;
use crate::gui::app::rig::Rig;
use crate::gui::kit::command::Command;
use crate::gui::shell::screen::{Standing, Tab};

use super::HomeScreen;

#[test]
fn a_first_start_offers_one_thing_and_it_is_the_first_puzzle() {
    let mut rig = Rig::first_start();
    assert_eq!(rig.app().tab, Tab::Home);
    assert!(!rig.sees("New program") && !rig.sees("Arena: "));
    rig.press(Key::Enter);
    assert_eq!(rig.app().tab, Tab::Puzzles);
    rig.assert_sees("Send your knight at him.");
}

#[test]
fn the_path_leads_through_the_first_two_chapters_into_the_arena() {
    let step_after = |puzzles: usize, opponents: usize| {
        let home = HomeScreen {
            puzzles: Standing { done: puzzles, total: 24, ..Standing::default() },
            arena: Standing { done: opponents, total: 25, ..Standing::default() },
            last_visit: None,
        };
        home.next_step().0
    };
    assert_eq!(step_after(8, 0), Tab::Puzzles);
    assert_eq!(step_after(9, 0), Tab::Arena);
    assert_eq!(step_after(0, 1), Tab::Arena);
}

#[test]
fn continue_goes_back_to_the_last_screen_even_after_a_restart() {
    let mut rig = Rig::new();
    rig.shortcut(Command::ShowOdds);
    rig.shortcut(Command::ShowHome);
    let mut rig = rig.crash_and_restart();
    rig.click("Continue: *");
    assert_eq!(rig.app().tab, Tab::Odds);
}

#[test]
fn a_new_program_is_under_the_arenas_rules_and_a_code_can_be_pasted() {
    let mut rig = Rig::new();
    rig.shortcut(Command::ShowHome);
    rig.click("Paste a code");
    rig.assert_sees("Import");
    rig.press(Key::Escape);
    rig.click("New program");
    assert_eq!(rig.app().tab, Tab::Workshop);
    assert_eq!(rig.blue().units.len(), 1);
    assert_eq!(rig.blue().own_rulebook(), builtin::arena());
}

#[test]
fn after_the_arena_continue_offers_the_players_own_program() {
    let mut rig = Rig::new();
    rig.click("Add Pass");
    rig.shortcut(Command::ShowArena);
    rig.shortcut(Command::ShowHome);
    rig.click(&format!("Continue: {}", rig.blue().name));
    assert_eq!(rig.app().tab, Tab::Workshop);
}
