//! Solving puzzles, and the progress that is kept.

use super::*;

#[test]
fn the_pointers_take_a_newcomer_through_the_first_puzzle() {
    let mut rig = Rig::new();
    rig.click("Puzzles tab");
    rig.click("Start: First Order");
    rig.wait_for("Click Kay");
    rig.click_order("Kay");
    rig.wait_for("Now test it");
    rig.assert_sees("Scenario Rex alone: not tested");
    assert!(!rig.sees("Solved") && rig.play().progress.solutions.is_empty());
    rig.click("Test it");
    rig.wait_for("Solved at par");
    rig.click("Next: After You");
    rig.assert_sees("Defeat Rex within 3 beats.");
    rig.click("All puzzles");
    rig.assert_sees("First Order: solved at par");
    rig.assert_sees("Continue: After You");
}

#[test]
fn a_test_plays_the_scenarios_in_turn_and_a_failing_one_opens_where_it_was_lost() {
    let mut rig = Rig::playing("plan_b");
    rig.write(&orders(&puzzle("plan_b"), "Bors spin left, Gwen"));
    rig.click("Test it");
    rig.wait_until(|rig| rig.sees("Scenario Caught: solved"));
    rig.assert_sees("Scenario Slipped away: not tested");
    rig.wait_for("Scenario Slipped away: not solved");
    rig.click("Scenario Slipped away: not solved");
    rig.assert_sees("Beat 2: After “Gwen: charge” failed");
    let playback = &rig.play().editor_view.playback;
    let recording = playback.recording().unwrap();
    let moment = &recording.moments[playback.moment()];
    assert_eq!(
        (recording.battle().program(Side::Red).name.as_str(), moment.round, moment.beat),
        ("Slipped away", 1, 2)
    );
    rig.shortcut(Command::Undo);
    rig.wait_for("Scenario Caught: not tested");
}

#[test]
fn the_card_names_the_next_star_and_each_kept_solution_can_be_brought_back() {
    let mut rig = Rig::playing("shifting_ground");
    rig.write(&reference("shifting_ground"));
    rig.judge();
    for text in ["Solved at par", "For the third star, solve it with 4 tiles.", "Tiles, Record: 4"] {
        rig.assert_sees(text);
    }
    rig.click("Stay here");
    rig.write(&reference("better/shifting_ground_tiles"));
    rig.judge();
    for text in ["You have every star here.", "Beats, This solution: 2", "Beats, Your best before: 1"] {
        rig.assert_sees(text);
    }
    rig.press(egui::Key::Escape);
    assert!(!rig.sees("Stay here"));
    rig.click("Start over");
    rig.wait_for("Your command has no tiles yet.");
    let mut rig = rig.crash_and_restart();
    rig.open(puzzle("shifting_ground"));
    rig.pick("Bring back a solution", "6 tiles, 1 beat");
    rig.judge();
    rig.assert_sees("Solved in 1 beat.");
    rig.click("All puzzles");
    rig.assert_sees("Shifting Ground: solved at the record");
}

#[test]
fn the_path_leads_from_the_first_puzzles_into_the_first_league() {
    let mut rig = Rig::new();
    let lessons: Vec<&Lesson> = Lesson::before_the_arena().collect();
    let (last, earlier) = lessons.split_last().unwrap();
    for lesson in earlier {
        let mut progress = PuzzleProgress::default();
        progress.keep(lesson.puzzle().par, &reference(lesson.name), lesson.puzzle().par);
        rig.app().shell.home.keep_progress(lesson.puzzle(), &mut progress).unwrap();
    }
    rig = rig.crash_and_restart();
    rig.click("Puzzles tab");
    rig.click(&format!("Continue: {}", last.puzzle().name));
    rig.write(&reference(last.name));
    rig.judge();
    let league = &leagues()[0].name;
    rig.click(&format!("Next: {league}"));
    assert_eq!(rig.app().tab, Tab::Arena);
    rig.assert_sees("Start a squad");
    rig.click("Puzzles tab");
    rig.assert_sees(&format!("Continue: {league}"));
}

#[test]
fn the_first_releases_progress_keeps_its_stars() {
    let rig = Rig::new();
    std::fs::create_dir_all(rig.home().join("progress")).unwrap();
    std::fs::copy("tests/fixtures/v1/progress.json", rig.home().join("progress/rude_awakening.json")).unwrap();
    let mut rig = rig.crash_and_restart();
    rig.click("Puzzles tab");
    rig.assert_sees("Rude Awakening: solved at par");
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
    rig.click("All puzzles");
    rig.click("After You: begun");
    rig.judge();
    rig.assert_sees("“Shin: dash” failed");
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
fn the_second_puzzle_points_from_a_loss_to_its_cause() {
    let mut rig = Rig::playing("after_you");
    rig.click_order("Shin");
    rig.click_order("Kay");
    rig.judge();
    rig.wait_for("Click here to see where it went wrong.");
    rig.click("Scenario Rex rested: not solved");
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

#[test]
fn a_puzzle_offers_only_what_has_been_taught_and_says_what_is_new() {
    let mut rig = Rig::playing("skewer");
    assert!(!rig.sees("Add Pass") && !rig.sees("NEW HERE"));
    rig.open(puzzle("changing_of_the_guard"));
    rig.assert_sees("Add Pass");
    rig.assert_sees("Pass waits for one beat");
    assert!(!rig.sees("Add If"));
    rig.click("Show every tile and control");
    rig.assert_sees("Add If");
}
