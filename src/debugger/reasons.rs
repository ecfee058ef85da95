//! The words for each reason that the engine can give, apart from when and by whose hand.

use crate::battle::{Battle, Excuse, Failure, Side};
use crate::program::Square;
use crate::words::counted;

/// Why a member did not succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Reason {
    Excused(Excuse),
    Failed(Failure),
}

impl Battle {
    /// With its side, where both sides have a unit of that name.
    pub fn unit_name(&self, side: Side, unit: u8) -> String {
        let name = &self.program(side).units[usize::from(unit)].name;
        if self.program(side.other()).unit_index(name).is_some() {
            format!("{}'s {name}", side.title())
        } else {
            name.clone()
        }
    }
}

// Sentences use Blue's lane letters alone: Red's run the other way, and would mislead beside them.

fn empty_lane(side: Side, lane: i8) -> String {
    let letter = Square::lane_letter(lane.into());
    match (side, lane) {
        (Side::Red, _) => "no enemy faces that lane".to_owned(),
        (Side::Blue, 0..5) => format!("no enemy faces lane {letter}"),
        (Side::Blue, _) => format!("no enemy stands in the lane beyond lane {letter}"),
    }
}

fn no_lane(side: Side, lane: i8) -> String {
    match (side, lane) {
        (Side::Blue, 0..5) => {
            format!("the enemy's grid has drifted away from lane {}", Square::lane_letter(lane.into()))
        }
        (Side::Red, 0..5) => "the enemy's grid has drifted away from that lane".to_owned(),
        _ => "that lane is off the grid".to_owned(),
    }
}

impl Reason {
    /// Stands for the enemy in a reason that is counted over several opponents.
    pub const SOME_ENEMY: u8 = u8::MAX;

    /// A clause about `unit`: "Bors stands ahead in lane c". `lane` is the unit's, where it is known.
    pub fn clause(self, battle: &Battle, side: Side, unit: u8, lane: Option<i32>) -> String {
        let name = battle.unit_name(side, unit);
        let enemy = |enemy: u8| match enemy {
            Self::SOME_ENEMY => "an enemy".to_owned(),
            _ => battle.unit_name(side.other(), enemy),
        };
        let lane = match lane {
            Some(lane) if side == Side::Blue => format!("lane {}", Square::lane_letter(lane)),
            _ => "its lane".to_owned(),
        };
        match self {
            Self::Excused(Excuse::Dead) => format!("{name} is dead"),
            Self::Excused(Excuse::Departed) => format!("{name} has left the board"),
            Self::Excused(Excuse::Stunned) => format!("{name} is stunned"),
            Self::Excused(Excuse::Spent) => format!("{name} has already acted"),
            Self::Excused(Excuse::LacksMana { has, needs }) => format!("{name} has {has} mana and needs {needs}"),
            Self::Excused(Excuse::OverLimit(1)) => format!("{name} was not first in board order"),
            Self::Excused(Excuse::OverLimit(limit)) => {
                format!("{name} was not among the first {limit} in board order, and an order takes no more")
            }
            Self::Failed(Failure::Blocked { by }) => format!("{} stands ahead in {lane}", battle.unit_name(side, by)),
            Self::Failed(Failure::ShortRange { range }) => {
                format!("a run of {} does not reach the enemy's grid", counted(range, "square"))
            }
            Self::Failed(Failure::NobodyInReach) => format!("no enemy is within reach in {lane}"),
            Self::Failed(Failure::RanInto { enemy: other }) => format!("{} stood in the way of the spin", enemy(other)),
            Self::Failed(Failure::NobodyToSwing) => "no enemy stands next to where the spin stopped".to_owned(),
            Self::Failed(Failure::EmptyLane(lane)) => empty_lane(side, lane),
            Self::Failed(Failure::NoLane(lane)) => no_lane(side, lane),
            Self::Failed(Failure::ShovedOffGrid { enemy: other }) => {
                format!("{} would be pushed off the grid", enemy(other))
            }
            Self::Failed(Failure::SteppedOffGrid) => "that square is off the grid".to_owned(),
            Self::Failed(Failure::NobodyWounded) => "nobody on the board is wounded".to_owned(),
        }
    }
}
