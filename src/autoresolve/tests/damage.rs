//! Damage and armour. Each test redoes the sum from the rolls that real attacks report.

use std::collections::BTreeSet;

use super::*;
use crate::autoresolve::wound::{BodyPart, BulletHarm, Harm};

/// The hits among the first attacks of many battles.
fn hits(merc: Value, target: Value) -> Vec<(i32, Harm)> {
    let cannon = json!({"cannon": {"type": "gun", "impact": 60}});
    let muster = muster_of(json!({"weapons": cannon, "allies": [merc], "enemies": [target]}));
    let first = (0..3000).map(|seed| attack(&mut fight(&muster, seed), 0));
    first.filter_map(|attack| Some((attack.contest.hit_by?, attack.harm?))).collect()
}

fn bullets(gun: &str, ammo: &str, armour: Value) -> Vec<(i32, BulletHarm)> {
    let merc = json!({"class": "merc", "weapons": [{"name": gun, "ammo": ammo}]});
    let bullet = |(hit_by, harm)| if let Harm::Bullet(bullet) = harm { (hit_by, bullet) } else { panic!("{harm:?}") };
    hits(merc, json!({"class": "troop", "life": 100, "armour": armour})).into_iter().map(bullet).collect()
}

#[test]
fn a_bullet_finds_a_part_and_is_scaled_by_it() {
    let bullets = bullets("pistol", "regular", json!([]));
    for (part, chance, [times, over]) in
        [(BodyPart::Head, 0.15, [3, 2]), (BodyPart::Legs, 0.15, [1, 4]), (BodyPart::Torso, 0.7, [1, 1])]
    {
        let there = Vec::from_iter(bullets.iter().filter(|(_, bullet)| bullet.part == part));
        assert_share(there.len(), bullets.len(), chance);
        for (hit_by, bullet) in there.into_iter().filter(|(_, bullet)| !bullet.lethal) {
            assert_eq!(bullet.damage, 21 * (100 + bullet.variation + hit_by / 2) / 100 * times / over);
        }
    }
    assert_eq!(BTreeSet::from_iter(bullets.iter().map(|(_, bullet)| bullet.variation)), BTreeSet::from_iter(-25..=25));
}

#[test]
fn the_margin_of_a_hit_includes_some_of_the_defenders_luck() {
    for defence in [200, 1000] {
        let muster = rated(
            muster(json!([{"class": "merc"}]), json!([{"class": "troop", "life": 5}])),
            &[(500, 1), (1, defence)],
        );
        let mut negative = 0;
        let mut moved = 0;
        for contest in (0..500).map(|seed| attack(&mut fight(&muster, seed), 0).contest) {
            let Some(hit_by) = contest.hit_by else { continue };
            let [plain, full] = [contest.defence_roll, defence].map(|less| (contest.attack_roll - less) / 10);
            assert!((plain.min(full)..=plain.max(full)).contains(&hit_by), "{contest:?}");
            negative += i32::from(hit_by < 0);
            moved += i32::from(hit_by != plain);
        }
        assert!(negative > 0 && moved > 0);
    }
}

#[test]
fn ammunition_changes_impact_and_protection() {
    let cases = [
        ("regular", 30, 3),
        ("hollow_point", 45, 3),
        ("ap", 22, 3),
        ("super_ap", 15, 3),
        ("he", 30, 4),
        ("heat", 22, 4),
    ];
    for (ammo, protection, thirds) in cases {
        for (hit_by, bullet) in bullets("rifle", ammo, json!(["spectra_helmet", "spectra_vest", "spectra_leggings"])) {
            let impact = 30 * (100 + bullet.variation + hit_by / 2) / 100 * thirds / 3;
            let through = match ammo {
                "hollow_point" => (impact - protection).max(0) * 17 / 10,
                _ => (impact - protection).max((impact + 5) / 10),
            };
            let layer = bullet.layers.into_iter().flatten().next().unwrap();
            assert_eq!((bullet.impact, layer.protection, bullet.through), (impact, protection, through), "{ammo}");
            assert_eq!(layer.condition, 100 - if protection > impact { impact } else { 30 } * 15 / 100);
        }
    }
}

