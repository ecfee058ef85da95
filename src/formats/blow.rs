//! The input of `compgrid damage`, and bonuses, which rulebooks share with it.

use serde_json::Value;

use super::layout::Object;
use super::tree::{self, Node};
use crate::damage::{Blow, Bonus, BonusSource, BonusType, Stack, ValueType};
use crate::problem::Result;
use crate::rulebook::EXPOSED;
use crate::words::{Keyword, same_word};

const FLAGS: [&str; 8] =
    ["shooting", "lucky", "unlucky", "death_blow", "double_damage", "range_penalty", "wall_penalty", "from_back"];

/// The blows in `text`, and whether they stood in a list.
pub fn read_blows(text: &str) -> Result<(Vec<Blow>, bool)> {
    let root = tree::parse(text)?;
    if root.items().is_ok() { Ok((root.list(blow)?, true)) } else { Ok((vec![blow(&root)?], false)) }
}

fn blow(node: &Node) -> Result<Blow> {
    if let Some(format) = node.entries()?.iter().find(|entry| same_word(&entry.key, "format")) {
        return Err(format.error(format!(
            "this is a {} file, where a blow belongs",
            crate::words::quoted(format.as_text().unwrap_or_default())
        )));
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
    needed.iter().try_for_each(|key| fields.needed(key).map(drop))?;
    let amount = |key: &str| fields.optional(key, |node| node.integer_in(0..=i32::MAX));
    let (count, health) = (amount("count")?.unwrap_or(0), fields.or_default::<i32>("health", Node::integer)?.max(1));
    Ok(Stack {
        creature: fields.optional("creature", Node::text)?.map(Into::into),
        count,
        start_count: amount("start_count")?.unwrap_or(count),
        damage: fields.or_default("damage", damage)?,
        attack: fields.or_default::<i32>("attack", Node::integer)?.max(0),
        defense: fields.or_default::<i32>("defense", Node::integer)?.max(0),
        health,
        first_health: amount("first_health")?.unwrap_or(health),
        bonuses: fields.or_default("bonuses", |bonuses| bonuses.list(read_bonus))?.into_iter().collect(),
    })
}

fn damage(node: &Node) -> Result<[i32; 2]> {
    match node.pair(Node::integer)? {
        [low, high] if low > high => Err(node.error(format!("minimum damage {low} is above maximum damage {high}"))),
        ends => Ok(ends),
    }
}

pub(super) fn read_bonus(node: &Node) -> Result<Bonus> {
    let fields =
        node.fields(&["type", "value", "subtype", "source", "range", "value_type", "target_source", "mastery"])?;
    let respelt = |typed: String| {
        [Bonus::ALL_DAMAGE, Bonus::MELEE_DAMAGE, Bonus::RANGED_DAMAGE]
            .into_iter()
            .find(|known| same_word(known, &typed))
            .map_or(typed, str::to_owned)
    };
    Ok(Bonus {
        kind: BonusType::named(&fields.needed("type")?.text()?),
        value: fields.or_default("value", Node::integer)?,
        subtype: fields.optional("subtype", Node::text)?.map(respelt),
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
        .maybe("source", (bonus.source != BonusSource::default()).then(|| bonus.source.word()))
        .maybe("range", bonus.limit.map(Keyword::word))
        .maybe("value_type", (bonus.value_type != ValueType::default()).then(|| bonus.value_type.word()))
        .maybe("target_source", bonus.target_source.map(Keyword::word))
        .maybe("mastery", bonus.mastery)
        .into()
}
