//! Helpers for the tests of every module.

mod generate;

use serde_json::{Value, json};

pub use generate::Generator;

use crate::battle::{Army, Battle, Rolls};
use crate::formats::{self, Links, builtin};
use crate::program::Program;
use crate::rulebook::Rulebook;

/// A program from `"Ada captain c5, Kay knight c1"` and the tiles of its command, Main.
/// Further squares after a unit's first go to formations B to D.
pub fn program(squad: &str, tiles: Value) -> Program {
    program_with(squad, json!({"routines": [{"name": "Main", "command": true, "tiles": tiles}]}))
}

/// As [`program`], with any fields of the file given whole.
pub fn program_with(squad: &str, fields: Value) -> Program {
    let mut file = json!({"format": "compgrid-program", "version": 1, "name": "Test", "units": [], "formations": {}});
    for unit in squad.split(',') {
        let words: Vec<&str> = unit.split_whitespace().collect();
        file["units"].as_array_mut().unwrap().push(json!({"name": words[0], "kind": words[1]}));
        for (letter, square) in ["A", "B", "C", "D"].into_iter().zip(&words[2..]) {
            file["formations"][letter][words[0]] = json!(square);
        }
    }
    file.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    formats::from_text(&file.to_string(), Links::Sealed).unwrap()
}

/// An order to one unit, from `"Kay"`, `"Robin shoot"` or `"Robin shoot left"`.
pub fn act(order: &str) -> Value {
    let words: Vec<&str> = order.split_whitespace().collect();
    json!({"act": {"who": {"unit": words[0]}, "action": words.get(1), "toward": words.get(2)}})
}

/// One round with the highest rolls, under the built-in rulebook.
pub fn duel(blue: Program, red: Program) -> Battle {
    Battle {
        rounds: 1,
        rolls: Rolls::Max,
        ..Battle::new([Army::new(blue), Army::new(red)], builtin::classic().clone().into())
    }
}

/// `battle` under the classic kinds, with some rules changed.
pub fn with_rules(battle: Battle, change: impl FnOnce(&mut Rulebook)) -> Battle {
    let mut rulebook = Rulebook::clone(builtin::classic());
    change(&mut rulebook);
    Battle { rulebook: std::sync::Arc::new(rulebook).into(), ..battle }
}

pub fn sample(stem: &str) -> Program {
    Program::clone(builtin::sample(stem).unwrap())
}

/// Runs `property` on `cases` seeds, the same ones every time, and names the seed that fails.
pub fn for_seeds(cases: u64, property: impl Fn(&mut Generator)) {
    for seed in 0..cases {
        if let Err(panic) =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| property(&mut Generator::new(seed))))
        {
            eprintln!("the property failed for seed {seed}");
            std::panic::resume_unwind(panic);
        }
    }
}
