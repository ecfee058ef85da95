//! Whose program it is, under which rulebook, and where the player was.

use super::*;
use crate::battle::Side;
use crate::formats::builtin;
use crate::gui::kit::command::Command;
use crate::gui::shell::screen::OpenedAs;
use crate::testing::{act, duel, sample};

#[test]
fn a_friends_battle_is_only_watched_until_a_side_is_chosen() {
    let mut rig = Rig::new();
    let battle = duel(sample("turtle"), sample("archer_line"));
    rig.app_mut().shell.open(battle.into(), None, OpenedAs::Spectated);
    rig.settle();
    assert!(!rig.sees("Add Pass"));
    rig.click("Edit Red");
    rig.click("Add Pass");
    assert_eq!(rig.blue(), sample("turtle"));
    assert_eq!(lines(&rig).last().unwrap(), "Pass");
}

#[test]
fn a_classic_program_is_carried_over_after_saying_what_no_longer_fits() {
    let mut rig = with_tiles(json!([act("Kay"), "pass", "pass", "pass", "pass", "pass", act("Robin")]));
    rig.menu(Command::CarryOver);
    rig.assert_sees("a round has only");
    rig.click("Carry it over");
    assert_eq!(rig.blue().own_rulebook(), builtin::arena());
    assert_eq!(editor_view(&rig).battle().rules(), builtin::arena());
    rig.assert_sees("The list");
    rig.shortcut(Command::Undo);
    assert_eq!(editor_view(&rig).battle().rules(), builtin::classic());
}

#[test]
fn a_restart_comes_back_to_the_opponent_the_sides_the_routine_and_the_playhead() {
    let mut rig = Rig::new();
    rig.app_mut().shell.open(sample("turtle").into(), None, OpenedAs::Opponent);
    rig.settle();
    rig.menu(Command::SwapSides);
    rig.shortcut(Command::Reroll);
    rig.shortcut(Command::StepForward);
    rig.shortcut(Command::StepForward);
    rig.click("Routine Aim");
    let place = |rig: &Rig| {
        let view = editor_view(rig);
        (view.battle().clone(), view.editor.own_side, lines(rig), view.playback.moment())
    };
    let before = place(&rig);
    assert_eq!(before.1, Some(Side::Red));
    rig.pass_seconds(2.0);
    assert_eq!(place(&rig.crash_and_restart()), before);
}

#[test]
fn the_workshop_starts_in_the_arena_and_a_classic_program_still_plays_under_classic() {
    let mut rig = Rig::first_start();
    rig.shortcut(Command::ShowWorkshop);
    assert_eq!(editor_view(&rig).battle().rules(), builtin::arena());
    rig.assert_sees("The list");
    rig.open(sample("turtle"));
    assert_eq!(editor_view(&rig).battle().rules(), builtin::classic());
    rig.shortcut(Command::New);
    assert_eq!(editor_view(&rig).battle().program(Side::Red).own_rulebook(), builtin::arena());
}
