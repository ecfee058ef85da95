//! Records battles without holding up the window.

use std::time::Duration;

use egui::Context;

use crate::battle::{Battle, Side};
use crate::debugger::Recording;
use crate::jobs::Job;
use crate::problem::Result;
use crate::program::check::CallGraph;
use crate::program::{Program, Tile, TileKind, walk};

/// About a millisecond's worth, counting each tile once for each round.
const MOST_QUICK_TILES: usize = 2000;
/// A wait shorter than this is not worth a word, which would only flicker.
const PATIENCE_SECONDS: f64 = 0.25;

/// Whether playing the battle is sure to take a small part of a frame. Nothing is sure of a patch.
pub fn is_quick(battle: &Battle) -> bool {
    let tiles: usize = Side::BOTH.into_iter().map(|side| most_tiles_played(battle.program(side))).sum();
    battle.rules().patches.is_empty() && tiles.saturating_mul(battle.rounds as usize) <= MOST_QUICK_TILES
}

/// Counts a routine's tiles again at each call, and stops counting once they are too many.
fn most_tiles_played(program: &Program) -> usize {
    let too_many = MOST_QUICK_TILES + 1;
    if program.tiles().nth(MOST_QUICK_TILES).is_some() {
        return too_many;
    }
    let graph = CallGraph::of(program);
    let mut sizes = vec![0; program.routines.len()];
    for &index in &graph.callees_first {
        let tiles = walk(&program.routines[index].tiles);
        let inside = |tile: &Tile| match (&tile.kind, graph.callee(tile)) {
            (TileKind::Call(call), Some(callee)) => sizes[callee] * program.times_called(call),
            _ => 0,
        };
        let size: usize = tiles.map(|tile| 1 + inside(tile)).sum();
        sizes[index] = size.min(too_many);
    }
    sizes.into_iter().max().unwrap_or(0)
}

#[derive(Default)]
pub(super) struct BackgroundRecorder {
    /// Waits for the next frame, which has the context that a job wakes.
    pub waiting: Option<Battle>,
    /// Its input is the time at which it started.
    job: Job<f64, Recording>,
}

impl BackgroundRecorder {
    /// Gives a quick battle's recording at once. Any other comes from [`Self::poll`].
    pub fn request(&mut self, battle: &Battle) -> Option<Result<Recording>> {
        self.job.reset();
        if is_quick(battle) {
            self.waiting = None;
            return Some(Recording::of(battle));
        }
        self.waiting = Some(battle.clone());
        None
    }

    pub fn poll(&mut self, ctx: &Context) -> Option<Result<Recording>> {
        if let Some(battle) = self.waiting.take() {
            self.job.start(ctx, ctx.input(|input| input.time), move |_| Recording::of(&battle));
            ctx.request_repaint_after(Duration::from_secs_f64(PATIENCE_SECONDS + 0.05));
        }
        self.job.take_finished()
    }

    pub fn was_quick(&self) -> bool {
        self.waiting.is_none() && self.job.input().is_none()
    }

    pub fn is_busy(&self) -> bool {
        self.waiting.is_some() || self.job.is_running()
    }

    pub fn is_overdue(&self, ctx: &Context) -> bool {
        let now = ctx.input(|input| input.time);
        self.job.is_running() && self.job.input().is_some_and(|started| now - started > PATIENCE_SECONDS)
    }
}
