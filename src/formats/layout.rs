//! Writes JSON for people and for diffs: one tile, unit or action a line.

use serde_json::{Map, Value};

use crate::words::is_unprintable;

const WIDTH: usize = 116;
/// Lists that get a line for each item, however short they are.
const TALL_LISTS: [&str; 9] = ["tiles", "then", "else", "routines", "units", "actions", "terrain", "allies", "enemies"];

/// An object under construction, which leaves out what has its default value.
#[derive(Default)]
pub struct Object {
    entries: Map<String, Value>,
    version_needed: u32,
}

impl Object {
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.entries.insert(key.to_owned(), value.into());
        self
    }

    pub fn maybe(self, key: &str, value: Option<impl Into<Value>>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Leaves out `false`, 0, and an empty text, list or object.
    pub fn unless_blank(self, key: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        let blank = value == false
            || value == 0
            || value == ""
            || value.as_array().is_some_and(Vec::is_empty)
            || value.as_object().is_some_and(Map::is_empty);
        if blank { self } else { self.with(key, value) }
    }

    pub fn followed_by(mut self, more: Self) -> Self {
        self.entries.extend(more.entries);
        self.needing_version(more.version_needed)
    }

    /// For a document's body, which uses something that older versions of its format lack.
    pub fn needing_version(mut self, version: u32) -> Self {
        self.version_needed = self.version_needed.max(version);
        self
    }

    pub(super) fn version_needed(&self) -> u32 {
        self.version_needed
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &Value> {
        self.entries.values()
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self::Object(object.entries)
    }
}

impl<K: ToString, V: Into<Value>> FromIterator<(K, V)> for Object {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.to_string(), value.into())).collect();
        Self { entries, version_needed: 0 }
    }
}

pub fn lay_out(document: &Value) -> String {
    let mut text = String::new();
    write_tall(document, 0, &mut text);
    escape_unprintable(&text) + "\n"
}

/// JSON leaves some control codes bare, and a terminal would obey them.
pub fn escape_unprintable(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c != '\n' && is_unprintable(c) {
            escaped.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

fn children(value: &Value) -> Box<dyn Iterator<Item = (Option<&str>, &Value)> + '_> {
    match value {
        Value::Object(entries) => Box::new(entries.iter().map(|(key, value)| (Some(key.as_str()), value))),
        Value::Array(items) => Box::new(items.iter().map(|item| (None, item))),
        _ => Box::new(std::iter::empty()),
    }
}

fn brackets(value: &Value) -> Option<(char, char)> {
    match value {
        Value::Object(_) => Some(('{', '}')),
        Value::Array(_) => Some(('[', ']')),
        _ => None,
    }
}

fn write_key(key: Option<&str>, text: &mut String) {
    if let Some(key) = key {
        text.push_str(&format!("{}: ", Value::from(key)));
    }
}

fn write(key: Option<&str>, value: &Value, depth: usize, text: &mut String) {
    let start = text.len();
    let limit = start + WIDTH.saturating_sub(2 * depth).max(WIDTH / 2);
    if !write_flat(key, value, limit, text) {
        text.truncate(start);
        write_key(key, text);
        write_tall(value, depth, text);
    }
}

/// Writes `value` on one line. Gives up, with `false`, as soon as the text passes `limit` or meets a tall list.
fn write_flat(key: Option<&str>, value: &Value, limit: usize, text: &mut String) -> bool {
    write_key(key, text);
    let Some((open, close)) = brackets(value) else {
        text.push_str(&value.to_string());
        return text.len() <= limit;
    };
    let is_tall = value.is_array() && key.is_some_and(|key| TALL_LISTS.contains(&key));
    text.push(open);
    for (index, (child_key, child)) in children(value).enumerate() {
        if index > 0 {
            text.push_str(", ");
        }
        if is_tall || !write_flat(child_key, child, limit, text) {
            return false;
        }
    }
    text.push(close);
    text.len() <= limit
}

fn write_tall(value: &Value, depth: usize, text: &mut String) {
    let Some((open, close)) = brackets(value) else {
        text.push_str(&value.to_string());
        return;
    };
    text.push(open);
    let entries: Vec<_> = children(value).collect();
    match entries[..] {
        [] => {}
        // `{"if": {` shares a line, which halves the indentation.
        [(key @ Some(_), only)] if brackets(only).is_some() => {
            write_key(key, text);
            write_tall(only, depth, text);
        }
        _ => {
            for (index, (key, child)) in entries.into_iter().enumerate() {
                text.push_str(if index > 0 { ",\n" } else { "\n" });
                text.push_str(&"  ".repeat(depth + 1));
                write(key, child, depth + 1, text);
            }
            text.push('\n');
            text.push_str(&"  ".repeat(depth));
        }
    }
    text.push(close);
}
