//! The native rules, on blows whose figures can be followed by hand.

use serde_json::{Value, json};

use super::combine::combine;
use super::*;
use crate::formats::read_blows;
use crate::testing::for_seeds;

/// Ten attackers of 8–16 against twenty defenders of 25 health, at equal attack and defence, but for `changes`.
pub fn blow(changes: Value) -> Blow {
    let mut blow = json!({
        "attacker": {"creature": "wolf", "count": 10, "damage": [8, 16], "attack": 20, "defense": 10, "health": 30},
        "defender": {"creature": "sheep", "count": 20, "health": 25, "defense": 20},
    });
    for (key, value) in changes.as_object().unwrap() {
        match value.as_object() {
            Some(fields) => blow[key].as_object_mut().unwrap().extend(fields.clone()),
            None => blow[key] = value.clone(),
        }
    }
    read_blows(&blow.to_string()).unwrap().0.remove(0)
}

/// A stack's bonuses from `"HATE 50 subtype=sheep, SHOOTER 0"`.
pub fn with(bonuses: &str) -> Value {
    let bonus = |text: &str| {
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut bonus = json!({"type": words[0], "value": words[1].parse::<i32>().unwrap()});
        for (key, value) in words[2..].iter().map(|word| word.split_once('=').unwrap()) {
            bonus[key] = value.parse::<i32>().map_or_else(|_| value.into(), Value::from);
        }
        bonus
    };
    json!({"bonuses": bonuses.split(',').map(bonus).collect::<Value>()})
}

fn native() -> Calculator {
    Calculator::new(Constants::default(), &[]).unwrap()
}

fn price(changes: Value) -> Price {
    native().price(&blow(changes)).unwrap()
}

#[track_caller]
fn check<const N: usize>(cases: [(Value, Ends); N]) {
    for (changes, damage) in cases {
        assert_eq!(price(changes.clone()).damage, damage, "{changes}");
    }
}

#[test]
fn an_exposed_target_adds_one_more_raising_factor() {
    check([
        (json!({"exposed": 100}), [160, 320]),
        (json!({"exposed": 50, "lucky": true}), [200, 400]),
        (json!({"exposed": 100, "unlucky": true}), [80, 160]),
    ]);
}

#[test]
fn base_damage_follows_bless_and_curse() {
    check([
        (json!({}), [80, 160]),
        (json!({"attacker": {"damage": [0, 0]}}), [10, 10]),
        (json!({"attacker": with("ALWAYS_MAXIMUM_DAMAGE 0")}), [160, 160]),
        (json!({"attacker": with("ALWAYS_MAXIMUM_DAMAGE 2")}), [180, 180]),
        (json!({"attacker": with("ALWAYS_MINIMUM_DAMAGE 3")}), [50, 50]),
        (json!({"attacker": with("ALWAYS_MINIMUM_DAMAGE 30")}), [10, 10]),
        (json!({"attacker": with("ALWAYS_MAXIMUM_DAMAGE 3, ALWAYS_MINIMUM_DAMAGE 1")}), [100, 180]),
    ]);
}

#[test]
fn attack_and_defence_scale_up_to_their_caps() {
    check([
        (json!({"attacker": {"attack": 30}}), [120, 240]),
        (json!({"attacker": {"attack": 500}}), [400, 800]),
        (json!({"defender": {"defense": 30}}), [60, 120]),
        (json!({"defender": {"defense": 500}}), [24, 48]),
        // 45% of 20 is 9, and one more point always goes.
        (json!({"attacker": with("ENEMY_DEFENCE_REDUCTION 45")}), [120, 240]),
        (json!({"attacker": with("ENEMY_DEFENCE_REDUCTION 100")}), [160, 320]),
        (json!({"attacker": with("ENEMY_DEFENCE_REDUCTION 45 range=ranged")}), [80, 160]),
        (json!({"defender": with("ENEMY_ATTACK_REDUCTION 48")}), [60, 120]),
        (json!({"defender": with("ENEMY_ATTACK_REDUCTION 48 range=melee"), "shooting": true}), [80, 160]),
    ]);
}

