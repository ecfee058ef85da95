//! Which part of a routine is in view.

use egui::emath::TSTransform;
use egui::{Pos2, Rect, Vec2, vec2};

const ZOOMS: egui::Rangef = egui::Rangef { min: 0.2, max: 2.0 };
/// Until the player zooms, a routine is fitted no smaller than this.
const LEAST_COMFORTABLE_ZOOM: f32 = 0.72;
const MARGIN: Vec2 = vec2(12.0, 18.0);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Camera {
    /// `None` fits the routine.
    zoom: Option<f32>,
    /// Of the routine's corner from the canvas's; `None` until it has been placed.
    offset: Option<Vec2>,
}

fn zoom_to_fit(canvas: Rect, extent: Vec2) -> f32 {
    ((canvas.size() - 2.0 * MARGIN) / extent).min_elem().min(1.0)
}

impl Camera {
    pub fn transform(&mut self, canvas: Rect, extent: Vec2) -> TSTransform {
        let zoom = self.zoom.unwrap_or_else(|| zoom_to_fit(canvas, extent).max(LEAST_COMFORTABLE_ZOOM));
        let (size, room) = (extent * zoom, canvas.size());
        let resting = vec2(MARGIN.x, ((room.y - size.y) / 2.0).max(MARGIN.y));
        let mut offset = self.offset.unwrap_or(resting);
        for axis in 0..2 {
            let fits = size[axis] <= room[axis] - 2.0 * MARGIN[axis] + 1.0;
            // Some of the routine always stays in view.
            offset[axis] = if fits && self.zoom.is_none() {
                resting[axis]
            } else {
                offset[axis].min(room[axis] - 80.0).max(80.0 - size[axis])
            };
        }
        self.offset = Some(offset);
        TSTransform::new((canvas.min + offset).round().to_vec2(), zoom)
    }

    pub fn pan(&mut self, by: Vec2, now: TSTransform) {
        if by != Vec2::ZERO {
            (self.zoom, self.offset) = (Some(now.scaling), self.offset.map(|offset| offset + by));
        }
    }

    /// What is under `pivot` stays there.
    pub fn zoom_by(&mut self, factor: f32, pivot: Pos2, canvas: Rect, now: TSTransform) {
        if factor != 1.0 {
            let zoom = ZOOMS.clamp(now.scaling * factor);
            (self.zoom, self.offset) =
                (Some(zoom), Some(pivot - canvas.min - (now.inverse() * pivot).to_vec2() * zoom));
        }
    }

    pub fn fit(&mut self, canvas: Rect, extent: Vec2) {
        let zoom = zoom_to_fit(canvas, extent);
        *self = Self { zoom: (zoom < LEAST_COMFORTABLE_ZOOM).then(|| ZOOMS.clamp(zoom)), offset: None };
    }

    /// Pans no further than it takes to show `rect`, which is in the routine's own points.
    pub fn reveal(&mut self, rect: Rect, canvas: Rect, now: TSTransform) {
        let (wanted, room) = ((now * rect).expand2(vec2(40.0, 14.0)), canvas);
        let shift = (room.min - wanted.min).max((room.max - wanted.max).min(Vec2::ZERO));
        self.offset = self.offset.map(|offset| offset + shift);
    }
}
