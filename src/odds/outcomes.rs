//! Who wins a batch of grid battles, and how.

use super::{Batch, Count, Histogram, Merge, Rate};
use crate::battle::{Ending, Matchup, Nobody, Verdict, Winner};
use crate::jobs::Progress;
use crate::problem::Result;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcomes {
    pub battles: u64,
    pub beats: u64,
    /// By winner, then by ending.
    endings: [[Count; 2]; 3],
    pub rounds: Histogram,
}

impl Outcomes {
    pub fn count(matchup: &Matchup, batch: Batch, progress: &Progress) -> Result<Self> {
        batch.run(
            progress,
            || matchup.pricer(),
            |pricer, index, outcomes: &mut Self| {
                outcomes.note(index, matchup.play(batch.seed(index), pricer, &mut Nobody)?.0);
                Ok(())
            },
        )
    }

    #[inline]
    pub fn note(&mut self, index: u64, verdict: Verdict) {
        self.battles += 1;
        self.beats += u64::from(verdict.beats);
        self.endings[verdict.winner as usize][verdict.ending as usize].note(index);
        self.rounds.note(verdict.rounds.into(), index);
    }

    pub fn ended(&self, winner: Winner, ending: Ending) -> Count {
        self.endings[winner as usize][ending as usize]
    }

    pub fn won_by(&self, winner: Winner) -> Count {
        self.ended(winner, Ending::Captain).plus(self.ended(winner, Ending::Points))
    }

    pub fn rate(&self, winner: Winner) -> Rate {
        Rate { hits: self.won_by(winner).battles, tries: self.battles }
    }
}

impl Merge for Outcomes {
    fn merge(&mut self, other: Self) {
        self.battles += other.battles;
        self.beats += other.beats;
        self.endings.merge(other.endings);
        self.rounds.merge(other.rounds);
    }
}