#[test]
fn each_factor_counts_only_when_its_condition_holds() {
    let plain = [80, 160];
    let raised = [120, 240];
    let halved = [40, 80];
    let boost = with("PERCENTAGE_DAMAGE_BOOST 50 subtype=damageTypeRanged");
    let doubler = with("BONUS_DAMAGE_PERCENTAGE 50 subtype=wolf");
    let shield = with("GENERAL_DAMAGE_REDUCTION 50 subtype=damageTypeMelee");
    check([
        (json!({"attacker": boost, "shooting": true}), raised),
        (json!({"attacker": boost}), plain),
        (json!({"attacker": with("GENERAL_DAMAGE_PREMY 50 range=ranged")}), raised),
        (json!({"lucky": true}), [160, 320]),
        (json!({"death_blow": true}), [160, 320]),
        (json!({"attacker": with("JOUSTING 10"), "charge_distance": 5}), raised),
        (json!({"attacker": with("JOUSTING 10"), "defender": with("CHARGE_IMMUNITY 0"), "charge_distance": 5}), plain),
        (json!({"attacker": doubler, "double_damage": true}), raised),
        (json!({"attacker": doubler}), plain),
        (json!({"double_damage": true}), plain),
        (json!({"attacker": with("HATE 50 subtype=sheep, HATE 70 subtype=goat")}), raised),
        (json!({"defender": with("GENERAL_DAMAGE_REDUCTION 50")}), halved),
        (json!({"defender": shield}), halved),
        (json!({"defender": shield, "shooting": true}), plain),
        (json!({"shooting": true, "range_penalty": true}), halved),
        (json!({"shooting": true, "wall_penalty": true}), halved),
        (json!({"range_penalty": true, "wall_penalty": true}), plain),
        (json!({"attacker": with("SHOOTER 0")}), halved),
        (json!({"attacker": with("SHOOTER 0, NO_MELEE_PENALTY 0")}), plain),
        (json!({"attacker": with("GENERAL_ATTACK_REDUCTION 50 range=melee")}), halved),
        (json!({"attacker": with("GENERAL_ATTACK_REDUCTION 50 range=ranged")}), plain),
        (json!({"unlucky": true}), halved),
        (json!({"defender": with("VULNERABLE_FROM_BACK 50"), "from_back": true}), raised),
        (json!({"defender": with("VULNERABLE_FROM_BACK 50")}), plain),
        (json!({"attacker": with("REVENGE 0, FORGETFULL 50, IN_FRENZY 100"), "shooting": true}), plain),
    ]);
}

#[test]
fn raising_factors_add_and_lowering_ones_multiply() {
    check([
        (json!({"lucky": true, "death_blow": true}), [240, 480]),
        (json!({"defender": with("GENERAL_DAMAGE_REDUCTION 25, GENERAL_DAMAGE_REDUCTION 25")}), [40, 80]),
        (
            json!({"defender": with("GENERAL_DAMAGE_REDUCTION 25, GENERAL_DAMAGE_REDUCTION 25 source=spellEffect")}),
            [45, 90],
        ),
        (json!({"attacker": with("GENERAL_DAMAGE_PREMY -25"), "lucky": true}), [120, 240]),
        (json!({"defender": with("GENERAL_DAMAGE_REDUCTION 300")}), [1, 1]),
    ]);
    assert_eq!(price(json!({"lucky": true, "unlucky": true})).before_defense, [160, 320]);
}

#[test]
fn there_is_one_rounding_and_no_epsilon() {
    // In f64, 200 × 1.15 is a hair under 230.
    check([(json!({"attacker": {"attack": 23, "damage": [20, 20]}}), [229, 229])]);
}

#[test]
fn the_cap_comes_last() {
    let capped = price(json!({"defender": with("DAMAGE_RECEIVED_CAP 450")}));
    assert_eq!((capped.damage, capped.before_defense, capped.kills), ([80, 112], [80, 112], [3, 4]));
    check([(json!({"defender": with("DAMAGE_RECEIVED_CAP 3")}), [0, 0])]);
}

#[test]
fn kills_start_from_the_first_creature_and_stop_at_the_last() {
    assert_eq!(price(json!({"defender": {"first_health": 5}})).kills, [4, 7]);
    assert_eq!(price(json!({"defender": {"count": 5}})).kills, [3, 5]);
    assert_eq!(price(json!({"defender": {"health": 160}})).kills, [0, 1]);
}

