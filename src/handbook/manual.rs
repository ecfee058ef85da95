//! Writes the handbook as `docs/rules.md`, with the numbers of each built-in rulebook.

use super::source::{self, SourceBlock, SourceEntry};
use super::{Block, SpanStyle, facts, spans, title_of_topic};
use crate::formats::builtin;

const PREFACE: &str = "# Rules

<!-- Written from assets/handbook.md by `UPDATE_SNAPSHOTS=1 cargo test handbook`. Edit that file, not this one. -->

F1 opens these pages in the app, with the numbers of the rulebook in force and a small battle to watch on each.
The design is Sean Howard's (Three Hundred Mechanics, #017 to #019). The numbers, the way to win, the arena's rules and
the edge cases are compgrid's own. [The damage calculator](damage.md) has each step of a blow.";

pub fn markdown() -> String {
    let mut parts: Vec<String> = vec![PREFACE.to_owned()];
    for chapter in source::entries().chunk_by(|one, next| one.chapter == next.chapter) {
        parts.push(format!("## {}", chapter[0].chapter));
        for entry in chapter {
            parts.push(format!("### {}", entry.title));
            parts.extend(entry.blocks.iter().flat_map(|block| written(entry, block)));
        }
    }
    parts.join("\n\n") + "\n"
}

fn written(entry: &SourceEntry, block: &SourceBlock) -> Vec<String> {
    let rulebooks = builtin::RULEBOOK_NAMES.into_iter().zip([builtin::classic(), builtin::arena()]);
    match block {
        SourceBlock::Written(block) => vec![block_text(block)],
        SourceBlock::Help => facts::help(entry.topic).map(str::to_owned).into_iter().collect(),
        // The roster has these numbers.
        SourceBlock::Users => Vec::new(),
        SourceBlock::Rule(rule) => {
            let [classic, arena] = [builtin::classic(), builtin::arena()].map(|rulebook| rule.sentence(rulebook));
            if classic == arena {
                return vec![format!("- Under both built-in rulebooks: {classic}")];
            }
            let lines: Vec<String> =
                rulebooks.map(|(name, rulebook)| format!("- Under `{name}`: {}", rule.sentence(rulebook))).collect();
            vec![lines.join("\n")]
        }
        SourceBlock::Roster => rulebooks
            .flat_map(|(name, rulebook)| [format!("Under `{name}`:"), block_text(&facts::roster(rulebook))])
            .collect(),
    }
}

fn block_text(block: &Block) -> String {
    let lines: Vec<String> = match block {
        Block::Paragraph(text) => vec![linked(text)],
        Block::InForce(sentences) => vec![sentences.join(" ")],
        Block::List { is_numbered: true, items } => {
            items.iter().zip(1..).map(|(item, number)| format!("{number}. {}", linked(item))).collect()
        }
        Block::List { items, .. } => items.iter().map(|item| format!("- {}", linked(item))).collect(),
        Block::Table(rows) => {
            let mut lines: Vec<String> = rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect();
            lines.insert(1, format!("|{}", "---|".repeat(rows[0].len())));
            lines
        }
    };
    lines.join("\n")
}

/// With each topic replaced by the anchor of its heading.
fn linked(text: &str) -> String {
    let mut linked = text.to_owned();
    for span in spans(text) {
        if let SpanStyle::Link(topic) = span.style {
            let anchor = title_of_topic(topic).unwrap().to_lowercase().replace('\'', "").replace(' ', "-");
            linked = linked.replace(&format!("]({topic})"), &format!("](#{anchor})"));
        }
    }
    linked
}
