//! Timers, weapons, bullets in flight and credit.

use super::*;
use crate::autoresolve::learning::gains;
use crate::autoresolve::state::Bullet;
use crate::chance::Dice;

fn riflemen(count: i32, target: Value) -> Muster {
    muster(json!([{"class": "merc", "count": count, "weapons": ["rifle"]}]), json!([target]))
}

/// Lands bullets, each a shooter and a damage, on `target`.
fn land(fight: &mut Firefight, target: usize, bullets: &[(u16, i32)]) -> Vec<SliceEvent> {
    let status = &mut fight.state.statuses[target];
    for (slot, &(shooter, damage)) in status.slots.iter_mut().zip(bullets) {
        *slot = Bullet { shooter, damage };
    }
    status.slots_taken = bullets.len();
    fight.state.census.under_fire += 1;
    slice(fight)
}

#[test]
fn a_timer_is_due_once_it_is_below_zero() {
    let muster =
        muster(json!([{"class": "merc", "weapons": ["pistol"]}, {"class": "escort"}]), json!([{"class": "troop"}]));
    for (timer, due_in, then) in
        [(1800, 2, -200), (999, 1, -1), (1001, 2, -999), (800, 1, -200), (500, 1, -500), (1000, 2, -1000)]
    {
        let mut fight = timed(&muster, 1, &[timer, timer]);
        while attacks(&slice(&mut fight)).is_empty() {}
        // The escort never attacks, so its timer shows where the merc's stood.
        assert_eq!((fight.state.slice, fight.state.statuses[1].timer), (due_in, then));
        assert!(fight.state.statuses[0].timer >= 1000, "the overshoot is not carried over");
    }
}

#[test]
fn attacks_in_one_slice_come_in_any_order() {
    let muster = riflemen(2, json!({"class": "troop"}));
    let first_is_first = |timers: [i32; 2]| {
        (0..2000).filter(|&seed| attacks(&slice(&mut timed(&muster, seed, &timers)))[0].attacker == 0).count()
    };
    assert_share(first_is_first([999, 1001]), 2000, 1.0);
    assert_share(first_is_first([800, 500]), 2000, 0.5);
}

#[test]
fn guns_are_emptied_in_order_before_blades_and_clubs() {
    let weapons = json!(["knuckles", {"name": "revolver", "loaded": 1, "spare": 7}, "knife", {"name": "pistol", "loaded": 0, "spare": 1}]);
    let muster = muster(json!([{"class": "merc", "weapons": weapons}]), json!([{"class": "troop", "life": 200}]));
    let mut fight = fight(&muster, 1);
    let used: Vec<_> = (0..10).map(|_| attack(&mut fight, 0)).map(|it| (it.weapon.unwrap(), it.reloaded)).collect();
    let shot = (1, false);
    let reload = (1, true);
    assert_eq!(used, [shot, reload, shot, shot, shot, shot, shot, reload, (3, true), (2, false)]);
    assert_eq!(attack(&mut fight, 1).weapon, None);
}

#[test]
fn only_humans_are_hindered_and_only_by_a_loaded_gun() {
    let situation = |attacker: &str, loaded: i32| {
        let merc = json!([{"class": "merc", "weapons": [{"name": "pistol", "loaded": loaded}]}]);
        let muster = muster(merc, json!([{"class": attacker}]));
        let mut fight = fight(&muster, 1);
        fight.state.statuses[0].retreat = Retreat::Leaving;
        let situation = attack(&mut fight, 1).contest.situation;
        (situation.outgunned.is_some(), situation.retreating)
    };
    assert_eq!([situation("troop", 1), situation("troop", 0)], [(true, true), (false, true)]);
    assert_eq!([situation("adult_male", 1), situation("adult_female", 1)], [(false, true), (false, false)]);
}

#[test]
fn a_fourth_shot_piles_onto_the_third_bullet() {
    let muster = riflemen(6, json!({"class": "troop"}));
    let mut fight = fight(&muster, 2);
    let shots: Vec<Exchange> = (0..6).map(|who| attack(&mut fight, who)).collect();
    let damage: Vec<i32> = shots.iter().map(|shot| shot.harm.map_or(0, |harm| harm.damage())).collect();
    assert!(damage[3..].iter().sum::<i32>() > 0 && damage.contains(&0), "the seed must show both: {damage:?}");
    let expected = [(0, damage[0]), (1, damage[1]), (2, damage[2..].iter().sum())];
    assert_eq!(fight.state.statuses[6].incoming(), expected.map(|(shooter, damage)| Bullet { shooter, damage }));
    assert_eq!(Vec::from_iter(shots.iter().map(|shot| shot.piled_on)), [None, None, None, Some(2), Some(2), Some(2)]);
    assert_eq!(fight.state.statuses[6].life, 80, "life is lost on landing");
}

