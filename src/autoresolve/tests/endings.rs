//! Retreat, capture, stalemate and the aftermath.

use super::*;
use crate::autoresolve::fight::MAX_SLICES;

fn retreat(who: Option<usize>) -> Orders {
    Orders { retreats: vec![RetreatOrder { slice: 1, who }], surrender: false }
}

fn fates(report: &Debriefing) -> Vec<Fate> {
    report.accounts.iter().map(|account| account.fate).collect()
}

/// Someone who never attacks.
fn idler(class: &str, life: i32) -> Value {
    json!({"class": class, "life": life, "breath": 0})
}

#[test]
fn a_squad_leaves_sooner_than_one_merc_alone() {
    let muster = rated(
        muster(json!([{"class": "merc"}, {"class": "green_militia"}]), json!([{"class": "troop"}])),
        &[(1000, 1)],
    );
    for (who, least) in [(None, 2 * (1000 + 2 * 3000)), (Some(0), 2 * (1000 + 5 * 3000))] {
        let orders = retreat(who);
        for seed in 0..50 {
            let mut fight = Firefight { orders: &orders, ..timed(&muster, seed, &[3000]) };
            assert_eq!(slice(&mut fight), [SliceEvent::BeganToRetreat { who: 0 }], "militia take no orders");
            let status = fight.state.statuses[0];
            assert!((least..=least + 2 * 999).contains(&(status.timer + 1000)) && status.attack == 0);
        }
    }
}

#[test]
fn a_retreat_takes_the_escort_along() {
    let muster = muster(json!([{"class": "merc"}, {"class": "escort"}]), json!([idler("troop", 80)]));
    let report = muster.play(1, &retreat(None));
    assert_eq!(
        (report.ending, report.accounts[0].fate, report.accounts[0].record.attacks),
        (Resolution::Retreat, Fate::Retreated, 0)
    );
    assert_ne!(report.accounts[1].fate, Fate::Dead);
}

#[test]
fn falling_unconscious_cancels_a_retreat() {
    let muster = muster(json!([{"class": "merc"}]), json!([idler("troop", 80)]));
    let orders = retreat(None);
    let mut fight = Firefight::new(&muster, 1, &orders);
    slice(&mut fight);
    fight.hurt(0, 70, &mut |_| {});
    assert_eq!(fight.state.statuses[0].retreat, Retreat::Staying);
    assert_eq!((fight.finish(&mut |_| {}), fight.state.slice), (Resolution::Stalemate, 2));
}

#[test]
fn bullets_vanish_behind_someone_who_has_left() {
    let muster = muster(json!([{"class": "merc", "count": 2}]), json!([{"class": "infant"}]));
    let mut fight = timed(&muster, 1, &[]);
    for _ in 0..40 {
        attack(&mut fight, 2);
    }
    fight.state.statuses[0].retreat = Retreat::Gone;
    slice(&mut fight);
    assert_eq!((fight.state.statuses[0].life, fight.state.statuses[1].life), (80, 0));
}

#[test]
fn an_escort_dies_with_its_guards() {
    let muster = muster(json!([{"class": "merc"}, {"class": "escort"}]), json!([{"class": "troop"}]));
    let mut fight = timed(&muster, 1, &[]);
    fight.hurt(0, 80, &mut |_| {});
    let ending = fight.finish(&mut |_| {});
    assert_eq!(ending, Resolution::Defeat);
    assert_eq!(fates(&Debriefing::of(&muster, &fight.state, ending)), [Fate::Dead, Fate::Dead, Fate::Unhurt]);
}

#[test]
fn a_stalemate_comes_at_once_if_nobody_can_fight_and_the_gravely_hurt_die() {
    let allies = json!([{"class": "merc", "life": 1}, idler("green_militia", 6), idler("green_militia", 7)]);
    let report = muster(allies, json!([idler("troop", 14), idler("troop", 15)])).play(1, &NO_ORDERS);
    assert_eq!((report.ending, report.slices), (Resolution::Stalemate, 1));
    assert_eq!(fates(&report), [Fate::Unconscious, Fate::Dead, Fate::Unconscious, Fate::Dead, Fate::Unhurt]);
}

