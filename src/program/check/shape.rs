//! The shape of routines: names, loops, size, depth, and what may follow an ending.

use std::collections::HashSet;

use super::{CallGraph, FindingList, Fix, Spot, spot_of};
use crate::program::{MAX_DEPTH, MAX_TILES, Program, Routine, Tile, TileKind};
use crate::words::quoted;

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
        let mut survey = Survey { routine, graph, summaries: &summaries, summary: Summary::default(), report };
        let ends = survey.tiles(&routine.tiles, 0, false);
        let summary = Summary { ends, ..survey.summary };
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
}

struct Survey<'a> {
    routine: &'a Routine,
    graph: &'a CallGraph<'a>,
    summaries: &'a [Summary],
    summary: Summary,
    report: &'a mut FindingList,
}

impl Survey<'_> {
    /// Takes and gives whether some path has played an ending.
    fn tiles(&mut self, tiles: &[Tile], depth: usize, mut ended: bool) -> bool {
        for tile in tiles.iter().filter(|tile| !tile.disabled) {
            self.summary.tiles = self.summary.tiles.saturating_add(1);
            match &tile.kind {
                TileKind::Act(_) | TileKind::Pass => self.order(tile, ended, "it"),
                TileKind::Formation(_) | TileKind::Turn(_) => ended = true,
                TileKind::If(branch) => {
                    if depth == MAX_DEPTH {
                        self.report.error(
                            spot_of(self.routine, tile),
                            format!("Ifs nest more than {MAX_DEPTH} deep here"),
                            None,
                        );
                    }
                    ended =
                        self.tiles(&branch.then, depth + 1, ended) | self.tiles(&branch.otherwise, depth + 1, ended);
                }
                TileKind::Call(_) => ended |= self.call(tile, ended),
                TileKind::Set(_) | TileKind::Add(_) => {}
            }
        }
        ended
    }

    fn call(&mut self, tile: &Tile, ended: bool) -> bool {
        let callee = self.graph.callee(tile).map(|index| self.summaries[index]).unwrap_or_default();
        self.summary.tiles = self.summary.tiles.saturating_add(callee.tiles);
        self.summary.call_depth = self.summary.call_depth.max(callee.call_depth + 1);
        self.summary.callee_too_large |= callee.tiles > MAX_TILES;
        self.summary.callee_too_deep |= callee.call_depth > MAX_DEPTH;
        if callee.orders {
            self.order(tile, ended, "an order in this call");
        }
        callee.ends
    }

    fn order(&mut self, tile: &Tile, ended: bool, what: &str) {
        self.summary.orders = true;
        if ended {
            self.report.error(
                spot_of(self.routine, tile),
                format!("{what} can come after a formation change or turn, and those must end the queue"),
                None,
            );
        }
    }
}
