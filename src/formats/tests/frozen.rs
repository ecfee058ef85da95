//! What players have stored depends on every value here. They were taken from a release, and never change.

use serde_json::json;

use super::*;
use crate::battle::{Battle, Report, Side};
use crate::formats::document::to_value;
use crate::jobs::Progress;
use crate::library::home::Home;
use crate::program::Program;
use crate::puzzle::{Puzzle, PuzzleProgress, Score};
use crate::skirmish::Game;

fn naming_no_rulebook<T: Stored>(name: &str) -> T {
    let mut file = fixture(name);
    file.as_object_mut().unwrap().shift_remove("rulebook");
    assert!(!file.to_string().contains("rulebook"));
    parsed(&file)
}

#[test]
fn classic_is_the_first_releases_rulebook() {
    assert_eq!(to_value(&**builtin::classic(), Links::Sealed), fixture("v1/game")["rulebook"]);
    assert_eq!(crc32fast::hash(fixture("v1/game")["rulebook"].to_string().as_bytes()), 0xe063_ea08);
    assert_eq!(builtin::rulebook_when_unnamed(), builtin::classic());
    assert!(builtin::goes_without_saying(builtin::classic()));
    assert!(!builtin::goes_without_saying(builtin::arena()));
}

#[test]
fn arena_1_is_as_it_was_released() {
    assert_eq!(crc32fast::hash(to_value(&**builtin::arena(), Links::Sealed).to_string().as_bytes()), 0xd4f6_a5bf);
}

#[test]
fn a_battle_that_names_no_rulebook_plays_as_it_did() {
    let battle: Battle = naming_no_rulebook("v1/battle");
    let replay = to_value(&Replay::record(&battle).unwrap(), Links::Sealed);
    assert_eq!(json!([replay["winner"], replay["rounds"], replay["digest"]]), json!(["blue", 3, "92c609ef"]));
}

#[test]
fn a_game_that_names_no_rulebook_plays_as_it_did() {
    let game: Game = naming_no_rulebook("v1/game");
    let report = Report::of(&game.attacks[0].battle).unwrap();
    assert_eq!([report.blue.health["Otto"], report.red.health["Otto"]], [26, 35]);
    assert_eq!(game.attacks[0].health[Side::Blue], [40, 14, 26]);
    assert_eq!(game.field.rulebook, *builtin::classic());
}

#[test]
fn a_puzzle_that_names_no_rulebook_is_judged_as_it_was() {
    let puzzle: Puzzle = naming_no_rulebook("v1/puzzle");
    let solution: Program =
        from_text(include_str!("../../../tests/solutions/rude_awakening.json"), Links::Sealed).unwrap();
    let judgement = puzzle.judge(&solution.into(), &Progress::default()).unwrap();
    assert_eq!(judgement.score(), Some(Score { tiles: 4, beats: 2 }));
    assert_eq!(puzzle.rulebook.rulebook, *builtin::classic());
}

fn progress_file(puzzle: &Puzzle) -> String {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    home.keep_progress(puzzle, &mut PuzzleProgress::default()).unwrap();
    let file = std::fs::read_dir(home.path("progress")).unwrap().next().unwrap().unwrap();
    file.file_name().into_string().unwrap()
}

#[test]
fn progress_is_kept_under_the_names_that_the_first_release_gave() {
    let stored: Puzzle = parsed(&fixture("v1/puzzle"));
    assert_eq!(progress_file(&stored), "rude_awakening_3280bb35.json");
    let unnamed: Puzzle = naming_no_rulebook("v1/puzzle");
    assert_eq!(progress_file(&unnamed), "rude_awakening_18476694.json");

    // Every sort of tile, a rulebook of its own, and letters that are written as escapes.
    let mut file = fixture("v1/puzzle");
    file["name"] = json!("Zoë's 亀\u{7f}\u{202e}\n\"2\"");
    file["scenarios"][0]["red"] = json!({"program": fixture("v1/program")});
    file["scenarios"][1]["red"] = fixture("v1/battle")["blue"].clone();
    file["rulebook"] = fixture("v1/rulebook");
    assert_eq!(progress_file(&parsed(&file)), "zoë_s_亀_2_499c70cf.json");
}

#[test]
fn the_first_releases_puzzles_keep_their_progress_files() {
    let names = "first_order after_you skewer spin_and_charge changing_of_the_guard plan_b last_one_standing \
        a_beat_for_the_dead look_first one_good_question archery_drill running_on_empty \
        creature_of_habit wheel_about rude_awakening choose_your_ground shell_game the_long_wait \
        best_of_three";
    for name in names.split_whitespace() {
        let (_, puzzle) = puzzle::built_in().iter().find(|(own, _)| own == name).unwrap();
        assert_eq!(progress_file(puzzle), format!("{name}.json"));
    }
}

#[test]
fn the_version_1_clipboard_opens_whole() {
    let stored = include_str!("../../../tests/fixtures/v1/tiles.json");
    let clip: crate::program::edit::Clip = from_text(stored, Links::Sealed).unwrap();
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&to_text(&clip, Links::Sealed)), json(stored));
}
