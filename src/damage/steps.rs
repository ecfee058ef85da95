//! The native steps. Each reaches the others through [`Steps`], so that a patch can stand in for any.

use super::factor::Factor;
use super::{Blow, Constants, Ends, NativeBonus, Price, Stack};
use crate::problem::{Error, Result};

/// The top layer of the calculator. The defaults are the native rules.
pub trait Steps: Sized {
    fn constants(&self) -> &Constants;

    fn base_damage(&self, blow: &Blow) -> Result<[f64; 2]> {
        base_damage(self, blow)
    }

    fn base_damage_bless_curse(&self, blow: &Blow) -> Result<[f64; 2]> {
        base_damage_bless_curse(self, blow)
    }

    fn base_damage_single(&self, blow: &Blow) -> Result<[f64; 2]> {
        Ok(base_damage_single(blow))
    }

    fn attack(&self, blow: &Blow) -> Result<f64> {
        attack(self, blow)
    }

    fn attack_ignored(&self, blow: &Blow) -> Result<f64> {
        Ok(attack_ignored(blow, blow.attacker.attack.max(0).into()))
    }

    /// Frenzy and slayer belong to Heroes 3 alone, so only patches make these two worth anything.
    fn attack_from_frenzy(&self, _: &Blow) -> Result<f64> {
        Ok(0.0)
    }

    fn attack_from_slayer(&self, _: &Blow) -> Result<f64> {
        Ok(0.0)
    }

    fn defense(&self, blow: &Blow) -> Result<f64> {
        defense(self, blow)
    }

    fn defense_ignored(&self, blow: &Blow) -> Result<f64> {
        Ok(defense_ignored(&blow.attacker, blow.shooting, blow.defender.defense.max(0).into()))
    }

    /// Hands every factor's share to `take`, in order.
    #[inline]
    fn factors(&self, blow: &Blow, mut take: impl FnMut(f64)) -> Result<()> {
        Factor::try_each(
            #[inline(always)]
            |factor| factor.native(self, blow).map(&mut take),
        )
    }

    fn damage_cap(&self, blow: &Blow) -> Result<Option<f64>> {
        Ok(damage_cap(blow))
    }

    fn casualties(&self, blow: &Blow, damage: Ends) -> Result<Ends> {
        Ok(casualties(blow, damage))
    }
}

impl Steps for Constants {
    fn constants(&self) -> &Constants {
        self
    }
}

pub fn calculate(steps: &impl Steps, blow: &Blow) -> Result<Price> {
    let base = steps.base_damage(blow)?;
    let mut raised = 1.0;
    let mut left = 1.0;
    steps.factors(blow, |share| {
        if share > 0.0 {
            raised += share;
        } else if share < 0.0 {
            left *= 1.0 + share.max(-1.0);
        }
    })?;
    let cap = steps.damage_cap(blow)?.map_or(i64::MAX, |cap| cap as i64);
    // Casting rounds toward zero, which is `floor` for everything that the minimum of 1 lets through.
    let scaled = |scale: f64| base.map(|end| ((end * scale) as i64).max(1).min(cap));
    let damage = scaled(raised * left);
    Ok(Price { damage, kills: steps.casualties(blow, damage)?, before_defense: scaled(raised) })
}

#[inline]
pub fn base_damage(steps: &impl Steps, blow: &Blow) -> Result<[f64; 2]> {
    Ok(steps.base_damage_bless_curse(blow)?.map(|end| end * f64::from(blow.attacker.count)))
}

#[inline]
pub fn base_damage_bless_curse(steps: &impl Steps, blow: &Blow) -> Result<[f64; 2]> {
    let [low, high] = steps.base_damage_single(blow)?;
    if low > high {
        return Err(upside_down(low, high));
    }
    let bonuses = &blow.attacker.bonuses;
    let shift = f64::from(bonuses.value(NativeBonus::AlwaysMaximumDamage))
        - f64::from(bonuses.value(NativeBonus::AlwaysMinimumDamage));
    let [low, high] = [low, high].map(|end| (end + shift).max(1.0));
    Ok(match (bonuses.has(NativeBonus::AlwaysMaximumDamage), bonuses.has(NativeBonus::AlwaysMinimumDamage)) {
        (true, false) => [high, high],
        (false, true) => [low, low],
        _ => [low, high],
    })
}

#[cold]
fn upside_down(low: f64, high: f64) -> Error {
    Error::new(format!("minimum damage {low} is above maximum damage {high}"))
}

#[inline]
pub fn base_damage_single(blow: &Blow) -> [f64; 2] {
    blow.attacker.damage.map(f64::from)
}

#[inline]
pub fn attack(steps: &impl Steps, blow: &Blow) -> Result<f64> {
    let own = f64::from(blow.attacker.attack.max(0));
    Ok(own + steps.attack_ignored(blow)? + steps.attack_from_frenzy(blow)? + steps.attack_from_slayer(blow)?)
}

/// What the defender's bonuses take off `attack`, as a change to add to it.
#[inline]
pub fn attack_ignored(blow: &Blow, attack: f64) -> f64 {
    let percent =
        blow.defender.bonuses.value_where(NativeBonus::EnemyAttackReduction, |bonus| bonus.counts_for(blow.shooting));
    if percent <= 0 {
        return 0.0;
    }
    (attack * (100.0 - f64::from(percent)) / 100.0).floor().max(0.0) - attack
}

#[inline]
pub fn defense(steps: &impl Steps, blow: &Blow) -> Result<f64> {
    Ok(f64::from(blow.defender.defense.max(0)) + steps.defense_ignored(blow)?)
}

/// What the bonuses of `reducer` take off `defense`, as a change to add to it.
#[inline]
pub fn defense_ignored(reducer: &Stack, shooting: bool, defense: f64) -> f64 {
    let percent = reducer.bonuses.value_where(NativeBonus::EnemyDefenceReduction, |bonus| bonus.counts_for(shooting));
    if percent <= 0 {
        return 0.0;
    }
    (defense - (f64::from(percent) / 100.0 * defense).floor() - 1.0).max(0.0) - defense
}

#[inline]
pub fn damage_cap(blow: &Blow) -> Option<f64> {
    let percent = blow.defender.bonuses.value(NativeBonus::DamageReceivedCap);
    if percent <= 0 {
        return None;
    }
    Some((f64::from(blow.defender.health.max(1)) * f64::from(percent) / 100.0).floor())
}

#[inline]
pub fn casualties(blow: &Blow, damage: Ends) -> Ends {
    let defender = &blow.defender;
    let first_health = i64::from(defender.first_health);
    let full_health = i64::from(defender.health.max(1));
    damage.map(|end| {
        if end < first_health {
            return 0;
        }
        let further_kills = end.saturating_sub(first_health) / full_health;
        further_kills.saturating_add(1).min(defender.count.into())
    })
}
