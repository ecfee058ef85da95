//! The arena's crests, medals and line-ups. They are things in the game, and keep their colours in both themes.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::board::{Figure, Pose};
use crate::arena::{CrestColour, Emblem, Look, Measure, Medal};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{DARK, Theme};
use crate::gui::kit::widgets::paint;
use crate::program::Program;
use crate::rulebook::Rulebook;

const MOST_FIGURES: usize = 12;
/// A shield's right half, from the top of its middle to its point, in hundredths of its height.
const HALF_SHIELD: [(f32, f32); 7] =
    [(0.0, -50.0), (42.0, -41.0), (42.0, -2.0), (38.0, 15.0), (29.0, 29.0), (16.0, 41.0), (0.0, 50.0)];

pub fn crest_colour(colour: CrestColour) -> Color32 {
    match colour {
        CrestColour::Red => DARK.bad,
        CrestColour::Orange => DARK.orange,
        CrestColour::Gold => DARK.gold,
        CrestColour::Green => DARK.good,
        CrestColour::Teal => DARK.teal,
        CrestColour::Blue => DARK.blue,
        CrestColour::Violet => DARK.purple,
        CrestColour::Pink => DARK.bad.lerp_to_gamma(DARK.purple, 0.4).lerp_to_gamma(Color32::WHITE, 0.2),
        CrestColour::Grey => DARK.muted,
    }
}

fn emblem_icon(emblem: Emblem) -> &'static str {
    match emblem {
        Emblem::Sword => icons::SWORD,
        Emblem::Shield => icons::SHIELD_CHEVRON,
        Emblem::Crosshair => icons::CROSSHAIR,
        Emblem::Tornado => icons::TORNADO,
        Emblem::Heart => icons::HEART,
        Emblem::Crown => icons::CROWN,
        Emblem::Horse => icons::HORSE,
        Emblem::Skull => icons::SKULL,
        Emblem::Flame => icons::FIRE,
        Emblem::Lightning => icons::LIGHTNING,
        Emblem::Eye => icons::EYE,
        Emblem::Anchor => icons::ANCHOR,
        Emblem::Moon => icons::MOON,
        Emblem::Sun => icons::SUN,
        Emblem::Star => icons::STAR,
        Emblem::Feather => icons::FEATHER,
        Emblem::Hammer => icons::HAMMER,
        Emblem::Ghost => icons::GHOST,
        Emblem::Paw => icons::PAW_PRINT,
        Emblem::Bird => icons::BIRD,
        Emblem::Tower => icons::CASTLE_TURRET,
        Emblem::Wave => icons::DROP,
        Emblem::Leaf => icons::LEAF,
        Emblem::Snowflake => icons::SNOWFLAKE,
        Emblem::Hourglass => icons::HOURGLASS,
        Emblem::Mask => icons::MASK_HAPPY,
        Emblem::Dice => icons::DICE_FIVE,
        Emblem::Key => icons::KEY,
        Emblem::Magnet => icons::MAGNET,
        Emblem::Bug => icons::BUG,
    }
}

/// A shield that is darker on its right.
pub fn shield(painter: &Painter, centre: Pos2, height: f32, colour: Color32) {
    let half = |facing: f32| HALF_SHIELD.map(|(x, y)| centre + vec2(x * facing, y) * height / 100.0);
    let right = half(1.0);
    let whole: Vec<Pos2> = right.into_iter().chain(half(-1.0)[1..6].iter().rev().copied()).collect();
    let shade = |share: f32| colour.lerp_to_gamma(DARK.window, share);
    painter.add(Shape::convex_polygon(whole.clone(), colour, Stroke::NONE));
    painter.add(Shape::convex_polygon(right.into(), shade(0.14), Stroke::NONE));
    painter.add(Shape::closed_line(whole, Stroke::new((height / 26.0).max(1.0), shade(0.55))));
}

pub fn crest(painter: &Painter, centre: Pos2, height: f32, look: Look) {
    shield(painter, centre, height, crest_colour(look.colour));
    paint::icon(painter, centre - vec2(0.0, height * 0.04), emblem_icon(look.emblem), height * 0.54, DARK.sunken);
}

pub fn metal(medal: Medal) -> Color32 {
    match medal {
        Medal::Bronze => DARK.orange.lerp_to_gamma(DARK.gold, 0.2).lerp_to_gamma(DARK.window, 0.22),
        Medal::Silver => DARK.muted.lerp_to_gamma(Color32::WHITE, 0.55),
        Medal::Gold => DARK.gold,
    }
}

/// One star for bronze and three for gold stand below a large one, so that colour is not the only sign.
pub fn medal(painter: &Painter, centre: Pos2, radius: f32, measure: Measure, earned: Option<Medal>, theme: &Theme) {
    let icon = match measure {
        Measure::Score => icons::TARGET,
        Measure::Tiles => icons::SQUARES_FOUR,
        Measure::Cost => icons::COINS,
    };
    let Some(earned) = earned else {
        painter.circle(centre, radius, theme.sunken, Stroke::new(1.0, theme.line));
        return paint::icon(painter, centre, icon, radius * 1.1, theme.line);
    };
    let colour = metal(earned);
    let rim = colour.lerp_to_gamma(DARK.window, 0.4);
    let ink = colour.lerp_to_gamma(DARK.window, 0.72);
    painter.circle(centre, radius, colour, Stroke::new((radius / 9.0).max(1.0), rim));
    if radius < 16.0 {
        return paint::icon(painter, centre, icon, radius * 1.2, ink);
    }
    paint::icon(painter, centre - vec2(0.0, radius * 0.16), icon, radius * 0.95, ink);
    let stars = icons::STAR.repeat(earned as usize + 1);
    paint::icon(painter, centre + vec2(0.0, radius * 0.56), &stars, radius * 0.36, ink);
}

/// A squad standing on the bottom of `rect`, with its captain at the back. It faces right if `facing` is 1.
pub fn line_up(
    painter: &Painter,
    rect: Rect,
    height: f32,
    program: &Program,
    rulebook: &Rulebook,
    (colour, facing): (Color32, f32),
) {
    let mut kinds: Vec<_> = program.units.iter().take(MOST_FIGURES).map(|unit| rulebook.kind(&unit.kind)).collect();
    kinds.sort_by_key(|kind| !kind.is_some_and(|kind| kind.captain));
    let gaps = kinds.len().saturating_sub(1) as f32;
    let pitch = (rect.width() / gaps.max(1.0)).min(height * 0.72);
    // A crowd stands in two ranks of smaller figures, and the far one is drawn first.
    let ranks = if pitch < height * 0.5 { 2 } else { 1 };
    let height = if ranks == 2 { height * 0.76 } else { height };
    for rank in (0..ranks).rev() {
        for (index, &kind) in kinds.iter().enumerate().skip(rank).step_by(ranks) {
            let across = facing * pitch * (index as f32 - gaps / 2.0);
            let feet = rect.center_bottom() + vec2(across, -0.42 * height * rank as f32);
            Figure::of(kind).paint(painter, &Pose { facing, ..Pose::standing(feet, height, colour) });
        }
    }
}
