//! Exhaustive searches: there is no way round the lessons.

use super::*;
use crate::battle::Nobody;
use crate::program::{Branch, ConditionKind, Number, Relation, Routine, Tally, Tile, TileKind, Who};
use crate::puzzle::search::{SearchResult, timed_tiles};
use crate::puzzle::trial::{Advance, TileSource, Trial};
use crate::puzzle::{Goal, Proof};

/// Plays a line that the search found through the judge, as a real command.
fn confirm(puzzle: &Puzzle, found: SearchResult) -> u32 {
    let SearchResult::Line(rounds) = found else { panic!("{} has no line: {found:?}", puzzle.scenarios[0].name) };
    let in_round = |(tiles, round): (Vec<TileKind>, i64), otherwise| {
        let test = ConditionKind::Compare(
            Some(Number::Tally(Tally::Round)),
            Some(Relation::Equal),
            Some(Number::Constant(round)),
        );
        vec![Tile::from(TileKind::If(Branch {
            otherwise,
            ..Branch::on(test, tiles.into_iter().map(Tile::from).collect())
        }))]
    };
    let tiles = rounds.into_iter().zip(1..).fold(Vec::new(), |otherwise, round| in_round(round, otherwise));
    let program = Program { routines: vec![Routine::new("Line", true, tiles)], ..puzzle.first_attempt() };
    let any_length = Puzzle { goal: Goal { tiles: None, ..puzzle.goal.clone() }, ..puzzle.clone() };
    any_length.judge(&Arc::new(program), &Progress::default()).unwrap().score().unwrap().beats
}

fn needs_a_branch(name: &str) {
    let whole = puzzle(name);
    assert_eq!(whole.straight_line(u64::MAX, &Progress::default()).unwrap(), SearchResult::Nothing);
    for scenario in &whole.scenarios {
        let alone = Puzzle { scenarios: vec![scenario.clone()], ..whole.clone() };
        assert!(confirm(&alone, alone.straight_line(u64::MAX, &Progress::default()).unwrap()) <= whole.par.beats);
    }
}

macro_rules! no_straight_line_solves {
    ($($name:ident),+) => {
        mod no_straight_line_solves {
            $(#[test] fn $name() { super::needs_a_branch(stringify!($name)) })+
        }
    };
}

no_straight_line_solves!(
    plan_b,
    last_one_standing,
    a_beat_for_the_dead,
    look_first,
    one_good_question,
    archery_drill,
    running_on_empty,
    creature_of_habit,
    wheel_about,
    rude_awakening,
    shell_game,
    best_of_three,
    the_long_wait,
    shifting_ground,
    three_beats,
    one_two,
    weakest_link
);

#[test]
fn no_line_is_quicker_than_par_in_the_first_five() {
    for (name, puzzle) in &built_in()[..5] {
        assert_eq!(
            confirm(puzzle, puzzle.straight_line(u64::MAX, &Progress::default()).unwrap()),
            puzzle.par.beats,
            "{name}"
        );
    }
}

#[test]
fn the_squad_has_to_be_moved_where_it_is_free_to_place() {
    let given = puzzle("choose_your_ground");
    assert_eq!(given.straight_line(u64::MAX, &Progress::default()).unwrap(), SearchResult::Nothing);
    let placed = Puzzle { squad: reference("choose_your_ground"), ..given };
    assert_eq!(placed.proof(u64::MAX, &Progress::default()).unwrap(), Proof::StraightLine(1));
}

#[test]
fn only_memory_tells_the_last_round_of_the_variable_puzzles_apart() {
    for name in ["creature_of_habit", "best_of_three"] {
        let puzzle = puzzle(name);
        let last_round = |trial: &Trial| {
            let pricer = &mut trial.matchup.pricer().unwrap();
            let mut at = trial.opening(pricer);
            while u32::from(at.state.round) < puzzle.goal.rounds {
                let advance = trial.advance(&mut at, TileSource::Given(None), pricer, &mut Nobody).unwrap();
                assert!(!matches!(advance, Advance::Over(_)));
            }
            at
        };
        let openings: Vec<_> = puzzle.trials(&puzzle.squad).unwrap().iter().map(last_round).collect();
        assert!(openings.iter().all(|opening| *opening == openings[0]), "{name}");
    }
}

#[test]
fn the_search_knows_every_timed_tile() {
    let puzzle = puzzle("archery_drill");
    let tiles = timed_tiles(&puzzle.trials(&puzzle.squad).unwrap()[0].matchup);
    let count = |wanted: fn(&TileKind) -> bool| tiles.iter().filter(|(tile, _)| wanted(tile)).count();
    let names_a_unit =
        |tile: &TileKind| matches!(tile, TileKind::Act(order) if matches!(order.who, Some(Who::Unit(_))));
    // The captain has three aims, four steps and a brace; each archer three aims and four steps.
    assert_eq!(count(names_a_unit), 8 + 3 * 7);
    assert!(count(|tile| matches!(tile, TileKind::Act(_))) >= 8 + 5 * 7, "next and all archers are among them");
    assert_eq!(count(|tile| !matches!(tile, TileKind::Act(_))), 4, "pass, formation A and two turns");
}

#[test]
fn a_search_gives_up_when_its_effort_is_spent() {
    assert_eq!(puzzle("archery_drill").proof(100, &Progress::default()).unwrap(), Proof::TooLarge);
    assert_eq!(puzzle("look_first").proof(10_000, &Progress::default()).unwrap(), Proof::NeedsABranch);
}
