//! The routines of two programs in two columns, lined up tile by tile.

use egui::{Align2, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::mark_of;
use crate::diff::{ChangeSort, DiffRow, ProgramDiff, RoutineDiff, RowPair};
use crate::gui::kit::widgets::{describe, paint};
use crate::gui::kit::{icons, theme};
use crate::gui::screens::library::programs::ChosenProgram;
use crate::program::{Program, Wording};
use crate::words::{clipped, counted};

const ROW_HEIGHT: f32 = 28.0;
const INDENT: f32 = 18.0;
/// Deeper arms are not indented any further.
const DEEPEST: usize = 6;

enum ComparedLine<'a> {
    Routine(&'a RoutineDiff),
    Tiles(&'a RowPair),
    /// So many rows that are the same, left out.
    Folded(usize),
}

fn lines(diff: &ProgramDiff, only_changes: bool) -> Vec<ComparedLine<'_>> {
    let mut lines = Vec::new();
    for routine in diff.routines.iter().filter(|routine| !only_changes || routine.has_changes()) {
        lines.push(ComparedLine::Routine(routine));
        for pair in &routine.rows {
            match lines.last_mut() {
                _ if !only_changes || pair.sort != ChangeSort::Same => lines.push(ComparedLine::Tiles(pair)),
                Some(ComparedLine::Folded(count)) => *count += 1,
                _ => lines.push(ComparedLine::Folded(1)),
            }
        }
    }
    lines
}

pub(super) fn show(ui: &mut Ui, chosen: &[ChosenProgram; 2], diff: &ProgramDiff, only_changes: bool) {
    let programs = chosen.each_ref().map(|chosen| &*chosen.program);
    let wordings = programs.map(|program| Wording::new(program, program.own_rulebook()));
    let lines = lines(diff, only_changes);
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, lines.len(), |ui, range| {
        for index in range {
            let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
            let (left, right) = room.split_left_right_at_fraction(0.5);
            let halves = [left.with_max_x(left.right() - 6.0), right.with_min_x(right.left() + 3.0)];
            for (side, half) in halves.into_iter().enumerate() {
                match lines[index] {
                    ComparedLine::Routine(routine) => paint_routine(ui, half, programs[side], side, routine),
                    ComparedLine::Tiles(pair) => {
                        if let Some(row) = [&pair.before, &pair.after][side] {
                            show_tile(ui, half, row, pair.sort, &wordings[side], (index, side));
                        }
                    }
                    ComparedLine::Folded(count) => {
                        let text = format!("{} the same", counted(count, "row"));
                        let font = theme::font(theme::SMALL);
                        ui.painter().text(half.center(), Align2::CENTER_CENTER, text, font, theme::of(ui).muted);
                    }
                }
            }
        }
    });
}

fn paint_routine(ui: &Ui, room: Rect, program: &Program, side: usize, diff: &RoutineDiff) {
    let Some(routine) = diff.indices[side].map(|index| &program.routines[index]) else { return };
    let theme = theme::of(ui);
    let (icon, colour) = if routine.command { (icons::FLAG, theme.gold) } else { (icons::PUZZLE_PIECE, theme.purple) };
    paint::icon(ui.painter(), room.left_center() + vec2(8.0, 1.0), icon, 14.0, colour);
    let at = room.left_center() + vec2(22.0, 1.0);
    let name = clipped(&routine.name, 120);
    paint::line(
        ui.painter(),
        at,
        Align2::LEFT_CENTER,
        &name,
        theme::bold(theme::BODY),
        theme.text,
        room.width() - 22.0,
    );
}

fn show_tile(ui: &Ui, room: Rect, row: &DiffRow, sort: ChangeSort, wording: &Wording, id: (usize, usize)) {
    let theme = theme::of(ui);
    let painter = ui.painter();
    let card =
        Rect::from_min_max(room.min + vec2(INDENT * row.depth.min(DEEPEST) as f32, 0.0), room.max - vec2(0.0, 3.0));
    let mark = mark_of(sort, theme);
    match mark {
        Some((icon, colour)) => {
            painter.rect(card, 6, theme.tint(colour, 0.18), Stroke::new(1.0, colour), StrokeKind::Inside);
            paint::icon(painter, card.right_center() - vec2(13.0, 0.0), icon, 15.0, colour);
        }
        None => {
            painter.rect_filled(card, 6, theme.sunken);
        }
    }
    if let Some(kind) = &row.kind {
        let (icon, colour) = icons::tile(kind, wording, theme.blue, theme);
        paint::icon(painter, card.left_center() + vec2(13.0, 0.0), icon, 14.0, colour);
    }
    let text = format!("{}{}", if row.is_rung { "Else " } else { "" }, clipped(&row.text, 500));
    let ink = if mark.is_some() && !row.is_disabled { theme.text } else { theme.muted };
    let right = card.right() - 26.0;
    let at = card.left_center() + vec2(26.0, 0.0);
    let drawn = paint::line(painter, at, Align2::LEFT_CENTER, &text, theme::font(12.5), ink, right - at.x);
    if row.is_disabled {
        painter.hline(drawn.x_range(), at.y, Stroke::new(1.0, ink));
    }
    let note = clipped(&row.note, 300);
    let note_at = pos2(drawn.right() + 10.0, at.y);
    if right - note_at.x > 40.0 {
        let one_line = note.replace('\n', " ");
        paint::line(
            painter,
            note_at,
            Align2::LEFT_CENTER,
            &one_line,
            theme::font(theme::SMALL),
            theme.muted,
            right - note_at.x,
        );
    }
    let response = ui.interact(card, ui.id().with(id), Sense::hover());
    describe(&response, &format!("{text}: {sort}"));
    response.on_hover_text(format!("Tile {}, {sort}\n{text}\n{note}", row.number).trim_end());
}
