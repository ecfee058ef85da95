//! Warnings that follow each command along its paths. They need a program without errors.

use std::collections::{BTreeMap, HashMap};

use super::{CallGraph, FindingList, Fix, Spot, spot_of};
use crate::program::{ConditionKind, GIVEN_UNIT, MAX_UNITS, Order, Program, Tile, TileId, TileKind, Who, walk_enabled};
use crate::rulebook::Rulebook;
use crate::words::quoted;

/// What is known at one point of a command.
#[derive(Clone, Copy)]
struct Facts {
    /// For each unit, the mana of an order that it has had on every path. An order that costs as
    /// much or more must pass; a cheaper one need not, as the first may have lacked the mana.
    ordered: [i32; MAX_UNITS],
    /// The labels that some path has played.
    played: u128,
}

pub(super) fn check(program: &Program, rulebook: &Rulebook, graph: &CallGraph, report: &mut FindingList) {
    let enabled =
        || program.routines.iter().flat_map(|routine| walk_enabled(&routine.tiles).map(move |tile| (routine, tile)));
    let labels = enabled().filter_map(|(_, tile)| tile.label()).zip(0..).collect();
    let mut flow = Flow { program, rulebook, graph, labels, useful: BTreeMap::new(), played_before: BTreeMap::new() };
    for command in program.commands() {
        flow.follow(&command.tiles, None, Facts { ordered: [i32::MAX; MAX_UNITS], played: 0 });
    }
    for (routine, tile) in enabled() {
        let spot = spot_of(routine, tile);
        if let (Some(false), Some(Order { who: Some(Who::Unit(unit)), .. })) = (flow.useful.get(&tile.id), tile.order())
        {
            let cause = format!("{} is already spent on every path, so this order always passes", quoted(unit));
            report.warn(spot, cause, Some(Fix::DeleteTile(tile.id)));
        }
        flow.early_tests(tile, spot, report);
    }
}

struct Flow<'a> {
    program: &'a Program,
    rulebook: &'a Rulebook,
    graph: &'a CallGraph<'a>,
    labels: HashMap<&'a str, u32>,
    /// For each order to one unit, whether any call reaches it with that unit unspent.
    useful: BTreeMap<TileId, bool>,
    played_before: BTreeMap<TileId, u128>,
}

impl Flow<'_> {
    fn follow(&mut self, tiles: &[Tile], given: Option<usize>, mut facts: Facts) -> Facts {
        for tile in tiles.iter().filter(|tile| !tile.disabled) {
            match &tile.kind {
                TileKind::Act(order) => self.order(tile.id, order, given, &mut facts),
                TileKind::If(branch) => {
                    *self.played_before.entry(tile.id).or_default() |= facts.played;
                    let (then, otherwise) =
                        (self.follow(&branch.then, given, facts), self.follow(&branch.otherwise, given, facts));
                    facts.ordered = std::array::from_fn(|unit| then.ordered[unit].max(otherwise.ordered[unit]));
                    facts.played = then.played | otherwise.played;
                }
                TileKind::Call(call) => {
                    let Some(callee) = self.graph.callee(tile) else { continue };
                    let handed = call.with.as_deref().and_then(|unit| self.unit(unit, given));
                    facts = self.follow(&self.program.routines[callee].tiles, handed, facts);
                }
                _ => {}
            }
        }
        facts
    }

    fn unit(&self, name: &str, given: Option<usize>) -> Option<usize> {
        if name == GIVEN_UNIT { given } else { self.program.unit_index(name) }
    }

    fn order(&mut self, tile: TileId, order: &Order, given: Option<usize>, facts: &mut Facts) {
        facts.played |= order.label.as_deref().map_or(0, |label| self.bit(label));
        let (program, rulebook) = (self.program, self.rulebook);
        let kind = |unit: usize| rulebook.kind(&program.units[unit].kind);
        let members: Vec<usize> = (0..program.units.len())
            .filter(|&unit| match &order.who {
                Some(Who::Unit(name)) => self.unit(name, given) == Some(unit),
                Some(Who::Next(name) | Who::All(name)) => program.units[unit].kind == *name,
                Some(Who::Phase(phase)) => kind(unit).is_some_and(|kind| kind.phase == Some(*phase)),
                None => false,
            })
            .collect();
        let limit = if matches!(order.who, Some(Who::Next(_))) { 1 } else { rulebook.members_per_order() };
        if members.len() > limit {
            return;
        }
        for unit in members {
            let mana = kind(unit).and_then(|kind| kind.action(order.action.as_deref())).map_or(0, |action| action.mana);
            *self.useful.entry(tile).or_default() |= mana < facts.ordered[unit];
            facts.ordered[unit] = facts.ordered[unit].min(mana);
        }
    }

    fn bit(&self, label: &str) -> u128 {
        self.labels.get(label).map_or(0, |index| 1 << index)
    }

    fn early_tests(&self, tile: &Tile, spot: Spot, report: &mut FindingList) {
        let (Some(branch), Some(played)) = (tile.branch(), self.played_before.get(&tile.id)) else { return };
        for node in branch.test.walk() {
            if let ConditionKind::Succeeded(Some(label)) = &node.kind
                && played & self.bit(label) == 0
            {
                report.warn(
                    spot,
                    format!(
                        "it tests the order labelled {} before any path plays it, so that test is always false",
                        quoted(label)
                    ),
                    None,
                );
            }
        }
    }
}
