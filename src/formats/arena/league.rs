//! `compgrid-league`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::Value;

use crate::arena::{League, Look, MAX_OPPONENTS, Measure, MedalMarks, MedalTargets, Opponent};
use crate::battle::Army;
use crate::formats::layout::Object;
use crate::formats::linked_rulebook::{describe_custom, read_linked};
use crate::formats::program::read_as_spelt;
use crate::formats::respell::Respeller;
use crate::formats::tree::Node;
use crate::formats::{ARENA_VERSION, Links, Stored, builtin};
use crate::problem::{Problem, Result};
use crate::words::{Keyword, clipped, counted, listed};

const KEYS: [&str; 12] = [
    "format",
    "version",
    "name",
    "author",
    "description",
    "rulebook",
    "budget",
    "tiles",
    "battles",
    "seed",
    "medals",
    "opponents",
];
const LIMITS: RangeInclusive<u32> = 0..=1_000_000;
const BATTLES: RangeInclusive<u64> = 2..=100_000;

impl Stored for League {
    const NOUN: &'static str = "league";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, links: Links) -> Result<Self> {
        let fields = node.fields(&KEYS)?;
        let rulebook = fields.optional("rulebook", |rulebook| read_linked(rulebook, links))?;
        let rulebook = rulebook.unwrap_or_else(|| builtin::arena().clone().into());
        let respeller = Respeller::of(&rulebook.rulebook);
        let mut opponents = Vec::new();
        for opponent in fields.needed("opponents")?.items_at_most(MAX_OPPONENTS, "opponent")? {
            opponents.push(read_opponent(opponent, links, &respeller)?);
        }
        let usual = Self::new(fields.needed("name")?.text()?, opponents, rulebook);
        let budget = fields.optional("budget", |budget| budget.integer_in(LIMITS))?.unwrap_or(usual.budget);
        let tiles = fields.optional("tiles", |tiles| tiles.integer_in(LIMITS))?.unwrap_or(usual.tile_allowance);
        let usual = usual.limited_to(budget, tiles);
        Ok(Self {
            author: fields.or_default("author", Node::text)?,
            description: fields.or_default("description", Node::text)?,
            battles: fields.optional("battles", |battles| battles.integer_in(BATTLES))?.unwrap_or(usual.battles),
            seed: fields.optional("seed", |seed| seed.integer_in(0..=u64::MAX))?.unwrap_or(usual.seed),
            medals: fields.optional("medals", |medals| read_medals(medals, usual.medals))?.unwrap_or(usual.medals),
            ..usual
        })
    }

    fn write(&self, links: Links) -> Object {
        let medals: Object = Measure::ALL.iter().map(|&measure| (measure, write_marks(self.medals, measure))).collect();
        let opponents: Value = self.opponents.iter().map(|opponent| write_opponent(opponent, links)).collect();
        Object::default()
            .needing_version(ARENA_VERSION)
            .with("name", self.name.as_str())
            .unless_blank("author", self.author.as_str())
            .unless_blank("description", self.description.as_str())
            .with("budget", self.budget)
            .with("tiles", self.tile_allowance)
            .with("battles", self.battles)
            .with("seed", self.seed)
            .with("medals", medals)
            .with("opponents", opponents)
            .with_rulebook(&self.rulebook, links)
    }

    fn title(&self) -> String {
        self.name.clone()
    }

    fn faults(&self) -> Vec<Problem> {
        let mut problems: Vec<Problem> =
            self.rules().faults().into_iter().map(|problem| problem.within("rulebook")).collect();
        problems.extend(self.problems());
        problems
    }

    fn summary(&self) -> Vec<String> {
        let opponents = counted(self.opponents.len(), "opponent");
        let tiles = counted(self.tile_allowance, "tile");
        let names = listed(self.opponents.iter().map(Opponent::name), "and");
        let mut lines = vec![format!("{opponents} · budget {} · {tiles}", self.budget), clipped(&names, 200)];
        if !self.description.is_empty() {
            lines.push(self.description.clone());
        }
        if !self.author.is_empty() {
            lines.push(format!("By {}", self.author));
        }
        lines.extend(describe_custom(self.rules()));
        lines
    }
}

/// An opponent is held in place from then on, so that a league stays as it was made when the file changes.
pub(super) fn read_opponent(node: &Node, links: Links, respeller: &Respeller) -> Result<Opponent> {
    let fields = node.fields(&["program", "command", "character", "emblem", "colour"])?;
    let (mut program, _) = links.follow_with(fields.needed("program")?, read_as_spelt)?;
    respeller.respell(&mut program);
    let mut army = Army::new(Arc::new(program));
    if let Some(command) = fields.optional("command", Node::text)? {
        army.command = Some(command);
    }
    let usual = Opponent::new(army);
    let look = Look {
        emblem: fields.optional("emblem", Node::keyword)?.unwrap_or(usual.look.emblem),
        colour: fields.optional("colour", Node::keyword)?.unwrap_or(usual.look.colour),
    };
    let character = fields.optional("character", Node::text)?.unwrap_or(usual.character);
    Ok(Opponent { army: usual.army, character, look })
}

pub(super) fn write_opponent(opponent: &Opponent, links: Links) -> Value {
    Object::default()
        .with("character", opponent.character.as_str())
        .with("emblem", opponent.look.emblem.word())
        .with("colour", opponent.look.colour.word())
        .maybe("command", opponent.army.command.as_deref())
        .with("program", links.write(&*opponent.army.program, None))
        .into()
}

fn read_medals(node: &Node, usual: MedalTargets) -> Result<MedalTargets> {
    let fields = node.fields(&["score", "tiles", "cost"])?;
    let marks = |measure: Measure| -> Result<MedalMarks> {
        let own = fields.optional(measure.word(), |marks| read_marks(marks, measure))?;
        Ok(own.unwrap_or(usual.of(measure)))
    };
    Ok(MedalTargets { score: marks(Measure::Score)?, tiles: marks(Measure::Tiles)?, cost: marks(Measure::Cost)? })
}

fn read_marks(node: &Node, measure: Measure) -> Result<MedalMarks> {
    let fields = node.fields(&["silver", "gold"])?;
    let mark = |medal: &str| -> Result<u32> {
        let mark = fields.needed(medal)?;
        match measure {
            Measure::Score => Ok(10 * mark.integer_in::<u32>(50..=100)?),
            Measure::Tiles | Measure::Cost => mark.integer_in(LIMITS),
        }
    };
    let marks = MedalMarks { silver: mark("silver")?, gold: mark("gold")? };
    if measure.compare(marks.gold, marks.silver).is_lt() {
        return Err(node.error(format!("gold for {measure} is easier to earn than silver")));
    }
    Ok(marks)
}

/// A file has a score's marks in whole percent.
fn write_marks(medals: MedalTargets, measure: Measure) -> Object {
    let marks = medals.of(measure);
    let unit = if measure == Measure::Score { 10 } else { 1 };
    Object::default().with("silver", marks.silver / unit).with("gold", marks.gold / unit)
}
