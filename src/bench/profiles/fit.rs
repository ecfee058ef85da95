//! Fits the kinds' auto-resolve profiles, so that squads score as they do on the grid.

use std::sync::Arc;

use serde_json::json;

use super::scores::ScoreTable;
use super::{opponents, without_profiles};
use crate::formats::builtin;
use crate::problem::Result;
use crate::rulebook::{Profile, Rulebook};

const GRID_BATTLES: u64 = 200;
/// For each pair of squads, in each trial of a change.
const TRIAL_BATTLES: u64 = 16;
/// Each pass moves a number by this share of its span at a time.
const STRIDES: [f64; 3] = [0.3, 0.15, 0.08];
/// What moving one number over its whole span must gain, so that a kind keeps its character unless the squads say so.
const PRICE_OF_STRAYING: f64 = 0.003;

/// A number of a profile that is fitted. The rest stay as they are derived.
struct FittedNumber {
    name: &'static str,
    of: fn(&mut Profile) -> &mut i32,
    least: i32,
    most: i32,
}

const NUMBERS: [FittedNumber; 4] = [
    FittedNumber { name: "life", of: |profile| &mut profile.life, least: 20, most: 100 },
    FittedNumber { name: "impact", of: |profile| &mut profile.impact, least: 4, most: 100 },
    FittedNumber { name: "level", of: |profile| &mut profile.level, least: 1, most: 10 },
    FittedNumber { name: "armour", of: |profile| &mut profile.armour, least: 0, most: 40 },
];

impl FittedNumber {
    fn span(&self) -> f64 {
        f64::from(self.most - self.least)
    }

    fn read(&self, mut profile: Profile) -> i32 {
        *(self.of)(&mut profile)
    }

    /// The rulebook with this number of one kind moved by a share of its span.
    fn moved(&self, rulebook: &Rulebook, kind: usize, share: f64) -> Arc<Rulebook> {
        let mut moved = rulebook.clone();
        let mut profile = moved.kinds[kind].profile();
        let value = self.read(profile) + (share * self.span()).round() as i32;
        *(self.of)(&mut profile) = value.clamp(self.least, self.most);
        moved.kinds[kind].profile = Some(profile);
        Arc::new(moved)
    }
}

/// Prints each kind's `profile` for the arena rulebook. It starts from the derived ones, and always gives the same.
pub fn run() -> Result<()> {
    let squads = opponents();
    let on_grid = ScoreTable::on_grid(&squads, builtin::arena(), GRID_BATTLES)?;
    let misfit = |rulebook: &Arc<Rulebook>| -> Result<f64> {
        let distance = ScoreTable::auto_resolved(&squads, rulebook, TRIAL_BATTLES)?.distance_to(&on_grid);
        Ok(distance + PRICE_OF_STRAYING * straying(rulebook))
    };
    let mut best = without_profiles(builtin::arena());
    let mut least_misfit = misfit(&best)?;
    for stride in STRIDES {
        for number in &NUMBERS {
            for kind in 0..best.kinds.len() {
                for share in [stride, -stride] {
                    loop {
                        let candidate = number.moved(&best, kind, share);
                        let own_misfit = misfit(&candidate)?;
                        if own_misfit >= least_misfit {
                            break;
                        }
                        best = candidate;
                        least_misfit = own_misfit;
                    }
                }
            }
        }
    }
    for kind in &best.kinds {
        let numbers = NUMBERS.iter().map(|number| (number.name.to_owned(), json!(number.read(kind.profile()))));
        println!("{}: {}", kind.name, json!({"profile": serde_json::Map::from_iter(numbers)}));
    }
    Ok(())
}

/// The squares of how far each number is from the derived one, in spans.
fn straying(rulebook: &Rulebook) -> f64 {
    let mut sum = 0.0;
    for kind in &rulebook.kinds {
        for number in &NUMBERS {
            let distance = number.read(kind.profile()) - number.read(kind.derived_profile());
            sum += (f64::from(distance) / number.span()).powi(2);
        }
    }
    sum
}
