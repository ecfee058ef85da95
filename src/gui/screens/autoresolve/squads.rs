//! The player's squad and its opponent, as the Workshop has them.

use std::sync::Arc;

use egui::{Label, RichText, Ui};

use crate::autoresolve::{Luck, ScoreComparison};
use crate::battle::{Battle, Side};
use crate::gui::kit::theme;
use crate::jobs::Job;
use crate::words::{clipped, grouped};

const BATTLES: u64 = 1000;

pub struct WorkshopSquads {
    /// The Workshop's, with a seed of this screen's.
    pub battle: Battle,
    pub luck: Luck,
    scores: Job<(), ScoreComparison>,
}

impl WorkshopSquads {
    pub fn new(battle: Battle) -> Self {
        Self { battle, luck: Luck::default(), scores: Job::default() }
    }

    /// Takes over what was edited in the Workshop. Gives whether anything was.
    pub fn follow(&mut self, workbench: &Battle) -> bool {
        let is_same_army = |side: Side| {
            let own = &self.battle.armies[side];
            let theirs = &workbench.armies[side];
            Arc::ptr_eq(&own.program, &theirs.program)
                && own.command == theirs.command
                && own.formation == theirs.formation
                && own.start == theirs.start
        };
        let has_same_terms = Arc::ptr_eq(self.battle.rules(), workbench.rules())
            && self.battle.from == workbench.from
            && self.battle.rounds == workbench.rounds
            && self.battle.rolls == workbench.rolls;
        if has_same_terms && Side::BOTH.into_iter().all(is_same_army) {
            return false;
        }
        self.battle = Battle { seed: self.battle.seed, ..workbench.clone() };
        self.scores.reset();
        true
    }

    /// One line on how the player's squad does each way. A battle with errors has none, as the view lists those.
    pub fn show_scores(&mut self, ui: &mut Ui) {
        if self.scores.input().is_none() {
            let battle = self.battle.clone();
            self.scores.start(ui.ctx(), (), move |worker| ScoreComparison::of(&battle, BATTLES, worker.progress));
        }
        self.scores.poll();
        let Some(scores) = self.scores.output() else { return };
        let text = format!(
            "{} scores {:.0}% on the grid and {:.0}% auto-resolved.",
            clipped(&self.battle.program(Side::Blue).name, 18),
            100.0 * scores.on_grid,
            100.0 * scores.auto_resolved
        );
        let method = format!("Wins and half the draws in {} battles each way, with luck 2000.", grouped(BATTLES));
        ui.add(Label::new(RichText::new(text).color(theme::of(ui).blue))).on_hover_text(method);
    }
}
