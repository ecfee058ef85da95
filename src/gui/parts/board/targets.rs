//! Where a unit's actions could be aimed, as the board stands. It says nothing of how they would go.

use egui::{Color32, Painter, Pos2, Stroke, StrokeKind, Vec2, vec2};

use super::geometry::{facing, opposite_lane, spot};
use super::{Board, Piece, Scene, colours};
use crate::gui::kit::icons;
use crate::gui::kit::widgets::paint;
use crate::program::{Order, Square, Who};
use crate::rulebook::{Action, Does, Kind, Toward};

/// A place to point at, with the orders that aim there.
#[derive(Clone, Debug)]
pub struct Target {
    pub at: Pos2,
    pub orders: Vec<Order>,
    /// What the first of those orders does.
    does: Does,
    /// The squares that it crosses.
    path: Vec<Pos2>,
    has_enemy: bool,
}

impl Target {
    fn sign(&self) -> (&'static str, Color32) {
        match self.does {
            Does::Step => (icons::FOOTPRINTS, colours::WARD),
            Does::Heal => (icons::FIRST_AID, colours::LEAF),
            Does::Brace => (icons::SHIELD_CHECK, colours::WARD),
            Does::Spin => (icons::ARROWS_CLOCKWISE, colours::GOLD),
            Does::Rush => (icons::SWORD, colours::GOLD),
            _ => (icons::CROSSHAIR, colours::GOLD),
        }
    }

    /// Whether it is the square of the unit that acts.
    pub fn is_at_its_unit(&self) -> bool {
        matches!(self.does, Does::Heal | Does::Brace)
    }
}

/// `name` is the unit's, and `piece` must stand on the board.
pub fn targets(scene: &Scene, piece: &Piece, name: &str, kind: &Kind) -> Vec<Target> {
    let Some(from) = piece.square else { return Vec::new() };
    let mut targets: Vec<Target> = Vec::new();
    for (index, action) in kind.actions.iter().enumerate() {
        for &toward in action.does.ways() {
            // A spin to the right is the same as one ahead.
            if action.does == Does::Spin && toward == Toward::Right {
                continue;
            }
            let Some(mut target) = aim(scene, piece, from, action, toward) else { continue };
            let order = Order {
                action: (index > 0).then(|| action.name.clone()),
                toward: (toward != Toward::Ahead).then_some(toward),
                ..Order::to(Who::Unit(name.to_owned()))
            };
            match targets.iter_mut().find(|earlier| earlier.at == target.at) {
                Some(earlier) => earlier.orders.push(order),
                None => {
                    target.orders.push(order);
                    targets.push(target);
                }
            }
        }
    }
    targets
}

fn aim(scene: &Scene, piece: &Piece, from: Square, action: &Action, toward: Toward) -> Option<Target> {
    let drift = scene.drift.round();
    let (right, forward) = toward.offset();
    let ahead = |squares: i32, lanes: i32| {
        spot(piece.side, from, drift) + vec2(squares as f32, lanes as f32) * facing(piece.side)
    };
    let lanes = if action.does.shoots() { right } else { 0 };
    let enemy_lane = opposite_lane(from.lane() + lanes, drift as i8);
    let is_held = |square: Square| scene.piece_on(piece.side.other(), square).is_some();
    let enemy_row = enemy_lane.and_then(|lane| (0..5).find(|&row| Square::at(lane, row).is_some_and(is_held)));
    let to_enemy = enemy_row.map(|row| from.row() + 1 + row);
    let target = |at: Pos2, path: Vec<Pos2>, has_enemy: bool| {
        Some(Target { at, orders: Vec::new(), does: action.does, path, has_enemy })
    };
    match action.does {
        Does::Heal | Does::Brace => target(ahead(0, 0), Vec::new(), false),
        Does::Step => from.offset(right, -forward).and_then(|_| target(ahead(forward, right), Vec::new(), false)),
        Does::Rush | Does::Spin => {
            let reach = action.range?.min(from.row() + 5);
            let end = to_enemy.map_or(reach, |distance| distance.min(reach));
            target(ahead(end, 0), (1..=end).map(|step| ahead(step, 0)).collect(), to_enemy == Some(end))
        }
        _ if enemy_lane.is_none() && lanes != 0 => None,
        _ => {
            let end = to_enemy.unwrap_or(from.row() + 5);
            let path = (from.row() + 1..=end).map(|step| ahead(step, lanes)).collect();
            target(ahead(end, lanes), path, to_enemy.is_some())
        }
    }
}

impl Board {
    /// The squares that the unit's blows can cross.
    pub fn paint_reach(&self, painter: &Painter, targets: &[Target]) {
        for &spot in targets.iter().flat_map(|target| &target.path) {
            painter.rect_filled(self.geometry.cell(spot).shrink(1.0), 3, self.ground.highlight.gamma_multiply(0.18));
        }
    }

    /// On the ground, so that it covers no name.
    pub fn paint_target_frame(&self, painter: &Painter, target: &Target, is_hovered: bool) {
        let cell = self.geometry.cell(target.at);
        let (_, colour) = target.sign();
        let width = if is_hovered || target.has_enemy { 2.5 } else { 1.5 };
        let fill = colour.gamma_multiply(if is_hovered { 0.55 } else { 0.28 });
        painter.rect_stroke(cell, 4, Stroke::new(1.0, colours::OUTLINE), StrokeKind::Outside);
        painter.rect(cell, 4, fill, Stroke::new(width, colour), StrokeKind::Inside);
    }

    /// What happens there, over whoever stands there.
    pub fn paint_target_sign(&self, painter: &Painter, target: &Target) {
        let cell = self.geometry.cell(target.at);
        let (icon, colour) = target.sign();
        let size = (cell.height() * 0.3).clamp(11.0, 18.0);
        let centre = cell.left_top() + Vec2::splat(size * 0.6);
        painter.circle_filled(centre, size * 0.68, colours::OUTLINE);
        paint::icon(painter, centre, icon, size, colour);
    }
}
