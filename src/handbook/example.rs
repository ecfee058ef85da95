//! The small battle that shows an article's rule at work.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::battle::{Army, Battle, Ending, Flank, Rolls, Side};
use crate::debugger::{Narrator, Passage, Recording, What};
use crate::formats::{self, Links, builtin};
use crate::problem::{Error, Result};
use crate::program::{Program, Variable};
use crate::rulebook::{Kind, Rulebook};
use crate::words::Keyword;

/// An example with random rolls tries this many seeds for one that shows its rule.
const SEEDS: u64 = 100;

/// A squad is written `Kay knight c1, Robin archer b3 c3 12`: a name, a kind, a square for each formation, and the
/// health if it is wounded. One without a captain gets one in a corner.
///
/// Tiles are as in files, except that `"Robin shoot left"` is an order.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Example {
    blue: String,
    red: String,
    tiles: Vec<Value>,
    /// In place of `tiles`: a comparison that is asked twice, with an order to Blue's first unit if it holds.
    asks: Option<Value>,
    red_tiles: Vec<Value>,
    routines: BTreeMap<String, Vec<Value>>,
    rounds: Option<u32>,
    drifts: Vec<i8>,
    from: Option<String>,
    rolls: Option<String>,
    /// Words of its narration that prove that the rule was at work.
    shows: String,
    /// The kind that takes the place of Blue's first unit, who then uses its first action.
    #[serde(skip)]
    star: Option<String>,
}

pub struct PlayedExample {
    pub recording: Recording,
    /// What is said of each moment that is worth watching.
    pub moments: Vec<Vec<Passage>>,
}

impl Example {
    pub(super) fn starring(&self, kind: &Kind) -> Self {
        Self { star: Some(kind.name.clone()), shows: String::new(), ..self.clone() }
    }

    /// Under `rulebook` if its kinds and rules can show this one, and else under a built-in rulebook.
    /// It may be slow, as the rulebook may have patches.
    pub fn play(&self, rulebook: &Arc<Rulebook>) -> Result<PlayedExample> {
        let played = self.play_under(rulebook);
        if played.is_ok() || self.star.is_some() {
            return played;
        }
        self.play_under(builtin::classic()).or_else(|_| self.play_under(builtin::arena()))
    }

    pub(super) fn play_under(&self, rulebook: &Arc<Rulebook>) -> Result<PlayedExample> {
        let mut battle = self.battle(rulebook)?;
        let seeds = if battle.rolls == Rolls::Random { SEEDS } else { 1 };
        for seed in 1..=seeds {
            battle.seed = seed;
            let played = PlayedExample::of(&battle)?;
            if played.says(&self.shows) {
                return Ok(played);
            }
        }
        Err(Error::new("the example does not show its rule under this rulebook"))
    }

    fn battle(&self, rulebook: &Arc<Rulebook>) -> Result<Battle> {
        let armies = [self.army(Side::Blue, rulebook)?, self.army(Side::Red, rulebook)?];
        let mut battle = Battle::new(armies, Arc::clone(rulebook).into());
        battle.rounds = self.rounds.unwrap_or(1);
        battle.from = self.from.as_deref().and_then(Flank::from_word).unwrap_or_default();
        battle.rolls = self.rolls.as_deref().and_then(Rolls::from_word).unwrap_or(Rolls::Max);
        battle.drifts.clone_from(&self.drifts);
        if battle.drifts.is_empty() && rulebook.drift > 0 {
            battle.drifts.push(0);
        }
        Ok(battle)
    }

    fn army(&self, side: Side, rulebook: &Arc<Rulebook>) -> Result<Army> {
        let units = self.units(side, rulebook);
        let mut file = json!({"format": "compgrid-program", "version": 2, "name": side.title(), "formations": {}});
        file["units"] = units.iter().map(|unit| json!({"name": unit.name, "kind": unit.kind})).collect();
        for unit in &units {
            for (letter, square) in ["A", "B"].into_iter().zip(&unit.squares) {
                file["formations"][letter][unit.name] = json!(square);
            }
        }
        let mut routines =
            vec![json!({"name": "Example", "command": true, "tiles": self.command(side, units[0].name)})];
        if side == Side::Blue {
            routines
                .extend(self.routines.iter().map(|(name, tiles)| json!({"name": name, "tiles": written_out(tiles)})));
        }
        file["routines"] = routines.into();

        let text = file.to_string();
        let mut program: Program = formats::from_text(&text, Links::Sealed)?;
        program.rulebook = Some(Arc::clone(rulebook).into());
        if text.contains("\"variable\"") {
            program.variables.push(Variable { name: "count".to_owned(), start: 0 });
        }
        let mut army = Army::new(program);
        for unit in &units {
            army.start.health.extend(unit.health.map(|health| (unit.name.to_owned(), health)));
        }
        Ok(army)
    }

