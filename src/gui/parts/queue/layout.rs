//! Where every tile, wire and gap of a routine goes. Nobody tidies by hand.
//!
//! An If's then arm runs straight on and its else arm drops to a row below. An If that is all of an
//! else arm stands right under the first, so a chain of them is a flat ladder.

use std::collections::HashSet;

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use crate::gui::kit::icons;
use crate::gui::kit::theme::Theme;
use crate::program::edit::{Gap, TileList};
use crate::program::{Arm, Branch, Caption, Program, Routine, Tile, TileId, TileKind, Wording, walk};
use crate::rulebook::Rulebook;

pub const TILE: Vec2 = vec2(92.0, 80.0);
const LINK: f32 = 24.0;
const ARM_LABEL: f32 = 30.0;
const ROW_GAP: f32 = 24.0;
const SLOT: f32 = 50.0;
const FOLD: Vec2 = vec2(72.0, 28.0);

pub struct TileCard {
    pub id: TileId,
    pub rect: Rect,
    pub caption: Caption,
    pub icon: (&'static str, Color32),
    pub is_if: bool,
    pub has_note: bool,
    /// By itself or by an If around it.
    pub is_disabled: bool,
    /// It belongs to a routine that is being peeked into, and cannot be edited here.
    pub is_peeked: bool,
    /// The index of the If that it stands in, and the arm.
    pub inside: Option<(usize, Arm)>,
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
    pub gap: Gap,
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

/// Where the keyboard can stand.
#[derive(Clone, Copy, PartialEq)]
pub enum CaretStop {
    Tile(TileId),
    Gap(Gap),
}

#[derive(Clone, Default, PartialEq)]
pub struct Folds {
    pub arms: HashSet<(TileId, Arm)>,
    pub peeked: HashSet<TileId>,
}

#[derive(Default)]
pub struct QueueLayout {
    pub cards: Vec<TileCard>,
    pub wires: Vec<Wire>,
    pub slots: Vec<GapSlot>,
    pub labels: Vec<ArmLabel>,
    /// Around each peek.
    pub frames: Vec<Rect>,
    /// In reading order.
    pub stops: Vec<(CaretStop, Rect)>,
    pub extent: Vec2,
}

/// What a row of tiles inherits from those around it.
#[derive(Clone, Copy, Default)]
struct Nesting {
    inside: Option<(usize, Arm)>,
    is_disabled: bool,
    is_peeked: bool,
}

struct Builder<'a> {
    layout: QueueLayout,
    program: &'a Program,
    wording: Wording<'a>,
    folds: &'a Folds,
    theme: &'a Theme,
    side_colour: Color32,
}

impl QueueLayout {
    /// The main row's top edge is at y = 0.
    pub fn of(
        program: &Program,
        rulebook: &Rulebook,
        routine: &Routine,
        folds: &Folds,
        theme: &Theme,
        side_colour: Color32,
    ) -> Self {
        let mut builder = Builder {
            layout: Self::default(),
            program,
            wording: Wording::new(program, rulebook),
            folds,
            theme,
            side_colour,
        };
        let start = pos2(0.0, TILE.y / 2.0);
        builder.layout.stops.extend((!routine.tiles.is_empty()).then(|| {
            (
                CaretStop::Gap(Gap { list: TileList::Routine(routine.id), index: 0 }),
                Rect::from_center_size(start, Vec2::splat(LINK)),
            )
        }));
        let end = builder.row(&routine.tiles, TileList::Routine(routine.id), start, Nesting::default());
        Self { extent: vec2(end.x, end.y.max(TILE.y)), ..builder.layout }
    }

    /// Whether the Ifs around a place include one that `is_such` picks, by its id and the arm.
    pub fn is_inside(&self, inside: Option<(usize, Arm)>, is_such: impl Fn(TileId, Arm) -> bool) -> bool {
        std::iter::successors(inside, |&(card, _)| self.cards[card].inside)
            .any(|(card, arm)| is_such(self.cards[card].id, arm))
    }
}

impl TileCard {
    pub fn new(tile: &Tile, rect: Rect, wording: &Wording, theme: &Theme, side_colour: Color32) -> Self {
        let (caption, icon) = (wording.caption(&tile.kind), icons::tile(&tile.kind, wording, side_colour, theme));
        Self {
            id: tile.id,
            rect,
            caption,
            icon,
            is_if: tile.branch().is_some(),
            has_note: !tile.note.is_empty(),
            is_disabled: tile.disabled,
            is_peeked: false,
            inside: None,
        }
    }
}

/// From the lengths of its texts, so that a layout needs no fonts.
pub fn tile_width(tile: &TileKind, wording: &Wording) -> f32 {
    let Caption { title, detail } = wording.caption(tile);
    let length = |text: &str| text.chars().map(|c| if c < '\u{1100}' { 1.0 } else { 1.8 }).sum::<f32>();
    match tile {
        TileKind::If(_) => (length(&detail) * 3.9 + 50.0).clamp(136.0, 256.0),
        _ => (length(&title) * 7.8).max(length(&detail) * 6.4).clamp(TILE.x - 16.0, 150.0) + 16.0,
    }
    .round()
}

impl Builder<'_> {
    fn wire(&mut self, points: Vec<Pos2>, lit: Lit) {
        self.layout.wires.push(Wire { bounds: Rect::from_points(&points).expand(2.0), points, lit });
    }

