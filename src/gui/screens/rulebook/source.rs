//! A patch's source, with line numbers and colours.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Align2, Color32, Context, FontId, Id, Rect, ScrollArea, Shape, TextBuffer, TextEdit, TextFormat, TextStyle, Ui,
    pos2,
};

use crate::damage::{TokenKind, tokens};
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets;
use crate::problem::Severity;

const GUTTER: f32 = 30.0;
/// Twice what may run. Laying out megabytes would hold up the window.
const LONGEST_SHOWN: usize = 128 * 1024;
const KEYWORDS: &str = "and break continue do else elseif end false for function if in local nil not or repeat return then true until while";

pub struct SourceEditor<'a> {
    pub id: Id,
    pub source: &'a str,
    pub is_editable: bool,
    /// The lines with a problem, the errors first.
    pub marks: Vec<(usize, Severity)>,
    pub most_height: f32,
}

impl SourceEditor<'_> {
    /// Gives the source once the player has changed it.
    pub fn show(&self, ui: &mut Ui) -> Option<String> {
        if self.source.len() > LONGEST_SHOWN {
            widgets::muted(ui, "The source is too long to show.");
            return None;
        }
        let mut edited = self.source.to_owned();
        let mut fixed = self.source;
        let text: &mut dyn TextBuffer = if self.is_editable { &mut edited } else { &mut fixed };
        widgets::well(ui).show(ui, |ui| {
            let area = ScrollArea::both().auto_shrink([false, true]);
            let area = area.max_height(self.most_height).min_scrolled_height(self.most_height);
            area.show(ui, |ui| ui.horizontal_top(|ui| self.numbered(ui, text)));
        });
        if edited == self.source { None } else { Some(edited) }
    }

    fn numbered(&self, ui: &mut Ui, text: &mut dyn TextBuffer) {
        let theme = theme::of(ui);
        let font = TextStyle::Monospace.resolve(ui.style());
        let mut layouter =
            |ui: &Ui, text: &dyn TextBuffer, _: f32| ui.painter().layout_job(coloured(text.as_str(), &font, theme));
        let left = ui.cursor().left();
        let under_the_text = ui.painter().add(Shape::Noop);
        ui.add_space(GUTTER);
        let editor =
            TextEdit::multiline(text).id(self.id).code_editor().frame(egui::Frame::NONE).layouter(&mut layouter);
        let shown = editor.desired_rows(8).desired_width(ui.available_width()).show(ui);
        ui.ctx().accesskit_node_builder(self.id, |node| node.set_label("The patch's source"));

        let mut washes: Vec<Shape> = Vec::new();
        for (number, row) in (1..).zip(&shown.galley.rows) {
            let row = row.rect().translate(shown.galley_pos.to_vec2());
            if !ui.clip_rect().y_range().intersects(row.y_range()) {
                continue;
            }
            let mark =
                self.marks.iter().find(|(line, _)| *line == number).map(|&(_, severity)| theme.severity(severity));
            if let Some(colour) = mark {
                let whole_line = Rect::from_x_y_ranges(left..=shown.response.rect.right(), row.y_range());
                washes.push(Shape::rect_filled(whole_line, 3, theme.tint(colour, 0.22)));
            }
            let at = pos2(left + GUTTER - 10.0, row.center().y);
            let colour = mark.unwrap_or(theme.muted);
            ui.painter().text(at, Align2::RIGHT_CENTER, number, theme::font(theme::SMALL - 1.0), colour);
        }
        ui.painter().set(under_the_text, washes);

        let wants_cursor_shown = ui.data_mut(|data| data.remove_temp::<CCursor>(self.id));
        if let Some(cursor) = wants_cursor_shown {
            let place = shown.galley.pos_from_cursor(cursor).translate(shown.galley_pos.to_vec2());
            ui.scroll_to_rect(place.expand(24.0), None);
        }
    }
}

/// What is selected in the editor `id`, in bytes of `source`. `None` until the player has clicked into it.
pub fn selection(ctx: &Context, id: Id, source: &str) -> Option<Range<usize>> {
    let [first, last] = TextEdit::load_state(ctx, id)?.cursor.char_range()?.sorted_cursors();
    let byte_of =
        |cursor: CCursor| source.char_indices().nth(cursor.index.into()).map_or(source.len(), |(byte, _)| byte);
    Some(byte_of(first)..byte_of(last))
}

/// Gives the editor `id` the keyboard, with the cursor before this byte of `source`.
pub fn put_cursor(ctx: &Context, id: Id, source: &str, byte: usize) {
    let cursor = CCursor::new(source[..byte].chars().count());
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
    state.store(ctx, id);
    ctx.data_mut(|data| data.insert_temp(id, cursor));
    ctx.memory_mut(|memory| memory.request_focus(id));
}

/// Whatever lies between the tokens is space or a comment.
fn coloured(source: &str, font: &FontId, theme: &Theme) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut append = |text: &str, colour: Color32| job.append(text, 0.0, TextFormat::simple(font.clone(), colour));
    let mut done = 0;
    for token in tokens(source) {
        let colour = match token.kind {
            TokenKind::Text => theme.good,
            TokenKind::Number => theme.gold,
            TokenKind::Name if KEYWORDS.split(' ').any(|keyword| keyword == token.text) => theme.purple,
            TokenKind::Name if matches!(token.text, "Base" | "ENUM" | "info" | "self") => theme.blue,
            TokenKind::Name | TokenKind::Symbol => theme.text,
        };
        if done < token.offset {
            append(&source[done..token.offset], theme.muted);
        }
        append(token.text, colour);
        done = token.offset + token.text.len();
    }
    append(&source[done..], theme.muted);
    job
}
