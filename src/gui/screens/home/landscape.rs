//! The country behind the home screen: at dusk in the dark theme, and by day in the light one.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Ui, pos2, vec2};

use crate::chance::Dice;
use crate::gui::kit::theme::{self, rgb};

pub struct Daylight {
    /// From the top of the sky down to the horizon.
    sky: [Color32; 4],
    sun: Color32,
    /// Stars by night, and clouds by day.
    has_stars: bool,
    /// From the farthest to the nearest.
    ridges: [Color32; 3],
    /// At the horizon, and at the viewer's feet.
    grass: [Color32; 2],
    pub stripes: [Color32; 2],
}

static DUSK: Daylight = Daylight {
    sky: [rgb(0x0f1430), rgb(0x26275a), rgb(0x6d3f74), rgb(0xe08560)],
    sun: rgb(0xffd9a0),
    has_stars: true,
    ridges: [rgb(0x57396b), rgb(0x33305c), rgb(0x1d2a40)],
    grass: [rgb(0x27443a), rgb(0x0f1c19)],
    stripes: [rgb(0x3b6146), rgb(0x30523b)],
};

static DAY: Daylight = Daylight {
    sky: [rgb(0x8fc3f5), rgb(0xb5dafa), rgb(0xdcedfb), rgb(0xfff2d4)],
    sun: rgb(0xfffbe8),
    has_stars: false,
    ridges: [rgb(0xb3c6e6), rgb(0x93b5c4), rgb(0x6f9f78)],
    grass: [rgb(0xa9cf85), rgb(0x7fb065)],
    stripes: [rgb(0xd3e9b0), rgb(0xc0dd9b)],
};

impl Daylight {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DUSK } else { &DAY }
    }

    /// The sun sets at `sunset`, which is on the horizon.
    pub fn paint(&self, painter: &Painter, room: Rect, sunset: Pos2) {
        let (sky, ground) = room.split_top_bottom_at_y(sunset.y);
        let height = sky.height();
        gradient(painter, sky, &self.sky);
        if self.has_stars {
            stars(painter, sky);
        } else {
            clouds(painter, sky);
        }
        let sun = sunset - vec2(0.0, height * 0.2);
        for ring in 1..=24 {
            painter.circle_filled(sun, height * (0.1 + 0.014 * ring as f32), self.sun.gamma_multiply(0.012));
        }
        painter.circle_filled(sun, height * 0.1, self.sun);

        let [far, middle, near] = self.ridges;
        Ridge { sky, height: height * 0.2, waves: 19.0, phase: 0.6 }.paint(painter, far);
        let hills = Ridge { sky, height: height * 0.12, waves: 11.0, phase: 2.2 };
        hills.paint(painter, middle);
        castle(painter, hills.crest(0.93) + vec2(0.0, height * 0.02), height * 0.17, middle);
        let woods = Ridge { sky, height: height * 0.045, waves: 8.0, phase: 4.0 };
        woods.paint(painter, near);
        woods.plant_pines(painter, height * 0.075, near);
        gradient(painter, ground, &self.grass);
        self.tufts(painter, ground);
    }

    /// Blue's camp, which stands on the foot of `room`.
    pub fn paint_camp(&self, painter: &Painter, room: Rect) {
        let size = room.height().min(room.width() * 0.42);
        let canvas = self.grass[1].lerp_to_gamma(theme::DARK.blue, if self.has_stars { 0.42 } else { 0.85 });
        tent(painter, room.lerp_inside(vec2(0.66, 1.0)) - vec2(0.0, size * 0.34), size * 0.55, canvas);
        tent(painter, room.lerp_inside(vec2(0.27, 1.0)), size * 0.85, canvas);
    }

    fn tufts(&self, painter: &Painter, ground: Rect) {
        let mut dice = Dice::new(3);
        for _ in 0..110 {
            let depth = share(&mut dice);
            let root = ground.lerp_inside(vec2(share(&mut dice), 0.03 + depth));
            let stroke = Stroke::new(1.0 + depth * 0.6, self.stripes[0].gamma_multiply(0.7));
            for blade in [vec2(-3.0, -3.5), vec2(0.0, -5.5), vec2(3.0, -4.0)] {
                painter.line_segment([root + vec2(blade.x / 3.0, 0.0), root + blade * (0.7 + 1.6 * depth)], stroke);
            }
        }
    }
}

/// From 0 up to 1. Each caller has a seed of its own, so that what it scatters stays where it is.
fn share(dice: &mut Dice) -> f32 {
    dice.below(1000) as f32 / 1000.0
}

/// The colours are spread evenly from the top down.
fn gradient(painter: &Painter, rect: Rect, colours: &[Color32]) {
    let mut mesh = Mesh::default();
    for (index, &colour) in colours.iter().enumerate() {
        let y = egui::lerp(rect.y_range(), index as f32 / (colours.len() - 1) as f32);
        extend_strip(&mut mesh, [pos2(rect.left(), y), pos2(rect.right(), y)], colour);
    }
    painter.add(mesh);
}

fn extend_strip(mesh: &mut Mesh, edge: [Pos2; 2], colour: Color32) {
    let first = mesh.vertices.len() as u32;
    for point in edge {
        mesh.colored_vertex(point, colour);
    }
    if first > 0 {
        mesh.add_triangle(first - 2, first - 1, first);
        mesh.add_triangle(first - 1, first, first + 1);
    }
}

