use super::*;
use crate::program::{Routine, Tile, TileKind};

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
        .unwrap_or_else(|| panic!("{:#?}", coaching.advice.iter().map(|advice| &advice.words).collect::<Vec<_>>()));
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

/// Every battle goes the same way, so a few are enough to measure a gain.
fn advice_for(battle: &Battle) -> Vec<String> {
    let coaching = coach(battle, &battle.armies[1..], batch(1, 20, 1), &Progress::default()).unwrap();
    coaching.advice.into_iter().map(|advice| advice.words).collect()
}

#[track_caller]
fn assert_offers(battle: &Battle, wanted: &str) {
    let advice = advice_for(battle);
    assert!(advice.iter().any(|words| words.contains(wanted)), "{advice:#?}");
}

fn guarded(order: &str) -> serde_json::Value {
    let order = act(order);
    let question = json!({"unit": order["act"]["who"]["unit"], "action": order["act"]["action"]});
    json!({"if": {"test": {"would_succeed": question}, "then": [order]}})
}

#[test]
fn the_coach_recruits_within_the_budget_and_the_allowance() {
    let red = Army::new(program("Rex captain c5", json!([act("Rex")])));
    let player = Army::new(program("Ada captain c5", json!([act("Ada")])));
    let recruits = |budget: i64, allowance: u32| {
        let mut field = Field::new("Test", vec![red.clone()], builtin::classic().clone().into());
        field.terms.rolls = Rolls::Max;
        field.budget = Some(budget);
        field.tile_allowance = Some(allowance);
        let coaching = coach_in(&field, &player, batch(1, 40, 1), &Progress::default()).unwrap();
        for advice in &coaching.advice {
            assert_eq!(field.excess(&Army::new(Arc::clone(&advice.program))), None, "{}", advice.words);
        }
        coaching.advice.iter().filter(|advice| advice.words.starts_with("Recruit")).count()
    };
    assert!(recruits(3, 3) > 0 && recruits(2, 1) > 0);
    assert_eq!(recruits(1, 3), 0);
}

#[test]
fn the_coach_dismisses_a_unit_that_only_gives_points_away() {
    let blue = program("Ada captain a5, Pat cleric c1", json!([act("Ada")]));
    let red = program("Rex captain e5, Wren archer c3, Otto guard e1", json!([act("Wren")]));
    let battle = with_rules(duel(blue, red), |rules| {
        rules.budget = Some(3);
        rules.kinds.retain(|kind| ["captain", "cleric", "archer", "guard"].contains(&kind.name.as_str()));
        rules.kinds.iter_mut().find(|kind| kind.name == "archer").unwrap().cost = 9;
        rules.kinds.iter_mut().find(|kind| kind.name == "guard").unwrap().cost = 9;
    });
    assert_offers(&battle, "Dismiss Pat");
}

#[test]
fn the_coach_guards_an_order_and_reorders_rules_under_a_cap_on_beats() {
    let red = program("Rex captain c5, Otto guard a1", json!([]));
    let one_beat = |tiles: serde_json::Value| {
        let blue = program("Ada captain a5, Robin archer c3, Wren archer e3", tiles);
        let mut battle = with_rules(duel(blue, red.clone()), |rules| {
            rules.beats = Some(1);
            rules.budget = Some(6);
        });
        battle.armies[Side::Red].start.health = vec![("Rex".to_owned(), 1)];
        battle
    };
    let tweaks = |tiles| {
        let battle = one_beat(tiles);
        coach::describe_all(&Field::attacked_in(&battle, battle.armies[1..].to_vec()), &battle.armies[0])
    };
    assert_offers(&one_beat(json!([guarded("Ada brace"), guarded("Robin")])), "before “If Ada");
    let ladder = json!([{"if": {"test": "leading", "then": [act("Wren")], "else": [guarded("Robin")]}}]);
    let all = tweaks(ladder);
    for wanted in ["trade places with the Else if", "only if Wren can shoot", "and its If with it", "return after"] {
        assert!(all.iter().any(|words| words.contains(wanted)), "{wanted}");
    }
}

#[test]
fn advice_says_what_it_loses_against_one_opponent_as_well_as_what_it_gains() {
    let opponents =
        ["Rex captain c5", "Rex captain c5", "Rex captain d5"].map(|squad| Army::new(program(squad, json!([]))));
    let blue = program("Ada captain e5, Robin archer c3", json!([act("Robin shoot left")]));
    let battle = with_rules(duel(blue, program("Rex captain c5", json!([]))), |rules| rules.budget = Some(3));
    let field = Field { tile_allowance: Some(1), ..Field::attacked_in(&battle, opponents.into()) };
    let coaching = coach_in(&field, &battle.armies[0], batch(1, 20, 1), &Progress::default()).unwrap();
    let gains = |advice: &Advice| advice.by_opponent.iter().map(|change| change.gain()).collect::<Vec<f64>>();
    let aim = coaching.advice.iter().find(|advice| advice.words.contains("to “Robin: shoot”")).unwrap();
    assert_eq!(gains(aim), [1.0, 1.0, -1.0]);
    assert_eq!(aim.hint, "“Robin: shoot left” could do something better with its beat.");
}

#[test]
fn the_coach_searches_only_what_the_command_reaches_and_keeps_the_rest() {
    let mut blue = program("Ada captain a5, Robin archer c3", json!([act("Robin shoot left")]));
    let waits = || (0..1000).map(|_| Tile::from(TileKind::Pass)).collect();
    let small = allocation_counter::measure(|| drop(blue.clone())).bytes_total;
    blue.routines.extend((0..20).map(|number| Routine::new(format!("Spare {number}"), false, waits())));
    let one_copy = allocation_counter::measure(|| drop(blue.clone())).bytes_total - small;
    let battle = duel(blue, program("Rex captain c5", json!([])));
    let mut coaching = None;
    let used = allocation_counter::measure(|| {
        coaching = coach(&battle, &battle.armies[1..], batch(1, 20, 1), &Progress::default()).ok();
    });
    let coaching = coaching.unwrap();
    assert!(used.bytes_total < coaching.tried as u64 * one_copy / 4, "{used:?} for {}", coaching.tried);
    assert_eq!(coaching.advice[0].program.routines.len(), 21);

    let cancelled =
        |progress: &Progress| coach(&battle, &battle.armies[1..], batch(1, 1 << 30, 1), progress).unwrap_err();
    assert!(peak_bytes_until_cancelled(cancelled) < 2 * one_copy);
}
