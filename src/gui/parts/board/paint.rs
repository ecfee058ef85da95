//! Draws a scene, layer by layer.

use egui::{Painter, Vec2};

use super::effects::EffectShape;
use super::{Board, Piece, Scene};
use crate::gui::kit::icons;
use crate::gui::kit::widgets::paint;
use crate::program::Square;

impl Board {
    pub fn paint(&self, painter: &Painter, scene: &Scene) {
        self.paint_with(painter, scene, |_| {});
    }

    /// `underlay` draws on the ground, beneath everyone's feet.
    pub fn paint_with(&self, painter: &Painter, scene: &Scene, underlay: impl FnOnce(&Painter)) {
        let painter = &painter.with_clip_rect(self.geometry.room);
        self.paint_ground(painter);
        for piece in scene.pieces.iter().filter(|piece| piece.has_aura && !piece.is_dead()) {
            self.paint_aura(painter, piece);
        }
        underlay(painter);
        for effect in &scene.effects {
            self.paint_under_pieces(painter, effect, scene.time);
        }
        let mut standing: Vec<&Piece> = Vec::new();
        for piece in &scene.pieces {
            self.paint_trace_of_runner(painter, piece, scene);
            match piece.bench {
                Some(seat) => self.paint_benched(painter, piece, self.geometry.bench(piece.side, seat)),
                None => standing.push(piece),
            }
        }
        // Those nearer the viewer cover those behind, and no figure covers a name.
        standing.sort_by(|one, other| one.at.y.total_cmp(&other.at.y));
        for piece in &standing {
            self.paint_body(painter, piece, self.geometry.cell(piece.at));
        }
        for piece in &standing {
            self.paint_labels(painter, piece, self.geometry.cell(piece.at));
        }
        for effect in &scene.effects {
            self.paint_over_pieces(painter, effect, scene.time);
        }
    }

    /// A runner stays faintly on the square that it ran from, where this beat's blows may still find it.
    fn paint_trace_of_runner(&self, painter: &Painter, piece: &Piece, scene: &Scene) {
        if piece.square.is_some() || piece.is_dead() {
            return;
        }
        for effect in scene.effects.iter().filter(|effect| effect.subject == Some((piece.side, piece.unit))) {
            if let EffectShape::Run { from, .. } = effect.shape {
                let mut trace = piece.clone();
                trace.opacity = 0.55 * effect.aftermath(scene.time);
                trace.movement = Default::default();
                self.paint_piece(painter, &trace, self.geometry.cell(from));
            }
        }
    }

    /// A sword on the squares that gain attack, a shield on those that gain defence.
    fn paint_aura(&self, painter: &Painter, piece: &Piece) {
        let Some(square) = piece.square else { return };
        let colour = self.colours[piece.side];
        let mark = |around: Square, icon: &str| {
            let cell = self.geometry.square(piece.side, around);
            painter.rect_filled(cell.shrink(1.0), 4, colour.gamma_multiply(0.1));
            paint::icon(painter, cell.right_bottom() - Vec2::splat(7.0), icon, 9.0, colour.gamma_multiply(0.7));
        };
        for &beside in square.neighbours() {
            mark(beside, icons::SWORD);
        }
        for diagonal in square.diagonals() {
            mark(diagonal, icons::SHIELD);
        }
    }
}
