//! The checksum in the name of a puzzle's progress file.
//!
//! The first release took it from the puzzle as its writer laid it out. Players' progress is found by that name, so
//! the layout is frozen here, apart from the writer, which is free to change.

use serde_json::Value;

use crate::formats::Links;
use crate::formats::document::to_value;
use crate::puzzle::Puzzle;

const LINE_WIDTH: usize = 116;
const ONE_ITEM_A_LINE: [&str; 9] =
    ["tiles", "then", "else", "routines", "units", "actions", "terrain", "allies", "enemies"];

impl Puzzle {
    pub fn checksum(&self) -> u32 {
        let text = spread(&to_value(self, Links::Sealed), 0) + "\n";
        let mut checksum = crc32fast::Hasher::new();
        for letter in text.chars() {
            let reorders = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if reorders || (letter.is_control() && letter != '\n') {
                checksum.update(format!("\\u{:04x}", u32::from(letter)).as_bytes());
            } else {
                checksum.update(letter.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
        checksum.finalize()
    }
}

type Member<'a> = (Option<&'a str>, &'a Value);

/// The brackets and members of a list or an object.
fn members(value: &Value) -> Option<(char, Vec<Member<'_>>, char)> {
    match value {
        Value::Object(entries) => {
            Some(('{', entries.iter().map(|(key, value)| (Some(key.as_str()), value)).collect(), '}'))
        }
        Value::Array(items) => Some(('[', items.iter().map(|item| (None, item)).collect(), ']')),
        _ => None,
    }
}

fn label(key: Option<&str>) -> String {
    key.map(|key| format!("{}: ", Value::from(key))).unwrap_or_default()
}

fn on_one_line((key, value): Member) -> Option<String> {
    let Some((open, inner, close)) = members(value) else { return Some(format!("{}{value}", label(key))) };
    if value.is_array() && !inner.is_empty() && key.is_some_and(|key| ONE_ITEM_A_LINE.contains(&key)) {
        return None;
    }
    let inner: Vec<String> = inner.into_iter().map(on_one_line).collect::<Option<_>>()?;
    Some(format!("{}{open}{}{close}", label(key), inner.join(", ")))
}

fn spread(value: &Value, depth: usize) -> String {
    let Some((open, inner, close)) = members(value) else { return value.to_string() };
    let room = LINE_WIDTH.saturating_sub(2 * (depth + 1)).max(LINE_WIDTH / 2);
    let indent = "  ".repeat(depth);
    let line = |(key, value): Member| match on_one_line((key, value)) {
        Some(line) if line.len() <= room => format!("\n{indent}  {line}"),
        _ => format!("\n{indent}  {}{}", label(key), spread(value, depth + 1)),
    };
    match inner[..] {
        [] => format!("{open}{close}"),
        [(Some(key), only)] if only.is_object() || only.is_array() => {
            format!("{open}{}{}{close}", label(Some(key)), spread(only, depth))
        }
        _ => {
            let lines: Vec<String> = inner.into_iter().map(line).collect();
            format!("{open}{}\n{indent}{close}", lines.join(","))
        }
    }
}
