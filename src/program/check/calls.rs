//! Which routine calls which. Walking it in order keeps every check linear.

use std::collections::{BTreeSet, HashMap};

use crate::program::{Program, Tile, TileId, walk_enabled};

pub struct CallGraph<'a> {
    by_name: HashMap<&'a str, usize>,
    /// For each routine, those that call it from an enabled tile.
    callers: Vec<BTreeSet<usize>>,
    /// Indices of routines; each comes after all that it calls, loops aside.
    pub callees_first: Vec<usize>,
    /// Each call that closes a loop, with the routines on the loop from the callee to the caller.
    pub loops: Vec<(TileId, Vec<usize>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum VisitState {
    Waiting,
    Open,
    Done,
}

impl<'a> CallGraph<'a> {
    pub fn of(program: &'a Program) -> Self {
        // Reversed, so that the first of two routines with one name wins, as in `routine_named`.
        let by_name =
            program.routines.iter().enumerate().rev().map(|(index, routine)| (routine.name.as_str(), index)).collect();
        let callers = vec![BTreeSet::new(); program.routines.len()];
        let mut graph = Self { by_name, callers, callees_first: Vec::new(), loops: Vec::new() };
        let mut visits = vec![VisitState::Waiting; program.routines.len()];
        for root in 0..visits.len() {
            if visits[root] == VisitState::Waiting {
                graph.explore(program, root, &mut visits);
            }
        }
        graph
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn callee(&self, tile: &Tile) -> Option<usize> {
        self.index_of(tile.callee()?)
    }

    /// For each routine, whether it is `routine` or calls it, directly or through others.
    pub fn leading_to(&self, routine: Option<usize>) -> Vec<bool> {
        let mut leads = vec![false; self.callers.len()];
        let mut waiting: Vec<usize> = Vec::from_iter(routine);
        while let Some(next) = waiting.pop() {
            if !leads[next] {
                leads[next] = true;
                waiting.extend(&self.callers[next]);
            }
        }
        leads
    }

    fn explore(&mut self, program: &Program, root: usize, visits: &mut [VisitState]) {
        let open = |index: usize| (index, walk_enabled(&program.routines[index].tiles), false);
        let mut path = vec![open(root)];
        visits[root] = VisitState::Open;
        while let Some((caller, tiles, looped)) = path.last_mut() {
            let next_call = tiles.find_map(|tile| Some((tile.id, self.callee(tile)?)));
            if let Some((_, callee)) = next_call {
                self.callers[callee].insert(*caller);
            }
            match next_call {
                Some((_, callee)) if visits[callee] == VisitState::Waiting => {
                    visits[callee] = VisitState::Open;
                    path.push(open(callee));
                }
                Some((tile, callee)) if visits[callee] == VisitState::Open && !*looped => {
                    *looped = true;
                    let on_path = path.iter().map(|(index, ..)| *index);
                    let ring: Vec<usize> = on_path.skip_while(|&index| index != callee).collect();
                    self.loops.push((tile, ring));
                }
                Some(_) => {}
                None => {
                    visits[*caller] = VisitState::Done;
                    self.callees_first.push(*caller);
                    path.pop();
                }
            }
        }
    }
}
