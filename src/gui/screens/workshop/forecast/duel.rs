//! Blue's chance to win the Workshop's own battle.

use std::rc::Rc;

use egui::Context;

use super::{Edits, stages, statistics_of};
use crate::battle::{Battle, Matchup, Side};
use crate::gui::parts::editor_view::Statistics;
use crate::jobs::{Job, Worker};
use crate::odds::{FORECAST_SEED, Merge, Study};
use crate::problem::{Error, Result};

/// A first answer comes after the first count, and is refined up to the last.
const TOTALS: [u64; 3] = [500, 3000, 10_000];

pub(super) struct DuelFigures {
    pub study: Study,
    matchup: Matchup,
}

#[derive(Default)]
pub(super) struct DuelForecast {
    battles: Edits<Battle>,
    job: Job<(), DuelFigures>,
    pub statistics: [Option<Rc<Statistics>>; 2],
}

impl DuelForecast {
    /// Drops the figures if the battle has changed by more than its seed.
    pub fn notice(&mut self, battle: &Battle) {
        if !self.battles.latest.as_ref().is_some_and(|latest| latest.is_unedited_copy_of(battle)) {
            self.battles.push(battle.clone());
            self.job.reset();
            self.statistics = Default::default();
        }
    }

    pub fn work(&mut self, ctx: &Context) {
        if self.job.input().is_none()
            && let Some(battle) = self.battles.latest.clone()
        {
            let earlier = self.battles.earlier.clone();
            self.job.start(ctx, (), move |worker| forecast(&battle, earlier.as_ref(), worker));
            ctx.request_repaint();
        }
        if self.job.poll() {
            self.battles.is_latest_playable = self.job.output().is_some();
            self.statistics = Side::BOTH
                .map(|side| self.figures().map(|figures| statistics_of(&figures.matchup, side, &figures.study)));
            ctx.request_repaint();
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn figures(&self) -> Option<&DuelFigures> {
        self.job.output()
    }

    pub fn error(&self) -> Option<&Error> {
        self.job.result()?.as_ref().err()
    }
}

fn forecast(battle: &Battle, earlier: Option<&Battle>, worker: &Worker<DuelFigures>) -> Result<DuelFigures> {
    let matchup = Matchup::new(battle)?;
    let earlier = earlier.and_then(Matchup::compile);
    let figures = |study: &Study| DuelFigures { matchup: matchup.clone(), study: study.clone() };
    let mut study = Study::default();
    for batch in stages(FORECAST_SEED, &TOTALS, 1) {
        study.merge(Study::of(&matchup, earlier.as_ref(), batch, worker.progress)?);
        worker.partial(figures(&study));
    }
    Ok(figures(&study))
}
