//! One routine from top to bottom, a rule to a row.

mod builder;
mod drag;
mod figures;
mod geometry;
mod paint;
mod pointer;
mod rows;

use egui::{Rect, ScrollArea, Sense, Stroke, Ui, Vec2, vec2};

use crate::battle::Side;
use crate::editor::Editor;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::describe;
use crate::gui::parts::tiles::selecting::CaretStop;
use crate::gui::parts::tiles::{Folds, Reveal, RoutineFrame};
use crate::program::edit::{Gap, TileList, TilePlace};
use crate::program::{Arm, RoutineId};
use geometry::{RowPlacer, WordWidths};
use paint::RowBrush;
use pointer::RowInput;
use rows::{ListRow, ListRows, RowTail};

const SCROLL_BAR: f32 = 11.0;

/// What the rows were made from.
#[derive(PartialEq)]
struct RowsSource {
    revision: u64,
    side: Side,
    routine: RoutineId,
    is_dark: bool,
    is_editable: bool,
    folds: Folds,
    /// An empty else arm has a row only while the caret is in it.
    caret_in_else: Option<Gap>,
}

#[derive(Default)]
pub struct ListView {
    list: ListRows,
    source: Option<RowsSource>,
    /// The width, and whether there were figures, that the rows were last placed for.
    placed_for: Option<(f32, bool)>,
    height: f32,
    widths: WordWidths,
}

impl ListView {
    /// The row, and the stop within it, that the keyboard is on.
    fn cursor(&self, editor: &Editor) -> Option<(usize, usize)> {
        CaretStop::candidates(editor).find_map(|wanted| {
            let in_row =
                |(index, row): (usize, &ListRow)| Some((index, row.stops().iter().position(|&stop| stop == wanted)?));
            self.list.rows.iter().enumerate().find_map(in_row)
        })
    }

    /// Up and down go from row to row. Left and right also stop at the order within a rule.
    pub fn move_cursor(&self, editor: &mut Editor, way: Vec2, extend: bool) {
        let Some(routine) = editor.routine_id() else { return };
        let start = Gap { list: TileList::Routine(routine), index: 0 };
        let mut stops = Vec::new();
        for (row, own) in self.list.rows.iter().enumerate() {
            stops.extend(own.stops().into_iter().enumerate().map(|(index, stop)| ((row, index), stop)));
        }
        stops.retain(|&((_, index), stop)| (way.y == 0.0 || index == 0) && (!extend || stop.tile().is_some()));
        let is_forward = way.x + way.y > 0.0;
        let next = match self.cursor(editor) {
            None if is_forward => stops.first(),
            None if editor.focus.caret == Some(start.into()) => None,
            None => stops.iter().rfind(|(_, stop)| stop.tile().is_some()),
            Some(here) if is_forward => stops.iter().find(|(own, _)| *own > here),
            Some((row, _)) if way.y < 0.0 => stops.iter().rfind(|(own, _)| own.0 < row),
            Some(here) => stops.iter().rfind(|(own, _)| *own < here),
        };
        match next {
            Some((_, stop)) => stop.go_there(editor, extend),
            None if !is_forward && !extend => editor.put_caret(start.into()),
            None => {}
        }
    }

    fn lay_out(&mut self, ui: &Ui, frame: &RoutineFrame, width: f32, has_figures: bool) {
        let editor = &*frame.editor;
        let source = RowsSource {
            revision: editor.revision(),
            side: editor.side(),
            routine: frame.routine.id,
            is_dark: ui.visuals().dark_mode,
            is_editable: editor.is_editable(),
            folds: frame.signals.folds.clone(),
            caret_in_else: match editor.focus.caret {
                Some(TilePlace::Gap(gap @ Gap { list: TileList::Arm(_, Arm::Else), .. })) => Some(gap),
                _ => None,
            },
        };
        if self.source.as_ref() != Some(&source) {
            self.list = ListRows::of(editor, frame.routine, &source.folds, theme::of(ui));
            self.source = Some(source);
            self.placed_for = None;
        }
        if self.placed_for != Some((width, has_figures)) {
            let mut placer = RowPlacer { painter: ui.painter(), widths: &mut self.widths, width, has_figures };
            self.height = placer.place(&mut self.list);
            self.placed_for = Some((width, has_figures));
        }
    }

