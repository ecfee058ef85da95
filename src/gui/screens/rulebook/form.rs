//! The small parts that the pages are made of.

use std::ops::RangeInclusive;

use egui::{Align, Layout, Response, RichText, Ui, vec2};

use super::findings::PageProblem;
use crate::gui::kit::widgets::{self, Choice, Picker, icon_button, number_field};
use crate::gui::kit::{icons, theme};
use crate::rulebook::LONGEST_NAME;
use crate::words::{Keyword, spaced};

pub const STAT: RangeInclusive<i32> = 0..=9999;
const MOST_BANNERS: usize = 8;

/// A control under a small caption. Several of them flow in a wrapping row.
pub fn captioned<R>(ui: &mut Ui, caption: &str, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let cell = ui.allocate_ui_with_layout(vec2(width, 44.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.add(egui::Label::new(RichText::new(caption).size(theme::SMALL).color(theme::of(ui).muted)).truncate());
        content(ui)
    });
    cell.inner
}

/// A captioned number. Its accessibility label is the caption followed by `owner`.
pub fn stat(ui: &mut Ui, caption: &str, owner: &str, value: &mut i32, range: RangeInclusive<i32>) -> Response {
    let needed =
        ui.painter().layout_no_wrap(caption.to_owned(), theme::font(theme::SMALL), theme::of(ui).muted).size().x;
    captioned(ui, caption, (needed + 4.0).max(67.0), |ui| {
        ui.spacing_mut().interact_size.x = 62.0;
        number_field(ui, format!("{caption} {owner}").trim_end(), value, range)
    })
}

/// A sunken card as wide as there is room for, on which fields stand out.
pub fn sheet<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let card = widgets::well(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.visuals_mut().extreme_bg_color = theme::of(ui).raised;
        content(ui)
    });
    card.inner
}

/// A row with `right` laid out from the right, and `left` in the room that remains.
pub fn split<L, R>(ui: &mut Ui, left: impl FnOnce(&mut Ui) -> L, right: impl FnOnce(&mut Ui) -> R) -> (L, R) {
    let row =
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), Layout::right_to_left(Align::Center), |ui| {
            let right = right(ui);
            (ui.with_layout(Layout::left_to_right(Align::Center), left).inner, right)
        });
    row.inner
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).size(12.5).color(theme::of(ui).muted)).wrap());
}

/// A box that switches an optional value on, starting at `first`.
pub fn switch<T>(ui: &mut Ui, title: &str, value: &mut Option<T>, first: T) -> Response {
    let mut is_on = value.is_some();
    let response = widgets::checkbox(ui, &mut is_on, title);
    if response.changed() {
        *value = is_on.then_some(first);
    }
    response
}

/// Picks a keyword, or the choice that is called `none`.
pub fn optional_keyword<K: Keyword>(ui: &mut Ui, label: &str, none: &str, value: &mut Option<K>) {
    let title = |value: Option<K>| value.map_or_else(|| none.to_owned(), |keyword| spaced(keyword.word()));
    let values = std::iter::once(None).chain(K::ALL.iter().copied().map(Some));
    let picker = Picker::new(label, title(*value));
    if let Some(picked) = picker.show(ui, || values.map(|value| Choice::new(value, title(value))).collect()) {
        *value = picked;
    }
}

/// What the buttons on an item of a list can ask for.
#[derive(Clone, Copy, PartialEq)]
pub enum ItemAction {
    Remove,
    Copy,
    Down,
    Up,
}

/// One of several things in a list that the player can rearrange.
#[derive(Clone, Copy)]
pub struct ListPosition {
    pub index: usize,
    pub count: usize,
}

/// Buttons for these actions on the item `name`, from the right. Gives the one that was clicked.
pub fn item_buttons(ui: &mut Ui, actions: &[ItemAction], name: &str, position: ListPosition) -> Option<ItemAction> {
    let row = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let mut clicked = None;
        for &action in actions {
            let (icon, label, is_possible) = match action {
                ItemAction::Remove => (icons::TRASH, format!("Remove {name}"), true),
                ItemAction::Copy => (icons::COPY, format!("Copy {name}"), true),
                ItemAction::Down => {
                    (icons::CARET_DOWN, format!("Move {name} down"), position.index + 1 < position.count)
                }
                ItemAction::Up => (icons::CARET_UP, format!("Move {name} up"), position.index > 0),
            };
            if ui.add_enabled_ui(is_possible, |ui| icon_button(ui, icon, &label)).inner.clicked() {
                clicked = Some(action);
            }
        }
        clicked
    });
    row.inner
}

impl ItemAction {
    /// Gives the index at which the item, or its copy or successor, then stands.
    pub fn apply<T: Clone>(self, items: &mut Vec<T>, index: usize) -> usize {
        match self {
            Self::Remove => {
                items.remove(index);
                index
            }
            Self::Copy => {
                items.insert(index + 1, items[index].clone());
                index + 1
            }
            Self::Down => {
                items.swap(index, index + 1);
                index + 1
            }
            Self::Up => {
                items.swap(index, index - 1);
                index - 1
            }
        }
    }
}

/// A banner for each problem. Pages show them last, so that no field moves away from under the pointer.
pub fn problem_banners<'a>(ui: &mut Ui, problems: impl Iterator<Item = &'a PageProblem>) {
    for problem in problems.take(MOST_BANNERS) {
        let colour = theme::of(ui).severity(problem.severity);
        widgets::banner(ui, icons::severity(problem.severity), colour, &problem.text);
    }
}

/// A field for a name, which gives the new one without its outer spaces, and never too long to be stored.
pub fn short_name_field(ui: &mut Ui, label: &str, current: &str, start: bool) -> Option<String> {
    let typed = widgets::name_field(ui, label, current, start)?;
    Some(typed.trim().chars().take(LONGEST_NAME / 5).collect())
}
