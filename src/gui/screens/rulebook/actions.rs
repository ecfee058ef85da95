//! A kind's actions, a card each.

use egui::Ui;

use super::form::{self, ItemAction, ListPosition, STAT, note, sheet, stat};
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{Choice, Picker, checkbox, heading_with, muted};
use crate::rulebook::{Action, Does, Kind};
use crate::words::Keyword;

const BUTTONS: [ItemAction; 4] = [ItemAction::Remove, ItemAction::Copy, ItemAction::Down, ItemAction::Up];

pub fn show(ui: &mut Ui, kind: &mut Kind) {
    let add = Picker::new("Actions", "Add an action").flat(theme::of(ui).blue);
    let choices = || Does::ALL.iter().map(|&does| Choice::new(does, does.word())).collect();
    if let Some(does) = heading_with(ui, "Actions", |ui| add.show(ui, choices)) {
        kind.add_action(does);
    }
    let count = kind.actions.len();
    let mut asked: Option<(ItemAction, usize)> = None;
    for (index, action) in kind.actions.iter_mut().enumerate() {
        let shown = ui.push_id(("action", index), |ui| sheet(ui, |ui| card(ui, action, ListPosition { index, count })));
        if let Some(clicked) = shown.inner {
            asked = Some((clicked, index));
        }
    }
    match asked {
        Some((ItemAction::Copy, index)) => kind.insert_action(index + 1, kind.actions[index].clone()),
        Some((clicked, index)) => {
            clicked.apply(&mut kind.actions, index);
        }
        None => {}
    }
}

fn card(ui: &mut Ui, action: &mut Action, position: ListPosition) -> Option<ItemAction> {
    let name = action.name.clone();
    let buttons = |ui: &mut Ui| form::item_buttons(ui, &BUTTONS, &name, position);
    let ((), clicked) = form::split(ui, |ui| head(ui, action, position.index == 0), buttons);
    ui.horizontal_wrapped(|ui| figures(ui, action, &format!("of {name}")));
    if action.missing_fields().next().is_some() && ui.button("Add the fields that it needs").clicked() {
        action.turn_into(action.does);
    }
    if action.damage.is_some_and(|[least, most]| least > most) {
        ui.colored_label(theme::of(ui).bad, "Its minimum damage is above its maximum.");
    } else {
        note(ui, action.rule());
    }
    clicked
}

fn head(ui: &mut Ui, action: &mut Action, is_first: bool) {
    let name = action.name.clone();
    ui.scope(|ui| {
        ui.set_max_width(150.0);
        if let Some(typed) = form::short_name_field(ui, &format!("Name of {name}"), &name, false) {
            action.name = typed;
        }
    });
    if let Some(does) = Picker::keyword(ui, &format!("What {name} does"), action.does) {
        action.turn_into(does);
    }
    if is_first {
        muted(ui, "default").on_hover_text("An order that names no action plays the first.");
    }
}

fn figures(ui: &mut Ui, action: &mut Action, owner: &str) {
    if let Some([least, most]) = &mut action.damage {
        stat(ui, "Min damage", owner, least, STAT);
        stat(ui, "Max damage", owner, most, STAT);
    }
    if let Some(range) = &mut action.range {
        stat(ui, "Range", owner, range, 1..=action.does.longest_range().unwrap_or(9));
    }
    if let Some(amount) = &mut action.amount {
        stat(ui, "Amount", owner, amount, 1..=9999);
    }
    stat(ui, "Mana", owner, &mut action.mana, STAT);
    if action.does == Does::Rush || action.stun {
        form::captioned(ui, "", 76.0, |ui| checkbox(ui, &mut action.stun, "Stuns"));
    }
}
