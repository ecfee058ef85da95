//! Things to type into.

use std::ops::RangeInclusive;

use egui::text::{CCursor, CCursorRange};
use egui::{DragValue, Id, Key, Response, TextEdit, Ui, WidgetInfo, WidgetType, vec2};

use super::muted;
use crate::formats::MAX_NAME_LENGTH;

/// A row with a quiet caption at the left.
pub fn labelled<R>(ui: &mut Ui, caption: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(72.0, 24.0), egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(vec2(72.0, 24.0));
            muted(ui, caption);
        });
        ui.vertical(|ui| ui.horizontal_wrapped(content).inner).inner
    });
    row.inner
}

fn name_for_readers(response: &Response, kind: WidgetType, label: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(label));
    if response.gained_focus() {
        response.output_event(egui::output::OutputEvent::FocusGained(WidgetInfo::labeled(kind, true, label)));
    }
}

/// As wide as there is room for. `label` is its accessibility label, and its hint while it is empty.
pub fn text_field(ui: &mut Ui, label: &str, text: &mut String) -> Response {
    edit_text(ui, ui.id().with(label), label, TextEdit::singleline(text))
}

/// A text field for sentences, which grows downwards to show them whole. Enter ends it, as it does the others.
pub fn prose_field(ui: &mut Ui, label: &str, text: &mut String) -> Response {
    let id = ui.id().with(label);
    if ui.memory(|memory| memory.had_focus_last_frame(id)) && ui.input(|input| input.key_pressed(Key::Enter)) {
        ui.memory_mut(|memory| memory.surrender_focus(id));
    }
    edit_text(ui, id, label, TextEdit::multiline(text).desired_rows(1).return_key(None))
}

fn edit_text(ui: &mut Ui, id: Id, label: &str, field: TextEdit) -> Response {
    let response = ui.add(field.id(id).hint_text(label).margin(vec2(8.0, 4.0)).desired_width(ui.available_width()));
    name_for_readers(&response, WidgetType::TextEdit, label);
    response
}

/// Makes typing replace what a text field holds.
pub fn focus_and_select(field: &Response) {
    field.request_focus();
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(u32::MAX as usize))));
    state.store(&field.ctx, field.id);
}

/// What a name field held at the end of a pass.
#[derive(Clone, Default)]
struct TypedName {
    text: String,
    pass: u64,
}

/// Gives the new name once, when the field or the window loses the keyboard; Escape keeps the old one.
/// With `start`, it takes the keyboard and selects its text.
pub fn name_field(ui: &mut Ui, label: &str, current: &str, start: bool) -> Option<String> {
    let id = ui.id().with((label, current));
    let pass = ui.ctx().cumulative_pass_nr();
    let mut text = match ui.data_mut(|data| data.remove_temp::<TypedName>(id)) {
        Some(typed) if typed.pass + 1 == pass => typed.text,
        _ => current.to_owned(),
    };
    let response = edit_text(ui, id, label, TextEdit::singleline(&mut text).char_limit(MAX_NAME_LENGTH));
    if start {
        focus_and_select(&response);
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, TypedName { text, pass }));
        return None;
    }
    if text == current || ui.input(|input| input.key_pressed(Key::Escape)) {
        return None;
    }
    response.surrender_focus();
    Some(text)
}

/// Drag it or type into it. A value that is out of range stays until the player changes it.
pub fn number_field<N: egui::emath::Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
) -> Response {
    let response = ui.add(DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.15));
    name_for_readers(&response, WidgetType::DragValue, label);
    response
}
