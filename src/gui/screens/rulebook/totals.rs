//! What a blow is worth, with and without patches, as a small table.

use egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::form::sheet;
use crate::damage::{Ends, Price, span};
use crate::gui::kit::theme;
use crate::gui::kit::widgets::paint;

type TotalsRow = (&'static str, fn(Price) -> Ends);

/// `patched` is `Some(None)` where the patches fail.
pub fn show(ui: &mut Ui, native: Price, patched: Option<Option<Price>>) {
    let theme = theme::of(ui);
    let rows: [TotalsRow; 3] = [
        ("Damage", |price| price.damage),
        ("Kills", |price| price.kills),
        ("Before defence", |price| price.before_defense),
    ];
    let columns = match patched {
        Some(patched) => {
            vec![("Without", " without patches", Some(native)), ("With patches", " with patches", patched)]
        }
        None => vec![("", "", Some(native))],
    };
    sheet(ui, |ui| {
        let width = ((ui.available_width() - 100.0) / columns.len() as f32).max(40.0);
        let cell = |ui: &mut Ui, row: Rect, column: usize, text: &str, font, colour| {
            let right = row.right() - width * (columns.len() - 1 - column) as f32;
            paint::line(
                ui.painter(),
                pos2(right, row.center().y),
                Align2::RIGHT_CENTER,
                text,
                font,
                colour,
                width - 4.0,
            )
        };
        let row = |ui: &mut Ui, height: f32| ui.allocate_space(vec2(ui.available_width(), height));
        if patched.is_some() {
            let (_, rect) = row(ui, 12.0);
            for (column, (title, ..)) in columns.iter().enumerate() {
                cell(ui, rect, column, title, theme::font(theme::SMALL), theme.muted);
            }
        }
        for (index, (title, ends)) in rows.into_iter().enumerate() {
            let ((id, rect), font) =
                (row(ui, 17.0), if index == 0 { theme::bold(theme::LARGE) } else { theme::font(theme::BODY) });
            ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, title, theme::font(theme::BODY), theme.muted);
            for (column, (_, suffix, price)) in columns.iter().enumerate() {
                let text = price.map_or_else(|| "error".to_owned(), |price| span(ends(price).map(|end| end as f64)));
                let colour = if price.map(ends) == Some(ends(native)) { theme.text } else { theme.purple };
                let drawn = cell(ui, rect, column, &text, font.clone(), colour);
                let label = || WidgetInfo::labeled(WidgetType::Label, true, format!("{title}{suffix}: {text}"));
                ui.interact(drawn, id.with(column), Sense::hover()).widget_info(label);
            }
        }
    });
}
