//! The roster file.

use super::*;
use crate::battle::Side;
use crate::formats::roster::samples;

#[test]
fn every_example_is_built_in_and_sound() {
    let stems = Vec::from_iter(samples().iter().map(|(stem, _)| stem.as_str()));
    for stem in ["creatures", "last_stand", "patrol_ambush", "town_defence"] {
        let (_, roster) = &samples()[stems.iter().position(|own| *own == stem).expect(stem)];
        assert_eq!(roster.problems(), []);
    }
}

#[test]
fn spelling_is_forgiven() {
    let sloppy = r#"{
        "Format": "Compgrid Roster", "version": "1", "LUCK": "1000", // luck is repaired
        "weapons": {"Sniper Rifle": {"impact": 40.0}},
        "allies": [{"class": "Green Militia", "Max Life": "70", "weapons": ["SNIPER-RIFLE"],},],
        "enemies": [{"name": 7, "class": "troop", "count": 2}],
    }"#;
    let muster = Muster::new(&formats::from_text(sloppy, Links::Sealed).unwrap()).unwrap();
    let line = &muster.fighters[0].line;
    let weapon = &line.kit.weapons[0].weapon;
    assert_eq!((muster.luck, line.soldier.life, weapon.impact, weapon.magazine), (Luck::Repaired, 70, 40, 5));
    assert_eq!(Vec::from_iter(muster.fighters.iter().map(|it| it.name.as_str())), ["Green militia", "7 1", "7 2"]);
}

#[test]
fn faults_name_their_place_and_cause() {
    let ally = |fields: Value| {
        let mut soldier = json!({"name": "Ox", "class": "merc"});
        soldier.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        json!({"allies": [soldier], "enemies": [{"class": "troop"}]})
    };
    let cases = [
        (ally(json!({"strength": 101})), r#""Ox": line 8: "strength" must be a whole number from 0 to 100, not 101"#),
        (ally(json!({"count": 0})), "from 1 to 1000, not 0"),
        (ally(json!({"count": 1000})), "it has 1001 combatants; the limit is 1000"),
        (ally(json!({"strenght": 1})), r#"did you mean "strength"?"#),
        (ally(json!({"class": "merk"})), r#"did you mean "merc"?"#),
        (ally(json!({"class": "elite"})), r#"allies, "Ox": the class "elite" belongs with the enemies"#),
        (ally(json!({"class": "escort"})), "the allies need at least one merc or militia"),
        (ally(json!({"life": 90, "max_life": 80})), "life is 90, above the max life of 80"),
        (ally(json!({"reinforcement": true})), "cannot be a reinforcement"),
        (ally(json!({"weapons": ["rifel"]})), r#"there is no weapon "rifel"; did you mean "rifle"?"#),
        (ally(json!({"weapons": vec!["knife"; 5]})), "it lists 5 weapons; the limit is 4"),
        (ally(json!({"weapons": [{"name": "revolver", "loaded": 7}]})), "holds only 6"),
        (ally(json!({"armour": ["kevlar"]})), r#"there is no armour "kevlar""#),
        (ally(json!({"armour": ["flak_jacket", "kevlar_vest"]})), "both go in the torso slot"),
        (ally(json!({"armour": [{"name": "flak_jacket", "condition": 9}]})), "from 10 to 100, not 9"),
        (json!({"enemies": [{"class": "queen", "weapons": ["knife"]}]}), "a creature carries no weapons"),
        (json!({"allies": [{"class": "merc"}]}), "the enemies need at least one enemy or creature"),
        (json!({"luck": 1500}), r#""luck" must be 2000 or 1000, not 1500"#),
        (json!({"weapons": {"axe": {"type": "blade"}}}), r#""axe": line 7: "impact" is missing"#),
        (json!({"weapons": {"rifle": {}, "Rifle": {}}}), "occurs twice"),
        (json!({"armour": {"hat": {"rating": 1}}}), r#""slot" is missing"#),
    ];
    for (fields, wanted) in cases {
        let message = read(fields).and_then(|roster| Muster::new(&roster)).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message:?} lacks {wanted:?}");
    }
}

#[test]
fn a_thousand_combatants_fight_to_the_end() {
    let army = |class: &str| json!([{"class": class, "count": 500, "weapons": ["rifle"]}]);
    let report = muster(army("merc"), army("troop")).play(1, &NO_ORDERS);
    assert_ne!(report.ending, Resolution::Stalemate);
    assert!(report.accounts.iter().filter(|account| account.fate == Fate::Dead).count() >= 500);
}

#[test]
fn version_1_still_plays_the_same() {
    let roster: Roster =
        formats::from_text(include_str!("../../../tests/fixtures/v1/roster.json"), Links::Sealed).unwrap();
    assert_eq!(Side::BOTH.map(|side| roster.headcount(side)), [6, 5]);
    let report = Muster::new(&roster).unwrap().play(roster.seed, &NO_ORDERS);
    let life = Vec::from_iter(report.accounts.iter().map(|account| account.life));
    assert_eq!(
        (report.ending, report.slices, life),
        (Resolution::Victory, 21, vec![80, 25, 49, 80, 80, 80, 0, 0, 0, 0, 0])
    );
}

#[test]
fn texts_past_their_limits_are_refused_before_they_are_copied() {
    let long = "x".repeat(MAX_NAME + 1);
    let ally = |key: &str, value: Value| json!({"allies": [{"class": "merc", "count": 999, key: value}]});
    let cases = [
        json!({"name": long}),
        json!({"description": "x".repeat(MAX_DESCRIPTION + 1)}),
        json!({"weapons": {&long: {"type": "gun", "impact": 1}}}),
        json!({"armour": {format!("flak_jacket{}", " ".repeat(MAX_NAME)): {}}}),
        ally("name", json!(long)),
        ally("weapons", json!([long])),
        ally("weapons", json!([{"name": long}])),
        ally("armour", json!([long])),
        ally("armour", json!([{"name": long}])),
    ];
    for fields in cases {
        let message = read(fields).unwrap_err().to_string();
        assert!(message.contains("characters; the limit is") && message.len() < 250, "{message}");
    }
}

#[test]
fn a_copy_of_the_longest_name_still_fits_in_a_file() {
    let longest = "é".repeat(MAX_NAME);
    let roster = read(json!({"allies": [{"class": "merc", "name": longest}]})).unwrap();
    assert!(roster.free_soldier_name(&longest).chars().count() <= MAX_NAME);
}
