//! What an attack is likely to do, from trying it with other seeds than the game's.

use super::attack::{PreparedAttack, battle_of};
use super::{AttackMethod, Battlefield, MapSquad};
use crate::battle::{Flank, Pricer, Side};
use crate::chance::Dice;
use crate::jobs::Progress;
use crate::problem::Result;

/// Every forecast tries the same seeds, so that two choices differ by their merits and not by their luck.
const TRIAL_SEEDS: u64 = 0x666f_7265_6361_7374;

#[derive(Clone, Debug, PartialEq)]
pub struct AttackForecast {
    /// On the attacker, and on the defender.
    pub losses: [Losses; 2],
}

/// What an attack costs one of its squads.
#[derive(Clone, Debug, PartialEq)]
pub struct Losses {
    /// The mean of the health lost, less any healed.
    pub damage: f32,
    /// Eight tries in ten lie between these.
    pub usual_damage: [i64; 2],
    /// The chance that each unit is killed.
    pub deaths: Vec<f32>,
    /// The chance that the captain is killed, and the squad with it.
    pub rout: f32,
}

impl Losses {
    fn of(squad: &MapSquad, tries: &[&[i64]]) -> Self {
        let count = tries.len() as f32;
        let before = squad.total_health().left;
        let mut damages: Vec<i64> = tries.iter().map(|health| before - health.iter().sum::<i64>()).collect();
        damages.sort_unstable();
        let tenth = damages.len() / 10;
        let dies = |unit: usize| tries.iter().filter(|health| squad.health(unit) > 0 && health[unit] == 0).count();
        let deaths: Vec<f32> = (0..squad.program().units.len()).map(|unit| dies(unit) as f32 / count).collect();
        Self {
            damage: damages.iter().sum::<i64>() as f32 / count,
            usual_damage: [damages[tenth], damages[damages.len() - 1 - tenth]],
            rout: deaths[squad.captain()],
            deaths,
        }
    }

    /// How many units are killed, on average.
    pub fn units_killed(&self) -> f32 {
        self.deaths.iter().sum()
    }
}

pub(super) fn trial_seeds(count: u32) -> impl Iterator<Item = u64> {
    let mut dice = Dice::new(TRIAL_SEEDS);
    (0..count).map(move |_| dice.seed())
}

impl AttackForecast {
    pub const TRIES: u32 = 400;

    fn of(squads: [&MapSquad; 2], attack: &PreparedAttack, pricer: &mut Pricer, progress: &Progress) -> Result<Self> {
        let mut tries = Vec::new();
        for seed in trial_seeds(Self::TRIES) {
            progress.advance(1)?;
            tries.push(attack.play(seed, pricer)?);
        }
        let losses = Side::BOTH.map(|role| {
            let own: Vec<&[i64]> = tries.iter().map(|both| &both[role][..]).collect();
            Losses::of(squads[role], &own)
        });
        Ok(Self { losses })
    }
}

/// A way to attack, with its forecast or the error of a patch that it meets.
pub type MethodForecast = (AttackMethod, Result<AttackForecast>);

impl Battlefield {
    /// The forecast of each way in which the first of `squads` could attack the second. It fails only if cancelled.
    pub fn forecasts(&self, squads: [usize; 2], from: Flank, progress: &Progress) -> Result<Vec<MethodForecast>> {
        let squads = squads.map(|squad| &self.squads[squad]);
        let mut pricer = Pricer::new(&self.rulebook);
        let mut forecast = |method: &AttackMethod| {
            let pricer = pricer.as_mut().map_err(|error| error.clone())?;
            let attack = PreparedAttack::new(&battle_of(squads, from, method, &self.rulebook), method)?;
            AttackForecast::of(squads, &attack, pricer, progress)
        };
        progress.expect(squads[Side::Blue].methods().count() as u64 * u64::from(AttackForecast::TRIES));
        let mut forecasts = Vec::new();
        for method in squads[Side::Blue].methods() {
            let result = forecast(&method);
            progress.check()?;
            forecasts.push((method, result));
        }
        Ok(forecasts)
    }
}
