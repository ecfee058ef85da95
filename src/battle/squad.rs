//! One squad's part of the state: small, flat and copyable.

use super::unit_set::bits;
use super::{Excuse, UnitSet};
use crate::program::{EnemyState, Letter, MAX_UNITS, Square};

/// The bits of lane `a` in a mask of squares.
const LANE: u32 = 0b00001_00001_00001_00001_00001;
/// The bits of each lane. An aim goes at most three lanes past either edge, and wraps round to an empty mask.
const LANES: [u32; 16] = [LANE, LANE << 1, LANE << 2, LANE << 3, LANE << 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// Who stands on each square. It has a place for every bit of a mask, which spares a check on each look.
type Occupants = [u8; 32];

/// Some units on their squares, worked out ahead so that taking them up is a copy.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placement {
    units: UnitSet,
    squares: [Square; MAX_UNITS],
    standing: Occupants,
    taken: u32,
}

impl Placement {
    /// `units` are turned by `quarters` to the right. The others keep their squares, and do not take them.
    pub fn new(squares: [Square; MAX_UNITS], units: UnitSet, quarters: u8) -> Self {
        let mut layout = Self { units, squares, ..Self::default() };
        for unit in units.iter() {
            let square = squares[usize::from(unit)].turned(quarters);
            layout.squares[usize::from(unit)] = square;
            layout.standing[square.index()] = unit;
            layout.taken |= 1 << square.index();
        }
        layout
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Squad {
    pub health: [i16; MAX_UNITS],
    pub mana: [i16; MAX_UNITS],
    /// Where each unit stands, or last stood.
    pub squares: [Square; MAX_UNITS],
    /// Holds only for the squares that `taken` has a bit for.
    standing: Occupants,
    taken: u32,
    pub alive: UnitSet,
    pub on_board: UnitSet,
    pub spent: UnitSet,
    pub stunned: UnitSet,
    pub braced: UnitSet,
    /// Stunned, shoved or spun by the enemy in this round.
    pub exposed: UnitSet,
    pub formation: Letter,
    /// Quarters to the right.
    pub turn: u8,
}

impl Squad {
    pub(super) fn new(health: [i16; MAX_UNITS], mana: [i16; MAX_UNITS], formation: Letter, turn: u8) -> Self {
        Self {
            health,
            mana,
            squares: [Square::default(); MAX_UNITS],
            standing: Occupants::default(),
            taken: 0,
            alive: (0..).zip(health).filter(|&(_, health)| health > 0).map(|(unit, _)| unit).collect(),
            on_board: UnitSet::NONE,
            spent: UnitSet::NONE,
            stunned: UnitSet::NONE,
            braced: UnitSet::NONE,
            exposed: UnitSet::NONE,
            formation,
            turn,
        }
    }

    #[inline]
    pub fn ready(&self) -> UnitSet {
        self.on_board.without(self.spent | self.stunned)
    }

    pub fn why_not_ready(&self, unit: u8) -> Option<Excuse> {
        if !self.alive.has(unit) {
            Some(Excuse::Dead)
        } else if !self.on_board.has(unit) {
            Some(Excuse::Departed)
        } else if self.spent.has(unit) {
            Some(Excuse::Spent)
        } else if self.stunned.has(unit) {
            Some(Excuse::Stunned)
        } else {
            None
        }
    }

    #[inline]
    pub fn in_state(&self, state: EnemyState) -> UnitSet {
        match state {
            EnemyState::Exposed => self.exposed,
            EnemyState::Braced => self.braced,
            EnemyState::Stunned => self.stunned,
            EnemyState::Spent => self.spent,
        }
    }

    /// Brings the living back, with none of the last round's marks.
    #[inline]
    pub(super) fn rest(&mut self) {
        self.on_board = self.alive;
        self.spent = UnitSet::NONE;
        self.stunned = UnitSet::NONE;
        self.braced = UnitSet::NONE;
        self.exposed = UnitSet::NONE;
    }

    #[inline]
    pub fn total_health(&self) -> i32 {
        self.health.iter().map(|&health| i32::from(health)).sum()
    }

    /// `None` if the unit is not on the board.
    #[inline]
    pub fn square_of(&self, unit: u8) -> Option<Square> {
        self.on_board.has(unit).then(|| self.squares[unit as usize])
    }

    #[inline]
    pub fn unit_on(&self, square: Square) -> Option<u8> {
        (self.taken >> square.index() & 1 != 0).then(|| self.standing[square.index()])
    }

    /// The unit nearest the front in one of its own lanes. A lane beside the grid has none.
    #[inline]
    pub fn first_in(&self, lane: i32) -> Option<u8> {
        bits(self.taken & LANES[lane as usize % LANES.len()]).next().map(|square| self.standing[square as usize])
    }

    /// The nearest friend ahead of `square` in its lane.
    #[inline]
    pub fn blocker(&self, square: Square) -> Option<u8> {
        let ahead = self.taken & LANES[square.lane() as usize % LANES.len()] & ((1 << square.index()) - 1);
        ahead.checked_ilog2().map(|square| self.standing[square as usize])
    }

    /// `units` must all be on the board.
    #[inline]
    pub fn in_board_order(&self, units: UnitSet) -> impl Iterator<Item = u8> {
        let squares = units.iter().fold(0, |all, unit| all | 1 << self.squares[unit as usize].index());
        bits(squares).map(|square| self.standing[square as usize])
    }

    #[inline]
    fn put(&mut self, unit: u8, square: Square) {
        self.squares[unit as usize] = square;
        self.standing[square.index()] = unit;
        self.taken |= 1 << square.index();
    }

    /// Stands the units on the board as `layout` has them.
    #[inline]
    pub(super) fn arrange(&mut self, layout: &Placement) {
        let before = self.squares;
        self.squares = layout.squares;
        self.standing = layout.standing;
        self.taken = layout.taken;
        for absent in layout.units.without(self.on_board).iter().map(usize::from) {
            self.taken &= !(1 << layout.squares[absent].index());
            self.squares[absent] = before[absent];
        }
    }

    #[inline]
    pub(super) fn leave(&mut self, unit: u8) {
        if let Some(square) = self.square_of(unit) {
            self.taken &= !(1 << square.index());
            self.on_board.remove(unit);
        }
    }

    #[inline]
    pub(super) fn kill(&mut self, unit: u8) {
        self.leave(unit);
        self.alive.remove(unit);
        self.health[unit as usize] = 0;
    }

    /// Takes the harm that was done to `copy` since it had `health_before`.
    #[inline(always)]
    pub(super) fn suffer_as(&mut self, copy: &Self, health_before: &[i16; MAX_UNITS]) {
        self.health = std::array::from_fn(|unit| self.health[unit] - (health_before[unit] - copy.health[unit]));
        for unit in self.alive.without(copy.alive).iter() {
            self.kill(unit);
        }
        self.stunned = copy.stunned;
        self.exposed = copy.exposed;
    }

    /// Moves the contents of each square to the next, and those of the last to the first.
    pub(super) fn cycle(&mut self, ring: &[Square], mut moved: impl FnMut(u8, Square, Square)) {
        let mut contents = [None; 4];
        for (content, &square) in contents.iter_mut().zip(ring) {
            *content = self.unit_on(square);
            self.taken &= !(1 << square.index());
        }
        for (place, &from) in ring.iter().enumerate() {
            if let Some(unit) = contents[place] {
                let to = *ring.get(place + 1).unwrap_or(&ring[0]);
                self.put(unit, to);
                moved(unit, from, to);
            }
        }
    }
}
