//! Dragging units: from a card onto the grid, from square to square, and off the grid to dismiss them.

use egui::{
    Align2, Color32, CursorIcon, DragAndDrop, LayerId, Order, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, vec2,
};

use crate::battle::{Flank, Side};
use crate::editor::{Editor, SquadLock};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::{Board, Figure, Pose, Scene};
use crate::program::{Name, Square};

/// What a card of the roster carries while it is dragged: an index into the rulebook's kinds.
pub struct RecruitCard(pub usize);

/// The square of the formation that is shown at `square` when the squad is seen from `flank`.
pub fn unturned(square: Square, flank: Flank) -> Square {
    square.turned(4 - flank.quarters_right())
}

fn above_everything(ui: &Ui) -> Painter {
    ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.id().with("carried")))
}

fn frame_square(ui: &Ui, cell: Rect) {
    above_everything(ui).rect_stroke(cell, 4, Stroke::new(2.0, theme::of(ui).text), StrokeKind::Inside);
}

/// Gives whether the unit is still being carried.
pub fn carry_unit(ui: &Ui, board: &Board, scene: &mut Scene, editor: &mut Editor, unit: usize, flank: Flank) -> bool {
    let side = editor.side();
    let Some(pointer) = ui.input(|input| input.pointer.latest_pos()) else { return false };
    let Some(piece) = scene.piece_mut(side, unit) else { return false };
    let target = board.geometry.square_at(side, pointer);
    let may_dismiss = editor.squad_lock(side) == SquadLock::Free && !piece.is_captain;
    let dismisses = may_dismiss && is_off_the_grids(ui, board, pointer);
    if !ui.input(|input| input.pointer.primary_down()) {
        if let Some(square) = target {
            editor.place_unit(unit, unturned(square, flank));
        } else if dismisses {
            editor.ask_to_delete(Name::Unit, unit);
        }
        return false;
    }
    ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    if let Some(square) = target {
        frame_square(ui, board.geometry.square(side, square));
    }
    let held = Rect::from_center_size(pointer, board.geometry.pitch);
    piece.lit = false;
    board.paint_piece(&above_everything(ui), piece, held);
    piece.opacity = 0.25;
    if dismisses {
        let painter = above_everything(ui);
        let theme = theme::of(ui);
        let text = painter.layout_no_wrap(format!("{} Dismiss", icons::TRASH), theme::bold(12.5), Color32::PLACEHOLDER);
        let tag = Align2::CENTER_TOP.anchor_size(held.center_bottom() + vec2(0.0, 6.0), text.size());
        painter.rect_filled(tag.expand2(vec2(7.0, 3.0)), 6, theme.bad);
        painter.galley(tag.min, text, theme.panel);
    }
    true
}

/// A drop just beside a grid is more likely a slip, and so is one outside the window.
fn is_off_the_grids(ui: &Ui, board: &Board, pointer: Pos2) -> bool {
    let grids = board.geometry.grid(Side::Blue).union(board.geometry.grid(Side::Red));
    ui.ctx().content_rect().contains(pointer) && !grids.expand(10.0).contains(pointer)
}

pub fn carry_recruit(ui: &Ui, board: &Board, editor: &mut Editor, flank: Flank) {
    let Some(card) = DragAndDrop::payload::<RecruitCard>(ui.ctx()) else { return };
    let Some(pointer) = ui.input(|input| input.pointer.latest_pos()) else { return };
    let side = editor.side();
    let target = board.geometry.square_at(side, pointer);
    if !ui.input(|input| input.pointer.primary_down()) {
        DragAndDrop::clear_payload(ui.ctx());
        if let Some(square) = target {
            editor.recruit_on(card.0, Some(unturned(square, flank)));
        }
        return;
    }
    if let Some(square) = target {
        frame_square(ui, board.geometry.square(side, square));
    }
    let height = board.geometry.pitch.y.max(40.0);
    let mut pose = Pose::standing(pointer + vec2(0.0, height / 2.0), height, board.colours[side]);
    pose.facing = if side == Side::Blue { 1.0 } else { -1.0 };
    Figure::of(editor.battle().rules().kinds.get(card.0)).paint(&above_everything(ui), &pose);
}
