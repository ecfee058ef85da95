//! One program attacks each of a field from all four sides.

use super::{Batch, Field, WinRecord};
use crate::battle::{Army, Battle, Flank, Side};
use crate::jobs::Progress;
use crate::problem::Result;
use crate::words::Keyword;

/// Blue against each opponent: a row for each, with a record for each flank. One opponent is compiled at a time.
pub fn gauntlet(battle: &Battle, opponents: &[Army], batch: Batch, progress: &Progress) -> Result<Vec<Vec<WinRecord>>> {
    let player = &battle.armies[Side::Blue];
    progress.expect(batch.battles.saturating_mul((opponents.len() * Flank::ALL.len()) as u64));
    let mut rows = Vec::new();
    for opponent in opponents {
        let mut field = Field::attacked_in(battle, vec![opponent.clone()]);
        field.bouts(player, progress)?;
        let mut row = Vec::new();
        for &flank in Flank::ALL {
            field.terms.from = flank;
            row.push(field.bouts_of_checked(player, progress)?.score(batch, progress)?.total());
        }
        rows.push(row);
    }
    Ok(rows)
}
