//! What one soldier carries and wears.

use egui::Ui;

use super::form::RosterForm;
use crate::autoresolve::{Ammo, ArmourSlot, Carried, MAX_ROUNDS, MAX_WEAPONS, Roster, Soldier, WeaponType, Worn};
use crate::gui::kit::widgets::{Choice, Picker, heading, heading_with, labelled, muted};
use crate::gui::kit::{icons, theme};
use crate::gui::screens::autoresolve::look;
use crate::words::Keyword;

pub fn show(ui: &mut Ui, soldier: &mut Soldier, roster: &Roster, form: &mut RosterForm) {
    if let Some(body) = soldier.class.body() {
        heading(ui, "Body");
        let attack = if body.strikes_as == WeaponType::Gun { "Spits" } else { "Claws" };
        let bullets = if body.bulk > 1 {
            format!(" and it takes only 1/{} of a bullet's damage", body.bulk)
        } else {
            String::new()
        };
        let text = format!("{attack} with an impact of {}. Its hide stops {}{bullets}.", body.impact, body.hide);
        look::paragraph(ui, &text, theme::BODY, theme::of(ui).text);
        if soldier.weapons.len() + soldier.armour.len() > 0 && ui.button("Take its gear away").clicked() {
            soldier.change_class(soldier.class);
            form.did("Take its gear away");
        }
        return;
    }
    weapons(ui, &mut soldier.weapons, roster, form);
    heading(ui, "Armour");
    for &slot in ArmourSlot::ALL {
        labelled(ui, &look::titled(slot.word()), |ui| armour(ui, &mut soldier.armour, slot, roster, form));
    }
    if let Some(unknown) = soldier.armour.iter().position(|worn| roster.piece(&worn.name).is_none()) {
        labelled(ui, "Unknown", |ui| {
            ui.label(&soldier.armour[unknown].name);
            if form.button(ui, icons::X_CIRCLE, "Take the armour off") {
                soldier.armour.remove(unknown);
            }
        });
    }
}

fn weapon_choices(roster: &Roster) -> Vec<Choice<String>> {
    let weapons = roster.weapons.iter();
    weapons
        .map(|it| {
            Choice::new(it.name.clone(), look::titled(&it.name)).remark(format!("{}, impact {}", it.sort, it.impact))
        })
        .collect()
}

fn weapons(ui: &mut Ui, weapons: &mut Vec<Carried>, roster: &Roster, form: &mut RosterForm) {
    let adder =
        |ui: &mut Ui| Picker::new("Add a weapon", "Add").flat(theme::of(ui).muted).show(ui, || weapon_choices(roster));
    if let Some(name) = heading_with(ui, "Weapons", |ui| ui.add_enabled_ui(weapons.len() < MAX_WEAPONS, adder).inner) {
        weapons.push(Carried::new(name));
        form.did("Add a weapon");
    }
    if weapons.is_empty() {
        muted(ui, "None: it fights with its fists.");
    }
    let mut dropped = None;
    let mut drawn = None;
    for (index, carried) in weapons.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            labelled(ui, if index == 0 { "In hand" } else { "Pocket" }, |ui| {
                weapon(ui, carried, roster, form);
                if index > 0 && form.button(ui, icons::HAND_GRABBING, "Take it in hand") {
                    drawn = Some(index);
                }
                if form.button(ui, icons::X_CIRCLE, "Drop the weapon") {
                    dropped = Some(index);
                }
            });
        });
    }
    if let Some(index) = drawn {
        weapons[..=index].rotate_right(1);
    }
    if let Some(index) = dropped {
        weapons.remove(index);
    }
}

fn ammo_choice(&ammo: &Ammo) -> Choice<Ammo> {
    let (title, effect) = match ammo {
        Ammo::Regular => ("Regular", ""),
        Ammo::HollowPoint => ("Hollow point", "+70%, armour +50%"),
        Ammo::ArmourPiercing => ("AP", "armour −25%"),
        Ammo::SuperArmourPiercing => ("Super AP", "armour −50%"),
        Ammo::HighExplosive => ("HE", "+33%"),
        Ammo::Heat => ("HEAT", "+33%, armour −25%"),
    };
    Choice::new(ammo, title).remark(effect)
}

fn weapon(ui: &mut Ui, carried: &mut Carried, roster: &Roster, form: &mut RosterForm) {
    let picked =
        Picker::new("Weapon", look::titled(&carried.name)).most_width(160.0).show(ui, || weapon_choices(roster));
    form.set("weapon", carried, picked.map(Carried::new));
    let Some(gun) = roster.weapon(&carried.name).filter(|weapon| weapon.sort == WeaponType::Gun) else { return };
    let picked = Picker::new("Ammunition", ammo_choice(&carried.ammo).title)
        .show(ui, || Ammo::ALL.iter().map(ammo_choice).collect());
    form.set("ammunition", &mut carried.ammo, picked);
    if gun.needs_rounds() {
        let [loaded, spare] = carried.rounds(gun);
        let counts =
            [("loaded", &mut carried.loaded, loaded, gun.magazine), ("spare", &mut carried.spare, spare, MAX_ROUNDS)];
        for (caption, place, before, most) in counts {
            let mut rounds = before;
            form.number(ui, &format!("Rounds {caption}"), &mut rounds, 0..=most);
            muted(ui, caption);
            if rounds != before {
                *place = Some(rounds);
            }
        }
    }
}

fn armour(ui: &mut Ui, worn: &mut Vec<Worn>, slot: ArmourSlot, roster: &Roster, form: &mut RosterForm) {
    let fits = |worn: &Worn| roster.piece(&worn.name).is_some_and(|piece| piece.slot == slot);
    let choices = || {
        let pieces = roster.armour.iter().filter(|piece| piece.slot == slot);
        let pieces =
            pieces.map(|it| Choice::new(Some(&it.name), look::titled(&it.name)).remark(format!("stops {}", it.rating)));
        std::iter::once(Choice::new(None, "None")).chain(pieces).collect()
    };
    let current =
        worn.iter().find(|worn| fits(worn)).map_or_else(|| "None".to_owned(), |worn| look::titled(&worn.name));
    if let Some(name) = Picker::new(&format!("Armour on {slot}"), current).show(ui, choices) {
        roster.dress(worn, slot, name.map(Worn::new));
        form.did("Change the armour");
    }
    if let Some(worn) = worn.iter_mut().find(|worn| fits(worn)) {
        form.number(ui, &format!("Condition on {slot}"), &mut worn.condition, Worn::CONDITION);
        muted(ui, "% condition");
    }
}
