//! What several bonuses are worth together.

use super::{Bonus, BonusSource, ValueType};
use crate::words::Keyword;

/// The result is held to the range of a bonus value.
#[inline]
pub fn combine<'a>(bonuses: impl Iterator<Item = &'a Bonus> + Clone) -> i32 {
    let plain_sum = bonuses
        .clone()
        .try_fold(0_i64, |sum, bonus| (bonus.value_type == ValueType::Additive).then(|| sum + i64::from(bonus.value)));
    narrow(plain_sum.map_or_else(|| combine_mixed(bonuses), i128::from))
}

fn narrow(value: i128) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

#[cold]
fn combine_mixed<'a>(bonuses: impl Iterator<Item = &'a Bonus> + Clone) -> i128 {
    let mut source_percent = [0_i64; BonusSource::ALL.len()];
    for bonus in bonuses.clone() {
        let source = match bonus.value_type {
            ValueType::PercentToSource => bonus.source,
            ValueType::PercentToTargetType => bonus.target_source.unwrap_or_default(),
            _ => continue,
        };
        source_percent[source as usize] += i64::from(bonus.value);
    }
    let (mut base, mut additive, mut to_base, mut to_all) = (0_i128, 0_i128, 0_i128, 0_i128);
    let (mut floor, mut ceiling, mut all_independent) = (None::<i128>, None::<i128>, true);
    for bonus in bonuses {
        let value = i128::from(scaled(bonus, source_percent[bonus.source as usize]));
        all_independent &= matches!(bonus.value_type, ValueType::IndependentMax | ValueType::IndependentMin);
        match bonus.value_type {
            ValueType::BaseNumber => base += value,
            ValueType::Additive => additive += value,
            ValueType::PercentToBase => to_base += value,
            ValueType::PercentToAll => to_all += value,
            ValueType::IndependentMax => floor = floor.max(Some(value)),
            ValueType::IndependentMin => ceiling = Some(ceiling.map_or(value, |lowest| lowest.min(value))),
            ValueType::PercentToSource | ValueType::PercentToTargetType => {}
        }
    }
    if all_independent {
        return ceiling.or(floor).unwrap_or(0);
    }
    let total = (base * (100 + to_base) / 100 + additive).saturating_mul(100 + to_all) / 100;
    total.max(floor.unwrap_or(i128::MIN)).min(ceiling.unwrap_or(i128::MAX))
}

fn scaled(bonus: &Bonus, percent: i64) -> i32 {
    let hundredths = i128::from(bonus.value) * i128::from(100 + percent);
    let away_from_zero = match bonus.source {
        BonusSource::CreatureAbility if bonus.value < 0 => -99,
        BonusSource::CreatureAbility => 99,
        _ => 0,
    };
    narrow((hundredths + away_from_zero) / 100)
}
