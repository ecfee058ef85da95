//! A kind's bonuses, a card each.

use std::collections::BTreeMap;

use egui::Ui;

use super::findings::Findings;
use super::form::{self, ItemAction, captioned, note, sheet};
use crate::damage::{Bonus, BonusType, NativeBonus, ValueType};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{Choice, Picker, heading_with, name_field, number_field};
use crate::rulebook::Kind;
use crate::words::{Keyword, quoted};

/// What players call a native type, and what it does.
fn described(known: NativeBonus) -> (&'static str, &'static str) {
    match known {
        NativeBonus::AlwaysMaximumDamage => ("Blessed", "Always deals its most damage, plus the value."),
        NativeBonus::AlwaysMinimumDamage => ("Cursed", "Always deals its least damage, less the value."),
        NativeBonus::EnemyDefenceReduction => {
            ("Piercing", "Ignores this percentage of the enemy's defence, and one point more.")
        }
        NativeBonus::EnemyAttackReduction => {
            ("Daunting", "Takes this percentage off the attack of whoever strikes it.")
        }
        NativeBonus::PercentageDamageBoost => {
            ("Offence or archery", "Adds this percentage to its melee blows, or to its shots.")
        }
        NativeBonus::GeneralDamagePremy => ("Damage bonus", "Adds this percentage to all its blows."),
        NativeBonus::Jousting => ("Jousting", "Adds this percentage for each square that it has run."),
        NativeBonus::ChargeImmunity => ("Charge immunity", "Jousting adds nothing against it."),
        NativeBonus::BonusDamagePercentage => {
            ("Double damage", "Adds this percentage to a double-damage blow, which grid battles never deal.")
        }
        NativeBonus::Hate => ("Hatred", "Adds this percentage against one kind."),
        NativeBonus::GeneralDamageReduction => ("Armour", "Takes this percentage off the damage that it suffers."),
        NativeBonus::Shooter => ("Shooter", "Deals half damage in melee."),
        NativeBonus::NoMeleePenalty => ("No melee penalty", "Deals full damage in melee although it is a shooter."),
        NativeBonus::GeneralAttackReduction => ("Weakened", "Takes this percentage off its own blows."),
        NativeBonus::VulnerableFromBack => {
            ("Vulnerable from behind", "Suffers this percentage more from an attack from the rear.")
        }
        NativeBonus::DamageReceivedCap => ("Damage cap", "No blow takes more than this percentage of its full health."),
    }
}

fn title(kind: &BonusType) -> &str {
    match kind {
        BonusType::Known(known) => described(*known).0,
        BonusType::Custom(name) => name,
    }
}

fn types(findings: &Findings, theme: &Theme) -> Vec<Choice<BonusType>> {
    let declared: BTreeMap<_, _> =
        findings.declared().filter(|(name, _)| NativeBonus::from_word(name).is_none()).collect();
    let declared = declared.into_iter().map(|(name, patch)| {
        Choice::new(BonusType::named(name), name).icon(icons::PUZZLE_PIECE, theme.purple).remark(patch)
    });
    let native = NativeBonus::ALL.iter().map(|&known| {
        let (title, meaning) = described(known);
        Choice::new(BonusType::Known(known), title).tip(meaning)
    });
    let own = Choice::new(BonusType::named("MY_BONUS"), "A type of your own").tip("For a patch to read.");
    declared.chain(native).chain([own]).collect()
}

/// The subtypes that a native type reads, each with what players call it. The first is the one to start with.
fn subtypes<'a>(kind: &BonusType, owner: &'a str, kinds: &'a [String]) -> Vec<(&'a str, &'a str)> {
    let blows = [(Bonus::ALL_DAMAGE, "all blows"), (Bonus::MELEE_DAMAGE, "melee"), (Bonus::RANGED_DAMAGE, "shots")];
    match kind {
        BonusType::Known(NativeBonus::GeneralDamageReduction) => blows.to_vec(),
        BonusType::Known(NativeBonus::PercentageDamageBoost) => blows[1..].to_vec(),
        BonusType::Known(NativeBonus::Hate) => kinds.iter().map(|name| (name.as_str(), name.as_str())).collect(),
        BonusType::Known(NativeBonus::BonusDamagePercentage) => vec![(owner, owner)],
        _ => Vec::new(),
    }
}

fn is_marker(kind: &BonusType) -> bool {
    matches!(kind, BonusType::Known(NativeBonus::ChargeImmunity | NativeBonus::Shooter | NativeBonus::NoMeleePenalty))
}

