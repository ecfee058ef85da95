//! The two keys that every file starts with: `format` and `version`.

use serde_json::Value;

use super::layout::Object;
use super::tree::Node;
use super::{Document, Stored};
use crate::problem::{Error, Result};
use crate::words::{folded, nearest, quoted, same_word, suggestion};

pub const FORMAT_PREFIX: &str = "compgrid-";
/// The version that the first release reads. A file is written in it whenever it can be.
pub const FIRST_VERSION: u32 = 1;
/// Adds the arena's rules, sensors and tiles, and rulebooks that are given by name.
pub const ARENA_VERSION: u32 = 2;

/// The formats that the app keeps for itself.
const OWN_NOUNS: [&str; 6] = ["progress", "recovery", "tiles", "medals", "ladder", "seal"];

fn header_field<'a>(root: &'a Node, key: &str) -> Result<&'a Node<'a>> {
    let entries = root.entries()?;
    if let Some(found) = entries.iter().find(|entry| same_word(&entry.key, key)) {
        return Ok(found);
    }
    let keys = entries.iter().take(100).map(|entry| &*entry.key);
    let hint = match nearest(key, keys) {
        Some(typed) => format!(" (is {} a slip for it?)", quoted(typed)),
        None => String::new(),
    };
    Err(root.error(format!("\"{key}\" is missing{hint}; every compgrid file starts with \"format\" and \"version\"")))
}

/// What a file says that it is: `program` for `compgrid-program`.
pub fn noun_of(root: &Node) -> Result<String> {
    let format: String = folded(&header_field(root, "format")?.text()?).collect();
    match format.strip_prefix("compgrid_") {
        Some(noun) => Ok(noun.to_owned()),
        None => Err(unknown_format(root)),
    }
}

pub fn unknown_format(root: &Node) -> Error {
    let format = header_field(root, "format").unwrap_or(root);
    let typed = format.as_text().unwrap_or_default();
    if OWN_NOUNS.iter().any(|noun| same_word(typed, &format!("{FORMAT_PREFIX}{noun}"))) {
        return format.error(format!("this is a {} file, which only the window has a use for", quoted(typed)));
    }
    let known: Vec<String> = Document::NOUNS.iter().map(|noun| format!("{FORMAT_PREFIX}{noun}")).collect();
    let hint = suggestion(typed, known.iter().map(String::as_str));
    format.error(format!("unknown format {}{hint}", quoted(typed)))
}

/// The version only guards against files from the future: one that says 1 may use what 2 added.
pub fn check_header<T: Stored>(root: &Node) -> Result<()> {
    let noun = noun_of(root)?;
    if !same_word(&noun, T::NOUN) {
        if !Document::NOUNS.contains(&noun.as_str()) {
            return Err(unknown_format(root));
        }
        return Err(header_field(root, "format")?.error(format!("this is a {noun}, where a {} belongs", T::NOUN)));
    }
    let field = header_field(root, "version")?;
    let version: i64 = field.integer()?;
    if version < FIRST_VERSION.into() {
        return Err(field.expected("1 or more"));
    }
    if version > T::NEWEST_VERSION.into() {
        return Err(field.error(format!(
            "this {noun} has format version {version}, from a newer compgrid; compgrid {} reads up to version {}",
            env!("CARGO_PKG_VERSION"),
            T::NEWEST_VERSION
        )));
    }
    Ok(())
}

pub fn with_header<T: Stored>(body: Object) -> Value {
    let format = format!("{FORMAT_PREFIX}{}", T::NOUN);
    Object::default().with("format", format).with("version", version_of(&body)).followed_by(body).into()
}

/// The oldest version that can hold `body`, with the documents that are written inside it.
pub fn version_of(body: &Object) -> u32 {
    let nested = body.values().map(nested_version);
    nested.fold(body.version_needed().max(FIRST_VERSION), u32::max)
}

fn nested_version(value: &Value) -> u32 {
    let newest = match value {
        Value::Object(_) if value["builtin"].as_str().is_some_and(is_built_in) => Some(ARENA_VERSION),
        Value::Object(_) if value["format"].as_str().is_some_and(|format| format.starts_with(FORMAT_PREFIX)) => {
            value["version"].as_u64().map(|version| version as u32)
        }
        Value::Object(entries) => entries.values().map(nested_version).max(),
        Value::Array(items) => items.iter().map(nested_version).max(),
        _ => None,
    };
    newest.unwrap_or(FIRST_VERSION)
}

fn is_built_in(name: &str) -> bool {
    super::builtin::RULEBOOK_NAMES.contains(&name)
}
