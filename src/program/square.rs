//! Places on a squad's grid, as its owner sees it.

use std::fmt;

use crate::words::keywords;

keywords! {
    /// The name of a formation.
    pub enum Letter { A = "A", B = "B", C = "C", D = "D" }
}

keywords! {
    pub enum Rotation { Left = "left", Right = "right" }
}

impl Rotation {
    pub fn quarters_right(self) -> u8 {
        match self {
            Self::Left => 3,
            Self::Right => 1,
        }
    }
}

/// One of the 25 squares. They sort in board order: row by row from the front, left to right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

/// For each square, those next to it and how many they are.
static NEIGHBOURS: [([Square; 4], usize); 25] = {
    let ways = [(0, -1), (1, 0), (0, 1), (-1, 0)];
    let mut table = [([Square(0); 4], 0); 25];
    let mut step = 0;
    while step < 25 * ways.len() {
        let index = step / ways.len();
        let (lanes, rows) = ways[step % ways.len()];
        if let Some(next) = Square(index as u8).offset(lanes, rows) {
            let (squares, count) = &mut table[index];
            squares[*count] = next;
            *count += 1;
        }
        step += 1;
    }
    table
};

/// A look here is quicker than a division. It is padded so that a masked index needs no check.
const LANES: [u8; 32] =
    [0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 0, 0, 0, 0, 0, 0];

impl Square {
    /// Lane and row count from 0.
    #[inline]
    pub const fn at(lane: i32, row: i32) -> Option<Self> {
        if lane >= 0 && lane < 5 && row >= 0 && row < 5 { Some(Self((row * 5 + lane) as u8)) } else { None }
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..25).map(Self)
    }

    pub fn parse(text: &str) -> Option<Self> {
        let mut signs = text.chars().filter(|sign| !sign.is_whitespace());
        let lane = signs.next()?.to_ascii_lowercase();
        let row = signs.next()?;
        if signs.next().is_some() {
            return None;
        }
        Self::at(lane as i32 - 'a' as i32, row as i32 - '1' as i32)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn lane(self) -> i32 {
        LANES[(self.0 & 31) as usize] as i32
    }

    #[inline]
    pub const fn row(self) -> i32 {
        (self.0 / 5) as i32
    }

    pub fn lane_letter(lane: i32) -> char {
        char::from(b'a' + lane.clamp(0, 4) as u8)
    }

    #[inline]
    pub const fn offset(self, lanes: i32, rows: i32) -> Option<Self> {
        Self::at(self.lane() + lanes, self.row() + rows)
    }

    /// The squares next to this one, clockwise from the front.
    #[inline]
    pub fn neighbours(self) -> &'static [Self] {
        let (squares, count) = &NEIGHBOURS[self.index()];
        &squares[..*count]
    }

    pub fn diagonals(self) -> impl Iterator<Item = Self> {
        [(1, -1), (1, 1), (-1, 1), (-1, -1)].into_iter().filter_map(move |(lanes, rows)| self.offset(lanes, rows))
    }

    pub fn turned(self, quarters_right: u8) -> Self {
        (0..quarters_right % 4).fold(self, |square, _| Self((square.lane() * 5 + 4 - square.row()) as u8))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", Self::lane_letter(self.lane()), self.row() + 1)
    }
}
