use super::*;
use crate::battle::{Ending, Flank, Winner};
use crate::testing::{act, program_with};

#[test]
fn two_knights_who_rush_each_other_both_strike() {
    let report = run(&battle(
        "Ada captain a5, Kay knight c1",
        json!([act("Kay")]),
        "Rex captain a5, Hugh knight c1",
        json!([act("Hugh")]),
    ));
    assert_eq!((report.blue.health["Kay"], report.red.health["Hugh"]), (1, 1));
}

#[test]
fn a_swift_stun_turns_a_simultaneous_order_into_a_pass() {
    let report = run(&battle(
        "Ada captain a5, Kay knight c1",
        json!([act("Kay")]),
        "Rex captain c2, Sly thief c1",
        json!([act("Sly")]),
    ));
    assert_eq!((outcomes(&report, Side::Blue), report.red.health["Rex"]), ("pass".into(), 40));
}

#[test]
fn own_moves_apply_before_the_enemys_to_whatever_is_then_on_the_squares() {
    let report = run(&battle(
        "Ada captain a5, Mab wizard c5",
        json!([act("Mab gust")]),
        "Rex captain c1, Hugh knight b1",
        json!([act("Hugh step right")]),
    ));
    assert_eq!([&report.red.squares["Rex"], &report.red.squares["Hugh"]], ["b1", "c2"]);
}

#[test]
fn a_heal_does_not_save_a_unit_that_is_killed_in_the_same_beat() {
    let mut battle =
        battle("Ada captain c5", json!([act("Ada")]), "Rex captain a5, Pip cleric c1", json!([act("Pip")]));
    let mut health_after = |before: i64| {
        battle.armies[1].start.health = vec![("Pip".into(), before)];
        run(&battle).red.health["Pip"]
    };
    assert_eq!((health_after(12), health_after(13)), (0, 6));
}

#[test]
fn a_pass_takes_a_beat_and_a_skipped_arm_takes_none() {
    let skipped = json!([{"if": {"test": "flanking", "then": ["pass", "pass"]}}, act("Ada"), act("Ada")]);
    assert_eq!(outcomes(&attack("Ada captain c5", skipped, "Rex captain c5"), Side::Blue), "success pass");
}

#[test]
fn a_group_takes_its_members_in_board_order_up_to_the_limit_and_the_default_attack_has_none() {
    let squad = "Ada captain c5, A knight a2, B knight b1, C knight c1, D knight d1";
    let left = |battle: &Battle| Vec::from_iter(run(battle).blue.squares.into_keys());
    let mut all = battle(squad, json!([{"act": {"who": {"all": "knight"}}}]), "Rex captain c5", json!([]));
    assert_eq!(left(&all), ["A", "Ada"]);
    assert_eq!(
        left(&battle(squad, json!([{"act": {"who": {"next": "knight"}}}]), "Rex captain c5", json!([]))),
        ["A", "Ada", "C", "D"]
    );
    all.armies[0].command = None;
    assert_eq!((left(&all), outcomes(&run(&all), Side::Blue)), (vec!["Ada".to_owned()], "pass pass fail".into()));
}

#[test]
fn mana_runs_out_and_comes_back_one_a_round() {
    let battle = Battle {
        rounds: 5,
        ..battle("Ada captain a5, Mab wizard c5", json!([act("Mab")]), "Rex captain a5", json!([]))
    };
    assert_eq!(outcomes(&run(&battle), Side::Blue), "fail fail pass fail pass");
}

#[test]
fn endings_take_effect_after_the_blows_and_last_into_later_rounds() {
    let battle = Battle {
        rounds: 2,
        ..battle(
            "Ada captain c5",
            json!([act("Ada")]),
            "Rex captain c5 a1",
            json!([{"formation": "B"}, {"turn": "right"}]),
        )
    };
    assert_eq!((run(&battle).red.health["Rex"], &*run(&battle).red.squares["Rex"]), (29, "e1"));
}

#[test]
fn a_flank_attack_turns_red_and_silences_it_for_round_one_alone() {
    let battle = |from, rounds| {
        run(&Battle { from, rounds, ..battle("Ada captain c5", json!(["pass"]), "Rex captain a2", json!(["pass"])) })
    };
    assert_eq!(
        [Flank::Left, Flank::Rear, Flank::Right].map(|from| battle(from, 1).red.squares["Rex"].clone()),
        ["d1", "e4", "b5"]
    );
    assert_eq!(
        (outcomes(&battle(Flank::Left, 2), Side::Red), &*battle(Flank::Left, 2).red.squares["Rex"]),
        ("pass".into(), "a2")
    );
}

#[test]
fn a_dead_captain_ends_the_battle_and_two_are_a_draw() {
    let mut battle = Battle {
        rounds: 9,
        ..battle("Ada captain c5", json!([act("Ada"), "pass"]), "Rex captain c5", json!([act("Rex")]))
    };
    let report = run(&battle);
    assert_eq!(
        (report.winner, report.ending, report.rounds, report.steps.len()),
        (Winner::Draw, Ending::Captain, 4, 11)
    );
    battle.armies[1].start.health = vec![("Rex".into(), 11)];
    assert_eq!((run(&battle).winner, run(&battle).rounds), (Winner::Blue, 1));
}

#[test]
fn points_compare_shares_of_the_starting_health() {
    let mut battle =
        battle("Ada captain c5, Kay knight a5", json!([act("Ada")]), "Rex captain c5", json!([act("Rex")]));
    assert_eq!((run(&battle).winner, run(&battle).ending), (Winner::Blue, Ending::Points));
    battle.armies[0].start.health = vec![("Ada".into(), 12)];
    assert_eq!(run(&battle).winner, Winner::Draw);
}

#[test]
fn a_call_hands_its_unit_on_and_variables_clamp_and_run_after_the_last_beat() {
    let routines = json!([
        {"name": "Main", "command": true, "tiles": [{"call": {"routine": "Outer", "with": "Robin"}}, {"add": {"variable": "x", "value": 9999}}]},
        {"name": "Outer", "tiles": [{"call": {"routine": "Inner", "with": "@"}}]},
        {"name": "Inner", "tiles": [act("@")]},
    ]);
    let report = run(&duel(
        program_with("Ada captain a5, Robin archer c5", json!({"routines": routines, "variables": {"x": 5}})),
        program("Rex captain c5", json!([])),
    ));
    assert_eq!((report.red.health["Rex"], report.blue.variables["x"]), (27, 9999));
}

#[test]
fn a_disabled_tile_is_absent_and_its_label_tests_false() {
    let tiles = json!([{"act": {"who": {"unit": "Nobody"}, "label": "off"}, "disabled": true}, {"if": {"test": {"succeeded": "off"}, "else": ["pass"]}}]);
    assert_eq!(outcomes(&attack("Ada captain c5", tiles, "Rex captain c5"), Side::Blue), "pass");
}
