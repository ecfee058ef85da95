//! The beats on which each timed tile can play.

use std::collections::HashMap;
use std::fmt;

use super::check::CallGraph;
use super::{Program, RoutineId, Tile, TileId, TileKind};

/// The fewest and the most.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Beats(pub u32, pub u32);

impl Beats {
    fn then(self, next: Self) -> Self {
        Self(self.0.saturating_add(next.0), self.1.saturating_add(next.1))
    }

    fn or(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

impl fmt::Display for Beats {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == self.1 { write!(formatter, "{}", self.0) } else { write!(formatter, "{}–{}", self.0, self.1) }
    }
}

#[derive(Debug, Default)]
pub struct Timing {
    /// Counted from the start of the round, over every call that reaches the tile.
    pub tiles: HashMap<TileId, Beats>,
    /// How long each routine takes.
    pub routines: HashMap<RoutineId, Beats>,
}

impl Timing {
    pub fn of(program: &Program) -> Self {
        let graph = CallGraph::of(program);
        let count = program.routines.len();
        let mut clock = BeatCounter {
            graph: &graph,
            lengths: vec![Beats::default(); count],
            starts: vec![None; count],
            tiles: HashMap::new(),
        };
        for &index in &graph.callees_first {
            clock.lengths[index] = clock.pass(&program.routines[index].tiles, Beats::default());
        }
        // The first pass only measured; the second starts each routine where its callers leave it.
        clock.starts = program.routines.iter().map(|routine| routine.command.then(Beats::default)).collect();
        for &index in graph.callees_first.iter().rev() {
            clock.pass(&program.routines[index].tiles, clock.starts[index].unwrap_or_default());
        }
        Self {
            routines: program.routines.iter().map(|routine| routine.id).zip(clock.lengths).collect(),
            tiles: clock.tiles,
        }
    }
}

struct BeatCounter<'a> {
    graph: &'a CallGraph<'a>,
    lengths: Vec<Beats>,
    starts: Vec<Option<Beats>>,
    tiles: HashMap<TileId, Beats>,
}

impl BeatCounter<'_> {
    fn pass(&mut self, tiles: &[Tile], mut now: Beats) -> Beats {
        for tile in tiles.iter().filter(|tile| !tile.disabled) {
            if let TileKind::If(branch) = &tile.kind {
                now = self.pass(&branch.then, now).or(self.pass(&branch.otherwise, now));
            } else if let Some(callee) = self.graph.callee(tile) {
                self.starts[callee] = Some(self.starts[callee].map_or(now, |start| start.or(now)));
                now = now.then(self.lengths[callee]);
            } else if tile.kind.takes_a_beat() {
                now = now.then(Beats(1, 1));
                self.tiles.insert(tile.id, now);
            }
        }
        now
    }
}
