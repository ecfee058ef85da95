//! The canvas that shows one routine as a queue of tiles, from left to right.

mod builder;
mod camera;
mod drag;
mod layout;
mod paint;
mod pointer;
mod poster;

use std::collections::HashMap;

use egui::emath::TSTransform;
use egui::{Rect, Response, Sense, Ui, UiBuilder, Vec2, pos2, vec2};

pub use poster::Poster;

use crate::battle::Side;
use crate::editor::Editor;
use crate::gui::kit::command::Command;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::describe;
use crate::gui::parts::tiles::selecting::CaretStop;
use crate::gui::parts::tiles::{Folds, Reveal, RoutineFrame};
use crate::program::RoutineId;
use builder::QueuePlan;
use camera::Camera;
use layout::QueueLayout;
use paint::Brush;
use pointer::QueueInput;

/// What a layout was made from.
#[derive(PartialEq)]
struct LayoutInputs {
    revision: u64,
    side: Side,
    routine: RoutineId,
    is_dark: bool,
    folds: Folds,
    line_width: f32,
}

#[derive(Default)]
pub struct QueueView {
    layout: QueueLayout,
    source: Option<LayoutInputs>,
    cameras: HashMap<RoutineId, Camera>,
    /// Waits until the canvas is known.
    pub zoom_command: Option<Command>,
}

impl QueueView {
    fn cursor(&self, editor: &Editor) -> Option<usize> {
        CaretStop::candidates(editor).find_map(|wanted| self.layout.stops.iter().position(|&(stop, _)| stop == wanted))
    }

    /// Left and right go in reading order, up and down to the nearest row.
    pub fn move_cursor(&self, editor: &mut Editor, way: Vec2, extend: bool) {
        let stops = &self.layout.stops;
        let is_tile = |index: &usize| stops[*index].0.tile().is_some();
        let next = match self.cursor(editor) {
            None if way.x < 0.0 => (0..stops.len()).rfind(is_tile),
            None => (0..stops.len()).find(is_tile),
            Some(here) if way.x > 0.0 => (here + 1..stops.len()).find(|index| !extend || is_tile(index)),
            Some(here) if way.x < 0.0 => (0..here).rfind(|index| !extend || is_tile(index)),
            Some(here) => {
                let offset = |index: usize| stops[index].1.center() - stops[here].1.center();
                let that_way = (0..stops.len()).filter(|&index| offset(index).y * way.y > 1.0);
                that_way.min_by_key(|&index| (offset(index) * vec2(1.0, 1.5)).length() as u32)
            }
        };
        if let Some(next) = next {
            stops[next].0.go_there(editor, extend);
        }
    }

    fn lay_out(&mut self, ui: &Ui, frame: &RoutineFrame, line_width: f32) {
        let editor = &*frame.editor;
        let source = LayoutInputs {
            revision: editor.revision(),
            side: editor.side(),
            routine: frame.routine.id,
            is_dark: ui.visuals().dark_mode,
            folds: frame.signals.folds.clone(),
            line_width,
        };
        if self.source.as_ref() == Some(&source) {
            return;
        }
        let theme = theme::of(ui);
        let analysis = editor.analysis();
        let plan = QueuePlan {
            program: editor.battle().program(editor.side()),
            rulebook: editor.battle().rules(),
            timing: &analysis.timings[editor.side()],
            folds: &source.folds,
            theme,
            side_colour: theme.side(editor.side()),
            line_width,
        };
        self.layout = plan.lay_out(frame.routine);
        self.source = Some(source);
    }

