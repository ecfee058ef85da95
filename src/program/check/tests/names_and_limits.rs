use super::*;
use crate::formats::{Links, from_text};

#[test]
fn names_that_only_look_the_same_are_warned_of_and_stay_apart() {
    let fields = json!({
        "variables": {"x": 0, "x\u{200b}": 0},
        "routines": [{"name": "Aim", "command": true}, {"name": "\u{410}im", "command": true}]
    });
    let twins = program_with("Ada captain c5, Zoë knight a1, Zoe\u{308} knight b1", fields);
    assert!(check(&twins, builtin::classic()).iter().all(|finding| !finding.is_error()));
    assert_says(&twins, "two units look like \"Zoë\", but are named apart: one stores an accent");
    assert_says(&twins, "two variables look like \"x\", but are named apart: one has an invisible character, U+200B");
    assert_says(&twins, "two routines look like \"Aim\", but are named apart: one has a look-alike character, U+0410");
}

#[test]
fn an_unknown_name_that_looks_like_a_known_one_gets_its_cause() {
    let squad = "Ada captain c5, Éloïsé knight a1";
    assert_says(
        &program(squad, json!([act("E\u{301}loi\u{308}se\u{301}")])),
        "They look the same, but one stores an accent",
    );
    assert_says(&program(squad, json!([act("A\u{200b}da")])), "invisible character, U+200B");
    assert_says(&program(squad, json!([act("Ada br\u{430}ce")])), "look-alike character, U+0430");
}

#[test]
fn the_fix_for_an_unknown_routine_never_makes_a_loop() {
    let fix_in = |routines_given: Value| check(&routines(routines_given), builtin::classic()).remove(0).fix.unwrap();
    let own = json!([{"name": "Main", "command": true, "tiles": [{"call": "Mai"}]}]);
    assert_eq!(fix_in(own), Fix::AddRoutine("Mai".into()));
    let caller = json!([
        {"name": "Main", "command": true, "tiles": [{"call": "Part"}]},
        {"name": "Part", "tiles": [{"call": "Mai"}]}
    ]);
    assert_eq!(fix_in(caller), Fix::AddRoutine("Mai".into()));
    let other = json!([{"name": "Main", "command": true, "tiles": [{"call": "Mai"}]}, {"name": "Maid"}]);
    assert!(matches!(fix_in(other), Fix::Replace { new, .. } if new == "Maid"));
}

#[test]
fn disabled_tiles_and_a_gates_inputs_have_limits() {
    let open = |tiles: Value| {
        let file = json!({"format": "compgrid-program", "version": 1, "name": "Big", "routines": [{"name": "Main", "tiles": tiles}]});
        from_text::<Program>(&file.to_string(), Links::Sealed).map_err(|error| error.to_string())
    };
    let disabled = |count: usize| json!(vec![json!({"pass": {}, "disabled": true}); count]);
    let mut largest = open(disabled(10_000)).unwrap();
    assert_eq!(largest.within_file_limits(), Ok(()));
    largest.routines[0].tiles.push(crate::program::TileKind::Pass.into());
    assert!(largest.within_file_limits().is_err());
    assert!(open(disabled(10_001)).unwrap_err().contains("10,001 tiles here, disabled ones included"));

    let gate = |inputs: usize| json!([{"if": {"test": {"or": vec!["flanking"; inputs]}}}]);
    assert!(open(gate(1999)).is_ok());
    assert!(open(gate(2000)).unwrap_err().contains("2,001 sensors and gates; it can have at most 2,000"));
}
