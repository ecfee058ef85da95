use serde_json::{Value, json};

use super::*;
use crate::testing::{act, for_seeds, program, sample};

const SQUAD: &str = "Ada captain c5, Kay knight c1, Robin archer b3";

fn sentences(before: &Program, after: &Program) -> Vec<String> {
    ProgramDiff::between(before, after).unwrap().notes.into_iter().map(|note| note.sentence).collect()
}

#[track_caller]
fn check(before: Value, after: Value, expected: &[&str]) {
    let expected: Vec<String> = expected.iter().map(|change| format!("In \"Main\", {change}")).collect();
    assert_eq!(sentences(&program(SQUAD, before), &program(SQUAD, after)), expected);
}

#[test]
fn each_change_to_a_tile_is_one_sentence() {
    let [kay, robin] = [act("Kay"), act("Robin")];
    check(json!([kay, robin]), json!([kay, robin]), &[]);
    check(json!([kay]), json!([kay, "pass"]), &["tile 2 (Pass) is added."]);
    check(json!([kay, robin]), json!([robin]), &["tile 1 (Kay: rush) is removed."]);
    check(json!([robin]), json!([act("Robin shoot left")]), &["tile 1 (Robin: shoot left) was Robin: shoot."]);
    check(json!([kay, robin, "pass"]), json!([robin, "pass", kay]), &["tile 3 (Kay: rush) has moved; it was tile 1."]);
    check(
        json!(["pass"]),
        json!([{"pass": {}, "disabled": true, "note": "wait"}]),
        &["tile 1 (Pass) is disabled and has the note \"wait\"."],
    );
    check(
        json!([kay]),
        json!([{"if": {"test": "flanking", "then": [kay]}}]),
        &["tile 1 (If flanking) is added.", "tile 2 (Kay: rush) has moved into an If."],
    );
    check(
        json!([{"if": {"test": "flanking", "then": [kay]}}]),
        json!([{"if": {"test": "flanking", "else": [kay]}}]),
        &["the Else of tile 1 is added."],
    );
}

#[test]
fn units_and_squares_are_named() {
    let before = program(SQUAD, json!([act("Kay")]));
    let after = program("Ada captain a5, Kay ninja c1, Mab wizard d4", json!([act("Kay")]));
    let expected = [
        "Kay changes from knight to ninja.",
        "The archer Robin is removed.",
        "The wizard Mab is added, on d4 in formation A.",
        "In formation A, Ada moves from c5 to a5.",
        "In \"Main\", tile 1 (Kay: dash) was Kay: rush.",
    ];
    assert_eq!(sentences(&before, &after), expected);
}

#[test]
fn a_rename_is_one_change_however_many_tiles_use_the_name() {
    let before = sample("spin_and_charge");
    let mut after = before.clone();
    let aim = after.routines.iter().position(|routine| routine.name == "Aim").unwrap();
    after.rename(Name::Routine, aim, "Look").unwrap();
    after.rename(Name::Unit, after.unit_index("Robin").unwrap(), "Tell").unwrap();
    let expected = ["The archer Robin is renamed Tell.", "The routine \"Aim\" is renamed \"Look\"."];
    assert_eq!(sentences(&before, &after), expected);
}

#[test]
fn the_rows_hold_every_tile_in_order_and_no_edit_goes_unseen() {
    for_seeds(100, |generator| {
        let [before, other] = generator.battle().armies.map(|army| Program::clone(&army.program));
        assert_eq!(sentences(&before, &before), [""; 0]);

        let diff = ProgramDiff::between(&before, &other).unwrap();
        for (side, program) in [&before, &other].into_iter().enumerate() {
            for (index, routine) in program.routines.iter().enumerate() {
                let pairs = &diff.routines.iter().find(|diff| diff.indices[side] == Some(index)).unwrap().rows;
                let rows = pairs.iter().filter_map(|pair| [&pair.before, &pair.after][side].as_ref());
                let numbers = rows.filter(|row| row.kind.is_some()).map(|row| row.number);
                assert!(numbers.eq(1..=crate::program::walk(&routine.tiles).count()));
            }
        }

        let mut edited = before.clone();
        let tiles = &mut edited.routines[0].tiles;
        generator.dice.shuffle(tiles);
        assert_eq!(sentences(&before, &edited).is_empty(), before == edited);
    });
}

#[test]
fn past_its_limit_a_comparison_is_refused() {
    let mut large = sample("turtle");
    large.routines[0].tiles = vec![crate::program::TileKind::Pass.into(); MOST_COMPARED_TILES + 1];
    assert_eq!(ProgramDiff::between(&large, &sample("turtle")).unwrap_err().kind(), ProblemKind::OverLimit);
}
