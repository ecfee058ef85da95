//! What the engine reports as it plays. Units are indices into their program's list.

use serde::Serialize;

use super::{Side, Site, State};
use crate::damage::{Breakdown, Ends};
use crate::program::{ConditionId, Letter, Rotation, Square};
use crate::rulebook::Toward;
use crate::words::keywords;

/// Sees a battle and cannot touch it.
pub trait Watcher {
    /// Whether it wants each sub-condition's value and each blow's factors, which are slow to make.
    const EXPLAINS: bool = false;
    /// Whether it wants any events. If not, the engine skips the loops that only report.
    const LISTENS: bool = true;

    fn event(&mut self, event: Event);

    /// Follows each event that leaves the state whole: a round's start, a tile that takes no time, a beat's end.
    #[inline]
    fn settled(&mut self, _state: &State) {}
}

/// With this watcher the reporting compiles to nothing.
pub struct Nobody;

impl Watcher for Nobody {
    const LISTENS: bool = false;

    #[inline(always)]
    fn event(&mut self, _event: Event) {}
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    RoundBegan {
        round: u16,
    },
    Called {
        side: Side,
        site: Site,
    },
    Returned {
        side: Side,
        site: Site,
    },
    /// The round has no beat left for this timed tile, so the side plays neither it nor what follows.
    OutOfBeats {
        side: Side,
        site: Site,
    },
    /// One node of the circuit that the next `Tested` sums up. Inputs come before their gate.
    Sensed {
        condition: ConditionId,
        value: bool,
        evidence: Evidence,
    },
    Tested {
        side: Side,
        site: Site,
        value: bool,
    },
    /// `operand` is what the tile read; `to` has been clamped.
    Changed {
        side: Side,
        site: Site,
        variable: u8,
        from: i16,
        operand: i32,
        to: i16,
    },
    /// The unit was named by the order, and is not one of its members.
    LeftOut {
        side: Side,
        unit: u8,
        why: Excuse,
    },
    /// The unit was a member, but a swift enemy got to it first.
    Stopped {
        side: Side,
        unit: u8,
        why: Excuse,
    },
    /// The events up to the next `Finished` are this unit's doing.
    Began {
        side: Side,
        unit: u8,
        action: u8,
        toward: Toward,
        from: Square,
        swift: bool,
    },
    Struck {
        side: Side,
        unit: u8,
        strike: Strike,
    },
    /// `side` is that of the unit moved.
    Moved {
        side: Side,
        unit: u8,
        from: Square,
        to: Square,
    },
    Healed {
        side: Side,
        unit: u8,
        square: Square,
        amount: i16,
    },
    Braced,
    /// `ran` is the squares that it ran before it left the board.
    Finished {
        side: Side,
        unit: u8,
        failure: Option<Failure>,
        ran: Option<u8>,
    },
    Reformed {
        side: Side,
        letter: Letter,
    },
    Turned {
        side: Side,
        way: Rotation,
    },
    Played {
        side: Side,
        site: Site,
        outcome: Outcome,
    },
    BeatEnded {
        round: u16,
        beat: u16,
    },
    Ended(Verdict),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Strike {
    pub target: u8,
    pub square: Square,
    pub damage: i64,
    pub health_before: i16,
    pub stunned: bool,
    /// `None` for damage that carried over from a kill.
    pub roll: Option<Roll>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Roll {
    pub range: Ends,
    pub lucky: bool,
    /// Whether the target was exposed, under a rulebook in which that hurts.
    pub exposed: bool,
    pub breakdown: Option<Box<Breakdown>>,
}

impl Strike {
    pub fn health_lost(&self) -> i16 {
        self.damage.min(self.health_before.into()) as i16
    }

    pub fn killed(&self) -> bool {
        self.health_lost() == self.health_before
    }
}

/// What a sensor found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    None,
    Compared(i32, i32),
    /// The friend that makes it true.
    Holds(u8),
    Unable(u8, Excuse),
    Blocked {
        unit: u8,
        by: u8,
    },
    /// The first enemy in the lane that was looked at.
    Saw(u8),
    /// What would make the friend's action fail, or leaves it nothing to see.
    Thwarted(u8, Failure),
    /// The health that this side has left, and the enemy.
    Health(i32, i32),
}

/// Why a unit did not try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Excuse {
    Dead,
    Departed,
    Stunned,
    Spent,
    LacksMana {
        has: i16,
        needs: i16,
    },
    /// The order already had this many members.
    OverLimit(u8),
}

/// Why an action that was tried failed. Lanes are the actor's, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Failure {
    Blocked {
        by: u8,
    },
    ShortRange {
        range: u8,
    },
    NobodyInReach,
    RanInto {
        enemy: u8,
    },
    NobodyToSwing,
    EmptyLane(i8),
    /// No lane of the enemy's grid faces this one.
    NoLane(i8),
    ShovedOffGrid {
        enemy: u8,
    },
    SteppedOffGrid,
    NobodyWounded,
}

keywords! {
    /// How a timed tile went.
    #[derive(Serialize)]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum Outcome {
        /// Somebody did as ordered.
        Success = "success",
        /// Somebody tried, and nobody succeeded.
        Fail = "fail",
        /// Nobody tried.
        Pass = "pass",
    }
}

keywords! {
    /// Who won a battle.
    #[derive(Serialize)]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum Winner {
        /// The attacker.
        Blue = "blue",
        /// The defender.
        Red = "red",
        /// Neither side.
        Draw = "draw",
    }
}

keywords! {
    /// What decided a battle.
    #[derive(Serialize)]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum Ending {
        /// A captain died.
        Captain = "captain",
        /// The rounds ran out, and the shares of health left were compared.
        Points = "points",
    }
}

impl From<Side> for Winner {
    fn from(side: Side) -> Self {
        [Self::Blue, Self::Red][side]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub winner: Winner,
    pub ending: Ending,
    pub rounds: u16,
    pub beats: u32,
}
