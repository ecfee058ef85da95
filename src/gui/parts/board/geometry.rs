//! Where things go on the screen.
//!
//! A spot is a place on both grids together: x runs from 0 (Blue's last row) to 9 (Red's), and y from 0 (Blue's
//! lane a, without drift) to 4. Lanes that face each other have the same y. Spots between squares serve for animation.

use egui::{Pos2, Rangef, Rect, Vec2, pos2, vec2};

use crate::battle::{Side, facing_lane};
use crate::program::Square;

const MIDDLE: Pos2 = pos2(4.5, 2.0);
/// Above the first lane, for the heads of those who stand in it.
const HEADROOM: f32 = 6.0;
const FOOTROOM: f32 = 3.0;
const READABLE_LANE: f32 = 42.0;

/// Each grid slides by half the drift.
pub fn spot(side: Side, square: Square, drift: f32) -> Pos2 {
    let lane = square.lane() as f32;
    let row = square.row() as f32;
    match side {
        Side::Blue => pos2(4.0 - row, lane - drift / 2.0),
        Side::Red => pos2(5.0 + row, 4.0 - lane + drift / 2.0),
    }
}

/// 1 for the side that faces right, and -1 for the other.
pub fn facing(side: Side) -> f32 {
    if side == Side::Blue { 1.0 } else { -1.0 }
}

/// The lane of the other grid that faces `lane`, both counted from 0.
pub fn opposite_lane(lane: i32, drift: i8) -> Option<i32> {
    Some(facing_lane(lane, drift)).filter(|lane| (0..5).contains(lane))
}

#[derive(Clone, Copy, Debug)]
pub struct BoardGeometry {
    /// The whole field.
    pub room: Rect,
    /// From one square to the next.
    pub pitch: Vec2,
    /// The width of the track between the grids.
    pub track: f32,
    pub drift: f32,
    middle: Pos2,
}

impl BoardGeometry {
    /// It leaves room for the widest drift, so that the squares keep their size from round to round.
    /// Where that would make them hard to read, they shrink only as far as this drift needs.
    pub fn within(room: Rect, drift: f32, most_drift: u8) -> Self {
        let track = (room.width() * 0.05).clamp(22.0, 40.0).round();
        let bench = (room.width() * 0.045).clamp(15.0, 48.0);
        let widest = (room.width() - 2.0 * bench - track) / 10.0;
        let fitting = |drift: f32| (room.height() - HEADROOM - FOOTROOM) / (5.0 + drift.abs());
        let tallest = fitting(drift).min(READABLE_LANE).max(fitting(most_drift.into()));
        let height = tallest.min(widest * 1.15).clamp(12.0, 110.0).floor();
        let width = widest.clamp(12.0, (height * 1.55).max(50.0)).floor();
        let middle = room.center() + vec2(0.0, (HEADROOM - FOOTROOM) / 2.0);
        Self { room, pitch: vec2(width, height), track, drift, middle }
    }

    /// Moves everything on the field by a number of squares.
    pub fn shaken(self, by: Vec2) -> Self {
        Self { middle: self.middle + by * self.pitch, ..self }
    }

    pub fn centre(&self, spot: Pos2) -> Pos2 {
        let across_the_track = (spot.x - 4.0).clamp(0.0, 1.0) - 0.5;
        self.middle + (spot - MIDDLE) * self.pitch + vec2(self.track * across_the_track, 0.0)
    }

    pub fn cell(&self, spot: Pos2) -> Rect {
        Rect::from_center_size(self.centre(spot), self.pitch)
    }

    pub fn square(&self, side: Side, square: Square) -> Rect {
        self.cell(spot(side, square, self.drift))
    }

    pub fn grid(&self, side: Side) -> Rect {
        let middle = pos2(MIDDLE.x - 2.5 * facing(side), MIDDLE.y - facing(side) * self.drift / 2.0);
        Rect::from_center_size(self.centre(middle), 5.0 * self.pitch)
    }

    /// From the top of a side's lane to its bottom.
    pub fn lane(&self, side: Side, lane: i32) -> Rangef {
        let top = self.grid(side).top() + self.pitch.y * if side == Side::Blue { lane } else { 4 - lane } as f32;
        Rangef::new(top, top + self.pitch.y)
    }

    pub fn track_range(&self) -> Rangef {
        Rangef::point(self.middle.x).expand(self.track / 2.0)
    }

    pub fn square_at(&self, side: Side, pointer: Pos2) -> Option<Square> {
        Square::all().find(|&square| self.square(side, square).contains(pointer))
    }

    /// Where a unit that has left waits, behind its grid. Seats crowd together once they fill its depth.
    pub fn bench(&self, side: Side, seat: BenchSeat) -> Rect {
        let grid = self.grid(side);
        let width = (self.grid(Side::Blue).left() - self.room.left() - 2.0).clamp(8.0, 52.0);
        let height = (grid.height() / f32::from(seat.taken.max(1))).min(width * 1.25 + 4.0);
        let x = grid.center().x - facing(side) * (grid.width() + width + 2.0) / 2.0;
        Rect::from_center_size(pos2(x, grid.top() + height * (f32::from(seat.index) + 0.5)), vec2(width, height))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BenchSeat {
    pub index: u8,
    /// How many of its side have left.
    pub taken: u8,
}