#[test]
fn the_fatal_bullet_kills_and_those_behind_it_assist() {
    let muster = riflemen(3, json!({"class": "troop", "life": 30}));
    let credit = |bullets: &[(u16, i32)]| match land(&mut timed(&muster, 1, &[]), 3, bullets).last() {
        Some(&SliceEvent::Killed { killer, assists, .. }) => (killer, Vec::from_iter(assists.into_iter().flatten())),
        other => panic!("{other:?}"),
    };
    assert_eq!(credit(&[(0, 30), (1, 0), (2, 9)]), (0, vec![1, 2]));
    assert_eq!(credit(&[(0, 20), (1, 20), (2, 0)]), (1, vec![2]));
    assert_eq!(credit(&[(0, 30), (1, 5), (1, 5)]), (0, vec![1]));
    assert_eq!(credit(&[(0, 30), (0, 5)]), (0, vec![]));
}

#[test]
fn kills_raise_morale_and_earn_promotion() {
    let allies = json!([{"class": "merc"}, {"class": "merc", "morale": 98}, {"class": "green_militia"}]);
    let muster = muster(allies, json!([{"class": "troop", "count": 4, "life": 1}]));
    let mut fight = timed(&muster, 1, &[]);
    land(&mut fight, 3, &[(0, 5), (2, 0)]);
    land(&mut fight, 4, &[(1, 5)]);
    land(&mut fight, 5, &[(2, 5), (0, 0)]);
    while fight.state.statuses[6].life > 0 {
        attack(&mut fight, 0);
    }
    let accounts = Debriefing::of(&muster, &fight.state, Resolution::Victory).accounts;
    let earned = Vec::from_iter(accounts[..3].iter().map(|it| (it.record.kills, it.morale, it.promotion)));
    assert_eq!(earned, [(2, 4, 0), (1, 2, 0), (1, 0, 3)], "a kill by hand gives no morale");
}

#[test]
fn a_creature_shrugs_off_most_of_a_bullet() {
    let cases = [
        ("infant", [0, 1, 2, 3, 4, 24, 100]),
        ("young_male", [0, 0, 1, 1, 1, 6, 25]),
        ("young_female", [0, 0, 1, 1, 1, 6, 25]),
        ("adult_male", [0, 0, 0, 1, 1, 4, 17]),
        ("adult_female", [0, 0, 0, 1, 1, 4, 17]),
        ("queen", [0, 0, 0, 0, 1, 3, 13]),
    ];
    for (class, expected) in cases {
        let muster = riflemen(1, json!({"class": class, "life": 200}));
        let taken = [0, 1, 2, 3, 4, 24, 100].map(|damage| {
            let mut fight = timed(&muster, 1, &[]);
            land(&mut fight, 1, &[(0, damage)]);
            200 - fight.state.statuses[1].life
        });
        assert_eq!(taken, expected, "{class}");
    }
}

#[test]
fn the_unconscious_lie_still_but_a_creature_fights_on() {
    let enemies =
        json!([{"class": "troop", "life": 14}, {"class": "troop", "life": 15}, {"class": "infant", "life": 1}]);
    let muster = muster(json!([{"class": "merc", "life": 200}]), enemies);
    let mut turns = [0; 4];
    for seed in 0..3000 {
        let mut fight = timed(&muster, seed, &[9000, 0, 0, 0]);
        for attack in attacks(&slice(&mut fight)) {
            turns[attack.attacker] += 1;
        }
        assert_eq!(fight.state.statuses[1].timer, 0);
    }
    assert_eq!(turns[..3], [0, 0, 3000]);
    assert_share(turns[3], 3000, 0.93);
}

#[test]
fn mercs_earn_chances_to_learn() {
    let muster = riflemen(2, json!({"class": "troop", "life": 200}));
    let mut fight = timed(&muster, 1, &[]);
    let chances = |fight: &Firefight, who: usize| fight.state.statuses[who].record.chances;
    land(&mut fight, 0, &[(2, 2), (2, 0)]);
    assert_eq!(chances(&fight, 0), [0, 5, 1]);
    land(&mut fight, 2, &[(1, 9), (1, 0)]);
    attack(&mut fight, 1);
    assert_eq!([chances(&fight, 1), chances(&fight, 2)], [[9, 0, 0], [0; 3]]);
    land(&mut fight, 0, &[(2, 69), (2, 0), (2, 4)]);
    assert_eq!(chances(&fight, 0), [0, 5, 35], "nothing accrues below 10 life");
    let dodges = (0..40).map(|_| attack(&mut fight, 2)).filter(|it| it.target == 1 && it.harm.is_none()).count() as i32;
    assert!(dodges > 0);
    assert_eq!(chances(&fight, 1)[1], 3 * dodges);
}

#[test]
fn chances_become_points() {
    assert_eq!(Lesson::Marksmanship.terms(60, 80), (52, 25));
    assert_eq!(Lesson::Marksmanship.terms(10, 100), (99, 25));
    assert_eq!(Lesson::Agility.terms(60, 80), (40, 50));
    assert_eq!(Lesson::Experience.terms(3, 25), (53, 1050));

    let merc = Soldier { marksmanship: 1, agility: 0, wisdom: 100, level: 1, ..Soldier::new("", Class::Merc) };
    let [marksmanship, agility, experience] = gains(&merc, [400, 400, 0], &mut Dice::new(1));
    let successes = marksmanship.points * 25 + marksmanship.progress[0];
    assert!((385..=400).contains(&successes), "{successes}");
    assert_eq!((agility.points, agility.progress[0]), (0, 0));
    assert_eq!((experience.points, experience.progress), (1, [successes - 350, 700]));
}
