//! Tiles.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::condition::{read_condition, read_number, write_condition, write_number};
use super::layout::Object;
use super::tree::Node;
use crate::problem::Result;
use crate::program::{
    Branch, Call, Change, Letter, MAX_STORED_DEPTH, MAX_STORED_NODES, MAX_STORED_TILES, Order, Tile, TileKind,
    TileSort, Who, walk,
};
use crate::words::{Keyword, grouped};

const EXTRAS: [&str; 2] = ["note", "disabled"];
static TILE_KEYS: LazyLock<Vec<&str>> =
    LazyLock::new(|| TileSort::ALL.iter().map(|sort| sort.word()).chain(EXTRAS).collect());

pub fn read_tiles(node: &Node) -> Result<Vec<Tile>> {
    let tiles = tiles(node, 1)?;
    let count = walk(&tiles).count();
    if count > MAX_STORED_TILES {
        let [count, most] = [count, MAX_STORED_TILES].map(|tiles| grouped(tiles as u64));
        return Err(
            node.error(format!("there are {count} tiles here, disabled ones included; a routine holds at most {most}"))
        );
    }
    Ok(tiles)
}

fn tiles(node: &Node, depth: usize) -> Result<Vec<Tile>> {
    node.list(|item| tile(item, depth))
}

fn tile(node: &Node, depth: usize) -> Result<Tile> {
    if node.chosen().is_none() {
        return Ok(TileKind::Act(Order::default()).into());
    }
    if let Some(word) = node.as_text() {
        return match TileSort::from_word(word) {
            Some(TileSort::Pass) => Ok(TileKind::Pass.into()),
            Some(TileSort::Return) => Ok(TileKind::Return.into()),
            _ => Err(node.unknown("tile", word, ["pass", "return"].into_iter())),
        };
    }
    let fields = node.fields(&TILE_KEYS)?;
    let (key, body) = fields.main("a tile", &EXTRAS)?;
    let sort = TileSort::from_word(key).ok_or_else(|| node.expected("a tile"))?;
    let is_blank = body.chosen().is_none_or(Node::is_empty_object);
    let kind = match sort {
        TileSort::Act => TileKind::Act(body.choice(order)?.unwrap_or_default()),
        TileSort::Formation => TileKind::Formation(body.choice(formation)?),
        TileSort::Turn => TileKind::Turn(body.choice(Node::keyword)?),
        TileSort::If if depth > MAX_STORED_DEPTH => {
            return Err(node.error(format!("Ifs nest more than {MAX_STORED_DEPTH} deep")));
        }
        TileSort::If => TileKind::If(body.choice(|body| branch(body, depth))?.unwrap_or_default()),
        TileSort::Call => TileKind::Call(call(body)?),
        TileSort::Set => TileKind::Set(body.choice(change)?.unwrap_or_default()),
        TileSort::Add => TileKind::Add(body.choice(change)?.unwrap_or_default()),
        TileSort::Pass | TileSort::Return if !is_blank => return Err(body.expected("{}")),
        TileSort::Pass => TileKind::Pass,
        TileSort::Return => TileKind::Return,
    };
    Ok(Tile {
        note: fields.or_default("note", Node::text)?,
        disabled: fields.or_default("disabled", Node::boolean)?,
        ..kind.into()
    })
}

/// A letter in either case. Anything else is kept as typed, for the check to report.
fn formation(node: &Node) -> Result<String> {
    let name = node.text()?;
    Ok(Letter::from_word(&name).map_or(name, |letter| letter.to_string()))
}

fn order(node: &Node) -> Result<Order> {
    let fields = node.fields(&["who", "action", "toward", "label"])?;
    Ok(Order {
        who: fields.or_default("who", who)?,
        action: fields.optional("action", Node::text)?,
        toward: fields.optional("toward", Node::keyword)?,
        label: fields.optional("label", Node::text)?,
    })
}

