//! The text of an article.

use egui::{Label, RichText, Sense, Ui, vec2};

use super::title_of;
use crate::gui::kit::{theme, widgets};
use crate::gui::parts::board::{Figure, Pose};
use crate::handbook::{Article, Block, Span, SpanStyle, spans};
use crate::rulebook::{Kind, Rulebook};

const TEXT_SIZE: f32 = 14.0;
/// A wider line is hard to read.
const WIDEST_TEXT: f32 = 680.0;
/// A column of a table whose cells have more letters than this wraps them.
const LONGEST_UNWRAPPED: usize = 16;

/// Gives the topic of a link that was clicked.
pub fn show(ui: &mut Ui, article: &Article, rulebook: &Rulebook) -> Option<String> {
    let mut clicked: Option<&str> = None;
    let width = ui.available_width() - 8.0;
    ui.spacing_mut().item_spacing.y = 10.0;
    if let Some(kind) = article.kind {
        portrait(ui, &rulebook.kinds[kind]);
    }
    for block in &article.blocks {
        ui.vertical(|ui| {
            ui.set_max_width(if matches!(block, Block::Table(_)) { width } else { width.min(WIDEST_TEXT) });
            match block {
                Block::Paragraph(text) => paragraph(ui, text, &mut clicked),
                Block::List { is_numbered, items } => list(ui, *is_numbered, items, &mut clicked),
                Block::Table(rows) => table(ui, rows),
                Block::InForce(sentences) => in_force(ui, sentences, rulebook),
            }
        });
    }
    clicked.map(str::to_owned)
}

fn portrait(ui: &mut Ui, kind: &Kind) {
    let theme = theme::of(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width() - 8.0, 124.0), Sense::hover());
    ui.painter().rect_filled(rect, theme::RADIUS, theme.tint(theme.blue, 0.14));
    Figure::of(Some(kind))
        .paint(ui.painter(), &Pose::standing(rect.center_bottom() - vec2(0.0, 10.0), 100.0, theme.blue));
}

fn paragraph<'a>(ui: &mut Ui, text: &'a str, clicked: &mut Option<&'a str>) {
    let theme = theme::of(ui);
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        for Span { text, style } in spans(text) {
            let text = RichText::new(text).size(TEXT_SIZE).line_height(Some(20.0));
            let styled = match style {
                SpanStyle::Plain => text,
                SpanStyle::Term => text.font(theme::bold(TEXT_SIZE)),
                SpanStyle::Stressed => text.italics(),
                SpanStyle::Code => text.color(theme.gold),
                SpanStyle::Link(topic) => {
                    if ui.link(text).clicked() {
                        *clicked = Some(topic);
                    }
                    continue;
                }
            };
            ui.label(styled);
        }
    });
}

fn list<'a>(ui: &mut Ui, is_numbered: bool, items: &'a [String], clicked: &mut Option<&'a str>) {
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    for (item, number) in items.iter().zip(1..) {
        ui.horizontal_top(|ui| {
            let mark = if is_numbered { format!("{number}.") } else { "•".to_owned() };
            let mark = RichText::new(mark).size(TEXT_SIZE).line_height(Some(20.0)).color(theme::of(ui).muted);
            ui.add_sized([16.0, 20.0], Label::new(mark));
            ui.vertical(|ui| paragraph(ui, item, clicked));
        });
    }
}

fn in_force(ui: &mut Ui, sentences: &[String], rulebook: &Rulebook) {
    let theme = theme::of(ui);
    widgets::card(ui).fill(theme.tint(theme.gold, 0.1)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 4.0;
        widgets::strong(ui, format!("Under {}", title_of(rulebook)), theme::SMALL, theme.gold);
        for sentence in sentences {
            ui.add(Label::new(sentence).wrap());
        }
    });
}

fn table(ui: &mut Ui, rows: &[Vec<String>]) {
    const GAP: f32 = 12.0;
    let theme = theme::of(ui);
    let longest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let own_width = |column: usize| match longest(column) {
        letters @ ..=LONGEST_UNWRAPPED => Some(7.4 * letters as f32 + 4.0),
        _ => None,
    };
    let widths: Vec<Option<f32>> = (0..rows[0].len()).map(own_width).collect();
    let spare = ui.available_width() - widths.iter().flatten().sum::<f32>() - GAP * (widths.len() + 1) as f32;
    let wrapped_width = spare / widths.iter().filter(|width| width.is_none()).count().max(1) as f32;
    ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
    for (index, row) in rows.iter().enumerate() {
        let fill = if index % 2 == 1 { theme.raised } else { egui::Color32::TRANSPARENT };
        egui::Frame::new().fill(fill).corner_radius(4).inner_margin(egui::Margin::symmetric(8, 5)).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                    let text = match (index, column) {
                        (0, _) => RichText::new(cell).size(theme::SMALL).color(theme.muted),
                        (_, 0) => RichText::new(cell).font(theme::bold(theme::BODY)),
                        _ => RichText::new(cell),
                    };
                    ui.vertical(|ui| {
                        ui.set_width(width.unwrap_or(wrapped_width));
                        ui.add(Label::new(text).wrap());
                    });
                }
            });
        });
    }
}
