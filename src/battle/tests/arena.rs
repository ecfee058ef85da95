use super::*;
use crate::battle::{Event, Fight, Matchup, Nobody, Outcome, Site, Watcher};
use crate::debugger::Recording;
use crate::program::{ConditionKind, Order, TileKind, Who};
use crate::testing::{act, for_seeds, program_with, with_rules};

fn drifted(battle: Battle, drift: i8) -> Battle {
    Battle { drifts: vec![drift], ..with_rules(battle, |rules| rules.drift = 2) }
}

/// A program whose variable `x` starts at 0, and whose first routine is its command.
fn counting(squad: &str, routines: &[(&str, Value)]) -> crate::program::Program {
    let routines: Vec<Value> = routines
        .iter()
        .map(|(name, tiles)| json!({"name": name, "command": *name == "Main", "tiles": tiles}))
        .collect();
    program_with(squad, json!({"variables": {"x": 0}, "routines": routines}))
}

fn add(value: Value) -> Value {
    json!({"add": {"variable": "x", "value": value}})
}

#[test]
fn after_the_last_beat_instant_tiles_play_up_to_the_next_timed_one() {
    let tiles = json!(["pass", add(json!("beats_left")), "pass", add(json!(10)), "pass", add(json!(100))]);
    let battle = duel(counting("Ada captain c5", &[("Main", tiles)]), program("Rex captain c5", json!([])));
    let report = run(&with_rules(battle.clone(), |rules| rules.beats = Some(2)));
    assert_eq!((report.steps.len(), report.blue.variables["x"]), (2, 11));
    assert_eq!(run(&battle).blue.variables["x"], 209);
}

#[test]
fn the_default_attack_obeys_the_group_limit_only_under_a_cap() {
    let mut battle = battle(
        "Ada captain a5, A archer b5, B archer c5",
        json!([]),
        "Rex captain a5, P guard d1, Q guard c1",
        json!([]),
    );
    battle.armies[Side::Blue].command = None;
    let hurt = |beats: Option<u8>| {
        let report = run(&with_rules(battle.clone(), |rules| (rules.group_limit, rules.beats) = (Some(1), beats)));
        ["P", "Q"].map(|guard| report.red.health[guard] < 38)
    };
    assert_eq!((hurt(None), hurt(Some(3))), ([true, true], [true, false]));
}

#[test]
fn a_shot_needs_the_enemys_lane_to_exist_and_not_its_own() {
    let shot = |aim: &str, drift: i8| {
        let battle = battle(
            "Ada captain c5, Robin archer a5",
            json!([act(&format!("Robin shoot {aim}"))]),
            "Rex captain e5",
            json!([]),
        );
        outcomes(&run(&drifted(battle, drift)), Side::Blue)
    };
    assert_eq!([shot("ahead", 0), shot("ahead", 1), shot("right", 1)], ["success", "fail", "success"]);
    assert_eq!([shot("left", -1), shot("left", 0), shot("left", -2)], ["success", "fail", "fail"]);
}

#[test]
fn a_spin_whose_lane_faces_none_leaves_and_fails() {
    let battle = battle("Ada captain c5, Bors heavy_knight a1", json!([act("Bors")]), "Rex captain e2", json!([]));
    let report = run(&drifted(battle, 1));
    assert_eq!((outcomes(&report, Side::Blue).as_str(), report.blue.squares.get("Bors")), ("fail", None));
    assert_eq!(report.red.squares["Rex"], "e2");
}

#[test]
fn the_readings_follow_the_drift() {
    let read = |number: Value| {
        let blue = counting("Ada captain e5, Robin archer d4", &[("Main", json!([add(number)]))]);
        run(&drifted(duel(blue, program("Rex captain a2, N ninja c1", json!([]))), 2)).blue.variables["x"]
    };
    assert_eq!([read(json!("drift")), read(json!("enemy_captain_lane"))], [2, 7]);
    assert_eq!(read(json!({"distance": {"unit": "Robin", "toward": "right"}})), 4);
    assert_eq!(read(json!({"target_health": {"unit": "Robin", "toward": "right"}})), 14);
    assert_eq!([read(json!({"distance": "Robin"})), read(json!({"target_health": "Ada"}))], [99, 14]);
}

