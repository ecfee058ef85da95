//! Which icon stands for what. Every Phosphor icon is here by its own name too.

use std::sync::LazyLock;

use egui::Color32;
pub use egui_phosphor::fill::*;

use super::theme::Theme;
use crate::battle::Outcome;
use crate::problem::Severity;
use crate::program::{GIVEN_UNIT, Rotation, TileFamily, TileKind, TileSort, Who, Wording};
use crate::rulebook::{Does, Kind};
use crate::words::{Keyword, same_word};

/// The names that a kind's `icon` may have in a rulebook.
pub const FOR_KINDS: &[(&str, &str)] = &[
    ("crown", CROWN),
    ("sword", SWORD),
    ("axe", AXE),
    ("horse", HORSE),
    ("knife", KNIFE),
    ("mask", DETECTIVE),
    ("crosshair", CROSSHAIR),
    ("wand", MAGIC_WAND),
    ("cross", FIRST_AID),
    ("shield", SHIELD),
    ("banner", FLAG_BANNER),
    ("hammer", HAMMER),
    ("fire", FIRE),
    ("lightning", LIGHTNING),
    ("wind", WIND),
    ("tower", CASTLE_TURRET),
    ("ghost", GHOST),
    ("paw", PAW_PRINT),
    ("bird", BIRD),
    ("bug", BUG_BEETLE),
    ("bomb", BOMB),
    ("eye", EYE),
    ("star", STAR),
];

/// Without an `icon` of its own, a kind gets one that suits what it does.
pub fn kind(kind: Option<&Kind>) -> &'static str {
    let Some(kind) = kind else { return QUESTION };
    let chosen = kind.icon.as_deref().and_then(|icon| FOR_KINDS.iter().find(|(name, _)| same_word(name, icon)));
    match (chosen, kind.actions.first()) {
        (Some((_, icon)), _) => icon,
        _ if kind.captain => CROWN,
        _ if kind.aura.is_some() => FLAG_BANNER,
        (_, None) => QUESTION,
        (_, Some(action)) => match action.does {
            Does::Rush if action.stun => DETECTIVE,
            Does::Rush if kind.swift => KNIFE,
            Does::Rush if action.range > Some(4) => HORSE,
            Does::Rush => SWORD,
            Does::Spin => AXE,
            Does::Shoot => CROSSHAIR,
            Does::Blast => MAGIC_WAND,
            Does::Shove => WIND,
            Does::Step => FOOTPRINTS,
            Does::Heal => FIRST_AID,
            Does::Brace => SHIELD,
        },
    }
}

pub fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Success => CHECK_CIRCLE,
        Outcome::Fail => X_CIRCLE,
        Outcome::Pass => MINUS_CIRCLE,
    }
}

pub fn severity(severity: Severity) -> &'static str {
    if severity == Severity::Error { WARNING_OCTAGON } else { WARNING }
}

/// The icon that a sort of tile's description names.
pub fn of_sort(sort: TileSort) -> &'static str {
    static GLYPHS: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
        let glyph = |name: &str| ICONS.iter().find(|(own, _)| *own == name).map_or(QUESTION, |(_, glyph)| *glyph);
        TileSort::ALL.iter().map(|sort| glyph(sort.description().icon)).collect()
    });
    GLYPHS[sort as usize]
}

/// The icon and the colour of a tile. Orders take their side's colour.
pub fn tile(tile: &TileKind, wording: &Wording, side: Color32, theme: &Theme) -> (&'static str, Color32) {
    let sort = tile.sort();
    let icon = match tile {
        TileKind::Act(order) => match (&order.who, wording.kind(order)) {
            (Some(Who::Phase(_)), _) => of_sort(sort),
            (Some(Who::Unit(unit)), None) if unit == GIVEN_UNIT => AT,
            (_, own) => kind(own),
        },
        TileKind::Turn(Some(Rotation::Left)) => ARROW_COUNTER_CLOCKWISE,
        _ => of_sort(sort),
    };
    let colour = match sort.description().family {
        TileFamily::Orders => side,
        TileFamily::Endings => theme.teal,
        TileFamily::Logic if sort == TileSort::If => theme.gold,
        TileFamily::Logic if sort == TileSort::Pass => theme.muted,
        TileFamily::Logic => theme.purple,
    };
    (icon, colour)
}

/// Phosphor's filled cross sits in a box.
pub const X: &str = "×";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tile_names_an_icon_that_exists() {
        for &sort in TileSort::ALL {
            assert_ne!(of_sort(sort), QUESTION, "{sort}");
        }
    }
}