fn stars(painter: &Painter, sky: Rect) {
    let mut dice = Dice::new(1);
    for _ in 0..90 {
        let lowness = share(&mut dice);
        let star = sky.lerp_inside(vec2(share(&mut dice), lowness * 0.6));
        painter.circle_filled(
            star,
            0.6 + 0.7 * share(&mut dice),
            Color32::WHITE.gamma_multiply(0.55 * (1.0 - lowness)),
        );
    }
}

fn clouds(painter: &Painter, sky: Rect) {
    for (place, size) in [(vec2(0.42, 0.16), 0.05), (vec2(0.9, 0.24), 0.07), (vec2(0.8, 0.55), 0.035)] {
        let base = sky.lerp_inside(place);
        let radius = sky.height() * size;
        let flat_bottomed = painter.with_clip_rect(sky.with_max_y(base.y));
        for (along, swell) in [(-1.9, 0.7), (-0.8, 1.25), (0.6, 1.0), (1.7, 0.6)] {
            flat_bottomed.circle_filled(base + vec2(along * radius, 0.0), radius * swell, Color32::WHITE);
        }
    }
}

/// A line of hills along the foot of the sky.
struct Ridge {
    sky: Rect,
    height: f32,
    waves: f32,
    phase: f32,
}

impl Ridge {
    /// `along` runs from 0 at the left to 1.
    fn crest(&self, along: f32) -> Pos2 {
        let angle = along * self.waves + self.phase;
        let swell = 0.62 + 0.26 * angle.sin() + 0.12 * (angle * 2.3).sin();
        pos2(egui::lerp(self.sky.x_range(), along), self.sky.bottom() - self.height * swell)
    }

    fn paint(&self, painter: &Painter, colour: Color32) {
        let crests: Vec<Pos2> = (0..=160).map(|step| self.crest(step as f32 / 160.0)).collect();
        let mut mesh = Mesh::default();
        for &crest in &crests {
            extend_strip(&mut mesh, [crest, pos2(crest.x, self.sky.bottom())], colour);
        }
        painter.add(mesh);
        // A mesh has a jagged edge, and a line a smooth one.
        painter.line(crests, Stroke::new(1.5, colour));
    }

    fn plant_pines(&self, painter: &Painter, tallest: f32, colour: Color32) {
        let mut dice = Dice::new(2);
        for _ in 0..70 {
            let along = share(&mut dice);
            let height = tallest * (0.55 + 0.45 * share(&mut dice));
            let is_in_a_clearing = (along * 13.0).sin() < -0.1;
            if is_in_a_clearing {
                continue;
            }
            let foot = self.crest(along) + vec2(0.0, height * 0.15);
            for (rise, half_width) in [(0.0, 0.3), (0.35, 0.22)] {
                let base = foot - vec2(0.0, height * rise);
                spire(painter, base, height * half_width, height * 0.7, colour);
            }
        }
    }
}

fn spire(painter: &Painter, base: Pos2, half_width: f32, height: f32, colour: Color32) {
    let corners = vec![base - vec2(half_width, 0.0), base - vec2(0.0, height), base + vec2(half_width, 0.0)];
    painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
}

fn castle(painter: &Painter, foot: Pos2, height: f32, colour: Color32) {
    let block = |middle: f32, half_width: f32, top: f32| {
        let corner = foot + vec2(middle - half_width, -top) * height;
        painter.rect_filled(Rect::from_min_size(corner, vec2(2.0 * half_width, top + 0.3) * height), 0, colour);
    };
    block(0.0, 0.5, 0.36);
    for merlon in [-0.3, -0.19, 0.19, 0.3] {
        block(merlon, 0.03, 0.42);
    }
    for (middle, half_width, top) in [(-0.48, 0.09, 0.58), (0.0, 0.12, 0.8), (0.48, 0.09, 0.58)] {
        block(middle, half_width, top);
        spire(painter, foot + vec2(middle, 0.01 - top) * height, (half_width + 0.04) * height, 0.28 * height, colour);
    }
}

fn tent(painter: &Painter, foot: Pos2, height: f32, canvas: Color32) {
    let at = |x: f32, y: f32| foot + vec2(x, -y) * height;
    let panel = |corners: &[(f32, f32)], colour: Color32| {
        painter.add(Shape::convex_polygon(corners.iter().map(|&(x, y)| at(x, y)).collect(), colour, Stroke::NONE));
    };
    let shade = canvas.lerp_to_gamma(Color32::BLACK, 0.25);
    painter.add(Shape::ellipse_filled(foot, vec2(0.62, 0.07) * height, Color32::from_black_alpha(50)));
    painter.line_segment([at(0.0, 0.8), at(0.0, 1.04)], Stroke::new(2.0, shade));
    panel(&[(0.0, 0.91), (0.0, 1.04), (0.22, 0.98)], theme::DARK.gold);
    panel(&[(-0.5, 0.0), (-0.43, 0.42), (0.43, 0.42), (0.5, 0.0)], shade);
    panel(&[(-0.16, 0.0), (0.0, 0.4), (0.16, 0.0)], theme::DARK.gold.lerp_to_gamma(shade, 0.3));
    panel(&[(-0.54, 0.4), (0.0, 0.84), (0.54, 0.4)], canvas);
    for middle in [-0.216, 0.216] {
        panel(&[(middle - 0.108, 0.4), (0.0, 0.84), (middle + 0.108, 0.4)], canvas.lerp_to_gamma(Color32::WHITE, 0.35));
    }
}
