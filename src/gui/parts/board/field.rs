//! Where things go on the screen.
//!
//! A spot is a place on both grids together: x runs from 0 (Blue's last row) to 9 (Red's), and y
//! from 0 (Blue's lane a) to 4. Spots between squares serve for animation.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::battle::Side;
use crate::program::Square;

const ROW_NUMBERS: f32 = 15.0;
const LANE_LETTERS: f32 = 18.0;
const NO_MANS_LAND: f32 = 12.0;
const SEAT: Vec2 = vec2(46.0, 40.0);

pub fn spot(side: Side, square: Square) -> Pos2 {
    let (lane, row) = (square.lane() as f32, square.row() as f32);
    if side == Side::Blue { pos2(4.0 - row, lane) } else { pos2(5.0 + row, 4.0 - lane) }
}

#[derive(Clone, Copy, Debug)]
pub struct BoardGeometry {
    /// Around both grids.
    pub rect: Rect,
    /// From one square to the next.
    pub pitch: Vec2,
    room: Rect,
}

impl BoardGeometry {
    pub fn within(room: Rect) -> Self {
        let widest = (room.width() - 2.0 * (SEAT.x + LANE_LETTERS) - NO_MANS_LAND) / 10.0;
        let height = ((room.height() - ROW_NUMBERS) / 5.0).min(widest * 1.15).clamp(12.0, 110.0).floor();
        let pitch = vec2(widest.clamp(12.0, (height * 1.3).max(54.0)).floor(), height);
        let rect = Rect::from_center_size(
            room.center() + vec2(0.0, ROW_NUMBERS / 2.0),
            vec2(pitch.x * 10.0 + NO_MANS_LAND, pitch.y * 5.0),
        );
        Self { rect, pitch, room }
    }

    pub fn centre(&self, spot: Pos2) -> Pos2 {
        self.rect.min
            + (spot.to_vec2() + Vec2::splat(0.5)) * self.pitch
            + vec2(NO_MANS_LAND * (spot.x - 4.0).clamp(0.0, 1.0), 0.0)
    }

    pub fn cell(&self, spot: Pos2) -> Rect {
        Rect::from_center_size(self.centre(spot), self.pitch - Vec2::splat(4.0))
    }

    pub fn square_at(&self, side: Side, pointer: Pos2) -> Option<Square> {
        Square::all().find(|&square| self.cell(spot(side, square)).expand(2.0).contains(pointer))
    }

    /// Where a unit that has left waits. Seats fill a column, then crowd together.
    pub fn bench(&self, side: Side, (seat, seats): (u8, u8)) -> Rect {
        let beside = self.rect.left() - self.room.left() - LANE_LETTERS;
        let columns = if beside >= 2.0 * SEAT.x && f32::from(seats) * SEAT.y > self.rect.height() { 2 } else { 1 };
        let step = (self.rect.height() / f32::from(seats.div_ceil(columns).max(1))).min(SEAT.y);
        let out = LANE_LETTERS + SEAT.x * (f32::from(seat % columns) + 0.5);
        let x = if side == Side::Blue { self.rect.left() - out } else { self.rect.right() + out };
        Rect::from_center_size(pos2(x, self.rect.top() + step * (f32::from(seat / columns) + 0.5)), vec2(SEAT.x, step))
    }
}
