//! The two squads on their squares, with the units and the squares that differ marked.

use egui::{Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::mark_of;
use crate::diff::{ChangeSort, ProgramDiff};
use crate::gui::kit::widgets::{describe, heading_with, paint, segments};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::{Figure, Pose};
use crate::gui::screens::library::programs::ChosenProgram;
use crate::program::{Letter, MAX_UNITS, Program, Square};
use crate::words::{Keyword, spaced};

const NAME_HEIGHT: f32 = 19.0;

/// A unit as one of the two programs has it.
struct ComparedUnit<'a> {
    name: &'a str,
    kind: &'a str,
    square: Option<Square>,
    sort: ChangeSort,
}

pub(super) fn show(ui: &mut Ui, chosen: &[ChosenProgram; 2], diff: &ProgramDiff, formation: &mut Option<Letter>) {
    let programs = chosen.each_ref().map(|chosen| &*chosen.program);
    let is_used = |letter: &Letter| programs.iter().any(|program| program.formation(*letter).is_some());
    let letters: Vec<Letter> = Letter::ALL.iter().copied().filter(is_used).collect();
    let differs = |letter: Letter| {
        let units = compared_units(programs, 1, diff, letter);
        units.iter().any(|unit| unit.sort == ChangeSort::Moved)
    };
    let first_to_differ = || letters.iter().copied().find(|&letter| differs(letter));
    let letter = formation.filter(is_used).or_else(first_to_differ).or(letters.first().copied()).unwrap_or(Letter::A);
    heading_with(ui, "Squad", |ui| {
        if letters.len() < 2 {
            return;
        }
        let titles: Vec<String> = letters
            .iter()
            .map(|&letter| format!("Formation {letter}{}", if differs(letter) { " •" } else { "" }))
            .collect();
        // They are laid out from the right.
        let options: Vec<(Letter, &str)> =
            letters.iter().copied().zip(titles.iter().map(String::as_str)).rev().collect();
        if let Some(picked) = segments(ui, letter, &options) {
            *formation = Some(picked);
        }
    });
    let grid_size = if ui.available_height() < 600.0 { 115.0 } else { 150.0 };
    ui.columns(2, |columns| {
        for (side, ui) in columns.iter_mut().enumerate() {
            let units = compared_units(programs, side, diff, letter);
            let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), grid_size), Sense::hover());
            let (grid, names) = room.split_left_right_at_x(room.left() + grid_size);
            paint_grid(ui, grid, programs[side], &units);
            list_units(ui, names.with_min_x(names.left() + 10.0), side, &units);
        }
    });
}

fn compared_units<'a>(
    programs: [&'a Program; 2],
    side: usize,
    diff: &ProgramDiff,
    letter: Letter,
) -> Vec<ComparedUnit<'a>> {
    let square_of = |program: &Program, unit: usize| program.formation(letter)?.square_of(&program.units[unit].name);
    let mut units = Vec::new();
    for (index, unit) in programs[side].units.iter().enumerate().take(MAX_UNITS) {
        let square = square_of(programs[side], index);
        let has_moved =
            diff.counterpart(side, index).is_some_and(|other| square_of(programs[1 - side], other) != square);
        let sort = match diff.units[side][index] {
            ChangeSort::Same if has_moved => ChangeSort::Moved,
            sort => sort,
        };
        units.push(ComparedUnit { name: &unit.name, kind: &unit.kind, square, sort });
    }
    units
}

/// The squad faces right, as Blue does.
fn paint_grid(ui: &Ui, grid: Rect, program: &Program, units: &[ComparedUnit]) {
    let theme = theme::of(ui);
    let painter = ui.painter();
    let pitch = grid.width() / 5.0;
    let cell = |square: Square| {
        let corner = grid.min + vec2((4 - square.row()) as f32, square.lane() as f32) * pitch;
        Rect::from_min_size(corner, Vec2::splat(pitch)).shrink(1.0)
    };
    for square in Square::all() {
        painter.rect_filled(cell(square), 3, theme.blue.gamma_multiply(0.12));
    }
    for unit in units {
        let Some(cell) = unit.square.map(cell) else { continue };
        let mark = mark_of(unit.sort, theme);
        if let Some((_, colour)) = mark {
            painter.rect(cell, 3, theme.tint(colour, 0.25), Stroke::new(1.5, colour), StrokeKind::Inside);
        }
        let kind = program.own_rulebook().kind(unit.kind);
        Figure::of(kind)
            .paint(painter, &Pose::standing(cell.center_bottom() - vec2(0.0, 1.0), pitch * 0.92, theme.blue));
        if let Some((icon, colour)) = mark {
            paint::badge(painter, cell.right_top() + vec2(-2.0, 2.0), icon, 12.0, colour, theme.panel);
        }
    }
}

/// In two columns where one is too short.
fn list_units(ui: &Ui, room: Rect, side: usize, units: &[ComparedUnit]) {
    let theme = theme::of(ui);
    let rows = ((room.height() / NAME_HEIGHT) as usize).max(1);
    let column_count = units.len().div_ceil(rows).max(1);
    let width = room.width() / column_count as f32;
    for (index, unit) in units.iter().enumerate() {
        let corner = room.min + vec2((index / rows) as f32 * width, (index % rows) as f32 * NAME_HEIGHT);
        let rect = Rect::from_min_size(corner, vec2(width, NAME_HEIGHT));
        let (icon, colour) = mark_of(unit.sort, theme).unwrap_or((icons::DOT, Color32::TRANSPARENT));
        paint::icon(ui.painter(), pos2(rect.left() + 7.0, rect.center().y), icon, 13.0, colour);
        let square = unit.square.map(|square| square.to_string()).unwrap_or_default();
        let full = format!("{}, {} {square}", unit.name, spaced(unit.kind));
        let text = if width < 150.0 { format!("{} {square}", unit.name) } else { full.clone() };
        let ink = if unit.sort == ChangeSort::Same { theme.muted } else { theme.text };
        let at = pos2(rect.left() + 18.0, rect.center().y);
        paint::line(ui.painter(), at, Align2::LEFT_CENTER, &text, theme::font(12.5), ink, width - 20.0);
        let response = ui.interact(rect, ui.id().with((side, index)), Sense::hover());
        let label = format!("{full}: {}", unit.sort);
        describe(&response, &label);
        response.on_hover_text(label);
    }
}
