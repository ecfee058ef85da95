//! A whole program on one sheet: its squad and formations at the left, and its routines in columns beside them.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Color32, FontId, Painter, Pos2, Rect, Ui, Vec2, pos2, vec2};

use super::raster::Rasteriser;
use super::tile_rows::{TileRow, tile_rows};
use crate::battle::{Army, Battle, Side};
use crate::gui::kit::theme::{self, Theme};
use crate::gui::parts::board::{Board, Scene};
use crate::program::{Letter, MAX_VARIABLES, Program, Wording};
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::words::{clipped, counted};

const MARGIN: f32 = 24.0;
const FORMATION: Vec2 = vec2(340.0, 310.0);
/// Room for the half of the track that lies beyond the middle of the board.
const PAST_THE_MIDDLE: f32 = 16.0;
const ROUTINE_WIDTH: f32 = 470.0;
/// A column of routines takes about this many rows before the next is begun, up to the most columns.
const ROWS_IN_A_COLUMN: usize = 44;
const MOST_COLUMNS: usize = 8;
const LONGEST_TEXT: usize = 1500;

enum SheetItem {
    Text { text: String, font: FontId, colour: Color32 },
    Formation(Letter),
    Row(TileRow),
    Space,
}

pub struct ProgramSheet {
    /// The program against itself, since the board shows battles.
    battle: Battle,
    items: Vec<(SheetItem, Rect)>,
}

fn text(text: &str, font: FontId, colour: Color32) -> SheetItem {
    SheetItem::Text { text: clipped(text, LONGEST_TEXT), font, colour }
}

impl ProgramSheet {
    pub fn new(program: &Arc<Program>, rulebook: &Arc<Rulebook>, theme: &Theme, rasteriser: &Rasteriser) -> Self {
        let mut columns = vec![squad_column(program, rulebook, theme)];
        let routines = routine_items(program, rulebook, theme);
        let per_column = routines.len().div_ceil(routines.len().div_ceil(ROWS_IN_A_COLUMN).clamp(1, MOST_COLUMNS));
        let mut column = Vec::new();
        for item in routines {
            // A heading stays with its first tile.
            let may_end = matches!(column.last(), Some(SheetItem::Row(_) | SheetItem::Space));
            if column.len() >= per_column && may_end && !matches!(item, SheetItem::Space) {
                columns.push(std::mem::take(&mut column));
            }
            column.push(item);
        }
        columns.push(column);

        let mut items = Vec::new();
        rasteriser.run(FORMATION, 1.0, |ui| {
            let mut left = MARGIN;
            for (index, column) in columns.drain(..).enumerate() {
                let width = if index == 0 { FORMATION.x } else { ROUTINE_WIDTH };
                let mut top = MARGIN;
                for item in column {
                    let height = item.height(ui.painter(), width, theme);
                    items.push((item, Rect::from_min_size(pos2(left, top), vec2(width, height))));
                    top += height;
                }
                left += width + MARGIN;
            }
        });
        let armies = [Army::new(Arc::clone(program)), Army::new(Arc::clone(program))];
        Self { battle: Battle::new(armies, LinkedRulebook::from(Arc::clone(rulebook))), items }
    }

    pub fn size(&self) -> Vec2 {
        let corner = self.items.iter().fold(Pos2::ZERO, |corner, (_, rect)| corner.max(rect.max));
        corner.to_vec2() + Vec2::splat(MARGIN)
    }

    pub fn paint(&self, ui: &mut Ui) {
        let theme = theme::of(ui);
        for (item, rect) in &self.items {
            match item {
                SheetItem::Text { text, font, colour } => {
                    ui.painter().galley(
                        rect.min,
                        ui.painter().layout_job(text_job(text, font, *colour, rect.width())),
                        *colour,
                    );
                }
                SheetItem::Formation(letter) => self.paint_formation(ui, *letter, *rect),
                SheetItem::Row(row) => row.paint(ui.painter(), *rect, None, theme),
                SheetItem::Space => {}
            }
        }
    }

    /// Blue's half of a board, with the track that has the lanes' letters.
    fn paint_formation(&self, ui: &Ui, letter: Letter, rect: Rect) {
        let mut scene = Scene::formations(&self.battle, [Some(letter); 2], [0; 2]);
        scene.pieces.retain(|piece| piece.side == Side::Blue);
        let whole = rect.with_max_x(rect.right() + rect.width() - 2.0 * PAST_THE_MIDDLE);
        let board = Board::new(ui, whole, &scene);
        let shown = rect.with_max_x(board.geometry.track_range().max - 1.0);
        board.paint(&ui.painter().with_clip_rect(shown), &scene);
    }
}

fn text_job(text: &str, font: &FontId, colour: Color32, width: f32) -> LayoutJob {
    let mut job = LayoutJob::simple(text.to_owned(), font.clone(), colour, width);
    job.wrap.max_rows = 20;
    job
}

impl SheetItem {
    fn height(&self, painter: &Painter, width: f32, theme: &Theme) -> f32 {
        match self {
            Self::Text { text, font, colour } => {
                painter.layout_job(text_job(text, font, *colour, width)).size().y.ceil() + 6.0
            }
            Self::Formation(_) => FORMATION.y,
            Self::Row(row) => row.height(painter, width, None, theme),
            Self::Space => 14.0,
        }
    }
}

fn squad_column(program: &Program, rulebook: &Rulebook, theme: &Theme) -> Vec<SheetItem> {
    let quiet = |words: &str| text(words, theme::font(12.5), theme.muted);
    let mut items = vec![text(&program.name, theme::bold(theme::HUGE), theme.blue)];
    let budget = rulebook.budget.map(|budget| format!(" of {budget}")).unwrap_or_default();
    let author =
        if program.author.is_empty() { String::new() } else { format!("by {} · ", clipped(&program.author, 80)) };
    items.push(quiet(&format!(
        "{author}{} · cost {}{budget}",
        counted(program.units.len(), "unit"),
        program.cost(rulebook)
    )));
    if !program.description.is_empty() {
        items.push(text(&program.description, theme::font(theme::BODY), theme.text));
    }
    for formation in &program.formations {
        items.push(SheetItem::Space);
        items.push(text(&format!("Formation {}", formation.letter), theme::bold(theme::BODY), theme.text));
        items.push(SheetItem::Formation(formation.letter));
    }
    if !program.variables.is_empty() {
        items.extend([SheetItem::Space, text("Variables", theme::bold(theme::BODY), theme.text)]);
    }
    for variable in program.variables.iter().take(MAX_VARIABLES) {
        items.push(quiet(&format!("{} starts at {}", variable.name, variable.start)));
    }
    items
}

fn routine_items(program: &Program, rulebook: &Rulebook, theme: &Theme) -> Vec<SheetItem> {
    let wording = Wording::new(program, rulebook);
    let mut items = Vec::new();
    for routine in &program.routines {
        let (sort, colour) = if routine.command { ("Command", theme.gold) } else { ("Routine", theme.purple) };
        items.push(text(&format!("{sort}: {}", routine.name), theme::bold(theme::LARGE), colour));
        if !routine.description.is_empty() {
            items.push(text(&routine.description, theme::font(12.5), theme.muted));
        }
        items.extend(tile_rows(&routine.tiles, &wording, theme.blue, theme).into_iter().map(SheetItem::Row));
        items.push(SheetItem::Space);
    }
    items
}