    fn slot(&mut self, gap: Gap, at: Pos2, is_button: bool, nesting: Nesting) {
        if !nesting.is_peeked {
            self.layout.slots.push(GapSlot { gap, at, is_button, inside: nesting.inside });
            self.layout
                .stops
                .extend(is_button.then(|| (CaretStop::Gap(gap), Rect::from_center_size(at, Vec2::splat(LINK)))));
        }
    }

    fn card(&mut self, tile: &Tile, left: Pos2, width: f32, nesting: Nesting) -> usize {
        let rect = Rect::from_min_size(left - vec2(0.0, TILE.y / 2.0), vec2(width, TILE.y));
        let card = TileCard::new(tile, rect, &self.wording, self.theme, self.side_colour);
        self.layout.cards.push(TileCard {
            is_disabled: nesting.is_disabled || tile.disabled,
            is_peeked: nesting.is_peeked,
            inside: nesting.inside,
            ..card
        });
        self.layout.stops.extend((!nesting.is_peeked).then_some((CaretStop::Tile(tile.id), rect)));
        self.layout.cards.len() - 1
    }

    /// Lays tiles out along the line through `start`. Gives the row's right end and its lowest edge.
    fn row(&mut self, tiles: &[Tile], list: TileList, start: Pos2, nesting: Nesting) -> Pos2 {
        let (mut at, mut bottom) = (start, start.y + 12.0);
        for (index, tile) in tiles.iter().enumerate() {
            let reached =
                tiles[index..].iter().find(|tile| !tile.disabled).map_or(Lit::Never, |tile| Lit::Reached(tile.id));
            self.wire(vec![at, at + vec2(LINK, 0.0)], reached);
            self.slot(Gap { list, index }, at + vec2(LINK / 2.0, 0.0), false, nesting);
            at.x += LINK;
            let end = match tile.branch() {
                Some(branch) => self.ladder(tile, branch, at, nesting),
                None => self.simple(tile, at, nesting),
            };
            (at.x, bottom) = (end.x, bottom.max(end.y));
        }
        let is_main = matches!(list, TileList::Routine(_)) && !nesting.is_peeked;
        let is_button = is_main || !nesting.is_peeked && tiles.last().is_none_or(|last| last.branch().is_some());
        let width = if is_button { SLOT } else { LINK };
        let lit = match list {
            TileList::Arm(tile, arm) => {
                Lit::Took(tile, arm, tiles.iter().rfind(|tile| !tile.disabled).map(|tile| tile.id))
            }
            TileList::Routine(_) => Lit::Never,
        };
        self.wire(vec![at, at + vec2(if is_main { width / 2.0 } else { width }, 0.0)], lit);
        self.slot(Gap { list, index: tiles.len() }, at + vec2(width / 2.0, 0.0), is_button, nesting);
        pos2(at.x + width, bottom)
    }

    fn simple(&mut self, tile: &Tile, left: Pos2, nesting: Nesting) -> Pos2 {
        let card = self.card(tile, left, tile_width(&tile.kind, &self.wording), nesting);
        let rect = self.layout.cards[card].rect;
        let program = self.program;
        let Some(callee) = tile
            .callee()
            .filter(|_| !nesting.is_peeked && self.folds.peeked.contains(&tile.id))
            .and_then(|name| program.routine_named(name))
        else {
            return rect.max;
        };
        let handed = if let TileKind::Call(call) = &tile.kind {
            call.with.as_deref().and_then(|unit| program.unit_index(unit))
        } else {
            None
        };
        let own_wording = self.wording.given(handed.map(|unit| program.units[unit].name.as_str()));
        let outer = std::mem::replace(&mut self.wording, own_wording);
        let end = self.row(
            &callee.tiles,
            TileList::Routine(callee.id),
            rect.right_center(),
            Nesting { is_peeked: true, is_disabled: nesting.is_disabled || tile.disabled, ..nesting },
        );
        self.wording = outer;
        let frame = Rect::from_min_max(rect.min, pos2(end.x - 8.0, end.y.max(rect.bottom()))).expand(8.0);
        self.layout.frames.push(frame);
        self.wire(vec![pos2(end.x - LINK, left.y), pos2(end.x, left.y)], Lit::Never);
        frame.max
    }

