//! A rule in an else-if ladder is edited by itself.

use serde_json::Value;

use super::*;

/// `If round = 1 … else if round = 2 …` up to `count`, then a last else arm.
fn ladder(count: i64) -> Program {
    let rule = |otherwise: Value, round: i64| json!([{"if": {"test": {"compare": ["round", "==", round]}, "then": [act("Ada")], "else": otherwise}}]);
    program("Ada captain c5", (1..=count).rev().fold(json!(["pass"]), rule))
}

fn rules(program: &Program) -> Vec<TileId> {
    program.tiles().filter(|(_, tile)| tile.branch().is_some()).map(|(_, tile)| tile.id).collect()
}

/// Each top tile as its rules' rounds: `1 (2) 3 else` is a ladder with rule 2 off and a last else arm.
fn shape(program: &Program) -> Vec<String> {
    let word = |rung: &Tile| {
        let Some(branch) = rung.branch() else { return "tile".to_owned() };
        let ConditionKind::Compare(_, _, Some(Number::Constant(round))) = branch.own_test().kind else { panic!() };
        let number = if rung.is_off() { format!("({round})") } else { round.to_string() };
        if branch.next_rung().is_none() && !branch.otherwise.is_empty() { format!("{number} else") } else { number }
    };
    program.routines[0].tiles.iter().map(|tile| tile.rungs().map(word).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn deleting_a_rule_leaves_the_others_and_the_last_else() {
    for (index, left) in ["2 3 else", "1 3 else", "1 2 else"].into_iter().enumerate() {
        let mut program = ladder(3);
        program.lift(&[rules(&program)[index]]);
        assert_eq!(shape(&program), [left]);
    }
    let mut program = ladder(3);
    program.lift(&rules(&program));
    assert!(program.routines[0].tiles.is_empty());
}

#[test]
fn a_rule_shifts_within_its_ladder_and_stops_at_the_ends() {
    let mut program = ladder(3);
    let second = [rules(&program)[1]];
    for (down, expected) in
        [(false, "2 1 3 else"), (false, "2 1 3 else"), (true, "1 2 3 else"), (true, "1 3 2 else"), (true, "1 3 2 else")]
    {
        program.shift(&second, down).unwrap();
        assert_eq!(shape(&program), [expected]);
    }
}

#[test]
fn a_rule_is_dragged_and_duplicated_by_itself() {
    let mut program = ladder(3);
    let [first, second, third] = rules(&program)[..] else { panic!() };
    program.move_tiles(&[third], TilePlace::Above(first)).unwrap();
    program.duplicate(&[first]).unwrap();
    assert_eq!(shape(&program), ["3 1 1 2 else"]);
    program.move_tiles(&[second], program.end_of(program.routines[0].id).unwrap().into()).unwrap();
    assert_eq!(shape(&program), ["3 1 1 else", "2"]);
}

#[test]
fn a_rule_that_is_off_lets_the_rest_play_and_stays_off_when_moved() {
    let original = ladder(3);
    let second = rules(&original)[1];
    let mut off = original.clone();
    off.set_off(second, true).unwrap();
    assert_eq!(shape(&off), ["1 (2) 3 else"]);
    let mut without = original.clone();
    without.lift(&[second]);
    let results = [&off, &without, &original].map(meaning::course_against_a_sample);
    assert_eq!(results[0], results[1]);
    assert_ne!(results[0], results[2]);

    let mut moved = off.clone();
    moved.move_tiles(&[second], moved.end_of(moved.routines[0].id).unwrap().into()).unwrap();
    assert_eq!(shape(&moved), ["1 3 else", "(2)"]);
    assert!(moved.tile(second).unwrap().disabled);
    off.set_off(second, false).unwrap();
    assert_eq!(off, original);
}

#[test]
fn a_ladder_is_split_and_joined_at_a_rule() {
    let mut program = ladder(3);
    let [first, second, _] = rules(&program)[..] else { panic!() };
    program.toggle_else_if(second).unwrap();
    assert_eq!(shape(&program), ["1", "2 3 else"]);
    program.toggle_else_if(second).unwrap();
    assert_eq!(program, ladder(3));
    assert_eq!(program.toggle_else_if(first).unwrap_err().to_string(), "An else if needs an If right above it.");
}

#[test]
fn unwrapping_and_swapping_lose_no_tile() {
    let mut program = ladder(1);
    program.swap_arms(rules(&program)[0]).unwrap();
    assert_eq!(lines(&program, 0), ["If round = 1", "Pass", "Ada: javelin"]);
    program.unwrap_if(rules(&program)[0]).unwrap();
    assert_eq!(lines(&program, 0), ["Pass", "Ada: javelin"]);
}