/// The stream is part of what a seed means, so these values never change.
#[test]
fn drifts_come_from_the_seed_alone() {
    let battle = with_rules(battle("Ada captain c5", json!([]), "Rex captain c5", json!([])), |rules| rules.drift = 2);
    let drifts = |seed: u64| (1..=10).map(|round| battle.drift_in(round, seed)).collect::<Vec<_>>();
    assert_eq!(drifts(1), [-1, 0, 0, -1, -2, 1, 1, 0, -2, 0]);
    let mut counts = [0; 5];
    for drift in (0..500).flat_map(drifts) {
        counts[(drift + 2) as usize] += 1;
    }
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
}

#[test]
fn a_pinned_drift_leaves_the_other_rounds_as_they_were() {
    let free = Battle { rounds: 6, ..battle("Ada captain c5", json!([]), "Rex captain c5", json!([])) };
    let free = with_rules(free, |rules| rules.drift = 2);
    let mut pinned = free.clone();
    pinned.pin_drift(3, -2);
    let recording = Recording::of(&pinned).unwrap();
    for (moment, round) in (0..6).zip(1..) {
        let expected = if round == 3 { -2 } else { free.drift_in(round, free.seed) };
        assert_eq!(recording.state(moment).drift, expected);
    }
    pinned.drifts[1] = 3;
    assert!(pinned.problems()[0].message.contains("round 2 a drift of 3, but the rulebook's drift is from -2 to 2"));
}

#[test]
fn a_stun_a_shove_and_a_spin_expose_until_the_round_ends() {
    let blue = "Ada captain a5, Robin archer c5, Mab wizard c4, Tim thief c1, Bors heavy_knight b1";
    let damage = |tiles: Value, rounds: u32| {
        let health = |tiles: Value| {
            let battle =
                Battle { rounds, ..battle(blue, tiles, "Rex captain a5, Big guard c2, Other guard b2", json!([])) };
            run(&with_rules(battle, |rules| rules.exposed = 100)).red.health["Big"]
        };
        let mut shooting = tiles.as_array().unwrap().clone();
        shooting.push(json!({"if": {"test": {"compare": ["round", "==", rounds]}, "then": [act("Robin")]}}));
        health(tiles) - health(json!(shooting))
    };
    assert_eq!(damage(json!([]), 1), 12);
    assert_eq!(damage(json!([act("Mab gust")]), 1), 24);
    assert_eq!(damage(json!([act("Tim")]), 1), 24);
    let in_round_one = json!([{"if": {"test": {"compare": ["round", "==", 1]}, "then": [act("Mab gust")]}}]);
    assert_eq!(damage(in_round_one, 2), 12);

    let exposed = |tiles: Value, red_tiles: Value| {
        let recording =
            Recording::of(&battle(blue, tiles, "Rex captain a5, Big guard c2, Other guard b2", red_tiles)).unwrap();
        recording.state(recording.last()).squads[Side::Red].exposed.iter().collect::<Vec<_>>()
    };
    assert_eq!(exposed(json!([act("Mab gust right")]), json!([act("Rex brace")])), [1, 2], "both units of a swap");
    assert_eq!(exposed(json!([act("Bors")]), json!([])), [1]);
    assert_eq!(exposed(json!([]), json!([act("Big step")])), [0; 0], "its own step does not expose it");
}

#[test]
fn sees_can_ask_for_a_state_and_leading_follows_the_points() {
    let holds = |first: Value, test: Value| {
        let tiles = json!([first, {"if": {"test": test, "then": [add(json!(1))]}}]);
        let blue = counting("Ada captain a5, Robin archer c5, Tim thief c1", &[("Main", tiles)]);
        run(&duel(blue, program("Rex captain a5, Big guard c2", json!([act("Big")])))).blue.variables["x"] == 1
    };
    let sees = |state: &str| json!({"sees": {"unit": "Robin", "state": state}});
    let states = ["exposed", "stunned", "braced", "spent"];
    assert_eq!(states.map(|state| holds(json!("pass"), sees(state))), [false, false, true, true]);
    assert_eq!(states.map(|state| holds(act("Tim"), sees(state))), [true; 4]);
    assert_eq!([holds(json!("pass"), json!("leading")), holds(act("Robin"), json!("leading"))], [false, true]);
}

