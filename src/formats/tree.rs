//! The one parser: JSON, with comments and trailing commas, into a tree that knows its lines.

use std::collections::HashSet;

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast};

use crate::problem::{Error, ProblemKind, ProblemPlace, Result};
use crate::words::{printable, quoted};

#[derive(Debug)]
pub struct Node {
    pub line: u32,
    /// The key that it stands under, in an object; empty in a list.
    pub key: String,
    pub value: NodeValue,
}

#[derive(Debug)]
pub enum NodeValue {
    Null,
    Bool(bool),
    /// As written, so that a 64-bit seed stays exact.
    Number(String),
    Text(String),
    List(Vec<Node>),
    Object(Vec<Node>),
}

pub fn parse(text: &str) -> Result<Node> {
    // A missing comma often hides a worse slip, so it is reported.
    let options =
        ParseOptions { allow_missing_commas: false, allow_non_finite_numbers: false, ..ParseOptions::default() };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options).map_err(|fault| {
        let cause = match fault.kind() {
            jsonc_parser::errors::ParseErrorKind::NestingDepthExceeded => {
                format!("it nests more than {} deep", crate::program::MAX_STORED_DEPTH)
            }
            kind => format!("this is not valid JSON: {}", printable(&kind.to_string().to_lowercase())),
        };
        let curly = text.get(fault.range().start..).is_some_and(|rest| rest.starts_with(['“', '”', '„']));
        let hint = if curly { "; use straight quotes (\")" } else { "" };
        let place = ProblemPlace::Line { line: fault.line_display(), column: Some(fault.column_display()) };
        Error::of(ProblemKind::Malformed, format!("{cause}{hint}")).at(place)
    })?;
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    convert(parsed.value.ok_or_else(|| Error::of(ProblemKind::Malformed, "it is empty"))?, String::new(), &line_ends)
}

fn convert(value: ast::Value, key: String, line_ends: &[usize]) -> Result<Node> {
    let line_of = |offset: usize| line_ends.partition_point(|&end| end < offset) as u32 + 1;
    let line = line_of(value.start());
    let value = match value {
        ast::Value::NullKeyword(_) => NodeValue::Null,
        ast::Value::BooleanLit(literal) => NodeValue::Bool(literal.value),
        ast::Value::NumberLit(literal) => NodeValue::Number(literal.value.to_owned()),
        ast::Value::StringLit(literal) => NodeValue::Text(literal.value.into_owned()),
        ast::Value::Array(array) => {
            let mut items = Vec::with_capacity(array.elements.len());
            for item in array.elements {
                items.push(convert(item, String::new(), line_ends)?);
            }
            NodeValue::List(items)
        }
        ast::Value::Object(object) => {
            let mut entries = Vec::with_capacity(object.properties.len());
            for property in object.properties {
                entries.push(convert(property.value, property.name.into_string(), line_ends)?);
            }
            refuse_repeats(&entries)?;
            NodeValue::Object(entries)
        }
    };
    Ok(Node { line, key, value })
}

fn refuse_repeats(entries: &[Node]) -> Result<()> {
    let mut seen = HashSet::new();
    match entries.iter().find(|entry| !seen.insert(&entry.key)) {
        Some(repeat) => Err(repeat.repeated()),
        None => Ok(()),
    }
}

impl Node {
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        let place = ProblemPlace::Line { line: self.line as usize, column: None };
        Error::of(ProblemKind::Malformed, cause.to_string()).at(place)
    }

    pub fn repeated(&self) -> Error {
        self.error(format!("the key {} occurs twice in one object", quoted(&self.key)))
    }
}
