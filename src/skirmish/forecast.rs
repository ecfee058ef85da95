//! What an attack is likely to do, from trying it with other seeds than the game's.

use super::attack::{Clash, battle_of};
use super::{AttackMethod, Battlefield, MapSquad};
use crate::battle::{Flank, Pricer, Side};
use crate::chance::Dice;
use crate::problem::Result;

/// Every forecast tries the same seeds, so that two choices differ by their merits and not by their luck.
const TRIAL_SEEDS: u64 = 0x666f_7265_6361_7374;

#[derive(Clone, Debug, PartialEq)]
pub struct AttackForecast {
    /// On the attacker, and on the defender.
    pub tolls: [Losses; 2],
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
        let (count, [before, _]) = (tries.len() as f32, squad.total_health());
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
    pub fn losses(&self) -> f32 {
        self.deaths.iter().sum()
    }
}

pub(super) fn trial_seeds(count: u32) -> impl Iterator<Item = u64> {
    let mut dice = Dice::new(TRIAL_SEEDS);
    (0..count).map(move |_| dice.seed())
}

impl AttackForecast {
    pub const TRIES: u32 = 400;
}

impl Battlefield {
    /// The forecast of each way in which the first of `squads` could attack the second.
    pub fn forecasts(&self, squads: [usize; 2], from: Flank) -> Vec<(AttackMethod, Result<AttackForecast>)> {
        let (squads, mut pricer) = (squads.map(|squad| &self.squads[squad]), Pricer::new(&self.rulebook));
        let mut forecast = |method: &AttackMethod| {
            let pricer = pricer.as_mut().map_err(|error| error.clone())?;
            let clash = Clash::new(&battle_of(squads, from, method, &self.rulebook), method)?;
            let tries =
                trial_seeds(AttackForecast::TRIES).map(|seed| clash.play(seed, pricer)).collect::<Result<Vec<_>>>()?;
            let toll = |role: Side| Losses::of(squads[role], &Vec::from_iter(tries.iter().map(|both| &both[role][..])));
            Ok(AttackForecast { tolls: Side::BOTH.map(toll) })
        };
        squads[Side::Blue].methods().map(|method| (method.clone(), forecast(&method))).collect()
    }
}
