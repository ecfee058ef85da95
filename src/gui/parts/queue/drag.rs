//! Carrying tiles over the queue, and dropping them into a gap.

use egui::emath::TSTransform;
use egui::{CursorIcon, LayerId, Order, Pos2, Rect, Ui, Vec2, vec2};

use super::layout::{GapSlot, QueueLayout, TILE, TileCard, tile_width};
use super::paint::Brush;
use crate::editor::Editor;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::describe;
use crate::gui::parts::tiles::{Drag, RunMarks};
use crate::program::edit::TilePlace;
use crate::program::{Arm, Wording};

/// How near the canvas's edge a drag starts to pan it.
const EDGE: f32 = 28.0;

impl QueueLayout {
    /// The nearest gap that the tiles can go into. The marker and the drop both use this.
    fn target(&self, drag: &Drag, editor: &Editor, pointer: Pos2) -> Option<&GapSlot> {
        let program = editor.program();
        let rules = drag.rules(&program);
        let carried = rules.carried();
        if self
            .cards
            .iter()
            .any(|card| card.rect.contains(pointer) && card.call.is_none() && carried.contains(&card.id))
        {
            return None;
        }
        // Rows are further apart than gaps, so height counts for more.
        let distance = |slot: &GapSlot| ((slot.at - pointer) * vec2(1.0, 2.0)).length_sq();
        let mut slots: Vec<&GapSlot> = self.slots.iter().collect();
        slots.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        let nearest = slots.into_iter().find(|slot| rules.allow(slot.place))?;
        let is_in_itself = self.arms_around(nearest.inside).any(|(card, arm)| {
            let keeps_its_else = arm == Arm::Else && program.ladder_around(card.id).len() > 1;
            carried.contains(&card.id) && !keeps_its_else
        });
        if is_in_itself { None } else { Some(nearest) }
    }

    /// Draws the drag, or drops it if the button is up. Gives how far the canvas should pan.
    pub(super) fn carry(&self, ui: &Ui, drag: &Drag, editor: &mut Editor, to_screen: TSTransform) -> Vec2 {
        let Some(pointer) = ui.input(|input| input.pointer.latest_pos()) else { return Vec2::ZERO };
        let canvas = ui.clip_rect();
        let is_over_canvas = canvas.contains(pointer);
        let target = if is_over_canvas { self.target(drag, editor, to_screen.inverse() * pointer) } else { None };
        if !ui.input(|input| input.pointer.primary_down()) {
            if let Some(slot) = target {
                drag.drop_at(slot.place, editor);
            }
            return Vec2::ZERO;
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        ghost(ui, drag, editor, pointer, to_screen.scaling);
        if let Some(slot) = target {
            let upright = vec2(5.0, TILE.y * to_screen.scaling + 10.0);
            let size = if matches!(slot.place, TilePlace::Gap(_)) { upright } else { upright.yx() };
            let marker = Rect::from_center_size(to_screen * slot.at, size);
            let layer = LayerId::new(Order::Tooltip, ui.id().with("ghost"));
            ui.ctx().layer_painter(layer).with_clip_rect(canvas).rect_filled(marker, 3, theme::of(ui).text);
            describe(&ui.interact(marker, ui.id().with("marker"), egui::Sense::hover()), "Drop here");
        }
        if is_over_canvas { (canvas.shrink(EDGE).clamp(pointer) - pointer) * 0.5 } else { Vec2::ZERO }
    }
}

fn ghost(ui: &Ui, drag: &Drag, editor: &Editor, pointer: Pos2, zoom: f32) {
    let program = editor.program();
    let theme = theme::of(ui);
    let wording = Wording::new(&program, editor.battle().rules());
    let Some(kind) = drag.likeness(&program) else { return };
    let size = vec2(tile_width(&kind, &wording), TILE.y);
    let tile = kind.into();
    let mut painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.id().with("ghost")));
    painter.set_opacity(0.8);
    let marks = RunMarks::default();
    let brush = Brush::plain(&painter, TSTransform::new(pointer.to_vec2(), zoom), theme, &marks);
    // A little stack stands for several tiles.
    for depth in (0..drag.lifted().len().clamp(1, 3)).rev() {
        let rect = Rect::from_center_size(Pos2::ZERO + Vec2::splat(6.0 * depth as f32), size);
        brush.card(&TileCard::new(&tile, rect, &wording, theme, theme.side(editor.side())), false);
    }
}
