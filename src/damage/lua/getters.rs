//! The methods of a unit that only read one thing from it.

use crate::damage::{NativeBonus, Stack};

const LIFELESS: [&str; 5] = ["UNDEAD", "NON_LIVING", "MECHANICAL", "GARGOYLE", "SIEGE_WEAPON"];

#[derive(Clone, Copy)]
pub enum UnitReading {
    Number(fn(&Stack) -> f64),
    /// A price that reads one of these holds only for this much health.
    HealthLeft(fn(&Stack) -> f64),
    Flag(fn(&Stack) -> bool),
}

pub struct Getter {
    pub name: &'static str,
    pub meaning: &'static str,
    pub reading: UnitReading,
}

const fn getter(name: &'static str, meaning: &'static str, reading: UnitReading) -> Getter {
    Getter { name, meaning, reading }
}

pub const GETTERS: &[Getter] = {
    use UnitReading::{Flag, HealthLeft, Number};
    &[
        getter("getCount", "The creatures in the stack; 1 in a grid battle.", Number(|stack| stack.count.into())),
        getter("getBaseAmount", "The creatures that it started with.", Number(|stack| stack.start_count.into())),
        getter("getStartCount", "The same as getBaseAmount.", Number(|stack| stack.start_count.into())),
        getter("getMinDamage", "The least that one creature deals.", Number(|stack| stack.damage[0].into())),
        getter("getMaxDamage", "The most that one creature deals.", Number(|stack| stack.damage[1].into())),
        getter("getAttack", "Its own attack, with auras.", Number(|stack| stack.attack.max(0).into())),
        getter("getDefense", "Its own defence, with auras.", Number(|stack| stack.defense.max(0).into())),
        getter("getMaxHealth", "The health of one unhurt creature.", Number(full_health)),
        getter("getTotalHealth", "The health that the whole stack started with.", Number(starting_health)),
        getter(
            "getFirstHPleft",
            "The health left on its first creature.",
            HealthLeft(|stack| stack.first_health.into()),
        ),
        getter("getAvailableHealth", "The health left on the whole stack.", HealthLeft(available_health)),
        getter("isShooter", "Whether it has SHOOTER.", Flag(|stack| stack.bonuses.has(NativeBonus::Shooter))),
        getter("isAlive", "Whether any creature is left.", Flag(|stack| stack.count > 0)),
        getter("isDead", "Whether no creature is left.", Flag(|stack| stack.count <= 0)),
        getter("isLiving", "False with UNDEAD, NON_LIVING, MECHANICAL, GARGOYLE or SIEGE_WEAPON.", Flag(is_living)),
        getter("isTurret", "Always false here.", Flag(|_| false)),
        getter("isClone", "Always false here.", Flag(|_| false)),
        getter("isSummoned", "Always false here.", Flag(|_| false)),
        getter("isGhost", "Always false here.", Flag(|_| false)),
    ]
};

fn full_health(stack: &Stack) -> f64 {
    stack.health.max(1).into()
}

fn starting_health(stack: &Stack) -> f64 {
    f64::from(stack.start_count) * full_health(stack)
}

fn available_health(stack: &Stack) -> f64 {
    if stack.count <= 0 {
        return 0.0;
    }
    f64::from(stack.count - 1) * full_health(stack) + f64::from(stack.first_health)
}

fn is_living(stack: &Stack) -> bool {
    !stack.bonuses.all().iter().any(|bonus| LIFELESS.contains(&bonus.kind.name()))
}
