//! The patches in `examples/patches`.

use std::path::Path;

use super::*;
use crate::damage::tests::with;
use crate::library::read_patch;

fn under(name: &str, changes: Value) -> Ends {
    let patch = read_patch(&Path::new("examples/patches").join(name).with_extension("lua")).unwrap();
    Calculator::new(Constants::default(), &[patch]).unwrap().price(&blow(changes)).unwrap().damage
}

fn named(creature: &str) -> Value {
    json!({"creature": creature})
}

#[test]
fn each_heroes_patch_has_its_rule() {
    let plain = [80, 160];
    let skills = "PRIMARY_SKILL 2 subtype=attack source=artifact, PRIMARY_SKILL 1 subtype=attack source=heroBaseSkill, \
        PRIMARY_SKILL 9 subtype=attack source=spellEffect";
    let (slayer, hater) =
        (with("SLAYER 10 mastery=2, SLAYER 99"), with("HATES_TRAIT 50 subtype=FLYING, HATES_TRAIT 9"));
    let avenger = |count: i32| json!({"count": count, "start_count": 21, "bonuses": [{"type": "REVENGE"}]});
    for (patch, changes, expected) in [
        ("siegeWeapon", json!({"attacker": with(&format!("SIEGE_WEAPON 0, {skills}"))}), [320, 640]),
        ("siegeWeapon", json!({"attacker": with(skills)}), plain),
        ("frenzy", json!({"attacker": with("IN_FRENZY 105")}), [120, 240]),
        (
            "frenzy",
            json!({"attacker": with("IN_FRENZY 100"), "defender": with("ENEMY_DEFENCE_REDUCTION 40")}),
            [100, 200],
        ),
        ("frenzy", json!({"defender": with("IN_FRENZY 0")}), [160, 320]),
        ("slayer", json!({"attacker": slayer, "defender": with("KING 2")}), [120, 240]),
        ("slayer", json!({"attacker": slayer, "defender": with("KING 3")}), plain),
        ("slayer", json!({"attacker": slayer}), plain),
        ("forgetfulness", json!({"attacker": with("FORGETFULL 25"), "shooting": true}), [60, 120]),
        ("forgetfulness", json!({"attacker": with("FORGETFULL 25")}), plain),
        (
            "magicElemental",
            json!({"attacker": named("core:magicElemental"), "defender": with("LEVEL_SPELL_IMMUNITY 5")}),
            [40, 80],
        ),
        (
            "magicElemental",
            json!({"attacker": named("core:magicElemental"), "defender": with("LEVEL_SPELL_IMMUNITY 4")}),
            plain,
        ),
        (
            "psychicElemental",
            json!({"attacker": named("core:psychicElemental"), "defender": with("MIND_IMMUNITY 0")}),
            [40, 80],
        ),
        ("psychicElemental", json!({"defender": with("MIND_IMMUNITY 0")}), plain),
        ("hatesTrait", json!({"attacker": hater, "defender": with("FLYING 0")}), [120, 240]),
        ("hatesTrait", json!({"attacker": hater, "defender": with("SWIMMING 0")}), plain),
        ("revenge", json!({"attacker": avenger(10)}), [160, 320]),
        ("revenge", json!({"attacker": avenger(30)}), [240, 480]),
    ] {
        assert_eq!(under(&format!("heroes/{patch}"), changes.clone()), expected, "{patch}: {changes}");
    }
}

#[test]
fn a_giant_has_twice_the_health() {
    let against = |health: i32| json!({"attacker": with("GIANT_SLAYER 50"), "defender": {"health": health}});
    assert_eq!([59, 60].map(|health| under("giant_slayer", against(health))), [[80, 160], [120, 240]]);
}

#[test]
fn a_last_stand_begins_at_half_health() {
    let left =
        |health: i32| json!({"defender": {"first_health": health, "bonuses": [{"type": "LAST_STAND", "value": 10}]}});
    assert_eq!([13, 12].map(|health| under("last_stand", left(health))), [[80, 160], [60, 120]]);
}
