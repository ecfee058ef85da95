//! Lays a routine out from left to right, and goes on in a new line where it would not fit.
//!
//! An If's then arm runs straight on and its else arm drops to a row below. An If that is all of an
//! else arm stands right under the first, so a chain of them is a flat ladder.

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::layout::{ArmLabel, GapSlot, Lit, QueueLayout, TILE, TileCard, Wire, tile_width};
use crate::gui::kit::theme::Theme;
use crate::gui::parts::tiles::selecting::CaretStop;
use crate::gui::parts::tiles::{Folds, explain};
use crate::program::edit::{Gap, TileList, TilePlace};
use crate::program::{Arm, Branch, Program, Routine, Tile, TileId, TileKind, Timing, Wording, walk};
use crate::rulebook::Rulebook;

const LINK: f32 = 24.0;
const ARM_LABEL: f32 = 34.0;
const ROW_GAP: f32 = 24.0;
const LINE_GAP: f32 = 44.0;
const SLOT: f32 = 50.0;
const FOLD: Vec2 = vec2(72.0, 28.0);

pub struct QueuePlan<'a> {
    pub program: &'a Program,
    pub rulebook: &'a Rulebook,
    pub timing: &'a Timing,
    pub folds: &'a Folds,
    pub theme: &'a Theme,
    pub side_colour: Color32,
    pub line_width: f32,
}

/// What a row of tiles inherits from those around it.
#[derive(Clone, Copy, Default)]
struct Nesting {
    inside: Option<(usize, Arm)>,
    is_off: bool,
    call: Option<TileId>,
}

struct QueueBuilder<'a> {
    plan: &'a QueuePlan<'a>,
    layout: QueueLayout,
    wording: Wording<'a>,
}

impl QueuePlan<'_> {
    /// The first line's top edge is at y = 0.
    pub fn lay_out(&self, routine: &Routine) -> QueueLayout {
        let wording = Wording::new(self.program, self.rulebook);
        let mut builder = QueueBuilder { plan: self, layout: QueueLayout::default(), wording };
        let list = TileList::Routine(routine.id);
        let mut at = pos2(0.0, TILE.y / 2.0);
        if !routine.tiles.is_empty() {
            builder.stop(Gap { list, index: 0 }, at);
        }
        let mut extent = vec2(0.0, TILE.y);
        for index in 0..routine.tiles.len() {
            let so_far = builder.counts();
            let mut end = builder.tile(&routine.tiles, index, list, at, Nesting::default());
            if at.x > 0.0 && end.x + SLOT > self.line_width {
                builder.go_back_to(so_far);
                at = builder.new_line(at, extent.y, reached(&routine.tiles[index..]));
                end = builder.tile(&routine.tiles, index, list, at, Nesting::default());
            }
            at.x = end.x;
            extent = extent.max(end.to_vec2());
        }
        builder.wire(vec![at, at + vec2(SLOT / 2.0, 0.0)], Lit::Never);
        builder.button(Gap { list, index: routine.tiles.len() }, at + vec2(SLOT / 2.0, 0.0), Nesting::default());
        QueueLayout { extent: extent.max(vec2(at.x + SLOT, 0.0)), ..builder.layout }
    }
}

fn reached(tiles: &[Tile]) -> Lit {
    tiles.iter().find(|tile| !tile.disabled).map_or(Lit::Never, |tile| Lit::Reached(tile.id))
}

fn finished(owner: TileId, arm: Arm, tiles: &[Tile]) -> Lit {
    Lit::Took(owner, arm, tiles.iter().rfind(|tile| !tile.disabled).map(|tile| tile.id))
}

