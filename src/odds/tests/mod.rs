mod field;

use serde_json::json;

use super::*;
use crate::battle::{Army, Battle, Excuse, Failure, Matchup, Outcome, Report, Rolls, Side, Winner};
use crate::debugger::Reason;
use crate::formats::builtin;
use crate::jobs::Progress;
use crate::program::Arm;
use crate::testing::{act, duel, program, sample};

fn samples() -> Battle {
    Battle::new(
        ["spin_and_charge", "ninja_screen"].map(|stem| Army::new(sample(stem))),
        builtin::classic().clone().into(),
    )
}

fn batch(first_seed: u64, battles: u64, threads: usize) -> Batch {
    Batch { first_seed, battles, threads }
}

fn count(battle: &Battle, batch: Batch) -> Outcomes {
    Outcomes::count(&Matchup::new(battle).unwrap(), batch, &Progress::default()).unwrap()
}

#[test]
fn counts_do_not_depend_on_the_threads() {
    let matchup = Matchup::new(&samples()).unwrap();
    let [one, two, seven] = [1, 2, 7]
        .map(|threads| Study::of(&matchup, Some(&matchup), batch(5, 501, threads), &Progress::default()).unwrap());
    assert_eq!(one.outcomes.battles, 501);
    assert_eq!((&one, &one), (&two, &seven));
    assert_eq!(one.outcomes, count(&samples(), batch(5, 501, 7)));
}

#[test]
fn battle_i_of_a_batch_is_the_run_of_its_seed_and_seeds_wrap() {
    let first = u64::MAX - 20;
    let reports: Vec<Report> =
        (0..60).map(|index| Report::of(&Battle { seed: first.wrapping_add(index), ..samples() }).unwrap()).collect();
    let outcomes = count(&samples(), batch(first, 60, 2));
    for winner in [Winner::Blue, Winner::Red] {
        let own: Vec<u64> = (0..60).filter(|&index| reports[index as usize].winner == winner).collect();
        assert_eq!(outcomes.won_by(winner), Count { battles: own.len() as u64, first: Some(own[0]) });
    }
}

#[test]
fn separate_seed_ranges_add_up_exactly() {
    let [whole, head, tail] =
        [batch(1, 300, 2), batch(1, 113, 2), batch(114, 187, 1)].map(|batch| count(&samples(), batch));
    assert_eq!(whole.beats, head.beats + tail.beats);
    assert_eq!(whole.rate(Winner::Blue).hits, head.rate(Winner::Blue).hits + tail.rate(Winner::Blue).hits);
}

#[test]
fn a_failing_batch_reports_its_first_failure_whatever_the_threads() {
    for threads in [1, 2, 7] {
        let fails = |(): &mut (), index: u64, _: &mut u64| {
            if index % 100 == 37 { Err(crate::problem::Error::new("no")) } else { Ok(()) }
        };
        assert_eq!(
            batch(10, 1000, threads).run(&Progress::default(), || Ok(()), fails).unwrap_err().to_string(),
            "seed 47: no"
        );
    }
}

#[test]
fn a_cancelled_batch_stops() {
    let progress = Progress::default();
    progress.cancel();
    assert!(Outcomes::count(&Matchup::new(&samples()).unwrap(), batch(1, u64::MAX, 2), &progress).is_err());
    assert!(progress.position().0 <= 512);
}

#[test]
fn a_gain_has_the_margin_of_its_paired_differences() {
    let paired = |gained, lost, battles| {
        let mut paired = Paired::default();
        (0..battles).for_each(|index| paired.note(index, (gained..gained + lost).contains(&index), index < gained));
        paired
    };
    // The differences have a mean of 0.2 and a variance of 0.36.
    assert!((paired(30, 10, 100).margin() - 1.96 * 0.06).abs() < 1e-4);
    assert!(paired(100, 0, 100).margin() < 1e-6);
    assert!(paired(30, 10, 100).is_beyond_noise() && !paired(2, 0, 2).is_beyond_noise());
}

#[test]
fn the_interval_is_wilsons() {
    let [low, high] = Rate { hits: 81, tries: 263 }.interval();
    assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4, "{low} {high}");
    assert_eq!(Rate { hits: 0, tries: 100 }.to_string(), "0.0% ±3.7");
}

