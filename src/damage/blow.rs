//! What the calculator is asked, and what it answers.

use std::sync::Arc;

use serde::Serialize;

use super::Bonuses;

/// The least and the most.
pub type Ends = [i64; 2];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blow {
    pub attacker: Stack,
    pub defender: Stack,
    pub shooting: bool,
    pub lucky: bool,
    pub unlucky: bool,
    pub death_blow: bool,
    pub double_damage: bool,
    pub range_penalty: bool,
    pub wall_penalty: bool,
    pub from_back: bool,
    pub charge_distance: i32,
    /// The percentage that the blow gains because its target is exposed; 0 if it is not.
    pub exposed: u32,
}

/// Creatures of one sort that fight as one. Cloning it allocates nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stack {
    pub creature: Option<Arc<str>>,
    pub count: i32,
    pub start_count: i32,
    /// Of one creature.
    pub damage: [i32; 2],
    pub attack: i32,
    pub defense: i32,
    /// Of one unhurt creature.
    pub health: i32,
    pub first_health: i32,
    pub bonuses: Bonuses,
}

/// What a blow is worth. Each pair is the least and the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Price {
    /// The damage dealt.
    pub damage: [i64; 2],
    /// How many of the defending creatures that kills.
    pub kills: [i64; 2],
    /// The damage with only the factors that raise it.
    pub before_defense: [i64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constants {
    pub attack_per_point: f64,
    pub attack_cap: f64,
    pub defense_per_point: f64,
    pub defense_cap: f64,
}

impl Default for Constants {
    fn default() -> Self {
        Self { attack_per_point: 0.05, attack_cap: 4.0, defense_per_point: 0.025, defense_cap: 0.7 }
    }
}

impl Constants {
    /// As rulebooks and patches spell them.
    pub const NAMES: [&str; 4] =
        ["attackFactorPerPoint", "attackFactorCap", "defenseFactorPerPoint", "defenseFactorCap"];

    /// What an attack that is `lead` points over the defence is worth.
    #[inline]
    pub fn lead_factor(&self, lead: f64) -> f64 {
        if lead > 0.0 {
            (self.attack_per_point * lead).min(self.attack_cap)
        } else {
            -(self.defense_per_point * -lead).min(self.defense_cap)
        }
    }

    pub fn named_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut f64)> {
        Self::NAMES.into_iter().zip([
            &mut self.attack_per_point,
            &mut self.attack_cap,
            &mut self.defense_per_point,
            &mut self.defense_cap,
        ])
    }

    pub fn named(mut self) -> Vec<(&'static str, f64)> {
        self.named_mut().map(|(name, value)| (name, *value)).collect()
    }
}
