//! A search box over a list, in front of everything: the command palette and quick insert.

use egui::{Align2, Context, Event, Id, Key, Modal, Modifiers, vec2};

use super::choices::{Browsing, Choice};
use super::muted;
use crate::gui::kit::{icons, theme};

pub struct Finder<T> {
    prompt: String,
    choices: Vec<Choice<T>>,
    browsing: Browsing,
}

pub enum FinderAnswer<T> {
    NotYet,
    Nothing,
    This(T),
}

impl<T> Finder<T> {
    pub fn new(prompt: impl Into<String>, choices: Vec<Choice<T>>, typed: &str) -> Self {
        Self { prompt: prompt.into(), choices, browsing: Browsing::starting_at(0, typed) }
    }

    pub fn show(&mut self, ctx: &Context) -> FinderAnswer<T> {
        let id = Id::new("finder");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0));
        let modal = Modal::new(id).area(area).backdrop_color(egui::Color32::from_black_alpha(50)).show(ctx, |ui| {
            ui.set_width(480.0);
            // Keys are read here and not by a text field, which would miss those typed in its first frame.
            let mut entered = false;
            for event in ui.input(|input| input.events.clone()) {
                match event {
                    Event::Text(text) | Event::Paste(text) | Event::Ime(egui::ImeEvent::Commit(text)) if !entered => {
                        self.browsing.query.push_str(&text)
                    }
                    Event::Key { key: Key::Backspace, pressed: true, .. } => {
                        self.browsing.query.pop();
                    }
                    Event::Key { key: Key::Enter, pressed: true, .. } => entered = true,
                    _ => {}
                }
            }
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            self.browsing.rank(&self.choices);
            muted(ui, &self.prompt);
            super::well(ui).inner_margin(8).show(ui, |ui| {
                ui.set_width(ui.available_width());
                let text = egui::RichText::new(format!("{}  {}|", icons::MAGNIFYING_GLASS, self.browsing.query))
                    .size(theme::LARGE);
                ui.add(egui::Label::new(text).truncate());
            });
            self.browsing.list(ui, &self.choices, 336.0).or(self.browsing.highlighted_choice().filter(|_| entered))
        });
        match modal.inner {
            Some(index) => FinderAnswer::This(self.choices.swap_remove(index).value),
            None if modal.should_close() => FinderAnswer::Nothing,
            None => FinderAnswer::NotYet,
        }
    }
}