#[test]
fn tiles_are_counted_with_their_commonest_reason() {
    let tiles = json!([act("Robin shoot left"), act("Robin"), {"if": {"test": "flanking", "then": ["pass"]}}]);
    let battle = Battle {
        rounds: 3,
        ..duel(program("Ada captain a5, Robin archer c3", tiles), program("Rex captain c5", json!([])))
    };
    let matchup = Matchup::new(&battle).unwrap();
    let tiles = Study::of(&matchup, None, batch(1, 10, 2), &Progress::default()).unwrap().tiles(&matchup, Side::Blue);
    let [miss, again, branch, never] =
        battle.program(Side::Blue).tiles().map(|(_, tile)| &tiles[&tile.id]).collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    assert_eq!(
        (miss.plays, miss.share(Outcome::Fail), miss.commonest_reason()),
        (30, 1.0, Some((1, Reason::Failed(Failure::EmptyLane(1)), 1.0)))
    );
    assert_eq!(
        (again.share(Outcome::Pass), again.commonest_reason()),
        (1.0, Some((1, Reason::Excused(Excuse::Spent), 1.0)))
    );
    assert_eq!((branch.arm_share(Arm::Else), never.plays), (1.0, 0));
}

#[test]
fn a_tournament_adds_up_and_refuses_a_squad_over_the_budget() {
    let mut entrants: Vec<Army> =
        ["ninja_screen", "captain_hunter", "turtle"].map(|stem| Army::new(sample(stem))).into();
    let standings =
        Tournament::play(entrants.clone(), &samples(), batch(1, 20, 2), &Progress::default()).unwrap().standings();
    assert_eq!(
        standings.iter().map(|own| (own.entrant, own.rate().tries)).collect::<Vec<_>>(),
        [(1, 80), (2, 80), (0, 80)]
    );
    assert_eq!(standings.iter().map(|own| own.wins).sum::<u64>(), standings.iter().map(|own| own.losses).sum::<u64>());
    entrants.push(Army::new(program(
        "A captain a1, B gold_knight a2, C gold_knight a3, D gold_knight a4, E gold_knight a5, F knight b1",
        json!([]),
    )));
    let refusal = Tournament::play(entrants, &samples(), batch(1, 20, 2), &Progress::default()).unwrap_err();
    assert_eq!(refusal.to_string(), "\"Test\" cannot enter a tournament: its cost of 26 is over the budget of 24");
}

fn coached(battle: &Battle, threads: usize) -> Coaching {
    coach(battle, &battle.armies[1..], batch(1, 1000, threads), &Progress::default()).unwrap()
}

#[test]
fn the_coach_finds_an_archer_aimed_at_an_empty_lane() {
    let blue = program("Ada captain c5, Robin archer c3", json!([act("Robin shoot left"), act("Ada")]));
    let red = program("Rex captain c5, Wren archer c4", json!([act("Wren"), act("Rex")]));
    let battle = Battle { rounds: 10, rolls: Rolls::Random, ..duel(blue, red) };
    let coaching = coached(&battle, 2);
    let aim = coaching
        .advice
        .iter()
        .find(|advice| advice.words == "In Main, change tile 1, “Robin: shoot left”, to “Robin: shoot”")
        .unwrap_or_else(|| panic!("{coaching:#?}"));
    assert!(aim.change.gain() > 0.3);
    let after = count(&battle.with_army(Side::Blue, &Army::new(aim.program.clone())), batch(1, 1000, 2));
    assert_eq!(after.rate(Winner::Blue).hits - coaching.wins.hits, aim.change.gained.battles - aim.change.lost.battles);
    let words = |coaching: &Coaching| coaching.advice.iter().map(|advice| advice.words.clone()).collect::<Vec<_>>();
    assert_eq!(words(&coaching), words(&coached(&battle, 1)));
}

#[test]
fn the_coach_offers_a_trade_of_places_once() {
    let blue = program("Ada captain c5, Kay knight a2, Lot knight a1", json!([act("Kay")]));
    let battle = duel(blue, program("Rex captain e1", json!([])));
    let advice = coached(&battle, 1).advice;
    let is_new = |index: usize| advice[..index].iter().all(|earlier| earlier.program != advice[index].program);
    assert!(advice.len() > 1 && (0..advice.len()).all(is_new), "{advice:#?}");
}

#[test]
fn the_coach_offers_nothing_where_no_change_matters() {
    let sure_win =
        duel(program("Ada captain a5, Robin archer c3", json!([act("Robin")])), program("Rex captain c5", json!([])));
    let coaching = coached(&Battle { rolls: Rolls::Random, ..sure_win }, 2);
    assert!(coaching.tried > 50);
    assert_eq!((coaching.wins.share(), coaching.advice.len()), (1.0, 0));
}
