//! The canvas that shows one routine as a queue of tiles.

mod camera;
mod drag;
pub(super) mod explain;
mod header;
mod layout;
mod paint;
mod poster;
mod touch;

use std::collections::HashMap;
use std::rc::Rc;

use egui::{Align2, Rect, Sense, Ui, UiBuilder, Vec2, vec2};

pub(super) use drag::Drag;
pub use poster::Poster;

use super::editor::{Signals, Statistics};
use super::work::Work;
use crate::battle::Side;
use crate::debugger::Trigger;
use crate::gui::command::Command;
use crate::gui::playback::Playback;
use crate::gui::shell::Shell;
use crate::gui::widgets::{command_menu, describe, empty_state};
use crate::gui::{icons, theme};
use crate::program::check::Spot;
use crate::program::{Arm, Routine, RoutineId, TileId};
use crate::words::Keyword;
use camera::Camera;
use layout::{Folds, Layout, Stop};
use paint::{Brush, Marks};
use touch::Touch;

/// What a layout was made from.
#[derive(PartialEq)]
struct Source {
    revision: u64,
    side: Side,
    routine: RoutineId,
    is_dark: bool,
    folds: Folds,
}

/// What the camera should do once the canvas and the layout are known.
#[derive(Clone, Copy)]
enum Wish {
    ShowCursor,
    Show(TileId),
    Zoom(Command),
}

#[derive(Default)]
pub(super) struct Queue {
    layout: Rc<Layout>,
    source: Option<Source>,
    folds: Folds,
    cameras: HashMap<RoutineId, Camera>,
    wish: Option<Wish>,
}

impl Queue {
    pub fn reveal_cursor(&mut self) {
        self.wish = Some(Wish::ShowCursor);
    }

    pub fn reveal(&mut self, tile: Option<TileId>) {
        self.wish = tile.map(Wish::Show).or(self.wish);
    }

