//! The map with its squads: all that both players can see.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{Cell, Edition, Facing, Map, MapSquad, Post, Reach, TurnState};
use crate::battle::{Ending, Flank, Side, Winner};
use crate::rulebook::Rulebook;
use crate::words::Keyword;

/// How far a squad moves while an enemy pins it: too little to get round to that enemy's side.
const PINNED_STEPS: u16 = 1;

/// Squads are known by their index in `squads`, which keeps the fallen too.
#[derive(Clone, Debug, PartialEq)]
pub struct Battlefield {
    pub map: Arc<Map>,
    pub rulebook: Arc<Rulebook>,
    pub edition: Edition,
    pub squads: Vec<MapSquad>,
    /// From 1. In each, Blue plays and then Red.
    pub turn: u32,
    pub to_play: Side,
}

/// The health that a unit, a squad or a side has left, out of all that it started with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points {
    pub left: i64,
    pub full: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub winner: Winner,
    /// `Captain` if a side has lost all of its captains.
    pub ending: Ending,
}

impl Points {
    pub fn share(self) -> f32 {
        self.left as f32 / self.full.max(1) as f32
    }
}

impl Battlefield {
    /// The squads of a side that are on the map.
    pub fn standing(&self, side: Side) -> impl Iterator<Item = (usize, &MapSquad)> {
        self.squads.iter().enumerate().filter(move |(_, squad)| squad.side == side && squad.stands())
    }

    pub fn squad_on(&self, cell: Cell) -> Option<usize> {
        self.squads.iter().position(|squad| squad.post.cell == cell && squad.stands())
    }

    /// The enemy that has a squad right in front of it, and so holds it in place.
    pub fn pinned_by(&self, squad: usize) -> Option<usize> {
        let own = &self.squads[squad];
        if !self.edition.has_pins() || !own.stands() {
            return None;
        }
        let mut enemies = self.standing(own.side.other());
        let (index, _) = enemies.find(|(_, enemy)| enemy.post.cell.toward(enemy.post.facing) == own.post.cell)?;
        Some(index)
    }

    /// How far a squad may still move in this turn.
    pub fn steps_left(&self, squad: usize) -> u16 {
        self.steps_in(squad, self.squads[squad].turn_state)
    }

    /// Where a squad could walk in its next turn, if nobody moved until then.
    pub fn next_reach(&self, squad: usize) -> Reach<'_> {
        self.reach(squad, self.steps_in(squad, TurnState::Fresh))
    }

    fn steps_in(&self, squad: usize, turn_state: TurnState) -> u16 {
        let steps = turn_state.steps_left();
        if self.pinned_by(squad).is_some() { steps.min(PINNED_STEPS) } else { steps }
    }

    /// Where a squad could walk with that many steps: through friends, but not through enemies.
    pub fn reach(&self, squad: usize, steps: u16) -> Reach<'_> {
        let squad = &self.squads[squad];
        let enemies: Vec<Cell> = self.standing(squad.side.other()).map(|(_, enemy)| enemy.post.cell).collect();
        Reach::new(&self.map, squad.post.cell, steps, |cell| enemies.contains(&cell))
    }

    /// Every post that a squad could end a move on, with the steps that it has left.
    pub fn moves(&self, squad: usize) -> Vec<Post> {
        let reach = self.reach(squad, self.steps_left(squad));
        let free = self.map.cells().filter(|&cell| reach.steps_to(cell).is_some() && self.squad_on(cell).is_none());
        free.flat_map(|cell| Facing::ALL.iter().map(move |&facing| Post { cell, facing }))
            .filter(|&post| reach.steps_to_post(post).is_some())
            .collect()
    }

    /// The enemies that a squad would have as neighbours on `cell`, each with the flank that it shows.
    pub fn targets(&self, squad: usize, cell: Cell) -> impl Iterator<Item = (usize, Flank)> {
        let enemies = self.standing(self.squads[squad].side.other());
        enemies.filter_map(move |(index, enemy)| Some((index, enemy.post.flank_toward(cell)?)))
    }

    /// Turns an attacker toward its target and, where fronts pin, the target toward it.
    pub(super) fn face_off(&mut self, attacker: usize, target: usize) {
        let Some(facing) = self.squads[attacker].post.cell.facing_to(self.squads[target].post.cell) else { return };
        self.squads[attacker].post.facing = facing;
        if self.edition.has_pins() {
            self.squads[target].post.facing = facing.opposite();
        }
    }

    /// The squares next to a squad at `post` that `attacker` could end its move on, given its `reach`.
    pub fn openings(&self, attacker: usize, reach: &Reach, post: Post) -> impl Iterator<Item = (Cell, Flank)> {
        post.approaches().filter(move |&(cell, _)| {
            reach.steps_to(cell).is_some() && self.squad_on(cell).is_none_or(|there| there == attacker)
        })
    }

    /// By the shortest walk, with nobody in the way.
    pub fn nearest_enemy(&self, squad: usize) -> Option<usize> {
        let own = &self.squads[squad];
        let reach = Reach::unhindered(&self.map, own.post.cell);
        let enemies = self.standing(own.side.other());
        enemies.min_by_key(|(_, enemy)| reach.steps_to(enemy.post.cell)).map(|(index, _)| index)
    }

    pub fn points(&self, side: Side) -> Points {
        let mut points = Points::default();
        for squad in self.squads.iter().filter(|squad| squad.side == side) {
            let health = squad.total_health();
            points.full += health.full;
            if squad.stands() {
                points.left += health.left;
            }
        }
        points
    }

    pub fn leader_on_points(&self) -> Winner {
        let [blue, red] = Side::BOTH.map(|side| self.points(side));
        match (blue.left * red.full).cmp(&(red.left * blue.full)) {
            Ordering::Greater => Winner::Blue,
            Ordering::Less => Winner::Red,
            Ordering::Equal => Winner::Draw,
        }
    }

    /// `None` while the game goes on.
    pub fn finish(&self) -> Option<Finish> {
        let routed = Side::BOTH.into_iter().any(|side| self.standing(side).next().is_none());
        let ending = if routed { Ending::Captain } else { Ending::Points };
        if !routed && self.turn <= self.map.turns {
            return None;
        }
        Some(Finish { winner: self.leader_on_points(), ending })
    }
}
