//! Worked figures: ratings, delays and chances. Chances are checked exactly, and again by sampling real attacks.

use super::*;
use crate::autoresolve::rating::merc_bonus;
use crate::autoresolve::schedule::{head_start, interval, reinforcement_delay};
use crate::battle::Side;
use crate::chance::Dice;
use crate::odds::Rate;
use crate::words::Keyword;

const SAMPLES: usize = 4000;

#[track_caller]
fn assert_exactly(rate: Rate, (hits, tries): (u64, u64)) {
    assert_eq!(rate.hits * tries, hits * rate.tries, "{rate:?} is not {hits}/{tries}");
}

/// How many of the first fighter's attacks hit, each from the same state.
fn sampled_hits(muster: &Muster, prepare: impl Fn(&mut FirefightState)) -> usize {
    let mut fight = fight(muster, 5);
    prepare(&mut fight.state);
    let start = fight.state.clone();
    let hits = |_: &usize| {
        fight.state = FirefightState { dice: fight.state.dice.clone(), ..start.clone() };
        attack(&mut fight, 0).harm.is_some()
    };
    (0..SAMPLES).filter(hits).count()
}

fn duel(luck: Luck, weapons: Value, target_life: i32, attack: i32, defence: i32) -> Muster {
    let target = json!([{"class": "troop", "life": target_life, "weapons": ["pistol"]}]);
    rated(muster(json!([{"class": "merc", "weapons": weapons}]), target), &[(attack, 1), (1, defence)]).with_luck(luck)
}

#[test]
fn every_chance_to_hit_is_as_tabled() {
    let rows: Vec<&str> = include_str!("hit_chances.txt").lines().filter(|row| !row.starts_with('#')).collect();
    assert_eq!(rows.len(), 16);
    for row in rows {
        let cells: Vec<&str> = row.split_whitespace().collect();
        let luck = Luck::from_word(cells[0]).unwrap();
        let attack = cells[1].parse().unwrap();
        for (column, defence) in [100, 200, 400, 600, 800, 949, 950, 1000].into_iter().enumerate() {
            let (hits, tries) = cells[2 + column].split_once('/').unwrap();
            let exact = luck.hit_chance(attack, defence, Situation::default());
            assert_exactly(exact, (hits.parse().unwrap(), tries.parse().unwrap()));
            let sampled = sampled_hits(&duel(luck, json!(["rifle"]), 80, attack, defence), |_| {});
            assert_share(sampled, SAMPLES, exact.share());
        }
    }
}

#[test]
fn the_best_shot_mostly_misses_a_poor_defender_until_luck_is_repaired() {
    let chance = |luck: Luck, attack| luck.hit_chance(attack, 200, Situation::default());
    assert_eq!(format!("{:.2}", 100.0 * chance(Luck::Original, 1000).share()), "43.06");
    let dodge = |luck| Rate { hits: chance(luck, 990).tries - chance(luck, 990).hits, ..chance(luck, 990) };
    assert_exactly(dodge(Luck::Original), (2051, 3602));
    assert_exactly(dodge(Luck::Repaired), (17, 534));
    let rolls = || Luck::Original.rolls(200);
    assert_eq!((rolls().filter(|roll| roll - 200 > 800).count(), rolls().count()), (1000, 1801));
    assert_eq!([990, 200, 950].map(|value| Luck::Original.rolls(value)), [950..=999, 200..=2000, 950..=999]);
}

