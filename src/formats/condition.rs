//! Conditions and numbers. A sensor's keys follow from its description.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::layout::Object;
use super::tree::Node;
use crate::problem::Result;
use crate::program::{
    Condition, ConditionKind, MAX_STORED_DEPTH, Number, SensorField, SensorQuery, SensorSort, Subject, Tally,
    UnitNumber,
};
use crate::words::Keyword;

static CONDITION_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let sensors = SensorSort::ALL.iter().map(|sort| sort.word());
    ["succeeded", "compare", "and", "or", "not"].into_iter().chain(sensors).collect()
});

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
        return bare_sensor(node, word);
    }
    let (key, body) = node.fields(&CONDITION_KEYS)?.main("a condition", &[])?;
    if let Some(&sort) = SensorSort::ALL.iter().find(|sort| sort.word() == key) {
        return Ok(ConditionKind::Sensor(sensor(sort, body)?).into());
    }
    let inputs = || -> Result<Vec<Condition>> {
        let listed = body.choice(|inputs| inputs.list(|input| condition(input, depth + 1)))?;
        Ok(listed.unwrap_or_default())
    };
    let kind = match key {
        "succeeded" => ConditionKind::Succeeded(body.choice(Node::text)?),
        "compare" => body.choice(comparison)?.unwrap_or(ConditionKind::Compare(None, None, None)),
        "and" => ConditionKind::And(inputs()?),
        "or" => ConditionKind::Or(inputs()?),
        _ => ConditionKind::Not(Box::new(condition(body, depth + 1)?)),
    };
    Ok(kind.into())
}

fn is_bare(sort: SensorSort) -> bool {
    sort.description().fields.is_empty()
}

fn bare_sensor(node: &Node, word: &str) -> Result<Condition> {
    match SensorSort::from_word(word) {
        Some(sort) if is_bare(sort) => Ok(ConditionKind::Sensor(SensorQuery::new(sort)).into()),
        _ => {
            let bare = SensorSort::ALL.iter().filter(|&&sort| is_bare(sort));
            Err(node.unknown("condition", word, bare.map(|sort| sort.word())))
        }
    }
}

fn comparison(node: &Node) -> Result<ConditionKind> {
    let [left, relation, right] = node.items()? else {
        return Err(node.expected("a list of three, such as [\"enemies\", \"<\", 2]"));
    };
    Ok(ConditionKind::Compare(left.choice(read_number)?, relation.choice(Node::keyword)?, right.choice(read_number)?))
}

fn keys_of(field: SensorField) -> &'static [&'static str] {
    match field {
        SensorField::Unit => &["unit"],
        SensorField::UnitOrAny => &["unit", "any"],
        SensorField::Action | SensorField::Spell => &["action"],
        SensorField::Aim | SensorField::Lane => &["toward"],
        SensorField::EnemyKind => &["kind"],
        SensorField::EnemyState => &["state"],
    }
}

fn sensor(sort: SensorSort, body: &Node) -> Result<SensorQuery> {
    if is_bare(sort) && !body.is_empty_object() {
        return Err(body.error(format!("write this condition as just \"{sort}\"")));
    }
    if body.chosen().is_none() {
        return Ok(SensorQuery::new(sort));
    }
    let keys: Vec<&'static str> = sort.description().fields.iter().flat_map(|&field| keys_of(field)).copied().collect();
    let fields = body.fields(&keys)?;
    let subject = if sort.takes(SensorField::UnitOrAny) {
        let (key, name) = fields.main("the subject", &["action", "toward", "kind", "state"])?;
        name.choice(Node::text)?.map(if key == "unit" { Subject::Unit } else { Subject::Any })
    } else {
        fields.optional("unit", Node::text)?.map(Subject::Unit)
    };
    Ok(SensorQuery {
        sort,
        subject,
        action: fields.optional("action", Node::text)?,
        toward: fields.optional("toward", Node::keyword)?,
        enemy_kind: fields.optional("kind", Node::text)?,
        enemy_state: fields.optional("state", Node::keyword)?,
    })
}

pub fn read_number(node: &Node) -> Result<Number> {
    if node.is_object() {
        return named_number(node);
    }
    match node.as_text() {
        Some(text) if text.trim_start().starts_with(char::is_alphabetic) => node.keyword::<Tally>().map(Number::Tally),
        _ => node.integer().map(Number::Constant),
    }
}

fn named_number(node: &Node) -> Result<Number> {
    let mut keys: Vec<&'static str> = vec!["variable", "enemies_of"];
    keys.extend(UnitNumber::ALL.iter().map(|number| number.word()));
    let (key, body) = node.fields(&keys)?.main("a number", &[])?;
    Ok(match UnitNumber::from_word(key) {
        Some(number) if number.looks() && body.is_object() => {
            let fields = body.fields(&["unit", "toward"])?;
            Number::OfUnit(number, fields.optional("unit", Node::text)?, fields.optional("toward", Node::keyword)?)
        }
        Some(number) => Number::OfUnit(number, body.choice(Node::text)?, None),
        None if key == "variable" => Number::Variable(body.choice(Node::text)?),
        None => Number::EnemiesOf(body.choice(Node::text)?),
    })
}

pub fn write_condition(condition: &Condition) -> Value {
    let all = |inputs: &[Condition]| inputs.iter().map(write_condition).collect::<Value>();
    let (key, body) = match &condition.kind {
        ConditionKind::Unchosen => return Value::Null,
        ConditionKind::Sensor(query) if is_bare(query.sort) => return query.sort.word().into(),
        ConditionKind::Sensor(query) => (query.sort.word(), write_sensor(query)),
        ConditionKind::Succeeded(label) => ("succeeded", json!(label)),
        ConditionKind::Compare(left, relation, right) => {
            ("compare", json!([write_number(left), relation.map(Keyword::word), write_number(right)]))
        }
        ConditionKind::And(inputs) => ("and", all(inputs)),
        ConditionKind::Or(inputs) => ("or", all(inputs)),
        ConditionKind::Not(input) => ("not", write_condition(input)),
    };
    Object::default().with(key, body).into()
}

fn write_sensor(query: &SensorQuery) -> Value {
    let subject = match &query.subject {
        Some(Subject::Any(kind)) => Object::default().with("any", kind.as_str()),
        _ => Object::default().with("unit", query.unit()),
    };
    subject
        .maybe("action", query.action.as_deref())
        .maybe("toward", query.toward.map(Keyword::word))
        .maybe("kind", query.enemy_kind.as_deref())
        .maybe("state", query.enemy_state.map(Keyword::word))
        .into()
}

pub fn write_number(number: &Option<Number>) -> Value {
    match number {
        None => Value::Null,
        Some(Number::Constant(value)) => json!(value),
        Some(Number::Tally(tally)) => json!(tally.word()),
        Some(Number::Variable(name)) => json!({"variable": name}),
        Some(Number::EnemiesOf(kind)) => json!({"enemies_of": kind}),
        Some(Number::OfUnit(number, unit, None)) => json!({number.word(): unit}),
        Some(Number::OfUnit(number, unit, Some(toward))) => {
            json!({number.word(): {"unit": unit, "toward": toward.word()}})
        }
    }
}
