//! What a battle tells whoever watches it. Fighters are indices into the muster.

use super::contest::Contest;
use super::wound::Harm;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SliceEvent {
    Attacked(Exchange),
    /// A creature wasted its turn.
    Dawdled {
        who: usize,
    },
    /// A bullet arrived with some damage. A creature takes less than that.
    Landed {
        shooter: usize,
        target: usize,
        carried: i32,
        taken: i32,
        life: i32,
    },
    Collapsed {
        who: usize,
    },
    Killed {
        who: usize,
        killer: usize,
        assists: [Option<usize>; 2],
    },
    BeganToRetreat {
        who: usize,
    },
    Retreated {
        who: usize,
    },
    SurrenderOffered {
        accepted: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exchange {
    pub attacker: usize,
    pub target: usize,
    /// The defence of everyone who could have been the target.
    pub defence_in_sight: i32,
    /// An index into the attacker's weapons; `None` for fists.
    pub weapon: Option<usize>,
    pub reloaded: bool,
    pub contest: Contest,
    /// `None` for a miss.
    pub harm: Option<Harm>,
    /// Three bullets were flying at the target already, and this fighter had fired the third.
    pub piled_on: Option<usize>,
}
