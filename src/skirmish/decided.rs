//! When a fight is so far decided that auto-resolve may skip the rest of it.

use super::forecast::trial_seeds;
use super::{AttackMethod, Battlefield, Game, Player};
use crate::battle::{Battle, Ending, Flank, Matchup, Nobody, Pricer, Side, Winner};
use crate::jobs::Progress;
use crate::problem::{Error, Result};
use crate::words::quoted;

/// What makes a fight decided, for the player to read.
pub const DECIDED: &str = "the attacker has twice the health, and one of its commands wins nine fights in ten";

const HEALTH_RATIO: i64 = 2;
const TRIES: u32 = 50;
const MOST_FAILURES: u32 = TRIES / 10;
/// A fight that no captain has lost by then is not won.
pub const ROUNDS_TO_THE_END: u32 = 20;

impl Battlefield {
    /// Whether the first of `squads` has the second beaten both by numbers, which is what auto-resolve goes by, and
    /// on the grid. So auto-resolve never wins a fight that the programs would not have won.
    pub fn is_decided(&self, squads: [usize; 2], from: Flank, progress: &Progress) -> Result<bool> {
        let squads = squads.map(|squad| &self.squads[squad]);
        let [attacker, defender] = squads;
        if attacker.total_health().left < HEALTH_RATIO * defender.total_health().left {
            return Ok(false);
        }
        let mut pricer = Pricer::new(&self.rulebook)?;
        for method in attacker.grid_methods() {
            let battle = Battle { rounds: ROUNDS_TO_THE_END, ..self.battle_of(squads, from, &method) };
            if nearly_always_wins(&Matchup::new(&battle)?, &mut pricer, progress)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn nearly_always_wins(matchup: &Matchup, pricer: &mut Pricer, progress: &Progress) -> Result<bool> {
    let mut failures = 0;
    for seed in trial_seeds(TRIES) {
        progress.check()?;
        let (verdict, _) = matchup.play(seed, pricer, &mut Nobody)?;
        if verdict.winner != Winner::Blue || verdict.ending != Ending::Captain {
            failures += 1;
        }
        if failures > MOST_FAILURES {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Game {
    /// Whether the rules keep auto-resolve from being used on a squad, as a human plays it.
    pub fn is_spared_auto_resolve(&self, squad: usize) -> bool {
        self.field.edition.limits_auto_resolve() && self.players[self.field.squads[squad].side] == Player::Human
    }

    /// Fails with the reason if the first of `squads`, a neighbour of the second, may not attack it that way.
    pub(super) fn allows_method(&self, squads: [usize; 2], method: &AttackMethod) -> Result<()> {
        let field = &self.field;
        if *method != AttackMethod::AutoResolve || !field.edition.limits_auto_resolve() {
            return Ok(());
        }
        let name = quoted(&field.squads[squads[Side::Red]].name);
        if self.is_spared_auto_resolve(squads[Side::Red]) {
            return Err(Error::new(format!("{name} is a human's squad, and auto-resolve is never forced on a human")));
        }
        if !field.is_decided(squads, field.flank_between(squads), &Progress::default())? {
            return Err(Error::new(format!("the fight with {name} cannot be auto-resolved until {DECIDED}")));
        }
        Ok(())
    }
}
