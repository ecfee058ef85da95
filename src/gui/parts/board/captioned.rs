//! A battle to watch: the names above the board, and what just happened below it. An exported GIF is made of these.

use egui::{Align2, Color32, Rangef, Rect, Ui, pos2, vec2};

use super::{BeatBudget, Board, ResultCard, Scene, drift_words};
use crate::battle::Side;
use crate::debugger::{Narrator, Recording};
use crate::gui::kit::theme;
use crate::gui::kit::widgets::paint;
use crate::words::clipped;

const HEAD: f32 = 26.0;
const FOOT: f32 = 28.0;
/// More than a line has room for.
const LONGEST_LINE: usize = 200;

pub struct CaptionedBoard<'a> {
    pub recording: &'a Recording,
    pub moment: usize,
    pub scene: &'a Scene,
    pub colours: [Color32; 2],
    /// Shown at the end in place of who won.
    pub closing_words: Option<&'a str>,
}

/// Blue's words stand at the left, and Red's at the right.
fn edge(across: Rangef, side: Side) -> (f32, Align2) {
    if side == Side::Blue { (across.min, Align2::LEFT_CENTER) } else { (across.max, Align2::RIGHT_CENTER) }
}

impl CaptionedBoard<'_> {
    pub fn show(&self, ui: &Ui, room: Rect) {
        let field = Rect::from_min_max(room.min + vec2(0.0, HEAD), room.max - vec2(0.0, FOOT));
        let mut board = Board::new(ui, field, self.scene);
        board.colours = self.colours;
        board.show_tooltips(self.scene, &board.interact(ui, self.scene));
        board.paint(ui.painter(), self.scene);
        let is_over = self.moment == self.recording.last();
        if is_over
            && self.closing_words.is_none()
            && let Some(card) = ResultCard::of(self.recording)
        {
            board.paint_result(ui.painter(), &card, board.result_rect(false), self.scene.time);
        }
        self.paint_head(ui, room.x_range(), room.top() + HEAD / 2.0 - 2.0);
        self.paint_foot(
            ui,
            room.x_range(),
            room.bottom() - FOOT / 2.0,
            if is_over { self.closing_words } else { None },
        );
    }

    fn paint_head(&self, ui: &Ui, across: Rangef, y: f32) {
        let theme = theme::of(ui);
        let painter = ui.painter();
        let battle = self.recording.battle();
        let mut when = self.recording.when(self.moment);
        if battle.rules().drift > 0 {
            when = format!("{} · {when}", drift_words(self.recording.state(self.moment).drift));
        }
        let mut middle =
            painter.text(pos2(across.center(), y), Align2::CENTER_CENTER, when, theme::font(theme::BODY), theme.text);
        if let Some(budget) = BeatBudget::at(self.recording, self.moment) {
            middle |= budget.paint(painter, middle.right_center() + vec2(8.0, 0.0), theme);
        }
        for side in Side::BOTH {
            let (x, anchor) = edge(across, side);
            let name = clipped(&battle.program(side).name, LONGEST_LINE);
            let width = across.max - middle.right() - 10.0;
            paint::line(painter, pos2(x, y), anchor, &name, theme::bold(theme::BODY), self.colours[side], width);
        }
    }

    fn paint_foot(&self, ui: &Ui, across: Rangef, y: f32, closing_words: Option<&str>) {
        let theme = theme::of(ui);
        for passage in Narrator::new(self.recording).passages(self.moment) {
            let ((x, anchor), width) = match passage.side {
                Some(side) => (edge(across, side), across.span() / 2.0 - 8.0),
                None => ((across.center(), Align2::CENTER_CENTER), across.span()),
            };
            let text = clipped(closing_words.unwrap_or(&passage.headline), LONGEST_LINE);
            let colour = passage.outcome.map_or(theme.text, |outcome| theme.outcome(outcome));
            paint::line(ui.painter(), pos2(x, y), anchor, &text, theme::font(theme::BODY), colour, width);
        }
    }
}
