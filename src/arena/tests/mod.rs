//! The leagues here are made for the tests, so that no test hangs on how strong the built-in opponents are.

mod curve;

use std::time::{Duration, UNIX_EPOCH};

use serde_json::{Value, json};

use super::*;
use crate::battle::Army;
use crate::formats::arena::{leagues, starter};
use crate::formats::{Links, Stored, builtin, file_text, from_text};
use crate::jobs::Progress;
use crate::program::Program;
use crate::testing::{act, program};
use crate::words::Keyword;

pub fn arena_army(name: &str, squad: &str, tiles: Value) -> Army {
    let named = Program { name: name.to_owned(), ..program(squad, tiles) };
    Army::new(named.bringing(&builtin::arena().clone().into()))
}

/// It never strikes, so it loses to anything that lands a blow.
pub fn idler(name: &str) -> Army {
    arena_army(name, "Ada captain c5", json!(["pass"]))
}

/// Two orders at a cost of two archers.
pub fn archers() -> Army {
    let squad = "Ada captain c5, Robin archer c3, Tell archer b3";
    arena_army("Archers", squad, json!([act("Robin shoot"), act("Tell shoot")]))
}

/// [`archers`] win it, and an [`idler`] draws every battle.
pub fn easy_league() -> League {
    let opponents = vec![Opponent::new(idler("Dozy")), Opponent::new(idler("Sleepy"))];
    let league = League::new("Nursery", opponents, builtin::arena().clone().into());
    League { battles: 8, ..league.limited_to(20, 4) }
}

pub fn result_of(league: &League, player: &Army) -> LeagueResult {
    league.play(player, league.batch(), &Progress::default()).unwrap()
}

fn with_figures(per_mille: u32, tiles: u32, cost: u32) -> LeagueResult {
    LeagueResult { figures: Figures { per_mille, tiles, cost }, ..result_of(&easy_league(), &archers()) }
}

fn reopened<T: Stored>(content: &T) -> T {
    from_text(&file_text(content, Links::Sealed).unwrap(), Links::Sealed).unwrap()
}

#[test]
fn there_are_five_growing_leagues_of_five_opponents_with_names_and_looks_of_their_own() {
    let all: Vec<&Opponent> = leagues().iter().flat_map(|league| &league.opponents).collect();
    assert_eq!(all.len(), 25);
    for (index, opponent) in all.iter().enumerate() {
        assert!(!opponent.character.is_empty(), "{}", opponent.name());
        assert_eq!(opponent.army.program.own_rulebook(), builtin::arena());
        assert!(all[..index].iter().all(|earlier| earlier.name() != opponent.name() && earlier.look != opponent.look));
    }
    for league in leagues() {
        assert_eq!((league.opponents.len(), league.faults()), (5, Vec::new()), "{}", league.name);
    }
    assert!(leagues().is_sorted_by(|one, next| one.budget < next.budget && one.tile_allowance < next.tile_allowance));
    leagues()[0].admit(&Army::new(starter()), starter().own_rulebook()).unwrap();
}

#[test]
fn a_league_is_won_with_over_half_against_each_opponent() {
    let league = easy_league();
    assert!(result_of(&league, &archers()).is_won());
    let drawn = result_of(&league, &idler("Me"));
    assert_eq!((drawn.figures.per_mille, drawn.is_won()), (500, false));

    let mut with_a_twin = league;
    with_a_twin.opponents.push(Opponent::new(archers()));
    let mut result = result_of(&with_a_twin, &archers());
    result.score.opponents[2].losses = result.score.opponents[2].wins;
    assert!(result.score.score() > 0.5 && !result.is_won());
}

#[test]
fn a_player_is_refused_with_the_reason() {
    let player = archers();
    let cost = player.program.cost(builtin::arena()) as u32;
    let refusal = |league: League| league.admit(&player, builtin::arena()).unwrap_err().to_string();
    easy_league().limited_to(cost, 2).admit(&player, builtin::arena()).unwrap();
    assert!(refusal(easy_league().limited_to(cost - 1, 2)).contains("over the budget"));
    assert_eq!(refusal(easy_league().limited_to(cost, 1)), "its 2 tiles are over the allowance of 1");
    let other_rules = easy_league().admit(&player, builtin::classic()).unwrap_err().to_string();
    assert!(other_rules.contains("and the league under \"arena-1\""), "{other_rules}");
    let broken = arena_army("Broken", "Ada captain c5", json!([act("Nobody")]));
    assert!(easy_league().admit(&broken, builtin::arena()).unwrap_err().to_string().contains("Nobody"));
}

#[test]
fn a_league_may_allow_more_than_its_rulebook() {
    let squad = "Ada captain c5, A gold_knight a1, B gold_knight b1, C cleric c1, D wizard a4, E wizard b4, \
        F ninja c4, G archer d4, H archer e4";
    let dear = arena_army("Dear", squad, json!([act("A")]));
    assert!(dear.program.over_budget(builtin::arena()).is_some());
    let mut league = easy_league().limited_to(99, 4);
    league.admit(&dear, builtin::arena()).unwrap();
    league.opponents.push(Opponent::new(dear));
    assert_eq!(league.faults(), []);
}