#[test]
fn bonus_values_combine_by_their_types() {
    for (bonuses, value) in [
        ("X 7, X -3", 4),
        ("X 10 value_type=BASE_NUMBER, X 55 value_type=PERCENT_TO_BASE, X 4", 19),
        ("X 9, X 50 value_type=PERCENT_TO_ALL", 13),
        ("X 9 source=army, X 50 source=army value_type=PERCENT_TO_SOURCE, X 9", 22),
        ("X 9 source=creatureAbility, X 50 target_source=creatureAbility value_type=PERCENT_TO_TARGET_TYPE", 14),
        ("X -9 source=creatureAbility, X 50 source=creatureAbility value_type=PERCENT_TO_SOURCE", -14),
        ("X 3, X 8 value_type=INDEPENDENT_MAX, X 6 value_type=INDEPENDENT_MAX", 8),
        ("X 3, X 8 value_type=INDEPENDENT_MAX, X 5 value_type=INDEPENDENT_MIN", 5),
        ("X 2 value_type=INDEPENDENT_MAX, X 40 value_type=INDEPENDENT_MIN", 40),
        ("X 2147483647, X 2147483647", i32::MAX),
    ] {
        assert_eq!(combine(blow(json!({"attacker": with(bonuses)})).attacker.bonuses.all().iter()), value, "{bonuses}");
    }
}

#[test]
fn a_breakdown_names_what_counted() {
    let blow = blow(json!({
        "attacker": with("JOUSTING 5"), "defender": {"defense": 12}, "charge_distance": 2, "unlucky": true,
    }));
    let rows = native().explain(&blow).unwrap().rows();
    let rows: Vec<String> = rows.iter().map(|(title, value)| format!("{title}: {value}")).collect();
    let factors = ["Attack 20 over defence 12: +40%", "Jousting, 2 squares: +10%", "Unlucky blow: −50%"];
    assert_eq!(rows, [&["Base: 80 – 160"], factors.as_slice(), &["Range: 60 – 120"]].concat());
}

/// Any numbers at all, the extremes among them, with bonuses of every native type.
pub fn wild_blow(maker: &mut crate::testing::Generator) -> Blow {
    use crate::words::Keyword;
    let stack = |maker: &mut crate::testing::Generator| {
        let [count, low, attack, defense, health] = [(); 5].map(|()| maker.pick(&[0, 1, 3, 17, 40, 250, i32::MAX]));
        let bonus = |_| Bonus {
            source: maker.pick(BonusSource::ALL),
            value_type: maker.pick(ValueType::ALL),
            subtype: maker.pick(&[None, Some(Bonus::MELEE_DAMAGE), Some("wolf")]).map(str::to_owned),
            ..Bonus::new(
                BonusType::Known(maker.pick(NativeBonus::ALL)),
                maker.pick(&[i32::MIN, -30, 0, 20, 75, i32::MAX]),
            )
        };
        let damage = [low, low.saturating_add(5)];
        let bonuses = (0..6).map(bonus).collect();
        Stack {
            creature: Some("wolf".into()),
            count,
            start_count: count,
            damage,
            attack,
            defense,
            health,
            first_health: health,
            bonuses,
        }
    };
    let [shooting, lucky, unlucky, death_blow, double_damage, range_penalty, wall_penalty, from_back] =
        [(); 8].map(|()| maker.dice.percent(40));
    let attacker = stack(maker);
    let defender = stack(maker);
    let charge_distance = maker.pick(&[-1, 0, 4, i32::MAX]);
    Blow {
        attacker,
        defender,
        shooting,
        lucky,
        unlucky,
        death_blow,
        double_damage,
        range_penalty,
        wall_penalty,
        from_back,
        charge_distance,
        exposed: maker.pick(&[0, 0, 100, 400]),
    }
}

#[test]
fn any_blow_gets_ordered_ranges() {
    for_seeds(2000, |maker| {
        let blow = wild_blow(maker);
        let Price { damage, kills, before_defense } = native().price(&blow).unwrap();
        assert!(0 <= damage[0] && damage[0] <= damage[1] && damage[1] <= before_defense[1]);
        assert!(kills[0] <= kills[1] && kills[1] <= blow.defender.count.into());
    });
}
