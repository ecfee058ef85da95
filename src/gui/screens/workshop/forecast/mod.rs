//! How Blue's program does against Red and against a field, worked out afresh after every edit.

mod duel;
mod field;
mod panel;
mod top_bar;

use std::rc::Rc;

use egui::Context;

use crate::battle::{Matchup, Side};
use crate::gui::parts::editor_view::{EditorView, Statistics};
use crate::gui::parts::scouting::Scout;
use crate::gui::shell::Shell;
use crate::odds::{Batch, Study};
use duel::DuelForecast;
use field::FieldForecast;

#[derive(Default)]
pub(super) struct LiveForecast {
    duel: DuelForecast,
    field: FieldForecast,
    /// The player wants the tiles' figures for this battle, although there is a league.
    counts_tiles_in_duel: bool,
    /// Without a league, the field is only played once the player has looked at it.
    panel_was_shown: bool,
    scout: Scout,
    /// Red's place in the current league, if it is one of its opponents.
    rival: Option<usize>,
}

impl LiveForecast {
    /// The figure in the top bar comes first, and the other waits for it, so that one core stays free.
    pub fn follow(&mut self, ctx: &Context, editor_view: &EditorView, shell: &mut Shell) {
        let battle = editor_view.battle();
        self.duel.notice(battle);
        self.field.notice(battle, shell, self.panel_was_shown);
        self.rival = shell.career.current().place_of(battle.program(Side::Red));
        if self.field.is_league() {
            self.field.work(ctx, shell);
            if !self.field.is_running() {
                self.duel.work(ctx);
            }
        } else {
            self.duel.work(ctx);
            if !self.duel.is_running() {
                self.field.work(ctx, shell);
            }
        }
    }

    /// What comes next is no edit of what was there. With `same_player`, only the opponent is new.
    pub fn start_over(&mut self, same_player: bool) {
        self.duel = DuelForecast::default();
        if !same_player {
            self.field = FieldForecast::default();
        }
    }

    pub fn statistics(&self, side: Side) -> Option<Rc<Statistics>> {
        if side == Side::Blue && self.field.is_league() && !self.counts_tiles_in_duel {
            self.field.statistics.clone()
        } else {
            self.duel.statistics[side].clone()
        }
    }

    /// How many battles stand behind the figures so far.
    #[cfg(feature = "bench")]
    pub fn battles(&self) -> u64 {
        let in_duel = self.duel.figures().map_or(0, |figures| figures.study.outcomes.battles);
        in_duel + self.field.figures().map_or(0, |figures| figures.study.score.total().battles())
    }
}

/// What is being forecast, and the last thing before it that could be played.
struct Edits<T> {
    latest: Option<T>,
    is_latest_playable: bool,
    earlier: Option<T>,
}

impl<T> Default for Edits<T> {
    fn default() -> Self {
        Self { latest: None, is_latest_playable: false, earlier: None }
    }
}

impl<T> Edits<T> {
    fn push(&mut self, next: T) {
        let replaced = self.latest.replace(next);
        if std::mem::take(&mut self.is_latest_playable) {
            self.earlier = replaced;
        }
    }
}

/// The batches that take a forecast through each of `totals` in turn, with `battles_a_seed` on each seed.
fn stages(first_seed: u64, totals: &[u64], battles_a_seed: u64) -> Vec<Batch> {
    let mut played = 0;
    let mut batches = Vec::new();
    for &total in totals {
        if total > played {
            let batch = Batch::new(first_seed.wrapping_add(played / battles_a_seed), total - played);
            batches.push(batch.sparing_a_core());
            played = total;
        }
    }
    batches
}

fn statistics_of(matchup: &Matchup, side: Side, study: &Study) -> Rc<Statistics> {
    Rc::new(Statistics::of(matchup, side, study))
}
