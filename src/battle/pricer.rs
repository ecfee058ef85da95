//! Prices the blows of battles on one thread, and remembers the answers.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use super::swing::BlowKey;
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

/// The standard hasher would take as long as the rest of the beat.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * u128::from(GOLDEN_RATIO);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Clone, Copy)]
struct Remembered {
    swing: BlowKey,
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
    fighters: Vec<PricedKind>,
    cache: Box<[Remembered; 1 << CACHE_BITS]>,
    /// Behind the cache, since asking Lua again costs more than a whole battle. A price for which a patch
    /// read health is kept here alone, under a key that has the health.
    patched: HashMap<(BlowKey, Option<BlowHealth>), Ends, BuildHasherDefault<Mixer>>,
}

impl Pricer {
    pub fn new(rulebook: &Arc<Rulebook>) -> Result<Self> {
        Ok(Self {
            rulebook: Arc::clone(rulebook),
            calculator: Calculator::new(rulebook.constants, &rulebook.patches)?,
            fighters: rulebook.kinds.iter().map(PricedKind::new).collect(),
            cache: Box::new([Remembered { swing: BlowKey::NONE, damage: [0; 2] }; 1 << CACHE_BITS]),
            patched: HashMap::default(),
        })
    }

    pub fn serves(&self, rulebook: &Arc<Rulebook>) -> bool {
        Arc::ptr_eq(&self.rulebook, rulebook) || self.rulebook == *rulebook
    }

    /// No native step reads health on the way to a damage range, so it is asked for only when the cache fails.
    #[inline(always)]
    pub(super) fn damage(&mut self, swing: BlowKey, health: impl FnOnce() -> BlowHealth) -> Result<Ends> {
        let slot = (swing.folded().wrapping_mul(GOLDEN_RATIO) >> (64 - CACHE_BITS)) as usize;
        if self.cache[slot].swing == swing {
            Ok(self.cache[slot].damage)
        } else {
            self.calculate(swing, health(), slot)
        }
    }

    #[cold]
    fn calculate(&mut self, swing: BlowKey, health: BlowHealth, slot: usize) -> Result<Ends> {
        if let Some(&damage) = self.patched.get(&(swing, Some(health))) {
            return Ok(damage);
        }
        let damage = match self.patched.get(&(swing, None)) {
            Some(&damage) => damage,
            None => {
                let quote = self.calculator.quote(&self.blow(swing, health))?;
                let damage = quote.price.damage.map(|end| end.min(MOST_DAMAGE));
                if self.patched.len() >= MOST_PATCHED_PRICES {
                    self.patched.clear();
                }
                if self.calculator.is_patched() {
                    self.patched.insert((swing, quote.read_health.then_some(health)), damage);
                }
                if quote.read_health {
                    return Ok(damage);
                }
                damage
            }
        };
        self.cache[slot] = Remembered { swing, damage };
        Ok(damage)
    }

    pub(super) fn explain(&self, swing: BlowKey, health: BlowHealth) -> Result<Breakdown> {
        self.calculator.explain(&self.blow(swing, health))
    }

    fn blow(&self, swing: BlowKey, health: BlowHealth) -> Blow {
        let (kinds, [attack_aura, defense_aura]) = (swing.kinds(), swing.auras());
        let action = &self.rulebook.kinds[kinds[0]].actions[swing.action()];
        let (attacker, defender) = (&self.fighters[kinds[0]].stack, &self.fighters[kinds[1]]);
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
                bonuses: if swing.is_braced() { &defender.braced } else { &defender.stack.bonuses }.clone(),
                ..defender.stack.clone()
            },
            shooting: action.does.shoots(),
            lucky: swing.is_lucky(),
            unlucky: false,
            death_blow: false,
            double_damage: false,
            range_penalty: false,
            wall_penalty: false,
            from_back: swing.is_from_back(),
            charge_distance: swing.distance(),
            exposed: 0,
        }
    }
}

impl PricedKind {
    fn new(kind: &Kind) -> Self {
        Self { stack: kind.stack(false), braced: kind.stack(true).bonuses }
    }
}
