mod coaching;
mod diagnosis;
mod field;

use std::sync::Arc;

use serde_json::json;

use super::*;
use crate::battle::{Army, Battle, Excuse, Failure, Matchup, Outcome, Report, Rolls, Side, Winner};
use crate::debugger::Reason;
use crate::formats::builtin;
use crate::jobs::Progress;
use crate::program::Arm;
use crate::rulebook::Rulebook;
use crate::testing::{act, duel, program, program_with, sample};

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
        for index in 0..battles {
            paired.note(index, (gained..gained + lost).contains(&index), index < gained);
        }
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
    let study = Study::of(&matchup, None, batch(1, 10, 2), &Progress::default()).unwrap();
    let [miss, again, branch, never] = study.sites(Side::Blue) else { panic!() };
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

/// Under the classic kinds, so that these tests do not move when the arena is tuned.
fn with_rules(battle: Battle, change: impl FnOnce(&mut Rulebook)) -> Battle {
    let mut rulebook = Rulebook::clone(battle.rules());
    change(&mut rulebook);
    Battle { rulebook: Arc::new(rulebook).into(), ..battle }
}

#[test]
fn tiles_are_counted_for_each_call_and_where_the_beats_ran_out() {
    let aim = |unit: &str| json!({"call": {"routine": "Aim", "with": unit}});
    let blue = program_with(
        "Ada captain a5, Robin archer c3, Wren archer e3",
        json!({"routines": [
            {"name": "Main", "command": true, "tiles": [aim("Robin"), aim("Wren"), act("Ada"), "pass"]},
            {"name": "Aim", "tiles": [act("@")]}
        ]}),
    );
    let battle = Battle { rounds: 2, rolls: Rolls::Min, ..duel(blue, program("Rex captain c5", json!([]))) };
    let matchup = Matchup::new(&with_rules(battle, |rules| rules.beats = Some(2))).unwrap();
    let study = Study::of(&matchup, None, batch(1, 10, 2), &Progress::default()).unwrap();
    let [_, robin, _, wren, ada, wait] = study.sites(Side::Blue) else { panic!("{study:?}") };
    assert_eq!((robin.share(Outcome::Success), wren.share(Outcome::Fail)), (1.0, 1.0));
    assert_eq!((study.rounds(), wren.cut_off, ada.cut_off, wait.cut_off, ada.plays), (20, 0, 20, 20, 0));
}

#[test]
fn a_tournament_keeps_each_pairing_and_refuses_too_many_of_a_kind() {
    let entrants: Vec<Army> = ["ninja_screen", "archer_line", "turtle"].map(|stem| Army::new(sample(stem))).into();
    let tournament = Tournament::play(entrants.clone(), &samples(), batch(4, 30, 3), &Progress::default()).unwrap();
    assert_eq!(tournament.pairings().count(), 6);
    for (attacker, defender, record) in tournament.pairings() {
        let alone = count(&tournament.battle(attacker, defender), batch(4, 30, 1));
        assert_eq!(
            (record.wins, record.losses),
            (alone.won_by(Winner::Blue).battles, alone.won_by(Winner::Red).battles)
        );
        assert_eq!(record.lost_seed, alone.won_by(Winner::Red).first.map(|index| 4 + index));
    }
    let one_of_a_kind = with_rules(samples(), |rules| rules.kind_limit = Some(1));
    let refusal = Tournament::play(entrants, &one_of_a_kind, batch(1, 1, 1), &Progress::default()).unwrap_err();
    assert!(refusal.to_string().contains("over the limit of 1 of a kind"), "{refusal}");
}

/// Runs `work` on one thread, and cancels it once it has played something. Gives the most bytes that it held.
fn peak_bytes_until_cancelled(work: impl FnOnce(&Progress) -> crate::problem::Error) -> u64 {
    let progress = Progress::default();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while progress.position().0 == 0 && progress.check().is_ok() {
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            progress.cancel();
        });
        let mut error = None;
        let used = allocation_counter::measure(|| error = Some(work(&progress)));
        progress.cancel();
        assert_eq!(error.unwrap().to_string().rsplit(": ").next(), Some("cancelled"));
        used.bytes_max
    })
}

#[test]
fn a_round_robin_of_two_thousand_takes_little_memory_and_can_be_cancelled() {
    let entrants = vec![Army::new(program("Ada captain c5", json!([act("Ada")]))); 2000];
    let terms = samples();
    let play = |progress: &Progress| Tournament::play(entrants, &terms, batch(1, 1000, 1), progress).unwrap_err();
    assert!(peak_bytes_until_cancelled(play) < 2_000_000);
}
