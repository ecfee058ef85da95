//! What the pointer can do in a row: select and drag it, change a word, fold it, and set a breakpoint.

use egui::{CursorIcon, Id, Rect, Response, Sense, Ui, Vec2, pos2, vec2};

use super::figures::figures_rect;
use super::geometry::{GUTTER, ICON, LINE, PADDING, REMARK_LINE};
use super::paint::{join_button, unfold_button};
use super::rows::{Clause, ListRow, ListRows, RowTail};
use crate::editor::offers::{Alternative, Offers, Revision};
use crate::editor::sentence::TileField;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Choice, describe, drop_down};
use crate::gui::parts::tiles::{Hovered, RoutineFrame, explain};
use crate::gui::shell::Request;
use crate::program::{TileId, Wording};

pub struct RowInput<'a, 'frame> {
    pub ui: &'a Ui,
    pub frame: &'a mut RoutineFrame<'frame>,
    pub list: &'a ListRows,
    pub origin: Vec2,
}

fn words(clause: &Clause) -> String {
    clause.parts.iter().map(|part| part.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn sentence(row: &ListRow) -> String {
    let tail: Vec<String> = row.tail.clauses().iter().map(words).collect();
    match &row.condition {
        Some(condition) => format!("{} {} → {}", row.lead, words(condition), tail.join(", ")),
        None => format!("{} {}", row.lead, tail.join(", ")),
    }
    .trim()
    .to_owned()
}

impl RowInput<'_, '_> {
    fn target(&self, rect: Rect, id: Id, sense: Sense, label: impl FnOnce() -> String) -> Response {
        let response = self.ui.interact(rect, id, sense);
        describe(&response, &label());
        response
    }

    fn run(&mut self, command: Command) {
        self.frame.shell.request(Request::Run(command));
    }

    pub fn row(&mut self, row: &ListRow) {
        let card = row.rect.translate(self.origin);
        let corner = card.min.to_vec2();
        let id = self.ui.id().with((row.tile(), row.arm, &row.nesting.calls));
        if let Some(tile) = row.tile() {
            let response = self.target(card, id, Sense::CLICK | Sense::DRAG, || format!("Row {}", sentence(row)));
            self.touch(&response, row, tile);
            self.figures_and_gutter(row, card, id, tile);
        }
        if let Some(condition) = &row.condition {
            self.words(row, condition, corner, id);
            if self.may_edit(row) {
                let rect = join_button(condition).translate(corner);
                let button =
                    self.target(rect, id.with("join"), Sense::CLICK, || format!("Add to if {}", words(condition)));
                if button.on_hover_text("Add another condition").clicked() {
                    self.frame.editor.select(vec![condition.tile]);
                    self.run(Command::JoinAnd);
                }
            }
        }
        let tail = row.tail_rect.translate(corner);
        match row.tail {
            RowTail::Tiles(ref clauses) => {
                for clause in clauses {
                    self.capsule(row, clause, corner, id.with(clause.tile));
                }
            }
            RowTail::Slot(gap) if self.may_edit(row) => {
                let (rect, label) = match row.lead {
                    "" => (card, "Add at the end".to_owned()),
                    _ => (tail, format!("Fill {}", sentence(row).trim_end_matches(" →"))),
                };
                let was_caret = self.frame.editor.insertion_place() == Some(gap.into());
                let slot = self.target(rect, id.with("slot"), Sense::CLICK, || label);
                let tip = if was_caret {
                    "Click to choose from a list, or just type."
                } else {
                    "Click to make new tiles go here."
                };
                if slot.on_hover_text(tip).clicked() {
                    self.frame.editor.put_caret(gap.into());
                    if was_caret {
                        self.run(Command::Insert);
                    }
                }
            }
            RowTail::Slot(_) => {}
            RowTail::Arm { owner, arm, is_folded, .. } => {
                let verb = if is_folded { "Unfold" } else { "Fold" };
                let label = || format!("{verb} {}", sentence(row).trim_end_matches(" →"));
                if self.target(tail, id.with("fold"), Sense::CLICK, label).clicked() {
                    self.frame.signals.folds.toggle_arm(owner, arm);
                }
            }
        }
    }

    fn may_edit(&self, row: &ListRow) -> bool {
        self.frame.editor.is_editable() && row.nesting.calls.is_empty()
    }

    fn touch(&mut self, response: &Response, row: &ListRow, tile: TileId) {
        if row.nesting.calls.is_empty() {
            let own_rows = self.list.rows.iter().filter(|row| row.nesting.calls.is_empty());
            self.frame
                .touch(response, tile, || own_rows.flat_map(ListRow::clauses).map(|clause| clause.tile).collect());
            if response.double_clicked() && self.frame.editor.only_tile() == Some(tile) {
                let is_call = self.frame.editor.selected_call().is_some();
                self.run(if is_call { Command::GoToDefinition } else { Command::EditAsText });
            }
        } else {
            self.frame.touch_unfolded(response, &row.nesting.calls, tile);
        }
    }

    fn figures_and_gutter(&mut self, row: &ListRow, card: Rect, id: Id, tile: TileId) {
        let within = &row.nesting.calls[..];
        let mut figures = self.ui.interact(figures_rect(card), id.with("figures"), Sense::hover());
        if !row.remarks.is_empty() {
            // A remark may be cut short, and the tooltip has it whole.
            let rect = card.with_min_y(card.bottom() - REMARK_LINE * row.remarks.len() as f32);
            let remarks = self.ui.interact(rect, id.with("remarks"), Sense::hover());
            if remarks.contains_pointer() {
                figures = remarks;
            }
        }
        figures.on_hover_ui(|ui| {
            for (index, clause) in row.clauses().take(2).enumerate() {
                if index > 0 {
                    ui.separator();
                }
                explain::tooltip(ui, self.frame.editor, self.frame.marks, within, clause.tile);
            }
        });
        if within.is_empty() {
            let rect = Rect::from_min_size(pos2(self.origin.x, card.top() + PADDING.y), vec2(GUTTER, LINE));
            let gutter = self.target(rect, id.with("gutter"), Sense::CLICK, || format!("Stop on {}", sentence(row)));
            if gutter.on_hover_text(Command::Breakpoint.hint(self.ui.ctx())).clicked() {
                let stopped = row.clauses().find(|clause| self.frame.marks.breakpoints.contains(&clause.tile));
                let order = row.tail.clauses().first();
                self.frame.editor.select(vec![stopped.or(order).map_or(tile, |clause| clause.tile)]);
                self.run(Command::Breakpoint);
            }
        }
    }

    /// Its icon is the handle by which an order is selected and dragged without its rule.
    fn capsule(&mut self, row: &ListRow, clause: &Clause, corner: Vec2, id: Id) {
        let rect = clause.rect.translate(corner);
        let handle = Rect::from_min_size(rect.min, vec2(ICON, LINE));
        let response = self.target(handle, id, Sense::CLICK | Sense::DRAG, || format!("Tile {}", words(clause)));
        self.touch(&response.on_hover_cursor(CursorIcon::Grab), row, clause.tile);
        if self.ui.rect_contains_pointer(rect) && self.frame.signals.drag.is_none() {
            self.frame.signals.hovered = Some(Hovered::Tile(clause.tile));
        }
        self.words(row, clause, corner, id);
        if let Some((call, is_unfolded)) = row.call
            && call == clause.tile
        {
            let verb = if is_unfolded { "Fold" } else { "Unfold" };
            let rect = unfold_button(clause).translate(corner);
            let button = self.target(rect, id.with("unfold"), Sense::CLICK, || format!("{verb} {}", words(clause)));
            if button.on_hover_text(format!("{verb} the call")).clicked() {
                self.frame.signals.folds.toggle_call(call);
            }
        }
    }

    fn words(&mut self, row: &ListRow, clause: &Clause, corner: Vec2, id: Id) {
        // With Shift or Ctrl a click is about the selection, and so it is while an order is being pointed at.
        let is_selecting = self.ui.input(|input| input.modifiers.shift || input.modifiers.command);
        let is_listing = egui::Popup::is_any_open(self.ui.ctx());
        if !self.may_edit(row) || (is_selecting && !is_listing) || self.frame.signals.pointing.is_some() {
            return;
        }
        let whole = words(clause);
        for (index, (part, rect)) in clause.parts.iter().zip(&clause.part_rects).enumerate() {
            let Some(field) = part.field else { continue };
            let rect = rect.translate(corner).shrink2(vec2(0.0, 2.0));
            let word = self.target(rect, id.with(index), Sense::CLICK, || format!("{} in {whole}", part.text));
            let word = word.on_hover_cursor(CursorIcon::PointingHand);
            if word.secondary_clicked() || word.context_menu_opened() {
                self.touch(&word, row, row.tile().unwrap_or(clause.tile));
            } else if word.clicked() {
                self.frame.editor.select(vec![clause.tile]);
            }
            if let Some(revision) =
                drop_down(self.ui, &word, &part.text, |typed| self.choices(clause.tile, field, typed))
            {
                self.frame.editor.revise_tile(clause.tile, revision);
            }
        }
    }

    fn choices(&self, tile: TileId, field: TileField, typed: &str) -> Vec<Choice<Revision>> {
        let editor = &*self.frame.editor;
        let program = editor.program();
        let Some(tile) = program.tile(tile) else { return Vec::new() };
        let offers = Offers::new(&program, editor.battle().rules(), editor.routine_id());
        let wording = Wording::new(&program, editor.battle().rules());
        let choice = |other: Alternative| Choice::new(other.revision, other.title).tip(other.help);
        offers.alternatives(&wording, &tile.kind, field, typed).into_iter().map(choice).collect()
    }
}
