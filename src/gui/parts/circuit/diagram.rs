//! A circuit laid out in columns, and its picture with the value on each wire.

use std::collections::HashMap;

use egui::{Align2, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::battle::Evidence;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{paint, well};
use crate::program::{Condition, ConditionId, Wording};

pub type Readings = HashMap<ConditionId, (bool, Evidence)>;

const MOST_NODES: usize = 200;

pub(super) struct Placed<'a> {
    pub node: &'a Condition,
    /// Sensors are in column 0, and each gate is right of all its inputs.
    pub column: usize,
    /// Each sensor has a row; a gate sits midway between its inputs.
    pub row: f32,
    /// The index of the gate that it feeds.
    pub feeds: Option<usize>,
}

/// Adds the circuit's nodes, each gate before its inputs. `rows` counts the rows taken.
pub(super) fn lay_out<'a>(node: &'a Condition, feeds: Option<usize>, rows: &mut f32, placed: &mut Vec<Placed<'a>>) {
    let index = placed.len();
    let first_row = *rows;
    placed.push(Placed { node, column: 0, row: first_row, feeds });
    for input in node.inputs() {
        if placed.len() < MOST_NODES {
            lay_out(input, Some(index), rows, placed);
        }
    }
    *rows = rows.max(first_row + 1.0);
    placed[index].column = placed[index + 1..].iter().map(|input| input.column + 1).max().unwrap_or(0);
    placed[index].row = (first_row + *rows - 1.0) / 2.0;
}

/// `true`, or `false: 3 < 2` with the numbers compared.
pub(super) fn reading_text(node: &Condition, (value, evidence): (bool, Evidence)) -> String {
    match (evidence, &node.kind) {
        (Evidence::Compared(left, right), crate::program::ConditionKind::Compare(_, Some(relation), _)) => {
            format!("{value}: {left} {} {right}", relation.sign())
        }
        _ => value.to_string(),
    }
}

pub(super) fn wire_colour(theme: &Theme, reading: Option<&(bool, Evidence)>) -> egui::Color32 {
    if matches!(reading, Some((true, _))) { theme.good } else { theme.line }
}

pub fn show(ui: &mut Ui, test: &Condition, wording: &Wording, readings: &Readings) {
    const GATE: f32 = 46.0;
    const WIRE: f32 = 16.0;
    const ROW: f32 = 44.0;
    let theme = theme::of(ui);
    let mut placed = Vec::new();
    let mut rows = 0.0;
    lay_out(test, None, &mut rows, &mut placed);
    well(ui).inner_margin(8).show(ui, |ui| {
        let gates = placed[0].column as f32 * (GATE + WIRE);
        let sensor = (ui.available_width() - gates).max(130.0);
        ScrollArea::horizontal().show(ui, |ui| {
            let (room, _) = ui.allocate_exact_size(vec2(sensor + gates, rows * ROW - 6.0), Sense::hover());
            let rect = |own: &Placed| match own.column {
                0 => Rect::from_min_size(room.min + vec2(0.0, own.row * ROW), vec2(sensor, ROW - 6.0)),
                column => Rect::from_min_size(
                    room.min + vec2(sensor + column as f32 * (GATE + WIRE) - GATE, own.row * ROW),
                    vec2(GATE, ROW - 6.0),
                ),
            };
            let mut order: Vec<&Placed> = placed.iter().collect();
            // True wires go on top where two share a stretch.
            order.sort_by_key(|own| readings.get(&own.node.id).map(|(value, _)| *value));
            for own in order {
                let reading = readings.get(&own.node.id);
                let body = rect(own);
                let painter = ui.painter();
                let colour = wire_colour(theme, reading);
                if let Some(gate) = own.feeds.map(|gate| rect(&placed[gate])) {
                    let from = body.right_center();
                    let bend = gate.left() - WIRE / 2.0;
                    let y = gate.center().y + ((from.y - gate.center().y) * 0.25).clamp(-10.0, 10.0);
                    painter.line(
                        vec![from, pos2(bend, from.y), pos2(bend, y), pos2(gate.left(), y)],
                        Stroke::new(1.6, colour),
                    );
                }
                painter.rect(body, theme::RADIUS, theme.raised, Stroke::new(1.2, colour), StrokeKind::Inside);
                let title = wording.node(&own.node.kind);
                let value = reading.map(|&reading| reading_text(own.node, reading)).unwrap_or_default();
                paint::line(
                    painter,
                    body.center() + vec2(0.0, 1.0),
                    Align2::CENTER_BOTTOM,
                    &title,
                    theme::bold(11.5),
                    theme.text,
                    body.width() - 8.0,
                );
                paint::line(
                    painter,
                    body.center() + vec2(0.0, 1.0),
                    Align2::CENTER_TOP,
                    &value,
                    theme::font(theme::SMALL),
                    if colour == theme.good { colour } else { theme.muted },
                    body.width() - 8.0,
                );
                let response = ui.interact(body, ui.id().with(own.node.id), Sense::hover());
                response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{title} is {value}")));
                response.on_hover_text(title);
            }
        });
    });
}
