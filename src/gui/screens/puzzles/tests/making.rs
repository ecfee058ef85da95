//! The puzzle maker.

use super::*;

#[test]
fn a_puzzle_is_made_from_two_battles_and_played_from_its_code() {
    let mut rig = Rig::new();
    let model = puzzle("plan_b");
    rig.open(model.battle(&model.scenarios[0], &reference("plan_b")));
    rig.menu(Command::MakePuzzle);
    rig.click("Limit the beats");
    rig.click("Close");
    rig.open(model.battle(&model.scenarios[1], &reference("plan_b")));
    rig.menu(Command::MakePuzzle);
    rig.pick("Add a scenario", "The Workshop's battle");
    rig.pick("Protect: Add", "Robin");
    rig.click("Hint 1");
    rig.type_text("Spin.");
    rig.wait_for("sets par: 4 tiles, 2 beats");
    rig.click("Save and share");
    rig.click("Copy the code");

    let Ok(Document::Puzzle(made)) = Document::parse(&rig.clipboard, crate::formats::Links::Sealed) else { panic!() };
    assert_eq!(made.goal.sentence(), "Defeat Rex within 5 beats and keep Robin alive.");
    assert_eq!((made.squad.routines.len(), made.hints.as_slice()), (0, ["Spin.".to_owned()].as_slice()));
    let mut friend = Rig::new();
    friend.open(*made);
    friend.write(&reference("plan_b"));
    friend.judge();
    friend.assert_sees("Solved at par");
}

#[test]
fn a_draft_cannot_be_shared_until_its_maker_has_solved_it() {
    let mut rig = Rig::new();
    let model = puzzle("after_you");
    rig.open(model.battle(&model.scenarios[0], &orders(&model, "Kay")));
    rig.menu(Command::MakePuzzle);
    rig.wait_for("Your own command has to solve it first");
    rig.click("Save and share");
    rig.click("Solve it in the editor");
    rig.write(&reference("after_you"));
    rig.click("Back to the draft");
    rig.wait_for("sets par: 2 tiles, 2 beats");
    assert!(!rig.home().join("progress").exists() && !rig.home().join("library").exists());
}

fn drafting_after_you() -> Rig {
    let mut rig = Rig::new();
    let model = puzzle("after_you");
    rig.open(model.battle(&model.scenarios[0], &reference("after_you")));
    rig.menu(Command::MakePuzzle);
    rig.click("Hint 1");
    rig.type_text("Kay first.");
    rig.wait_for("sets par: 2 tiles, 2 beats");
    rig
}

#[test]
fn another_draft_asks_before_it_takes_the_place_of_one() {
    let mut rig = drafting_after_you();
    rig.click("Close");
    let model = puzzle("plan_b");
    rig.open(model.battle(&model.scenarios[0], &reference("plan_b")));
    rig.menu(Command::MakePuzzle);
    rig.click("Cancel");
    assert_eq!(rig.app().screens.puzzles.draft.as_ref().unwrap().puzzle.hints, ["Kay first."]);
}

#[test]
fn a_scenario_can_be_edited_after_it_is_added() {
    let mut rig = drafting_after_you();
    rig.click("Edit scenario 1");
    rig.click("Health of Red's Rex");
    rig.enter("12");
    rig.drag(rig.rect("Red c2*").center(), rig.rect("Red c3").center());
    rig.click("Back to the draft");
    rig.wait_for("sets par: 2 tiles, 1 beat.");
    let draft = &rig.app().screens.puzzles.draft.as_ref().unwrap().puzzle;
    let red = &draft.scenarios[0].red;
    assert_eq!(red.program.formations[0].square_of("Rex").unwrap().to_string(), "c3");
    assert_eq!(red.start.health, [("Rex".to_owned(), 12)]);
    assert_eq!(draft.hints, ["Kay first."]);
}
