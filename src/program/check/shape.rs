//! The shape of routines: names, loops, size, depth, and what may follow an ending.

use std::collections::HashSet;

use super::{CallGraph, FindingList, Fix, Spot, spot_of};
use crate::program::{Call, MAX_DEPTH, MAX_TILES, Program, Routine, Tile, TileKind};
use crate::words::{quoted, twins};

/// What a caller needs to know about a routine, so that no call is ever written out.
#[derive(Clone, Copy, Default)]
struct Summary {
    tiles: usize,
    call_depth: usize,
    /// Some path plays a formation or a turn.
    ends: bool,
    /// Some path plays an order or a pass.
    orders: bool,
    /// A routine that it calls was already reported as too large or too deep.
    callee_too_large: bool,
    callee_too_deep: bool,
}

pub(super) fn check(program: &Program, graph: &CallGraph, report: &mut FindingList) {
    names(program, report);
    for (tile, ring) in &graph.loops {
        let routines: Vec<&Routine> = ring.iter().map(|&index| &program.routines[index]).collect();
        let Some((caller, others)) = routines.split_last() else { continue };
        let through = match others {
            [] => String::new(),
            [only] => format!(" through {}", quoted(&only.name)),
            [first, ..] => format!(" through {} and others", quoted(&first.name)),
        };
        report.error(
            Spot::Tile(caller.id, *tile),
            format!("{} calls itself{through}", quoted(&caller.name)),
            Some(Fix::DeleteTile(*tile)),
        );
    }
    let mut summaries = vec![Summary::default(); program.routines.len()];
    for &index in &graph.callees_first {
        let routine = &program.routines[index];
        let mut survey = Survey { program, routine, graph, summaries: &summaries, summary: Summary::default(), report };
        let at_the_end = survey.tiles(&routine.tiles, 0, Paths::Open);
        let mut summary = survey.summary;
        summary.ends |= at_the_end == Paths::Ended;
        if summary.tiles > MAX_TILES && !summary.callee_too_large {
            let cause = format!(
                "it has {} tiles, counting each call's routine at each call; at most {MAX_TILES} tiles are allowed",
                summary.tiles
            );
            report.error(Spot::Routine(routine.id), cause, None);
        }
        if summary.call_depth > MAX_DEPTH && !summary.callee_too_deep {
            report.error(Spot::Routine(routine.id), format!("its calls nest more than {MAX_DEPTH} deep"), None);
        }
        summaries[index] = summary;
    }
}

fn names(program: &Program, report: &mut FindingList) {
    let mut names = HashSet::new();
    for routine in &program.routines {
        if routine.name.trim().is_empty() {
            report.error(Spot::Routine(routine.id), "it has an empty name", None);
        } else if !names.insert(&routine.name) {
            report.error(Spot::Routine(routine.id), format!("two routines are named {}", quoted(&routine.name)), None);
        }
    }
    for (index, cause) in twins("routines", program.routines.iter().map(|routine| routine.name.as_str())) {
        report.warn(Spot::Routine(program.routines[index].id), cause, None);
    }
}

/// The paths that reach a point. Where two sets of paths meet, the greater counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Paths {
    /// They have all returned before it.
    Returned,
    Open,
    /// One of them has played a formation or a turn.
    Ended,
}

struct Survey<'a> {
    program: &'a Program,
    routine: &'a Routine,
    graph: &'a CallGraph<'a>,
    summaries: &'a [Summary],
    summary: Summary,
    report: &'a mut FindingList,
}

impl Survey<'_> {
    /// Takes the paths that reach the first tile, and gives those that leave the last.
    fn tiles(&mut self, tiles: &[Tile], depth: usize, mut paths: Paths) -> Paths {
        let mut was_reached = false;
        for tile in tiles.iter().filter(|tile| !tile.disabled) {
            self.summary.tiles = self.summary.tiles.saturating_add(1);
            if was_reached && paths == Paths::Returned {
                let cause = "every path returns before it, so it never plays";
                self.report.warn(spot_of(self.routine, tile), cause, Some(Fix::DeleteTile(tile.id)));
            }
            was_reached = paths != Paths::Returned;
            match &tile.kind {
                TileKind::Act(_) | TileKind::Pass => self.order(tile, paths, "it"),
                TileKind::Formation(_) | TileKind::Turn(_) => paths = paths.after_an_ending(),
                TileKind::If(branch) => {
                    if depth == MAX_DEPTH {
                        let cause = format!("Ifs nest more than {MAX_DEPTH} deep here");
                        self.report.error(spot_of(self.routine, tile), cause, None);
                    }
                    let then = self.tiles(&branch.then, depth + 1, paths);
                    let otherwise = self.tiles(&branch.otherwise, depth + 1, paths);
                    paths = then.max(otherwise);
                }
                TileKind::Call(call) => paths = self.call(tile, call, paths),
                TileKind::Return => {
                    self.summary.ends |= paths == Paths::Ended;
                    paths = Paths::Returned;
                }
                TileKind::Set(_) | TileKind::Add(_) => {}
            }
        }
        paths
    }

    fn call(&mut self, tile: &Tile, call: &Call, mut paths: Paths) -> Paths {
        let callee = self.graph.callee(tile).map(|index| self.summaries[index]).unwrap_or_default();
        self.summary.call_depth = self.summary.call_depth.max(callee.call_depth + 1);
        self.summary.callee_too_large |= callee.tiles > MAX_TILES;
        self.summary.callee_too_deep |= callee.call_depth > MAX_DEPTH;
        for earlier_calls in 0..self.program.times_called(call) {
            // The tile itself has been counted as the first call.
            let added = callee.tiles.saturating_add(usize::from(earlier_calls > 0));
            self.summary.tiles = self.summary.tiles.saturating_add(added);
            if callee.orders {
                self.order(tile, paths, "an order in this call");
            }
            if callee.ends {
                paths = paths.after_an_ending();
            }
        }
        paths
    }

    fn order(&mut self, tile: &Tile, paths: Paths, what: &str) {
        self.summary.orders |= paths != Paths::Returned;
        if paths == Paths::Ended {
            let cause =
                format!("{what} can come after a Form or a Turn, and those must be the last timed tile of the round");
            self.report.error(spot_of(self.routine, tile), cause, None);
        }
    }
}

impl Paths {
    fn after_an_ending(self) -> Self {
        if self == Self::Returned { self } else { Self::Ended }
    }
}
