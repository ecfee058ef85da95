//! Where every tile, wire and gap of a routine goes. Nobody tidies by hand.

use egui::{Color32, Pos2, Rect, Vec2, vec2};

use crate::gui::kit::icons;
use crate::gui::kit::theme::Theme;
use crate::gui::parts::tiles::selecting::CaretStop;
use crate::program::edit::TilePlace;
use crate::program::{Arm, Caption, Tile, TileId, TileKind, Wording};

pub const TILE: Vec2 = vec2(92.0, 80.0);

pub struct TileCard {
    pub id: TileId,
    pub rect: Rect,
    pub caption: Caption,
    pub icon: (&'static str, Color32),
    pub is_if: bool,
    pub has_note: bool,
    /// By itself or by an If around it.
    pub is_off: bool,
    /// The unfolded call that it is shown in. It then belongs to another routine, and cannot be edited here.
    pub call: Option<TileId>,
    /// The index of the If that it stands in, and the arm.
    pub inside: Option<(usize, Arm)>,
    /// When it plays, or for a call how long it takes.
    pub beats: String,
}

/// What lights a wire.
#[derive(Clone, Copy)]
pub enum Lit {
    Never,
    Reached(TileId),
    /// The If took the arm, and its last tile, if any, has played.
    Took(TileId, Arm, Option<TileId>),
}

pub struct Wire {
    pub points: Vec<Pos2>,
    pub bounds: Rect,
    pub lit: Lit,
}

pub struct GapSlot {
    pub place: TilePlace,
    pub at: Pos2,
    /// It shows a plus, as nothing else gives a way in.
    pub is_button: bool,
    pub inside: Option<(usize, Arm)>,
}

pub struct ArmLabel {
    /// The index of its If.
    pub card: usize,
    pub arm: Arm,
    pub at: Pos2,
    /// For a folded arm, its box and how many tiles are in it.
    pub folded: Option<(Rect, usize)>,
}

#[derive(Default)]
pub struct QueueLayout {
    pub cards: Vec<TileCard>,
    pub wires: Vec<Wire>,
    pub slots: Vec<GapSlot>,
    pub labels: Vec<ArmLabel>,
    /// Around each unfolded call.
    pub frames: Vec<Rect>,
    /// In reading order.
    pub stops: Vec<(CaretStop, Rect)>,
    pub extent: Vec2,
}

impl QueueLayout {
    /// The Ifs around a place, innermost first, each with the arm that the place is in.
    pub fn arms_around(&self, inside: Option<(usize, Arm)>) -> impl Iterator<Item = (&TileCard, Arm)> {
        let arms = std::iter::successors(inside, |&(card, _)| self.cards[card].inside);
        arms.map(|(card, arm)| (&self.cards[card], arm))
    }
}

impl TileCard {
    pub fn new(tile: &Tile, rect: Rect, wording: &Wording, theme: &Theme, side_colour: Color32) -> Self {
        Self {
            id: tile.id,
            rect,
            caption: caption(&tile.kind, wording),
            icon: icons::tile(&tile.kind, wording, side_colour, theme),
            is_if: tile.branch().is_some(),
            has_note: !tile.note.is_empty(),
            is_off: tile.is_off(),
            call: None,
            inside: None,
            beats: String::new(),
        }
    }

    pub fn within(&self) -> &[TileId] {
        self.call.as_slice()
    }
}

/// A rule that is switched off by itself shows the test that the player wrote.
fn caption(tile: &TileKind, wording: &Wording) -> Caption {
    match tile {
        TileKind::If(branch) => Caption { title: "If".to_owned(), detail: wording.condition(branch.own_test()) },
        _ => wording.caption(tile),
    }
}

/// From the lengths of its texts, so that a layout needs no fonts.
pub fn tile_width(tile: &TileKind, wording: &Wording) -> f32 {
    let Caption { title, detail } = caption(tile, wording);
    let length = |text: &str| text.chars().map(|c| if c < '\u{1100}' { 1.0 } else { 1.8 }).sum::<f32>();
    let width = match tile {
        TileKind::If(_) => (length(&detail) * 3.9 + 50.0).clamp(136.0, 340.0),
        _ => (length(&title) * 8.2).max(length(&detail) * 7.0).clamp(TILE.x - 16.0, 170.0) + 16.0,
    };
    width.round()
}
