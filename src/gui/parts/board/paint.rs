//! Draws a scene.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::effects::{Effect, EffectShape};
use super::{Board, Piece, Scene, spot};
use crate::battle::Side;
use crate::gui::kit::widgets::paint;
use crate::gui::kit::{icons, theme};
use crate::program::Square;

impl Board {
    pub fn paint(&self, painter: &Painter, scene: &Scene) {
        self.grids(painter);
        for piece in scene.pieces.iter().filter(|piece| piece.has_aura && !piece.is_dead()) {
            self.aura(painter, piece);
        }
        scene.effects.iter().for_each(|effect| self.beneath(painter, effect, scene.time));
        let (dead, living): (Vec<&Piece>, Vec<&Piece>) = scene.pieces.iter().partition(|piece| piece.is_dead());
        for piece in dead.into_iter().chain(living) {
            self.trace_of_runner(painter, piece, scene);
            match piece.bench {
                Some(seat) => self.benched(painter, piece, self.field.bench(piece.side, seat)),
                None => self.piece(painter, piece, self.field.cell(piece.at)),
            }
        }
        scene.effects.iter().for_each(|effect| self.above(painter, effect, scene.time));
    }

    /// A runner stays faintly on the square that it ran from, where this beat's blows may still find it.
    fn trace_of_runner(&self, painter: &Painter, piece: &Piece, scene: &Scene) {
        for effect in scene.effects.iter().filter(|effect| effect.subject == Some((piece.side, piece.unit as u8))) {
            if let EffectShape::Run { from, .. } = effect.shape
                && piece.square.is_none()
                && !piece.is_dead()
            {
                self.piece(
                    painter,
                    &Piece { opacity: 0.6 * effect.progress(scene.time), ..piece.clone() },
                    self.field.cell(from),
                );
            }
        }
    }

    fn grids(&self, painter: &Painter) {
        let (field, font) = (&self.field, theme::font(theme::SMALL));
        for side in Side::BOTH {
            for square in Square::all() {
                let cell = field.cell(spot(side, square));
                painter.rect_filled(cell, 6, self.theme.tint(self.colours[side], 0.11));
                if square.lane() == 0 {
                    painter.text(
                        pos2(cell.center().x, field.rect.top()),
                        Align2::CENTER_BOTTOM,
                        square.row() + 1,
                        font.clone(),
                        self.theme.muted,
                    );
                }
                if square.row() == 4 {
                    let x = if side == Side::Blue { field.rect.left() - 8.0 } else { field.rect.right() + 8.0 };
                    painter.text(
                        pos2(x, cell.center().y),
                        Align2::CENTER_CENTER,
                        Square::lane_letter(square.lane()),
                        font.clone(),
                        self.theme.muted,
                    );
                }
            }
        }
    }

    /// A sword on the squares that gain attack, a shield on those that gain defence.
    fn aura(&self, painter: &Painter, piece: &Piece) {
        let Some(square) = piece.square else { return };
        let colour = self.colours[piece.side];
        for (around, icon) in square
            .neighbours()
            .iter()
            .map(|&next| (next, icons::SWORD))
            .chain(square.diagonals().map(|next| (next, icons::SHIELD)))
        {
            let cell = self.field.cell(spot(piece.side, around));
            painter.rect_filled(cell, 6, colour.gamma_multiply(0.07));
            paint::icon(painter, cell.left_top() + Vec2::splat(8.0), icon, 9.0, colour.gamma_multiply(0.6));
        }
    }

