//! The two grids, front to front. Blue stands on the left and faces right.
//!
//! A [`Scene`] says what is on them; [`Board`] draws it and reports what the pointer does.

mod effects;
mod field;
mod paint;
mod scene;
mod thumbnail;

use egui::{Color32, Rect, Response, Sense, Ui};

pub use field::{BoardGeometry, spot};
pub use scene::{Piece, Scene};
pub use thumbnail::thumbnail;

use crate::battle::Side;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::describe;
use crate::program::Square;

pub struct Board {
    pub field: BoardGeometry,
    pub colours: [Color32; 2],
    theme: &'static Theme,
}

impl Board {
    pub fn new(ui: &Ui, room: Rect) -> Self {
        let theme = theme::of(ui);
        Self { field: BoardGeometry::within(room), colours: [theme.blue, theme.orange], theme }
    }

    /// Gives every square a label and a tooltip. Returns those that the pointer is on or drags from.
    pub fn interact(&self, ui: &Ui, scene: &Scene) -> Vec<(Side, Square, Response)> {
        let mut touched = Vec::new();
        for (side, square) in Side::BOTH.into_iter().flat_map(|side| Square::all().map(move |square| (side, square))) {
            let response = ui.interact(
                self.field.cell(spot(side, square)),
                ui.id().with(("square", side, square)),
                Sense::CLICK | Sense::DRAG,
            );
            let piece = scene.piece_on(side, square);
            describe(
                &response,
                &format!(
                    "{} {square}{}",
                    side.title(),
                    piece.map(|piece| format!(": {}", piece.name)).unwrap_or_default()
                ),
            );
            if let Some(piece) = piece.filter(|_| response.hovered() && !response.dragged()) {
                response.clone().on_hover_ui(|ui| piece.tooltip(ui, self.colours[side]));
            }
            if response.hovered() || response.dragged() || response.drag_stopped() || response.clicked() {
                touched.push((side, square, response));
            }
        }
        for piece in &scene.pieces {
            if let Some(seat) = piece.bench {
                let response = ui.interact(
                    self.field.bench(piece.side, seat),
                    ui.id().with(("bench", piece.side, seat)),
                    Sense::hover(),
                );
                describe(&response, &format!("{} has left the board", piece.name));
                response.on_hover_ui(|ui| piece.tooltip(ui, self.colours[piece.side]));
            }
        }
        touched
    }
}
