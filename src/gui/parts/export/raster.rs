//! Runs the window's own drawing code without a window, and fills its triangles in software.

use egui::epaint::{Primitive, Vertex};
use egui::{Color32, ColorImage, Context, ImageData, Pos2, RawInput, Rect, TextureId, Ui, Vec2, ViewportId};

use crate::gui::kit::{fonts, theme};

pub(super) struct Rasteriser {
    ctx: Context,
    size: Vec2,
    scale: f32,
    /// egui's font atlas, which is all the texture that the app uses.
    atlas: ColorImage,
}

impl Rasteriser {
    pub fn new(size: Vec2, scale: f32, light: bool) -> Self {
        let ctx = Context::default();
        fonts::install(&ctx);
        theme::install(&ctx);
        ctx.set_theme(if light { egui::Theme::Light } else { egui::Theme::Dark });
        Self { ctx, size, scale, atlas: ColorImage::default() }
    }

    /// Finds system fonts for the letters of `text`.
    pub fn covering(self, text: &str) -> Self {
        fonts::Fallbacks::default().cover(&self.ctx, text);
        self
    }

    pub fn draw(&mut self, background: Color32, draw: impl FnMut(&mut Ui)) -> ColorImage {
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)),
            max_texture_side: Some(4096),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(self.scale);
        let mut output = self.ctx.run_ui(input, draw);
        for delta in output.textures_delta.set.get(&TextureId::default()).into_iter().flatten() {
            let ImageData::Color(patch) = &delta.image;
            let Some([left, top]) = delta.pos else {
                self.atlas = ColorImage::clone(patch);
                continue;
            };
            for (y, row) in patch.pixels.chunks(patch.width().max(1)).enumerate() {
                let start = (top + y) * self.atlas.width() + left;
                self.atlas.pixels[start..start + row.len()].copy_from_slice(row);
            }
        }
        output.textures_delta.clear();
        let size = (self.size * self.scale).round();
        let mut image = ColorImage::filled([size.x as usize, size.y as usize], background);
        for clipped in self.ctx.tessellate(output.shapes, self.scale) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            let clip = (clipped.clip_rect * self.scale).intersect(Rect::from_min_size(Pos2::ZERO, size));
            for triangle in mesh.indices.as_chunks::<3>().0 {
                self.fill(&mut image, clip, triangle.map(|index| mesh.vertices[index as usize]));
            }
        }
        image
    }

    fn fill(&self, image: &mut ColorImage, clip: Rect, corners: [Vertex; 3]) {
        let points = corners.map(|corner| corner.pos * self.scale);
        // On a grid of 1/256 pixel the edge test is exact, so a shared edge is drawn exactly once.
        let fixed = points.map(|point| [point.x, point.y].map(|value| (value * 256.0).round() as i64));
        let edge =
            |[ax, ay]: [i64; 2], [bx, by]: [i64; 2], [x, y]: [i64; 2]| (bx - ax) * (y - ay) - (by - ay) * (x - ax);
        let (bounds, area) = (Rect::from_points(&points).intersect(clip), edge(fixed[0], fixed[1], fixed[2]));
        if area == 0 || !bounds.is_positive() {
            return;
        }
        let sides = [(1, 2), (2, 0), (0, 1)]
            .map(|(from, to)| if area > 0 { (fixed[from], fixed[to]) } else { (fixed[to], fixed[from]) });
        let owns_edge = sides.map(|([ax, ay], [bx, by])| (by, bx) < (ay, ax));
        let is_flat = corners.iter().all(|corner| (corner.color, corner.uv) == (corners[0].color, corners[0].uv));
        let flat = is_flat.then(|| self.shade(&corners, [1.0, 0.0, 0.0]));
        for y in bounds.top() as usize..(bounds.bottom().ceil() as usize).min(image.height()) {
            for x in bounds.left() as usize..(bounds.right().ceil() as usize).min(image.width()) {
                let weights = sides.map(|(from, to)| edge(from, to, [x as i64 * 256 + 128, y as i64 * 256 + 128]));
                if weights.iter().zip(owns_edge).all(|(&weight, owned)| weight > 0 || weight == 0 && owned) {
                    let colour = flat.unwrap_or_else(|| {
                        self.shade(&corners, weights.map(|weight| weight as f32 / area.abs() as f32))
                    });
                    image[(x, y)] = if colour.is_opaque() { colour } else { image[(x, y)].blend(colour) };
                }
            }
        }
    }

    /// Glyphs lie on whole pixels, so the nearest texel is the right one.
    fn shade(&self, corners: &[Vertex; 3], weights: [f32; 3]) -> Color32 {
        let mixed = |value: &dyn Fn(&Vertex) -> f32| {
            corners.iter().zip(weights).map(|(corner, weight)| value(corner) * weight).sum::<f32>()
        };
        let texel = |share: f32, length: usize| ((share * length as f32) as usize).min(length - 1);
        let texture = self.atlas[(
            texel(mixed(&|corner| corner.uv.x), self.atlas.width()),
            texel(mixed(&|corner| corner.uv.y), self.atlas.height()),
        )];
        let [r, g, b, a] = [0, 1, 2, 3].map(|channel| {
            (mixed(&|corner| corner.color[channel].into()) * f32::from(texture[channel]) / 255.0).round() as u8
        });
        Color32::from_rgba_premultiplied(r, g, b, a)
    }
}
