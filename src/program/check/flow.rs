//! Warnings that follow each command along its paths. They need a program without errors.

use std::collections::HashMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{CallGraph, FindingList, Fix, Spot, spot_of};
use crate::program::{
    Call, ConditionKind, GIVEN_UNIT, MAX_UNITS, Order, Program, Routine, Tile, TileId, TileKind, Who, walk_enabled,
};
use crate::rulebook::{Kind, Rulebook};
use crate::words::{counted, quoted};

pub(super) fn check(program: &Program, rulebook: &Rulebook, graph: &CallGraph, report: &mut FindingList) {
    let mut enabled: Vec<(&Routine, &Tile)> = Vec::new();
    for routine in &program.routines {
        enabled.extend(walk_enabled(&routine.tiles).map(|tile| (routine, tile)));
    }
    let routines: Vec<Vec<EnabledTile>> = program.routines.iter().map(|routine| pruned(&routine.tiles)).collect();
    let mut flow = Flow {
        program,
        rulebook,
        graph,
        routines: &routines,
        kinds: program.units.iter().map(|unit| rulebook.kind(&unit.kind)).collect(),
        labels: enabled.iter().filter_map(|(_, tile)| tile.label()).zip(0..).collect(),
        useful: FxHashMap::default(),
        played_before: FxHashMap::default(),
        past_the_beats: FxHashSet::default(),
    };
    for index in (0..routines.len()).filter(|&index| program.routines[index].command) {
        flow.routine(index, None, Facts { ordered: [i32::MAX; MAX_UNITS], played: 0, beats: 0 });
    }
    for (routine, tile) in enabled {
        let spot = spot_of(routine, tile);
        flow.warn_of_spent_unit(tile, spot, report);
        flow.warn_of_early_tests(tile, spot, report);
        flow.warn_of_long_run(tile, spot, report);
    }
}

/// A routine is followed once for each call, so its disabled tiles are taken out first.
struct EnabledTile<'a> {
    tile: &'a Tile,
    then: Vec<Self>,
    otherwise: Vec<Self>,
}

fn pruned(tiles: &[Tile]) -> Vec<EnabledTile<'_>> {
    let enabled = tiles.iter().filter(|tile| !tile.disabled);
    enabled
        .map(|tile| match tile.branch() {
            Some(branch) => EnabledTile { tile, then: pruned(&branch.then), otherwise: pruned(&branch.otherwise) },
            None => EnabledTile { tile, then: Vec::new(), otherwise: Vec::new() },
        })
        .collect()
}

/// What is known at one point of a command.
#[derive(Clone, Copy)]
struct Facts {
    /// For each unit, the mana of an order that it has had on every path. An order that costs as
    /// much or more must pass; a cheaper one need not, as the first may have lacked the mana.
    ordered: [i32; MAX_UNITS],
    /// The labels that some path has played.
    played: u128,
    /// The fewest that any path has taken.
    beats: u32,
}

/// What is known where two sets of paths meet. `None` is no path.
fn joined(one: Option<Facts>, other: Option<Facts>) -> Option<Facts> {
    let (Some(one), Some(other)) = (one, other) else { return one.or(other) };
    Some(Facts {
        ordered: std::array::from_fn(|unit| one.ordered[unit].max(other.ordered[unit])),
        played: one.played | other.played,
        beats: one.beats.min(other.beats),
    })
}

/// One call of a routine.
struct Visit {
    given: Option<usize>,
    /// Of the paths that have returned from it.
    returned: Option<Facts>,
}

struct Flow<'a> {
    program: &'a Program,
    rulebook: &'a Rulebook,
    graph: &'a CallGraph<'a>,
    routines: &'a [Vec<EnabledTile<'a>>],
    /// Each unit's.
    kinds: Vec<Option<&'a Kind>>,
    labels: HashMap<&'a str, u32>,
    /// For each order to one unit, whether any call reaches it with that unit unspent.
    useful: FxHashMap<TileId, bool>,
    played_before: FxHashMap<TileId, u128>,
    /// The first tile of each straight run for which the round has no beat left.
    past_the_beats: FxHashSet<TileId>,
}

