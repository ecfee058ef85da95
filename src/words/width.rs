//! Text in the columns of a terminal, where a Chinese or Japanese letter takes two.

use std::fmt::Alignment;

use unicode_width::UnicodeWidthStr;

use super::{clipped, printable};

pub fn columns(text: &str) -> usize {
    printable(text).width()
}

/// `text` in `width` columns. A longer one stays whole.
pub fn padded(text: &str, width: usize, alignment: Alignment) -> String {
    let spare = width.saturating_sub(columns(text));
    let before = match alignment {
        Alignment::Left => 0,
        Alignment::Center => spare / 2,
        Alignment::Right => spare,
    };
    format!("{}{text}{}", " ".repeat(before), " ".repeat(spare - before))
}

/// The start of `text` that fits `width` columns, with `…` among them if it is not all.
pub fn fitted(text: &str, width: usize) -> String {
    // Accents take no column, so a few letters for each are enough to look at.
    let text = clipped(text, 4 * width);
    if columns(&text) <= width {
        return text;
    }
    let ends = text.char_indices().map(|(end, _)| end);
    let end = ends.take_while(|&end| columns(&text[..end]) < width).last().unwrap_or(0);
    format!("{}…", &text[..end])
}
