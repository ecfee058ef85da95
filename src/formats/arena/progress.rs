//! `compgrid-medals`, one file for each league that a player has entered, and `compgrid-ladder`.

use std::collections::BTreeMap;

use serde_json::Value;

use super::league::{read_opponent, write_opponent};
use crate::arena::{EndlessLadder, Figures, LeagueProgress, Measure, WinningProgram};
use crate::formats::battle::{read_army, write_army};
use crate::formats::layout::Object;
use crate::formats::respell::Respeller;
use crate::formats::tree::Node;
use crate::formats::{ARENA_VERSION, Links, Stored, builtin};
use crate::problem::Result;
use crate::words::Keyword;

impl Stored for LeagueProgress {
    const NOUN: &'static str = "medals";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, links: Links) -> Result<Self> {
        let fields = node.fields(&["format", "version", "beaten", "coached", "best"])?;
        let beaten: Vec<usize> = fields.or_default("beaten", |beaten| beaten.list(read_place))?;
        Ok(Self {
            beaten: beaten.into_iter().collect(),
            best: fields.or_default("best", |best| read_best(best, links))?,
            coached: fields.or_default("coached", Node::boolean)?,
        })
    }

    fn write(&self, links: Links) -> Object {
        let best: Object = self.best.iter().map(|(measure, winner)| (measure, write_winner(winner, links))).collect();
        Object::default()
            .needing_version(ARENA_VERSION)
            .with("beaten", self.beaten.iter().map(|index| index + 1).collect::<Value>())
            .unless_blank("coached", self.coached)
            .unless_blank("best", best)
    }
}

/// A file counts opponents from 1.
fn read_place(node: &Node) -> Result<usize> {
    Ok(node.integer_in(1..=crate::arena::MAX_OPPONENTS)? - 1)
}

fn read_best(node: &Node, links: Links) -> Result<BTreeMap<Measure, WinningProgram>> {
    let fields = node.fields(&["score", "tiles", "cost"])?;
    let mut best = BTreeMap::new();
    for &measure in Measure::ALL {
        if let Some(winner) = fields.get(measure.word()) {
            best.insert(measure, read_winner(winner, links)?);
        }
    }
    Ok(best)
}

fn read_winner(node: &Node, links: Links) -> Result<WinningProgram> {
    let fields = node.fields(&["per_mille", "tiles", "cost", "coached", "winner"])?;
    let figures = Figures {
        per_mille: fields.needed("per_mille")?.integer_in(0..=1000)?,
        tiles: fields.needed("tiles")?.integer()?,
        cost: fields.needed("cost")?.integer()?,
    };
    Ok(WinningProgram {
        army: read_army(fields.needed("winner")?, links)?,
        figures,
        coached: fields.or_default("coached", Node::boolean)?,
    })
}

fn write_winner(winner: &WinningProgram, links: Links) -> Object {
    Object::default()
        .with("per_mille", winner.figures.per_mille)
        .with("tiles", winner.figures.tiles)
        .with("cost", winner.figures.cost)
        .unless_blank("coached", winner.coached)
        .with("winner", write_army(&winner.army, links))
}

impl Stored for EndlessLadder {
    const NOUN: &'static str = "ladder";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, links: Links) -> Result<Self> {
        let fields = node.fields(&["format", "version", "climbed", "champion", "challengers"])?;
        let respeller = Respeller::of(builtin::arena());
        let read_challenger = |challenger: &Node| read_opponent(challenger, links, &respeller);
        let challengers = fields.or_default("challengers", |challengers| challengers.list(read_challenger))?;
        Ok(Self {
            rungs_climbed: fields.or_default("climbed", |climbed| climbed.integer_in(0..=challengers.len()))?,
            champion: fields.optional("champion", |champion| read_army(champion, links))?,
            challengers,
        })
    }

    fn write(&self, links: Links) -> Object {
        let challengers: Value = self.challengers.iter().map(|challenger| write_opponent(challenger, links)).collect();
        Object::default()
            .needing_version(ARENA_VERSION)
            .with("climbed", self.rungs_climbed)
            .maybe("champion", self.champion.as_ref().map(|champion| write_army(champion, links)))
            .with("challengers", challengers)
    }
}
