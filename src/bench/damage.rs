//! The damage calculator: native, under patches, and behind the cache of a batch.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use super::{Speed, grid, row};
use crate::battle::{Battle, Matchup};
use crate::chance::Dice;
use crate::damage::{Blow, Bonus, BonusSource, BonusType, Calculator, Constants, NativeBonus, Patch, Stack};
use crate::library::read_patch;
use crate::problem::{Error, Result};
use crate::rulebook::Rulebook;
use crate::words::Keyword;

const BLOWS: usize = 10_000;
const PATCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/patches");
const HEROES_BONUSES: [&str; 10] = [
    "SIEGE_WEAPON",
    "IN_FRENZY",
    "SLAYER",
    "KING",
    "FORGETFULL",
    "LEVEL_SPELL_IMMUNITY",
    "MIND_IMMUNITY",
    "HATES_TRAIT",
    "REVENGE",
    "PRIMARY_SKILL",
];

/// With two bonuses, of any type that a native step or a Heroes patch reads.
fn stack(dice: &mut Dice) -> Stack {
    let types: Vec<&str> = NativeBonus::ALL.iter().map(|known| known.word()).chain(HEROES_BONUSES).collect();
    let mut bonus = || {
        let name = types[dice.index(types.len())];
        let subtype = match name {
            "PERCENTAGE_DAMAGE_BOOST" => Some([Bonus::MELEE_DAMAGE, Bonus::RANGED_DAMAGE][dice.index(2)]),
            "HATE" | "BONUS_DAMAGE_PERCENTAGE" => Some("griffin"),
            "HATES_TRAIT" => Some("SHOOTER"),
            "PRIMARY_SKILL" => Some("attack"),
            _ => None,
        };
        let plain = Bonus::new(BonusType::named(name), dice.between(1, 50) as i32);
        Bonus {
            subtype: subtype.map(str::to_owned),
            source: BonusSource::ALL[dice.index(BonusSource::ALL.len())],
            ..plain
        }
    };
    let bonuses = [bonus(), bonus()].into_iter().collect();
    let mut up_to = |most| dice.between(1, most) as i32;
    let count = up_to(200);
    let least = up_to(30);
    let attack = up_to(40);
    let defense = up_to(40);
    let health = up_to(200);
    Stack {
        creature: Some(["griffin", "core:magicElemental", "core:psychicElemental"][dice.index(3)].into()),
        count,
        start_count: count + 10,
        damage: [least, least + 10],
        attack,
        defense,
        health,
        first_health: (health + 1) / 2,
        bonuses,
    }
}

fn mixed_blows() -> Vec<Blow> {
    let mut dice = Dice::new(1);
    let blow = |_| Blow {
        attacker: stack(&mut dice),
        defender: stack(&mut dice),
        shooting: dice.percent(40),
        lucky: dice.percent(10),
        unlucky: dice.percent(5),
        death_blow: dice.percent(5),
        double_damage: dice.percent(5),
        range_penalty: dice.percent(30),
        wall_penalty: dice.percent(10),
        from_back: dice.percent(20),
        charge_distance: dice.between(0, 6) as i32,
        exposed: 0,
    };
    (0..BLOWS).map(blow).collect()
}

fn heroes_patches() -> Result<Vec<Patch>> {
    let files = std::fs::read_dir(Path::new(PATCHES).join("heroes"));
    let files = files.map_err(|fault| Error::new(format!("the Heroes patches cannot be listed: {fault}")))?;
    let mut paths: Vec<_> = files.flatten().map(|file| file.path()).collect();
    paths.sort();
    paths.iter().map(|path| read_patch(path)).collect()
}

/// The reference battle with `bonus` on every kind, with and without the patch that reads it.
fn slowdown(patch: &str, bonus: &str) -> Result<f64> {
    let battle = grid::reference_battle()?;
    let mut rulebook = Rulebook::clone(battle.rules());
    for kind in &mut rulebook.kinds {
        kind.bonuses.push(Bonus::new(BonusType::named(bonus), 10));
    }
    let under = |patches: Vec<Patch>| {
        let rulebook = Arc::new(Rulebook { patches, ..rulebook.clone() }).into();
        Matchup::new(&Battle { rulebook, ..battle.clone() })
    };
    let matchups = [under(Vec::new())?, under(vec![read_patch(&Path::new(PATCHES).join(patch))?])?];
    let [native, patched] = Speed::of_each(matchups, |matchup| grid::play(matchup, 50_000, 1))?;
    Ok(native.median / patched.median)
}

pub fn run() -> Result<()> {
    let blows = mixed_blows();
    let native = Calculator::new(Constants::default(), &[])?;
    let heroes = Calculator::new(Constants::default(), &heroes_patches()?)?;
    // The calculator itself remembers nothing, so none of this is a cache hit.
    let [native, heroes] = Speed::of_each([(native, 100), (heroes, 10)], |(calculator, passes)| {
        for _ in 0..*passes {
            for blow in &blows {
                black_box(calculator.price(black_box(blow))?);
            }
        }
        Ok(passes * BLOWS as u64)
    })?;
    row("native, mixed blows with four bonuses", native.in_words("blows"));
    row("the same under the eight Heroes patches, uncached", heroes.in_words("blows"));
    for (what, patch, bonus) in [
        ("odds with a patch that adds a factor from a bonus", "giant_slayer.lua", "GIANT_SLAYER"),
        ("odds with a patch that reads health", "last_stand.lua", "LAST_STAND"),
    ] {
        row(what, format!("{:.2}× the time of a beat without", slowdown(patch, bonus)?));
    }
    Ok(())
}