#[test]
fn harmless_shooting_stops_at_the_slice_cap() {
    let muster = muster_of(json!({
        "weapons": {"popgun": {"type": "gun", "impact": 1}},
        "allies": [{"class": "merc", "weapons": [{"name": "popgun", "ammo": "hollow_point"}]}],
        "enemies": [idler("queen", 80)],
    }));
    let report = muster.play(1, &NO_ORDERS);
    assert_eq!((report.ending, report.slices, report.accounts[1].life), (Resolution::Stalemate, MAX_SLICES, 80));
}

/// Two mercs at 60% life face four enemies on day 4, but for `changes`.
fn cornered(changes: Value) -> Muster {
    let mut fields = json!({"day": 4, "allies": [mercs(2, 48)], "enemies": [{"class": "troop", "count": 4}]});
    fields.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    muster_of(fields)
}

fn mercs(count: i32, life: i32) -> Value {
    json!({"class": "merc", "count": count, "life": life, "max_life": 80})
}

#[test]
fn surrender_is_offered_only_when_every_condition_holds() {
    let is_offered = |changes: Value| !slice(&mut timed(&cornered(changes), 1, &[])).is_empty();
    assert!(is_offered(json!({})));
    assert!(is_offered(json!({"allies": [mercs(3, 48)], "enemies": [{"class": "troop", "count": 6}]})));
    let spoilers = [
        json!({"day": 3}),
        json!({"no_quarter": true}),
        json!({"allies": [mercs(1, 48)]}),
        json!({"allies": [mercs(4, 48)], "enemies": [{"class": "troop", "count": 8}]}),
        json!({"allies": [mercs(1, 48), mercs(1, 49)]}),
        json!({"allies": [mercs(2, 48), {"class": "escort"}]}),
        json!({"allies": [mercs(2, 48), idler("green_militia", 1)]}),
        json!({"enemies": [{"class": "troop", "count": 3}, idler("troop", 14)]}),
        json!({"enemies": [{"class": "larva", "count": 4}]}),
    ];
    for changes in spoilers {
        assert!(!is_offered(changes.clone()), "{changes}");
    }
}

#[test]
fn the_answer_is_final_and_the_unconscious_are_not_asked() {
    let muster = cornered(json!({}));
    let report = muster.play(1, &Orders { surrender: true, ..Orders::default() });
    assert_eq!((report.ending, &fates(&report)[..2]), (Resolution::Surrender, &[Fate::Captured; 2][..]));
    for seed in 0..50 {
        let mut offers = 0;
        let ending = fight(&muster, seed)
            .finish(&mut |event| offers += i32::from(matches!(event, SliceEvent::SurrenderOffered { .. })));
        assert!(offers == 1 && matches!(ending, Resolution::Victory | Resolution::Defeat), "{offers} offers, {ending}");
    }
    assert_eq!(cornered(json!({"allies": [mercs(2, 14)]})).play(1, &NO_ORDERS).ending, Resolution::Captured);
}

#[test]
fn the_verdict_and_the_odds_tell_the_escorts_fate() {
    let muster = muster(
        json!([{"class": "merc", "count": 3, "weapons": ["rifle"]}, {"class": "escort", "name": "Maria", "life": 30}]),
        json!([{"class": "troop", "count": 2, "weapons": ["rifle"]}]),
    );
    let verdicts: Vec<String> =
        (1..=200).map(|seed| explain::verdict_title(&muster.play(seed, &NO_ORDERS), &muster)).collect();
    let count = |verdict: &str| verdicts.iter().filter(|own| *own == verdict).count();
    let saved = count("Victory, and Maria lives");
    let lost = count("Victory, but Maria is dead");
    assert!(saved > 0 && lost > 0);
    assert_eq!(saved + lost + count("Defeat, and Maria is dead"), 200);

    let batch = crate::odds::Batch::new(1, 200);
    let odds = RosterOdds::count(&muster, &NO_ORDERS, batch, &crate::jobs::Progress::default()).unwrap();
    let expected =
        format!("Maria lives in {:.1}% of battles, and in {saved} of the {} won.", saved as f64 / 2.0, saved + lost);
    assert_eq!(explain::escort_odds(&odds, &muster), Some(expected));
}
