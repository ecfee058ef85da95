//! What holds for every built-in puzzle.

use super::*;
use crate::battle::Pricer;
use crate::formats::{Links, Stored, builtin};
use crate::library;
use crate::rulebook::{Kind, Rulebook};

#[test]
fn every_file_is_built_in_and_sound() {
    assert_eq!(built_in().len(), std::fs::read_dir("assets/puzzles").unwrap().count());
    assert!(built_in().len() >= 15);
    for (name, puzzle) in built_in() {
        assert_eq!(puzzle.faults(), [], "{name}");
        assert!((1..=160).contains(&puzzle.brief.len()), "{name} needs a short brief");
        assert!(puzzle.hints.len() >= 2 && !puzzle.teaches.is_empty(), "{name}");
        assert_eq!(
            formats::from_text::<Puzzle>(&formats::to_text(&**puzzle, Links::Sealed), Links::Sealed).unwrap(),
            **puzzle
        );
    }
}

#[test]
fn each_reference_solution_is_exactly_at_par() {
    for (name, puzzle) in built_in() {
        let judgement = puzzle.judge(&reference(name), &Progress::default()).unwrap();
        assert_eq!(judgement.score(), Some(puzzle.par), "{name}: {judgement:?}");
    }
}

#[test]
fn the_empty_command_solves_no_scenario() {
    for (name, puzzle) in built_in() {
        assert_eq!(
            puzzle.judge(&attempt(puzzle, serde_json::json!([])), &Progress::default()).unwrap().solved_scenarios(),
            0,
            "{name}"
        );
    }
}

#[test]
fn no_puzzle_starts_out_solved() {
    for (name, puzzle) in built_in() {
        assert_eq!(
            puzzle.judge(&Arc::new(puzzle.first_attempt()), &Progress::default()).unwrap().score(),
            None,
            "{name}"
        );
    }
}

/// The judge refuses a program without a command, so this goes past it. It plays with the reference's
/// formations, which matters where the squad is free to place.
#[test]
fn the_default_attack_solves_no_puzzle() {
    for (name, puzzle) in built_in() {
        let squad = Arc::new(Program { routines: Vec::new(), ..Program::clone(&reference(name)) });
        let mut pricer = Pricer::new(&puzzle.rulebook.rulebook).unwrap();
        assert!(
            puzzle
                .trials(&squad)
                .unwrap()
                .iter()
                .any(|trial| trial.play(&mut pricer, &Progress::default()).unwrap().is_err()),
            "{name}"
        );
    }
}

/// Briefs and hints quote its numbers, and a decoy is often a point of damage short of working.
#[test]
fn the_rulebook_is_the_one_that_the_puzzles_were_tuned_for() {
    let tuned_for: Rulebook = library::load(Path::new("tests/solutions/rulebook.json")).unwrap();
    let rules_of = |rulebook: &Rulebook| {
        let rules = |kind: &Kind| Kind { icon: None, profile: None, ..kind.clone() };
        Rulebook { kinds: rulebook.kinds.iter().map(rules).collect(), ..rulebook.clone() }
    };
    assert!(
        rules_of(builtin::classic()).plays_like(&rules_of(&tuned_for)),
        "reread the puzzles' briefs and hints, then copy assets/rulebook.json to tests/solutions"
    );
}
