//! Grass, roads, woods, rocks and water.

use egui::{Color32, CornerRadius, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::{MapCanvas, heading};
use crate::chance::Dice;
use crate::gui::kit::theme;
use crate::skirmish::{Cell, Facing, Terrain};
use crate::words::Keyword;

/// Below this size of a square, the small things are left out.
const DETAILED: f32 = 24.0;

/// Scatters things over a square, the same way in every frame.
struct Scatter(Dice);

impl Scatter {
    fn of(cell: Cell) -> Self {
        Self(Dice::new((cell.column * 64 + cell.row) as u64))
    }

    fn within(&mut self, most: f32) -> f32 {
        self.0.between(-100, 100) as f32 / 100.0 * most
    }

    fn offset(&mut self, most: f32) -> Vec2 {
        vec2(self.within(most), self.within(most))
    }
}

impl MapCanvas<'_> {
    pub fn terrain(&self) {
        let theme = self.theme;
        let cells_of = |terrain: Terrain| self.map.cells().filter(move |&cell| self.is(cell, terrain));
        self.painter.rect_filled(self.rect.expand(2.0), 4, self.meadow(0.2));
        for cell in self.map.cells().filter(|cell| (cell.column + cell.row) % 2 == 0) {
            self.painter.rect_filled(self.square(cell), 0, self.meadow(0.235));
        }
        for cell in self.map.cells().filter(|&cell| self.is_wet(cell)) {
            self.water(cell);
        }
        for cell in cells_of(Terrain::Road) {
            self.road(cell);
        }
        if self.pitch >= DETAILED {
            for cell in cells_of(Terrain::Grass) {
                self.tufts(cell);
            }
        }
        for cell in cells_of(Terrain::Woods) {
            self.woods(cell);
        }
        for cell in cells_of(Terrain::Rock) {
            self.rocks(cell);
        }
        self.painter.rect_stroke(self.rect, 2, Stroke::new(2.0, theme.line), StrokeKind::Outside);
    }

    fn meadow(&self, strength: f32) -> Color32 {
        self.theme.tint(self.theme.good.lerp_to_gamma(self.theme.gold, 0.25), strength)
    }

    fn is(&self, cell: Cell, terrain: Terrain) -> bool {
        self.map.terrain(cell) == Some(terrain)
    }

    /// Water, or a road with water on both hands.
    fn is_wet(&self, cell: Cell) -> bool {
        let is_water = |facing: Facing| self.is(cell.toward(facing), Terrain::Water);
        let spans = [Facing::North, Facing::East].into_iter().any(|way| is_water(way) && is_water(way.opposite()));
        self.is(cell, Terrain::Water) || self.is(cell, Terrain::Road) && spans
    }

    fn water(&self, cell: Cell) {
        let square = self.square(cell);
        let theme = self.theme;
        let is_shore =
            |facing: Facing| self.map.terrain(cell.toward(facing)).is_some() && !self.is_wet(cell.toward(facing));
        let corner = |one, other| if is_shore(one) && is_shore(other) { (self.pitch * 0.3) as u8 } else { 0 };
        let corners = CornerRadius {
            nw: corner(Facing::North, Facing::West),
            ne: corner(Facing::North, Facing::East),
            sw: corner(Facing::South, Facing::West),
            se: corner(Facing::South, Facing::East),
        };
        let colour = theme.teal.lerp_to_gamma(theme.blue, 0.6);
        self.painter.rect_filled(square.expand(0.5), corners, theme.tint(colour, 0.36));
        if self.pitch < DETAILED {
            return;
        }
        let mut scatter = Scatter::of(cell);
        for start in [vec2(-0.3, -0.18), vec2(-0.02, 0.2)] {
            let start = start + scatter.offset(0.06);
            let crest = |step: u8| start + vec2(f32::from(step) * 0.02, (f32::from(step) * 0.8).sin() * 0.02);
            let ripple = (0..16).map(|step| square.center() + crest(step) * self.pitch).collect();
            self.painter.line(ripple, Stroke::new(1.5, theme.tint(colour, 0.6)));
        }
    }

    fn road(&self, cell: Cell) {
        let centre = self.square(cell).center();
        let theme = self.theme;
        let width = self.pitch * 0.44;
        let dirt = theme.tint(theme.gold.lerp_to_gamma(theme.muted, 0.35), 0.34);
        self.painter.circle_filled(centre, width / 2.0, dirt);
        for &facing in Facing::ALL {
            let is_road = |facing: Facing| self.is(cell.toward(facing), Terrain::Road);
            let runs_off = self.map.terrain(cell.toward(facing)).is_none() && is_road(facing.opposite());
            let along = heading(facing);
            let across = along.rot90();
            if !is_road(facing) && !runs_off {
                continue;
            }
            let end = centre + along * self.pitch / 2.0;
            let is_bridge = self.is_wet(cell);
            let half = across * width * if is_bridge { 0.7 } else { 0.5 };
            self.painter.rect_filled(Rect::from_two_pos(centre - half - along * 0.5, end + half), 0, dirt);
            if is_bridge && self.pitch >= DETAILED {
                for plank in (0..4).map(|plank| centre.lerp(end, plank as f32 / 3.0)) {
                    self.painter
                        .line_segment([plank - half, plank + half], Stroke::new(1.0, theme.tint(theme.gold, 0.15)));
                }
                for rail in [half, -half] {
                    self.painter
                        .line_segment([centre + rail, end + rail], Stroke::new(3.0, theme.tint(theme.gold, 0.5)));
                }
            }
        }
    }

    fn tufts(&self, cell: Cell) {
        let mut scatter = Scatter::of(cell);
        for _ in 0..scatter.0.below(3) {
            let root = self.square(cell).center() + scatter.offset(0.36) * self.pitch;
            for blade in [vec2(-0.035, -0.05), vec2(0.0, -0.07), vec2(0.035, -0.05)] {
                let ends = [root + vec2(blade.x, 0.0) * self.pitch * 0.4, root + blade * self.pitch];
                self.painter.line_segment(ends, Stroke::new(1.2, self.meadow(0.36)));
            }
        }
    }

    fn woods(&self, cell: Cell) {
        let mut scatter = Scatter::of(cell);
        let theme = self.theme;
        for place in [vec2(-0.2, 0.02), vec2(0.22, 0.08), vec2(-0.02, 0.36)] {
            let foot = self.square(cell).center() + (place + scatter.offset(0.04)) * self.pitch;
            let size = self.pitch * (0.46 + scatter.within(0.04));
            self.shadow(foot, size * 0.36);
            for (rise, half_width) in [(0.0, 0.4), (0.36, 0.3)] {
                let base = foot - vec2(0.0, rise * size);
                let top = foot - vec2(0.0, (rise + 0.66) * size);
                let wing = vec2(half_width * size, 0.0);
                self.facets(
                    [vec![top, base, base - wing], vec![top, base + wing, base]],
                    theme.good,
                    0.56 + rise * 0.2,
                );
            }
        }
    }

    fn rocks(&self, cell: Cell) {
        let mut scatter = Scatter::of(cell);
        let square = self.square(cell);
        self.painter.rect_filled(square.shrink(1.0), self.pitch * 0.18, self.theme.tint(self.theme.muted, 0.16));
        let flip = scatter.within(1.0).signum();
        for (place, size) in [(vec2(-0.06 * flip, 0.26), 0.66), (vec2(0.25 * flip, 0.38), 0.32)] {
            let foot = square.center() + place * self.pitch;
            let size = size * self.pitch;
            let at = |x: f32, y: f32| foot + vec2(x, y) * size;
            let peak = at(scatter.within(0.12), -0.95);
            self.shadow(foot, size * 0.56);
            let lit = vec![at(-0.52, 0.0), at(-0.38, -0.62 + scatter.within(0.1)), peak, at(0.08, 0.04)];
            let shaded = vec![peak, at(0.38, -0.6 + scatter.within(0.1)), at(0.52, 0.0), at(0.08, 0.04)];
            self.facets([lit, shaded], self.theme.muted, 0.62);
        }
    }

    /// The two faces of something that is lit from the left.
    fn facets(&self, [lit, shaded]: [Vec<Pos2>; 2], colour: Color32, strength: f32) {
        let colour = self.theme.tint(colour, strength);
        self.painter.add(Shape::convex_polygon(lit, colour, Stroke::NONE));
        self.painter.add(Shape::convex_polygon(shaded, colour.lerp_to_gamma(theme::DARK.window, 0.28), Stroke::NONE));
    }

    pub(super) fn shadow(&self, under: Pos2, radius: f32) {
        let colour = theme::DARK.window.gamma_multiply(0.25);
        self.painter.add(Shape::ellipse_filled(under, vec2(radius, radius * 0.3), colour));
    }
}
