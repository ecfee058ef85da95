//! Verdicts, their sentences, and what is refused.

use std::cell::Cell;

use serde_json::json;

use super::*;
use crate::battle::{Battle, Ending, Nobody, Report, Rolls, Side, Winner};
use crate::program::{Letter, Routine, Square, Unit};
use crate::puzzle::trial::{Advance, Ruling, TileSource};
use crate::puzzle::{Goal, PuzzleProgress, PuzzleStatus, Score};
use crate::testing::{act, for_seeds};

fn losses(puzzle: &Puzzle, solution: &Arc<Program>) -> Vec<String> {
    let results = puzzle.judge(solution, &Progress::default()).unwrap().scenarios;
    results.iter().map(|result| result.as_ref().map_or_else(ToString::to_string, |_| "pass".to_owned())).collect()
}

#[track_caller]
fn check(name: &str, tiles: &str, expected: &[&str]) {
    let puzzle = puzzle(name);
    assert_eq!(losses(&puzzle, &orders(&puzzle, tiles)), expected);
}

#[test]
fn a_loss_is_placed_at_the_tile_after_which_nothing_helps() {
    check(
        "after_you",
        "Shin, Kay",
        &["Round 1, beat 1: After “Shin: dash” failed, no orders could defeat Rex in time."],
    );
    check(
        "skewer",
        "Gwen, Robin shoot right",
        &["Round 1, beat 1: After “Gwen: charge”, no orders could defeat Rex in time."],
    );
    check(
        "after_you",
        "Kay, Shin step left, Ada",
        &["Round 1, beat 2: After “Shin: step left”, no orders could defeat Rex in time."],
    );
    check(
        "a_beat_for_the_dead",
        "Robin, Mab, Kay",
        &["pass", "Round 1, beat 1: After “Robin: shoot” was idle, no orders could defeat Rex in time.", "pass"],
    );
}

#[test]
fn a_command_that_stops_short_is_told_so() {
    check("after_you", "Kay", &["Round 1, beat 1: The command ran out of tiles while Rex still had 14 health."]);
}

#[test]
fn a_death_names_the_killer() {
    check(
        "rude_awakening",
        "Mab gust left, Shin",
        &["Round 1, beat 1: Brand killed Shin, who had to stay alive.", "pass", "pass"],
    );
    let shell_game = puzzle("shell_game");
    assert_eq!(
        losses(&shell_game, &orders(&shell_game, "Kay"))[1],
        "Round 1, beat 1: Kay killed Vex, who had to be spared."
    );
}

#[test]
fn killing_the_captain_too_soon_loses_the_other_targets() {
    let mut puzzle = puzzle("skewer");
    puzzle.goal.defeat.push("Tor".to_owned());
    assert_eq!(
        losses(&puzzle, &reference("skewer")),
        ["Round 1, beat 2: Gwen killed Rex, which ended the battle while Tor still had 40 health."]
    );
}

#[test]
fn without_targets_the_goal_is_to_hold_out() {
    let mut puzzle = puzzle("running_on_empty");
    puzzle.goal = Goal { defeat: Vec::new(), beats: None, ..puzzle.goal };
    assert_eq!(puzzle.goal.sentence(), "Hold out for 3 rounds and keep Mab alive.");
    assert_eq!(losses(&puzzle, &orders(&puzzle, "Mab step left")), ["pass"; 3]);
    assert_eq!(losses(&puzzle, &orders(&puzzle, "Ada"))[2], "Round 1, beat 2: Wren killed Mab, who had to stay alive.");
}

#[test]
fn a_win_after_the_beat_limit_does_not_count() {
    let puzzle = puzzle("first_order");
    assert_eq!(losses(&puzzle, &attempt(&puzzle, json!(["pass", act("Kay")]))), ["pass"]);
    assert_eq!(
        losses(&puzzle, &attempt(&puzzle, json!(["pass", "pass", act("Kay")]))),
        ["Round 1, beat 2: After “Pass”, no orders could defeat Rex in time."]
    );
}

#[test]
fn only_tiles_that_can_be_played_are_counted_and_limited() {
    let puzzle = puzzle("the_long_wait");
    let mut program = Program::clone(&reference("the_long_wait"));
    let spare = attempt(&puzzle, json!(["pass", {"pass": {}, "disabled": true}])).routines[0].tiles.clone();
    program.routines.push(Routine::new("Unused", false, spare.clone()));
    assert_eq!(puzzle.judge(&Arc::new(program.clone()), &Progress::default()).unwrap().score(), Some(puzzle.par));
    program.routines[0].tiles.extend(spare);
    let judgement = puzzle.judge(&Arc::new(program), &Progress::default()).unwrap();
    assert_eq!((judgement.solved_scenarios(), judgement.tiles, judgement.excess, judgement.score()), (5, 10, 1, None));
}

