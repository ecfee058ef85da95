//! Runs the window's own drawing code without a window, and fills its triangles in software.

use std::ops::Range;

use egui::epaint::{ClippedShape, Primitive, Vertex};
use egui::{Color32, ColorImage, Context, Pos2, RawInput, Rect, Ui, Vec2, ViewportId};

use crate::gui::kit::{fonts, theme};

/// Corners lie on a grid of this many steps to a pixel. The edge test is then exact, so a shared edge is drawn once.
const SUBPIXELS: i64 = 256;

pub struct Rasteriser {
    ctx: Context,
}

impl Rasteriser {
    pub fn new(light: bool) -> Self {
        let ctx = Context::default();
        fonts::install(&ctx);
        theme::install(&ctx);
        ctx.set_theme(if light { egui::Theme::Light } else { egui::Theme::Dark });
        Self { ctx }
    }

    /// Finds system fonts for the letters of `text`.
    pub fn covering(self, text: &str) -> Self {
        fonts::Fallbacks::default().cover(&self.ctx, text);
        self
    }

    /// Runs a frame without filling it, which is enough to measure text.
    pub fn run(&self, size: Vec2, scale: f32, draw: impl FnMut(&mut Ui)) -> Vec<ClippedShape> {
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            max_texture_side: Some(4096),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        let mut output = self.ctx.run_ui(input, draw);
        output.textures_delta.clear();
        output.shapes
    }

    pub fn draw(&self, size: Vec2, scale: f32, background: Color32, draw: impl FnMut(&mut Ui)) -> ColorImage {
        rasterise(&self.ctx, self.run(size, scale, draw), background)
    }
}

/// The picture of the frame that `ctx` has just drawn. Images, which the app hardly has, are left out.
pub fn rasterise(ctx: &Context, shapes: Vec<ClippedShape>, background: Color32) -> ColorImage {
    let scale = ctx.pixels_per_point();
    let size = (ctx.content_rect().size() * scale).round();
    // Ready-made discs need a filtered texture, so they are drawn as polygons.
    ctx.tessellation_options_mut(|options| options.prerasterized_discs = false);
    let atlas = ctx.fonts(|fonts| fonts.image());
    let mut image = ColorImage::filled([size.x as usize, size.y as usize], background);
    for clipped in ctx.tessellate(shapes, scale) {
        let Primitive::Mesh(mesh) = clipped.primitive else { continue };
        if mesh.texture_id != egui::TextureId::default() {
            continue;
        }
        let clip = (clipped.clip_rect * scale).intersect(Rect::from_min_size(Pos2::ZERO, size));
        for &[a, b, c] in mesh.indices.as_chunks::<3>().0 {
            let corners = [&mesh.vertices[a as usize], &mesh.vertices[b as usize], &mesh.vertices[c as usize]];
            fill_triangle(&mut image, &atlas, clip, corners, scale);
        }
    }
    image
}

/// One side of a triangle, as a function of a pixel's centre that is positive on the inner side.
struct TriangleSide {
    at_origin: i64,
    per_column: i64,
    per_row: i64,
    /// 0 if a pixel exactly on the side belongs to this triangle, and 1 if it belongs to its neighbour.
    least: i64,
}

impl TriangleSide {
    fn new([from_x, from_y]: [i64; 2], [to_x, to_y]: [i64; 2]) -> Self {
        let across = to_x - from_x;
        let down = to_y - from_y;
        Self {
            at_origin: across * (SUBPIXELS / 2 - from_y) - down * (SUBPIXELS / 2 - from_x),
            per_column: -down * SUBPIXELS,
            per_row: across * SUBPIXELS,
            least: i64::from((to_y, to_x) >= (from_y, from_x)),
        }
    }

    fn at(&self, x: i64, y: i64) -> i64 {
        self.at_origin + self.per_column * x + self.per_row * y
    }

    /// Narrows `columns` to the pixels of row `y` that are on the inner side.
    fn narrow(&self, columns: &mut Range<i64>, y: i64) {
        let margin = self.at(0, y) - self.least;
        if self.per_column > 0 {
            columns.start = columns.start.max(-margin.div_euclid(self.per_column));
        } else if self.per_column < 0 {
            columns.end = columns.end.min(margin.div_euclid(-self.per_column) + 1);
        } else if margin < 0 {
            columns.end = columns.start;
        }
    }
}

fn fill_triangle(image: &mut ColorImage, atlas: &ColorImage, clip: Rect, mut corners: [&Vertex; 3], scale: f32) {
    let bounds = Rect::from_points(&[corners[0].pos * scale, corners[1].pos * scale, corners[2].pos * scale]);
    let bounds = bounds.intersect(clip);
    if !bounds.is_positive() {
        return;
    }
    let on_grid = |value: f32| (value * scale * SUBPIXELS as f32).round() as i64;
    let [a, mut b, mut c] = corners.map(|corner| [on_grid(corner.pos.x), on_grid(corner.pos.y)]);
    let area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    if area == 0 {
        return;
    }
    if area < 0 {
        std::mem::swap(&mut b, &mut c);
        corners.swap(1, 2);
    }
    let sides = [TriangleSide::new(b, c), TriangleSide::new(c, a), TriangleSide::new(a, b)];
    let is_flat = corners.iter().all(|corner| corner.color == corners[0].color && corner.uv == corners[0].uv);
    let first_colour = shade(atlas, corners, [1.0, 0.0, 0.0]);
    let per_area = 1.0 / area.abs() as f32;
    let width = image.width();
    for y in bounds.top() as i64..bounds.bottom().ceil() as i64 {
        let mut columns = bounds.left() as i64..bounds.right().ceil() as i64;
        for side in &sides {
            side.narrow(&mut columns, y);
        }
        if columns.is_empty() {
            continue;
        }
        let row = &mut image.pixels[y as usize * width..][columns.start as usize..columns.end as usize];
        if is_flat && first_colour.is_opaque() {
            row.fill(first_colour);
            continue;
        }
        for (x, pixel) in columns.zip(row) {
            let weight = |corner: usize| sides[corner].at(x, y) as f32 * per_area;
            let colour = if is_flat { first_colour } else { shade(atlas, corners, [weight(0), weight(1), weight(2)]) };
            *pixel = pixel.blend(colour);
        }
    }
}

/// Glyphs lie on whole pixels, so the nearest texel is the right one.
fn shade(atlas: &ColorImage, [a, b, c]: [&Vertex; 3], [of_a, of_b, of_c]: [f32; 3]) -> Color32 {
    let [width, height] = atlas.size;
    let column = ((a.uv.x * of_a + b.uv.x * of_b + c.uv.x * of_c) * width as f32) as usize;
    let row = ((a.uv.y * of_a + b.uv.y * of_b + c.uv.y * of_c) * height as f32) as usize;
    let texel = atlas.pixels[row.min(height - 1) * width + column.min(width - 1)];
    let channel = |index: usize| {
        let mixed = a.color[index] as f32 * of_a + b.color[index] as f32 * of_b + c.color[index] as f32 * of_c;
        (mixed * texel[index] as f32 / 255.0 + 0.5) as u8
    };
    Color32::from_rgba_premultiplied(channel(0), channel(1), channel(2), channel(3))
}

pub fn encode_png(image: &ColorImage) -> Result<Vec<u8>, png::EncodingError> {
    let mut pixels = Vec::with_capacity(3 * image.pixels.len());
    for colour in &image.pixels {
        pixels.extend_from_slice(&colour.to_array()[..3]);
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width() as u32, image.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(bytes)
}
