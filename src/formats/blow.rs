//! The input of `compgrid damage`, and bonuses, which rulebooks share with it.

use serde_json::Value;

use super::layout::Object;
use super::tree::{self, Node};
use crate::damage::{Blow, Bonus, BonusType, Stack};
use crate::problem::{Error, ProblemKind, ProblemPlace, Result};
use crate::rulebook::{EXPOSED, LONGEST_NAME, MAX_BONUSES};
use crate::words::{Keyword, grouped, quoted, same_word};

const FLAGS: [&str; 8] =
    ["shooting", "lucky", "unlucky", "death_blow", "double_damage", "range_penalty", "wall_penalty", "from_back"];

/// The blows in `text`, and whether they stood in a list.
pub fn read_blows(text: &str) -> Result<(Vec<Blow>, bool)> {
    let root = tree::parse(text)?;
    if root.is_list() { Ok((root.list(blow)?, true)) } else { Ok((vec![blow(&root)?], false)) }
}

fn blow(node: &Node) -> Result<Blow> {
    if let Some(format) = node.entries()?.iter().find(|entry| same_word(&entry.key, "format")) {
        return Err(format
            .error(format!("this is a {} file, where a blow belongs", quoted(format.as_text().unwrap_or_default()))));
    }
    let fields = node.fields(&[["attacker", "defender", "charge_distance", "exposed"].as_slice(), &FLAGS].concat())?;
    let flag = |key: &str| fields.or_default(key, Node::boolean);
    Ok(Blow {
        attacker: stack(fields.needed("attacker")?, &["count", "damage", "attack"])?,
        defender: stack(fields.needed("defender")?, &["count", "health", "defense"])?,
        shooting: flag("shooting")?,
        lucky: flag("lucky")?,
        unlucky: flag("unlucky")?,
        death_blow: flag("death_blow")?,
        double_damage: flag("double_damage")?,
        range_penalty: flag("range_penalty")?,
        wall_penalty: flag("wall_penalty")?,
        from_back: flag("from_back")?,
        charge_distance: fields.or_default("charge_distance", Node::integer)?,
        exposed: fields.or_default("exposed", |node| node.integer_in(EXPOSED))?,
    })
}

fn stack(node: &Node, needed: &[&str]) -> Result<Stack> {
    let fields = node.fields(&[
        "count",
        "start_count",
        "damage",
        "attack",
        "defense",
        "health",
        "first_health",
        "creature",
        "bonuses",
    ])?;
    for key in needed {
        fields.needed(key)?;
    }
    let amount = |key: &str| fields.optional(key, |node| node.integer_in(0..=i32::MAX));
    let count = amount("count")?.unwrap_or(0);
    let health = fields.or_default::<i32>("health", Node::integer)?.max(1);
    Ok(Stack {
        creature: fields.optional("creature", read_name)?.map(Into::into),
        count,
        start_count: amount("start_count")?.unwrap_or(count),
        damage: fields.or_default("damage", damage)?,
        attack: fields.or_default::<i32>("attack", Node::integer)?.max(0),
        defense: fields.or_default::<i32>("defense", Node::integer)?.max(0),
        health,
        first_health: amount("first_health")?.unwrap_or(health),
        bonuses: fields.or_default("bonuses", read_bonuses)?.into_iter().collect(),
    })
}

fn damage(node: &Node) -> Result<[i32; 2]> {
    match node.pair(Node::integer)? {
        [low, high] if low > high => Err(node.error(format!("minimum damage {low} is above maximum damage {high}"))),
        ends => Ok(ends),
    }
}

/// `limit` reads on from "the limit is".
pub(super) fn over_limit(node: &Node, limit: &str) -> Error {
    let place = ProblemPlace::Line { line: node.line as usize, column: None };
    Error::of(ProblemKind::OverLimit, format!("the limit is {limit}")).at(place)
}

/// Names are compared and hashed on every blow, so they must be short.
pub(super) fn check_name(node: &Node, name: &str) -> Result<()> {
    if name.len() > LONGEST_NAME {
        return Err(over_limit(node, &format!("{} bytes for a name", grouped(LONGEST_NAME as u64))));
    }
    Ok(())
}

pub(super) fn read_name(node: &Node) -> Result<String> {
    let name = node.text()?;
    check_name(node, &name)?;
    Ok(name)
}

pub(super) fn read_bonuses(node: &Node) -> Result<Vec<Bonus>> {
    if node.items()?.len() > MAX_BONUSES {
        return Err(over_limit(node, &format!("{} bonuses for one unit", grouped(MAX_BONUSES as u64))));
    }
    node.list(read_bonus)
}

fn read_bonus(node: &Node) -> Result<Bonus> {
    let fields =
        node.fields(&["type", "value", "subtype", "source", "range", "value_type", "target_source", "mastery"])?;
    let respelt = |typed: String| {
        [Bonus::ALL_DAMAGE, Bonus::MELEE_DAMAGE, Bonus::RANGED_DAMAGE]
            .into_iter()
            .find(|known| same_word(known, &typed))
            .map_or(typed, str::to_owned)
    };
    Ok(Bonus {
        kind: BonusType::named(&read_name(fields.needed("type")?)?),
        value: fields.or_default("value", Node::integer)?,
        subtype: fields.optional("subtype", read_name)?.map(respelt),
        source: fields.or_default("source", Node::keyword)?,
        limit: fields.optional("range", Node::keyword)?,
        value_type: fields.or_default("value_type", Node::keyword)?,
        target_source: fields.optional("target_source", Node::keyword)?,
        mastery: fields.optional("mastery", Node::integer)?,
    })
}

pub(super) fn write_bonus(bonus: &Bonus) -> Value {
    Object::default()
        .with("type", bonus.kind.name())
        .with("value", bonus.value)
        .maybe("subtype", bonus.subtype.as_deref())
        .maybe("source", word_unless_default(bonus.source))
        .maybe("range", bonus.limit.map(Keyword::word))
        .maybe("value_type", word_unless_default(bonus.value_type))
        .maybe("target_source", bonus.target_source.map(Keyword::word))
        .maybe("mastery", bonus.mastery)
        .into()
}

fn word_unless_default<K: Keyword + Default>(keyword: K) -> Option<&'static str> {
    if keyword == K::default() { None } else { Some(keyword.word()) }
}
