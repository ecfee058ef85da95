//! One attack: the battle that it is, and what it leaves of both squads.

use std::fmt;
use std::sync::Arc;

use super::{Battlefield, MapSquad};
use crate::autoresolve::Squads;
use crate::battle::{Army, Battle, Flank, Matchup, Nobody, Pricer, Side};
use crate::problem::Result;
use crate::program::MAX_UNITS;

/// How a squad attacks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AttackMethod {
    Command(String),
    DefaultAttack,
    AutoResolve,
}

impl AttackMethod {
    pub fn command(&self) -> Option<&str> {
        match self {
            Self::Command(name) => Some(name),
            Self::DefaultAttack | Self::AutoResolve => None,
        }
    }
}

impl From<Option<String>> for AttackMethod {
    fn from(command: Option<String>) -> Self {
        command.map_or(Self::DefaultAttack, Self::Command)
    }
}

impl fmt::Display for AttackMethod {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Command(name) => name,
            Self::DefaultAttack => "Default attack",
            Self::AutoResolve => "Auto-resolve",
        })
    }
}

/// Each unit's health, for the attacker and for the defender.
pub(super) type SquadHealth = [[i64; MAX_UNITS]; 2];

/// What being on the map at all is worth, in health.
const PRESENCE: i64 = 40;

/// What a squad is worth, in health. The captain's counts three times, as the rest goes with it.
pub(super) fn worth(total_health: i64, captain_health: i64) -> i64 {
    if captain_health > 0 { PRESENCE + total_health + 2 * captain_health } else { 0 }
}

/// An attack that was made. Its pairs hold the attacker first, who is the battle's Blue on either side of the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    pub turn: u32,
    pub squads: [usize; 2],
    /// With the seed that it was played with.
    pub battle: Battle,
    pub auto_resolved: bool,
    /// Each unit's afterwards.
    pub health: [Vec<i64>; 2],
}

impl Attack {
    pub fn method(&self) -> AttackMethod {
        if self.auto_resolved {
            AttackMethod::AutoResolve
        } else {
            self.battle.armies[Side::Blue].command.clone().into()
        }
    }

    /// Each unit's name, with its health before and after.
    fn units(&self, role: Side) -> impl Iterator<Item = (&str, i64, i64)> {
        let before = &self.battle.armies[role].start.health;
        before.iter().zip(&self.health[role]).map(|((name, before), &after)| (name.as_str(), *before, after))
    }

    /// Below 0 if more was healed than lost.
    pub fn damage_to(&self, role: Side) -> i64 {
        self.units(role).map(|(_, before, after)| before - after).sum()
    }

    pub fn killed(&self, role: Side) -> impl Iterator<Item = &str> {
        self.units(role).filter(|&(_, before, after)| before > 0 && after == 0).map(|(name, ..)| name)
    }
}

/// An attack that is ready to be played with any seed.
pub(super) enum PreparedAttack {
    OnGrid(Box<Matchup>),
    Auto(Box<Squads>),
}

impl PreparedAttack {
    pub fn new(battle: &Battle, method: &AttackMethod) -> Result<Self> {
        Ok(match method {
            AttackMethod::AutoResolve => Self::Auto(Box::new(Squads::new(battle)?)),
            AttackMethod::Command(_) | AttackMethod::DefaultAttack => Self::OnGrid(Box::new(Matchup::new(battle)?)),
        })
    }

    pub fn play(&self, seed: u64, pricer: &mut Pricer) -> Result<SquadHealth> {
        match self {
            Self::OnGrid(matchup) => {
                let (_, state) = matchup.play(seed, pricer, &mut Nobody)?;
                Ok(state.squads.map(|squad| squad.health.map(i64::from)))
            }
            Self::Auto(squads) => {
                let mut padded = SquadHealth::default();
                for (slots, health) in padded.iter_mut().zip(squads.play(seed).health) {
                    for (slot, left) in slots.iter_mut().zip(health) {
                        *slot = left.into();
                    }
                }
                Ok(padded)
            }
        }
    }
}

impl Battlefield {
    /// The battle that an attack would be, with the attacker as Blue.
    pub fn battle_of(&self, [attacker, defender]: [&MapSquad; 2], from: Flank, method: &AttackMethod) -> Battle {
        let attacking = Army { command: method.command().map(str::to_owned), ..attacker.army.clone() };
        let battle = Battle::new([attacking, defender.army.clone()], Arc::clone(&self.rulebook).into());
        Battle { from, rounds: self.edition.rounds(), ..battle }
    }

    /// The side of the second of two neighbours that the first stands on.
    pub fn flank_between(&self, squads: [usize; 2]) -> Flank {
        let [attacker, defender] = squads.map(|squad| self.squads[squad].post);
        defender.flank_toward(attacker.cell).unwrap_or_default()
    }

    /// Plays an allowed attack. If a blow cannot be priced, nothing changes.
    pub(super) fn fight(&mut self, squads: [usize; 2], method: &AttackMethod, seed: u64) -> Result<Attack> {
        let parties = squads.map(|squad| &self.squads[squad]);
        let battle = Battle { seed, ..self.battle_of(parties, self.flank_between(squads), method) };
        match PreparedAttack::new(&battle, method)? {
            PreparedAttack::OnGrid(matchup) => {
                let (_, state) = matchup.play(seed, &mut matchup.pricer()?, &mut Nobody)?;
                for role in Side::BOTH {
                    let army = &mut self.squads[squads[role]].army;
                    army.start = state.carried_over(role, &army.program);
                    army.formation = Some(state.squads[role].formation);
                }
            }
            PreparedAttack::Auto(auto) => {
                for (squad, health) in squads.into_iter().zip(auto.play(seed).health) {
                    let units = self.squads[squad].army.start.health.iter_mut();
                    for ((_, own), left) in units.zip(health) {
                        *own = left.into();
                    }
                }
            }
        }
        let health = squads.map(|squad| self.squads[squad].army.start.health.iter().map(|&(_, left)| left).collect());
        Ok(Attack { turn: self.turn, squads, battle, auto_resolved: *method == AttackMethod::AutoResolve, health })
    }
}
