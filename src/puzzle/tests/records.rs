//! There is something left after the first answer.
//!
//! `tests/solutions` has each puzzle's solution at par. `plain/` has the answer that comes to mind first, where that
//! is above par, and `better/` those that set a record.

use super::*;
use crate::program::TileSort;
use crate::puzzle::{Lesson, Score};
use crate::words::Keyword;

/// `None` if there is no such file. One that is there has to solve the puzzle.
fn score_of(lesson: &Lesson, file: &str) -> Option<Score> {
    if !Path::new("tests/solutions").join(file).with_extension("json").exists() {
        return None;
    }
    let judgement = lesson.puzzle().judge(&reference(file), &Progress::default()).unwrap();
    Some(judgement.score().unwrap_or_else(|| panic!("{file}: {judgement:?}")))
}

#[test]
fn the_course_has_every_puzzle_once_and_teaches_every_tile_once() {
    let mut taught: Vec<&str> = Lesson::all().map(|lesson| lesson.name).collect();
    let mut shipped: Vec<&str> = built_in().iter().map(|(name, _)| name.as_str()).collect();
    taught.sort_unstable();
    shipped.sort_unstable();
    assert_eq!(taught, shipped);

    let mut tiles: Vec<TileSort> = Lesson::all().flat_map(|lesson| lesson.tiles).copied().collect();
    tiles.sort_unstable();
    assert_eq!(tiles, TileSort::ALL);
}

#[test]
fn par_takes_only_tiles_that_have_been_taught() {
    for lesson in Lesson::all() {
        let taught: Vec<TileSort> = lesson.so_far().flat_map(|earlier| earlier.tiles).copied().collect();
        for (_, tile) in reference(lesson.name).tiles() {
            assert!(taught.contains(&tile.kind.sort()), "{} needs {}", lesson.name, tile.kind.sort());
        }
    }
}

#[test]
fn each_record_is_below_par_and_has_solutions_that_set_it() {
    for lesson in Lesson::all() {
        let par = lesson.puzzle().par;
        let leanest = score_of(lesson, &format!("better/{}_tiles", lesson.name)).unwrap_or(par);
        let quickest = score_of(lesson, &format!("better/{}_beats", lesson.name)).unwrap_or(par);
        let least = Score { tiles: leanest.tiles, beats: quickest.beats.min(leanest.beats) };
        assert!(least.meets(par), "{}", lesson.name);
        assert_eq!(lesson.record, (least != par).then_some(least), "{}", lesson.name);
    }
}

#[test]
fn most_puzzles_past_the_fifth_have_a_better_answer_than_the_obvious_one() {
    let mut with_a_better_one = 0;
    for lesson in Lesson::all().skip(5) {
        let par = lesson.puzzle().par;
        let obvious = score_of(lesson, &format!("plain/{}", lesson.name)).unwrap_or(par);
        if !obvious.meets(lesson.record.unwrap_or(par)) {
            with_a_better_one += 1;
        }
    }
    assert!(2 * with_a_better_one > Lesson::all().count() - 5, "{with_a_better_one}");
}

#[test]
fn the_first_releases_puzzles_keep_their_par() {
    let pars: Vec<String> =
        built_in()[..19].iter().map(|(_, puzzle)| format!("{}/{}", puzzle.par.tiles, puzzle.par.beats)).collect();
    assert_eq!(pars.join(" "), "1/1 2/2 2/2 2/2 2/2 4/2 4/2 4/3 5/1 3/1 8/3 3/5 5/2 6/3 4/2 1/1 6/2 9/10 3/4");
}

#[test]
fn the_arenas_puzzles_bring_a_rulebook_of_their_own() {
    assert_eq!(built_in()[19..].len(), 5);
    for (name, puzzle) in &built_in()[19..] {
        let rules = &puzzle.rulebook.rulebook;
        assert_eq!(formats::builtin::name_of(rules), None, "{name}");
        assert!(rules.beats.is_some() && rules.drift > 0 && rules.exposed > 0, "{name}");
    }
}

#[test]
fn a_reworded_puzzle_of_the_first_release_is_still_the_built_in_one() {
    let first_wordings = [
        ("first_order", "That puts his order in the queue.", "That adds his order to your command."),
        ("after_you", "Queue order and blocked lanes", "Who goes first, and blocked lanes"),
        ("changing_of_the_guard", "The enemy has a queue too", "The enemy has a command too"),
        ("wheel_about", "Turn and Form tiles end a queue:", "Turn and Form tiles end your round:"),
    ];
    for (name, then, now) in first_wordings {
        let text = formats::to_text(&puzzle(name), formats::Links::Sealed);
        let worded =
            |words: &str| formats::from_text::<Puzzle>(&text.replace(now, words), formats::Links::Sealed).unwrap();
        assert_eq!(worded(then).lesson().map(|lesson| lesson.name), Some(name));
        assert_eq!(worded("Somebody's own words").lesson(), None);
    }
}
