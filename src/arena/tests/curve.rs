//! The built-in leagues get harder, and each of their gold medals can be won. `tests/leagues` holds the winners.

use std::path::Path;

use super::result_of;
use crate::arena::{League, Measure, Medal};
use crate::battle::Army;
use crate::formats::arena::{leagues, starter};
use crate::formats::builtin;
use crate::program::Program;
use crate::search::Design;
use crate::words::Keyword;

fn stored(name: &str) -> Army {
    let path = format!("tests/leagues/{name}.json");
    Army::new(crate::library::load::<Program>(Path::new(&path)).unwrap())
}

/// Leagues are counted from 1.
fn gold_medallist(number: usize, measure: Measure) -> Army {
    stored(&format!("{number}-{}", measure.word()))
}

/// Whether it beats every opponent, whatever the league's limits. It stops at the first that it does not beat.
fn beats_all(player: &Army, league: &League) -> bool {
    league.opponents.iter().all(|opponent| {
        let duel = League { opponents: vec![opponent.clone()], ..league.clone() };
        result_of(&duel, player).score.beaten() == 1
    })
}

#[test]
fn a_few_guarded_orders_win_the_first_league_and_not_the_second() {
    let first_program = stored("first_program");
    assert!(result_of(&leagues()[0], &first_program).is_won());
    assert!(!beats_all(&first_program, &leagues()[1]));
    assert!(!beats_all(&Army::new(starter()), &leagues()[0]));
}

#[test]
fn every_gold_medal_can_be_won() {
    for (league, number) in leagues().iter().zip(1..) {
        for &measure in Measure::ALL {
            let result = result_of(league, &gold_medallist(number, measure));
            assert!(result.is_won(), "league {number}, {measure:?}");
            let medal = league.medals.medal(measure, result.figures.of(measure));
            assert_eq!(medal, Medal::Gold, "league {number}, {measure:?}: {}", result.figures);
        }
    }
}

#[test]
fn the_textbook_program_does_not_win_league_4_even_with_a_squad_that_can() {
    for &measure in Measure::ALL {
        let winner = gold_medallist(4, measure);
        let textbook = Design::textbook_for(&winner.program, builtin::arena()).unwrap();
        let textbook = Army::new(textbook.program("Textbook", &leagues()[3].rulebook));
        assert!(!beats_all(&textbook, &leagues()[3]), "{measure:?}");
    }
}

#[test]
fn no_winner_of_the_first_league_is_the_answer_to_all_five() {
    for &measure in Measure::ALL {
        let winner = gold_medallist(1, measure);
        assert!(!leagues().iter().rev().all(|league| beats_all(&winner, league)), "{measure:?}");
    }
}

#[test]
fn no_kind_is_needed_in_all_five_leagues() {
    for kind in builtin::arena().kinds.iter().filter(|kind| !kind.captain) {
        let does_without = |number: usize| {
            let mut winners = Measure::ALL.iter().map(|&measure| gold_medallist(number, measure));
            winners.any(|winner| winner.program.units_of_kind(&kind.name).count() == 0)
        };
        assert!((2..=5).any(does_without), "{}", kind.name);
    }
}
