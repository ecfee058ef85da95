//! A button that drops down a list of choices.

use egui::{
    Align2, Color32, Event, EventFilter, Id, Key, Modifiers, Popup, PopupCloseBehavior, Response, Sense, Stroke,
    StrokeKind, Ui, vec2,
};

use super::choices::{Browsing, Choice};
use super::{describe, muted, paint};
use crate::gui::kit::{icons, theme};
use crate::words::{Keyword, spaced};

/// Its accessibility label is `label: current`. While it is open, typing narrows the list.
pub struct Picker<'a> {
    label: &'a str,
    current: String,
    /// Draws it as bold text in this colour, without a box.
    flat: Option<Color32>,
    most_width: f32,
}

impl<'a> Picker<'a> {
    pub fn new(label: &'a str, current: impl Into<String>) -> Self {
        Self { label, current: current.into(), flat: None, most_width: 220.0 }
    }

    pub fn flat(self, colour: Color32) -> Self {
        Self { flat: Some(colour), ..self }
    }

    pub fn most_width(self, most_width: f32) -> Self {
        Self { most_width, ..self }
    }

    /// Picks among all the values of a keyword.
    pub fn keyword<K: Keyword>(ui: &mut Ui, label: &str, current: K) -> Option<K> {
        Picker::new(label, spaced(current.word()))
            .show(ui, || K::ALL.iter().map(|&keyword| Choice::new(keyword, spaced(keyword.word()))).collect())
    }

    /// `choices` is only called while the list is open.
    pub fn show<T>(self, ui: &mut Ui, choices: impl FnOnce() -> Vec<Choice<T>>) -> Option<T> {
        let popup_id = ui.next_auto_id().with("popup");
        let was_open = Popup::is_id_open(ui.ctx(), popup_id);
        // Taken before the button is made, which would count these keys as clicks.
        let entered = was_open && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        if was_open {
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Space));
        }
        let response = self.button(ui, was_open);
        let list = DropDown { id: popup_id, was_open, entered, current: &self.current };
        list.show(ui, &response, |_| choices())
    }

    fn button(&self, ui: &mut Ui, is_open: bool) -> Response {
        let theme = theme::of(ui);
        let font = if self.flat.is_some() { theme::bold(theme::BODY) } else { theme::font(theme::BODY) };
        let colour = self.flat.unwrap_or(theme.text);
        let room = if ui.layout().main_wrap { ui.max_rect().width() } else { ui.available_width() };
        let text_width = ui.painter().layout_no_wrap(self.current.clone(), font.clone(), colour).size().x.ceil();
        let width = (text_width + 31.0).min(self.most_width).min(room.max(50.0));
        let (rect, response) = ui.allocate_exact_size(vec2(width, 24.0), Sense::click());
        let painter = ui.painter();
        if is_open || response.hovered() {
            painter.rect_filled(rect, 6, theme.hovered);
        } else if self.flat.is_none() {
            painter.rect_filled(rect, 6, theme.raised);
        }
        if response.has_focus() {
            painter.rect_stroke(rect, 6, Stroke::new(1.0, theme.blue), StrokeKind::Inside);
        }
        paint::line(
            painter,
            rect.left_center() + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            &self.current,
            font,
            colour,
            width - 29.0,
        );
        paint::icon(
            painter,
            rect.right_center() - vec2(12.0, 0.0),
            icons::CARET_DOWN,
            10.0,
            self.flat.unwrap_or(theme.muted),
        );
        describe(&response, &format!("{}: {}", self.label, self.current));
        response
    }
}

/// A picker's list under any control that was painted by hand. `choices` is given what has been typed over the list.
pub fn drop_down<T>(
    ui: &Ui,
    under: &Response,
    current: &str,
    choices: impl FnOnce(&str) -> Vec<Choice<T>>,
) -> Option<T> {
    let id = under.id.with("popup");
    let was_open = Popup::is_id_open(ui.ctx(), id);
    if !was_open && !under.clicked() {
        return None;
    }
    let entered = was_open && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    DropDown { id, was_open, entered, current }.show(ui, under, choices)
}

struct DropDown<'a> {
    id: Id,
    was_open: bool,
    entered: bool,
    current: &'a str,
}

impl DropDown<'_> {
    fn show<T>(self, ui: &Ui, under: &Response, choices: impl FnOnce(&str) -> Vec<Choice<T>>) -> Option<T> {
        let popup = Popup::menu(under).id(self.id).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.show(|ui| self.list(ui, under.rect.width(), choices));
        let is_open = shown.is_some();
        let keys = EventFilter { vertical_arrows: is_open, horizontal_arrows: is_open, escape: is_open, tab: false };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(under.id, keys));
        let picked = shown?.inner?;
        Popup::close_id(ui.ctx(), self.id);
        Some(picked)
    }

    fn list<T>(&self, ui: &mut Ui, least_width: f32, choices: impl FnOnce(&str) -> Vec<Choice<T>>) -> Option<T> {
        let mut remembered = if self.was_open { ui.data(|data| data.get_temp::<Browsing>(self.id)) } else { None };
        if let Some(browsing) = &mut remembered {
            type_into(ui, &mut browsing.query);
        }
        let mut choices = choices(remembered.as_ref().map_or("", |browsing| &browsing.query));
        let mut browsing = remembered.unwrap_or_else(|| {
            Browsing::starting_at(choices.iter().position(|choice| choice.title == self.current).unwrap_or(0), "")
        });
        browsing.rank_after(0, &choices);
        browsing.read_arrows(ui);
        ui.set_width(list_width(&choices, least_width));
        if !browsing.query.is_empty() {
            muted(ui, format!("{} {}", icons::MAGNIFYING_GLASS, browsing.query));
        }
        let clicked = browsing.list(ui, &choices, 336.0);
        let index = if self.entered { browsing.highlighted_choice() } else { clicked };
        ui.data_mut(|data| data.insert_temp(self.id, browsing));
        index.map(|index| choices.swap_remove(index).value)
    }
}

fn list_width<T>(choices: &[Choice<T>], button_width: f32) -> f32 {
    let letters = |choice: &Choice<T>| choice.title.chars().count() + choice.remark.chars().count();
    let longest = choices.iter().map(letters).max().unwrap_or(0);
    (longest as f32 * 7.5 + 60.0).max(button_width).clamp(130.0, 380.0)
}

fn type_into(ui: &Ui, query: &mut String) {
    ui.input(|input| {
        for event in &input.events {
            match event {
                Event::Text(text) => query.push_str(text),
                Event::Key { key: Key::Backspace, pressed: true, .. } => {
                    query.pop();
                }
                _ => {}
            }
        }
    });
}
