//! A kind's bonuses, a card each.

use std::collections::BTreeMap;

use egui::{Label, RichText, Ui};

use super::findings::Findings;
use super::form::{self, ItemAction, ListPosition, captioned, note, sheet, short_name_field};
use crate::damage::{Bonus, BonusType, NativeBonus, ValueType};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{Choice, Picker, heading_with, number_field};
use crate::rulebook::{Kind, MAX_BONUSES, Rulebook};
use crate::words::{Keyword, quoted};

const FIRST_VALUE: i32 = 10;

/// What the cards need to know besides their bonus.
struct BonusCards<'a> {
    owner: String,
    rulebook: &'a Rulebook,
    findings: &'a Findings,
    theme: &'a Theme,
}

pub fn show(ui: &mut Ui, kind: &mut Kind, rulebook: &Rulebook, findings: &Findings) {
    let cards = BonusCards { owner: kind.name.clone(), rulebook, findings, theme: theme::of(ui) };
    let add = Picker::new("Bonuses", "Add a bonus").flat(cards.theme.blue);
    if let Some(bonus_type) = heading_with(ui, "Bonuses", |ui| add.show(ui, || cards.types())) {
        kind.bonuses.push(cards.new_bonus(bonus_type, FIRST_VALUE));
    }
    if kind.bonuses.is_empty() {
        note(ui, "Armour, jousting, hatred and whatever your patches read go here.");
    }
    let count = kind.bonuses.len();
    let mut asked: Option<(ItemAction, usize)> = None;
    for (index, bonus) in kind.bonuses.iter_mut().enumerate() {
        let position = ListPosition { index, count };
        let shown = ui.push_id(("bonus", index), |ui| sheet(ui, |ui| cards.card(ui, bonus, position)));
        if let Some(clicked) = shown.inner {
            asked = Some((clicked, index));
        }
    }
    if let Some((clicked, index)) = asked {
        clicked.apply(&mut kind.bonuses, index);
    }
    kind.bonuses.truncate(MAX_BONUSES);
}

fn is_marker(bonus_type: &BonusType) -> bool {
    matches!(bonus_type, BonusType::Known(known) if known.is_marker())
}

