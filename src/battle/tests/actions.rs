use super::*;
use crate::battle::{Flank, Rolls};
use crate::testing::act;

#[test]
fn a_rush_strikes_the_first_enemy_and_leaves() {
    // 26, and +5% for one point of attack over defence.
    let report = attack("Ada captain a5, Kay knight b1", json!([act("Kay")]), "Rex captain a5, Hugh knight d2");
    assert_eq!((report.red.health["Hugh"], outcomes(&report, Side::Blue)), (1, "success".into()));
    assert!(!report.blue.squares.contains_key("Kay"));
}

#[test]
fn spare_damage_carries_over_without_being_priced_again() {
    // 53 × (1 + 0.40 + 0.05) = 76: 14, 14, and 48 on a guard with 38.
    let report = attack(
        "Ada captain a5, Gwen gold_knight c1",
        json!([act("Gwen")]),
        "Rex captain c5, A ninja c1, B ninja c2, C guard c3",
    );
    assert_eq!(["A", "B", "C", "Rex"].map(|unit| report.red.health[unit]), [0, 0, 0, 30]);
}

#[test]
fn a_rush_that_is_blocked_or_short_stays_and_one_that_meets_nobody_leaves() {
    let report = attack(
        "Ada captain a1, Blocked knight a2, Short knight b4, Lost knight c1",
        json!([act("Blocked"), act("Short"), act("Lost")]),
        "Rex captain c4",
    );
    assert_eq!(outcomes(&report, Side::Blue), "fail fail fail");
    assert_eq!(Vec::from_iter(report.blue.squares.keys()), ["Ada", "Blocked", "Short"]);
}

#[test]
fn a_spin_swings_its_neighbours_either_way() {
    let squares = |order: &str| {
        attack("Ada captain a5, Bors heavy_knight c1", json!([act(order)]), "Rex captain a5, L ninja b2, R ninja d2")
            .red
            .squares
    };
    assert_eq!([&squares("Bors")["L"], &squares("Bors")["R"]], ["c1", "c3"]);
    assert_eq!([&squares("Bors spin left")["L"], &squares("Bors spin left")["R"]], ["c3", "c1"]);
}

#[test]
fn a_spin_that_stops_on_the_front_row_sends_b1_to_d1() {
    assert_eq!(
        attack("Ada captain a5, Bors heavy_knight c2", json!([act("Bors")]), "Rex captain b1").red.squares["Rex"],
        "d1"
    );
}

#[test]
fn a_spin_into_an_enemy_fails_even_if_it_kills_and_carries_nothing_over() {
    let report = attack("Ada captain a5, Bors heavy_knight c1", json!([act("Bors")]), "Rex captain c2, N ninja c1");
    assert_eq!(
        (outcomes(&report, Side::Blue), report.red.health["N"], report.red.health["Rex"]),
        ("fail".into(), 0, 40)
    );
}

#[test]
fn lanes_are_mirrored_and_shots_fly_over_friends() {
    let report =
        attack("Ada captain b1, Robin archer b5", json!([act("Robin shoot left")]), "Rex captain e5, Hugh knight a1");
    assert_eq!((report.red.health["Rex"], report.red.health["Hugh"]), (27, 28));
}

#[test]
fn a_blast_strikes_the_four_squares_next_to_its_target_priced_before_any_lands() {
    // The banner dies, and its aura still shields the knight: 16 × 0.9.
    let battle = battle(
        "Ada captain a5, Mab wizard c5",
        json!([act("Mab")]),
        "Rex captain c2, Flag banner b2, Hugh knight c3, Far knight e5",
        json!([]),
    );
    let mut wounded = battle.clone();
    wounded.armies[1].start.health = vec![("Flag".into(), 1)];
    assert_eq!(["Rex", "Flag", "Hugh", "Far"].map(|unit| run(&wounded).red.health[unit]), [24, 0, 14, 28]);
}

