//! What an action would come to. Acting and the "would succeed" sensor both start here, so they cannot disagree.

use super::lineup::Lineup;
use super::script::CompiledAction;
use super::{Failure, Squad, facing_lane};
use crate::program::{MAX_UNITS, Square};
use crate::rulebook::{Does, Toward};

/// Up to four squares whose contents each move on to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Ring {
    squares: [Square; 4],
    length: u8,
}

impl Ring {
    #[inline]
    fn of(squares: &[Square]) -> Self {
        let mut ring = Self::default();
        for (slot, &square) in ring.squares.iter_mut().zip(squares) {
            *slot = square;
            ring.length += 1;
        }
        ring
    }

    #[inline]
    pub fn squares(&self) -> &[Square] {
        &self.squares[..usize::from(self.length)]
    }
}

#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Plan {
    /// It fails where it stands.
    Stay(Failure),
    /// It runs its whole range, does nothing, and leaves.
    Miss(Failure),
    /// A spin that meets an enemy on its way.
    Collide {
        target: u8,
    },
    Rush {
        target: u8,
    },
    Spin(Ring),
    Shoot {
        target: u8,
    },
    Blast {
        target: u8,
    },
    Shove(Ring),
    Step {
        to: Square,
    },
    Heal {
        friend: u8,
        lacks: i16,
    },
    Brace,
}

impl Plan {
    /// Whether it has no [`Self::failure`], for less: the three that fail stand first, so this is one comparison.
    #[inline(always)]
    pub fn succeeds(self) -> bool {
        !matches!(self, Self::Stay(_) | Self::Miss(_) | Self::Collide { .. })
    }

    #[inline(always)]
    pub fn failure(self) -> Option<Failure> {
        match self {
            Self::Stay(failure) | Self::Miss(failure) => Some(failure),
            Self::Collide { target } => Some(Failure::RanInto { enemy: target }),
            _ => None,
        }
    }
}

/// The last of the enemy's rows that a run from `from` reaches; below 0 if it ends on its own grid.
#[inline]
pub(super) fn last_row_reached(from: Square, action: CompiledAction) -> i32 {
    i32::from(action.range) - from.row() - 1
}

/// The two grids as one side sees them.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    pub lineup: &'a Lineup,
    pub own: &'a Squad,
    pub enemy: &'a Squad,
    pub drift: i8,
}

impl Outlook<'_> {
    #[inline(always)]
    pub fn plan(self, from: Square, action: CompiledAction, toward: Toward) -> Plan {
        let planned: Result<Plan, Failure> = match action.does {
            Does::Rush | Does::Spin => self.run(from, action, toward),
            Does::Shoot => self.target(from, toward).map(|target| Plan::Shoot { target }),
            Does::Blast => self.target(from, toward).map(|target| Plan::Blast { target }),
            Does::Shove => self.shove(from, toward),
            Does::Step => {
                let (right, forward) = toward.offset();
                from.offset(right, -forward).map(|to| Plan::Step { to }).ok_or(Failure::SteppedOffGrid)
            }
            Does::Heal => self.heal(),
            Does::Brace => Ok(Plan::Brace),
        };
        planned.unwrap_or_else(Plan::Stay)
    }

    /// The first enemy in the lane of `from`, or in the one to its left or right.
    #[inline(always)]
    pub fn target(self, from: Square, toward: Toward) -> Result<u8, Failure> {
        let (right, _) = toward.offset();
        let lane = from.lane() + right;
        let facing = facing_lane(lane, self.drift);
        match self.enemy.first_in(facing) {
            Some(target) => Ok(target),
            None if (0..5).contains(&facing) => Err(Failure::EmptyLane(lane as i8)),
            None => Err(Failure::NoLane(lane as i8)),
        }
    }

    /// The first enemy that a run from `from` meets.
    #[inline(always)]
    pub fn in_reach(self, from: Square, action: CompiledAction) -> Option<u8> {
        let first = self.enemy.first_in(facing_lane(from.lane(), self.drift))?;
        (self.enemy.squares[usize::from(first)].row() <= last_row_reached(from, action)).then_some(first)
    }

    /// Front row to front row is 1.
    #[inline(always)]
    pub fn distance(self, from: Square, target: u8) -> u8 {
        (from.row() + 1 + self.enemy.squares[usize::from(target)].row()) as u8
    }

    #[inline(always)]
    fn run(self, from: Square, action: CompiledAction, toward: Toward) -> Result<Plan, Failure> {
        if let Some(by) = self.own.blocker(from) {
            return Err(Failure::Blocked { by });
        }
        let last_row = last_row_reached(from, action);
        if last_row < 0 {
            return Err(Failure::ShortRange { range: action.range });
        }
        let facing = facing_lane(from.lane(), self.drift);
        let is_rush = action.does == Does::Rush;
        Ok(match self.in_reach(from, action) {
            Some(target) if is_rush => Plan::Rush { target },
            Some(target) => Plan::Collide { target },
            None if !(0..5).contains(&facing) => Plan::Miss(Failure::NoLane(from.lane() as i8)),
            None if is_rush => Plan::Miss(Failure::NobodyInReach),
            None => self.spin(facing, last_row, toward).unwrap_or(Plan::Miss(Failure::NobodyToSwing)),
        })
    }

    /// It stops on that lane and row of the enemy's grid.
    fn spin(self, lane: i32, row: i32, toward: Toward) -> Option<Plan> {
        let around = Square::at(lane, row)?.neighbours();
        if around.iter().all(|&square| self.enemy.unit_on(square).is_none()) {
            return None;
        }
        let mut ring = Ring::of(around);
        if toward == Toward::Left {
            ring.squares[..around.len()].reverse();
        }
        Some(Plan::Spin(ring))
    }

    fn shove(self, from: Square, toward: Toward) -> Result<Plan, Failure> {
        let enemy = self.target(from, Toward::Ahead)?;
        let stands = self.enemy.squares[usize::from(enemy)];
        let (right, forward) = toward.offset();
        // The enemy's grid faces the other way.
        let to = stands.offset(-right, forward).ok_or(Failure::ShovedOffGrid { enemy })?;
        Ok(Plan::Shove(Ring::of(&[stands, to])))
    }

    fn heal(self) -> Result<Plan, Failure> {
        let lacks: [i16; MAX_UNITS] = std::array::from_fn(|unit| self.lineup.full_health[unit] - self.own.health[unit]);
        let lack = |unit: u8| lacks[usize::from(unit)];
        let wounded = self.own.on_board.iter().filter(|&unit| lack(unit) > 0);
        let neediest = wounded.min_by_key(|&unit| (-lack(unit), self.own.squares[usize::from(unit)]));
        let friend = neediest.ok_or(Failure::NobodyWounded)?;
        Ok(Plan::Heal { friend, lacks: lack(friend) })
    }
}
