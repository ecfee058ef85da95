use super::field::field_of;
use super::*;
use crate::battle::Ending;

fn diagnose(field: &Field, player: &Army, battles: u64, threads: usize) -> Diagnosis {
    Diagnosis::of(field, player, batch(1, battles, threads), &Progress::default()).unwrap()
}

#[track_caller]
fn weakness<'a>(diagnosis: &'a Diagnosis, sentence: &str) -> &'a Weakness {
    let found = diagnosis.weaknesses.iter().find(|weakness| weakness.sentence == sentence);
    found.unwrap_or_else(|| panic!("{:#?}", diagnosis.weaknesses))
}

/// Red's archer shoots Blue's captain in every round, and Blue has two beats.
fn under_fire(squad: &str, tiles: serde_json::Value) -> (Field, Army) {
    let red = program("Rex captain a5, Wren archer c3", json!([act("Wren")]));
    let battle = with_rules(Battle { rounds: 10, ..duel(program(squad, tiles), red) }, |rules| rules.beats = Some(2));
    (Field::attacked_in(&battle, battle.armies[1..].to_vec()), battle.armies[0].clone())
}

#[test]
fn the_costs_add_up_to_the_lost_score_whatever_the_threads() {
    let field = field_of(&["ninja_screen", "captain_hunter", "turtle"]);
    let player = Army::new(sample("spin_and_charge"));
    let diagnosis = diagnose(&field, &player, 60, 1);
    assert_eq!(diagnosis, diagnose(&field, &player, 60, 3));
    let costs: Vec<f64> = diagnosis.weaknesses.iter().map(|weakness| weakness.cost).collect();
    assert!((costs.iter().sum::<f64>() - (1.0 - diagnosis.score.score())).abs() < 1e-4);
    assert!(costs.is_sorted_by(|one, other| one >= other) && costs[0] > 0.0);
    for weakness in diagnosis.weaknesses.iter().filter(|weakness| weakness.cost > 0.0) {
        let Some(example) = weakness.example else { continue };
        let report = Report::of(&field.battle(&player, example.opponent, Side::Blue, example.seed)).unwrap();
        assert_ne!(report.winner, Winner::Blue, "{}", weakness.sentence);
        if matches!(weakness.cause, LossCause::CaptainKilled { .. }) {
            assert_eq!((report.ending, report.rounds as u16), (Ending::Captain, example.at.round));
        }
    }
}

#[test]
fn a_group_orders_fail_is_put_down_to_the_member_that_tried() {
    let group = json!({"act": {"who": {"all": "archer"}, "toward": "left"}});
    let squad = "Ada captain c5, Robin archer b3, Tell archer e3";
    let (field, player) = under_fire(squad, json!([act("Tell"), group]));
    let diagnosis = diagnose(&field, &player, 4, 1);
    let failing = "“Every archer: shoot left” fails 100% of the time, most often because no enemy faces lane a.";
    assert!(weakness(&diagnosis, failing).cost > 0.0);
}

#[test]
fn wasted_beats_an_idle_unit_an_unreached_order_and_the_killer_are_named() {
    let tiles = json!([act("Robin shoot left"), act("Robin"), act("Kay")]);
    let (field, player) = under_fire("Ada captain c5, Robin archer b3, Kay knight e1, Flag banner a1", tiles);
    let diagnosis = diagnose(&field, &player, 4, 1);
    let failing = "“Robin: shoot left” fails 100% of the time, most often because no enemy faces lane a.";
    assert!(weakness(&diagnosis, failing).cost > 0.0);
    let idle = "“Robin: shoot” is idle 100% of the time, most often because Robin has already acted.";
    assert!(weakness(&diagnosis, idle).cost > 0.0);
    assert!(weakness(&diagnosis, "Kay never acts.").cost > 0.0);
    assert!(diagnosis.weaknesses.iter().all(|weakness| !weakness.sentence.contains("Flag")));
    let unreached = weakness(&diagnosis, "“Kay: rush” is never reached.");
    assert!(unreached.detail.starts_with("The beats run out before it in"), "{}", unreached.detail);
    let killer = weakness(&diagnosis, "Test's archer Wren kills your captain in 100% of the battles against it.");
    let last_round = Report::of(&field.battle(&player, 0, Side::Blue, 1)).unwrap().rounds;
    assert!(killer.detail.contains(&format!("most often in round {last_round},")), "{}", killer.detail);
}

#[test]
fn health_is_followed_round_by_round_and_unused_beats_are_noticed() {
    let (field, player) = under_fire("Ada captain c5, Robin archer b3", json!([]));
    let diagnosis = diagnose(&field, &player, 4, 1);
    assert!(diagnosis.weaknesses.iter().any(|weakness| weakness.cause == LossCause::UnusedBeats));
    let losses = &diagnosis.health_in_losses;
    assert_eq!((diagnosis.health_in_wins.battles, losses.battles), (0, 4));
    assert_eq!(losses.enemy(), [1.0; 11]);
    let own = losses.player();
    assert!(own[0] == 1.0 && own[..=losses.longest].is_sorted_by(|one, next| one > next), "{own:?}");
    assert!((own[10] - 16.0 / 56.0).abs() < 0.001, "only the archer is left: {own:?}");
}

#[test]
fn the_drift_at_which_a_program_misses_is_found() {
    let aims = |unit: &str, ways: &[&str]| {
        let rule = |way: &&str| {
            let test = json!({"would_succeed": {"unit": unit, "toward": way}});
            json!({"if": {"test": test, "then": [act(&format!("{unit} javelin {way}"))]}})
        };
        ways.iter().map(rule).collect()
    };
    let blue = program("Ada captain c5", aims("Ada", &["ahead", "left"]));
    let red = program("Rex captain c5", aims("Rex", &["ahead", "left", "right"]));
    let battle = with_rules(Battle { rounds: 10, ..duel(blue, red) }, |rules| rules.drift = 1);
    let diagnosis = diagnose(&Field::attacked_in(&battle, battle.armies[1..].to_vec()), &battle.armies[0], 200, 1);
    let drifts = diagnosis.weaknesses.iter().filter(|weakness| matches!(weakness.cause, LossCause::BadDrift(_)));
    let sentences: Vec<&str> = drifts.map(|weakness| weakness.sentence.as_str()).collect();
    assert_eq!(sentences, ["You do badly when the enemy stands 1 lane to your right."]);
}
