//! A field of opponents on the screen: who is in it, and a bar for each.

use std::path::PathBuf;

use egui::{Align2, Color32, Rect, Response, Sense, Stroke, Ui, pos2, vec2};

use super::heraldry;
use crate::arena::Look;
use crate::battle::{Army, Side};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{describe, paint};
use crate::gui::shell::{Request, Shell};
use crate::odds::{Field, FieldScore, Paired, WinRecord};
use crate::program::check;
use crate::rulebook::Rulebook;
use crate::words::{clipped, grouped, percent};

/// A change of less than this is not shown, even if it is beyond noise.
const LEAST_CHANGE: f64 = 0.005;

/// A program of the library that can play under some rulebook.
pub struct LibraryOpponent {
    pub army: Army,
    pub path: Option<PathBuf>,
    /// Whether it is in the field unless the player says otherwise.
    pub is_usual: bool,
}

/// Where some programs were written for `rulebook`, only those are usual.
pub fn library_opponents(shell: &Shell, rulebook: &Rulebook) -> Vec<LibraryOpponent> {
    let mut opponents = Vec::new();
    for entry in shell.library().iter() {
        let Some(program) = entry.program() else { continue };
        if check::check(program, rulebook).iter().all(|finding| !finding.is_error()) {
            let army = Army::new(program.clone());
            opponents.push(LibraryOpponent { army, path: entry.path.clone(), is_usual: entry.in_field });
        }
    }
    let is_at_home = |opponent: &LibraryOpponent| opponent.army.program.own_rulebook().plays_like(rulebook);
    if opponents.iter().any(|opponent| opponent.is_usual && is_at_home(opponent)) {
        for opponent in &mut opponents {
            opponent.is_usual &= is_at_home(opponent);
        }
    }
    opponents
}

/// `▲ 4` or `▼ 2`, in points. `None` for a change that may be noise.
pub fn change_mark(change: Paired, theme: &Theme) -> Option<(String, Color32)> {
    if !change.is_beyond_noise() || change.gain().abs() < LEAST_CHANGE {
        return None;
    }
    let (sign, colour) = if change.gain() > 0.0 { ("▲", theme.good) } else { ("▼", theme.bad) };
    Some((format!("{sign} {:.0}", (100.0 * change.gain().abs()).max(1.0)), colour))
}

/// The shares of wins, draws and losses, for a bar.
pub fn record_parts(record: WinRecord, theme: &Theme) -> [(f32, Color32); 3] {
    let share = |count: u64| count as f32 / record.battles().max(1) as f32;
    [(share(record.wins), theme.blue), (share(record.draws), theme.muted), (share(record.losses), theme.orange)]
}

pub fn record_words(record: WinRecord) -> String {
    format!("{} wins, {} losses, {} draws", grouped(record.wins), grouped(record.losses), grouped(record.draws))
}

/// A click asks for a loss and a right-click for a win, or for whatever comes nearest.
pub fn clicked_seed(response: &Response, record: WinRecord) -> Option<u64> {
    if response.clicked() {
        record.worst_seed()
    } else if response.secondary_clicked() {
        record.best_seed()
    } else {
        None
    }
}

/// One bar for each opponent. A click opens a battle that `player` loses.
pub struct OpponentBars<'a> {
    pub field: &'a Field,
    pub player: &'a Army,
    pub score: &'a FieldScore,
    /// One for each opponent, or none.
    pub changes: &'a [Paired],
    /// One for each opponent, or none.
    pub looks: &'a [Look],
    pub selected: Option<usize>,
    pub row_height: f32,
}

impl OpponentBars<'_> {
    pub fn show(&self, ui: &mut Ui, shell: &mut Shell) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (opponent, &record) in self.score.opponents.iter().enumerate() {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), self.row_height), Sense::click());
                if !ui.is_rect_visible(rect) {
                    continue;
                }
                self.paint_row(ui, &response, opponent, record);
                let response = self.explain(response, opponent, record);
                if let Some(seed) = clicked_seed(&response, record) {
                    shell.request(Request::Watch(self.field.battle(self.player, opponent, Side::Blue, seed)));
                }
            }
        });
    }

    fn paint_row(&self, ui: &Ui, response: &Response, opponent: usize, record: WinRecord) {
        let theme = theme::of(ui);
        let painter = ui.painter();
        let row = response.rect.shrink2(vec2(4.0, 0.0));
        if self.selected == Some(opponent) {
            painter.rect_filled(response.rect, theme::RADIUS, theme.selected);
        } else if response.hovered() || response.has_focus() {
            painter.rect_filled(response.rect, theme::RADIUS, theme.raised);
        }
        let at = |x: f32| pos2(x, row.center().y);
        let program = &self.field.opponents[opponent].program;
        let mut left = row.left();
        if let Some(&look) = self.looks.get(opponent) {
            heraldry::crest(painter, at(left + 9.0), 20.0, look);
            left += 25.0;
        }
        let name_width = ((row.right() - left) * 0.34).min(170.0);
        let font = theme::font(theme::BODY);
        paint::line(painter, at(left), Align2::LEFT_CENTER, &program.name, font, theme.text, name_width - 6.0);

        let mut right = row.right();
        if let Some(&change) = self.changes.get(opponent) {
            if let Some((text, colour)) = change_mark(change, theme) {
                painter.text(at(right), Align2::RIGHT_CENTER, text, theme::bold(12.5), colour);
            }
            right -= 44.0;
        }
        let score = percent(self.field.contest.score(record));
        painter.text(at(right), Align2::RIGHT_CENTER, score, theme::bold(theme::BODY), theme.text);
        let (icon, colour) =
            if record.is_winning() { (icons::CHECK_CIRCLE, theme.good) } else { (icons::X_CIRCLE, theme.bad) };
        paint::icon(painter, at(right - 50.0), icon, 15.0, colour);

        let bar = Rect::from_x_y_ranges(left + name_width..=right - 64.0, row.center().y - 5.0..=row.center().y + 5.0);
        let mut parts = record_parts(record, theme);
        for (index, (share, _)) in parts.iter_mut().enumerate() {
            let seconds = 2.0 * ui.style().animation_time;
            *share = ui.ctx().animate_value_with_time(response.id.with(index), *share, seconds);
        }
        paint::bar(painter, bar, theme.hovered, &parts);
        painter.vline(bar.center().x, bar.y_range().expand(3.0), Stroke::new(1.5, theme.text));
    }

    fn explain(&self, response: Response, opponent: usize, record: WinRecord) -> Response {
        let program = &self.field.opponents[opponent].program;
        let score = percent(self.field.contest.score(record));
        describe(&response, &format!("Against {}: {score}", program.name));
        response.on_hover_ui(|ui| {
            ui.set_max_width(300.0);
            ui.label(format!("{}: {}.", clipped(&program.name, 60), record_words(record)));
            if !program.description.is_empty() {
                ui.weak(clipped(&program.description, 240));
            }
            ui.label("Click to watch a loss, or right-click for a win.");
        })
    }
}
