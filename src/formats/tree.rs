//! A document as a tree that knows its lines. It borrows its text, so a large file is not copied word by word.

use std::borrow::Cow;

use serde_json::Value;

use super::MAX_NAME_LENGTH;
pub use super::parser::parse;
use crate::problem::{Error, ProblemKind, ProblemPlace, Result};
use crate::words::quoted;

#[derive(Debug)]
pub struct Node<'t> {
    pub line: u32,
    /// The key that it stands under, in an object; empty in a list.
    pub key: Cow<'t, str>,
    pub value: NodeValue<'t>,
    /// Text in which a backslash stood before a letter, as in a Windows path, and was taken for an escape.
    pub lost_a_backslash: bool,
}

#[derive(Debug)]
pub enum NodeValue<'t> {
    Null,
    Bool(bool),
    /// As written, so that a 64-bit seed stays exact.
    Number(Cow<'t, str>),
    Text(Cow<'t, str>),
    List(Box<[Node<'t>]>),
    Object(Box<[Node<'t>]>),
}

impl Node<'_> {
    /// For a tree whose text does not last, such as that of a share code.
    pub fn into_owned(self) -> Node<'static> {
        let owned = |text: Cow<str>| Cow::Owned(text.into_owned());
        let all_owned = |members: Box<[Node]>| members.into_iter().map(Node::into_owned).collect();
        let value = match self.value {
            NodeValue::Null => NodeValue::Null,
            NodeValue::Bool(value) => NodeValue::Bool(value),
            NodeValue::Number(digits) => NodeValue::Number(owned(digits)),
            NodeValue::Text(text) => NodeValue::Text(owned(text)),
            NodeValue::List(items) => NodeValue::List(all_owned(items)),
            NodeValue::Object(entries) => NodeValue::Object(all_owned(entries)),
        };
        Node { line: self.line, key: owned(self.key), value, lost_a_backslash: self.lost_a_backslash }
    }

    /// A number that JSON has no room for becomes text, which every reader takes for the same.
    pub fn to_json(&self) -> Value {
        match &self.value {
            NodeValue::Null => Value::Null,
            NodeValue::Bool(value) => Value::Bool(*value),
            NodeValue::Number(digits) => digits.parse().map_or_else(|_| digits.clone().into(), Value::Number),
            NodeValue::Text(text) => text.clone().into(),
            NodeValue::List(items) => items.iter().map(Self::to_json).collect(),
            NodeValue::Object(entries) => entries.iter().map(|entry| (&*entry.key, entry.to_json())).collect(),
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
        if name.len() > MAX_NAME_LENGTH && name.chars().nth(MAX_NAME_LENGTH).is_some() {
            return Err(self.over_limit(format!("the name {} is longer than the limit of 5,000 letters", quoted(name))));
        }
        Ok(())
    }

    pub fn repeated(&self) -> Error {
        self.error(format!("the key {} occurs twice in one object", quoted(&self.key)))
    }
}
