//! Carrying tiles over the list, and dropping them between rows or into a rule.

use egui::style::ScrollAnimation;
use egui::{CursorIcon, LayerId, Order, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::geometry::{ROW_GAP, indent};
use super::rows::{ListRows, RowGap, RowTail};
use crate::editor::Editor;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::describe;
use crate::gui::parts::tiles::Drag;
use crate::program::edit::{Gap, TileList, TilePlace};
use crate::program::{Arm, TileId, TileKind, Wording};
use crate::words::clipped;

/// How near the list's edge a drag starts to scroll it.
const EDGE: f32 = 32.0;

impl ListRows {
    /// The line between two rows, in the list's own points.
    pub fn line_at(&self, gap: &RowGap, width: f32) -> Rect {
        let y = match gap.before_row.checked_sub(1) {
            Some(above) => self.rows[above].rect.bottom() + ROW_GAP / 2.0,
            None => ROW_GAP / 2.0,
        };
        Rect::from_min_max(pos2(indent(gap.nesting.depth), y - 1.5), pos2(width, y + 1.5))
    }

    /// The place and its marker. The marker and the drop both use this.
    fn target(&self, drag: &Drag, editor: &Editor, pointer: Pos2, width: f32) -> Option<(TilePlace, Rect)> {
        let program = editor.program();
        let rules = drag.rules(&program);
        let carried = rules.carried();
        let goes_along =
            |tile: TileId, arm: Arm| carried.contains(&tile) && (arm == Arm::Then || !drag.lifted().contains(&tile));
        let is_if = matches!(drag.likeness(&program), Some(TileKind::If(_)));
        let row = self.rows.iter().find(|row| row.rect.contains(pointer) && row.nesting.calls.is_empty());
        if let Some(row) = row
            && let Some((owner, arm)) = row.arm
            && !goes_along(owner, arm)
        {
            let tail = row.tail_rect.translate(row.rect.min.to_vec2());
            let index = match &row.tail {
                RowTail::Slot(_) => Some(0),
                RowTail::Tiles(clauses) if !is_if => Some(clauses.len()),
                _ => None,
            };
            if let Some(index) = index
                && tail.contains(pointer)
            {
                return Some((Gap { list: TileList::Arm(owner, arm), index }.into(), tail));
            }
        }
        if row.and_then(|row| row.tile()).is_some_and(|tile| carried.contains(&tile)) {
            return None;
        }
        // Of the gaps on one line, the pointer's place across picks how deep the drop goes.
        let distance = |gap: &RowGap| {
            let line = self.line_at(gap, width);
            let across = if pointer.x < line.left() { 1000.0 } else { -line.left() };
            (line.center().y - pointer.y).abs() + across / 1000.0
        };
        let mut gaps: Vec<&RowGap> = self.gaps.iter().collect();
        gaps.retain(|gap| !gap.nesting.arms.iter().any(|&(_, tile, arm)| goes_along(tile, arm)));
        gaps.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        let gap = gaps.into_iter().find(|gap| rules.allow(gap.place))?;
        Some((gap.place, self.line_at(gap, width)))
    }

    /// Draws the drag, or drops it if the button is up.
    pub fn carry(&self, ui: &Ui, drag: &Drag, editor: &mut Editor, origin: Vec2, width: f32) {
        let Some(pointer) = ui.input(|input| input.pointer.latest_pos()) else { return };
        let view = ui.clip_rect();
        let target = if view.contains(pointer) { self.target(drag, editor, pointer - origin, width) } else { None };
        if !ui.input(|input| input.pointer.primary_down()) {
            if let Some((place, _)) = target {
                drag.drop_at(place, editor);
            }
            return;
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        ghost(ui, drag, editor, pointer);
        if let Some((_, marker)) = target {
            let marker = marker.translate(origin);
            ui.painter().rect_stroke(marker, 6, Stroke::new(2.0, theme::of(ui).text), StrokeKind::Inside);
            describe(&ui.interact(marker, ui.id().with("marker"), Sense::hover()), "Drop here");
        }
        let pull = view.y_range().shrink(EDGE.min(view.height() / 3.0)).clamp(pointer.y) - pointer.y;
        if pull != 0.0 && view.x_range().contains(pointer.x) {
            ui.scroll_with_delta_animation(vec2(0.0, pull * 0.4), ScrollAnimation::none());
            ui.ctx().request_repaint();
        }
    }
}

fn ghost(ui: &Ui, drag: &Drag, editor: &Editor, pointer: Pos2) {
    let theme = theme::of(ui);
    let program = editor.program();
    let Some(tile) = drag.likeness(&program) else { return };
    let mut text = clipped(&Wording::new(&program, editor.battle().rules()).line(&tile), 60);
    if drag.lifted().len() > 1 {
        text = format!("{text}, and {} more", drag.lifted().len() - 1);
    }
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.id().with("ghost")));
    let galley = painter.layout_no_wrap(text, theme::font(theme::BODY), theme.text);
    let rect = Rect::from_min_size(pointer + vec2(20.0, 14.0), galley.size());
    painter.rect(
        rect.expand2(vec2(10.0, 6.0)),
        theme::RADIUS,
        theme.selected,
        Stroke::new(1.0, theme.blue),
        StrokeKind::Inside,
    );
    painter.galley(rect.min, galley, theme.text);
}
