//! Which article tells about a tile, a condition or a moment of a battle.

use super::source;
use crate::battle::{Event, Outcome, Side};
use crate::debugger::{Narrator, Recording, What};
use crate::program::{ConditionKind, Number, TileKind};
use crate::rulebook::{Does, Kind};

/// As many links as a pane has room for.
const MOST_TOPICS: usize = 5;

pub fn title_of_topic(topic: &str) -> Option<&'static str> {
    source::entry(topic).map(|entry| entry.title)
}

pub fn topic_of_action(does: Does) -> String {
    format!("action/{does}")
}

pub fn topic_of_kind(kind: &Kind) -> String {
    format!("kind/{}", kind.name)
}

/// For an order, `kind` is that of its units, where they have one.
pub fn topic_of_tile(tile: &TileKind, kind: Option<&Kind>) -> String {
    match tile {
        TileKind::Act(order) => match kind.and_then(|kind| kind.action(order.action.as_deref())) {
            Some(action) => topic_of_action(action.does),
            None => "tile/act".to_owned(),
        },
        TileKind::If(branch) if !branch.test.is_unchosen() => topic_of_condition(&branch.test.kind),
        _ => format!("tile/{}", tile.sort()),
    }
}

pub fn topic_of_condition(condition: &ConditionKind) -> String {
    match condition {
        ConditionKind::Sensor(query) => format!("sensor/{}", query.sort),
        ConditionKind::Succeeded(_) => "sensor/succeeded".to_owned(),
        ConditionKind::Compare(left, _, right) => {
            let of_a_number = left.iter().chain(right).find_map(topic_of_number);
            of_a_number.unwrap_or_else(|| "sensor/compare".to_owned())
        }
        ConditionKind::Unchosen | ConditionKind::And(_) | ConditionKind::Or(_) | ConditionKind::Not(_) => {
            "condition".to_owned()
        }
    }
}

fn topic_of_number(number: &Number) -> Option<String> {
    match number {
        Number::Constant(_) | Number::Variable(_) => None,
        Number::Tally(tally) => Some(format!("number/{tally}")),
        Number::EnemiesOf(_) => Some("number/enemies_of".to_owned()),
        Number::OfUnit(number, ..) => Some(format!("number/{number}")),
    }
}

/// The rules that were at work in a moment, those for `side` first.
pub fn topics_at(recording: &Recording, narrator: &Narrator, moment: usize, side: Side) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    match recording.moments[moment].what {
        What::RoundStart => {
            found.push("round".to_owned());
            if recording.battle().rules().drift > 0 {
                found.push("drift".to_owned());
            }
        }
        What::End(_) => found.push("winning".to_owned()),
        What::Tile(own, _) if recording.ran_out_at(moment, own).is_some() => found.push("beats".to_owned()),
        What::Tile(own, site) => {
            let tile = narrator.tile(own, site);
            if let TileKind::If(branch) = &*tile {
                found.extend(branch.test.walk().take(MOST_TOPICS).map(|node| topic_of_condition(&node.kind)));
            }
            found.push(format!("tile/{}", tile.sort()));
        }
        What::Beat(tiles) => {
            for own in [side, side.other()] {
                let Some((site, outcome)) = tiles[own] else { continue };
                let tile = narrator.tile(own, site);
                if !matches!(*tile, TileKind::Act(_)) {
                    found.push(topic_of_tile(&tile, None));
                } else if outcome == Outcome::Pass {
                    found.push("outcome".to_owned());
                }
                found.extend(recording.events(moment).iter().filter_map(|event| topic_of_event(recording, event, own)));
            }
        }
    }
    let mut topics: Vec<String> = Vec::new();
    for topic in found {
        if topics.len() < MOST_TOPICS && !topics.contains(&topic) {
            topics.push(topic);
        }
    }
    topics
}

fn topic_of_event(recording: &Recording, event: &Event, side: Side) -> Option<String> {
    match event {
        &Event::Began { side: own, unit, action, .. } if own == side => {
            Some(topic_of_action(recording.battle().action_of(side, unit, action)?.does))
        }
        &Event::Stopped { side: own, .. } if own == side => Some("swift".to_owned()),
        Event::Struck { side: own, strike, .. } if *own == side => match strike.roll.as_ref()? {
            roll if roll.exposed => Some("exposed".to_owned()),
            roll if roll.lucky => Some("luck".to_owned()),
            _ => Some("damage".to_owned()),
        },
        _ => None,
    }
}