#[test]
fn a_solution_cannot_change_what_the_puzzle_gives() {
    let refusal = |change: &dyn Fn(&mut Program)| {
        let mut program = Program::clone(&reference("wheel_about"));
        change(&mut program);
        puzzle("wheel_about").judge(&Arc::new(program), &Progress::default()).unwrap_err().to_string()
    };
    let recruit = Unit { name: "Kay".to_owned(), kind: "knight".to_owned() };
    assert_eq!(refusal(&|program| program.units.push(recruit.clone())), "squad: the puzzle gives no knight \"Kay\"");
    assert!(refusal(&|program| program.units[1].kind = "wizard".to_owned()).contains("lacks the puzzle's gold knight"));
    assert!(refusal(&|program| program.units.push(program.units[1].clone())).contains("Gwen"));
    assert_eq!(
        refusal(&|program| program.formations[1].squares[1].1 = Square::parse("a1").unwrap()),
        "squad: the puzzle puts \"Gwen\" on b1 in formation B"
    );
    assert_eq!(refusal(&|program| program.formations[1].letter = Letter::C), "squad: the puzzle gives no formation C");
    assert_eq!(refusal(&|program| drop(program.formations.remove(0))), "squad: it lacks the puzzle's formation A");
    assert!(refusal(&|program| program.routines.clear()).contains("the default attack does not count"));
    let generous = |program: &mut Program| {
        let mut rulebook = crate::rulebook::Rulebook::clone(program.own_rulebook());
        rulebook.kinds[0].attack += 1;
        program.rulebook = Some(Arc::new(rulebook).into());
    };
    assert_eq!(refusal(&generous), "it brings a rulebook that is not the puzzle's");
}

#[test]
fn the_leanest_the_quickest_and_one_at_par_are_all_kept() {
    let par = Score { tiles: 4, beats: 3 };
    let record = Some(Score { tiles: 2, beats: 2 });
    let program = reference("plan_b");
    let mut progress = PuzzleProgress::default();
    assert_eq!(progress.status(par, record), PuzzleStatus::New);
    let mut after = |tiles, beats| {
        progress.keep(Score { tiles, beats }, &program, par);
        let kept: Vec<_> = progress.solutions.iter().map(|kept| (kept.score.tiles, kept.score.beats)).collect();
        (kept, progress.status(par, record))
    };
    assert_eq!(after(7, 3), (vec![(7, 3)], PuzzleStatus::Solved));
    assert_eq!(after(6, 2), (vec![(6, 2)], PuzzleStatus::Solved));
    assert_eq!(after(3, 4), (vec![(3, 4), (6, 2)], PuzzleStatus::Solved));
    assert_eq!(after(4, 3), (vec![(4, 3), (3, 4), (6, 2)], PuzzleStatus::AtPar));
    assert_eq!(after(5, 3), (vec![(4, 3), (3, 4), (6, 2)], PuzzleStatus::AtPar));
    assert_eq!(after(2, 4), (vec![(4, 3), (2, 4), (6, 2)], PuzzleStatus::AtRecord));
    let text = formats::to_text(&progress, formats::Links::Sealed);
    assert_eq!(formats::from_text::<PuzzleProgress>(&text, formats::Links::Sealed).unwrap(), progress);
}

#[test]
fn a_puzzle_made_from_a_battle_is_solved_just_when_blue_kills_the_captain() {
    let wins = Cell::new(0);
    for_seeds(100, |generator| {
        let mut battle = Battle { rolls: Rolls::Max, ..generator.battle() };
        battle.armies[Side::Blue].start.variables.clear();
        if battle.armies[Side::Blue].command.is_none() {
            return;
        }
        let report = Report::of(&battle).unwrap();
        let won = (report.winner, report.ending) == (Winner::Blue, Ending::Captain);
        // Not through the judge, whose hindsight on each loss would take most of the time.
        let trial = &Puzzle::from_battle(&battle).trials(&battle.as_solution()).unwrap()[0];
        let pricer = &mut trial.matchup.pricer().unwrap();
        let mut at = trial.opening(pricer);
        let ruling = loop {
            if let Advance::Over(ruling) = trial.advance(&mut at, TileSource::Command, pricer, &mut Nobody).unwrap() {
                break ruling;
            }
        };
        assert_eq!(ruling == Ruling::Solved, won);
        wins.set(wins.get() + u32::from(won));
    });
    assert!(wins.get() > 0);
}

#[test]
fn a_cancelled_judge_and_a_cancelled_search_stop() {
    let progress = Progress::default();
    progress.cancel();
    let puzzle = puzzle("archery_drill");
    assert_eq!(puzzle.judge(&reference("archery_drill"), &progress).unwrap_err().to_string(), "cancelled");
    assert_eq!(puzzle.proof(u64::MAX, &progress).unwrap_err().to_string(), "cancelled");
}

#[test]
fn a_scenario_keeps_the_drifts_that_its_battles_seed_gave() {
    let model = puzzle("shifting_ground");
    let mut battle = model.battle(&model.scenarios[0], &reference("shifting_ground"));
    battle.drifts.clear();
    battle.rounds = 3;
    for seed in 2..8 {
        battle.seed = seed;
        let made = Puzzle::from_battle(&battle);
        let replayed = made.battle(&made.scenarios[0], &made.squad);
        for round in 1..=3 {
            assert_eq!(replayed.drift_in(round, replayed.seed), battle.drift_in(round, seed));
        }
    }
    let mut too_far = model;
    too_far.scenarios[1].drifts = vec![3];
    assert!(too_far.problems()[0].message.contains("a drift of 3"), "{:?}", too_far.problems());
}

#[test]
fn the_goal_follows_an_edited_scenario() {
    let mut draft = puzzle("shell_game");
    draft.scenarios.truncate(1);
    let edited = |draft: &Puzzle, edit: fn(&mut Program)| {
        let mut scenario = draft.scenarios[0].clone();
        edit(Arc::make_mut(&mut scenario.red.program));
        scenario
    };
    draft.replace_scenario(0, edited(&draft, |red| red.units[4].name = "Lark".to_owned()));
    assert_eq!(draft.goal.sentence(), "Defeat Lark within 2 beats and spare Tuck and Vex.");
    draft.replace_scenario(0, edited(&draft, |red| red.units.truncate(4)));
    assert_eq!(draft.goal.sentence(), "Defeat Rex within 2 beats.");
}
