//! Kinds and their actions, as data.

mod action;
mod check;
mod edit;
mod profile;
mod trial;
mod wording;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use action::{Action, Does, Toward};
pub use profile::Profile;
pub use trial::PatchTrial;
pub use wording::GeneralRule;

use crate::damage::{Bonus, BonusType, Constants, NativeBonus, Patch, Stack};
use crate::words::keywords;

/// Keeps look-ups by name cheap, and lets a kind or an action be a 16-bit index.
pub const MAX_KINDS: usize = 1000;
pub const MAX_ACTIONS: usize = 100;
/// For one kind, or one stack of a blow.
pub const MAX_BONUSES: usize = 1000;
/// Switched on or not.
pub const MAX_PATCHES: usize = 1000;
/// In bytes, for whatever a rulebook or a blow names.
pub const LONGEST_NAME: usize = 1000;
pub const BEATS: RangeInclusive<u8> = 1..=99;
pub const DRIFT: RangeInclusive<u8> = 0..=2;
pub const EXPOSED: RangeInclusive<u32> = 0..=400;
const BRACE_ARMOUR: i32 = 50;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rulebook {
    pub name: String,
    pub budget: Option<i32>,
    pub group_limit: Option<i32>,
    /// The most units of one kind in a squad.
    pub kind_limit: Option<u32>,
    /// The most beats in a round.
    pub beats: Option<u8>,
    /// The most lanes that the enemy's grid stands to either side.
    pub drift: u8,
    /// The percentage that a blow on an exposed unit gains.
    pub exposed: u32,
    pub constants: Constants,
    pub patches: Vec<Patch>,
    pub kinds: Vec<Kind>,
}

/// A rulebook as a program or a battle holds it: written in place, or read from a path.
#[derive(Clone, Debug)]
pub struct LinkedRulebook {
    pub path: Option<std::path::PathBuf>,
    pub rulebook: Arc<Rulebook>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kind {
    pub name: String,
    pub icon: Option<String>,
    pub cost: i32,
    pub captain: bool,
    pub phase: Option<Phase>,
    pub swift: bool,
    pub health: i32,
    pub attack: i32,
    pub defense: i32,
    pub luck: i32,
    pub mana: i32,
    pub aura: Option<Aura>,
    pub bonuses: Vec<Bonus>,
    pub actions: Vec<Action>,
    pub profile: Option<Profile>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aura {
    pub attack: i32,
    pub defense: i32,
}

keywords! {
    /// In the order of the default attack.
    pub enum Phase { Magic = "magic", Ranged = "ranged", Melee = "melee" }
}

/// Where it was read from does not change it.
impl PartialEq for LinkedRulebook {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rulebook, &other.rulebook) || self.rulebook == other.rulebook
    }
}

impl From<Arc<Rulebook>> for LinkedRulebook {
    fn from(rulebook: Arc<Rulebook>) -> Self {
        Self { path: None, rulebook }
    }
}

impl Rulebook {
    pub fn kind_index(&self, name: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.name == name)
    }

    pub fn kind(&self, name: &str) -> Option<&Kind> {
        self.kind_index(name).map(|index| &self.kinds[index])
    }

    pub fn kind_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.kinds.iter().map(|kind| kind.name.as_str())
    }

    /// Equal but for its name, the order of its kinds, and where its patches were read from.
    pub fn plays_like(&self, other: &Self) -> bool {
        fn sources(rulebook: &Rulebook) -> impl Iterator<Item = &str> {
            rulebook.patches.iter().filter(|patch| !patch.disabled).map(|patch| &*patch.source)
        }
        self.budget == other.budget
            && self.group_limit == other.group_limit
            && self.kind_limit == other.kind_limit
            && self.beats == other.beats
            && self.drift == other.drift
            && self.exposed == other.exposed
            && self.constants == other.constants
            && self.kinds.len() == other.kinds.len()
            && self.kinds.iter().all(|kind| other.kind(&kind.name) == Some(kind))
            && sources(self).eq(sources(other))
    }

    /// Whether it sets a rule that the first release lacked, so that its file needs format version 2.
    pub fn uses_arena_rules(&self) -> bool {
        self.kind_limit.is_some() || self.beats.is_some() || self.drift > 0 || self.exposed > 0
    }

    pub fn is_patched(&self) -> bool {
        self.patches.iter().any(|patch| !patch.disabled)
    }

    /// A copy of all but its kinds and its patches, which is cheap however large it is.
    pub fn general_rules(&self) -> Self {
        Self { name: self.name.clone(), patches: Vec::new(), kinds: Vec::new(), ..*self }
    }

    pub fn members_per_order(&self) -> usize {
        self.group_limit.map_or(usize::MAX, |limit| limit.max(1) as usize)
    }
}

impl Kind {
    /// One unhurt unit as the calculator sees it. The damage is its action's to set.
    pub fn stack(&self, braced: bool) -> Stack {
        let armour = braced.then(|| Bonus {
            subtype: Some(Bonus::ALL_DAMAGE.to_owned()),
            ..Bonus::new(BonusType::Known(NativeBonus::GeneralDamageReduction), BRACE_ARMOUR)
        });
        Stack {
            creature: Some(self.name.as_str().into()),
            count: 1,
            start_count: 1,
            damage: [0; 2],
            attack: self.attack,
            defense: self.defense,
            health: self.health,
            first_health: self.health,
            bonuses: self.bonuses.iter().cloned().chain(armour).collect(),
        }
    }

    /// With no name, the first.
    pub fn action_index(&self, name: Option<&str>) -> Option<usize> {
        self.actions.iter().position(|action| name.is_none_or(|name| action.name == name))
    }

    pub fn action(&self, name: Option<&str>) -> Option<&Action> {
        self.action_index(name).map(|index| &self.actions[index])
    }
}
