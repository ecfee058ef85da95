//! A kind's actions, a card each.

use egui::Ui;

use super::form::{self, ItemAction, STAT, note, sheet, stat};
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{Choice, Picker, checkbox, heading_with, muted, name_field};
use crate::rulebook::{Action, Does, Kind};
use crate::words::Keyword;

pub fn show(ui: &mut Ui, kind: &mut Kind) {
    let add = Picker::new("Actions", "Add an action").flat(theme::of(ui).blue);
    let choices = || Does::ALL.iter().map(|&does| Choice::new(does, does.word())).collect();
    if let Some(does) = heading_with(ui, "Actions", |ui| add.show(ui, choices)) {
        kind.add_action(does);
    }
    let (count, mut wished) = (kind.actions.len(), None);
    for (index, action) in kind.actions.iter_mut().enumerate() {
        let wish = ui.push_id(("action", index), |ui| sheet(ui, |ui| card(ui, action, (index, count)))).inner;
        wished = wished.or(wish.map(|wish| (wish, index)));
    }
    match wished {
        Some((ItemAction::Copy, index)) => kind.insert_action(index + 1, kind.actions[index].clone()),
        Some((wish, index)) => _ = form::grant(wish, &mut kind.actions, index),
        None => {}
    }
}

fn card(ui: &mut Ui, action: &mut Action, position: (usize, usize)) -> Option<ItemAction> {
    let name = action.name.clone();
    let head = |ui: &mut Ui| {
        ui.scope(|ui| {
            ui.set_max_width(150.0);
            if let Some(typed) = name_field(ui, &format!("Name of {name}"), &name, false) {
                typed.trim().clone_into(&mut action.name);
            }
        });
        if let Some(does) = Picker::keyword(ui, &format!("What {name} does"), action.does) {
            action.turn_into(does);
        }
        if position.0 == 0 {
            muted(ui, "default").on_hover_text("An order that names no action plays the first.");
        }
    };
    let buttons = |ui: &mut Ui| {
        form::item_buttons(
            ui,
            &[ItemAction::Remove, ItemAction::Copy, ItemAction::Down, ItemAction::Up],
            &name,
            position,
        )
    };
    let ((), wish) = form::split(ui, head, buttons);
    let owner = format!("of {name}");
    ui.horizontal_wrapped(|ui| {
        if let Some([least, most]) = &mut action.damage {
            stat(ui, "Min damage", &owner, least, STAT);
            stat(ui, "Max damage", &owner, most, STAT);
        }
        if let Some(range) = &mut action.range {
            stat(ui, "Range", &owner, range, 1..=action.does.longest_range().unwrap_or(9));
        }
        if let Some(amount) = &mut action.amount {
            stat(ui, "Amount", &owner, amount, 1..=9999);
        }
        stat(ui, "Mana", &owner, &mut action.mana, STAT);
        if action.does == Does::Rush || action.stun {
            form::captioned(ui, "", 76.0, |ui| checkbox(ui, &mut action.stun, "Stuns"));
        }
    });
    let mut whole = action.clone();
    whole.turn_into(action.does);
    let lacks = |needed: bool, given: bool| needed && !given;
    let is_unfinished = lacks(whole.range.is_some(), action.range.is_some())
        || lacks(whole.damage.is_some(), action.damage.is_some())
        || lacks(whole.amount.is_some(), action.amount.is_some());
    if is_unfinished && ui.button("Add the fields that it needs").clicked() {
        *action = whole;
    }
    match action.damage {
        Some([least, most]) if least > most => {
            _ = ui.colored_label(theme::of(ui).bad, "Its minimum damage is above its maximum.");
        }
        _ => note(ui, action.rule()),
    }
    wish
}
