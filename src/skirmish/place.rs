//! Squares and directions on the map.

use std::fmt;

use crate::battle::Flank;
use crate::program::Rotation;
use crate::words::{Keyword, keywords};

/// A square of the map, counted from 0 at the top left. Players read it as `a1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
}

keywords! {
    /// Clockwise, with north at the top of the map.
    pub enum Facing { North = "north", East = "east", South = "south", West = "west" }
}

/// Where a squad stands and which way it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Post {
    pub cell: Cell,
    pub facing: Facing,
}

impl Cell {
    pub fn parse(text: &str) -> Option<Self> {
        let mut signs = text.trim().chars();
        let letter = signs.next().filter(char::is_ascii_alphabetic)?.to_ascii_lowercase();
        let number = signs.as_str().trim().parse::<u8>().ok()?.checked_sub(1)?;
        Some(Self { column: letter as i32 - 'a' as i32, row: number.into() })
    }

    pub fn column_letter(column: i32) -> char {
        char::from(b'a' + column.clamp(0, 25) as u8)
    }

    /// The next square that way, which may be off the map.
    pub fn toward(self, facing: Facing) -> Self {
        let [columns, rows] = facing.step();
        Self { column: self.column + columns, row: self.row + rows }
    }

    /// `None` unless the two share an edge.
    pub fn facing_to(self, neighbour: Self) -> Option<Facing> {
        Facing::ALL.iter().copied().find(|&facing| self.toward(facing) == neighbour)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", Self::column_letter(self.column), self.row + 1)
    }
}

impl Facing {
    /// In columns and rows.
    pub fn step(self) -> [i32; 2] {
        match self {
            Self::North => [0, -1],
            Self::East => [1, 0],
            Self::South => [0, 1],
            Self::West => [-1, 0],
        }
    }

    pub fn turned(self, rotation: Rotation) -> Self {
        Self::ALL[(self as usize + usize::from(rotation.quarters_right())) % 4]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

impl Post {
    /// The four squares from which a squad here can be attacked.
    pub fn approaches(self) -> impl Iterator<Item = (Cell, Flank)> {
        let clockwise = [Flank::Front, Flank::Right, Flank::Rear, Flank::Left];
        let facings = std::iter::successors(Some(self.facing), |facing| Some(facing.turned(Rotation::Right)));
        facings.map(move |facing| self.cell.toward(facing)).zip(clockwise)
    }

    /// `None` unless `attacker` is a neighbour.
    pub fn flank_toward(self, attacker: Cell) -> Option<Flank> {
        self.approaches().find(|&(cell, _)| cell == attacker).map(|(_, flank)| flank)
    }
}
