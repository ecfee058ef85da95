//! The canvas that shows one routine as a queue of tiles.

mod camera;
mod drag;
mod header;
mod layout;
mod paint;
mod pointer;
mod poster;

use std::collections::HashMap;
use std::rc::Rc;

use egui::{Align2, Rect, Sense, Ui, UiBuilder, Vec2, vec2};

pub use crate::gui::parts::tiles::Drag;
pub use poster::Poster;

use crate::battle::Side;
use crate::debugger::Trigger;
use crate::editor::Editor;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{describe, empty_state};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::playback::Playback;
use crate::gui::parts::tiles::{Signals, Statistics};
use crate::gui::shell::{Shell, command_menu};
use crate::program::check::Spot;
use crate::program::{Arm, Routine, RoutineId, TileId};
use crate::words::Keyword;
use camera::Camera;
use layout::{CaretStop, Folds, QueueLayout};
use paint::{Brush, Marks};
use pointer::QueueInput;

/// What a layout was made from.
#[derive(PartialEq)]
struct LayoutInputs {
    revision: u64,
    side: Side,
    routine: RoutineId,
    is_dark: bool,
    folds: Folds,
}

/// What the camera should do once the canvas and the layout are known.
#[derive(Clone, Copy)]
enum CameraMove {
    ShowCursor,
    Show(TileId),
    Zoom(Command),
}

#[derive(Default)]
pub struct QueueView {
    layout: Rc<QueueLayout>,
    source: Option<LayoutInputs>,
    folds: Folds,
    cameras: HashMap<RoutineId, Camera>,
    wish: Option<CameraMove>,
}

impl QueueView {
    pub fn reveal_cursor(&mut self) {
        self.wish = Some(CameraMove::ShowCursor);
    }

    pub fn reveal(&mut self, tile: Option<TileId>) {
        self.wish = tile.map(CameraMove::Show).or(self.wish);
    }

    pub fn zoom(&mut self, command: Command) {
        self.wish = Some(CameraMove::Zoom(command));
    }

    /// Folds and peeks are kept apart, and each only counts for its own sort of tile.
    pub fn fold_or_peek(&mut self, tile: TileId) {
        let was_open = Arm::ALL.iter().all(|&arm| !self.folds.arms.contains(&(tile, arm)));
        for &arm in Arm::ALL {
            if was_open {
                self.folds.arms.insert((tile, arm))
            } else {
                self.folds.arms.remove(&(tile, arm))
            };
        }
        if was_open {
            self.folds.peeked.insert(tile)
        } else {
            self.folds.peeked.remove(&tile)
        };
    }

    fn cursor(&self, editor: &Editor) -> Option<usize> {
        let place = |wanted: CaretStop| self.layout.stops.iter().position(|(stop, _)| *stop == wanted);
        editor
            .focus
            .caret
            .and_then(|gap| place(CaretStop::Gap(gap)))
            .or_else(|| place(CaretStop::Tile(*editor.focus.tiles.last()?)))
    }

    /// Left and right go in reading order, up and down to the nearest row.
    pub fn move_cursor(&mut self, editor: &mut Editor, way: Vec2, extend: bool) {
        let stops = &self.layout.stops;
        let is_tile = |index: &usize| matches!(stops[*index].0, CaretStop::Tile(_));
        let next = match self.cursor(editor) {
            None if way.x < 0.0 => (0..stops.len()).rfind(is_tile),
            None => (0..stops.len()).find(is_tile),
            Some(here) if way.x > 0.0 => (here + 1..stops.len()).find(|index| !extend || is_tile(index)),
            Some(here) if way.x < 0.0 => (0..here).rfind(|index| !extend || is_tile(index)),
            Some(here) => {
                let offset = |index: usize| stops[index].1.center() - stops[here].1.center();
                (0..stops.len())
                    .filter(|&index| offset(index).y * way.y > 1.0)
                    .min_by_key(|&index| (offset(index) * vec2(1.0, 1.5)).length() as u32)
            }
        };
        match next.map(|index| stops[index].0) {
            Some(CaretStop::Tile(tile)) => {
                let mut tiles = if extend { editor.focus.tiles.clone() } else { Vec::new() };
                // Going back over a selection shrinks it.
                tiles.truncate(tiles.iter().position(|&own| own == tile).unwrap_or(tiles.len()));
                editor.select(tiles.into_iter().chain([tile]).collect());
            }
            Some(CaretStop::Gap(gap)) => {
                editor.select(Vec::new());
                editor.focus.caret = Some(gap);
            }
            None => {}
        }
    }