pub fn show(ui: &mut Ui, kind: &mut Kind, kinds: &[String], findings: &Findings) {
    let fresh = |bonus_type: BonusType, value: i32| Bonus {
        subtype: subtypes(&bonus_type, &kind.name, kinds).first().map(|(subtype, _)| (*subtype).to_owned()),
        ..Bonus::new(bonus_type.clone(), if is_marker(&bonus_type) { 0 } else { value })
    };
    let theme = theme::of(ui);
    let (add, choices) = (Picker::new("Bonuses", "Add a bonus").flat(theme.blue), || types(findings, theme));
    if let Some(bonus_type) = heading_with(ui, "Bonuses", |ui| add.show(ui, choices)) {
        kind.bonuses.push(fresh(bonus_type, 10));
    }
    if kind.bonuses.is_empty() {
        note(ui, "Armour, jousting, hatred and whatever your patches read go here.");
    }
    let (count, mut wished) = (kind.bonuses.len(), None);
    for (index, bonus) in kind.bonuses.iter_mut().enumerate() {
        let (name, subtypes) = (title(&bonus.kind).to_owned(), subtypes(&bonus.kind, &kind.name, kinds));
        let head = |ui: &mut Ui, bonus: &mut Bonus| {
            if let Some(picked) = Picker::new("Bonus", &name).show(ui, choices).filter(|picked| *picked != bonus.kind) {
                *bonus = fresh(picked, bonus.value);
            }
            if !is_marker(&bonus.kind) {
                number_field(ui, &format!("Value of {name}"), &mut bonus.value, -9999..=9999);
            }
            subtype_picker(ui, bonus, &subtypes);
        };
        ui.push_id(("bonus", index), |ui| {
            sheet(ui, |ui| {
                let buttons = |ui: &mut Ui| {
                    form::item_buttons(ui, &[ItemAction::Remove, ItemAction::Copy], &name, (index, count))
                };
                let ((), wish) = form::split(ui, |ui| head(ui, bonus), buttons);
                wished = wished.or(wish.map(|wish| (wish, index)));
                meaning(ui, bonus, findings);
                let more = egui::RichText::new("Fine print").size(12.5).color(theme::of(ui).muted);
                ui.collapsing(more, |ui| ui.horizontal_wrapped(|ui| fine_print(ui, bonus)));
            });
        });
    }
    if let Some((wish, index)) = wished {
        form::grant(wish, &mut kind.bonuses, index);
    }
}

fn subtype_picker(ui: &mut Ui, bonus: &mut Bonus, subtypes: &[(&str, &str)]) {
    if subtypes.is_empty() {
        return;
    }
    let current = subtypes.iter().find(|(subtype, _)| bonus.has_subtype(subtype)).map(|(_, title)| *title);
    let picker = Picker::new("Against", current.or(bonus.subtype.as_deref()).unwrap_or("nothing"));
    if let Some(subtype) =
        picker.show(ui, || subtypes.iter().map(|&(subtype, title)| Choice::new(subtype, title)).collect())
    {
        bonus.subtype = Some(subtype.to_owned());
    }
}

fn meaning(ui: &mut Ui, bonus: &mut Bonus, findings: &Findings) {
    let name = match &bonus.kind {
        BonusType::Known(known) => {
            return note(ui, format!("{} Files and patches call it {known}.", described(*known).1));
        }
        BonusType::Custom(name) => name.clone(),
    };
    if let Some((_, patch)) = findings.declared().find(|(declared, _)| *declared == name) {
        return note(ui, format!("The patch {} reads it.", quoted(patch)));
    }
    if let Some(typed) = name_field(ui, "The bonus type's name", &name, false).filter(|typed| !typed.trim().is_empty())
    {
        bonus.kind = BonusType::named(&typed);
    }
    note(ui, "No patch that is switched on declares this type.");
}

fn fine_print(ui: &mut Ui, bonus: &mut Bonus) {
    const WIDTH: f32 = 176.0;
    captioned(ui, "Subtype", WIDTH, |ui| {
        if let Some(typed) = name_field(ui, "Subtype", bonus.subtype.as_deref().unwrap_or_default(), false) {
            bonus.subtype = Some(typed.trim().to_owned()).filter(|subtype| !subtype.is_empty());
        }
    });
    captioned(ui, "Source", WIDTH, |ui| {
        bonus.source = Picker::keyword(ui, "Source", bonus.source).unwrap_or(bonus.source)
    });
    captioned(ui, "Counts for", WIDTH, |ui| form::optional_keyword(ui, "Counts for", "any blow", &mut bonus.limit));
    captioned(ui, "Combines as", WIDTH, |ui| {
        bonus.value_type = Picker::keyword(ui, "Combines as", bonus.value_type).unwrap_or(bonus.value_type);
    });
    if bonus.value_type == ValueType::PercentToTargetType {
        captioned(ui, "Scales the source", WIDTH, |ui| {
            let picked = Picker::keyword(ui, "Scales the source", bonus.target_source.unwrap_or_default());
            bonus.target_source = picked.or(bonus.target_source);
        });
    }
    let mut mastery = bonus.mastery.unwrap_or(0);
    if form::stat(ui, "Mastery", "", &mut mastery, form::STAT).changed() {
        bonus.mastery = (mastery != 0).then_some(mastery);
    }
}
