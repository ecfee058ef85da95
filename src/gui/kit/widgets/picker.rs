//! A button that drops down a list of choices.

use egui::{
    Align2, Color32, Event, EventFilter, Key, Modifiers, Popup, PopupCloseBehavior, Sense, Stroke, StrokeKind, Ui, vec2,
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
        let mut browsing = None;
        let mut picked = None;
        Popup::menu(&response).id(popup_id).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            let mut choices = choices();
            let state = match ui.data(|data| data.get_temp::<Browsing>(popup_id)) {
                Some(remembered) if was_open => browsing.insert(remembered),
                _ => {
                    let current = choices.iter().position(|choice| choice.title == self.current);
                    browsing.insert(Browsing::starting_at(current.unwrap_or(0), ""))
                }
            };
            if was_open {
                type_into(ui, &mut state.query);
            }
            state.rank_after(0, &choices);
            state.read_arrows(ui);
            ui.set_width(list_width(&choices, response.rect.width()));
            if !state.query.is_empty() {
                muted(ui, format!("{} {}", icons::MAGNIFYING_GLASS, state.query));
            }
            let clicked = state.list(ui, &choices, 336.0);
            let index = if entered { state.highlighted_choice() } else { clicked };
            picked = index.map(|index| choices.swap_remove(index).value);
        });
        if let Some(browsing) = browsing {
            ui.data_mut(|data| data.insert_temp(popup_id, browsing));
            let keys = EventFilter { vertical_arrows: true, horizontal_arrows: true, escape: true, tab: false };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, keys));
        } else {
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, EventFilter::default()));
        }
        if picked.is_some() {
            Popup::close_id(ui.ctx(), popup_id);
        }
        picked
    }

    fn button(&self, ui: &mut Ui, is_open: bool) -> egui::Response {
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
