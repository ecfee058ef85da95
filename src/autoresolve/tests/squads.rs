//! Grid squads.

use std::sync::Arc;

use super::*;
use crate::autoresolve::squads::SquadResult;
use crate::battle::{Battle, Side, Winner};
use crate::testing::{duel, for_seeds, program, sample};

fn start_with(battle: &mut Battle, side: Side, unit: &str, health: i64) {
    battle.armies[side].start.health.push((unit.to_owned(), health));
}

#[test]
fn swapping_colours_mirrors_every_seed() {
    for_seeds(60, |generator| {
        let mut battle = generator.battle();
        Arc::make_mut(&mut battle.rulebook.rulebook).budget = None;
        start_with(&mut battle, Side::Red, "U1", generator.dice.between(0, 13));
        let straight = Squads::new(&battle).unwrap().play(battle.seed);
        battle.armies.reverse();
        let mut swapped = Squads::new(&battle).unwrap().play(battle.seed);
        swapped.health.reverse();
        assert_eq!(swapped.health, straight.health);
        let by_captains = match (straight.health[0][0], straight.health[1][0]) {
            (0, _) => [Winner::Red, Winner::Blue],
            (_, 0) => [Winner::Blue, Winner::Red],
            _ => [Winner::Draw; 2],
        };
        assert_eq!([straight.winner, swapped.winner], by_captains);
    });
}

#[test]
fn equal_squads_have_equal_odds() {
    let squads = Squads::new(&duel(sample("turtle"), sample("turtle"))).unwrap();
    assert_share((0..1000).filter(|&seed| squads.play(seed).winner == Winner::Blue).count(), 1000, 0.5);
}

#[test]
fn health_carries_in_and_out_in_proportion() {
    let squad = || program("Ada captain c5, Kay knight c1, Robin archer b4", json!([]));
    let mut battle = duel(squad(), squad());
    start_with(&mut battle, Side::Blue, "Ada", 10);
    start_with(&mut battle, Side::Blue, "Kay", 0);
    let squads = Squads::new(&battle).unwrap();
    let ada = &squads.muster.fighters[0].line.soldier;
    assert_eq!((ada.life, ada.max_life), (25, 100));
    for seed in 0..100 {
        let report = squads.muster.play(seed, &NO_ORDERS);
        let health = squads.result(&report).health.concat();
        for (who, start) in [10, 0, 16, 40, 28, 16].into_iter().enumerate() {
            let life = f64::from(squads.muster.fighters[who].line.soldier.life.max(1));
            assert_eq!(f64::from(health[who]), (f64::from(start * report.accounts[who].life) / life).ceil());
        }
        assert_eq!(report.accounts[1].record.attacks, 0);
    }
}

#[test]
fn two_captains_too_hurt_to_fight_draw() {
    let mut battle = duel(program("Ada captain c5", json!([])), program("Rex captain c5", json!([])));
    start_with(&mut battle, Side::Blue, "Ada", 1);
    start_with(&mut battle, Side::Red, "Rex", 3);
    assert_eq!(Squads::new(&battle).unwrap().play(1), SquadResult { winner: Winner::Draw, health: [vec![1], vec![3]] });
}

#[test]
fn a_given_profile_replaces_the_derived_one() {
    let mut battle = duel(program("Ada captain c5, Kay knight c1", json!([])), sample("turtle"));
    let wins = |battle: &Battle| {
        let squads = Squads::new(battle).unwrap();
        (0..200).filter(|&seed| squads.play(seed).winner == Winner::Blue).count()
    };
    let before = wins(&battle);
    let knight =
        Arc::make_mut(&mut battle.rulebook.rulebook).kinds.iter_mut().find(|kind| kind.name == "knight").unwrap();
    let derived = knight.derived_profile();
    knight.profile = Some(crate::rulebook::Profile { impact: 200, armour: 100, ranged: true, level: 10, ..derived });
    for unit in &mut battle.program_mut(Side::Red).units {
        if unit.kind == "knight" {
            unit.kind = "guard".into();
        }
    }
    assert!(wins(&battle) > before + 10);
}

#[test]
fn derived_profiles_are_always_valid() {
    for stat in [0, 1, 50, 9999] {
        for kind in &crate::formats::builtin::classic().kinds {
            let mut kind =
                crate::rulebook::Kind { health: stat.max(1), attack: stat, defense: stat, cost: stat, ..kind.clone() };
            kind.profile = Some(kind.derived_profile());
            assert_eq!(kind.problems(), []);
        }
    }
}