fn who(node: &Node) -> Result<Option<Who>> {
    let (key, name) = node.fields(&["unit", "next", "all", "phase"])?.main("\"who\"", &[])?;
    name.choice(|name| match key {
        "unit" => name.text().map(Who::Unit),
        "next" => name.text().map(Who::Next),
        "all" => name.text().map(Who::All),
        _ => name.keyword().map(Who::Phase),
    })
}

fn branch(node: &Node, depth: usize) -> Result<Branch> {
    let fields = node.fields(&["test", "then", "else", "loose"])?;
    let branch = Branch {
        test: fields.or_default("test", read_condition)?,
        then: fields.or_default("then", |arm| tiles(arm, depth + 1))?,
        otherwise: fields.or_default("else", |arm| tiles(arm, depth + 1))?,
        loose: fields.or_default("loose", |loose| loose.list(read_condition))?,
    };
    if branch.node_count() > MAX_STORED_NODES {
        let [count, most] = [branch.node_count(), MAX_STORED_NODES].map(|nodes| grouped(nodes as u64));
        return Err(node.error(format!("this If has {count} sensors and gates; it can have at most {most}")));
    }
    Ok(branch)
}

fn call(node: &Node) -> Result<Call> {
    if !node.is_object() {
        return Ok(Call { routine: node.choice(Node::text)?, ..Call::default() });
    }
    let fields = node.fields(&["routine", "with", "each"])?;
    Ok(Call {
        routine: fields.optional("routine", Node::text)?,
        with: fields.optional("with", Node::text)?,
        each: fields.optional("each", Node::text)?,
    })
}

fn change(node: &Node) -> Result<Change> {
    let fields = node.fields(&["variable", "value"])?;
    Ok(Change { variable: fields.optional("variable", Node::text)?, value: fields.optional("value", read_number)? })
}

/// No tile of its sort is written shorter, with its comma and without its arms.
pub fn least_bytes(tile: &Tile) -> usize {
    match tile.kind {
        TileKind::Pass | TileKind::Return => r#""pass","#.len(),
        TileKind::Act(_) => r#"{"act":{"who":null}},"#.len(),
        _ => r#"{"call":""},"#.len(),
    }
}

pub fn write_tiles(tiles: &[Tile]) -> Value {
    tiles.iter().map(write_tile).collect()
}

fn write_tile(tile: &Tile) -> Value {
    let key = tile.kind.sort().word();
    let body: Value = match &tile.kind {
        TileKind::Pass | TileKind::Return if tile.note.is_empty() && !tile.disabled => return key.into(),
        TileKind::Pass | TileKind::Return => json!({}),
        TileKind::Act(order) => write_order(order),
        TileKind::Formation(letter) => json!(letter),
        TileKind::Turn(way) => json!(way.map(Keyword::word)),
        TileKind::If(branch) => Object::default()
            .with("test", write_condition(&branch.test))
            .unless_blank("then", write_tiles(&branch.then))
            .unless_blank("else", write_tiles(&branch.otherwise))
            .unless_blank("loose", branch.loose.iter().map(write_condition).collect::<Value>())
            .into(),
        TileKind::Call(Call { routine, with: None, each: None }) => json!(routine),
        TileKind::Call(call) => Object::default()
            .with("routine", call.routine.as_deref())
            .maybe("with", call.with.as_deref())
            .maybe("each", call.each.as_deref())
            .into(),
        TileKind::Set(change) | TileKind::Add(change) => {
            json!({"variable": change.variable, "value": write_number(&change.value)})
        }
    };
    Object::default()
        .with(key, body)
        .unless_blank("note", tile.note.as_str())
        .unless_blank("disabled", tile.disabled)
        .into()
}

fn write_order(order: &Order) -> Value {
    let who = order.who.as_ref().map(|who| match who {
        Who::Unit(unit) => json!({"unit": unit}),
        Who::Next(kind) => json!({"next": kind}),
        Who::All(kind) => json!({"all": kind}),
        Who::Phase(phase) => json!({"phase": phase.word()}),
    });
    let aimed = Object::default()
        .with("who", who)
        .maybe("action", order.action.as_deref())
        .maybe("toward", order.toward.map(Keyword::word));
    aimed.maybe("label", order.label.as_deref()).into()
}
