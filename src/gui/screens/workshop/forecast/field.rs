//! Blue's program against the league, or against the library's opponents where there is no league for its rulebook.

use std::rc::Rc;
use std::sync::Arc;

use egui::Context;

use super::{Edits, stages};
use crate::battle::{Army, Battle, Matchup, Side};
use crate::gui::parts::editor_view::Statistics;
use crate::gui::parts::opponents::library_opponents;
use crate::gui::parts::standings;
use crate::gui::shell::Shell;
use crate::jobs::{Job, Worker};
use crate::library::home::Entry;
use crate::odds::{Field, FieldStudy, Merge};
use crate::problem::{Error, Result};
use crate::rulebook::Rulebook;

/// Against each opponent, before the field's own number. They are even, as a seed is played in both colours.
const FIRST_TOTALS: [u64; 2] = [30, 120];
/// Of a large library, the forecast takes the first few. The Odds screen takes them all.
const MOST_OPPONENTS: usize = 12;

pub(super) struct FieldFigures {
    pub field: Arc<Field>,
    pub player: Army,
    pub study: FieldStudy,
    /// One in which the player is Blue.
    matchup: Matchup,
    /// Why the league would refuse the program, if it would.
    pub excess: Option<String>,
}

/// What the field was picked for.
struct FieldSource {
    rulebook: Arc<Rulebook>,
    league: Option<Arc<Field>>,
    library: Rc<[Entry]>,
    wants_library: bool,
}

#[derive(Default)]
pub(super) struct FieldForecast {
    source: Option<FieldSource>,
    field: Option<Arc<Field>>,
    players: Edits<Army>,
    job: Job<(), FieldFigures>,
    pub statistics: Option<Rc<Statistics>>,
}

impl FieldForecast {
    /// Drops the figures if the field or Blue's program has changed.
    pub fn notice(&mut self, battle: &Battle, shell: &Shell, wants_library: bool) {
        let is_current = self.source.as_ref().is_some_and(|source| {
            Arc::ptr_eq(&source.rulebook, battle.rules())
                && source.league.as_ref().map(Arc::as_ptr) == shell.league().as_ref().map(Arc::as_ptr)
                && Rc::ptr_eq(&source.library, &shell.library())
                && source.wants_library == wants_library
        });
        if !is_current {
            self.pick_field(battle, shell, wants_library);
        }
        let player = &battle.armies[Side::Blue].rested();
        if !self.players.latest.as_ref().is_some_and(|latest| latest.is_unedited_copy_of(player)) {
            self.players.push(player.clone());
            self.job.reset();
            self.statistics = None;
        }
    }

    fn pick_field(&mut self, battle: &Battle, shell: &Shell, wants_library: bool) {
        let mut field = shell.league_for(battle);
        if field.is_none() && wants_library {
            let usual = library_opponents(shell, battle.rules()).into_iter().filter(|opponent| opponent.is_usual);
            let opponents = usual.take(MOST_OPPONENTS).map(|opponent| opponent.army).collect();
            field = Some(Arc::new(Field::new("The library", opponents, battle.rulebook.clone())));
        }
        if field != self.field {
            *self = Self { field, ..Self::default() };
        }
        let rulebook = Arc::clone(battle.rules());
        self.source = Some(FieldSource { rulebook, league: shell.league(), library: shell.library(), wants_library });
    }

    pub fn work(&mut self, ctx: &Context, shell: &mut Shell) {
        if self.job.input().is_none()
            && let (Some(field), Some(player)) = (self.field.clone(), self.players.latest.clone())
        {
            let earlier = self.players.earlier.clone();
            self.job.start(ctx, (), move |worker| forecast(&field, &player, earlier.as_ref(), worker));
            ctx.request_repaint();
        }
        if self.job.poll() {
            self.players.is_latest_playable = self.job.output().is_some();
            self.statistics = self.figures().map(|figures| {
                let mut statistics = Statistics::of(&figures.matchup, Side::Blue, &figures.study.tiles);
                statistics.is_league = true;
                Rc::new(statistics)
            });
            self.record(shell);
            ctx.request_repaint();
        }
    }

    /// The settled forecast is played on the league's own seeds, so it counts as the player's result there.
    fn record(&self, shell: &mut Shell) {
        let Some(figures) = self.figures() else { return };
        let competition = shell.career.current();
        if !self.is_running() && figures.excess.is_none() && *figures.field == *competition.field {
            let result = competition.league.result_of(&figures.player, figures.study.score.clone());
            standings::record(&result, shell);
        }
    }

    pub fn is_league(&self) -> bool {
        self.field.as_ref().is_some_and(|field| field.is_league)
    }

    pub fn is_empty(&self) -> bool {
        self.field.as_ref().is_some_and(|field| field.opponents.is_empty())
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn figures(&self) -> Option<&FieldFigures> {
        self.job.output()
    }

    /// The figures from before the last edit stand in until the first new ones come.
    pub fn latest_figures(&self) -> Option<&FieldFigures> {
        self.job.latest_output()
    }

    pub fn error(&self) -> Option<&Error> {
        self.job.result()?.as_ref().err()
    }
}

/// It ends on exactly the field's own seeds, so that the score is the one that the league gives.
fn forecast(
    field: &Arc<Field>,
    player: &Army,
    earlier: Option<&Army>,
    worker: &Worker<FieldFigures>,
) -> Result<FieldFigures> {
    let bouts = field.bouts(player, worker.progress)?;
    let earlier = earlier.map(|earlier| field.bouts_of_checked(earlier, worker.progress)).transpose()?;
    let figures = |study: &FieldStudy| FieldFigures {
        field: Arc::clone(field),
        player: player.clone(),
        matchup: bouts.as_blue().clone(),
        study: study.clone(),
        excess: field.excess(player),
    };
    let totals: Vec<u64> =
        FIRST_TOTALS.into_iter().filter(|&total| total < field.battles).chain([field.battles]).collect();
    let mut study = FieldStudy::default();
    for batch in stages(field.terms.seed, &totals, field.contest.sides().len() as u64) {
        study.merge(FieldStudy::of(&bouts, earlier.as_ref(), batch, worker.progress)?);
        worker.partial(figures(&study));
    }
    Ok(figures(&study))
}
