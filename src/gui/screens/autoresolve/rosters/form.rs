//! Controls that change a draft of the roster and remember what to call the change.

use std::ops::RangeInclusive;

use egui::{Response, Ui};

use crate::autoresolve::{MAX_DESCRIPTION, MAX_NAME, Roster};
use crate::editor::History;
use crate::gui::kit::widgets::{checkbox, icon_button, number_field, prose_field, text_field};

#[derive(Default)]
pub struct RosterForm {
    /// The title of this frame's edit, and the control whose further edits join it.
    edit: Option<(String, Option<u64>)>,
}

impl RosterForm {
    pub fn did(&mut self, title: &str) {
        self.edit = Some((title.to_owned(), None));
    }

    /// Notes a drag or a keystroke, if `response` changed anything.
    pub fn watch(&mut self, response: &Response, what: &str) {
        if response.changed() {
            self.edit = Some((format!("Change the {}", what.to_lowercase()), Some(response.id.value())));
        }
    }

    pub fn number(&mut self, ui: &mut Ui, label: &str, value: &mut i32, allowed: RangeInclusive<i32>) {
        self.watch(&number_field(ui, label, value, allowed), label);
    }

    pub fn text(&mut self, ui: &mut Ui, label: &str, text: &mut String) {
        self.watch(&text_field(ui, label, text), label);
        cut_to(text, MAX_NAME);
    }

    pub fn prose(&mut self, ui: &mut Ui, label: &str, text: &mut String) {
        self.watch(&prose_field(ui, label, text), label);
        cut_to(text, MAX_DESCRIPTION);
    }

    pub fn switch(&mut self, ui: &mut Ui, label: &str, is_on: &mut bool) -> Response {
        let response = checkbox(ui, is_on, label);
        if response.changed() {
            self.did(label);
        }
        response
    }

    /// Sets `place` to what a picker gave, if it gave anything.
    pub fn set<T>(&mut self, what: &str, place: &mut T, picked: Option<T>) {
        if let Some(value) = picked {
            *place = value;
            self.did(&format!("Change the {what}"));
        }
    }

    pub fn button(&mut self, ui: &mut Ui, icon: &str, label: &str) -> bool {
        let clicked = icon_button(ui, icon, label).clicked();
        if clicked {
            self.did(label);
        }
        clicked
    }

    /// Gives whether there was an edit.
    pub fn commit(self, history: &mut History<Roster>, draft: Roster) -> bool {
        let Some((title, gesture)) = self.edit else { return false };
        history.set(&title, gesture, draft);
        true
    }
}

/// A file with a longer text would not open again.
fn cut_to(text: &mut String, most: usize) {
    if let Some((end, _)) = text.char_indices().nth(most) {
        text.truncate(end);
    }
}