    fn ladder(&mut self, first: &Tile, branch: &Branch, left: Pos2, mut nesting: Nesting) -> Pos2 {
        let folds = self.folds;
        let rungs: Vec<(&Tile, &Branch)> = std::iter::successors(Some((first, branch)), |(tile, branch)| {
            branch.next_rung().filter(|_| !folds.arms.contains(&(tile.id, Arm::Else)))
        })
        .collect();
        let width = rungs.iter().map(|(tile, _)| tile_width(&tile.kind, &self.wording)).fold(0.0, f32::max);
        let (stem, arms) = (left.x + 22.0, left.x + width + ARM_LABEL);
        let (mut y, mut bottom, mut ends) = (left.y, left.y, Vec::new());
        for (index, &(tile, branch)) in rungs.iter().enumerate() {
            let card = self.card(tile, pos2(left.x, y), width, nesting);
            let inner = |arm: Arm| Nesting {
                inside: Some((card, arm)),
                is_disabled: nesting.is_disabled || tile.disabled,
                ..nesting
            };
            let took = |arm: Arm| Lit::Took(tile.id, arm, None);
            self.wire(vec![pos2(left.x + width, y), pos2(arms, y)], took(Arm::Then));
            bottom = self
                .arm(
                    card,
                    branch,
                    Arm::Then,
                    (pos2(left.x + width + 6.0, y - 3.0), pos2(arms, y)),
                    inner(Arm::Then),
                    &mut ends,
                )
                .max(y + TILE.y / 2.0);
            let foot = pos2(stem, y + TILE.y / 2.0);
            if index + 1 < rungs.len() {
                y = bottom + ROW_GAP + TILE.y / 2.0;
                let above = pos2(stem, y - TILE.y / 2.0);
                self.wire(vec![foot, above], took(Arm::Else));
                self.layout.labels.push(ArmLabel { card, arm: Arm::Else, at: above + vec2(8.0, -4.0), folded: None });
                self.slot(
                    Gap { list: TileList::Arm(tile.id, Arm::Else), index: 0 },
                    above - vec2(0.0, ROW_GAP / 2.0),
                    false,
                    inner(Arm::Else),
                );
            } else {
                let is_low = branch.otherwise.is_empty() || folds.arms.contains(&(tile.id, Arm::Else));
                y = bottom + if is_low { ROW_GAP } else { ROW_GAP + TILE.y / 2.0 };
                self.wire(vec![foot, pos2(stem, y), pos2(arms, y)], took(Arm::Else));
                bottom = self.arm(
                    card,
                    branch,
                    Arm::Else,
                    (pos2(stem + 8.0, y - 3.0), pos2(arms, y)),
                    inner(Arm::Else),
                    &mut ends,
                );
            }
            nesting = inner(Arm::Else);
        }
        let join = ends.iter().map(|(end, _): &(Pos2, Lit)| end.x).fold(arms, f32::max);
        for (end, lit) in ends {
            self.wire(
                if end.y == left.y {
                    vec![end, pos2(join, end.y)]
                } else {
                    vec![end, pos2(join, end.y), pos2(join, left.y)]
                },
                lit,
            );
        }
        pos2(join, bottom)
    }

    /// Notes where the arm ends, and gives its lowest edge.
    fn arm(
        &mut self,
        card: usize,
        branch: &Branch,
        arm: Arm,
        (label, start): (Pos2, Pos2),
        nesting: Nesting,
        ends: &mut Vec<(Pos2, Lit)>,
    ) -> f32 {
        let (id, tiles) = (self.layout.cards[card].id, branch.arm(arm));
        let lit = Lit::Took(id, arm, tiles.iter().rfind(|tile| !tile.disabled).map(|tile| tile.id));
        let folded = (self.folds.arms.contains(&(id, arm)) && !tiles.is_empty())
            .then(|| (Rect::from_min_size(start + vec2(LINK, -FOLD.y / 2.0), FOLD), walk(tiles).count()));
        self.layout.labels.push(ArmLabel { card, arm, at: label, folded });
        let end = match folded {
            Some((rect, _)) => {
                self.wire(vec![start, rect.right_center() + vec2(LINK, 0.0)], Lit::Took(id, arm, None));
                self.slot(
                    Gap { list: TileList::Arm(id, arm), index: tiles.len() },
                    rect.right_center() + vec2(LINK / 2.0, 0.0),
                    false,
                    nesting,
                );
                rect.max + vec2(LINK, 0.0)
            }
            None => self.row(tiles, TileList::Arm(id, arm), start, nesting),
        };
        ends.push((pos2(end.x, start.y), lit));
        end.y
    }
}
