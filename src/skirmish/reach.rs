//! Where a squad can walk, and by which way.

use std::collections::VecDeque;

use super::{Cell, Facing, Map, Post};
use crate::words::Keyword;

/// The cheapest ways from one square to all others within some number of steps.
#[derive(Clone, Debug)]
pub struct Reach<'a> {
    map: &'a Map,
    origin: Cell,
    most_steps: u16,
    /// Row by row; `None` beyond reach.
    steps: Vec<Option<u16>>,
}

impl<'a> Reach<'a> {
    pub fn new(map: &'a Map, origin: Cell, most_steps: u16, is_barred: impl Fn(Cell) -> bool) -> Self {
        let mut reach = Self { map, origin, most_steps, steps: vec![None; map.width() * map.height()] };
        let mut open = VecDeque::from([(origin, 0)]);
        while let Some((cell, steps)) = open.pop_front() {
            let Some(slot) = reach.slot(cell) else { continue };
            if reach.steps[slot].is_some_and(|known| known <= steps) {
                continue;
            }
            reach.steps[slot] = Some(steps);
            for &facing in Facing::ALL {
                let next = cell.toward(facing);
                if !is_barred(next)
                    && let Some(total) = reach.onto(next, steps)
                {
                    open.push_back((next, total));
                }
            }
        }
        reach
    }

    /// With nobody in the way and no limit.
    pub fn unhindered(map: &'a Map, origin: Cell) -> Self {
        Self::new(map, origin, u16::MAX, |_| false)
    }

    fn slot(&self, cell: Cell) -> Option<usize> {
        self.map.terrain(cell).map(|_| cell.row as usize * self.map.width() + cell.column as usize)
    }

    /// The steps used once on `cell`, coming from a neighbour that took `before`.
    fn onto(&self, cell: Cell, before: u16) -> Option<u16> {
        let total = before + self.map.terrain(cell)?.steps()?;
        (total <= self.most_steps).then_some(total)
    }

    pub fn steps_to(&self, cell: Cell) -> Option<u16> {
        self.steps[self.slot(cell)?]
    }

    /// A squad looks the way that its last step went, so this may take more than the shortest walk.
    pub fn steps_to_post(&self, post: Post) -> Option<u16> {
        if post.cell == self.origin || self.steps_to(post.cell).is_none() {
            return None;
        }
        let behind = post.cell.toward(post.facing.opposite());
        self.onto(post.cell, self.steps_to(behind)?)
    }

    /// Every square from the origin to `post`, with as few bends as come easily.
    pub fn path(&self, post: Post) -> Option<Vec<Cell>> {
        self.steps_to_post(post)?;
        let mut back = post.facing.opposite();
        let mut cell = post.cell.toward(back);
        let mut path = vec![post.cell, cell];
        while cell != self.origin {
            let leads_here = |facing: &Facing| {
                self.steps_to(cell.toward(*facing)).and_then(|before| self.onto(cell, before)) == self.steps_to(cell)
            };
            back = std::iter::once(back).chain(Facing::ALL.iter().copied()).find(leads_here)?;
            cell = cell.toward(back);
            path.push(cell);
        }
        path.reverse();
        Some(path)
    }
}
