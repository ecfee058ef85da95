use egui::{Key, vec2};

use super::*;
use crate::battle::{Battle, Report};
use crate::gui::kit::command::Command;
use crate::testing::{act, duel, for_seeds, sample};

fn when(rig: &Rig) -> String {
    let playback = &editor_view(rig).playback;
    playback.recording().unwrap().when(playback.moment())
}

fn watching(battle: Battle) -> Rig {
    let mut rig = Rig::new();
    rig.open(battle);
    rig
}

fn against_turtle() -> Rig {
    watching(Battle { rounds: 3, ..duel(sample("spin_and_charge"), sample("turtle")) })
}

#[test]
fn hovering_scrubbing_and_changing_speed_end_as_the_command_line_does() {
    for_seeds(6, |generator| {
        let battle = generator.battle();
        let mut rig = watching(battle.clone());
        for _ in 0..8 {
            let spots = rig.controls();
            let spots: Vec<_> = spots
                .iter()
                .filter(|(label, _)| ["Tile ", "Blue ", "Red ", "Add "].iter().any(|start| label.starts_with(start)))
                .collect();
            rig.hover_at(generator.pick(&spots).1.center());
            rig.shortcut(generator.pick(&[
                Command::Faster,
                Command::Slower,
                Command::Play,
                Command::StepBack,
                Command::NextTile,
            ]));
            let timeline = rig.rect("Scrub");
            rig.drag(
                timeline.left_center() + vec2(2.0, 0.0),
                timeline.lerp_inside(vec2(generator.pick(&[0.2, 0.6, 0.9]), 0.5)),
            );
        }
        rig.shortcut(Command::ToEnd);
        let playback = &editor_view(&rig).playback;
        let expected = Report::of(&battle).unwrap();
        let recording = playback.recording().unwrap();
        let shown =
            Report::new(&battle, recording.verdict.clone().unwrap(), recording.state(playback.moment()), Vec::new());
        assert_eq!(shown, Report { steps: Vec::new(), ..expected });
        assert!(!can_undo(&rig));
    });
}

#[test]
fn playing_reaches_the_end_and_says_how_it_was_won() {
    let mut rig = watching(duel(sample("spin_and_charge"), sample("ninja_screen")));
    rig.click("Play or pause");
    rig.pass_seconds(3.0);
    rig.assert_sees("Blue wins: the enemy captain fell");
    assert!(!editor_view(&rig).playback.clock.playing);
}

#[test]
fn the_canvas_follows_the_running_tile_into_a_call_and_out() {
    let mut rig = against_turtle();
    rig.click("Tile Aim with Robin");
    rig.shortcut(Command::RunToTile);
    rig.shortcut(Command::NextTile);
    assert_eq!(lines(&rig)[0], "If @ sees enemy ahead");
    rig.shortcut(Command::StepOut);
    assert_eq!(lines(&rig)[0], "Bors: spin");
}

#[test]
fn a_breakpoint_holds_both_ways_and_stays_on_its_tile_through_edits() {
    let mut rig = against_turtle();
    rig.click("Tile Aim with Ada");
    rig.shortcut(Command::Breakpoint);
    rig.click("Tile Bors*");
    rig.enter("pass");
    rig.shortcut(Command::Continue);
    let first = when(&rig);
    assert_eq!(first, "Round 1 · Before beat 6");
    rig.assert_sees("Breakpoint for Blue: Call Aim with Ada");
    rig.shortcut(Command::Continue);
    assert!(when(&rig).starts_with("Round 2"));
    rig.shortcut(Command::ContinueBack);
    assert_eq!(when(&rig), first);
}

#[test]
fn an_edit_keeps_the_playhead_and_a_cause_is_one_click_away() {
    let blue = program(SQUAD, json!([act("Robin"), act("Kay")]));
    let mut rig = watching(duel(blue, program("Rex captain a5, Sly thief c1", json!([act("Sly")]))));
    rig.shortcut(Command::WatchingLayout);
    rig.click("Go to Round 1 · Beat 2");
    rig.assert_sees("Idle: Kay was stunned by Sly in beat 1");
    rig.click("Add Pass");
    assert_eq!(when(&rig), "Round 1 · Beat 2");
    rig.click("Why");
    rig.click_containing("Go to that moment");
    assert_eq!(when(&rig), "Round 1 · Beat 1");
}

#[test]
fn any_tile_says_why_it_did_not_play() {
    let mut rig = watching(duel(sample("spin_and_charge"), sample("ninja_screen")));
    rig.click("Tile Mab*");
    rig.shortcut(Command::WhyNot);
    rig.assert_sees("Skipped in round 1: its If took the then arm.");
}

#[test]
fn deleting_the_running_routine_an_empty_queue_and_errors_are_calm() {
    let mut rig = Rig::new();
    rig.shortcut(Command::Play);
    rig.pass_seconds(0.5);
    rig.shortcut(Command::SelectAll);
    rig.shortcut(Command::Delete);
    rig.pass_seconds(0.5);
    assert!(lines(&rig).is_empty());
    for _ in 0..3 {
        rig.menu(Command::DeleteRoutine);
        if rig.sees("Delete anyway") {
            rig.click("Delete anyway");
        }
        rig.shortcut(Command::StepForward);
    }
    rig.assert_sees("None yet, so the squad plays the default attack.");
    assert_eq!(editor_view(&rig).playback.fault(), None);

    let mut rig = with_tiles(json!([act("Nobody")]));
    for command in [Command::Play, Command::NextTile, Command::ToEnd] {
        rig.shortcut(command);
    }
    rig.assert_sees("The battle plays again as soon as the problems are mended.");
}

#[test]
fn the_log_is_searched_filtered_and_copied() {
    let mut rig = against_turtle();
    rig.shortcut(Command::ShowLog);
    rig.type_text("shoot");
    rig.press(Key::Escape);
    rig.pick("Filter by unit", "Robin");
    rig.click("Copy the log");
    assert_eq!(rig.clipboard.lines().count(), 3);
    assert!(rig.clipboard.starts_with("Round 1 · Beat 2 · Red: All ranged"), "{}", rig.clipboard);
    assert!(rig.clipboard.lines().all(|line| line.contains("Robin") && line.contains("shoot")));
}

#[test]
fn the_forecast_follows_an_edit_and_never_shows_a_stale_figure() {
    let mut rig = Rig::new();
    rig.wait_until(|rig| rig.sees("of 10,000 battles"));
    let before = rig.labels().into_iter().find(|label| label.starts_with("Forecast")).unwrap();
    rig.shortcut(Command::SelectAll);
    rig.shortcut(Command::Delete);
    assert!(!rig.sees(&before));
    rig.wait_until(|rig| rig.sees("of 10,000 battles. Your last edit changed that by -"));
    rig.assert_sees("Blue wins 0");
}

#[test]
fn a_pane_that_is_picked_while_the_battle_plays_stays_open() {
    let mut rig = against_turtle();
    rig.shortcut(Command::Play);
    rig.pass_seconds(0.5);
    rig.click("Field");
    let clicked_at = when(&rig);
    rig.pass_seconds(1.0);
    assert_ne!(when(&rig), clicked_at);
    rig.wait_until(|rig| rig.sees("Why do I lose?"));
}
