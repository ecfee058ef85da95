//! Whether a squad that is strong on the grid is strong when it is auto-resolved.

pub mod fit;
mod scores;

use std::sync::Arc;

use super::row;
use crate::battle::Army;
use crate::formats::arena::leagues;
use crate::formats::builtin;
use crate::jobs::Progress;
use crate::problem::Result;
use crate::program::Program;
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::search::{Search, Style};
use scores::ScoreTable;

/// For each pair of squads.
const BATTLES: u64 = 400;
const UNSEEN_SQUADS: u32 = 25;
/// Each unseen squad is searched for with this many more changes than the one before.
const EFFORT_STEP: u32 = 40;

pub(super) fn run() -> Result<()> {
    let opponents = opponents();
    let unseen = unseen_squads(&opponents)?;
    for (squads, which) in [(&opponents, "league opponents"), (&unseen, "squads that the fit never saw")] {
        let on_grid = ScoreTable::on_grid(squads, builtin::arena(), BATTLES)?;
        for (rulebook, profiles) in [(builtin::arena(), "fitted"), (&without_profiles(builtin::arena()), "derived")] {
            let auto_resolved = ScoreTable::auto_resolved(squads, rulebook, BATTLES)?;
            let correlation = on_grid.rank_correlation(&auto_resolved);
            let distance = 100.0 * on_grid.distance_to(&auto_resolved);
            let title = format!("{} {which}, {profiles} profiles", squads.len());
            row(&title, format!("rank correlation {correlation:.2}; scores {distance:.0} points apart"));
        }
    }
    Ok(())
}

fn opponents() -> Vec<Arc<Program>> {
    let opponents = leagues().iter().flat_map(|league| &league.opponents);
    opponents.map(|opponent| Arc::clone(&opponent.army.program)).collect()
}

/// From random ones to fairly good ones, all with the whole budget to spend.
fn unseen_squads(opponents: &[Arc<Program>]) -> Result<Vec<Arc<Program>>> {
    let rulebook = LinkedRulebook::from(Arc::clone(builtin::arena()));
    let armies: Vec<Army> = opponents.iter().map(|program| Army::new(Arc::clone(program))).collect();
    let mut squads = Vec::new();
    for number in 0..UNSEEN_SQUADS {
        let search = Search::new(&rulebook, &armies, Style::Branching, number * EFFORT_STEP);
        let design = search.run(number.into(), &Progress::default())?;
        squads.push(Arc::new(design.program("Unseen", &rulebook)));
    }
    Ok(squads)
}

fn without_profiles(rulebook: &Rulebook) -> Arc<Rulebook> {
    let mut rulebook = rulebook.clone();
    for kind in &mut rulebook.kinds {
        kind.profile = None;
    }
    Arc::new(rulebook)
}
