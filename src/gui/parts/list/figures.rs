//! The columns at the right of the list: what each row did over many battles.

use egui::{Align2, Color32, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};

use super::geometry::{BADGE_COLUMN, FIGURE_COLUMN, LINE, PADDING};
use super::paint::RowBrush;
use super::rows::ListRow;
use crate::battle::Outcome;
use crate::gui::kit::widgets::{paint, percent};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::tiles::{Statistics, TileFigures};
use crate::program::Arm;
use crate::words::Keyword;

/// A smaller share would read as 0%.
const LEAST_SHARE: f64 = 0.005;

/// A row's figures and its badge, on the screen.
pub fn figures_rect(card: Rect) -> Rect {
    let size = vec2(BADGE_COLUMN + 2.0 * FIGURE_COLUMN, LINE + 2.0 * PADDING.y);
    Rect::from_min_size(card.right_top() - vec2(size.x, 0.0), size)
}

impl RowBrush<'_> {
    fn figure(&self, end: Pos2, text: &str, colour: Color32) {
        self.painter.text(end, Align2::RIGHT_CENTER, text, theme::font(theme::SMALL), colour);
    }

    /// How often the condition is true and the round never gets here, and how often the order succeeds.
    pub fn figures(&self, row: &ListRow, card: Rect) {
        let theme = self.theme;
        let within = &row.nesting.calls[..];
        let test = row.arm.and_then(|(tile, arm)| Some((self.marks.figures(within, tile)?, arm)));
        let order = row.tail.clauses().first().and_then(|clause| self.marks.figures(within, clause.tile));
        self.beats(row, card, order.as_ref());

        let mut lines = Vec::new();
        if let Some((test, arm)) = &test
            && test.own.plays > 0
        {
            lines.push((percent(test.own.arm_share(*arm)), if *arm == Arm::Then { theme.text } else { theme.muted }));
        }
        let both = test.iter().map(|(test, _)| test).chain(&order);
        let unreached = both.map(|figures| figures.unreached).fold(0.0, f64::max);
        if unreached >= LEAST_SHARE {
            lines.push((format!("{}{}", icons::HOURGLASS_LOW, percent(unreached)), theme.gold));
        }
        let first = figures_rect(card).left_center() + vec2(FIGURE_COLUMN - 4.0, 0.0);
        let mut end = first - if lines.len() > 1 { vec2(0.0, 7.0) } else { Vec2::ZERO };
        for (text, colour) in lines {
            self.figure(end, &text, colour);
            end.y += 14.0;
        }
        if let Some(order) = order {
            self.outcomes(first + vec2(FIGURE_COLUMN, 0.0), &order);
        }
    }

    fn outcomes(&self, end: Pos2, order: &TileFigures) {
        let theme = self.theme;
        if order.own.plays == 0 {
            self.figure(end, "never", theme.gold);
        } else if order.beats.plays > 0 {
            self.figure(end - vec2(0.0, 3.0), &percent(order.beats.share(Outcome::Success)), theme.text);
            let part = |&outcome: &Outcome| (order.beats.share(outcome) as f32, theme.outcome(outcome));
            let bar = Rect::from_min_size(end + vec2(-32.0, 6.0), vec2(32.0, 3.0));
            paint::bar(self.painter, bar, theme.line, &Outcome::ALL.iter().map(part).collect::<Vec<_>>());
        }
    }

    /// As much as there is room for. A call also says how many beats it takes on average.
    fn beats(&self, row: &ListRow, card: Rect, order: Option<&TileFigures>) {
        let columns = figures_rect(card);
        let right = if self.marks.statistics.is_some() { columns.left() } else { card.right() - BADGE_COLUMN };
        let end = pos2(right - 4.0, columns.center().y);
        let room = right - card.left() - row.tail_rect.right();
        match order {
            Some(call) if row.call.is_some() && call.own.plays > 0 && room > 190.0 => {
                self.figure(end, &format!("{} · {:.2} on average", row.beats, call.beats_a_play()), self.theme.muted);
            }
            _ if room > 72.0 => self.figure(end, &row.beats, self.theme.muted),
            _ => {}
        }
    }
}

pub fn captions(ui: &mut Ui, width: f32, statistics: Option<&Statistics>) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 10.0), Sense::hover());
    if let Some(statistics) = statistics {
        let end = rect.right_center() - vec2(BADGE_COLUMN + 2.0 * FIGURE_COLUMN, 0.0);
        let text = format!("In {}:", statistics.source());
        ui.painter().text(end, Align2::RIGHT_CENTER, text, theme::font(theme::SMALL), theme::of(ui).muted);
    }
    let columns = [
        (
            "true",
            "How often the condition is true when it is asked. An hourglass gives the share of rounds whose beats run out before this row.",
        ),
        ("success", "How often the order succeeds when it plays. The bar shows its successes, fails and idles."),
    ];
    for (index, (title, tip)) in columns.into_iter().enumerate() {
        let right = rect.right() - BADGE_COLUMN - FIGURE_COLUMN * (1 - index) as f32 - 4.0 + 8.0 * index as f32;
        let font = theme::font(theme::SMALL);
        let text =
            ui.painter().text(pos2(right, rect.center().y), Align2::RIGHT_CENTER, title, font, theme::of(ui).muted);
        ui.interact(text, ui.id().with(title), Sense::hover()).on_hover_text(tip);
    }
}
