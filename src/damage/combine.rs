//! What several bonuses are worth together.

use super::{Bonus, BonusSource, ValueType};
use crate::words::Keyword;

/// The result is held to the range of a bonus value.
#[inline]
pub fn combine<'a>(bonuses: impl Iterator<Item = &'a Bonus> + Clone) -> i32 {
    let mut sum: i64 = 0;
    for bonus in bonuses.clone() {
        if bonus.value_type != ValueType::Additive {
            return narrow(combine_mixed(bonuses));
        }
        sum += i64::from(bonus.value);
    }
    narrow(sum.into())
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
    let mut base: i128 = 0;
    let mut additive: i128 = 0;
    let mut to_base: i128 = 0;
    let mut to_all: i128 = 0;
    let mut floor: Option<i128> = None;
    let mut ceiling: Option<i128> = None;
    let mut all_independent = true;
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
