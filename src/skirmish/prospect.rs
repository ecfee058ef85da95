//! How a squad's commands would do in the fights that are open to it, for whoever is editing them.

use super::{AttackForecast, AttackMethod, Battlefield, MapSquad, SquadOptions};
use crate::battle::{Battle, Flank, Pricer, Side};
use crate::jobs::Progress;
use crate::problem::Result;

/// A fight that a squad could have with an enemy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encounter {
    Attack {
        enemy: usize,
        from: Flank,
    },
    /// The enemy attacks the squad's front, with whichever command does best against the answer.
    Defence {
        enemy: usize,
    },
}

/// One command in one encounter. The squad is Blue in the battle and first in the forecast, also when it defends:
/// from the front, colours make no difference.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    pub method: AttackMethod,
    pub battle: Battle,
    pub forecast: AttackForecast,
}

impl Encounter {
    pub fn enemy(self) -> usize {
        match self {
            Self::Attack { enemy, .. } | Self::Defence { enemy } => enemy,
        }
    }
}

impl Battlefield {
    /// The attacks that a squad can make in this turn, and the enemies that can attack it in their next.
    pub fn encounters_in_reach(&self, squad: usize) -> Vec<Encounter> {
        let own = &self.squads[squad];
        let openings = SquadOptions::of(self, squad).openings;
        let mut encounters = Vec::new();
        for (enemy, _) in self.standing(own.side.other()) {
            for opening in openings.iter().filter(|opening| opening.target == enemy) {
                encounters.push(Encounter::Attack { enemy, from: opening.from });
            }
            if self.openings(enemy, &self.next_reach(enemy), own.post).next().is_some() {
                encounters.push(Encounter::Defence { enemy });
            }
        }
        encounters
    }

    /// What is likeliest to come while nobody is in reach: the nearest enemy's front and sides, and its attack.
    pub fn encounters_ahead(&self, squad: usize) -> Vec<Encounter> {
        let Some(enemy) = self.nearest_enemy(squad) else { return Vec::new() };
        let attacks = [Flank::Front, Flank::Left, Flank::Right].map(|from| Encounter::Attack { enemy, from });
        attacks.into_iter().chain([Encounter::Defence { enemy }]).collect()
    }

    /// One for each of the ways in which `squad`, perhaps with an edited program, can fight on the grid.
    pub fn prospects(&self, squad: &MapSquad, encounter: Encounter, progress: &Progress) -> Result<Vec<Prospect>> {
        let mut pricer = Pricer::new(&self.rulebook)?;
        let enemy = &self.squads[encounter.enemy()];
        let (from, enemy_methods) = match encounter {
            Encounter::Attack { from, .. } => (from, vec![enemy.defence()]),
            Encounter::Defence { .. } => (Flank::Front, enemy.grid_methods().collect()),
        };
        let mut prospects = Vec::new();
        for method in squad.grid_methods() {
            let mut worst: Option<Prospect> = None;
            for enemy_method in &enemy_methods {
                let mut battle = self.battle_of([squad, enemy], from, &method);
                battle.armies[Side::Red].command = enemy_method.command().map(str::to_owned);
                let forecast = AttackForecast::of([squad, enemy], &battle, &method, &mut pricer, progress)?;
                if worst.as_ref().is_none_or(|worst| forecast.advantage() < worst.forecast.advantage()) {
                    worst = Some(Prospect { method: method.clone(), battle, forecast });
                }
            }
            prospects.extend(worst);
        }
        Ok(prospects)
    }
}
