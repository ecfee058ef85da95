//! Which part of a routine is in view.

use egui::emath::TSTransform;
use egui::{Pos2, Rangef, Rect, Vec2, vec2};

/// Any smaller, and a tile would have no room for text of the interface's small size.
const ZOOMS: Rangef = Rangef { min: 0.85, max: 2.0 };
const MARGIN: Vec2 = vec2(12.0, 18.0);

#[derive(Clone, Copy, Debug)]
pub(super) struct Camera {
    zoom: f32,
    /// Of the routine's corner from the canvas's.
    offset: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, offset: MARGIN }
    }
}

impl Camera {
    /// In the routine's own points.
    pub fn line_width(&self, canvas: Rect) -> f32 {
        ((canvas.width() - 2.0 * MARGIN.x) / self.zoom).floor()
    }

    /// It pans no further than to the routine's edges.
    pub fn transform(&mut self, canvas: Rect, extent: Vec2) -> TSTransform {
        self.offset = self.offset.max(canvas.size() - MARGIN - extent * self.zoom).min(MARGIN);
        TSTransform::new((canvas.min + self.offset).round().to_vec2(), self.zoom)
    }

    pub fn pan(&mut self, by: Vec2) {
        self.offset += by;
    }

    /// What is under `pivot` stays there, as far as the routine's lines allow.
    pub fn zoom_by(&mut self, factor: f32, pivot: Pos2, canvas: Rect) {
        let zoom = ZOOMS.clamp(self.zoom * factor);
        let from_corner = pivot - canvas.min;
        self.offset = from_corner - (from_corner - self.offset) * (zoom / self.zoom);
        self.zoom = zoom;
    }

    /// Pans no further than it takes to show `rect`, which is in the routine's own points.
    pub fn reveal(&mut self, rect: Rect, canvas: Rect, now: TSTransform) {
        let wanted = (now * rect).expand2(vec2(40.0, 20.0));
        self.offset += (canvas.min - wanted.min).max((canvas.max - wanted.max).min(Vec2::ZERO));
    }
}
