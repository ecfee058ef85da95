//! A search box over a list, in front of everything: the command palette and the insert box.

use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Color32, Context, Frame, Id, Key, Modal, Modifiers, RichText, TextEdit, Ui, vec2};

use super::choices::{Browsing, Choice};
use super::{muted, well};
use crate::gui::kit::{icons, theme};

const WIDTH: f32 = 520.0;
const LIST_HEIGHT: f32 = 336.0;

pub struct Finder<T> {
    prompt: String,
    note: String,
    /// First those that were made for the typed text, then the fixed ones.
    choices: Vec<Choice<T>>,
    made_count: usize,
    browsing: Browsing,
    /// The text that the list was last made for.
    listed_for: Option<String>,
}

pub enum FinderAnswer<T> {
    NotYet,
    Nothing,
    This(T),
}

fn field_id() -> Id {
    Id::new("finder field")
}

impl<T> Finder<T> {
    pub fn new(prompt: impl Into<String>, choices: Vec<Choice<T>>, typed: &str) -> Self {
        Self {
            prompt: prompt.into(),
            note: String::new(),
            choices,
            made_count: 0,
            browsing: Browsing::starting_at(0, typed),
            listed_for: None,
        }
    }

    pub fn query(&self) -> &str {
        &self.browsing.query
    }

    /// A line under the field, such as why the typed text means nothing yet.
    pub fn set_note(&mut self, note: impl Into<String>) {
        self.note = note.into();
    }

    pub fn show(&mut self, ctx: &Context) -> FinderAnswer<T> {
        self.show_with(ctx, |_| Vec::new())
    }

    /// `make` is called when the typed text changes. Its choices come first, whatever their titles.
    pub fn show_with(&mut self, ctx: &Context, make: impl FnOnce(&str) -> Vec<Choice<T>>) -> FinderAnswer<T> {
        let id = Id::new("finder");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0));
        let modal = Modal::new(id).area(area).backdrop_color(Color32::from_black_alpha(50));
        let shown = modal.show(ctx, |ui| self.content(ui, make));
        let answer = match shown.inner {
            Some(index) => FinderAnswer::This(self.choices.swap_remove(index).value),
            None if shown.should_close() => FinderAnswer::Nothing,
            None => return FinderAnswer::NotYet,
        };
        ctx.memory_mut(|memory| memory.surrender_focus(field_id()));
        answer
    }

    /// Gives the index of the choice that was made.
    fn content(&mut self, ui: &mut Ui, make: impl FnOnce(&str) -> Vec<Choice<T>>) -> Option<usize> {
        ui.set_width(WIDTH);
        let is_new = self.listed_for.is_none();
        // The Enter that opened it must not also answer it.
        let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)) && !is_new;
        self.browsing.read_arrows(ui);
        muted(ui, &self.prompt);
        self.field(ui, is_new);
        if !self.note.is_empty() {
            muted(ui, &self.note);
        }
        if self.listed_for.as_deref() != Some(self.query()) {
            let made = make(self.query());
            let made_before = std::mem::replace(&mut self.made_count, made.len());
            self.choices.splice(..made_before, made);
            self.browsing.rank_after(self.made_count, &self.choices);
            self.listed_for = Some(self.query().to_owned());
            ui.ctx().request_repaint();
        }
        let clicked = self.browsing.list(ui, &self.choices, LIST_HEIGHT);
        if is_entered { self.browsing.highlighted_choice() } else { clicked }
    }

    fn field(&mut self, ui: &mut Ui, is_new: bool) {
        if is_new {
            let mut state = egui::text_edit::TextEditState::default();
            let end = CCursor::new(self.query().chars().count());
            state.cursor.set_char_range(Some(CCursorRange::one(end)));
            state.store(ui.ctx(), field_id());
        }
        if !ui.memory(|memory| memory.has_focus(field_id())) {
            ui.memory_mut(|memory| memory.request_focus(field_id()));
        }
        well(ui).inner_margin(8).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(icons::MAGNIFYING_GLASS).size(theme::LARGE).color(theme::of(ui).muted));
                let field = TextEdit::singleline(&mut self.browsing.query)
                    .id(field_id())
                    .font(theme::font(theme::LARGE))
                    .frame(Frame::NONE)
                    .lock_focus(true)
                    .desired_width(ui.available_width());
                ui.add(field);
                ui.ctx().accesskit_node_builder(field_id(), |node| node.set_label("Search"));
            });
        });
    }
}
