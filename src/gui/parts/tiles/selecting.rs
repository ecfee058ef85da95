//! What a click, a drag and the arrow keys do to a tile, in either view.

use egui::{Modifiers, PointerButton, Response, Ui};

use super::{Drag, Hovered, RoutineFrame};
use crate::editor::Editor;
use crate::gui::kit::command::Command;
use crate::gui::shell::command_menu;
use crate::program::TileId;
use crate::program::check::Spot;
use crate::program::edit::{Gap, TilePlace};

/// Where the keyboard can stand.
#[derive(Clone, Copy, PartialEq)]
pub enum CaretStop {
    Tile(TileId),
    Gap(Gap),
}

impl CaretStop {
    pub fn tile(self) -> Option<TileId> {
        if let Self::Tile(tile) = self { Some(tile) } else { None }
    }

    /// Where the keyboard may be, the likeliest first: the caret, then the selection.
    pub fn candidates(editor: &Editor) -> impl Iterator<Item = Self> {
        let caret = if let Some(TilePlace::Gap(gap)) = editor.focus.caret { Some(Self::Gap(gap)) } else { None };
        caret.into_iter().chain(editor.focus.tiles.last().copied().map(Self::Tile))
    }

    /// With `extend`, going on adds to the selection and going back shrinks it.
    pub fn go_there(self, editor: &mut Editor, extend: bool) {
        match self {
            Self::Tile(tile) => {
                let mut tiles = if extend { editor.focus.tiles.clone() } else { Vec::new() };
                tiles.truncate(tiles.iter().position(|&own| own == tile).unwrap_or(tiles.len()));
                tiles.push(tile);
                editor.select(tiles);
            }
            Self::Gap(gap) => editor.put_caret(gap.into()),
        }
    }
}

/// `in_order` is every tile that can be selected, in reading order.
fn selection_after_click(selected: &[TileId], tile: TileId, modifiers: Modifiers, in_order: &[TileId]) -> Vec<TileId> {
    let place = |id: TileId| in_order.iter().position(|&own| own == id);
    if modifiers.shift
        && let Some(&first) = selected.first()
        && let (Some(from), Some(to)) = (place(first), place(tile))
    {
        let between = in_order[from.min(to)..=from.max(to)].iter().copied().filter(|&id| id != first);
        return std::iter::once(first).chain(between).collect();
    }
    if !modifiers.command {
        return vec![tile];
    }
    let mut tiles: Vec<TileId> = selected.iter().copied().filter(|&id| id != tile).collect();
    if !selected.contains(&tile) {
        tiles.push(tile);
    }
    tiles
}

impl RoutineFrame<'_> {
    /// For a tile of an unfolded call, which is edited in its own routine: a double click goes there.
    pub fn touch_unfolded(&mut self, response: &Response, within: &[TileId], tile: TileId) {
        self.touch_any(response, tile);
        if response.double_clicked()
            && let Some((routine, _)) = self.editor.program().find(tile)
        {
            let calls = [&self.editor.focus.calls, within].concat();
            self.editor.go_to(self.editor.side(), Spot::Tile(routine.id, tile));
            self.editor.focus.calls = calls;
        }
    }

    /// Gives whether the click was taken to point at an order.
    fn touch_any(&mut self, response: &Response, tile: TileId) -> bool {
        if response.hovered() && self.signals.drag.is_none() {
            self.signals.hovered = Some(Hovered::Tile(tile));
        }
        if response.clicked()
            && let Some((branch, sensor)) = self.signals.pointing.take()
        {
            self.editor.point_at(branch, sensor, tile);
            return true;
        }
        false
    }

    /// Selects, starts a drag, and shows the context menu.
    pub fn touch(&mut self, response: &Response, tile: TileId, in_order: impl FnOnce() -> Vec<TileId>) {
        if self.touch_any(response, tile) {
            return;
        }
        let starts_drag = response.drag_started_by(PointerButton::Primary);
        if response.clicked() {
            let modifiers = response.ctx.input(|input| input.modifiers);
            self.editor.select(selection_after_click(&self.editor.focus.tiles, tile, modifiers, &in_order()));
        } else if (response.secondary_clicked() || starts_drag) && !self.editor.focus.tiles.contains(&tile) {
            self.editor.select(vec![tile]);
        }
        if starts_drag && self.editor.is_editable() {
            self.signals.drag = Some(Drag::Tiles(self.editor.focus.tiles.clone()));
        }
        response.context_menu(|ui| {
            for (index, group) in self.menu_for(tile).into_iter().enumerate() {
                if index > 0 {
                    ui.separator();
                }
                self.menu(ui, group);
            }
        });
    }

    /// The context menu of the room between the tiles.
    pub fn background_menu(&mut self, background: &Response) {
        background
            .context_menu(|ui| self.menu(ui, &[Command::NewRule, Command::Insert, Command::Paste, Command::SelectAll]));
    }

    fn menu(&mut self, ui: &mut Ui, commands: &[Command]) {
        let listed: Vec<Command> = commands.iter().copied().filter(|&command| (self.lists)(command)).collect();
        command_menu(ui, self.shell, &listed);
    }

    fn menu_for(&self, tile: TileId) -> Vec<&'static [Command]> {
        use Command::*;
        let program = self.editor.program();
        let Some(tile) = program.tile(tile) else { return Vec::new() };
        let is_if = tile.branch().is_some();
        let mut groups: Vec<&[Command]> = Vec::new();
        if self.editor.is_editable() {
            groups.push(&[EditAsText, Duplicate, ForEachAim, ForUnit, Disable, Note]);
            groups.push(if is_if { &[Negate, SwapArms, ElseIf, Unwrap, Extract] } else { &[WrapInIf, Extract] });
            groups.push(&[Cut, Copy, Delete]);
        } else {
            groups.push(&[Copy]);
        }
        if is_if {
            groups.push(&[Circuit, Fold]);
        } else if tile.callee().is_some() {
            groups.push(&[GoToDefinition, Fold, Inline]);
        }
        groups.push(&[WhyNot, RunToTile, Breakpoint, FindUses]);
        groups
    }
}
