//! Plays the scenarios one after another, and lets each verdict out when its battle has ended.

use std::collections::BTreeSet;
use std::time::Duration;

use egui::Context;

use super::play::Play;
use crate::gui::kit::flourish;
use crate::gui::kit::sound::Sound;

const SECONDS_BETWEEN_SCENARIOS: f64 = 0.7;

#[derive(Clone, Copy, Default, PartialEq)]
enum RunStage {
    #[default]
    Resting,
    /// The battle has ended, and the judge may not have. The player has watched it, or jumped to its end.
    Ended { was_watched: bool },
    /// A solved scenario stays on show until this time, and then the next is played.
    Pausing { until: f64 },
}

#[derive(Default)]
pub struct TestRun {
    /// The scenarios that have been played with the program as it is.
    played: BTreeSet<usize>,
    stage: RunStage,
    /// The playhead's moves so far.
    seen_moves: u64,
}

impl TestRun {
    pub fn has_played(&self, scenario: usize) -> bool {
        self.played.contains(&scenario)
    }

    pub fn stop(&mut self) {
        self.stage = RunStage::Resting;
    }

    /// For when the program has changed.
    pub fn forget(&mut self) {
        self.played.clear();
        self.stop();
    }
}

impl Play {
    pub(super) fn is_running(&self) -> bool {
        self.editor_view.playback.clock.playing || self.run.stage != RunStage::Resting
    }

    /// It starts with the scenario on show, which is the one that the player has been working on.
    pub(super) fn start_run(&mut self) {
        self.run.forget();
        self.play_scenario(self.scenario);
    }

    pub(super) fn skip_run(&mut self) {
        self.editor_view.playback.jump(usize::MAX);
        self.run.seen_moves = self.editor_view.playback.moves();
        self.run.stage = RunStage::Ended { was_watched: false };
    }

    fn play_scenario(&mut self, index: usize) {
        self.load_scenario(index);
        self.editor_view.playback.clock.playing = true;
        self.editor_view.playback.clock.begin_step();
    }

    /// Call it after the editor has been shown. `was_playing` is from before that.
    pub(super) fn follow_run(&mut self, ctx: &Context, was_playing: bool) {
        let playback = &self.editor_view.playback;
        let has_moved = std::mem::replace(&mut self.run.seen_moves, playback.moves()) != playback.moves();
        if has_moved && playback.is_at_end() {
            self.run.stage = RunStage::Ended { was_watched: was_playing };
        } else if has_moved {
            self.run.stop();
        }
        let now = ctx.input(|input| input.time);
        match self.run.stage {
            RunStage::Ended { was_watched } if !self.is_being_judged() => self.give_verdict(ctx, was_watched),
            RunStage::Pausing { until } if now < until => {
                ctx.request_repaint_after(Duration::from_secs_f64(until - now))
            }
            RunStage::Pausing { .. } => {
                self.run.stop();
                if let Some(next) = self.first_unplayed() {
                    self.play_scenario(next);
                    ctx.request_repaint();
                }
            }
            _ => {}
        }
    }

    fn first_unplayed(&self) -> Option<usize> {
        (0..self.puzzle.scenarios.len()).find(|&scenario| !self.run.has_played(scenario))
    }

    fn give_verdict(&mut self, ctx: &Context, was_watched: bool) {
        self.run.stop();
        if self.verdict().is_none() || self.is_draft {
            return;
        }
        ctx.request_repaint();
        self.run.played.insert(self.scenario);
        if !was_watched {
            self.run.played.extend(0..self.puzzle.scenarios.len());
        }
        let now = ctx.input(|input| input.time);
        if matches!(self.result_of(self.scenario), Some(Ok(_))) && self.first_unplayed().is_some() {
            self.run.stage = RunStage::Pausing { until: now + SECONDS_BETWEEN_SCENARIOS };
        }
        if let Some(score) = self.score()
            && self.progress.keep(score, &self.attempt, self.puzzle.par)
        {
            self.has_new_progress = true;
            self.result_since = Some(now);
            flourish::celebrate(ctx, Sound::Solved);
        }
    }
}