#[test]
fn a_shove_moves_the_first_enemy_as_the_actor_sees_it() {
    let after =
        |way: &str| attack("Ada captain a5, Mab wizard c5", json!([act(&format!("Mab gust {way}"))]), "Rex captain c1");
    assert_eq!(
        ["ahead", "left", "right", "back"].map(|way| after(way).red.squares["Rex"].clone()),
        ["c2", "d1", "b1", "c1"]
    );
    assert_eq!(outcomes(&after("back"), Side::Blue), "fail");
}

#[test]
fn a_step_trades_places_and_fails_at_the_edge() {
    let report =
        attack("Ada captain a2, Kay knight a1", json!([act("Ada step"), act("Kay step left")]), "Rex captain c5");
    assert_eq!(
        (&*report.blue.squares["Ada"], &*report.blue.squares["Kay"], outcomes(&report, Side::Blue)),
        ("a1", "a2", "success fail".into())
    );
}

#[test]
fn a_heal_goes_to_whoever_lacks_most_and_board_order_breaks_ties() {
    let mut battle =
        battle("Ada captain a5, Pip cleric c5, Kay knight e1", json!([act("Pip")]), "Rex captain c5", json!([]));
    assert_eq!(outcomes(&run(&battle), Side::Blue), "fail");
    battle.armies[0].start.health = vec![("Ada".into(), 20), ("Kay".into(), 8)];
    assert_eq!(["Ada", "Kay"].map(|unit| run(&battle).blue.health[unit]), [20, 22]);
}

#[test]
fn a_brace_halves_later_blows_but_not_simultaneous_ones() {
    let health =
        |tiles| run(&battle("Ada captain c5", tiles, "Rex captain c5", json!([act("Rex brace")]))).red.health["Rex"];
    assert_eq!((health(json!([act("Ada")])), health(json!(["pass", act("Ada")]))), (29, 35));
}

#[test]
fn auras_give_attack_beside_and_defence_on_the_diagonals_and_add_up() {
    let health = |blue: &str, red: &str| attack(blue, json!([act("Ada")]), red).red.health["Rex"];
    assert_eq!(health("Ada captain c3, F banner b3, G banner c4", "Rex captain c3"), 40 - 16);
    assert_eq!(health("Ada captain c3, F banner b2", "Rex captain c3, G banner b3"), 40 - 11);
    assert_eq!(health("Ada captain c3", "Rex captain c3, G banner b2"), 40 - 9);
}

#[test]
fn only_blues_blows_in_round_one_of_a_rear_attack_are_from_the_back() {
    let mut battle = Battle {
        from: Flank::Rear,
        rounds: 2,
        ..battle("Ada captain c3", json!([act("Ada")]), "Rex captain c3", json!([act("Rex")]))
    };
    let weakness = crate::damage::Bonus::new(crate::damage::BonusType::named("VULNERABLE_FROM_BACK"), 100);
    std::sync::Arc::make_mut(&mut battle.rulebook.rulebook).kinds[0].bonuses.push(weakness);
    assert_eq!((run(&battle).red.health["Rex"], run(&battle).blue.health["Ada"]), (40 - 22 - 11, 40 - 11));
}

#[test]
fn random_rolls_cover_the_range_and_luck_doubles_some() {
    let battle = Battle {
        rolls: Rolls::Random,
        ..battle("Ada captain a5, Robin archer c5", json!([act("Robin")]), "Rex captain a5, Hugh knight c1", json!([]))
    };
    let lost: Vec<i32> =
        (0..2000).map(|seed| 28 - run(&Battle { seed, ..battle.clone() }).red.health["Hugh"]).collect();
    assert_eq!((lost.iter().min(), lost.iter().max()), (Some(&4), Some(&28)));
    // One blow in ten is lucky, and two thirds of those are above 14.
    assert!((100..170).contains(&lost.iter().filter(|&&lost| lost > 14).count()));
    assert_eq!(run(&Battle { rolls: Rolls::Min, ..battle }).red.health["Hugh"], 24);
}