#[test]
fn retreat_melee_and_weakness_change_the_chance() {
    let cases = [
        ("rifle", true, 80, [(238_427, 747_667), (64_381, 241_001)]),
        ("knife", false, 80, [(178_178, 747_667), (33_634, 241_001)]),
        ("", false, 80, [(200_801, 2_243_001), (1, 241_001)]),
        ("knife", true, 80, [(77_014, 747_667), (502, 241_001)]),
        ("rifle", false, 14, [(1461, 1601), (561, 601)]),
    ];
    for (weapon, retreating, life, chances) in cases {
        for (&luck, chance) in Luck::ALL.iter().zip(chances) {
            let muster = duel(luck, if weapon.is_empty() { json!([]) } else { json!([weapon]) }, life, 600, 400);
            let prepare = |state: &mut FirefightState| {
                if retreating {
                    state.statuses[1].retreat = Retreat::Leaving;
                }
            };
            let mut fight = fight(&muster, 1);
            prepare(&mut fight.state);
            let exact = luck.hit_chance(600, 400, attack(&mut fight, 0).contest.situation);
            assert_exactly(exact, chance);
            assert_share(sampled_hits(&muster, prepare), SAMPLES, exact.share());
        }
    }
}

/// Checks the tickets that each of the allies holds, and then the last fighter's real choices.
fn assert_targets(mut fight: Firefight, fortieths: &[usize]) {
    let targets = &fight.state.targets[Side::Blue];
    for (who, share) in fortieths.iter().enumerate() {
        let tickets = (0..targets.total()).filter(|&ticket| targets.holder(ticket) == who).count();
        assert_eq!(tickets * 40, share * targets.total() as usize);
    }
    let chosen: Vec<usize> = (0..SAMPLES).map(|_| attack(&mut fight, fortieths.len()).target).collect();
    for (who, &share) in fortieths.iter().enumerate() {
        assert_share(chosen.iter().filter(|&&target| target == who).count(), SAMPLES, share as f64 / 40.0);
    }
}

#[test]
fn targets_are_drawn_by_their_defence() {
    let spitter = || json!([{"class": "infant"}]);
    let three = rated(muster(json!([{"class": "merc", "count": 3}]), spitter()), &[(1, 200), (1, 300), (1, 500)]);
    assert_targets(fight(&three, 1), &[8, 12, 20]);

    let squad = json!([{"class": "merc", "count": 2}, {"class": "escort"}, {"class": "merc", "count": 3}]);
    let mixed = rated(muster(squad, spitter()), &[(1, 450), (1, 400), (0, 1000), (1, 500), (1, 300), (1, 250)]);
    let orders =
        Orders { retreats: [3, 5].map(|who| RetreatOrder { slice: 1, who: Some(who) }).into(), surrender: false };
    let mut fight = Firefight { orders: &orders, ..timed(&mixed, 1, &[]) };
    fight.hurt(1, 80, &mut |_| {});
    fight.hurt(4, 70, &mut |_| {});
    slice(&mut fight);
    fight.state.statuses[3].timer = 0;
    assert_eq!(slice(&mut fight), [SliceEvent::Retreated { who: 3 }]);
    assert_targets(fight, &[9, 0, 20, 0, 6, 5]);
}

#[test]
fn targets_without_any_defence_are_drawn_evenly() {
    let muster = rated(muster(json!([{"class": "merc", "count": 3}]), json!([{"class": "infant"}])), &[(1, 0); 3]);
    let mut fight = fight(&muster, 1);
    fight.hurt(1, 80, &mut |_| {});
    let chosen: Vec<usize> = (0..SAMPLES).map(|_| attack(&mut fight, 3).target).collect();
    assert!(!chosen.contains(&1));
    assert_share(chosen.iter().filter(|&&target| target == 0).count(), SAMPLES, 0.5);
}

#[test]
fn twenty_perfect_elites_have_a_defence_of_twenty_thousand() {
    let elites = json!([{"class": "elite", "count": 20, "level": 10, "agility": 100, "wisdom": 100, "medical": 100,
        "morale": 100, "leadership": 100}]);
    let muster = muster(json!([{"class": "merc"}]), elites);
    assert_eq!(muster.fighters[1].line.rating.defence, 942, "500 × 145% × 130% is the most that skills give");
    let muster = rated(muster, &[(1000, 1000); 21]);
    assert_eq!(FirefightState::new(&muster, 1).targets[Side::Red].total(), 20_000);
}