impl QueueBuilder<'_> {
    fn counts(&self) -> [usize; 6] {
        let QueueLayout { cards, wires, slots, labels, frames, stops, .. } = &self.layout;
        [cards.len(), wires.len(), slots.len(), labels.len(), frames.len(), stops.len()]
    }

    fn go_back_to(&mut self, [cards, wires, slots, labels, frames, stops]: [usize; 6]) {
        self.layout.cards.truncate(cards);
        self.layout.wires.truncate(wires);
        self.layout.slots.truncate(slots);
        self.layout.labels.truncate(labels);
        self.layout.frames.truncate(frames);
        self.layout.stops.truncate(stops);
    }

    /// Leads the wire from `at` round to the start of a line below `bottom`, and gives that start.
    fn new_line(&mut self, at: Pos2, bottom: f32, lit: Lit) -> Pos2 {
        let turn = pos2(at.x + LINK / 2.0, bottom + LINE_GAP * 0.62);
        let start = pos2(0.0, bottom + LINE_GAP + TILE.y / 2.0);
        self.wire(vec![at, pos2(turn.x, at.y), turn, pos2(0.0, turn.y), start], lit);
        start
    }

    fn wire(&mut self, points: Vec<Pos2>, lit: Lit) {
        self.layout.wires.push(Wire { bounds: Rect::from_points(&points).expand(2.0), points, lit });
    }

    fn stop(&mut self, gap: Gap, at: Pos2) {
        self.layout.stops.push((CaretStop::Gap(gap), Rect::from_center_size(at, Vec2::splat(LINK))));
    }

    fn slot(&mut self, place: impl Into<TilePlace>, at: Pos2, nesting: Nesting) {
        if nesting.call.is_none() {
            self.layout.slots.push(GapSlot { place: place.into(), at, is_button: false, inside: nesting.inside });
        }
    }

    fn button(&mut self, gap: Gap, at: Pos2, nesting: Nesting) {
        self.layout.slots.push(GapSlot { place: gap.into(), at, is_button: true, inside: nesting.inside });
        self.stop(gap, at);
    }

    fn card(&mut self, tile: &Tile, left: Pos2, width: f32, nesting: Nesting) -> usize {
        let plan = self.plan;
        let rect = Rect::from_min_size(left - vec2(0.0, TILE.y / 2.0), vec2(width, TILE.y));
        let mut card = TileCard::new(tile, rect, &self.wording, plan.theme, plan.side_colour);
        card.is_off |= nesting.is_off;
        card.call = nesting.call;
        card.inside = nesting.inside;
        if nesting.call.is_none() {
            let cap = plan.rulebook.beats.map_or(u32::MAX, u32::from);
            let beats = plan.timing.tiles.get(&tile.id).map(|&beats| {
                let mut within_cap = beats;
                within_cap.1 = beats.1.min(cap).max(beats.0);
                within_cap.to_string()
            });
            let length = || explain::beats_of_call(plan.program, plan.rulebook, plan.timing, tile);
            card.beats = beats.or_else(length).unwrap_or_default();
            self.layout.stops.push((CaretStop::Tile(tile.id), rect));
        }
        self.layout.cards.push(card);
        self.layout.cards.len() - 1
    }

    /// The tile at `index` with the wire that leads to it. Gives its right end and its lowest edge.
    fn tile(&mut self, tiles: &[Tile], index: usize, list: TileList, start: Pos2, nesting: Nesting) -> Pos2 {
        let left = start + vec2(LINK, 0.0);
        self.wire(vec![start, left], reached(&tiles[index..]));
        self.slot(Gap { list, index }, start + vec2(LINK / 2.0, 0.0), nesting);
        match tiles[index].branch() {
            Some(branch) => self.ladder(&tiles[index], branch, left, nesting),
            None => self.simple(&tiles[index], left, nesting),
        }
    }

    /// An arm or an unfolded call, along the line through `start`. Gives its right end and its lowest edge.
    fn row(&mut self, tiles: &[Tile], list: TileList, start: Pos2, nesting: Nesting) -> Pos2 {
        let mut at = start;
        let mut bottom = start.y + 12.0;
        for index in 0..tiles.len() {
            let end = self.tile(tiles, index, list, at, nesting);
            at.x = end.x;
            bottom = bottom.max(end.y);
        }
        let is_button = nesting.call.is_none() && tiles.last().is_none_or(|last| last.branch().is_some());
        let width = if is_button { SLOT } else { LINK };
        let lit = if let TileList::Arm(owner, arm) = list { finished(owner, arm, tiles) } else { Lit::Never };
        self.wire(vec![at, at + vec2(width, 0.0)], lit);
        let end = Gap { list, index: tiles.len() };
        if is_button {
            self.button(end, at + vec2(width / 2.0, 0.0), nesting);
        } else {
            self.slot(end, at + vec2(width / 2.0, 0.0), nesting);
        }
        pos2(at.x + width, bottom)
    }

    fn simple(&mut self, tile: &Tile, left: Pos2, nesting: Nesting) -> Pos2 {
        let card = self.card(tile, left, tile_width(&tile.kind, &self.wording), nesting);
        let rect = self.layout.cards[card].rect;
        let program = self.plan.program;
        let TileKind::Call(call) = &tile.kind else { return rect.max };
        let Some(callee) = tile.callee().and_then(|name| program.routine_named(name)) else { return rect.max };
        if nesting.call.is_some() || !self.plan.folds.unfolded_calls.contains(&tile.id) {
            return rect.max;
        }
        let handed = call.with.as_deref().and_then(|unit| program.unit_index(unit));
        let own_wording = self.wording.given(handed.map(|unit| program.units[unit].name.as_str()));
        let outer = std::mem::replace(&mut self.wording, own_wording);
        let inside = Nesting { call: Some(tile.id), is_off: nesting.is_off || tile.disabled, ..nesting };
        let end = self.row(&callee.tiles, TileList::Routine(callee.id), rect.right_center(), inside);
        self.wording = outer;
        let frame = Rect::from_min_max(rect.min, pos2(end.x - 8.0, end.y.max(rect.bottom()))).expand(8.0);
        self.layout.frames.push(frame);
        frame.max
    }

    fn ladder(&mut self, first: &Tile, branch: &Branch, left: Pos2, mut nesting: Nesting) -> Pos2 {
        let folds = self.plan.folds;
        let is_folded = |rule: &Tile| folds.arms.contains(&(rule.id, Arm::Else));
        let rungs: Vec<(&Tile, &Branch)> =
            std::iter::successors(
                Some((first, branch)),
                |(rule, branch)| {
                    if is_folded(rule) { None } else { branch.next_rung() }
                },
            )
            .collect();
        let width = rungs.iter().map(|(rule, _)| tile_width(&rule.kind, &self.wording)).fold(0.0, f32::max);
        let stem = left.x + 22.0;
        let arms = left.x + width + ARM_LABEL;
        let between = |y: f32| pos2(left.x + width / 2.0, y + TILE.y / 2.0 + ROW_GAP / 2.0);
        if rungs.len() > 1 {
            self.slot(TilePlace::Above(first.id), between(left.y - TILE.y - ROW_GAP), nesting);
        }
        let mut y = left.y;
        let mut bottom = left.y;
        let mut ends = Vec::new();
        for (index, &(rule, branch)) in rungs.iter().enumerate() {
            let card = self.card(rule, pos2(left.x, y), width, nesting);
            let then = Nesting { inside: Some((card, Arm::Then)), is_off: nesting.is_off || rule.is_off(), ..nesting };
            let otherwise =
                Nesting { inside: Some((card, Arm::Else)), is_off: nesting.is_off || rule.disabled, ..nesting };
            let took = |arm: Arm| Lit::Took(rule.id, arm, None);
            self.wire(vec![pos2(left.x + width, y), pos2(arms, y)], took(Arm::Then));
            let label = ArmLabel { card, arm: Arm::Then, at: pos2(left.x + width + 6.0, y - 3.0), folded: None };
            bottom = self.arm(label, branch, pos2(arms, y), then, &mut ends).max(y + TILE.y / 2.0);
            if rungs.len() > 1 {
                self.slot(TilePlace::Below(rule.id), between(y), nesting);
            }
            let foot = pos2(stem, y + TILE.y / 2.0);
            if index + 1 < rungs.len() {
                y = bottom + ROW_GAP + TILE.y / 2.0;
                let above = pos2(stem, y - TILE.y / 2.0);
                self.wire(vec![foot, above], took(Arm::Else));
                self.layout.labels.push(ArmLabel { card, arm: Arm::Else, at: above + vec2(8.0, -4.0), folded: None });
            } else {
                let is_low = branch.otherwise.is_empty() || is_folded(rule);
                y = bottom + if is_low { ROW_GAP } else { ROW_GAP + TILE.y / 2.0 };
                self.wire(vec![foot, pos2(stem, y), pos2(arms, y)], took(Arm::Else));
                let label = ArmLabel { card, arm: Arm::Else, at: pos2(stem + 8.0, y - 3.0), folded: None };
                bottom = self.arm(label, branch, pos2(arms, y), otherwise, &mut ends);
            }
            nesting = otherwise;
        }
        let join = ends.iter().map(|(end, _)| end.x).fold(arms, f32::max);
        for (end, lit) in ends {
            let mut points = vec![end, pos2(join, end.y), pos2(join, left.y)];
            points.dedup();
            self.wire(points, lit);
        }
        pos2(join, bottom)
    }

    /// Notes where the arm ends, and gives its lowest edge.
    fn arm(
        &mut self,
        label: ArmLabel,
        branch: &Branch,
        start: Pos2,
        nesting: Nesting,
        ends: &mut Vec<(Pos2, Lit)>,
    ) -> f32 {
        let owner = self.layout.cards[label.card].id;
        let arm = label.arm;
        let tiles = branch.arm(arm);
        let list = TileList::Arm(owner, arm);
        let end = if self.plan.folds.arms.contains(&(owner, arm)) && !tiles.is_empty() {
            let rect = Rect::from_min_size(start + vec2(LINK, -FOLD.y / 2.0), FOLD);
            self.layout.labels.push(ArmLabel { folded: Some((rect, walk(tiles).count())), ..label });
            self.wire(vec![start, rect.right_center() + vec2(LINK, 0.0)], Lit::Took(owner, arm, None));
            self.slot(Gap { list, index: tiles.len() }, rect.right_center() + vec2(LINK / 2.0, 0.0), nesting);
            rect.max + vec2(LINK, 0.0)
        } else {
            self.layout.labels.push(label);
            self.row(tiles, list, start, nesting)
        };
        ends.push((pos2(end.x, start.y), finished(owner, arm, tiles)));
        end.y
    }
}