impl BonusCards<'_> {
    fn types(&self) -> Vec<Choice<BonusType>> {
        let declared: BTreeMap<&String, &String> =
            self.findings.declared().iter().map(|(name, patch)| (name, patch)).collect();
        let mut choices: Vec<Choice<BonusType>> = Vec::new();
        for (name, patch) in declared.into_iter().filter(|(name, _)| NativeBonus::from_word(name).is_none()) {
            choices
                .push(self.choice(BonusType::named(name)).icon(icons::PUZZLE_PIECE, self.theme.purple).remark(patch));
        }
        choices.extend(NativeBonus::ALL.iter().map(|&known| self.choice(BonusType::Known(known))));
        choices.push(Choice::new(BonusType::named("MY_BONUS"), "A type of your own").tip("For a patch to read."));
        choices
    }

    fn choice(&self, bonus_type: BonusType) -> Choice<BonusType> {
        let example = self.new_bonus(bonus_type.clone(), FIRST_VALUE);
        Choice::new(bonus_type, example.kind.title()).tip(example.sentence())
    }

    fn new_bonus(&self, bonus_type: BonusType, value: i32) -> Bonus {
        let subtype = self.subtypes(&bonus_type).first().map(|(subtype, _)| (*subtype).to_owned());
        let value = if is_marker(&bonus_type) { 0 } else { value };
        Bonus { subtype, ..Bonus::new(bonus_type, value) }
    }

    /// The subtypes that a native type reads, each with what players call it. The first is the one to start with.
    fn subtypes(&self, bonus_type: &BonusType) -> Vec<(&str, &str)> {
        let blows = [(Bonus::ALL_DAMAGE, "all blows"), (Bonus::MELEE_DAMAGE, "melee"), (Bonus::RANGED_DAMAGE, "shots")];
        match bonus_type {
            BonusType::Known(NativeBonus::GeneralDamageReduction) => blows.to_vec(),
            BonusType::Known(NativeBonus::PercentageDamageBoost) => blows[1..].to_vec(),
            BonusType::Known(NativeBonus::Hate) => self.rulebook.kind_names().map(|name| (name, name)).collect(),
            BonusType::Known(NativeBonus::BonusDamagePercentage) => vec![(&self.owner, &self.owner)],
            _ => Vec::new(),
        }
    }

    fn card(&self, ui: &mut Ui, bonus: &mut Bonus, position: ListPosition) -> Option<ItemAction> {
        let title = bonus.kind.title();
        let buttons = |ui: &mut Ui| form::item_buttons(ui, &[ItemAction::Remove, ItemAction::Copy], &title, position);
        let ((), clicked) = form::split(ui, |ui| self.head(ui, bonus, &title), buttons);
        ui.add(Label::new(bonus.sentence()).wrap());
        self.reader(ui, bonus);
        let more = RichText::new("Fine print").size(12.5).color(self.theme.muted);
        ui.collapsing(more, |ui| ui.horizontal_wrapped(|ui| fine_print(ui, bonus)));
        clicked
    }

    fn head(&self, ui: &mut Ui, bonus: &mut Bonus, title: &str) {
        if let Some(picked) = Picker::new("Bonus", title).show(ui, || self.types())
            && picked != bonus.kind
        {
            *bonus = self.new_bonus(picked, bonus.value);
        }
        if !is_marker(&bonus.kind) {
            number_field(ui, &format!("Value of {title}"), &mut bonus.value, -9999..=9999);
        }
        let subtypes = self.subtypes(&bonus.kind);
        if subtypes.is_empty() {
            return;
        }
        let current = subtypes.iter().find(|(subtype, _)| bonus.has_subtype(subtype)).map(|(_, title)| *title);
        let picker = Picker::new("Against", current.or(bonus.subtype.as_deref()).unwrap_or("nothing"));
        let choices = || subtypes.iter().map(|&(subtype, title)| Choice::new(subtype, title)).collect();
        if let Some(subtype) = picker.show(ui, choices) {
            bonus.subtype = Some(subtype.to_owned());
        }
    }

    /// Says who reads the bonus. One that nothing reads can be renamed.
    fn reader(&self, ui: &mut Ui, bonus: &mut Bonus) {
        let name = bonus.kind.name().to_owned();
        if let BonusType::Known(_) = bonus.kind {
            note(ui, format!("Files and patches call it {name}."));
        } else if let Some((_, patch)) = self.findings.declared().iter().find(|(declared, _)| *declared == name) {
            note(ui, format!("The patch {} reads it as {name}.", quoted(patch)));
        } else {
            if let Some(typed) = short_name_field(ui, "The bonus type's name", &name, false)
                && !typed.is_empty()
            {
                bonus.kind = BonusType::named(&typed);
            }
            note(ui, "No patch that is switched on declares this type.");
        }
    }
}

fn fine_print(ui: &mut Ui, bonus: &mut Bonus) {
    const WIDTH: f32 = 176.0;
    captioned(ui, "Subtype", WIDTH, |ui| {
        if let Some(typed) = short_name_field(ui, "Subtype", bonus.subtype.as_deref().unwrap_or_default(), false) {
            bonus.subtype = if typed.is_empty() { None } else { Some(typed) };
        }
    });
    if let Some(source) = captioned(ui, "Source", WIDTH, |ui| Picker::keyword(ui, "Source", bonus.source)) {
        bonus.source = source;
    }
    captioned(ui, "Counts for", WIDTH, |ui| form::optional_keyword(ui, "Counts for", "any blow", &mut bonus.limit));
    if let Some(way) = captioned(ui, "Combines as", WIDTH, |ui| Picker::keyword(ui, "Combines as", bonus.value_type)) {
        bonus.value_type = way;
    }
    if bonus.value_type == ValueType::PercentToTargetType {
        let caption = "Scales the source";
        let current = bonus.target_source.unwrap_or_default();
        if let Some(source) = captioned(ui, caption, WIDTH, |ui| Picker::keyword(ui, caption, current)) {
            bonus.target_source = Some(source);
        }
    }
    let mut mastery = bonus.mastery.unwrap_or(0);
    if form::stat(ui, "Mastery", "", &mut mastery, form::STAT).changed() {
        bonus.mastery = if mastery == 0 { None } else { Some(mastery) };
    }
}
