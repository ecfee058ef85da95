//! What an attack is likely to do, from trying it with other seeds than the game's.

use super::attack::{PreparedAttack, worth};
use super::{AttackMethod, Battlefield, MapSquad};
use crate::battle::{Battle, Flank, Pricer, Side};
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
    /// The mean of the worth lost, which weighs the captain and the squad's place on the map too.
    worth: f32,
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
        let worth_left: i64 = tries.iter().map(|health| worth(health.iter().sum(), health[squad.captain()])).sum();
        Self {
            worth: worth(before, squad.captain_health().left) as f32 - worth_left as f32 / count,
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

    /// How much better the attacker comes out of it than the defender, in health.
    pub fn advantage(&self) -> f32 {
        self.losses[Side::Red].worth - self.losses[Side::Blue].worth
    }

    /// `battle` is between `squads`.
    pub(super) fn of(
        squads: [&MapSquad; 2],
        battle: &Battle,
        method: &AttackMethod,
        pricer: &mut Pricer,
        progress: &Progress,
    ) -> Result<Self> {
        let attack = PreparedAttack::new(battle, method)?;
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
    /// The forecast of each way in which the first of `squads` could attack the second. Where the edition limits
    /// auto-resolve, that is among them only if the fight is decided. It fails only if cancelled.
    pub fn forecasts(&self, squads: [usize; 2], from: Flank, progress: &Progress) -> Result<Vec<MethodForecast>> {
        let may_auto_resolve =
            !self.edition.limits_auto_resolve() || self.is_decided(squads, from, progress) == Ok(true);
        let squads = squads.map(|squad| &self.squads[squad]);
        let mut methods: Vec<AttackMethod> = squads[Side::Blue].methods().collect();
        methods.retain(|method| may_auto_resolve || *method != AttackMethod::AutoResolve);
        progress.expect(methods.len() as u64 * u64::from(AttackForecast::TRIES));

        let mut pricer = Pricer::new(&self.rulebook);
        let mut forecasts = Vec::new();
        for method in methods {
            let forecast = match &mut pricer {
                Ok(pricer) => {
                    AttackForecast::of(squads, &self.battle_of(squads, from, &method), &method, pricer, progress)
                }
                Err(error) => Err(error.clone()),
            };
            progress.check()?;
            forecasts.push((method, forecast));
        }
        Ok(forecasts)
    }
}
