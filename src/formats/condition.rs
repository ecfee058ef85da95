//! Conditions and numbers.

use serde_json::{Value, json};

use super::layout::Object;
use super::tree::Node;
use crate::problem::Result;
use crate::program::{Condition, ConditionKind, MAX_STORED_DEPTH, Number, Sight, Status, Subject, Tally, UnitNumber};
use crate::words::{Keyword, same_word};

const CONDITIONS: [&str; 11] =
    ["succeeded", "alive", "ready", "can_cast", "clear", "sees", "flanking", "compare", "and", "or", "not"];
const NAMED_NUMBERS: [&str; 7] = ["variable", "enemies_of", "health", "mana", "lane", "distance", "target_health"];

pub fn read_condition(node: &Node) -> Result<Condition> {
    condition(node, 1)
}

fn condition(node: &Node, depth: usize) -> Result<Condition> {
    if depth > MAX_STORED_DEPTH {
        return Err(node.error(format!("conditions nest more than {MAX_STORED_DEPTH} deep")));
    }
    if node.chosen().is_none() {
        return Ok(Condition::default());
    }
    if let Some(word) = node.as_text() {
        return if same_word(word, "flanking") {
            Ok(ConditionKind::Flanking.into())
        } else {
            Err(node.unknown("condition", word, ["flanking"].into_iter()))
        };
    }
    let (key, body) = node.fields(&CONDITIONS)?.main("a condition", &[])?;
    let inputs = || -> Result<Vec<Condition>> {
        Ok(body.choice(|inputs| inputs.list(|input| condition(input, depth + 1)))?.unwrap_or_default())
    };
    let kind = match (key, Status::from_word(key)) {
        (_, Some(status)) => unit_status(status, body)?,
        ("succeeded", _) => ConditionKind::Succeeded(body.choice(Node::text)?),
        ("sees", _) => ConditionKind::Sees(body.choice(sight)?.unwrap_or_default()),
        ("compare", _) => body.choice(comparison)?.unwrap_or(ConditionKind::Compare(None, None, None)),
        ("and", _) => inputs().map(ConditionKind::And)?,
        ("or", _) => inputs().map(ConditionKind::Or)?,
        ("not", _) => ConditionKind::Not(Box::new(condition(body, depth + 1)?)),
        _ if body.entries().is_ok_and(<[Node]>::is_empty) => ConditionKind::Flanking,
        _ => return Err(body.error("write this condition as just \"flanking\"")),
    };
    Ok(kind.into())
}

fn comparison(node: &Node) -> Result<ConditionKind> {
    let [left, relation, right] = node.items()? else {
        return Err(node.expected("a list of three, such as [\"enemies\", \"<\", 2]"));
    };
    Ok(ConditionKind::Compare(left.choice(read_number)?, relation.choice(Node::keyword)?, right.choice(read_number)?))
}

fn unit_status(status: Status, node: &Node) -> Result<ConditionKind> {
    if node.chosen().is_none() {
        return Ok(ConditionKind::Is { status, subject: None, action: None });
    }
    let fields = node.fields(if status == Status::CanCast { &["unit", "any", "action"] } else { &["unit", "any"] })?;
    let (key, name) = fields.main("the subject", &["action"])?;
    let subject = name.choice(Node::text)?.map(if key == "unit" { Subject::Unit } else { Subject::Any });
    Ok(ConditionKind::Is { status, subject, action: fields.optional("action", Node::text)? })
}

fn sight(node: &Node) -> Result<Sight> {
    let fields = node.fields(&["unit", "toward", "kind"])?;
    Ok(Sight {
        unit: fields.optional("unit", Node::text)?,
        toward: fields.optional("toward", Node::keyword)?,
        kind: fields.optional("kind", Node::text)?,
    })
}

pub fn read_number(node: &Node) -> Result<Number> {
    if node.entries().is_ok() {
        let (key, name) = node.fields(&NAMED_NUMBERS)?.main("a number", &[])?;
        let name = name.choice(Node::text)?;
        return Ok(match UnitNumber::from_word(key) {
            Some(number) => Number::OfUnit(number, name),
            None if key == "variable" => Number::Variable(name),
            None => Number::EnemiesOf(name),
        });
    }
    match node.as_text() {
        Some(text) if text.trim_start().starts_with(char::is_alphabetic) => node.keyword::<Tally>().map(Number::Tally),
        _ => node.integer().map(Number::Constant),
    }
}

pub fn write_condition(condition: &Condition) -> Value {
    let all = |inputs: &[Condition]| inputs.iter().map(write_condition).collect::<Value>();
    let (key, body) = match &condition.kind {
        ConditionKind::Unchosen => return Value::Null,
        ConditionKind::Flanking => return "flanking".into(),
        ConditionKind::Succeeded(label) => ("succeeded", json!(label)),
        ConditionKind::Is { status, subject, action } => {
            let (key, name) = match subject {
                Some(Subject::Any(kind)) => ("any", Some(kind.as_str())),
                Some(Subject::Unit(unit)) => ("unit", Some(unit.as_str())),
                None => ("unit", None),
            };
            (status.word(), Object::default().with(key, name).maybe("action", action.as_deref()).into())
        }
        ConditionKind::Sees(sight) => {
            let unit = Object::default().with("unit", sight.unit.as_deref());
            ("sees", unit.maybe("toward", sight.toward.map(Keyword::word)).maybe("kind", sight.kind.as_deref()).into())
        }
        ConditionKind::Compare(left, relation, right) => {
            ("compare", json!([write_number(left), relation.map(Keyword::word), write_number(right)]))
        }
        ConditionKind::And(inputs) => ("and", all(inputs)),
        ConditionKind::Or(inputs) => ("or", all(inputs)),
        ConditionKind::Not(input) => ("not", write_condition(input)),
    };
    Object::default().with(key, body).into()
}

pub fn write_number(number: &Option<Number>) -> Value {
    match number {
        None => Value::Null,
        Some(Number::Constant(value)) => json!(value),
        Some(Number::Tally(tally)) => json!(tally.word()),
        Some(Number::Variable(name)) => json!({"variable": name}),
        Some(Number::EnemiesOf(kind)) => json!({"enemies_of": kind}),
        Some(Number::OfUnit(number, unit)) => json!({number.word(): unit}),
    }
}
