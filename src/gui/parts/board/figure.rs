//! Draws a kind's figure from flat shapes, at any size.

use egui::emath::Rot2;
use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use super::{colours, figure_art};
use crate::gui::kit::icons;
use crate::gui::kit::widgets::paint;
use crate::rulebook::Kind;

/// A point of a figure that is 100 high and faces right. Its feet are at (0, 0), and y runs upward.
pub(super) type ArtPoint = (i8, i8);

#[derive(Clone, Copy, Debug)]
pub(super) enum Paint {
    /// The side's colour, and a darker shade of it.
    Cloth,
    Shade,
    Fixed(Color32),
}

/// Later parts cover earlier ones.
#[derive(Debug)]
pub(super) enum FigurePart {
    /// It must be convex.
    Polygon(Paint, &'static [ArtPoint]),
    Disc(Paint, ArtPoint, u8),
    /// An outlined line of this width.
    Rod(Paint, u8, &'static [ArtPoint]),
    /// A line with no outline.
    Thread(Paint, u8, &'static [ArtPoint]),
    /// The kind's icon, of this size.
    Emblem(ArtPoint, u8),
    Group(&'static [FigurePart]),
}

#[derive(Clone, Copy, Debug)]
pub struct Figure {
    parts: &'static [FigurePart],
    emblem: &'static str,
}

/// Where and how a figure is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub feet: Pos2,
    pub height: f32,
    /// 1 to face right, and -1 to face left.
    pub facing: f32,
    /// Forward, in radians.
    pub lean: f32,
    /// The side's colour.
    pub colour: Color32,
    /// Mixed into every part, by this share: white for the flash of a hit, or the ground for one who is spent.
    pub wash: (Color32, f32),
}

impl Pose {
    /// Upright and facing right.
    pub fn standing(feet: Pos2, height: f32, colour: Color32) -> Self {
        Self { feet, height, facing: 1.0, lean: 0.0, colour, wash: (Color32::WHITE, 0.0) }
    }

    fn place(&self, (x, y): ArtPoint) -> Pos2 {
        let leaning = Rot2::from_angle(self.lean) * vec2(x.into(), -f32::from(y));
        self.feet + vec2(leaning.x * self.facing, leaning.y) * self.height / 100.0
    }

    fn mix(&self, paint: Paint) -> Color32 {
        let colour = match paint {
            Paint::Cloth => colours::cloth(self.colour),
            Paint::Shade => colours::cloth(self.colour).lerp_to_gamma(colours::OUTLINE, 0.36),
            Paint::Fixed(colour) => colour,
        };
        let (wash, share) = self.wash;
        colour.lerp_to_gamma(wash, share)
    }
}

impl Figure {
    pub(super) const GRAVE: Self = Self { parts: figure_art::GRAVE, emblem: "" };
    pub(super) const CROWN: Self = Self { parts: figure_art::LOST_CROWN, emblem: "" };

    /// The figure follows the kind's icon. A kind with any other icon carries that on its shield.
    pub fn of(kind: Option<&Kind>) -> Self {
        let emblem = icons::kind(kind);
        let parts = match emblem {
            icons::CROWN => figure_art::CAPTAIN,
            icons::SWORD => figure_art::KNIGHT,
            icons::AXE => figure_art::AXEMAN,
            icons::HORSE => figure_art::RIDER,
            icons::KNIFE => figure_art::NINJA,
            icons::DETECTIVE => figure_art::THIEF,
            icons::CROSSHAIR => figure_art::ARCHER,
            icons::MAGIC_WAND => figure_art::WIZARD,
            icons::FIRST_AID => figure_art::CLERIC,
            icons::SHIELD => figure_art::GUARD,
            icons::FLAG_BANNER => figure_art::STANDARD_BEARER,
            _ => figure_art::SHIELD_BEARER,
        };
        Self { parts, emblem }
    }

    pub fn paint(&self, painter: &Painter, pose: &Pose) {
        let unit = pose.height / 100.0;
        let outline = Stroke::new((2.2 * unit).clamp(0.6, 1.7), colours::OUTLINE);
        let placed = |points: &[ArtPoint]| -> Vec<Pos2> { points.iter().map(|&point| pose.place(point)).collect() };
        for part in self.parts {
            match *part {
                FigurePart::Polygon(paint, points) => {
                    painter.add(Shape::convex_polygon(clockwise(placed(points)), pose.mix(paint), outline));
                }
                FigurePart::Disc(paint, centre, radius) => {
                    let radius = f32::from(radius) * unit - outline.width / 2.0;
                    painter.circle(pose.place(centre), radius, pose.mix(paint), outline);
                }
                FigurePart::Rod(paint, width, points) => {
                    let width = (f32::from(width) * unit).max(1.1);
                    painter.line(placed(points), Stroke::new(width + 2.0 * outline.width, outline.color));
                    painter.line(placed(points), Stroke::new(width, pose.mix(paint)));
                }
                FigurePart::Thread(paint, width, points) => {
                    painter.line(placed(points), Stroke::new(f32::from(width) * unit, pose.mix(paint)));
                }
                FigurePart::Emblem(centre, size) => {
                    let ink = pose.mix(Paint::Fixed(colours::LINEN));
                    paint::icon(painter, pose.place(centre), self.emblem, f32::from(size) * unit, ink);
                }
                FigurePart::Group(parts) => Self { parts, ..*self }.paint(painter, pose),
            }
        }
    }
}

/// egui smooths the edge of a polygon outward only if it runs clockwise, and mirroring reverses it.
fn clockwise(mut points: Vec<Pos2>) -> Vec<Pos2> {
    let next = points.iter().cycle().skip(1);
    let area: f32 = points.iter().zip(next).map(|(from, to)| from.x * to.y - from.y * to.x).sum();
    if area < 0.0 {
        points.reverse();
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::builtin;

    #[test]
    fn each_built_in_kind_has_a_figure_of_its_own() {
        let arena = builtin::arena();
        let drawings: Vec<String> = arena.kinds.iter().map(|kind| format!("{:?}", Figure::of(Some(kind)))).collect();
        assert_eq!(drawings.iter().collect::<std::collections::HashSet<_>>().len(), drawings.len());
    }
}
