//! Which icon stands for what. Every Phosphor icon is here by its own name too.

pub use egui_phosphor::fill::*;

use crate::battle::Outcome;
use crate::problem::Severity;
use crate::rulebook::{Does, Kind};
use crate::words::same_word;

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

/// The icon and the colour of a tile. Orders take their side's colour.
pub fn tile(
    tile: &crate::program::TileKind,
    wording: &crate::program::Wording,
    side: egui::Color32,
    theme: &crate::gui::kit::theme::Theme,
) -> (&'static str, egui::Color32) {
    use crate::program::{GIVEN_UNIT, Rotation, TileKind, Who};
    match tile {
        TileKind::Act(order) => match (&order.who, wording.kind(order)) {
            (Some(Who::Phase(_)), _) => (USERS_THREE, side),
            (Some(Who::Unit(unit)), None) if unit == GIVEN_UNIT => (AT, side),
            (_, own) => (kind(own), side),
        },
        TileKind::Pass => (HOURGLASS_MEDIUM, theme.muted),
        TileKind::Formation(_) => (SQUARES_FOUR, theme.teal),
        TileKind::Turn(Some(Rotation::Left)) => (ARROW_COUNTER_CLOCKWISE, theme.teal),
        TileKind::Turn(_) => (ARROW_CLOCKWISE, theme.teal),
        TileKind::If(_) => (GIT_FORK, theme.gold),
        TileKind::Call(_) => (PUZZLE_PIECE, theme.purple),
        TileKind::Set(_) => (EQUALS, theme.purple),
        TileKind::Add(_) => (PLUS_CIRCLE, theme.purple),
    }
}

/// Phosphor's filled cross sits in a box.
pub const X: &str = "×";
