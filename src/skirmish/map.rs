//! The ground that a skirmish is fought on.

use std::ops::RangeInclusive;

use super::{Cell, Post};
use crate::words::keywords;

pub const SIDE_LENGTHS: RangeInclusive<usize> = 4..=16;
pub const SQUADS_A_SIDE: RangeInclusive<usize> = 2..=4;
pub const MAX_TURNS: u32 = 100;

keywords! {
    pub enum Terrain { Grass = "grass", Road = "road", Woods = "woods", Rock = "rock", Water = "water" }
}

impl Terrain {
    /// What it takes to step onto it; `None` for an obstacle.
    pub fn steps(self) -> Option<u16> {
        match self {
            Self::Grass | Self::Road => Some(1),
            Self::Woods => Some(2),
            Self::Rock | Self::Water => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub name: String,
    pub description: String,
    /// After this many turns of both sides, points decide.
    pub turns: u32,
    /// From north to south, all of one length.
    pub rows: Vec<Vec<Terrain>>,
    /// Where each side's squads start, in the order that they are picked.
    pub posts: [Vec<Post>; 2],
}

impl Map {
    pub const DEFAULT_TURNS: u32 = 20;

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// `None` off the map.
    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        self.rows.get(usize::try_from(cell.row).ok()?)?.get(usize::try_from(cell.column).ok()?).copied()
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width() as i32;
        let height = self.height() as i32;
        (0..height).flat_map(move |row| (0..width).map(move |column| Cell { column, row }))
    }

    /// Why no squad can stand there, if that is so.
    pub fn obstacle(&self, cell: Cell) -> Option<String> {
        match self.terrain(cell) {
            None => Some(format!("{cell} is off the map")),
            Some(terrain) if terrain.steps().is_none() => Some(format!("{cell} is {terrain}")),
            Some(_) => None,
        }
    }
}
