//! Dragging tiles from the palette and within the queue. Nothing changes until the drop.

use egui::emath::TSTransform;
use egui::{CursorIcon, LayerId, Order, Pos2, Rect, Ui, Vec2, vec2};

use super::layout::{GapSlot, QueueLayout, TILE, TileCard, tile_width};
use super::paint::{Brush, Marks};
use crate::editor::Editor;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::describe;
use crate::gui::parts::tiles::Drag;
use crate::program::{Tile, TileId, Wording};

/// How near the canvas's edge a drag starts to pan it.
const EDGE: f32 = 28.0;

impl Drag {
    pub fn lifted(&self) -> &[TileId] {
        if let Self::Tiles(tiles) = self { tiles } else { &[] }
    }

    /// The nearest gap that the tiles can go into. The marker and the drop both use this.
    fn target<'a>(&self, layout: &'a QueueLayout, pointer: Pos2) -> Option<&'a GapSlot> {
        let is_lifted = |id: TileId| self.lifted().contains(&id);
        let over_itself = layout.cards.iter().any(|card| {
            card.rect.contains(pointer)
                && !card.is_peeked
                && (is_lifted(card.id) || layout.is_inside(card.inside, |tile, _| is_lifted(tile)))
        });
        // Rows are further apart than gaps, so height counts for more.
        let distance = |slot: &&GapSlot| ((slot.at - pointer) * vec2(1.0, 2.0)).length_sq();
        let nearest = layout.slots.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
        nearest.filter(|slot| !over_itself && !layout.is_inside(slot.inside, |tile, _| is_lifted(tile)))
    }

    /// Draws the drag, or drops it if the button is up. Gives how far the canvas should pan.
    pub fn carry(
        &self,
        ui: &Ui,
        editor: &mut Editor,
        layout: &QueueLayout,
        canvas: Rect,
        to_screen: TSTransform,
    ) -> Vec2 {
        let (Some(pointer), is_held) = ui.input(|input| (input.pointer.latest_pos(), input.pointer.primary_down()))
        else {
            return Vec2::ZERO;
        };
        let target = self.target(layout, to_screen.inverse() * pointer).filter(|_| canvas.contains(pointer));
        if !is_held {
            match (self, target.map(|slot| slot.gap)) {
                (Self::New(offer), gap @ Some(_)) => editor.insert(gap, offer.clone()),
                (Self::Tiles(tiles), Some(gap)) => editor
                    .edit_tiles("Move tiles", |program| program.move_tiles(tiles, gap.into()).map(|()| tiles.clone())),
                (_, None) => {}
            }
            return Vec2::ZERO;
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        self.ghost(ui, editor, pointer, to_screen.scaling);
        if let Some(slot) = target {
            let marker =
                Rect::from_center_size(to_screen * slot.at, vec2(5.0, (TILE.y * to_screen.scaling).max(24.0) + 10.0));
            ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.id().with("ghost"))).rect_filled(
                marker,
                3,
                theme::of(ui).text,
            );
            describe(&ui.interact(marker, ui.id().with("marker"), egui::Sense::hover()), "Drop here");
        }
        if !canvas.contains(pointer) {
            return Vec2::ZERO;
        }
        let (inner, content) = (canvas.shrink(EDGE), to_screen * Rect::from_min_size(Pos2::ZERO, layout.extent));
        let pull = inner.clamp(pointer) - pointer;
        let hidden = |axis: usize| {
            if pull[axis] > 0.0 { content.min[axis] < canvas.min[axis] } else { content.max[axis] > canvas.max[axis] }
        };
        vec2(pull.x * f32::from(hidden(0)), pull.y * f32::from(hidden(1))) * 0.5
    }

    fn ghost(&self, ui: &Ui, editor: &Editor, pointer: Pos2, zoom: f32) {
        let (program, theme) = (editor.program(), theme::of(ui));
        let wording = Wording::new(&program, editor.battle().rules());
        let made: Tile;
        let tile = match self {
            Self::New(offer) => {
                made = offer.likeness().into();
                Some(&made)
            }
            Self::Tiles(tiles) => tiles.first().and_then(|&tile| program.tile(tile)),
        };
        let Some(tile) = tile else { return };
        let mut painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.id().with("ghost")));
        painter.set_opacity(0.8);
        let brush = Brush {
            painter: &painter,
            to_screen: TSTransform::new(pointer.to_vec2(), zoom),
            theme,
            marks: &Marks::default(),
        };
        // A little stack stands for several tiles.
        for depth in (0..self.lifted().len().clamp(1, 3)).rev() {
            let rect = Rect::from_center_size(
                Pos2::ZERO + Vec2::splat(6.0 * depth as f32),
                vec2(tile_width(&tile.kind, &wording), TILE.y),
            );
            brush.card(&TileCard::new(tile, rect, &wording, theme, theme.side(editor.side())), false);
        }
    }
}
