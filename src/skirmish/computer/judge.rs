//! Tells what attacks are worth by playing them, within a count of simulations.

use std::collections::HashMap;

use super::Strength;
use super::memory::{Party, TrialAttack, TrialMemory, Variant};
use crate::battle::{Flank, Pricer, Side, Winner};
use crate::jobs::Progress;
use crate::problem::Result;
use crate::skirmish::{AttackMethod, Battlefield};

/// The commands of a squad that are tried, so that one squad cannot use up all simulations.
pub(super) const MOST_COMMANDS: usize = 8;
/// Auto-resolve stakes the whole squad and leaves no battle to watch, so it has to promise this much more.
const GAMBLE: f32 = 170.0;

/// How an attack goes on average.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Estimate {
    /// What the defender loses, less what the attacker does and cares about.
    pub gain: f32,
    /// The chance that the defender leaves the map.
    pub rout: f32,
}

pub(super) struct Judge<'a> {
    field: &'a Battlefield,
    strength: Strength,
    progress: &'a Progress,
    pricer: Pricer,
    memory: &'a mut TrialMemory,
    simulations_left: u32,
    known: HashMap<([Variant; 2], Flank, bool), (AttackMethod, Estimate)>,
}

impl<'a> Judge<'a> {
    pub fn new(
        field: &'a Battlefield,
        strength: Strength,
        memory: &'a mut TrialMemory,
        progress: &'a Progress,
    ) -> Result<Self> {
        let pricer = Pricer::new(&field.rulebook)?;
        let known = HashMap::new();
        Ok(Self { field, strength, progress, pricer, memory, simulations_left: strength.simulations, known })
    }

    /// How much the side to play minds its own losses. Waiting gains nothing for a side
    /// that would not win on points, so it grows bolder as the turns run out.
    pub fn care(&self) -> f32 {
        let field = self.field;
        let time_used = field.turn as f32 / field.map.turns as f32;
        let leads = field.leader_on_points() == Winner::from(field.to_play);
        self.strength.care * if leads { 0.9 } else { (1.0 - 2.0 * time_used).max(0.1) }
    }

    /// From then on, its estimates may be blanks.
    pub fn is_exhausted(&self) -> bool {
        self.simulations_left < self.strength.tries
    }

    /// The best way for the first to attack the second, auto-resolve included if the strength and the edition allow.
    pub fn best_attack(&mut self, parties: [Party; 2], from: Flank) -> Result<(AttackMethod, Estimate)> {
        let on_grid = self.best_on_grid(parties, from)?;
        if !self.strength.thorough || self.field.edition.limits_auto_resolve() {
            return Ok(on_grid);
        }
        let (method, auto) = self.best_of(parties, Flank::Front, true)?;
        let auto = Estimate { gain: auto.gain - GAMBLE * self.care(), ..auto };
        Ok(if auto.gain > on_grid.1.gain.max(0.0) { (method, auto) } else { on_grid })
    }

    /// The best of the attacker's ways to fight on the grid.
    pub fn best_on_grid(&mut self, parties: [Party; 2], from: Flank) -> Result<(AttackMethod, Estimate)> {
        self.best_of(parties, from, false)
    }

    fn best_of(&mut self, parties: [Party; 2], from: Flank, auto: bool) -> Result<(AttackMethod, Estimate)> {
        let key = (parties.map(Variant::of), from, auto);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let (_, attacker) = parties[Side::Blue];
        let mut methods: Vec<AttackMethod> = Vec::new();
        if auto {
            methods.push(AttackMethod::AutoResolve);
        } else {
            if self.field.edition.computer_tries_default_attack(attacker.program()) {
                methods.push(AttackMethod::DefaultAttack);
            }
            methods.extend(attacker.methods().filter(|method| method.command().is_some()).take(MOST_COMMANDS));
        }
        let mut best = (AttackMethod::DefaultAttack, Estimate { gain: f32::NEG_INFINITY, rout: 0.0 });
        for method in methods {
            let estimate = self.estimate(parties, from, &method)?;
            if estimate.gain >= best.1.gain {
                best = (method, estimate);
            }
        }
        self.known.insert(key, best.clone());
        Ok(best)
    }

    /// Once the simulations have run out, nothing more is known to be worth anything.
    fn estimate(&mut self, parties: [Party; 2], from: Flank, method: &AttackMethod) -> Result<Estimate> {
        let tries = self.strength.tries;
        let Some(left) = self.simulations_left.checked_sub(tries) else { return Ok(Estimate::default()) };
        self.simulations_left = left;

        let trial = TrialAttack { parties, from, method, tries };
        let totals = self.memory.totals(self.field, &trial, &mut self.pricer, self.progress)?;
        let (_, attacker) = parties[Side::Blue];
        let care = if attacker.side == self.field.to_play { self.care() } else { 1.0 };
        let gain = totals.worth_lost[Side::Red] as f32 - care * totals.worth_lost[Side::Blue] as f32;
        Ok(Estimate { gain: gain / tries as f32, rout: totals.routs as f32 / tries as f32 })
    }
}
