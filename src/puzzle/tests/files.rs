//! The two formats.

use serde_json::json;

use super::*;
use crate::formats::{Document, Links, Stored, share_code};
use crate::library;
use crate::puzzle::{PuzzleProgress, Score};

/// What is wrong with a built-in puzzle once the value at `pointer` has been replaced.
fn fault(pointer: &str, value: Value) -> String {
    let mut file: Value = serde_json::from_str(&formats::to_text(&puzzle("shell_game"), Links::Sealed)).unwrap();
    *file.pointer_mut(pointer).unwrap() = value;
    match formats::from_text::<Puzzle>(&file.to_string(), Links::Sealed) {
        Ok(puzzle) => puzzle.faults().iter().map(|problem| problem.message.as_str()).collect::<Vec<_>>().join("\n"),
        Err(error) => error.to_string(),
    }
}

#[test]
fn faults_name_the_place_and_the_cause() {
    for (pointer, value, expected) in [
        ("/rolls", json!("random"), "\"rolls\" must be \"min\" or \"max\" in a puzzle"),
        ("/scenarios", json!([]), "it has 0 scenarios; a puzzle has from 1 to 5"),
        ("/goal/defeat/0", json!("Wern"), "goal: there is no \"Wern\" to defeat; did you mean \"Wren\"?"),
        ("/goal/spare/0", json!("Wren"), "goal: \"Wren\" cannot be both defeated and spared"),
        ("/goal/beats", json!(0), "\"beats\" must be a whole number from 1 to 9999"),
        ("/par/beats", json!(3), "goal: it allows 2 beats, but par is 3"),
        (
            "/scenarios/1/red/start/health",
            json!({"Wren": 0}),
            "scenario \"Middle\": it has none of the enemies to defeat",
        ),
        ("/scenarios/2/red/command", json!("Stnad"), "scenario \"Right\": Red: there is no command \"Stnad\""),
        ("/squad/units/0/kind", json!("knight"), "squad: it needs exactly one captain"),
        ("/squad", json!("../squad.json"), "must hold everything in place"),
        ("/hints", json!(vec!["Look"; 11]), "there are 11 hints; the limit is 10"),
    ] {
        let found = fault(pointer, value);
        assert!(found.contains(expected), "{pointer}: {found}");
    }
}

#[test]
fn a_squad_over_the_budget_is_refused() {
    let mut puzzle = puzzle("shell_game");
    Arc::make_mut(&mut puzzle.rulebook.rulebook).budget = Some(8);
    assert_eq!(puzzle.faults()[0].message, "squad: its cost of 9 is over the budget of 8");
}

#[test]
fn a_share_code_holds_the_whole_puzzle_and_its_rulebook() {
    let mut puzzle = puzzle("rude_awakening");
    Arc::make_mut(&mut puzzle.rulebook.rulebook).kinds[0].health += 1;
    let document = Document::from(puzzle);
    assert_eq!(Document::parse(&share_code(&document).unwrap(), Links::Sealed).unwrap(), document);
}

#[test]
fn version_1_files_keep_their_meaning() {
    let puzzle: Puzzle = library::load(Path::new("tests/fixtures/v1/puzzle.json")).unwrap();
    let progress: PuzzleProgress = library::load(Path::new("tests/fixtures/v1/progress.json")).unwrap();
    let best = &progress.solutions[0];
    assert_eq!(
        puzzle.goal.sentence(),
        "Defeat Rex within 2 beats, keep Shin alive, spare Tuck and use at most 6 tiles."
    );
    assert_eq!((progress.hints, best.score), (2, Score { tiles: 4, beats: 2 }));
    assert_eq!(puzzle.judge(&best.program, &Progress::default()).unwrap().score(), Some(best.score));
    assert_eq!(puzzle.judge(progress.attempt.as_ref().unwrap(), &Progress::default()).unwrap().solved_scenarios(), 0);
    assert_eq!(formats::from_text(&formats::to_text(&progress, Links::Sealed), Links::Sealed), Ok(progress));
}

#[test]
fn long_lists_are_refused_before_they_are_read() {
    let file: Value = serde_json::from_str(&formats::to_text(&puzzle("skewer"), Links::Sealed)).unwrap();
    for (pointer, cause) in
        [("/scenarios", "5000 scenarios; the limit is 20"), ("/goal/defeat", "5000 names; the limit is 1000")]
    {
        let mut file = file.clone();
        *file.pointer_mut(pointer).unwrap() = vec![0; 5000].into();
        let message = formats::from_text::<Puzzle>(&file.to_string(), Links::Sealed).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn version_2_files_keep_their_drifts_and_every_solution() {
    let puzzle: Puzzle = library::load(Path::new("tests/fixtures/v2/puzzle_with_drifts.json")).unwrap();
    let progress: PuzzleProgress = library::load(Path::new("tests/fixtures/v2/progress_with_others.json")).unwrap();
    let drifts: Vec<&[i8]> = puzzle.scenarios.iter().map(|scenario| scenario.drifts.as_slice()).collect();
    assert_eq!(drifts, [[-1], [0], [1]]);
    assert_eq!(progress.least(), Some(Score { tiles: 4, beats: 1 }));
    for kept in &progress.solutions {
        assert_eq!(puzzle.judge(&kept.program, &Progress::default()).unwrap().score(), Some(kept.score));
    }
}
