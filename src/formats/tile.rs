//! Tiles.

use serde_json::{Value, json};

use super::condition::{read_condition, read_number, write_condition, write_number};
use super::layout::Object;
use super::tree::Node;
use crate::problem::Result;
use crate::program::{Branch, Call, Change, Letter, MAX_STORED_DEPTH, Order, Tile, TileKind, Who};
use crate::words::{Keyword, same_word};

const KEYS: [&str; 10] = ["act", "pass", "formation", "turn", "if", "call", "set", "add", "note", "disabled"];

pub fn read_tiles(node: &Node) -> Result<Vec<Tile>> {
    tiles(node, 1)
}

fn tiles(node: &Node, depth: usize) -> Result<Vec<Tile>> {
    node.list(|item| tile(item, depth))
}

fn tile(node: &Node, depth: usize) -> Result<Tile> {
    if node.chosen().is_none() {
        return Ok(TileKind::Act(Order::default()).into());
    }
    if let Some(word) = node.as_text() {
        return if same_word(word, "pass") {
            Ok(TileKind::Pass.into())
        } else {
            Err(node.unknown("tile", word, ["pass"].into_iter()))
        };
    }
    let fields = node.fields(&KEYS)?;
    let (key, body) = fields.main("a tile", &["note", "disabled"])?;
    let kind = match key {
        "act" => TileKind::Act(body.choice(order)?.unwrap_or_default()),
        "formation" => TileKind::Formation(
            body.choice(Node::text)?.map(|name| Letter::from_word(&name).map_or(name, |letter| letter.to_string())),
        ),
        "turn" => TileKind::Turn(body.choice(Node::keyword)?),
        "if" if depth > MAX_STORED_DEPTH => {
            return Err(node.error(format!("Ifs nest more than {MAX_STORED_DEPTH} deep")));
        }
        "if" => TileKind::If(body.choice(|body| branch(body, depth))?.unwrap_or_default()),
        "call" => TileKind::Call(call(body)?),
        "set" => TileKind::Set(body.choice(change)?.unwrap_or_default()),
        "add" => TileKind::Add(body.choice(change)?.unwrap_or_default()),
        _ if body.chosen().is_none_or(|body| body.entries().is_ok_and(<[Node]>::is_empty)) => TileKind::Pass,
        _ => return Err(body.expected("{}")),
    };
    Ok(Tile {
        note: fields.or_default("note", Node::text)?,
        disabled: fields.or_default("disabled", Node::boolean)?,
        ..kind.into()
    })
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
    Ok(Branch {
        test: fields.or_default("test", read_condition)?,
        then: fields.or_default("then", |arm| tiles(arm, depth + 1))?,
        otherwise: fields.or_default("else", |arm| tiles(arm, depth + 1))?,
        loose: fields.or_default("loose", |loose| loose.list(read_condition))?,
    })
}

fn call(node: &Node) -> Result<Call> {
    if node.entries().is_err() {
        return Ok(Call { routine: node.choice(Node::text)?, with: None });
    }
    let fields = node.fields(&["routine", "with"])?;
    Ok(Call { routine: fields.optional("routine", Node::text)?, with: fields.optional("with", Node::text)? })
}

fn change(node: &Node) -> Result<Change> {
    let fields = node.fields(&["variable", "value"])?;
    Ok(Change { variable: fields.optional("variable", Node::text)?, value: fields.optional("value", read_number)? })
}

pub fn write_tiles(tiles: &[Tile]) -> Value {
    tiles.iter().map(write_tile).collect()
}

fn write_tile(tile: &Tile) -> Value {
    let change = |change: &Change| json!({"variable": change.variable, "value": write_number(&change.value)});
    let (key, body) = match &tile.kind {
        TileKind::Pass if tile.note.is_empty() && !tile.disabled => return "pass".into(),
        TileKind::Pass => ("pass", json!({})),
        TileKind::Act(order) => ("act", write_order(order)),
        TileKind::Formation(letter) => ("formation", json!(letter)),
        TileKind::Turn(way) => ("turn", json!(way.map(Keyword::word))),
        TileKind::If(branch) => {
            let test = Object::default().with("test", write_condition(&branch.test));
            let arms = test
                .unless_blank("then", write_tiles(&branch.then))
                .unless_blank("else", write_tiles(&branch.otherwise));
            ("if", arms.unless_blank("loose", branch.loose.iter().map(write_condition).collect::<Value>()).into())
        }
        TileKind::Call(Call { routine, with: None }) => ("call", json!(routine)),
        TileKind::Call(Call { routine, with }) => ("call", json!({"routine": routine, "with": with})),
        TileKind::Set(set) => ("set", change(set)),
        TileKind::Add(add) => ("add", change(add)),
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