impl Flow<'_> {
    fn routine(&mut self, index: usize, given: Option<usize>, facts: Facts) -> Facts {
        let mut visit = Visit { given, returned: None };
        let at_the_end = self.follow(&self.routines[index], &mut visit, facts);
        joined(at_the_end, visit.returned).unwrap_or(facts)
    }

    /// `None` if every path returns.
    fn follow(&mut self, tiles: &[EnabledTile], visit: &mut Visit, mut facts: Facts) -> Option<Facts> {
        for EnabledTile { tile, then, otherwise } in tiles {
            if tile.kind.takes_a_beat() {
                if self.rulebook.beats.map(u32::from) == Some(facts.beats) {
                    self.past_the_beats.insert(tile.id);
                }
                facts.beats += 1;
            }
            match &tile.kind {
                TileKind::Act(order) => self.order(tile.id, order, visit.given, &mut facts),
                TileKind::If(_) => {
                    *self.played_before.entry(tile.id).or_default() |= facts.played;
                    let after_then = self.follow(then, visit, facts);
                    let after_else = self.follow(otherwise, visit, facts);
                    facts = joined(after_then, after_else)?;
                }
                TileKind::Call(call) => {
                    let Some(callee) = self.graph.callee(tile) else { continue };
                    for handed in self.handed(call, visit.given) {
                        facts = self.routine(callee, handed, facts);
                    }
                }
                TileKind::Return => {
                    visit.returned = joined(visit.returned, Some(facts));
                    return None;
                }
                _ => {}
            }
        }
        Some(facts)
    }

    /// One entry for each time that the call plays its routine.
    fn handed(&self, call: &Call, given: Option<usize>) -> Vec<Option<usize>> {
        match &call.each {
            Some(kind) => self.program.units_of_kind(kind).map(Some).collect(),
            None => vec![call.with.as_deref().and_then(|unit| self.unit(unit, given))],
        }
    }

    fn unit(&self, name: &str, given: Option<usize>) -> Option<usize> {
        if name == GIVEN_UNIT { given } else { self.program.unit_index(name) }
    }

    fn order(&mut self, tile: TileId, order: &Order, given: Option<usize>, facts: &mut Facts) {
        if let Some(label) = &order.label {
            facts.played |= self.bit(label);
        }
        let members: Vec<usize> = match &order.who {
            Some(Who::Unit(name)) => Vec::from_iter(self.unit(name, given)),
            Some(Who::Next(kind) | Who::All(kind)) => self.program.units_of_kind(kind).collect(),
            Some(Who::Phase(phase)) => {
                let is_in_phase = |&unit: &usize| self.kinds[unit].is_some_and(|kind| kind.phase == Some(*phase));
                (0..self.kinds.len()).filter(is_in_phase).collect()
            }
            None => Vec::new(),
        };
        let limit = if matches!(order.who, Some(Who::Next(_))) { 1 } else { self.rulebook.members_per_order() };
        if members.len() > limit {
            return;
        }
        for unit in members {
            let action = self.kinds[unit].and_then(|kind| kind.action(order.action.as_deref()));
            let mana = action.map_or(0, |action| action.mana);
            *self.useful.entry(tile).or_default() |= mana < facts.ordered[unit];
            facts.ordered[unit] = facts.ordered[unit].min(mana);
        }
    }

    fn bit(&self, label: &str) -> u128 {
        self.labels.get(label).map_or(0, |index| 1 << index)
    }

    fn warn_of_spent_unit(&self, tile: &Tile, spot: Spot, report: &mut FindingList) {
        let Some(Order { who: Some(Who::Unit(unit)), .. }) = tile.order() else { return };
        if self.useful.get(&tile.id) == Some(&false) {
            let cause = format!("{} is already spent on every path, so this order is always idle", quoted(unit));
            report.warn(spot, cause, Some(Fix::DeleteTile(tile.id)));
        }
    }

    fn warn_of_early_tests(&self, tile: &Tile, spot: Spot, report: &mut FindingList) {
        let Some(branch) = tile.branch() else { return };
        let Some(played) = self.played_before.get(&tile.id) else { return };
        for node in branch.test.walk() {
            if let ConditionKind::Succeeded(Some(label)) = &node.kind
                && played & self.bit(label) == 0
            {
                let label = quoted(label);
                let cause = format!(
                    "it tests the order labelled {label} before any path plays it, so that test is always false"
                );
                report.warn(spot, cause, None);
            }
        }
    }

    fn warn_of_long_run(&self, tile: &Tile, spot: Spot, report: &mut FindingList) {
        if let Some(beats) = self.rulebook.beats
            && self.past_the_beats.contains(&tile.id)
        {
            let cause = format!(
                "a round has only {}, and the straight run before it takes them all; an If around an order saves its beat",
                counted(beats, "beat")
            );
            report.warn(spot, cause, None);
        }
    }
}
