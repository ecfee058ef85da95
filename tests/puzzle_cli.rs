//! `compgrid puzzle`, through the real binary.

mod common;

use common::compgrid;
use serde_json::json;

const PLAN_B: &str = "tests/solutions/plan_b.json";

#[test]
fn a_puzzle_is_named_by_file_name_or_number() {
    for puzzle in ["assets/puzzles/06_plan_b.json", "plan_b", "Plan B", "6"] {
        let run = compgrid(&["puzzle", puzzle, PLAN_B]);
        assert_eq!(
            (run.status, run.out.lines().last()),
            (0, Some("Solved: 4 tiles, 2 beats. Par is 4 tiles, 2 beats."))
        );
    }
}

#[test]
fn the_printed_squad_is_a_start_that_does_not_solve_it_yet() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    std::fs::write(&path, compgrid(&["puzzle", "first_order", "--squad"]).out).unwrap();
    let run = compgrid(&["puzzle", "first_order", path.to_str().unwrap(), "--json"]);
    let why = "The command ran out of tiles while Rex still had 24 health.";
    let scenario = json!({"name": "Rex alone", "passed": false, "round": 1, "beat": 1, "why": why});
    assert_eq!(run.status, 1);
    assert_eq!(
        run.json(),
        json!({"solved": false, "tiles": 0, "beats": null, "par": {"tiles": 1, "beats": 1}, "scenarios": [scenario]})
    );
}

#[test]
fn faulty_inputs_are_named() {
    for (puzzle, solution, expected) in [
        ("plan_c", PLAN_B, "did you mean \"plan_b\"?"),
        ("missing.json", PLAN_B, "missing.json: cannot be read"),
        (PLAN_B, PLAN_B, "this is a program, where a puzzle belongs"),
        ("plan_b", "assets/puzzles/06_plan_b.json", "this is a puzzle, where a program belongs"),
        ("first_order", PLAN_B, "plan_b.json: squad: it lacks the puzzle's knight \"Kay\""),
    ] {
        let run = compgrid(&["puzzle", puzzle, solution]);
        assert!(run.status == 1 && run.out.is_empty() && run.err.contains(expected), "{}", run.err);
    }
    assert_eq!(compgrid(&["puzzle", "plan_b"]).status, 2);
}

#[test]
fn the_list_has_a_line_for_each_built_in_puzzle() {
    let run = compgrid(&["puzzle", "--list"]);
    assert_eq!(run.out.lines().count(), 1 + std::fs::read_dir("assets/puzzles").unwrap().count());
    assert!(run.out.lines().nth(1).unwrap().starts_with(" 1  first_order"));
}
