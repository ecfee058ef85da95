//! Plays an attack with trial seeds, and remembers how it went for as long as its squads stay as they are.

use std::collections::HashMap;

use crate::battle::{Flank, Pricer, Side};
use crate::jobs::Progress;
use crate::problem::Result;
use crate::program::Letter;
use crate::skirmish::attack::{PreparedAttack, worth};
use crate::skirmish::forecast::trial_seeds;
use crate::skirmish::{AttackMethod, Battlefield, MapSquad};

/// A squad, perhaps changed for the sake of argument, and its index in the field.
pub(super) type Party<'a> = (usize, &'a MapSquad);

/// All that can differ between two versions of a squad that has not fought in between.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    squad: usize,
    formation: Letter,
    turn: u8,
    defence: Option<String>,
}

impl Variant {
    pub fn of((index, squad): Party) -> Self {
        Self {
            squad: index,
            formation: squad.formation(),
            turn: squad.army.start.turn,
            defence: squad.army.command.clone(),
        }
    }
}

/// Added up over all tries of an attack.
#[derive(Clone, Copy, Default)]
pub(super) struct TrialTotals {
    /// The attacker's, then the defender's.
    pub worth_lost: [i64; 2],
    /// How often the defender left the map.
    pub routs: u32,
}

/// It only saves time: the computer plays the same with an empty one. It serves one side for one turn.
#[derive(Default)]
pub struct TrialMemory {
    known: HashMap<([Variant; 2], Flank, AttackMethod), TrialTotals>,
}

/// An attack to try, and how often.
pub(super) struct TrialAttack<'a> {
    pub parties: [Party<'a>; 2],
    pub from: Flank,
    pub method: &'a AttackMethod,
    pub tries: u32,
}

impl TrialMemory {
    /// Call it when these two have fought.
    pub fn forget(&mut self, squads: [usize; 2]) {
        self.known.retain(|(variants, ..), _| variants.iter().all(|variant| !squads.contains(&variant.squad)));
    }

    pub(super) fn totals(
        &mut self,
        field: &Battlefield,
        trial: &TrialAttack,
        pricer: &mut Pricer,
        progress: &Progress,
    ) -> Result<TrialTotals> {
        let key = (trial.parties.map(Variant::of), trial.from, trial.method.clone());
        if let Some(&totals) = self.known.get(&key) {
            return Ok(totals);
        }
        let squads = trial.parties.map(|(_, squad)| squad);
        let attack = PreparedAttack::new(&field.battle_of(squads, trial.from, trial.method), trial.method)?;
        let captains = squads.map(MapSquad::captain);
        let before = squads.map(|squad| worth(squad.total_health().left, squad.captain_health().left));
        let mut totals = TrialTotals::default();
        for seed in trial_seeds(trial.tries) {
            progress.advance(1)?;
            let health = attack.play(seed, pricer)?;
            for role in Side::BOTH {
                totals.worth_lost[role] +=
                    before[role] - worth(health[role].iter().sum(), health[role][captains[role]]);
            }
            totals.routs += u32::from(health[Side::Red][captains[Side::Red]] == 0);
        }
        self.known.insert(key, totals);
        Ok(totals)
    }
}
