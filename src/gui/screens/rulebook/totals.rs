//! What a blow is worth, with and without patches, as a small table.

use egui::{Align2, Color32, FontId, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::form::sheet;
use crate::damage::{Ends, Price, span};
use crate::gui::kit::theme;
use crate::gui::kit::widgets::paint;

const TITLE_WIDTH: f32 = 100.0;

type TotalsRow = (&'static str, fn(Price) -> Ends);

const ROWS: [TotalsRow; 3] = [
    ("Damage", |price| price.damage),
    ("Kills", |price| price.kills),
    ("Before defence", |price| price.before_defense),
];

#[derive(Clone, Copy)]
pub enum PatchedColumn {
    /// No patch is switched on.
    Absent,
    Failed,
    Priced(Price),
}

struct TotalsColumn {
    title: &'static str,
    /// Follows a row's title in the accessibility label of a cell.
    suffix: &'static str,
    price: Option<Price>,
}

pub fn show(ui: &mut Ui, native: Price, patched: PatchedColumn) {
    let theme = theme::of(ui);
    let both = |patched: Option<Price>| {
        vec![
            TotalsColumn { title: "Without", suffix: " without patches", price: Some(native) },
            TotalsColumn { title: "With patches", suffix: " with patches", price: patched },
        ]
    };
    let columns = match patched {
        PatchedColumn::Absent => vec![TotalsColumn { title: "", suffix: "", price: Some(native) }],
        PatchedColumn::Failed => both(None),
        PatchedColumn::Priced(price) => both(Some(price)),
    };
    sheet(ui, |ui| {
        let width = ((ui.available_width() - TITLE_WIDTH) / columns.len() as f32).max(40.0);
        let cell = |ui: &Ui, row: Rect, column: usize, text: &str, font: FontId, colour: Color32| {
            let right = pos2(row.right() - width * (columns.len() - 1 - column) as f32, row.center().y);
            paint::line(ui.painter(), right, Align2::RIGHT_CENTER, text, font, colour, width - 4.0)
        };
        if columns.len() > 1 {
            let (_, row) = ui.allocate_space(vec2(ui.available_width(), 12.0));
            for (index, column) in columns.iter().enumerate() {
                cell(ui, row, index, column.title, theme::font(theme::SMALL), theme.muted);
            }
        }
        for (row_index, (title, ends_of)) in ROWS.into_iter().enumerate() {
            let (id, row) = ui.allocate_space(vec2(ui.available_width(), 17.0));
            let font = if row_index == 0 { theme::bold(theme::LARGE) } else { theme::font(theme::BODY) };
            ui.painter().text(row.left_center(), Align2::LEFT_CENTER, title, theme::font(theme::BODY), theme.muted);
            for (index, column) in columns.iter().enumerate() {
                let ends = column.price.map(ends_of);
                let text = ends.map_or_else(|| "error".to_owned(), |ends| span(ends.map(|end| end as f64)));
                let colour = if ends == Some(ends_of(native)) { theme.text } else { theme.purple };
                let drawn = cell(ui, row, index, &text, font.clone(), colour);
                let label =
                    || WidgetInfo::labeled(WidgetType::Label, true, format!("{title}{}: {text}", column.suffix));
                ui.interact(drawn, id.with(index), Sense::hover()).widget_info(label);
            }
        }
    });
}
