//! The two grids on their field, front to front. Blue stands on the left and faces right.
//!
//! A [`Scene`] says what is on them; [`Board`] draws it and reports what the pointer does.

mod beats;
mod captioned;
mod colours;
mod effect_paint;
mod effects;
mod figure;
mod figure_art;
mod geometry;
mod ground;
mod paint;
mod piece;
mod piece_paint;
mod result_card;
mod scene;
mod sounds;
mod targets;
#[cfg(test)]
mod tests;
mod thumbnail;

use egui::{Color32, Rect, Response, Sense, Ui};

pub use beats::{BeatBudget, drift_words};
pub use captioned::CaptionedBoard;
pub use figure::{Figure, Pose};
pub use geometry::BoardGeometry;
use geometry::opposite_lane;
pub use piece::Piece;
pub use result_card::ResultCard;
pub use scene::{Scene, pace};
pub use sounds::sounds_during;
pub use targets::{Target, targets};
pub use thumbnail::{thumbnail, thumbnail_as};

use crate::battle::Side;
use crate::gui::kit::handbook_link;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::describe;
use crate::program::Square;

pub struct Board {
    pub geometry: BoardGeometry,
    pub colours: [Color32; 2],
    /// Red's letters run the other way from Blue's, so only whoever edits Red gets to see them.
    pub shows_red_letters: bool,
    theme: &'static Theme,
    ground: &'static colours::GroundColours,
}

/// A square that the pointer is on, has clicked or drags from.
pub struct PointedSquare {
    pub side: Side,
    pub square: Square,
    pub response: Response,
}

impl Board {
    pub fn new(ui: &Ui, room: Rect, scene: &Scene) -> Self {
        let theme = theme::of(ui);
        Self {
            geometry: BoardGeometry::within(room, scene.drift, scene.most_drift).shaken(scene.shake()),
            colours: [theme.blue, theme.orange],
            shows_red_letters: false,
            theme,
            ground: colours::ground(theme),
        }
    }

    /// Gives every square, lane and unit on the bench a label.
    pub fn interact(&self, ui: &Ui, scene: &Scene) -> Vec<PointedSquare> {
        let mut pointed = Vec::new();
        for side in Side::BOTH {
            for square in Square::all() {
                let id = ui.id().with(("square", side, square));
                let response = ui.interact(self.geometry.square(side, square), id, Sense::CLICK | Sense::DRAG);
                match scene.piece_on(side, square) {
                    Some(piece) => describe(&response, &format!("{} {square}: {}", side.title(), piece.name)),
                    None => describe(&response, &format!("{} {square}", side.title())),
                }
                if response.hovered() || response.dragged() || response.drag_stopped() || response.clicked() {
                    pointed.push(PointedSquare { side, square, response });
                }
            }
            self.describe_lanes(ui, side);
        }
        for piece in &scene.pieces {
            let Some(seat) = piece.bench else { continue };
            let id = ui.id().with(("bench", piece.side, seat));
            let response = ui.interact(self.geometry.bench(piece.side, seat), id, Sense::hover());
            describe(&response, &format!("{} has left the board", piece.name));
            response.on_hover_ui(|ui| piece.tooltip(ui, self.colours[piece.side]));
        }
        pointed
    }

    /// Tells of the unit under the pointer.
    pub fn show_tooltips(&self, scene: &Scene, pointed: &[PointedSquare]) {
        for PointedSquare { side, square, response } in pointed {
            if let Some(piece) = scene.piece_on(*side, *square)
                && !response.dragged()
            {
                response.clone().on_hover_ui(|ui| piece.tooltip(ui, self.colours[*side]));
            }
        }
    }

    fn describe_lanes(&self, ui: &Ui, side: Side) {
        let track = Rect::from_x_y_ranges(self.geometry.track_range(), self.geometry.room.y_range());
        let (left, right) = track.split_left_right_at_fraction(0.5);
        let half = if side == Side::Blue { left } else { right };
        for lane in 0..5 {
            let tag = Rect::from_x_y_ranges(half.x_range(), self.geometry.lane(side, lane));
            let response = ui.interact(tag, ui.id().with(("lane", side, lane)), Sense::hover());
            let opposite = match opposite_lane(lane, self.geometry.drift.round() as i8) {
                Some(other) => format!("{}'s lane {}", side.other().title(), Square::lane_letter(other)),
                None => "no lane in this round".to_owned(),
            };
            let text = format!("{}'s lane {} faces {opposite}", side.title(), Square::lane_letter(lane));
            describe(&response, &text);
            response.on_hover_ui(|ui| {
                ui.label(format!("{text}. Each side names its lanes a to e from its own left."));
                handbook_link::hint(ui, "grid");
            });
        }
    }
}
