//! The one parser: JSON, with comments and trailing commas, into a tree that knows its lines.

use std::collections::HashSet;

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, ast};
use serde_json::Value;

use super::{BACKSLASH_HINT, MAX_NAME_LENGTH};
use crate::problem::{Error, ProblemKind, ProblemPlace, Result};
use crate::program::MAX_STORED_DEPTH;
use crate::words::{printable, quoted};

#[derive(Debug)]
pub struct Node {
    pub line: u32,
    /// The key that it stands under, in an object; empty in a list.
    pub key: String,
    pub value: NodeValue,
    /// Text in which a backslash stood before a letter, as in a Windows path, and was taken for an escape.
    pub lost_a_backslash: bool,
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
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options);
    let Some(root) = parsed.map_err(|fault| syntax_error(&fault, text))?.value else {
        return Err(Error::of(ProblemKind::Malformed, "it is empty"));
    };
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    convert(root, String::new(), text, &line_ends)
}

fn syntax_error(fault: &ParseError, text: &str) -> Error {
    let place = ProblemPlace::Line { line: fault.line_display(), column: Some(fault.column_display()) };
    if matches!(fault.kind(), ParseErrorKind::NestingDepthExceeded) {
        return Error::of(ProblemKind::OverLimit, format!("it nests more than {MAX_STORED_DEPTH} deep")).at(place);
    }
    let rest = text.get(fault.range().start..).unwrap_or_default();
    let rest_of_line = rest.lines().next().unwrap_or_default();
    let hint = if rest.starts_with(['“', '”', '„']) {
        "; use straight quotes (\")"
    } else if matches!(fault.kind(), ParseErrorKind::String(_)) && rest_of_line.contains('\\') {
        BACKSLASH_HINT
    } else {
        ""
    };
    let cause = printable(&fault.kind().to_string().to_lowercase());
    Error::of(ProblemKind::Malformed, format!("this is not valid JSON: {cause}{hint}")).at(place)
}

fn convert(value: ast::Value, key: String, text: &str, line_ends: &[usize]) -> Result<Node> {
    let line_of = |offset: usize| line_ends.partition_point(|&end| end < offset) as u32 + 1;
    let line = line_of(value.start());
    let lost_a_backslash =
        matches!(value, ast::Value::StringLit(_)) && has_single_backslash(&text[value.start()..value.end()]);
    let value = match value {
        ast::Value::NullKeyword(_) => NodeValue::Null,
        ast::Value::BooleanLit(literal) => NodeValue::Bool(literal.value),
        ast::Value::NumberLit(literal) => NodeValue::Number(literal.value.to_owned()),
        ast::Value::StringLit(literal) => NodeValue::Text(literal.value.into_owned()),
        ast::Value::Array(array) => {
            let mut items = Vec::with_capacity(array.elements.len());
            for item in array.elements {
                items.push(convert(item, String::new(), text, line_ends)?);
            }
            NodeValue::List(items)
        }
        ast::Value::Object(object) => {
            let mut entries = Vec::with_capacity(object.properties.len());
            for property in object.properties {
                entries.push(convert(property.value, property.name.into_string(), text, line_ends)?);
            }
            refuse_repeats(&entries)?;
            NodeValue::Object(entries)
        }
    };
    let node = Node { line, key, value, lost_a_backslash };
    node.refuse_long_name(&node.key)?;
    Ok(node)
}

/// Apart from those that a JSON writer puts into a path.
fn has_single_backslash(literal: &str) -> bool {
    let mut escapes = literal.split(r"\\").flat_map(|part| part.split('\\').skip(1));
    escapes.any(|escape| !escape.starts_with(['/', '"', 'u']))
}

fn refuse_repeats(entries: &[Node]) -> Result<()> {
    let mut seen = HashSet::new();
    match entries.iter().find(|entry| !seen.insert(&entry.key)) {
        Some(repeat) => Err(repeat.repeated()),
        None => Ok(()),
    }
}

impl Node {
    /// A number that JSON has no room for becomes text, which every reader takes for the same.
    pub fn to_json(&self) -> Value {
        match &self.value {
            NodeValue::Null => Value::Null,
            NodeValue::Bool(value) => Value::Bool(*value),
            NodeValue::Number(digits) => digits.parse().map_or_else(|_| digits.as_str().into(), Value::Number),
            NodeValue::Text(text) => text.as_str().into(),
            NodeValue::List(items) => items.iter().map(Self::to_json).collect(),
            NodeValue::Object(entries) => entries.iter().map(|entry| (&entry.key, entry.to_json())).collect(),
        }
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        let place = ProblemPlace::Line { line: self.line as usize, column: None };
        Error::of(ProblemKind::Malformed, cause.to_string()).at(place)
    }

    pub fn over_limit(&self, cause: impl std::fmt::Display) -> Error {
        let place = ProblemPlace::Line { line: self.line as usize, column: None };
        Error::of(ProblemKind::OverLimit, cause.to_string()).at(place)
    }

    pub(super) fn refuse_long_name(&self, name: &str) -> Result<()> {
        if name.chars().nth(MAX_NAME_LENGTH).is_some() {
            return Err(self.over_limit(format!("the name {} is longer than the limit of 5,000 letters", quoted(name))));
        }
        Ok(())
    }

    pub fn repeated(&self) -> Error {
        self.error(format!("the key {} occurs twice in one object", quoted(&self.key)))
    }
}
