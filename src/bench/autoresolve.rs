//! Batches of auto-resolved battles.

use super::{median, row};
use crate::autoresolve::{Muster, Orders, Roster, RosterOdds};
use crate::battle::Side;
use crate::formats::{self, Links};
use crate::jobs::Progress;
use crate::odds::Batch;
use crate::problem::Result;

pub fn run() -> Result<()> {
    let patrol: Roster = formats::from_text(include_str!("../../examples/rosters/patrol_ambush.json"), Links::Sealed)?;
    for (scale, battles) in [(1, 50_000), (10, 3000), (50, 200)] {
        let mut roster = patrol.clone();
        for soldier in roster.sides.iter_mut().flatten() {
            soldier.count *= scale;
        }
        let muster = Muster::new(&roster)?;
        let batch = Batch { first_seed: 1, battles, threads: 1 };
        let (time, odds) = median(7, || RosterOdds::count(&muster, &Orders::default(), batch, &Progress::default()))?;
        let seconds = time.as_secs_f64();
        let shots = odds.attacks.iter().sum::<u64>() as f64;
        row(
            &format!("{} against {}, one thread", roster.headcount(Side::Blue), roster.headcount(Side::Red)),
            format!(
                "{:.0} battles/s, {:.0} shots a battle, {:.0} ns a shot",
                battles as f64 / seconds,
                shots / battles as f64,
                seconds * 1e9 / shots
            ),
        );
    }
    Ok(())
}
