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
        let mut counter = BeatCounter {
            program,
            graph: &graph,
            lengths: vec![Beats::default(); count],
            starts: vec![None; count],
            tiles: HashMap::new(),
            returned: None,
        };
        for &index in &graph.callees_first {
            counter.lengths[index] = counter.routine(index, Beats::default());
        }
        // The first pass only measured; the second starts each routine where its callers leave it.
        counter.starts = program.routines.iter().map(|routine| routine.command.then(Beats::default)).collect();
        for &index in graph.callees_first.iter().rev() {
            counter.routine(index, counter.starts[index].unwrap_or_default());
        }
        let ids = program.routines.iter().map(|routine| routine.id);
        Self { routines: ids.zip(counter.lengths).collect(), tiles: counter.tiles }
    }
}

struct BeatCounter<'a> {
    program: &'a Program,
    graph: &'a CallGraph<'a>,
    lengths: Vec<Beats>,
    starts: Vec<Option<Beats>>,
    tiles: HashMap<TileId, Beats>,
    /// When the paths that return from the routine being counted do so.
    returned: Option<Beats>,
}

impl BeatCounter<'_> {
    /// Gives when it ends.
    fn routine(&mut self, index: usize, start: Beats) -> Beats {
        let end = self.pass(&self.program.routines[index].tiles, start);
        either(end, self.returned.take()).unwrap_or(start)
    }

    /// `None` if every path returns.
    fn pass(&mut self, tiles: &[Tile], mut now: Beats) -> Option<Beats> {
        for tile in tiles.iter().filter(|tile| !tile.disabled) {
            match &tile.kind {
                TileKind::If(branch) => {
                    let then = self.pass(&branch.then, now);
                    let otherwise = self.pass(&branch.otherwise, now);
                    now = either(then, otherwise)?;
                }
                TileKind::Call(call) => {
                    let Some(callee) = self.graph.callee(tile) else { continue };
                    for _ in 0..self.program.times_called(call) {
                        self.starts[callee] = either(self.starts[callee], Some(now));
                        now = now.then(self.lengths[callee]);
                    }
                }
                TileKind::Return => {
                    self.returned = either(self.returned, Some(now));
                    return None;
                }
                timed if timed.takes_a_beat() => {
                    now = now.then(Beats(1, 1));
                    self.tiles.insert(tile.id, now);
                }
                _ => {}
            }
        }
        Some(now)
    }
}

fn either(one: Option<Beats>, other: Option<Beats>) -> Option<Beats> {
    one.into_iter().chain(other).reduce(Beats::or)
}