#[test]
fn plates_go_first_and_spare_the_vest_if_they_hold() {
    let torso = bullets("pistol", "hollow_point", json!(["kevlar_vest", "ceramic_plates"]));
    let mut spared = BTreeSet::new();
    for (_, bullet) in torso.into_iter().filter(|(_, bullet)| bullet.part == BodyPart::Torso) {
        let [plates, vest] = bullet.layers;
        assert_eq!(plates.map(|layer| (layer.slot, layer.protection)), Some((ArmourSlot::Plates, 22)));
        assert_eq!(vest.is_none(), bullet.impact <= 22);
        spared.insert(vest.is_none());
    }
    assert_eq!(spared.len(), 2);
}

#[test]
fn worn_armour_has_gaps_and_falls_apart() {
    let layers = Vec::from_iter(
        bullets("rifle", "regular", json!([{"name": "flak_jacket", "condition": 11}]))
            .into_iter()
            .filter_map(|it| it.1.layers[1]),
    );
    let count = |protection: i32, condition: i32| {
        layers.iter().filter(|layer| (layer.protection, layer.condition) == (protection, condition)).count()
    };
    assert_share(count(10, 0), layers.len(), 0.11);
    assert_share(count(0, 11), layers.len(), 0.79);

    let muster = muster(
        json!([{"class": "merc", "weapons": ["rifle"]}]),
        json!([{"class": "troop", "armour": ["flak_jacket"]}]),
    );
    let mut fight = fight(&muster, 1);
    fight.state.statuses[1].conditions = [0; 4];
    let is_stopped = |harm| matches!(harm, Harm::Bullet(bullet) if bullet.layers != [None; 2]);
    assert!(!(0..30).any(|_| attack(&mut fight, 0).harm.is_some_and(is_stopped)));
}

#[test]
fn a_grave_wound_kills_outright() {
    let mut seen = BTreeSet::new();
    for (_, bullet) in bullets("cannon", "regular", json!([])) {
        let plain = bullet.part.scale(bullet.through);
        let mortal = match bullet.part {
            BodyPart::Head => (56..100).contains(&plain),
            BodyPart::Torso => plain > 55,
            BodyPart::Legs => false,
        };
        let expected = if mortal { plain.max(100)..=plain.max(109) } else { plain..=plain };
        assert!(expected.contains(&bullet.damage), "{bullet:?}");
        seen.insert((bullet.part, mortal));
    }
    assert_eq!(seen.len(), 5);
}

#[test]
fn melee_ignores_armour_and_weakens_with_wounds() {
    for (weapons, life, expected) in
        [(json!(["knife"]), 80, 25), (json!(["knuckles"]), 80, 31), (json!([]), 80, 24), (json!([]), 20, 18)]
    {
        let merc =
            json!({"class": "merc", "level": 7, "strength": 81, "life": life, "max_life": 80, "weapons": weapons});
        for (hit_by, harm) in hits(merc, json!({"class": "queen"})) {
            let Harm::Melee { base, variation, damage } = harm else { panic!("{harm:?}") };
            assert_eq!((base, damage), (expected, expected * (100 + variation + hit_by / 2) / 100));
        }
    }
    let muster = muster(json!([{"class": "merc"}]), json!([{"class": "queen", "life": 200}]));
    let mut fight = fight(&muster, 1);
    let damage = (0..20).find_map(|_| attack(&mut fight, 0).harm).unwrap().damage();
    assert_eq!(fight.state.statuses[1].life, 200 - damage);
}

#[test]
fn the_torso_rule_never_lowers_a_hit() {
    let merc = json!({"class": "merc", "weapons": ["cannon"]});
    let mut over_85 = 0;
    for (_, harm) in hits(merc, json!({"class": "adult_male", "life": 20})) {
        let Harm::Bullet(bullet) = harm else { panic!("{harm:?}") };
        assert_eq!(bullet.damage, bullet.part.scale(bullet.through), "{bullet:?}");
        over_85 += i32::from(bullet.part == BodyPart::Torso && bullet.damage > 85);
    }
    assert!(over_85 > 0);
}

#[test]
fn a_stronger_gun_kills_a_creature_sooner() {
    let slices = |impact: i32| -> u32 {
        let muster = muster_of(json!({
            "weapons": {"cannon": {"type": "gun", "impact": impact}},
            "allies": [{"class": "merc", "life": 200, "weapons": ["cannon"]}],
            "enemies": [{"class": "adult_male", "life": 60, "breath": 0}],
        }));
        (0..100).map(|seed| muster.play(seed, &NO_ORDERS).slices).sum()
    };
    let totals = [40, 70, 120, 200].map(slices);
    assert!(totals.is_sorted_by(|weaker, stronger| weaker > stronger), "{totals:?}");
}