    pub fn piece(&self, painter: &Painter, piece: &Piece, cell: Rect) {
        let (theme, mut painter) = (self.theme, painter.clone());
        painter.multiply_opacity(piece.opacity);
        if piece.lit {
            painter.rect_stroke(cell, 6, Stroke::new(2.0, theme.gold), StrokeKind::Inside);
        }
        let (icon, colour) =
            if piece.is_dead() { (icons::SKULL, theme.muted) } else { (piece.icon, self.colours[piece.side]) };
        let is_idle = piece.spent && !piece.lit && !piece.is_dead();
        let name_size = (cell.height() * 0.2).clamp(9.0, 14.0).round();
        // On a low square the margins give way, so that the icon can still be told.
        let roominess = egui::remap_clamp(cell.height(), 30.0..=50.0, 0.0..=1.0);
        let bar = Rect::from_center_size(
            cell.center_bottom() - vec2(0.0, 2.5 + 3.0 * roominess),
            vec2(cell.width() * 0.74, 3.0 + roominess),
        );
        let name = pos2(cell.center().x, bar.top() - roominess);
        let icon_room = name.y - name_size * (1.05 + 0.15 * roominess) - cell.top();
        paint::icon(
            &painter,
            pos2(name.x, cell.top() + icon_room * 0.55),
            icon,
            (icon_room * (0.92 - 0.12 * roominess)).min(48.0),
            colour.gamma_multiply(if is_idle { 0.55 } else { 1.0 }),
        );
        paint::line(
            &painter,
            name,
            Align2::CENTER_BOTTOM,
            &piece.name,
            theme::font(name_size),
            if piece.is_dead() { theme.muted } else { theme.text },
            cell.width() - 4.0,
        );
        let share = piece.health[0] as f32 / piece.health[1] as f32;
        paint::bar(&painter, bar, theme.window, &[(share, if share > 0.3 { theme.good } else { theme.bad })]);
        if !piece.is_dead() {
            self.marks(&painter, piece, cell);
        }
    }

    fn marks(&self, painter: &Painter, piece: &Piece, cell: Rect) {
        let theme = self.theme;
        let [mana, full] = piece.mana;
        if full > 4 {
            painter.text(cell.left_top() + vec2(4.0, 13.0), Align2::LEFT_TOP, mana, theme::bold(9.0), theme.purple);
        }
        for pip in (0..full).filter(|_| full <= 4) {
            let first = if cell.height() < 52.0 { vec2(4.5, 6.0) } else { vec2(7.0, 17.0) };
            let centre = cell.left_top() + first + vec2(0.0, 6.0 * pip as f32);
            painter.circle(
                centre,
                2.0,
                if pip < mana { theme.purple } else { Color32::TRANSPARENT },
                Stroke::new(1.0, theme.purple),
            );
        }
        let marks = [
            (piece.stunned, icons::SPIRAL, theme.gold),
            (piece.braced, icons::SHIELD_CHECK, theme.teal),
            (piece.spent, icons::MOON, theme.muted),
        ];
        for (place, (_, icon, colour)) in marks.into_iter().filter(|(holds, ..)| *holds).enumerate() {
            paint::icon(painter, cell.right_top() + vec2(-8.0, 8.0 + 12.0 * place as f32), icon, 11.0, colour);
        }
    }

    fn benched(&self, painter: &Painter, piece: &Piece, seat: Rect) {
        let colour = self.colours[piece.side].gamma_multiply(if piece.lit { 0.9 } else { 0.5 });
        if piece.bench.is_some_and(|(seat, _)| seat == 0) {
            painter.text(seat.center_top(), Align2::CENTER_BOTTOM, "Away", theme::font(theme::SMALL), self.theme.muted);
        }
        let has_room = seat.height() >= 32.0;
        paint::icon(
            painter,
            seat.center() - vec2(0.0, if has_room { 6.0 } else { 0.0 }),
            piece.icon,
            seat.height().min(20.0),
            colour,
        );
        if has_room {
            paint::line(
                painter,
                seat.center_bottom(),
                Align2::CENTER_BOTTOM,
                &piece.name,
                theme::font(10.0),
                self.theme.muted,
                seat.width(),
            );
        }
    }

