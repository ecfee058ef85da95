//! The Puzzles tab, by clicks.

use crate::battle::Side;
use crate::formats::Document;
use crate::gui::app::rig::Rig;
use crate::gui::kit::command::Command;
use crate::puzzle::Puzzle;
use crate::puzzle::tests::{orders, puzzle, reference};

impl Rig {
    fn playing(name: &str) -> Self {
        let mut rig = Self::new();
        rig.open(puzzle(name));
        rig
    }

    fn wait_for(&mut self, text: &str) {
        self.wait_until(|rig| rig.sees(text));
        self.settle();
    }

    fn play(&mut self) -> &mut super::Play {
        self.app_mut().screens.puzzles.play.as_mut().unwrap()
    }

    fn write(&mut self, program: &crate::program::Program) {
        self.play().editor_view.revise("Test", program.clone());
        self.settle();
    }

    fn click_order(&mut self, unit: &str) {
        let button = self.play().editor_view.landmarks.orders.iter().find(|(own, _)| own == unit).unwrap().1;
        self.click_at(button.center());
    }
}

#[test]
fn the_pointers_take_a_newcomer_through_the_first_puzzle() {
    let mut rig = Rig::new();
    rig.click("Puzzles tab");
    rig.click("Start: First Order");
    rig.wait_for("Click Kay");
    rig.click_order("Kay");
    rig.wait_for("Now press play");
    let play = rig.play().editor_view.landmarks.play;
    rig.click_at(play.center());
    rig.wait_for("Solved at par");
    rig.click("Next: After You");
    rig.assert_sees("2. After You");
    rig.click("All puzzles");
    rig.assert_sees("First Order: solved at par");
    rig.assert_sees("Continue: After You");
}

#[test]
fn scenarios_are_judged_live_and_a_failing_one_opens_where_it_was_lost() {
    let mut rig = Rig::playing("plan_b");
    rig.write(&orders(&puzzle("plan_b"), "Bors spin left, Gwen"));
    rig.wait_for("Scenario Caught passes");
    rig.click("Scenario Slipped away fails");
    rig.assert_sees("Beat 2: After “Gwen: charge” failed");
    let playback = &rig.play().editor_view.playback;
    let recording = playback.recording().unwrap();
    let moment = &recording.moments[playback.moment()];
    assert_eq!(
        (recording.battle().program(Side::Red).name.as_str(), moment.round, moment.beat),
        ("Slipped away", 1, 2)
    );
    rig.shortcut(Command::Undo);
    rig.wait_for("Scenario Caught fails");
}

#[test]
fn the_card_compares_with_par_and_the_best_which_can_be_brought_back() {
    let mut rig = Rig::playing("first_order");
    rig.write(&orders(&puzzle("first_order"), "Ada, Kay"));
    rig.wait_for("2 tiles, 2 beats");
    rig.write(&reference("first_order"));
    rig.wait_until(|rig| !rig.sees("2 tiles, 2 beats"));
    rig.click("Solved!");
    for text in ["A new best.", "Tiles, This solution: 1", "Tiles, Par: 1", "Beats, Your best before: 2"] {
        rig.assert_sees(text);
    }
    rig.click("Stay here");
    rig.click("Start over");
    rig.wait_for("The queue is empty.");
    rig.click("Bring back your best solution");
    rig.wait_for("Solved!");
}

#[test]
fn an_attempt_and_its_hints_survive_a_crash() {
    let mut rig = Rig::playing("after_you");
    rig.click_order("Shin");
    rig.click("Hint");
    rig.assert_sees("Nobody can run through a friend.");
    assert!(!rig.sees("leaves the board, and its lane is free"));
    rig.click("Next hint");
    let mut rig = rig.crash_and_restart();
    rig.click("Puzzles tab");
    rig.click("After You: begun");
    rig.wait_for("“Shin: dash” failed");
    rig.click("Hint");
    rig.assert_sees("leaves the board, and its lane is free");
}

#[test]
fn damaged_progress_is_reported_and_kept() {
    let mut rig = Rig::new();
    let folder = rig.home().join("progress");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("skewer.json"), "{\"format\": ").unwrap();
    rig.open(puzzle("skewer"));
    rig.assert_sees("It is kept as");
    rig.click_order("Gwen");
    assert_eq!(std::fs::read_to_string(folder.join("skewer.unread")).unwrap(), "{\"format\": ");
    assert!(rig.app().shell.home.progress(&puzzle("skewer")).unwrap().attempt.is_some());
}

#[test]
fn a_faulty_puzzle_is_refused_with_its_cause() {
    let mut rig = Rig::new();
    rig.open(Puzzle { scenarios: Vec::new(), ..puzzle("skewer") });
    rig.assert_sees("Skewer: it has 0 scenarios");
}

#[test]
fn a_puzzle_is_made_from_two_battles_and_played_from_its_code() {
    let (mut rig, model) = (Rig::new(), puzzle("plan_b"));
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
    friend.wait_for("Scenario Slipped away fails");
    friend.write(&reference("plan_b"));
    friend.wait_for("Solved!");
}

#[test]
fn a_draft_cannot_be_shared_until_its_maker_has_solved_it() {
    let (mut rig, model) = (Rig::new(), puzzle("after_you"));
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

#[test]
fn the_second_puzzle_points_from_a_loss_to_its_cause() {
    let mut rig = Rig::playing("after_you");
    rig.click_order("Shin");
    rig.click_order("Kay");
    rig.wait_for("Click here to see where it went wrong.");
    rig.click("Scenario Rex rested fails");
    rig.assert_sees("Kay stands ahead");
    rig.assert_sees("Drag a tile to move it.");
    rig.shortcut(Command::ToEnd);
    rig.assert_sees("The goal was not reached");
    assert!(!rig.sees("wins on points"));
}

#[test]
fn units_can_be_dragged_only_where_the_squad_is_free_to_place() {
    for (name, moves) in [("choose_your_ground", true), ("skewer", false)] {
        let mut rig = Rig::playing(name);
        rig.shortcut(Command::EditSquad);
        rig.drag(rig.rect("Blue a5*").center(), rig.rect("Blue e2").center());
        assert_eq!(rig.play().program().formations != puzzle(name).squad.formations, moves, "{name}");
    }
}

#[test]
fn progress_that_the_disk_refuses_is_written_later() {
    let mut rig = Rig::playing("skewer");
    let in_the_way = rig.home().join("progress");
    std::fs::write(&in_the_way, "").unwrap();
    rig.click_order("Gwen");
    rig.assert_sees("Your progress cannot be saved yet");
    rig.click("All puzzles");
    rig.assert_sees("Skewer: begun");
    std::fs::remove_file(&in_the_way).unwrap();
    rig.pass_seconds(3.0);
    assert!(rig.app().shell.home.progress(&puzzle("skewer")).unwrap().attempt.is_some());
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
