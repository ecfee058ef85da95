//! Which units the calls to each routine hand it.

use std::collections::{BTreeSet, HashMap};

use super::CallGraph;
use crate::program::{GIVEN_UNIT, MAX_UNITS, Program, RoutineId, TileKind, walk_enabled};

#[derive(Clone, Default)]
pub(super) struct Handed<'a> {
    pub kinds: BTreeSet<&'a str>,
    /// The name of a caller that hands it nobody.
    pub nobody_from: Option<&'a str>,
    pub called: bool,
}

/// One for each routine.
pub(super) fn handed<'a>(program: &'a Program, graph: &CallGraph) -> Vec<Handed<'a>> {
    let kinds: HashMap<&str, &str> =
        program.units.iter().map(|unit| (unit.name.as_str(), unit.kind.as_str())).collect();
    let mut handed = vec![Handed::default(); program.routines.len()];
    for &caller in graph.callees_first.iter().rev() {
        let routine = &program.routines[caller];
        let own = handed[caller].kinds.clone();
        for tile in walk_enabled(&routine.tiles) {
            let (TileKind::Call(call), Some(callee)) = (&tile.kind, graph.callee(tile)) else { continue };
            let callee = &mut handed[callee];
            callee.called = true;
            match (call.with.as_deref(), call.each.as_deref()) {
                (None, None) => callee.nobody_from = Some(&routine.name),
                // Only a squad that is refused anyway has more kinds; stopping keeps this linear.
                _ if callee.kinds.len() > MAX_UNITS => {}
                (_, Some(_)) if program.times_called(call) == 0 => {}
                (_, Some(kind)) => callee.kinds.extend([kind]),
                (Some(GIVEN_UNIT), None) => callee.kinds.extend(&own),
                (Some(unit), None) => callee.kinds.extend(kinds.get(unit)),
            }
        }
    }
    handed
}

/// The kinds that `@` can be in a routine.
pub fn handed_kinds(program: &Program, routine: RoutineId) -> BTreeSet<&str> {
    let mut all = program.routines.iter().zip(handed(program, &CallGraph::of(program)));
    all.find(|(own, _)| own.id == routine).map(|(_, handed)| handed.kinds).unwrap_or_default()
}