    fn beneath(&self, painter: &Painter, effect: &Effect, time: f32) {
        let (field, theme, progress) = (&self.field, self.theme, effect.progress(time));
        let flight = (progress / 0.6).min(1.0);
        // Lines run through the icons, clear of the names below them.
        let lifted = |spot: Pos2| field.centre(spot) - vec2(0.0, field.pitch.y * 0.14);
        match effect.shape {
            _ if progress == 0.0 => {}
            EffectShape::Reach(at) => {
                painter.rect_filled(field.cell(at), 6, theme.gold.gamma_multiply(0.17 * flight));
            }
            EffectShape::Burst(at) if flight == 1.0 => {
                painter.rect_filled(field.cell(at), 6, theme.bad.gamma_multiply(0.5 - 0.3 * progress));
            }
            EffectShape::Run { from, to } => {
                let start = lifted(from) + (lifted(to) - lifted(from)).normalized() * 14.0;
                arrow(painter, start, start.lerp(lifted(to), flight), 13.0, Stroke::new(2.5, theme.gold));
            }
            EffectShape::Shot { from, to } => {
                let (start, end, colour) = (lifted(from), lifted(to), self.colours[effect.side]);
                let control = start.lerp(end, 0.5)
                    - vec2(0.0, field.pitch.y * if effect.side == Side::Blue { 0.55 } else { -0.3 });
                let point = |step: i32| {
                    let share = flight * (0.04 + 0.9 * step as f32 / 24.0);
                    start.lerp(control, share).lerp(control.lerp(end, share), share)
                };
                painter.extend(egui::Shape::dashed_line(
                    &(0..=23).map(point).collect::<Vec<_>>(),
                    Stroke::new(1.6, colour.gamma_multiply(0.8)),
                    6.0,
                    4.0,
                ));
                arrow(painter, point(23), point(24), 0.0, Stroke::new(2.0, colour));
            }
            EffectShape::Move { from, to } if progress == 1.0 => {
                arrow(painter, lifted(from), lifted(to), 15.0, Stroke::new(2.0, theme.teal))
            }
            _ => {}
        }
    }

    fn above(&self, painter: &Painter, effect: &Effect, time: f32) {
        let (field, theme) = (&self.field, self.theme);
        let landed = ((effect.progress(time) - 0.55) / 0.45).max(0.0);
        match &effect.shape {
            _ if landed == 0.0 => {}
            EffectShape::Ward(at) => {
                painter.rect_stroke(
                    field.cell(*at).expand(6.0 * (1.0 - landed)),
                    7,
                    Stroke::new(2.0, theme.teal),
                    StrokeKind::Outside,
                );
            }
            EffectShape::Failed(at) => paint::badge(
                painter,
                field.cell(*at).right_top() + vec2(-3.0, 3.0),
                icons::X_CIRCLE,
                18.0,
                theme.bad,
                theme.panel,
            ),
            EffectShape::Number { at, text, heals } => {
                let (colour, cell) = (if *heals { theme.good } else { theme.bad }, field.cell(*at));
                let galley =
                    painter.layout_no_wrap(text.clone(), theme::bold(if text.len() > 9 { 11.0 } else { 14.0 }), colour);
                let anchor = if *heals { cell.left_top() } else { cell.center_top() };
                let rect = Rect::from_center_size(anchor + vec2(0.0, 14.0 - 18.0 * landed), galley.size());
                painter.rect_filled(rect.expand2(vec2(4.0, 0.0)), 6, theme.panel.gamma_multiply(0.88));
                painter.galley(rect.min, galley, colour);
            }
            _ => {}
        }
    }
}

/// Stops `short` before `to`, clear of whoever stands there.
fn arrow(painter: &Painter, from: Pos2, to: Pos2, short: f32, stroke: Stroke) {
    if from.distance(to) <= short {
        return;
    }
    let way = (to - from).normalized();
    let (tip, side) = (to - way * short, way.rot90() * 4.5);
    if short > 0.0 {
        painter.line_segment([from, tip - way * 6.0], stroke);
    }
    painter.add(egui::Shape::convex_polygon(
        vec![tip, tip - way * 9.0 - side, tip - way * 9.0 + side],
        stroke.color,
        Stroke::NONE,
    ));
}
