//! Two programs against one field, on the same seeds.

use super::{Batch, Bouts, FieldScore, Merge, Paired};
use crate::battle::{Pricer, Winner};
use crate::jobs::Progress;
use crate::problem::Result;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldChange {
    pub before: FieldScore,
    pub after: FieldScore,
    pub total: Paired,
    /// In the order of the field.
    pub opponents: Vec<Paired>,
}

impl FieldChange {
    /// Advances `progress` by one for each seed.
    pub fn between(before: &Bouts, after: &Bouts, batch: Batch, progress: &Progress) -> Result<Self> {
        let play = |pricer: &mut Pricer, index: u64, change: &mut Self| {
            let old_winners = before.winners(batch, index, pricer, progress)?;
            let new_winners = after.winners(batch, index, pricer, progress)?;
            change.note(after, batch, index, &old_winners, &new_winners);
            Ok(())
        };
        after.contest.seeds(batch).run(progress, || after.pricer(), play)
    }

    /// Takes the winners of one seed's bouts.
    pub(super) fn note(&mut self, bouts: &Bouts, batch: Batch, index: u64, before: &[Winner], after: &[Winner]) {
        let seed = batch.seed(index);
        let mut gains = vec![0; bouts.opponents()];
        for (bout, (&old, &new)) in bouts.on_seed(batch, index).zip(before.iter().zip(after)) {
            self.before.note(bout, seed, old);
            self.after.note(bout, seed, new);
            gains[bout.opponent] += bouts.contest.half_wins(new, bout.side) - bouts.contest.half_wins(old, bout.side);
        }
        self.total.note_seed(index, after.len() as u64, gains.iter().sum());
        self.opponents.resize(gains.len(), Paired::default());
        let battles_each = (after.len() / gains.len()) as u64;
        for (paired, gain) in self.opponents.iter_mut().zip(gains) {
            paired.note_seed(index, battles_each, gain);
        }
    }
}

impl Merge for FieldChange {
    fn merge(&mut self, other: Self) {
        self.before.merge(other.before);
        self.after.merge(other.after);
        self.total.merge(other.total);
        self.opponents.merge(other.opponents);
    }
}
