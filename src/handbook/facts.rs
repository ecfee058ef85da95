//! Fills the articles in with what the editor and a rulebook say.

use super::source::{self, SourceBlock, SourceEntry};
use super::topic::{topic_of_action, topic_of_kind};
use super::{Article, Block};
use crate::program::{SensorSort, Tally, TileSort, UnitNumber};
use crate::rulebook::{Action, Does, Kind, Rulebook};
use crate::words::{Keyword, capitalised, clipped, printable, spaced};

/// Of a rulebook's kinds in one list. Each of the rest still has an article of its own.
const MOST_KINDS: usize = 40;

pub fn article(entry: &SourceEntry, rulebook: &Rulebook) -> Article {
    let mut blocks: Vec<Block> = Vec::new();
    for block in &entry.blocks {
        match (block, blocks.last_mut()) {
            (SourceBlock::Written(block), _) => blocks.push(block.clone()),
            (SourceBlock::Help, _) => blocks.extend(help(entry.topic).map(|help| Block::Paragraph(help.to_owned()))),
            (SourceBlock::Rule(rule), Some(Block::InForce(sentences))) => sentences.push(rule.sentence(rulebook)),
            (SourceBlock::Rule(rule), _) => blocks.push(Block::InForce(vec![rule.sentence(rulebook)])),
            (SourceBlock::Users, _) => blocks.push(users(entry.topic, rulebook)),
            (SourceBlock::Roster, _) => blocks.push(roster(rulebook)),
        }
    }
    Article {
        topic: entry.topic.to_owned(),
        chapter: entry.chapter,
        title: entry.title.to_owned(),
        blocks,
        example: entry.example.clone(),
        kind: None,
    }
}

pub fn help(topic: &str) -> Option<&'static str> {
    match topic.split_once('/')? {
        ("tile", word) => Some(TileSort::from_word(word)?.description().help),
        ("sensor", word) => Some(SensorSort::from_word(word)?.description().help),
        ("number", word) => match Tally::from_word(word) {
            Some(tally) => Some(tally.description().help),
            None => Some(UnitNumber::from_word(word)?.description().help),
        },
        _ => None,
    }
}

fn name_of(kind: &Kind) -> String {
    capitalised(&printable(&spaced(&clipped(&kind.name, 40))))
}

fn summary_of(action: &Action) -> String {
    printable(&clipped(&action.summary(), 80))
}

/// The kinds that have the action of this topic, with its numbers.
fn users(topic: &str, rulebook: &Rulebook) -> Block {
    let mut lines: Vec<String> = Vec::new();
    for kind in &rulebook.kinds {
        for action in kind.actions.iter().filter(|action| topic_of_action(action.does) == topic) {
            lines.push(format!("{}: {}.", name_of(kind), summary_of(action)));
        }
    }
    lines.truncate(MOST_KINDS);
    if lines.is_empty() {
        lines.push("No kind has this action.".to_owned());
    }
    Block::InForce(lines)
}

pub fn roster(rulebook: &Rulebook) -> Block {
    let headings = ["Kind", "Cost", "Health", "Attack", "Defence", "Phase", "Actions", "Traits"];
    let mut rows: Vec<Vec<String>> = vec![headings.map(str::to_owned).into()];
    for kind in rulebook.kinds.iter().take(MOST_KINDS) {
        let actions: Vec<String> = kind.actions.iter().map(summary_of).collect();
        let mut row = vec![name_of(kind)];
        row.extend([kind.cost, kind.health, kind.attack, kind.defense].map(|figure| figure.to_string()));
        row.push(kind.phase.map(|phase| phase.to_string()).unwrap_or_default());
        row.push(actions.join(", "));
        row.push(kind.traits().join(" "));
        rows.push(row);
    }
    Block::Table(rows)
}

pub fn kind_article(index: usize, kind: &Kind) -> Article {
    let mut facts =
        vec![format!("Cost {}, health {}, attack {}, defence {}.", kind.cost, kind.health, kind.attack, kind.defense)];
    facts.extend(kind.phase.map(|phase| format!("It belongs to the {phase} phase.")));
    facts.extend(kind.traits());
    let mut blocks = vec![Block::InForce(facts)];
    for action in &kind.actions {
        let name = capitalised(&printable(&spaced(&clipped(&action.name, 40)))).replace(['[', ']'], "");
        blocks.push(Block::Paragraph(format!("[{name}]({}): {}", topic_of_action(action.does), action.rule())));
    }
    let topic_to_play = match kind.actions.first().map(|action| action.does) {
        Some(Does::Step) if kind.aura.is_some() => Some("aura".to_owned()),
        does => does.map(topic_of_action),
    };
    let example = topic_to_play.and_then(|topic| source::entry(&topic)?.example.as_ref());
    Article {
        topic: topic_of_kind(kind),
        chapter: "Kinds",
        title: name_of(kind),
        blocks,
        example: example.map(|example| example.starring(kind)),
        kind: Some(index),
    }
}