    fn lay_out(&mut self, ui: &Ui, editor: &Editor, routine: &Routine) {
        let sought = match self.wish {
            Some(CameraMove::Show(tile)) => Some(tile),
            Some(CameraMove::ShowCursor) => editor.focus.tiles.last().copied(),
            _ => None,
        };
        let program = editor.program();
        let hides = |tile: TileId, arm: Arm| {
            program
                .tile(tile)
                .and_then(|own| own.branch())
                .is_some_and(|branch| crate::program::walk(branch.arm(arm)).any(|own| Some(own.id) == sought))
        };
        self.folds.arms.retain(|&(tile, arm)| sought.is_none() || !hides(tile, arm));
        let source = LayoutInputs {
            revision: editor.revision(),
            side: editor.side(),
            routine: routine.id,
            is_dark: ui.visuals().dark_mode,
            folds: self.folds.clone(),
        };
        if self.source.as_ref() != Some(&source) {
            let theme = theme::of(ui);
            self.layout = Rc::new(QueueLayout::of(
                &program,
                editor.battle().rules(),
                routine,
                &self.folds,
                theme,
                theme.side(editor.side()),
            ));
            self.source = Some(source);
        }
    }

    fn aim_camera(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        routine: RoutineId,
        background: &egui::Response,
    ) -> egui::emath::TSTransform {
        let (canvas, layout, cursor) = (background.rect, Rc::clone(&self.layout), self.cursor(editor));
        let camera = self.cameras.entry(routine).or_default();
        let now = camera.transform(canvas, layout.extent);
        // A tile that is being pressed must not slide away from under the pointer.
        match self.wish.take_if(|_| !ui.input(|input| input.pointer.any_down())) {
            Some(CameraMove::ShowCursor) => {
                cursor.into_iter().for_each(|stop| camera.reveal(layout.stops[stop].1, canvas, now))
            }
            Some(CameraMove::Show(tile)) => layout
                .cards
                .iter()
                .find(|card| card.id == tile)
                .into_iter()
                .for_each(|card| camera.reveal(card.rect, canvas, now)),
            Some(CameraMove::Zoom(Command::Fit)) => camera.fit(canvas, layout.extent),
            Some(CameraMove::Zoom(command)) => {
                camera.zoom_by(if command == Command::ZoomIn { 1.25 } else { 0.8 }, canvas.center(), canvas, now)
            }
            None => camera.pan(background.drag_delta(), now),
        }
        if let Some(pointer) = ui.input(|input| input.pointer.hover_pos()).filter(|_| ui.rect_contains_pointer(canvas))
        {
            let (wheel, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            let is_flat = layout.extent.y * now.scaling < canvas.height();
            camera.pan(if is_flat { vec2(wheel.x + wheel.y, 0.0) } else { wheel }, now);
            camera.zoom_by(pinch, pointer, canvas, now);
        }
        camera.transform(canvas, layout.extent)
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        playback: &Playback,
        signals: &mut Signals,
        statistics: Option<&Statistics>,
        shell: &mut Shell,
    ) {
        let (program, theme) = (editor.program(), theme::of(ui));
        let Some(routine) = editor.routine_id().and_then(|id| program.routine(id)) else {
            return empty_state(ui, icons::FLAG, "Routines hold the tiles. Add one with the plus at the left.");
        };
        ui.painter().rect_filled(ui.max_rect().expand(theme::PADDING.into()), theme::PANEL_RADIUS, theme.sunken);
        header::show(ui, editor, routine, signals.pointing.is_some(), shell);
        let padding = f32::from(theme::PADDING);
        let canvas =
            ui.available_rect_before_wrap().expand2(vec2(padding, 0.0)).with_max_y(ui.max_rect().bottom() + padding);
        let (canvas, foot) =
            canvas.split_top_bottom_at_y(canvas.bottom() - if header::has_hint(editor, shell) { 34.0 } else { 0.0 });
        header::hint(
            ui,
            Rect::from_min_max(foot.min + vec2(padding, 0.0), foot.max - vec2(padding, 6.0)),
            editor,
            shell,
        );
        let mut ui = ui.new_child(UiBuilder::new().id_salt("canvas").max_rect(canvas));
        ui.set_clip_rect(canvas);
        let background = ui.interact(canvas, ui.id(), Sense::CLICK | Sense::DRAG);
        describe(&background, "The queue");
        if background.clicked() {
            editor.select(Vec::new());
        }
        background.context_menu(|ui| {
            command_menu(ui, shell, &[Command::Insert, Command::Paste, Command::SelectAll, Command::Fit])
        });
        self.lay_out(&ui, editor, routine);
        let (to_screen, layout) = (self.aim_camera(&ui, editor, routine.id, &background), Rc::clone(&self.layout));
        let mut touch = QueueInput { ui: &ui, layout: &layout, to_screen, editor, signals, shell };
        touch.labels(&mut self.folds);
        let hovered = touch.cards(statistics);
        let analysis = touch.editor.analysis();
        let marks = Marks {
            statistics,
            hovered,
            timing: Some(&analysis.timings[touch.editor.side()]),
            ..marks(touch.editor, playback, touch.signals)
        };
        Brush { painter: ui.painter(), to_screen, theme, marks: &marks }.routine(&layout);
        touch.slots();
        if routine.tiles.is_empty() && signals.drag.is_none() {
            let text = if editor.is_editable() {
                "Click or drag a tile from the left, or just type a unit's name."
            } else {
                "This routine is empty."
            };
            let at = to_screen * egui::pos2(layout.extent.x + 4.0, layout.extent.y / 2.0);
            crate::gui::kit::widgets::paint::line(
                ui.painter(),
                at,
                Align2::LEFT_CENTER,
                text,
                theme::font(theme::BODY),
                theme.muted,
                canvas.right() - at.x,
            );
        }
        if let Some(drag) = &signals.drag {
            let pull = drag.carry(&ui, editor, &layout, canvas, to_screen);
            self.pan(&ui, routine.id, pull, to_screen);
        }
    }

    fn pan(&mut self, ui: &Ui, routine: RoutineId, by: Vec2, now: egui::emath::TSTransform) {
        if by != Vec2::ZERO {
            self.cameras.entry(routine).or_default().pan(by, now);
            ui.ctx().request_repaint();
        }
    }
}

fn marks<'a>(editor: &'a Editor, playback: &Playback, signals: &'a Signals) -> Marks<'a> {
    let (side, analysis) = (editor.side(), editor.analysis());
    // Reversed, so that an error wins over a warning on the same tile.
    let problems = analysis.findings[side].iter().rev().filter_map(|finding| {
        if let Spot::Tile(_, tile) = finding.spot { Some((tile, finding.severity)) } else { None }
    });
    let breakpoints = playback.breakpoints.iter().filter_map(|(own, trigger)| match trigger {
        Trigger::Tile(tile, _) if *own == side => Some(*tile),
        _ => None,
    });
    Marks {
        trace: playback.recording().map(|recording| recording.trace(playback.moment(), side)).unwrap_or_default(),
        problems: problems.collect(),
        selected: &editor.focus.tiles,
        lifted: signals.drag.as_ref().map_or(&[], Drag::lifted),
        breakpoints: breakpoints.collect(),
        ..Marks::default()
    }
}
