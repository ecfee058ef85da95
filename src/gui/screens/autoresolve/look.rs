//! The icons, colours and small pieces that the views share.

use egui::{Color32, Label, RichText, Ui};

use crate::autoresolve::explain::SumRow;
use crate::autoresolve::{Class, Fate, Luck, Muster, Resolution};
use crate::gui::kit::icons;
use crate::gui::kit::theme::Theme;
use crate::gui::kit::widgets::figure;
use crate::words::{capitalised, spaced};

pub fn class_icon(class: Class) -> &'static str {
    match class {
        Class::Merc => icons::CROSSHAIR,
        Class::Escort => icons::USER,
        Class::GreenMilitia => icons::PLANT,
        Class::RegularMilitia => icons::SHIELD,
        Class::VeteranMilitia => icons::SHIELD_STAR,
        Class::Admin => icons::CLIPBOARD_TEXT,
        Class::Troop => icons::SHIELD_CHEVRON,
        Class::Elite => icons::MEDAL_MILITARY,
        Class::Larva | Class::Infant => icons::EGG_CRACK,
        Class::YoungMale | Class::AdultMale => icons::BUG,
        Class::YoungFemale | Class::AdultFemale => icons::BUG_BEETLE,
        Class::Queen => icons::CROWN,
    }
}

pub fn ending(ending: Resolution, muster: &Muster, theme: &Theme) -> (&'static str, Color32) {
    match ending {
        Resolution::Victory => (icons::TROPHY, theme.blue),
        Resolution::Defeat if muster.is_of_squads() => (icons::TROPHY, theme.orange),
        Resolution::Defeat => (icons::SKULL, theme.orange),
        Resolution::Retreat => (icons::PERSON_SIMPLE_RUN, theme.teal),
        Resolution::Surrender => (icons::FLAG, theme.purple),
        Resolution::Captured => (icons::LOCK, theme.gold),
        Resolution::Stalemate => (icons::SCALES, theme.muted),
    }
}

pub fn fate(fate: Fate, theme: &Theme) -> (&'static str, Color32) {
    match fate {
        Fate::Unhurt => (icons::CHECK_CIRCLE, theme.good),
        Fate::Wounded => (icons::BANDAIDS, theme.gold),
        Fate::Unconscious => (icons::MOON, theme.purple),
        Fate::Retreated => (icons::PERSON_SIMPLE_RUN, theme.teal),
        Fate::Captured => (icons::LOCK, theme.gold),
        Fate::Dead => (icons::SKULL, theme.muted),
    }
}

pub fn luck_title(luck: Luck) -> &'static str {
    match luck {
        Luck::Original => "Luck 2000",
        Luck::Repaired => "Luck 1000",
    }
}

pub fn luck_colour(luck: Luck, theme: &Theme) -> Color32 {
    match luck {
        Luck::Original => theme.gold,
        Luck::Repaired => theme.teal,
    }
}

pub fn luck_meaning(luck: Luck) -> &'static str {
    match luck {
        Luck::Original => "The original: rolls reach 2000 and drown skill",
        Luck::Repaired => "The repair: rolls stop at 1000",
    }
}

/// `max_life` as `Max life`.
pub fn titled(word: &str) -> String {
    capitalised(&spaced(word))
}

pub fn sentence(message: &str) -> String {
    capitalised(message) + if message.ends_with('?') { "" } else { "." }
}

/// Wrapped, even in a row.
pub fn paragraph(ui: &mut Ui, text: &str, size: f32, colour: Color32) {
    ui.add(Label::new(RichText::new(text).size(size).color(colour)).wrap());
}

/// With `has_total`, the last row is bold.
pub fn sum(ui: &mut Ui, rows: &[SumRow], has_total: bool) {
    for (index, (title, value)) in rows.iter().enumerate() {
        figure(ui, title, value, has_total && index + 1 == rows.len());
    }
}