#[test]
fn each_measure_keeps_its_own_best_program_and_medal() {
    let league = easy_league().limited_to(20, 8);
    let mut progress = LeagueProgress::default();
    assert_eq!(progress.note(&result_of(&league, &idler("Me"))), Gains::default());
    let first = progress.note(&with_figures(699, 4, 10));
    assert_eq!(first, Gains { newly_beaten: vec![0, 1], is_first_win: true, bettered: Measure::ALL.to_vec() });
    let medals = |progress: &LeagueProgress| -> Vec<Medal> {
        Measure::ALL.iter().filter_map(|&measure| progress.medal(&league, measure)).collect()
    };
    assert_eq!(medals(&progress), [Medal::Bronze, Medal::Silver, Medal::Gold]);

    assert_eq!(progress.note(&with_figures(700, 5, 10)).bettered, [Measure::Score]);
    assert_eq!(medals(&progress), [Medal::Silver, Medal::Silver, Medal::Gold]);
    assert_eq!(progress.best[&Measure::Tiles].figures.per_mille, 699);
    assert_eq!(reopened(&progress), progress);
}

#[test]
fn a_medal_says_coached_until_another_program_equals_it_unaided() {
    let mut progress = LeagueProgress { coached: true, ..LeagueProgress::default() };
    let mut result = with_figures(800, 3, 6);
    progress.note(&result);
    progress.coached = false;
    assert_eq!(progress.note(&result).bettered, []);
    assert!(progress.best.values().all(|best| best.coached));

    result.player = idler("My own");
    assert_eq!(progress.note(&result).bettered, Measure::ALL);
    assert!(progress.best.values().all(|best| !best.coached));
}

#[test]
fn a_rung_is_climbed_by_beating_every_challenger_so_far() {
    let mut ladder = EndlessLadder { challengers: easy_league().opponents, rungs_climbed: 1, champion: None };
    let league = ladder.league(&easy_league());
    let won = result_of(&league, &archers());
    let mut lost_to_the_first = won.clone();
    lost_to_the_first.score.opponents[0].losses = 99;
    assert!(!ladder.note(&lost_to_the_first) && !ladder.needs_a_challenger());
    assert!(ladder.note(&won) && ladder.needs_a_challenger());
    assert!(!ladder.note(&won));
    assert_eq!((ladder.rungs_climbed, &ladder.champion), (2, &Some(archers())));
    assert_eq!(reopened(&ladder), ladder);
}

#[test]
fn a_day_is_a_date_in_utc() {
    let at = |seconds: u64| Day::of(UNIX_EPOCH + Duration::from_secs(seconds)).to_string();
    assert_eq!([at(1_709_251_199), at(1_709_251_200)], ["2024-02-29", "2024-03-01"]);
    assert_eq!(Day::parse(" 9999-12-31 ").unwrap().to_string(), "9999-12-31");
    for wrong in ["2023-02-29", "1969-12-31", "31.01.2027", "", "２０２７-01-31", "2027-01-31T10:00:00Z"] {
        assert!(Day::parse(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn the_daily_field_comes_from_the_date_alone() {
    let day = Day::parse("2027-01-31").unwrap();
    let field = day.league(leagues());
    assert_eq!(field, day.league(leagues()));
    assert!(leagues().iter().zip(&field.opponents).all(|(league, drawn)| league.opponents.contains(drawn)));
    assert!((leagues()[1].budget..=leagues()[4].budget).contains(&field.budget));
    assert_ne!(field.opponents, Day::parse("2027-02-01").unwrap().league(leagues()).opponents);

    let mut result = with_figures(715, 9, 14);
    result.score.opponents[1].losses = 99;
    assert_eq!(day.result_line(&result), "compgrid daily 2027-01-31 ■□ 1/2 · 71.5% · 9 tiles · cost 14");
}

#[test]
fn a_league_opens_as_it_was_written() {
    for league in leagues().iter().chain([&easy_league()]) {
        assert_eq!(reopened(league), *league);
    }
}

#[test]
fn a_challenger_is_bred_to_beat_the_champion_and_always_comes_out_the_same() {
    let league = League { battles: 40, opponents: Vec::new(), ..easy_league().limited_to(12, 12) };
    let breeding = Breeding { league: league.clone(), champion: archers(), effort: 6 };
    let challenger = breeding.challenger(&Progress::default()).unwrap();
    assert_eq!(challenger, breeding.challenger(&Progress::default()).unwrap());
    assert!(!result_of(&League { opponents: vec![challenger], ..league }, &archers()).is_won());

    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(breeding.challenger(&cancelled).is_err());
}

#[test]
fn two_windows_add_to_one_career() {
    let folder = tempfile::tempdir().unwrap();
    let home = crate::library::home::Home::at(folder.path());
    let leagues = [easy_league()];
    let mut windows = [home.career(&leagues).0, home.career(&leagues).0];
    for (window, result) in windows.iter_mut().zip([with_figures(900, 4, 10), with_figures(600, 2, 10)]) {
        window.note(&result);
        home.keep_career(window).unwrap();
    }
    let (career, errors) = home.career(&leagues);
    let best = &career.at(Venue::League(0)).progress.best;
    assert_eq!((best[&Measure::Score].figures.per_mille, best[&Measure::Tiles].figures.tiles), (900, 2));
    assert_eq!((errors.len(), career.current_venue()), (0, Venue::Ladder));
}
