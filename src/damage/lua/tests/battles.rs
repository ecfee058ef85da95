//! Patches in whole battles, where their prices are cached.

use std::sync::Arc;

use super::*;
use crate::battle::{Army, Battle, Matchup, Report};
use crate::jobs::Progress;
use crate::odds::{Batch, Outcomes};
use crate::rulebook::Rulebook;
use crate::testing::{act, duel, program, sample};

fn patched(battle: Battle, body: &str) -> Battle {
    let rulebook = Rulebook { patches: vec![patch("1.lua", body)], ..Rulebook::clone(battle.rules()) };
    Battle { rulebook: Arc::new(rulebook).into(), ..battle }
}

fn odds(body: &str, threads: usize) -> Result<Outcomes> {
    let armies = ["archer_line", "ninja_screen"].map(|stem| Army::new(sample(stem)));
    let battle = patched(Battle::new(armies, crate::formats::builtin::classic().clone().into()), body);
    Outcomes::count(&Matchup::new(&battle)?, Batch { first_seed: 1, battles: 200, threads }, &Progress::default())
}

#[test]
fn a_price_that_depends_on_health_is_not_reused_at_another() {
    let blue = program("Ada captain c5", json!([act("Ada")]));
    let battle = Battle { rounds: 3, ..duel(blue, program("Rex captain c5", json!(["pass"]))) };
    for half_of_what_is_left in [
        "function Script:getBaseDamage(info) return 1, info.defender:getFirstHPleft() / 2 end",
        "function Script:getBaseDamage(info)
            local left = 1
            while Base.getCasualties(self, info, left, left) == 0 do left += 1 end
            return 1, left / 2
        end",
    ] {
        let report = serde_json::to_value(Report::of(&patched(battle.clone(), half_of_what_is_left)).unwrap()).unwrap();
        assert_eq!(report["red"]["health"]["Rex"], 5);
    }
}

#[test]
fn odds_do_not_depend_on_the_threads() {
    let reads_health = running("return info.attacker:getFirstHPleft() / info.defender:getFirstHPleft()");
    let tries_to_count =
        format!("local seen = {{n = 0}} {}", running("pcall(function() seen.n += 1 end) return seen.n"));
    let counts = format!("local calls = 0 {}", running("calls += 1 return calls"));
    for body in [&reads_health, &tries_to_count, &counts] {
        assert_eq!([2, 5].map(|threads| odds(body, threads)), [odds(body, 1), odds(body, 1)]);
    }
    assert_ne!(odds(&reads_health, 1).unwrap(), odds(&running("return 0"), 1).unwrap());
    assert_eq!(odds(&tries_to_count, 3).unwrap(), odds(&running("return 0"), 1).unwrap());
    assert!(odds(&counts, 3).unwrap_err().to_string().contains("line 2: it changes the variable \"calls\""));
}

#[test]
fn a_boundless_blow_is_merely_fatal() {
    assert_eq!(odds(&running("return 1e300"), 1).unwrap(), odds(&running("return 1e6"), 1).unwrap());
}