    pub fn zoom(&mut self, command: Command) {
        self.wish = Some(Wish::Zoom(command));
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

    fn cursor(&self, work: &Work) -> Option<usize> {
        let place = |wanted: Stop| self.layout.stops.iter().position(|(stop, _)| *stop == wanted);
        work.focus.caret.and_then(|gap| place(Stop::Gap(gap))).or_else(|| place(Stop::Tile(*work.focus.tiles.last()?)))
    }

    /// Left and right go in reading order, up and down to the nearest row.
    pub fn move_cursor(&mut self, work: &mut Work, way: Vec2, extend: bool) {
        let stops = &self.layout.stops;
        let is_tile = |index: &usize| matches!(stops[*index].0, Stop::Tile(_));
        let next = match self.cursor(work) {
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
            Some(Stop::Tile(tile)) => {
                let mut tiles = if extend { work.focus.tiles.clone() } else { Vec::new() };
                // Going back over a selection shrinks it.
                tiles.truncate(tiles.iter().position(|&own| own == tile).unwrap_or(tiles.len()));
                work.select(tiles.into_iter().chain([tile]).collect());
            }
            Some(Stop::Gap(gap)) => {
                work.select(Vec::new());
                work.focus.caret = Some(gap);
            }
            None => {}
        }
    }

    fn lay_out(&mut self, ui: &Ui, work: &Work, routine: &Routine) {
        let sought = match self.wish {
            Some(Wish::Show(tile)) => Some(tile),
            Some(Wish::ShowCursor) => work.focus.tiles.last().copied(),
            _ => None,
        };
        let program = work.program();
        let hides = |tile: TileId, arm: Arm| {
            program
                .tile(tile)
                .and_then(|own| own.branch())
                .is_some_and(|branch| crate::program::walk(branch.arm(arm)).any(|own| Some(own.id) == sought))
        };
        self.folds.arms.retain(|&(tile, arm)| sought.is_none() || !hides(tile, arm));
        let source = Source {
            revision: work.revision(),
            side: work.side(),
            routine: routine.id,
            is_dark: ui.visuals().dark_mode,
            folds: self.folds.clone(),
        };
        if self.source.as_ref() != Some(&source) {
            let theme = theme::of(ui);
            self.layout = Rc::new(Layout::of(
                &program,
                work.battle().rules(),
                routine,
                &self.folds,
                theme,
                theme.side(work.side()),
            ));
            self.source = Some(source);
        }
    }

    fn aim_camera(
        &mut self,
        ui: &Ui,
        work: &Work,
        routine: RoutineId,
        background: &egui::Response,
    ) -> egui::emath::TSTransform {
        let (canvas, layout, cursor) = (background.rect, Rc::clone(&self.layout), self.cursor(work));
        let camera = self.cameras.entry(routine).or_default();
        let now = camera.transform(canvas, layout.extent);
        // A tile that is being pressed must not slide away from under the pointer.
        match self.wish.take_if(|_| !ui.input(|input| input.pointer.any_down())) {
            Some(Wish::ShowCursor) => {
                cursor.into_iter().for_each(|stop| camera.reveal(layout.stops[stop].1, canvas, now))
            }
            Some(Wish::Show(tile)) => layout
                .cards
                .iter()
                .find(|card| card.id == tile)
                .into_iter()
                .for_each(|card| camera.reveal(card.rect, canvas, now)),
            Some(Wish::Zoom(Command::Fit)) => camera.fit(canvas, layout.extent),
            Some(Wish::Zoom(command)) => {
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
        work: &mut Work,
        playback: &Playback,
        signals: &mut Signals,
        statistics: Option<&Statistics>,
        shell: &mut Shell,
    ) {
        let (program, theme) = (work.program(), theme::of(ui));
        let Some(routine) = work.routine_id().and_then(|id| program.routine(id)) else {
            return empty_state(ui, icons::FLAG, "Routines hold the tiles. Add one with the plus at the left.");
        };
        ui.painter().rect_filled(ui.max_rect().expand(theme::PADDING.into()), theme::PANEL_RADIUS, theme.sunken);
        header::show(ui, work, routine, signals.pointing.is_some(), shell);
        let padding = f32::from(theme::PADDING);
        let canvas =
            ui.available_rect_before_wrap().expand2(vec2(padding, 0.0)).with_max_y(ui.max_rect().bottom() + padding);
        let (canvas, foot) =
            canvas.split_top_bottom_at_y(canvas.bottom() - if header::has_hint(work, shell) { 34.0 } else { 0.0 });
        header::hint(ui, Rect::from_min_max(foot.min + vec2(padding, 0.0), foot.max - vec2(padding, 6.0)), work, shell);
        let mut ui = ui.new_child(UiBuilder::new().id_salt("canvas").max_rect(canvas));
        ui.set_clip_rect(canvas);
        let background = ui.interact(canvas, ui.id(), Sense::CLICK | Sense::DRAG);
        describe(&background, "The queue");
        if background.clicked() {
            work.select(Vec::new());
        }
        background.context_menu(|ui| {
            command_menu(ui, shell, &[Command::Insert, Command::Paste, Command::SelectAll, Command::Fit])
        });
        self.lay_out(&ui, work, routine);
        let (to_screen, layout) = (self.aim_camera(&ui, work, routine.id, &background), Rc::clone(&self.layout));
        let mut touch = Touch { ui: &ui, layout: &layout, to_screen, work, signals, shell };
        touch.labels(&mut self.folds);
        let hovered = touch.cards(statistics);
        let analysis = touch.work.analysis();
        let marks = Marks {
            statistics,
            hovered,
            timing: Some(&analysis.timings[touch.work.side()]),
            ..marks(touch.work, playback, touch.signals)
        };
        Brush { painter: ui.painter(), to_screen, theme, marks: &marks }.routine(&layout);
        touch.slots();
        if routine.tiles.is_empty() && signals.drag.is_none() {
            let text = if work.is_editable() {
                "Click or drag a tile from the left, or just type a unit's name."
            } else {
                "This routine is empty."
            };
            let at = to_screen * egui::pos2(layout.extent.x + 4.0, layout.extent.y / 2.0);
            crate::gui::widgets::paint::line(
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
            let pull = drag.carry(&ui, work, &layout, canvas, to_screen);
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

fn marks<'a>(work: &'a Work, playback: &Playback, signals: &'a Signals) -> Marks<'a> {
    let (side, analysis) = (work.side(), work.analysis());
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
        selected: &work.focus.tiles,
        lifted: signals.drag.as_ref().map_or(&[], Drag::lifted),
        breakpoints: breakpoints.collect(),
        ..Marks::default()
    }
}