#[test]
fn ratings_follow_role_class_and_setting() {
    assert_eq!([500, 800, 1000].map(|attack| attack + merc_bonus(attack)), [625, 850, 1000]);
    let perfect = |class: &str, level: i32| {
        json!({"class": class, "level": level, "strength": 100, "dexterity": 100, "wisdom": 100, "marksmanship": 100,
            "morale": 100, "agility": 100, "medical": 100})
    };
    let values = |fields: Value| -> Vec<(i32, i32)> {
        muster_of(fields).fighters.iter().map(|it| (it.line.rating.attack, it.line.rating.defence)).collect()
    };
    let allies = json!([perfect("merc", 5), {"class": "merc", "max_breath": 41}, {"class": "escort"},
        {"class": "green_militia"}, {"class": "veteran_militia", "breath": 50}]);
    let enemies = json!([{"class": "admin", "level": 1}, {"class": "elite", "leadership": 59}, {"class": "queen"}]);
    assert_eq!(
        values(json!({"allies": allies, "enemies": enemies})),
        [(625, 500), (378, 211), (0, 1000), (203, 189), (188, 351), (156, 144), (395, 367), (304, 283)]
    );
    let allies = json!([perfect("merc", 10), {"class": "regular_militia", "leadership": 100}]);
    assert_eq!(
        values(json!({"wilderness": true, "allies": allies, "enemies": [{"class": "troop"}]})),
        [(1000, 830), (379, 353), (290, 270)]
    );
}

#[test]
fn late_places_and_reinforcements_are_delayed() {
    let allies = json!([{"class": "merc", "count": 9}, {"class": "escort"},
        {"class": "veteran_militia", "reinforcement": true}, {"class": "green_militia"},
        {"class": "regular_militia", "count": 17}]);
    let enemies = json!([{"class": "larva", "count": 6}, {"class": "troop", "count": 6},
        {"class": "elite", "reinforcement": true}]);
    let delays: Vec<i32> = muster(allies, enemies).fighters.iter().map(|fighter| fighter.delay).collect();
    assert_eq!(delays[7..10], [0, 2000, 4000]);
    assert_eq!(reinforcement_delay(18), 18_000);
    assert_eq!(delays[10..12], [48_000, 28_000], "the reinforcement is 19th and the green 18th");
    assert_eq!(delays[17..20], [0, 6000, 8000]);
    assert_eq!(delays[29..], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1000, 2000, 9000]);
}

#[test]
fn intervals_span_their_range() {
    let span = |attack: i32, role: Role| {
        let mut dice = Dice::new(1);
        let intervals: Vec<i32> = (0..20_000).map(|_| interval(attack, role, &mut dice)).collect();
        (*intervals.iter().min().unwrap(), *intervals.iter().max().unwrap())
    };
    assert_eq!(span(1000, Role::Merc), (1000, 1999));
    assert_eq!(span(100, Role::Enemy), (5000, 6899));
    assert_eq!(span(600, Role::Creature), (2400, 3519));
}

#[test]
fn first_timers_are_pulled_in_by_three_fifths_of_the_smallest() {
    let timers = [3001, 4500, 9000];
    assert_eq!(timers.map(|timer| timer - head_start(timers.into_iter())), [1201, 2700, 7200]);

    let muster = muster(json!([{"class": "merc"}]), json!([{"class": "troop", "count": 6}]));
    let mut dice = Dice::new(3);
    let rolled =
        Vec::from_iter(muster.fighters.iter().map(|it| interval(it.line.rating.attack, it.role, &mut dice) + it.delay));
    let shift = rolled.iter().min().unwrap() * 3 / 5;
    let state = FirefightState::new(&muster, 3);
    assert_eq!(Vec::from_iter(state.statuses.iter().map(|status| status.timer + shift)), rolled);
}