    fn units<'a>(&'a self, side: Side, rulebook: &'a Rulebook) -> Vec<ExampleUnit<'a>> {
        let squad = if side == Side::Blue { &self.blue } else { &self.red };
        let mut units: Vec<ExampleUnit> = squad.split(',').filter_map(ExampleUnit::parse).collect();
        if let Some(star) = &self.star {
            // The rulebook may lack the other kinds, and only this one matters.
            for unit in units.iter_mut().filter(|unit| rulebook.kind(unit.kind).is_none()) {
                let stand_in = rulebook.kinds.iter().find(|kind| kind.captain == (unit.kind == "captain"));
                unit.kind = stand_in.map_or(star, |kind| &kind.name);
                unit.health = None;
            }
            if side == Side::Blue {
                units[0].kind = star;
            }
        }
        let has_captain = units.iter().any(|unit| rulebook.kind(unit.kind).is_some_and(|kind| kind.captain));
        if !has_captain && let Some(captain) = rulebook.kinds.iter().find(|kind| kind.captain) {
            units.push(ExampleUnit {
                name: ["Ada", "Rex"][side],
                kind: &captain.name,
                squares: vec!["e5"],
                health: None,
            });
        }
        units
    }

    fn command(&self, side: Side, first_unit: &str) -> Value {
        if side == Side::Red {
            return written_out(&self.red_tiles);
        }
        if let Some(comparison) = &self.asks {
            let asked = |then: Value| json!({"if": {"test": {"compare": comparison}, "then": then}});
            return written_out(&[asked(json!([first_unit])), asked(json!([]))]);
        }
        let is_about_the_star =
            self.tiles.first().and_then(Value::as_str).is_some_and(|tile| tile.starts_with(first_unit));
        if self.star.is_some() && is_about_the_star {
            return written_out(&[json!(first_unit)]);
        }
        written_out(&self.tiles)
    }
}

struct ExampleUnit<'a> {
    name: &'a str,
    kind: &'a str,
    squares: Vec<&'a str>,
    health: Option<i64>,
}

impl<'a> ExampleUnit<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let mut words: Vec<&str> = text.split_whitespace().collect();
        let health = words.last()?.parse().ok();
        if health.is_some() {
            words.pop();
        }
        let [name, kind, squares @ ..] = words.as_slice() else { return None };
        Some(Self { name, kind, squares: squares.to_vec(), health })
    }
}

/// The tiles as a file has them.
fn written_out(tiles: &[Value]) -> Value {
    let mut tiles = tiles.to_vec();
    for tile in &mut tiles {
        if let Some(order) = tile.as_str().filter(|text| !text.starts_with(char::is_lowercase)) {
            let words: Vec<&str> = order.split(' ').collect();
            *tile = json!({"act": {"who": {"unit": words[0]}, "action": words.get(1), "toward": words.get(2)}});
        }
        for arm in ["/if/then", "/if/else"] {
            if let Some(arm) = tile.pointer_mut(arm) {
                *arm = written_out(arm.as_array().map_or(&[], Vec::as_slice));
            }
        }
    }
    tiles.into()
}

impl PlayedExample {
    fn of(battle: &Battle) -> Result<Self> {
        let recording = Recording::of(battle)?;
        recording.verdict.clone()?;
        // An example is too short for a count on points to mean anything.
        let is_told = |&moment: &usize| !matches!(recording.moments[moment].what, What::End(verdict) if verdict.ending == Ending::Points);
        let narrator = Narrator::new(&recording);
        let moments = (0..=recording.last()).filter(is_told).map(|moment| narrator.passages(moment)).collect();
        Ok(Self { recording, moments })
    }

    fn says(&self, words: &str) -> bool {
        let has_them = |passage: &Passage| {
            passage.headline.contains(words) || passage.lines.iter().any(|line| line.text.contains(words))
        };
        self.moments.iter().flatten().any(has_them)
    }
}