#[test]
fn a_call_for_each_goes_through_the_units_in_their_order_dead_ones_too() {
    let digit = json!([add(json!({"variable": "x"})), add(json!({"health": "@"})), add(json!(1))]);
    let main =
        json!([{"call": {"routine": "Digit", "each": "archer"}}, {"call": {"routine": "Digit", "each": "wizard"}}]);
    let blue = counting("A archer e5, Ada captain c5, B archer a1, C archer b1", &[("Main", main), ("Digit", digit)]);
    let mut battle = duel(blue, program("Rex captain c5", json!([])));
    battle.armies[Side::Blue].start.health = vec![("A".into(), 3), ("B".into(), 0), ("C".into(), 9)];
    assert_eq!(run(&battle).blue.variables["x"], ((3 + 1) * 2 + 1) * 2 + 9 + 1);
}

#[test]
fn a_return_ends_its_own_routine_only() {
    let part = json!([add(json!(1)), {"if": {"test": {"not": "flanking"}, "then": ["return"]}}, add(json!(10))]);
    let main = json!([{"call": "Part"}, add(json!(100)), {"call": "Part"}, {"return": {}}, add(json!(1000))]);
    let blue = counting("Ada captain c5", &[("Main", main), ("Part", part)]);
    let battle = Battle { rounds: 2, ..duel(blue, program("Rex captain c5", json!([]))) };
    assert_eq!(run(&battle).blue.variables["x"], 204);
}

struct LastOutcome(Option<Outcome>);

impl Watcher for LastOutcome {
    fn event(&mut self, event: Event) {
        if let Event::Played { outcome, .. } = event {
            self.0 = Some(outcome);
        }
    }
}

#[test]
fn would_succeed_says_what_the_order_then_does() {
    let seen = std::cell::Cell::new([0, 0]);
    for_seeds(60, |generator| {
        let battle = generator.arena_battle();
        let recording = Recording::of(&battle).unwrap();
        let (matchup, mut pricer) = (&recording.matchup, recording.matchup.pricer().unwrap());
        let state = *recording.state(generator.dice.index(recording.moments.len()));
        for unit in &battle.program(Side::Red).units {
            let action = generator.pick(&battle.rules().kind(&unit.kind).unwrap().actions);
            let toward = Some(generator.pick(action.does.ways()));
            let order = Order { action: Some(action.name), toward, ..Order::to(Who::Unit(unit.name.clone())) };
            let guard = ConditionKind::Sensor(order.guard().unwrap()).into();
            let promised = matchup.holds(Side::Red, &guard, None, &state).unwrap();
            let (timed, mut last) = (matchup.timed(Side::Red, &TileKind::Act(order), None).unwrap(), LastOutcome(None));
            Fight::new(matchup, state, 1, &mut pricer, &mut last).play_beat([None, Some((Site(0), &timed))]).unwrap();
            assert_eq!(promised, last.0 == Some(Outcome::Success));
            let mut counts = seen.get();
            counts[usize::from(promised)] += 1;
            seen.set(counts);
        }
    });
    assert!(seen.get().iter().all(|&count| count > 80), "{seen:?}");
}

#[test]
fn under_the_arenas_rules_colours_give_no_edge_and_watching_changes_nothing() {
    for_seeds(100, |generator| {
        let battle = Battle { from: Default::default(), rolls: crate::battle::Rolls::Max, ..generator.arena_battle() };
        let mut swapped = battle.clone();
        swapped.armies.reverse();
        let (one, other) = (run(&battle), run(&swapped));
        assert_eq!((&one.blue, &one.red), (&other.red, &other.blue));

        let (matchup, recording) = (Matchup::new(&battle).unwrap(), Recording::of(&battle).unwrap());
        let (verdict, state) = matchup.play(battle.seed, &mut matchup.pricer().unwrap(), &mut Nobody).unwrap();
        assert_eq!((Ok(verdict), state.squads), (recording.verdict.clone(), recording.state(recording.last()).squads));
    });
}

#[test]
fn the_quick_way_through_the_leagues_programs_gives_the_watched_battle() {
    let leagues = crate::formats::arena::leagues();
    let opponents: Vec<_> = leagues.iter().flat_map(|league| &league.opponents).collect();
    for pair in opponents.windows(2) {
        for seed in 0..4 {
            let armies = [pair[0].army.clone(), pair[1].army.clone()];
            let battle = Battle { seed, ..Battle::new(armies, leagues[0].rulebook.clone()) };
            let matchup = Matchup::new(&battle).unwrap();
            let (verdict, state) = matchup.play(seed, &mut matchup.pricer().unwrap(), &mut Nobody).unwrap();
            let recording = Recording::of(&battle).unwrap();
            assert_eq!(Ok(verdict), recording.verdict);
            assert_eq!(state.squads, recording.state(recording.last()).squads);
        }
    }
}
