//! The tables: Blue against the field from all four sides, and the round-robin.

use std::ops::Range;

use egui::{Align, Align2, Rangef, Rect, ScrollArea, Sense, StrokeKind, Ui, pos2, vec2};

use super::subject::{Interned, OddsSubject};
use super::watch;
use crate::battle::{Army, Battle, Flank, Side};
use crate::gui::kit::job::job_status;
use crate::gui::kit::widgets::{describe, empty_state, muted, paint};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::opponents::{clicked_seed, record_words};
use crate::gui::shell::Shell;
use crate::jobs::Job;
use crate::odds::{Batch, Standing, Tournament, WinRecord, gauntlet};
use crate::words::{Keyword, capitalised, clipped, listed, percent};

const NAME_WIDTH: f32 = 210.0;
const ROW_HEIGHT: f32 = 44.0;

#[derive(Clone, PartialEq)]
struct TableQuestion {
    battle: Interned<Battle>,
    armies: Interned<Vec<Army>>,
    battles: u64,
}

impl TableQuestion {
    fn batch(&self) -> Batch {
        Batch::new(self.battle.seed, self.battles)
    }
}

#[derive(Default)]
pub(super) struct GauntletPage {
    job: Job<TableQuestion, Vec<Vec<WinRecord>>>,
}

impl GauntletPage {
    pub fn show(&mut self, ui: &mut Ui, subject: &OddsSubject, battles: u64, shell: &mut Shell) {
        let opponents = &subject.ticked;
        if opponents.is_empty() {
            self.job.reset();
            return empty_state(ui, icons::USERS_THREE, "Tick some opponents at the left.");
        }
        let question = TableQuestion { battle: subject.battle.clone(), armies: opponents.clone(), battles };
        self.job.follow(ui.ctx(), &question, |question, worker| {
            gauntlet(&question.battle, &question.armies, question.batch(), worker.progress)
        });
        let Some(records) = job_status(ui, &mut self.job) else { return };
        let table = RateTable {
            rows: opponents.len(),
            columns: Flank::ALL.len(),
            row_name: &|row| opponents[row].program.name.clone(),
            row_remark: &|row| opponents[row].command.clone().unwrap_or_else(|| "Default attack".to_owned()),
            column_name: &|column| capitalised(Flank::ALL[column].word()),
            record: &|row, column| Some(records[row][column]),
        };
        if let Some(ClickedCell { row, column, seed }) = table.show(ui) {
            let battle = Battle { from: Flank::ALL[column], ..subject.battle.with_army(Side::Red, &opponents[row]) };
            watch(shell, &battle, Some(seed));
        }
    }
}

#[derive(Default)]
pub(super) struct RoundRobinPage {
    job: Job<TableQuestion, (Tournament, Vec<Standing>)>,
}

impl RoundRobinPage {
    pub fn show(&mut self, ui: &mut Ui, subject: &OddsSubject, battles: u64, shell: &mut Shell) {
        if !subject.over_budget.is_empty() {
            let names = clipped(&listed(&subject.over_budget, "and"), 300);
            muted(ui, format!("Over the rulebook's limits on a squad, and so left out: {names}."));
        }
        if subject.entrants.len() < 2 {
            self.job.reset();
            return empty_state(ui, icons::USERS_THREE, "Tick at least two programs at the left.");
        }
        let question = TableQuestion { battle: subject.battle.clone(), armies: subject.entrants.clone(), battles };
        self.job.follow(ui.ctx(), &question, |question, worker| {
            let entrants = question.armies.to_vec();
            let tournament = Tournament::play(entrants, &question.battle, question.batch(), worker.progress)?;
            let standings = tournament.standings();
            Ok((tournament, standings))
        });
        let Some((tournament, standings)) = job_status(ui, &mut self.job) else { return };
        let name = |rank: usize| tournament.entrants[standings[rank].entrant].program.name.clone();
        let table = RateTable {
            rows: standings.len(),
            columns: standings.len(),
            row_name: &|row| format!("{}. {}", row + 1, name(row)),
            row_remark: &|row| format!("wins {} in all", percent(standings[row].rate().share())),
            column_name: &name,
            record: &|row, column| tournament.record(standings[row].entrant, standings[column].entrant),
        };
        if let Some(ClickedCell { row, column, seed }) = table.show(ui) {
            watch(shell, &tournament.battle(standings[row].entrant, standings[column].entrant), Some(seed));
        }
    }
}

