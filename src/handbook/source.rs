//! Reads `assets/handbook.md`, whose blocks are separated by empty lines.
//!
//! | Block | Is |
//! |---|---|
//! | `# Chapter`, `## Title {topic}` | The start of a chapter or an article |
//! | `{help}` | The sentence that the editor has for this tile, sensor or number |
//! | `{rule WORD}`, `{users}`, `{roster}` | What the rulebook says of a general rule, of this action, or of its kinds |
//! | A fenced `example` | An [`Example`] as JSON |
//! | Anything else | A paragraph, a list or a table, as in Markdown, with one line for each item |

use std::sync::LazyLock;

use super::{Block, Example};
use crate::rulebook::GeneralRule;
use crate::words::Keyword;

/// An article before a rulebook has filled it in.
pub struct SourceEntry {
    pub topic: &'static str,
    pub chapter: &'static str,
    pub title: &'static str,
    pub blocks: Vec<SourceBlock>,
    pub example: Option<Example>,
}

pub enum SourceBlock {
    Written(Block),
    Help,
    Rule(GeneralRule),
    Users,
    Roster,
}

pub fn entries() -> &'static [SourceEntry] {
    static SOURCE: LazyLock<String> = LazyLock::new(|| include_str!("../../assets/handbook.md").replace('\r', ""));
    static ENTRIES: LazyLock<Vec<SourceEntry>> = LazyLock::new(|| parse(&SOURCE).expect("the tests read the handbook"));
    &ENTRIES
}

pub fn entry(topic: &str) -> Option<&'static SourceEntry> {
    entries().iter().find(|entry| entry.topic == topic)
}

/// The error is the block that cannot be read.
fn parse(source: &'static str) -> Result<Vec<SourceEntry>, &'static str> {
    let mut entries: Vec<SourceEntry> = Vec::new();
    let mut chapter = "";
    for text in source.split("\n\n").map(str::trim) {
        if let Some(title) = text.strip_prefix("# ") {
            chapter = title;
        } else if let Some(heading) = text.strip_prefix("## ") {
            let (title, topic) = heading.trim_end_matches('}').split_once(" {").ok_or(text)?;
            entries.push(SourceEntry { topic, chapter, title, blocks: Vec::new(), example: None });
        } else if let Some(json) = text.strip_prefix("```example") {
            let example = serde_json::from_str(json.trim_end_matches('`')).map_err(|_| text)?;
            entries.last_mut().ok_or(text)?.example = Some(example);
        } else {
            entries.last_mut().ok_or(text)?.blocks.push(block(text).ok_or(text)?);
        }
    }
    Ok(entries)
}

fn block(text: &str) -> Option<SourceBlock> {
    let Some(placeholder) = text.strip_prefix('{') else { return Some(SourceBlock::Written(written(text))) };
    match placeholder.trim_end_matches('}') {
        "help" => Some(SourceBlock::Help),
        "users" => Some(SourceBlock::Users),
        "roster" => Some(SourceBlock::Roster),
        other => GeneralRule::from_word(other.strip_prefix("rule ")?).map(SourceBlock::Rule),
    }
}

fn written(text: &str) -> Block {
    if text.starts_with('|') {
        let cells = |row: &str| row.trim_matches('|').split('|').map(|cell| cell.trim().to_owned()).collect();
        return Block::Table(text.lines().filter(|row| !row.starts_with("|-")).map(cells).collect());
    }
    let is_numbered = text.starts_with("1. ");
    if is_numbered || text.starts_with("- ") {
        let items = text.lines().filter_map(|line| line.split_once(' ')).map(|(_, item)| item.to_owned());
        return Block::List { is_numbered, items: items.collect() };
    }
    Block::Paragraph(text.to_owned())
}