    /// Carries out what the wheel, a drag on the background and a zoom command ask of the camera.
    fn steer(&mut self, ui: &Ui, camera: &mut Camera, background: &Response) {
        let canvas = background.rect;
        match self.zoom_command.take() {
            Some(Command::ZoomIn) => camera.zoom_by(1.25, canvas.min, canvas),
            Some(Command::ZoomOut) => camera.zoom_by(0.8, canvas.min, canvas),
            Some(_) => *camera = Camera::default(),
            None => camera.pan(background.drag_delta()),
        }
        if ui.rect_contains_pointer(canvas)
            && let Some(pointer) = ui.input(|input| input.pointer.hover_pos())
        {
            camera.pan(ui.input(|input| input.smooth_scroll_delta));
            camera.zoom_by(ui.input(|input| input.zoom_delta()), pointer, canvas);
        }
    }

    fn rect_to(&self, reveal: Reveal, editor: &Editor) -> Option<Rect> {
        match reveal {
            Reveal::Cursor => Some(self.layout.stops[self.cursor(editor)?].1),
            Reveal::Tile(tile) => self.layout.cards.iter().find(|card| card.id == tile).map(|card| card.rect),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &mut RoutineFrame) {
        let padding = f32::from(theme::PADDING);
        let canvas = ui.available_rect_before_wrap().expand2(vec2(padding, 0.0));
        let mut ui = ui.new_child(UiBuilder::new().id_salt("canvas").max_rect(canvas));
        ui.set_clip_rect(canvas);
        let background = ui.interact(canvas, ui.id(), Sense::CLICK | Sense::DRAG);
        describe(&background, "The queue");
        if background.clicked() {
            frame.editor.select(Vec::new());
        }
        frame.background_menu(&background);
        let mut camera = self.cameras.get(&frame.routine.id).copied().unwrap_or_default();
        self.steer(&ui, &mut camera, &background);
        self.lay_out(&ui, frame, camera.line_width(canvas));
        // A tile that is being pressed must not slide away from under the pointer.
        if !ui.input(|input| input.pointer.any_down())
            && let Some(rect) = frame.signals.reveal.take().and_then(|reveal| self.rect_to(reveal, frame.editor))
        {
            let now = camera.transform(canvas, self.layout.extent);
            camera.reveal(rect, canvas, now);
        }
        let to_screen = camera.transform(canvas, self.layout.extent);
        self.tiles(&ui, frame, to_screen);
        if let Some(drag) = &frame.signals.drag {
            camera.pan(self.layout.carry(&ui, drag, frame.editor, to_screen));
            if camera.transform(canvas, self.layout.extent) != to_screen {
                ui.ctx().request_repaint();
            }
        }
        self.cameras.insert(frame.routine.id, camera);
        scroll_marks(&ui, canvas, to_screen * Rect::from_min_size(pos2(0.0, 0.0), self.layout.extent));
    }

    fn tiles(&self, ui: &Ui, frame: &mut RoutineFrame, to_screen: TSTransform) {
        let program = frame.editor.program();
        let carried = frame.signals.drag.as_ref().map(|drag| drag.rules(&program).carried()).unwrap_or_default();
        let mut input = QueueInput { ui, layout: &self.layout, to_screen, frame };
        input.labels();
        let hovered = input.cards();
        let plain = Brush::plain(ui.painter(), to_screen, theme::of(ui), input.frame.marks);
        Brush { selected: &input.frame.editor.focus.tiles, carried: &carried, hovered, ..plain }.routine(&self.layout);
        input.slots();
    }
}

/// Thin bars along the edges, which show that there is more and where the view is in it.
fn scroll_marks(ui: &Ui, canvas: Rect, content: Rect) {
    let whole = content.union(canvas);
    for axis in 0..2 {
        if whole.size()[axis] < canvas.size()[axis] + 1.0 {
            continue;
        }
        let share = canvas.size()[axis] / whole.size()[axis];
        let mut bar = Rect::from_min_max(canvas.max - Vec2::splat(7.0), canvas.max - Vec2::splat(3.0));
        bar.min[axis] = canvas.min[axis] + (canvas.min[axis] - whole.min[axis]) * share;
        bar.max[axis] = bar.min[axis] + (canvas.size()[axis] * share).max(8.0);
        ui.painter().rect_filled(bar, 2, theme::of(ui).line);
    }
}