struct ClickedCell {
    row: usize,
    column: usize,
    seed: u64,
}

/// Win rates, of which only those in view are asked for.
struct RateTable<'a> {
    rows: usize,
    columns: usize,
    row_name: &'a dyn Fn(usize) -> String,
    row_remark: &'a dyn Fn(usize) -> String,
    column_name: &'a dyn Fn(usize) -> String,
    record: &'a dyn Fn(usize, usize) -> Option<WinRecord>,
}

impl RateTable<'_> {
    fn show(&self, ui: &mut Ui) -> Option<ClickedCell> {
        let width = ((ui.available_width() - NAME_WIDTH) / self.columns as f32).clamp(64.0, 190.0).floor();
        ScrollArea::horizontal().show(ui, |ui| self.cells(ui, width)).inner
    }

    fn cells(&self, ui: &mut Ui, width: f32) -> Option<ClickedCell> {
        let theme = theme::of(ui);
        let size = vec2(NAME_WIDTH + width * self.columns as f32, ROW_HEIGHT * (self.rows + 1) as f32);
        let (room, _) = ui.allocate_exact_size(size, Sense::hover());
        let origin = room.min + vec2(NAME_WIDTH, ROW_HEIGHT);
        let columns = in_view(ui.clip_rect().x_range(), origin.x, width, self.columns);
        for column in columns.clone() {
            let corner = pos2(origin.x + width * column as f32 + 2.0, room.top() + 10.0);
            let rect = Rect::from_min_size(corner, vec2(width - 4.0, ROW_HEIGHT - 12.0));
            let name = (self.column_name)(column);
            paint::paragraph(ui.painter(), rect, Align::Center, &name, theme::bold(12.0), theme.muted);
        }
        let mut clicked = None;
        for row in in_view(ui.clip_rect().y_range(), origin.y, ROW_HEIGHT, self.rows) {
            let top = origin.y + ROW_HEIGHT * row as f32;
            self.row_heading(ui, row, pos2(room.left(), top + ROW_HEIGHT / 2.0 + 2.0));
            for column in columns.clone() {
                let rect = Rect::from_min_size(pos2(origin.x + width * column as f32, top), vec2(width, ROW_HEIGHT));
                if let Some(seed) = self.cell(ui, rect.shrink(2.0), row, column) {
                    clicked = Some(ClickedCell { row, column, seed });
                }
            }
        }
        clicked
    }

    fn row_heading(&self, ui: &Ui, row: usize, at: egui::Pos2) {
        let theme = theme::of(ui);
        let width = NAME_WIDTH - 8.0;
        let name = (self.row_name)(row);
        paint::line(ui.painter(), at, Align2::LEFT_BOTTOM, &name, theme::bold(theme::BODY), theme.text, width);
        let remark = (self.row_remark)(row);
        paint::line(ui.painter(), at, Align2::LEFT_TOP, &remark, theme::font(theme::SMALL), theme.muted, width);
    }

    /// Gives the seed that the player asks to see.
    fn cell(&self, ui: &Ui, rect: Rect, row: usize, column: usize) -> Option<u64> {
        let theme = theme::of(ui);
        let Some(record) = (self.record)(row, column) else {
            ui.painter().rect_filled(rect, 6, theme.sunken);
            return None;
        };
        let rate = record.win_rate();
        let figure = percent(rate.share());
        let response = ui.interact(rect, ui.id().with((row, column)), Sense::click());
        let lean = rate.share() as f32 - 0.5;
        let fill = theme.raised.lerp_to_gamma(if lean > 0.0 { theme.blue } else { theme.orange }, lean.abs() * 0.8);
        let outline = if response.hovered() || response.has_focus() { 1.5 } else { 0.0 };
        ui.painter().rect(rect, 6, fill, (outline, theme.text), StrokeKind::Inside);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, &figure, theme::bold(theme::BODY), theme.text);
        describe(&response, &format!("{}, {}: {figure}", (self.row_name)(row), (self.column_name)(column)));
        clicked_seed(&response.on_hover_text(format!("{rate}: {}", record_words(record))), record)
    }
}

/// Which of `count` rows or columns, each `pitch` long from `start`, lie within `view`.
fn in_view(view: Rangef, start: f32, pitch: f32, count: usize) -> Range<usize> {
    let first = ((view.min - start) / pitch).floor() as usize;
    let end = ((view.max - start) / pitch).ceil() as usize;
    first.min(count)..end.min(count)
}