    /// With `has_figures`, it keeps room for statistics even while they are being worked out.
    pub fn show(&mut self, ui: &mut Ui, frame: &mut RoutineFrame, has_figures: bool) {
        // The scroll bar gets the panel's padding, so that the rows keep their width with it and without.
        let width = ui.available_width();
        let mut ui = ui.new_child(
            egui::UiBuilder::new()
                .max_rect(ui.available_rect_before_wrap().with_max_x(ui.max_rect().right() + SCROLL_BAR)),
        );
        self.lay_out(&ui, frame, width, has_figures);
        if has_figures && !frame.routine.tiles.is_empty() {
            figures::captions(&mut ui, width, frame.marks.statistics);
        }
        ScrollArea::vertical().id_salt(frame.routine.id).auto_shrink(false).show_viewport(&mut ui, |ui, view| {
            let size = vec2(width, self.height.max(view.height()));
            let (rect, background) = ui.allocate_exact_size(size, Sense::CLICK);
            describe(&background, "The list");
            if background.clicked() {
                frame.editor.select(Vec::new());
            }
            frame.background_menu(&background);
            self.rows(ui, frame, view, rect.min.to_vec2(), width);
        });
    }

    fn rows(&self, ui: &Ui, frame: &mut RoutineFrame, view: Rect, origin: Vec2, width: f32) {
        let rows = &self.list.rows;
        let first = rows.partition_point(|row| row.rect.bottom() < view.top());
        let visible = &rows[first..rows.partition_point(|row| row.rect.top() < view.bottom()).max(first)];
        let program = frame.editor.program();
        let mut input = RowInput { ui, frame, list: &self.list, origin };
        for row in visible {
            input.row(row);
        }
        let theme = theme::of(ui);
        let drag = frame.signals.drag.clone();
        let carried = drag.as_ref().map(|drag| drag.rules(&program).carried()).unwrap_or_default();
        let is_pointer_free = drag.is_none() && ui.rect_contains_pointer(ui.clip_rect());
        let has_caret = drag.is_none() && frame.editor.is_editable();
        let brush = RowBrush {
            painter: ui.painter(),
            theme,
            marks: frame.marks,
            side_colour: theme.side(frame.editor.side()),
            selected: &frame.editor.focus.tiles,
            carried: &carried,
            caret: if has_caret { frame.editor.insertion_place() } else { None },
            is_editable: frame.editor.is_editable(),
            pointer: if is_pointer_free { ui.input(|input| input.pointer.hover_pos()) } else { None },
            origin,
        };
        for row in visible {
            brush.row(row);
        }
        if let Some(caret) = brush.caret {
            self.caret(ui, caret, origin, width);
        }
        if let Some(drag) = drag {
            self.list.carry(ui, &drag, frame.editor, origin, width);
        }
        // A row that is being pressed must not slide away from under the pointer.
        if !ui.input(|input| input.pointer.any_down())
            && let Some(row) = frame.signals.reveal.take().and_then(|reveal| self.row_to(reveal, frame.editor))
        {
            ui.scroll_to_rect(row.rect.translate(origin).expand2(vec2(0.0, 42.0)), None);
        }
    }

    fn row_to(&self, reveal: Reveal, editor: &Editor) -> Option<&ListRow> {
        match reveal {
            Reveal::Cursor => self.list.rows.get(self.cursor(editor)?.0),
            Reveal::Tile(tile) => self.list.rows.iter().find(|row| row.clauses().any(|clause| clause.tile == tile)),
        }
    }

    /// A line between rows, or a bar after an order within its rule. An empty slot lights up by itself.
    fn caret(&self, ui: &Ui, caret: TilePlace, origin: Vec2, width: f32) {
        let stroke = Stroke::new(2.0, theme::of(ui).blue);
        for row in self.list.rows.iter().filter(|row| row.nesting.calls.is_empty()) {
            match (&row.tail, row.arm, caret) {
                (RowTail::Slot(gap), ..) if caret == (*gap).into() => return,
                (RowTail::Tiles(clauses), Some((owner, arm)), TilePlace::Gap(gap))
                    if gap.list == TileList::Arm(owner, arm) =>
                {
                    let edge = match clauses.get(gap.index) {
                        Some(next) => next.rect.left_top() - vec2(3.0, 0.0),
                        None => clauses[clauses.len() - 1].rect.right_bottom() + vec2(5.0, -geometry::LINE),
                    };
                    let top = edge + row.rect.min.to_vec2() + origin;
                    ui.painter().vline(top.x, top.y + 2.0..=top.y + geometry::LINE - 2.0, stroke);
                    return;
                }
                _ => {}
            }
        }
        if let Some(gap) = self.list.gaps.iter().find(|gap| gap.place == caret) {
            let line = self.list.line_at(gap, width).translate(origin);
            ui.painter().hline(line.left()..=line.left() + 56.0, line.center().y, stroke);
            ui.painter().circle_filled(line.left_center(), 3.0, stroke.color);
        }
    }
}
