//! Draws the map and what stands on it, and tells which square the player means.

mod marks;
mod terrain;
mod token;

use egui::{Align2, Key, Painter, Pos2, Rect, Response, Sense, Ui, Vec2, pos2, vec2};

pub use token::{Token, emblem};

use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::describe;
use crate::skirmish::{Battlefield, Cell, Facing, Map};
use crate::words::Keyword;

/// Around the map, for the names of its columns and rows.
const RULER: f32 = 16.0;
const LARGEST_SQUARE: f32 = 104.0;

pub struct MapCanvas<'a> {
    map: &'a Map,
    pub rect: Rect,
    /// The side of a square.
    pitch: f32,
    theme: &'static Theme,
    pub painter: Painter,
}

/// The square with the keyboard's focus, or else the one under the pointer.
pub struct PointedCell {
    pub cell: Cell,
    /// The edge that the pointer is near, if any.
    pub lean: Option<Facing>,
    pub response: Response,
}

/// A place in columns and rows, which can also lie between squares.
pub fn spot(cell: Cell) -> Pos2 {
    pos2(cell.column as f32, cell.row as f32)
}

pub fn heading(facing: Facing) -> Vec2 {
    facing.step().map(|part| part as f32).into()
}

impl<'a> MapCanvas<'a> {
    /// As large as fits in `room`.
    pub fn new(ui: &Ui, room: Rect, map: &'a Map) -> Self {
        let squares = vec2(map.width() as f32, map.height() as f32);
        let pitch = (room.size() / squares).min_elem().clamp(2.0, LARGEST_SQUARE).floor();
        let rect = Rect::from_min_size((room.center() - squares * pitch / 2.0).round(), squares * pitch);
        Self { map, rect, pitch, theme: theme::of(ui), painter: ui.painter().clone() }
    }

    /// With the terrain and the rulers painted.
    pub fn painted(ui: &Ui, room: Rect, map: &'a Map) -> Self {
        let canvas = Self::new(ui, room.shrink(RULER), map);
        canvas.terrain();
        let name = |at: Pos2, text: String| {
            canvas.painter.text(at, Align2::CENTER_CENTER, text, theme::font(theme::SMALL), canvas.theme.muted);
        };
        for cell in map.cells() {
            let centre = canvas.square(cell).center();
            if cell.row == 0 {
                name(pos2(centre.x, canvas.rect.top() - 10.0), Cell::column_letter(cell.column).to_string());
            }
            if cell.column == 0 {
                name(pos2(canvas.rect.left() - 11.0, centre.y), (cell.row + 1).to_string());
            }
        }
        canvas
    }

    fn centre(&self, spot: Pos2) -> Pos2 {
        self.rect.min + (spot.to_vec2() + Vec2::splat(0.5)) * self.pitch
    }

    fn square(&self, cell: Cell) -> Rect {
        Rect::from_center_size(self.centre(spot(cell)), Vec2::splat(self.pitch))
    }

    /// Labels every square. An arrow key brings the keyboard's focus to `home`, and the mouse takes it away.
    pub fn pointed_cell(&self, ui: &Ui, field: &Battlefield, home: Cell) -> Option<PointedCell> {
        let arrows = [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft];
        let is_steered = ui.input(|input| arrows.into_iter().any(|key| input.key_pressed(key)));
        let is_pointed = ui.input(|input| input.pointer.delta() != Vec2::ZERO);
        let mut hovered = None;
        let mut focused = None;
        for cell in self.map.cells() {
            let square = self.square(cell);
            let squad = field.squad_on(cell).map(|squad| &field.squads[squad]);
            let response = ui.interact(square, ui.id().with(("map", cell)), Sense::click());
            if is_pointed {
                response.surrender_focus();
            } else if is_steered && cell == home && ui.memory(|memory| memory.focused().is_none()) {
                response.request_focus();
            }
            let content = match (squad, self.map.terrain(cell)) {
                (Some(squad), _) => format!("{} ({}), facing {}", squad.name, squad.side.title(), squad.post.facing),
                (None, terrain) => terrain.map(Keyword::word).unwrap_or_default().to_owned(),
            };
            describe(&response, &format!("{cell}: {content}"));
            let pointer = if response.has_focus() { None } else { response.hover_pos() };
            let lean = pointer.and_then(|pointer| {
                let near = |facing: &Facing| (pointer - square.center()).dot(heading(*facing)) > self.pitch * 0.3;
                Facing::ALL.iter().copied().find(near)
            });
            if response.has_focus() || response.clicked() {
                focused = Some(PointedCell { cell, lean, response });
            } else if response.hovered() {
                hovered = Some(PointedCell { cell, lean, response });
            }
        }
        focused.or(hovered)
    }
}
