//! A patch's source, with line numbers and colours.

use egui::text::LayoutJob;
use egui::{Align2, Color32, Rect, ScrollArea, Shape, TextBuffer, TextEdit, TextFormat, TextStyle, Ui, pos2};

use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets;

const GUTTER: f32 = 30.0;
const KEYWORDS: &str = "and break continue do else elseif end false for function if in local nil not or repeat return then true until while";

/// Gives the source once the player has changed it.
pub fn show(ui: &mut Ui, source: &str, is_editable: bool, faulty_line: Option<usize>) -> Option<String> {
    let (theme, font) = (theme::of(ui), TextStyle::Monospace.resolve(ui.style()));
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
        let mut job = LayoutJob::default();
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let (length, colour) = token(rest, theme);
            job.append(&rest[..length], 0.0, TextFormat::simple(font.clone(), colour));
            rest = &rest[length..];
        }
        ui.painter().layout_job(job)
    };
    let (mut edited, mut fixed) = (source.to_owned(), source);
    let text: &mut dyn TextBuffer = if is_editable { &mut edited } else { &mut fixed };
    widgets::well(ui).show(ui, |ui| {
        ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                let (left, wash) = (ui.cursor().left(), ui.painter().add(Shape::Noop));
                ui.add_space(GUTTER);
                let editor = TextEdit::multiline(text).code_editor().frame(egui::Frame::NONE).layouter(&mut layouter);
                let shown = editor.desired_rows(8).desired_width(ui.available_width()).show(ui);
                ui.ctx().accesskit_node_builder(shown.response.id, |node| node.set_label("The patch's source"));
                for (number, row) in (1..).zip(&shown.galley.rows) {
                    let row = row.rect().translate(shown.galley_pos.to_vec2());
                    let is_faulty = faulty_line == Some(number);
                    if is_faulty {
                        let line = Rect::from_x_y_ranges(left..=shown.response.rect.right(), row.y_range());
                        ui.painter().set(wash, Shape::rect_filled(line, 3, theme.tint(theme.bad, 0.22)));
                    }
                    let (at, colour) =
                        (pos2(left + GUTTER - 10.0, row.center().y), if is_faulty { theme.bad } else { theme.muted });
                    if ui.clip_rect().y_range().contains(at.y) {
                        ui.painter().text(at, Align2::RIGHT_CENTER, number, theme::font(theme::SMALL - 1.0), colour);
                    }
                }
            });
        });
    });
    (edited != source).then_some(edited)
}

/// The length and the colour of what `text` begins with. Long strings and comments are not followed past their line.
fn token(text: &str, theme: &Theme) -> (usize, Color32) {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let line = text.split('\n').next().unwrap_or(text);
    let word = &text[..text.find(|c| !is_letter(c)).unwrap_or(text.len())];
    match text.chars().next().unwrap_or(' ') {
        '-' if text.starts_with("--") => (line.len(), theme.muted),
        quote @ ('"' | '\'' | '`') => (line[1..].find(quote).map_or(line.len(), |end| end + 2), theme.good),
        digit if digit.is_ascii_digit() => (word.len(), theme.gold),
        other if word.is_empty() => (other.len_utf8(), theme.text),
        _ if KEYWORDS.split(' ').any(|keyword| keyword == word) => (word.len(), theme.purple),
        _ if matches!(word, "Base" | "ENUM" | "info" | "self") => (word.len(), theme.blue),
        _ => (word.len(), theme.text),
    }
}
