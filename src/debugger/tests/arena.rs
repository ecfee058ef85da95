use super::*;
use crate::testing::with_rules;

fn arena(blue: &str, tiles: Value, red: &str, drift: i8) -> Battle {
    let battle = Battle { drifts: vec![drift], ..against(blue, tiles, red, json!([])) };
    with_rules(battle, |rules| (rules.beats, rules.drift, rules.exposed) = (Some(2), 2, 100))
}

fn guarded(order: &str) -> Value {
    let words: Vec<&str> = order.split(' ').collect();
    json!({"if": {"test": {"would_succeed": {"unit": words[0], "action": words.get(1), "toward": words.get(2)}}, "then": [act(order)]}})
}

#[test]
fn drift_and_the_new_sensors_have_sentences() {
    let tiles = json!([
        guarded("Robin"),
        guarded("Kay"),
        {"if": {"test": {"or": ["leading", {"sees": {"unit": "Ada", "toward": "right", "state": "exposed"}}]}}},
        act("Ada javelin right"),
        "return"
    ]);
    assert_tells(
        &arena("Ada captain e5, Robin archer a4, Kay knight e1", tiles, "Rex captain a5", 1),
        &[
            "The drift is +1: each side finds the other's grid 1 lane to its right.",
            "Robin can shoot: false (the enemy's grid has drifted away from lane a).",
            "Kay can rush: false (no enemy is within reach in lane e).",
            "leading: false (100.0% of its health is left, and 100.0% of the enemy's).",
            "Ada sees exposed enemy right: false (the first enemy there is Rex, not exposed).",
            "Ada shoots up the lane beyond lane e.",
            "Blue plays nothing more in this round.",
        ],
    );
}

#[test]
fn a_blow_on_an_exposed_unit_names_the_factor_and_who_caused_it() {
    let tiles = json!([act("Mab gust"), act("Robin")]);
    assert_tells(
        &arena("Ada captain a5, Mab wizard c4, Robin archer c5", tiles, "Rex captain c2", 0),
        &[
            "Rex moves to row 3, facing lane c, and is exposed.",
            "Exposed by Mab's gust in beat 1: +100% damage.",
            "Exposed by Mab +100%",
        ],
    );
}

#[test]
fn a_tile_that_the_round_never_reached_says_so() {
    let tiles = json!(["pass", "pass", act("Ada"), {"if": {"test": "leading", "then": [act("Ada brace")]}}]);
    let recording = Recording::of(&arena("Ada captain a5", tiles, "Rex captain a5", 0)).unwrap();
    let fate = |index| Narrator::new(&recording).fate(Side::Blue, tile(&recording, index), 0);
    let texts = |index| fate(index).into_iter().map(|line| line.text).collect::<Vec<_>>();
    assert_eq!(
        texts(2),
        ["Not reached in round 1: the round's 2 beats ran out before it.", "It never plays in this battle."]
    );
    assert_eq!(texts(4)[0], "Not reached in round 1: the round's 2 beats ran out at “Ada: javelin”.");
    let marks = recording.trace(recording.last(), Side::Blue).marks;
    assert_eq!(
        [1, 2, 3, 4].map(|index| marks[&tile(&recording, index)].0 == TileMark::OutOfBeats),
        [false, true, true, true]
    );
}

#[test]
fn a_tile_after_a_return_says_so() {
    let tiles = json!([{"if": {"test": {"not": "leading"}, "then": ["return"]}}, "pass"]);
    let recording = Recording::of(&arena("Ada captain a5", tiles, "Rex captain a5", 0)).unwrap();
    let fate = Narrator::new(&recording).fate(Side::Blue, tile(&recording, 2), 0);
    assert_eq!(fate[0].text, "Skipped in round 1: a Return ended its routine first.");
}

#[test]
fn each_call_of_a_call_for_each_names_its_unit() {
    let routines = json!([
        {"name": "Main", "command": true, "tiles": [{"call": {"routine": "Fire", "each": "archer"}}]},
        {"name": "Fire", "tiles": [act("@")]}
    ]);
    let blue = program_with("Ada captain a5, Robin archer b5, Wren archer c5", json!({"routines": routines}));
    assert_tells(&duel(blue, program("Rex captain a5", json!([]))), &["Call Fire with Robin", "Call Fire with Wren"]);
}

#[test]
fn breakpoints_stop_at_the_cap_an_exposure_and_a_drift() {
    let tiles = json!(["pass", act("Mab gust left"), "pass"]);
    let battle =
        Battle { rounds: 2, drifts: vec![0, -1], ..arena("Ada captain a5, Mab wizard c4", tiles, "Rex captain c2", 0) };
    let recording = Recording::of(&battle).unwrap();
    let stops = |trigger: Trigger| {
        assert!(Trigger::all_for(&battle, Side::Blue).contains(&trigger));
        let mut breakpoints = Breakpoints::default();
        breakpoints.toggle(Side::Blue, trigger);
        let hits = (0..=recording.last()).filter(|&moment| breakpoints.hit(&recording, moment).is_some());
        hits.map(|moment| recording.when(moment)).collect::<Vec<_>>()
    };
    assert_eq!(stops(Trigger::Exposure), ["Round 1 · Beat 2"]);
    assert_eq!(stops(Trigger::Drift(-1)), ["Round 2 · Start"]);
    assert_eq!(stops(Trigger::OutOfBeats), ["Round 1 · Before beat 3", "Round 2 · Before beat 3"]);
}
