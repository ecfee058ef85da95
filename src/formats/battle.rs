//! `compgrid-battle`.

use std::sync::Arc;

use super::layout::Object;
use super::linked_rulebook::{describe_custom, read_linked};
use super::program::read_as_spelt;
use super::respell::Respeller;
use super::tree::Node;
use super::{ARENA_VERSION, FIRST_VERSION, Links, Stored, builtin};
use crate::battle::{Army, Battle, MAX_ROUNDS, Side, Start};
use crate::problem::{Error, Problem, Result};
use crate::program::Program;
use crate::rulebook::LinkedRulebook;
use crate::words::{Keyword, counted, quoted};

const MOST_DRIFTS: usize = 10 * MAX_ROUNDS as usize;

impl Stored for Battle {
    const NOUN: &'static str = "battle";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, links: Links) -> Result<Self> {
        let fields = node
            .fields(&["format", "version", "blue", "red", "rulebook", "from", "rounds", "seed", "rolls", "drifts"])?;
        let blue = read_army(fields.needed("blue")?, links)?;
        let red = read_army(fields.needed("red")?, links)?;
        let rounds = fields.optional("rounds", |rounds| rounds.integer_in(1..=MAX_ROUNDS))?;
        let seed = fields.optional("seed", |seed| seed.integer_in(0..=u64::MAX))?;
        let rulebook = fields.optional("rulebook", |rulebook| read_linked(rulebook, links))?;
        Ok(Self {
            from: fields.or_default("from", Node::keyword)?,
            rounds: rounds.unwrap_or(Self::DEFAULT_ROUNDS),
            seed: seed.unwrap_or(Self::DEFAULT_SEED),
            rolls: fields.or_default("rolls", Node::keyword)?,
            drifts: fields.or_default("drifts", read_drifts)?,
            ..battle_between([blue, red], rulebook)?
        })
    }

    fn write(&self, links: Links) -> Object {
        let body = write_without_rulebook(self, links);
        let is_implied = agreed_rulebook(&self.armies).is_ok_and(|agreed| agreed == self.rulebook);
        if is_implied { body } else { body.with_rulebook(&self.rulebook, links) }
    }

    fn title(&self) -> String {
        format!("{} vs {}", self.program(Side::Blue).name, self.program(Side::Red).name)
    }

    fn faults(&self) -> Vec<Problem> {
        let mut problems = self.problems();
        if self.rules().problems().is_empty() {
            problems.extend(self.rules().faults());
        }
        problems
    }

    fn summary(&self) -> Vec<String> {
        let terms = format!("From the {} · {} · seed {}", self.from, counted(self.rounds, "round"), self.seed);
        [vec![terms], describe_custom(self.rules())].concat()
    }
}

/// Whether they lie within the rulebook's drift is for the battle's check to say.
pub(super) fn read_drifts(node: &Node) -> Result<Vec<i8>> {
    node.items_at_most(MOST_DRIFTS, "drift")?.iter().map(Node::integer).collect()
}

pub(super) fn write_without_rulebook(battle: &Battle, links: Links) -> Object {
    Object::default()
        .with("from", battle.from.word())
        .with("rounds", battle.rounds)
        .with("seed", battle.seed)
        .with("rolls", battle.rolls.word())
        .unless_blank("drifts", battle.drifts.as_slice())
        .needing_version(if battle.drifts.is_empty() { FIRST_VERSION } else { ARENA_VERSION })
        .with("blue", write_army(&battle.armies[Side::Blue], links))
        .with("red", write_army(&battle.armies[Side::Red], links))
}

/// A battle under `rulebook`, or else under the [`agreed_rulebook`].
pub fn battle_between(armies: [Army; 2], rulebook: Option<LinkedRulebook>) -> Result<Battle> {
    let rulebook = match rulebook {
        Some(named) => named,
        None => agreed_rulebook(&armies)?,
    };
    let mut battle = Battle::new(armies, rulebook.clone());
    use_rulebook(&mut battle, rulebook);
    Ok(battle)
}

pub fn use_rulebook(battle: &mut Battle, rulebook: LinkedRulebook) {
    let respeller = Respeller::of(&rulebook.rulebook);
    for army in &mut battle.armies {
        let mut program = Program::clone(&army.program);
        respeller.respell(&mut program);
        if program != *army.program {
            army.program = Arc::new(program);
        }
    }
    battle.rulebook = rulebook;
}

/// The rulebook that either program brings, or else the one of files that name none. Fails if they bring two.
pub fn agreed_rulebook([blue, red]: &[Army; 2]) -> Result<LinkedRulebook> {
    match (&blue.program.rulebook, &red.program.rulebook) {
        (Some(one), Some(other)) if !one.rulebook.plays_like(&other.rulebook) => Err(Error::new(format!(
            "{} and {} bring different rulebooks, so the battle must name one: give it a \"rulebook\", or use --rulebook",
            quoted(&blue.program.name),
            quoted(&red.program.name)
        ))),
        (Some(brought), _) | (_, Some(brought)) => Ok(brought.clone()),
        (None, None) => Ok(builtin::rulebook_when_unnamed().clone().into()),
    }
}

pub(super) fn read_army(node: &Node, links: Links) -> Result<Army> {
    let fields = node.fields(&["program", "command", "formation", "start"])?;
    let (program, path) = links.follow_with(fields.needed("program")?, read_as_spelt)?;
    Ok(Army {
        program: Arc::new(program),
        path,
        command: fields.optional("command", Node::text)?,
        formation: fields.optional("formation", Node::keyword)?,
        start: fields.or_default("start", read_start)?,
    })
}

pub(super) fn write_army(army: &Army, links: Links) -> Object {
    Object::default()
        .maybe("command", army.command.as_deref())
        .maybe("formation", army.formation.map(Keyword::word))
        .unless_blank("start", write_start(&army.start))
        .with("program", links.write(&*army.program, army.path.as_deref()))
}

pub(super) fn read_start(node: &Node) -> Result<Start> {
    let fields = node.fields(&["health", "mana", "variables", "turn"])?;
    let values = |key: &str| fields.or_default(key, |values| values.named(Node::integer));
    let turn = fields.or_default::<i64>("turn", Node::integer)?.rem_euclid(4) as u8;
    Ok(Start { health: values("health")?, mana: values("mana")?, variables: values("variables")?, turn })
}

pub(super) fn write_start(start: &Start) -> Object {
    let values = |values: &[(String, i64)]| values.iter().cloned().collect::<Object>();
    Object::default()
        .unless_blank("health", values(&start.health))
        .unless_blank("mana", values(&start.mana))
        .unless_blank("variables", values(&start.variables))
        .unless_blank("turn", start.turn)
}
