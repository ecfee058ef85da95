//! The endless ladder: each challenger is bred to beat the player's champion, and the earlier ones stay.

use super::{League, LeagueResult, Opponent};
use crate::battle::Army;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EndlessLadder {
    /// Oldest first.
    pub challengers: Vec<Opponent>,
    /// How many of them the champion beats. The one after those, if there is one, is waiting.
    pub rungs_climbed: usize,
    /// The program that climbed the latest rung.
    pub champion: Option<Army>,
}

impl EndlessLadder {
    pub fn needs_a_challenger(&self) -> bool {
        self.rungs_climbed >= self.challengers.len()
    }

    /// Every challenger so far, within the limits of the `last` league.
    pub fn league(&self, last: &League) -> League {
        League {
            name: format!("Endless ladder, rung {}", self.rungs_climbed + 1),
            description: "Each challenger is bred to beat your champion. Beat it, and every earlier one too.".into(),
            opponents: self.challengers.clone(),
            ..last.clone()
        }
    }

    /// Gives whether `result` climbs a rung.
    pub fn note(&mut self, result: &LeagueResult) -> bool {
        let met_them_all = result.score.opponents.len() == self.challengers.len();
        if self.needs_a_challenger() || !met_them_all || !result.is_won() {
            return false;
        }
        self.rungs_climbed = self.challengers.len();
        self.champion = Some(Army { path: None, ..result.player.clone() });
        true
    }

    /// Takes another window's ladder if that has come further. Gives whether it did.
    pub fn merge(&mut self, other: &Self) -> bool {
        let height = |ladder: &Self| (ladder.rungs_climbed, ladder.challengers.len());
        let is_further = height(other) > height(self);
        if is_further {
            *self = other.clone();
        }
        is_further
    }
}
