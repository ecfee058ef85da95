//! Tiles in the player's hand. Nothing changes until the drop.

use crate::editor::Editor;
use crate::editor::offers::Offer;
use crate::program::edit::TilePlace;
use crate::program::{Program, Tile, TileId, TileKind, walk};

#[derive(Clone, Debug)]
pub enum Drag {
    New(Offer),
    Tiles(Vec<TileId>),
}

/// Says where a drag may end, so that the marker never shows a place that the drop would not take.
pub struct DropRules<'a> {
    program: &'a Program,
    lifted: &'a [TileId],
    are_rules: bool,
}

impl Drag {
    pub fn lifted(&self) -> &[TileId] {
        if let Self::Tiles(tiles) = self { tiles } else { &[] }
    }

    /// The first tile of it, as it will look.
    pub fn likeness(&self, program: &Program) -> Option<TileKind> {
        match self {
            Self::New(offer) => Some(offer.likeness()),
            Self::Tiles(tiles) => Some(program.tile(*tiles.first()?)?.kind.clone()),
        }
    }

    pub fn rules<'a>(&'a self, program: &'a Program) -> DropRules<'a> {
        let is_rule =
            |tile: &Tile| tile.rungs().last().and_then(Tile::branch).is_some_and(|last| last.otherwise.is_empty());
        let are_rules = match self {
            Self::New(offer) => is_rule(&offer.likeness().into()),
            Self::Tiles(tiles) => program.clone().lift(tiles).iter().all(is_rule),
        };
        DropRules { program, lifted: self.lifted(), are_rules }
    }

    pub fn drop_at(&self, place: TilePlace, editor: &mut Editor) {
        match self {
            Self::New(offer) => editor.insert(Some(place), offer.clone()),
            Self::Tiles(tiles) => {
                editor.edit_tiles("Move tiles", |program| program.move_tiles(tiles, place).map(|()| tiles.clone()));
            }
        }
    }
}

impl DropRules<'_> {
    /// Only rules go between the rules of a ladder, and only its own join it at its ends.
    pub fn allow(&self, place: TilePlace) -> bool {
        let (TilePlace::Above(rule) | TilePlace::Below(rule)) = place else { return true };
        let ladder = self.program.ladder_around(rule);
        let is_at_an_end = matches!(place, TilePlace::Above(_)) || ladder.last() == Some(&rule);
        self.are_rules && (!is_at_an_end || self.lifted.iter().any(|tile| ladder.contains(tile)))
    }

    /// The tiles that are lifted, by themselves or with a rule around them.
    pub fn carried(&self) -> Vec<TileId> {
        walk(&self.program.clone().lift(self.lifted)).map(|tile| tile.id).collect()
    }
}
