//! Prices the blows of battles on one thread, and remembers the answers.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::blow_key::BlowKey;
use crate::damage::{Blow, Bonuses, Breakdown, Calculator, Ends, Stack};
use crate::problem::Result;
use crate::rulebook::{Kind, Rulebook};

const CACHE_BITS: u32 = 11;
const MOST_PATCHED_PRICES: usize = 200_000;
/// Far more than anything can survive, and little enough that sums of blows cannot overflow.
const MOST_DAMAGE: i64 = i32::MAX as i64;
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// The attacker's and the defender's, now.
type BlowHealth = [i16; 2];

#[derive(Clone, Copy)]
struct Remembered {
    key: BlowKey,
    damage: Ends,
}

/// A kind as a stack of one.
struct PricedKind {
    stack: Stack,
    braced: Bonuses,
}

pub struct Pricer {
    rulebook: Arc<Rulebook>,
    calculator: Calculator,
    kinds: Vec<PricedKind>,
    cache: Box<[Remembered; 1 << CACHE_BITS]>,
    /// Behind the cache, since asking Lua again costs more than a whole battle. A price for which a patch
    /// read health is kept here alone, under a key that has the health.
    patched: FxHashMap<(BlowKey, Option<BlowHealth>), Ends>,
}

impl Pricer {
    pub fn new(rulebook: &Arc<Rulebook>) -> Result<Self> {
        Ok(Self {
            rulebook: Arc::clone(rulebook),
            calculator: Calculator::new(rulebook.constants, &rulebook.patches)?,
            kinds: rulebook.kinds.iter().map(PricedKind::new).collect(),
            cache: Box::new([Remembered { key: BlowKey::NONE, damage: [0; 2] }; 1 << CACHE_BITS]),
            patched: FxHashMap::default(),
        })
    }

    #[inline]
    pub(super) fn punishes_exposure(&self) -> bool {
        self.rulebook.exposed > 0
    }

    /// No native step reads health on the way to a damage range, so it is asked for only when the cache fails.
    #[inline(always)]
    pub(super) fn damage(&mut self, key: BlowKey, health: impl FnOnce() -> BlowHealth) -> Result<Ends> {
        let slot = (key.folded().wrapping_mul(GOLDEN_RATIO) >> (64 - CACHE_BITS)) as usize;
        if self.cache[slot].key == key { Ok(self.cache[slot].damage) } else { self.calculate(key, health(), slot) }
    }

    #[cold]
    fn calculate(&mut self, key: BlowKey, health: BlowHealth, slot: usize) -> Result<Ends> {
        if let Some(&damage) = self.patched.get(&(key, Some(health))) {
            return Ok(damage);
        }
        let damage = match self.patched.get(&(key, None)) {
            Some(&damage) => damage,
            None => {
                let quote = self.calculator.quote(&self.blow(key, health))?;
                let damage = quote.price.damage.map(|end| end.clamp(0, MOST_DAMAGE));
                if self.patched.len() >= MOST_PATCHED_PRICES {
                    self.patched.clear();
                }
                if self.calculator.is_patched() {
                    self.patched.insert((key, quote.read_health.then_some(health)), damage);
                }
                if quote.read_health {
                    return Ok(damage);
                }
                damage
            }
        };
        self.cache[slot] = Remembered { key, damage };
        Ok(damage)
    }

    pub(super) fn explain(&self, key: BlowKey, health: BlowHealth) -> Result<Breakdown> {
        self.calculator.explain(&self.blow(key, health))
    }

    fn blow(&self, key: BlowKey, health: BlowHealth) -> Blow {
        let [attacking_kind, defending_kind] = key.kinds();
        let [attack_aura, defense_aura] = key.auras();
        let action = &self.rulebook.kinds[attacking_kind].actions[key.action()];
        let attacker = &self.kinds[attacking_kind].stack;
        let defender = &self.kinds[defending_kind];
        Blow {
            attacker: Stack {
                damage: action.damage.unwrap_or_default(),
                attack: attacker.attack + attack_aura,
                first_health: health[0].into(),
                ..attacker.clone()
            },
            defender: Stack {
                defense: defender.stack.defense + defense_aura,
                first_health: health[1].into(),
                bonuses: if key.is_braced() { &defender.braced } else { &defender.stack.bonuses }.clone(),
                ..defender.stack.clone()
            },
            shooting: action.does.shoots(),
            lucky: key.is_lucky(),
            unlucky: false,
            death_blow: false,
            double_damage: false,
            range_penalty: false,
            wall_penalty: false,
            from_back: key.is_from_back(),
            charge_distance: key.distance(),
            exposed: if key.is_exposed() { self.rulebook.exposed } else { 0 },
        }
    }
}

impl PricedKind {
    fn new(kind: &Kind) -> Self {
        Self { stack: kind.stack(false), braced: kind.stack(true).bonuses }
    }
}
