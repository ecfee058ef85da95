//! All that a blow's price can depend on under one rulebook, apart from health.

/// Packed into two words, as it is made and looked up for every blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct BlowKey {
    /// From the lowest bit: the attacker's kind (16), the defender's (16), the action (8), the distance (8), four flags.
    terms: u64,
    /// What auras add to the attack (16), and to the defence (16).
    auras: u32,
}

const FROM_BACK: u32 = 48;
const LUCKY: u32 = 49;
const BRACED: u32 = 50;
const EXPOSED: u32 = 51;

/// The defender's half of a key.
#[derive(Clone, Copy)]
pub(super) struct BlowTarget {
    pub kind: u16,
    pub aura: u16,
    pub braced: bool,
    pub exposed: bool,
}

impl BlowKey {
    /// Equal to no real one.
    pub const NONE: Self = Self { terms: u64::MAX, auras: 0 };

    /// The attacker's half, which all the blows of one action share.
    #[inline]
    pub fn by(kind: u16, action: u8, aura: u16, from_back: bool) -> Self {
        let terms = u64::from(kind) | u64::from(action) << 32 | u64::from(from_back) << FROM_BACK;
        Self { terms, auras: aura.into() }
    }

    #[inline]
    pub fn at(self, BlowTarget { kind, aura, braced, exposed }: BlowTarget, distance: u8, lucky: bool) -> Self {
        let flags = u64::from(lucky) << LUCKY | u64::from(braced) << BRACED | u64::from(exposed) << EXPOSED;
        Self {
            terms: self.terms | u64::from(kind) << 16 | u64::from(distance) << 40 | flags,
            auras: self.auras | u32::from(aura) << 16,
        }
    }

    /// All of it in one word, which different keys rarely share.
    #[inline]
    pub fn folded(self) -> u64 {
        self.terms ^ u64::from(self.auras).rotate_left(53)
    }

    /// The attacker's and the defender's, as indices into the rulebook.
    pub fn kinds(self) -> [usize; 2] {
        [self.terms as u16, (self.terms >> 16) as u16].map(usize::from)
    }

    pub fn action(self) -> usize {
        usize::from((self.terms >> 32) as u8)
    }

    pub fn distance(self) -> i32 {
        i32::from((self.terms >> 40) as u8)
    }

    /// On the attack, and on the defence.
    pub fn auras(self) -> [i32; 2] {
        [self.auras as u16, (self.auras >> 16) as u16].map(i32::from)
    }

    pub fn is_from_back(self) -> bool {
        self.terms >> FROM_BACK & 1 != 0
    }

    pub fn is_lucky(self) -> bool {
        self.terms >> LUCKY & 1 != 0
    }

    pub fn is_exposed(self) -> bool {
        self.terms >> EXPOSED & 1 != 0
    }

    pub fn is_braced(self) -> bool {
        self.terms >> BRACED & 1 != 0
    }
}
