//! Prices the blows of battles on one thread, and remembers the answers.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use crate::damage::{Blow, Bonuses, Breakdown, Calculator, Ends, Stack};
use crate::problem::Result;
use crate::rulebook::{Kind, Rulebook};

const CACHE_BITS: u32 = 11;
const MOST_PATCHED_PRICES: usize = 200_000;
/// Far more than anything can survive, and little enough that sums of blows cannot overflow.
const MOST_DAMAGE: i64 = i32::MAX as i64;
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

type Key = (u64, u64);

/// The standard hasher would take as long as the rest of the beat.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * u128::from(GOLDEN_RATIO);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// All that can differ between two blows under one rulebook.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swing {
    pub attacker: u16,
    pub action: u8,
    pub defender: u16,
    pub attack_aura: u16,
    pub defense_aura: u16,
    pub distance: u8,
    pub lucky: bool,
    pub from_back: bool,
    pub braced: bool,
    /// The attacker's and the defender's, now.
    pub health: [i16; 2],
}

impl Swing {
    /// Leaves out health, which no native step reads on the way to a damage range.
    #[inline]
    fn key(&self) -> Key {
        let flags = u64::from(self.lucky) | u64::from(self.from_back) << 1 | u64::from(self.braced) << 2;
        let who = u64::from(self.attacker) | u64::from(self.defender) << 16 | u64::from(self.action) << 32;
        (
            who | u64::from(self.distance) << 40 | flags << 48,
            u64::from(self.attack_aura) | u64::from(self.defense_aura) << 16,
        )
    }

    fn key_with_health(&self) -> Key {
        let ((who, auras), [own, enemy]) = (self.key(), self.health.map(|health| u64::from(health as u16)));
        (who | 1 << 63, auras | own << 32 | enemy << 48)
    }
}

#[derive(Clone, Copy)]
struct Remembered {
    key: Key,
    damage: Ends,
}

/// A kind as a stack of one.
struct Fighter {
    stack: Stack,
    braced: Bonuses,
}

pub struct Pricer {
    rulebook: Arc<Rulebook>,
    calculator: Calculator,
    fighters: Vec<Fighter>,
    cache: Box<[Remembered; 1 << CACHE_BITS]>,
    /// Behind the cache, since asking Lua again costs more than a whole battle. A price for which a patch
    /// read health is kept here alone, under a key that has the health.
    patched: HashMap<Key, Ends, BuildHasherDefault<Mixer>>,
}

impl Pricer {
    pub fn new(rulebook: &Arc<Rulebook>) -> Result<Self> {
        Ok(Self {
            rulebook: Arc::clone(rulebook),
            calculator: Calculator::new(rulebook.constants, &rulebook.patches)?,
            fighters: rulebook.kinds.iter().map(Fighter::new).collect(),
            cache: Box::new([Remembered { key: (u64::MAX, u64::MAX), damage: [0; 2] }; 1 << CACHE_BITS]),
            patched: HashMap::default(),
        })
    }

    pub fn serves(&self, rulebook: &Arc<Rulebook>) -> bool {
        Arc::ptr_eq(&self.rulebook, rulebook) || self.rulebook == *rulebook
    }

    #[inline]
    pub(super) fn damage(&mut self, swing: &Swing) -> Result<Ends> {
        let key = swing.key();
        let slot = ((key.0 ^ key.1.rotate_left(53)).wrapping_mul(GOLDEN_RATIO) >> (64 - CACHE_BITS)) as usize;
        if self.cache[slot].key == key { Ok(self.cache[slot].damage) } else { self.calculate(swing, slot) }
    }

    #[cold]
    fn calculate(&mut self, swing: &Swing, slot: usize) -> Result<Ends> {
        let (key, key_with_health) = (swing.key(), swing.key_with_health());
        if let Some(&damage) = self.patched.get(&key_with_health) {
            return Ok(damage);
        }
        let damage = match self.patched.get(&key) {
            Some(&damage) => damage,
            None => {
                let quote = self.calculator.quote(&self.blow(swing))?;
                let damage = quote.price.damage.map(|end| end.min(MOST_DAMAGE));
                if self.patched.len() >= MOST_PATCHED_PRICES {
                    self.patched.clear();
                }
                if self.calculator.is_patched() {
                    self.patched.insert(if quote.read_health { key_with_health } else { key }, damage);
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

    pub(super) fn explain(&self, swing: &Swing) -> Result<Breakdown> {
        self.calculator.explain(&self.blow(swing))
    }

    fn blow(&self, swing: &Swing) -> Blow {
        let action = &self.rulebook.kinds[usize::from(swing.attacker)].actions[usize::from(swing.action)];
        let (attacker, defender) =
            (&self.fighters[usize::from(swing.attacker)].stack, &self.fighters[usize::from(swing.defender)]);
        Blow {
            attacker: Stack {
                damage: action.damage.unwrap_or_default(),
                attack: attacker.attack + i32::from(swing.attack_aura),
                first_health: swing.health[0].into(),
                ..attacker.clone()
            },
            defender: Stack {
                defense: defender.stack.defense + i32::from(swing.defense_aura),
                first_health: swing.health[1].into(),
                bonuses: if swing.braced { &defender.braced } else { &defender.stack.bonuses }.clone(),
                ..defender.stack.clone()
            },
            shooting: action.does.shoots(),
            lucky: swing.lucky,
            unlucky: false,
            death_blow: false,
            double_damage: false,
            range_penalty: false,
            wall_penalty: false,
            from_back: swing.from_back,
            charge_distance: swing.distance.into(),
        }
    }
}

impl Fighter {
    fn new(kind: &Kind) -> Self {
        Self { stack: kind.stack(false), braced: kind.stack(true).bonuses }
    }
}
