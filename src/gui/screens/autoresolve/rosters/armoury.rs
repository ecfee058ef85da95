//! The weapons and armour that a roster defines.

use egui::{Grid, Label, Ui, vec2};

use super::form::RosterForm;
use crate::autoresolve::{Armour, MAX_GEAR, NumberField, Roster, Weapon, WeaponType};
use crate::gui::kit::icons;
use crate::gui::kit::widgets::{Picker, heading_with, muted, name_field};
use crate::gui::screens::autoresolve::look;
use crate::words::spaced;

enum GearChange {
    Rename(String),
    Remove,
}

impl GearChange {
    fn new_name(&self) -> Option<&str> {
        match self {
            Self::Rename(name) => Some(name),
            Self::Remove => None,
        }
    }
}

pub fn show(ui: &mut Ui, roster: &mut Roster, form: &mut RosterForm) {
    ui.set_max_width(ui.available_width().min(520.0));
    if heading_with(ui, "Weapons", |ui| {
        roster.weapons.len() < MAX_GEAR && form.button(ui, icons::PLUS_SQUARE, "New weapon")
    }) {
        roster.add_weapon();
    }
    let standard = Weapon::standard().len();
    let changed = table(ui, ["Name", "Type", "Impact", "Magazine"], roster.weapons.len(), |ui, index| {
        let weapon = &mut roster.weapons[index];
        let name = weapon.name.clone();
        row(ui, &name, index >= standard, form, |ui, form| {
            let picked = Picker::keyword(ui, "Type", weapon.sort);
            form.set("type", &mut weapon.sort, picked);
            let shown = if weapon.sort == WeaponType::Gun { 2 } else { 1 };
            numbers(ui, &name, weapon.numbers(), shown, form);
        })
    });
    if let Some((index, change)) = changed {
        roster.replace_weapon(index, change.new_name());
    }
    muted(ui, "A gun with a magazine of 0 never runs out.");

    if heading_with(ui, "Armour", |ui| {
        roster.armour.len() < MAX_GEAR && form.button(ui, icons::PLUS_SQUARE, "New armour")
    }) {
        roster.add_armour();
    }
    let standard = Armour::standard().len();
    let changed = table(ui, ["Name", "Slot", "Rating", "Wear %"], roster.armour.len(), |ui, index| {
        let piece = &mut roster.armour[index];
        let name = piece.name.clone();
        row(ui, &name, index >= standard, form, |ui, form| {
            let picked = Picker::keyword(ui, "Slot", piece.slot);
            form.set("slot", &mut piece.slot, picked);
            numbers(ui, &name, piece.numbers(), 2, form);
        })
    });
    if let Some((index, change)) = changed {
        roster.replace_armour(index, change.new_name());
    }
}

fn table(
    ui: &mut Ui,
    headings: [&str; 4],
    rows: usize,
    mut row: impl FnMut(&mut Ui, usize) -> Option<GearChange>,
) -> Option<(usize, GearChange)> {
    let mut changed = None;
    Grid::new(headings).min_col_width(74.0).spacing(vec2(6.0, 3.0)).show(ui, |ui| {
        for title in headings {
            muted(ui, title);
        }
        ui.end_row();
        for index in 0..rows {
            if let Some(change) = row(ui, index) {
                changed = Some((index, change));
            }
            ui.end_row();
        }
    });
    changed
}

/// Only the roster's own items can be renamed or removed.
fn row(
    ui: &mut Ui,
    name: &str,
    is_own: bool,
    form: &mut RosterForm,
    cells: impl FnOnce(&mut Ui, &mut RosterForm),
) -> Option<GearChange> {
    let renamed = ui.allocate_ui(vec2(140.0, 24.0), |ui| {
        ui.set_width(140.0);
        if is_own {
            return name_field(ui, &format!("Name of {name}"), name, false);
        }
        ui.add(Label::new(look::titled(name)).truncate());
        None
    });
    cells(ui, form);
    if let Some(name) = renamed.inner {
        form.did("Rename");
        return Some(GearChange::Rename(name));
    }
    if is_own && form.button(ui, icons::X_CIRCLE, &format!("Remove {name}")) { Some(GearChange::Remove) } else { None }
}

fn numbers(ui: &mut Ui, item: &str, numbers: [NumberField; 2], shown: usize, form: &mut RosterForm) {
    for (column, (name, value, allowed)) in numbers.into_iter().enumerate() {
        if column < shown {
            form.number(ui, &format!("{} of {}", look::titled(name), spaced(item)), value, allowed);
        } else {
            ui.label("");
        }
    }
}
